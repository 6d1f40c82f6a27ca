//! Sweeps against OpenArena's figures, and parry3d's cast against the same triangles. Needs Debian's
//! `openarena-081-players`.

mod work;

use criterion::{Criterion, Throughput};
use hulltrace::Fixed;
use hulltrace::shape::Pose;
use hulltrace_benches::ratios::{self, compare, print_header, print_row};
use hulltrace_maps::shape::{Mesh, OwnedShape};
use hulltrace_tests::shape::openarena;
use std::hint::black_box;
use work::{KINDS, MOVES, Work};

const MESHES: [&str; 2] = ["gargoyle/lower_2.md3", "gargoyle/lower.md3"];

fn sweeps(criterion: &mut Criterion, meshes: &[(Mesh, OwnedShape); 2]) {
    for (name, (mesh, shape)) in MESHES.iter().zip(meshes) {
        for kind in &KINDS {
            let (float, fixed) = (Work::<f32>::new(mesh, shape, kind), Work::<Fixed>::new(mesh, shape, kind));
            let mut group = criterion.benchmark_group(format!("{name}/{}", kind.name));
            group.throughput(Throughput::Elements(MOVES as u64));
            group.bench_function("f32", |bencher| bencher.iter(|| float.sweep_all()));
            group.bench_function("fixed", |bencher| bencher.iter(|| fixed.sweep_all()));
            group.bench_function("parry3d", |bencher| bencher.iter(|| float.cast_all()));
        }
    }
}

fn others(criterion: &mut Criterion, (mesh, shape): &(Mesh, OwnedShape)) {
    let mut group = criterion.benchmark_group(MESHES[1]);
    group.bench_function("build one frame", |bencher| bencher.iter(|| OwnedShape::with_frames(mesh, [0]).unwrap()));
    group.bench_function("build every frame", |bencher| bencher.iter(|| OwnedShape::new(mesh).unwrap()));
    let pose = Pose::at([100.0f32; 3]).with_angles([5.0, 30.0, 10.0]).with_frame(100);
    group.bench_function("place", |bencher| bencher.iter(|| shape.view().place(black_box(pose)).unwrap()));
    group.throughput(Throughput::Elements(100));
    for (name, kind) in [("push a small box out", &KINDS[1]), ("push a player out", &KINDS[3])] {
        let work = Work::<f32>::new(mesh, shape, kind);
        let stuck = work.stuck(100);
        group.bench_function(name, |bencher| bencher.iter(|| work.push_all(&stuck)));
    }
}

fn print_ratios(meshes: &[(Mesh, OwnedShape); 2]) {
    print_header(&MESHES);
    for kind in &KINDS {
        let works = meshes
            .each_ref()
            .map(|(mesh, shape)| (Work::<f32>::new(mesh, shape, kind), Work::<Fixed>::new(mesh, shape, kind)));
        for (float, fixed) in &works {
            let (theirs, ours) = (float.cast_all(), [float.sweep_all(), fixed.sweep_all()]);
            eprintln!("{}: of {MOVES} moves parry3d finds {theirs} hits, we find {ours:?}", kind.name);
        }
        let float =
            works.each_ref().map(|(float, _)| compare(MOVES, || _ = float.cast_all(), || _ = float.sweep_all()));
        print_row(kind.name, &float);
        let fixed =
            works.each_ref().map(|(float, fixed)| compare(MOVES, || _ = float.cast_all(), || _ = fixed.sweep_all()));
        print_row(&format!("{}, fixed", kind.name), &fixed);
    }
}

fn main() {
    let meshes = MESHES.map(|name| {
        let mesh = Mesh::parse(&openarena(name)).unwrap();
        let shape = OwnedShape::new(&mesh).unwrap();
        (mesh, shape)
    });
    let mut criterion = hulltrace_benches::criterion();
    sweeps(&mut criterion, &meshes);
    others(&mut criterion, &meshes[1]);
    criterion.final_summary();
    if ratios::wanted() {
        print_ratios(&meshes);
    }
}
