//! Rotators and pendulums.

use crate::{PLATE, assert_near, assert_within, feet, in_both_backends, play, velocity};
use hulltrace::Scalar;
use hulltrace::mechanism::EventKind;
use hulltrace_tests::mechanism::{Game, Sketch};

in_both_backends!(
    a_rotator_turns_on_its_axis_and_carries_its_rider,
    a_rotator_gains_and_loses_speed_in_steps,
    what_spins_stalls_and_hurts,
    a_pendulum_swings_about_its_middle,
    a_pendulum_stops_returns_and_comes_to_rest,
);

fn spinner<S: Scalar>(entity: &str) -> Game<S> {
    play(Sketch::goldsrc().brush(PLATE, &format!("{entity} targetname=it")))
}

fn a_rotator_turns_on_its_axis_and_carries_its_rider<S: Scalar>() {
    for (flags, angles) in [(1, [0.0, 45.0, 0.0]), (3, [0.0, -45.0, 0.0]), (5, [0.0, 0.0, 45.0]), (9, [45.0, 0.0, 0.0])]
    {
        assert_near(spinner::<S>(&format!("func_rotating speed=90 spawnflags={flags}")).until(2000).angles(1), angles);
    }
    assert!(spinner::<S>("func_rotating spawnflags=1").fire("it").until(2000).map.state().is_idle(), "it has no speed");

    let mut game = spinner::<S>("func_rotating speed=90").with_player([40.0, 0.0, 16.0]);
    assert_within(feet(game.fire("it").until(9000), 0), [0.0, 40.0, 16.0], 0.05);
    assert_within(game.angles(1), [0.0, 90.0, 0.0], 0.02);
}

fn a_rotator_gains_and_loses_speed_in_steps<S: Scalar>() {
    // For a tenth of a second each at 0, 25, 50 and 75, and then at 100.
    let mut game = spinner::<S>("func_rotating speed=100 spawnflags=16 fanfriction=25");
    assert_near(game.fire("it").until(1000).angles(1), [0.0, 75.0, 0.0]);
    assert_near(game.fire("it").until(2000).angles(1), [0.0, 100.0, 0.0]);
    assert!(game.times(1, "arrived") == [1400] && game.map.state().is_idle());

    // It starts at full speed and still stops by steps, whatever the length of a frame.
    let mut game = spinner::<S>("func_rotating speed=100 fanfriction=25");
    game.command.msec = 40;
    assert_near(game.fire("it").until(1000).fire("it").until(2000).angles(1), [0.0, 125.0, 0.0]);
}

fn what_spins_stalls_and_hurts<S: Scalar>() {
    let arm = [[0.0, -4.0, 0.0], [200.0, 4.0, 64.0]];
    let sketch = Sketch::goldsrc().brush(arm, "func_rotating targetname=it speed=30 dmg=3 origin=0,960,0");
    let mut game = play::<S>(sketch).with_player([150.0, 1000.0, 0.0]);
    let stalled = game.fire("it").until(1000).angles(1);
    assert!(game.until(2000).angles(1) == stalled && game.are_all_free() && game.crushes().ends_with(&[(2000, 3)]));

    let first_hurt = |entity| {
        let mut game = spinner::<S>(entity).with_player([0.0, 0.0, 16.0]);
        game.fire("it");
        loop {
            game.frame();
            let hurts = game.events.iter().map(|(_, event)| event.kind);
            if let Some(EventKind::Hurt { damage }) = hurts.into_iter().find(|kind| kind.name() == "hurt") {
                return (damage, velocity(&game));
            }
            assert!(game.msec < 1000);
        }
    };
    let (damage, flung) = first_hurt("func_rotating speed=300 spawnflags=32");
    assert!(damage == 30 && (flung[2] - 30.0).abs() < 0.01);
    // After one step it swings at 10 degrees a second.
    let (damage, flung) = first_hurt("func_pendulum distance=50 dmg=200");
    assert!(damage == 20 && (flung[2] - 20.0).abs() < 0.01);
}

/// With a distance of 50 and a speed of 100, its speed changes by 10 in each step.
fn a_pendulum_swings_about_its_middle<S: Scalar>() {
    let mut game = spinner::<S>("func_pendulum distance=50 spawnflags=65 angles=0,0,5");
    // It goes 0, 1, 2 and so on degrees in each step, until it is past the middle at 28. Then it slows down likewise.
    for (msec, along) in [(100, 0.0), (400, 6.0), (800, 28.0), (1400, 49.0), (1500, 49.0), (2200, 21.0), (2800, 0.0)] {
        assert_near(game.until(msec).angles(1), [0.0, 0.0, 5.0 + along]);
    }
    assert!(spinner::<S>("func_pendulum spawnflags=1").fire("it").map.state().is_idle(), "it has no distance");
}

fn a_pendulum_stops_returns_and_comes_to_rest<S: Scalar>() {
    for (flags, rest) in [(0, 28.0), (16, 0.0)] {
        let mut game = spinner::<S>(&format!("func_pendulum distance=50 spawnflags={flags}"));
        assert_near(game.fire("it").until(800).fire("it").until(2000).angles(1), [0.0, rest, 0.0]);
        assert!(game.map.state().is_idle());
    }
    // Its cap loses 5% in each step, and is under 30 after 24 of them.
    let mut game = spinner::<S>("func_pendulum distance=50 damp=500 spawnflags=1");
    assert_near(game.until(5000).angles(1), [0.0, 25.0, 0.0]);
    assert_eq!(game.times(1, "arrived"), [2500]);
}
