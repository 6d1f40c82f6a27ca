//! The saved figures that `--check` compares with.

use super::{Figures, Row, TOLERANCE, VERSION, Versioned, parse_versioned, percent_change};
use anyhow::Result;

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

/// `old`, with every run that `new` has replaced.
pub fn merge(mut old: Figures, new: &Figures) -> Figures {
    old.rows.retain(|row| !was_run(row, new));
    old.rows.extend(new.rows.iter().cloned());
    old.sort();
    Figures { rustc: new.rustc.clone(), trace_code_bytes: new.trace_code_bytes.or(old.trace_code_bytes), ..old }
}

fn was_run(row: &Row, figures: &Figures) -> bool {
    figures.rows.iter().any(|other| other.run() == row.run())
}

/// A line for each answer that changed, each figure that is past the tolerance, and each row that came or went.
pub fn faults(baseline: &Figures, figures: &Figures) -> Vec<String> {
    let mut faults = Vec::new();
    for row in &figures.rows {
        match baseline.find(row) {
            Some(old) => faults.extend(compare(old, row).map(|fault| format!("{}: {fault}", row.label()))),
            None => faults.push(format!("{}: not in the baseline", row.label())),
        }
    }
    let lost = baseline.rows.iter().filter(|old| was_run(old, figures) && figures.find(old).is_none());
    faults.extend(lost.map(|old| format!("{}: no longer measured", old.label())));
    let [old, new] = [baseline, figures].map(|side| side.trace_code_bytes.map(|bytes| bytes as f64));
    faults.extend(worse("trace's code", old, new));
    if !faults.is_empty() && baseline.rustc != figures.rustc {
        faults.push(format!("The baseline is of rustc {}, and this is {}.", baseline.rustc, figures.rustc));
    }
    faults
}

fn compare(old: &Row, new: &Row) -> impl Iterator<Item = String> + use<> {
    let answers =
        (old.checksum != new.checksum).then(|| format!("the checksum was {} and is {}", old.checksum, new.checksum));
    let costs = old.costs().into_iter().zip(new.costs());
    let costs = costs.filter_map(|((name, old), (_, new))| worse(name, old, new));
    answers.into_iter().chain(costs)
}

fn worse(name: &str, old: Option<f64>, new: Option<f64>) -> Option<String> {
    let rise = percent_change(old, new).filter(|&rise| rise > TOLERANCE)?;
    Some(format!("the {name} rose by {rise:.1}%, from {} to {}", old?, new?))
}
