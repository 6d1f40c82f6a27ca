//! Vectors, planes and boxes.

use crate::scalar::{Number, Scalar};

/// The points `p` with `p · normal = dist`. The normal points to the front side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plane<S: Scalar> {
    /// The direction that the plane faces, of length 1 in any real map.
    pub normal: [S::Unit; 3],
    /// The distance from the origin along the normal, in units.
    pub dist: S,
}

/// An axis-aligned box, in units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Aabb<S> {
    /// The lowest corner.
    pub min: [S; 3],
    /// The highest corner.
    pub max: [S; 3],
}

impl<S: Scalar> Aabb<S> {
    /// Whether both corners are in range and in order.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        let edge = S::from_sixty_fourths(64 * S::RANGE);
        if S::FLOAT {
            return all(|axis| (-edge < self.min[axis]) & (self.min[axis] <= self.max[axis]) & (self.max[axis] < edge));
        }
        in_range(self.min) && in_range(self.max) && all(|axis| self.min[axis] <= self.max[axis])
    }

    /// Whether two boxes overlap or touch.
    #[inline(always)]
    pub(crate) fn touches(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// The origins at which `mover` overlaps this box. Both must be valid.
    pub(crate) fn grown_by(&self, mover: &Self) -> Self {
        Self { min: sub(self.min, mover.max), max: sub(self.max, mover.min) }
    }
}

/// A vector from its components. Unlike `array::from_fn`, this always inlines.
#[inline(always)]
pub(crate) fn each<T>(mut component: impl FnMut(usize) -> T) -> [T; 3] {
    [component(0), component(1), component(2)]
}

/// Whether `test` holds on every axis. It asks about all three, so that no branch is needed.
#[inline(always)]
pub(crate) fn all(test: impl Fn(usize) -> bool) -> bool {
    test(0) & test(1) & test(2)
}

#[inline(always)]
pub(crate) fn add<N: Number>(a: [N; 3], b: [N; 3]) -> [N; 3] {
    each(|axis| a[axis] + b[axis])
}

#[inline(always)]
pub(crate) fn sub<N: Number>(a: [N; 3], b: [N; 3]) -> [N; 3] {
    each(|axis| a[axis] - b[axis])
}

#[inline(always)]
pub(crate) fn lerp<S: Scalar>(from: [S; 3], to: [S; 3], t: S::Unit) -> [S; 3] {
    each(|axis| S::lerp(from[axis], to[axis], t))
}

#[cfg_attr(not(tiny), inline(always))]
#[cfg_attr(tiny, inline(never))]
pub(crate) fn in_range<S: Scalar>(point: [S; 3]) -> bool {
    all(|axis| point[axis].in_range())
}

/// A point in whole units, each within 1 of the true coordinate.
#[inline(always)]
pub(crate) fn whole<S: Scalar>(point: [S; 3]) -> [i32; 3] {
    each(|axis| point[axis].whole())
}

/// A vector times a unit number.
#[inline(always)]
pub(crate) fn scale<S: Scalar>(vector: [S; 3], factor: S::Unit) -> [S; 3] {
    each(|axis| vector[axis].scaled(factor))
}

/// The vector of this length in this direction.
#[inline(always)]
pub(crate) fn stretch<S: Scalar>(direction: [S::Unit; 3], length: S) -> [S; 3] {
    each(|axis| length.scaled(direction[axis]))
}

/// Of two vectors no longer than 1.
#[inline(always)]
pub(crate) fn cross<S: Scalar>(a: [S::Unit; 3], b: [S::Unit; 3]) -> [S::Unit; 3] {
    each(|axis| {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        S::mul_unit(a[u], b[v]) - S::mul_unit(a[v], b[u])
    })
}

#[inline(always)]
pub(crate) fn raised<N: Number>([x, y, z]: [N; 3], by: N) -> [N; 3] {
    [x, y, z + by]
}

#[inline(always)]
pub(crate) fn flat<N: Number>([x, y, _]: [N; 3]) -> [N; 3] {
    [x, y, N::ZERO]
}

/// A rotation, as the rotated frame's x, y and z axes seen from the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation<S: Scalar>([[S::Unit; 3]; 3]);

impl<S: Scalar> Rotation<S> {
    /// From pitch, yaw and roll in degrees. Positive pitch looks down; yaw 90 faces +y.
    pub(crate) fn from_angles(angles: [S; 3]) -> Self {
        Self::from_sines(each(|axis| angles[axis].sin_cos_degrees()))
    }

    /// From the sine and cosine of pitch, yaw and roll.
    #[inline(always)]
    pub(crate) fn from_sines([(sp, cp), (sy, cy), (sr, cr)]: [(S::Unit, S::Unit); 3]) -> Self {
        let mul = S::mul_unit;
        let (sr_sp, cr_sp) = (mul(sr, sp), mul(cr, sp));
        Self([
            [mul(cp, cy), mul(cp, sy), -sp],
            [mul(sr_sp, cy) - mul(cr, sy), mul(sr_sp, sy) + mul(cr, cy), mul(sr, cp)],
            [mul(cr_sp, cy) + mul(sr, sy), mul(cr_sp, sy) - mul(sr, cy), mul(cr, cp)],
        ])
    }

    /// The rotation that undoes this one.
    pub(crate) fn inverse(&self) -> Self {
        Self(each(|row| each(|column| self.0[column][row])))
    }

    /// A world point, in range, as the rotated frame sees it.
    pub(crate) fn to_local(self, point: [S; 3]) -> [S; 3] {
        each(|axis| S::dot(point, self.0[axis]))
    }

    /// A direction of the rotated frame as the world sees it.
    pub(crate) fn normal_to_world(&self, normal: [S::Unit; 3]) -> [S::Unit; 3] {
        each(|axis| {
            let term = |row: usize| S::mul_unit(normal[row], self.0[row][axis]);
            (term(0) + term(1)) + term(2)
        })
    }
}
