//! Seeded random moves, checked against brute force and against the static overlap test.

use crate::yard;
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::sector::{Class, Command, Filter, Movement, Mover, Pose, Query, Size, Slot, Thing, Things};
use hulltrace_maps::SectorMap;
use hulltrace_tests::in_both_backends;
use hulltrace_tests::sector::brute_force::checked_trace;
use hulltrace_tests::sector::draft::{Draft, polygon, rectangle};
use hulltrace_tests::sector::overlap::Solids;
use hulltrace_tests::sector::random::{self, between};
use hulltrace_tests::sector::{exact, number, vector};

in_both_backends!(
    the_grid_walk_equals_brute_force,
    sweeps_agree_with_the_overlap_test,
    walks_never_end_in_solid,
    a_push_frees_the_box,
);

/// An overlap of this much is touching.
const TOUCH: f64 = 1.0 / 200.0;

/// Hills under a crooked roof, with sloping 3D floors through them.
fn hills<S: Scalar>(seed: u64) -> SectorMap<S> {
    let (mut draft, mut rng) = (Draft::default(), Rng::with_seed(seed));
    let corners = [0, 1, 2, 3, 4, 5]
        .map(|row| [0, 1, 2, 3, 4, 5].map(|column| [column, row].map(|at| at * 160 + rng.i32(-40..40))));
    for (row, column) in (0..25).map(|cell| (cell / 5, cell % 5)) {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(up, right)| corners[row + up][column + right]);
        for triangle in [[a, b, c], [a, c, d]] {
            let sector = draft.sector(&polygon(&triangle), 0, 400);
            draft.sectors[sector].set("id", rng.u8(..6));
        }
    }
    for (_, vertex) in &mut draft.vertices {
        vertex
            .set("zfloor", [0, rng.i32(..).rem_euclid(40), rng.i32(0..160)][rng.usize(..3)])
            .set("zceiling", rng.i32(330..420));
    }
    for tag in 1..3 {
        let control =
            draft.sector(&rectangle([-512, 128 * tag], [-448, 128 * tag + 64]), 150 * tag - 60, 150 * tag - 40);
        draft.line([-512, 128 * tag], [-512, 128 * tag + 64]).special(160, &[tag, 1]);
        for (part, height) in [("floor", 60), ("ceiling", 76)].into_iter().filter(|_| tag == 1) {
            for (key, value) in [("a", 0.1), ("b", 0.07), ("c", -1.0), ("d", height.into())] {
                draft.sectors[control].set(&format!("{part}plane_{key}"), value);
            }
        }
    }
    draft.load()
}

/// The yard with its polyobjects turned, and the hills.
fn levels<S: Scalar>() -> [SectorMap<S>; 3] {
    let mut yard = yard::<S>();
    for (polyobject, angle) in [(0, 33.3), (1, -71.0), (2, 200.0)] {
        let pose = yard.world().pose(polyobject).unwrap();
        let (level, state, things) = yard.parts_mut();
        let turned = Pose::new(pose.origin, number(angle)).between(pose.bottom, pose.top);
        state.shift_polyobject(level, things, polyobject, turned).unwrap();
    }
    [yard, hills(1), hills(2)]
}

fn any_move<S: Scalar>(rng: &mut Rng, size: Size<S>, start: [S; 3]) -> Query<S> {
    let longest = [2.0, 32.0, 32.0, 300.0, 3000.0][rng.usize(..5)];
    random::move_from(rng, size, start, 0.0..longest)
}

/// Returns how many moves hit something from a free start.
pub(crate) fn compare_with_brute_force<S: Scalar>(
    map: &SectorMap<S>,
    things: &Things<S, Vec<Slot<S>>>,
    moves: usize,
) -> usize {
    let world = &map.world().with_things(things);
    let (rng, mut hits) = (&mut Rng::with_seed(3), 0);
    for _ in 0..moves {
        let size = random::size(rng);
        let start = rng.bool().then(|| random::free_point(rng, world, size)).flatten();
        let start = start.unwrap_or_else(|| random::point(rng, world, size));
        let query = any_move(rng, size, start);
        let trace = checked_trace(map, things, Filter::ALL.for_class(Class::ALL[rng.usize(..6)]), &query);
        hits += usize::from(trace.normal().is_some());
    }
    hits
}

fn the_grid_walk_equals_brute_force<S: Scalar>() {
    let rng = &mut Rng::with_seed(4);
    for map in levels::<S>() {
        let mut things = map.new_things(24);
        for _ in 0..300 {
            let size = Size::new(number([0, 10, 20, 62, 130][rng.usize(..5)]), number(rng.u8(..60)));
            let thing = Thing::new(size, random::point(rng, &map.world(), size));
            let known = things.iter().nth(rng.usize(..24)).map(|(id, _)| id);
            match known {
                Some(id) if rng.bool() => things.set(id, thing).unwrap(),
                Some(id) => _ = things.remove(id).unwrap(),
                None => _ = things.insert(thing).unwrap(),
            }
        }
        assert!(things.iter().count() > 8);
        assert!(compare_with_brute_force(&map, &things, 3000) > 400);
    }
}

/// Each sweep must pass only through free space, and stop only next to solid. Returns how many hit a slope.
pub(crate) fn compare_with_overlaps<S: Scalar>(map: &SectorMap<S>, name: &str, moves: usize) -> usize {
    let (world, rng, mut slopes) = (map.world().with_filter(Filter::WORLD_ONLY), &mut Rng::with_seed(5), 0);
    let solids = Solids::new(&world);
    for _ in 0..moves {
        let size = random::size(rng);
        let start = random::point(rng, &world, size);
        if world.test_position(size, start).unwrap().is_some() {
            assert!(solids.overlap(size, start, TOUCH), "{name}: {size:?} is free at {start:?}");
            continue;
        }
        let query = any_move(rng, size, start);
        let (trace, from) = (world.trace(&query).unwrap(), exact(start));
        let towards = |to: [f64; 3], t: f64| vector([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * t));
        for t in [0.0, rng.f64(), rng.f64(), 1.0] {
            assert!(
                !solids.overlap(size, towards(exact(trace.end()), t), -TOUCH),
                "{name}: {query:?} {trace:?} at {t}"
            );
        }
        if let Some(normal) = trace.normal().map(exact) {
            // Wherever the box comes within 1/16 of that plane, it is within 1/16 of solid.
            let speed: f64 = (0..3).map(|axis| (from[axis] - exact(query.end)[axis]) * normal[axis]).sum();
            let later = |gap: f64| towards(exact(query.end), (trace.fraction().into() + gap / speed).min(1.0));
            let is_close = [0.0, 1.0, 2.0, 3.0].into_iter().any(|gap| solids.overlap(size, later(gap / 64.0), 0.0625));
            assert!(speed > 0.0 && is_close, "{name}: {query:?} {trace:?}");
            slopes += usize::from(normal[2].fract() != 0.0);
        }
    }
    slopes
}

fn sweeps_agree_with_the_overlap_test<S: Scalar>() {
    for map in levels::<S>() {
        assert!(compare_with_overlaps(&map, "", 8000) > 20);
    }
}

/// Returns the distance walked.
pub(crate) fn walk<S: Scalar>(map: &SectorMap<S>, name: &str, walks: usize, tics: usize) -> f64 {
    let (world, rng, mut distance) = (map.world(), &mut Rng::with_seed(6), 0.0);
    let (solids, movement) = (Solids::new(&world), Movement::default());
    for _ in 0..walks {
        let start = random::free_point(rng, &world, Size::player()).unwrap();
        let (mut mover, mut command) = (Mover::new(start), Command::new());
        for _ in 0..tics {
            if rng.u8(..4) == 0 {
                command = command.looking(number(between(rng, 0.0..360.0))).moving(number(50), number(rng.i8(-50..50)));
                let speed = [0.0, 30.0, 1000.0][rng.usize(..3)];
                let velocity = [speed, speed, speed / 30.0].map(|most| between(rng, -most..most));
                mover = if speed > 0.0 { mover.with_velocity(vector(velocity)) } else { mover };
            }
            let before = mover;
            let report = movement.frame(&world, &mut mover, &command.jumping(rng.u8(..20) == 0)).unwrap();
            let is_free = !report.stuck() && !solids.overlap(mover.size(), mover.origin(), -TOUCH);
            assert!(is_free, "{name}: {before:?} {command:?} {mover:?}");
            let [from, to] = [before, mover].map(|mover| exact(mover.origin()));
            let ([vx, vy, vz], step) = (exact(before.velocity()), (to[0] - from[0]).hypot(to[1] - from[1]));
            assert!(step <= vx.hypot(vy) + vz.abs() + 2.5, "{name}: it gained speed: {before:?} {mover:?}");
            distance += step;
        }
    }
    distance
}

fn walks_never_end_in_solid<S: Scalar>() {
    for map in levels::<S>() {
        assert!(walk(&map, "", 60, 100) > 60_000.0);
    }
}

fn a_push_frees_the_box<S: Scalar>() {
    for map in levels::<S>() {
        let (world, rng, mut freed) = (map.world().with_filter(Filter::WORLD_ONLY), &mut Rng::with_seed(7), 0);
        let (solids, size) = (Solids::new(&world), Size::player());
        for _ in 0..1500 {
            let origin = random::point(rng, &world, size);
            if let Some(push) = world.push_out(size, origin).unwrap() {
                assert!(!solids.overlap(size, [0, 1, 2].map(|axis| origin[axis] + push[axis]), -TOUCH), "{origin:?}");
                freed += usize::from(exact(push) != [0.0; 3]);
            }
        }
        assert!(freed > 300, "{freed}");
    }
}
