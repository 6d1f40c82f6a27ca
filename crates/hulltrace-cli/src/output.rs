//! Text for terminals and tables, and output files.

use crate::inputs;
use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub(crate) use hulltrace_maps::text::{exact, printable, steers};

/// Prints one line to standard error. If that is closed there is nobody to tell.
pub(crate) fn note(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Shows steps done out of a total on standard error: in place on a terminal, else a line a quarter.
pub(crate) fn progress(doing: &'static str) -> impl FnMut(usize, usize) {
    let terminal = io::stderr().is_terminal();
    let mut shown = None;
    move |done, total| {
        let step = if terminal { 1 } else { 25 };
        let percent = done * 100 / total.max(1) / step * step;
        if shown.replace(percent) != Some(percent) {
            let _ = write!(io::stderr(), "{doing}: {percent}%{}", if terminal && percent < 100 { '\r' } else { '\n' });
        }
    }
}

/// Shows progress, unless the work is over in a blink.
pub(crate) fn long_progress(doing: &'static str, is_long: bool) -> impl FnMut(usize, usize) {
    let mut progress = is_long.then(|| progress(doing));
    move |done, total| progress.iter_mut().for_each(|progress| progress(done, total))
}

/// Standard output. For a command with more to do than print, it can outlive its reader.
pub(crate) struct Stdout {
    lock: io::StdoutLock<'static>,
    outlive_reader: bool,
}

impl Stdout {
    pub(crate) fn new(outlive_reader: bool) -> Self {
        Self { lock: io::stdout().lock(), outlive_reader }
    }

    fn forgive<T>(&self, outcome: io::Result<T>, instead: T) -> io::Result<T> {
        match outcome {
            Err(error) if self.outlive_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(instead),
            outcome => outcome,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.lock.write(bytes);
        self.forgive(outcome, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.lock.flush();
        self.forgive(outcome, ())
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a file, leaving any old one in place until the new one is complete. It refuses to replace an input.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    inputs::refuse_as_output(path)?;
    let write = || {
        // A link is written through, and a device or a pipe is written to.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return std::fs::write(path, bytes);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| path.display().to_string())
}

/// Prints a secret, or writes it to a new file that only its owner can read.
pub(crate) fn secret(file: Option<&Path>, line: &str) -> Result<()> {
    let Some(path) = file else { return Ok(writeln!(io::stdout(), "{line}")?) };
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(path);
    file.and_then(|mut file| writeln!(file, "{line}")).with_context(|| path.display().to_string())
}

/// Refuses an output that is one of these inputs, before any work is done.
pub(crate) fn refuse_to_overwrite<'a>(output: &Path, known: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    known.into_iter().for_each(inputs::note);
    inputs::refuse_as_output(output)
}
