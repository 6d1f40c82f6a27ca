//! A folder that keeps a baseline, a history and budgets, and what a run does with them.

use super::budgets::{self, Budget};
use super::history::{self, Entry};
use super::{Figures, baseline, limits};
use crate::folders;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::{fmt, fs};

/// The flags that say what to do with a run's figures.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Keeping {
    /// Fail if a budget is missed, a checksum differs from the baseline's, or a figure is over 2% worse
    #[arg(long)]
    pub check: bool,
    /// Put these figures in the baseline
    #[arg(long, conflicts_with = "check")]
    pub save_baseline: bool,
    /// Add these figures to the history, even if a check fails
    #[arg(long)]
    pub record: bool,
}

/// The error of a run that went well, but whose figures failed a check.
#[derive(Debug)]
pub struct Findings(String);

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Findings {}

/// Whose figures they are.
#[derive(Clone, Debug)]
pub enum Project {
    /// hulltrace's own, in targets/. Its budgets are goals, so only one that the baseline meets can fail a check.
    Hulltrace,
    /// A game's, in this folder. Its budgets are in `budgets.toml` there.
    Game(PathBuf),
}

impl Project {
    fn folder(&self) -> PathBuf {
        match self {
            Self::Hulltrace => folders::targets(),
            Self::Game(folder) => folder.clone(),
        }
    }

    /// The file of its history.
    pub fn history_path(&self) -> PathBuf {
        self.folder().join("history.jsonl")
    }

    /// Its baseline, if it has saved one.
    pub fn baseline(&self) -> Result<Option<Figures>> {
        self.read("baseline.json", baseline::parse)
    }

    /// Its history, oldest first.
    pub fn history(&self) -> Result<Vec<Entry>> {
        Ok(self.read("history.jsonl", history::parse)?.unwrap_or_default())
    }

    /// Each of its budgets, against these figures.
    pub fn budgets(&self, figures: &Figures) -> Result<Vec<Budget>> {
        match self {
            Self::Hulltrace => Ok(budgets::of(figures)),
            Self::Game(_) => Ok(self.read("budgets.toml", limits::parse)?.unwrap_or_default().against(figures)),
        }
    }

    fn read<T>(&self, name: &str, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
        let path = self.folder().join(name);
        if !fs::exists(&path).with_context(|| format!("cannot read {}", path.display()))? {
            return Ok(None);
        }
        parse(&folders::read(&path)?).map(Some).with_context(|| format!("cannot use {}", path.display()))
    }

    /// Fails now, before a long run, if a file that the run will need is damaged or missing.
    pub fn prepare(&self, keeping: Keeping) -> Result<()> {
        let has_budgets = !self.budgets(&Figures::default())?.is_empty();
        let has_baseline = self.baseline()?.is_some();
        self.history()?;
        ensure!(
            !keeping.check || has_baseline || has_budgets,
            "there is nothing to check against in {}: write budgets.toml there, or run with --save-baseline first",
            self.folder().display()
        );
        Ok(())
    }

    /// Checks, records and saves the figures, as asked. The error is [`Findings`] if they fail a check.
    pub fn keep(&self, figures: &Figures, keeping: Keeping) -> Result<()> {
        let mut faults = figures.disagreements();
        if keeping.check {
            faults.extend(self.faults(figures)?);
        }
        // Saving changes files, after which the history would call the revision dirty.
        if keeping.record {
            let mut entries = self.history()?;
            entries.push(Entry::of_checkout(&self.folder(), figures, &faults));
            folders::replace(&self.history_path(), history::to_text(&entries)?)?;
        }
        if !faults.is_empty() {
            let advice = "If a change from the baseline is intended, run the same command with --save-baseline.";
            let has_changed = self.baseline()?.is_some_and(|saved| !baseline::faults(&saved, figures).is_empty());
            let advice = if keeping.check && has_changed { advice } else { "" };
            return Err(
                Findings(format!("the check failed:\n{}\n{advice}", faults.join("\n")).trim_end().into()).into()
            );
        }
        if keeping.check {
            eprintln!("The figures pass the check.");
        }
        if keeping.save_baseline {
            self.save(figures)?;
        }
        Ok(())
    }

    fn faults(&self, figures: &Figures) -> Result<Vec<String>> {
        let baseline = self.baseline()?;
        let mut faults = baseline.as_ref().map(|baseline| baseline::faults(baseline, figures)).unwrap_or_default();
        let budgets = self.budgets(figures)?;
        match (self, &baseline) {
            (Self::Hulltrace, Some(baseline)) => faults.extend(budgets::no_longer_met(baseline, figures)),
            _ => faults.extend(budgets.iter().filter_map(Budget::fault)),
        }
        // A check that compares nothing must not pass.
        if baseline.is_none() && budgets.iter().all(|budget| budget.measured.is_none()) {
            faults.push("no budget applies to this run, and there is no baseline".into());
        }
        Ok(faults)
    }

    /// Runs that `figures` lack keep their old figures.
    fn save(&self, figures: &Figures) -> Result<()> {
        let merged = baseline::merge(self.baseline()?.unwrap_or_default(), figures);
        folders::replace(&self.folder().join("baseline.json"), baseline::to_text(&merged)?)
    }
}
