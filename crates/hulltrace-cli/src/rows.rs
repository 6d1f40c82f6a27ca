//! The loop of every command that answers a table row by row.

use crate::output::Stdout;
use crate::table::Table;
use anyhow::Result;
use std::io::{BufWriter, Write};

/// Where the answers go.
pub(crate) type Out = BufWriter<Stdout>;

/// Standard output, with a header on it. With a picture to draw, a command goes on after its reader has stopped.
pub(crate) fn output(header: &str, has_picture: bool) -> Result<Out> {
    let mut out = BufWriter::new(Stdout::new(has_picture));
    writeln!(out, "{header}")?;
    Ok(out)
}

/// Has `answer` print what it has to say about each row that is left. From a pipe, each answer is out before the next
/// row is read.
pub(crate) fn answer_each(
    table: &mut Table,
    out: &mut Out,
    mut answer: impl FnMut(&Table, &mut Out) -> Result<()>,
) -> Result<()> {
    loop {
        if table.is_interactive() {
            out.flush()?;
        }
        if !table.advance()? {
            return Ok(out.flush()?);
        }
        answer(table, out)?;
    }
}
