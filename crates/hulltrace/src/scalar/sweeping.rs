//! The arithmetic of sweeping a box against planes.

use super::fixed_point::quotient;
use super::{Fixed, FixedUnit};

/// Lengths are `Self` and unit numbers are `U`. Fixed-point results saturate.
#[doc(hidden)]
pub trait Sweeping<U>: Sized {
    /// A distance between two lengths, which may be more than a length holds.
    type Span: Copy;

    /// How far short of a surface a sweep stops: 1/32 unit.
    const SKIN: Self;
    /// An overlap of up to this is rounding, and counts as touching: 1/256 unit.
    const TOUCH: Self;
    /// A span that is not zero.
    const SOME_SPAN: Self::Span;

    /// How far `self` lies above `lower`, which must not be more.
    fn above(self, lower: Self) -> Self::Span;

    /// Whether `a[0] / a[1]` is less than `b[0] / b[1]`, found with no division.
    fn is_smaller_share(a: [Self::Span; 2], b: [Self::Span; 2]) -> bool;

    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    /// `x * nx + y * ny`, rounded as a dot product is.
    fn flat_dot(point: [Self; 2], normal: [U; 2]) -> Self;

    /// `self / divisor`, for a positive divisor. Fixed point rounds towards zero.
    fn over(self, divisor: U) -> Self;

    /// Whether `b` points strictly to the left of `a`, seen from above.
    fn turns_left(a: [Self; 2], b: [Self; 2]) -> bool;
}

impl Sweeping<f32> for f32 {
    type Span = f32;

    const SKIN: Self = 1.0 / 32.0;
    const TOUCH: Self = 1.0 / 256.0;
    const SOME_SPAN: f32 = 1.0;

    #[inline(always)]
    fn above(self, lower: Self) -> f32 {
        self - lower
    }

    #[inline(always)]
    fn is_smaller_share(a: [f32; 2], b: [f32; 2]) -> bool {
        a[0] * b[1] < b[0] * a[1]
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn flat_dot(point: [Self; 2], normal: [f32; 2]) -> Self {
        point[0] * normal[0] + point[1] * normal[1]
    }

    #[inline]
    fn over(self, divisor: f32) -> Self {
        self / divisor
    }

    #[inline]
    fn turns_left(a: [Self; 2], b: [Self; 2]) -> bool {
        a[0] * b[1] > a[1] * b[0]
    }
}

impl Sweeping<FixedUnit> for Fixed {
    type Span = u32;

    const SKIN: Self = Self::from_bits(1 << (Self::FRAC_NBITS - 5));
    const TOUCH: Self = Self::from_bits(1 << (Self::FRAC_NBITS - 8));
    const SOME_SPAN: u32 = 1;

    #[inline(always)]
    fn above(self, lower: Self) -> u32 {
        self.to_bits().wrapping_sub(lower.to_bits()) as u32
    }

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn is_smaller_share(a: [u32; 2], b: [u32; 2]) -> bool {
        u64::from(a[0]) * u64::from(b[1]) < u64::from(b[0]) * u64::from(a[1])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::from_bits(self.to_bits().saturating_add(other.to_bits()))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::from_bits(self.to_bits().saturating_sub(other.to_bits()))
    }

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn flat_dot(point: [Self; 2], normal: [FixedUnit; 2]) -> Self {
        let term = |axis: usize| i64::from(point[axis].to_bits()) * i64::from(normal[axis].to_bits());
        Self::from_bits((term(0).wrapping_add(term(1)) >> FixedUnit::FRAC_NBITS) as i32)
    }

    #[inline(never)]
    fn over(self, divisor: FixedUnit) -> Self {
        let part = self.to_bits().unsigned_abs();
        let whole = divisor.to_bits().unsigned_abs();
        // The answer has 31 bits, so taking off the top one leaves a quotient that needs no 64-bit division.
        let magnitude = match part.checked_sub(whole) {
            None => quotient(part, whole) as i32,
            Some(rest) if rest < whole => FixedUnit::ONE.to_bits() + quotient(rest, whole) as i32,
            Some(_) => i32::MAX,
        };
        Self::from_bits(if self.is_negative() { -magnitude } else { magnitude })
    }

    #[inline]
    fn turns_left(a: [Self; 2], b: [Self; 2]) -> bool {
        i64::from(a[0].to_bits()) * i64::from(b[1].to_bits()) > i64::from(a[1].to_bits()) * i64::from(b[0].to_bits())
    }
}
