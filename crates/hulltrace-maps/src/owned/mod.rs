//! The owners of a level's bytes on a host. Each keeps its tables beside the core's checked view of them, is built
//! from what a reader returns or copied from a baked file, and bakes itself.

pub(crate) mod graph;
pub(crate) mod hull;
pub(crate) mod hull_level;
mod mechanisms;
pub(crate) mod sector;
pub(crate) mod shape;
pub(crate) mod tile;
