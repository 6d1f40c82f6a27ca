//! The `compare` job: the differences between two result files, as Markdown.

use crate::figures::table::{self, number};
use crate::figures::{Figures, Row, TOLERANCE, baseline, percent_change};
use crate::folders;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The arguments of `cargo xtask compare`.
#[derive(clap::Args)]
pub struct Options {
    /// The earlier results: what `--json` printed, or a baseline
    old: PathBuf,
    /// The later results
    new: PathBuf,
}

/// Prints the table.
pub fn run(options: &Options) -> Result<()> {
    let load = |path: &Path| parse(&folders::read(path)?).with_context(|| format!("cannot use {}", path.display()));
    Ok(write!(io::stdout(), "{}", differences(&load(&options.old)?, &load(&options.new)?))?)
}

/// Reads an array of rows, or a baseline.
pub fn parse(text: &str) -> Result<Figures> {
    if text.trim_start().starts_with('[') {
        Ok(Figures { rows: serde_json::from_str(text)?, ..Figures::default() })
    } else {
        baseline::parse(text)
    }
}

/// A line for each figure that differs, and for each row that only one side has.
pub fn differences(old: &Figures, new: &Figures) -> String {
    let mut lines = Vec::new();
    let mut unchanged = 0;
    for row in &new.rows {
        let changes = match old.find(row) {
            Some(before) => changes(before, row),
            None => vec![["mean".into(), "-".into(), number(row.per_op), "new".into()]],
        };
        unchanged += usize::from(changes.is_empty());
        lines.extend(changes.into_iter().map(|change| line(row, change)));
    }
    for row in old.rows.iter().filter(|row| new.find(row).is_none()) {
        lines.push(line(row, ["mean".into(), number(row.per_op), "-".into(), "not run".into()]));
    }
    let header = ["Target", "Unit", "Map", "Workload", "Scalar", "Figure", "Old", "New", "Change"];
    let table = table::render(header, 6, lines);
    let gap = if table.is_empty() { "" } else { "\n" };
    format!("{table}{gap}Unchanged: {unchanged} of {} rows.\n", new.rows.len())
}

/// A figure's name, its old and its new value, and the change.
type Change = [String; 4];

fn line(row: &Row, [figure, old, new, change]: Change) -> [String; 9] {
    let [map, workload, scalar] = [&row.map, &row.workload, &row.scalar].map(|name| table::text(name));
    [row.target.to_string(), row.unit.to_string(), map, workload, scalar, figure, old, new, change]
}

fn changes(old: &Row, new: &Row) -> Vec<Change> {
    let mut changes = Vec::new();
    if old.checksum != new.checksum {
        changes.push(["checksum".into(), table::text(&old.checksum), table::text(&new.checksum), "**differs**".into()]);
    }
    for ((name, before), (_, after)) in old.costs().into_iter().zip(new.costs()) {
        if let Some(percent) = percent_change(before, after).filter(|&percent| percent != 0.0) {
            let change = if percent > TOLERANCE { format!("**{percent:+.1}%**") } else { format!("{percent:+.1}%") };
            changes.push([name.into(), number(before), number(after), change]);
        }
    }
    changes
}
