//! A tree at a place in the world: taking queries into its space, and answers back out.

use super::piece::{Approach, Flags, Impact, Walk, ends};
use super::tree::TreeView;
use super::{Query, QueryError, Trace};
use crate::geometry::{Rotation, add, in_range, sub};
use crate::scalar::{Number, Quad, Scalar};

#[derive(Clone, Copy)]
pub(super) struct Placed<'a, S: Scalar, const DEPTH: usize> {
    pub(super) tree: TreeView<'a, DEPTH>,
    /// Where the tree's origin is in the world.
    pub(super) offset: [S; 3],
    pub(super) rotation: Option<&'a Rotation<S>>,
    /// What a [`Trace`] calls this body.
    pub(super) model: u32,
    pub(super) entity: u32,
}

impl<S: Scalar, const DEPTH: usize> Placed<'_, S, DEPTH> {
    /// A point in range, as the tree sees it.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(super) fn local(&self, point: [S; 3]) -> Result<[S; 3], QueryError> {
        let checked = |point| if in_range(point) { Ok(point) } else { Err(QueryError::OutOfModelRange) };
        let moved = checked(sub(point, self.offset))?;
        match self.rotation {
            Some(rotation) => checked(rotation.to_local(moved)),
            None => Ok(moved),
        }
    }

    /// Replaces `best` if this body stops the move strictly sooner.
    #[inline(always)]
    pub(super) fn clip(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        // The whole move is walked even after a hit: a shorter one would round differently.
        let ends = ends(self.local(query.start)?, self.local(query.end)?);
        let root = self.tree.root_between::<S>(&ends);
        let walk = self.tree.check(root, root, &ends);
        if walk.has_touched_solid() {
            self.report(query, &walk, best);
        }
        Ok(())
    }

    /// Replaces `best` if a walk that touched solid ended strictly sooner.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn report(&self, query: &Query<S>, walk: &Walk<Impact<S>>, best: &mut Trace<S>) {
        let Walk { flags, impact } = *walk;
        let fraction = match impact {
            Some(impact) if !flags.has(Flags::START_SOLID) => impact.stop.fraction(),
            _ => S::Unit::ZERO,
        };
        if fraction >= best.fraction {
            return;
        }

        let end = self.end_of(query, impact, fraction);
        *best = self.describe(fraction, end, flags, impact.map(|impact| impact.approach));
    }

    /// Where a move ends that a walk stopped at `fraction`.
    #[inline(always)]
    pub(super) fn end_of(&self, query: &Query<S>, impact: Option<Impact<S>>, fraction: S::Unit) -> [S; 3] {
        if self.tree.profile.rules().ends_at_walks_point {
            // With no impact QuakeWorld adds the offset to a point that is already in world space.
            add(impact.map_or(query.end, |impact| impact.stop.at()), self.offset)
        } else {
            let (start, end) = ends(query.start, query.end);
            start.towards(end, fraction).at()
        }
    }

    /// A hit on this body, at the node of `approach` if there is one.
    #[inline(always)]
    pub(super) fn describe(
        &self,
        fraction: S::Unit,
        end: [S; 3],
        flags: Flags,
        approach: Option<Approach>,
    ) -> Trace<S> {
        let mut trace = Trace { fraction, flags, model: self.model, entity: self.entity, ..Trace::clear(end) };
        if let Some(approach) = approach
            && let Some((mut plane, node)) = self.tree.surface::<S>(approach)
        {
            if let Some(rotation) = self.rotation {
                plane.normal = rotation.normal_to_world(plane.normal);
            }
            trace.plane = plane;
            trace.node = node;
        }
        trace
    }
}
