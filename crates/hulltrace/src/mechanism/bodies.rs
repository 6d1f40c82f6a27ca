//! What mechanisms ask of a level and its entities.

use super::Pose;
use crate::geometry::Aabb;
use crate::hull::{
    Body, Contents, Entities, Entity, EntityId, Filter, Hull, Level, Profile, Query, Slot, Trace, World,
};
use crate::scalar::Scalar;

/// A level and its entities. It hides their storage and depth, so that a program holds each mechanism's code once.
pub(super) trait Bodies<S: Scalar> {
    fn profile(&self) -> Profile;

    /// `None` if the move is out of range.
    fn trace(&self, query: &Query<S>, ignored: Option<EntityId>) -> Option<Trace<S>>;

    /// Whether a box is in range, and in nothing solid.
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> bool;

    /// Whether a box is inside one entity, which need not have been placed.
    fn is_inside(&self, entity: &Entity<S>, hull: Hull, origin: [S; 3]) -> bool;

    fn entity(&self, id: EntityId) -> Option<&Entity<S>>;

    /// A box around every origin from which a player could touch an entity.
    fn reach(&self, id: EntityId) -> Option<Aabb<S>>;

    /// Moves an entity, and fills it or switches it off. Returns false if the pose is out of range.
    fn place(&mut self, id: EntityId, pose: &Pose<S>, contents: Contents) -> bool;

    fn hull_box(&self, hull: Hull) -> Aabb<S>;

    fn model_bounds(&self, model: u32) -> Option<Aabb<S>>;

    /// What a player on the ground stands on, by the probe that movement makes.
    fn ground(&self, hull: Hull, origin @ [x, y, z]: [S; 3]) -> Option<EntityId> {
        match self.trace(&Query::new(hull, origin, [x, y, z.minus(S::from_int(2))]), None)?.hit()? {
            Body::Entity(id) => Some(id),
            _ => None,
        }
    }
}

pub(super) struct Geometry<'a, S: Scalar, E, const DEPTH: usize> {
    pub(super) level: &'a Level<'a, S, DEPTH>,
    pub(super) entities: &'a mut Entities<S, E>,
    /// A world with no entities, which holds the profile. A program that never chooses one does not link the others.
    pub(super) bare: World<'a, S, DEPTH>,
    pub(super) filter: Filter,
}

impl<S: Scalar, E: AsRef<[Slot<S>]>, const DEPTH: usize> Geometry<'_, S, E, DEPTH> {
    pub(super) fn world(&self) -> World<'_, S, DEPTH> {
        self.bare.with_entities(self.entities).with_filter(self.filter)
    }
}

impl<S: Scalar, E: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>, const DEPTH: usize> Bodies<S> for Geometry<'_, S, E, DEPTH> {
    fn profile(&self) -> Profile {
        self.bare.profile()
    }

    fn trace(&self, query: &Query<S>, ignored: Option<EntityId>) -> Option<Trace<S>> {
        self.world().with_filter(ignored.map_or(self.filter, |id| self.filter.ignoring(id))).trace(query).ok()
    }

    fn is_free(&self, hull: Hull, origin: [S; 3]) -> bool {
        self.world().test_position(hull, origin) == Ok(None)
    }

    fn is_inside(&self, entity: &Entity<S>, hull: Hull, origin: [S; 3]) -> bool {
        self.bare.is_inside(entity, hull, origin) == Ok(true)
    }

    fn entity(&self, id: EntityId) -> Option<&Entity<S>> {
        self.entities.get(id)
    }

    fn reach(&self, id: EntityId) -> Option<Aabb<S>> {
        self.entities.reach(id)
    }

    fn place(&mut self, id: EntityId, pose: &Pose<S>, contents: Contents) -> bool {
        let Some(&entity) = self.entities.get(id) else { return false };
        let entity = entity.with_origin(pose.origin);
        let entity = match contents {
            Contents::EMPTY => entity.with_angles(pose.angles).switched_off(),
            Contents::SOLID => entity.with_angles(pose.angles).with_contents(contents),
            // GoldSrc never turns a volume.
            _ => entity.with_angles([S::ZERO; 3]).with_contents(contents),
        };
        self.entities.set(self.level, id, entity).is_ok()
    }

    fn hull_box(&self, hull: Hull) -> Aabb<S> {
        self.level.hull_box(hull)
    }

    fn model_bounds(&self, model: u32) -> Option<Aabb<S>> {
        self.level.model_bounds(model)
    }
}
