//! Maps whose entities are wrong. Each gets a warning that names the cause, and still plays.

use crate::{FIELD, PLATE, SLAB, assert_near, in_both_backends, play, warnings};
use fastrand::Rng;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_tests::exercise;
use hulltrace_tests::mechanism::{Game, Sketch, factory};

in_both_backends!(a_loop_of_relays_is_cut_short, odd_numbers_in_any_key_are_safe);

/// Checks that a map has exactly one warning, with all of these parts.
#[track_caller]
fn warned(sketch: Sketch, parts: &[&str]) -> Game<f32> {
    let game = play(sketch);
    let found = warnings(&game);
    assert!(found.len() == 1 && parts.iter().all(|part| found[0].contains(part)), "{found:?}");
    game
}

#[test]
fn an_unknown_class_is_named_once() {
    let sketch = Sketch::goldsrc().brush(SLAB, "func_gate").brush(SLAB, "func_gate").point("monster_unknown");
    assert_eq!(warned(sketch, &["\"func_gate\"", "left out", "1 more"]).map.entities().iter().count(), 0);
    warned(Sketch::quake().brush(SLAB, "func_breakable"), &["\"func_breakable\"", "Quake has no"]);
    warned(Sketch::goldsrc().brush(SLAB, "func_door_secret"), &["\"func_door_secret\"", "GoldSrc has no"]);
    warned(Sketch::goldsrc().brush(SLAB, "func_\u{1b}[2J"), &["\\u{1b}[2J"]);
    warned(Sketch::goldsrc().point("func_door"), &["no brush model"]);

    let many = (0..500).fold(Sketch::goldsrc(), |sketch, class| sketch.point(&format!("func_{class} model=*0")));
    assert!(matches!(&warnings(&play::<f32>(many))[..], [.., last] if last.contains("428 more")));
    let misspelt =
        Game::<f32>::placed(&Sketch::goldsrc().bytes(), &Placement::default().with_solid_class("func_trian"));
    assert!(warnings(&misspelt).concat().contains("\"func_trian\""));
}

#[test]
fn a_missing_target_is_named_and_still_told_to_the_game() {
    let door = |keys: &str| Sketch::goldsrc().brush(SLAB, &format!("func_door targetname=door {keys}"));
    let mut game = warned(door("target=nobody"), &["line 2", "\"func_door\"", "target \"nobody\""]);
    assert_eq!(game.fire("door").until(1000).firings("nobody"), [160]);
    for key in ["killtarget", "netname", "master"] {
        warned(door(&format!("{key}=nobody")), &[key, "\"nobody\""]);
    }
    warned(Sketch::goldsrc().point("multi_manager nobody#2=1"), &["\"nobody\""]);
    let game = warned(Sketch::quake().brush(FIELD, "trigger_teleport target=nobody"), &["\"nobody\""]);
    assert!(game.with_player([0.0; 3]).until(100).events.is_empty());

    let in_another_mode = door("target=light").point("light targetname=light spawnflags=2048");
    assert!(play::<f32>(in_another_mode).map.warnings().is_empty());
}

#[test]
fn a_train_with_no_path_stays_where_it_was_drawn() {
    for (sketch, class) in
        [(Sketch::goldsrc(), "func_train"), (Sketch::quake(), "func_train"), (Sketch::goldsrc(), "func_tracktrain")]
    {
        for (keys, cause) in [("", "no path"), ("target=nowhere", "\"nowhere\" is no point of a path")] {
            let mut game =
                warned(sketch.clone().brush(PLATE, &format!("{class} targetname=train {keys}")), &[class, cause]);
            assert!(game.fire("train").until(1000).origin(1) == [0.0; 3] && game.map.state().is_idle());
        }
    }
    let path = |sketch: Sketch, keys| {
        sketch.brush(PLATE, "func_train target=a").point(&format!("path_corner targetname=a {keys}"))
    };
    warned(path(Sketch::goldsrc(), "target=b"), &["path_corner", "\"b\""]).until(1000);
    warned(path(Sketch::quake(), ""), &["path_corner", "no target"]).until(1000);
}

#[test]
fn a_malformed_number_counts_as_it_does_in_the_game() {
    let door = |keys: &str| Sketch::goldsrc().brush(SLAB, &format!("func_door targetname=door angle=-1 {keys}"));
    for (keys, height) in [("speed=50fast", 50.0), ("speed=fast", 100.0), ("speed=nan", 100.0), ("speed=1e99", 100.0)] {
        let mut game = warned(door(keys), &["\"speed\"", "not a number"]);
        assert_near(game.fire("door").until(1000).origin(1), [0.0, 0.0, height]);
    }
    warned(door("speed=-50"), &["negative"]);
    warned(door("spawnflags=x"), &["\"spawnflags\""]);
    warned(door("angles=0,ninety"), &["\"0 ninety\"", "not three numbers"]);
    warned(Sketch::goldsrc().point("multi_manager lamp=soon").point("light targetname=lamp"), &["\"soon\""]);
    assert!(warnings(&play::<Fixed>(door("lip=-20000"))).concat().contains("limited to the fixed range"));
}

fn a_loop_of_relays_is_cut_short<S: Scalar>() {
    let relay = |name, target| format!("trigger_relay targetname={name} target={target} triggerstate=2");
    // Each round doubles the signals.
    let sketch = Sketch::goldsrc().point(&relay("a", "b")).point(&relay("b", "a")).point(&relay("b", "a"));
    let mut game = play::<S>(sketch.brush(SLAB, "func_door targetname=door"));
    assert!(
        !game.map.warnings().is_empty() && warnings(&game).iter().all(|warning| warning.contains("loop of relays"))
    );
    assert!(game.fire("a").map.state().is_idle() && game.events.len() < 300);
    assert!(game.events.iter().any(|(_, event)| event.kind.name() == "overloaded"));
    assert_eq!(game.fire("door").until(1000).times(1, "arrived"), [160]);

    // With a delay it runs for ever, at its own pace.
    let mut game = play::<S>(Sketch::quake().point(&(relay("a", "a") + " delay=0.25")));
    assert!(game.map.warnings().len() == 1 && game.fire("a").until(1000).firings("a") == [0, 250, 500, 750, 1000]);
}

#[test]
fn a_chain_of_two_thousand_relays_is_no_loop() {
    let link =
        |sketch: Sketch, link: u32| sketch.point(&format!("trigger_relay targetname=r{link} target=r{}", link + 1));
    let mut game = play::<f32>((0..2000).fold(Sketch::quake(), link).brush(SLAB, "func_door targetname=r2000"));
    assert!(game.map.warnings().is_empty() && game.fire("r0").times(1, "started") == [0]);
}

#[test]
fn limits_are_named() {
    let relays = (0..16_385).fold(Sketch::quake(), |sketch, _| sketch.point("trigger_relay"));
    let error = HullMap::<f32>::from_bsp(&Bsp::parse(&relays.bytes()).unwrap(), 0, &Placement::default()).unwrap_err();
    assert!(error.to_string().contains("limit of 16384"), "{error}");

    let keys = String::from_iter((0..17).map(|key| format!(" light#{key}=1")));
    warned(Sketch::goldsrc().point(&format!("multi_manager{keys}")).point("light targetname=light"), &["first 16"]);

    let triggers =
        (0..70).fold(Sketch::quake().brush(FIELD, "trigger_once"), |sketch, _| sketch.point("trigger_once model=*1"));
    let mut game = play::<f32>(triggers).with_player([0.0; 3]);
    assert_eq!(game.until(10).events.last().unwrap().1.kind.name(), "overloaded");
    assert_eq!(game.events.iter().filter(|(_, event)| event.kind.name() == "touched").count(), 64);
}

/// The factory, with a key of each entity set to an extreme.
fn odd_numbers_in_any_key_are_safe<S: Scalar>() {
    let keys = "speed lip wait delay distance height rotation dmg health spawnflags angle wheels bank startspeed damp \
        fanfriction gravity modifier count skin returnspeed";
    let keys = Vec::from_iter(keys.split_whitespace());
    let values = ["-1", "1e-9", "1e9", "-1e9", "3e38", "16383", "-16383.9", "inf", "", "255", "0.001"];
    let mut rng = Rng::with_seed(6);
    for _ in 0..40 {
        let mut map = hulltrace_tests::raw_map::RawMap::parse(&factory());
        let mut odd = || format!("\"{}\" \"{}\"\n", keys[rng.usize(..keys.len())], values[rng.usize(..values.len())]);
        let text = String::from_utf8(map.entities).unwrap();
        map.entities =
            String::from_iter(text.split_terminator("}\n").map(|entity| format!("{entity}{}{}}}\n", odd(), odd())))
                .into();
        exercise::mechanisms(&mut Game::<S>::new(&map.bytes()).map.scene());
    }
}
