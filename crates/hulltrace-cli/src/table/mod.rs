//! Reads tables of numbers, streamed, in the forms that people and spreadsheets save.

mod number;
mod rows;
pub(crate) mod tile;

use anyhow::{Context, Result, anyhow};
use hulltrace::Scalar;
use number::{Mark, plain};
use rows::{Row, Rows};
use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

/// How much of a table is read ahead to learn its decimal mark, in bytes.
const MAX_LOOKAHEAD: u64 = 4 << 20;

const AMBIGUOUS: &str = "is ambiguous: it may be thousands or a fraction, and no other number before it or in the \
                         next 4 MiB shows which; write it with no separator, or with a fourth decimal";

/// A table, standing on one of its rows.
pub(crate) struct Table {
    name: String,
    rows: Rows,
    row: Row,
    /// Rows that have been read ahead.
    waiting: VecDeque<Result<Row>>,
    /// The decimal mark, once it is known, and the line that showed it.
    mark: Option<(char, u64)>,
    interactive: bool,
}

impl Table {
    /// Opens a file, or standard input for `-`, and finds the header that names `wanted`, and perhaps `optional`.
    pub(crate) fn open(path: &Path, wanted: &[&'static str], optional: &[&'static str]) -> Result<Self> {
        let is_stdin = path == "-";
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let bytes: Box<dyn Read> =
            if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path).context(name.clone())?) };
        crate::inputs::note(path);
        let (rows, header) = Rows::new(bytes, wanted, optional).context(name.clone())?;
        let interactive = is_stdin || !path.is_file();
        Ok(Self { name, rows, row: header, waiting: VecDeque::new(), mark: None, interactive })
    }

    /// Whether the writer of the table may be waiting for an answer to each row.
    pub(crate) fn is_interactive(&self) -> bool {
        self.interactive
    }

    /// Moves to the first row of a table of inputs, which gives the player's start.
    pub(crate) fn start(&mut self) -> Result<()> {
        if self.advance()? { Ok(()) } else { Err(self.error("the table has no rows; the first gives the start")) }
    }

    /// Moves to the next row that is not blank. Returns whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        let Some(row) = self.waiting.pop_front().or_else(|| self.rows.read().transpose()) else { return Ok(false) };
        self.row = row.with_context(|| self.name.clone())?;
        self.mark = self.mark.or_else(|| self.find_mark());
        Ok(true)
    }

    /// The table's decimal mark and the line that shows it, if the current row needs one.
    fn find_mark(&mut self) -> Option<(char, u64)> {
        let shown = |rows: &Rows, row: &Row| rows.columns.iter().filter_map(|&(_, at)| Mark::of(row.field(at))).max();
        let found = match shown(&self.rows, &self.row)? {
            Mark::Certain(mark) => return Some((mark, self.line())),
            Mark::Ambiguous(mark) => mark,
        };
        // The mark that goes with the delimiter is taken at its word, unless reading ahead shows otherwise.
        let is_usual = (found == ',') == (self.rows.delimiter == b';');
        let reads_ahead = self.waiting.is_empty() && (!is_usual || !(self.interactive || self.rows.delimiter == b','));
        let end = self.rows.bytes_read() + MAX_LOOKAHEAD;
        while reads_ahead && self.rows.bytes_read() < end && self.waiting.back().is_none_or(Result::is_ok) {
            let Some(row) = self.rows.read().transpose() else { break };
            if let Ok(row) = self.waiting.push_back_mut(row)
                && let Some(Mark::Certain(mark)) = shown(&self.rows, row)
            {
                return Some((mark, row.line));
            }
        }
        is_usual.then_some((found, self.line()))
    }

    /// The line on which the current row starts, from 1.
    pub(crate) fn line(&self) -> u64 {
        self.row.line
    }

    /// An error about the current row.
    pub(crate) fn error(&self, cause: impl Display) -> anyhow::Error {
        self.error_at(self.line(), cause)
    }

    /// An error about the row that starts on this line.
    pub(crate) fn error_at(&self, line: u64, cause: impl Display) -> anyhow::Error {
        anyhow!("{}: line {line}: {cause}", self.name)
    }

    /// Whether the table has an optional column.
    pub(crate) fn has(&self, column: &str) -> bool {
        self.rows.columns.iter().any(|&(name, _)| name == column)
    }

    /// Whether the current row has nothing in a column, or the table lacks it.
    pub(crate) fn is_blank(&self, column: &str) -> bool {
        self.field(column).is_empty()
    }

    /// A column as text, which is empty if the table lacks it.
    pub(crate) fn field(&self, column: &str) -> &str {
        let position = self.rows.columns.iter().find(|&&(name, _)| name == column);
        position.map_or("", |&(_, at)| self.row.field(at))
    }

    /// A column that is 0 or 1.
    pub(crate) fn flag(&self, column: &str) -> Result<bool> {
        Ok(self.whole(column, 0..=1)? == 1)
    }

    /// A whole number in `range`, which may be written as `1.0`.
    pub(crate) fn whole(&self, column: &str, range: RangeInclusive<i64>) -> Result<i64> {
        self.cell(column, |_, value| match value as i64 {
            whole if value.fract() == 0.0 && range.contains(&whole) => Ok(whole),
            _ => Err(format!("is not a whole number from {} to {}", range.start(), range.end())),
        })
    }

    /// A number within the backend's range.
    pub(crate) fn scalar<S: Scalar>(&self, column: &str) -> Result<S> {
        self.cell(column, |text, value| {
            nearest::<S>(text, value)
                .filter(|&held| held.into().abs() < f64::from(S::RANGE))
                .ok_or_else(|| format!("is out of range: {} numbers must lie strictly within ±{}", S::NAME, S::RANGE))
        })
    }

    /// A number in `range`, which may be wider than the backend's range of coordinates.
    pub(crate) fn scalar_within<S: Scalar>(&self, column: &str, range: RangeInclusive<i16>) -> Result<S> {
        let [least, most] = [*range.start(), *range.end()];
        self.cell(column, |text, value| {
            nearest::<S>(text, value)
                .filter(|held| (S::from_int(least)..=S::from_int(most)).contains(held))
                .ok_or_else(|| format!("is not from {least} to {most}"))
        })
    }

    pub(crate) fn vector<S: Scalar>(&self, [x, y, z]: [&str; 3]) -> Result<[S; 3]> {
        Ok([self.scalar(x)?, self.scalar(y)?, self.scalar(z)?])
    }

    /// Converts the finite number in a wanted column, given as plain text and as its value.
    fn cell<T>(&self, column: &str, convert: impl FnOnce(&str, f64) -> Result<T, String>) -> Result<T> {
        let field = self.field(column);
        if field.is_empty() {
            return Err(self.error(format_args!("column {column} has no value")));
        }
        let converted = match (plain(field, self.mark.map_or('.', |(mark, _)| mark)), self.mark) {
            (_, None) if Mark::of(field).is_some() => Err(AMBIGUOUS.into()),
            (Some((text, value)), _) if value.is_finite() => convert(&text, value),
            (Some(_), _) => Err("is not finite".into()),
            (None, Some((mark, line))) if Mark::of(field).is_some() => {
                Err(format!("does not have \"{mark}\" as its decimal mark, as line {line} does; use one mark"))
            }
            (None, _) => Err("is not a number".into()),
        };
        let shown = || field.chars().take(40).collect::<String>();
        converted.map_err(|cause| self.error(format_args!("column {column}: {:?} {cause}", shown())))
    }
}

/// The backend's nearest number to one that is given as plain text and as its value.
fn nearest<S: Scalar>(text: &str, value: f64) -> Option<S> {
    // Going through f64 would round an f32 twice.
    S::from_f64(if S::NAME == f32::NAME { text.parse::<f32>().map_or(value, f64::from) } else { value })
}
