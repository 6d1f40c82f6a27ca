//! GoldSrc's doors. The slab rises 100 units, which at the default speed takes a second.

use crate::{FIELD, SLAB, assert_near, feet, in_both_backends, play};
use hulltrace::Scalar;
use hulltrace::mechanism::Switch;
use hulltrace::movement::{Movement, Rules};
use hulltrace_tests::mechanism::{Corners, Game, Sketch};

in_both_backends!(
    a_door_opens_waits_and_closes,
    a_door_stays_open_or_toggles,
    a_door_answers_touch_or_the_use_key,
    a_door_that_starts_open_swaps_its_ends,
    a_blocked_door_reverses_with_those_of_its_name,
    a_turning_door_turns_on_its_axis,
    a_turning_door_picks_its_side,
    a_new_round_puts_doors_and_breakables_back,
);

/// A door that is hinged at its origin, and reaches along +x.
const LEAF: Corners = [[0.0, -4.0, 0.0], [128.0, 4.0, 128.0]];

fn rising<S: Scalar>(keys: &str) -> Game<S> {
    play(Sketch::goldsrc().brush(SLAB, &format!("func_door angle=-1 lip=28 {keys}")))
}

fn a_door_opens_waits_and_closes<S: Scalar>() {
    let mut game = rising::<S>("targetname=door wait=2 target=end netname=home delay=0.5");
    assert_near(game.fire("door").until(250).origin(1), [0.0, 0.0, 25.0]);
    // It ignores uses while it moves, and while it is open.
    assert_near(game.fire("door").until(1500).origin(1), [0.0, 0.0, 100.0]);
    assert_near(game.fire("door").until(3400).origin(1), [0.0, 0.0, 60.0]);
    assert_eq!(game.until(5000).origin(1), [0.0; 3]);
    assert_eq!((game.times(1, "started"), game.times(1, "arrived")), (vec![0, 3000], vec![1000, 4000]));
    assert_eq!((game.firings("end"), game.firings("home")), (vec![1500, 4500], vec![4000]));

    // What is left of a frame at an arrival is lost: 63 frames of 16 ms up, 7 waiting and 63 down.
    let mut game = rising::<S>("targetname=door wait=0.1");
    game.command.msec = 16;
    assert_eq!(game.fire("door").until(3200).times(1, "arrived"), [1008, 2128]);
}

fn a_door_stays_open_or_toggles<S: Scalar>() {
    for keys in ["", "wait=0", "wait=-1"] {
        let mut game = rising::<S>(&format!("targetname=door {keys}"));
        assert_near(game.fire("door").until(2000).fire("door").until(9000).origin(1), [0.0, 0.0, 100.0]);
    }
    let mut game = rising::<S>("targetname=door wait=1 spawnflags=32 speed=200");
    assert_near(game.send("door", Switch::Off).until(5000).origin(1), [0.0, 0.0, 100.0]);
    assert_near(game.send("door", Switch::On).until(5250).origin(1), [0.0, 0.0, 50.0]);
}

fn a_door_answers_touch_or_the_use_key<S: Scalar>() {
    let opens = |keys, walks: bool, yaw| {
        let mut game = rising::<S>(keys).with_player([40.0, 0.0, 0.0]);
        if walks {
            game.steer(yaw, 250).until(300);
        } else {
            game.steer(yaw, 0).until(300).press_use();
        }
        !game.times(1, "started").is_empty()
    };
    assert!(opens("", true, 0) && !opens("", false, 0) && !opens("targetname=door", true, 0));
    assert!(!opens("spawnflags=256", true, 0) && opens("spawnflags=256 targetname=door", false, 0));
    assert!(opens("spawnflags=256", false, 45) && !opens("spawnflags=256", false, 46), "the cosine must pass 0.7");

    let reaches = |x| !rising::<S>("spawnflags=256").with_player([x, 0.0, 0.0]).press_use().times(1, "used").is_empty();
    assert!(reaches(-0.5) && !reaches(-1.5), "the bounds start at x = 63");
}

fn a_door_that_starts_open_swaps_its_ends<S: Scalar>() {
    let mut game = rising::<S>("targetname=door spawnflags=1 wait=1 netname=home");
    assert_near(game.origin(1), [0.0, 0.0, 100.0]);
    assert_near(game.fire("door").until(1500).origin(1), [0.0; 3]);
    assert_near(game.until(4000).origin(1), [0.0, 0.0, 100.0]);
    assert_eq!(game.firings("home"), [1000]);
}

/// The door comes down from 100 onto a player who is 72 tall.
fn a_blocked_door_reverses_with_those_of_its_name<S: Scalar>() {
    let falling = |keys: &str, rules| {
        let door = format!("func_door angle=-1 lip=28 spawnflags=1 targetname=door dmg=5 {keys}");
        let sketch = Sketch::goldsrc().brush(SLAB, &door).brush(SLAB, &format!("{door} origin=300,0,0"));
        let mut game = play::<S>(sketch).with_player([72.0, 0.0, 0.0]);
        game.movement = Movement::for_rules(rules);
        game.fire("door").until(1000);
        assert!(game.are_all_free());
        game
    };
    let game = falling("wait=1", Rules::CounterStrike);
    assert_eq!((game.crushes(), game.times(1, "arrived")), (vec![(280, 5)], vec![550]));
    assert_near(game.origin(2), [300.0, 0.0, 100.0]);
    assert_near(feet(&game, 0), [72.0, 0.0, 0.0]);

    let game = falling("wait=-1", Rules::HalfLife);
    assert_eq!(game.crushes().len(), 73, "it crushes in every frame from 280 ms on");
    assert_near(game.origin(1), [0.0, 0.0, 73.0]);
    assert_near(game.origin(2), [300.0, 0.0, 0.0]);

    // Blocked at its very start, it is back within a frame, and is used again at once.
    for (rules, reversals) in [(Rules::HalfLife, 50), (Rules::CounterStrike, 4)] {
        let door = "func_door angle=-1 spawnflags=1 lip=307 wait=1 speed=400 targetname=door";
        let sketch = Sketch::goldsrc().brush([[-64.0, -64.0, 12.5], [64.0, 64.0, 379.5]], door);
        let mut game = play::<S>(sketch).with_player([0.0; 3]);
        game.movement = Movement::for_rules(rules);
        while game.msec < 1000 {
            game.fire("door").frame();
        }
        let blocked = game.times(1, "blocked");
        let reversed = game.times(1, "started").into_iter().filter(|time| blocked.contains(time)).count();
        assert_eq!(reversed, reversals, "{rules:?}");
    }
}

fn a_turning_door_turns_on_its_axis<S: Scalar>() {
    let turning = |flags| {
        let door = format!("func_door_rotating targetname=door angles=0,10,0 distance=80 spawnflags={flags}");
        play::<S>(Sketch::goldsrc().brush(LEAF, &door))
    };
    for (flags, halfway) in
        [(0, [0.0, 50.0, 0.0]), (2, [0.0, -30.0, 0.0]), (64, [0.0, 10.0, 40.0]), (130, [-40.0, 10.0, 0.0])]
    {
        assert_near(turning(flags).fire("door").until(400).angles(1), halfway);
    }
    // One that starts open turns back once, and stays.
    let mut game = turning(1 + 32);
    assert_near(game.angles(1), [0.0, 90.0, 0.0]);
    assert_near(game.fire("door").until(1000).angles(1), [0.0, 10.0, 0.0]);
    assert_near(game.fire("door").until(2000).angles(1), [0.0, 10.0, 0.0]);
}

fn a_turning_door_picks_its_side<S: Scalar>() {
    let opened = |rules, keys: &str, [x, y]: [f32; 2], yaw| {
        let door = format!("func_door_rotating targetname=door distance=90 {keys}");
        let mut game = play::<S>(Sketch::goldsrc().brush(LEAF, &door)).with_player([x, y, 0.0]);
        game.movement = Movement::for_rules(rules);
        game.steer(yaw, 0).until(10);
        game.with_scene(|scene, riders, events| scene.fire_by("door", Switch::Toggle, riders, 0, events));
        game.riders.clear();
        game.until(2000).angles(1)[1]
    };
    let half_life = |keys, place, yaw| opened(Rules::HalfLife, keys, place, yaw);
    assert_eq!([half_life("", [64.0, -40.0], 90), half_life("", [64.0, 40.0], 270)], [90.0, -90.0]);
    assert_eq!(half_life("", [64.0, -40.0], 270), -90.0, "the way faced decides, not the side");
    assert_eq!(half_life("spawnflags=16", [64.0, 40.0], 270), 90.0);
    assert_eq!(half_life("angles=0,20,0", [64.0, 100.0], 270), -110.0, "the open angles are negated as a whole");

    let counter_strike = |place| opened(Rules::CounterStrike, "", place, 0);
    assert_eq!([[64.0, -40.0], [64.0, 40.0]].map(counter_strike), [90.0, -90.0]);
    // Off a corner the way in is along x if the hinge is further off in y, and otherwise along y.
    assert_eq!([[-30.0, -60.0], [-60.0, -30.0], [-30.0, 60.0]].map(counter_strike), [90.0, -90.0, -90.0]);
    assert_eq!(counter_strike([-60.0, 0.0]), -90.0, "a product of 0 negates too");
}

fn a_new_round_puts_doors_and_breakables_back<S: Scalar>() {
    let sketch = Sketch::goldsrc()
        .brush(SLAB, "func_door targetname=all angle=-1")
        .brush(FIELD, "func_breakable targetname=all")
        .brush(FIELD, "func_wall_toggle targetname=all");
    let mut game = play::<S>(sketch);
    game.fire("all").until(500).with_scene(|scene, _, _| scene.restart_round());
    assert!(game.until(1000).origin(1) == [0.0; 3] && game.is_on(2) && !game.is_on(3));
    assert_eq!(game.map.entities().iter().filter(|(_, entity)| entity.is_switched_off()).count(), 1);
}
