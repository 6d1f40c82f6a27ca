//! The arithmetic of clocks, angles and boxes. Fixed-point results saturate.

use crate::geometry::{Aabb, all, each};
use crate::scalar::{Number, Scalar};

/// A degree, as an integer with 16 fraction bits.
const DEGREE: i32 = 1 << 16;

/// A value as an integer with 16 fraction bits.
#[inline]
pub(super) fn to_bits<S: Scalar>(value: S) -> i64 {
    let word = value.to_word();
    if S::FLOAT { (f32::from_bits(word) * 65_536.0) as i64 } else { (word as i32).into() }
}

/// The value of an integer with 16 fraction bits.
#[inline]
pub(super) fn from_bits<S: Scalar>(bits: i32) -> S {
    S::from_word(if S::FLOAT { (bits as f32 / 65_536.0).to_bits() } else { bits as u32 })
}

/// `part / whole`, and at most 1.
pub(super) fn share<S: Scalar>(part: u32, whole: u32) -> S::Unit {
    if part >= whole {
        S::Unit::ONE
    } else if S::FLOAT {
        S::Unit::from_word((part as f32 / whole as f32).to_bits())
    } else {
        S::Unit::from_word((u64::from(part) << 30).checked_div(whole.into()).unwrap_or(0) as u32)
    }
}

/// How far `speed` goes in `msec`, which is at most 1,000.
#[inline]
pub(super) fn covered<S: Scalar>(speed: S, msec: u16) -> S {
    speed.scaled(S::thousandths(msec))
}

/// `value`, moved towards `goal` by at most `step`.
pub(super) fn approach<S: Scalar>(value: S, goal: S, step: S) -> S {
    goal.at_most(value.plus(step)).at_least(value.minus(step))
}

/// `value`, held within plus and minus `limit`.
#[inline]
pub(super) fn within<S: Scalar>(value: S, limit: S) -> S {
    value.at_most(limit).at_least(S::ZERO.minus(limit))
}

/// The same direction, as an angle strictly within ±360 degrees.
pub(super) fn wrapped<S: Scalar>(degrees: S) -> S {
    const TURN: i64 = 360 * DEGREE as i64;
    let bits = to_bits(degrees);
    if bits > -TURN && bits < TURN { degrees } else { from_bits((bits % TURN) as i32) }
}

/// The shortest turn from one angle to another, within ±180 degrees.
pub(super) fn turn_between<S: Scalar>(from: S, to: S) -> S {
    match wrapped(to.minus(from)) {
        turn if turn > S::from_int(180) => turn - S::from_int(360),
        turn if turn < S::from_int(-180) => turn + S::from_int(360),
        turn => turn,
    }
}

/// The angle of the vector `(x, y)` from +x, within ±180 degrees, to about 1/5,000 of a degree. It is exact along the
/// axes.
pub(super) fn angle_of<S: Scalar>(x: S, y: S) -> S {
    /// The angles whose tangents are 1, 1/2, 1/4 and so on, with 16 fraction bits.
    const STEPS: [i32; 20] = [
        2_949_120, 1_740_967, 919_879, 466_945, 234_379, 117_304, 58_666, 29_335, 14_668, 7_334, 3_667, 1_833, 917,
        458, 229, 115, 57, 29, 14, 7,
    ];
    let (x, y) = (to_bits(x), to_bits(y));
    let from_axis = if y == 0 {
        0
    } else if x == 0 {
        90 * DEGREE
    } else {
        // CORDIC: turn the vector towards the axis by each step in turn, and add up the turns.
        let (mut along, mut across) = (x.abs() << 24, y.abs() << 24);
        let mut angle = 0;
        for (shift, step) in STEPS.into_iter().enumerate() {
            let sign = across.signum();
            let turned_across = across - sign * (along >> shift);
            along += sign * (across >> shift);
            across = turned_across;
            angle += sign as i32 * step;
        }
        angle
    };
    let upper = if x < 0 { 180 * DEGREE - from_axis } else { from_axis };
    from_bits(if y < 0 { -upper } else { upper })
}

#[inline]
pub(super) fn sum<S: Scalar>(a: [S; 3], b: [S; 3]) -> [S; 3] {
    each(|axis| a[axis].plus(b[axis]))
}

#[inline]
pub(super) fn difference<S: Scalar>(a: [S; 3], b: [S; 3]) -> [S; 3] {
    each(|axis| a[axis].minus(b[axis]))
}

/// A box about an origin, in world space.
#[inline]
pub(super) fn placed<S: Scalar>(aabb: &Aabb<S>, origin: [S; 3]) -> Aabb<S> {
    Aabb { min: sum(aabb.min, origin), max: sum(aabb.max, origin) }
}

#[inline]
pub(super) fn grown<S: Scalar>(aabb: &Aabb<S>, units: i16) -> Aabb<S> {
    let margin = [S::from_int(units); 3];
    Aabb { min: difference(aabb.min, margin), max: sum(aabb.max, margin) }
}

#[inline]
pub(super) fn union<S: Scalar>(a: &Aabb<S>, b: &Aabb<S>) -> Aabb<S> {
    Aabb { min: each(|axis| a.min[axis].at_most(b.min[axis])), max: each(|axis| a.max[axis].at_least(b.max[axis])) }
}

/// Whether two boxes share a point.
#[inline]
pub(super) fn touch<S: Scalar>(a: &Aabb<S>, b: &Aabb<S>) -> bool {
    all(|axis| a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis])
}

/// Whether two boxes share more than a face.
#[inline]
pub(super) fn overlap<S: Scalar>(a: &Aabb<S>, b: &Aabb<S>) -> bool {
    all(|axis| a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis])
}

/// The point of a box that is nearest to `point`.
#[inline]
pub(super) fn nearest<S: Scalar>(aabb: &Aabb<S>, point: [S; 3]) -> [S; 3] {
    each(|axis| point[axis].at_most(aabb.max[axis]).at_least(aabb.min[axis]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Fixed;

    #[test]
    fn angles_match_the_arc_tangent_at_every_scale() {
        let mut rng = fastrand::Rng::with_seed(13);
        for _ in 0..20_000 {
            let bits = rng.u32(0..24);
            let [x, y] = [(); 2].map(|()| Fixed::from_bits([0, rng.i32(..), rng.i32(..)][rng.usize(..3)] >> bits));
            let exact = f64::from(y).atan2(x.into()).to_degrees();
            assert!((f64::from(angle_of(x, y)) - exact).abs() < 2e-4, "{x}, {y}");
        }
        assert_eq!([angle_of(5.0, 0.0), angle_of(0.0, -5.0), angle_of(-5.0_f32, 0.0)], [0.0, -90.0, 180.0]);
    }

    #[test]
    fn turns_take_the_short_way() {
        assert_eq!(turn_between(350.0_f32, 10.0), 20.0);
        assert_eq!(turn_between(-350.0_f32, 350.0), -20.0);
        assert_eq!(wrapped(Fixed::from_num(-725)), Fixed::from_num(-5));
    }
}
