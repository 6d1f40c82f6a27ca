//! Replays recorded from the games' own code.

use hulltrace::hull::{Hull, Profile};
use hulltrace::movement::{Movement, Player, Rules};
use hulltrace::saved::Save;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Order, Placement};
use hulltrace_tests::data::{Row, own_map, real_map};
use hulltrace_tests::replay::{self, Replay};
use hulltrace_tests::{narrow, widen};
use std::collections::HashMap;

/// The maps of some replays, by name, with their models where the maps drew them.
fn maps<S: Scalar>(replays: &[Replay], order: Order) -> HashMap<&str, HullMap<S>> {
    let mut maps = HashMap::new();
    for replay in replays {
        maps.entry(replay.map()).or_insert_with_key(|name| {
            let bytes = if name.starts_with("lq_") { real_map(name) } else { own_map(name) };
            HullMap::from_bsp(&Bsp::parse(&bytes).unwrap(), 100_000, &Placement::drawn().with_order(order)).unwrap()
        });
    }
    maps
}

/// The trace that a replay's game has.
fn profile(replay: &Replay) -> Profile {
    if replay.rules() == Rules::QuakeWorld { Profile::QuakeWorld } else { Profile::GoldSrc }
}

/// The origin, the velocity, the base velocity, and whether on the ground, whether ducked and how deep.
type Columns = [[f32; 3]; 4];

fn recorded(row: &Row) -> Columns {
    let flags = ["on_ground", "ducked", "water_level"].map(|name| row[name]);
    [replay::origin(row), replay::velocity(row), replay::vector(row, "base"), flags]
}

fn found(player: &Player<f32>) -> Columns {
    let flags = [player.on_ground().into(), (player.hull() == Hull::Crouched).into(), player.water_level().into()];
    [player.origin(), player.velocity(), player.base_velocity(), flags]
}

/// The player is saved and restored after each frame, so the saved state must hold all that matters.
fn check_floats_match_every_frame(replays: &[Replay]) {
    for order in [Order::Index, Order::Server] {
        let maps = maps::<f32>(replays, order);
        for replay in replays {
            let world = maps[replay.map()].world().with_profile(profile(replay));
            let movement = Movement::for_rules(replay.rules());
            let mut player = movement.locate(&world, replay.start()).unwrap();
            for (number, row) in replay.rows.iter().enumerate() {
                if number > 0 {
                    player = replay::prepared(player, row);
                    movement.frame(&world, &mut player, &replay::command(row)).unwrap();
                }
                assert_eq!(found(&player), recorded(row), "{}, frame {number}", replay.name);
                assert_eq!(Player::restore(player.save().as_words()), Ok(player), "{}, frame {number}", replay.name);
            }
        }
    }
}

#[test]
fn floats_match_every_frame_of_counter_strike() {
    let replays = Replay::all();
    assert_eq!(replays.len(), 37);
    check_floats_match_every_frame(&replays);
}

#[test]
fn floats_match_every_frame_of_the_other_rules() {
    let replays = Replay::of_other_rules();
    assert_eq!(replays.len(), 74);
    check_floats_match_every_frame(&replays);
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn floats_match_every_frame_on_real_maps() {
    let replays = Replay::on_real_maps();
    assert_eq!(replays.len(), 19);
    check_floats_match_every_frame(&replays);
}

fn distance(player: &Player<Fixed>, row: &Row) -> f64 {
    let found = widen(player.origin());
    let expected = widen(replay::origin(row));
    (0..3).map(|axis| (found[axis] - expected[axis]).powi(2)).sum::<f64>().sqrt()
}

/// Starts each frame from the row before it. Returns how many frames end more than 1/16 unit off, and how many
/// there are. The rows do not hold the timers, so those run on from frame to frame.
fn strays_in_fixed_point(replays: &[Replay]) -> (usize, usize) {
    let maps = maps::<Fixed>(replays, Order::Index);
    let mut frames = 0;
    let mut strays = 0;
    for replay in replays {
        let world = maps[replay.map()].world().with_profile(profile(replay));
        let movement = Movement::for_rules(replay.rules());
        let mut player = replay.start();
        for [before, row] in replay.rows.array_windows() {
            player = player
                .with_origin(narrow(replay::origin(before)))
                .with_velocity(narrow(replay::velocity(before)))
                .with_base_velocity(narrow(replay::vector(before, "base")));
            if (player.hull() == Hull::Crouched) != (before["ducked"] != 0.0) {
                player = player.with_ducked(before["ducked"] != 0.0);
            }
            player = replay::prepared(player, row);
            movement.frame(&world, &mut player, &replay::command(row)).unwrap();
            frames += 1;
            strays += usize::from(distance(&player, row) > 1.0 / 16.0);
        }
    }
    (strays, frames)
}

// These counts are the ones in docs/movement.md. Fixed point gives the same bits everywhere, so they are exact.

#[test]
fn fixed_point_follows_each_frame_of_counter_strike() {
    assert_eq!(strays_in_fixed_point(&Replay::all()), (16, 14_896));
}

#[test]
fn fixed_point_follows_each_frame_of_the_other_rules() {
    assert_eq!(strays_in_fixed_point(&Replay::of_other_rules()), (57, 17_348));
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn fixed_point_follows_each_frame_on_real_maps() {
    assert_eq!(strays_in_fixed_point(&Replay::on_real_maps()), (3, 6_585));
}

#[test]
fn fixed_point_finishes_the_courses_and_the_pixelwalk_on_its_own() {
    let shared = "stairs16 stairs18 stairs19 ramp_gentle ramp_45 ramp_steep swim wade water_jump";
    let goldsrc = "duck_tunnel ladder ladder_jump_off stack_pixelwalk";
    let courses = [
        ("course", shared),
        ("course", goldsrc),
        ("course", "stairs19_jump"),
        ("course.halflife", shared),
        ("course.halflife", goldsrc),
        ("course.quakeworld", shared),
        ("pixelwalk", "success"),
        ("pixelwalk.halflife", "success"),
    ];
    let names = courses.iter().flat_map(|(start, cases)| cases.split(' ').map(move |case| format!("{start}.{case}")));
    let replays: Vec<_> = names.map(|name| Replay::named(&name)).collect();
    let maps = maps::<Fixed>(&replays, Order::Index);
    for replay in &replays {
        let world = maps[replay.map()].world().with_profile(profile(replay));
        let movement = Movement::for_rules(replay.rules());
        let mut player = replay.start();
        for (number, row) in replay.rows.iter().enumerate().skip(1) {
            movement.frame(&world, &mut player, &replay::command(row)).unwrap();
            let off = distance(&player, row);
            assert!(off <= 1.0 / 16.0, "{} strays by {off} in frame {number}", replay.name);
        }
    }
}
