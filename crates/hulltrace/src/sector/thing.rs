//! A solid box in a level.

use super::{Size, Tags};
use crate::scalar::Scalar;

/// A thing's place in its [`Things`](super::Things). Lower ids win ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ThingId(pub(super) u32);

impl ThingId {
    /// The id of the thing in this slot, if there is one.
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

    /// Moves its feet.
    #[must_use]
    pub const fn with_origin(mut self, origin: [S; 3]) -> Self {
        self.origin = origin;
        self
    }

    /// Replaces the tags by which a [`Filter`](super::Filter) can skip it.
    #[must_use]
    pub const fn with_tags(mut self, tags: Tags) -> Self {
        self.tags = tags;
        self
    }

    /// Makes queries meet this one of the [world's shapes](super::World::with_shapes) instead of the box, which
    /// must enclose it. The shape places itself, so moving geometry passes through such a thing.
    #[must_use]
    pub const fn with_shape(mut self, shape: u32) -> Self {
        self.shape = Some(shape);
        self
    }

    /// Where its feet are, in world space.
    pub const fn origin(&self) -> [S; 3] {
        self.origin
    }

    /// Its box.
    pub const fn size(&self) -> Size<S> {
        self.size
    }

    /// Its tags.
    pub const fn tags(&self) -> Tags {
        self.tags
    }

    /// The shape that stands in for its box.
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
