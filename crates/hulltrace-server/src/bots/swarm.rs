//! Many bots on real sockets.

use super::{Brain, Impairment, Link};
use crate::game::Plugin;
use crate::pace::Pace;
use crate::server::a2s;
use crate::{Arena, Client, Error, Game, Status, Token};
use hulltrace_maps::LevelKind;
use renetcode::NETCODE_MAX_PACKET_BYTES;
use std::fmt;
use std::net::UdpSocket;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Bots start this far apart, which a server lets through from one address. It also spreads their ticks.
const STAGGER: Duration = Duration::from_micros(6_100);

/// The most datagrams that a bot reads at a time.
const MAX_READS: usize = 256;

/// A bot that has played for this recently is taken to be between two maps or two lives.
const INTERLUDE: Duration = Duration::from_secs(3);

/// A server is asked for its rules this often, this far apart. One of release 0.1 never answers.
const RULE_QUERIES: usize = 20;
const RULE_QUERY_GAP: Duration = Duration::from_millis(50);

/// Many clients on one thread, each with a UDP socket of its own.
pub struct Swarm {
    arena: Arena,
    /// More maps that the server may change to.
    other_arenas: Vec<Arena>,
    impairment: Impairment,
    plugin: Plugin,
    bots: Vec<Bot>,
}

struct Bot {
    client: Client,
    brain: Box<dyn Brain>,
    socket: UdpSocket,
    up: Link,
    down: Link,
    /// When it was last in the match, from the swarm's start.
    last_played: Option<Duration>,
}

/// How a swarm fared. It prints as two lines of text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of bots that got into the match.
    pub played: usize,
    /// The reason, for each bot that was refused or cut off.
    pub failures: Vec<String>,
    /// The number of snapshots that the bots compared with their predictions.
    pub snapshots: u64,
    /// The number of snapshots that differed from a bot's prediction.
    pub mispredictions: u64,
    /// The number of the bots' shots that hit.
    pub hits: u64,
    /// The reason, for each bot that did not play to the end. Besides the `failures`, these are the bots to which the
    /// server said goodbye, and those that were still waiting to get in.
    pub unfinished: Vec<String>,
}

impl Swarm {
    /// A swarm with no bots yet.
    pub fn new(arena: &Arena, impairment: Impairment) -> Self {
        Self { arena: arena.clone(), other_arenas: Vec::new(), impairment, plugin: Plugin::default(), bots: Vec::new() }
    }

    /// A swarm whose bots play game `G`.
    pub fn with_game<G: Game>(arena: &Arena, impairment: Impairment) -> Self {
        Self { plugin: Plugin::of::<G>(), ..Self::new(arena, impairment) }
    }

    /// Gives the bots another map that the server may change to. They find those beside their first by themselves.
    pub fn add_arena(&mut self, arena: &Arena) {
        self.other_arenas.push(arena.clone());
    }

    /// Adds a bot for the token's server. Its socket is on loopback if that server is.
    pub fn add(&mut self, token: &Token, brain: Box<dyn Brain>) -> Result<(), Error> {
        let server = token.server();
        let seed = 2 * self.bots.len() as u64;
        let socket = token.open_socket().map_err(Error::io(format_args!("opening a socket to {server}")))?;
        let [up, down] = [seed, seed + 1].map(|seed| Link::new(self.impairment, seed));
        let client = Client::with_plugin(self.plugin, token, &self.arena);
        self.bots.push(Bot { client, brain, socket, up, down, last_played: None });
        Ok(())
    }

    /// Lets the brains [prepare](Brain::prepare), and then plays until `duration` has passed, `stop` is set, or no bot
    /// is connected any more. The time that it takes to load a level does not count.
    pub fn run(mut self, mut duration: Duration, stop: &AtomicBool) -> Report {
        self.prepare();
        let start = Instant::now();
        let mut paces: Vec<_> =
            (0..self.bots.len() as u32).map(|index| Some(Pace { due: start + STAGGER * index })).collect();
        let mut now = start;
        while let Some(due) = paces.iter().flatten().map(|pace| pace.due).min()
            && start.elapsed() < duration
            && !stop.load(Ordering::Relaxed)
        {
            // Sleeping for less would cost more than the work.
            if let Some(wait) = due.checked_duration_since(Instant::now()) {
                std::thread::sleep(wait.max(Duration::from_millis(1)));
            }
            now = Instant::now();
            for (bot, pace) in self.bots.iter_mut().zip(&mut paces) {
                let map = bot.map();
                pace.take_if(|pace| pace.take(now, bot.client.tick_length()) && !bot.tick(now - start));
                if bot.map() != map {
                    let loaded = Instant::now();
                    duration = duration.saturating_add(loaded - now);
                    now = loaded;
                }
            }
        }
        let mut report = Report::default();
        self.bots.into_iter().for_each(|bot| bot.finish(now - start, &mut report));
        report
    }

    /// Does the slow work while no connection can time out.
    fn prepare(&mut self) {
        for bot in &mut self.bots {
            self.other_arenas.iter().for_each(|arena| bot.client.add_arena(arena));
        }
        // Only a sector level takes long, and what it takes depends on the map and the backend that the server chose.
        let is_sector = self.arena.file().is_some_and(|file| file.kind() == LevelKind::Sector);
        let Some(first) = self.bots.first().filter(|_| is_sector) else { return };
        let rules = first.ask_for_rules().unwrap_or_default();
        self.bots.iter_mut().for_each(|bot| bot.brain.prepare(&self.arena, &rules));
    }
}

impl Bot {
    /// The number of the map that it has loaded.
    fn map(&self) -> Option<u32> {
        self.client.level().map(|_| self.client.map_number())
    }

    fn ask_for_rules(&self) -> Option<hulltrace_ecs::Rules> {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        let mut query = a2s::rules_query(&[]);
        for _ in 0..RULE_QUERIES {
            _ = self.socket.send(&query);
            std::thread::sleep(RULE_QUERY_GAP);
            let Ok(length) = self.socket.recv(&mut buffer) else { continue };
            match a2s::rules_in(&buffer[..length]) {
                Some(rules) => return Some(rules),
                None => query = a2s::rules_query(&buffer[..length]),
            }
        }
        None
    }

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
        let status = self.client.status();
        if status == Status::Playing {
            self.last_played = Some(now);
            self.brain.talk(&mut self.client);
        }
        let goes_on = matches!(status, Status::Connecting | Status::Playing);
        while let Some(datagram) = self.up.pop(if goes_on { now } else { Duration::MAX }) {
            _ = self.socket.send(&datagram);
        }
        goes_on
    }

    /// Says goodbye, and adds its part to the report.
    fn finish(mut self, now: Duration, report: &mut Report) {
        let is_in_interlude = self.last_played.is_some_and(|then| now - then < INTERLUDE);
        let shortfall = match self.client.status() {
            Status::Failed(cause) => {
                report.failures.push(cause.clone());
                Some(cause)
            }
            Status::Closed => Some("the server ended the connection".into()),
            Status::Connecting if is_in_interlude => None,
            Status::Connecting if self.client.seat().is_some() => {
                Some("it was still waiting for room in the level".into())
            }
            Status::Connecting => Some("the server did not let it in before the time was up".into()),
            Status::Playing => None,
        };
        report.unfinished.extend(shortfall);
        self.client.leave(&mut |datagram| _ = self.socket.send(datagram));
        let stats = self.client.stats();
        report.played += usize::from(self.last_played.is_some());
        report.snapshots += stats.snapshots;
        report.mispredictions += stats.mispredictions;
        report.hits += u64::from(stats.score);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { played, snapshots, mispredictions, hits, .. } = self;
        writeln!(f, "bots        {played} played and scored {hits}; {} failed", self.unfinished.len())?;
        write!(f, "prediction  {mispredictions} of {snapshots} snapshots needed a correction")
    }
}

impl fmt::Debug for Swarm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Swarm").field("bots", &self.bots.len()).finish_non_exhaustive()
    }
}
