//! What a caller asks.

use super::{MAX_BOX, RANGE, Rect};

/// The way that a player looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Facing {
    /// Towards greater x.
    East,
    /// Towards lesser x.
    West,
}

/// The move that an actor wants, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Step {
    /// How far to go east.
    pub dx: i32,
    /// How far to go down.
    pub dy: i32,
    /// Whether to ignore `dy` and follow the floor, as one who walks does. With no floor the move is level.
    pub stick: bool,
    /// The way that the actor faces if it is the player, or else `None`. Under [`Profile::Keen4`](super::Profile::Keen4), the
    /// front of the player also catches ledges and bumps against ceilings.
    pub player: Option<Facing>,
    /// Whether to pass down through one-way platforms, under the robust profile. A platform lets go of a box that ends
    /// more than a pixel below its surface, so one step with both `drop` and `stick` is enough.
    pub drop: bool,
    /// How far the robust profile may shift the box to get it round a corner that it barely hits.
    pub nudge: u16,
    /// The box of a new animation frame, placed where the actor is before the move. The robust profile keeps the
    /// old box if there is no room for this one.
    pub new_box: Option<Rect>,
}

impl Step {
    /// A move through the air.
    #[inline]
    pub const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy, stick: false, player: None, drop: false, nudge: 0, new_box: None }
    }

    /// A move along the floor.
    #[inline]
    pub const fn walk(dx: i32) -> Self {
        Self::new(dx, 0).sticking(true)
    }

    /// The same step, following the floor or not: see [`stick`](Self::stick).
    #[inline]
    #[must_use]
    pub const fn sticking(self, stick: bool) -> Self {
        Self { stick, ..self }
    }

    /// The same step, made by a [`player`](Self::player) who faces this way.
    #[inline]
    #[must_use]
    pub const fn facing(self, player: Option<Facing>) -> Self {
        Self { player, ..self }
    }

    /// The same step, passing down through one-way platforms or not: see [`drop`](Self::drop).
    #[inline]
    #[must_use]
    pub const fn dropping(self, drop: bool) -> Self {
        Self { drop, ..self }
    }

    /// The same step, which may [`nudge`](Self::nudge) the box this far round a corner.
    #[inline]
    #[must_use]
    pub const fn nudging(self, nudge: u16) -> Self {
        Self { nudge, ..self }
    }

    /// The same step, which also gives the actor a [`new_box`](Self::new_box).
    #[inline]
    #[must_use]
    pub const fn with_box(self, bounds: Rect) -> Self {
        Self { new_box: Some(bounds), ..self }
    }
}

/// Why a query was refused. An actor is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum QueryError {
    /// A position or a move is beyond [`RANGE`].
    #[error("a position or a move is out of range: they must lie within ±{RANGE} units")]
    OutOfRange,
    /// A box is inside out, or larger than [`MAX_BOX`].
    #[error("a box must have left <= right and top <= bottom, and at most {MAX_BOX} units a side")]
    BadBox,
    /// One of Keen's profiles was used on tiles of another size than his.
    #[error("the keen4 and full-box profiles need tiles of 16 pixels")]
    TileSize,
}
