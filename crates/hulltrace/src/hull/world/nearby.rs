//! A world as one mover sees it for a moment.
//!
//! A player's frame asks half a dozen questions at nearly one place. Finding the cell of the index, the planes that
//! come close and the entities in reach is done once here, for all of them.

use super::World;
use crate::geometry::in_range;
use crate::hull::bounds::Bounds;
use crate::hull::glance::Glance;
use crate::hull::grid::Span;
use crate::hull::patch::{Leaves, Local, descend};
use crate::hull::piece::{Impact, ends};
use crate::hull::raw::{Parts, Tree, Word};
use crate::hull::tree::{BOX_TREE, TreeView};
use crate::hull::{Body, Contents, Hull, Ladder, MAX_DEPTH, Neighbourhood, Query, QueryError, Trace};
use crate::motion::Sweep;
use crate::scalar::{Number, Quad, Scalar};

/// A [`World`] that is quicker near one player, and gives the same answers everywhere. [`World::around`] and
/// [`Neighbourhood::around`] make one, for [`Movement::frame`](crate::movement::Movement::frame) to move the player in.
#[derive(Clone, Copy, Debug)]
pub struct Nearby<'a, S: Scalar, const DEPTH: usize = MAX_DEPTH> {
    pub(crate) world: &'a World<'a, S, DEPTH>,
    /// The hull that `local` is a part of.
    hull: Hull,
    local: Local<'a, S>,
    /// Whether any entity's bounds touch the region of `local`.
    has_entities: bool,
    kept: Option<&'a Neighbourhood<S>>,
}

impl<'a, S: Scalar, const DEPTH: usize> Nearby<'a, S, DEPTH> {
    /// For moves of a hull within an area, with nothing kept from earlier ones.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(crate) fn new(world: &'a World<'a, S, DEPTH>, hull: Hull, area: Bounds) -> Self {
        let Some(span) = world.span_of(hull, area) else {
            return Self::nowhere(world);
        };
        let tree = world.placed_world(hull).tree;
        let nodes = tree.parts.nodes;
        let region = area.region();
        let mut root = tree.root_around(&area);
        // A host's index is fine enough that few of a cell's planes miss the region.
        if cfg!(small) || root == tree.plain_root() {
            (root, _) = descend(nodes, root, &region, Leaves::All);
        }
        let may_have_entities = span.length > Span::SHORT || world.any_entity_near(span);
        let has_entities = world.has_entities() && may_have_entities && world.any_entity_touches(hull, area);
        Self { world, hull, local: Local { nodes, root, region }, has_entities, kept: None }
    }

    /// For moves of a hull within an area that the neighbourhood holds.
    #[inline(always)]
    pub(in crate::hull) fn in_neighbourhood(
        world: &'a World<'a, S, DEPTH>,
        hull: Hull,
        area: Bounds,
        kept: &'a Neighbourhood<S>,
    ) -> Self {
        let local = Local { region: area.region(), ..kept.body(world) };
        let has_entities = world.has_entities() && world.any_entity_touches(hull, area);
        Self { world, hull, local, has_entities, kept: Some(kept) }
    }

    /// Leaves every question to the world.
    #[inline(always)]
    pub(crate) fn nowhere(world: &'a World<'a, S, DEPTH>) -> Self {
        Self { world, hull: Hull::Point, local: Local::NOWHERE, has_entities: true, kept: None }
    }

    /// What a glance tells of a move, if no entity is near.
    #[inline(always)]
    pub(crate) fn glance(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Glance<S> {
        let ends = ends(start, end);
        if self.has_entities || hull != self.hull || !self.local.holds(ends) {
            return Glance::Undecided(self.local.root);
        }
        // The other profiles agree with the player trace only about a move that comes near nothing.
        let is_player_trace = self.world.other_method.is_none();
        match TreeView::<DEPTH>::glance_at::<S>(self.local.nodes, self.local.root, ends, is_player_trace) {
            Glance::Stopped(_) if !is_player_trace => Glance::Undecided(self.local.root),
            glance => glance,
        }
    }

    /// The sweep of a move that a glance has found stopped.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(crate) fn hit(
        &self,
        start: &[S; 3],
        end: &[S; 3],
        impact: &Impact<S>,
    ) -> Result<Sweep<S, (Body, Option<u32>)>, QueryError> {
        let world = self.world.placed_world(self.hull);
        let surface = world.tree.surface_in::<S>(self.local.nodes, impact.approach);
        let (normal, node) = surface.map_or(([S::Unit::ZERO; 3], None), |(plane, node)| (plane.normal, Some(node)));
        let fraction = impact.stop.fraction();
        let end = world.end_of(&Query::new(self.hull, *start, *end), Some(*impact), fraction);
        Ok(Sweep::Hit { fraction, end, normal, surface: (Body::World, node) })
    }

    /// [`World::trace_into`].
    #[inline(always)]
    pub(crate) fn trace_into(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        // On a host, a cell of the index is as good as anything that was not kept.
        let is_worth_it = cfg!(small) || self.kept.is_some();
        let is_served = query.hull == self.hull && self.local.holds(ends(query.start, query.end));
        // A small target has no room for a second robust trace.
        let is_robust = !cfg!(small) && self.world.robust_slide.is_some();
        if !(is_worth_it && is_served && (is_robust || self.world.other_method.is_none())) {
            return self.world.trace_into(query, best);
        }

        let mut world = self.world.placed_world(query.hull);
        let root = Word::from_signed(self.local.root);
        let parts = Parts { nodes: self.local.nodes, ..*world.tree.parts };
        let tree = Tree { root, goldsrc_root: root, ..BOX_TREE };
        world.tree = TreeView { parts: &parts, tree: &tree, ..world.tree };
        #[cfg(not(small))]
        if let Some(trace) = self.world.robust_trace_in_part {
            *best = trace(self.world, &world, self.local.root, self.has_entities, query)?;
            return Ok(());
        }
        let walk = world.tree.check(self.local.root, self.local.root, &ends(query.start, query.end));
        // Neighbouring solid leaves have been merged, which can let a move out that the plain tree traps.
        if walk.flags.has_left_solid() {
            return self.world.trace_into(query, best);
        }
        if walk.has_touched_solid() {
            world.report(query, &walk, best);
        }
        if self.has_entities { self.world.clip_entities_near(query, best) } else { Ok(()) }
    }

    /// Whether [`World::test_position`] finds nothing.
    #[inline(always)]
    pub(crate) fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        match self.leaf_at(self.local, origin).filter(|_| hull == self.hull) {
            Some(Contents::SOLID) => Ok(false),
            Some(_) if !self.has_entities => Ok(true),
            leaf => self.is_free_in_world(hull, origin, leaf.is_some()),
        }
    }

    #[inline(never)]
    fn is_free_in_world(&self, hull: Hull, origin: [S; 3], is_outside_model: bool) -> Result<bool, QueryError> {
        let body = if is_outside_model {
            self.world.solid_entity_at(hull, origin)
        } else {
            self.world.test_position(hull, origin)
        };
        Ok(body?.is_none())
    }

    /// [`World::starts_in_world`], for a move that probes the ground ahead.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(crate) fn starts_in_world(&self, query: &Query<S>) -> Result<bool, QueryError> {
        let below = self.kept.filter(|_| query.hull == self.hull).map(|kept| kept.below(self.world));
        match below.and_then(|below| self.leaf_at(below, query.start)) {
            Some(leaf) => self.world.check(query).map(|()| leaf == Contents::SOLID),
            None => self.world.starts_in_world(query),
        }
    }

    /// [`World::contents`], except that a solid point may count as empty.
    #[inline(always)]
    pub(crate) fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        if !in_range(point) || self.world.entities.fillings().fluid {
            return self.liquid_among_entities(point);
        }
        Ok(self.liquid_in_world(point))
    }

    #[inline(never)]
    fn liquid_among_entities(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        if !in_range(point) || self.world.any_entity_near(Span::at(point)) {
            return self.world.contents(point);
        }
        Ok(self.liquid_in_world(point))
    }

    #[inline(always)]
    fn liquid_in_world(&self, point: [S; 3]) -> Contents {
        let kept = self.kept.and_then(|kept| self.leaf_at(kept.feet(self.world), point));
        kept.unwrap_or_else(|| self.world.placed_world(Hull::Point).tree.liquid::<S>(Quad::new(point, S::Unit::ZERO)))
    }

    /// [`World::ladder`].
    #[inline(always)]
    pub(crate) fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        if self.world.entities.fillings().ladder { self.find_ladder(hull, origin) } else { Ok(None) }
    }

    #[inline(never)]
    fn find_ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        let is_alone = !self.has_entities && hull == self.hull && self.local.holds(ends(origin, origin));
        if is_alone { Ok(None) } else { self.world.ladder(hull, origin) }
    }

    #[inline(always)]
    fn leaf_at(&self, local: Local<'_, S>, point: [S; 3]) -> Option<Contents> {
        let stop = Quad::new(point, S::Unit::ZERO);
        local.holds((stop, stop)).then(|| TreeView::<DEPTH>::leaf_below::<S>(local.nodes, local.root, &stop))
    }
}

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// Where an area lies, if a glance is sound for every move of a hull within it.
    #[inline(always)]
    pub(in crate::hull) fn span_of(&self, hull: Hull, area: Bounds) -> Option<Span> {
        Span::of_area::<S>(area).filter(|_| self.can_glance(hull))
    }

    #[inline(never)]
    fn any_entity_touches(&self, hull: Hull, area: Bounds) -> bool {
        self.touching(hull, area).next().is_some()
    }
}
