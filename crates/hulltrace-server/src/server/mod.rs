//! The server, with no socket and no clock.

pub(crate) mod a2s;
mod admin;
mod gate;
mod handshake;
mod incidents;
mod transport;

use crate::game::{Game, MapOver, Plugin};
use crate::metrics::{Metrics, Parting, Refusal};
use crate::room::{Map, Room};
use crate::{Arena, Config, Error, Key, Player, PointAHit, pace, token};
use bevy_ecs::world::World;
use incidents::IncidentLog;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use transport::{Arrival, Outlet};

pub use admin::Connection;
pub(crate) use admin::plain;
pub(crate) use transport::Transport;

/// One match and its clients. Hand it every datagram, and tick it at its rate.
pub struct Server {
    pub(crate) transport: Transport,
    pub(crate) room: Room,
    pub(crate) plugin: Plugin,
    responder: a2s::Responder,
    seats: HashMap<SocketAddr, u16>,
    /// Each banned id's reason.
    bans: BTreeMap<u64, String>,
    incidents: IncidentLog,
    pub(crate) metrics: Arc<Metrics>,
}

/// A map that is ready to be played, and what server browsers are to be told of it.
pub(crate) struct NextMap {
    map: Map,
    listing: a2s::Listing,
    plugin: Plugin,
}

impl NextMap {
    /// Does all that is slow or can fail. Any thread may call it.
    pub(crate) fn load(config: &Config, arena: &Arena, plugin: Plugin) -> Result<Self, Error> {
        let map = Map::load(config, arena, plugin)?;
        Ok(Self { listing: a2s::Listing::new(config, &map.setup), map, plugin })
    }
}

impl Server {
    /// Loads the level for a match of [`PointAHit`]. `now` is the time since 1970. Without a key, `config` must name only
    /// loopback addresses.
    pub fn new(config: &Config, arena: &Arena, key: Option<&Key>, now: Duration) -> Result<Self, Error> {
        Self::with_game::<PointAHit>(config, arena, key, now)
    }

    /// Loads the level for a match of game `G`. `now` is the time since 1970. Without a key, `config` must name only
    /// loopback addresses.
    pub fn with_game<G: Game>(config: &Config, arena: &Arena, key: Option<&Key>, now: Duration) -> Result<Self, Error> {
        Self::check(config, key)?;
        Ok(Self::starting_in(NextMap::load(config, arena, Plugin::of::<G>())?, config, key, now))
    }

    pub(crate) fn starting_in(first: NextMap, config: &Config, key: Option<&Key>, now: Duration) -> Self {
        let metrics = Arc::new(Metrics::new());
        Self {
            room: Room::new(first.map, metrics.clone()),
            transport: Transport::new(config, key, now),
            plugin: first.plugin,
            responder: a2s::Responder::new(first.listing, key.is_some()),
            seats: HashMap::new(),
            bans: BTreeMap::new(),
            incidents: IncidentLog::default(),
            metrics,
        }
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

    /// Records this map, flushing after every tick. It must not have begun.
    pub fn record(&mut self, out: Box<dyn Write + Send>) -> Result<(), Error> {
        self.room.record(out)
    }

    /// Loads another level, under the rules of `config`, and has every client follow. That closes the recording. The tick
    /// rate and the player limit must stay the same. After an error the match goes on as it was.
    pub fn change_map(&mut self, config: &Config, arena: &Arena) -> Result<(), Error> {
        config.check()?;
        self.enter(NextMap::load(config, arena, self.plugin)?)
    }

    pub(crate) fn enter(&mut self, next: NextMap) -> Result<(), Error> {
        self.room.change_map(next.map)?;
        self.responder.listing = next.listing;
        self.metrics.map_changes.inc();
        self.announce_map();
        Ok(())
    }

    pub(crate) fn announce_map(&self) {
        tracing::info!(level = ?self.room.setup().level, map = ?self.map_name(), "a map begins");
        if let Some(flags) = self.room.flags_for_version_1() {
            tracing::info!("clients of release 0.1 cannot play here; they need a server with {flags}");
        }
    }

    /// The map's name in its file, or else the file's without its extension.
    pub(crate) fn map_name(&self) -> &str {
        &self.responder.listing.map
    }

    /// The time between two ticks.
    pub fn tick_length(&self) -> Duration {
        pace::tick_length(self.room.setup().tick_rate)
    }

    /// The number of ticks that have run in this map.
    pub fn ticks(&self) -> u64 {
        self.room.ticks()
    }

    /// The players, by seat.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.room.players()
    }

    /// The game's world, with the last tick's messages.
    pub fn world(&self) -> &World {
        self.room.world()
    }

    /// Whether the game has ended this map with [`MapOver`]. It plays on until the map is changed.
    pub fn is_map_over(&self) -> bool {
        self.world().contains_resource::<MapOver>()
    }

    /// The hash of the match's state, which a replay reproduces.
    pub fn hash(&mut self) -> u64 {
        self.room.hash()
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
        let send = &mut counting(&metrics, send);
        self.transport.tick(now);
        self.room.tick();
        self.incidents.read(&self.room, &metrics);
        if metrics.ticks.get().is_multiple_of(self.room.setup().tick_rate.into()) {
            self.measure_links();
        }
        self.room.due_seats().for_each(|seat| self.serve(seat, send));
    }

    /// Says goodbye to every client, and closes the recording.
    pub fn stop(&mut self, send: Outlet<'_>) {
        let metrics = self.metrics.clone();
        for seat in Vec::from_iter(self.room.guests().map(|(seat, _)| seat)) {
            self.expel(seat, Parting::Shutdown, &mut counting(&metrics, send));
        }
        self.room.close_recording();
    }

    fn accept(&mut self, from: SocketAddr, datagram: &mut [u8], send: Outlet<'_>) -> Result<(), Refusal> {
        match self.transport.receive(from, datagram, send)? {
            Arrival::Nothing => {}
            Arrival::Query => {
                let tick = self.ticks();
                let rate = self.room.setup().tick_rate as f32;
                let players = self.room.players().map(|player| (player, (tick - player.joined) as f32 / rate));
                let now = self.transport.now().as_secs();
                send(from, &self.responder.answer(from, datagram, now, players).ok_or(Refusal::Junk)?);
                self.metrics.queries.inc();
            }
            Arrival::Connected { id, name } => self.seat(id, name, from),
            Arrival::Payload(payload) => self.seats.get(&from).map_or(Ok(()), |&seat| self.room.hear(seat, payload))?,
            Arrival::Ended { address, reason } => {
                self.seats.get(&address).copied().into_iter().for_each(|seat| self.part(seat, reason));
            }
        }
        Ok(())
    }

    /// Gives a client that has connected a seat.
    fn seat(&mut self, id: u64, name: String, address: SocketAddr) {
        // netcode admits no more clients than there are seats.
        let Some(seat) = self.room.seat(id, name.clone()) else { return };
        tracing::info!(seat, id, ?name, %address, "connected");
        self.metrics.connections.inc();
        self.seats.insert(address, seat);
        self.dismiss_if_banned(id);
    }

    /// Sends one client its snapshot, or ends its connection.
    fn serve(&mut self, seat: u16, send: Outlet<'_>) {
        let Some(id) = self.room.guest(seat).map(|guest| guest.id) else { return };
        if let Some(reason) = self.room.serve(seat, &mut |payload| self.transport.send(id, payload, send)) {
            self.expel(seat, reason, send);
        } else if !self.transport.keep_alive(id, send) {
            self.part(seat, Parting::TimedOut);
        }
    }

    fn expel(&mut self, seat: u16, reason: Parting, send: Outlet<'_>) {
        let Some(guest) = self.room.guest(seat) else { return };
        self.transport.disconnect(guest.id, send);
        self.part(seat, reason);
    }

    /// Frees the seat of a client that netcode has let go.
    fn part(&mut self, seat: u16, reason: Parting) {
        let Some((id, name)) = self.room.guest(seat).map(|guest| (guest.id, guest.name.to_owned())) else { return };
        let reason = self.room.part(seat).unwrap_or(reason);
        tracing::info!(seat, id, ?name, ?reason, "disconnected");
        self.metrics.parted(reason).inc();
        self.metrics.set_link(seat, None);
        self.seats.retain(|_, taken| *taken != seat);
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
        f.debug_struct("Server").field("setup", self.room.setup()).field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
