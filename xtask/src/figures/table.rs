//! Figures as Markdown tables, padded so that they read well in a terminal too.

use super::budgets::{self, Budget};
use super::{Figures, Row};
use crate::profile::Share;
use hulltrace_maps::text::printable_lines;

/// How many of the dearest functions a table lists.
const FUNCTIONS: usize = 15;

/// Our budgets, the whole games, the costs on each map, and the programs' sizes.
pub fn all(figures: &Figures) -> String {
    let (of_games, others): (Vec<_>, Vec<_>) = figures.rows.iter().cloned().partition(Row::is_of_a_game);
    let maps: Vec<_> = others.chunk_by(|a, b| a.map == b.map).collect();
    let mut tables = vec![budgets(&budgets::of(figures)), games(&of_games)];
    tables.extend(maps.iter().map(|rows| format!("On `{}`:\n\n{}", rows[0].map, costs(rows))));
    tables.push(sizes(&others));
    tables.retain(|table| !table.is_empty());
    tables.join("\n")
}

fn games(rows: &[Row]) -> String {
    let header = ["Game on the GBA", "Map", "Checksum", "Count", "Mean", "Worst", "Stack", "ROM", "IWRAM"];
    let cells = |row: &Row| {
        [
            row.workload.clone(),
            row.map.clone(),
            row.checksum.clone(),
            whole(Some(row.ops.into())),
            number(row.per_op),
            whole(row.worst),
            whole(row.stack_bytes),
            whole(Some(row.flash_bytes)),
            whole(row.iwram_bytes),
        ]
    };
    render(header, 3, rows.iter().map(cells).collect())
}

fn costs(rows: &[Row]) -> String {
    let header =
        ["Target", "Unit", "Scalar", "Workload", "Checksum", "Mean", "Worst", "Plain mean", "Plain worst", "Stack"];
    let cells = |row: &Row| {
        [
            row.target.to_string(),
            row.unit.to_string(),
            row.scalar.clone(),
            row.workload.clone(),
            row.checksum.clone(),
            number(row.per_op),
            whole(row.worst),
            number(row.plain_per_op),
            whole(row.plain_worst),
            whole(row.stack_bytes),
        ]
    };
    render(header, 5, rows.iter().map(cells).collect())
}

fn sizes(rows: &[Row]) -> String {
    let mut lines = Vec::new();
    for row in rows {
        let [code, flash] = [row.code_bytes, row.flash_bytes].map(|bytes| number(Some(bytes as f64)));
        let line = [row.target.to_string(), row.program.clone(), row.map.clone(), code, flash];
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    render(["Target", "Program", "Map", "Code bytes", "Flash bytes"], 3, lines)
}

/// The budgets that were measured, and whether each is met.
pub fn budgets(budgets: &[Budget]) -> String {
    let lines = budgets.iter().filter_map(|budget| {
        let verdict = if budget.is_met()? { "met" } else { "MISSED" };
        Some([text(&budget.name), verdict.to_owned(), number(budget.measured), number(Some(budget.limit))])
    });
    render(["Budget", "Verdict", "Measured", "Limit"], 2, lines.collect())
}

/// The dearest functions, with their cycles for each of `count` rows or frames. `each` heads that column.
pub(crate) fn functions(shares: &[Share], count: u64, each: &str) -> String {
    let line = |name: String, shares: &[Share]| {
        let share: f64 = shares.iter().map(|one| one.share).sum();
        let cycles: u64 = shares.iter().map(|one| one.cycles).sum();
        [name, format!("{:.1}%", share * 100.0), number(Some(cycles as f64 / count as f64))]
    };
    let (dearest, others) = shares.split_at(shares.len().min(FUNCTIONS));
    let as_code = |name: &str| format!("`{}`", name.replace('`', "'").replace('|', "\\|"));
    let mut lines: Vec<_> = dearest.chunks(1).map(|one| line(as_code(&one[0].name), one)).collect();
    if !others.is_empty() {
        lines.push(line(format!("{} others", others.len()), others));
    }
    render(["Function", "Share", each], 1, lines)
}

/// A name from a file, as a cell that Markdown shows as it is. An underscore means nothing inside a word.
pub(crate) fn text(name: &str) -> String {
    let mut cell = String::new();
    for character in printable_lines(name).replace('\n', " ").chars() {
        if "\\`*[]<>|&~".contains(character) {
            cell.push('\\');
        }
        cell.push(character);
    }
    cell
}

/// A count, with commas between the thousands.
pub(crate) fn whole(value: Option<u64>) -> String {
    number(value.map(|value| value as f64))
}

/// To the nearest whole number, with commas between the thousands.
pub(crate) fn number(value: Option<f64>) -> String {
    let Some(value) = value else {
        return "-".to_owned();
    };
    let mut digits = (value.round() as u64).to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// The first `words` columns are set to the left, and the rest to the right.
pub(crate) fn render<const N: usize>(header: [&str; N], words: usize, lines: Vec<[String; N]>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let width = |column: usize| lines.iter().map(|line| line[column].len()).fold(header[column].len(), usize::max);
    let widths: [usize; N] = std::array::from_fn(width);
    let rule = std::array::from_fn(|column| "-".repeat(widths[column] - 1) + if column < words { "-" } else { ":" });
    let text = |line: &[String; N]| {
        let cells = line.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if column < words { format!("| {cell:<width$} ") } else { format!("| {cell:>width$} ") }
        });
        cells.collect::<String>() + "|\n"
    };
    [header.map(String::from), rule].iter().chain(&lines).map(text).collect()
}
