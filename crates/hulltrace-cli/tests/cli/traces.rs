//! `trace`, `bench` and `info`.

use crate::Sandbox;
use hulltrace_tests::data::{REAL_MAPS, corpus, fixture, own_map, parse_rows, real_map};
use hulltrace_tests::raw_map::RawMap;
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};

fn vectors() -> String {
    std::fs::read_to_string(fixture("vectors/course.trace.csv")).unwrap()
}

#[test]
fn trace_reproduces_a_vector_file_byte_for_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("queries.csv", vectors());
    for options in ["--queries -", "--queries queries.csv --batch", "--queries queries.csv --budget 0"] {
        assert!(sandbox.run(&format!("trace course.bsp {options}"), vectors()).success() == vectors(), "{options}");
    }
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn trace_reproduces_the_corpus_byte_for_byte() {
    let sandbox = Sandbox::new();
    let goldsrc = REAL_MAPS.map(|map| (map, "trace", "goldsrc"));
    for (map, kind, profile) in goldsrc.into_iter().chain([("lq_e4m1", "qw", "quakeworld")]) {
        sandbox.write("map", real_map(map));
        let expected = std::fs::read_to_string(corpus(&format!("bsp/vectors/{map}.{kind}.csv"))).unwrap();
        assert!(
            sandbox.run(&format!("trace map --queries - --placement drawn --profile {profile}"), &expected).success()
                == expected,
            "{map}"
        );
    }
}

#[test]
fn fixed_point_output_reads_back_to_the_same_answers() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("trace course.bsp --queries - --scalar fixed", vectors()).success();
    assert!(first != vectors() && first.lines().count() == vectors().lines().count());
    assert!(sandbox.run("trace course.bsp --queries - --scalar fixed", &first).success() == first);
}

#[test]
fn options_choose_the_entities_and_the_columns() {
    let sandbox = Sandbox::new();
    let mut map = RawMap::parse(&own_map("course"));
    map.entities = String::from_utf8(map.entities).unwrap().replace("func_wall", "func_train").into();
    sandbox.write("trains.bsp", map.bytes());
    let answer = |line: &str| {
        parse_rows(&sandbox.run(line, "hull,x0,y0,z0,x1,y1,z1\n1,128,288,300,128,288,0").success()).remove(0)
    };
    assert_eq!(answer("trace course.bsp --queries -")["model"], 2.0);
    assert_eq!(answer("trace course.bsp --queries - --world-only")["model"], 0.0);
    assert_eq!(answer("trace trains.bsp --queries -")["model"], 2.0);
    assert_eq!(answer("trace trains.bsp --queries - --placement drawn")["model"], 0.0);

    let row = answer("trace trains.bsp --queries - --placement drawn --solid func_train --details");
    assert_eq!((row["model"], row["in_open"], row["in_water"]), (2.0, 1.0, 0.0));
    assert_eq!(map.planes[map.clip_nodes[row["clip_node"] as usize].plane as usize].dist, row["dist"]);
}

#[test]
fn the_entity_profiles_report_the_flags_of_a_miss() {
    let sandbox = Sandbox::new();
    for profile in ["netquake", "goldsrc-entity"] {
        let line = format!("trace course.bsp --queries - --profile {profile}");
        let output = sandbox.run(&line, "hull,x0,y0,z0,x1,y1,z1\n1,-896,256,100,-896,256,50").success();
        assert!(output.ends_with(
            "all_solid,model,in_open,in_water\n1,-896,256,100,-896,256,50,1,-896,256,50,0,0,0,0,0,0,-1,1,0\n"
        ));
    }
}

#[test]
fn each_row_on_a_pipe_is_answered_before_the_next_is_read() {
    let sandbox = Sandbox::new();
    let mut process = sandbox.command("trace course.bsp --queries -").spawn().unwrap();
    let (mut input, mut output) =
        (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()).lines());
    for line in vectors().lines().take(3) {
        write!(input, "{line}\r\n").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), line);
    }
    // Closing the output early is no error either.
    drop(output);
    writeln!(input, "1,0,0,0,0,0,0").unwrap();
    drop(input);
    assert!(process.wait().unwrap().success());
}

#[test]
fn the_checksum_follows_the_answers_and_nothing_else() {
    let sandbox = Sandbox::new();
    let checksum = |options: &str| {
        let report = sandbox.run(&format!("bench course.bsp --queries - --json {options}"), vectors()).success();
        let report: Value = serde_json::from_str(&report).unwrap();
        assert!(report["ns_per_trace"].as_f64().unwrap() > 0.0 && report["queries"] == 1500);
        report["checksum"].as_str().unwrap().to_string()
    };
    let plain = checksum("--repeat 1");
    for same in ["--repeat 2", "--repeat 1 --batch", "--repeat 1 --budget 0"] {
        assert_eq!(checksum(same), plain);
    }
    for other in ["--world-only", "--scalar fixed", "--profile quakeworld"] {
        assert_ne!(checksum(&format!("--repeat 1 {other}")), plain);
    }
    assert!(
        sandbox
            .run("bench course.bsp --queries - --repeat 1", vectors())
            .success()
            .contains(&format!("checksum: {plain}"))
    );
    sandbox.run("bench course.bsp --queries -", "hull,x0,y0,z0,x1,y1,z1").refusal(&["no queries"]);
}

#[test]
fn info_gives_counts_memory_and_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.bsp", [own_map("course"), vec![7; 9]].concat());
    let run = sandbox.run("info odd.bsp --json --budget 50000", "");
    assert!(run.err.starts_with("warning: odd.bsp: file: 9 trailing bytes"), "{}", run.err);
    let report: Value = serde_json::from_str(&run.success()).unwrap();
    assert_eq!([&report["clip_nodes"], &report["models"], &report["solid_entities"]], [419, 4, 2]);
    assert!((1..=50_000).contains(&report["index_bytes"].as_u64().unwrap()));
    assert_eq!(report["warnings"].as_array().unwrap().len(), 1);
    assert!(
        sandbox
            .run("info course.bsp", "")
            .success()
            .starts_with("kind            hull\nformat          BSP 30 (GoldSrc)\n")
    );
}

#[test]
fn a_bad_level_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.bsp", &own_map("course")[..5000]);
    sandbox.run("info cut.bsp", "").refusal(&["cut.bsp", "lump", "truncated"]);
    sandbox.run("trace no\x1B[2Jne.bsp --queries -", "").refusal(&[r"no\u{1b}[2Jne.bsp"]);

    let mut quake = RawMap { version: hulltrace_tests::raw_map::QUAKE, ..RawMap::parse(&own_map("course")) };
    quake.models.iter_mut().for_each(|model| model.roots[3] = 0);
    sandbox.write("quake.bsp", quake.bytes());
    for command in ["trace", "trace --batch", "bench"] {
        let table = "hull,x0,y0,z0,x1,y1,z1\n1,0,0,0,0,0,0\n\n3,0,0,0,0,0,0\n";
        sandbox
            .run(&format!("{command} quake.bsp --placement drawn --queries -"), table)
            .refusal(&["line 4", "no hull 3"]);
    }
}
