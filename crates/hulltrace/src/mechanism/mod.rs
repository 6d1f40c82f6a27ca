//! What moves in a GoldSrc or Quake map, and what sets it off: doors, lifts, trains, triggers and their logic.
//!
//! - [`Mechanisms`] are the checked, unchanging tables. `hulltrace-maps` builds them from a map's entities, and a
//!   [baked level](crate::baked::Baked::mechanisms) keeps them.
//! - A [`State`] is all that changes, as words in storage that you own. Save, hash or send those.
//! - [`Riders`] are your players, as many as you like.
//! - A [`Scene`] borrows a level, its entities, its mechanisms and their state, and runs them. It tells of what
//!   happens by [`Event`]s: damage, keys and scoring are the game's.
//!
//! Give each player's command to [`Scene::frame`], and call [`Scene::tick`] once a server frame. A tick does no work
//! for a mechanism that stands still and waits for nothing.

mod bodies;
mod event;
mod kinds;
mod mechanisms;
mod numbers;
mod pose;
mod pushing;
mod queue;
#[doc(hidden)]
pub mod raw;
mod records;
mod rider;
mod run;
mod scene;
mod sensing;
mod state;
mod status;
mod travel;

pub use event::{Event, EventKind, Key};
pub use kinds::Kind;
pub use mechanisms::{MechanismId, Mechanisms, MechanismsError, NameId, Target};
pub use pose::Pose;
pub use queue::Switch;
pub use rider::{Rider, Riders};
pub use scene::Scene;
pub use state::{State, StateError};
