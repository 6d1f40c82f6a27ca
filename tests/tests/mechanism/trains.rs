//! Trains, track trains and vehicles.

use crate::{PLATE, assert_near, assert_within, feet, in_both_backends, play, velocity};
use hulltrace::Scalar;
use hulltrace::mechanism::{Pose, Switch};
use hulltrace::movement::{Movement, Rules};
use hulltrace_tests::mechanism::{Game, Sketch};
use hulltrace_tests::narrow;

in_both_backends!(
    a_train_follows_its_corners,
    a_named_train_is_started_and_stopped,
    corners_stop_and_teleport_a_train,
    a_quake_train_has_its_low_corner_on_the_path,
    a_blocked_train_stalls,
    a_jump_gains_a_trains_velocity_in_counter_strike,
    a_track_train_steers_along_its_track,
    tracks_close_branch_and_set_the_speed,
    a_track_train_pitches_and_banks,
    a_rider_drives_a_track_train,
    the_game_drives_a_vehicle,
);

/// Corners at x = 0, 100 and 300, with these keys. At z = 8 they leave the plate of a GoldSrc train on the floor.
fn train<S: Scalar>(sketch: Sketch, keys: &str, [a, b, c]: [&str; 3]) -> Game<S> {
    let sketch = sketch
        .brush(PLATE, &format!("func_train target=a {keys}"))
        .point(&format!("path_corner targetname=a target=b origin=0,0,8 {a}"))
        .point(&format!("path_corner targetname=b target=c origin=100,0,8 {b}"))
        .point(&format!("path_corner targetname=c origin=300,0,8 {c}"));
    play(sketch)
}

fn a_train_follows_its_corners<S: Scalar>() {
    let corners = ["message=never", "wait=0.5 speed=200 message=bell", ""];
    let mut game = train::<S>(Sketch::goldsrc(), "", corners).with_player([10.0, 0.0, 16.0]);
    assert_near(feet(game.until(600), 0), [60.0, 0.0, 16.0]);
    assert_eq!(game.until(5000).times(1, "arrived"), [1100, 2600]);
    assert_near(feet(&game, 0), [310.0, 0.0, 16.0]);
    assert!(game.fired() == [(1100, "bell")] && game.map.state().is_idle());

    let mut game =
        train::<S>(Sketch::goldsrc(), "speed=200", ["", "message=once spawnflags=4", "target=a message=each"]);
    assert_eq!(game.until(5000).fired(), [(600, "once"), (1600, "each"), (4600, "each")]);
    assert_near(train::<S>(Sketch::goldsrc(), "", ["", "wait=-1", ""]).until(9000).origin(1), [100.0, 0.0, 0.0]);
}

fn a_named_train_is_started_and_stopped<S: Scalar>() {
    let mut game = train::<S>(Sketch::goldsrc(), "targetname=train", [""; 3]).with_player([0.0, 0.0, 16.0]);
    for x in [0.0, 50.0, 50.0, 100.0, 100.0, 150.0] {
        let later = game.msec + 500;
        assert_near(feet(game.until(later), 0), [x, 0.0, 16.0]);
        game.send("train", Switch::Off);
    }
}

fn corners_stop_and_teleport_a_train<S: Scalar>() {
    let mut game = train::<S>(Sketch::goldsrc(), "targetname=train", ["", "spawnflags=1", "spawnflags=2"]);
    game = game.with_player([0.0, 0.0, 16.0]);
    assert_near(game.fire("train").until(3000).origin(1), [100.0, 0.0, 0.0]);
    assert_near(game.fire("train").origin(1), [300.0, 0.0, 0.0]);
    assert_near(feet(game.until(4000), 0), [100.0, 0.0, 0.0]);

    // A path of nothing but jumps takes a bounded time each tick.
    let mut game = train::<S>(Sketch::goldsrc(), "", ["spawnflags=2", "spawnflags=2", "spawnflags=2 target=a"]);
    assert_eq!(game.until(110).times(1, "arrived").len(), 16);
}

fn a_quake_train_has_its_low_corner_on_the_path<S: Scalar>() {
    let mut game = train::<S>(Sketch::quake(), "", ["", "speed=500 spawnflags=3", "wait=1 target=a"]);
    assert_near(game.origin(1), [64.0, 64.0, 8.0]);
    assert_eq!(game.until(7500).times(1, "arrived"), [1200, 3300, 7300]);

    let mut game = train::<S>(Sketch::quake(), "targetname=train", ["", "wait=-1", ""]);
    game.until(1000).fire("train").until(1500).fire("train").until(4000).fire("train").until(5000);
    assert_eq!(game.times(1, "arrived"), [2000]);
}

fn a_blocked_train_stalls<S: Scalar>() {
    let sketch = Sketch::goldsrc()
        .brush([[-64.0, -64.0, 0.0], [64.0, 64.0, 64.0]], "func_train target=a")
        .point("path_corner targetname=a target=b origin=900,0,32")
        .point("path_corner targetname=b origin=1000,0,32");
    let mut game = play::<S>(sketch).with_player([990.5, 0.0, 0.0]);
    // It pushes the player to the wall at 1,008, and there its own clock stands still.
    assert_eq!(game.until(1400).crushes(), [(380, 2), (880, 2), (1380, 2)]);
    assert!(game.are_all_free());
    game.riders.clear();
    assert_eq!(game.until(3000).times(1, "arrived"), [2130]);
}

fn a_jump_gains_a_trains_velocity_in_counter_strike<S: Scalar>() {
    for (rules, gained) in [(Rules::CounterStrike, 100.0), (Rules::HalfLife, 0.0)] {
        let mut game = train::<S>(Sketch::goldsrc(), "", [""; 3]).with_player([0.0, 0.0, 16.0]);
        game.movement = Movement::for_rules(rules);
        game.until(500).command.jump = true;
        assert!((velocity(game.until(510))[0] - gained).abs() < 0.01, "{rules:?}");
    }
}

/// A track from the origin 200 units east, and from there north, or by its branch south.
fn tram<S: Scalar>(keys: &str, bend: &str, north: &str) -> Game<S> {
    let sketch = Sketch::goldsrc()
        .brush(PLATE, &format!("func_tracktrain targetname=tram target=start height=4 {keys}"))
        .point("path_track targetname=start target=bend")
        .point(&format!("path_track targetname=bend target=north origin=200,0,0 {bend}"))
        .point(&format!("path_track targetname=north origin=200,300,0 {north}"))
        .point("path_track targetname=south origin=200,-300,0");
    play(sketch)
}

fn a_track_train_steers_along_its_track<S: Scalar>() {
    let mut game = tram::<S>("startspeed=50", "message=bell speed=10", "").with_player([10.0, 0.0, 20.0]);
    assert_eq!((game.origin(1), game.angles(1)), ([0.0, 0.0, 4.0], [0.0, 180.0, 0.0]));
    // It is 50 short of the bend, and steers for 50 past it.
    assert_near(game.until(3100).origin(1), [150.0, 0.0, 4.0]);
    assert_near(game.angles(1), [0.0, 225.0, 0.0]);
    assert_near(
        game.send("tram", Switch::On).until(3600).send("tram", Switch::Off).until(4000).origin(1),
        [175.0, 0.0, 4.0],
    );
    assert_near(game.fire("tram").until(5000).origin(1), [200.0, 75.0, 4.0]);
    assert_within(feet(&game, 0), [200.0, 85.0, 20.0], 0.05);
    assert_near(game.until(9000).origin(1), [200.0, 300.0, 4.0]);
    assert_near(game.angles(1), [0.0, 270.0, 0.0]);
    assert!(matches!(game.firings("bell")[..], [4250 | 4260]) && game.map.state().is_idle());
}

fn tracks_close_branch_and_set_the_speed<S: Scalar>() {
    let mut game = tram::<S>("", "", "spawnflags=1");
    assert_near(game.fire("tram").until(4000).origin(1), [200.0, 0.0, 4.0]);
    assert_near(game.fire("north").fire("tram").until(5000).origin(1), [200.0, 100.0, 4.0]);

    let mut game = tram::<S>("", "altpath=south", "");
    assert_near(game.fire("bend").fire("tram").until(3000).origin(1), [200.0, -100.0, 4.0]);
    assert_near(game.fire("bend").until(4000).origin(1), [200.0, -200.0, 4.0]);

    assert_within(
        tram::<S>("spawnflags=2", "speed=20", "").fire("tram").until(3000).origin(1),
        [200.0, 20.0, 4.0],
        1.0,
    );
}

fn a_track_train_pitches_and_banks<S: Scalar>() {
    for (flags, pitch) in [(0, 45.0), (1, 0.0)] {
        let sketch = Sketch::goldsrc()
            .brush(PLATE, &format!("func_tracktrain target=foot spawnflags={flags}"))
            .point("path_track targetname=foot target=top")
            .point("path_track targetname=top origin=0,300,300");
        assert_near(play::<S>(sketch).angles(1), [pitch, 270.0, 0.0]);
    }
    let mut game = tram::<S>("bank=10", "", "");
    let rolls = [900, 2000, 3000].map(|msec| game.send("tram", Switch::On).until(msec).angles(1)[2]);
    assert_near(rolls, [0.0, 10.0, 0.0]);
}

fn a_rider_drives_a_track_train<S: Scalar>() {
    let mut game = tram::<S>("", "", "").with_player([0.0, 0.0, 20.0]);
    assert_near(game.press_use().until(1000).origin(1), [25.0, 0.0, 4.0]);
    assert_near(game.press_use().until(2000).origin(1), [75.0, 0.0, 4.0]);
    for _ in 0..3 {
        game.steer(0, -1).press_use().steer(0, 0).frame();
    }
    assert_near(game.until(9000).origin(1), [0.0, 0.0, 4.0]);

    let mut game = tram::<S>("spawnflags=2", "", "").with_player([0.0, 0.0, 20.0]);
    assert_eq!(game.press_use().until(1000).origin(1), [0.0, 0.0, 4.0]);
}

fn the_game_drives_a_vehicle<S: Scalar>() {
    let mut game = play::<S>(Sketch::goldsrc().brush(PLATE, "func_vehicle")).with_player([0.0, 0.0, 16.0]);
    game.movement = Movement::for_rules(Rules::HalfLife);
    let (id, goal) = (game.id(1), Pose::new(narrow([0.0, 400.0, 0.0]), narrow([0.0; 3])));
    assert!(game.with_scene(|scene, _, _| scene.move_to(id, goal, 2000)));
    assert_near(feet(game.until(1000), 0), [0.0, 200.0, 16.0]);
    game.command.jump = true;
    assert!((velocity(game.until(1010))[1] - 200.0).abs() < 0.01);
}
