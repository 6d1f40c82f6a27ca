//! Relays, counters, managers, masters, and what the game does by name.

use crate::{FIELD, SLAB, in_both_backends, play};
use hulltrace::Scalar;
use hulltrace::mechanism::{EventKind, Switch};
use hulltrace_tests::mechanism::{Game, Sketch};

in_both_backends!(
    a_relay_passes_a_use_on_in_its_own_mode,
    targets_are_used_depth_first_in_the_order_of_the_map,
    a_killtarget_removes_entities_first,
    a_counter_fires_once,
    a_manager_fires_in_order_of_delay,
    a_master_locks_until_all_of_its_inputs_are_on,
    the_game_locks_opens_and_breaks_by_name,
);

fn logic<S: Scalar>(sketch: Sketch, entities: &[&str]) -> Game<S> {
    play(entities.iter().fold(sketch, |sketch, entity| sketch.point(entity)))
}

fn wall(flags: u32) -> Sketch {
    Sketch::goldsrc().brush(FIELD, &format!("func_wall_toggle targetname=wall spawnflags={flags}"))
}

fn a_relay_passes_a_use_on_in_its_own_mode<S: Scalar>() {
    // What becomes of a wall that is on, and of one that is off.
    for (keys, expected) in [("", [false; 2]), ("triggerstate=1", [true; 2]), ("triggerstate=2", [false, true])] {
        let relay = format!("trigger_relay targetname=relay target=wall {keys}");
        assert_eq!([0, 1].map(|flags| logic::<S>(wall(flags), &[&relay]).fire("relay").is_on(1)), expected, "{keys}");
    }
    for (sketch, keys, firings) in [
        (Sketch::goldsrc(), "delay=1", &[1000, 1300][..]),
        (Sketch::goldsrc(), "spawnflags=1", &[0]),
        (Sketch::quake(), "spawnflags=1 delay=0.05", &[50, 350]),
    ] {
        let mut game = logic::<S>(sketch, &[&format!("trigger_relay targetname=relay target=bell {keys}")]);
        assert_eq!(game.fire("relay").until(300).fire("relay").until(2000).firings("bell"), firings);
    }
    let mut game = logic::<S>(wall(0), &["trigger_auto target=wall delay=1"]);
    assert_eq!(game.until(3000).times(1, "switched"), [1100]);
}

fn targets_are_used_depth_first_in_the_order_of_the_map<S: Scalar>() {
    let relays =
        ["a target=b", "b target=c", "a target=d", "b target=e"].map(|keys| format!("trigger_relay targetname={keys}"));
    let mut game = logic::<S>(Sketch::quake(), &relays.each_ref().map(String::as_str));
    assert_eq!(Vec::from_iter(game.fire("a").fired().into_iter().map(|(_, name)| name)), ["a", "b", "c", "e", "d"]);

    // At each of 300 levels, another relay waits for its turn.
    let level = |sketch: Sketch, depth: u32| {
        let relay = format!("trigger_relay targetname=r{depth}");
        sketch.point(&format!("{relay} target=r{}", depth + 1)).point(&format!("{relay} target=bell"))
    };
    assert_eq!(play::<S>((0..300).fold(Sketch::quake(), level)).fire("r0").firings("bell").len(), 300);
}

fn a_killtarget_removes_entities_first<S: Scalar>() {
    for (sketch, fires) in [(Sketch::goldsrc(), true), (Sketch::quake(), false)] {
        let sketch = sketch.brush(FIELD, "func_wall targetname=gone").brush(SLAB, "func_door targetname=gone");
        let relay = "trigger_relay targetname=relay killtarget=gone target=gone delay=0.5";
        let mut game = logic::<S>(sketch, &[relay]).with_player([0.0; 3]);
        assert!(!game.fire("relay").are_all_free() && game.until(1000).are_all_free());
        assert_eq!(
            [game.times(1, "removed"), game.times(2, "removed"), game.times(2, "started")],
            [&[500][..], &[500], &[]]
        );
        assert_eq!(!game.firings("gone").is_empty(), fires);
        assert!(game.events.iter().any(|(_, event)| matches!(event.kind, EventKind::Killed { .. })));
    }
}

fn a_counter_fires_once<S: Scalar>() {
    for (sketch, keys, fires_at) in [(Sketch::goldsrc(), "", 10), (Sketch::quake(), "count=4", 30)] {
        let mut game = logic::<S>(sketch, &[&format!("trigger_counter targetname=tally target=bell {keys}")]);
        for _ in 0..10 {
            game.fire("tally").frame();
        }
        assert_eq!(game.firings("bell"), [fires_at]);
    }
}

fn a_manager_fires_in_order_of_delay<S: Scalar>() {
    let run = |keys: &str| {
        let manager = format!("multi_manager targetname=boss origin=1,2,3 wait=5 b=1 a=0.255 b#1=0.505 c=0 {keys}");
        let mut game = logic::<S>(Sketch::goldsrc(), &[&manager]);
        game.fire("boss").until(600).fire("boss").until(1000).fire("boss").until(1010);
        let fired = game.fired().into_iter().filter(|&(_, name)| name != "boss");
        Vec::from_iter(fired.map(|(msec, name)| format!("{name}{msec}"))).join(" ")
    };
    assert_eq!(run(""), "c0 a260 b510 b1000 c1000");
    assert_eq!(run("spawnflags=1"), "c0 a260 b510 c600 a860 b1000 c1000");

    // It is not done while it fires its last target, so only one whose runs overlap can start itself again.
    for (flags, firings) in [(0, &[0, 500][..]), (1, &[0, 500, 1000, 1500])] {
        let mut game =
            logic::<S>(Sketch::goldsrc(), &[&format!("multi_manager targetname=boss boss=0.5 spawnflags={flags}")]);
        assert_eq!(game.fire("boss").until(1600).firings("boss"), firings);
    }
}

fn a_master_locks_until_all_of_its_inputs_are_on<S: Scalar>() {
    let inputs = [
        "multisource targetname=power target=bell",
        "trigger_relay targetname=left target=power",
        "multi_manager targetname=right power=0",
        "info_target targetname=away origin=500,0,0",
    ];
    for (entity, sign) in [
        ("func_door", "started"),
        ("func_button spawnflags=256", "started"),
        ("trigger_teleport target=away", "teleported"),
        ("trigger_multiple", "touched"),
    ] {
        let sketch = Sketch::goldsrc().brush(SLAB, &format!("{entity} master=power"));
        // The wall keeps the player in a trigger.
        let sketch = sketch.brush(SLAB, "func_wall origin=16,0,0");
        let mut game = logic::<S>(sketch, &inputs).with_player([40.0, 0.0, 0.0]);
        game.fire("left").fire("left").fire("right").steer(0, 250).until(1000);
        assert!(game.times(1, sign).is_empty() && !game.times(1, "locked").is_empty(), "{entity}");
        assert_eq!(game.fire("left").until(1010).times(1, sign), [1010], "{entity}");
        assert_eq!(game.firings("bell"), [1000]);
    }

    // The game fires a master for each entity of its own that targets it.
    let sketch = Sketch::goldsrc().brush(SLAB, "func_door targetname=door master=power");
    let mut game = logic::<S>(sketch, &[inputs[0], "monster_zombie target=power", "monster_zombie target=power"]);
    assert!(game.fire("power").fire("door").times(1, "started").is_empty());
    assert_eq!(game.fire("power").fire("door").times(1, "started"), [0]);

    let sketch = Sketch::goldsrc().brush(SLAB, "func_door targetname=door master=away");
    assert_eq!(logic::<S>(sketch, &inputs).fire("door").times(1, "started"), [0], "it names no master");
}

fn the_game_locks_opens_and_breaks_by_name<S: Scalar>() {
    let door = "func_door targetname=door angle=-1 lip=28 wait=1";
    let mut game = play::<S>(Sketch::goldsrc().brush(SLAB, door).brush(FIELD, door));
    assert_eq!(game.with_scene(|scene, _, _| [scene.lock("door", true), scene.lock("hatch", true)]), [2, 0]);
    assert!(game.fire("door").until(100).times(1, "locked") == [0] && game.origin(1) == [0.0; 3]);

    let first = game.id(1);
    game.with_scene(|scene, _, events| scene.lock(first, false) + scene.fire("door", Switch::Toggle, events));
    assert_eq!([game.until(600).origin(1)[2].round(), game.origin(2)[2]], [50.0, 0.0]);
    game.with_scene(|scene, _, events| scene.set_open(first, false, events));
    assert_eq!(game.until(800).origin(1)[2].round(), 30.0);

    assert_eq!(game.with_scene(|scene, _, events| scene.destroy("door", events)), 2);
    assert!(game.map.entities().iter().all(|(_, entity)| entity.is_switched_off()) && game.map.state().is_idle());
}
