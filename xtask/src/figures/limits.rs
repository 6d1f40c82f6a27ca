//! A game's own budgets, as its `budgets.toml` gives them.

use super::budgets::Budget;
use super::{Figures, Row};
use crate::target::{Target, Unit};
use anyhow::{Result, ensure};
use serde::Deserialize;

/// The version of the file's format, which it may leave out.
const VERSION: u32 = 1;

/// The whole file.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    budget: Vec<Limit>,
}

/// One `[[budget]]`: the rows that it applies to, where a missing key stands for any, and the most that they may cost.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limit {
    target: Option<Target>,
    unit: Option<Unit>,
    map: Option<String>,
    workload: Option<String>,
    scalar: Option<Backend>,
    mean: Option<u64>,
    p99: Option<u64>,
    worst: Option<u64>,
    stack: Option<u64>,
    code: Option<u64>,
    flash: Option<u64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Backend {
    Fixed,
    F32,
}

/// Reads the text of the file.
pub fn parse(text: &str) -> Result<Limits> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u32>,
    }
    let version = toml::from_str::<Header>(text)?.version.unwrap_or(VERSION);
    ensure!(version == VERSION, "its format is version {version}, and this xtask reads version {VERSION}");
    let limits: Limits = toml::from_str(text)?;
    for (limit, number) in limits.budget.iter().zip(1..) {
        let keys = "mean, p99, worst, stack, code or flash";
        ensure!(limit.amounts().next().is_some(), "budget {number} limits nothing: give it {keys}");
    }
    Ok(limits)
}

impl Limits {
    /// A budget for each limit and each row that it applies to. A limit that applies to none has one with no figure.
    pub fn against(&self, figures: &Figures) -> Vec<Budget> {
        let mut budgets = Vec::new();
        for (limit, number) in self.budget.iter().zip(1..) {
            for (key, amount, figure) in limit.amounts() {
                let budget = |name, measured| Budget { name, limit: amount as f64, measured };
                let rows = figures.rows.iter().filter(|row| limit.applies_to(row) && figure(row).is_some());
                let mut measured: Vec<_> =
                    rows.map(|row| budget(format!("{}: {key}", row.label()), figure(row))).collect();
                if measured.is_empty() {
                    measured.push(budget(format!("budget {number}: {key}"), None));
                }
                budgets.extend(measured);
            }
        }
        budgets
    }
}

/// Takes one figure from a row.
type Figure = fn(&Row) -> Option<f64>;

impl Limit {
    fn applies_to(&self, row: &Row) -> bool {
        let is_named =
            |wanted: &Option<String>, name: &str| wanted.as_ref().is_none_or(|own| own.eq_ignore_ascii_case(name));
        let scalar = self.scalar.map(|backend| format!("{backend:?}"));
        self.target.is_none_or(|target| target == row.target)
            && self.unit.is_none_or(|unit| unit == row.unit)
            && is_named(&self.map, &row.map)
            && is_named(&self.workload, &row.workload)
            && is_named(&scalar, &row.scalar)
    }

    /// Each limit that is given: its key, its amount and its figure.
    fn amounts(&self) -> impl Iterator<Item = (&'static str, u64, Figure)> {
        let all: [(_, _, Figure); _] = [
            ("mean", self.mean, |row| row.per_op),
            ("p99", self.p99, |row| row.p99.map(|cost| cost as f64)),
            ("worst", self.worst, |row| row.worst.map(|cost| cost as f64)),
            ("stack", self.stack, |row| row.stack_bytes.map(|bytes| bytes as f64)),
            ("code", self.code, |row| Some(row.code_bytes as f64)),
            ("flash", self.flash, |row| Some(row.flash_bytes as f64)),
        ];
        all.into_iter().filter_map(|(key, amount, figure)| Some((key, amount?, figure)))
    }
}
