//! Spawning a map's entities as its game does: the solids and volumes to place, and the tables of its mechanisms.
//!
//! Each entity gets a [`Spawner`](spawner::Spawner), which the function of its [class](classes) fills in from its keys.
//! The [drafts](draft::Draft) that come of that are then [assembled](assembly) into tables.

mod assembly;
mod census;
mod classes;
mod draft;
mod groups;
mod loops;
mod names;
mod notes;
mod paths;
mod run;
mod spawner;
mod tables;
mod tree;

pub(super) use census::exists_in;
pub(crate) use run::Spawned;
pub(super) use run::spawn;
pub(crate) use tables::MechanismTables;
