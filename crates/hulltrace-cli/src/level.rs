//! The arguments that choose a level and its rules, and loading it.

use crate::rule_flags::RuleFlags;
use crate::{inputs, output};
use anyhow::{Context, Result, anyhow};
use hulltrace::Scalar;
use hulltrace::baked::BakedError;
use hulltrace_maps::bsp::Order;
use hulltrace_maps::rules::{LoadedHull, LoadedSector, LoadedTiles, PlacementRule, Rules};
use hulltrace_maps::{Error, LevelFile, Warning};
use std::cell::OnceCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Calls a generic function with the type of the backend that some [`Rules`] choose.
macro_rules! in_backend {
    ($rules:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $rules.backend {
            hulltrace_maps::rules::Backend::F32 => $($function)::+::<f32>($($argument),*),
            hulltrace_maps::rules::Backend::Fixed => $($function)::+::<hulltrace::Fixed>($($argument),*),
        }
    };
}
pub(crate) use in_backend;

#[derive(clap::Args)]
pub(crate) struct LevelArgs {
    /// A map or a baked level.
    #[arg(value_name = "LEVEL")]
    pub(crate) path: PathBuf,
    #[command(flatten)]
    flags: RuleFlags,
    #[arg(skip)]
    file: OnceCell<LevelFile>,
}

impl LevelArgs {
    pub(crate) fn rules(&self) -> Rules {
        self.flags.rules()
    }

    /// Reads the file, once, since it may be a pipe.
    pub(crate) fn file(&self) -> Result<&LevelFile> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let file = self.naming_the_file(LevelFile::open(&self.path))?;
        inputs::note(&self.path);
        Ok(self.file.get_or_init(|| file))
    }

    /// Loads a hull level and prints its warnings. `order` applies unless the user chose one.
    pub(crate) fn load_hull<S: Scalar>(&self, order: Order) -> Result<LoadedHull<S>> {
        self.load_hull_or::<S>(order, None)
    }

    /// Loads a hull level and prints its warnings. `order` and `map` each apply unless the user chose one.
    pub(crate) fn load_hull_or<S: Scalar>(&self, order: Order, map: Option<&str>) -> Result<LoadedHull<S>> {
        let mut rules = self.rules();
        rules.map = rules.map.or(map.map(String::from));
        rules.order.get_or_insert(order);
        apply_gravity_of_map(&mut rules, &self.path);
        self.naming_the_file(rules.load_hull(self.file()?)).inspect(|level| self.warn_of(&level.warnings))
    }

    /// Loads a sector level and prints its warnings. `map` applies unless the user chose one.
    pub(crate) fn load_sector<S: Scalar>(&self, map: Option<&str>) -> Result<LoadedSector<S>> {
        let mut rules = self.rules();
        rules.map = rules.map.or(map.map(String::from));
        self.naming_the_file(rules.load_sector(self.file()?)).inspect(|level| self.warn_of(&level.warnings))
    }

    /// Loads a tile level and prints its warnings.
    pub(crate) fn load_tiles(&self) -> Result<LoadedTiles> {
        let level = self.naming_the_file(self.rules().load_tiles(self.file()?))?;
        level.map.other_files().iter().for_each(|file| inputs::note(file));
        self.warn_of(&level.warnings);
        Ok(level)
    }

    /// Puts the file's name before a reader's error.
    pub(crate) fn naming_the_file<T>(&self, outcome: Result<T, Error>) -> Result<T> {
        let explain = |error| match error {
            Error::Baked(BakedError::WrongBackend(name)) => anyhow!("{error}; pass --scalar {name}"),
            _ => error.into(),
        };
        outcome.map_err(explain).with_context(|| self.path.display().to_string())
    }

    /// The level's name, for a picture.
    pub(crate) fn title(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn warn(&self, warning: impl Display) {
        output::note("warning", format_args!("{}: {warning}", self.path.display()));
    }

    pub(crate) fn warn_of(&self, warnings: &[Warning]) {
        warnings.iter().for_each(|warning| self.warn(warning));
    }
}

/// Lowers gravity on the one map on which Quake's game code does, unless the user has chosen it.
pub(crate) fn apply_gravity_of_map(rules: &mut Rules, path: &Path) {
    let name = Path::new(rules.map.as_ref().map_or(path.as_os_str(), AsRef::as_ref)).file_stem();
    if name.is_some_and(|name| name.eq_ignore_ascii_case("e1m8"))
        && rules.placement() == PlacementRule::Spawned
        && !rules.constants.iter().any(|(constant, _)| constant == "gravity")
    {
        rules.constants.set("gravity", 100.0);
    }
}
