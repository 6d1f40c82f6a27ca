//! Every shortcut against the plain form that it stands for, in random worlds.

use fastrand::Rng;
use hulltrace::tile::{Actor, Change, Changes, Edge, Facing, Level, Platform, Profile, Query, Rect, Step, World};
use hulltrace_tests::tile::{KINDS, Sketch};

const SIDE: i32 = 14;

/// The letters that one world is made of: square tiles, odd square ones, slopes, or all.
fn alphabet(rng: &mut Rng) -> Vec<char> {
    match rng.u8(..5) {
        0 | 1 => "##-*".chars().collect(),
        2 => "##-=xo*|~<>[]HW".chars().collect(),
        3 => "#JLABCD/\\abcd7F".chars().collect(),
        _ => KINDS.map(|kind| kind.0).into(),
    }
}

/// Scattered tiles over a floor, which has hills if the alphabet has slopes.
fn sketch(rng: &mut Rng, letters: &[char]) -> Sketch {
    let sparseness = [2, 4, 8, 30][rng.usize(..4)];
    let mut cell = || if rng.u8(..sparseness) == 0 { letters[rng.usize(..letters.len())] } else { '.' };
    let mut rows: Vec<Vec<_>> = (0..SIDE).map(|_| (0..SIDE).map(|_| cell()).collect()).collect();
    let hills = ["#JL##ABCD#J#L#", "#/\\##abcd#/#\\#"][rng.usize(..2)];
    let surface = if letters.contains(&'J') { hills } else { "####..###--###" };
    rows[11] = surface.chars().map(|letter| if letter == '#' && surface == hills { '.' } else { letter }).collect();
    rows[12].fill('#');
    Sketch::from_rows(rows, [8, 8, 16, 16, 16, 24, 32][rng.usize(..7)])
}

fn within(rng: &mut Rng, reach: i32) -> i32 {
    rng.i32(-reach..=reach)
}

/// A number within one of these reaches, and often 0.
fn speed(rng: &mut Rng, reaches: &[i32]) -> i32 {
    let reach = reaches[rng.usize(..reaches.len())];
    if rng.u8(..4) == 0 { 0 } else { within(rng, reach) }
}

fn place(rng: &mut Rng, level: &Level<'_>) -> [i32; 2] {
    let (bounds, size) = (level.bounds(), level.tile_size());
    [rng.i32(bounds.left - size..bounds.right + size), rng.i32(bounds.top - size..bounds.bottom)]
}

fn platform(rng: &mut Rng, level: &Level<'_>) -> Platform {
    let size = level.tile_size();
    // Some are level with the tiles, where the two tie.
    let grain = [1, size][rng.usize(..2)];
    let [x, y] = place(rng, level).map(|value| value / grain * grain);
    let bounds = Rect::new(x, y, x + rng.i32(0..3 * size), y + rng.i32(0..size));
    let platform = if rng.bool() { Platform::solid(bounds) } else { Platform::one_way(bounds) };
    platform.moved(speed(rng, &[8, size]), speed(rng, &[0, 8, size]))
}

/// A box of any size, which often stands on a platform if there is one.
fn start(rng: &mut Rng, level: &Level<'_>, platforms: &[Platform]) -> Rect {
    let size = level.tile_size();
    let largest = [1, 17, 40, size, size, 2 * size, 3 * size][rng.usize(..7)];
    let mut feet = place(rng, level);
    if let Some(platform) = platforms.first().filter(|_| rng.bool()) {
        feet = [platform.bounds().left + within(rng, size), platform.bounds().top - platform.motion()[1] - 1];
    }
    Rect::standing(feet, [rng.i32(1..=largest), rng.i32(1..=largest)])
}

fn step(rng: &mut Rng, at: &Rect, size: i32) -> Step {
    let reaches = [2, 20, 48, size, 3 * size];
    let mut step =
        Step::new(speed(rng, &reaches), speed(rng, &reaches) + rng.i32(0..2) * 30).sticking(rng.u8(..3) == 0);
    step = step.dropping(rng.u8(..12) == 0).nudging([0, 0, 24, 200][rng.usize(..4)]);
    step.new_box = match rng.u8(..30) {
        0 => Some(at.shifted(within(rng, 9), within(rng, 9))),
        1 => Some(Rect::standing(at.feet(), [rng.i32(1..2 * size), rng.i32(1..2 * size)])),
        _ => None,
    };
    step.facing([None, Some(Facing::East), Some(Facing::West)][rng.usize(..3)])
}

/// The same level with the changes made in its own cells, so that a world needs no list of them.
fn changed_cells(world: &World<'_>) -> Vec<u16> {
    let [left, top] = world.level().first_cell();
    (0..SIDE * SIDE).map(|index| world.tile([left + index % SIDE, top + index / SIDE]).unwrap()).collect()
}

#[test]
fn steps_and_traces_give_the_same_bits_as_their_plain_forms() {
    let mut rng = Rng::with_seed(16);
    let (mut landings, mut rides, mut stopped_traces) = (0, 0, 0);
    for round in 0..500 {
        let letters = alphabet(&mut rng);
        let sketch = sketch(&mut rng, &letters);
        let first_cell = [speed(&mut rng, &[40]), speed(&mut rng, &[40])];
        let level = sketch.level().with_first_cell(first_cell).unwrap();
        let size = level.tile_size();

        let mut changes = Changes::new([Change::EMPTY; 12]);
        for _ in 0..[0, 0, 2, 12][round % 4] {
            let letter = if rng.bool() { '.' } else { letters[rng.usize(..letters.len())] };
            changes.set(&level, first_cell.map(|first| first + rng.i32(0..SIDE)), Sketch::tile(letter)).unwrap();
        }
        let platforms: Vec<_> = (0..[0, 1, 5][round % 3]).map(|_| platform(&mut rng, &level)).collect();
        let changed = World::new(&level).with_changes(&changes);
        let cells = changed_cells(&changed);
        let rebuilt = Level::new(&cells, SIDE as usize, size as u32 / 16, level.properties()).unwrap();
        let rebuilt = World::new(&rebuilt.with_first_cell(first_cell).unwrap());

        for _ in 0..12 {
            let profile = if size == 256 && rng.bool() { Profile::Keen4 } else { Profile::Robust };
            let edge = if rng.u8(..3) == 0 { Edge::Solid } else { Edge::Open };
            let ignored = rng.usize(..10);
            let [quick, plain] = [changed, rebuilt]
                .map(|world| world.with_platforms(&platforms).with_profile(profile).with_edge(edge).ignoring(ignored));
            let context =
                || format!("{sketch:?}{first_cell:?} {changes:?} {platforms:?} {profile:?} {edge:?} {ignored}");
            let mut actor = Actor::new(start(&mut rng, &level, &platforms));
            for _ in 0..20 {
                let (before, step) = (actor, step(&mut rng, &actor.bounds(), size));
                let mut expected = before;
                plain.step_plainly(&mut expected, &step).unwrap();
                quick.step(&mut actor, &step).unwrap();
                assert_eq!(actor, expected, "{} {before:?} {step:?}", context());
                landings += u32::from(actor.hits().north != 0);
                rides += u32::from(actor.platform().is_some());
                if actor.is_stuck() {
                    break;
                }
                if rng.u8(..3) == 0 {
                    let query = Query::new(before.bounds(), step.dx, step.dy);
                    let trace = quick.trace(&query).unwrap();
                    assert_eq!(Ok(trace), plain.trace_plainly(&query), "{} {query:?}", context());
                    stopped_traces += u32::from(trace.end() != query.bounds.shifted(query.dx, query.dy));
                }
            }
        }
    }
    assert!(landings > 20_000 && rides > 1000 && stopped_traces > 5000, "{landings}, {rides}, {stopped_traces}");
}

#[test]
fn a_shortcut_refuses_what_the_plain_form_refuses() {
    let sketch = Sketch::new("........ ........ ........ ........ ........ ########");
    let level = sketch.level();
    let platforms = [Platform::one_way(Rect::new(600, 900, 900, 950))];
    let extremes = [i32::MIN, -(1 << 26) - 1, -(1 << 26), -1, 0, 700, 800, (1 << 26) - 1, 1 << 26, 1 << 30, i32::MAX];
    let mut rng = Rng::with_seed(17);
    let mut refusals = 0;
    for _ in 0..20_000 {
        let mut pick = |usual: i32| if rng.u8(..4) == 0 { extremes[rng.usize(..extremes.len())] } else { usual };
        let [left, top] = [pick(700), pick(700)];
        let bounds = Rect::new(left, top, pick(left.wrapping_add(100)), pick(top.wrapping_add(100)));
        let step = Step::new(pick(5), pick(5)).sticking(pick(0) != 0);
        // A valid move of millions of units takes long.
        let is_long = |part: i32| (-(1 << 26)..1 << 26).contains(&part) && part.abs() > 1000;
        if is_long(step.dx) || is_long(step.dy) {
            continue;
        }
        let profile = if rng.bool() { Profile::Robust } else { Profile::Keen4 };
        let world = World::new(&level).with_profile(profile).with_platforms(&platforms[..rng.usize(..2)]);
        let [mut quick, mut plain] = [Actor::new(bounds); 2];
        let outcome = world.step(&mut quick, &step);
        assert_eq!((outcome, quick), (world.step_plainly(&mut plain, &step), plain), "{bounds:?} {step:?}");
        let query = Query::new(bounds, step.dx, step.dy);
        assert_eq!(world.trace(&query), world.trace_plainly(&query), "{query:?}");
        refusals += u32::from(outcome.is_err());
    }
    assert!(refusals > 5000, "{refusals}");
}

#[test]
fn a_walker_whose_centre_stops_on_the_joints_of_slopes_gives_the_plain_bits() {
    let sketch = Sketch::new("................ ................ ...JL...BC...... ..J##L.A##DJL/\\. ################");
    let level = sketch.level();
    let world = World::new(&level);
    let mut on_joints = 0;
    for (left, dx) in [(256, 16), (256, 64), (3584, -16), (3584, -64)] {
        let mut actor = Actor::new(Rect::new(left, 0, left + 127, 199));
        for _ in 0..3400 / i32::abs(dx) {
            let step = if actor.hits().north == 0 { Step::new(0, 200) } else { Step::walk(dx) };
            let mut expected = actor;
            world.step_plainly(&mut expected, &step).unwrap();
            world.step(&mut actor, &step).unwrap();
            assert_eq!(actor, expected, "{step:?}");
            on_joints += u32::from(actor.bounds().feet()[0] % 256 == 255 && actor.hits().north > 1);
        }
    }
    assert!(on_joints > 10, "{on_joints}");
}
