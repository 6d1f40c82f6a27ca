//! The hull trace, from a map's bytes to an answer.

mod bad_maps;
mod baked;
mod building;
mod deep;
mod engine;
mod entities;
mod index;
mod odd_maps;
mod properties;
mod queries;
mod robust;
mod rules;
mod vectors;

use hulltrace::Scalar;
use hulltrace::hull::{Hull, Query, Trace, World};
use hulltrace_tests::raw_map::{EMPTY, RawMap, SOLID};
use hulltrace_tests::reference::Answer;
use hulltrace_tests::{Scene, in_both_backends, narrow};

const ROOM: [[f32; 3]; 2] = [[-512.0; 3], [512.0; 3]];

/// An empty room, the same in every hull, and as model 1 a slab of ±8, ±64, ±64.
fn room() -> RawMap {
    let mut map = RawMap::empty();
    let root = map.cuboid(ROOM, EMPTY, SOLID);
    map.model(root, ROOM);
    let slab = [[-8.0, -64.0, -64.0], [8.0, 64.0, 64.0]];
    let root = map.cuboid(slab, SOLID, EMPTY);
    map.model(root, slab);
    map
}

fn trace<S: Scalar>(world: &World<'_, S>, hull: Hull, start: [f32; 3], end: [f32; 3]) -> Trace<S> {
    world.trace(&Query::new(hull, narrow(start), narrow(end))).unwrap()
}

/// The answers one at a time, after checking that a batch gives the same.
fn answers<S: Scalar>(world: &World<'_, S>, queries: &[Query<f32>]) -> Vec<Trace<S>> {
    let queries: Vec<_> = queries.iter().map(Scene::query).collect();
    let mut batched = vec![Trace::default(); queries.len()];
    world.trace_batch(&queries, &mut batched).unwrap();
    for (query, batched) in queries.iter().zip(&batched) {
        let single = world.trace(query).unwrap();
        assert_eq!((single, Answer::of(&single)), (*batched, Answer::of(batched)), "{query:?}");
    }
    batched
}

#[track_caller]
fn assert_near(found: [f32; 3], expected: [f32; 3], tolerance: f32) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() <= tolerance), "{found:?} is not {expected:?}");
}
