//! Headless clients, for load tests and demonstrations.

mod brain;
mod link;
mod rehearsal;
mod routes;

pub use brain::{Brain, Wanderer};
pub use link::{Impairment, Link};
pub use rehearsal::rehearse;

use crate::game::{Game, Plugin};
use crate::pace::Pace;
use crate::{Arena, Client, Error, PointAHit, Status, Token};
use renetcode::NETCODE_MAX_PACKET_BYTES;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Bots start this far apart, which a server lets through from one address. It also spreads their ticks.
const STAGGER: Duration = Duration::from_micros(6_100);

/// The most datagrams that a bot reads at a time.
const MAX_READS: usize = 256;

/// The brain that suits a level.
pub fn brain_for(arena: &Arena, seed: u64) -> Box<dyn Brain> {
    match arena.file().map(hulltrace_maps::LevelFile::kind) {
        Some(hulltrace_maps::LevelKind::Sector) => Box::new(routes::RouteBot::new(arena, seed)),
        _ => Box::new(Wanderer::new(seed)),
    }
}

/// Many clients on one thread, each with a UDP socket of its own.
pub struct Swarm {
    plugin: Plugin,
    arena: Arena,
    impairment: Impairment,
    bots: Vec<Bot>,
}

struct Bot {
    client: Client,
    brain: Box<dyn Brain>,
    socket: UdpSocket,
    up: Link,
    down: Link,
}

/// How a swarm fared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The bots that got into the match.
    pub played: usize,
    /// Why each one that was refused or cut off was.
    pub failures: Vec<String>,
    /// The snapshots that they compared with their predictions.
    pub snapshots: u64,
    /// Those that differed.
    pub mispredictions: u64,
    /// Their shots that hit.
    pub hits: u64,
}

impl Swarm {
    /// A swarm for [`PointAHit`], with no bots yet.
    pub fn new(arena: &Arena, impairment: Impairment) -> Self {
        Self::with_game::<PointAHit>(arena, impairment)
    }

    /// Likewise for any game.
    pub fn with_game<G: Game>(arena: &Arena, impairment: Impairment) -> Self {
        Self { plugin: Plugin::of::<G>(), arena: arena.clone(), impairment, bots: Vec::new() }
    }

    /// Adds a bot for the token's server. Its socket is on loopback if that server is.
    pub fn add(&mut self, token: &Token, brain: Box<dyn Brain>) -> Result<(), Error> {
        let server = token.server();
        let seed = 2 * self.bots.len() as u64;
        let local: IpAddr = match server.ip() {
            address if address.is_loopback() => address,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind(SocketAddr::new(local, 0))
            .and_then(|socket| socket.connect(server).and_then(|()| socket.set_nonblocking(true)).map(|()| socket))
            .map_err(Error::io(format_args!("opening a socket to {server}")))?;
        let [up, down] = [seed, seed + 1].map(|seed| Link::new(self.impairment, seed));
        self.bots.push(Bot { client: Client::with_plugin(self.plugin, token, &self.arena), brain, socket, up, down });
        Ok(())
    }

    /// Plays until `duration` has passed, `stop` is set, or no bot is connected any more.
    pub fn run(mut self, duration: Duration, stop: &AtomicBool) -> Report {
        let start = Instant::now();
        let mut paces: Vec<_> =
            (0..self.bots.len() as u32).map(|index| Some(Pace { due: start + STAGGER * index })).collect();
        while let Some(due) = paces.iter().flatten().map(|pace| pace.due).min()
            && start.elapsed() < duration
            && !stop.load(Ordering::Relaxed)
        {
            // Sleeping for less would cost more than the work.
            if let Some(wait) = due.checked_duration_since(Instant::now()) {
                std::thread::sleep(wait.max(Duration::from_millis(1)));
            }
            let now = Instant::now();
            for (bot, pace) in self.bots.iter_mut().zip(&mut paces) {
                pace.take_if(|pace| pace.take(now, bot.client.tick_length()) && !bot.tick(now - start));
            }
        }
        let mut report = Report::default();
        for Bot { mut client, socket, .. } in self.bots {
            if let Status::Failed(cause) = client.status() {
                report.failures.push(cause);
            }
            client.leave(&mut |datagram| _ = socket.send(datagram));
            let stats = client.stats();
            report.played += usize::from(client.mover().is_some());
            report.snapshots += stats.snapshots;
            report.mispredictions += stats.mispredictions;
            report.hits += u64::from(stats.score);
        }
        report
    }
}

impl Bot {
    /// Returns whether it is still connected, or trying to be.
    fn tick(&mut self, now: Duration) -> bool {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MAX_READS {
            let Ok(length) = self.socket.recv(&mut buffer) else { break };
            self.down.push(now, &buffer[..length]);
        }
        while let Some(mut datagram) = self.down.pop(now) {
            self.client.receive(&mut datagram);
        }
        self.client.tick(|client| self.brain.think(client), &mut |datagram| self.up.push(now, datagram));
        if self.client.status() == Status::Playing {
            self.brain.talk(&mut self.client);
        }
        let goes_on = matches!(self.client.status(), Status::Connecting | Status::Playing);
        while let Some(datagram) = self.up.pop(if goes_on { now } else { Duration::MAX }) {
            _ = self.socket.send(&datagram);
        }
        goes_on
    }
}

impl fmt::Debug for Swarm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Swarm").field("bots", &self.bots.len()).finish_non_exhaustive()
    }
}
