//! A level and a table, made ready for the firmware in `targets/workloads/src/own`.

#[path = "../../../targets/workloads/src/checksum.rs"]
#[allow(dead_code, unreachable_pub, reason = "the firmware uses all of it, and exports a part")]
mod checksum;

pub(super) use checksum::Bits;

use crate::cli::table::Table;
use crate::target::Target;
use anyhow::{Result, bail};
use checksum::Checksum;
use hulltrace::saved::{Save, State};
use std::path::{Path, PathBuf};

/// The most rows that a table may have. At a thousand a second, an emulator takes under two minutes for them.
const MAX_ROWS: usize = 100_000;

/// The room that is kept for the program's code when the index is made to fit, in bytes.
const CODE_ALLOWANCE: usize = 256 * 1024;

/// What is played in the level.
pub(super) enum Work {
    /// A table of a player's inputs.
    Inputs(PathBuf),
    /// A table of queries.
    Queries(PathBuf),
    /// Random inputs, from a fixed seed.
    Seeded,
}

/// All that the firmware is built from, and the answer that it must give.
pub(super) struct Scene {
    pub(super) map: String,
    pub(super) workload: String,
    pub(super) scalar: &'static str,
    /// The baked level.
    pub(super) level: Vec<u8>,
    /// The part of it that a smaller budget could save.
    pub(super) index_bytes: usize,
    pub(super) rows: Rows,
    /// The Rust expression that runs it, given `scene` and `meter`.
    pub(super) call: String,
    /// The sizes that the level needs, for the user.
    pub(super) needs: String,
    pub(super) warnings: Vec<String>,
}

impl Scene {
    pub(super) fn new(scalar: &'static str, level: Vec<u8>, rows: Rows, call: String, needs: String) -> Self {
        let (map, workload, warnings) = Default::default();
        Self { map, workload, scalar, level, index_bytes: 0, rows, call, needs, warnings }
    }

    /// By how many bytes it is too large for `target`.
    fn excess(&self, target: Target) -> usize {
        (self.level.len() + self.rows.bytes.len() + CODE_ALLOWANCE).saturating_sub(target.room())
    }

    /// The budget for the index with which it would fit every target, if it needs one and there is one.
    pub(super) fn smaller_index_for(&self, targets: &[Target]) -> Option<usize> {
        let excess = targets.iter().map(|&target| self.excess(target)).max().filter(|&excess| excess > 0)?;
        self.index_bytes.checked_sub(excess)
    }

    /// Fails if it is too large for `target`, and says what to change.
    pub(super) fn check_fit(&self, target: Target) -> Result<()> {
        let excess = self.excess(target);
        if excess == 0 {
            return Ok(());
        }
        let table = self.rows.bytes.len();
        let advice = if let Some(budget) = self.smaller_index_for(&[target]) {
            format!("give its source a smaller index with --budget {budget}")
        } else if excess < table {
            format!("keep to the first {} rows of the table", self.rows.lines.len() * (table - excess) / table)
        } else {
            "measure a smaller level, or choose a target with more room, such as gba".into()
        };
        bail!(
            "it is too large for {target}, which has {} bytes: the level takes {}, the table {table} and the code up to \
             {CODE_ALLOWANCE}; {advice}",
            target.room(),
            self.level.len(),
        )
    }
}

/// A table's rows as the firmware reads them, with the checksum of the host's answers.
pub(super) struct Rows {
    pub(super) path: PathBuf,
    /// Little-endian words.
    pub(super) bytes: Vec<u8>,
    /// For each operation, the line of the table that it came from.
    pub(super) lines: Vec<u64>,
    pub(super) checksum: Checksum,
}

impl Rows {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: path.into(), bytes: Vec::new(), lines: Vec::new(), checksum: Checksum::new() }
    }

    /// Has `row` turn each row that is left into an operation.
    pub(super) fn read_each(
        mut self,
        table: &mut Table,
        mut row: impl FnMut(&Table, &mut Self) -> Result<()>,
    ) -> Result<Self> {
        while table.advance()? {
            if self.lines.len() == MAX_ROWS {
                return Err(table.error(format_args!("at most {MAX_ROWS} rows are measured: cut the table here")));
            }
            self.lines.push(table.line());
            row(table, &mut self)?;
        }
        if self.lines.is_empty() {
            bail!("{}: the table has no rows to measure", self.path.display());
        }
        Ok(self)
    }

    pub(super) fn push(&mut self, words: impl IntoIterator<Item = u32>) {
        self.bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
    }

    pub(super) fn push_numbers<S: Bits>(&mut self, numbers: &[S]) {
        self.push(numbers.iter().map(|number| number.bits()));
    }

    /// Up to four small values in one word.
    pub(super) fn push_flags(&mut self, flags: [u8; 4]) {
        self.bytes.extend(flags);
    }

    pub(super) fn push_state(&mut self, mover: &impl Save) {
        self.push(mover.save().body().iter().copied().chain([0; State::MAX_BODY_WORDS]).take(State::MAX_BODY_WORDS));
    }
}

/// Opens a table. If it does not suit, the error ends with `advice`.
pub(super) fn open(path: &Path, required: &[&'static str], optional: &[&'static str], advice: &str) -> Result<Table> {
    match Table::open(path, required, optional) {
        Err(error) if error.downcast_ref::<std::io::Error>().is_none() => bail!("{error:#}; {advice}"),
        outcome => outcome,
    }
}

/// The numbers in these columns, of which a blank one is 0.
pub(super) fn or_zero<S: Bits>(table: &Table, columns: [&str; 3]) -> Result<[S; 3]> {
    let [x, y, z] = columns.map(|column| if table.is_blank(column) { Ok(S::default()) } else { table.scalar(column) });
    Ok([x?, y?, z?])
}

/// The flag in a column, which may be blank.
pub(super) fn is_set(table: &Table, column: &str) -> Result<bool> {
    Ok(!table.is_blank(column) && table.flag(column)?)
}
