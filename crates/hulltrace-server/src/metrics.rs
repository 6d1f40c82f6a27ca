//! What a server counts, for Prometheus. No label holds text from a player.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Why a datagram, a message or an input was dropped or clamped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Junk,
    Oversized,
    Flood,
    Unauthentic,
    WrongVersion,
    ExpiredToken,
    ReplayedToken,
    BadToken,
    BadMessage,
    BadInput,
    BadRewind,
    ExcessTime,
    EarlyToken,
}

const REFUSALS: [&str; 13] = [
    "junk",
    "oversized",
    "flood",
    "unauthentic",
    "wrong_version",
    "expired_token",
    "replayed_token",
    "bad_token",
    "bad_message",
    "bad_input",
    "bad_rewind",
    "excess_time",
    "early_token",
];

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parting {
    Left,
    TimedOut,
    Faulty,
    Shutdown,
    /// Its player has come back with a new token, as after a crash.
    Replaced,
    /// It has another game or version.
    Refused,
    Kicked,
    Banned,
}

const PARTINGS: [&str; 8] = ["left", "timed_out", "faulty", "shutdown", "replaced", "refused", "kicked", "banned"];

type BySeat = Family<[(&'static str, u16); 1], Gauge<f64, AtomicU64>>;

pub(crate) struct Metrics {
    registry: Registry,
    refusals: [Counter; REFUSALS.len()],
    partings: [Counter; PARTINGS.len()],
    game_events: Family<[(&'static str, &'static str); 1], Counter>,
    /// The same counts, since a family cannot be listed.
    game_totals: Mutex<BTreeMap<&'static str, u64>>,
    pings: BySeat,
    losses: BySeat,
    pub(crate) ticks: Counter,
    pub(crate) connections: Counter,
    pub(crate) received_bytes: Counter,
    pub(crate) sent_bytes: Counter,
    pub(crate) queries: Counter,
    pub(crate) shots: Counter,
    pub(crate) hits: Counter,
    pub(crate) recording_errors: Counter,
    pub(crate) map_changes: Counter,
    pub(crate) map_errors: Counter,
    pub(crate) falls: Counter,
    pub(crate) sticks: Counter,
    pub(crate) crushes: Counter,
    pub(crate) waits: Counter,
    pub(crate) players: Gauge,
    pub(crate) waiting_players: Gauge,
    pub(crate) tick_seconds: Histogram,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut registry = Registry::with_prefix("hulltrace");
        let players = Gauge::default();
        let tick_seconds = Histogram::new(exponential_buckets(0.000_062_5, 2.0, 12));
        registry.register("players", "Players in the match", players.clone());
        registry.register("tick_seconds", "Time spent on a tick and on the datagrams before it", tick_seconds.clone());
        let refusals =
            by_reason(&mut registry, "refused", "Datagrams, messages and inputs dropped or clamped", REFUSALS);
        let partings = by_reason(&mut registry, "disconnections", "Connections ended", PARTINGS);
        let game_events = Family::default();
        registry.register("game_events", "What the game has counted", game_events.clone());
        let waiting_players = Gauge::default();
        registry.register("waiting_players", "Players who have no room in the level", waiting_players.clone());
        let (pings, losses) = (BySeat::default(), BySeat::default());
        registry.register("player_ping_seconds", "A player's round trip", pings.clone());
        registry.register("player_loss_ratio", "The share of packets that a player has not confirmed", losses.clone());
        let mut counter = |name, help| {
            let counter = Counter::default();
            registry.register(name, help, counter.clone());
            counter
        };
        Self {
            ticks: counter("ticks", "Ticks run"),
            connections: counter("connections", "Connections accepted"),
            received_bytes: counter("received_bytes", "Bytes of UDP payload received"),
            sent_bytes: counter("sent_bytes", "Bytes of UDP payload sent"),
            queries: counter("queries", "A2S queries answered, challenges included"),
            shots: counter("shots", "Shots fired"),
            hits: counter("hits", "Shots that hit a player"),
            recording_errors: counter("recording_errors", "Failures to write the recording, which then stops"),
            map_changes: counter("map_changes", "Changes of map"),
            map_errors: counter("map_errors", "Maps that could not be changed to"),
            falls: counter("falls", "Times that a player fell out of the level"),
            sticks: counter("sticks", "Times that a player got stuck"),
            crushes: counter("crushes", "Times that a player was crushed"),
            waits: counter("waits", "Times that a player had to wait for room"),
            waiting_players,
            pings,
            losses,
            registry,
            refusals,
            partings,
            game_events,
            game_totals: Mutex::default(),
            players,
            tick_seconds,
        }
    }

    pub(crate) fn refused(&self, reason: Refusal) -> &Counter {
        &self.refusals[reason as usize]
    }

    pub(crate) fn parted(&self, reason: Parting) -> &Counter {
        &self.partings[reason as usize]
    }

    pub(crate) fn count_for_game(&self, event: &'static str, count: u64) {
        self.game_events.get_or_create(&[("event", event)]).inc_by(count);
        let mut totals = self.game_totals();
        let total = totals.entry(event).or_default();
        *total = total.saturating_add(count);
    }

    /// What the game has counted, over all maps.
    pub(crate) fn game_totals(&self) -> MutexGuard<'_, BTreeMap<&'static str, u64>> {
        self.game_totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets a seat's ping and loss, or takes them away.
    pub(crate) fn set_link(&self, seat: u16, link: Option<(Duration, f64)>) {
        let label = [("seat", seat)];
        if let Some((ping, loss)) = link {
            self.pings.get_or_create(&label).set(ping.as_secs_f64());
            self.losses.get_or_create(&label).set(loss);
        } else {
            self.pings.remove(&label);
            self.losses.remove(&label);
        }
    }

    /// In the OpenMetrics text format.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("writing to memory cannot fail");
        text
    }
}

fn by_reason<const N: usize>(
    registry: &mut Registry,
    name: &str,
    help: &str,
    reasons: [&'static str; N],
) -> [Counter; N] {
    let family = Family::<[(&str, &str); 1], Counter>::default();
    registry.register(name, help, family.clone());
    reasons.map(|reason| family.get_or_create(&[("reason", reason)]).clone())
}
