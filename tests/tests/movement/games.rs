//! The rules as a value, their constants by name, and what no replay of Half-Life or QuakeWorld reaches.

use crate::{ON_FLOOR, face, flooded_yard, gap, load, play_by, player_at, towards, yard};
use hulltrace::hull::{Contents, Hull, Profile};
use hulltrace::movement::{Command, ConstantError, Movement, Player, Rules};
use hulltrace::{Fixed, Scalar};
use hulltrace_tests::data::own_map;
use hulltrace_tests::raw_map::{EMPTY, Plane};
use hulltrace_tests::replay::{self, Replay};
use hulltrace_tests::{in_both_backends, narrow, widen};
use std::collections::BTreeSet;

in_both_backends!(
    constants_go_by_name_and_back,
    a_bad_constant_is_named,
    each_game_plays_under_each_profile,
    each_game_has_its_eye_and_its_stances,
    a_stuck_half_life_player_crouches_free,
    a_quakeworld_teleport_suspends_steering_until_the_fall,
    a_quakeworld_water_jump_runs_out_only_while_jump_is_held,
    quakeworld_paddles_at_50_in_any_liquid_but_water_and_slime,
);

#[test]
fn rules_go_by_name_and_back() {
    assert_eq!(
        Rules::ALL.iter().map(Rules::to_string).collect::<Vec<_>>(),
        ["counterstrike", "halflife", "quakeworld"]
    );
    assert!(Rules::ALL.iter().all(|&rules| Rules::from_name(rules.name()) == Some(rules)));
    assert_eq!(Rules::from_name("doom"), None);
    assert_eq!(Movement::<f32>::default(), Movement::for_rules(Rules::default()));
    assert_ne!(Movement::<f32>::with_rules(Rules::HalfLife, Rules::CounterStrike.settings()), Ok(Movement::default()));
}

fn constants_go_by_name_and_back<S: Scalar>() {
    for &rules in Rules::ALL {
        let own = Movement::<S>::for_rules(rules);
        assert_eq!(Movement::with_rules(rules, rules.settings()), Ok(own));
        for (name, value) in own.constants() {
            let changed = own.with_constant(name, 1.0).unwrap();
            let differences: Vec<_> = changed.constants().zip(own.constants()).filter(|(a, b)| a != b).collect();
            assert_eq!(differences, [((name, 1.0), (name, value))]);
            assert_eq!(changed.with_constant(name, value), Ok(own));
        }
    }
}

fn a_bad_constant_is_named<S: Scalar>() {
    let refusal =
        |rules, name, value| Movement::<S>::for_rules(rules).with_constant(name, value).unwrap_err().to_string();
    for (name, value, message) in [
        ("gravity\n", 1.0, r#"there is no movement constant called "gravity\n""#),
        ("gravity", 4097.0, "the movement constant gravity must be a number from 0 to 4096"),
        ("friction", f64::NAN, "the movement constant friction must be a number from 0 to 200"),
        ("paddle_speed_lava", 1e300, "the movement constant paddle_speed_lava must be a number from 0 to 4096"),
        ("floor_normal", 0.0, "the movement constant floor_normal must be a number above 0 and at most 1"),
        ("duck_keeps", 0.333, "the movement constant duck_keeps must be a whole number from 0 to 1000"),
        ("stamina_percent", 256.0, "the movement constant stamina_percent must be a whole number from 0 to 24"),
    ] {
        assert_eq!(refusal(Rules::CounterStrike, name, value), message);
    }
    assert_eq!(
        refusal(Rules::QuakeWorld, "hop_factor", 2.0),
        "the quakeworld rules do not use the movement constant hop_factor"
    );
    let mut settings = Rules::HalfLife.settings::<S>();
    settings.paddle_speeds[1] = S::from_int(-1);
    assert_eq!(Movement::with_rules(Rules::HalfLife, settings).unwrap_err().field, "paddle_speeds");
}

/// A constant that the rules are said to ignore is refused by name, so that claim must be true.
#[test]
fn a_constant_that_is_refused_as_unused_changes_no_replay() {
    let names = |rules| Movement::<Fixed>::for_rules(rules).constants().map(|(name, _)| name);
    let every_name: BTreeSet<_> = Rules::ALL.iter().copied().flat_map(names).collect();
    let map = load::<f32>(&own_map("course"));
    let replays: Vec<_> = Replay::all().into_iter().chain(Replay::of_other_rules()).collect();
    for &rules in Rules::ALL {
        let own = Movement::<f32>::for_rules(rules);
        let mut altered = *own.settings();
        for &name in &every_name {
            if let Err(error) = own.with_constant(name, 1.0) {
                assert!(matches!(error, ConstantError::Unused { .. }), "{error}");
                // Some other game reads it, and so can set it.
                let set_by = |&other| Movement::with_rules(other, altered).unwrap().with_constant(name, 1.0).ok();
                altered = *Rules::ALL.iter().find_map(set_by).unwrap().settings();
            }
        }
        assert_ne!(altered, *own.settings());
        let altered = Movement::with_rules(rules, altered).unwrap();
        for replay in replays.iter().filter(|replay| replay.map() == "course") {
            let [usual, other] = [own, altered].map(|movement| {
                replay.rows[1..].iter().fold(replay.start(), |player, row| {
                    let mut player = replay::prepared(player, row);
                    movement.frame(&map.world(), &mut player, &replay::command(row)).unwrap();
                    player
                })
            });
            assert_eq!(usual, other, "{rules} in {}", replay.name);
        }
    }
}

/// The profiles differ in rounding and in starts in solid, which edge friction and stairs meet in every frame.
fn each_game_plays_under_each_profile<S: Scalar>() {
    let map = load::<S>(&own_map("course"));
    for game in ["course", "course.halflife", "course.quakeworld"] {
        for case in "walk_friction edge_friction jump stairs18 stairs19 ramp_gentle wade water_jump".split(' ') {
            let replay = Replay::named(&format!("{game}.{case}"));
            let movement = Movement::for_rules(replay.rules());
            let recorded_end = Player::new(narrow(replay::origin(replay.rows.last().unwrap())));
            for profile in Profile::ALL.iter().copied().filter(|&profile| profile != Profile::Robust) {
                let mut player = replay.start::<S>();
                for row in &replay.rows[1..] {
                    movement.frame(&map.world().with_profile(profile), &mut player, &replay::command(row)).unwrap();
                }
                let off = gap(&player, &recorded_end);
                assert!(off < 1.0 / 16.0, "{} under {profile:?} ends {off} units from the game's", replay.name);
            }
        }
    }
}

/// One player passes from game to game, as when a server changes its rules.
fn each_game_has_its_eye_and_its_stances<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let mut player = player_at::<S>([0.0, 0.0, 1000.0]);
    for (rules, eye, crouched_eye, crouched_hull) in [
        (Rules::HalfLife, 28.0, 12.0, Hull::Crouched),
        (Rules::QuakeWorld, 22.0, 22.0, Hull::Standing),
        (Rules::CounterStrike, 17.0, 12.0, Hull::Crouched),
    ] {
        let movement = Movement::for_rules(rules);
        assert_eq!(movement.locate(&map.world(), player).unwrap().eye_height().into(), eye, "{rules}");
        movement.frame(&map.world(), &mut player, &Command::new(10).ducking(true)).unwrap();
        assert_eq!((player.eye_height().into(), player.hull()), (crouched_eye, crouched_hull), "{rules}");
        movement.frame(&map.world(), &mut player, &Command::new(10)).unwrap();
        assert_eq!(player.eye_height().into(), eye, "{rules}");
    }
}

fn a_stuck_half_life_player_crouches_free<S: Scalar>() {
    // A ceiling that only the standing hull reaches.
    let mut raw = yard(&[vec![face(0.0, -90.0, [0.0, 0.0, 50.0])]]);
    raw.models[1].roots[3] = raw.node(Plane::axial(2, 0.0), EMPTY, EMPTY);
    let map = load::<S>(&raw.bytes());
    let stuck = |rules, duck| {
        let mut player = player_at::<S>([0.0, 0.0, 80.0]);
        Movement::for_rules(rules).frame(&map.world(), &mut player, &Command::new(10).ducking(duck)).unwrap().stuck()
    };
    assert!(!stuck(Rules::HalfLife, true));
    assert!(stuck(Rules::HalfLife, false) && stuck(Rules::CounterStrike, true));
}

fn a_quakeworld_teleport_suspends_steering_until_the_fall<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let movement = Movement::for_rules(Rules::QuakeWorld);
    let player = movement.locate(&map.world(), player_at::<S>(ON_FLOOR)).unwrap();
    let teleported = player.teleported(narrow([0.0, 0.0, 500.0]), narrow([0.0, 300.0, 0.0]));
    let frames = play_by(&movement, &map.world(), &teleported, towards(10, 0.0), 2);
    assert_eq!(frames[0].velocity()[0].into(), 0.0);
    assert!((frames[1].velocity()[0].into() - 25.0).abs() < 0.01, "{frames:?}");
}

fn a_quakeworld_water_jump_runs_out_only_while_jump_is_held<S: Scalar>() {
    let map = flooded_yard::<S>(Contents::WATER);
    let movement = Movement::for_rules(Rules::QuakeWorld);
    let world = map.world().with_profile(Profile::QuakeWorld);
    let swimmer = movement.locate(&world, player_at::<S>(ON_FLOOR)).unwrap();
    let rising = swimmer.teleported(narrow([0.0, 0.0, 100.0]), narrow([0.0, 0.0, 10.0]));
    let unslowed_frames = |jump| {
        let frames = play_by(&movement, &world, &rising, Command::new(30).jumping(jump), 100);
        frames.iter().take_while(|player| player.velocity() == rising.velocity()).count()
    };
    // The timer is 2 seconds, and the 67th frame of 30 ms uses it up.
    assert_eq!([unslowed_frames(true), unslowed_frames(false)], [66, 100]);
}

fn quakeworld_paddles_at_50_in_any_liquid_but_water_and_slime<S: Scalar>() {
    let current = Contents::from_code(-9).unwrap();
    for (liquid, speed) in [(Contents::WATER, 100.0), (Contents::SLIME, 80.0), (Contents::SKY, 50.0), (current, 50.0)] {
        let map = flooded_yard::<S>(liquid);
        let swimmer: Player<S> = player_at([0.0, 0.0, 50.0]);
        let command = towards(10, 0.0).jumping(true);
        let player = play_by(&Movement::for_rules(Rules::QuakeWorld), &map.world(), &swimmer, command, 1)[0];
        // Under water, drag takes 12% in 10 ms.
        assert!((widen(player.velocity())[2] - speed * 0.88).abs() < 0.01, "{liquid:?}: {player:?}");
    }
}
