//! Buttons, wheels and breakables.

use crate::{FIELD, PLATE, SLAB, assert_near, feet, in_both_backends, play};
use hulltrace::Scalar;
use hulltrace::mechanism::Switch;
use hulltrace_tests::mechanism::{Game, Sketch};

in_both_backends!(
    a_button_fires_on_arriving_and_returns,
    a_button_answers_what_its_flags_say,
    the_use_key_picks_what_is_nearest_the_line_of_sight,
    a_door_follows_a_wheel_while_it_is_held,
    a_breakable_breaks_by_use_or_damage,
    a_breakable_breaks_by_impact_or_weight,
    a_wall_toggle_respects_on_and_off,
);

/// The slab travels 12 units, which takes 0.3 s. A player stands before it.
fn button<S: Scalar>(sketch: Sketch, keys: &str) -> Game<S> {
    play(sketch.brush(SLAB, &format!("func_button targetname=button target=bell {keys}"))).with_player([40.0, 0.0, 0.0])
}

fn a_button_fires_on_arriving_and_returns<S: Scalar>() {
    for sketch in [Sketch::goldsrc, Sketch::quake] {
        let mut game = button::<S>(sketch(), "");
        assert_near(game.fire("button").until(150).origin(1), [6.0, 0.0, 0.0]);
        assert_eq!((game.until(3000).times(1, "arrived"), game.firings("bell")), (vec![300, 1600], vec![300]));
        let mut game = button::<S>(sketch(), "wait=-1");
        assert_near(game.fire("button").until(2000).fire("button").until(4000).origin(1), [12.0, 0.0, 0.0]);
    }
    let mut game = button::<S>(Sketch::goldsrc(), "spawnflags=32");
    assert_eq!(game.fire("button").until(3000).fire("button").until(4000).firings("bell"), [300, 3300]);
    for keys in ["spawnflags=1", "lip=15.5"] {
        let mut game = button::<S>(Sketch::goldsrc(), keys);
        assert!(game.fire("button").until(100).firings("bell") == [10] && game.origin(1) == [0.0; 3]);
    }
    let lever = "func_rot_button targetname=lever target=bell distance=20 spawnflags=66";
    let mut game = play::<S>(Sketch::goldsrc().brush(SLAB, lever));
    assert_near(game.fire("lever").until(1000).angles(1), [0.0, 0.0, -20.0]);
    assert_eq!(game.firings("bell"), [500]);
}

type Way<S> = fn(&mut Game<S>) -> &mut Game<S>;

fn a_button_answers_what_its_flags_say<S: Scalar>() {
    let answers = |sketch: fn() -> Sketch, keys| {
        let ways: [Way<S>; 4] =
            [Game::press_use, |game| game.fire("button"), |game| game.steer(0, 250), |game| game.shoot(1, 5)];
        ways.map(|way| !way(&mut button(sketch(), keys)).until(1000).firings("bell").is_empty())
    };
    // The use key, firing, touch and a shot.
    assert_eq!(answers(Sketch::goldsrc, ""), [true, true, false, false]);
    assert_eq!(answers(Sketch::goldsrc, "spawnflags=256"), [false, false, true, false]);
    assert_eq!(answers(Sketch::goldsrc, "health=50"), [true, true, false, true]);
    assert_eq!(answers(Sketch::quake, ""), [false, true, true, false]);
    assert_eq!(answers(Sketch::quake, "health=5"), [false, true, false, true]);
}

fn the_use_key_picks_what_is_nearest_the_line_of_sight<S: Scalar>() {
    let knob = [[-2.0; 3], [2.0; 3]];
    let sketch = Sketch::goldsrc()
        .brush(knob, "func_button origin=50,0,53")
        .brush(knob, "func_button origin=45,25,53")
        .brush([[20.0, -64.0, 0.0], [24.0, 64.0, 128.0]], "func_wall");
    for (yaw, picked) in [(5, 1), (25, 2)] {
        let mut game = play::<S>(sketch.clone()).with_player([0.0; 3]);
        game.steer(yaw, 0).use_held = true;
        // Holding the key presses only once.
        game.until(3000);
        assert_eq!((game.times(picked, "used"), game.times(3 - picked, "used")), (vec![10], vec![]));
    }
}

fn a_door_follows_a_wheel_while_it_is_held<S: Scalar>() {
    let sluice = |keys: &str| {
        let sketch = Sketch::goldsrc()
            .brush(
                [[-8.0; 3], [8.0; 3]],
                &format!("momentary_rot_button origin=40,0,53 distance=200 target=gate {keys}"),
            )
            .brush(SLAB, "momentary_door targetname=gate angle=-1 lip=28 origin=300,0,0");
        let mut game = play::<S>(sketch).with_player([0.0; 3]);
        game.use_held = true;
        game.until(500).use_held = false;
        game
    };
    let mut game = sluice("");
    assert_near(game.until(1500).angles(1), [0.0, 50.0, 0.0]);
    assert_near(game.origin(2), [300.0, 0.0, 25.0]);
    // The next hold turns it back.
    game.use_held = true;
    assert_near(game.until(1700).origin(2), [300.0, 0.0, 15.0]);

    let mut game = sluice("spawnflags=16 returnspeed=50");
    assert!(game.until(1000).origin(2)[2] > 10.0 && game.until(2000).origin(2)[2] == 0.0 && game.map.state().is_idle());
}

fn a_breakable_breaks_by_use_or_damage<S: Scalar>() {
    let floor = |keys: &str| {
        let entity = format!("func_breakable targetname=floor target=bell health=20 {keys}");
        play::<S>(Sketch::goldsrc().brush(FIELD, &entity)).with_player([0.0, 0.0, 128.0])
    };
    let mut game = floor("");
    assert!(game.shoot(1, 19).until(100).is_on(1) && !game.shoot(1, 1).is_on(1));
    assert_near(feet(game.fire("floor").until(2000), 0), [0.0; 3]);
    assert_eq!((game.times(1, "broke"), game.firings("bell")), (vec![100], vec![100]));

    assert!(floor("spawnflags=7").shoot(1, 100).until(1000).is_on(1) && !floor("spawnflags=1").fire("floor").is_on(1));
    let mut barrel = play::<S>(Sketch::quake().point("misc_explobox targetname=barrel"));
    let mut is_whole_after = |amount| {
        barrel.fire("barrel").with_scene(|scene, _, events| scene.damage("barrel", amount, None, events));
        barrel.map.entities().iter().all(|(_, entity)| !entity.is_switched_off())
    };
    assert!(is_whole_after(19) && !is_whole_after(1));
    let mut game = floor("material=7");
    assert!(game.shoot(1, 100).fire("floor").is_on(1));
    assert!(game.with_scene(|scene, _, events| scene.destroy("floor", events)) == 1 && !game.is_on(1));
}

fn a_breakable_breaks_by_impact_or_weight<S: Scalar>() {
    let survives_a_run = |health| {
        let pane = format!("func_breakable spawnflags=2 health={health}");
        play::<S>(Sketch::goldsrc().brush(SLAB, &pane))
            .with_player([-400.0, 0.0, 0.0])
            .steer(0, 250)
            .until(3000)
            .is_on(1)
    };
    assert!(!survives_a_run(2.4) && survives_a_run(2.6));
    for (keys, breaks_at) in [("", 100), ("delay=2", 2000)] {
        let sketch = Sketch::goldsrc().brush(PLATE, &format!("func_breakable spawnflags=4 {keys}"));
        assert_eq!(play::<S>(sketch).with_player([0.0, 0.0, 16.0]).until(3000).times(1, "broke"), [breaks_at]);
    }
}

fn a_wall_toggle_respects_on_and_off<S: Scalar>() {
    let mut game = play::<S>(Sketch::goldsrc().brush(FIELD, "func_wall_toggle targetname=wall spawnflags=1"));
    for (switch, is_on) in
        [(Switch::Off, false), (Switch::On, true), (Switch::On, true), (Switch::Toggle, false), (Switch::Toggle, true)]
    {
        assert_eq!(game.send("wall", switch).is_on(1), is_on);
    }
    game.fire("wall");
    assert!(!game.with_player([0.0; 3]).fire("wall").are_all_free(), "it comes on even onto a player");
}
