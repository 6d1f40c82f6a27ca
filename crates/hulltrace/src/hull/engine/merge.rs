//! The engines' entity trace: the world's result, replaced by that of one body after another.

use super::body::grown;
use super::{BodyState, Walker};
use crate::geometry::{Aabb, Rotation, add, each, in_range, lerp, sub};
use crate::hull::piece::Flags;
use crate::hull::profile::EntityRules;
use crate::hull::{Hull, Query, QueryError, Trace};
use crate::scalar::{Number, Scalar};

/// A move that has been through the world, and is being tested against bodies.
pub(in crate::hull) struct Merge<'a, S: Scalar, const DEPTH: usize> {
    walker: Walker<'a, S, DEPTH>,
    rules: &'static EntityRules,
    start: [S; 3],
    /// Where the move that bodies are tested with ends.
    end: [S; 3],
    /// The part of the whole move which that is.
    share: S::Unit,
    best: &'a mut Trace<S>,
}

impl<'a, S: Scalar, const DEPTH: usize> Merge<'a, S, DEPTH> {
    /// Makes a move of a valid box, between points in range, through the world. `best` must hold the answer for
    /// a move that hits nothing.
    #[inline(always)]
    pub(in crate::hull) fn through_world(
        walker: Walker<'a, S, DEPTH>,
        query: &Query<S>,
        mover: &Aabb<S>,
        best: &'a mut Trace<S>,
    ) -> Result<Self, QueryError> {
        let rules = walker.entity_rules()?;
        let mut merge = Self { walker, rules, start: query.start, end: query.end, share: S::Unit::ONE, best };
        let offset = merge.brush_offset(query.hull, mover, [S::ZERO; 3])?;
        if offset == [S::ZERO; 3] {
            // Most movers have their hull's own box. A copy of the query would hold up the walk's first loads.
            walker.walk_into(0, query, merge.best)?;
        } else {
            let local = Query::new(query.hull, merge.local(query.start, offset)?, merge.local(query.end, offset)?);
            walker.walk_into(0, &local, merge.best)?;
        }
        if merge.best.fraction < S::Unit::ONE {
            merge.best.end = merge.position(merge.best, offset);
            if rules.cuts_at_world {
                merge.end = merge.best.end;
                merge.share = merge.best.fraction;
                merge.best.fraction = S::Unit::ONE;
            }
        }
        Ok(merge)
    }

    /// Whether no body can change the answer any more.
    #[inline(always)]
    pub(in crate::hull) fn is_final(&self) -> bool {
        self.best.all_solid() || self.share == S::Unit::ZERO
    }

    /// The move that bodies are tested with.
    #[inline(always)]
    pub(in crate::hull) fn ends(&self) -> ([S; 3], [S; 3]) {
        (self.start, self.end)
    }

    /// What the bounds of a body must touch for it to be tested with a move of this valid box.
    #[inline(always)]
    pub(in crate::hull) fn reach(&self, mover: &Aabb<S>) -> Aabb<S> {
        let lesser = each(|axis| self.start[axis].at_most(self.end[axis]));
        let greater = each(|axis| self.start[axis].at_least(self.end[axis]));
        grown(&Aabb { min: add(lesser, mover.min), max: add(greater, mover.max) }, [S::ONE; 3])
    }

    /// Tests the move of a valid box against one body. A brush body meets it in `hull`.
    #[inline(never)]
    pub(in crate::hull) fn clip(
        &mut self,
        number: u32,
        body: &BodyState<S>,
        hull: Hull,
        mover: &Aabb<S>,
    ) -> Result<(), QueryError> {
        if !in_range(body.origin) {
            return Err(QueryError::OutOfModelRange);
        }
        let mut trace = Trace::clear(self.end);
        let offset = match body.model {
            Some(model) => self.walk_brush(model, body, hull, mover, &mut trace)?,
            None => self.walk_box(body, mover, &mut trace)?,
        };
        if trace.start_solid() || trace.fraction < self.best.fraction {
            if trace.fraction < S::Unit::ONE {
                trace.end = self.position(&trace, offset);
            }
            if self.best.start_solid() {
                trace.flags = trace.flags.with(Flags::START_SOLID);
            }
            *self.best = Trace { entity: number, ..trace };
        }
        Ok(())
    }

    /// Makes the answer's fraction one of the whole move.
    #[inline(always)]
    pub(in crate::hull) fn finish(self) {
        if self.rules.cuts_at_world {
            self.best.fraction = S::mul_unit(self.best.fraction, self.share);
        }
    }

    /// Returns the offset of the model's tree.
    #[inline(always)]
    fn walk_brush(
        &self,
        model: u32,
        body: &BodyState<S>,
        hull: Hull,
        mover: &Aabb<S>,
        trace: &mut Trace<S>,
    ) -> Result<[S; 3], QueryError> {
        let offset = self.brush_offset(hull, mover, body.origin)?;
        let query = Query::new(hull, self.local(self.start, offset)?, self.local(self.end, offset)?);
        if self.walker.turns(body) {
            self.walk_turned(model, body.angles, &query, trace)?;
        } else {
            self.walker.walk_into(model, &query, trace)?;
        }
        Ok(offset)
    }

    #[cold]
    #[inline(never)]
    fn walk_turned(
        &self,
        model: u32,
        angles: [S; 3],
        query: &Query<S>,
        trace: &mut Trace<S>,
    ) -> Result<(), QueryError> {
        if !in_range(angles) {
            return Err(QueryError::OutOfModelRange);
        }
        let rotation = Rotation::<S>::from_sines(each(|axis| angles[axis].sin_cos_degrees_in_double()));
        let turned = Query::new(query.hull, rotation.to_local(query.start), rotation.to_local(query.end));
        if !in_range(turned.start) || !in_range(turned.end) {
            return Err(QueryError::OutOfModelRange);
        }
        self.walker.walk_into(model, &turned, trace)?;
        if trace.fraction < S::Unit::ONE {
            trace.plane.normal = rotation.normal_to_world(trace.plane.normal);
        }
        Ok(())
    }

    /// Returns the offset of the box's tree.
    #[inline(always)]
    fn walk_box(&self, body: &BodyState<S>, mover: &Aabb<S>, trace: &mut Trace<S>) -> Result<[S; 3], QueryError> {
        if !in_range(body.aabb.min) || !in_range(body.aabb.max) {
            return Err(QueryError::OutOfModelRange);
        }
        let start = self.local(self.start, body.origin)?;
        let end = self.local(self.end, body.origin)?;
        self.walker.walk_box_into(&body.aabb.grown_by(mover), start, end, trace);
        Ok(body.origin)
    }

    /// Where the tree of a brush body at `origin`, which is in range, stands for this mover.
    #[inline(always)]
    fn brush_offset(&self, hull: Hull, mover: &Aabb<S>, origin: [S; 3]) -> Result<[S; 3], QueryError> {
        if hull == Hull::Point && self.rules.point_is_at_origin {
            return Ok(origin);
        }
        let shift = sub(self.walker.level.hull_box(hull).min, mover.min);
        let offset = in_range(shift).then(|| add(shift, origin)).ok_or(QueryError::BadMover)?;
        if in_range(offset) { Ok(offset) } else { Err(QueryError::OutOfModelRange) }
    }

    /// A point in range, measured from an offset in range.
    #[inline(always)]
    fn local(&self, point: [S; 3], offset: [S; 3]) -> Result<[S; 3], QueryError> {
        Some(sub(point, offset)).filter(|&local| in_range(local)).ok_or(QueryError::OutOfModelRange)
    }

    /// Where in the world a walk stopped, of a tree at `offset`.
    #[inline(always)]
    fn position(&self, walk: &Trace<S>, offset: [S; 3]) -> [S; 3] {
        if self.walker.profile.rules().ends_at_walks_point {
            add(walk.end, offset)
        } else {
            lerp(self.start, self.end, walk.fraction)
        }
    }
}
