//! A match and the clients in it. It sees their payloads, and never an address or a key.

mod backlog;
mod frames;
mod inbox;
mod map;
mod requests;
mod session;

pub(crate) use map::Map;

use crate::game::{Counts, Letter, Plugin};
use crate::metrics::{Metrics, Parting, Refusal};
use crate::protocol::{self, Channel, Notice};
use crate::recording::Recorder;
use crate::setup::Setup;
use crate::simulation::Turn;
use crate::{Error, Player, pace};
use bevy_ecs::world::World;
use renet::Bytes;
use session::{Dismissal, Phase, Session};
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

/// A client that has been told why it cannot play has this many seconds to leave.
const DISMISSAL_SECONDS: u64 = 2;

pub(crate) struct Room {
    map: Map,
    /// How many maps came before this one.
    map_number: u32,
    /// The ticks of all maps so far.
    age: u64,
    /// By seat.
    sessions: Vec<Option<Session>>,
    turn: Turn,
    recorder: Option<Recorder>,
    metrics: Arc<Metrics>,
    has_logged_unsendable: bool,
}

/// A connected client.
pub(crate) struct Guest<'a> {
    /// From its token, as is the name.
    pub(crate) id: u64,
    pub(crate) name: &'a str,
    pub(crate) ping: Option<Duration>,
    /// The share of recent packets to it that it has not confirmed.
    pub(crate) loss: f64,
    pub(crate) is_playing: bool,
}

impl Room {
    pub(crate) fn new(map: Map, metrics: Arc<Metrics>) -> Self {
        Self {
            sessions: (0..map.setup.max_players).map(|_| None).collect(),
            map,
            map_number: 0,
            age: 0,
            turn: Turn::default(),
            recorder: None,
            metrics,
            has_logged_unsendable: false,
        }
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.map.setup
    }

    /// What the server would need for a client of version 1, if such a client cannot play. Those clients know only
    /// the built-in game, so there is nothing to say of any other.
    pub(crate) fn flags_for_version_1(&self) -> Option<&String> {
        self.map.setup_v1.as_ref().err().filter(|_| self.setup().game == Plugin::default().id())
    }

    /// The number of ticks that have run in this map.
    pub(crate) fn ticks(&self) -> u64 {
        self.map.simulation.tick()
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Player> {
        self.map.simulation.players()
    }

    pub(crate) fn world(&self) -> &World {
        self.map.simulation.world()
    }

    pub(crate) fn hash(&mut self) -> u64 {
        self.map.simulation.hash()
    }

    pub(crate) fn guest(&self, seat: u16) -> Option<Guest<'_>> {
        self.sessions.get(usize::from(seat))?.as_ref().map(|session| Guest {
            id: session.id,
            name: &session.name,
            ping: session.ping(),
            loss: session.wire.loss(),
            is_playing: session.phase == Phase::Playing,
        })
    }

    pub(crate) fn guests(&self) -> impl Iterator<Item = (u16, Guest<'_>)> {
        (0..self.sessions.len() as u16).filter_map(|seat| Some((seat, self.guest(seat)?)))
    }

    /// Records this map, flushing after every tick. It must not have begun.
    pub(crate) fn record(&mut self, out: Box<dyn Write + Send>) -> Result<(), Error> {
        if self.ticks() > 0 {
            return Err(Error::config("record", "the match has already begun"));
        }
        self.recorder = Some(Recorder::new(out, &self.map.setup).map_err(Error::io("writing the recording"))?);
        Ok(())
    }

    pub(crate) fn close_recording(&mut self) {
        if let Some(Err(error)) = self.recorder.take().map(Recorder::finish) {
            self.lose_recording(&error);
        }
    }

    /// Ends this map and its recording, and has every client load the next. Each keeps its seat.
    pub(crate) fn change_map(&mut self, map: Map) -> Result<(), Error> {
        let fixed = |map: &Map| (map.setup.tick_rate, map.setup.max_players, map.setup.game.clone());
        if fixed(&map) != fixed(&self.map) {
            return Err(Error::Unplayable("a new map must have the same game, tick rate and player limit".into()));
        }
        self.close_recording();
        self.map = map;
        self.map_number = self.map_number.wrapping_add(1);
        for seat in 0..self.sessions.len() as u16 {
            match self.session_mut(seat).filter(|session| session.is_welcome()) {
                Some(session) if session.is_version_1 => {
                    self.dismiss(seat, "a client of release 0.1 cannot follow a change of map", Parting::Refused);
                }
                Some(_) => self.welcome(seat),
                None => {}
            }
        }
        self.turn.clear();
        Ok(())
    }

    /// Gives a client that has connected a seat, if one is free.
    pub(crate) fn seat(&mut self, id: u64, name: String) -> Option<u16> {
        let seat = self.sessions.iter().position(Option::is_none)?;
        self.sessions[seat] = Some(Session::new(id, name, self.map.setup.tick_rate));
        Some(seat as u16)
    }

    /// Takes a client out of the match and tells it why. Unless it leaves soon, [`Room::serve`] asks to cut it off.
    pub(crate) fn dismiss(&mut self, seat: u16, reason: &str, parting: Parting) {
        let until = self.age + DISMISSAL_SECONDS * u64::from(self.map.setup.tick_rate);
        let Some(session) = self.session_mut(seat).filter(|session| session.dismissal.is_none()) else { return };
        session.dismissal = Some(Dismissal { reason: reason.into(), parting, until });
        let phase = session.phase;
        if phase == Phase::Playing {
            self.turn.changes.push((seat, None));
        }
        // One that has not said hello is told when it does.
        if phase != Phase::Accepted {
            self.explain_dismissal(seat);
        }
    }

    /// Frees the seat of a client whose connection is over. Returns why it had been dismissed, if it had.
    pub(crate) fn part(&mut self, seat: u16) -> Option<Parting> {
        let session = self.sessions.get_mut(usize::from(seat))?.take()?;
        if session.phase == Phase::Playing {
            self.turn.changes.push((seat, None));
        }
        session.dismissal.map(|dismissal| dismissal.parting)
    }

    /// Runs one tick of the match.
    pub(crate) fn tick(&mut self) {
        self.gather_turn();
        let Map { simulation, frames, .. } = &mut self.map;
        let letters = simulation.play(&self.turn);
        frames.push(simulation);
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.tick(&self.turn, simulation.hash())) {
            self.lose_recording(&error);
        }
        letters.into_iter().for_each(|letter| self.post(letter));
        self.turn.clear();
        self.age += 1;
        self.count();
    }

    /// The seats that are to be served after this tick. They take turns, so that every tick has the same work.
    pub(crate) fn due_seats(&self) -> impl Iterator<Item = u16> + use<> {
        let first = self.age.saturating_sub(1) % u64::from(self.map.snapshot_ticks);
        (first as u16..self.sessions.len() as u16).step_by(self.map.snapshot_ticks as usize)
    }

    /// Hands out the payloads for one client. If it returns a reason, the connection is to be ended.
    pub(crate) fn serve(&mut self, seat: u16, send: &mut dyn FnMut(&[u8])) -> Option<Parting> {
        let session = self.sessions[usize::from(seat)].as_mut()?;
        if session.phase == Phase::Playing {
            session.send_update(&mut self.map.frames, &self.map.simulation, seat, self.map_number);
        }
        if session.phase != Phase::Accepted {
            session.wire.flush(pace::tick_length(self.map.setup.tick_rate) * self.map.snapshot_ticks, send);
        }
        match &session.dismissal {
            Some(dismissal) if self.age > dismissal.until => Some(dismissal.parting),
            _ => session.wire.fault().map(|_| Parting::Faulty),
        }
    }

    fn session_mut(&mut self, seat: u16) -> Option<&mut Session> {
        self.sessions.get_mut(usize::from(seat))?.as_mut()
    }

    /// Moves each player's commands and messages for the next tick into the turn.
    fn gather_turn(&mut self) {
        let tick = self.ticks();
        let rewind = self.map.setup.rewind_ticks();
        for (seat, session) in (0..).zip(&mut self.sessions) {
            let Some(session) = session.as_mut().filter(|session| session.phase == Phase::Playing) else { continue };
            session.backlog.take(tick, rewind, &self.metrics, |command| self.turn.commands.push((seat, command)));
            for message in session.inbox.take() {
                if (self.map.plugin.is_message)(&message) {
                    self.turn.messages.push((seat, message));
                } else {
                    self.metrics.refused(Refusal::BadMessage).inc();
                }
            }
        }
    }

    /// Queues one of the game's messages for the clients that it is for.
    fn post(&mut self, Letter { player: addressee, bytes }: Letter) {
        let notice = match bytes {
            Ok(bytes) => Bytes::from(protocol::encode(&Notice::Game(&bytes))),
            Err(error) => {
                self.metrics.count_for_game("unsendable_messages", 1);
                if !std::mem::replace(&mut self.has_logged_unsendable, true) {
                    tracing::error!(%error, "a message of the game is not sent; any more are only counted");
                }
                return;
            }
        };
        for player in self.map.simulation.players().filter(|player| addressee.is_none_or(|one| one == player.entity)) {
            let session = self.sessions[usize::from(player.seat)].as_mut();
            if let Some(session) = session.filter(|session| !session.is_version_1) {
                session.wire.send(Channel::Reliable, notice.clone());
            }
        }
    }

    fn count(&self) {
        self.metrics.ticks.inc();
        self.metrics.players.set(self.players().count() as i64);
        for &(event, count) in &self.map.simulation.counts().recent {
            match event {
                Counts::SHOTS => _ = self.metrics.shots.inc_by(count),
                Counts::HITS => _ = self.metrics.hits.inc_by(count),
                _ => self.metrics.count_for_game(event, count),
            }
        }
    }

    fn lose_recording(&mut self, error: &std::io::Error) {
        tracing::error!(%error, "the recording stops here");
        self.metrics.recording_errors.inc();
        self.recorder = None;
    }
}
