//! Collision for a game that already has a Quake or GoldSrc engine, which keeps its own entities.
//!
//! There are two ways in:
//!
//! - A [`Walker`] goes under the engine's own loop over entities. Its walks and lookups replace the recursive hull
//!   check and the point lookup, call for call.
//! - [`Links`] takes the place of that loop. The engine links and unlinks bodies, and [`Walker::trace`] makes a whole
//!   [`Move`]. It asks the engine for the present [`BodyState`] of each body in reach, so nothing needs mirroring.
//!
//! ```
//! use hulltrace::Aabb;
//! use hulltrace::hull::build::{self, BspFile};
//! use hulltrace::hull::engine::{BodyState, Link, Links, Move, Walker};
//! use hulltrace::hull::{Level, Profile};
//!
//! # let bytes = &std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../hulltrace-maps/assets/course.bsp"))?;
//! let map = BspFile::new(bytes)?;
//! let mut memory = vec![0; build::memory_needed(&map)?];
//! let level: Level<f32> = build::level(&map, &mut memory)?.level;
//! let walker = Walker::new(&level, Profile::GoldSrcEntity)?;
//!
//! // The engine's entity 7 is a monster.
//! let mut monster = BodyState::from_box(Aabb { min: [-16.0, -16.0, 0.0], max: [16.0, 16.0, 72.0] });
//! monster.origin = [-800.0, 256.0, 0.0];
//! let mut links = Links::new(&level, [Link::EMPTY; 64]);
//! links.link(7, &walker.link_bounds(&monster)?)?;
//!
//! let shot = Move::line([-896.0, 256.0, 40.0], [-640.0, 256.0, 40.0]);
//! let trace = walker.trace(&links, &shot, |number| (number == 7).then_some(monster))?;
//! assert_eq!(trace.body_number(), Some(7));
//! assert_eq!(trace.end()[0], -816.03125);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod links;
mod merge;
mod moves;
mod walker;

pub use body::BodyState;
pub use links::{Link, LinkError, Links};
pub(super) use merge::Merge;
pub use moves::{Move, MoveKind, Pass};
pub use walker::Walker;

/// The engines' number for the world, which is never linked.
pub const WORLD: u32 = 0;
