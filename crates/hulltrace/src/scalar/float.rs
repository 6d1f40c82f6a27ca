//! The `f32` backend. The order of operations is behaviour: it is the engines' own.

use super::{Arithmetic, Decimal, Number, Scalar};

/// How far short of a plane a trace stops, in units.
const MARGIN: f32 = 1.0 / 32.0;

/// The largest normal component accepted. Real normals have length 1; this only rules out overflow.
const MAX_NORMAL: f32 = 1024.0;

/// At 1.5 * 2^23 one step of an `f32` is 1, so the low bits of a sum with this are the rounded value.
pub(super) const SHIFTER: f32 = 12_582_912.0;

impl Scalar for f32 {
    type Unit = f32;

    const NAME: &'static str = "f32";
    const RANGE: i32 = 65_536;

    #[inline]
    fn from_int(units: i16) -> Self {
        units.into()
    }

    #[inline]
    fn from_f64(value: f64) -> Option<Self> {
        Some(value as f32).filter(|value| value.is_finite())
    }

    #[inline]
    fn unit_from_f64(value: f64) -> Option<f32> {
        Self::from_f64(value)
    }
}

impl Number for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn from_word(word: u32) -> Self {
        Self::from_bits(word)
    }

    #[inline]
    fn to_word(self) -> u32 {
        self.to_bits()
    }
}

impl Arithmetic<f32> for f32 {
    #[cfg(target_feature = "sse2")]
    type Quad = super::sse::Sse;
    #[cfg(not(target_feature = "sse2"))]
    type Quad = super::quad::Portable<f32, f32>;

    const FLOAT: bool = true;

    // A deep pipeline loses more to the mispredicted test than to three multiplications.
    // Both ways give the same bits, as an axial node always holds an exact unit normal.
    const AXIAL_SHORTCUT: bool = !cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

    const HALF_MARGIN: Self = MARGIN / 2.0;

    #[inline]
    fn in_range(self) -> bool {
        self.abs() < Self::RANGE as f32
    }

    fn plane_is_valid(normal: [f32; 3], dist: Self) -> bool {
        normal.iter().all(|n| n.abs() <= MAX_NORMAL) && dist.is_finite()
    }

    fn is_unit_normal([x, y, z]: [f32; 3]) -> bool {
        x.abs() + y.abs() + z.abs() <= 1.75
    }

    #[inline]
    fn whole(self) -> i32 {
        (self + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i32
    }

    #[inline]
    fn differs_by_at_most(self, other: Self, units: u32) -> bool {
        (self - other).abs() <= units as f32
    }

    #[inline]
    fn dot(point: [Self; 3], normal: [f32; 3]) -> Self {
        (point[0] * normal[0] + point[1] * normal[1]) + point[2] * normal[2]
    }

    #[inline]
    fn settle_tie(self, _point: [Self; 3], _normal: [f32; 3], _dist: Self) -> Self {
        self
    }

    #[inline]
    fn lerp(from: Self, to: Self, t: f32) -> Self {
        (to - from) * t + from
    }

    #[inline]
    fn lerp_unit(from: f32, to: f32, t: f32) -> f32 {
        Self::lerp(from, to, t)
    }

    #[inline]
    fn mul_unit(a: f32, b: f32) -> f32 {
        a * b
    }

    #[inline]
    fn crossing(from: Self, to: Self, dist: Self) -> f32 {
        let (from, to) = (from - dist, to - dist);
        let span = from - to;
        // The span is never zero and has the sign of `from`'s side, even where `from` is -0.
        let margin = MARGIN.copysign(span);
        // The Quake engines divide in double precision. That gives the same bits within 2^19 units of the plane,
        // which is further than two points in range can be apart.
        let t = (from - margin) / span;
        // It cannot pass 1, since the span is no shorter than the way to the plane.
        if t < 0.0 { 0.0 } else { t }
    }

    #[inline(always)]
    fn crossing_from(back: bool, from: Self, to: Self, dist: Self) -> f32 {
        // With the limit at zero put before the division, only that has to wait for `to`.
        let (from, to) = (from - dist, to - dist);
        let way = match back {
            true if from + MARGIN > 0.0 => -0.0,
            true => from + MARGIN,
            false if from - MARGIN < 0.0 => 0.0,
            false => from - MARGIN,
        };
        way / (from - to)
    }

    #[inline]
    fn reaching(from: Self, to: Self, dist: Self, margin: Self) -> f32 {
        (((from - dist).abs() - margin) / (from - to).abs()).clamp(0.0, 1.0)
    }

    #[inline]
    fn minus_in_double(t: f32, step: Decimal) -> f32 {
        (f64::from(t) - step.double) as f32
    }

    #[inline]
    fn nearest_unit(constant: Decimal) -> f32 {
        constant.double as f32
    }

    #[inline]
    fn from_sixty_fourths(count: i32) -> Self {
        count as f32 / 64.0
    }

    #[inline]
    fn from_single(value: f32) -> Self {
        value
    }

    #[inline]
    fn unit_from_single(value: f32) -> Option<f32> {
        Some(value)
    }

    fn sin_cos_degrees(self) -> (f32, f32) {
        libm::sincosf(radians(self))
    }

    fn sin_cos_degrees_in_double(self) -> (f32, f32) {
        let (sin, cos) = libm::sincos(radians(self).into());
        (sin as f32, cos as f32)
    }
}

#[inline(always)]
fn radians(degrees: f32) -> f32 {
    (f64::from(degrees) * (core::f64::consts::TAU / 360.0)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_is_the_nearest_integer() {
        for (value, nearest) in [(0.0, 0), (-0.4, 0), (-0.6, -1), (65_535.9, 65_536), (-9.5, -10)] {
            assert_eq!(f32::whole(value), nearest);
        }
    }

    #[test]
    fn a_start_on_the_plane_is_in_front_whatever_the_sign_of_its_zero() {
        for zero in [0.0, -0.0] {
            assert_eq!(f32::crossing(zero, -1.0, 0.0), 0.0);
        }
    }

    #[test]
    fn a_crossing_has_the_same_bits_when_its_side_is_known() {
        for (from, to) in [(0.0, -1.0), (-0.0, -1.0), (0.01, -3.0), (MARGIN, -3.0), (7.3, -1e-9), (900.1, -70.7)] {
            assert_eq!(f32::crossing_from(false, from, to, 0.0).to_bits(), f32::crossing(from, to, 0.0).to_bits());
            let (from, to) = ((-from).min(-1e-9), -to);
            assert_eq!(f32::crossing_from(true, from, to, 0.0).to_bits(), f32::crossing(from, to, 0.0).to_bits());
        }
    }

    #[test]
    fn only_finite_coordinates_inside_the_range_are_valid() {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 65_536.0, -65_536.0] {
            assert!(!bad.in_range(), "{bad}");
        }
        assert!(65_535.996_f32.in_range());
    }
}
