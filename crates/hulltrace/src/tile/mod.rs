//! Clipping against a grid of tiles, as in Commander Keen.
//!
//! A tile has a byte for each of its four faces. An actor moves, is pushed back by the faces that it met, and
//! learns from four [`Hits`] what happened. Everything is an integer: [`PIXEL`] units make a pixel, x grows
//! east and y grows south.
//!
//! - A [`Level`] is the checked, unchanging grid. Threads can share it.
//! - [`Changes`] and [`Platform`]s hold what moves, in storage that you own.
//! - A [`World`] borrows them all, and [steps](World::step) an [`Actor`] under a [`Profile`].
//! - [`Movement`] is a platformer's player on top of that, and [`Board`] is Epic's other way to move.
//!
//! ```
//! use hulltrace::tile::{Actor, Level, Properties, Rect, Step, World};
//!
//! // Tile 0 is air, 1 is solid, and 2 is a slope that climbs eastwards.
//! let wall = &[0, 1, 0];
//! let properties = Properties { north: &[0, 1, 7], east: wall, south: wall, west: wall, misc: &[0; 3] };
//! let cells = [
//!     0, 0, 0, 0,
//!     0, 2, 1, 1,
//!     1, 1, 1, 1,
//! ];
//! let level = Level::new(&cells, 4, 16, properties)?;
//!
//! let mut actor = Actor::new(Rect::standing([128, 511], [161, 240]));
//! World::new(&level).step(&mut actor, &Step::walk(600))?;
//! assert_eq!(actor.bounds().feet(), [728, 255]); // up the slope and on to the top
//! assert_eq!(actor.hits().north, 1);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod actor;
mod changes;
mod epic;
mod face;
mod keen;
mod lazy;
mod level;
mod movement;
mod platform;
mod pole;
mod rect;
mod robust;
mod step;
mod world;

pub use actor::{Actor, Hits};
pub use changes::{Change, ChangeError, Changes};
pub use epic::{Board, Moved, Object};
pub use face::{Faces, PIXEL};
pub use level::{Level, LevelError, MAX_CELLS, MAX_SIDE, Properties, TILE_PIXELS};
pub use movement::{Command, Footing, Movement, Player, Settings, SettingsError};
pub use platform::Platform;
pub use pole::{Climb, Reach};
pub use rect::{MAX_BOX, RANGE, Rect};
pub use robust::{Query, Trace, step_among_faces};
pub use step::{Facing, QueryError, Step};
pub use world::{Edge, Profile, StepMethod, World};
