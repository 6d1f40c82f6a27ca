//! The calls of a running Quake game, one at a time, against their plain versions. Needs the corpus.

use criterion::{Criterion, Throughput};
use hulltrace::hull::engine::{Link, Links, Walker};
use hulltrace::hull::{Hull, Profile, World};
use hulltrace_benches::ratios::{self, Comparison, compare, print_header, print_row};
use hulltrace_tests::engine::{self, BODIES};
use hulltrace_tests::plain_server::PlainServer;
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::reference::{Answer, Plain};
use hulltrace_tests::{Scene, data, seeded};
use std::hint::black_box;

const MAPS: [&str; 2] = ["lq_e0m2", "lq_e1m2"];

/// Times pairs of ways to do the same work, and keeps their ratios by the work's name.
struct Timer {
    criterion: Criterion,
    rows: Vec<(&'static str, Vec<Comparison>)>,
}

impl Timer {
    fn time(&mut self, map: &str, work: &'static str, calls: usize, mut plain: impl FnMut(), mut ours: impl FnMut()) {
        let mut group = self.criterion.benchmark_group(format!("{map}/{work}"));
        group.throughput(Throughput::Elements(calls as u64));
        group.bench_function("baseline", |bencher| bencher.iter(&mut plain));
        group.bench_function("ours", |bencher| bencher.iter(&mut ours));
        if ratios::wanted() {
            let comparison = compare(calls, plain, ours);
            match self.rows.iter_mut().find(|(name, _)| *name == work) {
                Some((_, maps)) => maps.push(comparison),
                None => self.rows.push((work, vec![comparison])),
            }
        }
    }
}

/// Calls a function on each item, and keeps the compiler from dropping its result.
#[inline(always)]
fn run<T, R>(items: &[T], mut call: impl FnMut(&T) -> R) {
    for item in items {
        black_box(&call(item));
    }
}

fn single_calls(timer: &mut Timer, map: &str, raw: &RawMap, scene: &Scene<f32>) {
    let (plain, queries) = (Plain::new(raw), seeded::queries(map, "play"));
    let walker = black_box(Walker::new(scene.level.view(), Profile::NetQuake).unwrap());
    let world = black_box(World::new(scene.level.view()).with_profile(Profile::QuakeWorld));
    for query in &queries {
        assert_eq!(Answer::of(&walker.walk(0, query).unwrap()), plain.check(0, query));
        assert_eq!(walker.contents(0, Hull::Point, query.start).unwrap().code(), plain.contents(0, 0, query.start));
    }

    let calls = queries.len();
    let plain_checks = || run(&queries, |query| plain.check(0, query));
    timer.time(map, "Checks, by Walker::walk", calls, plain_checks, || run(&queries, |query| walker.walk(0, query)));
    timer.time(map, "Checks, by World::trace", calls, plain_checks, || run(&queries, |query| world.trace(query)));
    timer.time(
        map,
        "Point contents",
        calls,
        || run(&queries, |query| plain.contents(0, 0, query.start)),
        || run(&queries, |query| walker.contents(0, Hull::Point, query.start)),
    );
}

/// Both sides also link the bodies that have moved.
fn whole_moves(timer: &mut Timer, map: &str, raw: &RawMap, scene: &Scene<f32>) {
    let calls = engine::calls::<f32>(map, "netquake-play");
    let mut server = PlainServer::new(raw);
    let walker = black_box(Walker::new(scene.level.view(), Profile::NetQuake).unwrap());
    let mut links = Links::new(scene.level.view(), vec![Link::EMPTY; BODIES]);
    let mut states = vec![None; BODIES];
    let plain = || {
        run(&calls, |call| {
            server.apply(call);
            server.trace(&call.wanted)
        });
    };
    let ours = || {
        run(&calls, |call| {
            call.apply(&mut links, &mut states);
            walker.trace(&links, &call.wanted, |body| states[body as usize])
        });
    };
    timer.time(map, "Whole moves", calls.len(), plain, ours);
}

fn main() {
    let mut timer = Timer { criterion: hulltrace_benches::criterion(), rows: Vec::new() };
    for map in MAPS {
        let bytes = data::real_map(map);
        let (raw, scene) = (RawMap::parse(&bytes), Scene::new(&bytes));
        single_calls(&mut timer, map, &raw, &scene);
        if data::is_in_corpus(&format!("bsp/engine-vectors/{map}.netquake-play.moves.csv")) {
            whole_moves(&mut timer, map, &raw, &scene);
        } else {
            eprintln!("The corpus has no recorded moves in {map}, so whole moves are left out.");
        }
    }
    timer.criterion.final_summary();
    if ratios::wanted() {
        print_header(&MAPS);
        timer.rows.iter().for_each(|(work, maps)| print_row(work, maps));
    }
}
