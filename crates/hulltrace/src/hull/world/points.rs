//! Queries about one point.

use super::World;
use super::bodies::Found;
use crate::geometry::{add, in_range, lerp, whole};
use crate::hull::bounds::Bounds;
use crate::hull::grid::Span;
use crate::hull::{Body, Contents, Entity, EntityId, Hull, Profile, Query, QueryError, Slot, Trace};
use crate::scalar::{Number, Quad, Scalar};

/// A ladder that a player is in contact with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ladder<S: Scalar> {
    /// What the ladder is.
    pub body: Body,
    /// The face seen from the player, if there is one between the player and the ladder's centre.
    pub normal: Option<[S::Unit; 3]>,
}

impl<S: Scalar> Ladder<S> {
    /// A ladder whose face has this `normal`, of length 1. With no normal the player hangs on it, and drifts.
    pub const fn new(body: Body, normal: Option<[S::Unit; 3]>) -> Self {
        Self { body, normal }
    }
}

impl<'a, S: Scalar, const DEPTH: usize> World<'a, S, DEPTH> {
    /// The first solid body that a box at `origin` is inside, or `None` if it is free there.
    pub fn test_position(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Body>, QueryError> {
        self.check_point(hull, origin)?;
        if self.world_leaf(hull, origin)? == Contents::SOLID {
            return Ok(Some(Body::World));
        }
        self.solid_entity_at(hull, origin)
    }

    /// The first solid entity that a box at a valid `origin` is inside.
    #[inline(always)]
    pub(super) fn solid_entity_at(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Body>, QueryError> {
        let inside = self.entity_at(hull, origin, |filling| filling == Contents::SOLID)?;
        Ok(inside.map(|((id, _), _)| Body::Entity(id)))
    }

    /// Whether a box at `origin` is inside one entity's solid, whatever fills that entity. It need not have been placed,
    /// so this also tests a trigger by its true shape. An entity that could not be placed holds nothing.
    pub fn is_inside(&self, entity: &Entity<S>, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        self.check_point(hull, origin)?;
        let slot = Slot::unbounded(*entity).ok().filter(|_| entity.aabb().is_none_or(|aabb| aabb.is_valid()));
        slot.map_or(Ok(false), |slot| Ok(self.leaf(Some((EntityId(0), &slot)), hull, origin)? == Contents::SOLID))
    }

    /// Whether a move starts in the world model's solid, and so cannot be clear.
    #[inline]
    pub(crate) fn starts_in_world(&self, query: &Query<S>) -> Result<bool, QueryError> {
        self.check(query)?;
        Ok(self.world_leaf(query.hull, query.start)? == Contents::SOLID)
    }

    /// What fills a point: the world's contents, unless an entity of water or the like holds the point
    /// and the world is not solid there. Solid entities and ladders do not count.
    #[inline]
    pub fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        if !in_range(point) {
            return Err(QueryError::OutOfRange);
        }
        let contents = self.placed_world(Hull::Point).tree.contents::<S>(Quad::new(point, S::Unit::ZERO));
        if contents == Contents::SOLID || !self.entities.fillings().fluid {
            return Ok(contents);
        }
        Ok(self.fluid_at(point)?.unwrap_or(contents))
    }

    #[inline(never)]
    fn fluid_at(&self, point: [S; 3]) -> Result<Option<Contents>, QueryError> {
        let is_fluid = |filling| filling != Contents::SOLID && filling != Contents::LADDER;
        let without_mover;
        let world = if self.mover.is_some() {
            without_mover = Self { mover: None, ..*self };
            &without_mover
        } else {
            self
        };
        Ok(world.entity_at(Hull::Point, point, is_fluid)?.map(|(_, filling)| filling))
    }

    /// The first ladder that a box at `origin` is in.
    pub(crate) fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        if !self.entities.fillings().ladder {
            return Ok(None);
        }
        self.check_point(hull, origin)?;
        match self.entity_at(hull, origin, |filling| filling == Contents::LADDER)? {
            Some((found, _)) => Ok(Some(Ladder::new(Body::Entity(found.0), self.ladder_face(found, origin)?))),
            None => Ok(None),
        }
    }

    #[inline(never)]
    fn ladder_face(&self, found: Found<'_, S>, origin: [S; 3]) -> Result<Option<[S::Unit; 3]>, QueryError> {
        let Some((entity, bounds)) =
            found.1.entity.as_ref().and_then(|entity| Some((entity, entity.bounds(self.level)?)))
        else {
            return Ok(None);
        };
        let query =
            Query::new(Hull::Point, origin, add(lerp(bounds.min, bounds.max, S::thousandths(500)), entity.origin));
        let world = Self { mover: None, profile: Profile::GoldSrc, other_method: None, ..*self };
        let mut trace = Trace::clear(query.end);
        world.check(&query)?;
        world.clip(Some(found), &query, &mut trace)?;
        Ok(trace.hit().map(|_| trace.plane.normal))
    }

    #[inline(always)]
    fn world_leaf(&self, hull: Hull, point: [S; 3]) -> Result<Contents, QueryError> {
        match self.mover {
            None => Ok(self.placed_world(hull).tree.contents::<S>(Quad::new(point, S::Unit::ZERO))),
            Some(_) => self.leaf(None, hull, point),
        }
    }

    /// The leaf that holds `point` in an entity, or else in the world model.
    fn leaf(&self, body: Option<Found<'_, S>>, hull: Hull, point: [S; 3]) -> Result<Contents, QueryError> {
        let mut leaf = Contents::EMPTY;
        self.ask(body, hull, &mut |placed| {
            leaf = placed.tree.contents::<S>(Quad::new(placed.local(point)?, S::Unit::ZERO));
            Ok(())
        })?;
        Ok(leaf)
    }

    /// The first entity that holds `point`, of those whose filling is `wanted`, and that filling.
    #[inline(always)]
    fn entity_at(
        &self,
        hull: Hull,
        point: [S; 3],
        wanted: fn(Contents) -> bool,
    ) -> Result<Option<(Found<'a, S>, Contents)>, QueryError> {
        if self.has_entities() && (self.mover.is_some() || self.any_entity_near(Span::at(point))) {
            self.search_entities(hull, point, wanted)
        } else {
            Ok(None)
        }
    }

    #[inline(never)]
    fn search_entities(
        &self,
        hull: Hull,
        point: [S; 3],
        wanted: fn(Contents) -> bool,
    ) -> Result<Option<(Found<'a, S>, Contents)>, QueryError> {
        let area = Bounds::of_points(whole(point), whole(point)).grown(self.mover_excess(hull));
        for (found, entity) in self.touching(hull, area).filter(|(_, entity)| wanted(entity.contents)) {
            // A solid entity holds only its solid leaves; a volume holds all that are not empty.
            let leaf = self.leaf(Some(found), hull, point)?;
            if leaf == Contents::SOLID || (leaf != Contents::EMPTY && entity.contents != Contents::SOLID) {
                return Ok(Some((found, entity.contents)));
            }
        }
        Ok(None)
    }
}
