//! The files that this run has read, none of which an output may replace.

use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Kept for the whole process, so that no command can forget an input that a reader found by itself.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Notes that a file is an input. `-` is whatever file standard input comes from.
pub(crate) fn note(path: &Path) {
    let path = if path == "-" { Path::new("/dev/stdin") } else { path };
    let file = path.canonicalize().ok().filter(|path| path.is_file());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(file);
}

/// Refuses an output that is one of the inputs so far.
pub(crate) fn refuse_as_output(output: &Path) -> Result<()> {
    if output.canonicalize().is_ok_and(|target| INPUTS.lock().unwrap_or_else(PoisonError::into_inner).contains(&target))
    {
        bail!("{}: the output would replace an input", output.display());
    }
    Ok(())
}
