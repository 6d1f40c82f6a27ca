//! Rules of movement that no replay reaches, its reports, and its bad input.

use crate::{ON_FLOOR, face, flooded_yard, gap, load, play, player_at, towards, yard};
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::hull::{Body, Contents, Hull, Profile, QueryError};
use hulltrace::movement::{
    Clipping, Command, Motion, MoveError, Movement, Player, Rules, Settings, Stairs, Sweep, Sweeper, step,
};
use hulltrace::saved::Save;
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Order, Placement};
use hulltrace_tests::data::own_map;
use hulltrace_tests::raw_map::{Model, QUAKE, RawMap};
use hulltrace_tests::replay::{self, Replay, random_play};
use hulltrace_tests::{in_both_backends, narrow, widen};

in_both_backends!(
    a_long_command_runs_as_halves,
    a_stuck_player_is_nudged_out_or_skips_the_frame,
    velocity_is_limited_on_each_axis,
    a_crouch_into_solid_is_raised,
    paddling_depends_on_the_liquid,
    a_level_with_no_crouch_hull_ignores_duck,
    a_frame_reports_what_it_touched,
    settings_are_used_and_checked,
    a_refused_frame_leaves_the_player_as_it_was,
    the_most_extreme_settings_do_not_overflow,
);

fn a_long_command_runs_as_halves<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let after = |msec, frames| {
        *play(&map.world(), player_at(ON_FLOOR), towards(msec, 30.0).jumping(true), frames).last().unwrap()
    };
    assert_eq!(after(51, 1), after(25, 2));
    assert_eq!(after(203, 1), after(50, 4));
    assert_ne!(after(50, 1), after(25, 2));
}

fn a_stuck_player_is_nudged_out_or_skips_the_frame<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let frames_stuck = |profile, depth: f64| {
        let (mut player, world) = (player_at::<S>([0.0, 0.0, -depth]), map.world().with_profile(profile));
        let stuck = (0..600)
            .take_while(|_| Movement::default().frame(&world, &mut player, &towards(10, 0.0)).unwrap().stuck())
            .count();
        assert_eq!(player.origin()[2].into() == -depth, stuck == 600);
        stuck
    };
    // The first nudge is 1/8 up, the 27th is 1 up and the 28th is 6 up; the game tries one every 50 ms.
    assert_eq!([0.1, 0.5, 5.0, 7.0].map(|depth| frames_stuck(Profile::GoldSrc, depth)), [0, 130, 135, 600]);
    assert_eq!([0.1, 0.5, 5.0, 7.0].map(|depth| frames_stuck(Profile::Robust, depth)), [0, 0, 0, 600]);
}

fn velocity_is_limited_on_each_axis<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let fast = player_at::<S>([0.0, 0.0, 3000.0]).with_velocity(narrow([3000.0, -1500.0, -2500.0]));
    assert_eq!(widen(play(&map.world(), fast, Command::new(10), 1)[0].velocity()), [2000.0, -1500.0, -2000.0]);
}

/// Here every hull is the same, so the 18 units of a crouch go into the floor.
fn a_crouch_into_solid_is_raised<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let frames = play(&map.world(), player_at(ON_FLOOR), Command::new(10).ducking(true), 41);
    assert_eq!([frames[39].hull(), frames[40].hull()], [Hull::Standing, Hull::Crouched]);
    assert_eq!((widen(frames[40].origin()), frames[40].eye_height().into()), (ON_FLOOR, 12.0));
    assert!((frames[20].eye_height().into() - 5.5).abs() < 0.001, "half way, the eye is half way from 17 to -6");
}

fn paddling_depends_on_the_liquid<S: Scalar>() {
    for (liquid, speed) in [
        (Contents::WATER, 100.0),
        (Contents::SLIME, 80.0),
        (Contents::LAVA, 50.0),
        (Contents::from_code(-9).unwrap(), 100.0),
    ] {
        let map = flooded_yard::<S>(liquid);
        let player = play(&map.world(), player_at([0.0, 0.0, 50.0]), towards(10, 0.0).jumping(true), 1)[0];
        // Drag takes 4% in 10 ms.
        assert!(player.water_level() == 3 && (player.velocity()[2].into() - speed * 0.96).abs() < 0.01, "{player:?}");
    }
}

fn a_level_with_no_crouch_hull_ignores_duck<S: Scalar>() {
    let mut raw = RawMap { version: QUAKE, ..yard(&[]) };
    raw.models[0].roots[3] = 0;
    let map = load::<S>(&raw.bytes());
    let [ducking, upright] =
        [true, false].map(|duck| play(&map.world(), player_at(ON_FLOOR), towards(10, 0.0).ducking(duck), 60));
    assert_eq!(ducking, upright);
}

fn a_frame_reports_what_it_touched<S: Scalar>() {
    let map = load::<S>(&own_map("course"));
    let ids: Vec<_> = (1..=3)
        .map(|model| map.entities().iter().find(|(_, entity)| entity.model() == Some(model)).unwrap().0)
        .collect();
    let reports = |name| {
        let replay = Replay::named(name);
        let mut player = replay.start::<S>();
        let frame = |row| Movement::default().frame(&map.world(), &mut player, &replay::command(row)).unwrap();
        replay.rows[1..].iter().map(frame).collect::<Vec<_>>()
    };
    let stack = reports("course.stack_pixelwalk");
    assert_eq!(stack[0].ground(), Some(Body::Entity(ids[0])));
    let touched: Vec<_> =
        stack[120].touches().iter().map(|touch| (touch.body, touch.clip_node, widen(touch.normal))).collect();
    assert_eq!(
        (touched[0], touched[1].0, touched.len()),
        ((Body::Entity(ids[0]), Some(380), [0.0, 0.0, 1.0]), Body::Entity(ids[1]), 2)
    );
    assert!(stack[120].ground().is_none() && !stack[120].has_more_touches());
    assert!(reports("course.ladder").iter().any(|report| report.ladder() == Some(ids[2])));
    assert!(reports("course.jump").iter().any(|report| report.jumped()) && !stack.iter().any(|report| report.jumped()));
}

fn settings_are_used_and_checked<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let mut settings = Settings::<S>::default();
    settings.gravity = S::from_int(200);
    settings.max_speed = S::from_int(100);
    let (movement, mut player) = (Movement::new(settings).unwrap(), player_at::<S>(ON_FLOOR));
    (0..100).for_each(|_| _ = movement.frame(&map.world(), &mut player, &towards(10, 0.0)).unwrap());
    assert!((player.velocity()[0].into() - 100.0).abs() < 0.01);
    (0..134).for_each(|_| _ = movement.frame(&map.world(), &mut player, &Command::new(10).jumping(true)).unwrap());
    assert!((player.origin()[2].into() - 180.0).abs() < 0.2, "a quarter of the gravity, four times the jump");

    settings.friction = S::from_int(-1);
    assert_eq!(Movement::new(settings).unwrap_err().field, "friction");
    settings.friction = S::from_int(1);
    settings.swim_keeps = 1001;
    assert_eq!(Movement::new(settings).unwrap_err().field, "swim_keeps");
}

fn a_refused_frame_leaves_the_player_as_it_was<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let (start, none) = (player_at::<S>(ON_FLOOR), S::default());
    let leaving = player_at::<S>([f64::from(S::RANGE) - 30.0, 0.0, 500.0]).with_velocity(narrow([1000.0, 0.0, 0.0]));
    let mut cases = vec![
        (start, Command::new(1001), MoveError::TooLong),
        (leaving, Command::new(100), MoveError::Query(QueryError::OutOfRange)),
    ];
    let floats =
        [f32::NAN, f32::INFINITY].map(|bad| S::from_word(bad.to_bits())).into_iter().filter(|_| S::NAME == "f32");
    for bad in floats.chain(S::from_f64(S::RANGE.into())) {
        cases.push((start, Command::new(10).looking(bad, none), MoveError::BadAngle));
        cases.push((start, Command::new(10).looking(none, -bad), MoveError::BadAngle));
        cases.push((start, Command::new(10).moving(none, bad, none), MoveError::BadSpeed));
        cases.push((start.with_velocity([none, none, bad]), Command::new(10), MoveError::BadSpeed));
        cases.push((start.with_origin([bad, none, none]), Command::new(10), MoveError::Query(QueryError::OutOfRange)));
    }
    for (before, command, error) in cases {
        let mut player = before;
        assert_eq!(Movement::default().frame(&map.world(), &mut player, &command), Err(error));
        assert_eq!(format!("{player:?}"), format!("{before:?}"));
    }
}

/// Overflow checks are on in tests, so an overflow would panic.
fn the_most_extreme_settings_do_not_overflow<S: Scalar>() {
    let course = load::<S>(&own_map("course"));
    let river = flooded_yard::<S>(Contents::from_code(-9).unwrap());
    let replays = Replay::all();
    let mut rng = Rng::with_seed(3);
    let mut moved = 0;
    for (seed, replay) in replays.iter().filter(|replay| replay.map() == "course").cycle().take(900).enumerate() {
        let mut movement = Movement::<S>::for_rules(Rules::ALL[rng.usize(..Rules::ALL.len())]);
        for (name, own) in movement.constants() {
            let accepts = |&value: &f64| movement.with_constant(name, value).is_ok();
            let least = [0.0, 0.001].into_iter().find(accepts).unwrap();
            let most = [4096.0, 1000.0, 200.0, 24.0, 1.0].into_iter().find(accepts).unwrap();
            movement = movement.with_constant(name, [least, own, most, most][rng.usize(..4)]).unwrap();
        }
        let map = if seed % 7 == 0 { &river } else { &course };
        let world = map.world().with_profile(Profile::ALL[rng.usize(..Profile::ALL.len())]);
        let mut player = replay.start::<S>();
        for command in random_play::<S>(seed as u64, [1, 50, 1000][seed % 3]).take(60) {
            let mut one_of = |values: [i16; 4]| S::from_int(values[rng.usize(..4)]);
            let [forward, side, up] = [(); 3].map(|()| one_of([-4096, 0, 0, 4096]));
            if seed % 2 == 0 {
                let [push, belt] = [(); 2].map(|()| [(); 3].map(|()| one_of([-i16::MAX, 0, 0, i16::MAX])));
                player = player
                    .with_gravity_scale(one_of([-64, 1, 1, 64]))
                    .with_friction_scale(one_of([0, 1, 2, 64]))
                    .with_speed_limit(one_of([0, 0, 1, 4096]))
                    .with_long_jump(true);
                player = [player, player.pushed(push), player.pushed(push).conveyed(belt)][rng.usize(..3)];
            }
            let outcome = movement.frame(&world, &mut player, &command.moving(forward, side, up)).map(drop);
            assert!(matches!(outcome, Ok(()) | Err(MoveError::Query(QueryError::OutOfRange))), "{outcome:?}");
            if hulltrace::math::in_range(player.origin()) {
                assert_eq!(Player::restore(player.save().as_words()), Ok(player));
            }
        }
        moved += usize::from(gap(&player, &replay.start()) > 1.0);
    }
    assert!(moved > 600, "{moved}");
}

#[test]
fn the_server_lists_entities_by_cell_and_then_by_spawning() {
    // The world is longer in x, so it is halved at x = 0, then at y = 0, then at x = ±500.5.
    let mut raw = yard(&[vec![face(0.0, 0.0, [0.0; 3])]]);
    raw.models[0].bounds = [[-1000.0, -800.0, 0.0], [1000.0, 800.0, 100.0]];
    let template = raw.models.pop().unwrap();
    raw.entities.clear();
    let places: [[f32; 2]; 7] =
        [[-300.0, 0.0], [300.0, -300.0], [300.0, 0.0], [11.5, 700.0], [0.0, -700.0], [500.0, 300.0], [800.0, 400.0]];
    raw.models.extend(
        places.map(|[x, y]| Model { bounds: [[x - 10.0, y - 10.0, 0.0], [x + 10.0, y + 10.0, 9.0]], ..template }),
    );
    for model in [1, 2, 3, 5, 4, 7, 6] {
        raw.entity(&[("classname", "func_wall"), ("model", &format!("*{model}"))]);
    }
    let models =
        |map: &HullMap<f32>| map.entities().iter().map(|(_, entity)| entity.model().unwrap()).collect::<Vec<_>>();
    let by_index = HullMap::from_bsp(&Bsp::parse(&raw.bytes()).unwrap(), 0, &Placement::default()).unwrap();
    let baked = HullMap::from_baked(&by_index.bake(), &Placement::default().with_order(Order::Server)).unwrap();
    assert_eq!(models(&by_index), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!([models(&load(&raw.bytes())), models(&baked)], [[5, 4, 3, 6, 7, 2, 1]; 2]);
}

/// A world that is not a hull level: a floor at 0, which is 10 higher from x = 20.
struct Kerb;

impl Sweeper<f32> for Kerb {
    type Surface = &'static str;
    type Error = std::convert::Infallible;

    fn sweep(&self, start: [f32; 3], end: [f32; 3]) -> Result<Sweep<f32, &'static str>, Self::Error> {
        let hit = |axis: usize, at: f32, normal, surface| {
            let fraction = (at - start[axis]) / (end[axis] - start[axis]);
            Sweep::Hit { fraction, end: [0, 1, 2].map(|i| start[i] + (end[i] - start[i]) * fraction), normal, surface }
        };
        let floor = if start[0] > 20.0 { 10.0 } else { 0.0 };
        Ok(match () {
            () if end[2] < floor => hit(2, floor, [0.0, 0.0, 1.0], "floor"),
            () if end[0] > 20.0 && end[2] < 10.0 => hit(0, 20.0, [-1.0, 0.0, 0.0], "kerb"),
            () => Sweep::Clear,
        })
    }
}

#[test]
fn slide_and_step_work_in_any_world() {
    for clipping in [Clipping::GoldSrcSupported, Clipping::Robust] {
        for (height, origin, velocity) in
            [(16.0, [40.0, 8.0, 10.0], [80.0, 16.0, 0.0]), (8.0, [20.0, 8.0, 0.0], [0.0, 16.0, 0.0])]
        {
            let (mut motion, mut touched) = (Motion { origin: [0.0; 3], velocity: [80.0, 16.0, 0.0] }, Vec::new());
            let Ok(()) = step(&Kerb, clipping, Stairs::new(height, 0.7), &mut motion, 0.5, &mut |surface, _| {
                touched.push(surface)
            });
            assert_eq!((motion, touched[0]), (Motion { origin, velocity }, "kerb"));
        }
    }
}

#[test]
fn a_saved_player_replays_to_the_same_bits() {
    let map = load::<f32>(&own_map("course"));
    let commands: Vec<_> = random_play(9, 8).take(3000).collect();
    let run = |mut player: Player<f32>, commands: &[Command<f32>]| {
        commands.iter().for_each(|command| _ = Movement::default().frame(&map.world(), &mut player, command).unwrap());
        player
    };
    let start = Replay::named("course.swim").start();
    for saved_at in [1, 777, 2500] {
        assert_eq!(run(run(start, &commands[..saved_at]), &commands[saved_at..]), run(start, &commands));
    }
}
