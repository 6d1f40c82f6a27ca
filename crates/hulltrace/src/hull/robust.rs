//! The robust profile's check of one tree.
//!
//! The engines split a move 1/32 unit short of every plane and go on from the rounded split point, so
//! the order of nodes decides what is hit. This walk measures the move's own two ends at every node and
//! splits only its time, exactly where it crosses. It meets leaves in their true order, and the margin
//! is applied once, to the plane through which the move enters solid.

use super::Contents;
use super::pending::MAX_PENDING;
use super::piece::{Approach, Ends, Flags, Stop, ends};
use super::raw::Node;
use super::tree::TreeView;
use crate::geometry::{stretch, sub};
use crate::scalar::{Number, Quad, Scalar};

/// What ends a move in one body.
#[derive(Clone, Copy)]
pub(super) struct Obstruction<S: Scalar> {
    pub(super) when: When<S::Unit>,
    /// The fraction at which to stop.
    pub(super) stop: S::Unit,
    pub(super) flags: Flags,
    pub(super) approach: Option<Approach>,
}

/// Of two obstructions, the lesser comes first. Every field always has a value, so that a memory checker finds
/// nothing to report in what the optimiser reads early.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct When<U>(Kind, U);

/// In order of precedence.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    StartsInside,
    /// The move enters solid at the fraction.
    Enters,
    /// It only ends too close to a surface, and must stop at the fraction.
    Nears,
    Never,
}

impl<U: Number> When<U> {
    pub(super) const NEVER: Self = Self(Kind::Never, U::ONE);

    /// No body beyond this fraction can come first.
    pub(super) fn reach(self) -> U {
        if self.0 == Kind::Enters { self.1 } else { U::ONE }
    }
}

/// A plane that the move crosses, and the fraction of the move at which it does.
type Crossing<S> = (Approach, <S as Scalar>::Unit);

/// The crossings that lie ahead of the current leaf, the soonest last.
struct Crossings<S: Scalar, const STACK: usize> {
    nearest: heapless::Vec<Crossing<S>, STACK>,
    /// Whether later ones were dropped for lack of room.
    has_forgotten: bool,
}

impl<S: Scalar, const STACK: usize> Crossings<S, STACK> {
    /// Keeps a crossing in a tree at most `DEPTH` deep, if it comes before the current piece ends.
    #[inline(always)]
    fn offer<const DEPTH: usize>(&mut self, (approach, time): Crossing<S>) {
        if self.nearest.last().is_none_or(|&(_, ends)| time < ends) {
            if DEPTH > STACK && self.nearest.is_full() {
                self.nearest.clear();
                self.has_forgotten = true;
            }
            let _ = self.nearest.push((approach, time));
        }
    }

    /// Finds the dropped crossings again, on the way from the root to the one that is being entered.
    #[cold]
    #[inline(never)]
    fn recall<const DEPTH: usize>(&mut self, nodes: &[Node], root: i32, (from, to): Ends<S>, entered: Crossing<S>) {
        let (entered, begins) = entered;
        self.has_forgotten = false;
        let mut child = root;
        while let Some(node) = nodes.get(child as u32 as usize) {
            let (near, far) = node.both_along::<S>(&from, &to);
            let dist = node.dist();
            let mut back = near < dist;
            let approach = Approach::new(child, back);
            if approach.0 == entered.0 {
                return;
            }
            if back != (far < dist) {
                // Of two crossings at the same time, the one nearer the root comes first.
                let time = S::reaching(near, far, dist, S::ZERO);
                if time <= begins {
                    back = !back;
                } else {
                    self.offer::<DEPTH>((approach, time));
                }
            }
            child = node.child(back);
        }
    }
}

impl<const DEPTH: usize> TreeView<'_, DEPTH> {
    /// For points in range, from a `root` that serves them.
    #[inline(always)]
    pub(super) fn obstruction<S: Scalar>(self, root: i32, start: [S; 3], end: [S; 3]) -> Option<Obstruction<S>> {
        if DEPTH <= MAX_PENDING {
            self.obstruction_with::<S, DEPTH>(root, start, end)
        } else {
            self.obstruction_with::<S, MAX_PENDING>(root, start, end)
        }
    }

    /// The first obstruction, found with room for `STACK` pending crossings.
    #[inline(never)]
    fn obstruction_with<S: Scalar, const STACK: usize>(
        self,
        root: i32,
        start: [S; 3],
        end: [S; 3],
    ) -> Option<Obstruction<S>> {
        let nodes = self.parts.nodes;
        let (from, to) = ends(start, end);
        let mut pending = Crossings::<S, STACK> { nearest: heapless::Vec::new(), has_forgotten: false };
        let mut entered = None::<Crossing<S>>;
        let mut child = root;
        let mut flags = Flags::NONE;
        loop {
            while let Some(node) = nodes.get(child as u32 as usize) {
                let (near, far) = node.both_along::<S>(&from, &to);
                let dist = node.dist();
                let mut back = near < dist;
                if back != (far < dist) {
                    // The first piece always follows the start, and the last the end, as a lookup would.
                    let time = S::reaching(near, far, dist, S::ZERO);
                    if entered.is_some_and(|(_, begins)| time < begins) {
                        back = !back;
                    } else {
                        pending.offer::<DEPTH>((Approach::new(child, back), time));
                    }
                }
                child = node.child(back);
            }

            if child == Contents::SOLID.0 {
                let Some((approach, time)) = entered else {
                    let mut flags = Flags::START_SOLID;
                    match Self::leaf_at::<S>(nodes, root, &to) {
                        Contents::SOLID => {}
                        leaf => flags.pass(leaf.0),
                    }
                    let stop = S::Unit::ZERO;
                    return Some(Obstruction { when: When(Kind::StartsInside, stop), stop, flags, approach: None });
                };
                let stop = stop_before::<S>(approach.node(nodes)?, from, to);
                return Some(Obstruction { when: When(Kind::Enters, time), stop, flags, approach: Some(approach) });
            }
            flags.pass(child);
            entered = pending.nearest.pop();
            let Some(crossing) = entered else {
                break;
            };
            if DEPTH > STACK && pending.has_forgotten && pending.nearest.is_empty() {
                pending.recall::<DEPTH>(nodes, root, (from, to), crossing);
            }
            child = crossing.0.beyond(nodes);
        }
        let (stop, approach) = self.has_unit_normals.then(|| Self::nearest_surface::<S>(nodes, root, from, to))??;
        Some(Obstruction { when: When(Kind::Nears, stop), stop, flags, approach: Some(approach) })
    }

    /// Of the surfaces that a free move closes on to within 1/64 unit, the one that stops it first.
    ///
    /// Without this, small steps would creep right up to a wall, where the slightest mismatch at a join is an
    /// obstacle. A plane is a surface where it has open space on this side and solid on the other.
    fn nearest_surface<S: Scalar>(
        nodes: &[Node],
        root: i32,
        from: Stop<S>,
        to: Stop<S>,
    ) -> Option<(S::Unit, Approach)> {
        let mut child = root;
        let mut nearest = None::<(S::Unit, Approach)>;
        while let Some(node) = nodes.get(child as u32 as usize) {
            let (near, far) = node.both_along::<S>(&from, &to);
            let dist = node.dist::<S>();
            let back = far < dist;
            let closing = if back {
                near < far && far > dist - S::HALF_MARGIN
            } else {
                near > far && far < dist + S::HALF_MARGIN
            };
            if closing {
                let foot = Quad::new(sub(to.at(), stretch(node.plane::<S>().normal, far - dist)), S::Unit::ZERO);
                let is_solid = |back| Self::leaf_at::<S>(nodes, node.child(back), &foot) == Contents::SOLID;
                let stop = stop_before::<S>(node, from, to);
                if is_solid(!back) && !is_solid(back) && nearest.is_none_or(|(first, _)| stop < first) {
                    nearest = Some((stop, Approach::new(child, back)));
                }
            }
            child = node.child(back);
        }
        nearest
    }
}

/// The fraction at which a move is 1/32 unit short of a plane that it heads for, or 0 if it starts nearer.
fn stop_before<S: Scalar>(node: &Node, from: Stop<S>, to: Stop<S>) -> S::Unit {
    let (near, far) = node.both_along::<S>(&from, &to);
    S::reaching(near, far, node.dist(), S::HALF_MARGIN + S::HALF_MARGIN)
}
