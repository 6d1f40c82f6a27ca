//! The baseline, the history, the budgets and the report. The numbers in tests/golden are made up.

use xtask::figures::{Figures, baseline, budgets, history, table};
use xtask::target::{Target, Unit};
use xtask::{folders, report};

const BASELINE: &str = include_str!("../golden/baseline-1.json");
const HISTORY: &str = include_str!("../golden/history-1.jsonl");

fn golden() -> Figures {
    baseline::parse(BASELINE).unwrap()
}

fn changed(change: impl FnOnce(&mut Figures)) -> Figures {
    let mut figures = golden();
    change(&mut figures);
    figures
}

#[track_caller]
fn check_fails(change: impl FnOnce(&mut Figures), message: &str) {
    let error = baseline::check(&golden(), &changed(change)).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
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
        baseline::check(&golden(), &changed(|figures| figures.rows[0].per_op = Some(mean))).unwrap();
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
    check_fails(|figures| figures.rows[1].per_op = Some(14_001.0), "the budget of 14000 is no longer met");
}

#[test]
fn targets_that_were_not_run_are_neither_checked_nor_forgotten() {
    let gba = changed(|figures| {
        figures.rows.retain(|row| row.target == Target::Gba);
        figures.rows[0].per_op = Some(900.0);
        figures.trace_code_bytes = None;
    });
    baseline::check(&golden(), &gba).unwrap();
    assert_eq!(baseline::merge(golden(), &gba), changed(|figures| figures.rows[0].per_op = Some(900.0)));
}

#[test]
fn targets_must_agree_on_every_checksum() {
    golden().check_agreement().unwrap();
    let error = changed(|figures| figures.rows[3].checksum = "1".into()).check_agreement().unwrap_err().to_string();
    assert!(error.contains("wasm trace-short fixed on course (checksum only) gave 1, but gba gave 0000abcd"));
}

#[test]
fn a_missed_budget_is_shown() {
    assert_eq!(
        budgets::of(&golden()).map(|budget| budget.is_met())[..5],
        [Some(true), Some(true), Some(false), Some(true), None]
    );
    assert!(table::all(&golden()).contains("code for the trace     | MISSED  |    9,000 |  8,192 |"));
}

#[test]
fn the_report_draws_each_revision() {
    let page = report::page(&history::parse(HISTORY).unwrap());
    assert!(page.contains(r#"<polyline points="4.0,4.0 236.0,11.0"/>"#), "{page}");
    assert!(page.contains("<td>1,500<td>-25.0%"), "{page}");
    assert!(!page.contains("src=") && !page.contains("href="));
}

#[test]
fn the_report_escapes_text_from_the_history() {
    let mut hostile = HISTORY.to_owned();
    for field in ["revision", "date", "rustc", "workload", "scalar", "map"] {
        hostile = hostile.replace(&format!("\"{field}\":\""), &format!("\"{field}\":\"<script>&"));
    }
    let page = report::page(&history::parse(&hostile).unwrap());
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script"));
}

#[test]
fn the_committed_files_are_whole_and_the_manual_shows_the_baseline() {
    let figures = baseline::load().unwrap();
    figures.check_agreement().unwrap();
    assert!(Target::ALL.iter().all(|&target| figures.rows.iter().any(|row| row.target == target)));
    let manual = folders::read(&folders::root().join("docs/targets.md")).unwrap();
    assert_eq!(baseline::show_in(&manual, &figures).unwrap(), manual);
    assert!(!history::load(&history::path()).unwrap().is_empty());
}
