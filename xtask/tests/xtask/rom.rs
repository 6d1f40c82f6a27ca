//! Plays the GBA program with scripted keys, and the same keys on the host.

#[path = "../../../targets/gba/game/src/controls.rs"]
mod controls;
#[path = "../../../targets/gba/game/src/meadow.rs"]
mod meadow;

use controls::{A, B, DOWN, L, LEFT, R, RIGHT, SELECT, START, UP};
use hulltrace::Fixed;
use hulltrace::hull::Hull;
use hulltrace::mechanism::Rider;
use hulltrace::movement::{Movement, Player};
use hulltrace::tile::{self, Footing};
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_maps::tiles::Options;
use hulltrace_maps::{HullMap, TileMap, builtin};
use meadow::Meadow;
use std::collections::HashSet;
use std::time::Duration;
use std::{fs, iter};
use xtask::emulate::{self, gba};
use xtask::target::{Target, Unit};
use xtask::{folders, rom};

const LIMIT: Duration = Duration::from_secs(120);

/// Video frames to wait while the program checks its level.
const LOADING: usize = 120;

/// Keys and the frames to hold them for: a restart, a crawl through the tunnel, a run south along the
/// ramps, a run up one of them, and a jump. START logs the position.
const SCRIPT: [(u16, usize); 16] = [
    (UP | LEFT, 30),
    (SELECT, 1),
    (DOWN, 36),
    (0, 20),
    (RIGHT | B, 240),
    (START, 1),
    (RIGHT | A, 50),
    (DOWN | LEFT, 60),
    (LEFT, 110),
    (START, 1),
    (DOWN, 50),
    (0, 20),
    (RIGHT, 90),
    (START, 1),
    (RIGHT | A, 18),
    (START, 1),
];

/// The side view: a run up the first hill, on over the second and the pit, a climb up the pole, a slide back down, and a
/// jump from the ramp.
const SIDE_SCRIPT: [(u16, usize); 17] = [
    (RIGHT, 50),
    (START, 1),
    (RIGHT, 187),
    (RIGHT | A, 25),
    (RIGHT, 30),
    (RIGHT | A, 30),
    (RIGHT, 15),
    (RIGHT | UP, 10),
    (UP, 190),
    (START, 1),
    (DOWN, 110),
    (START, 1),
    (LEFT, 30),
    (LEFT | A, 20),
    (LEFT, 25),
    (LEFT | A, 8),
    (START, 1),
];

/// The lobby: a run into the door, on through it to the lift, the ride up, and a step onto the ledge.
const LOBBY_SCRIPT: [(u16, usize); 8] =
    [(RIGHT, 45), (START, 1), (RIGHT, 60), (0, 15), (START, 1), (0, 50), (RIGHT, 50), (START, 1)];

fn held(script: &[(u16, usize)]) -> impl Iterator<Item = u16> {
    script.iter().flat_map(|&(keys, frames)| iter::repeat_n(keys, frames))
}

fn keys() -> impl Iterator<Item = u16> {
    held(&SCRIPT)
}

/// The side view's player at each press of START.
fn from_the_side_on_the_host() -> Vec<tile::Player> {
    let map = TileMap::parse(builtin::MEADOW, &Options::default()).unwrap();
    let (mut meadow, mut logged) = (Meadow::new(map.level(), map.spawn_points()[0]), Vec::new());
    for keys in iter::once(0).chain(held(&SIDE_SCRIPT)) {
        logged.extend((keys == START).then_some(meadow.player));
        meadow.frame(map.level(), keys).unwrap();
    }
    logged
}

#[test]
fn the_side_script_takes_a_slope_and_the_pole() {
    let [slope, climbed, slid, last] = from_the_side_on_the_host()[..] else {
        panic!("START is not pressed four times")
    };
    assert_eq!(slope.actor().hits().north, 7);
    assert!(climbed.footing() == Footing::Pole && climbed.actor().bounds().bottom < 7 * 256, "{climbed:?}");
    assert_eq!((slid.footing(), slid.actor().bounds().bottom), (Footing::Ground, 17 * 256 - 1));
    assert_eq!(last.footing(), Footing::Air);
}

#[test]
#[ignore = "needs mGBA: `cargo xtask setup`"]
fn the_side_view_ends_where_the_host_does() {
    let keys: Vec<_> = held(&[(0, LOADING), (R, 1), (0, LOADING)]).chain(held(&SIDE_SCRIPT)).chain([0]).collect();
    let played = gba::play(&rom::game().unwrap(), &keys, LIMIT).unwrap();
    save_screenshot(&played.screen, "gba-tiles.png");

    let feet: Vec<_> = played.lines.iter().map(|line| ["x", "y"].map(|axis| line.get::<i32>(axis).unwrap())).collect();
    assert_eq!(feet, Vec::from_iter(from_the_side_on_the_host().iter().map(|player| player.actor().bounds().feet())));
    assert!(played.screen.chunks(3).collect::<HashSet<_>>().len() > 6, "the screen is blank");
}

/// The origin of the lobby's player at each press of START.
fn in_the_lobby_on_the_host() -> Vec<[Fixed; 3]> {
    let lobby = Bsp::parse(include_bytes!("../../../tests/fixtures/maps/lobby.bsp")).unwrap();
    let mut map = HullMap::<Fixed>::from_bsp(&lobby, 0, &Placement::default()).unwrap();
    let mut riders = [Rider::new(Player::new(map.spawn_points()[0].origin))];
    let (mut scene, mut logged) = (map.scene(), Vec::new());
    // The player drops to the floor while the program waits for the first key.
    for keys in iter::repeat_n(0, 30).chain(held(&LOBBY_SCRIPT)) {
        logged.extend((keys == START).then_some(riders[0].player.origin()));
        let command = controls::command(keys);
        scene.frame(&Movement::default(), &mut riders, 0, &command, false, &mut |_| {}).unwrap();
        scene.tick(command.msec, &mut riders, &mut |_| {});
    }
    logged
}

#[test]
fn the_lobby_script_waits_at_the_door_and_rides_the_lift() {
    let [at_door, riding, on_ledge] = in_the_lobby_on_the_host()[..] else {
        panic!("START is not pressed three times")
    };
    assert!(at_door[0] > -17 && at_door[0] < -16, "{at_door:?}");
    assert!(riding[2] > 50 && riding[2] < 160, "{riding:?}");
    assert!(on_ledge[0] > 304 && on_ledge[2] > 164 && on_ledge[2] < 165, "{on_ledge:?}");
}

#[test]
#[ignore = "needs mGBA: `cargo xtask setup`"]
fn the_lobby_ends_where_the_host_does() {
    let keys: Vec<_> = held(&[(0, LOADING), (L, 1), (0, LOADING)]).chain(held(&LOBBY_SCRIPT)).chain([0]).collect();
    let played = gba::play(&rom::game().unwrap(), &keys, LIMIT).unwrap();
    save_screenshot(&played.screen, "gba-lobby.png");

    let origin = |line: &emulate::Line| ["x", "y", "z"].map(|axis| Fixed::from_bits(line.get(axis).unwrap()));
    assert_eq!(Vec::from_iter(played.lines.iter().map(origin)), in_the_lobby_on_the_host());
}

/// The player at each press of START.
fn on_the_host() -> Vec<Player<Fixed>> {
    let map = HullMap::<Fixed>::from_bsp(&Bsp::parse(builtin::COURSE).unwrap(), 0, &Placement::default()).unwrap();
    let spawn = Player::new(map.spawn_points()[0].origin);
    let (mut player, mut logged) = (spawn, Vec::new());
    for keys in keys() {
        match keys {
            SELECT => player = spawn,
            START => logged.push(player),
            _ => {}
        }
        Movement::default().frame(&map.world(), &mut player, &controls::command(keys)).unwrap();
    }
    logged
}

#[test]
fn the_script_crawls_climbs_and_ends_in_the_air() {
    let [crawled, _, climbed, last] = on_the_host()[..] else { panic!("START is not pressed four times") };
    assert!(crawled.hull() == Hull::Crouched && crawled.origin()[0] > -768, "{crawled:?}");
    assert!(climbed.on_ground() && climbed.origin()[2] > 72, "{climbed:?}");
    assert!(!last.on_ground() && last.origin()[2] > climbed.origin()[2], "{last:?}");
}

/// A dropped video frame would lose a key, so this shows that the program keeps up too.
#[test]
#[ignore = "needs mGBA: `cargo xtask setup`"]
fn the_rom_ends_where_the_host_does() {
    // The frame after the last lets the program read the last key.
    let keys: Vec<_> = iter::repeat_n(0, LOADING).chain(keys()).chain([0]).collect();
    let played = gba::play(&rom::game().unwrap(), &keys, LIMIT).unwrap();
    save_screenshot(&played.screen, "gba.png");

    let origin = |line: &emulate::Line| ["x", "y", "z"].map(|axis| Fixed::from_bits(line.get(axis).unwrap()));
    let origins: Vec<_> = played.lines.iter().map(origin).collect();
    assert_eq!(origins, on_the_host().iter().map(Player::origin).collect::<Vec<_>>());
    assert!(played.lines.iter().all(|line| line.get::<u32>("most").unwrap() > 1000), "no cycles were counted");
    assert!(played.screen.chunks(3).collect::<HashSet<_>>().len() > 8, "the screen is blank");
}

#[test]
#[ignore = "needs mGBA: `cargo xtask setup`"]
fn a_rom_that_never_exits_is_reported_as_hung() {
    let outcome = emulate::run(Target::Gba, Unit::Cycles, &rom::game().unwrap(), Duration::from_secs(1));
    let error = outcome.err().expect("the game ended").to_string();
    assert!(error.ends_with("hung: it was stopped after 1 seconds"), "{error}");
}

/// Writes a picture to the build folder, at three times the size.
fn save_screenshot(screen: &[u8], name: &str) {
    let rows = screen.chunks(240 * 3).map(|row| row.chunks(3).flat_map(|pixel| pixel.repeat(3)).collect::<Vec<_>>());
    let pixels: Vec<_> = rows.flat_map(|row| row.repeat(3)).collect();
    let mut png = png::Encoder::new(fs::File::create(folders::build().join(name)).unwrap(), 240 * 3, 160 * 3);
    png.set_color(png::ColorType::Rgb);
    png.write_header().unwrap().write_image_data(&pixels).unwrap();
}
