//! The public arithmetic agrees with double precision in both backends, and saturates in fixed point.

use fastrand::Rng;
use hulltrace::{Fixed, FixedUnit, Scalar, math};

fn widen(vector: [impl Into<f64>; 3]) -> [f64; 3] {
    vector.map(Into::into)
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= 3e-5 + expected.abs() * 3e-7, "{found} is not {expected}");
}

fn agrees_with_double_precision<S: Scalar>() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| [(); 3].map(|()| S::from_f64(rng.f64() * 120.0 - 60.0).unwrap()));
        let [wide_a, wide_b] = [a, b].map(widen);
        let (direction, length) = math::normalize(b);
        let wide_direction = widen(direction);
        let count = rng.u16(..=1000);
        let time = math::thousandths::<S>(count);

        assert_near(time, f64::from(count) / 1000.0);
        assert_near(length, dot(wide_b, wide_b).sqrt());
        assert_near(math::length(a), dot(wide_a, wide_a).sqrt());
        assert_near(math::mul(a[0], b[0]), wide_a[0] * wide_b[0]);
        assert_near(math::mul_unit(a[0], direction[0]), wide_a[0] * wide_direction[0]);
        assert_near(math::div(a[0], length), wide_a[0] / length.into());
        assert_near(math::ratio(a[0], length), (wide_a[0] / length.into()).clamp(-1.0, 1.0));
        assert_near(math::dot(a, direction), dot(wide_a, wide_direction));
        assert_near(math::sin_cos(a[0]).0, wide_a[0].to_radians().sin());
        assert_near(math::sin_cos(a[0]).1, wide_a[0].to_radians().cos());
        let other = math::normalize(a).0;
        for axis in 0..3 {
            let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
            let crossed = widen(other)[u] * wide_direction[v] - widen(other)[v] * wide_direction[u];
            assert_near(math::cross::<S>(other, direction)[axis], crossed);
            assert_near(math::along(direction, length)[axis], wide_b[axis]);
            assert_near(math::lerp(a, b, time)[axis], wide_a[axis] + (wide_b[axis] - wide_a[axis]) * time.into());
        }
    }
    assert_eq!(math::div(S::from_int(1), S::default()), S::default());
    assert_eq!(math::ratio(S::from_int(1), S::from_int(-2)).into(), 0.0);
}

#[test]
fn floats_agree_with_double_precision() {
    agrees_with_double_precision::<f32>();
}

#[test]
fn fixed_point_agrees_with_double_precision() {
    agrees_with_double_precision::<Fixed>();
}

#[test]
fn fixed_point_saturates() {
    let [least, most] = [Fixed::MIN, Fixed::MAX];
    assert_eq!(math::mul(least, most), least);
    assert_eq!(math::mul_unit(least, -FixedUnit::ONE), most);
    assert_eq!(math::div(least, -Fixed::DELTA), most);
    assert_eq!(math::ratio(least, most), -FixedUnit::ONE);
    assert_eq!(math::add([most; 3], [most; 3]), [most; 3]);
    assert_eq!(math::sub([least; 3], [most; 3]), [least; 3]);
    assert_eq!(math::dot([least; 3], [FixedUnit::MIN; 3]), most);
    assert_eq!(math::length([least; 3]), most);
    let [one, zero] = [FixedUnit::ONE, FixedUnit::ZERO];
    assert_eq!(math::cross::<Fixed>([one, one, zero], [-one, one, zero]), [zero, zero, FixedUnit::MAX]);
}
