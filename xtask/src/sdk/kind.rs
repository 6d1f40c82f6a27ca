//! The kinds of level, and our own level of each.

use crate::folders;
use crate::placement::LEFT_TO_A_GAME;
use anyhow::Result;
use hulltrace::Fixed;
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::doom::Wad;
use hulltrace_maps::tiles::Options;
use hulltrace_maps::{SectorMap, TileMap, builtin};
use std::fmt;

/// The most ROM for the index of the hull example, in bytes.
const INDEX_BUDGET: usize = 64_000;

/// A kind of level. Each has an example, and on the GBA a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// GoldSrc and Quake maps.
    Hull,
    /// Doom levels.
    Sector,
    /// Tile levels.
    Tile,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Hull, Self::Sector, Self::Tile];

    /// The member of the library that holds its functions in fixed point.
    pub(super) fn member(self) -> String {
        if self == Self::Tile { "tile.o".into() } else { format!("fixed-{self}.o") }
    }

    /// The most IWRAM that its placement takes, in bytes.
    pub(crate) fn iwram_room(self) -> u64 {
        match self {
            // A platformer needs IWRAM for its own code. With a small world's memory, this stays within 10 KB.
            Self::Tile => 10 * 1024 - 512,
            // This leaves what a game is promised, and 1 KB for the BIOS, an SDK's own needs and another linker's veneers.
            Self::Hull | Self::Sector => 32 * 1024 - LEFT_TO_A_GAME - 1024,
        }
    }

    /// The example's level, baked for fixed point.
    pub(crate) fn level(self) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Hull => Baker::default().with_budget(INDEX_BUDGET).bake::<Fixed>(&Bsp::parse(builtin::COURSE)?)?,
            Self::Sector => SectorMap::<Fixed>::new(&Wad::parse(builtin::YARD)?.map(None)?)?.bake(),
            Self::Tile => TileMap::parse(builtin::MEADOW, &Options::default())?.bake(),
        })
    }

    /// The levels that its placement is trained on. The example's tile level has slopes and Keen's size of tile, so
    /// there is a second with neither.
    pub(super) fn training_levels(self) -> Result<Vec<Vec<u8>>> {
        let mut levels = vec![self.level()?];
        if self == Self::Tile {
            levels.push(terraces()?);
        }
        Ok(levels)
    }
}

/// Our own level of square tiles of 8 pixels, baked.
pub(crate) fn terraces() -> Result<Vec<u8>> {
    Ok(TileMap::open(folders::games().join("levels/terraces.tmx"), &Options::default())?.bake())
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
