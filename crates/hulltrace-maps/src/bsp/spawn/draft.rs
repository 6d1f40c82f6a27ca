//! What one entity becomes, before it has a place in any table.

use super::census::Corners;
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::mechanism::Kind;
use hulltrace::mechanism::raw::{NONE, Quantity, Record};
use hulltrace::records::Word;

/// The backend that the tables are for.
#[derive(Clone, Copy)]
pub(super) struct Backend {
    pub(super) name: &'static str,
    /// The largest magnitude that is written.
    pub(super) limit: f64,
    pub(super) encode: fn(f64) -> Quantity,
}

impl Backend {
    /// The nearest value in range.
    pub(super) fn quantity(&self, value: f64) -> Quantity {
        // Adding zero turns -0 into 0, which is no turn at all.
        (self.encode)(value.clamp(-self.limit, self.limit) + 0.0)
    }

    pub(super) fn vector(&self, vector: DVec3) -> [Quantity; 3] {
        vector.to_array().map(|value| self.quantity(value))
    }
}

/// An origin, and a pitch, yaw and roll.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pose {
    pub(super) origin: DVec3,
    pub(super) angles: DVec3,
}

impl Pose {
    pub(super) fn moved(self, by: DVec3) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    pub(super) fn turned(self, by: DVec3) -> Self {
        Self { angles: self.angles + by, ..self }
    }
}

pub(super) struct Draft {
    /// Its place among the map's entities.
    pub(super) source: usize,
    pub(super) pose: Pose,
    /// What fills it while it is on, and while it is off. If both are empty it takes no part in collision.
    pub(super) contents: [Contents; 2],
    /// Its corners about its origin, if it collides as a box.
    pub(super) box_corners: Option<Corners>,
    /// Whether it is dropped to the floor.
    pub(super) drops: bool,
    /// `None` if it is no mechanism.
    pub(super) kind: Option<Kind>,
    pub(super) parameters: Vec<Word>,
    /// The fields that depend on other entities, or on its pose and contents, are set in assembly.
    pub(super) record: Record,
    pub(super) moves: bool,
    /// The group of doors that it is in.
    pub(super) group: Word,
    /// The box that notices a player, in world space.
    pub(super) field: Option<Corners>,
    /// A box around everywhere that it goes, in world space, if the use key can pick it.
    pub(super) usable_in: Option<Corners>,
    /// The names to which it can pass a use for ever, in a loop.
    pub(super) relays_to: Vec<Word>,
    /// How many of its signals may wait at once.
    pub(super) signals: usize,
}

impl Draft {
    pub(super) fn new(source: usize, pose: Pose) -> Self {
        Self {
            source,
            pose,
            contents: [Contents::EMPTY; 2],
            box_corners: None,
            drops: false,
            kind: None,
            parameters: Vec::new(),
            record: Record { name: NONE, target: NONE, kill_target: NONE, master: NONE, ..Record::default() },
            moves: false,
            group: NONE,
            field: None,
            usable_in: None,
            relays_to: Vec::new(),
            signals: 0,
        }
    }

    pub(super) fn collides(&self) -> bool {
        self.contents != [Contents::EMPTY; 2]
    }
}
