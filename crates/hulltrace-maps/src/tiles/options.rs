//! The choices that a tile map leaves open.

use hulltrace::tile::Faces;
use std::path::PathBuf;

/// What a layer, a class, a property or a grid value can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Nothing to collide with.
    Empty,
    /// No faces, and the `misc` byte [`Faces::DEADLY`].
    Deadly,
    /// A pole, as in Keen: one who climbs it hangs at its top, and must jump off.
    Pole,
    /// A floor that can be jumped through.
    OneWay,
    /// All four faces, or the shape that is drawn on the tile.
    Solid,
    /// A pole that can be climbed onto the floors that it meets.
    Ladder,
}

impl Role {
    pub(super) fn faces(self) -> Faces {
        match self {
            Self::Empty => Faces::EMPTY,
            Self::Deadly => Faces { misc: Faces::DEADLY, ..Faces::EMPTY },
            Self::Pole | Self::Ladder => Faces { misc: Faces::POLE, ..Faces::EMPTY },
            Self::OneWay => Faces::ONE_WAY,
            Self::Solid => Faces::SOLID,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Deadly => "deadly",
            Self::Pole => "pole",
            Self::OneWay => "one-way",
            Self::Solid => "solid",
            Self::Ladder => "ladder",
        }
    }
}

/// How to read a tile map. The default recognises the usual ways to mark collision, which `docs/tiles.md` lists.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) map: Option<String>,
    pub(super) layers: Vec<String>,
    pub(super) marks: Vec<(String, Role)>,
    pub(super) maphead: Option<PathBuf>,
    pub(super) tileinfo: Option<PathBuf>,
    pub(super) background_tiles: Option<usize>,
}

impl Options {
    /// Chooses a level of an LDtk project or of Keen's GAMEMAPS, by name or number. The default is the first.
    #[must_use]
    pub fn with_map(self, name: impl Into<String>) -> Self {
        Self { map: Some(name.into()), ..self }
    }

    /// Takes collision from this layer, and from no layer that is not chosen so. If nothing in the layer is marked,
    /// all of it is solid.
    #[must_use]
    pub fn with_layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Gives a role to each layer, tile class, true property or grid value of this name, in any letter case. A prefix
    /// narrows it: `layer:`, `class:`, `property:` or `value:`. `tile:7` is Tiled's global tile ID 7.
    #[must_use]
    pub fn with_mark(mut self, name: impl Into<String>, role: Role) -> Self {
        self.marks.push((name.into(), role));
        self
    }

    /// Gives the path of Keen's MAPHEAD, for one that does not lie beside GAMEMAPS.
    #[must_use]
    pub fn with_maphead(self, path: impl Into<PathBuf>) -> Self {
        Self { maphead: Some(path.into()), ..self }
    }

    /// Gives the path of Keen's TILEINFO, for one that neither lies beside GAMEMAPS nor follows MAPHEAD.
    #[must_use]
    pub fn with_tileinfo(self, path: impl Into<PathBuf>) -> Self {
        Self { tileinfo: Some(path.into()), ..self }
    }

    /// Gives the number of background tiles in a TILEINFO that has the size of none of Keen 4, 5 and 6.
    #[must_use]
    pub fn with_background_tiles(self, count: usize) -> Self {
        Self { background_tiles: Some(count), ..self }
    }
}
