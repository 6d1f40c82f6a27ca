//! The hull check: one move through one tree.
//!
//! This is the whole algorithm, in the plain recursive form that the engines give it:
//!
//! ```
//! enum Tree { Empty, Solid, Node { normal: [f32; 3], dist: f32, front: Box<Tree>, back: Box<Tree> } }
//!
//! /// A point of the move, and its fraction of the move.
//! type Stop = [f32; 4];
//!
//! enum Outcome { Passed, Trapped, Hit(Stop) }
//!
//! fn distance(at: Stop, normal: [f32; 3], dist: f32) -> f32 {
//!     (at[0] * normal[0] + at[1] * normal[1]) + at[2] * normal[2] - dist
//! }
//!
//! fn is_solid(tree: &Tree, at: Stop) -> bool {
//!     match tree {
//!         Tree::Node { normal, dist, back, .. } if distance(at, *normal, *dist) < 0.0 => is_solid(back, at),
//!         Tree::Node { front, .. } => is_solid(front, at),
//!         leaf => matches!(leaf, Tree::Solid),
//!     }
//! }
//!
//! fn visit(root: &Tree, tree: &Tree, from: Stop, to: Stop, has_been_free: &mut bool) -> Outcome {
//!     let Tree::Node { normal, dist, front, back } = tree else {
//!         *has_been_free |= matches!(tree, Tree::Empty);
//!         return Outcome::Passed;
//!     };
//!     let (a, b) = (distance(from, *normal, *dist), distance(to, *normal, *dist));
//!     let (near, far) = if a < 0.0 { (back, front) } else { (front, back) };
//!     if (a < 0.0) == (b < 0.0) {
//!         return visit(root, near, from, to, has_been_free);
//!     }
//!
//!     // Split the piece 1/32 unit short of the plane. Visit the near side, and then the far side unless it is solid.
//!     let at = |t: f32| -> Stop { core::array::from_fn(|i| (to[i] - from[i]) * t + from[i]) };
//!     let mut t = ((a.abs() - 1.0 / 32.0) / (a - b).abs()).clamp(0.0, 1.0);
//!     let mut split = at(t);
//!     match visit(root, near, from, split, has_been_free) {
//!         Outcome::Passed if !is_solid(far, split) => return visit(root, far, split, to, has_been_free),
//!         Outcome::Passed if !*has_been_free => return Outcome::Trapped,
//!         Outcome::Passed => {}
//!         ended => return ended,
//!     }
//!
//!     // The contact can itself lie in solid. Back it up, for as long as the piece lasts.
//!     while is_solid(root, split) && t - 0.05 >= 0.0 {
//!         t -= 0.05;
//!         split = at(t);
//!     }
//!     Outcome::Hit(split)
//! }
//!
//! let floor = Tree::Node { normal: [0.0, 0.0, 1.0], dist: 0.0, front: Tree::Empty.into(), back: Tree::Solid.into() };
//! let drop = visit(&floor, &floor, [0.0, 0.0, 8.0, 0.0], [0.0, 0.0, -8.0, 1.0], &mut false);
//! assert!(matches!(drop, Outcome::Hit([0.0, 0.0, 0.03125, _])));
//! ```
//!
//! The code below gives the same bits, and differs in three ways:
//!
//! - [`TreeView::walk`] keeps the far sides on a stack of [`Pending`] splits. A visit always follows its start point first, so
//!   the first leaf of the far visit says whether that side is solid, and one descent serves for both.
//! - The root is usually a cell of the index, which lacks the planes that the move cannot meet.
//! - [`TreeView::glance`] answers most short and vertical moves before any stack is set up.

use super::Contents;
use super::pending::{MAX_PENDING, Pending};
use super::piece::{Approach, Contact, Ends, Flags, Impact, Split, Stop, Walk};
use super::raw::Node;
use super::trail::{CLEARANCE, TRAIL_SPLITS, Trail};
use super::tree::TreeView;
use crate::scalar::{Number, Quad, Scalar, Side};

impl<const DEPTH: usize, const F32_TIES: bool> TreeView<'_, DEPTH, F32_TIES> {
    /// The hull check, for points in range, from a `root` that serves them. It starts at `child`: the
    /// root, or a child that the move reaches with no split.
    #[inline(always)]
    pub(super) fn check<S: Scalar>(self, root: i32, child: i32, ends: &Ends<S>) -> Walk<Impact<S>> {
        if cfg!(small) && DEPTH <= MAX_PENDING {
            self.check_with::<S, DEPTH, 0>(root, child, ends)
        } else if !cfg!(small) && child == Contents::SOLID.0 {
            Walk { flags: Flags::START_SOLID, impact: None }
        } else if !cfg!(small) && S::FLOAT {
            // A trail pays on a host, whose lookups may miss its caches.
            self.check_with::<S, MAX_PENDING, TRAIL_SPLITS>(root, child, ends)
        } else {
            self.check_with::<S, MAX_PENDING, 0>(root, child, ends)
        }
    }

    /// The hull check with room for `STACK` pending splits and a trail of `TRAIL` splits.
    #[inline(never)]
    fn check_with<S: Scalar, const STACK: usize, const TRAIL: usize>(
        self,
        mut root: i32,
        mut child: i32,
        ends: &Ends<S>,
    ) -> Walk<Impact<S>> {
        let nodes = self.parts.nodes;
        loop {
            let mut contact = Contact::at_start(ends);
            let mut trail = Trail::new(self.has_unit_normals);
            let Walk { flags, impact } = Self::walk::<S, STACK, TRAIL>(nodes, child, ends, &mut contact, &mut trail);

            // The index merges neighbouring solid leaves, which can let a move out that the plain tree traps.
            if flags.has_left_solid() && root != self.plain_root() {
                root = self.plain_root();
                child = root;
                continue;
            }
            let Some(contact) = impact else {
                return Walk { flags, impact: None };
            };
            let is_behind = |node: &Node| Self::is_behind::<S>(node, &contact.stop);
            let contents = if trail.leads_to_near_side(nodes, is_behind) {
                Contents::EMPTY
            } else {
                Self::leaf_at::<S>(nodes, self.root_at(root, contact), &contact.stop)
            };
            return Walk { flags, impact: Some(self.settle(contact, contents)) };
        }
    }

    /// Walks a move through a tree at most `DEPTH` nodes deep, visiting each leaf at most once. `contact` keeps the last
    /// plane that the move crossed, which is the impact if there is one.
    #[inline(always)]
    fn walk<'a, S: Scalar, const STACK: usize, const TRAIL: usize>(
        nodes: &[Node],
        root: i32,
        ends: &Ends<S>,
        contact: &'a mut Contact<S>,
        trail: &mut Trail<TRAIL>,
    ) -> Walk<&'a Contact<S>> {
        let Contact { split, stop: from } = contact;
        let mut to = ends.1;
        let mut pending = Pending::<S, STACK>::new(ends);
        let mut child = root;
        let mut flags = Flags::NONE;
        let mut crossed = false;
        'walk: loop {
            let clearance = (TRAIL > 0).then(|| S::from_int(CLEARANCE));
            while let Some((node, near, far)) = Self::descend::<S>(nodes, &mut child, (from, &to), clearance) {
                let dist = node.dist();
                let back = near < dist;
                if TRAIL > 0 && back == (far < dist) {
                    trail.graze(node);
                } else if DEPTH > STACK && pending.is_full() {
                    break 'walk;
                } else {
                    let approach = Approach::new(child, back);
                    trail.cut(approach);
                    pending.push(from, &mut to, approach, S::crossing(near, far, dist));
                }
                child = node.child(back);
            }

            if child != Contents::SOLID.0 {
                flags.pass(child);
            } else if !crossed {
                flags = Flags::START_SOLID;
            } else {
                return Walk { flags, impact: (!flags.is_all_solid()).then_some(contact) };
            }

            if !pending.pop(split) {
                return Walk { flags, impact: None };
            }
            // The piece just finished ends where the split was made.
            *from = to;
            to = split.to;
            child = split.approach.beyond(nodes);
            trail.cross();
            crossed = true;
        }
        trail.forget();
        Self::walk_without_stack(nodes, root, ends, contact)
    }

    /// Moves `child` down past the planes that have both ends of a piece on one side, and at `clearance` if one is given.
    /// Returns the first node that does not, and how far the ends lie along its normal, or `None` at a leaf.
    #[inline(always)]
    pub(super) fn descend<'a, S: Scalar>(
        nodes: &'a [Node],
        child: &mut i32,
        (from, to): (&Stop<S>, &Stop<S>),
        clearance: Option<S>,
    ) -> Option<(&'a Node, S, S)> {
        loop {
            // Contents are negative, so the bounds check is also the test for a leaf.
            let node = nodes.get(*child as u32 as usize)?;
            if Stop::<S>::IS_VECTOR {
                let (side, near, far) = from.side(*to, node.plane_words(), clearance.unwrap_or(S::ZERO));
                if side == Side::FRONT {
                    *child = node.child(false);
                } else if side == Side::BACK {
                    *child = node.child(true);
                } else {
                    return Some((node, near, far));
                }
                continue;
            }
            let (near, far) = Self::both_along::<S>(node, from, to);
            let dist = node.dist::<S>();
            let (front, back) = clearance.map_or((dist, dist), |clearance| (dist + clearance, dist - clearance));
            // A branch for each side lets the CPU fetch the next node early.
            if near >= front {
                if far < front {
                    return Some((node, near, far));
                }
                *child = node.child(false);
            } else if (clearance.is_none() || near < back) && far < back {
                *child = node.child(true);
            } else {
                return Some((node, near, far));
            }
        }
    }

    /// Backs a contact that lies in the leaf `contents` out of any solid.
    #[inline(always)]
    pub(super) fn settle<S: Scalar>(self, contact: &Contact<S>, contents: Contents) -> Impact<S> {
        let stop = if contents == Contents::SOLID { self.back_up(contact.split, contact.stop) } else { contact.stop };
        Impact { stop, approach: contact.split.approach }
    }

    /// Steps back along the piece, at most 20 times. Like the engines, it may fail and stay in solid.
    #[cold]
    #[inline(never)]
    fn back_up<S: Scalar>(self, Split { from, to, approach }: Split<S>, mut stop: Stop<S>) -> Stop<S> {
        let Some(node) = approach.node(self.parts.nodes) else {
            return stop;
        };
        let (near, far) = Self::both_along::<S>(node, &from, &to);
        let mut t = S::crossing(near, far, node.dist());
        loop {
            t = self.profile.rules().back_up.before::<S>(t);
            if t < S::Unit::ZERO {
                return stop;
            }
            stop = from.towards(to, t);
            if self.contents::<S>(stop) != Contents::SOLID {
                return stop;
            }
        }
    }
}
