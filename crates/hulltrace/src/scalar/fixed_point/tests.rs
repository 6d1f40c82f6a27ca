//! The backend against 128-bit integers, on values drawn mostly from the edges of its range.

use super::*;
use fastrand::Rng;

const ROUNDS: usize = 200_000;
const ONE: i128 = 1 << 30;
const TOP: i32 = (1 << 30) - 1;

/// A value in `-limit..=limit`: near an end, near zero, or anywhere.
fn edgy(rng: &mut Rng, limit: i32) -> i32 {
    let near = rng.i32(0..=limit.min(3));
    let magnitude = match rng.u8(..4) {
        0 => near,
        1 => rng.i32(0..=limit),
        _ => limit - near,
    };
    if rng.bool() { magnitude } else { -magnitude }
}

fn point(rng: &mut Rng) -> [Fixed; 3] {
    [(); 3].map(|()| Fixed::from_bits(edgy(rng, TOP)))
}

/// A normal up to the longest that a level may hold.
fn normal(rng: &mut Rng) -> [FixedUnit; 3] {
    let mut left = i32::MAX;
    let mut normal = [(); 3].map(|()| {
        let component = edgy(rng, left);
        left -= component.abs();
        FixedUnit::from_bits(component)
    });
    rng.shuffle(&mut normal);
    assert!(Fixed::plane_is_valid(normal, Fixed::ZERO));
    normal
}

#[test]
fn dot_is_the_exact_sum_rounded_down() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..ROUNDS {
        let (p, n) = (point(&mut rng), normal(&mut rng));
        let exact: i128 = (0..3).map(|i| i128::from(p[i].to_bits()) * i128::from(n[i].to_bits())).sum();
        assert_eq!(i128::from(Fixed::dot(p, n).to_bits()), exact.div_euclid(ONE), "{p:?} {n:?}");
    }
}

#[test]
fn lerp_is_the_nearest_value_and_stays_between_its_ends() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..ROUNDS {
        let [from, to, _] = point(&mut rng);
        let t = FixedUnit::from_bits(edgy(&mut rng, 1 << 30).abs());
        let [a, b, weight] = [from.to_bits(), to.to_bits(), t.to_bits()].map(i128::from);
        let exact = a * (ONE - weight) + b * weight;
        let result = Arithmetic::lerp(from, to, t);
        assert_eq!(i128::from(result.to_bits()), (exact + ONE / 2).div_euclid(ONE));
        assert!(from.min(to) <= result && result <= from.max(to));
    }
}

#[test]
fn crossing_is_the_exact_quotient_rounded_down() {
    let mut rng = Rng::with_seed(3);
    let mut crossings = 0;
    for _ in 0..ROUNDS {
        let n = normal(&mut rng);
        let (from, to) = (Fixed::dot(point(&mut rng), n), Fixed::dot(point(&mut rng), n));
        let dist = match rng.u8(..3) {
            0 => from.saturating_add(Fixed::from_bits(edgy(&mut rng, 2050))),
            1 => to.saturating_add(Fixed::from_bits(edgy(&mut rng, 2050))),
            _ => Fixed::from_bits(edgy(&mut rng, i32::MAX)),
        };
        if (from < dist) == (to < dist) {
            continue;
        }
        crossings += 1;
        let [da, db] = [from, to].map(|end| i128::from(end.to_bits()) - i128::from(dist.to_bits()));
        let margin = if da < 0 { -2048 } else { 2048 };
        let exact = ((da - margin) * ONE / (da - db)).clamp(0, ONE);
        assert_eq!(i128::from(Fixed::crossing(from, to, dist).to_bits()), exact);
    }
    assert!(crossings > ROUNDS / 4);
}

#[test]
fn the_divisions_of_small_cpus_equal_the_wide_one() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..ROUNDS {
        let whole = (edgy(&mut rng, i32::MAX) as u32).max(1);
        let part = [0, whole - 1, rng.u32(..whole)][rng.usize(..3)];
        let exact = ((u64::from(part) << 30) / u64::from(whole)) as u32;
        assert_eq!(division::long_division(part, whole), exact);
        assert_eq!(division::division_by_reciprocal(part, whole), exact);
    }
}

#[test]
fn sine_and_cosine_are_within_four_steps() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..ROUNDS {
        let degrees = Fixed::from_bits(edgy(&mut rng, i32::MAX));
        let (sin, cos) = degrees.sin_cos_degrees();
        let (true_sin, true_cos) = f64::from(degrees).to_radians().sin_cos();
        let error = (f64::from(sin) - true_sin).abs().max((f64::from(cos) - true_cos).abs());
        assert!(error * ONE as f64 <= 4.0, "{degrees}: {error}");
    }
}

#[test]
fn right_angles_are_exact() {
    for (degrees, sin, cos) in [(0, 0, 1), (90, 1, 0), (180, 0, -1), (-90, -1, 0), (720, 0, 1)] {
        let expected = (FixedUnit::from_num(sin), FixedUnit::from_num(cos));
        assert_eq!(Fixed::from_int(degrees).sin_cos_degrees(), expected);
    }
}

#[test]
fn the_range_is_open_at_both_ends() {
    for (bits, valid) in [(TOP, true), (-TOP, true), (TOP + 1, false), (-TOP - 1, false), (i32::MIN, false)] {
        assert_eq!(Fixed::from_bits(bits).in_range(), valid);
    }
    assert!(!Fixed::plane_is_valid([FixedUnit::ONE, FixedUnit::NEG_ONE, FixedUnit::ZERO], Fixed::ZERO));
}

#[test]
fn a_product_by_halves_is_exact() {
    let edges = [i32::MIN, i32::MIN + 0xFFFF, -0x1_0000, -1, 0, 1, 0xFFFF, 0x1_0000, i32::MAX];
    let mut random = fastrand::Rng::with_seed(7);
    let factors: Vec<i32> = edges.into_iter().chain(std::iter::repeat_with(|| random.i32(..)).take(200)).collect();
    for &a in &factors {
        for &b in &factors {
            assert_eq!(super::product_by_halves(a, b), i64::from(a) * i64::from(b), "{a} x {b}");
        }
    }
}

#[test]
fn a_map_files_floats_round_as_the_fixed_crate_rounds_them() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..ROUNDS {
        // Few mantissa bits make ties common.
        let value = f32::from_bits(rng.u32(..) & u32::MAX << rng.u32(..23));
        if value.is_finite() {
            assert_eq!(Fixed::unit_from_single(value), FixedUnit::checked_from_num(value), "{value}");
            assert_eq!(Fixed::from_single(value), Fixed::from_num(value.clamp(-32_767.0, 32_767.0)), "{value}");
        }
    }
}

#[test]
fn a_tie_is_settled_by_the_dot_product_of_f32() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..ROUNDS {
        // Both backends hold these exactly.
        let point = [(); 3].map(|()| rng.i32(-8_000_000..8_000_000) as f32 / 512.0);
        let normal = [(); 3].map(|()| rng.i32(-5_000_000..5_000_000) as f32 / 8_388_608.0);
        let single = f64::from(<f32 as Arithmetic<f32>>::dot(point, normal));
        let (point, normal) = (point.map(Fixed::from_num), normal.map(FixedUnit::from_num));
        let exact = Fixed::dot(point, normal);
        let settled = exact.settle_tie(point, normal, exact);
        assert_eq!(f64::from(settled.to_bits()), (single * 65_536.0).floor());
        assert!(settled.to_bits().abs_diff(exact.to_bits()) < MARGIN / 4);
    }
}

#[test]
fn dividing_by_a_unit_rounds_towards_zero_and_saturates() {
    use crate::scalar::Sweeping;
    let mut rng = Rng::with_seed(20);
    for _ in 0..ROUNDS {
        let divisor = (edgy(&mut rng, 1 << 30).abs() >> rng.u32(..31)).max(1);
        // Many lie near once and twice the divisor, where the method changes.
        let length = divisor.saturating_mul(rng.i32(-2..=2)).saturating_add(edgy(&mut rng, i32::MAX));
        let expected = (i128::from(length) * ONE / i128::from(divisor)).clamp((-i32::MAX).into(), i32::MAX.into());
        let found = Fixed::from_bits(length).over(FixedUnit::from_bits(divisor));
        assert_eq!(i128::from(found.to_bits()), expected, "{length} over {divisor}");
    }
}
