//! From a file to a level, whatever its kind.

use super::Level;
use super::hull::Moving;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::rules::{Backend, Loaded, LoadedHull, Profile, Rules};
use hulltrace_maps::{Error, LevelFile, LevelKind, Warning, builtin};

/// Why a level was not loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file or one of the rules was refused.
    #[error(transparent)]
    Map(Error),
    /// The profile belongs to another kind of level.
    #[error("a {0} level has no profile {1}")]
    Profile(LevelKind, Profile),
    /// The profile does not suit this tile level.
    #[error("the keen4 and full-box profiles need tiles of 16 pixels")]
    TileSize,
}

impl From<Error> for LevelError {
    fn from(error: Error) -> Self {
        match error {
            Error::Profile { kind, profile, .. } => Self::Profile(kind, profile),
            Error::TileSize { .. } => Self::TileSize,
            other => Self::Map(other),
        }
    }
}

impl Level {
    /// Loads a map or a baked level, and returns it with any warnings about the file.
    pub fn load(file: &LevelFile, rules: &Rules) -> Result<(Self, Vec<Warning>), LevelError> {
        match rules.backend {
            Backend::F32 => load::<f32>(file, rules),
            Backend::Fixed => load::<Fixed>(file, rules),
        }
    }

    /// The obstacle course that is built into `hulltrace-maps`.
    pub fn builtin(rules: &Rules) -> Result<Self, LevelError> {
        Self::from_bsp(&Bsp::parse(builtin::COURSE)?, rules)
    }

    /// Makes a hull level, with its mechanisms, from a BSP file that has been parsed.
    pub fn from_bsp(bsp: &Bsp, rules: &Rules) -> Result<Self, LevelError> {
        match rules.backend {
            Backend::F32 => hull_level(rules.load_bsp::<f32>(bsp)?, Some(bsp), rules),
            Backend::Fixed => hull_level(rules.load_bsp::<Fixed>(bsp)?, Some(bsp), rules),
        }
    }
}

fn load<S: Scalar>(file: &LevelFile, rules: &Rules) -> Result<(Level, Vec<Warning>), LevelError> {
    let loaded = rules.load::<S>(file)?;
    let warnings = loaded.warnings().to_vec();
    let level = match loaded {
        Loaded::Hull(mut hull) => {
            let source = hull.source.take();
            hull_level(*hull, source.as_ref(), rules)?
        }
        Loaded::Sector(sector) => Level::sector(sector.map, sector.movement),
        Loaded::Tiles(tiles) => Level::tile_with_edge(tiles.map, tiles.profile, tiles.edge, tiles.movement),
    };
    Ok((Level { is_version_1: rules.version == 1, ..level }, warnings))
}

fn hull_level<S: Scalar>(loaded: LoadedHull<S>, source: Option<&Bsp>, rules: &Rules) -> Result<Level, LevelError> {
    let moving = match source {
        Some(bsp) if rules.version == 1 && loaded.map.mechanisms().is_empty() => Moving::Version1(bsp.mechanisms()?),
        _ => Moving::Mechanisms,
    };
    let level = Level::hull_with(loaded.map, moving, loaded.profile, loaded.movement);
    Ok(Level { is_as_in_version_1: loaded.is_as_in_version_1, is_version_1: rules.version == 1, ..level })
}
