//! Copies of a tree without the planes that miss a region.

use super::tables::{AlignedNode, exact_plane};
use hulltrace::Scalar;
use hulltrace::hull::raw::{Node, Size};
use rustc_hash::FxHashMap;
use std::marker::PhantomData;

/// A subtree at or above this is a draft; below it, a node of the level or a leaf.
const DRAFT: i32 = 1 << 30;

/// A box, by its centre and half its size.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) centre: [f64; 3],
    pub(super) radius: [f64; 3],
}

/// A node of the level over other subtrees.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    /// The node of the map's own tree that has the plane.
    original: u32,
    children: [i32; 2],
}

/// Prunes trees into short-lived drafts, and adds those worth keeping to the level, each only once.
pub(super) struct Pruner<'a, S> {
    nodes: &'a mut Vec<AlignedNode>,
    /// For each node added here, the one that it is a variant of.
    originals: Vec<u32>,
    kept: FxHashMap<Variant, i32>,
    drafts: Vec<Variant>,
    /// Nodes visited so far.
    pub(super) work: usize,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Pruner<'a, S> {
    pub(super) fn new(nodes: &'a mut Vec<AlignedNode>) -> Self {
        Self {
            nodes,
            originals: Vec::new(),
            kept: FxHashMap::default(),
            drafts: Vec::new(),
            work: 0,
            scalar: PhantomData,
        }
    }

    /// The number of nodes added to the level.
    pub(super) fn added(&self) -> usize {
        self.originals.len()
    }

    /// Takes back the nodes added since there were `added`.
    pub(super) fn truncate(&mut self, added: usize) {
        while self.added() > added {
            self.kept.remove(&self.variant(self.nodes.len() as i32 - 1));
            self.nodes.pop();
            self.originals.pop();
        }
    }

    /// The size of a subtree of the level.
    pub(super) fn size(&self, tree: i32) -> Size {
        self.nodes.get(tree as usize).map_or(Size::LEAF, |node| node.0.size())
    }

    /// Runs `then` on a tree that answers like `tree` for every piece of a move inside `region`.
    /// The tree lasts only for the call, unless it is kept.
    pub(super) fn with_pruned<T>(&mut self, tree: i32, region: &Region, then: impl FnOnce(&mut Self, i32) -> T) -> T {
        let drafts = self.drafts.len();
        let pruned = self.prune(tree, region);
        let result = then(self, pruned);
        self.drafts.truncate(drafts);
        result
    }

    fn prune(&mut self, mut tree: i32, region: &Region) -> i32 {
        while tree >= 0 {
            self.work += 1;
            let variant = self.variant(tree);
            if let Some(back) = side::<S>(&self.nodes[variant.original as usize].0, region) {
                tree = variant.children[usize::from(back)];
                continue;
            }
            let children = [self.prune(variant.children[0], region), self.prune(variant.children[1], region)];
            // Between equal leaves a split changes nothing, except for a move that starts in solid.
            // Between equal subtrees it still changes the rounding.
            if children[0] == children[1] && children[0] < 0 {
                return children[0];
            }
            if children != variant.children {
                self.drafts.push(Variant { children, ..variant });
                return DRAFT + self.drafts.len() as i32 - 1;
            }
            break;
        }
        tree
    }

    /// Makes a tree part of the level.
    pub(super) fn keep(&mut self, tree: i32) -> i32 {
        if tree < DRAFT {
            return tree;
        }
        let Variant { original, children: [front, back] } = self.variant(tree);
        let variant = Variant { original, children: [self.keep(front), self.keep(back)] };
        self.work += 2;
        if let Some(&kept) = self.kept.get(&variant) {
            return kept;
        }
        let size = Size::above(self.size(variant.children[0]), self.size(variant.children[1]));
        self.nodes.push(AlignedNode(self.nodes[original as usize].0.with_children(variant.children, size)));
        self.originals.push(original);
        self.kept.insert(variant, self.nodes.len() as i32 - 1);
        self.nodes.len() as i32 - 1
    }

    fn variant(&self, tree: i32) -> Variant {
        if tree >= DRAFT {
            return self.drafts[(tree - DRAFT) as usize];
        }
        let node = &self.nodes[tree as usize].0;
        let added = (tree as usize).checked_sub(self.nodes.len() - self.added());
        let original = added.map_or(tree as u32, |added| self.originals[added]);
        Variant { original, children: [node.child(false), node.child(true)] }
    }
}

/// Whether the backend finds the whole region behind the node's plane, or in front; `None` if it may be both.
#[inline]
fn side<S: Scalar>(node: &Node, region: &Region) -> Option<bool> {
    /// Five roundings of an `f32` dot product, relative to the sum of its terms' magnitudes.
    const RELATIVE_ERROR: f64 = 1.0 / (1 << 21) as f64;
    /// The robust profile heeds planes within 1/64 unit. This also covers fixed-point rounding.
    const CLEARANCE: f64 = 1.0 / 32.0;

    let (normal, dist) = exact_plane::<S>(node);
    let (mut middle, mut spread) = (-dist, CLEARANCE);
    for ((n, centre), radius) in normal.into_iter().zip(region.centre).zip(region.radius) {
        middle += n * centre;
        spread += n.abs() * (radius + (centre.abs() + radius) * RELATIVE_ERROR);
    }
    (middle.abs() > spread).then_some(middle < 0.0)
}
