//! The baseline, the history, the budgets and the report. The numbers in tests/golden are made up.

use xtask::figures::project::Project;
use xtask::figures::{Figures, Row, baseline, budgets, history, table};
use xtask::report;
use xtask::target::{Target, Unit};

const BASELINE: &str = include_str!("../golden/baseline-1.json");
const HISTORY: &str = include_str!("../golden/history-1.jsonl");
const BASELINE_2: &str = include_str!("../golden/baseline-2.json");
const HISTORY_2: &str = include_str!("../golden/history-2.jsonl");

pub(crate) fn golden() -> Figures {
    baseline::parse(BASELINE).unwrap()
}

pub(crate) fn changed(change: impl FnOnce(&mut Figures)) -> Figures {
    let mut figures = golden();
    change(&mut figures);
    figures
}

fn faults(figures: &Figures) -> String {
    [baseline::faults(&golden(), figures), budgets::no_longer_met(&golden(), figures)].concat().join("\n")
}

#[track_caller]
fn check_fails(change: impl FnOnce(&mut Figures), message: &str) {
    let faults = faults(&changed(change));
    assert!(faults.contains(message), "{faults}");
}

fn page(history: &str) -> String {
    let entries = history::parse(history).unwrap();
    let latest = report::latest(&entries);
    report::page(Some(&latest), &entries, &budgets::of(&latest))
}

#[test]
fn version_2_files_are_read_and_written_unchanged() {
    let figures = baseline::parse(BASELINE_2).unwrap();
    assert_eq!((figures.rows[0].p99, figures.rows[0].worst_row), (Some(4000), Some(17)));
    assert_eq!(baseline::to_text(&figures).unwrap(), BASELINE_2);
    assert_eq!(history::to_text(&history::parse(HISTORY_2).unwrap()).unwrap(), HISTORY_2);
}

#[test]
fn version_1_files_are_read_whole() {
    let row = &golden().rows[0];
    assert_eq!((row.target, row.unit, row.per_op, row.worst), (Target::Gba, Unit::Cycles, Some(1000.0), Some(5000)));
    assert_eq!((&*row.program, row.p99), ("hull-fixed", None));
    assert_eq!(baseline::parse(&baseline::to_text(&golden()).unwrap()).unwrap(), golden());

    let entries = history::parse(HISTORY).unwrap();
    assert_eq!((entries.len(), &*entries[1].revision, &*entries[1].date), (2, "bbbbbbb-dirty", "2001-03-22"));
    assert_eq!(history::parse(&history::to_text(&entries).unwrap()).unwrap(), entries);
}

#[test]
fn another_version_or_a_damaged_line_is_refused() {
    assert!(baseline::parse(r#"{"version":3}"#).unwrap_err().to_string().contains("version 3"));
    let error = history::parse(&format!("{HISTORY}\n{{\"version\":1,")).unwrap_err();
    assert_eq!(error.to_string(), "line 4");
}

#[test]
fn the_check_allows_two_percent_and_any_gain() {
    for mean in [1020.0, 1000.0, 500.0] {
        assert_eq!(faults(&changed(|figures| figures.rows[0].per_op = Some(mean))), "");
    }
}

#[test]
fn the_check_fails_on_each_kind_of_loss() {
    check_fails(|figures| figures.rows[0].per_op = Some(1021.0), "the mean rose by 2.1%, from 1000 to 1021");
    check_fails(|figures| figures.rows[0].worst = Some(5101), "the worst case rose");
    check_fails(|figures| figures.rows[0].stack_bytes = Some(900), "the stack rose");
    check_fails(|figures| figures.rows[0].code_bytes *= 2, "the code rose");
    check_fails(|figures| figures.rows[0].flash_bytes *= 2, "the flash rose");
    check_fails(|figures| figures.trace_code_bytes = Some(10_000), "the trace's code rose");
    check_fails(|figures| figures.rows[0].checksum = "0".into(), "the checksum was 0000abcd and is 0");
    check_fails(|figures| figures.rows[0].workload = "new".into(), "not in the baseline");
    check_fails(|figures| drop(figures.rows.remove(0)), "no longer measured");
    check_fails(|figures| figures.rows[1].per_op = Some(14_001.0), "is 14001, over its budget of 14000");
}

#[test]
fn a_game_is_held_to_its_worst_frame_its_iwram_and_a_tenth_over_rust() {
    let game = |c_mean, rust_mean, worst, iwram| {
        let row = |language, mean| Row {
            workload: format!("hull-frame-{language}"),
            per_op: Some(mean),
            worst: Some(worst),
            iwram_bytes: Some(iwram),
            ..golden().rows[0].clone()
        };
        Figures { rows: vec![row("c", c_mean), row("rust", rust_mean)], ..golden() }
    };
    let saved = baseline::parse(&baseline::to_text(&game(1050.0, 1000.0, 5000, 9000)).unwrap()).unwrap();
    let faults = |new| [baseline::faults(&saved, &new), budgets::no_longer_met(&saved, &new)].concat().join("\n");
    assert_eq!(faults(game(1050.0, 960.0, 5000, 9000)), "");
    assert!(faults(game(1050.0, 950.0, 5000, 9000)).contains("hull-frame in C, as a percentage of Rust is 110.5"));
    assert!(faults(game(1050.0, 1000.0, 5200, 9000)).contains("the worst case rose"));
    assert!(faults(game(1050.0, 1000.0, 5000, 9300)).contains("the IWRAM rose"));
}

#[test]
fn targets_that_were_not_run_are_neither_checked_nor_forgotten() {
    let gba = changed(|figures| {
        figures.rows.retain(|row| row.target == Target::Gba);
        figures.rows[0].per_op = Some(900.0);
        figures.trace_code_bytes = None;
    });
    assert_eq!(faults(&gba), "");
    assert_eq!(baseline::merge(golden(), &gba), changed(|figures| figures.rows[0].per_op = Some(900.0)));
}

#[test]
fn targets_must_agree_on_every_checksum() {
    assert!(golden().disagreements().is_empty());
    let error = changed(|figures| figures.rows[3].checksum = "1".into()).disagreements().concat();
    assert!(error.contains("wasm trace-short fixed on course (checksum only) gave 1, but gba gave 0000abcd"));
}

#[test]
fn a_missed_budget_is_shown() {
    assert_eq!(
        Vec::from_iter(budgets::of(&golden()).iter().map(|budget| budget.is_met()))[..5],
        [Some(true), Some(true), Some(false), Some(true), None]
    );
    assert!(table::all(&golden()).contains("code for the trace     | MISSED  |    9,000 |  8,192 |"));
}

#[test]
fn the_report_makes_two_percent_visible() {
    let page = page(&format!("{HISTORY}{HISTORY_2}"));
    assert!(page.contains(r#"<td>1,500<td>1,530<td><b class="worse">+2.0%</b>"#), "{page}");
    assert!(page.contains("the mean is too high") && page.contains(r#"<b class="worse">missed</b>"#), "{page}");

    // With nothing larger on its chart, such a change takes a quarter of the height.
    let page = self::page(&format!("{}\n{HISTORY_2}", HISTORY.lines().last().unwrap()));
    assert!(page.contains(r#"<g class="mean"><polyline points="4.0,30.8 196.0,22.0"/>"#), "{page}");
}

#[test]
fn the_report_shows_every_figure_of_the_baseline_whatever_the_history_holds() {
    let row = Row {
        per_op: Some(7001.0),
        p99: Some(7002),
        worst: Some(7003),
        plain_per_op: Some(7004.0),
        plain_worst: Some(7005),
        stack_bytes: Some(7006),
        code_bytes: 7007,
        flash_bytes: 7008,
        iwram_bytes: Some(7009),
        ..golden().rows[0].clone()
    };
    let saved = Figures { rows: vec![row], trace_code_bytes: Some(7010), ..golden() };
    for history in [HISTORY, ""] {
        let page = report::page(Some(&saved), &history::parse(history).unwrap(), &[]);
        let cells = "<td>7,001<td>7,002<td>7,003<td>7,004<td>7,005<td>7,006<td>7,007<td>7,008<td>7,009<td>0000abcd";
        assert!(page.contains(cells) && page.contains("7,010 bytes"), "{page}");
    }
}

#[test]
fn every_link_of_the_report_is_to_a_part_of_it() {
    let page = page(HISTORY);
    let targets: Vec<_> = page.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(targets.len() > 5 && !page.contains("src="));
    assert!(targets.iter().all(|target| page.contains(&format!("id=\"{}\"", target.strip_prefix('#').unwrap()))));
}

#[test]
fn the_report_escapes_text_from_the_history() {
    let mut hostile = HISTORY_2.replace("[\"the mean", "[\"<script>");
    for field in ["revision", "date", "rustc", "workload", "scalar", "map", "program", "checksum"] {
        hostile = hostile.replace(&format!("\"{field}\":\""), &format!("\"{field}\":\"<script>&"));
    }
    let page = page(&(hostile.clone() + &hostile.replace("1530.0", "2000.0")));
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script"));
}

#[test]
fn the_committed_files_are_whole() {
    let figures = Project::Hulltrace.baseline().unwrap().unwrap();
    assert!(figures.disagreements().is_empty());
    assert!(Target::ALL.iter().all(|&target| figures.rows.iter().any(|row| row.target == target)));
    assert!(!Project::Hulltrace.history().unwrap().is_empty());
}
