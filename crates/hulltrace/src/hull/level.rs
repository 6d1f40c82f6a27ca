//! The checked view of a map's clip trees.

use super::grid::Span;
use super::piece::Ends;
use super::raw::{BLOCK, BLOCK_LEN, MAX_BOUND, MAX_NODES, Model, Node, Parts, Size, Source, Tree, vector};
use super::tree::TreeView;
use super::{Hull, Profile};
use crate::geometry::{Aabb, each};
use crate::scalar::Scalar;
use core::marker::PhantomData;

/// The most nodes on any path through a tree, and the default `DEPTH` of a [`Level`].
pub const MAX_DEPTH: usize = 1024;

/// A box entity is a chain of this many nodes.
const BOX_DEPTH: u32 = 6;

/// How far each hull's box reaches to the sides, down and up: in GoldSrc, and in Quake.
const HULL_SIZES: [[(i16, i16, i16); 4]; 2] =
    [[(0, 0, 0), (16, 36, 36), (32, 32, 32), (16, 18, 18)], [(0, 0, 0), (16, 24, 32), (32, 24, 64), (16, 18, 18)]];

/// The clip trees of a map and their index, checked and borrowed. Query it through a
/// [`World`](super::World).
///
/// `DEPTH` is the deepest tree that the level may have. The default suits every level. On a 32-bit CPU, a trace
/// keeps 36 bytes of stack for each step of `DEPTH` up to 32, or 8 bytes on Thumb-1 or when optimising for size. So a
/// `DEPTH` below 32 saves stack, and one of at most 32 also leaves out the code for deeper trees.
#[derive(Clone, Copy, Debug)]
pub struct Level<'a, S: Scalar, const DEPTH: usize = MAX_DEPTH> {
    pub(super) parts: Parts<'a>,
    /// Model 0.
    pub(super) world: &'a [Tree; 4],
    /// Whether no normal is much longer than 1, which bounds the rounding of a distance.
    pub(super) has_unit_normals: bool,
    scalar: PhantomData<S>,
}

/// Why a level's tables cannot be queried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LevelError {
    /// There is no world model.
    #[error("the level has no models")]
    NoModels,
    /// A tree is deeper than the level's `DEPTH`.
    #[error("a tree is {needed} nodes deep, but there is room for {capacity}")]
    TooDeep {
        /// The depth of the deepest tree.
        needed: usize,
        /// The level's `DEPTH`.
        capacity: usize,
    },
    /// This node has a bad plane or child, or lies on a cycle.
    #[error("node {0} is damaged")]
    BadNode(usize),
    /// This model has a bad root, bad bounds or a bad index.
    #[error("model {0} is damaged")]
    BadModel(usize),
    /// This cell of the index points outside the level.
    #[error("index cell {0} is damaged")]
    BadCell(usize),
}

impl<'a, S: Scalar, const DEPTH: usize> Level<'a, S, DEPTH> {
    /// Checks everything that a query relies on, in one pass over the tables.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts<'a>) -> Result<Self, LevelError> {
        let world = &parts.models.first().ok_or(LevelError::NoModels)?.trees;
        if parts.nodes.len() > MAX_NODES || parts.own_nodes > parts.nodes.len() {
            return Err(LevelError::BadNode(parts.nodes.len()));
        }
        let (deepest, has_unit_normals) = check_nodes::<S>(&parts).map_err(LevelError::BadNode)?;
        if let Some(bad) = parts.models.iter().position(|model| !model_is_valid::<S>(model, &parts)) {
            return Err(LevelError::BadModel(bad));
        }
        if !parts.columns.iter().all(|columns| columns.fits(parts.cells.len())) {
            return Err(LevelError::BadModel(0));
        }
        if let Some(bad) = parts.cells.iter().position(|cell| !cell_is_valid(cell.signed(), &parts)) {
            return Err(LevelError::BadCell(bad));
        }
        Self { parts, world, has_unit_normals, scalar: PhantomData }.if_no_deeper(deepest)
    }

    /// Checks only the depth of each model's trees, which no tree of the index exceeds. It reads the other nodes only if
    /// they are not known to have unit normals.
    pub(crate) fn from_trusted_parts(parts: Parts<'a>, has_unit_normals: bool) -> Result<Self, LevelError> {
        let world = &parts.models.first().ok_or(LevelError::NoModels)?.trees;
        let own_nodes = parts.nodes.get(..parts.own_nodes).ok_or(LevelError::BadNode(parts.nodes.len()))?;
        let has_unit_normals = has_unit_normals || own_nodes.iter().all(has_unit_normal::<S>);
        let trees = parts.models.iter().flat_map(|model| &model.trees);
        let deepest = trees.filter_map(|tree| Size::of(tree.root.signed(), own_nodes)).map(|size| size.height).max();
        Self { parts, world, has_unit_normals, scalar: PhantomData }.if_no_deeper(deepest.unwrap_or(0))
    }

    fn if_no_deeper(self, deepest: u32) -> Result<Self, LevelError> {
        match deepest.max(BOX_DEPTH) as usize {
            needed if needed > DEPTH => Err(LevelError::TooDeep { needed, capacity: DEPTH }),
            _ => Ok(self),
        }
    }

    #[doc(hidden)]
    pub fn has_unit_normals(&self) -> bool {
        self.has_unit_normals
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts<'a> {
        &self.parts
    }

    /// One of the level's trees, to be walked by a profile's rules.
    #[inline(always)]
    pub(super) fn view<'b, const F32_TIES: bool>(
        &'b self,
        tree: &'b Tree,
        profile: Profile,
    ) -> TreeView<'b, DEPTH, F32_TIES> {
        TreeView { parts: &self.parts, tree, profile, has_unit_normals: self.has_unit_normals }
    }

    /// The root of the column that serves a move through the world model, if the move is vertical and there is one.
    #[inline(always)]
    pub(super) fn column_root(&self, hull: Hull, ends: Ends<S>) -> Option<i32> {
        // Only `f32` levels get columns. Fixed point is for machines that have no memory to spare.
        let columns = self.parts.columns.get(hull.index()).filter(|_| S::FLOAT && !cfg!(tiny))?;
        columns.root(self.parts.cells, Span::if_vertical::<S>(ends)?)
    }

    /// The number of brush models, the world included.
    pub fn model_count(&self) -> usize {
        self.parts.models.len()
    }

    /// The bounds that the map file gives for a model, about its origin; ±4096 if those make no sense.
    /// Nothing promises that they enclose its trees.
    pub fn model_bounds(&self, model: u32) -> Option<Aabb<S>> {
        self.parts.models.get(model as usize).map(stored_bounds)
    }

    /// The smallest `DEPTH` that this level needs. Finding it reads every node.
    pub fn depth(&self) -> usize {
        let deepest = self.parts.nodes.iter().map(|node| node.size().height).max();
        deepest.unwrap_or(0).max(BOX_DEPTH) as usize
    }

    /// Whether the map was compiled for this hull.
    #[inline]
    pub fn has_hull(&self, hull: Hull) -> bool {
        self.parts.has_crouch_hull | (hull != Hull::Crouched)
    }

    /// The box that a hull stands for, about the mover's origin.
    ///
    /// | Hull | GoldSrc | Quake |
    /// |---|---|---|
    /// | [`Hull::Standing`] | ±16, ±16, ±36 | ±16, ±16, -24 to 32 |
    /// | [`Hull::Large`] | ±32, ±32, ±32 | ±32, ±32, -24 to 64 |
    /// | [`Hull::Crouched`] | ±16, ±16, ±18 | |
    #[inline]
    pub fn hull_box(&self, hull: Hull) -> Aabb<S> {
        let (radius, below, above) = HULL_SIZES[usize::from(self.parts.quake_boxes)][hull.index()];
        let corner = |units: [i16; 3]| each(|axis| S::from_int(units[axis]));
        Aabb { min: corner([-radius, -radius, -below]), max: corner([radius, radius, above]) }
    }
}

/// The height of the tallest node, and whether all have unit normals; or else the first node that is not valid.
#[inline(never)]
fn check_nodes<S: Scalar>(parts: &Parts<'_>) -> Result<(u32, bool), usize> {
    let mut deepest = 0;
    let mut has_unit_normals = true;
    for (index, node) in parts.nodes.iter().enumerate() {
        if !node_is_valid::<S>(node, parts) {
            return Err(index);
        }
        deepest = deepest.max(node.size().height);
        has_unit_normals &= has_unit_normal::<S>(node);
    }
    Ok((deepest, has_unit_normals))
}

#[inline(always)]
fn has_unit_normal<S: Scalar>(node: &Node) -> bool {
    node.axis().is_some() || S::is_unit_normal(node.plane::<S>().normal)
}

#[inline(always)]
fn node_is_valid<S: Scalar>(node: &Node, parts: &Parts<'_>) -> bool {
    let (Some(front), Some(back)) = (Size::of(node.child(false), parts.nodes), Size::of(node.child(true), parts.nodes))
    else {
        return false;
    };
    let source_is_valid = match node.source() {
        Source::File(_) => true,
        Source::Odd(index) => {
            parts.odd_planes.get(index as usize).is_some_and(|odd| S::plane_is_valid(vector(odd.normal), S::ZERO))
        }
    };
    // Heights fall along every edge, so there is no cycle.
    let size = Size::above(front, back);
    node.size() == Size { is_dry: size.is_dry & node.is_dry(), ..size }
        && node.has_valid_plane::<S>()
        && source_is_valid
}

fn tree_is_valid(tree: &Tree, parts: &Parts<'_>) -> bool {
    [tree.root, tree.goldsrc_root].iter().all(|root| Size::of(root.signed(), parts.nodes).is_some())
        && tree.bounds.as_flattened().iter().all(|bound| (-MAX_BOUND..=MAX_BOUND).contains(&bound.signed()))
        && tree.grid.fits(parts.cells.len())
}

fn model_is_valid<S: Scalar>(model: &Model, parts: &Parts<'_>) -> bool {
    stored_bounds::<S>(model).is_valid() && model.trees.iter().all(|tree| tree_is_valid(tree, parts))
}

fn stored_bounds<S: Scalar>(model: &Model) -> Aabb<S> {
    Aabb { min: vector(model.stored_bounds[0]), max: vector(model.stored_bounds[1]) }
}

fn cell_is_valid(cell: i32, parts: &Parts<'_>) -> bool {
    if cell < BLOCK {
        return cell < parts.nodes.len() as i32;
    }
    let block = parts.cells.get((cell - BLOCK) as usize..).and_then(|rest| rest.first_chunk::<BLOCK_LEN>());
    block.is_some_and(|block| block[0].signed() < BLOCK)
}
