//! A client, with no socket and no clock: it predicts its own mover, and draws the others a little late.

mod prediction;
mod timeline;

use crate::protocol::{self, Channel, GOODBYES, Notice, Request, Seat, Side, UserCommand, Welcome, Wire};
use crate::setup::Setup;
use crate::{Arena, Error, Token, pace};
use bevy_ecs::world::World;
use hulltrace_ecs::{Input, Level, Mover, Pose, Rules, raw};
use prediction::Prediction;
use renetcode::{ClientAuthentication, DisconnectReason, NetcodeClient};
use std::fmt;
use std::time::Duration;
use timeline::Timeline;

/// The tick rate until the server has named its own.
const FIRST_TICK_RATE: u32 = 100;

/// A server of version 1 ignores the hello of a later one. After this many ticks a client speaks version 1.
const HELLO_TICKS: u32 = 3 * FIRST_TICK_RATE;

/// What a player does during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// How it moves and looks. The shares of speed are rounded to 127ths.
    pub input: Input,
    /// Whether it first fires along the view from its eye, at the players where [`Client::others`] has them.
    pub fire: bool,
}

impl Action {
    /// An action from its parts.
    pub const fn new(input: Input, fire: bool) -> Self {
        Self { input, fire }
    }
}

/// Where a client stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has no mover yet.
    Connecting,
    /// It is in the match.
    Playing,
    /// It left, or the server said goodbye.
    Closed,
    /// It was refused or cut off, for this reason.
    Failed(String),
}

/// Another player, as a client draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Other<'a> {
    /// Its seat.
    pub seat: u16,
    /// Its name; empty until the server's word of it has come. Escape it before showing it.
    pub name: &'a str,
    /// Its position, stance and size.
    pub pose: Pose,
    /// In degrees; positive looks down.
    pub pitch: f32,
    /// In degrees; 0 faces +x and 90 faces +y.
    pub yaw: f32,
    /// Its shots that hit.
    pub score: u32,
}

/// What a client has counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientStats {
    /// Snapshots that it compared with its prediction.
    pub snapshots: u64,
    /// Those in which any bit of its mover differed.
    pub mispredictions: u64,
    /// Its own shots that hit, as the server last said.
    pub score: u32,
}

/// One player's connection. Hand it every datagram from the server, and tick it every [`Client::tick_length`].
pub struct Client {
    netcode: NetcodeClient,
    wire: Wire,
    arena: Arena,
    joined: Option<Joined>,
    connected_ticks: u32,
    failure: Option<String>,
    stats: ClientStats,
}

/// What a client has once it has been welcomed.
struct Joined {
    seat: u16,
    tick_rate: u32,
    rules: Rules,
    names: Vec<String>,
    timeline: Timeline,
    prediction: Prediction,
}

impl Client {
    /// Starts to connect. `arena` must hold the same file as the server's.
    pub fn new(token: &Token, arena: &Arena) -> Self {
        let authentication = ClientAuthentication::Secure { connect_token: (*token.0).clone() };
        let netcode = NetcodeClient::new(Duration::ZERO, authentication).expect("only making a token can fail");
        let wire = Wire::new(Side::Client);
        let stats = ClientStats::default();
        Self { netcode, wire, arena: arena.clone(), joined: None, connected_ticks: 0, failure: None, stats }
    }

    /// Where it stands with the server.
    pub fn status(&self) -> Status {
        match (&self.failure, self.netcode.disconnect_reason()) {
            (Some(failure), _) => Status::Failed(failure.clone()),
            (_, Some(DisconnectReason::DisconnectedByClient | DisconnectReason::DisconnectedByServer)) => {
                Status::Closed
            }
            (_, Some(DisconnectReason::ConnectionDenied)) => Status::Failed("the server is full".into()),
            (_, Some(DisconnectReason::ConnectionRequestTimedOut)) => {
                Status::Failed("no answer: there is no server, or it does not accept the token".into())
            }
            (_, Some(reason)) => Status::Failed(reason.to_string()),
            _ if self.mover().is_some() => Status::Playing,
            _ => Status::Connecting,
        }
    }

    /// The time between two ticks. It changes once, when the server names its rate.
    pub fn tick_length(&self) -> Duration {
        pace::tick_length(self.joined.as_ref().map_or(FIRST_TICK_RATE, |joined| joined.tick_rate))
    }

    /// Its counts so far.
    pub fn stats(&self) -> ClientStats {
        self.stats
    }

    /// The level, once the server has named its rules.
    pub fn level(&self) -> Option<&Level> {
        Some(self.joined.as_ref()?.prediction.level())
    }

    /// The rules that the server has named.
    pub fn rules(&self) -> Option<&Rules> {
        Some(&self.joined.as_ref()?.rules)
    }

    /// The predicted world, with the level's brush models and doors where they are to be drawn.
    pub fn world(&self) -> Option<&World> {
        Some(self.joined.as_ref()?.prediction.world())
    }

    /// The player's own mover, as predicted after every action so far.
    pub fn mover(&self) -> Option<&Mover> {
        self.joined.as_ref()?.prediction.mover()
    }

    /// The other players, blended between two snapshots. A shot is judged against just these poses.
    pub fn others(&self) -> impl Iterator<Item = Other<'_>> {
        self.joined.iter().flat_map(|joined| {
            let (sight, [from, to]) = joined.timeline.sight();
            let level = joined.prediction.level();
            let pose = |seat: Seat| raw::pose(level, seat.origin, seat.crouched);
            (0..).zip(from.seats().iter().zip(to.seats())).filter_map(move |(seat, (from, to))| {
                let from @ Seat { pitch, yaw, score, .. } = Seat::from_words(from).filter(|_| seat != joined.seat)?;
                let pose = Seat::from_words(to).map_or(pose(from), |to| pose(from).blend(&pose(to), sight.share()));
                Some(Other { seat, name: &joined.names[usize::from(seat)], pose, pitch, yaw, score })
            })
        })
    }

    /// Takes in a datagram from the server, which it may overwrite.
    pub fn receive(&mut self, datagram: &mut [u8]) {
        if protocol::sealed_body(datagram).is_some()
            && let Some(payload) = self.netcode.process_packet(datagram)
        {
            self.wire.receive(payload);
        }
    }

    /// Reads what has come, asks `decide` what to do if it is playing, predicts the outcome, and sends.
    pub fn tick(&mut self, decide: impl FnOnce(&Self) -> Action, send: &mut dyn FnMut(&[u8])) {
        self.catch_up(send);
        let action = (self.status() == Status::Playing).then(|| decide(self));
        self.act(action, send);
    }

    /// Says goodbye.
    pub fn leave(&mut self, send: &mut dyn FnMut(&[u8])) {
        if !self.netcode.is_disconnected()
            && let Ok((_, goodbye)) = self.netcode.disconnect()
        {
            (0..GOODBYES).for_each(|_| send(goodbye));
        }
    }

    fn catch_up(&mut self, send: &mut dyn FnMut(&[u8])) {
        self.netcode.update(self.tick_length()).into_iter().for_each(|(datagram, _)| send(datagram));
        if self.netcode.is_connected()
            && let Err(error) = self.read_messages()
        {
            self.failure = Some(error.to_string());
            self.leave(send);
        }
    }

    fn read_messages(&mut self) -> Result<(), Error> {
        while let Some(message) = self.wire.next_message(Channel::Reliable) {
            match (protocol::decode(&message).ok_or_else(nonsense)?, &mut self.joined) {
                (Notice::Welcome(welcome), None) => self.joined = Some(Joined::new(welcome, &self.arena)?),
                (Notice::WelcomeV1(welcome), None) => self.joined = Some(Joined::new(welcome, &self.arena)?),
                (Notice::Name { seat, name }, Some(joined)) => {
                    *joined.names.get_mut(usize::from(seat)).ok_or_else(nonsense)? = name;
                }
                _ => return Err(nonsense()),
            }
        }
        let mut is_fresh = false;
        while let Some(message) = self.wire.next_message(Channel::Unreliable) {
            let update = protocol::decode(&message).ok_or_else(nonsense)?;
            is_fresh |= self.joined.as_mut().is_some_and(|joined| joined.timeline.push(&update).is_some());
        }
        if let Some(Joined { seat, timeline, prediction, .. }) = &mut self.joined {
            timeline.advance();
            if is_fresh {
                let frame = timeline.newest();
                self.stats.snapshots += 1;
                self.stats.mispredictions += u64::from(prediction.reconcile(frame, *seat).ok_or_else(nonsense)?);
                let own = Seat::from_words(&frame.seats()[usize::from(*seat)]);
                self.stats.score = own.map_or(self.stats.score, |own| own.score);
            }
        }
        self.wire.fault().map_or(Ok(()), |_| Err(nonsense()))
    }

    fn act(&mut self, action: Option<Action>, send: &mut dyn FnMut(&[u8])) {
        if !self.netcode.is_connected() {
            return;
        }
        self.connected_ticks = self.connected_ticks.saturating_add(1);
        let hello = match self.connected_ticks {
            ..=HELLO_TICKS => Request::Hello { version: protocol::VERSION },
            _ => Request::HelloV1,
        };
        let request = self.joined.as_mut().map_or(hello, |Joined { timeline, prediction, .. }| {
            if let Some(Action { input, fire }) = action {
                prediction.advance(UserCommand::new(input, fire.then(|| timeline.sight().0)));
            }
            let (first, commands) = prediction.unconfirmed();
            Request::Play { seen: timeline.newest().tick, first, commands }
        });
        self.wire.send(Channel::Unreliable, protocol::encode(&request));
        self.wire.flush(self.tick_length(), |payload| {
            self.netcode.generate_payload_packet(payload).into_iter().for_each(|(_, datagram)| send(datagram));
        });
    }
}

impl Joined {
    fn new(welcome: Welcome<impl Into<Setup>>, arena: &Arena) -> Result<Self, Error> {
        let Welcome { setup, seat, snapshot_ticks } = welcome;
        let setup: Setup = setup.into();
        if u32::from(seat) >= setup.max_players {
            return Err(nonsense());
        }
        let world = setup.world(arena, 0, 1)?;
        let seats = setup.max_players as usize;
        let mut level = Vec::new();
        raw::save_level(&world, &mut level);
        Ok(Self {
            seat,
            tick_rate: setup.tick_rate,
            rules: setup.rules()?,
            names: vec![String::new(); seats],
            timeline: Timeline::new(seats, &level, setup.tick_rate, snapshot_ticks),
            prediction: Prediction::new(world),
        })
    }
}

fn nonsense() -> Error {
    Error::Unplayable("the server does not keep to the protocol".into())
}

/// It holds the connection's keys, so this shows little.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("status", &self.status()).field("stats", &self.stats).finish_non_exhaustive()
    }
}
