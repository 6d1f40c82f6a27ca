//! The player trace: the world model, then each entity.

use super::World;
use super::bodies::Found;
use crate::geometry::whole;
use crate::hull::bounds::Bounds;
use crate::hull::glance::Glance;
use crate::hull::grid::Span;
use crate::hull::piece::{Flags, Walk, ends};
use crate::hull::tree::TreeView;
use crate::hull::{Contents, Hull, Query, QueryError, Trace};
use crate::scalar::{Number, Scalar};

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// Moves a box until something solid stops it: the world first, then each entity in id order.
    /// Of two bodies that stop it at the same fraction, the earlier is reported. [`Trace`] says how the profiles
    /// treat a move that starts in solid.
    #[inline(always)]
    pub fn trace(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        Trace::filled(
            query.end,
            #[inline(always)]
            |best| self.trace_into(query, best),
        )
    }

    /// [`Self::trace`], given the answer for a move that hits nothing.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(crate) fn trace_into(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        match self.clip_world_briefly(query, best) {
            Some(false) => Ok(()),
            Some(true) => self.clip_entities_near(query, best),
            None => self.trace_any(query, best),
        }
    }

    /// The world model's check, if the move has a [`Self::short_span`]. Returns whether any entity is near.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn clip_world_briefly(&self, query: &Query<S>, best: &mut Trace<S>) -> Option<bool> {
        let span = self.short_span(query)?;
        let tree = self.placed_world(query.hull).tree;
        // Both lookups are under way before either is needed.
        let root = tree.root_for(span);
        let near_entities = self.any_entity_near(span);
        let glance = tree.glance(root, ends(query.start, query.end));
        self.follow_glance(glance, root, query, best);
        Some(near_entities)
    }

    /// The rest of the world model's check, after a glance from `root`.
    #[inline(always)]
    fn follow_glance(&self, glance: Glance<S>, root: i32, query: &Query<S>, best: &mut Trace<S>) {
        let world = self.placed_world(query.hull);
        match glance {
            Glance::Clear(_) => {}
            Glance::Stopped(impact) => world.report(query, &Walk { flags: Flags::OPEN, impact: Some(impact) }, best),
            Glance::Undecided(child) => self.clip_world(root, child, query, best),
        }
    }

    /// Where a query lies, if it is a valid short move that may take the quick way.
    #[inline(always)]
    pub(in crate::hull) fn short_span(&self, query: &Query<S>) -> Option<Span> {
        Span::if_short::<S>(ends(query.start, query.end)).filter(|_| self.takes_quick_way(query.hull))
    }

    #[inline(always)]
    fn takes_quick_way(&self, hull: Hull) -> bool {
        self.short_hulls >> hull.index() & 1 != 0
    }

    /// Whether [`Self::clip_entities_near`] may have anything to do.
    #[inline(always)]
    pub(in crate::hull) fn any_entity_near(&self, span: Span) -> bool {
        self.has_entities() && self.entities.any_near(span.corner)
    }

    /// The world model's check, from `child` on, for the hull's own box.
    #[inline(never)]
    fn clip_world(&self, root: i32, child: i32, query: &Query<S>, best: &mut Trace<S>) {
        let world = self.placed_world(query.hull);
        let walk = world.tree.check(root, child, &ends(query.start, query.end));
        if walk.has_touched_solid() {
            world.report(query, &walk, best);
        }
    }

    #[inline(never)]
    fn trace_any(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        if !cfg!(small)
            && self.takes_quick_way(query.hull)
            && let Some(root) = self.level.column_root(query.hull, ends(query.start, query.end))
        {
            let glance = TreeView::<DEPTH>::plumb(self.level.parts.nodes, root, ends(query.start, query.end));
            self.follow_glance(glance, root, query, best);
            return if self.has_entities() { self.clip_entities(query, best) } else { Ok(()) };
        }
        self.trace_far(query, best)
    }

    /// [`Self::trace_into`] for any move, under any profile.
    #[cfg_attr(not(small), inline(never))]
    #[cfg_attr(small, inline(always))]
    fn trace_far(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        self.check(query)?;
        if let Some(trace) = self.other_method {
            return trace(self, query, best);
        }
        if cfg!(tiny) || self.mover.is_some() {
            self.clip(None, query, best)?;
        } else {
            let root = self.placed_world(query.hull).tree.root_between::<S>(&ends(query.start, query.end));
            self.clip_world(root, root, query, best);
        }
        self.clip_entities(query, best)
    }

    /// Replaces `best` if an entity, or else the world model, stops the move sooner.
    #[inline(always)]
    pub(super) fn clip(
        &self,
        body: Option<Found<'_, S>>,
        query: &Query<S>,
        best: &mut Trace<S>,
    ) -> Result<(), QueryError> {
        self.ask(body, query.hull, &mut |placed| placed.clip(query, best))
    }

    /// [`Self::clip_entities`] for a move that has a [`Self::short_span`].
    #[cfg_attr(not(small), inline(never))]
    #[cfg_attr(small, inline(always))]
    pub(in crate::hull) fn clip_entities_near(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        if cfg!(small) {
            return self.clip_entities(query, best);
        }
        if !self.has_entities() || best.fraction == S::Unit::ZERO {
            return Ok(());
        }
        for (found, entity) in self.touching(query.hull, Bounds::of_points(whole(query.start), whole(query.end))) {
            if entity.contents == Contents::SOLID && best.fraction > S::Unit::ZERO {
                self.clip(Some(found), query, best)?;
            }
        }
        Ok(())
    }

    /// Replaces `best`, the world's answer, with that of the first entity to stop the move sooner.
    #[inline(never)]
    pub(in crate::hull) fn clip_entities(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        if !self.has_entities() || best.fraction == S::Unit::ZERO {
            return Ok(());
        }
        for found in self.obstacles(query, self.profile.rules().back_up.reach::<S>(best.fraction)) {
            self.clip(Some(found), query, best)?;
            if best.fraction == S::Unit::ZERO {
                break;
            }
        }
        Ok(())
    }
}
