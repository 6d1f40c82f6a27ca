//! The bodies of a world as trees in their places, and which of them a query must ask.

use super::World;
use crate::geometry::{Aabb, add, each, in_range, sub, whole};
use crate::hull::bounds::Bounds;
use crate::hull::broad::Candidates;
use crate::hull::entity::Shape;
use crate::hull::piece::ends;
use crate::hull::placed::Placed;
use crate::hull::raw::Parts;
use crate::hull::trace::NONE;
use crate::hull::tree::{BOX_TREE, TreeView, box_nodes};
use crate::hull::{Contents, Entity, EntityId, Filter, Hull, Query, QueryError, Slot};
use crate::scalar::{Quad, Scalar};

/// An entity that the broad phase has found.
pub(super) type Found<'a, S> = (EntityId, &'a Slot<S>);

/// Something to do with a body. It is not generic, so that small targets hold this module only once.
pub(super) type Ask<'a, S, const DEPTH: usize> = &'a mut dyn FnMut(&Placed<'_, S, DEPTH>) -> Result<(), QueryError>;

/// What is left to do for a body.
enum Placing<'a, S> {
    Done,
    /// It needs a tree.
    Box(&'a Aabb<S>),
    /// Its model is another level's.
    Nothing,
}

impl<'a, S: Scalar, const DEPTH: usize> World<'a, S, DEPTH> {
    /// The world model, for a move of the hull's own box.
    #[inline(always)]
    pub(in crate::hull) fn placed_world(&self, hull: Hull) -> Placed<'a, S, DEPTH> {
        let tree = self.level.view(&self.level.world[hull.index()], self.profile);
        Placed { tree, offset: [S::ZERO; 3], rotation: None, model: 0, entity: NONE }
    }

    /// How far every brush model shifts to line the hull's box up with the mover's, if that is valid.
    #[cold]
    pub(super) fn mover_offset(&self, hull: Hull, mover: &Aabb<S>) -> Option<[S; 3]> {
        let offset = mover.is_valid().then(|| sub(self.level.hull_box(hull).min, mover.min))?;
        in_range(offset).then_some(if self.profile.rules().lines_up_corners { offset } else { [S::ZERO; 3] })
    }

    /// Asks an entity, or else the world model.
    #[inline(never)]
    pub(super) fn ask(&self, body: Option<Found<'_, S>>, hull: Hull, ask: Ask<'_, S, DEPTH>) -> Result<(), QueryError> {
        let mut placed = self.placed_world(hull);
        match self.place(body, hull, &mut placed)? {
            Placing::Done => ask(&placed),
            Placing::Box(aabb) => self.ask_box(aabb, &placed, hull, ask),
            Placing::Nothing => Ok(()),
        }
    }

    /// Turns the world model into `body`, and lines it up with the mover.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn place<'b>(
        &self,
        body: Option<Found<'b, S>>,
        hull: Hull,
        placed: &mut Placed<'b, S, DEPTH>,
    ) -> Result<Placing<'b, S>, QueryError>
    where
        'a: 'b,
    {
        if let Some(mover) = self.mover {
            placed.offset = self.mover_offset(hull, mover).ok_or(QueryError::BadMover)?;
        }
        let Some((id, Slot { entity: Some(entity), rotation, .. })) = body else {
            return Ok(Placing::Done);
        };
        let rules = self.profile.rules();
        placed.entity = id.0;
        let model = match &entity.shape {
            Shape::Brush(model) => *model,
            Shape::Box(aabb) => {
                placed.offset = entity.origin;
                return Ok(Placing::Box(aabb));
            }
        };
        let Some(record) = self.level.parts.models.get(model as usize) else {
            return Ok(Placing::Nothing);
        };
        placed.tree.tree = &record.trees[hull.index()];
        placed.model = model;
        placed.rotation = rotation.as_ref().filter(|_| rules.turns_models);
        placed.offset = if rules.lines_up_corners { add(placed.offset, entity.origin) } else { entity.origin };
        if self.mover.is_some() && !in_range(placed.offset) {
            Err(QueryError::OutOfModelRange)
        } else {
            Ok(Placing::Done)
        }
    }

    /// A box has no tree in the level, so it gets one for the occasion.
    #[inline(never)]
    fn ask_box(
        &self,
        aabb: &Aabb<S>,
        placed: &Placed<'_, S, DEPTH>,
        hull: Hull,
        ask: Ask<'_, S, DEPTH>,
    ) -> Result<(), QueryError> {
        let nodes = box_nodes(aabb.grown_by(&self.mover.map_or_else(|| self.level.hull_box(hull), |mover| *mover)));
        let parts = Parts { nodes: &nodes, ..self.level.parts };
        ask(&Placed { tree: TreeView { parts: &parts, tree: &BOX_TREE, ..placed.tree }, model: NONE, ..*placed })
    }

    #[inline(always)]
    pub(super) fn has_entities(&self) -> bool {
        !self.entities.is_empty() && !self.filter.world_only
    }

    /// The entities that the filter sees and whose bounds touch `area`, in id order.
    #[inline(always)]
    pub(super) fn touching(&self, hull: Hull, area: Bounds) -> Touching<'a, S> {
        Touching { candidates: self.entities.near(&area), filter: self.filter, hull, area }
    }

    /// The solid entities that may stop the part of a move before `limit`, in id order.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn obstacles(&self, query: &Query<S>, limit: S::Unit) -> Obstacles<'a, S> {
        let (start, end) = ends(query.start, query.end);
        let from = whole(query.start);
        let to = whole(start.towards(end, limit).at());
        let excess = self.mover_excess(query.hull);
        Obstacles { touching: self.touching(query.hull, Bounds::of_points(from, to).grown(excess)), from, to, excess }
    }

    /// How much further than the hull's box the mover's can reach, in whole units.
    #[inline(always)]
    pub(super) fn mover_excess(&self, hull: Hull) -> i32 {
        #[cold]
        fn excess<S: Scalar>(mover: &Aabb<S>, own: Aabb<S>) -> i32 {
            let (mover, own) = (Bounds::of_box(*mover), Bounds::of_box(own));
            let [x, y, z] =
                each(|axis| mover.min[axis].abs_diff(own.min[axis]).max(mover.max[axis].abs_diff(own.max[axis])));
            x.max(y).max(z) as i32 + 1
        }
        self.mover.map_or(0, |mover| excess(mover, self.level.hull_box(hull)))
    }
}

pub(super) struct Touching<'a, S: Scalar> {
    candidates: Candidates<'a, S>,
    filter: Filter,
    hull: Hull,
    area: Bounds,
}

impl<'a, S: Scalar> Iterator for Touching<'a, S> {
    type Item = (Found<'a, S>, &'a Entity<S>);

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (id, slot) = self.candidates.next()?;
            if slot.bounds(self.hull).touches(&self.area)
                && let Some(entity) = &slot.entity
                && self.filter.sees(id, entity.tags)
            {
                return Some(((id, slot), entity));
            }
        }
    }
}

pub(super) struct Obstacles<'a, S: Scalar> {
    touching: Touching<'a, S>,
    from: [i32; 3],
    to: [i32; 3],
    excess: i32,
}

impl<'a, S: Scalar> Iterator for Obstacles<'a, S> {
    type Item = Found<'a, S>;

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (found, entity) = self.touching.next()?;
            if entity.contents == Contents::SOLID
                && found.1.bounds(self.touching.hull).grown(self.excess).meets_line(self.from, self.to)
            {
                return Some(found);
            }
        }
    }
}
