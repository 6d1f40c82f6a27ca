//! The kinds of level.

use std::fmt;

/// The three kinds of world, and the shapes that can stand in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelKind {
    /// Clip-node trees, from GoldSrc and Quake.
    Hull,
    /// Lines and sectors, from Doom.
    Sector,
    /// A grid of tiles.
    Tile,
    /// The triangles of an MD2 or MD3 mesh.
    Shape,
}

impl fmt::Display for LevelKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hull => "hull",
            Self::Sector => "sector",
            Self::Tile => "tile",
            Self::Shape => "shape",
        })
    }
}
