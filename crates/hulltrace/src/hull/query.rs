//! What a caller asks.

use super::Hull;

/// What fills a part of a map. Only [`Contents::SOLID`] blocks a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Contents(pub(super) i32);

impl Contents {
    /// Open air.
    pub const EMPTY: Self = Self(-1);
    /// Solid, such as a wall.
    pub const SOLID: Self = Self(-2);
    /// Still water.
    pub const WATER: Self = Self(-3);
    /// Slime.
    pub const SLIME: Self = Self(-4);
    /// Lava.
    pub const LAVA: Self = Self(-5);
    /// The inside of a sky brush.
    pub const SKY: Self = Self(-6);
    /// GoldSrc's see-through, passable brushes.
    pub const TRANSLUCENT: Self = Self(-15);
    /// A ladder's volume.
    pub const LADDER: Self = Self(-16);

    /// The contents that a map file writes as `code`, which must be negative.
    pub const fn from_code(code: i32) -> Option<Self> {
        if code < 0 { Some(Self(code)) } else { None }
    }

    /// The number that a map file uses. -9 to -14 are water with a current.
    pub const fn code(self) -> i32 {
        self.0
    }

    /// Still water in place of a current.
    #[inline]
    pub(super) const fn without_current(self) -> Self {
        if matches!(self.0, -14..=-9) { Self::WATER } else { self }
    }
}

/// A move of one hull's box along a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// The C API reads its caller's query in place.
#[repr(C)]
pub struct Query<S> {
    /// Where the box's origin starts, in world space.
    pub start: [S; 3],
    /// Where the box's origin would end if nothing were in the way.
    pub end: [S; 3],
    /// The hull, which gives the size of the box.
    pub hull: Hull,
}

impl<S> Query<S> {
    /// A move from `start` to `end`, in world space.
    #[inline]
    pub const fn new(hull: Hull, start: [S; 3], end: [S; 3]) -> Self {
        Self { start, end, hull }
    }
}
