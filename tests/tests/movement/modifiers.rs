//! Base velocity, the scales and a player's own speed limit, where no replay reaches.

use crate::{ON_FLOOR, flooded_yard, gap, load, play, play_by, player_at, towards, yard};
use hulltrace::Scalar;
use hulltrace::hull::Contents;
use hulltrace::movement::{Command, MoveError, Movement, Player, Rules};
use hulltrace_tests::{in_both_backends, narrow, widen};

in_both_backends!(
    a_current_pushes_harder_the_deeper_the_player_is,
    pushes_add_up_in_any_order_and_last_one_frame,
    a_long_command_stays_in_its_push_field,
    an_own_speed_limit_sets_the_run_and_the_hop_cap,
    quakeworld_has_a_gravity_scale_and_no_base_velocity,
    a_modifier_out_of_range_is_named,
);

const IN_AIR: [f64; 3] = [0.0, 0.0, 2000.0];

fn a_current_pushes_harder_the_deeper_the_player_is<S: Scalar>() {
    let directions = [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];
    for (code, direction) in (-14..=-9).rev().zip(directions) {
        let map = flooded_yard::<S>(Contents::from_code(code).unwrap());
        for (height, level) in [(500.0, 3), (995.0, 2)] {
            let swimmer = player_at::<S>([0.0, 0.0, height]);
            let moved = play(&map.world(), swimmer, Command::new(1), 1)[0];
            // A frame finds the water level before the move and after it.
            assert_eq!(moved.water_level(), level);
            assert_eq!(widen(moved.base_velocity()), direction.map(|way| f64::from(way * 2 * 50 * i32::from(level))));

            let still = Movement::default().with_constant("current_speed", 0.0).unwrap();
            let in_water = play(&flooded_yard::<S>(Contents::WATER).world(), swimmer, Command::new(10), 5);
            assert_eq!(play_by(&still, &map.world(), &swimmer, Command::new(10), 5), in_water);
            assert_eq!(Movement::default().locate(&map.world(), swimmer).unwrap().base_velocity(), narrow([0.0; 3]));
        }
    }
}

fn pushes_add_up_in_any_order_and_last_one_frame<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let [east, north, belt] = [[100.0, 0.0, 0.0], [0.0, 200.0, 0.0], [-30.0, 0.0, 0.0]].map(narrow);
    let player = player_at::<S>(IN_AIR).with_base_velocity(narrow([7.0; 3]));
    let carried = player.pushed(east).pushed(north).conveyed(belt);
    assert_eq!(carried, player.conveyed(belt).pushed(north).pushed(east));
    assert_eq!(widen(carried.base_velocity()), [70.0, 200.0, 0.0]);

    let frames = play(&map.world(), carried, Command::new(10), 2);
    assert_eq!([frames[0].velocity()[1], frames[0].base_velocity()[1]].map(Into::into), [0.0, 200.0]);
    assert_eq!(frames[1].base_velocity(), narrow([0.0; 3]));
    assert!((frames[1].velocity()[1].into() - 201.0).abs() < 0.001, "{frames:?}");
}

/// Otherwise a client with a low frame rate would be handed the field's velocity in every command.
fn a_long_command_stays_in_its_push_field<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let frame = |player: Player<S>, msec| {
        play(&map.world(), player.pushed(narrow([100.0, 0.0, 900.0])), Command::new(msec), 1)[0]
    };
    assert_eq!(frame(player_at(IN_AIR), 100), frame(frame(player_at(IN_AIR), 50), 50));
}

fn an_own_speed_limit_sets_the_run_and_the_hop_cap<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    for (rules, after_hop) in
        [(Rules::CounterStrike, 100.0 * 1.2 * 0.8), (Rules::HalfLife, 100.0 * 1.7 * 0.65), (Rules::QuakeWorld, 1000.0)]
    {
        let movement = Movement::for_rules(rules);
        let limited = player_at::<S>(ON_FLOOR).with_speed_limit(S::from_int(100));
        let speed = |player, command, frames| {
            play_by(&movement, &map.world(), &player, command, frames).last().unwrap().velocity()[0].into()
        };
        assert!((speed(limited, towards(10, 0.0), 100) - 100.0).abs() < 0.01, "{rules}");
        assert!(speed(limited.with_speed_limit(S::default()), towards(10, 0.0), 100) > 249.0, "{rules}");
        let hop = speed(limited.with_velocity(narrow([1000.0, 0.0, 0.0])), Command::new(10).jumping(true), 1);
        assert!((hop - after_hop).abs() < 0.01, "{rules}: {hop}");
    }
}

fn quakeworld_has_a_gravity_scale_and_no_base_velocity<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let after =
        |player| play_by(&Movement::for_rules(Rules::QuakeWorld), &map.world(), &player, Command::new(10), 10)[9];
    let falling = player_at::<S>(IN_AIR);
    assert_eq!(after(falling.pushed(narrow([100.0; 3]))), after(falling));
    assert_eq!(gap(&after(falling.with_friction_scale(S::default())), &after(falling)), 0.0);
    assert!((after(falling.with_gravity_scale(S::from_int(-2))).velocity()[2].into() - 160.0).abs() < 0.01);
}

fn a_modifier_out_of_range_is_named<S: Scalar>() {
    let map = load::<S>(&yard(&[]).bytes());
    let player = player_at::<S>(ON_FLOOR);
    let none = S::default();
    let mut cases = vec![
        (player.with_base_velocity([none, S::from_int(i16::MIN), none]), MoveError::BadBaseVelocity),
        (player.with_gravity_scale(S::from_int(-65)), MoveError::BadGravity),
        (player.with_friction_scale(S::from_int(-1)), MoveError::BadFriction),
        (player.with_speed_limit(S::from_int(4097)), MoveError::BadSpeedLimit),
    ];
    if S::NAME == "f32" {
        let nan = S::from_word(f32::NAN.to_bits());
        cases.push((player.pushed([nan; 3]), MoveError::BadBaseVelocity));
        cases.push((player.with_gravity_scale(nan), MoveError::BadGravity));
        cases.push((player.with_friction_scale(nan), MoveError::BadFriction));
        cases.push((player.with_speed_limit(nan), MoveError::BadSpeedLimit));
    }
    for &rules in Rules::ALL {
        for &(before, error) in &cases {
            let mut player = before;
            assert_eq!(Movement::for_rules(rules).frame(&map.world(), &mut player, &Command::new(10)), Err(error));
            assert_eq!(format!("{player:?}"), format!("{before:?}"));
        }
    }
}
