//! The hull trace against the plain recursive walk, and against parry3d. Needs the corpus's maps.

mod parry;

use criterion::{Criterion, Throughput};
use hulltrace::hull::Trace;
use hulltrace_benches::ratios::{self, compare, print_header, print_row};
use hulltrace_maps::HullLevel;
use hulltrace_maps::bsp::Bsp;
use hulltrace_tests::data::{REAL_MAPS, real_map};
use hulltrace_tests::workload::{MAPS, Workload};
use parry::Mesh;

const WORK: [(&str, &str, bool); 4] = [
    ("Short moves, world only", "short", false),
    ("Short moves, with models", "short", true),
    ("Long rays, world only", "long", false),
    ("Long rays, with models", "long", true),
];

fn traces(criterion: &mut Criterion) {
    for map in MAPS {
        for (_, length, with_models) in WORK {
            let work = Workload::load(map, length, with_models);
            let mut results = vec![Trace::default(); work.queries.len()];
            let mut group =
                criterion.benchmark_group(format!("{map}/{length}/{}", if with_models { "models" } else { "world" }));
            group.throughput(Throughput::Elements(work.queries.len() as u64));
            group.bench_function("baseline", |bencher| bencher.iter(|| work.run_baseline()));
            group.bench_function("single", |bencher| bencher.iter(|| work.run_single()));
            group.bench_function("batch", |bencher| bencher.iter(|| work.run_batch(&mut results)));
            if with_models {
                let mesh = Mesh::new(map, &work);
                group.bench_function("parry3d", |bencher| bencher.iter(|| mesh.cast_all(&work.queries)));
            }
        }
    }
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("load");
    for map in REAL_MAPS {
        let bytes = real_map(map);
        group.bench_function(map, |bencher| {
            bencher.iter(|| HullLevel::<f32>::new(&Bsp::parse(&bytes).unwrap()).unwrap())
        });
    }
}

fn print_ratios() {
    print_header(&MAPS);
    for (name, length, with_models) in WORK {
        let works = MAPS.map(|map| Workload::load(map, length, with_models));
        let count = works[0].queries.len();
        let mut results = vec![Trace::default(); count];
        print_row(name, &works.each_ref().map(|work| compare(count, || work.run_baseline(), || work.run_single())));
        let batched =
            works.each_ref().map(|work| compare(count, || work.run_baseline(), || work.run_batch(&mut results)));
        print_row(&format!("{name}, batched"), &batched);
    }
    for (name, length) in [("Short moves against parry3d", "short"), ("Long rays against parry3d", "long")] {
        let against_parry = MAPS.map(|map| {
            let work = Workload::load(map, length, true);
            let mesh = Mesh::new(map, &work);
            let ours = work.queries.iter().filter(|query| work.world().trace(query).unwrap().hit().is_some()).count();
            eprintln!(
                "{map}, {length}: parry3d finds {} hits on {} triangles, we find {ours}",
                mesh.cast_all(&work.queries),
                mesh.triangles()
            );
            compare(work.queries.len(), || _ = mesh.cast_all(&work.queries), || work.run_single())
        });
        print_row(name, &against_parry);
    }
}

fn main() {
    let mut criterion = hulltrace_benches::criterion();
    traces(&mut criterion);
    loading(&mut criterion);
    criterion.final_summary();
    if ratios::wanted() {
        print_ratios();
    }
}
