//! The hull-trace workloads: a map, a file of queries, and the ways to answer them.

use crate::raw_map::RawMap;
use crate::reference::{Answer, Placed, Plain};
use crate::{Scene, data, seeded};
use hulltrace::hull::{Query, Trace, World};
use std::hint::black_box;

/// The maps that have benchmark queries.
pub const MAPS: [&str; 2] = ["lq_e0m2", "nzp_hangar"];

/// A server lists the entities within this many units of a player.
const LISTING_RANGE: f32 = 256.0;

/// Whether the server would list a model for a player at `point`.
pub fn is_listed(map: &RawMap, (model, origin): Placed, point: [f32; 3]) -> bool {
    let [min, max] = map.models[model as usize].bounds;
    (0..3).all(|axis| (min[axis] - LISTING_RANGE..=max[axis] + LISTING_RANGE).contains(&(point[axis] - origin[axis])))
}

/// One map and one file of queries, with or without the map's brush models.
pub struct Workload {
    /// The world and every solid model, or the world alone.
    pub models: Vec<Placed>,
    /// The moves.
    pub queries: Vec<Query<f32>>,
    plain: Plain,
    scene: Scene<f32>,
    /// For each query, the models that the baseline is handed.
    listed: Vec<Vec<Placed>>,
}

impl Workload {
    /// Loads a workload from the corpus; `length` is `short` or `long`. Panics unless we give the same
    /// answers as the plain walk over all models.
    pub fn load(map: &str, length: &str, with_models: bool) -> Self {
        let bytes = data::real_map(map);
        let queries = seeded::queries(map, length);
        let (map, scene) = (RawMap::parse(&bytes), Scene::new(&bytes));
        let mut models = scene.solid_models();
        models.truncate(if with_models { usize::MAX } else { 1 });
        let list = |query: &Query<f32>| {
            models.iter().copied().filter(|&placed| placed.0 == 0 || is_listed(&map, placed, query.start)).collect()
        };
        let listed = queries.iter().map(list).collect();

        let workload = Self { plain: Plain::new(&map), models, queries, scene, listed };
        for query in &workload.queries {
            let expected = workload.plain.trace::<false>(&workload.models, query);
            assert_eq!(Answer::of(&workload.world().trace(query).unwrap()), expected);
        }
        workload
    }

    /// Our side of the comparison.
    pub fn world(&self) -> World<'_, f32> {
        if self.models.len() > 1 { self.scene.world() } else { World::new(self.scene.level.view()) }
    }

    /// The plain recursive walk, over the models listed beforehand.
    #[inline(never)]
    pub fn run_baseline(&self) {
        for (query, models) in self.queries.iter().zip(&self.listed) {
            black_box(&self.plain.trace::<false>(models, query));
        }
    }

    /// Our trace, one query at a time.
    #[inline(never)]
    pub fn run_single(&self) {
        let world = black_box(self.world());
        for query in &self.queries {
            black_box(&world.trace(query));
        }
    }

    /// Our trace, all queries in one batch.
    #[inline(never)]
    pub fn run_batch(&self, results: &mut [Trace<f32>]) {
        black_box(self.world()).trace_batch(&self.queries, black_box(results)).unwrap();
    }
}
