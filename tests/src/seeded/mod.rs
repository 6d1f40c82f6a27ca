//! Queries for the benchmarks: those of the corpus where it has them, or else seeded ones of the same kind.

mod game;

use crate::engine::{self, Call};
use crate::raw_map::RawMap;
use crate::replay::random_play;
use crate::{Scene, data, random};
use fastrand::Rng;
use glam::Vec3;
use hulltrace::Aabb;
use hulltrace::hull::{Contents, Hull, Ladder, Query, QueryError, World};
use hulltrace::motion::Sweep;
use hulltrace::movement::{Movement, Player, Surface, Surroundings};
use std::cell::RefCell;
use std::iter::repeat_with;

/// The rows of the corpus's files of short moves and of long rays. Its files of play have twice as many, and those of
/// whole moves half as many.
const ROWS: usize = 10_000;

/// The queries of a map of the corpus. `kind` is `short`, `long` or `play`.
///
/// Where the corpus has no such file they are seeded, and a message says so, since the figures will differ.
pub fn queries(map: &str, kind: &str) -> Vec<Query<f32>> {
    let folder = if kind == "play" { "engine-vectors" } else { "vectors" };
    let name = format!("bsp/{folder}/{map}.{kind}.csv");
    if data::is_in_corpus(&name) {
        return data::rows(&data::corpus(&name)).iter().map(data::query).collect();
    }
    eprintln!("The corpus has no {name}, so these queries are seeded.");
    let scene = Scene::new(&data::real_map(map));
    match kind {
        "short" => short_moves(&scene, ROWS),
        "long" => long_rays(&scene, ROWS),
        "play" => play(&scene, 2 * ROWS),
        _ => panic!("there are no queries of the kind {kind}"),
    }
}

/// The whole moves of a game on a Quake map of the corpus: recorded, or else seeded, which a message then says.
pub fn whole_moves(map: &str) -> Vec<Call<f32>> {
    let name = format!("bsp/engine-vectors/{map}.netquake-play.moves.csv");
    if data::is_in_corpus(&name) {
        return engine::calls(map, "netquake-play");
    }
    eprintln!("The corpus has no {name}, so these moves are seeded.");
    let bytes = data::real_map(map);
    game::whole_moves(&RawMap::parse(&bytes), &Scene::new(&bytes), ROWS / 2)
}

/// Places on the floors, under points spread evenly through the level's open space.
pub fn standing_room(scene: &Scene<f32>, count: usize) -> Vec<[f32; 3]> {
    let bounds = scene.level.view().model_bounds(0).unwrap();
    let mut rng = Rng::with_seed(2);
    let drops = repeat_with(|| {
        let start = [0, 1, 2].map(|axis| bounds.min[axis] + rng.f32() * (bounds.max[axis] - bounds.min[axis]));
        scene.world().trace(&Query::new(Hull::Standing, start, [start[0], start[1], bounds.min[2]])).unwrap()
    });
    let landings = drops.filter(|drop| !drop.start_solid() && drop.plane().is_some_and(|plane| plane.normal[2] > 0.7));
    landings.map(|landing| landing.end()).take(count).collect()
}

/// Moves of a standing player, each from another place: a frame's run, a look for the ground, or a step up.
pub fn short_moves(scene: &Scene<f32>, count: usize) -> Vec<Query<f32>> {
    let mut rng = Rng::with_seed(3);
    let one = |start: [f32; 3]| {
        let step = match rng.u8(..10) {
            0..6 => Vec3::new(random::spread(&mut rng, 4.0), random::spread(&mut rng, 4.0), 0.0),
            6..9 => Vec3::new(0.0, 0.0, -2.0),
            _ => Vec3::new(0.0, 0.0, 18.0),
        };
        Query::new(Hull::Standing, start, (Vec3::from(start) + step).into())
    };
    standing_room(scene, count).into_iter().map(one).collect()
}

/// Casts of a standing player's box in any direction, from 512 to 8,192 units long.
pub fn long_rays(scene: &Scene<f32>, count: usize) -> Vec<Query<f32>> {
    let mut rng = Rng::with_seed(4);
    let one = |start: [f32; 3]| {
        let direction = Vec3::from(random::near(&mut rng, [0.0; 3], 1.0)).normalize_or(Vec3::X);
        let length = f32::from(rng.u16(512..=8192));
        Query::new(Hull::Standing, start, (Vec3::from(start) + direction * length).into())
    };
    standing_room(scene, count).into_iter().map(one).collect()
}

/// The first `count` queries that 16 players' frames make, in the order of a server that runs 72 frames a second.
pub fn play(scene: &Scene<f32>, count: usize) -> Vec<Query<f32>> {
    const MSEC: u16 = 14;
    let world = Recorder { world: scene.world(), queries: RefCell::default() };
    let starts = standing_room(scene, 16).into_iter().zip(0..);
    let mut players: Vec<_> = starts.map(|(start, seed)| (Player::new(start), random_play(seed, MSEC))).collect();
    let movement = Movement::default();
    while world.queries.borrow().len() < count {
        for (player, commands) in &mut players {
            movement.frame(&world, player, &commands.next().unwrap()).unwrap();
        }
    }
    let mut queries = world.queries.into_inner();
    queries.truncate(count);
    queries
}

/// A world that notes each move and each position that it is asked about.
struct Recorder<'a> {
    world: World<'a, f32>,
    queries: RefCell<Vec<Query<f32>>>,
}

impl Surroundings<f32> for Recorder<'_> {
    fn hull_box(&self, hull: Hull) -> Option<Aabb<f32>> {
        Surroundings::hull_box(&self.world, hull)
    }

    fn sweep(&self, hull: Hull, start: [f32; 3], end: [f32; 3]) -> Result<Sweep<f32, Surface>, QueryError> {
        self.queries.borrow_mut().push(Query::new(hull, start, end));
        Surroundings::sweep(&self.world, hull, start, end)
    }

    fn is_free(&self, hull: Hull, origin: [f32; 3]) -> Result<bool, QueryError> {
        self.queries.borrow_mut().push(Query::new(hull, origin, origin));
        Surroundings::is_free(&self.world, hull, origin)
    }

    fn contents(&self, point: [f32; 3]) -> Result<Contents, QueryError> {
        Surroundings::contents(&self.world, point)
    }

    fn ladder(&self, hull: Hull, origin: [f32; 3]) -> Result<Option<Ladder<f32>>, QueryError> {
        Surroundings::ladder(&self.world, hull, origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_repeatable_and_both_hits_and_misses() {
        let scene = Scene::new(&data::own_map("course"));
        // A running player looks for an edge with a box that reaches into the floor.
        let expected = [(0.0..18.1, 0..1), (511.0..8193.0, 0..1), (0.0..128.0, 1..100)];
        for (make, (lengths, starts_in_solid)) in [short_moves, long_rays, play].into_iter().zip(expected) {
            let queries = make(&scene, 500);
            assert_eq!(queries.len(), 500);
            assert_eq!(queries, make(&scene, 500));
            assert!(queries.iter().all(|query| lengths.contains(&Vec3::from(query.start).distance(query.end.into()))));

            let traces: Vec<_> = queries.iter().map(|query| scene.world().trace(query).unwrap()).collect();
            let hits = traces.iter().filter(|trace| trace.hit().is_some()).count();
            let stuck = traces.iter().filter(|trace| trace.start_solid()).count();
            assert!((50..500).contains(&hits), "{lengths:?}: {hits} hits");
            assert!(starts_in_solid.contains(&stuck), "{lengths:?}: {stuck} start in solid");
        }
    }
}
