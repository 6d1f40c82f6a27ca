//! The robust profile's player trace.

use super::World;
use super::bodies::Found;
use crate::geometry::lerp;
use crate::hull::glance::Glance;
use crate::hull::grid::Span;
use crate::hull::piece::ends;
use crate::hull::placed::Placed;
use crate::hull::robust::When;
use crate::hull::tree::TreeView;
use crate::hull::{Query, QueryError, Trace};
use crate::scalar::{Number, Scalar};

/// How often a move is cut short and checked again before it is given up at its start.
const MAX_RECHECKS: usize = 4;

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// For a valid query.
    #[inline(never)]
    pub(super) fn trace_robustly(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        rechecked(query, |query| self.first_obstruction(query))
    }

    /// [`Self::trace_robustly`], given a `part` of the world model that serves the move from `root`.
    #[cfg(not(small))]
    #[inline(never)]
    pub(super) fn trace_robustly_in(
        &self,
        part: &Placed<'_, S, DEPTH>,
        root: i32,
        is_near_entities: bool,
        query: &Query<S>,
    ) -> Result<Trace<S>, QueryError> {
        rechecked(query, |query| {
            let mut best = Trace::clear(query.end);
            let mut first = When::NEVER;
            self.obstruct_from(part, root, (query.start, query.end), query, &mut best, &mut first);
            if is_near_entities && !best.start_solid() {
                for found in self.obstacles(query, first.reach()) {
                    self.obstruct(Some(found), query, &mut best, &mut first)?;
                }
            }
            Ok(best)
        })
    }

    /// Bodies compete by when the move would really touch them, not by where it stops.
    #[inline(never)]
    fn first_obstruction(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        let mut best = Trace::clear(query.end);
        let mut first = When::NEVER;
        if !cfg!(small)
            && let Some(span) = Span::if_short::<S>(ends(query.start, query.end))
            && self.can_glance(query.hull)
            && !self.any_entity_near(span)
        {
            // A glance finds a move clear only if it keeps this profile's distance from every plane.
            let world = self.placed_world(query.hull);
            let root = world.tree.root_for(span);
            let glance =
                TreeView::<DEPTH>::glance_at::<S>(self.level.parts.nodes, root, ends(query.start, query.end), false);
            if !matches!(glance, Glance::Clear(_)) {
                self.obstruct_from(&world, root, (query.start, query.end), query, &mut best, &mut first);
            }
            return Ok(best);
        }
        self.obstruct(None, query, &mut best, &mut first)?;
        if self.has_entities() && !best.start_solid() {
            for found in self.obstacles(query, first.reach()) {
                self.obstruct(Some(found), query, &mut best, &mut first)?;
            }
        }
        Ok(best)
    }

    /// Replaces `best` and `first` if an entity, or else the world model, obstructs the move sooner.
    fn obstruct(
        &self,
        body: Option<Found<'_, S>>,
        query: &Query<S>,
        best: &mut Trace<S>,
        first: &mut When<S::Unit>,
    ) -> Result<(), QueryError> {
        self.ask(body, query.hull, &mut |placed| {
            let (start, end) = (placed.local(query.start)?, placed.local(query.end)?);
            let root = placed.tree.root_between::<S>(&ends(start, end));
            self.obstruct_from(placed, root, (start, end), query, best, first);
            Ok(())
        })
    }

    /// [`Self::obstruct`] for a body in its place, given the move in that body's space and a root that serves it.
    #[inline(always)]
    fn obstruct_from(
        &self,
        placed: &Placed<'_, S, DEPTH>,
        root: i32,
        (start, end): ([S; 3], [S; 3]),
        query: &Query<S>,
        best: &mut Trace<S>,
        first: &mut When<S::Unit>,
    ) {
        let found = placed.tree.obstruction::<S>(root, start, end);
        if let Some(found) = found.filter(|found| found.when < *first) {
            *best = placed.describe(found.stop, lerp(query.start, query.end, found.stop), found.flags, found.approach);
            *first = found.when;
        }
    }
}

/// The trace of a move, given a way to find the first obstruction of any part of it. A stop is itself the end of a move
/// that must be clear: rounding could have put it in solid, or it could lie right against a second surface.
#[inline(always)]
fn rechecked<S: Scalar>(
    query: &Query<S>,
    first_obstruction: impl Fn(&Query<S>) -> Result<Trace<S>, QueryError>,
) -> Result<Trace<S>, QueryError> {
    let mut best = first_obstruction(query)?;
    for _ in 0..MAX_RECHECKS {
        if best.hit().is_none() || best.fraction == S::Unit::ZERO {
            return Ok(best);
        }
        let sooner = first_obstruction(&Query::new(query.hull, query.start, best.end))?;
        if sooner.hit().is_none() {
            return Ok(best);
        }
        best = Trace { fraction: S::mul_unit(best.fraction, sooner.fraction), ..sooner };
    }
    Ok(Trace { fraction: S::Unit::ZERO, end: query.start, ..best })
}
