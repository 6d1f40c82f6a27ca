//! How the CPU time to build a navigation graph grows with the level. It prints a table, and needs no data.

use cpu_time::ProcessTime;
use hulltrace_maps::nav::Builder;
use hulltrace_tests::nav::sprawl::{Feature, bays, tower};
use hulltrace_tests::sector::draft::Draft;
use std::num::NonZero;

const ROUNDS: usize = 3;

fn main() {
    if !hulltrace_benches::ratios::wanted() {
        return;
    }
    println!("| Level | Small, s | Ten times as much, s | Times the nodes | Times the time |\n|---|---|---|---|---|");
    let room = |width: i32| Draft::room([-width / 2; 2], [width / 2; 2]);
    print_row("An empty room, 20,240 and 64,000 units wide", [room(20_240), room(64_000)]);
    for (name, feature) in [("doors", Feature::Door), ("lifts", Feature::Lift), ("3D floors", Feature::Slab)] {
        print_row(&format!("400 and 4,000 {name}"), [400, 4000].map(|count| bays(feature, count)));
    }
    for (name, feature) in [("doors", Feature::SharedDoor), ("lifts", Feature::SharedLift)] {
        print_row(&format!("100 and 1,000 {name} with one tag"), [100, 1000].map(|count| bays(feature, count)));
    }
    print_row("80 and 800 3D floors in one sector", [80, 800].map(tower));
}

/// Builds the two graphs by turns on one thread, and prints the round with the middle ratio.
fn print_row(name: &str, drafts: [Draft; 2]) {
    let maps = drafts.map(|draft| draft.load::<f32>());
    let builder = Builder::default().with_threads(NonZero::<usize>::MIN);
    let mut nodes = [0.0; 2];
    let mut rounds = [(); ROUNDS].map(|()| {
        [0, 1].map(|size| {
            let start = ProcessTime::now();
            nodes[size] = builder.build(maps[size].level()).unwrap().view().node_count() as f64;
            start.elapsed().as_secs_f64()
        })
    });
    rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [small, large] = rounds[ROUNDS / 2];
    println!("| {name} | {small:.3} | {large:.3} | {:.1} | {:.1} |", nodes[1] / nodes[0], large / small);
}
