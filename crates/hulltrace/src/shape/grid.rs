//! Carries a frame's grid into a level.
//!
//! This is done in 16.16 integers, whatever the backend. So both backends see the same triangles, neighbours
//! meet exactly, and which side of a triangle a point is on has an exact answer.

use super::raw::{Frame, GRID_BITS, Node, Point};
use crate::geometry::{Rotation, each};
use crate::records::vector;
use crate::scalar::{Fixed, FixedUnit, Kinematics, Number, Scalar};

/// One unit, as 16.16.
const UNIT: f32 = (1 << Fixed::FRAC_NBITS) as f32;

/// A length as 16.16, rounded towards zero.
#[inline(always)]
pub(super) fn to_bits<S: Scalar>(length: S) -> i64 {
    if S::FLOAT { (f32::from_word(length.to_word()) * UNIT) as i64 } else { (length.to_word() as i32).into() }
}

/// The nearest length to a 16.16 number.
#[inline(always)]
pub(super) fn from_bits<S: Scalar>(bits: i32) -> S {
    S::from_word(if S::FLOAT { (bits as f32 / UNIT).to_word() } else { bits as u32 })
}

/// A fraction from 0 to 1 as 2.30, rounded down.
#[inline(always)]
pub(super) fn fraction_to_bits<S: Scalar>(fraction: S::Unit) -> i32 {
    const ONE: f32 = (1 << FixedUnit::FRAC_NBITS) as f32;
    if S::FLOAT { (f32::from_word(fraction.to_word()) * ONE) as i32 } else { fraction.to_word() as i32 }
}

/// Takes grid points to 16.16 points on the world's axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// For each axis of the world, how far the end of each axis of the grid lies along it.
    pub(super) rows: [[i32; 3]; 3],
    /// Where the grid's centre is.
    pub(super) centre: [i32; 3],
    /// Whether the grid's z axis lies along the world's.
    pub(super) is_upright: bool,
}

impl Grid {
    /// The grid of a frame about its origin. The frame must [fit](super::view::fits) at this scale.
    pub(super) fn new(frame: &Frame, angles: [Fixed; 3], scale: [Fixed; 3]) -> Self {
        let [centre, half_size] = [frame.centre, frame.half_size].map(|words| {
            let lengths: [Fixed; 3] = vector(words);
            each(|axis| lengths[axis].times(scale[axis]))
        });
        // Undoing the inverse turn takes the shape's axes to the world's.
        let inverse = Rotation::<Fixed>::from_angles(angles).inverse();
        let turn = |point| inverse.to_local(point).map(Fixed::to_bits);
        let columns = each(|own| turn(each(|axis| if axis == own { half_size[own] } else { Fixed::ZERO })));
        let is_upright = [columns[0][2], columns[1][2], columns[2][0], columns[2][1]] == [0; 4];
        Self { rows: each(|axis| each(|own| columns[own][axis])), centre: turn(centre), is_upright }
    }

    #[inline(always)]
    pub(super) fn point(&self, point: &Point) -> [i32; 3] {
        self.place(point.get())
    }

    #[inline(always)]
    fn place(&self, point: [i32; 3]) -> [i32; 3] {
        let offset = turned(&self.rows, point, self.is_upright);
        each(|axis| self.centre[axis].wrapping_add((offset[axis] >> GRID_BITS) as i32))
    }

    /// The lowest and the highest corner of a box around a node.
    pub(super) fn bounds(&self, node: &Node) -> [[i32; 3]; 2] {
        let (min, max) = (node.min.get(), node.max.get());
        [(min, max), (max, min)].map(|(if_rising, if_falling)| {
            each(|axis| {
                let row = self.rows[axis];
                let corner = each(|own| if row[own] < 0 { if_falling[own] } else { if_rising[own] });
                self.place(corner)[axis]
            })
        })
    }
}

/// A matrix times a vector. Most instances are upright, which leaves four of the nine terms zero.
#[inline(always)]
pub(super) fn turned<T: Copy + Into<i64>>(rows: &[[T; 3]; 3], vector: [i32; 3], is_upright: bool) -> [i64; 3] {
    let term = |axis: usize, own: usize| rows[axis][own].into() * i64::from(vector[own]);
    let [x, y, z] = [term(0, 0) + term(0, 1), term(1, 0) + term(1, 1), term(2, 2)];
    if is_upright { [x, y, z] } else { [x + term(0, 2), y + term(1, 2), z + term(2, 0) + term(2, 1)] }
}
