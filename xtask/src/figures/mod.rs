//! Measured figures, and the files that keep them.

pub mod baseline;
pub mod budgets;
pub mod history;
pub mod limits;
pub mod project;
pub mod table;

use crate::target::{Target, Unit};
use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The map of the corpus that the GBA runs too. The others are our own.
pub const CORPUS_MAP: &str = "lq_dm2";

/// How much worse than the baseline a figure may be, in percent.
pub const TOLERANCE: f64 = 2.0;

/// The version of the baseline and of each line of the history.
const VERSION: u32 = 2;

/// Everything that one command measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The compiler's release.
    pub rustc: String,
    /// The flash that the fixed-point trace alone takes on the Cortex-M0.
    pub trace_code_bytes: Option<u64>,
    /// One for each map, target, unit, backend and workload.
    pub rows: Vec<Row>,
}

/// One workload in one backend on one emulator. Costs are `None` where nothing is counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The machine.
    pub target: Target,
    /// Such as `trace-short`.
    pub workload: String,
    /// `fixed` or `f32`.
    pub scalar: String,
    /// What the costs count.
    pub unit: Unit,
    /// The mean cost of an operation.
    pub per_op: Option<f64>,
    /// A hash of every answer, in hexadecimal.
    pub checksum: String,
    /// The level.
    pub map: String,
    /// The number of operations.
    pub ops: u32,
    /// The cost of the dearest operation.
    pub worst: Option<u64>,
    /// The mean on the same level with no index.
    pub plain_per_op: Option<f64>,
    /// The worst case on the same level with no index.
    pub plain_worst: Option<u64>,
    /// The most stack that an operation wrote to.
    pub stack_bytes: Option<u64>,
    /// The instructions of the whole program, which runs every workload.
    pub code_bytes: u64,
    /// The whole program, with both levels and the queries. That of a whole game is without its level.
    pub flash_bytes: u64,
    /// The program that ran it, such as `hull-fixed`. Version 1 lacks it, and it is then worked out.
    #[serde(default)]
    pub program: String,
    /// The GBA's fast memory that a whole game takes for code and variables. No other row has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub iwram_bytes: Option<u64>,
    /// The cost that 99% of the operations stay within. Only `measure` finds it.
    pub p99: Option<u64>,
    /// The row of the table that cost the most, as an editor numbers its lines. Only `measure` finds it.
    pub worst_row: Option<u64>,
}

impl Row {
    /// What sets this row apart from every other.
    pub fn label(&self) -> String {
        format!("{} {} {} on {} ({})", self.target, self.workload, self.scalar, self.map, self.unit)
    }

    /// Each figure that is better when lower, with its name.
    pub fn costs(&self) -> [(&'static str, Option<f64>); 7] {
        let float = |value: Option<u64>| value.map(|value| value as f64);
        [
            ("mean", self.per_op),
            ("99th percentile", float(self.p99)),
            ("worst case", float(self.worst)),
            ("stack", float(self.stack_bytes)),
            ("code", float(Some(self.code_bytes))),
            ("flash", float(Some(self.flash_bytes))),
            ("IWRAM", float(self.iwram_bytes)),
        ]
    }

    /// Whether it is a part of a whole game.
    pub fn is_of_a_game(&self) -> bool {
        self.iwram_bytes.is_some()
    }

    /// Rows with the same job must have the same checksum.
    fn job(&self) -> [&str; 3] {
        [&self.map, &self.workload, &self.scalar]
    }

    /// Rows of the same run are measured, and replaced, together.
    fn run(&self) -> (&str, Target, &str) {
        (&self.map, self.target, &self.program)
    }
}

impl Figures {
    /// Puts the rows in the order of the tables: by map and target, and otherwise as they were.
    pub fn sort(&mut self) {
        self.rows.sort_by_key(|row| (row.map == CORPUS_MAP, row.map.clone(), row.target));
    }

    /// Gives each row of version 1 its program. There was one for each kind of level and backend.
    fn name_programs(&mut self) {
        for row in self.rows.iter_mut().filter(|row| row.program.is_empty()) {
            let kind = ["sector", "tile"].into_iter().find(|kind| row.workload.starts_with(kind)).unwrap_or("hull");
            row.program = format!("{kind}-{}", row.scalar);
        }
    }

    /// The row of the same workload, backend, map and emulator as `row`.
    pub fn find(&self, row: &Row) -> Option<&Row> {
        self.rows.iter().find(|own| (own.target, own.unit, own.job()) == (row.target, row.unit, row.job()))
    }

    /// A line for each row whose answers are not those of the first target.
    pub fn disagreements(&self) -> Vec<String> {
        let differences = self.rows.iter().filter_map(|row| {
            let first = self.rows.iter().find(|first| first.job() == row.job())?;
            (first.checksum != row.checksum)
                .then(|| format!("{} gave {}, but {} gave {}", row.label(), row.checksum, first.target, first.checksum))
        });
        differences.collect()
    }
}

/// The mean of some costs, to a tenth.
pub(crate) fn mean(total: u64, count: usize) -> f64 {
    (total as f64 / count as f64 * 10.0).round() / 10.0
}

/// By how many percent `new` is above `old`, if there are both.
pub(crate) fn percent_change(old: Option<f64>, new: Option<f64>) -> Option<f64> {
    let (old, new) = old.zip(new)?;
    Some(if old == new { 0.0 } else { (new - old) * 100.0 / old.max(1.0) })
}

/// A value as it is stored.
#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

/// Looks at the version first, since another version may have any other fields.
fn parse_versioned<T: DeserializeOwned>(json: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let Header { version } = serde_json::from_str(json)?;
    ensure!((1..=VERSION).contains(&version), "its format is version {version}, and this xtask reads 1 to {VERSION}");
    Ok(serde_json::from_str(json)?)
}
