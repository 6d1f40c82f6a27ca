//! Rules out the nodes, triangles and planes that cannot matter to a move.
//!
//! The mover is a box on the world's axes, so it is the nodes that are turned to meet it. These tests need no
//! normal of length 1 and no division, and they err on the side of meeting, so they decide no answer.

use super::grid::{Grid, fraction_to_bits, to_bits, turned};
use super::raw::{GRID_BITS, Node};
use super::triangle::{Corners, Planes, across, narrowed};
use crate::convex::Cast;
use crate::geometry::each;
use crate::scalar::{FixedUnit, Scalar};
use core::hint::select_unpredictable;

/// Lengths here count steps of 1/256 unit: 16.16 less this many bits. None reaches 2^27.
const COARSE: u32 = 8;

/// The margin of every test, in steps: the sweep's guard of 1/64 unit, and twice as much for rounding.
const SLACK: i64 = 12;

/// Times are fractions of the move with this many bits, which leaves room for a length times a rate.
const TIME_BITS: u32 = 36;

const NEVER: i64 = i64::MAX;

/// A box and its move, prepared for many tests.
pub(super) struct Probe {
    /// The middle of the box at the start, half its size, and its move.
    middle: [i64; 3],
    radius: [i64; 3],
    travel: [i64; 3],
    /// On each axis, the time that a step takes, negative if the move falls; and the time that the box takes to
    /// pass by half.
    rate: [i64; 3],
    lead: [i64; 3],
    /// The time that half a step of the frame's grid adds on each axis, its magnitude, and when the middle of the box
    /// passes the grid's centre.
    rows: [[i64; 3]; 3],
    magnitudes: [[i64; 3]; 3],
    centre: [i64; 3],
    is_upright: bool,
    /// Nothing that is met after this time matters.
    horizon: i64,
}

impl Probe {
    #[inline]
    pub(super) fn new<S: Scalar>(grid: &Grid, cast: &Cast<S>) -> Self {
        let start = each(|axis| to_bits(cast.start[axis]));
        let mover = &cast.mover;
        let [low, high] = [&mover.min, &mover.max].map(|corner| each(|axis| start[axis] + to_bits(corner[axis])));
        Self::from_bits(grid, low, high, each(|axis| to_bits(cast.end[axis]) - start[axis]))
    }

    /// From the lowest and the highest corner of the box and its move, as 16.16.
    #[inline]
    pub(super) fn from_bits(grid: &Grid, low: [i64; 3], high: [i64; 3], travel: [i64; 3]) -> Self {
        let middle = each(|axis| (low[axis] + high[axis]) >> (COARSE + 1));
        let radius = each(|axis| (high[axis] - low[axis]) >> (COARSE + 1));
        // An odd number of steps is never none.
        let travel = each(|axis| travel[axis] >> COARSE | 1);
        let rate = each(|axis| (1i64 << TIME_BITS).checked_div(travel[axis]).unwrap_or(0));
        let lead = each(|axis| {
            // The rounding of `rate`, and that of `rows`, moves the box at most this far.
            let length = travel[axis].abs();
            let drift = ((length * length) >> (TIME_BITS - 1)) + (length >> (TIME_BITS - GRID_BITS - 4));
            (radius[axis] + SLACK + drift) * rate[axis].abs()
        });
        let rows = each(|axis| {
            each(|own| (i64::from(grid.rows[axis][own] >> (COARSE / 2)) * rate[axis]) >> (COARSE / 2 + GRID_BITS + 1))
        });
        Self {
            middle,
            radius,
            travel,
            rate,
            lead,
            rows,
            magnitudes: each(|axis| each(|own| rows[axis][own].abs())),
            centre: each(|axis| (i64::from(grid.centre[axis] >> COARSE) - middle[axis]) * rate[axis]),
            is_upright: grid.is_upright,
            horizon: 1 << TIME_BITS,
        }
    }

    /// From now on, rules out whatever is first met after this part of the move.
    #[inline]
    pub(super) fn shorten<S: Scalar>(&mut self, time: S::Unit) {
        self.horizon = i64::from(fraction_to_bits::<S>(time)) << (TIME_BITS - FixedUnit::FRAC_NBITS);
    }

    #[inline(always)]
    pub(super) fn is_in_time(&self, time: i64) -> bool {
        time <= self.horizon
    }

    /// When the mover may first meet a node. That is never in time if it cannot.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(super) fn entry(&self, node: &Node, only_closed: bool) -> i64 {
        if only_closed && !node.link.is_closed() {
            return NEVER;
        }
        let (min, max) = (node.min.get(), node.max.get());
        let middle = turned(&self.rows, each(|own| min[own] + max[own]), self.is_upright);
        let reach = turned(&self.magnitudes, each(|own| max[own] - min[own]), self.is_upright);
        let [enter, leave] = self.within(each(|axis| middle[axis] + self.centre[axis]), reach);
        select_unpredictable(enter.max(0) <= leave, enter, NEVER)
    }

    /// When the mover enters and leaves a box: on each axis its middle passes that of the box at `passing`, and
    /// takes `reach` to cross half of it.
    #[inline(always)]
    fn within(&self, passing: [i64; 3], reach: [i64; 3]) -> [i64; 2] {
        let reach = each(|axis| reach[axis] + self.lead[axis]);
        let enter = each(|axis| passing[axis] - reach[axis]);
        let leave = each(|axis| passing[axis] + reach[axis]);
        [enter[0].max(enter[1]).max(enter[2]), leave[0].min(leave[1]).min(leave[2])]
    }

    /// The planes of a triangle that may decide how the move meets it, or `None` if it cannot.
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn planes(&self, corners: &Corners) -> Option<Planes> {
        let spans = each(|axis| corners.span(axis).map(|face| i64::from(face >> COARSE)));
        let middle = each(|axis| (spans[axis][0] + spans[axis][1]) >> 1);
        let radius = each(|axis| spans[axis][1] - middle[axis]);
        let passing = each(|axis| (middle[axis] - self.middle[axis]) * self.rate[axis]);
        let [enter, leave] = self.within(passing, each(|axis| radius[axis] * self.rate[axis].abs()));
        let enter = enter.max(0);
        let leave = leave.min(self.horizon);
        if enter <= leave { self.planes_between(corners, middle, radius, [enter, leave]) } else { None }
    }

    /// The planes of a triangle that matter during the part of the move that is within its bounds. A plane that has
    /// the mover in front of it all that time rules the triangle out, and one that has it behind does not matter.
    #[inline(never)]
    fn planes_between(&self, corners: &Corners, middle: [i64; 3], radius: [i64; 3], times: [i64; 2]) -> Option<Planes> {
        let [first, last] = times.map(|time| each(|axis| (self.travel[axis] * time) >> TIME_BITS));
        let half = each(|axis| (last[axis] - first[axis]) >> 1);
        let midway = each(|axis| self.middle[axis] + first[axis] + half[axis]);
        let from = |corner: usize| each(|axis| midway[axis] - i64::from(corners.0[corner][axis] >> COARSE));

        let area = corners.area();
        let normal = narrowed(area).map(i64::from);
        let along = |a: [i64; 3], b: [i64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let magnitudes = each(|axis| normal[axis].abs());
        let slack = along(normal, half).abs() + along(magnitudes, [SLACK; 3]);
        let height = along(normal, from(0));
        let reach = along(magnitudes, self.radius);
        if height.abs() - reach > slack {
            return None;
        }
        let mut planes = Planes::face(height - reach >= -slack, -height - reach >= -slack);

        for corner in 0..3 {
            let edge = corners.edge(corner);
            let from = from(corner);
            let [x, y, z] = each(
                #[inline(always)]
                |axis| {
                    let [u, v] = Corners::bevel(edge, axis, area[axis]).map(i64::from);
                    let along = |[a, b]: [i64; 2], vector| across(vector, axis, |on_u, on_v| a * on_u + b * on_v);
                    let slack = along([u, v], half).abs() + (u.abs() + v.abs()) * SLACK;
                    let height = along([u, v], from) - along([u.abs(), v.abs()], self.radius);
                    planes.add_bevel(corner, axis, height >= -slack);
                    height > slack
                },
            );
            if x | y | z {
                return None;
            }
        }
        for axis in 0..3 {
            let height = midway[axis] - middle[axis];
            let depth = radius[axis] + self.radius[axis] - half[axis].abs() - SLACK;
            planes.add_axial(axis, height >= depth, -height >= depth);
        }
        Some(planes)
    }
}
