//! Moves with more splits pending than a walk's stack holds.

use crate::ROOM;
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::hull::engine::Walker;
use hulltrace::hull::{Hull, Profile, Query};
use hulltrace_tests::raw_map::{EMPTY, Plane, RawMap, SOLID, WATER};
use hulltrace_tests::reference::{Answer, Plain};
use hulltrace_tests::{Scene, in_both_backends, random};

in_both_backends!(the_robust_trace_is_the_same_in_a_deep_tree_as_in_a_balanced_one);

/// The slices of space along x. The first has no lower side, and the last no upper one.
const SLICES: usize = 400;

/// Slices that are 2 units thick and mostly open.
fn slices(rng: &mut Rng) -> Vec<i32> {
    let slice = |_| match rng.u8(..200) {
        0 => SOLID,
        1..4 => WATER,
        _ => EMPTY,
    };
    (0..SLICES).map(slice).collect()
}

/// A map of the slices, in which `cut` says how many of a run of slices lie behind the node that parts it.
fn sliced(slices: &[i32], cut: &mut dyn FnMut(usize) -> usize) -> RawMap {
    fn tree(map: &mut RawMap, slices: &[i32], first: usize, cut: &mut dyn FnMut(usize) -> usize) -> i32 {
        if let &[only] = slices {
            return only;
        }
        let behind = cut(slices.len());
        let back = tree(map, &slices[..behind], first, cut);
        let front = tree(map, &slices[behind..], first + behind, cut);
        map.node(Plane::axial(0, 2.0 * (first + behind) as f32 - SLICES as f32), front, back)
    }
    let mut map = RawMap::empty();
    let root = tree(&mut map, slices, 0, cut);
    map.model(root, ROOM);
    map
}

/// Nearly every node takes a few slices off the high end, so a move from the low end has one split pending for each.
fn deep(rng: &mut Rng, slices: &[i32]) -> RawMap {
    sliced(slices, &mut |count| if rng.u8(..10) == 0 { 1 } else { count.saturating_sub(rng.usize(1..4)).max(1) })
}

fn moves(rng: &mut Rng) -> Vec<Query<f32>> {
    let along = |_| {
        let start = random::near(rng, [-250.0, 0.0, 0.0], 150.0);
        Query::new(Hull::Standing, start, random::near(rng, [300.0, 0.0, 0.0], 150.0))
    };
    (0..30).map(along).collect()
}

#[test]
fn the_faithful_walk_equals_the_plain_one() {
    let mut rng = Rng::with_seed(4);
    let (mut hits, mut misses) = (0, 0);
    for budget in [0, 0, 0, 0, 0, 0, 5_000, 5_000, 50_000, 50_000] {
        let slices = slices(&mut rng);
        let map = deep(&mut rng, &slices);
        let scene = Scene::<f32>::with_budget(&map.bytes(), budget);
        assert!(scene.level.view().depth() > 150);
        let walker = Walker::new(scene.level.view(), Profile::NetQuake).unwrap();
        let plain = Plain::new(&map);
        for query in moves(&mut rng) {
            let found = Answer::of(&walker.walk(0, &query).unwrap());
            assert_eq!(found, plain.check(0, &query), "{query:?}");
            *if found.fraction < 1.0 { &mut hits } else { &mut misses } += 1;
        }
    }
    assert!(hits > 50 && misses > 20, "{hits} {misses}");
}

fn the_robust_trace_is_the_same_in_a_deep_tree_as_in_a_balanced_one<S: Scalar>() {
    let mut rng = Rng::with_seed(5);
    let mut far_hits = 0;
    for _ in 0..10 {
        let slices = slices(&mut rng);
        let maps = [deep(&mut rng, &slices), sliced(&slices, &mut |count| count / 2)];
        let scenes = maps.map(|map| Scene::<S>::with_budget(&map.bytes(), 0));
        for query in moves(&mut rng) {
            let [deep, balanced] = scenes.each_ref().map(|scene| {
                let trace = scene.world().with_profile(Profile::Robust).trace(&Scene::query(&query)).unwrap();
                Answer { node: -1, ..Answer::of(&trace) }
            });
            assert_eq!(deep, balanced, "{query:?}");
            far_hits += usize::from((0.5..1.0).contains(&deep.fraction));
        }
    }
    assert!(far_hits > 20, "{far_hits}");
}
