//! The walk of a move that has more splits pending than the stack holds.
//!
//! It goes down from the root again for each leaf, and remembers only which splits on the way it has crossed. So a
//! deep tree costs one bit of memory for each level, and only such rare moves pay for it in time.

use super::piece::{Approach, Contact, Ends, Flags, Split, Walk};
use super::raw::Node;
use super::tree::TreeView;
use super::{Contents, MAX_DEPTH};
use crate::scalar::{Quad, Scalar};

/// For each split on the way to a leaf, from the root down, whether the walk is on its far side.
struct Crossings([u32; MAX_DEPTH / 32]);

impl Crossings {
    fn is_crossed(&self, split: usize) -> bool {
        self.0.get(split / 32).is_some_and(|word| word >> (split % 32) & 1 != 0)
    }

    /// Goes over to the far side of a split, where none below it has been crossed yet.
    fn cross(&mut self, split: usize) {
        if let Some([word, below @ ..]) = self.0.get_mut(split / 32..) {
            let bit = 1 << (split % 32);
            *word = *word & (bit - 1) | bit;
            below.fill(0);
        }
    }
}

impl<const DEPTH: usize, const F32_TIES: bool> TreeView<'_, DEPTH, F32_TIES> {
    /// Gives the bits of the usual walk. `contact` keeps the last plane that the move crossed.
    #[cold]
    #[inline(never)]
    pub(super) fn walk_without_stack<'a, S: Scalar>(
        nodes: &[Node],
        root: i32,
        ends: &Ends<S>,
        contact: &'a mut Contact<S>,
    ) -> Walk<&'a Contact<S>> {
        let mut crossings = Crossings([0; _]);
        let mut flags = Flags::NONE;
        loop {
            let (mut from, mut to) = *ends;
            let mut child = root;
            let mut splits = 0;
            let mut deepest_pending = None;
            while let Some(node) = nodes.get(child as u32 as usize) {
                let (near, far) = Self::both_along::<S>(node, &from, &to);
                let dist = node.dist();
                let mut back = near < dist;
                if back != (far < dist) {
                    let stop = from.towards(to, S::crossing(near, far, dist));
                    if crossings.is_crossed(splits) {
                        *contact = Contact { split: Split { from, to, approach: Approach::new(child, back) }, stop };
                        from = stop;
                        back = !back;
                    } else {
                        to = stop;
                        deepest_pending = Some(splits);
                    }
                    splits += 1;
                }
                child = node.child(back);
            }

            if child != Contents::SOLID.0 {
                flags.pass(child);
            } else if flags == Flags::NONE {
                flags = Flags::START_SOLID;
            } else {
                return Walk { flags, impact: (!flags.is_all_solid()).then_some(contact) };
            }
            match deepest_pending {
                Some(split) => crossings.cross(split),
                None => return Walk { flags, impact: None },
            }
        }
    }
}
