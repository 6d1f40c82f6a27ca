//! The server, with no socket and no clock.

mod a2s;
mod backlog;
mod frames;
mod gate;
mod handshake;
mod session;
mod transport;

use crate::game::{Game, Turn};
use crate::metrics::{Metrics, Parting, Refusal};
use crate::protocol::{self, Channel, Notice, Request, Welcome};
use crate::recording::Recorder;
use crate::setup::{Setup, SetupV1};
use crate::{Arena, Config, Error, Key, Player, pace, token};
use frames::Frames;
use renet::Bytes;
use session::{Phase, Session};
use std::collections::HashMap;
use std::fmt;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use transport::{Arrival, Outlet};

pub(crate) use transport::Transport;

/// A client that has been told why it cannot play has this many seconds to leave.
const REFUSAL_SECONDS: u64 = 2;

/// One match and its clients. Hand it every datagram, and tick it at its rate.
pub struct Server {
    setup: Setup,
    /// The setup for a client of version 1, or else the flags that such a client would need.
    setup_v1: Result<SetupV1, String>,
    snapshot_ticks: u32,
    pub(crate) transport: Transport,
    responder: a2s::Responder,
    /// By seat.
    sessions: Vec<Option<Session>>,
    seats: HashMap<SocketAddr, u16>,
    game: Game,
    turn: Turn,
    frames: Frames,
    recorder: Option<Recorder>,
    pub(crate) metrics: Arc<Metrics>,
}

impl Server {
    /// Loads the level. `now` is the time since 1970. Without a key, `config` must name only loopback addresses.
    pub fn new(config: &Config, arena: &Arena, key: Option<&Key>, now: Duration) -> Result<Self, Error> {
        Self::check(config, key)?;
        let setup = Setup::new(config, arena);
        let game = Game::new(&setup, &arena.clone().with_local_rules(&config.rules()), config.threads)?;
        let setup_v1 = setup.for_version_1(game.level());
        let map = config.map.as_deref().unwrap_or(setup.level.split('.').next().unwrap_or_default());
        Ok(Self {
            snapshot_ticks: config.tick_rate.div_ceil(config.snapshot_rate),
            transport: Transport::new(config, key, now),
            responder: a2s::Responder::new(&config.name, map, config.max_players, key.is_some()),
            sessions: (0..config.max_players).map(|_| None).collect(),
            seats: HashMap::new(),
            turn: Turn::default(),
            frames: Frames::new(&game, config.tick_rate),
            recorder: None,
            metrics: Arc::new(Metrics::new()),
            game,
            setup,
            setup_v1,
        })
    }

    /// The checks that come before a socket is opened.
    pub(crate) fn check(config: &Config, key: Option<&Key>) -> Result<(), Error> {
        config.check()?;
        for (name, address) in [("listen", Some(config.listen)), ("public_address", config.public_address)] {
            if let Some(address) = address.filter(|&address| key.is_none() && !token::is_loopback(address)) {
                let cause = format_args!(
                    "without a key only loopback is allowed, and {address} is not; `hulltrace key` makes one"
                );
                return Err(Error::config(name, cause));
            }
        }
        if config.public_address.unwrap_or(config.listen).ip().is_unspecified() && !config.agones {
            return Err(Error::config(
                "public_address",
                "give the address that players connect to, since tokens name it",
            ));
        }
        Ok(())
    }

    /// Records the match, flushing after every tick. It must not have begun.
    pub fn record(&mut self, out: Box<dyn Write + Send>) -> Result<(), Error> {
        if self.game.tick() > 0 {
            return Err(Error::config("record", "the match has already begun"));
        }
        self.recorder = Some(Recorder::new(out, &self.setup).map_err(Error::io("writing the recording"))?);
        Ok(())
    }

    /// The flags that a client of version 1 would need, if it cannot play without them.
    pub(crate) fn flags_for_version_1(&self) -> Option<&String> {
        self.setup_v1.as_ref().err()
    }

    /// The time between two ticks.
    pub fn tick_length(&self) -> Duration {
        pace::tick_length(self.setup.tick_rate)
    }

    /// The number of ticks that have run.
    pub fn ticks(&self) -> u64 {
        self.game.tick()
    }

    /// The players, by seat.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.game.players()
    }

    /// The hash of the match's state, which a replay reproduces.
    pub fn hash(&mut self) -> u64 {
        self.game.hash()
    }

    /// The metrics, in the OpenMetrics text format.
    pub fn metrics(&self) -> String {
        self.metrics.text()
    }

    /// Takes in a datagram, which it may overwrite. What it refuses it counts.
    pub fn receive(&mut self, from: SocketAddr, datagram: &mut [u8], send: Outlet<'_>) {
        self.metrics.received_bytes.inc_by(datagram.len() as u64);
        let metrics = self.metrics.clone();
        if let Err(refusal) = self.accept(from, datagram, &mut counting(&metrics, send)) {
            metrics.refused(refusal).inc();
        }
    }

    /// Runs one tick, and sends what is due. `now` is the time since 1970.
    pub fn tick(&mut self, now: Duration, send: Outlet<'_>) {
        let metrics = self.metrics.clone();
        let tick = self.game.tick();
        let send = &mut counting(&metrics, send);
        self.transport.tick(now);
        for (seat, session) in (0..).zip(&mut self.sessions) {
            if let Some(session) = session.as_mut().filter(|session| session.phase == Phase::Playing) {
                session.backlog.take(tick, self.setup.rewind_ticks(), &metrics, |command| {
                    self.turn.commands.push((seat, command))
                });
            }
        }
        self.play();
        // Clients take turns, so that every tick has the same work.
        let step = self.snapshot_ticks as usize;
        let first = tick % u64::from(self.snapshot_ticks);
        (first as u16..self.sessions.len() as u16).step_by(step).for_each(|seat| self.serve(seat, send));
    }

    /// Says goodbye to every client, and closes the recording.
    pub fn stop(&mut self, send: Outlet<'_>) {
        let metrics = self.metrics.clone();
        (0..self.sessions.len() as u16)
            .for_each(|seat| self.expel(seat, Parting::Shutdown, &mut counting(&metrics, send)));
        if let Some(Err(error)) = self.recorder.take().map(Recorder::finish) {
            self.lose_recording(&error);
        }
    }

    fn accept(&mut self, from: SocketAddr, datagram: &mut [u8], send: Outlet<'_>) -> Result<(), Refusal> {
        match self.transport.receive(from, datagram, send)? {
            Arrival::Nothing => {}
            Arrival::Query => {
                let tick = self.game.tick();
                let rate = self.setup.tick_rate as f32;
                let players = self.game.players().map(|player| (player, (tick - player.joined) as f32 / rate));
                let now = self.transport.now().as_secs();
                send(from, &self.responder.answer(from, datagram, now, players).ok_or(Refusal::Junk)?);
                self.metrics.queries.inc();
            }
            Arrival::Connected { id, name } => self.seat(Session::new(id, from, name, self.setup.tick_rate)),
            Arrival::Payload(payload) => {
                self.seats.get(&from).copied().map_or(Ok(()), |seat| self.hear(seat, payload))?
            }
            Arrival::Ended { address, reason } => {
                self.seats.get(&address).copied().into_iter().for_each(|seat| self.part(seat, reason));
            }
        }
        Ok(())
    }

    /// Gives a client that has connected a seat.
    fn seat(&mut self, session: Session) {
        // netcode admits no more clients than there are seats.
        let Some(seat) = self.sessions.iter().position(Option::is_none).map(|seat| seat as u16) else { return };
        tracing::info!(seat, name = ?session.name, address = %session.address, "connected");
        self.metrics.connections.inc();
        self.seats.insert(session.address, seat);
        self.sessions[usize::from(seat)] = Some(session);
    }

    fn hear(&mut self, seat: u16, payload: &[u8]) -> Result<(), Refusal> {
        let Some(session) = &mut self.sessions[usize::from(seat)] else { return Ok(()) };
        match (session.request_in(payload)?, session.phase) {
            (Some(Request::Hello { version: 2.. }), Phase::Accepted) => {
                let welcome = Welcome { setup: self.setup.clone(), seat, snapshot_ticks: self.snapshot_ticks };
                self.welcome(seat, &Notice::Welcome(welcome));
            }
            (Some(_), Phase::Accepted) => self.answer_version_1(seat)?,
            (Some(Request::Play { seen, first, commands }), Phase::Loading | Phase::Playing) => {
                if std::mem::replace(&mut session.phase, Phase::Playing) == Phase::Loading {
                    self.turn.changes.push((seat, Some(session.name.clone())));
                }
                session.acknowledge(seen);
                (first..)
                    .zip(commands)
                    .for_each(|(number, command)| session.backlog.push(number, command, &self.metrics));
            }
            _ => {}
        }
        Ok(())
    }

    /// Welcomes a client of version 1, or tells it why it cannot play.
    fn answer_version_1(&mut self, seat: u16) -> Result<(), Refusal> {
        let notice = |setup| Notice::WelcomeV1(Welcome { setup, seat, snapshot_ticks: self.snapshot_ticks });
        match (&self.setup_v1, &mut self.sessions[usize::from(seat)]) {
            (Ok(setup), _) => self.welcome(seat, &notice(setup.clone())),
            (Err(flags), Some(session)) => {
                tracing::warn!(seat, name = ?session.name, "refused a client of release 0.1, which needs {flags}");
                let refusal = notice(self.setup.refusal_for_version_1(flags));
                session.wire.send(Channel::Reliable, protocol::encode(&refusal));
                let until = self.game.tick() + REFUSAL_SECONDS * u64::from(self.setup.tick_rate);
                session.phase = Phase::Refused { until };
                return Err(Refusal::WrongVersion);
            }
            (Err(_), None) => {}
        }
        Ok(())
    }

    /// Tells a client the setup and the others' names, and them its name.
    fn welcome(&mut self, seat: u16, welcome: &Notice) {
        let Some(mut session) = self.sessions[usize::from(seat)].take() else { return };
        session.wire.send(Channel::Reliable, protocol::encode(welcome));
        session.phase = Phase::Loading;
        session.is_version_1 = matches!(welcome, Notice::WelcomeV1(_));
        let name = |seat, session: &Session| protocol::encode(&Notice::Name { seat, name: session.name.clone() });
        let own_name = Bytes::from(name(seat, &session));
        for (seat, other) in (0..).zip(&mut self.sessions) {
            if let Some(other) = other.as_mut().filter(|other| other.is_welcome()) {
                other.wire.send(Channel::Reliable, own_name.clone());
                session.wire.send(Channel::Reliable, name(seat, other));
            }
        }
        self.sessions[usize::from(seat)] = Some(session);
    }

    fn play(&mut self) {
        let shots = self.game.shots;
        let hits = self.game.hits;
        self.game.play(&self.turn);
        self.frames.push(&self.game);
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.tick(&self.turn, self.game.hash())) {
            self.lose_recording(&error);
        }
        self.turn.changes.clear();
        self.turn.commands.clear();
        self.metrics.ticks.inc();
        self.metrics.shots.inc_by(self.game.shots - shots);
        self.metrics.hits.inc_by(self.game.hits - hits);
        self.metrics.players.set(self.game.players().count() as i64);
    }

    fn lose_recording(&mut self, error: &std::io::Error) {
        tracing::error!(%error, "the recording stops here");
        self.metrics.recording_errors.inc();
        self.recorder = None;
    }

    /// Sends one client its snapshot, or ends its connection.
    fn serve(&mut self, seat: u16, send: Outlet<'_>) {
        let elapsed = self.tick_length() * self.snapshot_ticks;
        let Some(session) = &mut self.sessions[usize::from(seat)] else { return };
        if let Some(player) = self.game.player(seat) {
            session.send_update(&mut self.frames, player);
        }
        if session.phase > Phase::Accepted {
            session.wire.flush(elapsed, |payload| self.transport.send(session.id, payload, send));
        }
        if matches!(session.phase, Phase::Refused { until } if self.game.tick() > until) {
            return self.expel(seat, Parting::Faulty, send);
        }
        if session.wire.fault().is_some() {
            return self.expel(seat, Parting::Faulty, send);
        }
        if !self.transport.keep_alive(session.id, send) {
            self.part(seat, Parting::TimedOut);
        }
    }

    fn expel(&mut self, seat: u16, reason: Parting, send: Outlet<'_>) {
        let Some(session) = &self.sessions[usize::from(seat)] else { return };
        self.transport.disconnect(session.id, send);
        self.part(seat, reason);
    }

    /// Frees the seat of a client that netcode has let go.
    fn part(&mut self, seat: u16, reason: Parting) {
        let Some(session) = self.sessions[usize::from(seat)].take() else { return };
        tracing::info!(seat, name = ?session.name, ?reason, "disconnected");
        self.metrics.parted(reason).inc();
        self.seats.remove(&session.address);
        if session.phase == Phase::Playing {
            self.turn.changes.push((seat, None));
        }
    }
}

fn counting<'a>(metrics: &'a Metrics, send: Outlet<'a>) -> impl FnMut(SocketAddr, &[u8]) + 'a {
    move |address, datagram| {
        metrics.sent_bytes.inc_by(datagram.len() as u64);
        send(address, datagram);
    }
}

/// It holds the key, so this shows little.
impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("setup", &self.setup).field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
