//! The rules themselves.

use super::{Backend, Constants, Profile};
use crate::Mode;
use crate::bsp::Order;
use crate::doom::Game;
use hulltrace::movement;
use hulltrace::tile::Edge;
use std::path::PathBuf;

/// How to load a level, and how things move in it. The command line has a flag for each field, and the server's
/// configuration a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The version of the rules, from 1 to [`Rules::VERSION`]. With 1 a level plays as it did in release 0.1.
    pub version: u32,
    /// The number backend.
    pub backend: Backend,
    /// Whose collision to follow. By default it is GoldSrc's in a hull level, and robust in the others.
    pub profile: Option<Profile>,
    /// The level to take from a file that holds several.
    pub map: Option<String>,
    /// Whose player movement to follow in a hull level. Its flag is `--rules`.
    pub movement: movement::Rules,
    /// The constants of movement that are not to have their defaults.
    pub constants: Constants,
    /// Where a hull level's entities start. By default they are spawned, but in version 1 they stand as drawn.
    pub placement: Option<PlacementRule>,
    /// Which entities and things exist. By default a hull level has those of [`Mode::Deathmatch`], and a Doom level
    /// those of [`Mode::Hard`].
    pub mode: Option<Mode>,
    /// Whose things, flags and specials a Doom level has. By default that is told from the file.
    pub game: Option<Game>,
    /// The order in which a hull level's brush entities are tested. By default it is [`Order::Server`].
    pub order: Option<Order>,
    /// What else is solid: classes of brush entities, or a tile map's layers, classes, properties and grid values.
    pub solid: Vec<String>,
    /// Whether to leave out every brush entity of a hull level.
    pub world_only: bool,
    /// The most memory for a hull level's index, in bytes. No answer depends on it.
    pub budget: Option<usize>,
    /// The choices that only tile levels have.
    pub tiles: TileRules,
}

/// Where a hull level's entities start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlacementRule {
    /// As their game starts them, with their mechanisms.
    Spawned,
    /// As [`Placement::drawn`](crate::bsp::Placement::drawn) leaves them.
    Drawn,
}

/// The part of [`Rules`] that only tile levels have. A name may be that of a layer, a tile class, a property or a
/// grid value, as for [`Options::with_mark`](crate::tiles::Options::with_mark).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileRules {
    /// If there are any, collision comes only from the layers of these names.
    pub layers: Vec<String>,
    /// The names of what is a one-way platform.
    pub one_way: Vec<String>,
    /// The names of what is a pole.
    pub pole: Vec<String>,
    /// The names of what is a ladder, which can be climbed onto the floors that it meets.
    pub ladder: Vec<String>,
    /// The names of what has no faces, and kills.
    pub deadly: Vec<String>,
    /// The names of what is empty.
    pub empty: Vec<String>,
    /// What lies outside the level.
    pub edge: Edge,
    /// Keen's MAPHEAD, if it does not lie beside GAMEMAPS.
    pub maphead: Option<PathBuf>,
    /// Keen's TILEINFO, if it neither lies beside GAMEMAPS nor follows MAPHEAD.
    pub tileinfo: Option<PathBuf>,
    /// The number of background tiles in a TILEINFO that has the size of none of Keen 4, 5 and 6.
    pub background_tiles: Option<usize>,
}

impl Rules {
    /// The newest version of the rules, which is the default.
    pub const VERSION: u32 = 2;

    /// Where these rules have a hull level's entities start.
    pub fn placement(&self) -> PlacementRule {
        self.placement.unwrap_or(if self.version == 1 { PlacementRule::Drawn } else { PlacementRule::Spawned })
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            backend: Backend::default(),
            profile: None,
            map: None,
            movement: movement::Rules::default(),
            constants: Constants::default(),
            placement: None,
            mode: None,
            game: None,
            order: None,
            solid: Vec::new(),
            world_only: false,
            budget: None,
            tiles: TileRules::default(),
        }
    }
}
