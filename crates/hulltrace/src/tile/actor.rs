//! An actor's state between steps.

use super::Rect;

/// The byte of each face that stopped or pushed an actor, or 0. They are named after the tile's face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C, align(4))]
pub struct Hits {
    /// The floor that the actor stands on.
    pub north: u8,
    /// The wall on the actor's left.
    pub east: u8,
    /// The ceiling that the actor bumped against.
    pub south: u8,
    /// The wall on the actor's right.
    pub west: u8,
}

impl Hits {
    /// Nothing was hit.
    pub const NONE: Self = Self { north: 0, east: 0, south: 0, west: 0 };
}

/// A box that moves through a level, with all that one step leaves for the next. Copy it to save it: the same steps
/// from the same value give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The C ABI's actor starts with the same fields, and is stepped in place.
#[repr(C)]
pub struct Actor {
    pub(super) bounds: Rect,
    pub(super) hits: Hits,
    /// One more than the index of the platform under it, or 0.
    pub(super) platform: u32,
    /// 1 if it is stuck, or else 0.
    pub(super) stuck: u32,
    /// How far the last step pushed it sideways. Keen 4 leaves its stored centre behind by that much.
    pub(super) pushed: i32,
}

impl Actor {
    /// An actor that has hit nothing.
    #[inline]
    pub const fn new(bounds: Rect) -> Self {
        Self { bounds, hits: Hits::NONE, pushed: 0, platform: 0, stuck: 0 }
    }

    /// The same actor with other hits. Under [`Profile::Keen4`](super::Profile::Keen4) a game that carries an actor
    /// on a platform of its own sets `north` to [`Faces::PLATFORM`](super::Faces::PLATFORM), as Keen does.
    #[inline]
    #[must_use]
    pub const fn with_hits(self, hits: Hits) -> Self {
        Self { hits, ..self }
    }

    /// Its box, in the map's units.
    #[inline]
    pub const fn bounds(&self) -> Rect {
        self.bounds
    }

    /// What its last step hit.
    #[inline]
    pub const fn hits(&self) -> Hits {
        self.hits
    }

    /// The index of the [`Platform`](super::Platform) that its last step left it standing on.
    #[inline]
    pub const fn platform(&self) -> Option<usize> {
        (self.platform as usize).checked_sub(1)
    }

    /// Whether its last robust step found no room for it: it is crushed by a platform, or deep inside a wall.
    #[inline]
    pub const fn is_stuck(&self) -> bool {
        self.stuck != 0
    }
}
