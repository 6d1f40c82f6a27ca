//! Quake's doors, their groups, and its secret doors. The slab rises 100 units, in a second.

use crate::{SLAB, assert_near, in_both_backends, play};
use hulltrace::Scalar;
use hulltrace::mechanism::{EventKind, Key, Switch};
use hulltrace_tests::mechanism::{Game, Sketch};

in_both_backends!(
    a_door_fires_as_it_starts_and_is_kept_open,
    a_field_opens_a_whole_group,
    a_group_toggles_once_for_its_name,
    keys_and_shots_are_the_games,
    a_blocked_door_reverses_alone,
    a_move_takes_some_time,
    a_secret_door_slides_two_legs,
    a_blocked_secret_door_stalls,
);

/// Doors with these keys, side by side along y, each at a distance from the first.
fn row<S: Scalar>(doors: &[(f32, &str)]) -> Game<S> {
    let door = |sketch: Sketch, &(y, keys): &(f32, &str)| {
        sketch.brush(SLAB.map(|[x, own, z]| [x, own + y, z]), &format!("func_door angle=-1 lip=28 {keys}"))
    };
    play(doors.iter().fold(Sketch::quake(), door))
}

fn heights<S: Scalar, const N: usize>(game: &Game<S>) -> [f64; N] {
    std::array::from_fn(|door| game.origin(door as u32 + 1)[2].round())
}

fn a_door_fires_as_it_starts_and_is_kept_open<S: Scalar>() {
    let mut game = row::<S>(&[(0.0, "targetname=door target=bell")]);
    // The second use restarts the wait of 3, and the third reopens it halfway down.
    game.fire("door").until(2000).fire("door").until(5500).fire("door").until(11_000);
    assert_eq!(
        (game.times(1, "started"), game.times(1, "arrived")),
        (vec![0, 5000, 5500, 9000], vec![1000, 6000, 10_000])
    );
    assert_eq!(game.firings("bell"), [0, 5500]);
    assert_eq!(heights(row::<S>(&[(0.0, "targetname=door wait=-1")]).fire("door").until(9000)), [100.0]);
}

fn a_field_opens_a_whole_group<S: Scalar>() {
    let opened = |doors: [(f32, &str); 3], x| heights::<S, 3>(row(&doors).with_player([x, 0.0, 0.0]).until(1000));
    let chain = [(0.0, ""), (128.0, ""), (256.0, "")];
    // The field ends at x = 4, a player reaches 16, and both boxes are grown by 1.
    assert_eq!([opened(chain, -14.0), opened(chain, -14.5)], [[100.0; 3], [0.0; 3]]);
    // The third touches the first, but not the member added last.
    assert_eq!(opened([(0.0, ""), (128.0, ""), (-128.0, "origin=300,0,0")], 0.0), [100.0, 100.0, 0.0]);
    assert_eq!(opened([(0.0, ""), (256.0, ""), (128.0, "")], 0.0), [100.0, 0.0, 100.0]);
    assert_eq!(opened([(0.0, "spawnflags=4"), (128.0, ""), (256.0, "")], 0.0), [0.0, 100.0, 100.0]);
    for keys in ["targetname=far", "health=10", "spawnflags=16"] {
        assert_eq!(opened([(0.0, ""), (128.0, ""), (256.0, keys)], 0.0), [0.0; 3], "{keys}");
    }

    // It answers once a second, so one that toggles turns round as often.
    let mut game = row::<S>(&[(0.0, "spawnflags=32")]).with_player([0.0; 3]);
    assert_eq!(game.until(2500).times(1, "started"), [10, 1010, 2010]);
}

fn a_group_toggles_once_for_its_name<S: Scalar>() {
    let mut game = row::<S>(&[
        (0.0, "targetname=a spawnflags=32"),
        (128.0, "targetname=a spawnflags=32"),
        (256.0, "spawnflags=32"),
    ]);
    assert_eq!(heights(game.fire("a").until(6000)), [100.0; 3]);
    assert_eq!(heights(game.fire("a").until(6500)), [50.0; 3]);
}

fn keys_and_shots_are_the_games<S: Scalar>() {
    for (flag, key) in [(8, Key::Gold), (16, Key::Silver)] {
        let mut game = row::<S>(&[(0.0, &format!("spawnflags={flag}")), (128.0, "")]).with_player([40.0, 0.0, 0.0]);
        let &(_, event) = game.steer(0, 320).until(300).events.first().unwrap();
        assert_eq!((event.kind, event.rider, heights(&game)), (EventKind::NeedsKey { key }, Some(0), [0.0; 2]));
        game.steer(0, 0).with_scene(|scene, riders, events| {
            scene.fire_by(event.mechanism.unwrap(), Switch::Toggle, riders, 0, events)
        });
        assert_eq!(heights(game.until(1300)), [100.0; 2]);
        assert_eq!(heights(game.until(9000)), [100.0], "a door with a key stays open");
    }
    let mut game = row::<S>(&[(0.0, ""), (128.0, "health=10")]);
    assert_eq!(heights(game.shoot(1, 50).shoot(2, 9).until(1000)), [0.0; 2]);
    assert_eq!(heights(game.shoot(2, 1).until(2000)), [100.0; 2]);
}

/// The first door comes down from 100 onto a player who is 56 tall.
fn a_blocked_door_reverses_alone<S: Scalar>() {
    let falling = |keys| {
        let door = format!("spawnflags=1 targetname=door {keys}");
        let mut game = row::<S>(&[(0.0, &door), (128.0, &door)]).with_player([72.0, 0.0, 0.0]);
        assert!(game.fire("door").until(1000).are_all_free());
        game
    };
    assert_eq!((falling("").crushes(), heights(&falling(""))), (vec![(440, 2)], [100.0, 0.0]));
    assert_eq!((falling("wait=-1").crushes().len(), heights(&falling("wait=-1"))), (57, [57.0, 0.0]));
}

fn a_move_takes_some_time<S: Scalar>() {
    assert_eq!(row::<S>(&[(0.0, "targetname=door speed=10000")]).fire("door").until(500).times(1, "arrived"), [30]);
    assert_eq!(row::<S>(&[(0.0, "targetname=door lip=128")]).fire("door").until(500).times(1, "arrived"), [100]);
}

fn a_secret_door_slides_two_legs<S: Scalar>() {
    let secret = |keys: &str| {
        let corners = [[0.0, 0.0, 0.0], [25.0, 100.0, 75.0]];
        play::<S>(Sketch::quake().brush(corners, &format!("func_door_secret angle=90 speed=400 target=bell {keys}")))
    };
    // It faces +y, so its right is +x: 25 units at 50 a second, a pause of 1, and then 100 units.
    let mut game = secret("targetname=door");
    assert_near(game.shoot(1, 10).fire("door").until(250).origin(1), [12.5, 0.0, 0.0]);
    assert_near(game.fire("door").until(2500).origin(1), [25.0, 50.0, 0.0]);
    assert_eq!(game.until(13_000).times(1, "arrived"), [500, 3500, 10_500, 12_000]);
    assert!(game.origin(1) == [0.0; 3] && game.firings("bell") == [0]);

    for (keys, open) in [
        ("spawnflags=3", [-25.0, 100.0, 0.0]),
        ("spawnflags=5", [0.0, 100.0, -75.0]),
        ("spawnflags=17 targetname=door t_width=10 t_length=20", [10.0, 20.0, 0.0]),
    ] {
        assert_near(secret(keys).shoot(1, 1).until(20_000).origin(1), open);
    }
    let mut game = secret("").with_player([-30.0, 50.0, 0.0]);
    assert!(game.steer(0, 320).until(500).events.is_empty(), "it never opens by touch");
}

fn a_blocked_secret_door_stalls<S: Scalar>() {
    let corners = [[900.0, -50.0, 0.0], [990.0, 50.0, 75.0]];
    let mut game =
        play::<S>(Sketch::quake().brush(corners, "func_door_secret angle=90")).with_player([1007.75, 0.0, 0.0]);
    assert_eq!(game.shoot(1, 1).until(1100).crushes(), [(40, 2), (540, 2), (1040, 2)]);
    assert!(game.are_all_free());
}
