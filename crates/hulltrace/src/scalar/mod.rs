//! The two number backends.

pub(crate) mod fixed_point;
mod float;
mod kinematics;
mod quad;
#[cfg(target_feature = "sse2")]
mod sse;
mod sweeping;

use core::fmt::{Debug, Display};
use core::ops::{Add, Neg, Sub};

/// The fixed-point length: 16 integer and 16 fraction bits.
pub type Fixed = fixed::types::I16F16;

/// The fixed-point normal component or fraction: 2 integer and 30 fraction bits.
pub type FixedUnit = fixed::types::I2F30;

/// A number backend: `f32` or [`Fixed`]. The trait is sealed.
///
/// | | `f32` | [`Fixed`] |
/// |---|---|---|
/// | Normals and fractions | `f32` | [`FixedUnit`] |
/// | Coordinates lie strictly within | ±65,536 | ±16,384 |
/// | Rounding | IEEE 754, one operation at a time | dot products and quotients down, other products to nearest |
///
/// Queries refuse coordinates outside the range, and inside it nothing overflows.
pub trait Scalar: Number + Arithmetic<Self::Unit> + Kinematics<Self::Unit> + Sweeping<Self::Unit> {
    /// A number between -1 and 1: a component of a normal, or a fraction of a move.
    type Unit: Number;

    /// The backend's name: `"f32"` or `"fixed"`.
    const NAME: &'static str;

    /// The range of coordinates: each must lie strictly between `-RANGE` and `RANGE`.
    const RANGE: i32;

    /// Converts a whole number of units, exactly.
    fn from_int(units: i16) -> Self;

    /// The nearest value, or `None` if `value` is not finite or the type cannot hold it.
    fn from_f64(value: f64) -> Option<Self>;

    /// The nearest [`Self::Unit`], or `None` if `value` is not finite or the type cannot hold it.
    fn unit_from_f64(value: f64) -> Option<Self::Unit>;
}

/// A decimal constant between 0 and 1, as each backend best holds it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Decimal {
    double: f64,
    fixed: FixedUnit,
}

impl Decimal {
    pub(crate) const TWENTIETH: Self = Self { double: 0.05, fixed: FixedUnit::lit("0.05") };
    pub(crate) const TENTH: Self = Self { double: 0.1, fixed: FixedUnit::lit("0.1") };
}

pub(crate) use kinematics::Kinematics;
pub(crate) use quad::{Quad, Side};
pub(crate) use sealed::{Arithmetic, Number};
pub(crate) use sweeping::Sweeping;

mod sealed {
    use super::{Add, Debug, Display, Neg, Sub};

    /// What lengths and unit numbers have in common.
    pub trait Number:
        Copy
        + Debug
        + Display
        + Default
        + PartialOrd
        + Into<f64>
        + Add<Output = Self>
        + Sub<Output = Self>
        + Neg<Output = Self>
        + Send
        + Sync
        + 'static
    {
        #[doc(hidden)]
        const ZERO: Self;
        #[doc(hidden)]
        const ONE: Self;
        #[doc(hidden)]
        fn from_word(word: u32) -> Self;
        #[doc(hidden)]
        fn to_word(self) -> u32;

        #[doc(hidden)]
        #[inline(always)]
        fn at_most(self, limit: Self) -> Self {
            if self > limit { limit } else { self }
        }

        #[doc(hidden)]
        #[inline(always)]
        fn at_least(self, limit: Self) -> Self {
            if self < limit { limit } else { self }
        }

        #[doc(hidden)]
        #[inline(always)]
        fn magnitude(self) -> Self {
            self.at_least(-self)
        }
    }

    /// The operations whose rounding defines a backend. `U` is its unit number.
    #[doc(hidden)]
    pub trait Arithmetic<U>: Sized {
        type Quad: super::Quad<Self, U>;

        /// Whether the words of this type are IEEE floats.
        const FLOAT: bool;

        /// Whether testing for an axial plane costs less than the dot product that it saves.
        const AXIAL_SHORTCUT: bool;

        /// 1/64 unit: half of the trace's margin.
        const HALF_MARGIN: Self;

        /// Whether this is a valid coordinate.
        fn in_range(self) -> bool;

        /// Whether no coordinate in range can overflow a distance to this plane.
        fn plane_is_valid(normal: [U; 3], dist: Self) -> bool;

        /// Whether the magnitudes sum to at most 1.75, a little more than those of any unit vector.
        fn is_unit_normal(normal: [U; 3]) -> bool;

        /// A whole number in `self - 1 ..= self + 0.5` that never falls as `self` rises.
        /// For a value out of range or NaN, the magnitude is at least the range.
        fn whole(self) -> i32;

        /// Whether two values differ by at most `units`. It may be wrong for values far out of range.
        fn differs_by_at_most(self, other: Self, units: u32) -> bool;

        /// `(x * nx + y * ny) + z * nz`.
        fn dot(point: [Self; 3], normal: [U; 3]) -> Self;

        /// This dot product of a point and a normal, rounded as `f32` rounds it if that could put it on the other side
        /// of `dist`. That changes it by less than 1/128 unit.
        fn settle_tie(self, point: [Self; 3], normal: [U; 3], dist: Self) -> Self;

        /// `(to - from) * t + from`.
        fn lerp(from: Self, to: Self, t: U) -> Self;

        /// `(to - from) * t + from`, between two fractions.
        fn lerp_unit(from: U, to: U, t: U) -> U;

        /// The product of two unit numbers.
        fn mul_unit(a: U, b: U) -> U;

        /// How far along a piece, from 0 to 1, it is 1/32 unit short of the plane at `dist`.
        /// `from` and `to` are its ends measured along the normal, on opposite sides of `dist`.
        fn crossing(from: Self, to: Self, dist: Self) -> U;

        /// [`Self::crossing`] for a caller that has branched on whether `from` is behind the plane.
        #[inline(always)]
        fn crossing_from(_back: bool, from: Self, to: Self, dist: Self) -> U {
            Self::crossing(from, to, dist)
        }

        /// How far from `from` to `to`, from 0 to 1, it is `margin` short of `dist`. They must differ,
        /// and head towards `dist`.
        fn reaching(from: Self, to: Self, dist: Self, margin: Self) -> U;

        /// `t - step`, in double precision if the backend has it.
        fn minus_in_double(t: U, step: super::Decimal) -> U;

        /// The unit number nearest to a constant.
        fn nearest_unit(constant: super::Decimal) -> U;

        /// A length in sixty-fourths of a unit, of at most 2^18 units. Fixed point stops at the edge of its range.
        fn from_sixty_fourths(count: i32) -> Self;

        /// The nearest length to a finite number of a map file. Fixed point stops a unit short of twice its range.
        fn from_single(value: f32) -> Self;

        /// The nearest unit number to one of a map file, if the type can hold it.
        fn unit_from_single(value: f32) -> Option<U>;

        /// The sine and cosine of an angle in degrees.
        fn sin_cos_degrees(self) -> (U, U);

        /// The sine and cosine of an angle in degrees, rounded from double precision if the backend has it.
        fn sin_cos_degrees_in_double(self) -> (U, U);
    }
}
