//! Instances in a Doom level.

use crate::{at, build, figure, in_both_backends};
use fastrand::Rng;
use hulltrace::convex::Outlines;
use hulltrace::movement::Sweep;
use hulltrace::sector::{Body, Command, Movement, Mover, Query, Size, Slot, ThingId, Things, World};
use hulltrace::shape::Instance;
use hulltrace::{Aabb, Scalar};
use hulltrace_maps::SectorMap;
use hulltrace_tests::random::{near, spread};
use hulltrace_tests::sector::draft::{Draft, rectangle};
use hulltrace_tests::shape::figures::{self, block};
use hulltrace_tests::shape::files::RawMesh;
use hulltrace_tests::{narrow, widen};
use std::sync::atomic::{AtomicUsize, Ordering};

in_both_backends!(
    a_player_runs_between_a_giants_legs_until_it_closes_them,
    a_player_steps_onto_a_shape_and_stands_there,
    the_level_meets_an_instance_wherever_the_instance_alone_is_met,
    a_mover_that_a_new_frame_lands_on_can_be_pushed_free,
    a_start_inside_an_instance_seeks_no_way_out_unless_it_is_inside_more,
    random_walks_never_end_in_an_instance,
);

fn room<S: Scalar>() -> SectorMap<S> {
    let mut draft = Draft::default();
    draft.sector(&rectangle([-600, -600], [600, 600]), 0, 1000);
    draft.load()
}

fn things<S: Scalar>(instances: &[Instance<'_, S>]) -> Things<S, [Slot<S>; 8]> {
    let mut things = Things::new([Slot::EMPTY; 8]);
    (0..).zip(instances).for_each(|(index, instance)| _ = things.insert(instance.thing(index)).unwrap());
    things
}

fn run<S: Scalar>(yaw: f32) -> Command<S> {
    Command::new().looking(narrow([yaw; 3])[0]).moving(S::from_int(50), S::default())
}

/// The player after running east along y = 0.
fn run_east<S: Scalar>(world: &World<'_, S>, tics: usize) -> Mover<S> {
    let mut player = Mover::new(narrow([-300.0, 0.0, 0.0]));
    (0..tics).for_each(|_| _ = Movement::default().frame(world, &mut player, &run(0.0)).unwrap());
    player
}

fn a_player_runs_between_a_giants_legs_until_it_closes_them<S: Scalar>() {
    let (room, figure) = (room::<S>(), figure());
    let giant = at::<S>([0.0; 3]).with_scale(narrow([6.0; 3])).with_angles(narrow([0.0, 180.0, 0.0]));
    let mut instances = [figure.view().place(giant).unwrap()];
    let mut things = things(&instances);
    let reached = |world: World<'_, S>| widen(run_east(&world, 50).origin())[0];
    assert!(reached(room.world().with_things(&things).with_shapes(&instances)) > 200.0);
    assert!(reached(room.world().with_things(&things)) < -80.0, "its box alone would stop the player");

    instances[0] = figure.view().place(giant.with_frame(2)).unwrap();
    let id = things.iter().next().unwrap().0;
    things.set(id, instances[0].thing(0)).unwrap();
    let stopped = reached(room.world().with_things(&things).with_shapes(&instances));
    assert!((-40.1..-36.0).contains(&stopped), "its toes are at -24, and the player is at {stopped}");
}

fn a_player_steps_onto_a_shape_and_stands_there<S: Scalar>() {
    let room = room::<S>();
    let stairs = [block([-200.0, -99.0, 0.0], [300.0, 99.0, 20.0]), block([0.0, -99.0, 0.0], [300.0, 99.0, 60.0])];
    let shape = build(&RawMesh::new(stairs.into()).md3());
    let instances = [shape.view().place(at::<S>([0.0; 3])).unwrap()];
    let things = things(&instances);
    let player = run_east(&room.world().with_things(&things).with_shapes(&instances), 60);
    let [x, _, z] = widen(player.origin());
    assert!(player.on_ground() && (x + 16.03).abs() < 0.02 && (z - 20.02).abs() < 0.03, "{player:?}");
}

fn the_level_meets_an_instance_wherever_the_instance_alone_is_met<S: Scalar>() {
    let (room, figure, mut rng, mut hits) = (room::<S>(), figure(), Rng::with_seed(9), 0);
    for _ in 0..20 {
        let pose =
            at::<S>(near(&mut rng, [0.0, 0.0, 500.0], 130.0)).with_angles(narrow(near(&mut rng, [0.0; 3], 180.0)));
        let instance = figure.view().place(pose.with_scale(narrow(near(&mut rng, [2.0; 3], 1.5)))).unwrap();
        let (instances, things) = (&[instance][..], things(&[instance]));
        let world = room.world().with_things(&things).with_shapes(&instances);
        for _ in 0..200 {
            let [start, end] = [(); 2].map(|()| narrow(near(&mut rng, widen(pose.origin).map(|at| at as f32), 150.0)));
            let size = [Size::POINT, Size::player()][rng.usize(..2)];
            let [radius, none] = [size.radius, S::default()];
            let mover = Aabb { min: [-radius, -radius, none], max: [radius, radius, size.height] };
            let trace = world.trace(&Query::new(size, start, end)).unwrap();
            match instance.sweep(&mover, start, end).unwrap() {
                Sweep::Clear => assert_eq!(trace.hit(), None),
                Sweep::StartSolid { .. } => assert!(trace.start_solid()),
                Sweep::Hit { end, normal, .. } => {
                    assert!(
                        matches!(trace.hit(), Some(Body::Thing(_)))
                            && (trace.end(), trace.normal()) == (end, Some(normal))
                    );
                    hits += 1;
                }
            }
        }
    }
    assert!(hits > 400, "{hits}");
}

fn a_mover_that_a_new_frame_lands_on_can_be_pushed_free<S: Scalar>() {
    let (room, figure) = (room::<S>(), figure());
    let instances = [figure.view().place(at::<S>([0.0; 3]).with_scale(narrow([6.0; 3])).with_frame(2)).unwrap()];
    let things = things(&instances);
    let (world, feet) = (room.world().with_things(&things).with_shapes(&instances), narrow([30.0, 0.0, 8.0]));
    assert!(matches!(world.test_position(Size::player(), feet), Ok(Some(Body::Thing(_)))));
    let push = world.push_out(Size::player(), feet).unwrap().unwrap();
    assert!((8.0..10.0).contains(&widen(push)[0]), "{push:?}");
    assert_eq!(world.test_position(Size::player(), [0, 1, 2].map(|axis| feet[axis] + push[axis])), Ok(None));
}

fn random_walks_never_end_in_an_instance<S: Scalar>() {
    let (room, mut rng) = (room::<S>(), Rng::with_seed(10));
    let shapes = [figure(), build(&figures::torus(12).md3()), build(&figures::bowl().md2())];
    let instances = [0, 1, 2, 3, 4, 5].map(|index| {
        let origin = [index as f32 * 70.0 - 175.0, spread(&mut rng, 150.0), 0.0];
        let pose = at::<S>(origin).with_angles(narrow(near(&mut rng, [0.0; 3], 60.0))).with_scale(narrow([2.5; 3]));
        shapes[index % 3].view().place(pose).unwrap()
    });
    let things = things(&instances);
    let (world, mut touches) = (room.world().with_things(&things).with_shapes(&instances), 0);
    for _ in 0..30 {
        let mut player = Mover::new(narrow(near(&mut rng, [0.0, 0.0, 400.0], 200.0)));
        let mut command = run(0.0);
        for tic in 0..100 {
            if tic % 12 == 0 {
                let [x, y, _] = widen(player.origin());
                command = run((-y).atan2(-x).to_degrees() as f32 + spread(&mut rng, 60.0)).jumping(rng.bool());
            }
            let (before, report) = (player, Movement::default().frame(&world, &mut player, &command).unwrap());
            assert_eq!(world.test_position(player.size(), player.origin()), Ok(None), "{before:?} to {player:?}");
            touches += report.touches().filter(|body| matches!(body, Body::Thing(_))).count();
        }
    }
    assert!(touches > 200, "{touches}");
}

/// Instances that count how often a way out of them is sought.
#[derive(Debug)]
struct Counted<'a, S> {
    instances: &'a [Instance<'a, S>],
    pushes: AtomicUsize,
}

impl<S: Scalar> Outlines<S> for Counted<'_, S> {
    fn sweep(&self, which: u32, mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Sweep<S, ()> {
        self.instances.sweep(which, mover, start, end)
    }

    fn push_out(&self, which: u32, mover: &Aabb<S>, at: [S; 3]) -> Option<[S; 3]> {
        self.pushes.fetch_add(1, Ordering::Relaxed);
        self.instances.push_out(which, mover, at)
    }
}

fn a_start_inside_an_instance_seeks_no_way_out_unless_it_is_inside_more<S: Scalar>() {
    let (room, figure) = (room::<S>(), figure());
    // Two figures stand side by side, and a third by the east wall.
    let origins = [[0.0, 0.0, 0.0], [36.0, 0.0, 0.0], [572.0, 0.0, 0.0]];
    let instances = origins.map(|origin| figure.view().place(at::<S>(origin)).unwrap());
    let things = things(&instances);
    let counted = Counted { instances: &instances, pushes: AtomicUsize::new(0) };
    let world = room.world().with_things(&things).with_shapes(&counted);
    let inside = |x: f32| {
        let start = narrow([x, 0.0, 0.0]);
        let trace = world.trace(&Query::new(Size::player(), start, narrow([x, 700.0, 0.0]))).unwrap();
        assert!(trace.start_solid() && trace.end() == start, "{trace:?}");
        assert_eq!(world.test_position(Size::player(), start), Ok(trace.hit()));
        (trace.hit().unwrap(), counted.pushes.swap(0, Ordering::Relaxed) > 0)
    };
    let thing = |index| Body::Thing(ThingId::from_index(index));

    assert_eq!(inside(0.0), (thing(0), false));
    assert_eq!(inside(36.0), (thing(1), false));
    assert_eq!(inside(12.0), (thing(0), true));
    assert_eq!(inside(20.0), (thing(1), true));
    assert_eq!(inside(585.0), (thing(2), true));
    assert!(matches!(inside(591.0), (Body::Wall(_), true)));
}
