//! Runs GBA programs with keys pressed, or one instruction at a time.

use super::{Line, lines, traced, write_image};
use crate::process::{self, Finished, run_limited};
use crate::profile::Profile;
use crate::program::Program;
use crate::target::Target;
use crate::tools;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// What a GBA program showed and logged while keys were pressed.
pub struct Played {
    /// The log.
    pub lines: Vec<Line>,
    /// The last picture: 240 by 160 pixels of red, green and blue.
    pub screen: Vec<u8>,
}

/// Runs one of our programs for one video frame for each of `keys`, whose bits are those of the key register.
pub fn play(program: &Program, keys: &[u16], limit: Duration) -> Result<Played> {
    let scratch = tempfile::tempdir()?;
    let screen = scratch.path().join("screen");
    let mut harness = harness_with(keys, scratch.path())?;
    harness.arg("-s").arg(&screen).arg(write_image(program, scratch.path())?);
    let finished = run_limited(&mut harness, limit, process::text)?;
    Ok(Played { lines: lines(Target::Gba, program, &finished)?, screen: fs::read(screen)? })
}

/// How a program is run for its profile.
#[derive(Clone, Copy)]
pub enum Session<'a> {
    /// One of ours, until it exits. Only what it times counts.
    ToExit,
    /// One of ours, for a video frame for each of these keys. Only what it times counts.
    Timed(&'a [u16]),
    /// Any program, of which everything counts.
    Whole {
        /// The keys of each video frame.
        keys: &'a [u16],
        /// How many of the first frames do not count.
        skipped: usize,
    },
}

/// Runs a program one instruction at a time.
pub fn profile(program: &Program, session: Session<'_>, limit: Duration) -> Result<Profile> {
    let scratch = tempfile::tempdir()?;
    let mut harness = match session {
        Session::ToExit => tools::gba_harness()?,
        Session::Timed(keys) | Session::Whole { keys, .. } => harness_with(keys, scratch.path())?,
    };
    if let Session::Whole { skipped, .. } = session {
        harness.arg("-f").arg(skipped.to_string());
    }
    let (finished, profile) = traced(&mut harness, program, limit)?;
    // The log of one of ours says why it failed.
    if !finished.stdout.is_empty() {
        lines(Target::Gba, program, &finished)?;
    }
    ensure!(finished.status.success(), "the program failed ({}):\n{}", finished.status, finished.stderr);
    Ok(profile)
}

/// Runs a program whose log is not defmt's to its end, one instruction at a time.
pub(crate) fn profile_with_log(program: &Program, limit: Duration) -> Result<(Finished<String>, Profile)> {
    traced(&mut tools::gba_harness()?, program, limit)
}

fn harness_with(keys: &[u16], scratch: &Path) -> Result<Command> {
    let script = scratch.join("keys");
    fs::write(&script, keys.iter().map(|keys| format!("{keys}\n")).collect::<String>())?;
    let mut harness = tools::gba_harness()?;
    harness.arg("-k").arg(script);
    Ok(harness)
}
