//! The committed figures that `--check` compares with, and that the manual shows.

use super::{Figures, Row, VERSION, Versioned, budgets, parse_versioned, table};
use crate::folders;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// How much worse than the baseline a figure may be, in percent.
const TOLERANCE: f64 = 2.0;

/// The lines of docs/targets.md between which the baseline is shown.
const MARKS: [&str; 2] = ["<!-- figures: written by `cargo xtask cycles --save-baseline` -->\n", "<!-- end -->\n"];

fn path() -> PathBuf {
    folders::targets().join("baseline.json")
}

/// Reads the committed baseline.
pub fn load() -> Result<Figures> {
    parse(&folders::read(&path())?).with_context(|| format!("cannot use {}", path().display()))
}

/// Reads the text of a baseline.
pub fn parse(text: &str) -> Result<Figures> {
    let mut figures: Figures = parse_versioned(text)?;
    figures.name_programs();
    Ok(figures)
}

/// The text of a baseline: JSON with one row on each line, so that it diffs well.
pub fn to_text(figures: &Figures) -> Result<String> {
    let json = serde_json::to_string(&Versioned { version: VERSION, value: figures })?;
    // A quote inside a string is escaped, so this matches only the start of a row.
    Ok(json.replace(r#"{"target":"#, "\n{\"target\":") + "\n")
}

/// Puts `figures` in the baseline and the manual. Runs that they lack keep their old figures.
pub fn save(figures: &Figures) -> Result<()> {
    let merged = merge(if path().exists() { load()? } else { Figures::default() }, figures);
    let manual = folders::root().join("docs/targets.md");
    let shown = show_in(&folders::read(&manual)?, &merged)?;
    folders::replace(&path(), to_text(&merged)?)?;
    folders::replace(&manual, shown)
}

/// `old`, with every run that `new` has replaced.
pub fn merge(mut old: Figures, new: &Figures) -> Figures {
    old.rows.retain(|row| !was_run(row, new));
    old.rows.extend(new.rows.iter().cloned());
    old.sort();
    Figures { rustc: new.rustc.clone(), trace_code_bytes: new.trace_code_bytes.or(old.trace_code_bytes), ..old }
}

/// The text of the manual, with these figures in it.
pub fn show_in(manual: &str, figures: &Figures) -> Result<String> {
    let [begin, end] = MARKS;
    let parts = manual.split_once(begin).and_then(|(before, rest)| Some((before, rest.split_once(end)?.1)));
    let (before, after) = parts.context("docs/targets.md has lost the marks around its figures")?;
    Ok(format!("{before}{begin}\nBuilt by rustc {}. {}\n{end}{after}", figures.rustc, table::all(figures)))
}

fn was_run(row: &Row, figures: &Figures) -> bool {
    figures.rows.iter().any(|other| other.run() == row.run())
}

/// Fails if an answer changed, a figure is past the tolerance, or a budget that was met is missed.
pub fn check(baseline: &Figures, figures: &Figures) -> Result<()> {
    let find = |among: &Figures, row: &Row| among.rows.iter().find(|other| other.label() == row.label()).cloned();
    let mut faults = Vec::new();
    for row in &figures.rows {
        match find(baseline, row) {
            Some(old) => faults.extend(compare(&old, row).map(|fault| format!("{}: {fault}", row.label()))),
            None => faults.push(format!("{}: not in the baseline", row.label())),
        }
    }
    let lost = baseline.rows.iter().filter(|old| was_run(old, figures) && find(figures, old).is_none());
    faults.extend(lost.map(|old| format!("{}: no longer measured", old.label())));
    faults.extend(worse("the trace's code", float(baseline.trace_code_bytes), float(figures.trace_code_bytes)));
    for (old, new) in budgets::of(baseline).iter().zip(budgets::of(figures)) {
        if (old.is_met(), new.is_met()) == (Some(true), Some(false)) {
            faults.push(format!("{}: the budget of {} is no longer met", new.name, new.limit));
        }
    }
    if !faults.is_empty() && baseline.rustc != figures.rustc {
        faults.push(format!("The baseline is of rustc {}, and this is {}.", baseline.rustc, figures.rustc));
    }
    let advice = "If that is intended, run `cargo xtask cycles --corpus --save-baseline`.";
    ensure!(faults.is_empty(), "the figures differ from the baseline:\n{}\n{advice}", faults.join("\n"));
    Ok(())
}

fn compare(old: &Row, new: &Row) -> impl Iterator<Item = String> + use<> {
    [
        (old.checksum != new.checksum).then(|| format!("the checksum was {} and is {}", old.checksum, new.checksum)),
        worse("the mean", old.per_op, new.per_op),
        worse("the worst case", float(old.worst), float(new.worst)),
        worse("the stack", float(old.stack_bytes), float(new.stack_bytes)),
        worse("the code", float(Some(old.code_bytes)), float(Some(new.code_bytes))),
        worse("the flash", float(Some(old.flash_bytes)), float(Some(new.flash_bytes))),
    ]
    .into_iter()
    .flatten()
}

fn float(value: Option<u64>) -> Option<f64> {
    value.map(|value| value as f64)
}

fn worse(what: &str, old: Option<f64>, new: Option<f64>) -> Option<String> {
    let (old, new) = old.zip(new)?;
    let rise = (new - old) * 100.0 / old;
    (rise > TOLERANCE).then(|| format!("{what} rose by {rise:.1}%, from {old} to {new}"))
}
