//! The robust profile's player trace.

use super::World;
use super::bodies::Found;
use crate::geometry::lerp;
use crate::hull::piece::ends;
use crate::hull::robust::When;
use crate::hull::{Query, QueryError, Trace};
use crate::scalar::{Number, Scalar};

/// How often a move is cut short and checked again before it is given up at its start.
const MAX_RECHECKS: usize = 4;

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// For a valid query. A stop is itself the end of a move that must be clear: rounding could have put
    /// it in solid, or it could lie right against a second surface.
    #[inline(never)]
    pub(super) fn trace_robustly(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        let mut best = self.first_obstruction(query)?;
        for _ in 0..MAX_RECHECKS {
            if best.hit().is_none() || best.fraction == S::Unit::ZERO {
                return Ok(best);
            }
            let sooner = self.first_obstruction(&Query::new(query.hull, query.start, best.end))?;
            if sooner.hit().is_none() {
                return Ok(best);
            }
            best = Trace { fraction: S::mul_unit(best.fraction, sooner.fraction), ..sooner };
        }
        Ok(Trace { fraction: S::Unit::ZERO, end: query.start, ..best })
    }

    /// Bodies compete by when the move would really touch them, not by where it stops.
    #[inline(never)]
    fn first_obstruction(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        let mut best = Trace::clear(query.end);
        let mut first = When::NEVER;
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
            let found = placed.tree.obstruction::<S>(
                placed.tree.root_between::<S>(&ends(start, end)),
                start,
                end,
                self.level.has_unit_normals,
            );
            if let Some(found) = found.filter(|found| found.when < *first) {
                *best =
                    placed.describe(found.stop, lerp(query.start, query.end, found.stop), found.flags, found.approach);
                *first = found.when;
            }
            Ok(())
        })
    }
}
