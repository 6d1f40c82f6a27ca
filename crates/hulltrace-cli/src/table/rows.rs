//! Finds a table's header, and has the CSV reader cut the rest into rows.

use anyhow::{Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use std::io::{self, BufRead, BufReader, Read, Take};

/// Lines of title that may come before the header, not counting blank ones.
const MAX_TITLE_LINES: usize = 100;

/// The longest row, in bytes.
const MAX_ROW: u64 = 1 << 20;

/// The rows below a header.
pub(super) struct Rows {
    reader: csv::Reader<BufReader<Take<Lines>>>,
    pub(super) delimiter: u8,
    /// The columns that are read, and where they are.
    pub(super) columns: Vec<(&'static str, usize)>,
    header_line: u64,
    width: usize,
}

#[derive(Default)]
pub(super) struct Row {
    fields: StringRecord,
    /// The line on which it starts, from 1.
    pub(super) line: u64,
}

impl Row {
    /// A field without the space and quotes around it. It is empty if the row has none there.
    pub(super) fn field(&self, at: usize) -> &str {
        self.fields.get(at).unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || "\"\u{FEFF}".contains(c))
    }
}

impl Rows {
    /// Skips to the first line that names every wanted column, under any of the delimiters, and returns it too.
    pub(super) fn new(bytes: Box<dyn Read>, wanted: &[&'static str], optional: &[&'static str]) -> Result<(Self, Row)> {
        let text = Box::new(hulltrace_maps::text::decode_stream(bytes).chain(&b"\n"[..]));
        let mut lines = BufReader::new(Lines { text, follows_return: false, has_ended: false }.take(MAX_ROW));
        let mut fault = format!("found no header; expected a CSV table with the columns {}", wanted.join(", "));
        let (mut titles, mut fewest_missing) = (0, wanted.len());
        for line in 1.. {
            let mut text = String::new();
            // A pipe is not waited on for a better header than one that is nearly right.
            if fewest_missing * 2 < wanted.len() || lines.read_line(&mut text)? == 0 {
                break;
            }
            // Every line has its end, unless the limit has cut it.
            ensure!(text.ends_with('\n'), "{fault}; it must lie within the first {MAX_ROW} bytes");
            ensure!(titles <= MAX_TITLE_LINES, "{fault}; at most {MAX_TITLE_LINES} lines of title may come before it");
            titles += usize::from(!text.trim().is_empty());
            for delimiter in *b",;\t|" {
                let fields = csv_reader(delimiter, text.as_bytes()).into_records().next().transpose()?;
                let header = Row { fields: fields.unwrap_or_default(), line };
                let width = header.fields.len();
                let places =
                    |name: &str| Vec::from_iter((0..width).filter(|&at| header.field(at).eq_ignore_ascii_case(name)));
                let missing = Vec::from_iter(wanted.iter().copied().filter(|&name| places(name).is_empty()));
                if missing.is_empty() {
                    let mut columns = Vec::new();
                    for &name in wanted.iter().chain(optional) {
                        ensure!(places(name).len() < 2, "line {line}: the header names column {name} twice");
                        columns.extend(places(name).first().map(|&at| (name, at)));
                    }
                    let reader = csv_reader(delimiter, lines);
                    return Ok((Self { reader, delimiter, columns, header_line: line, width }, header));
                } else if missing.len() < fewest_missing {
                    fewest_missing = missing.len();
                    fault = format!("line {line}: the header is missing column {}", missing.join(", "));
                }
            }
        }
        bail!(fault)
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.reader.position().byte()
    }

    /// The next row that is neither blank nor the header again, as in files that were joined end to end.
    pub(super) fn read(&mut self) -> Result<Option<Row>> {
        let mut row = Row::default();
        loop {
            self.reader.get_mut().get_mut().set_limit(MAX_ROW);
            let has_row = self.reader.read_record(&mut row.fields);
            let text = self.reader.get_ref().get_ref();
            // Every line has its end, so only an open quote makes a row run into the end of the text.
            let (is_too_long, is_open) = (text.limit() == 0, text.get_ref().has_ended);
            let line_ends = row.fields.as_slice().matches('\n').count() as u64 + u64::from(!is_too_long && !is_open);
            let line = self.header_line + self.reader.position().line() - line_ends;
            ensure!(!is_too_long, "line {line}: the row is longer than the limit of {MAX_ROW} bytes");
            if !has_row? {
                return Ok(None);
            }
            ensure!(!is_open, "line {line}: a quoted field never ends");
            let width = (1..=row.fields.len()).rfind(|&width| !row.field(width - 1).is_empty()).unwrap_or(0);
            if width > 0 && !self.columns.iter().all(|&(name, at)| row.field(at).eq_ignore_ascii_case(name)) {
                let most = self.width;
                ensure!(width <= most, "line {line}: the row has {width} fields, but the header has {most}");
                return Ok(Some(Row { line, ..row }));
            }
        }
    }
}

fn csv_reader<R: Read>(delimiter: u8, text: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

/// Text with a line feed in place of each CRLF or CR, since the CSV reader numbers lines by line feeds alone.
struct Lines {
    text: Box<dyn Read>,
    follows_return: bool,
    has_ended: bool,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        self.has_ended = length == 0;
        let mut kept = 0;
        for at in 0..length {
            let byte = buffer[at];
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.follows_return && byte == b'\n'));
            self.follows_return = byte == b'\r';
        }
        if kept == 0 && length > 0 { self.read(buffer) } else { Ok(kept) }
    }
}
