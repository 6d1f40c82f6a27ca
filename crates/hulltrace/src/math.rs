//! Arithmetic for rules of your own, written once for both backends.
//!
//! These are the operations that the built-in rules use, so they give the same bits on every target. Lengths and
//! speeds are `S`. Directions, fractions and times in seconds are `S::Unit`, from -1 to 1. In `f32` each step is
//! rounded as IEEE 754 says. In fixed point a result that does not fit saturates, and no float is used.
//!
//! Numbers also have `+`, `-` and comparisons, and `S::default()` is zero. Those operators can overflow in fixed
//! point, and the functions here cannot.
//!
//! # Example
//!
//! A grenade that falls and bounces, in any [`Sweeper`](crate::motion::Sweeper):
//!
//! ```
//! use hulltrace::motion::{Motion, Sweep, Sweeper};
//! use hulltrace::{Aabb, Fixed, Plane, Scalar, convex, math};
//!
//! fn fly<S: Scalar, W: Sweeper<S>>(world: &W, grenade: &mut Motion<S>, msec: u16) -> Result<(), W::Error> {
//!     let time = math::thousandths::<S>(msec);
//!     let gravity = [0, 0, -800].map(S::from_int);
//!     grenade.velocity = math::add(grenade.velocity, math::scale(gravity, time));
//!     let target = math::add(grenade.origin, math::scale(grenade.velocity, time));
//!     match world.sweep(grenade.origin, target)? {
//!         Sweep::Clear => grenade.origin = target,
//!         Sweep::Hit { end, normal, .. } => {
//!             // Take away the speed into the surface, and give half of it back outwards.
//!             let into = math::dot(grenade.velocity, normal);
//!             let change = math::mul(into, math::div(S::from_int(3), S::from_int(2)));
//!             grenade.velocity = math::sub(grenade.velocity, math::along(normal, change));
//!             grenade.origin = end;
//!         }
//!         Sweep::StartSolid { .. } => grenade.velocity = [S::default(); 3],
//!     }
//!     Ok(())
//! }
//!
//! /// A floor at z = 0, as a point meets it.
//! struct Floor;
//!
//! impl<S: Scalar> Sweeper<S> for Floor {
//!     type Surface = usize;
//!     type Error = hulltrace::hull::QueryError;
//!
//!     fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, usize>, Self::Error> {
//!         let zero = S::default();
//!         let floor = Plane { normal: [0, 0, 1000].map(math::thousandths::<S>), dist: zero };
//!         convex::sweep([floor], &Aabb { min: [zero; 3], max: [zero; 3] }, start, end)
//!     }
//! }
//!
//! /// A drop from 100 units lands at 400 units a second, after half a second.
//! fn rebound<S: Scalar>() -> f64 {
//!     let mut grenade = Motion { origin: [0, 0, 100].map(S::from_int), velocity: [S::default(); 3] };
//!     for _ in 0..50 {
//!         fly(&Floor, &mut grenade, 10).unwrap();
//!     }
//!     grenade.velocity[2].into()
//! }
//! assert_eq!(rebound::<f32>().round(), 200.0);
//! assert_eq!(rebound::<Fixed>().round(), 200.0);
//! ```

use crate::geometry::{self, each};
use crate::scalar::{Number, Scalar};

/// `count / 1000`, such as a frame's milliseconds in seconds. A count above 1,000 gives 1.
#[inline]
pub fn thousandths<S: Scalar>(count: u16) -> S::Unit {
    S::thousandths(count.min(1000))
}

/// `a * b`. Fixed point rounds to nearest.
#[inline]
pub fn mul<S: Scalar>(a: S, b: S) -> S {
    a.times(b)
}

/// `value * factor`. Fixed point rounds to nearest.
#[inline]
pub fn mul_unit<S: Scalar>(value: S, factor: S::Unit) -> S {
    if S::FLOAT {
        return value.scaled(factor);
    }
    saturated((bits(value) * bits(factor) + (1 << (UNIT_BITS - 1))) >> UNIT_BITS)
}

/// `a / b`. Fixed point rounds towards zero. Dividing by zero gives zero in both backends.
#[inline]
pub fn div<S: Scalar>(a: S, b: S) -> S {
    match () {
        () if b == S::ZERO => S::ZERO,
        () if S::FLOAT => S::from_word(a.ratio(b).to_word()),
        () => saturated((bits(a) << LENGTH_BITS).checked_div(bits(b)).unwrap_or(0)),
    }
}

/// `part / whole`, kept from -1 to 1. It is zero unless `whole` is positive.
#[inline]
pub fn ratio<S: Scalar>(part: S, whole: S) -> S::Unit {
    if whole > S::ZERO { clamp(part, -whole, whole).ratio(whole) } else { S::Unit::ZERO }
}

/// `value`, kept from `least` to `most`.
#[inline]
pub fn clamp<S: Scalar>(value: S, least: S, most: S) -> S {
    value.at_most(most).at_least(least)
}

/// The sine and cosine of an angle in degrees.
#[inline]
pub fn sin_cos<S: Scalar>(degrees: S) -> (S::Unit, S::Unit) {
    degrees.sin_cos_degrees()
}

/// The sum of two vectors.
#[inline]
pub fn add<S: Scalar>(a: [S; 3], b: [S; 3]) -> [S; 3] {
    each(|axis| a[axis].plus(b[axis]))
}

/// The difference of two vectors, `a - b`.
#[inline]
pub fn sub<S: Scalar>(a: [S; 3], b: [S; 3]) -> [S; 3] {
    each(|axis| a[axis].minus(b[axis]))
}

/// A vector times a factor, such as a velocity times a time.
#[inline]
pub fn scale<S: Scalar>(vector: [S; 3], factor: S::Unit) -> [S; 3] {
    each(|axis| mul_unit(vector[axis], factor))
}

/// The vector of this length in this direction.
#[inline]
pub fn along<S: Scalar>(direction: [S::Unit; 3], length: S) -> [S; 3] {
    each(|axis| mul_unit(length, direction[axis]))
}

/// The point that is `fraction` of the way from `from` to `to`, as a trace finds it.
#[inline]
pub fn lerp<S: Scalar>(from: [S; 3], to: [S; 3], fraction: S::Unit) -> [S; 3] {
    add(scale(sub(to, from), fraction), from)
}

/// How far a vector goes along a direction: `(x * dx + y * dy) + z * dz`. Fixed point rounds down, once.
#[inline]
pub fn dot<S: Scalar>(vector: [S; 3], direction: [S::Unit; 3]) -> S {
    if S::FLOAT {
        return S::dot(vector, direction);
    }
    let [x, y, z] = each(|axis| bits(vector[axis]) * bits(direction[axis]));
    saturated(x.saturating_add(y).saturating_add(z) >> UNIT_BITS)
}

/// The cross product of two directions. It is as long as the sine of the angle between them.
#[inline]
pub fn cross<S: Scalar>(a: [S::Unit; 3], b: [S::Unit; 3]) -> [S::Unit; 3] {
    if S::FLOAT {
        return geometry::cross::<S>(a, b);
    }
    let product = |a, b| bits(S::mul_unit(a, b));
    each(|axis| {
        let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
        saturated(product(a[u], b[v]) - product(a[v], b[u]))
    })
}

/// A vector's length.
#[inline]
pub fn length<S: Scalar>(vector: [S; 3]) -> S {
    S::length(vector)
}

/// A vector's direction and its length. A zero vector has a zero direction.
#[inline]
pub fn normalize<S: Scalar>(vector: [S; 3]) -> ([S::Unit; 3], S) {
    S::direction(vector)
}

/// Whether each coordinate is finite and within [`Scalar::RANGE`], as every query demands.
#[inline]
pub fn in_range<S: Scalar>(point: [S; 3]) -> bool {
    geometry::in_range(point)
}

const LENGTH_BITS: u32 = crate::Fixed::FRAC_NBITS;
const UNIT_BITS: u32 = crate::FixedUnit::FRAC_NBITS;

/// The bits of a fixed-point number, with room to multiply them.
#[inline(always)]
fn bits(number: impl Number) -> i64 {
    number.to_word().cast_signed().into()
}

/// The fixed-point number with these bits, or the nearest that there is.
#[inline(always)]
fn saturated<N: Number>(bits: i64) -> N {
    N::from_word((bits.clamp(i32::MIN.into(), i32::MAX.into()) as i32).cast_unsigned())
}
