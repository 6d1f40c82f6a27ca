//! Queries over a level and its entities together.

mod bodies;
mod entity_trace;
mod nearby;
mod points;
mod robust;
mod sliding;
mod traces;

pub use nearby::Nearby;
pub use points::Ladder;
pub(crate) use sliding::{RobustSlide, robust_slide};

use super::broad::BroadPhase;
use super::profile::Method;
use super::{Entities, Filter, Hull, Level, MAX_DEPTH, Profile, Query, QueryError, Slot, Trace};
use crate::geometry::{Aabb, in_range};
use crate::scalar::Scalar;

/// Answers a valid query.
type TraceMethod<S, const DEPTH: usize> = fn(&World<'_, S, DEPTH>, &Query<S>, &mut Trace<S>) -> Result<(), QueryError>;

/// [`World::trace_robustly_in`].
#[cfg(not(small))]
type TraceInPart<S, const DEPTH: usize> = fn(
    &World<'_, S, DEPTH>,
    &super::placed::Placed<'_, S, DEPTH>,
    i32,
    bool,
    &Query<S>,
) -> Result<Trace<S>, QueryError>;

/// A level, its entities and the rules to query them by. It only borrows, so make one where needed.
///
/// No query panics, allocates or loops without bound.
#[derive(Clone, Copy, Debug)]
pub struct World<'a, S: Scalar, const DEPTH: usize = MAX_DEPTH> {
    level: &'a Level<'a, S, DEPTH>,
    entities: BroadPhase<'a, S>,
    profile: Profile,
    filter: Filter,
    mover: Option<&'a Aabb<S>>,
    /// A bit for each hull whose short moves may take the quick way.
    short_hulls: u8,
    /// The profile's trace, unless that is the player trace. A program links only those of the profiles that it names.
    other_method: Option<TraceMethod<S, DEPTH>>,
    /// How players slide under the robust profile. A program that does not name that profile does not link it.
    pub(crate) robust_slide: Option<RobustSlide<S>>,
    /// The robust profile's trace within a neighbourhood, which is also linked only if that profile is named.
    #[cfg(not(small))]
    robust_trace_in_part: Option<TraceInPart<S, DEPTH>>,
}

impl<'a, S: Scalar, const DEPTH: usize> World<'a, S, DEPTH> {
    /// The level's world model alone, under [`Profile::GoldSrc`].
    pub fn new(level: &'a Level<'a, S, DEPTH>) -> Self {
        let world = Self {
            level,
            entities: BroadPhase::NONE,
            profile: Profile::GoldSrc,
            filter: Filter::ALL,
            mover: None,
            short_hulls: 0,
            other_method: None,
            robust_slide: None,
            #[cfg(not(small))]
            robust_trace_in_part: None,
        };
        world.with_short_hulls()
    }

    /// Adds the entities that were placed in this level.
    #[must_use]
    pub fn with_entities<B: AsRef<[Slot<S>]>>(self, entities: &'a Entities<S, B>) -> Self {
        Self { entities: entities.broad_phase(), ..self }
    }

    /// Follows other rules.
    #[must_use]
    #[inline(always)]
    pub fn with_profile(self, profile: Profile) -> Self {
        let other_method: Option<TraceMethod<S, DEPTH>> = match profile.rules().method {
            Method::Player => None,
            Method::Entity(_) => Some(|world, query, best| world.trace_as_entity(query, best)),
            Method::Robust => Some(|world, query, best| world.trace_robustly(query).map(|trace| *best = trace)),
        };
        let robust_slide = (profile == Profile::Robust).then_some(robust_slide as RobustSlide<S>);
        let world = Self {
            profile,
            other_method,
            robust_slide,
            #[cfg(not(small))]
            robust_trace_in_part: (profile == Profile::Robust)
                .then_some(|world, part, root, is_near, query| world.trace_robustly_in(part, root, is_near, query)),
            ..self
        };
        world.with_short_hulls()
    }

    /// Leaves entities out of every query.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Moves this box, given about the mover's origin, instead of the hull's own.
    ///
    /// Box entities meet it at its true size. Brush models still meet the hull's box, which every profile but
    /// QuakeWorld's lines up with it by their lowest corners.
    #[must_use]
    pub fn with_mover(self, mover: &'a Aabb<S>) -> Self {
        Self { mover: Some(mover), ..self }.with_short_hulls()
    }

    /// The level that this world is in.
    pub fn level(&self) -> &'a Level<'a, S, DEPTH> {
        self.level
    }

    /// The rules that queries follow.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    fn with_short_hulls(self) -> Self {
        let hulls = if self.level.has_hull(Hull::Crouched) { 0b1111 } else { 0b0111 };
        Self { short_hulls: if self.is_plain() && self.level.has_unit_normals { hulls } else { 0 }, ..self }
    }

    /// Whether a glance at the world model is sound for small moves of a hull, whatever the profile makes of it.
    #[inline(always)]
    fn can_glance(&self, hull: Hull) -> bool {
        self.mover.is_none() && self.level.has_unit_normals && self.level.has_hull(hull)
    }

    /// Whether this is the player trace, with the world model where it stands.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.mover.is_none() && self.other_method.is_none()
    }

    #[inline(always)]
    pub(super) fn check(&self, query: &Query<S>) -> Result<(), QueryError> {
        if in_range(query.end) { self.check_point(query.hull, query.start) } else { Err(QueryError::OutOfRange) }
    }

    #[inline(always)]
    fn check_point(&self, hull: Hull, point: [S; 3]) -> Result<(), QueryError> {
        if !in_range(point) {
            Err(QueryError::OutOfRange)
        } else if !self.level.has_hull(hull) {
            Err(QueryError::MissingHull(hull))
        } else if self.mover.is_some_and(|mover| self.mover_offset(hull, mover).is_none()) {
            Err(QueryError::BadMover)
        } else {
            Ok(())
        }
    }
}
