//! The arithmetic of movement in fixed point.

use super::{UNIT_BITS, quotient, scale};
use crate::geometry::each;
use crate::scalar::{Fixed, FixedUnit, Kinematics};

impl Kinematics<FixedUnit> for Fixed {
    type Product = i64;

    #[inline]
    fn thousandths(count: u16) -> FixedUnit {
        // 2^30 / 1000 is 1,073,741 and 103/125; the remainder is rounded to nearest.
        let count = i32::from(count.min(1999));
        FixedUnit::from_bits(count * 1_073_741 + ((count * 54_002 + (1 << 15)) >> 16))
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        let product = i64::from(self.to_bits()) * i64::from(other.to_bits());
        Self::from_bits(saturate((product + (1 << (Self::FRAC_NBITS - 1))) >> Self::FRAC_NBITS))
    }

    /// Factors of movement are at most 1, so this cannot overflow.
    #[inline]
    fn scaled(self, factor: FixedUnit) -> Self {
        Self::from_bits(scale(self.to_bits(), factor.to_bits()))
    }

    #[inline]
    fn displacement([x, y, z]: [Self; 3], time: FixedUnit) -> [Self; 3] {
        let rise = (i64::from(z.to_bits()) * i64::from(time.to_bits())) >> UNIT_BITS;
        [x.scaled(time), y.scaled(time), Self::from_bits(rise as i32)]
    }

    #[inline]
    fn scaled_precisely(self, thousandths: u16) -> Self {
        self.scaled(Self::thousandths(thousandths))
    }

    #[inline]
    fn unit_scaled_precisely(unit: FixedUnit, thousandths: u16) -> FixedUnit {
        FixedUnit::from_bits(scale(unit.to_bits(), Self::thousandths(thousandths).to_bits()))
    }

    /// Rounds towards zero.
    fn ratio(self, whole: Self) -> FixedUnit {
        let magnitude = quotient(self.to_bits().unsigned_abs(), whole.to_bits().unsigned_abs()) as i32;
        FixedUnit::from_bits(if self.is_negative() { -magnitude } else { magnitude })
    }

    #[inline]
    fn product(a: [Self; 3], b: [Self; 3]) -> i64 {
        let [x, y, z] = each(|axis| i64::from(a[axis].to_bits()) * i64::from(b[axis].to_bits()));
        x.saturating_add(y).saturating_add(z)
    }

    #[inline]
    fn squared(self) -> i64 {
        i64::from(self.to_bits()).pow(2)
    }

    fn length(vector: [Self; 3]) -> Self {
        Self::from_bits(polar(each(|axis| vector[axis].to_bits())).1)
    }

    fn direction(vector: [Self; 3]) -> ([FixedUnit; 3], Self) {
        let (direction, length) = polar(each(|axis| vector[axis].to_bits()));
        (direction, Self::from_bits(length))
    }

    fn unit_direction(vector: [FixedUnit; 3]) -> [FixedUnit; 3] {
        polar(each(|axis| vector[axis].to_bits())).0
    }
}

#[inline]
fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// The direction and the length of a vector of integers, each to about 1 part in 2^27, with no division.
#[inline(never)]
fn polar(vector: [i32; 3]) -> ([FixedUnit; 3], i32) {
    let all_bits = vector[0].unsigned_abs() | vector[1].unsigned_abs() | vector[2].unsigned_abs();
    if all_bits == 0 {
        return ([FixedUnit::ZERO; 3], 0);
    }
    // As 2.30 numbers the largest component is now from 1/2 to 1, so the square is from 1/4 to 3.
    let shift = all_bits.leading_zeros();
    let scaled = each(|axis| if shift >= 2 { vector[axis] << (shift - 2) } else { vector[axis] >> (2 - shift) });
    let [x, y, z] = each(|axis| i64::from(scaled[axis]) * i64::from(scaled[axis]));
    let inverse = i64::from(inverse_root(((x + y + z) >> UNIT_BITS) as u32));

    let direction = each(|axis| ((i64::from(scaled[axis]) * inverse + (1 << 28)) >> 29) as i32);
    let [x, y, z] = each(|axis| i64::from(vector[axis]) * i64::from(direction[axis]));
    // Along an axis the direction is made exact, so that speeds there do not drift.
    let direction = each(|axis| {
        let alone = vector[(axis + 1) % 3] | vector[(axis + 2) % 3] == 0;
        FixedUnit::from_bits(if alone { vector[axis].signum() << UNIT_BITS } else { direction[axis] })
    });
    (direction, saturate((x + y + z + (1 << (UNIT_BITS - 1))) >> UNIT_BITS))
}

/// `1 / sqrt(square)` as 3.29, for a 2.30 `square` from 1/4 to 3.
#[inline]
fn inverse_root(square: u32) -> i32 {
    /// The answer at the middle of each sixty-fourth from 1/4 up, as 2.14.
    static GUESSES: [u16; 177] = {
        let mut guesses = [0; 177];
        let mut step = 0;
        while step < guesses.len() {
            guesses[step] = ((1u64 << 35) / (2 * (step as u64 + 16) + 1)).isqrt() as u16;
            step += 1;
        }
        guesses
    };
    let mut root = u32::from(GUESSES.get(((square >> 24) as usize).wrapping_sub(16)).copied().unwrap_or(0)) << 15;
    // Every result fits 32 bits, which spares a 32-bit CPU two multiplications in three.
    let times = |a: u32, b: u32, shift: u32| ((u64::from(a) * u64::from(b)) >> shift) as u32;
    // Newton's method: a guess within 1.6% is within 2^-11, 2^-22 and then the last bits.
    for _ in 0..3 {
        let error = times(square, times(root, root, 30), 30);
        root = times(root, (3 << 28) - error, 29);
    }
    root as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    #[test]
    fn directions_and_lengths_match_double_precision_at_every_scale() {
        let mut rng = Rng::with_seed(8);
        for _ in 0..200_000 {
            let bits = rng.u32(0..32);
            let vector = [(); 3].map(|()| [0, i32::MIN, i32::MAX, rng.i32(..), rng.i32(..)][rng.usize(..5)] >> bits);
            let exact = vector.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt();
            let (direction, length) = polar(vector);
            assert!(
                (f64::from(length) - exact.min(i32::MAX.into())).abs() <= 0.51 + exact / f64::from(1 << 26),
                "{vector:?}"
            );
            for axis in (0..3).filter(|_| exact > 0.0) {
                assert!(
                    (f64::from(direction[axis]) - f64::from(vector[axis]) / exact).abs() <= 1.0 / f64::from(1 << 26),
                    "{vector:?}"
                );
            }
        }
    }

    #[test]
    fn factors_are_the_nearest_and_products_saturate() {
        for count in 0..2000 {
            assert!(
                (i64::from(Fixed::thousandths(count).to_bits()) * 1000 - (i64::from(count) << 30)).abs() <= 510,
                "{count}"
            );
        }
        assert_eq!(Fixed::MAX.times(Fixed::MIN), Fixed::MIN);
        assert_eq!(Fixed::product([Fixed::MIN; 3], [Fixed::MIN; 3]), i64::MAX);
        assert_eq!(Fixed::lit("-3").ratio(Fixed::lit("4")), FixedUnit::lit("-0.75"));
    }
}
