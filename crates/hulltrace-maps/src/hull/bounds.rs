//! Bounds of a brush model that are safe to cull by, derived from its tree.
//!
//! A walk can register a hit wherever the move touches a solid leaf's cell with each of its planes
//! pushed out by 1/32 unit, plus rounding. The bounds stored in the file promise nothing of the kind.

use super::tables::{AlignedNode, Tables, exact_plane, to_words};
use crate::polytope::{Corners, HalfSpace, NOWHERE, bounds_within, union};
use hulltrace::Scalar;
use hulltrace::hull::Contents;
use hulltrace::hull::raw::MAX_BOUND;
use std::marker::PhantomData;

/// The trace's own margin, in units.
const MARGIN: f64 = 1.0 / 32.0;

/// The most that rounding moves the point of one split along an axis: five half-steps of an `f32` at
/// the edge of the range. The fixed backend rounds far less.
const DRIFT_PER_SPLIT: f64 = 5.0 / 256.0;

/// The most that rounding in distances and their quotient misplaces a split, at the edge of the range.
const SPLIT_ERROR: f64 = 0.125;

/// Steps of work for a whole map; real ones take a few hundred thousand. Past this, bounds get looser.
const WORK: usize = 20_000_000;

/// Bounds every model but the world, which is never culled.
pub(super) fn bound_models<S: Scalar>(tables: &mut Tables) {
    let mut work = WORK;
    for tree in tables.models.iter_mut().skip(1).flat_map(|model| &mut model.trees) {
        let root = tree.root.signed();
        let height = tables.nodes.get(root as usize).map_or(0, |node| node.0.size().height);
        let drift = DRIFT_PER_SPLIT * f64::from(height);
        let mut search = Search::<S> {
            nodes: &tables.nodes,
            drift,
            cuts: Vec::new(),
            found: NOWHERE,
            work: &mut work,
            scalar: PhantomData,
        };
        let range = f64::from(S::RANGE) + drift;
        search.visit(root, [[-range; 3], [range; 3]]);

        // Points drift off the move's line, and fractions drift along it by a little more.
        let pad = 2.5 * drift;
        let [min, max] = search.found;
        let corners = [min.map(|bound| (bound - pad).floor()), max.map(|bound| (bound + pad).ceil())];
        tree.bounds = to_words(corners.map(|corner| corner.map(|bound| (bound as i32).clamp(-MAX_BOUND, MAX_BOUND))));
    }
}

struct Search<'a, S> {
    nodes: &'a [AlignedNode],
    drift: f64,
    /// The slanted planes above the node being visited, pushed out.
    cuts: Vec<HalfSpace>,
    found: Corners,
    work: &'a mut usize,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Search<'_, S> {
    /// Adds the leaves of a subtree that are not empty. `cell` is what the axial planes above it leave.
    fn visit(&mut self, child: i32, cell: Corners) {
        let vanished = (0..3).any(|axis| cell[0][axis] > cell[1][axis]);
        if child == Contents::EMPTY.code() || vanished || union(self.found, cell) == self.found {
            return;
        }
        let cost = if child < 0 { self.cuts.len() * (self.cuts.len() + 6) } else { 1 };
        let Some(left) = self.work.checked_sub(cost) else {
            self.found = union(self.found, cell);
            return;
        };
        *self.work = left;
        let Some(AlignedNode(node)) = self.nodes.get(child as usize) else {
            self.found = union(self.found, bounds_within(cell, &self.cuts));
            return;
        };

        let (normal, dist) = exact_plane::<S>(node);
        let push = MARGIN + (SPLIT_ERROR + self.drift) * normal.iter().map(|n| n.abs()).sum::<f64>();
        let length = normal.iter().map(|n| n * n).sum::<f64>().sqrt();
        for back in [false, true] {
            let (mut cell, cuts) = (cell, self.cuts.len());
            let sign = if back { 1.0 } else { -1.0 };
            match node.axis() {
                Some(axis) if back => cell[1][axis] = cell[1][axis].min(dist + push),
                Some(axis) => cell[0][axis] = cell[0][axis].max(dist - push),
                // A normal of next to no length bounds nothing.
                None if length < 1e-6 => {}
                None => {
                    let cut =
                        HalfSpace { normal: normal.map(|n| sign * n / length), dist: (sign * dist + push) / length };
                    // Far beyond the range, a plane cuts off everything or nothing; bring it near enough to measure.
                    let furthest = f64::from(4 * MAX_BOUND);
                    self.cuts.push(HalfSpace { dist: cut.dist.clamp(-furthest, furthest), ..cut });
                }
            }
            self.visit(node.child(back), cell);
            self.cuts.truncate(cuts);
        }
    }
}
