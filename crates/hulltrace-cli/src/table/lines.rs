//! Hands text to the CSV reader a line at a time, so that it never waits for more than the row that it is reading.

use std::io::{self, BufRead, Read};

/// The longest row, in bytes.
const MAX_ROW: usize = 1 << 20;

/// Text in which every line ends in one line feed, whether it had LF, CRLF, CR or nothing.
pub(super) struct Lines {
    text: Box<dyn BufRead>,
    /// The last byte that was read, before any change.
    last: u8,
    /// The number of lines that have ended.
    pub(super) count: u64,
    /// The bytes since the last row ended, for the reader of rows to clear.
    pub(super) row_bytes: usize,
    /// Whether more was asked for after the last line.
    pub(super) has_ended: bool,
}

impl Lines {
    pub(super) fn new(bytes: Box<dyn Read>) -> Self {
        let text = Box::new(io::BufReader::new(hulltrace_maps::text::decode_stream(bytes)));
        Self { text, last: b'\n', count: 0, row_bytes: 0, has_ended: false }
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.last == b'\r' && self.text.fill_buf()?.first() == Some(&b'\n') {
            self.text.consume(1);
        }
        let available = self.text.fill_buf()?;
        let is_last_line_open = available.is_empty() && !matches!(self.last, b'\r' | b'\n');
        let mut available: &[u8] = if is_last_line_open { b"\n" } else { available };
        let line =
            available.iter().position(|byte| matches!(byte, b'\r' | b'\n')).map_or(available.len(), |end| end + 1);
        let wanted = line.min(buffer.len());
        let length = available.read(&mut buffer[..wanted])?;
        self.text.consume(if is_last_line_open { 0 } else { length });
        let Some(last) = buffer[..length].last_mut() else {
            self.has_ended = true;
            return Ok(0);
        };
        self.last = *last;
        self.row_bytes += length;
        if self.row_bytes > MAX_ROW {
            let cause = format!("line {}: the row is longer than the limit of {MAX_ROW} bytes", self.count + 1);
            return Err(io::Error::other(cause));
        }
        if matches!(self.last, b'\r' | b'\n') {
            *last = b'\n';
            self.count += 1;
        }
        Ok(length)
    }
}
