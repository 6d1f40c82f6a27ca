//! A [glance](super::glance) at a vertical move, as when a monster looks for the floor.
//!
//! Every point of such a move has the same x and y. So an upright plane never splits it, and one point tells its side.
//! A level plane needs only the two heights. That leaves the slopes to be measured in full.

use super::Contents;
use super::glance::{Glance, Splits};
use super::piece::{Approach, Ends};
use super::raw::Node;
use super::tree::TreeView;
use crate::scalar::{Number, Quad, Scalar, Side};

impl<const DEPTH: usize, const F32_TIES: bool> TreeView<'_, DEPTH, F32_TIES> {
    /// The start of the check of a vertical move.
    #[inline(always)]
    pub(super) fn plumb<S: Scalar>(nodes: &[Node], root: i32, (from, to): Ends<S>) -> Glance<S> {
        let [x, y, height] = from.at();
        let mut splits = Splits::<S>::none(to);
        let mut child = root;
        while let Some(node) = nodes.get(child as u32 as usize) {
            let (normal, dist) = (node.plane::<S>().normal, node.dist::<S>());
            let stop = splits.stop();
            if node.axis() == Some(2) {
                let end_height = stop.at()[2];
                // A branch for each side lets the CPU fetch the next node early.
                if height >= dist {
                    if end_height < dist {
                        let t = S::crossing_from(false, height, end_height, dist);
                        splits.add(node, Approach::new(child, false), from, t);
                    }
                    child = node.child(false);
                } else {
                    if end_height >= dist {
                        let t = S::crossing_from(true, height, end_height, dist);
                        splits.add(node, Approach::new(child, true), from, t);
                    }
                    child = node.child(true);
                }
            } else if normal[2] == S::Unit::ZERO {
                child = node.child(x.scaled(normal[0]) + y.scaled(normal[1]) < dist);
            } else {
                let (side, near, far) = from.side(stop, node.plane_words(), S::HALF_MARGIN);
                let back = near < dist;
                if back != (far < dist) {
                    splits.add(node, Approach::new(child, back), from, S::crossing(near, far, dist));
                } else if side != Side::FRONT && side != Side::BACK {
                    return Glance::Undecided(root);
                }
                child = node.child(back);
            }
        }
        Self::conclude(nodes, &splits, Contents(child), root)
    }
}
