//! What the fixed-point backend may cost on our own maps.

use super::{CORPUS_MAP, Figures, Row};
use crate::target::Target;

/// A limit, and the figure that it applies to.
#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    /// What is limited, with its unit.
    pub name: String,
    /// The most that is allowed.
    pub limit: f64,
    /// The figure, or `None` if its target was not run.
    pub measured: Option<f64>,
}

impl Budget {
    /// `None` if it was not measured.
    pub fn is_met(&self) -> Option<bool> {
        self.measured.map(|measured| measured <= self.limit)
    }

    /// What to say if it is missed.
    pub fn fault(&self) -> Option<String> {
        let measured = self.measured.filter(|&measured| measured > self.limit)?;
        Some(format!("{} is {measured}, over its budget of {}", self.name, self.limit))
    }
}

/// A line for each of our budgets that `baseline` meets and `figures` miss.
pub fn no_longer_met(baseline: &Figures, figures: &Figures) -> Vec<String> {
    let before = of(baseline);
    let was_met = |new: &Budget| before.iter().any(|old| old.name == new.name && old.is_met() == Some(true));
    of(figures).into_iter().filter(was_met).filter_map(|new| new.fault()).collect()
}

/// Every budget, against these figures.
pub fn of(figures: &Figures) -> Vec<Budget> {
    let row = |target, workload| {
        let mut own = figures.rows.iter().filter(|row| row.map != CORPUS_MAP && row.scalar == "fixed");
        own.find(|row| row.target == target && row.workload == workload)
    };
    let gba = |workload| row(Target::Gba, workload).and_then(|row| row.per_op);
    let stack = row(Target::CortexM0, "player-frame").and_then(|row| row.stack_bytes);
    [
        ("gba: mean cycles of trace-short", 1_500.0, gba("trace-short")),
        // 5% of the 280,896 cycles of a video frame.
        ("gba: mean cycles of player-frame", 14_000.0, gba("player-frame")),
        ("cortex-m0: bytes of code for the trace", 8_192.0, figures.trace_code_bytes.map(|bytes| bytes as f64)),
        ("cortex-m0: bytes of stack for player-frame", 1_536.0, stack.map(|bytes| bytes as f64)),
        ("gba: mean cycles of sector-sweep", 8_000.0, gba("sector-sweep")),
        ("gba: mean cycles of tile-step", 500.0, gba("tile-step")),
        ("gba: mean cycles of tile-step-robust", 1_000.0, gba("tile-step-robust")),
    ]
    .into_iter()
    .map(|(name, limit, measured)| Budget { name: name.into(), limit, measured })
    .chain(figures.rows.iter().filter_map(|row| of_calling_from_c(row, figures)))
    .collect()
}

/// If `row` is a part of a game in C that has a twin in Rust, the budget of a tenth more than the twin.
fn of_calling_from_c(row: &Row, figures: &Figures) -> Option<Budget> {
    let part = row.workload.strip_suffix("-c").filter(|_| row.is_of_a_game())?;
    let twin = figures.rows.iter().find(|twin| twin.workload.strip_suffix("-rust") == Some(part))?;
    let measured = Some((row.per_op? * 1000.0 / twin.per_op?).round() / 10.0);
    Some(Budget { name: format!("gba: {part} in C, as a percentage of Rust"), limit: 110.0, measured })
}
