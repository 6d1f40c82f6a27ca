//! `measure` and `profile`, from the command line.

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;
use xtask::folders;

const COURSE: &str = "crates/hulltrace-maps/assets/course.bsp";
const YARD: &str = "crates/hulltrace-maps/assets/yard.wad";
const MEADOW: &str = "crates/hulltrace-maps/assets/meadow.tmx";

const TRACES: &str = "hull,x0,y0,z0,x1,y1,z1\n";
const MOVES: &str = "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z\n";

/// A folder for a test's own files. In an argument, `@` stands for it.
struct Scratch(TempDir);

/// How the xtask ended.
struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, arguments: &str, environment: &[(&str, PathBuf)]) -> Outcome {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.args(arguments.split(' ').map(|argument| argument.replace('@', &self.0.path().to_string_lossy())));
        let output = xtask.current_dir(folders::root()).envs(environment.iter().cloned()).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code(), stdout, stderr }
    }

    /// With no tool on `PATH`, so that nothing can be built or fetched.
    #[track_caller]
    fn check_refused(&self, arguments: &str, message: &str) {
        let outcome =
            self.run(arguments, &["PATH", "HULLTRACE_CROSS", "HULLTRACE_TOOLS"].map(|name| (name, self.path("own"))));
        assert!(outcome.code == Some(2) && outcome.stderr.contains(message), "{}", outcome.stderr);
    }

    #[track_caller]
    fn rows(&self, arguments: &str) -> Vec<Value> {
        let outcome = self.run(&format!("measure --json {arguments}"), &[]);
        assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
        serde_json::from_str(&outcome.stdout).unwrap()
    }
}

#[test]
fn a_table_that_does_not_suit_says_what_to_give() {
    let scratch = Scratch::new().with("traces.csv", &format!("{TRACES}1,0,0,0,1,1,1\n"));
    scratch.check_refused(&format!("measure --level {YARD} --queries @/traces.csv"), "one of `hulltrace sweep`");
    scratch.check_refused(&format!("measure --level {MEADOW} --queries @/traces.csv"), "one of `hulltrace clip`");
    scratch.check_refused(
        &format!("measure --level {COURSE} --inputs @/traces.csv"),
        "--queries one of `hulltrace trace`",
    );
    scratch.check_refused(&format!("measure --level {COURSE} --inputs @/none.csv"), "none.csv");
}

#[test]
fn an_input_is_not_written_over() {
    let scratch = Scratch::new().with("t.csv", &format!("{TRACES}1,0,0,0,1,1,1\n"));
    scratch.check_refused(
        &format!("measure --level {COURSE} --queries @/t.csv --flame @/t.csv"),
        "would replace an input",
    );
}

#[test]
fn a_bad_row_is_named() {
    let check = |flag: &str, table: String, message| {
        Scratch::new()
            .with("t.csv", &table)
            .check_refused(&format!("measure --level {COURSE} {flag} @/t.csv"), message);
    };
    check("--queries", TRACES.into(), "the table has no rows to measure");
    check("--queries", format!("{TRACES}1,0,0,0,1,1,1\n7,0,0,0,1,1,1\n"), "t.csv: line 3: column hull");
    check("--scalar fixed --queries", format!("{TRACES}1,20000,0,0,1,1,1\n"), "line 2: column x0");
    check("--inputs", format!("{MOVES}0,0,0,0,0,0,0,0,0,0,-20\n"), "line 2: the start is inside solid");
    Scratch::new()
        .with("t.csv", "left,right,jump\n-,-,-\n0,0,0\n0,1,0\n")
        .check_refused(&format!("measure --level {MEADOW} --inputs @/t.csv"), "t.csv: line 2: column left");
}

#[test]
fn a_scene_that_is_too_large_says_what_to_cut() {
    let scratch = Scratch::new().with("t.csv", &(TRACES.to_owned() + &"0,0,0,0,0,0,0\n".repeat(60_000)));
    let arguments = format!("measure --target psx --scalar fixed --level {COURSE} --queries @/t.csv");
    scratch.check_refused(&arguments, "it is too large for psx");
}

#[test]
fn a_missing_emulator_says_what_to_install() {
    let scratch = Scratch::new();
    scratch.check_refused(&format!("measure --target host --level {MEADOW}"), "`apt-get install valgrind`");
    scratch.check_refused(&format!("measure --target wasm --level {MEADOW}"), "`apt-get install nodejs`");
}

#[test]
fn a_bad_project_is_refused_before_anything_is_built() {
    let arguments = format!("measure --level {MEADOW} --project @ --check");
    Scratch::new().check_refused(&arguments, "there is nothing to check against");
    Scratch::new().with("budgets.toml", "[[budget]]\nmeen = 1\n").check_refused(&arguments, "unknown field `meen`");
    Scratch::new().check_refused(&format!("measure --level {MEADOW} --check"), "--project");
}

#[test]
fn a_file_that_is_no_gba_program_is_refused() {
    Scratch::new().check_refused(&format!("profile {COURSE}"), "it must be the ELF file that the ROM is made from");
}

/// The run itself fails unless the target's answers are the host's.
#[test]
#[ignore = "needs mGBA and the corpus: `cargo xtask setup`, HULLTRACE_CORPUS"]
fn the_deepest_real_map_is_measured_by_function() {
    let map = folders::corpus().join("bsp/maps/lq_e4m1.bsp");
    let scratch = Scratch::new();
    let rows = scratch.rows(&format!("--level {} --scalar fixed --rules halflife --flame @/stacks", map.display()));
    let [row] = &rows[..] else { panic!("{rows:?}") };
    let [mean, p99, worst] = ["per_op", "p99", "worst"].map(|key| row[key].as_f64().unwrap());
    assert!(1000.0 < mean && mean < p99 && p99 <= worst, "{row}");

    // The profile and the program's own timer count the same cycles, but for the few of each measurement.
    let functions = row["functions"].as_array().unwrap();
    let sum = |key: &str| functions.iter().map(|function| function[key].as_f64().unwrap()).sum::<f64>();
    assert!((sum("share") - 1.0).abs() < 1e-9);
    assert!((sum("cycles") / 1000.0 - mean).abs() < 100.0, "{} against {mean}", sum("cycles"));
    let stacks = fs::read_to_string(scratch.path("stacks")).unwrap();
    assert_eq!(
        stacks.lines().map(|line| line.rsplit_once(' ').unwrap().1.parse::<f64>().unwrap()).sum::<f64>(),
        sum("cycles")
    );
}

#[test]
#[ignore = "needs the emulators: `cargo xtask setup`"]
fn the_worst_row_is_the_long_trace_on_every_kind_of_counter() {
    let short = "1,-896,256,100,-896,256,101\n";
    let table = format!("{TRACES}{}1,-896,256,100,900,-300,-20\n{short}", short.repeat(300));
    let scratch = Scratch::new().with("t.csv", &table);
    let rows =
        scratch.rows(&format!("--target cortex-m0 --target n64 --scalar fixed --level {COURSE} --queries @/t.csv"));
    assert_eq!(rows.len(), 3);
    for row in &rows {
        assert!(row["ops"] == 302 && row["worst_row"] == 302 && row["p99"].as_u64() < row["worst"].as_u64(), "{row}");
        assert_eq!(row["functions"].as_array().unwrap().is_empty(), row["unit"] != "modelled cycles");
    }
}

#[test]
#[ignore = "needs the emulators: `cargo xtask setup`"]
fn each_other_kind_of_table_gives_the_hosts_answers() {
    let scratch = Scratch::new().with("sweeps.csv", "radius,height,x0,y0,z0,x1,y1,z1\n16,56,128,128,8,128,128,-8\n");
    assert_eq!(scratch.rows(&format!("--scalar f32 --level {YARD} --queries @/sweeps.csv"))[0]["ops"], 1);
    assert_eq!(scratch.rows(&format!("--scalar fixed --level {YARD} --constants friction=0.5"))[0]["ops"], 1000);
    let steps = "--level tests/fixtures/tiles/hills.tmx --queries tests/fixtures/tiles/hills.csv --profile keen4";
    assert_eq!(scratch.rows(&format!("--target psx {steps}"))[0]["workload"], "hills");
}

#[test]
#[ignore = "needs mGBA: `cargo xtask setup`"]
fn a_missed_budget_fails_the_check_and_is_recorded() {
    let scratch = Scratch::new().with("budgets.toml", "[[budget]]\nworst = 100\n");
    let outcome =
        scratch.run(&format!("measure --level {MEADOW} --constants gravity=3 --project @ --check --record"), &[]);
    assert!(outcome.code == Some(1) && outcome.stdout.contains("MISSED"), "{}", outcome.stderr);
    assert!(fs::read_to_string(scratch.path("history.jsonl")).unwrap().contains("over its budget of 100"));
}

#[test]
#[ignore = "needs mGBA: `cargo xtask setup`"]
fn a_profile_of_any_program_accounts_for_every_cycle() {
    xtask::rom::game().unwrap();
    let elf = folders::cross().join("armv4t-none-eabi/release/hulltrace-game.elf");
    let outcome =
        Scratch::new().run(&format!("profile {} --keys none:130,right+a:20 --skip 130 --json", elf.display()), &[]);
    let functions: Vec<Value> = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let cycles: u64 = functions.iter().map(|function| function["cycles"].as_u64().unwrap()).sum();
    assert!(cycles.abs_diff(20 * 280_896) < 1000, "{cycles}");
    assert!(functions.iter().any(|function| function["name"].as_str().unwrap().contains("hulltrace::movement")));
}
