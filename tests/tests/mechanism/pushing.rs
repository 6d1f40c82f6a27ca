//! How what moves pushes and carries riders, alone and in crowds.

use crate::{FIELD, PLATE, SLAB, assert_near, assert_within, feet, in_both_backends, play, velocity};
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::hull::Profile;
use hulltrace::mechanism::Switch;
use hulltrace_tests::mechanism::{Game, Sketch, factory};

in_both_backends!(
    a_door_pushes_who_is_in_its_way,
    a_rider_is_wiped_off_by_a_wall,
    quakeworld_does_not_look_at_the_way_there,
    riders_that_collide_push_each_other_on,
    a_robust_door_never_passes_through_a_rider,
    a_robust_wall_waits_for_room,
    nobody_ends_in_solid_under_robust,
);

/// The slab slides 500 units along +x.
fn ram(sketch: Sketch, keys: &str) -> Sketch {
    sketch.brush(SLAB, &format!("func_door targetname=ram lip=-484 wait=-1 {keys}"))
}

fn a_door_pushes_who_is_in_its_way<S: Scalar>() {
    for sketch in [Sketch::goldsrc, Sketch::quake] {
        let mut game = play::<S>(ram(sketch(), "")).with_player([100.5, 0.0, 0.0]).with_player([100.0, 81.0, 0.0]);
        assert_near(feet(game.fire("ram").until(1000), 0), [196.5, 0.0, 0.0]);
        assert_near(feet(&game, 1), [100.0, 81.0, 0.0]);
        assert_eq!(velocity(&game), [0.0; 3]);
    }
    let mut game = play::<S>(ram(Sketch::goldsrc(), "spawnflags=8")).with_player([100.5, 0.0, 0.0]);
    assert_near(feet(game.fire("ram").until(1000), 0), [100.5, 0.0, 0.0]);
}

fn a_rider_is_wiped_off_by_a_wall<S: Scalar>() {
    let sketch = Sketch::goldsrc()
        .brush(PLATE, "func_door targetname=raft lip=-200")
        .brush([[40.0, -64.0, 20.0], [48.0, 64.0, 128.0]], "func_wall");
    let mut game = play::<S>(sketch).with_player([0.0, 0.0, 16.0]);
    assert_within(feet(game.fire("raft").until(4000), 0), [24.0, 0.0, 0.0], 0.05);
    assert!(game.times(1, "blocked").is_empty());
}

/// In one frame of 50 ms, the door would take the player 50 units: through a thin wall.
fn quakeworld_does_not_look_at_the_way_there<S: Scalar>() {
    let sketch = ram(Sketch::quake(), "speed=1000").brush([[120.0, -64.0, 0.0], [122.0, 64.0, 128.0]], "func_wall");
    for (profile, x) in [(Profile::QuakeWorld, 150.0), (Profile::Robust, 100.0)] {
        let mut game = play::<S>(sketch.clone()).with_player([100.0, 0.0, 0.0]);
        game.profile = profile;
        game.command.msec = 50;
        assert_near(feet(game.fire("ram").until(50), 0), [x, 0.0, 0.0]);
    }
}

fn riders_that_collide_push_each_other_on<S: Scalar>() {
    let queue = |start: f32, layers| {
        let mut game = play::<S>(ram(Sketch::goldsrc(), &format!("origin={start},0,0")));
        for x in [100.5, 140.5, 180.5] {
            game = game.with_player([start + x, 0.0, 0.0]);
        }
        for rider in &mut game.riders {
            rider.layers = 1;
            rider.blocked_by = layers;
        }
        game.fire("ram").until(2000);
        (game.times(1, "blocked").is_empty(), [0, 1, 2].map(|rider| feet(&game, rider)[0] - f64::from(start)))
    };
    assert_within(queue(0.0, 2).1, [296.5; 3], 0.01);
    assert_within(queue(0.0, 1).1, [296.5, 329.0, 361.5], 1.5);
    // The last is at the wall, and all three hold the door.
    let (is_clear, places) = queue(800.0, 1);
    assert!(!is_clear && places[2] <= 208.0 && places[1] <= places[2] - 32.0 && places[0] <= places[1] - 32.0);
}

fn a_robust_door_never_passes_through_a_rider<S: Scalar>() {
    for (profile, is_pushed) in [(Profile::GoldSrc, false), (Profile::Robust, true)] {
        let mut game = play::<S>(ram(Sketch::goldsrc(), "speed=2000")).with_player([120.0, 0.0, 0.0]);
        game.profile = profile;
        game.command.msec = 50;
        assert_eq!(feet(game.fire("ram").until(50), 0)[0] > 196.0, is_pushed);
    }
}

fn a_robust_wall_waits_for_room<S: Scalar>() {
    let mut game = play::<S>(Sketch::goldsrc().brush(FIELD, "func_wall_toggle targetname=wall spawnflags=1"));
    game = game.with_player([0.0; 3]);
    game.profile = Profile::Robust;
    assert!(!game.fire("wall").until(500).is_on(1) && game.are_all_free());
    assert!(game.steer(0, 250).until(2000).is_on(1) && game.are_all_free());
}

/// Players roam the factory while its mechanisms are fired at random.
fn nobody_ends_in_solid_under_robust<S: Scalar>() {
    let mut rng = Rng::with_seed(13);
    let mut game = Game::<S>::new(&factory());
    game.profile = Profile::Robust;
    let ids = Vec::from_iter(game.map.mechanisms().ids());
    for &id in &ids {
        let [x, y, _] = game.map.state().pose(game.map.mechanisms(), id).unwrap().origin.map(|x| x.into() as f32);
        game = game.with_player([x + 20.0, y + 20.0, 140.0]);
    }
    for _ in 0..600 {
        if rng.u32(..10) == 0 {
            game.steer(rng.i16(-180..180), rng.i16(0..120)).command.msec = rng.u16(5..60);
            game.command.duck = rng.u32(..4) == 0;
            game.use_held = rng.bool();
            let id = ids[rng.usize(..ids.len())];
            game.with_scene(|scene, _, events| scene.fire(id, Switch::Toggle, events));
        }
        game.frame();
        assert!(game.are_all_free(), "at {} ms, after {:?}", game.msec, game.events.last_chunk::<6>());
    }
    for kind in ["turned", "teleported", "arrived", "pushed"] {
        assert!(game.events.iter().any(|(_, event)| event.kind.name() == kind), "nothing was {kind}");
    }
}
