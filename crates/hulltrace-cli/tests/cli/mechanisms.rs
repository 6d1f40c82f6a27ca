//! Spawned entities: `move` among them, `info` on them, and a baked level of them.

use crate::Sandbox;
use hulltrace_tests::mechanism::{Corners, Sketch, factory};
use serde_json::{Value, json};

const FIELD: Corners = [[-64.0, -64.0, 0.0], [64.0, 64.0, 128.0]];

/// A start at a point, and frames of 10 ms with these cells for yaw, forward and use.
fn inputs(start: &str, frames: usize, cells: &str) -> String {
    format!("x,y,z,msec,pitch,side,up,jump,duck,yaw,forward,use\n{start},0,0,0,0,0,0,0,0,0\n")
        + &format!(",,,10,0,0,0,0,0,{cells}\n").repeat(frames)
}

/// The last cell of each row that has one.
fn events(table: &str) -> Vec<&str> {
    table.lines().skip(1).filter_map(|row| row.rsplit(',').next()).filter(|cell| !cell.is_empty()).collect()
}

#[test]
fn move_runs_the_mechanisms_of_a_map_and_of_its_baked_level() {
    let sandbox = Sandbox::new();
    sandbox.write("factory.bsp", factory());
    let run = inputs("0,0,36.03125", 300, "0,250,0");
    for scalar in ["f32", "fixed"] {
        let played = sandbox.run(&format!("move factory.bsp --inputs - --scalar {scalar}"), &run).success();
        assert!(played.lines().next().unwrap().ends_with(",water_level,use,events"));
        let listed = events(&played).join(" ");
        let expected =
            ["started:*1", "touched:*3 removed:*3 fired:*3:start fired:#", "teleported:*4:0:180:0", "started:*5"];
        assert!(expected.iter().all(|part| listed.contains(part)), "{listed}");

        sandbox.run(&format!("bake factory.bsp -o factory.baked --scalar {scalar}"), "").success();
        assert_eq!(sandbox.run(&format!("move factory.baked --inputs - --scalar {scalar}"), &run).success(), played);
    }
    let drawn = sandbox.run("move factory.bsp --inputs - --placement drawn", &run).success();
    assert!(events(&drawn).is_empty() && drawn.lines().last().unwrap().contains(",71.96875,"));

    let pressed = sandbox.run("move factory.bsp --inputs -", inputs("0,60,36.03125", 5, "90,0,1")).success();
    assert_eq!(events(&pressed), ["used:*7 started:*7"]);
}

#[test]
fn a_name_stays_in_its_cell() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.bsp", Sketch::goldsrc().brush(FIELD, "trigger_once target=a,|;\u{1b}").bytes());
    let played = sandbox.run("move odd.bsp --inputs -", inputs("0,0,37", 1, "0,0,0")).success();
    assert_eq!(events(&played), ["touched:*1 removed:*1 fired:*1:a%20%7C%3B%1B"]);
}

#[test]
fn info_counts_what_the_mode_places_and_names_unknown_classes() {
    let sandbox = Sandbox::new();
    let sketch = Sketch::quake()
        .brush(FIELD, "func_door spawnflags=2048")
        .brush(FIELD, "func_wall")
        .brush(FIELD, "trigger_once")
        .brush(FIELD, "func_gate");
    sandbox.write("map.bsp", sketch.bytes());
    for (flags, placed, kinds) in [
        ("--mode deathmatch", 1, json!({"trigger": 1})),
        ("--mode hard", 2, json!({"linked_door": 1, "trigger": 1})),
        ("--placement drawn", 2, json!({})),
    ] {
        let run = sandbox.run(&format!("info map.bsp --json {flags}"), "");
        assert_eq!(run.err.contains("func_gate"), !flags.contains("drawn"));
        let report: Value = serde_json::from_str(&run.success()).unwrap();
        assert_eq!((&report["placed_entities"], &report["mechanism_kinds"]), (&json!(placed), &kinds));
    }
}

#[test]
fn quakes_low_gravity_map_is_known_by_its_name() {
    let sandbox = Sandbox::new();
    let fall = |name: &str, flags: &str| {
        sandbox.write(name, Sketch::quake().bytes());
        let line = format!("move {name} --inputs - --rules quakeworld{flags}");
        let played = sandbox.run(&line, inputs("0,0,300", 1, "0,0,0")).success();
        played.lines().last().unwrap().split(',').nth(13).unwrap().to_owned()
    };
    assert_eq!(
        [fall("e1m7.bsp", ""), fall("e1m8.bsp", ""), fall("e1m8.bsp", " --constants gravity=400")],
        ["-8", "-1", "-4"]
    );
}
