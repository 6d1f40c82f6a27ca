//! A player's frame over our world and over the plain recursive walk. Needs the corpus's maps.

mod workload;

use criterion::Throughput;
use hulltrace_benches::ratios::{self, compare, print_header, print_row};
use hulltrace_tests::workload::MAPS;
use workload::Workload;

fn main() {
    let mut criterion = hulltrace_benches::criterion();
    let works = MAPS.map(Workload::load);
    for (map, work) in MAPS.iter().zip(&works) {
        let mut group = criterion.benchmark_group(format!("{map}/frame"));
        group.throughput(Throughput::Elements(work.frames() as u64));
        group.bench_function("baseline", |bencher| bencher.iter(|| work.run_baseline()));
        group.bench_function("ours", |bencher| bencher.iter(|| work.run_ours()));
        group.bench_function("neighbourhood", |bencher| bencher.iter(|| work.run_with_neighbourhoods()));
    }
    criterion.final_summary();
    if ratios::wanted() {
        let against_baseline = |ours: fn(&Workload)| {
            works.each_ref().map(|work| compare(work.frames(), || work.run_baseline(), || ours(work)))
        };
        print_header(&MAPS);
        print_row("A player's frame", &against_baseline(Workload::run_ours));
        print_row("The same with a neighbourhood", &against_baseline(Workload::run_with_neighbourhoods));
    }
}
