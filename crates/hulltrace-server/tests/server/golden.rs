//! Matches of bots that a server recorded in each version of the format. The files never change.

use crate::{arena_of, config};
use hulltrace_maps::builtin;
use hulltrace_server::{Arena, Outcome, Player, Recording};
use hulltrace_tests::data::{fixture, golden, own_map};
use std::collections::HashMap;

/// Where a level's door, lift and teleporter are.
struct Landmarks {
    /// Holds for an origin inside the space of the shut door.
    is_in_doorway: fn([f64; 3]) -> bool,
    /// Holds for an origin on the lift, between its two ends.
    is_on_moving_lift: fn([f64; 3]) -> bool,
    destination: [f64; 2],
}

const WORKS: Landmarks = Landmarks {
    is_in_doorway: |[x, y, z]| (120.0..152.0).contains(&x) && y.abs() < 64.0 && z < 100.0,
    is_on_moving_lift: |[x, y, z]| (-320.0..-192.0).contains(&x) && y.abs() < 64.0 && (80.0..140.0).contains(&z),
    destination: [300.0, 300.0],
};

const YARD: Landmarks = Landmarks {
    is_in_doorway: |[x, y, _]| (1280.0..1312.0).contains(&x) && (448.0..576.0).contains(&y),
    is_on_moving_lift: |[x, y, z]| {
        (448.0..576.0).contains(&x) && (1024.0..1152.0).contains(&y) && (32.0..96.0).contains(&z)
    },
    destination: [192.0, 256.0],
};

/// A golden recording. If it is missing and `HULLTRACE_WRITE_GOLDEN` is set, it is first made by `record`.
pub(crate) fn file(name: &str, record: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    golden(&format!("server/{name}.rec"), record)
}

fn replay(name: &str, arena: &Arena, watch: &mut dyn FnMut(u64, &Player)) -> Outcome {
    let bytes = std::fs::read(fixture(&format!("server/{name}.rec"))).unwrap();
    let recording = Recording::open(&*bytes).unwrap();
    assert_eq!(recording.rules().version, 1);
    let outcome = recording.replay(arena, watch).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(outcome.first_difference, None, "{name}");
    outcome
}

/// Counts the ticks that players spent in the doorway and on the moving lift, and their teleports.
fn uses(name: &str, arena: &Arena, landmarks: &Landmarks) -> [u32; 3] {
    let apart = |a: &[f64], b: &[f64]| (a[0] - b[0]).hypot(a[1] - b[1]);
    let mut last_origins = HashMap::new();
    let [mut door, mut lift, mut teleports] = [0; 3];
    let outcome = replay(name, arena, &mut |_, player| {
        if !player.mover.is_placed() {
            return;
        }
        let origin = player.mover.origin();
        let last = last_origins.insert(player.seat, origin).unwrap_or(origin);
        door += u32::from((landmarks.is_in_doorway)(origin));
        lift += u32::from((landmarks.is_on_moving_lift)(origin) && player.mover.on_ground());
        teleports += u32::from(apart(&last, &origin) > 150.0 && apart(&origin, &landmarks.destination) < 100.0);
    });
    assert!(outcome.is_complete, "{name}");
    [door, lift, teleports]
}

#[test]
fn matches_that_used_doors_lifts_and_teleporters_replay_with_every_hash() {
    let levels = [("works", arena_of(&own_map("works")), WORKS), ("yard", arena_of(builtin::YARD), YARD)];
    for (level, arena, landmarks) in levels {
        for backend in ["f32", "fixed"] {
            let counts = uses(&format!("{level}-played.v1.{backend}"), &arena, &landmarks);
            assert!(counts.iter().all(|&count| count > 0), "{level} in {backend}: {counts:?}");
        }
    }
}

/// The first release ran these maps' lifts, doors and trains otherwise than their games do.
#[test]
fn matches_replay_under_the_rules_that_they_were_played_by() {
    for (level, backend) in [("plat-rest", "f32"), ("start-open", "fixed"), ("train", "f32")] {
        let outcome = replay(&format!("{level}.v1.{backend}"), &arena_of(&own_map(level)), &mut |_, _| {});
        assert!(outcome.is_complete && outcome.ticks == 100, "{level}: {outcome:?}");
    }
}

#[test]
fn matches_in_baked_levels_replay() {
    for backend in ["f32", "fixed"] {
        let arena = arena_of(&std::fs::read(fixture(&format!("baked/works.v1.{backend}.baked"))).unwrap());
        let outcome = replay(&format!("works-baked.v1.{backend}"), &arena, &mut |_, _| {});
        assert!(outcome.is_complete && outcome.ticks == 100, "{backend}: {outcome:?}");
    }
}

#[test]
fn an_old_match_that_now_goes_otherwise_plays_on_and_says_from_which_tick() {
    // Leaving out a tick has the effect of a correction: from there on, the hashes are other ones.
    let bytes = std::fs::read(fixture("server/train.v1.f32.rec")).unwrap();
    let after_block = |at: usize| at + 12 + u32::from_le_bytes(bytes[at..][..4].try_into().unwrap()) as usize;
    let tick_60 = (0..60).fold(12, |at, _| after_block(at));
    let changed = [&bytes[..tick_60], &bytes[after_block(tick_60)..]].concat();
    let outcome = Recording::open(&*changed).unwrap().replay(&arena_of(&own_map("train")), &mut |_, _| {}).unwrap();
    assert_eq!((outcome.first_difference, outcome.ticks, outcome.is_complete), (Some(60), 99, true));
}

/// The first release had this Boom lift wait for another time than Boom does.
#[test]
fn an_old_match_on_a_corrected_doom_level_plays_on_and_says_from_which_tick() {
    let bytes = std::fs::read(fixture("server/boom-lift-wait.v1.f32.rec")).unwrap();
    let arena = arena_of(&std::fs::read(fixture("maps/boom-lift-wait.wad")).unwrap());
    let outcome = Recording::open(&*bytes).unwrap().replay(&arena, &mut |_, _| {}).unwrap();
    assert_eq!((outcome.first_difference, outcome.ticks, outcome.is_complete), (Some(30), 300, true));
}

#[test]
fn matches_of_version_2_replay_under_their_own_rules() {
    let matches = [
        ("course", "rules = 'halflife'\nconstants = { gravity = 612.5 }"),
        ("works", "scalar = 'fixed'\nprofile = 'robust'"),
    ];
    for (level, settings) in matches {
        let arena = arena_of(&own_map(level));
        let bytes = file(&format!("{level}.v2"), || crate::recordings::record(&arena, settings, 200).0);
        let recording = Recording::open(&*bytes).unwrap();
        assert_eq!(recording.rules(), &config(settings).rules());
        let outcome = recording.replay(&arena, &mut |_, _| {}).unwrap();
        assert!(outcome.is_complete && outcome.ticks == 200 && outcome.shots > 0, "{level}: {outcome:?}");
    }
}
