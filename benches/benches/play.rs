//! The calls of a running Quake game, one at a time, against their plain versions. Needs the corpus's maps.
//!
//! It leaves each map's traces in `target/tmp/MAP.play.csv`, for the same comparison in C (`benches/c/play.c`).

use criterion::{Criterion, Throughput};
use hulltrace::hull::engine::{Link, Links, Walker};
use hulltrace::hull::{Hull, Profile, Query, World};
use hulltrace_benches::ratios::{self, Comparison, compare, print_header, print_row};
use hulltrace_tests::engine::BODIES;
use hulltrace_tests::plain_server::PlainServer;
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::reference::{Answer, Plain};
use hulltrace_tests::{Scene, data, seeded};
use std::hint::black_box;
use std::path::Path;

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

/// Writes the traces and the plain walk's answers, in the columns of the recorded tables.
fn write_table(map: &str, plain: &Plain, queries: &[Query<f32>]) {
    let mut table = String::from(
        "hull,x0,y0,z0,x1,y1,z1,fraction,x,y,z,nx,ny,nz,dist,start_solid,all_solid,model,in_open,in_water\n",
    );
    let cells = |[x, y, z]: [f32; 3]| format!("{x},{y},{z}");
    for query in queries {
        let answer = plain.check(0, query);
        let row = [
            query.hull.index().to_string(),
            cells(query.start),
            cells(query.end),
            answer.fraction.to_string(),
            cells(answer.end),
            cells(answer.normal),
            answer.dist.to_string(),
            u8::from(answer.start_solid).to_string(),
            u8::from(answer.all_solid).to_string(),
            answer.model.to_string(),
            u8::from(answer.in_open).to_string(),
            u8::from(answer.in_water).to_string(),
        ];
        table += &(row.join(",") + "\n");
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join(format!("{map}.play.csv")), table).unwrap();
}

fn single_calls(timer: &mut Timer, map: &str, raw: &RawMap, scene: &Scene<f32>) {
    let (plain, queries) = (Plain::new(raw), seeded::queries(map, "play"));
    let walker = black_box(Walker::new(scene.level.view(), Profile::NetQuake).unwrap());
    let default = black_box(World::new(scene.level.view()));
    let quakeworld = black_box(World::new(scene.level.view()).with_profile(Profile::QuakeWorld));
    let world_alone = [(0, [0.0; 3])];
    for query in &queries {
        assert_eq!(Answer::of(&default.trace(query).unwrap()), plain.trace::<false>(&world_alone, query));
        assert_eq!(Answer::of(&walker.walk(0, query).unwrap()), plain.check(0, query));
        assert_eq!(walker.contents(0, Hull::Point, query.start).unwrap().code(), plain.contents(0, 0, query.start));
    }
    write_table(map, &plain, &queries);

    let calls = queries.len();
    let plain_checks = || run(&queries, |query| plain.check(0, query));
    timer.time(map, "Checks, by Walker::walk", calls, plain_checks, || run(&queries, |query| walker.walk(0, query)));
    timer.time(map, "Checks, by World::trace", calls, plain_checks, || run(&queries, |query| quakeworld.trace(query)));
    timer.time(
        map,
        "Checks, in the default profile",
        calls,
        || run(&queries, |query| plain.trace::<false>(&world_alone, query)),
        || run(&queries, |query| default.trace(query)),
    );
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
    let calls = seeded::whole_moves(map);
    let mut server = PlainServer::new(raw);
    let walker = black_box(Walker::new(scene.level.view(), Profile::NetQuake).unwrap());
    let mut links = Links::new(scene.level.view(), vec![Link::EMPTY; BODIES]);
    let mut states = vec![None; BODIES];
    for call in &calls {
        call.apply(&mut links, &mut states);
        let trace = walker.trace(&links, &call.wanted, |body| states[body as usize]).unwrap();
        assert_eq!(Answer::of_move(&trace), call.answer);
    }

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
        whole_moves(&mut timer, map, &raw, &scene);
    }
    timer.criterion.final_summary();
    if ratios::wanted() {
        print_header(&MAPS);
        timer.rows.iter().for_each(|(work, maps)| print_row(work, maps));
    }
}
