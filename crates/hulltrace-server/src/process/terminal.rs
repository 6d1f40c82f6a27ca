//! Standard input and output, neither of which can hold up a tick or the end of the process.

use super::signals;
use crate::spool::Spool;
use crate::{Console, Error};
use hulltrace_maps::text::printable_lines;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::time::Duration;

/// The longest command, in bytes.
const MAX_LINE: u64 = 4096;

/// How long a reader of standard output is waited for.
const PATIENCE: Duration = Duration::from_secs(1);

/// How often a process in the background looks whether it has the terminal again.
const RETRY: Duration = Duration::from_secs(1);

/// Prints a line on standard output, but waits at most a second for a reader that has stalled.
pub fn print(line: impl Display) {
    let line = format!("{line}\n");
    let print = |spool: Spool| spool.push(line.as_bytes()).and_then(|()| spool.drain(PATIENCE));
    if let Err(error) = Spool::new(io::stdout(), line.len()).and_then(print) {
        tracing::warn!(%error, "standard output cannot be written");
    }
}

/// Starts a thread that gives each line of standard input to the console, and prints the answer. The server goes on
/// when the input ends.
pub(super) fn attach(console: Console) -> Result<(), Error> {
    let listen = move || {
        signals::fail_background_reads();
        let mut input = BufReader::new(hulltrace_maps::text::decode_stream(io::stdin()));
        while obey(&console, &mut input, &mut io::stdout()).is_err() && io::stdin().is_terminal() {
            std::thread::sleep(RETRY);
        }
    };
    std::thread::Builder::new()
        .name("console".into())
        .spawn(listen)
        .map(drop)
        .map_err(Error::io("starting the console"))
}

/// Carries out commands until the input ends or fails.
fn obey(console: &Console, input: &mut impl BufRead, out: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut line)? > 0 {
        let answer = if line.len() as u64 > MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(Error::Console(format!("a command may have at most {MAX_LINE} bytes")))
        } else {
            console.execute(&String::from_utf8_lossy(&line))
        };
        // Commands are still obeyed when nobody reads the answers.
        _ = match answer {
            Ok(text) if text.is_empty() => Ok(()),
            Ok(text) => writeln!(out, "{}", printable_lines(&text)),
            Err(error) => writeln!(out, "error: {}", printable_lines(&error.to_string())),
        };
        line.clear();
    }
    Ok(())
}
