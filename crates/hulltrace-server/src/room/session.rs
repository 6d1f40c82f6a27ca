//! One connected client.

use super::backlog::Backlog;
use super::frames::Frames;
use super::inbox::Inbox;
use crate::game::Interest;
use crate::metrics::{Parting, Refusal};
use crate::protocol::{self, Bodies, Channel, Notice, Side, Update, Wire, delta};
use crate::simulation::Simulation;
use hulltrace_ecs::raw::{self, MOVER_WORDS, VERSION_1_MOVER_WORDS};
use renet::Bytes;
use std::collections::VecDeque;
use std::time::Duration;

/// Each new measure of the round trip has this weight in its average.
const PING_WEIGHT: f64 = 0.125;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The client may not know that it is connected. A payload would stop netcode from telling it again.
    Accepted,
    Loading,
    Playing,
    /// It has been told why it cannot play.
    Dismissed,
}

/// Why a client is to go.
pub(super) struct Dismissal {
    pub(super) reason: String,
    pub(super) parting: Parting,
    /// It is cut off after this tick of the room, unless it has left.
    pub(super) until: u64,
}

/// What an update held that a later delta may start from.
struct Sent {
    tick: u64,
    own: [u32; MOVER_WORDS],
    told: Option<Vec<u32>>,
}

pub(super) struct Session {
    pub(super) id: u64,
    pub(super) name: String,
    pub(super) phase: Phase,
    pub(super) dismissal: Option<Dismissal>,
    /// Whether the client speaks only version 1 of the protocol.
    pub(super) is_version_1: bool,
    pub(super) wire: Wire,
    pub(super) backlog: Backlog,
    pub(super) inbox: Inbox,
    tick_rate: u32,
    /// The average round trip, in ticks.
    ping_ticks: Option<f64>,
    /// The newest update that the client has.
    seen: u64,
    /// That one and those since.
    sent: VecDeque<Sent>,
    /// Whether an update has been too large to send. Only the first is logged.
    has_lost_update: bool,
}

impl Session {
    pub(super) fn new(id: u64, name: String, tick_rate: u32) -> Self {
        Self {
            id,
            name,
            phase: Phase::Accepted,
            dismissal: None,
            is_version_1: false,
            wire: Wire::new(Side::Server),
            backlog: Backlog::new(tick_rate),
            inbox: Inbox::new(tick_rate),
            tick_rate,
            ping_ticks: None,
            seen: 0,
            sent: VecDeque::new(),
            has_lost_update: false,
        }
    }

    /// Tells the client to load a map, and forgets all about the last one.
    pub(super) fn welcome(&mut self, welcome: &Notice<'_>) {
        self.tell(welcome);
        self.phase = Phase::Loading;
        self.backlog = Backlog::new(self.tick_rate);
        self.seen = 0;
        self.sent.clear();
    }

    pub(super) fn tell(&mut self, notice: &Notice<'_>) {
        self.wire.send(Channel::Reliable, protocol::encode(notice));
    }

    /// The message in a genuine datagram's payload, if it has one. It may not have more.
    pub(super) fn message_in(&mut self, payload: &[u8]) -> Result<Option<Bytes>, Refusal> {
        let is_well_formed = self.wire.receive(payload).is_some();
        let mut messages = std::iter::from_fn(|| self.wire.next_message(Channel::Unreliable));
        let first = messages.next();
        if messages.count() == 0 && is_well_formed { Ok(first) } else { Err(Refusal::BadMessage) }
    }

    /// Notes the newest update that the client says it has, and has `held` for some ticks. It is now after `tick`.
    pub(super) fn acknowledge(&mut self, seen: u64, held: u8, tick: u64) {
        if seen > self.seen && self.sent.iter().any(|sent| sent.tick == seen) {
            self.seen = seen;
            let measure = (tick - seen).saturating_sub(held.into()) as f64;
            self.ping_ticks = Some(self.ping_ticks.map_or(measure, |ping| ping + (measure - ping) * PING_WEIGHT));
        }
    }

    pub(super) fn ping(&self) -> Option<Duration> {
        self.ping_ticks.map(|ticks| Duration::from_secs_f64(ticks / f64::from(self.tick_rate)))
    }

    /// Whether it has been told the setup, and may be told more.
    pub(super) fn is_welcome(&self) -> bool {
        matches!(self.phase, Phase::Loading | Phase::Playing)
    }

    /// Queues this tick's update, as a delta from the newest that the client has.
    pub(super) fn send_update(&mut self, frames: &mut Frames, simulation: &Simulation, seat: u16, map: u32) {
        let Some(player) = simulation.player(seat) else { return };
        let tick = frames.tick();
        let oldest = self.seen.max(tick.saturating_sub(frames.max_age()));
        while self.sent.pop_front_if(|sent| sent.tick < oldest).is_some() {}
        let start = Sent { tick, own: [0; MOVER_WORDS], told: None };
        let old = self.sent.front().filter(|sent| sent.tick == self.seen).unwrap_or(&start);
        let own = raw::mover_words(&player.mover).unwrap_or([0; MOVER_WORDS]);
        let new = Sent { tick, own, told: of_interest(simulation, seat) };

        let age = (tick - old.tick) as u32;
        let told = [old.told.as_deref(), new.told.as_deref()];
        let count = if self.is_version_1 { VERSION_1_MOVER_WORDS } else { MOVER_WORDS };
        let cells = &frames.cell_delta(age, told, seat, simulation.registry());
        let own = &delta::encode(&old.own[..count], &new.own[..count]);
        let shared = &frames.word_delta(age, told, self.is_version_1);
        let bodies = Bodies { tick, age, applied: self.backlog.applied, own, shared };
        let message = if self.is_version_1 {
            protocol::encode(&bodies)
        } else {
            let ping_msec = self.ping().map_or(0, |ping| ping.as_millis().clamp(1, u16::MAX.into()) as u16);
            protocol::encode(&Update { bodies, map, heard: self.inbox.heard, ping_msec, cells })
        };
        let bytes = message.len();
        if !self.wire.has_room(Channel::Unreliable, bytes) && !std::mem::replace(&mut self.has_lost_update, true) {
            tracing::warn!(
                seat,
                bytes,
                "an update is too large to send: replicate less, or limit each client's interest"
            );
        }
        self.wire.send(Channel::Unreliable, message);
        self.sent.push_back(new);
    }
}

/// The numbers of what the client in `seat` is told of, unless that is everything.
fn of_interest(simulation: &Simulation, seat: u16) -> Option<Vec<u32>> {
    let interest = simulation.world().get_resource::<Interest>()?;
    let subjects = simulation.subjects();
    let viewer = subjects.iter().find(|subject| subject.seat == Some(seat))?;
    Some(interest.choose(simulation.world(), viewer, subjects))
}
