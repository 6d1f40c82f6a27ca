//! The engines' entity trace: the world's result, replaced by that of one body after another.

use super::body::grown;
use super::{BodyState, Walker};
use crate::geometry::{Aabb, Rotation, add, all, each, in_range, lerp, sub, whole};
use crate::hull::bounds::Bounds;
use crate::hull::piece::{Ends, Flags, are_in_range, ends};
use crate::hull::profile::EntityRules;
use crate::hull::{Hull, Query, QueryError, Trace};
use crate::scalar::{Number, Quad, Scalar};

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
        let own_corner = walker.level.hull_box(query.hull).min;
        let mut offset = [S::ZERO; 3];
        if all(|axis| mover.min[axis] == own_corner[axis]) {
            // Most movers have their hull's own box.
            walker.walk_into(0, query.hull, &ends(query.start, query.end), merge.best)?;
        } else {
            offset = merge.brush_offset(query.hull, mover, offset)?;
            walker.walk_into(0, query.hull, &merge.ends_from(offset)?, merge.best)?;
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
        let swept = Aabb { min: add(lesser, mover.min), max: add(greater, mover.max) };
        // Only fixed point can overflow.
        if S::FLOAT {
            Aabb { min: sub(swept.min, [S::ONE; 3]), max: add(swept.max, [S::ONE; 3]) }
        } else {
            grown(&swept, [S::ONE; 3])
        }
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
        let local = self.ends_from(offset)?;
        if self.walker.turns(body) {
            self.walk_turned(model, body.angles, hull, &local, trace)?;
        } else if self.may_matter(model, hull, local) {
            self.walker.walk_into(model, hull, &local, trace)?;
        }
        Ok(offset)
    }

    /// Whether a model may hold the start of a move in its own space, or stop the move sooner than the best so far.
    #[inline(always)]
    fn may_matter(&self, model: u32, hull: Hull, (start, end): Ends<S>) -> bool {
        let Ok(tree) = self.walker.tree(model, hull) else {
            return true;
        };
        let bounds = Bounds::of_words(&tree.tree.bounds);
        let limit = self.walker.profile.rules().back_up.reach::<S>(self.best.fraction);
        let (from, to) = (whole(start.at()), whole(start.towards(end, limit).at()));
        bounds.touches(&Bounds::of_points(from, to)) && bounds.meets_line(from, to)
    }

    #[cold]
    #[inline(never)]
    fn walk_turned(
        &self,
        model: u32,
        angles: [S; 3],
        hull: Hull,
        (start, end): &Ends<S>,
        trace: &mut Trace<S>,
    ) -> Result<(), QueryError> {
        if !in_range(angles) {
            return Err(QueryError::OutOfModelRange);
        }
        let rotation = Rotation::<S>::from_sines(each(|axis| angles[axis].sin_cos_degrees_in_double()));
        let turned = ends(rotation.to_local(start.at()), rotation.to_local(end.at()));
        if !are_in_range::<S>(turned) {
            return Err(QueryError::OutOfModelRange);
        }
        self.walker.walk_into(model, hull, &turned, trace)?;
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
        let (start, end) = self.ends_from(body.origin)?;
        self.walker.walk_box_into(&body.aabb.grown_by(mover), start.at(), end.at(), trace);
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

    /// The move that bodies are tested with, measured from an offset in range.
    #[inline(always)]
    fn ends_from(&self, offset: [S; 3]) -> Result<Ends<S>, QueryError> {
        let local = ends(sub(self.start, offset), sub(self.end, offset));
        if are_in_range::<S>(local) { Ok(local) } else { Err(QueryError::OutOfModelRange) }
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
