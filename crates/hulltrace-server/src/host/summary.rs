//! How a match went.

use crate::Server;
use crate::metrics::{Metrics, Parting};
use hdrhistogram::Histogram;
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

/// A longer tick counts as one of this length: a minute.
const LONGEST_TIMED_NANOS: u64 = 60_000_000_000;

/// How a match went, over all of its maps. It prints as a few lines of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The ticks run.
    pub ticks: u64,
    /// The state hash after the last tick.
    pub hash: u64,
    /// The most players at one time.
    pub most_players: usize,
    /// Connections that timed out or broke the protocol.
    pub dropped: u64,
    /// The shots fired.
    pub shots: u64,
    /// The shots that hit a player.
    pub hits: u64,
    /// The median time of a tick, with the reading of the datagrams before it, to within 1%.
    pub median_tick: Duration,
    /// The 99th percentile of the time of a tick.
    pub p99_tick: Duration,
    /// Bytes of UDP payload sent, for each player and second.
    pub sent_rate: f64,
    /// Bytes of UDP payload received, for each player and second.
    pub received_rate: f64,
    /// The maps played.
    pub maps: u64,
    /// How often a player fell out of the level.
    pub falls: u64,
    /// How often a player got stuck.
    pub sticks: u64,
    /// How often a player was crushed.
    pub crushes: u64,
    /// How often a player had to wait for room.
    pub waits: u64,
    /// How often the game [counted](crate::game::Counts) each of its own events, other than shots and hits.
    pub game_events: BTreeMap<&'static str, u64>,
}

impl Summary {
    /// The summary's figures as a JSON object.
    pub fn to_json(&self) -> String {
        let object = json!({
            "ticks": self.ticks,
            "hash": format!("{:016x}", self.hash),
            "most_players": self.most_players,
            "dropped": self.dropped,
            "shots": self.shots,
            "hits": self.hits,
            "median_tick_ms": self.median_tick.as_secs_f64() * 1e3,
            "p99_tick_ms": self.p99_tick.as_secs_f64() * 1e3,
            "sent_bytes_per_player_second": self.sent_rate.round(),
            "received_bytes_per_player_second": self.received_rate.round(),
            "maps": self.maps,
            "falls": self.falls,
            "sticks": self.sticks,
            "crushes": self.crushes,
            "waits": self.waits,
            "game_events": self.game_events,
        });
        format!("{object:#}")
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, hash, most_players, dropped, shots, hits, sent_rate, received_rate, .. } = self;
        let Self { falls, sticks, crushes, waits, .. } = self;
        let [median, p99] = [self.median_tick, self.p99_tick].map(|time| time.as_secs_f64() * 1e3);
        writeln!(f, "ticks       {ticks}, taking {median:.3} ms (median) and {p99:.3} ms (p99)")?;
        writeln!(f, "players     at most {most_players}, and {dropped} dropped")?;
        writeln!(f, "shots       {shots}, of which {hits} hit")?;
        if !self.game_events.is_empty() {
            let counts = Vec::from_iter(self.game_events.iter().map(|(event, count)| format!("{event} {count}")));
            writeln!(f, "game        {}", counts.join(", "))?;
        }
        writeln!(f, "traffic     {sent_rate:.0} bytes a second to each player, and {received_rate:.0} from each")?;
        writeln!(f, "incidents   falls {falls}, sticks {sticks}, crushes {crushes}, waits for room {waits}")?;
        write!(f, "state hash  {hash:016x}")
    }
}

/// What a summary needs besides the metrics.
pub(super) struct Tally {
    tick_nanos: Histogram<u64>,
    pub(super) most_players: usize,
    player_ticks: u64,
}

impl Tally {
    pub(super) fn new() -> Self {
        let tick_nanos = Histogram::new_with_max(LONGEST_TIMED_NANOS, 2).expect("the bounds are valid");
        Self { tick_nanos, most_players: 0, player_ticks: 0 }
    }

    /// Notes a tick that has just run.
    pub(super) fn add(&mut self, spent: Duration, metrics: &Metrics) {
        self.tick_nanos.saturating_record(spent.as_nanos() as u64);
        metrics.tick_seconds.observe(spent.as_secs_f64());
        let players = metrics.players.get() as usize;
        self.most_players = self.most_players.max(players);
        self.player_ticks += players as u64;
    }

    pub(super) fn summary(&self, server: &mut Server) -> Summary {
        let hash = server.hash();
        let metrics = &server.metrics;
        let player_seconds = (self.player_ticks as f64 * server.tick_length().as_secs_f64()).max(1.0);
        Summary {
            ticks: metrics.ticks.get(),
            hash,
            most_players: self.most_players,
            dropped: metrics.parted(Parting::TimedOut).get() + metrics.parted(Parting::Faulty).get(),
            shots: metrics.shots.get(),
            hits: metrics.hits.get(),
            median_tick: Duration::from_nanos(self.tick_nanos.value_at_quantile(0.5)),
            p99_tick: Duration::from_nanos(self.tick_nanos.value_at_quantile(0.99)),
            sent_rate: metrics.sent_bytes.get() as f64 / player_seconds,
            received_rate: metrics.received_bytes.get() as f64 / player_seconds,
            maps: 1 + metrics.map_changes.get(),
            falls: metrics.falls.get(),
            sticks: metrics.sticks.get(),
            crushes: metrics.crushes.get(),
            waits: metrics.waits.get(),
            game_events: metrics.game_totals().clone(),
        }
    }
}
