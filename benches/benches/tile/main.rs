//! Tile steps from simulated play, against parry2d's shape cast on the same tiles.

mod parry;

use criterion::{Criterion, Throughput};
use hulltrace::tile::{Profile, World};
use hulltrace_benches::ratios::{self, compare, print_header, print_row};
use hulltrace_tests::tile::vectors::{self, LEVELS, Vector};
use parry::Shapes;
use std::hint::black_box;

const PROFILES: [(&str, Profile); 2] = [("keen4", Profile::Keen4), ("robust", Profile::Robust)];

fn step_all(world: &World<'_>, steps: &[Vector]) {
    for vector in steps {
        let mut actor = vector.actor;
        black_box(world).step(&mut actor, &vector.step).unwrap();
        black_box(actor);
    }
}

fn steps(criterion: &mut Criterion) {
    for name in LEVELS {
        let (map, steps) = (vectors::level(name), vectors::play(name));
        let mut group = criterion.benchmark_group(format!("tile/{name}"));
        group.throughput(Throughput::Elements(steps.len() as u64));
        for (label, profile) in PROFILES {
            group
                .bench_function(label, |bencher| bencher.iter(|| step_all(&map.world().with_profile(profile), &steps)));
        }
        let shapes = Shapes::new(&map.world());
        group.bench_function("parry2d", |bencher| bencher.iter(|| shapes.cast_all(&steps)));
    }
}

fn print_ratios() {
    print_header(&LEVELS);
    for (label, profile) in PROFILES {
        let compared = LEVELS.map(|name| {
            let (map, steps) = (vectors::level(name), vectors::play(name));
            let (world, shapes) = (map.world().with_profile(profile), Shapes::new(&map.world()));
            eprintln!("{name}: parry2d finds {} hits in {} steps", shapes.cast_all(&steps), steps.len());
            compare(steps.len(), || _ = shapes.cast_all(&steps), || step_all(&world, &steps))
        });
        print_row(label, &compared);
    }
}

fn main() {
    let mut criterion = hulltrace_benches::criterion();
    steps(&mut criterion);
    criterion.final_summary();
    if ratios::wanted() {
        print_ratios();
    }
}
