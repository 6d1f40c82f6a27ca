//! What went wrong for a mover, for a server to count and to log.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use std::fmt;

const KINDS: usize = IncidentKind::ALL.len();

/// What went wrong in an [`Incident`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IncidentKind {
    /// All the room that can be walked to from a spawn point or a teleporter's far end is taken. The mover waits.
    NoRoom,
    /// The mover asked to be put inside a wall or out of range, or the level has no spawn point. It waits.
    InSolid,
    /// The mover fell out of the level.
    Fell,
    /// The mover is inside a wall or a brush model, and the rules of movement could not free it.
    Stuck,
    /// A door, a platform or the like had no room to push the mover.
    Crushed,
}

impl IncidentKind {
    /// Every kind of incident.
    pub const ALL: &[Self] = &[Self::NoRoom, Self::InSolid, Self::Fell, Self::Stuck, Self::Crushed];

    /// The kind's name in snake case, for a log or a metric's label.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoRoom => "no_room",
            Self::InSolid => "in_solid",
            Self::Fell => "fell",
            Self::Stuck => "stuck",
            Self::Crushed => "crushed",
        }
    }
}

impl fmt::Display for IncidentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Something has gone wrong for a mover. Trouble that lasts is reported once, and again only after two seconds without it.
/// Every fall is reported.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Incident {
    /// The mover that is in trouble.
    pub mover: Entity,
    /// What went wrong for the mover.
    pub kind: IncidentKind,
    /// Where the mover was, or where it wanted to be, in world space.
    pub origin: [f64; 3],
}

/// Counts the [`Incident`]s since [`install`](crate::install). A [`Snapshot`](crate::Snapshot) does not put them back.
#[derive(Resource, Debug)]
pub struct Incidents {
    counts: [u64; KINDS],
    pub(crate) waiting: usize,
    /// The ticks that have run, whatever the clock has been set to.
    ticks: u64,
    /// How many ticks without trouble end an episode.
    calm: u64,
    /// For each mover in trouble, the tick at which each kind of episode ends unless it goes on.
    episodes: EntityHashMap<[u64; KINDS]>,
}

impl Incidents {
    /// How many incidents of one kind there have been.
    pub fn count(&self, kind: IncidentKind) -> u64 {
        self.counts[kind as usize]
    }

    /// How many movers the last tick left without a place.
    pub fn waiting(&self) -> usize {
        self.waiting
    }

    pub(crate) fn new(tick_rate: u32) -> Self {
        let episodes = EntityHashMap::with_capacity(128);
        Self { counts: [0; KINDS], waiting: 0, ticks: 0, calm: 2 * u64::from(tick_rate), episodes }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(self.calm) {
            self.episodes.retain(|_, ends| ends.iter().any(|&end| end >= self.ticks));
        }
    }

    /// Notes that a mover is in trouble in this tick, and returns whether that is news.
    pub(crate) fn note(&mut self, mover: Entity, kind: IncidentKind) -> bool {
        let end = &mut self.episodes.entry(mover).or_default()[kind as usize];
        let is_news = kind == IncidentKind::Fell || *end < self.ticks;
        *end = self.ticks + self.calm;
        self.counts[kind as usize] += u64::from(is_news);
        is_news
    }
}
