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

mod budget;
mod document;
mod grid;
mod keen;
mod labels;
mod ldtk;
mod marks;
mod meaning;
mod notes;
mod objects;
mod options;
mod outline;
mod parts;
mod read;
mod shapes;
mod tiled;
mod words;

pub(crate) use document::{MAX_TEXT, is_text};
pub(crate) use grid::Tables;
pub(crate) use keen::recognises as is_keen_file;
pub(crate) use notes::Notes;
pub use options::{Options, Role};
pub(crate) use read::read;
