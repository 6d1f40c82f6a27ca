//! The quick way through a tree, which decides most moves of real play with no stack.
//!
//! Most moves cross no plane, or meet solid right behind the first one that they reach. A glance follows the start of
//! the move down to its leaf, and remembers only the last split on the way.
//!
//! The engines would then look the point of contact up from the root, in case it lies in solid. A glance need not.
//! Rounding in [`MAX_SPLITS`] splits can shift that point, and its distance from a plane, by less than 1/64 unit in all.
//! It lies 1/32 short of each plane that split the move, and between two ends that are at least 1/64 clear of the other
//! slanted planes. Rounding never takes it across an axial plane. This holds among unit normals, for a move of a few
//! hundred units at most, within ±16,384.

use super::Contents;
use super::piece::{Approach, Ends, Impact, Stop};
use super::raw::Node;
use super::tree::TreeView;
use crate::scalar::{Number, Quad, Scalar};

/// The most times that a glance cuts a move short.
const MAX_SPLITS: u32 = 4;

/// What the way to a move's first leaf tells.
pub(crate) enum Glance<S: Scalar> {
    /// The whole move lies in one leaf with these contents, which are not solid.
    Clear(Contents),
    /// It went from an empty leaf straight into solid.
    Stopped(Impact<S>),
    /// The check must go on from this child, which the move reaches with no split.
    Undecided(i32),
}

/// What a glance remembers of the splits that it has made.
pub(super) struct Splits<S: Scalar> {
    count: u32,
    /// Where the move has been cut short, and by which node.
    last: Impact<S>,
    /// The far side of that node.
    beyond: i32,
}

impl<S: Scalar> Splits<S> {
    /// For a move that ends at `to`.
    #[inline(always)]
    pub(super) fn none(to: Stop<S>) -> Self {
        Self { count: 0, last: Impact { stop: to, approach: Approach(0) }, beyond: Contents::EMPTY.0 }
    }

    /// The end of what is left of the move.
    #[inline(always)]
    pub(super) fn stop(&self) -> Stop<S> {
        self.last.stop
    }

    /// Cuts the move short at a node's plane, `t` of the way from its start to its present end.
    #[inline(always)]
    pub(super) fn add(&mut self, node: &Node, approach: Approach, from: Stop<S>, t: S::Unit) {
        self.count += 1;
        self.last = Impact { stop: from.towards(self.stop(), t), approach };
        self.beyond = node.child(!approach.is_from_back());
    }
}

impl<const DEPTH: usize, const F32_TIES: bool> TreeView<'_, DEPTH, F32_TIES> {
    /// The start of a check.
    #[inline(always)]
    pub(super) fn glance<S: Scalar>(self, root: i32, ends: Ends<S>) -> Glance<S> {
        if cfg!(small) {
            self.glance_at_surface(root, ends)
        } else {
            Self::glance_at(self.parts.nodes, root, ends, true)
        }
    }

    /// The start of a check in any nodes. Without `passes_close`, a move that comes within 1/64 unit of a plane and does
    /// not cross it is left undecided.
    #[inline(always)]
    pub(super) fn glance_at<S: Scalar>(
        nodes: &[Node],
        root: i32,
        (from, to): Ends<S>,
        passes_close: bool,
    ) -> Glance<S> {
        let mut child = root;
        let mut first = root;
        let mut splits = Splits::<S>::none(to);
        while let Some((node, near, far)) =
            Self::descend::<S>(nodes, &mut child, (&from, &splits.last.stop), Some(S::HALF_MARGIN))
        {
            if splits.count == 0 {
                first = child;
            }
            let dist = node.dist::<S>();
            let back = near < dist;
            let approach = Approach::new(child, back);
            child = node.child(back);
            if back != (far < dist) {
                let t = S::crossing(near, far, dist);
                splits.add(node, approach, from, t);
                // Nothing is left of the move but its start, if the mover rests on this plane.
                if cfg!(small) && t == S::Unit::ZERO {
                    child = Self::leaf_below::<S>(nodes, child, &from).0;
                    break;
                }
            } else if !passes_close || node.axis().is_none() {
                return Glance::Undecided(first);
            }
        }
        Self::conclude(nodes, &splits, Contents(child), first)
    }

    /// What a glance tells that has come to a leaf. The move reaches `first` with no split.
    #[inline(always)]
    pub(super) fn conclude<S: Scalar>(nodes: &[Node], splits: &Splits<S>, leaf: Contents, first: i32) -> Glance<S> {
        if splits.count == 0 {
            return Glance::in_leaf(leaf.0);
        }
        if leaf != Contents::EMPTY || splits.count > MAX_SPLITS {
            return Glance::Undecided(first);
        }
        match Self::leaf_below::<S>(nodes, splits.beyond, &splits.last.stop) {
            Contents::SOLID => Glance::Stopped(splits.last),
            _ => Glance::Undecided(first),
        }
    }

    /// A glance in less code, which decides only a split that has a leaf on each side.
    #[inline(always)]
    fn glance_at_surface<S: Scalar>(self, root: i32, (from, to): Ends<S>) -> Glance<S> {
        let mut child = root;
        let Some((node, near, far)) =
            Self::descend::<S>(self.parts.nodes, &mut child, (&from, &to), Some(S::HALF_MARGIN))
        else {
            return Glance::in_leaf(child);
        };
        let dist = node.dist::<S>();
        let back = near < dist;
        let is_surface = (node.child(back) == Contents::EMPTY.0) & (node.child(!back) == Contents::SOLID.0);
        if (back == (far < dist)) | !is_surface {
            return Glance::Undecided(child);
        }
        let stop = from.towards(to, S::crossing(near, far, dist));
        Glance::Stopped(Impact { stop, approach: Approach::new(child, back) })
    }
}

impl<S: Scalar> Glance<S> {
    /// For a move that reaches a leaf with no split.
    #[inline(always)]
    fn in_leaf(leaf: i32) -> Self {
        if leaf == Contents::SOLID.0 { Self::Undecided(leaf) } else { Self::Clear(Contents(leaf)) }
    }
}
