//! What a client has for the map that it is in.

use super::nonsense;
use super::outbox::Outbox;
use super::prediction::Prediction;
use super::timeline::Timeline;
use crate::game::Plugin;
use crate::protocol::{self, Controls, Play, Request, UserCommand, Welcome, command};
use crate::setup::Setup;
use crate::{Action, Arena, Error};
use hulltrace_ecs::{Rules, raw};

/// At a higher tick rate than this, a request goes only in every second tick.
const MOST_REQUESTS_A_SECOND: u32 = 64;

pub(super) struct Joined {
    /// The number of the map; `None` with a server of version 1.
    pub(super) map: Option<u32>,
    pub(super) seat: u16,
    pub(super) tick_rate: u32,
    pub(super) rules: Rules,
    pub(super) timeline: Timeline,
    pub(super) prediction: Prediction,
    /// Whether the last tick sent a request.
    has_just_sent: bool,
}

impl Joined {
    pub(super) fn new(
        map: Option<u32>,
        welcome: &Welcome<Setup>,
        arena: &Arena,
        plugin: Plugin,
    ) -> Result<Self, Error> {
        let &Welcome { ref setup, seat, snapshot_ticks } = welcome;
        if u32::from(seat) >= setup.max_players {
            return Err(nonsense());
        }
        let (world, registry) = setup.world(arena, plugin, 0, 1)?;
        let mut level = Vec::new();
        raw::save_level(&world, &mut level);
        Ok(Self {
            map,
            seat,
            tick_rate: setup.tick_rate,
            rules: setup.rules()?,
            timeline: Timeline::new(setup.max_players as usize, &level, setup.tick_rate, snapshot_ticks),
            prediction: Prediction::new(world, plugin, registry, seat, setup.max_players),
            has_just_sent: false,
        })
    }

    pub(super) fn predict(&mut self, action: &Action) {
        let controls = Controls::new(action.input, action.fire.then(|| self.timeline.sight()));
        self.prediction.advance(UserCommand { controls, game: action.command });
    }

    /// This tick's request, if one is due.
    pub(super) fn request(&mut self, outbox: &Outbox) -> Option<Vec<u8>> {
        let seen = self.timeline.newest().tick;
        let (first, commands) = self.prediction.unconfirmed();
        let Some(map) = self.map else {
            let commands = commands.map(|command| command.controls).collect();
            return Some(protocol::encode(&Request::PlayV1 { seen, first, commands }));
        };
        self.has_just_sent = !self.has_just_sent || self.tick_rate <= MOST_REQUESTS_A_SECOND;
        self.has_just_sent.then(|| {
            protocol::encode(&Request::Play(Play {
                map,
                seen,
                held: self.timeline.held(),
                first,
                commands: &command::pack(commands),
                earlier_messages: outbox.confirmed,
                messages: outbox.oldest(),
            }))
        })
    }
}
