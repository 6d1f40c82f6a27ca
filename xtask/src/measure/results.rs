//! What `measure` prints.

use crate::figures::Row;
use crate::figures::budgets::Budget;
use crate::figures::table::{self, number, whole};
use crate::profile::{Profile, Share};
use serde::Serialize;

/// One run: a row as `cycles` has, and where its cycles went.
#[derive(Serialize)]
pub(super) struct Measured {
    #[serde(flatten)]
    pub(super) row: Row,
    /// Empty if the emulator cannot tell.
    functions: Vec<Share>,
    #[serde(skip)]
    folded: String,
}

impl Measured {
    pub(super) fn new(row: Row, profile: Option<Profile>) -> Self {
        let functions = profile.as_ref().map(Profile::shares).unwrap_or_default();
        Self { row, functions, folded: profile.as_ref().map(Profile::folded).unwrap_or_default() }
    }

    fn title(&self) -> String {
        format!("{} in {}", self.row.target, self.row.scalar)
    }
}

/// The costs, the dearest functions of each run, and the budgets.
pub(super) fn tables(measured: &[Measured], budgets: &[Budget]) -> String {
    let header =
        ["Target", "Unit", "Scalar", "Checksum", "Rows", "Mean", "99%", "Worst", "In row", "Stack", "Code", "Flash"];
    let line = |Measured { row, .. }: &Measured| {
        [
            row.target.to_string(),
            row.unit.to_string(),
            row.scalar.clone(),
            row.checksum.clone(),
            whole(Some(row.ops.into())),
            number(row.per_op),
            whole(row.p99),
            whole(row.worst),
            row.worst_row.map_or("-".into(), |line| line.to_string()),
            whole(row.stack_bytes),
            whole(Some(row.code_bytes)),
            whole(Some(row.flash_bytes)),
        ]
    };
    let mut tables = vec![table::render(header, 4, measured.iter().map(line).collect())];
    for one in measured.iter().filter(|one| !one.functions.is_empty()) {
        tables.push(format!(
            "On {}:\n\n{}",
            one.title(),
            table::functions(&one.functions, one.row.ops.into(), "A row")
        ));
    }
    tables.push(table::budgets(budgets));
    tables.retain(|table| !table.is_empty());
    tables.join("\n")
}

/// The folded stacks of every run, each under a root of its own.
pub(super) fn folded(measured: &[Measured]) -> String {
    measured.iter().flat_map(|one| one.folded.lines().map(|line| format!("{};{line}\n", one.title()))).collect()
}
