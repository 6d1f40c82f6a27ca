//! The commands on Doom levels.

use crate::Sandbox;
use hulltrace_maps::builtin::YARD;
use hulltrace_tests::sector::draft::{Draft, wad};
use serde_json::Value;

const HEADER: &str = "radius,height,x0,y0,z0,x1,y1,z1\n";

/// Onto the floor, into a wall, at the fence, onto a barrel, a ray through the fence, and from outside.
const QUERIES: &str = "16,56,128,128,64,128,128,-64\n16,56,80,128,0,-48,128,0\n16,56,384,144,0,384,272,0\n\
                       16,56,1152,256,106,1152,256,-22\n0,0,384,144,9,384,272,9\n16,56,-99,500,0,99,500,0\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("yard.wad", YARD);
    sandbox
}

/// Each row from its `first` column on.
fn tails(out: &str, first: usize) -> Vec<&str> {
    out.lines().map(|row| row.splitn(first + 1, ',').last().unwrap()).collect()
}

#[test]
fn sweep_answers_each_row() {
    let (sandbox, table) = (sandbox(), format!("{HEADER}{QUERIES}"));
    let out = sandbox.run("sweep yard.wad --queries - --details", &table).success();
    let expected = [
        "toi,nx,ny,nz,kind,x,y,z,body",
        "0.499755859,0,0,1,floor,128,128,0.03125,floor 0",
        "0.499755859,1,0,0,wall,16.03125,128,0,line 0",
    ];
    assert_eq!(tails(&out, 8)[..3], expected);
    for (flags, kinds) in [
        ("--scalar fixed", "floor wall wall floor none solid"),
        ("--geometry-only", "floor wall none floor none solid"),
        ("--class missile", "floor wall none floor none solid"),
    ] {
        let out = sandbox.run(&format!("sweep yard.wad --queries - {flags}"), &table).success();
        assert_eq!(tails(&out, 12)[1..].join(" "), kinds, "{flags}");
        assert_eq!(tails(&out, 8)[4].starts_with("0.49"), flags != "--geometry-only", "the barrel is a thing");
    }
    let saved = format!("\u{FEFF}Moves\r\n{}", table.to_uppercase().replace(',', ";").replace('\n', "\r\n\r\n"));
    assert_eq!(sandbox.run("sweep yard.wad --queries - --details", saved).success(), out);
}

#[test]
fn bad_input_names_its_place() {
    let sandbox = sandbox();
    let refused = |line: &str, row: &str, parts| sandbox.run(line, format!("{HEADER}{row}\n")).refusal(parts);
    refused("sweep yard.wad --queries -", "-1,56,0,0,0,0,0,0", &["line 2", "column radius", "negative"]);
    refused("sweep yard.wad --queries - --scalar fixed", "1,1,0,0,0,2e4,0,0", &["line 2", "column x1", "range"]);
    refused("sweep yard.wad --queries - --map E1M1", "", &["yard.wad", "no map \"E1M1\"", "MAP01"]);
    refused("sweep yard.wad --queries - --profile goldsrc", "", &["no profile goldsrc"]);
    refused("sweep course.bsp --queries -", "", &["course.bsp", "hull level"]);
    sandbox.write("cut.wad", &YARD[..99]);
    refused("info cut.wad", "", &["cut.wad", "directory", "truncated"]);
    let inside = "yaw,forward,side,x,y,z\n0,0,0,128,128,-5\n";
    sandbox.run("move yard.wad --inputs -", inside).refusal(&["line 2", "inside solid: floor 0"]);
    let blank = "yaw,forward,side,x,y,z\n,,,128,128,0\n,50,0\n";
    sandbox.run("move yard.wad --inputs -", blank).refusal(&["line 3", "column yaw has no value"]);
}

#[test]
fn info_lists_the_maps_and_the_others_ask_for_one() {
    let (sandbox, lumps) = (sandbox(), Draft::room([0, 0], [64, 64]).lumps(false));
    sandbox.write("two.wad", wad(&[&lumps[..], &[("MAP02", vec![])], &lumps[1..]].concat()));
    let info = |line: &str| serde_json::from_str::<Value>(&sandbox.run(line, "").success()).unwrap();
    let (two, yard) = (info("info two.wad --json"), info("info yard.wad --json"));
    assert_eq!([&two["map"], &two["maps"][1], &two["format"], &yard["format"]], ["MAP01", "MAP02", "Doom", "UDMF"]);
    assert_eq!([&two["lines"], &yard["polyobjects"], &yard["3d_floors"]], [4, 3, 1]);
    sandbox.run("bake two.wad -o out", "").refusal(&["two.wad", "choose one of MAP01, MAP02"]);
}

#[test]
fn a_baked_level_gives_the_same_answers() {
    let (sandbox, table) = (sandbox(), format!("{HEADER}{QUERIES}"));
    sandbox.run("bake yard.wad -o yard.baked --scalar fixed", "").success();
    let answers = |level| sandbox.run(&format!("sweep {level} --queries - --scalar fixed"), &table).success();
    assert_eq!(answers("yard.baked"), answers("yard.wad"));
    sandbox.run("sweep yard.baked --queries -", &table).refusal(&["pass --scalar fixed"]);
    sandbox.run("bake yard.wad -o yard.baked --budget 99", "").refusal(&["the budget is 99"]);
    assert!(sandbox.run("info yard.baked --scalar fixed", "").success().contains("baked sector level"));
}

#[test]
fn move_opens_the_door_and_draws_the_path() {
    let sandbox = sandbox();
    sandbox.write("<yard>.wad", YARD);
    let inputs = format!("yaw,forward,side,use,x,y,z\n0,0,0,0,1240,512,0\n0,0,0,1\n{}", "0,50,0\n".repeat(60));
    let out = sandbox.run("move <yard>.wad --inputs - --svg path.svg", inputs).success();
    let rows = tails(&out, 8);
    assert_eq!((rows.len(), rows[2]), (63, "1240,512,0,0,0,0,1,0,0,1,use:7:front"));
    assert!(rows[62].split(',').next().unwrap().parse::<f32>().unwrap() > 1500.0);
    let svg = String::from_utf8(sandbox.read("path.svg")).unwrap();
    assert!(svg.contains("&#60;yard&#62;.wad MAP01") && svg.contains("61 tics"));
    assert_eq!(sandbox.run("move yard.wad --inputs -", &out).success(), out, "its output is its input");
}

#[test]
fn the_game_and_the_mode_can_be_chosen() {
    let sandbox = sandbox();
    let mut draft = Draft::room([0, 0], [512, 512]);
    draft.thing(16, [256, 256]).set("bits", 4);
    sandbox.write("room.wad", wad(&draft.lumps(false)));
    for (flags, game, solid) in [("", "Doom", 1), (" --game heretic", "Heretic", 0), (" --mode easy", "Doom", 0)] {
        let info: Value =
            serde_json::from_str(&sandbox.run(&format!("info room.wad --json{flags}"), "").success()).unwrap();
        assert_eq!((&info["game"], &info["solid_things"]), (&game.into(), &solid.into()), "{flags}");
    }
}

#[test]
fn an_archive_is_listed_and_its_maps_are_played() {
    use hulltrace_tests::archive::{pak, pk3};
    let sandbox = sandbox();
    let course = sandbox.read("course.bsp");
    sandbox.write("mod.pk3", pk3(&[("maps/yard.wad", YARD)], true));
    sandbox.write("pak0.pak", pak(&[("maps/start.bsp", &course), ("maps/e1m1.bsp", &course)]));
    let table = format!("{HEADER}{QUERIES}");
    let [packed, plain] =
        ["mod.pk3", "yard.wad"].map(|file| sandbox.run(&format!("sweep {file} --queries -"), &table).success());
    assert_eq!(packed, plain);

    let info: Value = serde_json::from_str(&sandbox.run("info pak0.pak --json", "").success()).unwrap();
    assert_eq!((&info["map"], &info["maps"]), (&"start".into(), &serde_json::json!(["start", "e1m1"])));
    let drop = "hull,x0,y0,z0,x1,y1,z1\n1,-896,256,100,-896,256,-28\n";
    let [packed, plain] = ["pak0.pak --map e1m1", "course.bsp"]
        .map(|file| sandbox.run(&format!("trace {file} --queries -"), drop).success());
    assert_eq!(packed, plain);
    sandbox.run("trace pak0.pak --queries -", drop).refusal(&["pak0.pak", "choose one of start, e1m1"]);
}
