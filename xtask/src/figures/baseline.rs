//! The saved figures that `--check` compares with.

use super::{Figures, Row, TOLERANCE, VERSION, Versioned, parse_versioned, percent_change};
use crate::target::Target;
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
    faults.extend(worse("trace's code", old, new, TOLERANCE));
    if !faults.is_empty() && baseline.rustc != figures.rustc {
        faults.push(format!("The baseline is of rustc {}, and this is {}.", baseline.rustc, figures.rustc));
    }
    faults
}

fn compare(old: &Row, new: &Row) -> impl Iterator<Item = String> + use<> {
    let answers =
        (old.checksum != new.checksum).then(|| format!("the checksum was {} and is {}", old.checksum, new.checksum));
    let target = new.target;
    let costs = old.costs().into_iter().zip(new.costs());
    let costs = costs.filter_map(move |((name, old), (_, new))| worse(name, old, new, tolerance(target, name)));
    answers.into_iter().chain(costs)
}

/// How far a figure may rise, in percent.
fn tolerance(target: Target, name: &str) -> f64 {
    /// The PlayStation's instruction cache is direct-mapped, so its cycles depend on the order of functions. The
    /// compiler orders them by hashes that include the checkout's path: the same code has differed by 19%.
    const CACHE_TOLERANCE: f64 = 40.0;
    let is_size = ["stack", "code", "flash"].contains(&name);
    if target == Target::Psx && !is_size { CACHE_TOLERANCE } else { TOLERANCE }
}

fn worse(name: &str, old: Option<f64>, new: Option<f64>, tolerance: f64) -> Option<String> {
    let rise = percent_change(old, new).filter(|&rise| rise > tolerance)?;
    Some(format!("the {name} rose by {rise:.1}%, from {} to {}", old?, new?))
}
