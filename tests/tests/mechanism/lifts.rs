//! Lifts. This one is drawn with its top at 166, and goes down by 150, in a second.

use crate::{assert_near, feet, in_both_backends, play, velocity};
use hulltrace::Scalar;
use hulltrace::mechanism::Switch;
use hulltrace_tests::mechanism::{Corners, Game, Sketch};

in_both_backends!(
    a_lift_carries_its_rider_up_and_returns,
    a_named_lift_waits_at_the_top,
    each_game_has_its_own_field,
    a_toggling_lift_goes_only_when_used,
    a_blocked_lift_reverses,
    a_turning_lift_turns_its_rider,
);

const DECK: Corners = [[-64.0, -64.0, 150.0], [64.0, 64.0, 166.0]];

fn lift<S: Scalar>(sketch: Sketch, keys: &str) -> Game<S> {
    play(sketch.brush(DECK, &format!("func_plat height=150 {keys}")))
}

fn a_lift_carries_its_rider_up_and_returns<S: Scalar>() {
    for sketch in [Sketch::goldsrc, Sketch::quake] {
        let mut game = lift::<S>(sketch(), "").with_player([0.0, 0.0, 16.0]);
        assert_near(feet(game.until(500), 0), [0.0, 0.0, 91.0]);
        assert_eq!(velocity(&game), [0.0; 3], "it changes the origin only");
        // It leaves a second after a player was last in its field.
        assert_near(feet(game.until(6000), 0), [0.0, 0.0, 166.0]);
        game.riders.clear();
        assert_eq!(game.until(9000).times(1, "arrived"), [1000, 7990]);

        // With nobody there it leaves 3 seconds after arriving.
        let mut game = lift::<S>(sketch(), "").with_player([0.0, 0.0, 16.0]);
        game.until(10).riders.clear();
        assert_eq!(game.until(9000).times(1, "arrived"), [1000, 5000]);
    }
    // By default it goes down by its size less 8.
    assert_near(play::<S>(Sketch::goldsrc().brush(DECK, "func_plat")).origin(1), [0.0, 0.0, -10.0]);
    assert_near(play::<S>(Sketch::quake().brush(DECK, "func_plat")).origin(1), [0.0, 0.0, -8.0]);
}

fn a_named_lift_waits_at_the_top<S: Scalar>() {
    for sketch in [Sketch::goldsrc, Sketch::quake] {
        let mut game = lift::<S>(sketch(), "targetname=lift").with_player([0.0, 0.0, 166.0]);
        assert_eq!(game.until(5000).origin(1), [0.0; 3]);
        assert_near(feet(game.fire("lift").until(5500), 0), [0.0, 0.0, 91.0]);
        // From the bottom its rider sends it up again, and it ignores further uses.
        assert_eq!(game.until(7500).fire("lift").until(9000).times(1, "arrived"), [6000, 7000]);
    }
}

fn each_game_has_its_own_field<S: Scalar>() {
    let calls =
        |sketch: fn() -> Sketch, keys, feet| !lift::<S>(sketch(), keys).with_player(feet).until(10).events.is_empty();
    // A player reaches 16 past its origin, and both boxes are grown by 1. GoldSrc's field is from -40 to 90.
    for (x, expected) in [(-58.5, false), (-57.5, true), (107.5, true), (108.5, false)] {
        assert_eq!(calls(Sketch::goldsrc, "", [x, 0.0, 16.0]), expected, "{x}");
    }
    // Quake's is from -39 to 39.
    for (x, expected) in [(-57.5, false), (-56.5, true), (56.5, true), (57.5, false)] {
        assert_eq!(calls(Sketch::quake, "", [x, 0.0, 16.0]), expected, "{x}");
    }
    assert!(calls(Sketch::quake, "", [0.0, 0.0, 175.0]) && !calls(Sketch::quake, "", [0.0, 0.0, 177.0]));
    assert!(calls(Sketch::quake, "spawnflags=1", [0.0, 0.0, 25.0]));
    assert!(!calls(Sketch::quake, "spawnflags=1", [0.0, 0.0, 27.0]));

    // On a narrow axis it is 1 wide, from the centre.
    let narrow = Sketch::goldsrc().brush([[-24.0, -64.0, 150.0], [24.0, 64.0, 166.0]], "func_plat height=150");
    let calls = |x| !play::<S>(narrow.clone()).with_player([x, 0.0, 16.0]).until(10).events.is_empty();
    assert_eq!([-18.5, -17.5, 18.5, 19.5].map(calls), [false, true, true, false]);
}

fn a_toggling_lift_goes_only_when_used<S: Scalar>() {
    let mut game = lift::<S>(Sketch::goldsrc(), "spawnflags=1 targetname=lift").with_player([0.0, 0.0, 166.0]);
    // The bottom counts as on.
    for (switch, height) in [(Switch::Off, 166.0), (Switch::On, 16.0), (Switch::On, 16.0), (Switch::Toggle, 166.0)] {
        let later = game.msec + 6000;
        assert_near(feet(game.send("lift", switch).until(later), 0), [0.0, 0.0, height]);
    }
}

fn a_blocked_lift_reverses<S: Scalar>() {
    let mut game = lift::<S>(Sketch::goldsrc(), "targetname=lift").with_player([0.0; 3]);
    // Its underside meets the player's head after 78 units.
    assert_eq!(game.fire("lift").until(1500).crushes(), [(520, 1)]);
    assert!(game.origin(1) == [0.0; 3] && game.are_all_free());
}

fn a_turning_lift_turns_its_rider<S: Scalar>() {
    let sketch = Sketch::goldsrc().brush(DECK, "func_platrot height=150 rotation=90");
    let mut game = play::<S>(sketch).with_player([30.0, 0.0, 16.0]);
    assert_near(game.until(500).angles(1), [0.0, 45.0, 0.0]);
    assert_near(feet(game.until(1000), 0), [0.0, 30.0, 166.0]);
    let turns = game.events.iter().map(|(_, event)| match event.kind {
        hulltrace::mechanism::EventKind::Turned { yaw } => yaw.into(),
        _ => 0.0,
    });
    assert!((turns.sum::<f64>() - 90.0).abs() < 0.01);
}
