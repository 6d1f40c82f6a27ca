//! A solid box in a level.

use super::{Size, Tags};
use crate::scalar::Scalar;

/// Names a thing in a set of [`Things`](super::Things). If a move hits two things at once, it reports the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ThingId(pub(super) u32);

impl ThingId {
    /// The id of the thing in the slot with this number, from 0. The slot need not hold a thing.
    pub const fn from_index(index: u32) -> Self {
        Self(index)
    }

    /// The number of the thing's slot, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A solid upright box: a player, a monster, a barrel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Thing<S> {
    pub(super) origin: [S; 3],
    pub(super) size: Size<S>,
    pub(super) tags: Tags,
    pub(super) shape: Option<u32>,
}

impl<S: Scalar> Thing<S> {
    /// A thing with its feet at `origin`, in world space.
    pub const fn new(size: Size<S>, origin: [S; 3]) -> Self {
        Self { origin, size, tags: Tags::NONE, shape: None }
    }

    /// Moves the thing's feet to `origin`, in world space.
    #[must_use]
    pub const fn with_origin(mut self, origin: [S; 3]) -> Self {
        self.origin = origin;
        self
    }

    /// Replaces the tags by which a [`Filter`](super::Filter) can skip the thing.
    #[must_use]
    pub const fn with_tags(mut self, tags: Tags) -> Self {
        self.tags = tags;
        self
    }

    /// Makes queries hit a mesh instead of the thing's box. `shape` is the mesh's index among the [world's
    /// shapes](super::World::with_shapes), and the box must enclose it. Doors, lifts and polyobjects pass through such
    /// a thing.
    #[must_use]
    pub const fn with_shape(mut self, shape: u32) -> Self {
        self.shape = Some(shape);
        self
    }

    /// The middle of the thing's underside, in world space.
    pub const fn origin(&self) -> [S; 3] {
        self.origin
    }

    /// The size of the thing's box.
    pub const fn size(&self) -> Size<S> {
        self.size
    }

    /// The tags by which a [`Filter`](super::Filter) can skip the thing.
    pub const fn tags(&self) -> Tags {
        self.tags
    }

    /// The index of the mesh that queries hit instead of the thing's box, if it has one.
    pub const fn shape(&self) -> Option<u32> {
        self.shape
    }

    /// Its lowest and its highest corner, seen from above.
    #[inline(always)]
    pub(super) fn corners(&self) -> [[S; 2]; 2] {
        let [x, y, _] = self.origin;
        let radius = self.size.radius;
        [[x - radius, y - radius], [x + radius, y + radius]]
    }

    #[inline(always)]
    pub(super) fn top(&self) -> S {
        self.origin[2].plus(self.size.height)
    }
}
