//! A client, with no socket and no clock: it predicts its own mover, and draws the others a little late.

mod joined;
mod outbox;
mod prediction;
mod replica;
mod smoothing;
mod timeline;
mod view;

pub use view::Other;

use crate::game::{Game, MAX_COMMAND_BYTES, MAX_TO_SERVER_BYTES, Plugin};
use crate::protocol::{
    self, Bodies, Channel, GOODBYES, GameCommand, Notice, Request, SeatState, Side, Update, Welcome, Wire,
};
use crate::setup::Setup;
use crate::{Arena, Error, PointAHit, Token, pace};
use hulltrace_ecs::Input;
use joined::Joined;
use outbox::Outbox;
use renetcode::{ClientAuthentication, DisconnectReason, NetcodeClient};
use std::fmt;
use std::time::Duration;

/// The tick rate until the server has named its own.
const FIRST_TICK_RATE: u32 = 100;

/// A server of version 1 ignores the hello of a later one. After this many ticks a client speaks version 1.
const HELLO_TICKS: u32 = 3 * FIRST_TICK_RATE;

/// What a player does during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// How the player moves and looks. The shares of speed are rounded to 127ths.
    pub input: Input,
    /// Whether the player first fires along the view from its eye, at the players where [`Client::others`] has them.
    pub fire: bool,
    command: GameCommand,
}

impl Action {
    /// An action from its parts, with the game's default command.
    pub const fn new(input: Input, fire: bool) -> Self {
        Self { input, fire, command: GameCommand::NONE }
    }

    /// This action with one of the game's own commands. It fails if that takes more than [`MAX_COMMAND_BYTES`].
    pub fn with_command<G: Game>(self, command: &G::Command) -> Result<Self, Error> {
        let bytes = protocol::encode_within(command, MAX_COMMAND_BYTES)?;
        let command = GameCommand::new(&bytes).filter(|_| *command != G::Command::default());
        Ok(Self { command: command.unwrap_or(GameCommand::NONE), ..self })
    }
}

/// Where a client stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The client has no mover yet, or none in the map that the server has changed to.
    Connecting,
    /// The client is in the match.
    Playing,
    /// The client left, or the server said goodbye.
    Closed,
    /// The client was refused or cut off, for this reason.
    Failed(String),
}

/// What a client has counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientStats {
    /// The number of snapshots that the client compared with its prediction.
    pub snapshots: u64,
    /// The number of snapshots in which any bit of the client's mover differed from its prediction.
    pub mispredictions: u64,
    /// The score of the client's own player, as the server last gave it.
    pub score: u32,
}

/// One player's connection. Hand it every datagram from the server, and tick it every [`Client::tick_length`].
pub struct Client {
    netcode: NetcodeClient,
    wire: Wire,
    plugin: Plugin,
    /// The levels that it has been given.
    arenas: Vec<Arena>,
    /// The one that it is in.
    arena: Arena,
    joined: Option<Joined>,
    /// By seat.
    names: Vec<String>,
    outbox: Outbox,
    /// The game's messages that came in this tick.
    inbox: Vec<Vec<u8>>,
    ping_msec: u16,
    connected_ticks: u32,
    failure: Option<String>,
    stats: ClientStats,
}

impl Client {
    /// Starts to connect to a server of [`PointAHit`]. `arena` must hold the same file as the server's.
    pub fn new(token: &Token, arena: &Arena) -> Self {
        Self::with_game::<PointAHit>(token, arena)
    }

    /// Starts to connect to a server of any game.
    pub fn with_game<G: Game>(token: &Token, arena: &Arena) -> Self {
        Self::with_plugin(Plugin::of::<G>(), token, arena)
    }

    pub(crate) fn with_plugin(plugin: Plugin, token: &Token, arena: &Arena) -> Self {
        let authentication = ClientAuthentication::Secure { connect_token: (*token.0).clone() };
        Self {
            netcode: NetcodeClient::new(Duration::ZERO, authentication).expect("only making a token can fail"),
            wire: Wire::new(Side::Client),
            plugin,
            arenas: vec![arena.clone()],
            arena: arena.clone(),
            joined: None,
            names: Vec::new(),
            outbox: Outbox::default(),
            inbox: Vec::new(),
            ping_msec: 0,
            connected_ticks: 0,
            failure: None,
            stats: ClientStats::default(),
        }
    }

    /// Gives the client another level that the server may play. After a change of map it also looks for the file that
    /// the server names, in the folder of each level that it has been given.
    pub fn add_arena(&mut self, arena: &Arena) {
        self.arenas.push(arena.clone());
    }

    /// The file of the level that the client is in, or else the one that the client was made with.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// How many maps the server played before the one that the client is in. With each, its world is a new one.
    pub fn map_number(&self) -> u32 {
        self.joined.as_ref().and_then(|joined| joined.map).unwrap_or_default()
    }

    /// The seat of the client's player, once the server has welcomed the client.
    pub fn seat(&self) -> Option<u16> {
        Some(self.joined.as_ref()?.seat)
    }

    /// The average time to the server and back, to within a tick, once the server has measured it.
    pub fn round_trip(&self) -> Option<Duration> {
        (self.ping_msec > 0).then(|| Duration::from_millis(self.ping_msec.into()))
    }

    /// Sends the game on the server a message, reliably and in order. It fails if the message takes more than
    /// [`MAX_TO_SERVER_BYTES`], if too many are waiting, or if `G` is not the client's game.
    pub fn send<G: Game>(&mut self, message: &G::ToServer) -> Result<(), Error> {
        if !self.plays::<G>() {
            return Err(Error::Unsendable(format!("this client plays {}", self.plugin.id())));
        }
        self.outbox.push(protocol::encode_within(message, MAX_TO_SERVER_BYTES)?)
    }

    /// The game's messages that came in the last [`Client::tick`], in order. The next tick forgets them.
    pub fn messages<G: Game>(&self) -> impl Iterator<Item = G::ToClient> {
        self.inbox.iter().filter(|_| self.plays::<G>()).filter_map(|bytes| protocol::decode(bytes))
    }

    /// Where the client stands with the server.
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

    /// What the client has counted so far.
    pub fn stats(&self) -> ClientStats {
        self.stats
    }

    /// Takes in a datagram from the server, which it may overwrite.
    pub fn receive(&mut self, datagram: &mut [u8]) {
        if protocol::sealed_body(datagram).is_some()
            && let Some(payload) = self.netcode.process_packet(datagram)
        {
            self.wire.receive(payload);
        }
    }

    /// Reads what has come, asks `decide` what to do if it is playing, predicts the outcome, and sends. Above 64
    /// ticks a second, two ticks share one datagram.
    pub fn tick(&mut self, decide: impl FnOnce(&Self) -> Action, send: &mut dyn FnMut(&[u8])) {
        self.catch_up(send);
        let action = (self.status() == Status::Playing).then(|| decide(self));
        self.act(action, send);
    }

    /// Tells the server that the client is leaving.
    pub fn leave(&mut self, send: &mut dyn FnMut(&[u8])) {
        if !self.netcode.is_disconnected()
            && let Ok((_, goodbye)) = self.netcode.disconnect()
        {
            (0..GOODBYES).for_each(|_| send(goodbye));
        }
    }

    fn plays<G: Game>(&self) -> bool {
        (G::NAME, G::VERSION) == (self.plugin.name, self.plugin.version)
    }

    fn catch_up(&mut self, send: &mut dyn FnMut(&[u8])) {
        self.inbox.clear();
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
            self.read_notice(protocol::decode(&message).ok_or_else(nonsense)?)?;
        }
        let mut is_fresh = false;
        while let Some(message) = self.wire.next_message(Channel::Unreliable) {
            is_fresh |= self.read_update(&message)?;
        }
        if let Some(Joined { seat, timeline, prediction, .. }) = &mut self.joined {
            timeline.advance();
            prediction.begin_tick();
            if is_fresh {
                let frame = timeline.newest();
                self.stats.snapshots += 1;
                self.stats.mispredictions += u64::from(prediction.reconcile(frame)?);
                let own = SeatState::from_words(&frame.seats()[usize::from(*seat)]);
                self.stats.score = own.map_or(self.stats.score, |own| own.score);
            }
        }
        self.wire.fault().map_or(Ok(()), |_| Err(nonsense()))
    }

    fn read_notice(&mut self, notice: Notice<'_>) -> Result<(), Error> {
        match notice {
            Notice::Welcome { map, welcome } => self.join(Some(map), &welcome)?,
            Notice::WelcomeV1(Welcome { setup, seat, snapshot_ticks }) => {
                self.join(None, &Welcome { setup: setup.into(), seat, snapshot_ticks })?;
            }
            Notice::Name { seat, name } => *self.names.get_mut(usize::from(seat)).ok_or_else(nonsense)? = name,
            Notice::Dismissal { reason } => return Err(Error::Unplayable(reason.replace(char::is_control, " "))),
            Notice::Game(message) if (self.plugin.is_reply)(message) => self.inbox.push(message.into()),
            Notice::Game(_) => {
                let cause = "the server has another version of the game: its message cannot be read";
                return Err(Error::Unplayable(cause.into()));
            }
        }
        Ok(())
    }

    /// Loads the map that the server names.
    fn join(&mut self, map: Option<u32>, welcome: &Welcome<Setup>) -> Result<(), Error> {
        let Setup { level, checksum, max_players, .. } = &welcome.setup;
        let known = || self.arenas.iter().chain([&self.arena]);
        let given = known().find(|arena| arena.checksum() == *checksum).cloned();
        let beside = || known().filter(|_| map > Some(0)).find_map(|arena| arena.neighbour(level, *checksum));
        if let Some(arena) = given.or_else(beside) {
            self.arena = arena;
        }
        self.joined = Some(Joined::new(map, welcome, &self.arena, self.plugin)?);
        self.names.resize(*max_players as usize, String::new());
        Ok(())
    }

    /// Returns whether the update is the newest about the client's map.
    fn read_update(&mut self, message: &[u8]) -> Result<bool, Error> {
        let Some(joined) = &mut self.joined else { return Ok(false) };
        let update = match joined.map {
            Some(_) => protocol::decode::<Update<'_>>(message),
            None => protocol::decode::<Bodies<'_>>(message).map(Update::from),
        };
        let update = update.ok_or_else(nonsense)?;
        self.outbox.confirm(update.heard);
        self.ping_msec = update.ping_msec;
        Ok(update.map == joined.map.unwrap_or_default() && joined.timeline.push(&update).is_some())
    }

    fn act(&mut self, action: Option<Action>, send: &mut dyn FnMut(&[u8])) {
        if !self.netcode.is_connected() {
            return;
        }
        self.connected_ticks = self.connected_ticks.saturating_add(1);
        let request = match &mut self.joined {
            Some(joined) => {
                action.inspect(|action| joined.predict(action));
                joined.request(&self.outbox)
            }
            None if self.connected_ticks > HELLO_TICKS => Some(protocol::encode(&Request::HelloV1)),
            None => Some(protocol::encode(&Request::Hello { version: protocol::VERSION, game: self.plugin.id() })),
        };
        let Some(request) = request else { return self.wire.wait(self.tick_length()) };
        self.wire.send(Channel::Unreliable, request);
        self.wire.flush(self.tick_length(), |payload| {
            self.netcode.generate_payload_packet(payload).into_iter().for_each(|(_, datagram)| send(datagram));
        });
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
