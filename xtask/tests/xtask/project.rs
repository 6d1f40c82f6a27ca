//! A game's own budgets, baseline and history, and the comparison of two results.

use crate::figures::{changed, golden};
use std::fs;
use tempfile::TempDir;
use xtask::figures::project::{Findings, Keeping, Project};
use xtask::figures::{Figures, baseline, limits};
use xtask::{compare, folders};

const CHECK: Keeping = Keeping { check: true, save_baseline: false, record: true };
const SAVE: Keeping = Keeping { check: false, save_baseline: true, record: false };

fn project(budgets: &str) -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("budgets.toml"), budgets).unwrap();
    let project = Project::Game(folder.path().into());
    (folder, project)
}

/// The faults that a check finds, which must be those that it records.
fn faults(project: &Project, figures: &Figures) -> Vec<String> {
    let outcome = project.keep(figures, CHECK);
    let entry = project.history().unwrap().pop().unwrap();
    assert_eq!(&entry.figures, figures);
    assert_eq!(outcome.is_err_and(|error| error.is::<Findings>()), !entry.faults.is_empty());
    entry.faults
}

#[test]
fn a_budget_applies_to_the_rows_that_it_names() {
    let (_folder, project) = project("\u{FEFF}[[budget]]\r\ntarget = 'gba'\r\nmean = 1_000\r\nworst = 40_000\r\n");
    let expected = "gba player-frame fixed on course (cycles): mean is 14000, over its budget of 1000";
    assert_eq!(faults(&project, &golden()), [expected]);
    assert!(faults(&project, &changed(|figures| figures.rows[1].per_op = Some(1000.0))).is_empty());
    assert_eq!(project.history().unwrap().len(), 2);
}

#[test]
fn a_check_that_compares_nothing_fails() {
    let (_folder, project) = project("[[budget]]\nworkload = 'misspelt'\nmean = 1\n");
    assert_eq!(faults(&project, &golden()), ["no budget applies to this run, and there is no baseline"]);
}

#[test]
fn saving_the_baseline_is_advised_only_where_it_would_help() {
    let (_folder, project) = project("[[budget]]\nmean = 1\n");
    let advises = |figures: &Figures| project.keep(figures, CHECK).unwrap_err().to_string().contains("--save-baseline");
    project.keep(&golden(), SAVE).unwrap();
    assert!(!advises(&golden()));
    assert!(advises(&changed(|figures| figures.rows[0].worst = Some(6000))));
}

#[test]
fn a_saved_baseline_is_checked_against() {
    let (_folder, project) = project("");
    project.keep(&golden(), SAVE).unwrap();
    assert!(faults(&project, &golden()).is_empty());
    let slower = changed(|figures| figures.rows[0].worst = Some(6000));
    assert!(faults(&project, &slower)[0].ends_with("the worst case rose by 20.0%, from 5000 to 6000"));
}

#[test]
fn figures_on_which_targets_disagree_are_not_saved() {
    let (_folder, project) = project("");
    assert!(project.keep(&changed(|figures| figures.rows[3].checksum = "1".into()), SAVE).is_err());
    assert_eq!(project.baseline().unwrap(), None);
}

#[test]
fn a_bad_budget_is_named() {
    let error = |text| limits::parse(text).unwrap_err().to_string();
    assert!(error("[[budget]]\ntarget = 'gba'\n").starts_with("budget 1 limits nothing"));
    assert!(error("[[budget]]\ntarget = 'gbc'\nmean = 1\n").contains("unknown variant `gbc`"));
    assert!(error("version = 2\nother = 1\n").contains("version 2"));
}

#[test]
fn budgets_of_version_1_are_read() {
    let (_folder, project) = project(include_str!("../golden/budgets-1.toml"));
    assert!(faults(&project, &golden()).is_empty());
    assert_eq!(faults(&project, &changed(|figures| figures.rows[0].worst = Some(5001))).len(), 1);
}

#[test]
fn the_example_budgets_are_read() {
    let text = folders::read(&folders::targets().join("examples/measure/budgets.toml")).unwrap();
    assert_eq!(limits::parse(&text).unwrap().against(&golden()).len(), 7);
}

#[test]
fn a_comparison_lists_only_what_differs() {
    let new = changed(|figures| {
        figures.rows[0].per_op = Some(1030.0);
        figures.rows[0].stack_bytes = Some(400);
        figures.rows[3].map = "a|<b>".into();
    });
    let old = compare::parse(&baseline::to_text(&golden()).unwrap()).unwrap();
    let new = compare::parse(&serde_json::to_string(&new.rows).unwrap()).unwrap();
    let expected = r"| Target | Unit          | Map      | Workload    | Scalar | Figure |   Old |   New |    Change |
| ------ | ------------- | -------- | ----------- | ------ | ------ | ----: | ----: | --------: |
| gba    | cycles        | course   | trace-short | fixed  | mean   | 1,000 | 1,030 | **+3.0%** |
| gba    | cycles        | course   | trace-short | fixed  | stack  |   800 |   400 |    -50.0% |
| wasm   | checksum only | a\|\<b\> | trace-short | fixed  | mean   |     - |     - |       new |
| wasm   | checksum only | course   | trace-short | fixed  | mean   |     - |     - |   not run |

Unchanged: 2 of 4 rows.
";
    assert_eq!(compare::differences(&old, &new), expected);
}
