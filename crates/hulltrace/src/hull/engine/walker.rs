//! One walk of one body in its own space, and one lookup.

use crate::geometry::{Aabb, in_range};
use crate::hull::glance::Glance;
use crate::hull::grid::Span;
use crate::hull::piece::{Ends, Flags, Impact, Walk, are_in_range, ends};
use crate::hull::profile::Method;
use crate::hull::raw::Parts;
use crate::hull::trace::NONE;
use crate::hull::tree::{BOX_TREE, TreeView, box_nodes};
use crate::hull::{Contents, Hull, Level, MAX_DEPTH, Profile, Query, QueryError, Trace};
use crate::scalar::{Number, Quad, Scalar};

/// An entity trace goes on from a start in solid, so the side of a point on a plane can change its end by the whole
/// move. That is worth a comparison at each slanted node.
pub(super) type Tree<'a, const DEPTH: usize> = TreeView<'a, DEPTH, true>;

/// A level, and the engine whose rules to walk it by. It only borrows, so make one where needed.
///
/// No query panics, allocates or loops without bound.
#[derive(Clone, Copy, Debug)]
pub struct Walker<'a, S: Scalar, const DEPTH: usize = MAX_DEPTH> {
    pub(super) level: &'a Level<'a, S, DEPTH>,
    pub(super) profile: Profile,
}

impl<'a, S: Scalar, const DEPTH: usize> Walker<'a, S, DEPTH> {
    /// Refuses [`Profile::Robust`], which is no engine's.
    #[inline]
    pub fn new(level: &'a Level<'a, S, DEPTH>, profile: Profile) -> Result<Self, QueryError> {
        match profile.rules().method {
            Method::Player | Method::Entity(_) => Ok(Self { level, profile }),
            Method::Robust => Err(QueryError::WrongProfile),
        }
    }

    /// Walks one hull of one brush model, as the engine's recursive check does. Model 0 is the world.
    ///
    /// The query and the answer are in the model's own space. The answer is the walk's, before the engine's loop has
    /// touched it: a start in solid does not change the fraction, the end is the walk's own point, and a miss has
    /// the flags of the leaves that it passed.
    #[inline(always)]
    pub fn walk(&self, model: u32, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        Trace::filled(
            query.end,
            #[inline(always)]
            |trace| self.walk_into(model, query.hull, &ends(query.start, query.end), trace),
        )
    }

    /// Walks a point past a box that is solid on its three lowest faces, as the engine's recursive check walks its
    /// box hull. Grow the box by the mover first. The answer is of the kind that [`Walker::walk`] gives, and names
    /// no body.
    pub fn walk_box(&self, solid: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Result<Trace<S>, QueryError> {
        if !(in_range(start) && in_range(end) && in_range(solid.min) && in_range(solid.max)) {
            return Err(QueryError::OutOfRange);
        }
        let mut trace = Trace::clear(end);
        self.walk_box_into(solid, start, end, &mut trace);
        Ok(trace)
    }

    /// What fills a point in one hull of one brush model, as the engine's point lookup finds it. The point is in the
    /// model's own space, and currents keep their own codes.
    #[inline]
    pub fn contents(&self, model: u32, hull: Hull, point: [S; 3]) -> Result<Contents, QueryError> {
        let tree = self.tree(model, hull)?;
        if in_range(point) {
            Ok(tree.contents::<S>(Quad::new(point, S::Unit::ZERO)))
        } else {
            Err(QueryError::OutOfRange)
        }
    }

    #[inline(always)]
    pub(super) fn tree(&self, model: u32, hull: Hull) -> Result<Tree<'a, DEPTH>, QueryError> {
        let record = self.level.parts.models.get(model as usize).ok_or(QueryError::NoSuchModel)?;
        if !self.level.has_hull(hull) {
            return Err(QueryError::MissingHull(hull));
        }
        Ok(self.level.view(&record.trees[hull.index()], self.profile))
    }

    /// [`Self::walk`], given the answer for a move that hits nothing.
    #[inline(never)]
    pub(super) fn walk_into(
        &self,
        model: u32,
        hull: Hull,
        ends: &Ends<S>,
        trace: &mut Trace<S>,
    ) -> Result<(), QueryError> {
        let tree = self.tree(model, hull)?;
        let (root, glance) = match Span::if_short::<S>(*ends) {
            _ if !self.level.has_unit_normals => return self.walk_far(model, hull, ends, trace),
            Some(span) => {
                let root = tree.root_for(span);
                (root, tree.glance(root, *ends))
            }
            None => match self.level.column_root(hull, *ends).filter(|_| model == 0) {
                Some(root) => (root, Tree::<DEPTH>::plumb(tree.parts.nodes, root, *ends)),
                None => return self.walk_far(model, hull, ends, trace),
            },
        };
        match glance {
            Glance::Clear(leaf) => record(tree, model, &Walk { flags: Flags::of_leaf(leaf), impact: None }, trace),
            Glance::Stopped(impact) => record(tree, model, &Walk { flags: Flags::OPEN, impact: Some(impact) }, trace),
            Glance::Undecided(child) => return self.walk_on(model, hull, ends, trace, (root, child)),
        }
        Ok(())
    }

    /// [`Self::walk_into`] for a move that no cell or column is made for.
    #[inline(never)]
    fn walk_far(&self, model: u32, hull: Hull, ends: &Ends<S>, trace: &mut Trace<S>) -> Result<(), QueryError> {
        let tree = self.tree(model, hull)?;
        if !are_in_range::<S>(*ends) {
            return Err(QueryError::OutOfRange);
        }
        let root = tree.root_between::<S>(ends);
        self.walk_on(model, hull, ends, trace, (root, root))
    }

    /// The rest of [`Self::walk_into`], from a `child` of `root` that the move reaches with no split.
    #[inline(never)]
    fn walk_on(
        &self,
        model: u32,
        hull: Hull,
        ends: &Ends<S>,
        trace: &mut Trace<S>,
        (root, child): (i32, i32),
    ) -> Result<(), QueryError> {
        let tree = self.tree(model, hull)?;
        record(tree, model, &tree.check(root, child, ends), trace);
        Ok(())
    }

    /// [`Self::walk_box`] for points in range, given the answer for a move that hits nothing.
    #[inline(never)]
    pub(super) fn walk_box_into(&self, solid: &Aabb<S>, start: [S; 3], end: [S; 3], trace: &mut Trace<S>) {
        let nodes = box_nodes(*solid);
        let parts = Parts { nodes: &nodes, ..self.level.parts };
        let tree = Tree::<DEPTH> { parts: &parts, ..self.level.view(&BOX_TREE, self.profile) };
        record(tree, NONE, &tree.check(0, 0, &ends(start, end)), trace);
    }
}

/// Writes a walk into the answer for a move that hits nothing.
#[inline(always)]
fn record<S: Scalar, const DEPTH: usize>(
    tree: Tree<'_, DEPTH>,
    model: u32,
    walk: &Walk<Impact<S>>,
    trace: &mut Trace<S>,
) {
    trace.flags = if tree.profile.rules().translucent_is_water { walk.flags } else { walk.flags.without_translucent() };
    if walk.has_touched_solid() {
        trace.model = model;
    }
    if let Some(impact) = walk.impact
        && let Some((plane, node)) = tree.surface::<S>(impact.approach)
    {
        trace.fraction = impact.stop.fraction();
        trace.end = impact.stop.at();
        trace.plane = plane;
        trace.node = node;
    }
}
