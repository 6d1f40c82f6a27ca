//! `move` and `seams`.

use crate::Sandbox;
use hulltrace_tests::data::{fixture, own_map, parse_rows};
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::replay::Replay;
use serde_json::Value;

const INPUTS: &str =
    "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z\n0,0,0,0,0,0,0,0,-896,256,36.03125\n10,0,90,250,0,0,1,0,,,\n";

fn recorded(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("replays/{name}.csv"))).unwrap()
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["pixelwalk", "pixelwalk_rounding", "pixelwalk_swapped"] {
        sandbox.write(&format!("{name}.bsp"), own_map(name));
    }
    sandbox
}

#[test]
fn move_reproduces_every_replay_from_its_inputs_alone() {
    let sandbox = sandbox();
    for replay in Replay::all() {
        let inputs_only = |(number, line): (usize, &str)| {
            line.split(',').take(if number < 2 { 17 } else { 8 }).collect::<Vec<_>>().join(",") + "\n"
        };
        let inputs: String = recorded(&replay.name).lines().enumerate().map(inputs_only).collect();
        let out = sandbox.run(&format!("move {}.bsp --inputs - --budget 0", replay.map()), inputs).success();
        assert!(
            parse_rows(&out) == replay.rows && out.lines().next() == recorded(&replay.name).lines().next(),
            "{}",
            replay.name
        );
    }
}

#[test]
fn move_reproduces_the_other_rules_and_their_columns() {
    let sandbox = sandbox();
    for replay in Replay::of_other_rules() {
        let recorded = std::fs::read_to_string(fixture(&format!("rules-replays/{}.csv", replay.name))).unwrap();
        let without_state = |(number, line): (usize, &str)| {
            let is_input = |column| number < 2 || !((8..17).contains(&column) || column >= 25);
            let cells = line.split(',').enumerate().map(|(column, cell)| if is_input(column) { cell } else { "" });
            cells.collect::<Vec<_>>().join(",") + "\n"
        };
        let inputs: String = recorded.lines().enumerate().map(without_state).collect();
        let rules = replay.rules().name();
        let profile = if rules == "quakeworld" { rules } else { "goldsrc" };
        let line = format!("move {}.bsp --inputs - --budget 0 --rules {rules} --profile {profile}", replay.map());
        let out = sandbox.run(&line, inputs).success();
        assert!(parse_rows(&out) == replay.rows && out.lines().next() == recorded.lines().next(), "{}", replay.name);
    }
}

#[test]
fn one_optional_column_brings_its_group_and_a_blank_scale_stays() {
    let inputs = "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,gravity,base_x,push_z\n\
        0,,,,,,,,-896,256,300,0.5,200\n10,0,0,0,0,0,0,0\n10,0,0,0,0,0,0,0,,,,,,30000\n";
    for scalar in ["f32", "fixed"] {
        let out = Sandbox::new().run(&format!("move course.bsp --inputs - --scalar {scalar}"), inputs).success();
        let rows = parse_rows(&out);
        assert_eq!([rows[1]["gravity"], rows[1]["friction"], rows[1]["base_x"]], [0.5, 1.0, 0.0]);
        assert_eq!([rows[1]["vx"], rows[1]["vz"], rows[2]["vz"]].map(f32::round), [201.0, -4.0, 292.0]);
    }
}

#[test]
fn a_bad_or_ignored_optional_column_is_named() {
    let sandbox = Sandbox::new();
    let with = |column: &str, value: &str| {
        INPUTS.replace(",z\n", &format!(",z,{column}\n")).replace(",,,\n", &format!(",,,,{value}\n"))
    };
    for (column, value, range) in [
        ("gravity", "800", "from -64 to 64"),
        ("friction", "-1", "from 0 to 64"),
        ("max_speed", "5000", "from 0 to 4096"),
        ("belt_y", "40000", "from -32767 to 32767"),
        ("long_jump", "2", "from 0 to 1"),
    ] {
        sandbox.run("move course.bsp --inputs - --budget 0", with(column, value)).refusal(&["line 3", column, range]);
    }
    let run = sandbox.run("move course.bsp --inputs - --budget 0 --rules quakeworld", with("push_x", "100"));
    assert!(run.code == 0 && run.err.contains("line 3: the quakeworld rules ignore push"), "{}", run.err);
}

#[test]
fn seams_follows_the_rules_and_its_replays_play_under_them() {
    let sandbox = sandbox();
    let scan = "seams pixelwalk.bsp --format json --replays out --rules quakeworld";
    let seams: Vec<Value> = serde_json::from_str(&sandbox.run(scan, "").success()).unwrap();
    assert!(seams.len() == 2 && seams.iter().all(|seam| seam["hull"] == 1), "{seams:?}");
    let played = sandbox.run("move pixelwalk.bsp --inputs out/seam-1.csv --rules quakeworld", "").success();
    assert_eq!(played.as_bytes(), sandbox.read("out/seam-1.csv"));
    assert!((136.0..136.04).contains(&parse_rows(&played).last().unwrap()["z"]));
}

#[test]
fn the_first_row_may_give_a_velocity_and_a_stance() {
    let inputs =
        "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,vx,ducked\n0,,,,,,,,-896,256,300,100,1\n10,0,0,0,0,0,0,1\n";
    let row = parse_rows(&Sandbox::new().run("move course.bsp --inputs -", inputs).success()).remove(1);
    assert_eq!([row["x"], row["vx"], row["vz"], row["ducked"]], [-895.0, 100.0, -8.0, 1.0]);
}

#[test]
fn a_bad_replay_is_named_by_row_and_cause() {
    let sandbox = Sandbox::new();
    for (from, to, parts) in [
        ("yaw,", "turn,", ["line 1", "missing column yaw"]),
        ("10,0,90", "10,0,NaN", ["line 3", "column yaw: \"NaN\" is not finite"]),
        ("10,0,90", "10,inf,90", ["line 3", "column pitch"]),
        ("10,0,90", "0,0,90", ["line 3", "column msec"]),
        ("10,0,90", "1001,0,90", ["line 3", "from 1 to 1000"]),
        ("250", "5000", ["line 3", "beyond 4096"]),
        ("0,1,0,,,", "0,2,0,,,", ["line 3", "column jump"]),
        ("36.03125", "20", ["line 2", "the start is inside solid: the world"]),
        ("-896,256,36.03125", "0,288,150", ["line 2", "inside solid: model 2"]),
        ("z\n0,", "z\n10,", ["line 2", "must be 0"]),
        ("-896", "", ["line 2", "column x has no value"]),
    ] {
        sandbox.run("move course.bsp --inputs - --budget 0", INPUTS.replace(from, to)).refusal(&parts);
    }
    sandbox.run("move course.bsp --inputs -", INPUTS.lines().next().unwrap()).refusal(&["no rows"]);
    sandbox.write("inputs.csv", INPUTS);
    sandbox.run("move course.bsp --inputs inputs.csv --svg inputs.csv", "").refusal(&["would replace an input"]);
}

#[test]
fn seams_prints_each_format_and_denies() {
    let sandbox = sandbox();
    let csv = sandbox.run("seams pixelwalk.bsp --all --format csv", "").success();
    let leading = |text: &str| {
        let mut rows: Vec<_> =
            text.lines().map(|line| line.split(',').take(11).collect::<Vec<_>>().join(",")).collect();
        rows.sort();
        rows
    };
    assert_eq!(leading(&csv), leading(&recorded("pixelwalk.seams")));

    let json: Value = serde_json::from_str(&sandbox.run("seams pixelwalk.bsp --format json", "").success()).unwrap();
    assert_eq!((json.as_array().unwrap().len(), json[2]["drops"].to_string()), (3, "[1,4,9,36,81]".into()));

    let denied = sandbox.run("seams pixelwalk.bsp --deny", "");
    assert!(
        denied.code == 1 && denied.out.contains("spoiled by rounding: 16 25") && denied.err.contains("scanning: 100%")
    );
    for line in ["seams pixelwalk_swapped.bsp --deny --all", "seams pixelwalk.bsp --deny --profile robust"] {
        assert!(!sandbox.run(line, "").success().contains("  holds"), "{line}");
    }
}

#[test]
fn the_replays_of_a_scan_play_into_a_pixelwalk() {
    let sandbox = sandbox();
    for scalar in ["f32", "fixed"] {
        let report =
            sandbox.run(&format!("seams course.bsp --format json --replays out --scalar {scalar}"), "").success();
        let seams: Vec<Value> = serde_json::from_str(&report).unwrap();
        assert_eq!(seams.len(), 4);
        for seam in seams {
            let file = format!("out/seam-{}.csv", seam["seam"]);
            let played = |options| {
                sandbox
                    .run(&format!("move course.bsp --inputs {file} --scalar {scalar} --profile {options}"), "")
                    .success()
            };
            assert_eq!(played("goldsrc").as_bytes(), sandbox.read(&file));
            let z = seam["z"].as_f64().unwrap() as f32;
            let [rows, robust] = ["goldsrc", "robust"].map(|profile| parse_rows(&played(profile)));
            assert!(rows[0]["z"] > z + 1.0 && robust.last().unwrap()["z"] < z - 1.0);
            assert!(rows.iter().rev().take(20).all(|row| (z..z + 0.04).contains(&row["z"]) && row["on_ground"] == 0.0));
        }
    }
}

#[test]
fn pictures_show_the_subject_and_keep_a_name_as_text() {
    let sandbox = sandbox();
    sandbox.write("<b>&.bsp", own_map("pixelwalk"));
    sandbox.run("seams <b>&.bsp --svg seams.svg", "").success();
    sandbox.run("move <b>&.bsp --inputs - --svg path.svg", recorded("pixelwalk.success")).success();
    sandbox
        .run("move pixelwalk_swapped.bsp --inputs - --svg miss.svg", recorded("pixelwalk_swapped.swapped"))
        .success();
    let [seams, path, miss] =
        ["seams.svg", "path.svg", "miss.svg"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    assert!(
        [&seams, &path]
            .iter()
            .all(|svg| svg.contains("&#60;b&#62;&#38;.bsp") && !svg.contains("<b>") && !svg.contains("NaN"))
    );
    assert!(seams.matches("<circle").count() == 3 && seams.contains("falls of 1, 4, 9, 36, 81 land"));
    assert!(path.contains("held on a seam") && !miss.contains("held on a seam"));
}

#[test]
fn info_warns_of_spawn_points_inside_solid() {
    let sandbox = Sandbox::new();
    let mut map = RawMap::parse(&own_map("course"));
    for origin in ["-896 0 35.5", "-896 0 30", "0 288 150"] {
        map.entity(&[("classname", "info_player_deathmatch"), ("origin", origin)]);
    }
    sandbox.write("spawns.bsp", map.bytes());
    let report: Value = serde_json::from_str(&sandbox.run("info spawns.bsp --json", "").success()).unwrap();
    let expected = [
        "the spawn point at (-896, 0, 30) is inside solid: model 0",
        "the spawn point at (0, 288, 150) is inside solid: model 2",
    ];
    assert_eq!(report["warnings"], Value::from(expected.to_vec()));
}
