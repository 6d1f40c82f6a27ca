//! Triggers, conveyors, pushes, gravity, friction and teleporters.

use crate::{FIELD, PLATE, assert_near, feet, in_both_backends, play, velocity};
use hulltrace::Scalar;
use hulltrace::hull::Profile;
use hulltrace::mechanism::EventKind;
use hulltrace_maps::Mode;
use hulltrace_maps::bsp::Placement;
use hulltrace_tests::mechanism::{Game, Sketch};
use hulltrace_tests::{narrow, widen};

in_both_backends!(
    a_trigger_has_its_true_shape_in_goldsrc_and_its_box_in_quake,
    a_trigger_rests_or_fires_once,
    a_quake_trigger_minds_facing_use_and_shots,
    a_conveyor_carries_who_stands_on_it,
    a_goldsrc_push_is_a_base_velocity,
    a_quake_push_sets_the_velocity,
    gravity_and_friction_last,
    a_goldsrc_teleporter_places_the_feet,
    a_quake_teleporter_throws_and_telefrags,
    a_robust_teleporter_finds_room,
);

/// A player stands in the middle of a field.
fn inside<S: Scalar>(sketch: Sketch, entity: &str) -> Game<S> {
    play(sketch.brush(FIELD, entity)).with_player([0.0; 3])
}

fn a_trigger_has_its_true_shape_in_goldsrc_and_its_box_in_quake<S: Scalar>() {
    let fires = |sketch: Sketch, [x, y]: [f32; 2]| {
        !play::<S>(sketch.wedge(FIELD, "trigger_once")).with_player([x, y, 0.0]).until(10).events.is_empty()
    };
    for (place, in_goldsrc, in_quake) in [
        ([15.0, 15.0], true, true),
        ([17.0, 17.0], false, true),
        ([-79.5, 0.0], true, true),
        ([-81.5, 0.0], false, true),
        ([-82.5, 0.0], false, false),
    ] {
        assert_eq!(
            [fires(Sketch::goldsrc(), place), fires(Sketch::quake(), place)],
            [in_goldsrc, in_quake],
            "{place:?}"
        );
    }
}

fn a_trigger_rests_or_fires_once<S: Scalar>() {
    let firings =
        |sketch, entity: &str| inside::<S>(sketch, &format!("{entity} target=bell")).until(700).firings("bell");
    for sketch in [Sketch::goldsrc, Sketch::quake] {
        assert_eq!(firings(sketch(), "trigger_multiple"), [10, 210, 410, 610]);
        assert_eq!(firings(sketch(), "trigger_multiple wait=0.5 delay=0.1"), [100, 600]);
        assert_eq!(firings(sketch(), "trigger_multiple wait=-1"), [10]);
        assert_eq!(firings(sketch(), "trigger_once wait=0.1"), [10]);
    }
    assert_eq!(firings(Sketch::quake(), "trigger_secret"), [10]);
    assert_eq!(firings(Sketch::goldsrc(), "trigger_once angle=180"), [10], "GoldSrc ignores facing");
    let mut game = inside::<S>(Sketch::goldsrc(), "trigger_multiple spawnflags=2 targetname=it target=bell");
    assert!(game.fire("it").until(500).firings("bell").is_empty());

    // Each of 25 firings waits out its own delay.
    let mut game = inside::<S>(Sketch::goldsrc(), "trigger_multiple delay=5 target=bell");
    assert_eq!(game.until(10_000).firings("bell"), Vec::from_iter((5000..=10_000).step_by(200)));
}

fn a_quake_trigger_minds_facing_use_and_shots<S: Scalar>() {
    let fires = |yaw| !inside::<S>(Sketch::quake(), "trigger_once angle=360").steer(yaw, 0).until(10).events.is_empty();
    assert_eq!([0, 90, 91, 180, -90].map(fires), [true, true, false, false, true]);

    let mut game = inside::<S>(Sketch::quake(), "trigger_multiple spawnflags=1 targetname=it target=bell");
    assert_eq!(game.until(500).fire("it").fire("it").firings("bell"), [500]);

    let mut game = play::<S>(Sketch::quake().brush(FIELD, "trigger_once health=5 target=bell"));
    game = game.with_player([0.0, 0.0, 128.0]);
    assert_eq!(game.until(500).shoot(1, 5).firings("bell"), [500]);
    assert_near(feet(game.until(2000), 0), [0.0; 3]);
}

fn a_conveyor_carries_who_stands_on_it<S: Scalar>() {
    let belt = |keys: &str| {
        play::<S>(Sketch::goldsrc().brush(PLATE, &format!("func_conveyor targetname=belt {keys}")))
            .with_player([0.0, 0.0, 16.0])
    };
    // The first frame only finds the belt.
    let mut game = belt("");
    assert_near(feet(game.until(510), 0), [50.0, 0.0, 16.0]);
    assert_near(feet(game.fire("belt").until(720), 0), [31.0, 0.0, 16.0]);
    assert_eq!((velocity(&game), game.origin(1)), ([0.0; 3], [0.0; 3]));
    assert_near(feet(belt("angle=90 speed=40").until(510), 0), [0.0, 20.0, 16.0]);
    assert_near(feet(belt("spawnflags=1").until(510), 0), [0.0, 0.0, 16.0]);
}

fn a_goldsrc_push_is_a_base_velocity<S: Scalar>() {
    let mut game = inside::<S>(Sketch::goldsrc().brush(FIELD, "trigger_push angle=90 speed=50"), "trigger_push");
    assert_near(feet(game.until(510), 0), [50.0, 25.0, 0.0]);
    assert_eq!(widen(game.player().base_velocity()), [100.0, 50.0, 0.0]);

    let mut game = inside::<S>(Sketch::goldsrc(), "trigger_push spawnflags=2 targetname=wind");
    assert_near(feet(game.until(500), 0), [0.0; 3]);
    assert_near(feet(game.fire("wind").until(610), 0), [10.0, 0.0, 0.0]);

    // Upwards it is an acceleration. It lifts a player who comes down into it, and not one who stands there.
    let rises = |speed: u32, height: f32| {
        let sketch = Sketch::goldsrc().brush(FIELD, &format!("trigger_push angles=-90,0,0 speed={speed}"));
        feet(play::<S>(sketch).with_player([0.0, 0.0, height]).until(500), 0)[2] > 40.0
    };
    assert_eq!([rises(1200, 1.0), rises(1200, 0.0), rises(700, 1.0)], [true, false, false]);

    let mut game = inside::<S>(Sketch::goldsrc(), "trigger_push spawnflags=1 angles=-90,0,0 speed=400");
    assert_near(velocity(game.until(10)), [0.0, 0.0, 400.0]);
    assert!(game.until(3000).times(1, "pushed") == [10] && game.map.state().is_removed(game.id(1)));
}

fn a_quake_push_sets_the_velocity<S: Scalar>() {
    let mut game = inside::<S>(Sketch::quake(), "trigger_push angle=-1 speed=50");
    assert_near(velocity(game.until(100)), [0.0, 0.0, 500.0]);
    assert_eq!(
        inside::<S>(Sketch::quake(), "trigger_push angle=-1 speed=20 spawnflags=1").until(500).times(1, "pushed"),
        [10]
    );
    // The default of 10,000 is more than a player can take.
    assert_near(velocity(inside::<S>(Sketch::quake(), "trigger_push angle=360").until(10)), [4096.0, 0.0, 0.0]);
    assert_near(velocity(inside::<S>(Sketch::quake(), "trigger_push").steer(0, 320).until(100)), [0.0; 3]);
}

fn gravity_and_friction_last<S: Scalar>() {
    let scales = |friction: &str, mode| {
        let sketch = Sketch::goldsrc().brush(FIELD, "trigger_gravity gravity=0.5").brush(FIELD, friction);
        let mut game = Game::<S>::placed(&sketch.bytes(), &Placement::default().with_mode(mode)).with_player([0.0; 3]);
        [narrow([0.0, 0.0, 37.0]), narrow([500.0, 0.0, 37.0])].map(|origin| {
            game.riders[0].player = game.player().with_origin(origin);
            game.frame();
            [game.player().gravity_scale().into(), game.player().friction_scale().into()]
        })
    };
    assert_eq!(scales("func_friction modifier=25", Mode::Deathmatch), [[0.5, 0.25]; 2]);
    assert_eq!(scales("func_friction", Mode::Coop), [[0.5, 0.0]; 2]);
    assert_eq!(scales("func_friction modifier=25", Mode::Medium), [[0.5, 0.25], [0.5, 1.0]]);
}

fn a_goldsrc_teleporter_places_the_feet<S: Scalar>() {
    let marked = || {
        Sketch::goldsrc().point("info_target targetname=b origin=500,0,100 angles=10,90,0").point("light targetname=b")
    };
    for (is_ducked, height) in [(false, 137.0), (true, 119.0)] {
        let mut game = inside::<S>(marked().brush(FIELD, "trigger_push"), "trigger_teleport target=b targetname=on");
        game.riders[0].player = game.player().with_ducked(is_ducked);
        game.steer(0, 250).command.duck = is_ducked;
        assert_eq!(widen(game.until(10).player().origin()), [500.0, 0.0, height]);
        assert_eq!([velocity(&game), widen(game.player().base_velocity())], [[0.0; 3]; 2]);
        assert_eq!(game.events.last().unwrap().1.kind, EventKind::Teleported { angles: narrow([10.0, 90.0, 0.0]) });
        assert_eq!(game.riders[0].yaw, S::from_int(90));
    }
    assert!(inside::<S>(marked(), "trigger_teleport target=b spawnflags=2").until(100).events.is_empty());
}

fn a_quake_teleporter_throws_and_telefrags<S: Scalar>() {
    for (class, height) in [("info_teleport_destination", 67.0), ("info_null", 40.0)] {
        let marked = Sketch::quake().point(&format!("{class} targetname=b origin=500,0,40 angle=90"));
        let mut game = inside::<S>(marked, "trigger_teleport target=b").with_player([520.0, 0.0, 0.0]);
        assert_eq!(
            (widen(game.until(10).player().origin()), velocity(&game)),
            ([500.0, 0.0, height], [0.0, 300.0, 0.0])
        );
        let (_, event) = game.events.last().unwrap();
        assert_eq!((event.kind, event.rider), (EventKind::Telefragged, Some(1)));
    }
    let works_after = |msec: u32| {
        let sketch = Sketch::quake().point("info_null targetname=b origin=500,0,40");
        let mut game = play::<S>(sketch.brush(FIELD, "trigger_teleport target=b targetname=gate"));
        game.until(1000).fire("gate").until(1000 + msec);
        !game.with_player([0.0; 3]).until(2000).times(1, "teleported").is_empty()
    };
    assert!(works_after(190) && !works_after(200));
}

fn a_robust_teleporter_finds_room<S: Scalar>() {
    let arrives = |profile, z| {
        let marked = Sketch::goldsrc().point(&format!("info_target targetname=b origin=500,0,{z}"));
        let mut game = inside::<S>(marked, "trigger_teleport target=b");
        game.profile = profile;
        (feet(game.until(10), 0)[0] == 500.0, game.are_all_free())
    };
    assert_eq!(arrives(Profile::GoldSrc, -10), (true, false), "GoldSrc does not check that the place is free");
    assert_eq!([arrives(Profile::Robust, -10), arrives(Profile::Robust, -300)], [(true, true), (false, true)]);
}
