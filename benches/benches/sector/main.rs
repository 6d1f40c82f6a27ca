//! The swept box against parry3d, on maps of every size; and loading. Needs Debian's Freedoom.

mod parry;

use criterion::{Criterion, Throughput};
use hulltrace::sector::{Filter, Query, Size};
use hulltrace_benches::ratios::{self, compare, print_header, print_row};
use hulltrace_maps::SectorMap;
use hulltrace_maps::doom::{Map, Wad};
use hulltrace_tests::sector::{random, real_wad};
use parry::Mesh;
use std::hint::black_box;
use std::ops::Range;

const MAPS: [&str; 2] = ["MAP01", "MAP12"];
const LENGTHS: [(&str, Range<f64>); 2] = [("short", 0.0..32.0), ("long", 256.0..2048.0)];
const MOVES: usize = 1000;

/// Moves of a player from beside a map's lines.
struct Work {
    source: Map,
    map: SectorMap<f32>,
    queries: Vec<Query<f32>>,
}

impl Work {
    fn new(file: &str, name: &str, lengths: Range<f64>) -> Self {
        let source = Wad::parse(&real_wad(file)).unwrap().map(Some(name)).unwrap();
        let map = SectorMap::new(&source).unwrap();
        let queries = random::moves(1, &map.world(), Size::player(), lengths, MOVES);
        Self { source, map, queries }
    }

    /// Returns the number of moves that hit something.
    fn sweep_all(&self, filter: Filter) -> usize {
        let world = self.map.world().with_filter(filter);
        self.queries.iter().filter(|query| black_box(world.trace(query)).unwrap().hit().is_some()).count()
    }

    /// The same geometry for parry3d. Panics unless the two agree on nearly every move.
    fn mesh(&self) -> Mesh {
        let (mesh, world) = (Mesh::new(&self.source, &self.map), self.map.world().with_filter(Filter::WORLD_ONLY));
        let agrees = |query: &&Query<f32>| mesh.hits(query) == world.trace(query).unwrap().hit().is_some();
        let agreed = self.queries.iter().filter(agrees).count();
        assert!(agreed * 100 >= MOVES * 98, "parry3d agrees on only {agreed} moves");
        mesh
    }
}

fn sweeps(criterion: &mut Criterion) {
    for (name, (length, lengths)) in MAPS.into_iter().flat_map(|name| LENGTHS.map(|length| (name, length))) {
        let work = Work::new("freedoom2", name, lengths);
        let (mesh, mut group) = (work.mesh(), criterion.benchmark_group(format!("{name}/{length}")));
        group.throughput(Throughput::Elements(MOVES as u64));
        group.bench_function("geometry", |bencher| bencher.iter(|| work.sweep_all(Filter::WORLD_ONLY)));
        group.bench_function("with things", |bencher| bencher.iter(|| work.sweep_all(Filter::ALL)));
        group.bench_function("parry3d", |bencher| bencher.iter(|| mesh.cast_all(&work.queries)));
    }
}

fn loading(criterion: &mut Criterion) {
    let (bytes, mut group) = (real_wad("freedoom2"), criterion.benchmark_group("load"));
    for name in MAPS {
        let load = || SectorMap::<f32>::new(&Wad::parse(&bytes).unwrap().map(Some(name)).unwrap()).unwrap();
        group.bench_function(name, |bencher| bencher.iter(load));
    }
}

fn print_ratios() {
    print_header(&MAPS);
    for (length, lengths) in LENGTHS {
        let against_parry = MAPS.map(|name| {
            let work = Work::new("freedoom2", name, lengths.clone());
            let mesh = work.mesh();
            compare(MOVES, || _ = mesh.cast_all(&work.queries), || _ = work.sweep_all(Filter::WORLD_ONLY))
        });
        print_row(&format!("parry3d, {length} moves"), &against_parry);
    }
    // These have the most and the fewest lines of Freedoom's maps.
    let [largest, smallest] = ["freedoom2", "freedm"].map(|file| Work::new(file, "MAP12", LENGTHS[0].1.clone()));
    let sizes = compare(MOVES, || _ = largest.sweep_all(Filter::ALL), || _ = smallest.sweep_all(Filter::ALL));
    println!(
        "\nShort moves: {:.0} ns on the largest map, {:.0} on the smallest: {:.2} times",
        sizes.theirs, sizes.ours, sizes.ratio
    );
}

fn main() {
    let mut criterion = hulltrace_benches::criterion();
    sweeps(&mut criterion);
    loading(&mut criterion);
    criterion.final_summary();
    if ratios::wanted() {
        print_ratios();
    }
}
