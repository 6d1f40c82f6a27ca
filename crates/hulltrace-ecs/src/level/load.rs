//! From a file to a level, whatever its kind.

use super::Level;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::rules::{Backend, Loaded, LoadedHull, PlacementRule, Profile, Rules};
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
    /// Loads a map or a baked level, with what was odd about it. A baked hull level has no doors or triggers.
    pub fn load(file: &LevelFile, rules: &Rules) -> Result<(Self, Vec<Warning>), LevelError> {
        let rules = &if file.kind() == LevelKind::Hull { as_drawn(rules) } else { rules.clone() };
        match rules.backend {
            Backend::F32 => load::<f32>(file, rules),
            Backend::Fixed => load::<Fixed>(file, rules),
        }
    }

    /// The obstacle course that is built into `hulltrace-maps`.
    pub fn builtin(rules: &Rules) -> Result<Self, LevelError> {
        Self::from_bsp(&Bsp::parse(builtin::COURSE)?, rules)
    }

    /// A hull level, with its doors and triggers.
    pub fn from_bsp(bsp: &Bsp, rules: &Rules) -> Result<Self, LevelError> {
        let rules = &as_drawn(rules);
        match rules.backend {
            Backend::F32 => hull_level(rules.load_bsp::<f32>(bsp)?, Some(bsp)),
            Backend::Fixed => hull_level(rules.load_bsp::<Fixed>(bsp)?, Some(bsp)),
        }
    }
}

/// The doors and triggers of this crate act on entities that stand as drawn.
fn as_drawn(rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    rules.placement = Some(PlacementRule::Drawn);
    rules
}

fn load<S: Scalar>(file: &LevelFile, rules: &Rules) -> Result<(Level, Vec<Warning>), LevelError> {
    let loaded = rules.load::<S>(file)?;
    let warnings = loaded.warnings().to_vec();
    let level = match loaded {
        Loaded::Hull(mut hull) => {
            let source = hull.source.take();
            hull_level(*hull, source.as_ref())?
        }
        Loaded::Sector(sector) => Level::sector(sector.map, sector.movement),
        Loaded::Tiles(tiles) => Level::tile_with_edge(tiles.map, tiles.profile, tiles.edge, tiles.movement),
    };
    Ok((level, warnings))
}

fn hull_level<S: Scalar>(loaded: LoadedHull<S>, source: Option<&Bsp>) -> Result<Level, LevelError> {
    let mechanisms = source.map(Bsp::mechanisms).transpose()?.unwrap_or_default();
    let level = Level::hull(loaded.map, mechanisms, loaded.profile, loaded.movement);
    Ok(Level { is_as_in_version_1: loaded.is_as_in_version_1, ..level })
}
