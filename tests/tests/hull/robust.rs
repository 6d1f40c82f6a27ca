//! The robust profile's trace.

use crate::properties::{cases, place};
use crate::{answers, in_both_backends, room, trace};
use hulltrace::Scalar;
use hulltrace::hull::{Entity, Hull, Profile, Query, Trace, World};
use hulltrace_tests::data::{self, REAL_MAPS, corpus, own_map, real_map};
use hulltrace_tests::reference::Answer;
use hulltrace_tests::{Scene, narrow, widen};

in_both_backends!(
    on_random_trees_a_free_start_ends_free_with_any_index,
    a_move_stops_before_it_comes_within_a_sixty_fourth,
    the_surface_met_first_wins_whatever_the_order,
);

/// Checks an answer against position tests alone. Returns whether the move started free and was stopped.
fn check<S: Scalar>(world: &World<'_, S>, query: &Query<S>, trace: &Trace<S>) -> bool {
    let is_solid = |point: [S; 3]| world.test_position(query.hull, point).unwrap().is_some();
    assert_eq!(trace.start_solid(), is_solid(query.start), "{query:?}");
    if trace.start_solid() {
        assert_eq!(trace.end(), query.start);
        return false;
    }
    assert!(!is_solid(trace.end()), "{query:?} ends in solid: {trace:?}");
    let Some(plane) = trace.plane() else {
        assert_eq!((trace.hit(), trace.end()), (None, query.end));
        return false;
    };
    assert!(trace.fraction().into() < 1.0 && widen(plane.normal) != [0.0; 3]);
    true
}

fn on_random_trees_a_free_start_ends_free_with_any_index<S: Scalar>() {
    let mut stopped = 0;
    for case in cases::<S>(16, 6) {
        let scenes = [0, 400_000].map(|budget| {
            let mut scene = Scene::<S>::with_budget(&case.map.bytes(), budget);
            place(&mut scene, &case, 64);
            scene
        });
        let [plain, indexed] = scenes.each_ref().map(|scene| scene.world().with_profile(Profile::Robust));
        for (query, found) in case.queries.iter().map(Scene::query).zip(answers(&indexed, &case.queries)) {
            assert_eq!(Ok(found), plain.trace(&query), "{query:?}");
            stopped += usize::from(check(&plain, &query, &found));
        }
    }
    assert!(stopped > 4000, "{stopped}");
}

fn a_move_stops_before_it_comes_within_a_sixty_fourth<S: Scalar>() {
    let scene = Scene::<S>::new(&room().bytes());
    let world = scene.world().with_profile(Profile::Robust);
    let stop = |from: f32, to: f32| {
        let answer = Answer::of(&trace(&world, Hull::Standing, [from, 0.0, 0.0], [to, 9.0, 0.0]));
        (answer.model == 0).then_some(answer.end[0])
    };
    assert_eq!(stop(500.0, 600.0), Some(511.96875));
    assert_eq!(stop(500.0, 511.992_2), Some(511.96875), "GoldSrc lets this one through");
    assert_eq!(stop(500.0, 511.976_56), None);
    assert_eq!(stop(511.992_2, 511.996_1), Some(511.992_2));
    assert_eq!(stop(511.992_2, 511.992_2), None, "a move along the wall is free however near it is");
    assert_eq!(stop(511.996_1, 511.992_2), None);
}

fn the_surface_met_first_wins_whatever_the_order<S: Scalar>() {
    // On the seam of `pixelwalk`: the wall is crossed before the buried top.
    let scene = Scene::<S>::new(&own_map("pixelwalk"));
    let normal = |profile| {
        Answer::of(&trace(
            &scene.world().with_profile(profile),
            Hull::Crouched,
            [0.0, -15.96875, 118.03125],
            [0.0, -16.2, 117.9],
        ))
        .normal
    };
    assert_eq!([Profile::GoldSrc, Profile::Robust].map(normal), [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0]]);

    // Both slabs give a fraction of 0, and the later one is nearer.
    let mut scene = Scene::<S>::new(&room().bytes());
    let ids = [0.0, 0.015_625].map(|x| {
        scene.entities.insert(scene.level.view(), Entity::brush(1).with_origin(narrow([x, 0.0, 0.0]))).unwrap()
    });
    let hit = |profile| trace(&scene.world().with_profile(profile), Hull::Point, [8.03125, 0.0, 0.0], [0.0; 3]).hit();
    assert_eq!([Profile::GoldSrc, Profile::Robust].map(hit), ids.map(|id| Some(hulltrace::hull::Body::Entity(id))));
}

/// Some of these rows are aimed at the back-up loop, whose failure leaves GoldSrc in solid.
#[test]
#[ignore = "needs the corpus's recorded answers"]
fn on_real_maps_no_move_ends_in_or_passes_through_solid() {
    let mut goldsrc_failures = 0;
    for name in REAL_MAPS {
        let scene = Scene::<f32>::new(&real_map(name));
        let world = scene.world().with_profile(Profile::Robust);
        for row in data::rows(&corpus(&format!("bsp/vectors/{name}.trace.csv"))) {
            let (query, recorded) = (data::query(&row), data::answer(&row));
            let found = world.trace(&query).unwrap();
            check(&world, &query, &found);
            let is_solid = |point| world.test_position(query.hull, point).unwrap().is_some();
            goldsrc_failures += usize::from(!is_solid(query.start) && is_solid(recorded.end));
            // Points rounded onto a plane that the move only grazes do not count.
            let deep = |point: [f32; 3]| {
                [-0.004, 0.004].iter().all(|step| {
                    (0..3).all(|axis| is_solid([0, 1, 2].map(|i| point[i] + if i == axis { *step } else { 0.0 })))
                })
            };
            let along = (1..64).map(|step| {
                [0, 1, 2].map(|axis| query.start[axis] + (found.end()[axis] - query.start[axis]) * step as f32 / 64.0)
            });
            assert!(found.start_solid() || !along.into_iter().any(deep), "{name}: {query:?}");
        }
    }
    println!("GoldSrc ends in solid from a free start on {goldsrc_failures} rows");
    assert!(goldsrc_failures > 0);
}
