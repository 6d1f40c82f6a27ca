//! Figures over time: a file with one JSON object on each line, oldest first.

use super::{Figures, VERSION, Versioned, parse_versioned};
use crate::folders;
use crate::process::output;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The figures of one revision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The commit, followed by `-dirty` if files had changed since.
    pub revision: String,
    /// The day of the commit.
    pub date: String,
    /// What was measured.
    pub figures: Figures,
}

/// The committed history.
pub fn path() -> PathBuf {
    folders::targets().join("history.jsonl")
}

/// Reads a history file.
pub fn load(path: &Path) -> Result<Vec<Entry>> {
    parse(&folders::read(path)?).with_context(|| format!("cannot use {}", path.display()))
}

/// Reads the text of a history.
pub fn parse(text: &str) -> Result<Vec<Entry>> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let entry = |(line, number): (&str, u64)| {
        let mut entry: Entry = parse_versioned(line).with_context(|| format!("line {number}"))?;
        entry.figures.name_programs();
        Ok(entry)
    };
    lines.map(entry).collect()
}

/// The text of a history.
pub fn to_text(entries: &[Entry]) -> Result<String> {
    entries.iter().map(|value| Ok(serde_json::to_string(&Versioned { version: VERSION, value })? + "\n")).collect()
}

/// Adds `figures` to the committed history, as those of the revision that is checked out.
pub fn record(figures: &Figures) -> Result<()> {
    let git = |arguments: [&str; 3]| {
        output(Command::new("git").args(arguments).current_dir(folders::root())).map(|text| text.trim().to_owned())
    };
    let (revision, date) = (git(["describe", "--always", "--dirty"])?, git(["log", "-1", "--format=%cs"])?);
    let mut entries = if path().exists() { load(&path())? } else { Vec::new() };
    entries.push(Entry { revision, date, figures: figures.clone() });
    folders::replace(&path(), to_text(&entries)?)
}
