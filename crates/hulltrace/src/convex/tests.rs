use super::*;
use crate::Fixed;

fn vector<S: Scalar>(values: [f64; 3]) -> [S; 3] {
    values.map(|value| S::from_f64(value).unwrap())
}

/// A cube of ±10 about the origin. Its planes face +x, -x, +y, -y, +z and -z.
fn cube<S: Scalar>() -> impl Iterator<Item = Plane<S>> {
    (0..6).map(|face| {
        let sign = if face % 2 == 0 { S::Unit::ONE } else { -S::Unit::ONE };
        Plane { normal: each(|axis| if axis == face / 2 { sign } else { S::Unit::ZERO }), dist: S::from_int(10) }
    })
}

fn mover<S: Scalar>() -> Aabb<S> {
    Aabb { min: vector([-2.0, -2.0, 0.0]), max: vector([2.0, 2.0, 6.0]) }
}

/// The plane that was hit and where the box stopped.
fn check(start: [f64; 3], end: [f64; 3], expected: Option<(usize, [f64; 3])>) {
    fn run<S: Scalar>(start: [f64; 3], end: [f64; 3]) -> Option<(usize, [f64; 3])> {
        match sweep(cube::<S>(), &mover(), vector(start), vector(end)).unwrap() {
            Sweep::Clear => None,
            Sweep::Hit { surface, end, .. } => Some((surface, end.map(|value| (value.into() * 256.0).round() / 256.0))),
            inside => panic!("{inside:?}"),
        }
    }
    assert_eq!([run::<f32>(start, end), run::<Fixed>(start, end)], [expected; 2]);
}

#[test]
fn a_box_stops_a_skin_short_of_the_last_plane_that_it_enters() {
    check([30.0, 0.0, 0.0], [-30.0, 0.0, 0.0], Some((0, [12.03125, 0.0, 0.0])));
    check([0.0, 0.0, -40.0], [0.0, 0.0, 0.0], Some((5, [0.0, 0.0, -16.03125])));
    check([-20.0, 0.0, 30.0], [20.0, 0.0, -10.0], Some((4, [-0.03125, 0.0, 10.03125])));
    check([-16_000.0, 0.0, 0.0], [16_000.0, 0.0, 0.0], Some((1, [-12.03125, 0.0, 0.0])));
}

#[test]
fn a_move_past_a_corner_or_short_of_the_guard_is_clear() {
    check([30.0, -5.0, 0.0], [-5.0, 30.0, 0.0], None);
    check([30.0, 0.0, 0.0], [12.02, 0.0, 0.0], None);
    check([30.0, 0.0, 0.0], [12.01, 0.0, 0.0], Some((0, [12.03125, 0.0, 0.0])));
}

#[test]
fn a_touching_box_may_move_along_or_away_but_no_closer() {
    check([12.0, 0.0, 0.0], [12.0, 50.0, 0.0], None);
    check([12.0, -50.0, 0.0], [12.0, 50.0, 0.0], None);
    check([12.0, 0.0, 0.0], [13.0, 0.0, 0.0], None);
    check([12.0, 0.0, 0.0], [11.999, 5.0, 0.0], Some((0, [12.0, 0.0, 0.0])));
}

#[test]
fn the_push_is_through_the_nearest_plane() {
    fn run<S: Scalar>() {
        let push = push_out(cube::<S>(), &mover(), vector([3.0, -9.0, 2.0])).unwrap().unwrap();
        assert_eq!((push.normal.map(Into::into), push.depth.into()), ([0.0, -1.0, 0.0], 3.0));
        assert_eq!(push_out(cube::<S>(), &mover(), vector([3.0, -12.0, 2.0])), Ok(None));
        let out = sweep(cube::<S>(), &mover(), vector([3.0, -9.0, 2.0]), vector([3.0, -19.0, 2.0]));
        assert!(matches!(out, Ok(Sweep::StartSolid { trapped: false, surface: 3, .. })));
    }
    run::<f32>();
    run::<Fixed>();
}

#[test]
fn bad_numbers_are_refused() {
    assert_eq!(push_out(cube(), &mover(), [f32::NAN; 3]), Err(QueryError::OutOfRange));
    assert_eq!(push_out([Plane { normal: [1.0; 3], dist: 0.0 }], &mover(), [0.0f32; 3]), Err(QueryError::OutOfRange));
    assert_eq!(push_out(cube(), &Aabb { min: [1.0; 3], max: [0.0f32; 3] }, [0.0; 3]), Err(QueryError::BadMover));
}

#[test]
fn a_start_inside_beats_every_hit_and_the_first_of_equal_hits_wins() {
    assert_eq!(earliest([(Stop::At(0.5), 'a'), (Stop::At(0.25), 'b'), (Stop::At(0.25), 'c')]), Some('b'));
    assert_eq!(earliest([(Stop::At(0.0), 'a'), (Stop::Inside, 'b'), (Stop::Inside, 'c')]), Some('b'));
    assert_eq!(earliest::<f32, char>([]), None);
}
