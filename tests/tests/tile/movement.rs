//! The platformer's controller.

use fastrand::Rng;
use hulltrace::tile::{Command, Footing, Movement, Player, Profile, Settings, SettingsError, World};
use hulltrace_maps::tiles::Options;
use hulltrace_maps::{TileMap, builtin};
use hulltrace_tests::tile::Sketch;

/// Holds each set of buttons for so many frames, and returns the player after each frame.
pub(crate) fn play(world: &World<'_>, mut player: Player, script: &[(&str, usize)]) -> Vec<Player> {
    let held = script.iter().flat_map(|&(buttons, frames)| std::iter::repeat_n(buttons, frames));
    let frame = |buttons: &str| {
        let has = |button| buttons.contains(button);
        let command = Command::NONE.running(has('<'), has('>')).climbing(has('^'), has('v')).jumping(has('J'));
        Movement::for_level(world.level()).frame(world, &mut player, &command).unwrap();
        player
    };
    held.map(frame).collect()
}

/// The cell of the player's feet, and its footing, at the end of a script. It is the same in tiles of any size.
#[track_caller]
fn ends(picture: &str, script: &[(&str, usize)]) -> ([i32; 2], Footing) {
    let [first, rest @ ..] = [16, 8, 18, 128].map(|pixels| {
        let sketch = Sketch::new(picture).scaled(pixels);
        let level = sketch.level();
        let last =
            *play(&World::new(&level), Player::standing(&level, sketch.marked([1, 1]).feet()), script).last().unwrap();
        (level.cell_at(last.actor().bounds().feet()), last.footing())
    });
    assert_eq!(rest, [first; 3]);
    first
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_does_not() {
    let tower = ". . - . . @ #";
    assert_eq!(ends(". . . - . @ #", &[("", 1), ("J", 60)]), ([0, 2], Footing::Ground));
    assert_eq!(ends(tower, &[("", 1), ("J", 60)]), ([0, 5], Footing::Ground));
    assert_eq!(ends(". . . - . @ #", &[("", 1), ("J", 2), ("", 60)]), ([0, 5], Footing::Ground));
}

#[test]
fn a_run_follows_a_hill_and_stops_at_a_wall() {
    assert_eq!(ends(r"......# @/#cd.# #######", &[(">", 90)]), ([5, 1], Footing::Ground));
}

#[test]
fn down_and_jump_drops_through_one_platform() {
    assert_eq!(ends("@ - - #", &[("", 1), ("vJ", 40)]), ([0, 1], Footing::Ground));
}

#[test]
fn a_jump_still_works_just_past_a_ledge() {
    let sketch = Sketch::new("@... #...");
    let level = sketch.level();
    let start = Player::standing(&level, [128, 255]);
    let run = play(&World::new(&level), start, &[(">", 40)])
        .iter()
        .position(|player| player.footing() == Footing::Air)
        .unwrap();
    let rises =
        |late| play(&World::new(&level), start, &[(">", run + late), ("J", 1)]).last().unwrap().velocity()[1] < 0;
    assert!(rises(4) && !rises(8));
}

#[test]
fn a_pole_is_climbed_left_and_slid_down() {
    let shaft = "... ... .|. .|. =o= .|. @|. ###";
    let up = [(">", 9), ("^", 140)];
    assert_eq!(ends(shaft, &up), ([1, 2], Footing::Pole));
    assert_eq!(ends(shaft, &[&up[..], &[("J", 70)]].concat()), ([1, 3], Footing::Ground));
    assert_eq!(ends(shaft, &[&up[..], &[("J", 70), ("v", 60)]].concat()), ([1, 6], Footing::Ground));
}

#[test]
fn random_play_stays_free_and_replays_from_its_words() {
    let (map, mut rng) = (TileMap::parse(builtin::MEADOW, &Options::default()).unwrap(), Rng::with_seed(3));
    let buttons = [">", ">", ">J", ">J", "<", "<J", "^", "v", "vJ", "", ">^"];
    let script: Vec<_> = (0..1500).map(|_| (buttons[rng.usize(..buttons.len())], rng.usize(1..40))).collect();
    let start = Player::standing(map.level(), map.spawn_points()[0]);
    for profile in [Profile::Robust, Profile::Keen4] {
        let players = play(&map.world().with_profile(profile), start, &script);
        for footing in [Footing::Ground, Footing::Air, Footing::Pole] {
            assert!(players.iter().any(|player| player.footing() == footing), "{profile:?} {footing:?}");
        }
        for player in players {
            assert_eq!(Player::from_words(&player.to_words()), Some(player));
            assert!(
                profile != Profile::Robust || map.world().is_free(&player.actor().bounds()) == Ok(true),
                "{player:?}"
            );
        }
    }
}

#[test]
fn settings_without_gravity_are_refused() {
    let mut settings = Settings::default();
    settings.gravity = 0;
    assert_eq!(Movement::new(settings), Err(SettingsError::NoFall));
}
