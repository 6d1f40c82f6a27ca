//! Doom levels: lines, sectors and things, all met by the one routine of [`convex`](crate::convex).
//!
//! - A [`Level`] is the checked, unchanging map. Threads can share it.
//! - A [`State`] holds its doors, lifts and polyobjects, and [`Things`] its boxes, in storage that you own.
//! - A [`World`] borrows all three and answers queries.
//! - [`Movement`] advances a [`Mover`] by Doom's rules, and reports the lines that it triggers.
//!
//! x is east, y north and z up. A box is placed by its feet: the middle of its underside. A line's front is on
//! its right. Time passes in tics, 35 to a second, and speeds are in units a tic. Lines and sectors keep the
//! numbers that they have in the map. `hulltrace_maps::SectorMap` has an example.

mod class;
mod grid;
mod level;
mod lines;
mod movement;
mod query;
#[doc(hidden)]
pub mod raw;
mod search;
mod solids;
mod special;
mod state;
mod thing;
mod things;
mod trace;
mod world;

pub use crate::query_error::QueryError;
pub use crate::tags::Tags;
pub use class::Class;
pub use level::{Level, LevelError, Line, Part};
pub use lines::{Crossing, Side};
pub use movement::{Command, Movement, Mover, Report, Settings};
pub use query::{Filter, Query, Size};
pub use special::{Action, Event, Special, Trigger};
pub use state::{Activation, Crush, Pose, ShiftError, State, StateError};
pub use thing::{Thing, ThingId};
pub use things::{Slot, ThingError, Things};
pub use trace::{Body, Trace};
pub use world::World;

/// Tics in a second.
pub const TIC_RATE: u32 = 35;
