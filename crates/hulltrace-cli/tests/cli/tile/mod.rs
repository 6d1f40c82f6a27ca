//! The commands on tile levels.

use crate::Sandbox;
use hulltrace_maps::builtin;
use hulltrace_tests::data::fixture;
use serde_json::{Value, json};

const STEPS: &str = "left,top,right,bottom,dx,dy,stick,player\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("meadow.tmx", builtin::MEADOW);
    for name in
        ["hills.tmx", "hills.csv", "hills.fullbox.csv", "shafts.csv", "GAMEMAPS.HC4", "MAPHEAD.HC4", "TILEINFO.HC4"]
    {
        sandbox.write(name, std::fs::read(fixture(&format!("tiles/{name}"))).unwrap());
    }
    sandbox
}

#[test]
fn clip_reproduces_the_reference_tables_from_every_form_of_level() {
    let sandbox = sandbox();
    assert!(sandbox.run("bake hills.tmx -o hills.baked", "").success().contains("58 by 35 tiles of 16 pixels"));
    for (level, table) in [
        ("hills.tmx --profile keen4", "hills.csv"),
        ("hills.baked --profile keen4 --scalar fixed", "hills.csv"),
        ("hills.baked --profile full-box --scalar f32", "hills.fullbox.csv"),
        ("GAMEMAPS.HC4 --map 2 --profile keen4", "shafts.csv"),
    ] {
        let out = sandbox.run(&format!("clip {level} --steps {table}"), "").success();
        assert!(out.lines().eq(String::from_utf8(sandbox.read(table)).unwrap().lines()), "{level}");
    }
}

#[test]
fn clip_is_robust_unless_told_otherwise() {
    let out = sandbox()
        .run("clip meadow.tmx --steps -", "Dx;dy;left;top;right;bottom\r\n-9000;0;1000;4000;1100;4100\r\n")
        .success();
    assert_eq!(out.lines().nth(1), Some("1000,4000,1100,4100,-9000,0,0,0,512,4000,0,1,0,0"));
}

#[test]
fn bad_steps_and_choices_are_refused() {
    let sandbox = sandbox();
    let good = format!("{STEPS}1000,4000,1100,4100,0,0,0,0\n");
    let out = sandbox
        .run("clip meadow.tmx --steps -", format!("{good}9,0,5,5,0,0,0,0\n"))
        .refusal(&["line 3", "left <= right"]);
    assert_eq!(out.lines().count(), 2);
    sandbox.run("clip meadow.tmx --steps -", format!("{STEPS}0,0,5,5,0.5,0,0,0\n")).refusal(&["line 2", "column dx"]);
    sandbox.run("clip meadow.tmx --steps - --profile goldsrc", &good).refusal(&["robust, keen4 and full-box"]);
    sandbox.run("clip course.bsp --steps -", &good).refusal(&["course.bsp", "a tile level is needed"]);
    for (level, cause) in [("meadow.tmx", "\"foreground\""), ("GAMEMAPS.HC4", "has its own faces")] {
        let run = sandbox.run(&format!("clip {level} --steps - --solid rock --pole rope"), &good);
        let parts = ["warning", "nothing named \"rock\"", "nothing named \"rope\"", cause];
        assert!(parts.iter().all(|part| run.err.contains(part)), "{}", run.err);
        assert_eq!(run.success(), sandbox.run(&format!("clip {level} --steps -"), &good).success());
    }
    sandbox.run("info GAMEMAPS.HC4 --map 1", "").refusal(&["no level \"1\""]);
    sandbox.write("small.tmx", String::from_utf8_lossy(builtin::MEADOW).replace("=\"16\"", "=\"8\""));
    sandbox
        .run("clip small.tmx --steps - --profile keen4", &good)
        .refusal(&["small.tmx", "16 pixels, and these have 8"]);
}

#[test]
fn info_counts_the_tiles() {
    let report: Value = serde_json::from_str(&sandbox().run("info meadow.tmx --json", "").success()).unwrap();
    let found = ["kind", "width", "tile_pixels", "collision", "pole_tiles", "spawn_points"].map(|key| &report[key]);
    assert_eq!(json!(found), json!(["tile", 64, 16, "face properties", 13, 1]));
}

#[test]
fn move_plays_buttons_replays_its_own_output_and_draws() {
    let sandbox = sandbox();
    sandbox.write("<&>.tmx", builtin::MEADOW);
    let inputs = format!("left,right,jump\n0,0,0\n{}", "0,1,\n".repeat(80));
    let out = sandbox.run("move <&>.tmx --inputs - --svg run.svg", inputs).success();
    // It starts at the spawn point, and ends on top of the first hill.
    assert_eq!(out.lines().nth(1), Some("0,0,0,0,0,1408,4351,0,0,192,240,0,0,0,0,0,0"));
    assert!(out.ends_with(",3583,28,0,192,240,1,0,1,0,0,0\n"), "{out}");
    assert_eq!(sandbox.run("move meadow.tmx --inputs -", &out).success(), out);

    let picture = String::from_utf8(sandbox.read("run.svg")).unwrap();
    assert!(["&#60;&#38;&#62;.tmx", "80 moves", "pushes east", ">start<"].iter().all(|part| picture.contains(part)));
}
