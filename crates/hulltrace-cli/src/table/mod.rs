//! Reads tables of numbers, streamed, in the forms that people and spreadsheets save.

mod lines;
mod number;

use anyhow::{Context, Result, anyhow, bail};
use csv::{ReaderBuilder, StringRecord};
use hulltrace::Scalar;
use lines::Lines;
use number::Mark;
use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::Path;

/// Lines of title that may come before the header, not counting blank ones.
const MAX_TITLE_LINES: usize = 100;

/// How much of a table is read ahead to learn its decimal mark, in bytes.
const MAX_LOOKAHEAD: usize = 4 << 20;

/// A table, standing on one of its rows.
pub(crate) struct Table {
    name: String,
    reader: csv::Reader<Lines>,
    header: Header,
    row: Row,
    /// Rows that have been read ahead.
    waiting: VecDeque<Result<Row>>,
    /// The decimal mark, once it is known, and the line that showed it.
    mark: Option<(char, u64)>,
    interactive: bool,
}

struct Header {
    delimiter: u8,
    width: usize,
    /// The wanted columns, and where they are.
    columns: Vec<(&'static str, usize)>,
}

#[derive(Default)]
struct Row {
    fields: StringRecord,
    /// The line on which it starts, from 1.
    line: u64,
}

impl Table {
    /// Opens a file, or standard input for `-`, and finds the header that names `wanted`, and perhaps `optional`.
    pub(crate) fn open(path: &Path, wanted: &[&'static str], optional: &[&'static str]) -> Result<Self> {
        let is_stdin = path == "-";
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let bytes: Box<dyn Read> =
            if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path).context(name.clone())?) };
        crate::inputs::note(path);
        let mut lines = Lines::new(bytes);
        let header = find_header(&mut lines, wanted, optional).context(name.clone())?;
        let row = Row { line: lines.count, ..Row::default() };
        let reader = csv_reader(header.delimiter, lines);
        let interactive = is_stdin || !path.is_file();
        Ok(Self { name, reader, header, row, waiting: VecDeque::new(), mark: None, interactive })
    }

    /// Whether the writer of the table may be waiting for an answer to each row.
    pub(crate) fn is_interactive(&self) -> bool {
        self.interactive
    }

    /// Moves to the next row that is not blank. Returns whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        let Some(row) = self.waiting.pop_front().or_else(|| self.read_row().transpose()) else { return Ok(false) };
        self.row = row?;
        Ok(true)
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        let mut fields = StringRecord::new();
        loop {
            self.reader.get_mut().row_bytes = 0;
            if !self.reader.read_record(&mut fields).map_err(|cause| anyhow!("{}: {cause}", self.name))? {
                return Ok(None);
            }
            // Every line has its end, so only an open quote makes a row run into the end of the text.
            let Lines { count, has_ended, .. } = *self.reader.get_ref();
            let line = count + u64::from(has_ended) - fields.as_slice().matches('\n').count() as u64;
            let width = (1..=fields.len()).rfind(|&width| !field(&fields, width - 1).is_empty()).unwrap_or(0);
            // Files joined end to end repeat their header.
            let is_header = self.header.columns.iter().all(|&(name, at)| field(&fields, at).eq_ignore_ascii_case(name));
            if has_ended {
                return Err(self.error_at(line, "a quoted field never ends"));
            } else if width > self.header.width && !is_header {
                let cause = format!("the row has {width} fields, but the header has {}", self.header.width);
                return Err(self.error_at(line, cause));
            } else if width > 0 && !is_header {
                return Ok(Some(Row { fields, line }));
            }
        }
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
        self.header.columns.iter().any(|&(name, _)| name == column)
    }

    /// Whether the current row has nothing in a column, or the table lacks it.
    pub(crate) fn is_blank(&self, column: &str) -> bool {
        self.field(column).is_empty()
    }

    /// A column as text, which is empty if the table lacks it.
    pub(crate) fn field(&self, column: &str) -> &str {
        let position = self.header.columns.iter().find(|&&(name, _)| name == column);
        position.map_or("", |&(_, at)| field(&self.row.fields, at))
    }

    /// A column that is 0 or 1.
    pub(crate) fn flag(&mut self, column: &str) -> Result<bool> {
        Ok(self.whole(column, 0..=1)? == 1)
    }

    /// A whole number in `range`, which may be written as `1.0`.
    pub(crate) fn whole(&mut self, column: &str, range: RangeInclusive<i64>) -> Result<i64> {
        self.cell(column, |_, value| match value as i64 {
            whole if value.fract() == 0.0 && range.contains(&whole) => Ok(whole),
            _ => Err(format!("is not a whole number from {} to {}", range.start(), range.end())),
        })
    }

    /// A number within the backend's range.
    pub(crate) fn scalar<S: Scalar>(&mut self, column: &str) -> Result<S> {
        self.cell(column, |text, value| {
            nearest::<S>(text, value)
                .filter(|&held| held.into().abs() < f64::from(S::RANGE))
                .ok_or_else(|| format!("is out of range: {} numbers must lie strictly within ±{}", S::NAME, S::RANGE))
        })
    }

    /// A number in `range`, which may be wider than the backend's range of coordinates.
    pub(crate) fn scalar_within<S: Scalar>(&mut self, column: &str, range: RangeInclusive<i16>) -> Result<S> {
        let [least, most] = [*range.start(), *range.end()];
        self.cell(column, |text, value| {
            nearest::<S>(text, value)
                .filter(|held| (S::from_int(least)..=S::from_int(most)).contains(held))
                .ok_or_else(|| format!("is not from {least} to {most}"))
        })
    }

    pub(crate) fn vector<S: Scalar>(&mut self, [x, y, z]: [&str; 3]) -> Result<[S; 3]> {
        Ok([self.scalar(x)?, self.scalar(y)?, self.scalar(z)?])
    }

    /// Converts the finite number in a wanted column, given as plain text and as its value.
    fn cell<T>(&mut self, column: &str, convert: impl FnOnce(&str, f64) -> Result<T, String>) -> Result<T> {
        if self.mark.is_none() {
            self.mark = self.find_mark(Mark::of(self.field(column)));
        }
        let field = self.field(column);
        if field.is_empty() {
            return Err(self.error(format_args!("column {column} has no value")));
        }
        let is_undecided = self.mark.is_none() && matches!(Mark::of(field), Mark::Ambiguous(_));
        let converted = match (number::plain(field, self.mark.map_or('.', |(mark, _)| mark)), self.mark) {
            _ if is_undecided => Err("is ambiguous: it may be thousands or a fraction, and no other number in the \
                                      table shows which; write it with no separator, or with a fourth decimal"
                .into()),
            (Some((text, value)), _) if value.is_finite() => convert(&text, value),
            (Some(_), _) => Err("is not finite".into()),
            (None, Some((mark, line))) if Mark::of(field) != Mark::Absent => {
                Err(format!("does not have \"{mark}\" as its decimal mark, as line {line} does; use one mark"))
            }
            (None, _) => Err("is not a number".into()),
        };
        let shown = || field.chars().take(40).collect::<String>();
        converted.map_err(|cause| self.error(format_args!("column {column}: {:?} {cause}", shown())))
    }

    /// The table's decimal mark and the line that shows it, now that a field of the current row shows this much.
    fn find_mark(&mut self, shown: Mark) -> Option<(char, u64)> {
        let found = match shown {
            Mark::Absent => return None,
            Mark::Certain(mark) => return Some((mark, self.line())),
            Mark::Ambiguous(mark) => mark,
        };
        // The mark that goes with the delimiter is taken at its word, unless reading ahead shows otherwise.
        let is_usual = (found == ',') == (self.header.delimiter == b';');
        let reads_ahead = !is_usual || !(self.interactive || self.header.delimiter == b',');
        let mut certain = self.header.certain_mark(&self.row);
        let mut ahead = 0;
        while reads_ahead && certain.is_none() && ahead < MAX_LOOKAHEAD && self.waiting.back().is_none_or(Result::is_ok)
        {
            let Some(row) = self.read_row().transpose() else { break };
            certain = row.as_ref().ok().and_then(|row| self.header.certain_mark(row));
            ahead += self.reader.get_ref().row_bytes;
            self.waiting.push_back(row);
        }
        certain.or(is_usual.then_some((found, self.line())))
    }
}

impl Header {
    /// The decimal mark that a wanted column of a row leaves no doubt about, and the row's line.
    fn certain_mark(&self, row: &Row) -> Option<(char, u64)> {
        self.columns.iter().find_map(|&(_, at)| match Mark::of(field(&row.fields, at)) {
            Mark::Certain(mark) => Some((mark, row.line)),
            _ => None,
        })
    }
}

/// The backend's nearest number to one that is given as plain text and as its value.
fn nearest<S: Scalar>(text: &str, value: f64) -> Option<S> {
    // Going through f64 would round an f32 twice.
    S::from_f64(if S::NAME == f32::NAME { text.parse::<f32>().map_or(value, f64::from) } else { value })
}

fn csv_reader<R: Read>(delimiter: u8, text: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

/// A field without the space and quotes around it. It is empty if the row has none there.
fn field(fields: &StringRecord, at: usize) -> &str {
    fields.get(at).unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{FEFF}'))
}

/// Skips to the first line that names every wanted column, under any of the delimiters.
fn find_header(lines: &mut Lines, wanted: &[&'static str], optional: &[&'static str]) -> Result<Header> {
    let mut closest: Option<(u64, Vec<&str>)> = None;
    // Each read gives at most one line, so this buffer never takes any of the next.
    let mut lines = BufReader::new(lines);
    let mut titles = 0;
    let mut text = String::new();
    while titles <= MAX_TITLE_LINES && lines.read_line(&mut text)? > 0 {
        let line = lines.get_ref().count;
        for delimiter in *b",;\t|" {
            let names = csv_reader(delimiter, text.as_bytes()).into_records().next().transpose()?.unwrap_or_default();
            let positions = |name: &str| {
                Vec::from_iter((0..names.len()).filter(|&at| field(&names, at).eq_ignore_ascii_case(name)))
            };
            let missing: Vec<_> = wanted.iter().copied().filter(|name| positions(name).is_empty()).collect();
            if missing.is_empty() {
                if let Some(twice) = wanted.iter().chain(optional).find(|name| positions(name).len() > 1) {
                    bail!("line {line}: the header names column {twice} twice");
                }
                let columns = wanted.iter().chain(optional).filter_map(|&name| Some((name, *positions(name).first()?)));
                return Ok(Header { delimiter, width: names.len(), columns: columns.collect() });
            }
            if missing.len() < closest.as_ref().map_or(wanted.len(), |(_, missing)| missing.len()) {
                closest = Some((line, missing));
            }
        }
        // Do not wait on a pipe for a better header than one that is nearly right.
        if closest.as_ref().is_some_and(|(_, missing)| missing.len() * 2 < wanted.len()) {
            break;
        }
        titles += usize::from(!text.trim().is_empty());
        text.clear();
    }
    match closest {
        Some((line, missing)) => bail!("line {line}: the header is missing column {}", missing.join(", ")),
        None => bail!("found no header; expected a CSV table with the columns {}", wanted.join(", ")),
    }
}
