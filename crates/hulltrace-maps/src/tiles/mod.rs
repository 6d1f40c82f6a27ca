//! Reads Tiled, LDtk and Commander Keen maps.
//!
//! ```
//! use hulltrace::tile::{Command, Footing, Movement, Player};
//! use hulltrace_maps::tiles::Options;
//! use hulltrace_maps::{TileMap, builtin};
//!
//! let map = TileMap::parse(builtin::MEADOW, &Options::default())?; // or TileMap::open("level.tmx", ..)
//! let (world, movement) = (map.world(), Movement::for_level(map.level()));
//! let mut player = Player::standing(map.level(), map.spawn_points()[0]);
//! for _ in 0..30 {
//!     movement.frame(&world, &mut player, &Command::NONE.running(false, true))?;
//! }
//! assert_eq!(player.footing(), Footing::Ground);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod document;
mod grid;
mod keen;
mod ldtk;
mod notes;
mod options;
mod outline;
mod parts;
mod read;
mod roles;
mod tiled;

pub(crate) use document::{MAX_TEXT, is_text};
pub(crate) use grid::Tables;
pub(crate) use notes::Notes;
pub use options::{Options, Role};
pub(crate) use read::read;

/// Whether a file that starts with these bytes, up to 64 of them, may be a tile map.
pub(crate) fn recognises(start: &[u8]) -> bool {
    keen::recognises(start) || is_text(start)
}
