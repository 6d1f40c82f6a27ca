//! Which rules apply, as one value, and the loader that turns it and a file into a level of any kind.
//!
//! ```
//! use hulltrace_maps::bsp::Bsp;
//! use hulltrace_maps::builtin;
//! use hulltrace_maps::rules::{Profile, Rules};
//!
//! let mut rules = Rules::default();
//! rules.profile = Some(Profile::Robust);
//! rules.constants.set("gravity", 400.0);
//! rules.set("order", "index")?; // as a flag or a configuration file would
//!
//! // `rules.load(&LevelFile::open(path)?)` takes a file of any kind.
//! let level = rules.load_bsp::<f32>(&Bsp::parse(builtin::COURSE)?)?;
//! assert_eq!(level.movement.settings().gravity, 400.0);
//! assert_eq!(level.profile, hulltrace::hull::Profile::Robust);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod choices;
mod constants;
mod load;
mod names;
mod text;
mod value;
mod version_1;

pub use constants::Constants;
pub use load::{Loaded, LoadedHull, LoadedSector, LoadedTiles};
pub use names::{Backend, NameError, Profile};
pub use value::{PlacementRule, Rules, TileRules};
