//! Figures over time: a file with one JSON object on each line, oldest first.

use super::{Figures, VERSION, Versioned, parse_versioned};
use crate::folders;
use crate::process::output;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;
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
    /// Why the run failed its checks, if it did.
    #[serde(default)]
    pub faults: Vec<String>,
}

impl Entry {
    /// Figures as those of the revision that is checked out in `folder`, or in the current folder if that has yet to be
    /// made. Outside git, the revision and the date are unknown.
    pub fn of_checkout(folder: &Path, figures: &Figures, faults: &[String]) -> Self {
        let folder = if folder.is_dir() { folder } else { Path::new(".") };
        let git = |arguments: [&str; 3]| {
            output(Command::new("git").args(arguments).current_dir(folder))
                .map_or("unknown".into(), |text| text.trim().into())
        };
        Self {
            revision: git(["describe", "--always", "--dirty"]),
            date: git(["log", "-1", "--format=%cs"]),
            figures: figures.clone(),
            faults: faults.into(),
        }
    }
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
