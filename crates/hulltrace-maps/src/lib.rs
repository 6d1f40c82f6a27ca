//! Reads map files into levels that [`hulltrace`] can query.
//!
//! ```
//! use hulltrace::hull::{Body, Hull, Query, World};
//! use hulltrace_maps::bsp::{Bsp, Placement};
//! use hulltrace_maps::{HullLevel, builtin};
//!
//! let bsp = Bsp::parse(builtin::COURSE)?; // or Bsp::open("de_dust2.bsp")
//! let level = HullLevel::<f32>::new(&bsp)?;
//! let entities = Placement::default().place(&bsp, level.view())?;
//! let world = World::new(level.view()).with_entities(&entities);
//!
//! let drop = Query::new(Hull::Standing, [-896.0, 256.0, 100.0], [-896.0, 256.0, -28.0]);
//! let trace = world.trace(&drop)?;
//! assert_eq!(trace.hit(), Some(Body::World));
//! assert_eq!(trace.end()[2], 36.03125); // half a player, and 1/32 unit, above the floor
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
pub mod bake;
pub mod bsp;
mod container;
pub mod doom;
mod error;
mod exact;
mod file;
mod foreign;
mod hull;
mod kind;
mod mode;
pub mod nav;
mod objects;
mod owned;
#[doc(hidden)]
pub mod polytope;
mod read;
pub mod rules;
pub mod shape;
#[doc(hidden)]
pub mod text;
pub mod tiles;

pub use error::{Error, Warning};
pub use file::LevelFile;
pub use kind::LevelKind;
pub use mode::Mode;
pub use owned::hull::HullMap;
pub use owned::hull_level::HullLevel;
pub use owned::sector::SectorMap;
pub use owned::tile::TileMap;

/// Small levels that are built into the crate, for examples and tests.
pub mod builtin {
    /// A GoldSrc obstacle course: stairs, ramps, a tunnel, a ladder, a pool and a pixelwalk.
    pub const COURSE: &[u8] = include_bytes!("../assets/course.bsp");
    /// A Doom level, as a WAD: stairs, slopes, a bridge, a door, a lift, polyobjects and a teleporter.
    pub const YARD: &[u8] = include_bytes!("../assets/yard.wad");

    /// A Tiled map seen from the side: every floor slope, sloped ceilings, one-way platforms and a pole.
    pub const MEADOW: &[u8] = include_bytes!("../assets/meadow.tmx");

    /// An MD3 figure, 56 units tall and facing +x, in the frames `stand`, `stride` and `attention`.
    pub const FIGURE: &[u8] = include_bytes!("../assets/figure.md3");
}
