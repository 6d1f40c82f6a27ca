//! The part of a tree that matters within a small region.
//!
//! A plane that misses a region has both ends of every move in it on one side, so no such move is split there. A tree
//! without those planes gives the same bits. The index holds such trees for a whole level, and a [`Patch`] holds one.

use super::Contents;
use super::bounds::Bounds;
use super::piece::Ends;
use super::raw::{Node, Word};
use crate::geometry::{Aabb, each};
use crate::scalar::{Number, Quad, Scalar};
use zerocopy::FromZeros;

/// The most nodes that cutting a patch visits, which bounds its cost.
const MAX_VISITS: usize = 96;

/// Whether the backend finds the whole region behind the node's plane, or in front; `None` if it may be both.
///
/// Each backend's rounding keeps the order of numbers, so no point of the region measures beyond these two corners.
#[inline(always)]
pub(super) fn side<S: Scalar>(node: &Node, region: &Aabb<S>) -> Option<bool> {
    // The robust profile heeds planes within 1/64 unit.
    let clearance = S::HALF_MARGIN + S::HALF_MARGIN;
    let (least, most) = match node.axis() {
        Some(axis) => (region.min[axis], region.max[axis]),
        None => {
            let normal = node.plane::<S>().normal;
            let rises = each(|axis| normal[axis] >= S::Unit::ZERO);
            let lowest = each(|axis| if rises[axis] { region.min[axis] } else { region.max[axis] });
            let highest = each(|axis| if rises[axis] { region.max[axis] } else { region.min[axis] });
            (S::dot(lowest, normal), S::dot(highest, normal))
        }
    };
    let is_behind = most < node.dist::<S>() - clearance;
    (is_behind | (least > node.dist::<S>() + clearance)).then_some(is_behind)
}

/// Which leaves a tree must tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaves {
    All,
    /// Solid counts as empty, so that a dry place has no planes.
    Liquids,
}

/// The first node below `root` whose plane meets a region, or the leaf that holds all of it, and the nodes visited.
#[cfg_attr(not(small), inline(always))]
#[cfg_attr(small, inline(never))]
pub(super) fn descend<S: Scalar>(nodes: &[Node], root: i32, region: &Aabb<S>, leaves: Leaves) -> (i32, usize) {
    let mut child = root;
    let mut visits = 1;
    while let Some(node) = nodes.get(child as u32 as usize) {
        if leaves == Leaves::Liquids && node.is_dry() {
            return (Contents::EMPTY.0, visits);
        }
        let Some(is_behind) = side(node, region) else {
            break;
        };
        child = node.child(is_behind);
        visits += 1;
    }
    if leaves == Leaves::Liquids && child == Contents::SOLID.0 { (Contents::EMPTY.0, visits) } else { (child, visits) }
}

/// A tree that answers for the moves within a region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Local<'a, S> {
    pub(super) nodes: &'a [Node],
    pub(super) root: i32,
    pub(super) region: Aabb<S>,
}

impl<S: Scalar> Local<'_, S> {
    /// Answers for nothing.
    pub(super) const NOWHERE: Self = Self { nodes: &[], root: Contents::SOLID.0, region: nowhere() };

    #[inline(always)]
    pub(super) fn holds(&self, (from, to): Ends<S>) -> bool {
        from.both_within(to, self.region.min, self.region.max)
    }
}

/// A box that holds no point.
const fn nowhere<S: Scalar>() -> Aabb<S> {
    Aabb { min: [S::ONE; 3], max: [S::ZERO; 3] }
}

/// A copy of at most `NODES` nodes of a tree, which answers for a region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch<S, const NODES: usize> {
    region: Aabb<S>,
    root: i32,
    /// Whether `root` is one of the copies. If the region had too many planes, it is a node of the level.
    is_copied: bool,
    nodes: [Node; NODES],
}

impl<S: Scalar, const NODES: usize> Patch<S, NODES> {
    pub(super) fn new() -> Self {
        Self { region: nowhere(), root: Contents::SOLID.0, is_copied: true, nodes: FromZeros::new_zeroed() }
    }

    /// Visits the addresses of its region, its root and the first `count` of its nodes.
    #[inline(always)]
    pub(super) fn visit_start(&self, count: usize, visit: &mut impl FnMut(*const u8)) {
        visit((&raw const self.region).cast());
        visit((&raw const self.root).cast());
        visit((&raw const self.is_copied).cast());
        // Two nodes fill a line of a processor's cache.
        self.nodes.iter().take(count).step_by(2).for_each(|node| visit((&raw const *node).cast()));
    }

    /// Makes it answer for nothing.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.region = nowhere();
    }

    /// The tree, given the nodes that it was cut from.
    #[inline(always)]
    pub(super) fn local<'a>(&'a self, level: &'a [Node]) -> Local<'a, S> {
        Local { nodes: if self.is_copied { &self.nodes } else { level }, root: self.root, region: self.region }
    }

    /// Makes it answer for an area that `root` serves.
    #[inline(always)]
    pub(super) fn cut(&mut self, level: &[Node], root: i32, area: Bounds, leaves: Leaves) {
        self.region = area.region();
        (self.root, self.is_copied) = cut(level, root, &self.region, leaves, &mut self.nodes);
    }
}

/// Returns the root for a region, and whether it is one of `copies`.
#[inline(never)]
fn cut<S: Scalar>(level: &[Node], root: i32, region: &Aabb<S>, leaves: Leaves, copies: &mut [Node]) -> (i32, bool) {
    let (top, _) = descend(level, root, region, leaves);
    copy(level, top, region, leaves, copies).map_or((top, false), |copied| (copied, true))
}

/// Copies the nodes whose planes meet a region, each before its children. Returns their root, unless they are too many.
#[inline(always)]
fn copy<S: Scalar>(level: &[Node], top: i32, region: &Aabb<S>, leaves: Leaves, copies: &mut [Node]) -> Option<i32> {
    // The copies whose children are still the level's, each with the side that is being copied.
    let mut unfinished = heapless::Vec::<(u8, bool), 32>::new();
    let mut count = 0;
    let mut visits = 0;
    let mut child = top;
    loop {
        if let Some(node) = level.get(child as u32 as usize) {
            *copies.get_mut(count)? = *node;
            unfinished.push((count as u8, false)).ok()?;
            count += 1;
        } else {
            let mut finished = child;
            loop {
                let Some((number, back)) = unfinished.last_mut() else {
                    return Some(finished);
                };
                let parent = copies.get_mut(usize::from(*number))?;
                parent.children[usize::from(*back)] = Word::from_signed(finished);
                if !core::mem::replace(back, true) {
                    break;
                }
                // Between equal leaves a split changes nothing, except for a move that starts in solid.
                if parent.child(false) == finished {
                    count = usize::from(*number);
                } else {
                    finished = i32::from(*number);
                }
                unfinished.pop();
            }
        }
        let &(number, back) = unfinished.last()?;
        let (next, more) = descend(level, copies.get(usize::from(number))?.child(back), region, leaves);
        child = next;
        visits += more;
        if visits > MAX_VISITS {
            return None;
        }
    }
}
