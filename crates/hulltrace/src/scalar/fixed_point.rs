//! The fixed-point backend. Only the conversions from `f64` touch a float.

mod division;
mod kinematics;

pub(super) use division::quotient;

use super::{Arithmetic, Decimal, Fixed, FixedUnit, Number, Scalar};

/// Fraction bits of a [`FixedUnit`].
const UNIT_BITS: u32 = FixedUnit::FRAC_NBITS;

/// How far short of a plane a trace stops: 1/32 unit, in the bits of a [`Fixed`].
const MARGIN: u32 = 1 << (Fixed::FRAC_NBITS - 5);

impl Scalar for Fixed {
    type Unit = FixedUnit;

    const NAME: &'static str = "fixed";

    // Half of what the type holds, so that the difference of two coordinates fits.
    const RANGE: i32 = 16_384;

    #[inline]
    fn from_int(units: i16) -> Self {
        Self::from_bits(i32::from(units) << Self::FRAC_NBITS)
    }

    fn from_f64(value: f64) -> Option<Self> {
        Self::checked_from_num(value)
    }

    fn unit_from_f64(value: f64) -> Option<FixedUnit> {
        FixedUnit::checked_from_num(value)
    }
}

macro_rules! number {
    ($type:ty) => {
        impl Number for $type {
            const ZERO: Self = <$type>::ZERO;
            const ONE: Self = <$type>::ONE;

            #[inline]
            fn from_word(word: u32) -> Self {
                Self::from_bits(word as i32)
            }

            #[inline]
            fn to_word(self) -> u32 {
                self.to_bits() as u32
            }
        }
    };
}
number!(Fixed);
number!(FixedUnit);

impl Arithmetic<FixedUnit> for Fixed {
    type Quad = super::quad::Portable<Self, FixedUnit>;

    const FLOAT: bool = false;
    const AXIAL_SHORTCUT: bool = !cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

    const HALF_MARGIN: Self = Self::from_bits(MARGIN as i32 / 2);

    #[inline]
    fn in_range(self) -> bool {
        self.to_bits().unsigned_abs() < (Self::RANGE as u32) << Self::FRAC_NBITS
    }

    fn plane_is_valid(normal: [FixedUnit; 3], dist: Self) -> bool {
        // Magnitudes that sum to less than 2 keep a dot product within twice the range.
        magnitudes(normal) < 2 << UNIT_BITS && dist.to_bits().unsigned_abs() <= i32::MAX as u32 - MARGIN
    }

    fn is_unit_normal(normal: [FixedUnit; 3]) -> bool {
        magnitudes(normal) <= 7 << (UNIT_BITS - 2)
    }

    #[inline]
    fn whole(self) -> i32 {
        self.to_bits() >> Self::FRAC_NBITS
    }

    #[inline]
    fn differs_by_at_most(self, other: Self, units: u32) -> bool {
        let limit = units << Self::FRAC_NBITS;
        (self.to_bits().wrapping_sub(other.to_bits()) as u32).wrapping_add(limit) <= 2 * limit
    }

    /// Rounds down, so comparing the result with a plane's distance gives the exact side.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn dot(point: [Self; 3], normal: [FixedUnit; 3]) -> Self {
        let term = |axis: usize| wide_product(point[axis].to_bits(), normal[axis].to_bits());
        Self::from_bits(((term(0) + term(1) + term(2)) >> UNIT_BITS) as i32)
    }

    #[inline(always)]
    fn settle_tie(self, point: [Self; 3], normal: [FixedUnit; 3], dist: Self) -> Self {
        let is_near = self.to_bits().abs_diff(dist.to_bits()) <= MARGIN / 4;
        if is_near { dot_as_single(point, normal) } else { self }
    }

    #[inline]
    fn lerp(from: Self, to: Self, t: FixedUnit) -> Self {
        from + Self::from_bits(scale((to - from).to_bits(), t.to_bits()))
    }

    #[inline]
    fn lerp_unit(from: FixedUnit, to: FixedUnit, t: FixedUnit) -> FixedUnit {
        from + Self::mul_unit(to - from, t)
    }

    #[inline]
    fn mul_unit(a: FixedUnit, b: FixedUnit) -> FixedUnit {
        FixedUnit::from_bits(scale(a.to_bits(), b.to_bits()))
    }

    #[inline]
    fn crossing(from: Self, to: Self, dist: Self) -> FixedUnit {
        Self::reaching(from, to, dist, Self::from_bits(MARGIN as i32))
    }

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn reaching(from: Self, to: Self, dist: Self, margin: Self) -> FixedUnit {
        // Both differences need 32 unsigned bits.
        let gap = from.to_bits().abs_diff(dist.to_bits()).saturating_sub(margin.to_bits() as u32);
        FixedUnit::from_bits(quotient(gap, from.to_bits().abs_diff(to.to_bits())) as i32)
    }

    #[inline]
    fn minus_in_double(t: FixedUnit, step: Decimal) -> FixedUnit {
        t - step.fixed
    }

    #[inline]
    fn nearest_unit(constant: Decimal) -> FixedUnit {
        constant.fixed
    }

    #[inline]
    fn from_sixty_fourths(count: i32) -> Self {
        Self::from_bits(count.clamp(-64 * Self::RANGE, 64 * Self::RANGE) << (Self::FRAC_NBITS - 6))
    }

    fn from_single(value: f32) -> Self {
        const FURTHEST: i64 = (i16::MAX as i64) << Fixed::FRAC_NBITS;
        Self::from_bits(single_in_steps(value, Self::FRAC_NBITS).clamp(-FURTHEST, FURTHEST) as i32)
    }

    fn unit_from_single(value: f32) -> Option<FixedUnit> {
        single_in_steps(value, UNIT_BITS).try_into().ok().map(FixedUnit::from_bits)
    }

    #[inline]
    fn sin_cos_degrees_in_double(self) -> (FixedUnit, FixedUnit) {
        self.sin_cos_degrees()
    }

    fn sin_cos_degrees(self) -> (FixedUnit, FixedUnit) {
        const QUARTER: i32 = 90 << Fixed::FRAC_NBITS;
        // The nearest multiple of 90 degrees leaves at most 45 for the series.
        let turn = self.to_bits().rem_euclid(4 * QUARTER);
        let quarters = (turn + QUARTER / 2) / QUARTER;
        let (sin, cos) = small_sin_cos(turn - quarters * QUARTER);
        match quarters % 4 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }
}

/// A dot product in which each product and each sum keeps only the 24 bits that an `f32` has.
#[cold]
#[inline(never)]
fn dot_as_single(point: [Fixed; 3], normal: [FixedUnit; 3]) -> Fixed {
    let to_single = |value: i64| {
        let excess = (i64::BITS - value.unsigned_abs().leading_zeros()).saturating_sub(f32::MANTISSA_DIGITS);
        if excess == 0 { value } else { shift_to_nearest(value, excess) << excess }
    };
    let term = |axis: usize| to_single(wide_product(point[axis].to_bits(), normal[axis].to_bits()));
    Fixed::from_bits((to_single(to_single(term(0) + term(1)) + term(2)) >> UNIT_BITS) as i32)
}

/// `value` over two to the power of `shift`, which is not 0, to the nearest whole number, with ties to even.
fn shift_to_nearest(value: i64, shift: u32) -> i64 {
    let is_odd = value >> shift & 1;
    (value + (1 << (shift - 1)) - 1 + is_odd) >> shift
}

/// An `f32` times two to the power of `fraction_bits`, to the nearest whole number, with ties to even. A magnitude
/// past 2^40 comes out as some other such. The `fixed` crate's conversion would bring its panic for NaN.
fn single_in_steps(value: f32, fraction_bits: u32) -> i64 {
    let bits = value.to_bits();
    // The value is this 24-bit number times two to its exponent. A subnormal one is far below any step.
    let mantissa = i64::from(bits & 0x7F_FFFF | 0x80_0000);
    let exponent = (bits >> 23 & 0xFF) as i32 - 150 + fraction_bits as i32;
    let magnitude = if exponent >= 0 {
        mantissa << exponent.min(20)
    } else {
        shift_to_nearest(mantissa, exponent.unsigned_abs().min(30))
    };
    if value.is_sign_negative() { -magnitude } else { magnitude }
}

fn magnitudes(normal: [FixedUnit; 3]) -> u64 {
    normal.iter().map(|component| u64::from(component.to_bits().unsigned_abs())).sum()
}

/// The exact product.
#[inline(always)]
pub(crate) fn wide_product(a: i32, b: i32) -> i64 {
    if cfg!(tiny) { product_by_halves(a, b) } else { i64::from(a) * i64::from(b) }
}

/// With no long multiply, the compiler would call a routine for two 64-bit factors, of thrice the cost.
#[inline(never)]
fn product_by_halves(a: i32, b: i32) -> i64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xFFFF, b >> 16, b & 0xFFFF);
    let low = a_low as u32 * b_low as u32;
    let first = a_high * b_low + (low >> 16) as i32;
    let second = a_low * b_high + (first & 0xFFFF);
    i64::from(a_high * b_high + (first >> 16) + (second >> 16)) << 32 | i64::from(a.wrapping_mul(b) as u32)
}

/// `value` times a 2.30 `factor`, to the nearest step, halves rounding up.
#[cfg_attr(not(tiny), inline(always))]
#[cfg_attr(tiny, inline(never))]
fn scale(value: i32, factor: i32) -> i32 {
    ((wide_product(value, factor) + (1 << (UNIT_BITS - 1))) >> UNIT_BITS) as i32
}

/// Taylor series for an angle of at most 45 degrees, given as the bits of a [`Fixed`].
fn small_sin_cos(degrees: i32) -> (FixedUnit, FixedUnit) {
    const ONE: i32 = 1 << UNIT_BITS;
    /// Radians in a degree, with 44 fraction bits.
    const DEGREE: i64 = (core::f64::consts::PI / 180.0 * (1u64 << 44) as f64) as i64;

    let x = ((i64::from(degrees) * DEGREE + (1 << 29)) >> 30) as i32;
    let square = scale(x, x);
    // Horner's rule: each entry is the ratio of a term to the one before it, less the square.
    let series = |ratios: [i32; 5]| ratios.iter().fold(ONE, |rest, &ratio| ONE - scale(scale(square, rest), ratio));
    let sin = scale(x, series([ONE / 110, ONE / 72, ONE / 42, ONE / 20, ONE / 6]));
    let cos = series([ONE / 90, ONE / 56, ONE / 30, ONE / 12, ONE / 2]);
    (FixedUnit::from_bits(sin), FixedUnit::from_bits(cos))
}

#[cfg(test)]
mod tests;
