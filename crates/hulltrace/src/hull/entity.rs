//! A body besides the world, and the ways to leave one out of a query.

use super::{Contents, Level, Tags};
use crate::geometry::Aabb;
use crate::scalar::Scalar;

/// Kept among an entity's tags, where it takes no room. No [`Tags`] has this bit.
const SWITCHED_OFF: u32 = 1 << 31;

/// An entity's place in its [`Entities`](super::Entities). Lower ids are tested first and win ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EntityId(pub(super) u32);

impl EntityId {
    pub(crate) const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The number of the entity's slot, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A brush model or a box, placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Entity<S> {
    pub(super) shape: Shape<S>,
    pub(super) origin: [S; 3],
    pub(super) angles: [S; 3],
    pub(super) contents: Contents,
    pub(super) tags: Tags,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Shape<S> {
    Brush(u32),
    Box(Aabb<S>),
}

impl<S: Scalar> Entity<S> {
    const fn new(shape: Shape<S>) -> Self {
        Self { shape, origin: [S::ZERO; 3], angles: [S::ZERO; 3], contents: Contents::SOLID, tags: Tags::NONE }
    }

    /// The level's brush model with this number, solid, where the map has it.
    pub const fn brush(model: u32) -> Self {
        Self::new(Shape::Brush(model))
    }

    /// A solid box about the entity's origin, such as another player.
    pub const fn from_box(aabb: Aabb<S>) -> Self {
        Self::new(Shape::Box(aabb))
    }

    /// Moves the entity's origin to a point in world space.
    #[must_use]
    pub const fn with_origin(mut self, origin: [S; 3]) -> Self {
        self.origin = origin;
        self
    }

    /// Turns a brush model about its origin, by pitch, yaw and roll in degrees. Boxes never turn.
    ///
    /// As in GoldSrc, the mover's box turns with the model. GoldSrc's sine and cosine depend on its
    /// build, so answers for turned models agree with it closely but not bit for bit.
    #[must_use]
    pub const fn with_angles(mut self, angles: [S; 3]) -> Self {
        self.angles = angles;
        self
    }

    /// Fills the entity with water, a ladder or the like. Unless it is solid, it blocks nothing.
    #[must_use]
    pub const fn with_contents(mut self, contents: Contents) -> Self {
        self.contents = contents;
        self.tags.0 &= !SWITCHED_OFF;
        self
    }

    /// Hides the entity from every query, until [`Entity::with_contents`] fills it again. It keeps its slot and its id,
    /// and its contents are [`Contents::EMPTY`].
    #[must_use]
    pub const fn switched_off(mut self) -> Self {
        self.contents = Contents::EMPTY;
        self.tags.0 |= SWITCHED_OFF;
        self
    }

    /// Whether the entity is [switched off](Entity::switched_off).
    pub const fn is_switched_off(&self) -> bool {
        self.tags.0 & SWITCHED_OFF != 0
    }

    /// Replaces the tags by which a [`Filter`] can skip the entity.
    #[must_use]
    pub const fn with_tags(mut self, tags: Tags) -> Self {
        self.tags.0 = tags.0 | self.tags.0 & SWITCHED_OFF;
        self
    }

    /// The number of the brush model, or `None` for a box.
    pub const fn model(&self) -> Option<u32> {
        match self.shape {
            Shape::Brush(model) => Some(model),
            Shape::Box(_) => None,
        }
    }

    /// A box's corners about its origin, or `None` for a brush model.
    pub const fn aabb(&self) -> Option<Aabb<S>> {
        match self.shape {
            Shape::Brush(_) => None,
            Shape::Box(aabb) => Some(aabb),
        }
    }

    /// A box's own corners, or those that the map gives for a brush model; about the origin.
    pub(super) fn bounds<const DEPTH: usize>(&self, level: &Level<'_, S, DEPTH>) -> Option<Aabb<S>> {
        match self.shape {
            Shape::Brush(model) => level.model_bounds(model),
            Shape::Box(aabb) => Some(aabb),
        }
    }

    /// The origin, in world space.
    pub const fn origin(&self) -> [S; 3] {
        self.origin
    }

    /// Pitch, yaw and roll, in degrees.
    pub const fn angles(&self) -> [S; 3] {
        self.angles
    }

    /// What fills the entity.
    pub const fn contents(&self) -> Contents {
        self.contents
    }

    /// The entity's tags.
    pub const fn tags(&self) -> Tags {
        Tags(self.tags.0 & !SWITCHED_OFF)
    }
}

/// Which entities a query sees. It always sees the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filter {
    ignored: Option<EntityId>,
    skipped: Tags,
    pub(super) world_only: bool,
}

impl Filter {
    /// A filter that sees every entity.
    pub const ALL: Self = Self { ignored: None, skipped: Tags::NONE, world_only: false };
    /// A filter that sees only the world, and no entity.
    pub const WORLD_ONLY: Self = Self { world_only: true, ..Self::ALL };

    /// Leaves out one entity, usually the mover's own box, in place of any named before.
    #[must_use]
    pub const fn ignoring(mut self, id: EntityId) -> Self {
        self.ignored = Some(id);
        self
    }

    /// Leaves out every entity that has one of `tags`, as well as those that the filter leaves out already.
    #[must_use]
    pub const fn skipping(mut self, tags: Tags) -> Self {
        self.skipped.0 |= tags.0;
        self
    }

    #[inline(always)]
    pub(super) fn sees(&self, id: EntityId, tags: Tags) -> bool {
        self.ignored != Some(id) && !self.skipped.intersects(tags)
    }
}
