//! What a caller asks.

use super::grid::{Area, Walk};
use super::{Class, QueryError, Tags, ThingId};
use crate::geometry::{Aabb, in_range};
use crate::scalar::Scalar;

/// An upright box about its feet: x and y ± `radius`, and z up to z + `height`. Both may be 0, for a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size<S> {
    /// Half of its width, in units.
    pub radius: S,
    /// In units.
    pub height: S,
}

impl<S: Scalar> Size<S> {
    /// A point.
    pub const POINT: Self = Self::new(S::ZERO, S::ZERO);

    /// A box of this radius and height.
    pub const fn new(radius: S, height: S) -> Self {
        Self { radius, height }
    }

    /// Doom's player: 16 by 56.
    pub fn player() -> Self {
        Self::new(S::from_int(16), S::from_int(56))
    }

    #[inline(always)]
    pub(super) fn is_valid(&self) -> bool {
        self.radius.in_range() & self.height.in_range() & (self.radius >= S::ZERO) & (self.height >= S::ZERO)
    }

    pub(super) fn aabb(&self) -> Aabb<S> {
        Aabb { min: [-self.radius, -self.radius, S::ZERO], max: [self.radius, self.radius, self.height] }
    }
}

/// A move of a box along a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Query<S> {
    /// Where the box's feet start, in world space.
    pub start: [S; 3],
    /// Where they would end if nothing were in the way.
    pub end: [S; 3],
    /// The box.
    pub size: Size<S>,
}

impl<S> Query<S> {
    /// A move from `start` to `end`, in world space.
    #[inline]
    pub const fn new(size: Size<S>, start: [S; 3], end: [S; 3]) -> Self {
        Self { start, end, size }
    }
}

impl<S: Scalar> Query<S> {
    #[inline(always)]
    pub(super) fn check(&self) -> Result<(), QueryError> {
        if !(in_range(self.start) & in_range(self.end)) {
            Err(QueryError::OutOfRange)
        } else if !self.size.is_valid() {
            Err(QueryError::BadMover)
        } else {
            Ok(())
        }
    }

    /// A rectangle around the whole move.
    #[inline(never)]
    pub(super) fn area(&self) -> Area {
        Walk::new([self.start[0], self.start[1]], [self.end[0], self.end[1]], self.size.radius).area
    }
}

/// Which things and which blocking flags a query sees. It always sees the geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filter {
    ignored: Option<ThingId>,
    skipped: Tags,
    /// The flags of lines that count.
    pub(super) flags: u32,
    pub(super) world_only: bool,
}

impl Filter {
    /// Every thing, and no flag.
    pub const ALL: Self = Self { ignored: None, skipped: Tags::NONE, flags: 0, world_only: false };
    /// No thing and no flag.
    pub const WORLD_ONLY: Self = Self { world_only: true, ..Self::ALL };

    /// Heeds the flags that stop this class, in place of any named before.
    #[must_use]
    pub const fn for_class(mut self, class: Class) -> Self {
        let walks = matches!(class, Class::Player | Class::Monster | Class::Floater);
        self.flags = class.bit() | if walks { super::raw::Line::RAILING } else { 0 };
        self
    }

    /// Leaves out one thing, usually the mover's own, in place of any named before.
    #[must_use]
    pub const fn ignoring(mut self, id: ThingId) -> Self {
        self.ignored = Some(id);
        self
    }

    /// Also leaves out every thing that has one of `tags`.
    #[must_use]
    pub fn skipping(mut self, tags: Tags) -> Self {
        self.skipped = self.skipped | tags;
        self
    }

    #[inline(always)]
    pub(super) fn sees(&self, id: ThingId, tags: Tags) -> bool {
        self.ignored != Some(id) && !self.skipped.intersects(tags)
    }
}
