//! The clip-node trace of GoldSrc and Quake.
//!
//! A map stores its walls already grown by each of four box sizes, the [`Hull`]s, so moving a box
//! is moving a point through a tree of planes. With `f32` and [`Profile::GoldSrc`] the answers are
//! bit-exact with ReHLDS's source in strict f32. Released servers use x87 arithmetic and differ in
//! the last bits.
//!
//! - A [`Level`] is the checked, unchanging geometry. Threads can share it.
//! - [`Entities`] holds what moves, in storage that you own: brush models and boxes.
//! - A [`World`] borrows both and answers queries.
//!
//! A game that has a Quake or GoldSrc engine already keeps its own entities, and uses [`engine`] in place of a `World`.
//! [`build`] makes a level from a map's bytes or from that engine's tables, with no heap.

mod batch;
mod bounds;
mod broad;
pub mod build;
mod check;
pub mod engine;
mod entities;
mod entity;
mod glance;
mod grid;
mod level;
mod neighbourhood;
mod patch;
mod pending;
mod piece;
mod placed;
mod plumb;
mod profile;
mod query;
#[doc(hidden)]
pub mod raw;
mod robust;
mod stackless;
mod trace;
mod trail;
mod tree;
mod world;

pub use crate::hull_size::Hull;
pub use crate::query_error::QueryError;
pub use crate::tags::Tags;
pub use batch::BatchError;
pub(crate) use bounds::Bounds;
pub use entities::{Entities, EntityError, Slot};
pub use entity::{Entity, EntityId, Filter};
pub(crate) use glance::Glance;
pub use level::{Level, LevelError, MAX_DEPTH};
pub use neighbourhood::Neighbourhood;
pub(crate) use neighbourhood::{LEDGE_AHEAD, STEP_HEIGHT};
pub use profile::Profile;
pub use query::{Contents, Query};
pub use trace::{Body, Trace};
pub use world::{Ladder, Nearby, World};
pub(crate) use world::{RobustSlide, robust_slide};
