//! One walk of one body.

use crate::properties::cases;
use crate::{ROOM, room};
use hulltrace::hull::engine::Walker;
use hulltrace::hull::{Contents, Hull, Profile, Query, QueryError};
use hulltrace::{Aabb, Scalar};
use hulltrace_tests::raw_map::{EMPTY, Model, Plane, RawMap, SOLID};
use hulltrace_tests::reference::{Answer, Plain};
use hulltrace_tests::{Scene, in_both_backends, narrow, random};

in_both_backends!(
    a_start_in_solid_keeps_the_walked_fraction,
    a_translucent_leaf_is_water_except_to_goldsrcs_entities,
    only_goldsrcs_players_have_hollow_hulls,
    bad_walks_are_refused,
);

fn walk<S: Scalar>(scene: &Scene<S>, profile: Profile, model: u32, start: [f32; 3], end: [f32; 3]) -> Answer {
    let walker = Walker::new(scene.level.view(), profile).unwrap();
    Answer::of(&walker.walk(model, &Query::new(Hull::Point, narrow(start), narrow(end))).unwrap())
}

#[test]
fn walks_and_lookups_equal_the_plain_ones() {
    let (mut hits, mut solid_starts, mut wet_misses) = (0, 0, 0);
    for (seed, case) in cases::<f32>(16, 2).enumerate() {
        let scene = Scene::<f32>::with_budget(&case.map.bytes(), [0, 30_000, 600_000][seed % 3]);
        let walker = Walker::new(scene.level.view(), Profile::NetQuake).unwrap();
        let plain = Plain::new(&case.map);
        for (query, model) in case.queries.iter().zip([0, 0, 1, 2].into_iter().cycle()) {
            let found = Answer::of(&walker.walk(model, query).unwrap());
            assert_eq!(found, plain.check(model, query), "seed {seed}, {query:?}");
            let contents = walker.contents(model, query.hull, query.end).unwrap();
            assert_eq!(contents.code(), plain.contents(model, query.hull.index(), query.end));
            hits += usize::from(found.fraction < 1.0);
            solid_starts += usize::from(found.start_solid && !found.all_solid);
            wet_misses += usize::from(found.model < 0 && found.in_water);
        }
    }
    assert!(hits > 3000 && solid_starts > 300 && wet_misses > 300, "{hits} {solid_starts} {wet_misses}");
}

#[test]
fn a_box_is_walked_as_its_six_planes() {
    let mut rng = fastrand::Rng::with_seed(3);
    let scene = Scene::<f32>::new(&room().bytes());
    let walker = Walker::new(scene.level.view(), Profile::NetQuake).unwrap();
    let mut hits = 0;
    for _ in 0..100 {
        let solid =
            Aabb { min: random::near(&mut rng, [-30.0; 3], 25.0), max: random::near(&mut rng, [30.0; 3], 25.0) };
        let mut map = RawMap::empty();
        let root = map.cuboid([solid.min, solid.max], SOLID, EMPTY);
        map.model(root, ROOM);
        let plain = Plain::new(&map);
        for _ in 0..50 {
            let query = random::query(&mut rng, &map, [0.0; 3], 80.0);
            let found = Answer::of(&walker.walk_box(&solid, query.start, query.end).unwrap());
            let expected = plain.check(0, &query);
            let face = if expected.node < 0 { -1 } else { root - expected.node };
            assert_eq!(found, Answer { model: -1, node: face, ..expected });
            hits += usize::from(found.fraction < 1.0);
        }
    }
    assert!(hits > 100, "{hits}");
}

fn a_start_in_solid_keeps_the_walked_fraction<S: Scalar>() {
    let scene = Scene::<S>::new(&room().bytes());
    for profile in [Profile::NetQuake, Profile::GoldSrcEntity] {
        let along_x = |from, to| {
            let found = walk(&scene, profile, 0, [from, 0.0, 0.0], [to, 0.0, 0.0]);
            (found.fraction < 1.0, found.start_solid, found.all_solid, found.in_open, found.node >= 0)
        };
        assert_eq!(along_x(0.0, 100.0), (false, false, false, true, false));
        assert_eq!(along_x(0.0, 600.0), (true, false, false, true, true));
        assert_eq!(along_x(-600.0, 0.0), (false, true, false, true, false));
        assert_eq!(along_x(-600.0, 600.0), (true, true, false, true, true));
        assert_eq!(along_x(-600.0, -700.0), (false, true, true, false, false));
    }
}

#[test]
fn only_goldsrcs_entities_negate_the_zeros_of_a_normal() {
    let scene = Scene::<f32>::new(&room().bytes());
    for (profile, zero) in [(Profile::GoldSrc, 0.0), (Profile::NetQuake, 0.0), (Profile::GoldSrcEntity, -0.0)] {
        let normal = walk(&scene, profile, 0, [0.0; 3], [0.0, 0.0, 600.0]).normal;
        assert_eq!(normal.map(f32::to_bits), [zero, zero, -1.0].map(f32::to_bits));
    }
}

fn a_translucent_leaf_is_water_except_to_goldsrcs_entities<S: Scalar>() {
    let mut map = RawMap::empty();
    let root = map.node(Plane::axial(2, 0.0), Contents::TRANSLUCENT.code(), SOLID);
    map.model(root, ROOM);
    let scene = Scene::<S>::new(&map.bytes());
    for (profile, in_water) in [(Profile::GoldSrc, true), (Profile::NetQuake, true), (Profile::GoldSrcEntity, false)] {
        for (from, to) in [(5.0, 6.0), (50.0, -50.0), (-50.0, 50.0)] {
            let found = walk(&scene, profile, 0, [0.0, 0.0, from], [0.0, 0.0, to]);
            assert_eq!((found.in_open, found.in_water, found.all_solid), (false, in_water, false));
            assert_eq!((found.start_solid, found.fraction < 1.0), (from < 0.0, to < 0.0));
        }
    }
}

fn only_goldsrcs_players_have_hollow_hulls<S: Scalar>() {
    let mut map = RawMap::empty();
    let floor = map.node(Plane::axial(2, 0.0), EMPTY, SOLID);
    map.models.push(Model { bounds: ROOM, roots: [floor; 4] });
    let scene = Scene::<S>::new(&map.bytes());
    for (profile, hits) in [(Profile::GoldSrc, false), (Profile::NetQuake, true), (Profile::GoldSrcEntity, true)] {
        assert_eq!(walk(&scene, profile, 0, [0.0, 0.0, 5.0], [0.0, 0.0, -5.0]).fraction < 1.0, hits);
    }
}

fn bad_walks_are_refused<S: Scalar>() {
    let mut map = room();
    map.version = hulltrace_tests::raw_map::QUAKE;
    map.models.iter_mut().for_each(|model| model.roots[3] = 0);
    let scene = Scene::<S>::new(&map.bytes());
    assert_eq!(Walker::new(scene.level.view(), Profile::Robust).unwrap_err(), QueryError::WrongProfile);

    let walker = Walker::new(scene.level.view(), Profile::NetQuake).unwrap();
    let (origin, far) = (narrow([0.0; 3]), narrow([S::RANGE as f32, 0.0, 0.0]));
    for (model, hull, end, cause) in [
        (2, Hull::Point, origin, QueryError::NoSuchModel),
        (0, Hull::Crouched, origin, QueryError::MissingHull(Hull::Crouched)),
        (0, Hull::Point, far, QueryError::OutOfRange),
    ] {
        assert_eq!(walker.walk(model, &Query::new(hull, origin, end)), Err(cause));
        assert_eq!(walker.contents(model, hull, end), Err(cause));
    }
    assert_eq!(walker.walk_box(&Aabb { min: origin, max: far }, origin, origin), Err(QueryError::OutOfRange));
}
