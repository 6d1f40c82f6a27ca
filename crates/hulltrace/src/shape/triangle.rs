//! A triangle as a flat convex solid, with the bevels that a box needs.
//!
//! A bevel runs through an edge and parallel to an axis of the *mover*. So it depends on how the instance is
//! turned, and cannot be stored with the frame: the planes are made here, for the few triangles that a move nears.

use super::grid::{Grid, from_bits};
use super::raw::Triangle;
use crate::convex::{Cast, Clip, Meeting};
use crate::geometry::{Plane, all, each};
use crate::scalar::{Number, Scalar};
use core::hint::select_unpredictable;

/// A placed triangle, as 16.16. No side spans 16,384 units on any axis.
pub(super) struct Corners(pub(super) [[i32; 3]; 3]);

impl Corners {
    #[inline(always)]
    pub(super) fn new(grid: &Grid, triangle: &Triangle) -> Self {
        Self(each(|corner| grid.point(&triangle.corners[corner])))
    }

    /// The lowest and the highest coordinate.
    #[inline(always)]
    pub(super) fn span(&self, axis: usize) -> [i32; 2] {
        let [a, b, c] = each(|corner| self.0[corner][axis]);
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// From a corner to the next.
    #[inline(always)]
    pub(super) fn edge(&self, from: usize) -> [i32; 3] {
        each(|axis| self.0[(from + 1) % 3][axis] - self.0[from][axis])
    }

    /// The cross product of two edges, exactly. Each component is twice the area seen along that axis.
    #[inline(always)]
    pub(super) fn area(&self) -> [i64; 3] {
        let (a, b) = (self.edge(0), self.edge(1));
        each(|axis| {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            i64::from(a[u]) * i64::from(b[v]) - i64::from(a[v]) * i64::from(b[u])
        })
    }

    /// Seen along an axis the triangle is a flat one, and its bevels are the sides of that. This is the outward
    /// normal of one, of any length, on the next two axes. `area` is that seen along the axis.
    #[inline(always)]
    pub(super) fn bevel(edge: [i32; 3], axis: usize, area: i64) -> [i32; 2] {
        across(edge, axis, |u, v| select_unpredictable(area < 0, [-v, u], [v, -u]))
    }

    /// How a move meets the solid behind some of the planes, and through the one with which normal.
    #[inline(never)]
    pub(super) fn meet<S: Scalar>(&self, planes: Planes, cast: &Cast<S>) -> Option<Meeting<S, [S::Unit; 3]>> {
        let mut clip = Clip::new();
        // A box may move along any plane that it touches, so that it never snags on the next triangle. A ray or a
        // flat box may not: it would touch the two triangles of an edge, and pass between them.
        let is_solid_box = all(|axis| cast.mover.max[axis] - cast.mover.min[axis] > S::SKIN);
        for plane in self.planes(planes) {
            let along = cast.along(&plane);
            if is_solid_box { clip.face(along, plane.normal) } else { clip.bevel(along, plane.normal) }?;
        }
        clip.finish()
    }

    /// The chosen planes, less any that would repeat an axial one. A triangle with no area has those of a segment
    /// or a point.
    #[inline(always)]
    pub(super) fn planes<S: Scalar>(&self, Planes(mut left): Planes) -> impl Iterator<Item = Plane<S>> {
        let area = self.area();
        let numbers = core::iter::from_fn(move || {
            let number = (left != 0).then_some(left.trailing_zeros());
            left &= left.wrapping_sub(1);
            number
        });
        numbers.filter_map(move |number| self.plane(number, area))
    }

    #[inline(always)]
    fn plane<S: Scalar>(&self, number: u32, area: [i64; 3]) -> Option<Plane<S>> {
        let is_back = number % 2 == 1;
        let (outward, corner) = match number {
            ..FACES => {
                let axis = number as usize / 2;
                let [low, high] = self.span(axis);
                let (sign, dist) = if is_back { (-S::Unit::ONE, -low) } else { (S::Unit::ONE, high) };
                let normal = each(|other| if other == axis { sign } else { S::Unit::ZERO });
                return Some(Plane { normal, dist: from_bits(dist) });
            }
            FACES..BEVELS => (narrowed(each(|axis| if is_back { -area[axis] } else { area[axis] })), 0),
            BEVELS.. => {
                let corner = (number - BEVELS) as usize / 3 % 3;
                let axis = (number - BEVELS) as usize % 3;
                let mut outward = [0; 3];
                [outward[(axis + 1) % 3], outward[(axis + 2) % 3]] = Self::bevel(self.edge(corner), axis, area[axis]);
                (outward, corner)
            }
        };
        outward.iter().filter(|&&component| component != 0).nth(1)?;
        let normal = S::direction(each(|axis| from_bits(outward[axis]))).0;
        Some(Plane { normal, dist: S::dot(each(|axis| from_bits(self.0[corner][axis])), normal) })
    }
}

/// A set of a triangle's planes, by number: six axial planes, from +x and -x; the front and the back face; and for
/// each edge its bevel along each axis.
#[derive(Clone, Copy)]
pub(super) struct Planes(u32);

const FACES: u32 = 6;
const BEVELS: u32 = 8;

impl Planes {
    pub(super) const ALL: Self = Self((1 << (BEVELS + 9)) - 1);

    #[inline(always)]
    pub(super) fn face(front: bool, back: bool) -> Self {
        Self((u32::from(front) | u32::from(back) << 1) << FACES)
    }

    #[inline(always)]
    pub(super) fn add_axial(&mut self, axis: usize, high: bool, low: bool) {
        self.0 |= (u32::from(high) | u32::from(low) << 1) << (2 * axis);
    }

    #[inline(always)]
    pub(super) fn add_bevel(&mut self, corner: usize, axis: usize, matters: bool) {
        self.0 |= u32::from(matters) << (BEVELS as usize + 3 * corner + axis);
    }
}

/// Applies a function to a vector's components on the two axes that follow this one.
#[inline(always)]
pub(super) fn across<T: Copy, R>(vector: [T; 3], axis: usize, apply: impl FnOnce(T, T) -> R) -> R {
    apply(vector[(axis + 1) % 3], vector[(axis + 2) % 3])
}

/// Much the same direction, in at most 31 bits.
#[inline(always)]
pub(super) fn narrowed(vector: [i64; 3]) -> [i32; 3] {
    let excess = 33u32.saturating_sub((vector[0].abs() | vector[1].abs() | vector[2].abs()).leading_zeros());
    each(|axis| (vector[axis] >> excess) as i32)
}
