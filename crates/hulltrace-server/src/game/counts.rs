//! What a game counts for its operators.

use bevy_ecs::prelude::*;
use std::collections::BTreeMap;

/// Counts of a game's events in this map. The server adds them to its metrics, as `hulltrace_game_events_total`.
#[derive(Resource, Debug, Default)]
pub struct Counts {
    totals: BTreeMap<&'static str, u64>,
    /// What the last tick added.
    pub(crate) recent: Vec<(&'static str, u64)>,
}

impl Counts {
    /// The event that a match's summary and a replay's outcome give as `shots`.
    pub const SHOTS: &str = "shots";
    /// The event that a match's summary and a replay's outcome give as `hits`.
    pub const HITS: &str = "hits";

    /// Counts an event this many times.
    pub fn add(&mut self, event: &'static str, count: u64) {
        let total = self.totals.entry(event).or_default();
        *total = total.saturating_add(count);
        self.recent.push((event, count));
    }

    /// How often an event has been counted.
    pub fn get(&self, event: &str) -> u64 {
        self.totals.get(event).copied().unwrap_or_default()
    }
}
