//! The log on standard error, which no reader can hold up.

use crate::Error;
use crate::spool::Spool;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// How far the reader may fall behind before lines are dropped, in bytes.
const CAPACITY: usize = 1 << 20;

/// How long the end of the process waits for the reader.
const PATIENCE: Duration = Duration::from_secs(1);

/// Sends the process's `tracing` events to standard error, through a thread of its own. If the reader falls a megabyte
/// behind, lines are dropped, and the next one that gets through says how many.
///
/// Keep it until the process ends: dropping it gives the last lines up to a second to get out.
#[must_use]
pub struct Log(Lines);

#[derive(Clone)]
struct Lines {
    spool: Spool,
    dropped: Arc<AtomicU64>,
}

impl Log {
    /// Starts to log events of this level and above. It fails if the process already has a subscriber.
    pub fn start(level: tracing::Level) -> Result<Self, Error> {
        let spool = Spool::new(io::stderr(), CAPACITY).map_err(Error::io("starting the log"))?;
        let lines = Lines { spool, dropped: Arc::default() };
        let log = Self(lines.clone());
        let format = tracing_subscriber::fmt().with_max_level(level).with_target(false).log_internal_errors(false);
        format.with_writer(move || lines.clone()).try_init().map_err(|cause| Error::config("log", cause))?;
        Ok(log)
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.0.report_dropped();
        _ = self.0.spool.drain(PATIENCE);
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Log").finish_non_exhaustive()
    }
}

impl Lines {
    /// Says how many lines have been dropped, if any have. Returns false if there is no room even for that.
    fn report_dropped(&self) -> bool {
        let count = self.dropped.swap(0, Ordering::Relaxed);
        let report = || format!("WARN lines were dropped, because the log was not read count={count}\n");
        let is_told = count == 0 || self.spool.push(report().as_bytes()).is_ok();
        if !is_told {
            self.dropped.fetch_add(count, Ordering::Relaxed);
        }
        is_told
    }
}

/// The subscriber writes each line in one call.
impl Write for Lines {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if !self.report_dropped() || self.spool.push(line).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_either_written_or_counted() {
        let (reader, writer) = io::pipe().unwrap();
        let mut lines = Lines { spool: Spool::new(writer, 4096).unwrap(), dropped: Arc::default() };
        let line = format!("{:99}\n", "line");
        (0..20_000).for_each(|_| lines.write_all(line.as_bytes()).unwrap());
        let reading = std::thread::spawn(|| io::read_to_string(reader).unwrap());
        lines.spool.drain(Duration::from_secs(20)).unwrap();
        drop(Log(lines));

        let text = reading.join().unwrap();
        let counts = text.lines().filter_map(|line| line.split_once("count=")?.1.parse::<usize>().ok());
        let dropped: usize = counts.sum();
        assert!(dropped > 0);
        assert_eq!(dropped + text.matches(&line).count(), 20_000);
    }
}
