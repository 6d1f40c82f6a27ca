//! The quick way through a tree, which decides most moves of real play with no stack.
//!
//! Most moves cross no plane, or meet solid right behind the first one that they reach. A glance follows the start of
//! the move down to its leaf, and remembers only the last split on the way.
//!
//! The engines would then look the point of contact up from the root, in case it lies in solid. A glance need not.
//! Rounding in [`MAX_SPLITS`] splits can shift that point, and its distance from a plane, by less than 1/64 unit in all.
//! It lies 1/32 short of each plane that split the move, and between two ends that are at least 1/64 clear of the others.
//! This holds among unit normals, for a move of a few hundred units at most, within ±16,384.

use super::Contents;
use super::piece::{Approach, Ends, Impact};
use super::raw::Node;
use super::tree::TreeView;
use crate::scalar::{Quad, Scalar};

/// The most times that a glance cuts a move short.
const MAX_SPLITS: u32 = 4;

/// What the way to a move's first leaf tells.
pub(super) enum Glance<S: Scalar> {
    /// The whole move lies in one leaf with these contents, which are not solid.
    Clear(Contents),
    /// It went from an empty leaf straight into solid.
    Stopped(Impact<S>),
    /// The check must go on from this child, which the move reaches with no split.
    Undecided(i32),
}

impl<const DEPTH: usize, const F32_TIES: bool> TreeView<'_, DEPTH, F32_TIES> {
    /// The start of a check.
    #[inline(always)]
    pub(super) fn glance<S: Scalar>(self, root: i32, ends: Ends<S>) -> Glance<S> {
        Self::glance_at(self.parts.nodes, root, ends, !cfg!(small))
    }

    /// The start of a check in any nodes. Without `looks_below` it takes less code, and decides only a split that
    /// has a leaf on each side.
    #[inline(always)]
    pub(super) fn glance_at<S: Scalar>(nodes: &[Node], root: i32, (from, to): Ends<S>, looks_below: bool) -> Glance<S> {
        let clearance = Some(S::HALF_MARGIN);
        let mut child = root;
        let Some((mut node, mut near, mut far)) = Self::descend::<S>(nodes, &mut child, (from, to), clearance) else {
            return if child == Contents::SOLID.0 { Glance::Undecided(child) } else { Glance::Clear(Contents(child)) };
        };
        let undecided = Glance::Undecided(child);
        let mut stop = to;
        for _ in 0..MAX_SPLITS {
            let dist = node.dist::<S>();
            let back = near < dist;
            let (before, beyond) = (node.child(back), node.child(!back));
            let is_surface = (before == Contents::EMPTY.0) & (beyond == Contents::SOLID.0);
            if (back == (far < dist)) | !(is_surface | looks_below) {
                break;
            }
            stop = from.towards(stop, S::crossing(near, far, dist));
            let stopped = Glance::Stopped(Impact { stop, approach: Approach::new(child, back) });
            if is_surface {
                return stopped;
            }
            child = before;
            (node, near, far) = match Self::descend::<S>(nodes, &mut child, (from, stop), clearance) {
                Some(next) => next,
                None if child == Contents::EMPTY.0 && Self::leaf_at::<S>(nodes, beyond, stop) == Contents::SOLID => {
                    return stopped;
                }
                None => break,
            };
        }
        undecided
    }
}
