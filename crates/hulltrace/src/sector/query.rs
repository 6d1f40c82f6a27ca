//! What a caller asks.

use super::grid::{Area, Walk};
use super::raw::{Line, NONE};
use super::{Class, QueryError, Tags, ThingId};
use crate::geometry::{Aabb, in_range};
use crate::scalar::Scalar;

/// The size of an upright box. A box is placed by its feet, which are the middle of its underside. It reaches `radius`
/// to each side in x and y, and `height` upwards. Both may be 0, for a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size<S> {
    /// Half of the box's width, in units.
    pub radius: S,
    /// The box's height, in units.
    pub height: S,
}

impl<S: Scalar> Size<S> {
    /// A box of no size, whose sweep is a ray.
    pub const POINT: Self = Self::new(S::ZERO, S::ZERO);

    /// A box of this radius and height.
    pub const fn new(radius: S, height: S) -> Self {
        Self { radius, height }
    }

    /// The box of Doom's player, with a radius of 16 and a height of 56.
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

/// A move of a box along a straight line, for [`World::trace`](super::World::trace).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Query<S> {
    /// Where the box's feet start, in world space.
    pub start: [S; 3],
    /// Where the box's feet would end if nothing were in the way, in world space.
    pub end: [S; 3],
    /// The size of the box that moves.
    pub size: Size<S>,
}

impl<S> Query<S> {
    /// A move of a box of this size from `start` to `end`, which are positions of its feet in world space.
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

/// Chooses the things and the blocking flags of lines that stop a query. Walls, floors and ceilings always stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filter {
    /// The thing to leave out, or an id that no thing has.
    ignored: ThingId,
    skipped: Tags,
    /// The flags of lines that count.
    pub(super) flags: u32,
    pub(super) world_only: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

impl Filter {
    /// A filter under which every thing blocks, and no line's flags do.
    pub const ALL: Self = Self { ignored: ThingId(NONE), skipped: Tags::NONE, flags: 0, world_only: false };
    /// A filter under which neither things nor the flags of lines block.
    pub const WORLD_ONLY: Self = Self { world_only: true, ..Self::ALL };

    /// Makes a line block if its flags stop this class of mover. This replaces any class that was chosen before.
    #[must_use]
    pub const fn for_class(mut self, class: Class) -> Self {
        let walks = matches!(class, Class::Player | Class::Monster | Class::Floater);
        self.flags = class.bit() | if walks { Line::RAILING } else { 0 };
        self
    }

    /// Lets queries pass through one thing, usually the mover's own. This replaces any thing that was chosen before.
    #[must_use]
    pub const fn ignoring(mut self, id: ThingId) -> Self {
        self.ignored = id;
        self
    }

    /// Lets queries pass through every thing that has one of `tags`, as well as those that were skipped before.
    #[must_use]
    pub fn skipping(mut self, tags: Tags) -> Self {
        self.skipped = self.skipped | tags;
        self
    }

    #[inline(always)]
    pub(super) fn sees(&self, id: ThingId, tags: Tags) -> bool {
        self.ignored != id && !self.skipped.intersects(tags)
    }
}
