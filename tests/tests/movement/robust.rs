//! What the robust profile promises of movement.

use crate::{face, gap, length, load, play, play_by, player_at, towards, yard};
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::hull::{Entity, Hull, Profile};
use hulltrace::movement::{Command, Movement, Player, Rules};
use hulltrace_inspect::seams::Scan;
use hulltrace_maps::HullMap;
use hulltrace_tests::data::{self, REAL_MAPS, corpus, own_map, real_map};
use hulltrace_tests::raw_map::Plane;
use hulltrace_tests::replay::{self, Replay, random_play};
use hulltrace_tests::{in_both_backends, narrow, widen};

/// From 1,000 frames a second down to 20.
const FRAME_MSECS: [u16; 7] = [1, 2, 4, 7, 10, 16, 50];

in_both_backends!(
    no_seam_holds_at_any_frame_length,
    joins_in_walls_and_ramps_cost_no_speed,
    acute_corners_neither_stick_nor_jitter,
    players_never_wedge_into_each_other,
    ordinary_play_is_much_as_in_the_game,
    random_walks_on_our_maps,
);

fn no_seam_holds_at_any_frame_length<S: Scalar>() {
    for name in ["course", "pixelwalk"] {
        check_no_seam_holds(&load::<S>(&own_map(name)));
    }
}

fn check_no_seam_holds<S: Scalar>(map: &HullMap<S>) {
    for &rules in Rules::ALL {
        let scan = Scan::default().with_profile(Profile::Robust).with_movement(Movement::for_rules(rules));
        // Finding the seams is most of the work, so only the default rules try every frame length.
        for &msec in if rules == Rules::default() { &FRAME_MSECS[..] } else { &[10] } {
            let seams = scan.with_frame_msec(msec).run(map, |_, _| {}).unwrap();
            assert_eq!(seams.iter().find(|seam| seam.holds()), None, "{rules}, {msec} ms");
        }
    }
}

/// A surface cut into 48-unit brushes, each a little off the others' plane as compilers leave them, is as
/// fast to slide along as the same surface in one piece.
fn joins_in_walls_and_ramps_cost_no_speed<S: Scalar>() {
    let mut rng = Rng::with_seed(1);
    for (yaw, pitch) in [(0.0, 0.0), (33.0, 0.0), (0.0, 40.0), (197.0, 30.0), (71.0, 44.0), (10.0, 90.0)] {
        let (sin, cos) = f64::to_radians(yaw + 90.0).sin_cos();
        let along = |distance: f64| [700.0 + cos * distance, -500.0 + sin * distance, 2000.0];
        let surface = face(yaw, pitch, along(0.0));
        let pieces = (-1..40).map(|piece| {
            let ends = [(yaw - 90.0, 48 * piece - 1), (yaw + 90.0, 48 * piece + 49)]
                .map(|(yaw, at)| face(yaw, 0.0, along(at.into())));
            let mut planes = vec![Plane { dist: surface.dist + (rng.f32() - 0.5) * 0.01, ..surface }, ends[0], ends[1]];
            rng.shuffle(&mut planes);
            planes
        });
        let [whole, cut] = [vec![vec![surface]], pieces.collect()].map(|brushes| load::<S>(&yard(&brushes).bytes()));

        let start = [0, 1, 2].map(|axis| along(0.0)[axis] + f64::from(surface.normal[axis]) * 0.04);
        let start = player_at::<S>(start).with_velocity(narrow([cos as f32 * 900.0, sin as f32 * 900.0, 0.0]));
        for msec in FRAME_MSECS {
            let [smooth, joined] = [&whole, &cut].map(|map| {
                play(&map.world().with_profile(Profile::Robust), start, towards(msec, yaw + 180.0), 1500 / msec)
            });
            for (smooth, joined) in smooth.iter().zip(&joined) {
                let forwards =
                    |player: &Player<S>| widen(player.velocity())[0] * cos + widen(player.velocity())[1] * sin;
                assert!(
                    (forwards(joined) - forwards(smooth)).abs() < 0.5,
                    "yaw {yaw}, pitch {pitch}, {msec} ms: {joined:?}"
                );
                // In the air, nothing acts along the surface.
                assert!(
                    joined.on_ground() || (forwards(joined) - 900.0).abs() < 0.5,
                    "yaw {yaw}, pitch {pitch}, {msec} ms: {joined:?}"
                );
            }
        }
    }
}

fn acute_corners_neither_stick_nor_jitter<S: Scalar>() {
    for (opening, yaw) in [(5.0, 0.0), (12.0, 31.0), (30.0, 200.0), (60.0, 77.0), (89.0, 45.0)] {
        let (apex, (sin, cos)) = ([900.0, -300.0, 0.0], f64::to_radians(yaw).sin_cos());
        let walls = [-1.0, 1.0].map(|side| vec![face(yaw + side * (90.0 + opening / 2.0), 0.0, apex)]);
        let map = load::<S>(&yard(&walls).bytes());
        let world = map.world().with_profile(Profile::Robust);
        for msec in FRAME_MSECS {
            for (aim, height) in [(0.0, 0.03125), (opening / 3.0, 0.03125), (-opening / 4.0, 300.0)] {
                let case = format!("{opening} degrees, {msec} ms, aim {aim}");
                let start = player_at::<S>([apex[0] - cos * 12.0, apex[1] - sin * 12.0, height]);
                let pushing = play(&world, start, towards(msec, yaw + aim), 2000 / msec);
                let (earlier, settled) = pushing.split_at(pushing.len() * 3 / 4);
                assert!(
                    settled.iter().all(|player| gap(player, &settled[0]) < 0.01 && player.on_ground()),
                    "{case}: it jitters"
                );
                let fall =
                    earlier.iter().take_while(|player| !player.on_ground()).count() as f64 * f64::from(msec) / 1000.0;
                assert!((fall - (height / 400.0).sqrt()).abs() < 0.06, "{case}: the fall took {fall} s");

                let free = play(
                    &world.with_filter(hulltrace::hull::Filter::WORLD_ONLY),
                    settled[0],
                    towards(msec, yaw + 180.0),
                    500 / msec,
                );
                let leaving = play(&world, settled[0], towards(msec, yaw + 180.0), 500 / msec);
                assert!(gap(leaving.last().unwrap(), free.last().unwrap()) < 0.5, "{case}: it sticks");
                let jumping = play(&world, settled[0], towards(msec, yaw + aim).jumping(true), 300 / msec);
                assert!(jumping.last().unwrap().origin()[2].into() > 40.0, "{case}: it cannot jump");
            }
        }
    }
}

fn players_never_wedge_into_each_other<S: Scalar>() {
    let mut map = load::<S>(&yard(&[]).bytes());
    let (entities, level) = map.entities_mut();
    entities
        .insert(level, Entity::from_box(level.hull_box(Hull::Standing)).with_origin(narrow([1000.3, 2000.7, 0.03125])))
        .unwrap();
    let world = map.world().with_profile(Profile::Robust);
    for (step, msec) in (0..180).zip(FRAME_MSECS.into_iter().cycle()) {
        let yaw = f64::from(step) * 2.003;
        let (sin, cos) = yaw.to_radians().sin_cos();
        for player in
            play(&world, player_at([1000.0 - cos * 50.0, 2000.0 - sin * 50.0, 0.03125]), towards(msec, yaw), 400 / msec)
        {
            assert_eq!(world.test_position(Hull::Standing, player.origin()), Ok(None));
        }
    }
}

/// The profile must not buy its safety by going nowhere.
fn ordinary_play_is_much_as_in_the_game<S: Scalar>() {
    let map = load::<S>(&own_map("course"));
    let cases = "walk_friction jump bhop stairs16 stairs18 stairs19 stairs19_jump ramp_gentle ramp_45 duck_tunnel doubleduck ladder wade water_jump surf";
    let shared = "walk_friction jump bhop stairs16 stairs18 stairs19 ramp_gentle ramp_45 wade water_jump surf";
    let games = [("course", cases), ("course.halflife", shared), ("course.quakeworld", shared)];
    for case in games.iter().flat_map(|(start, cases)| cases.split(' ').map(move |case| format!("{start}.{case}"))) {
        let replay = Replay::named(&case);
        let mut player = replay.start::<S>();
        for row in &replay.rows[1..] {
            Movement::for_rules(replay.rules())
                .frame(&map.world().with_profile(Profile::Robust), &mut player, &replay::command(row))
                .unwrap();
        }
        let off = gap(&player, &Player::new(narrow(replay::origin(replay.rows.last().unwrap()))));
        assert!(off < 8.0, "{case} ends {off} units from the game's");
    }
}

#[derive(Debug, Default)]
struct Tally {
    frames: u64,
    touching: u64,
}

/// Plays from each start under each game's rules, and checks every frame.
fn random_walks<S: Scalar>(map: &HullMap<S>, starts: &[[f32; 3]], frames: usize, tally: &mut Tally) {
    let world = map.world().with_profile(Profile::Robust);
    let walks = Rules::ALL.iter().flat_map(|&rules| starts.iter().enumerate().map(move |start| (rules, start)));
    for (rules, (seed, &start)) in walks {
        let movement = Movement::for_rules(rules);
        let mut player = Player::<S>::new(narrow(start));
        let msec = FRAME_MSECS[seed % FRAME_MSECS.len()];
        let mut hovering = 0;
        for command in random_play::<S>(seed as u64, msec).take(frames) {
            let before = player;
            let report = movement.frame(&world, &mut player, &command).unwrap();
            let case = || format!("{rules} from {start:?}, seed {seed}: {before:?} {command:?} {report:?}");
            assert!(
                !report.stuck() && world.test_position(player.hull(), player.origin()) == Ok(None),
                "in solid {}",
                case()
            );
            tally.frames += 1;
            tally.touching += u64::from(!report.touches().is_empty());

            // A player who hangs in the air must have something really under it: it cannot fall on letting go.
            let airborne = !player.on_ground() && player.water_level() < 2 && report.ladder().is_none();
            // A QuakeWorld player who jumps out of water keeps its upward speed while a ceiling holds it down.
            let is_rising = player.velocity()[2] > S::default();
            hovering =
                if airborne && !is_rising && player.origin()[2] == before.origin()[2] { hovering + msec } else { 0 };
            if hovering >= 100 {
                let resting = player.with_velocity(narrow([0.0; 3]));
                let released = play_by(&movement, &world, &resting, Command::new(10).ducking(command.duck), 5)[4];
                let drop = resting.origin()[2].into() - released.origin()[2].into();
                // Five frames of free fall drop 1 unit, or 1.2 in QuakeWorld.
                assert!(drop < 0.95 || length(widen(released.velocity())) < 39.0, "held by nothing {}", case());
                hovering = 0;
            }
        }
    }
}

fn random_walks_on_our_maps<S: Scalar>() {
    let starts: Vec<_> = Replay::all()
        .iter()
        .filter(|replay| replay.map() == "course")
        .map(|replay| replay::origin(&replay.rows[0]))
        .collect();
    let mut tally = Tally::default();
    random_walks(&load::<S>(&own_map("course")), &starts, 3000, &mut tally);
    assert!(tally.touching * 20 > tally.frames, "{tally:?}");
}

fn real_maps<S: Scalar>() {
    let mut tally = Tally::default();
    for name in REAL_MAPS {
        let map = load::<S>(&real_map(name));
        let queries = data::rows(&corpus(&format!("bsp/vectors/{name}.trace.csv")));
        let starts =
            queries.iter().map(data::query).filter(|query| query.hull == Hull::Standing).map(|query| query.start);
        let starts: Vec<_> = starts
            .filter(|&start| map.world().test_position(Hull::Standing, narrow(start)) == Ok(None))
            .take(140)
            .collect();
        random_walks(&map, &starts, 2000, &mut tally);
        check_no_seam_holds(&map);
    }
    println!("{}: {tally:?}", S::NAME);
    assert!(tally.frames >= 1_000_000 && tally.touching * 10 > tally.frames);
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn random_walks_on_real_maps_in_floats() {
    real_maps::<f32>();
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn random_walks_on_real_maps_in_fixed_point() {
    real_maps::<hulltrace::Fixed>();
}
