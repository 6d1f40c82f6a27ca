//! Pictures as SVG: a map from above with its seams, or with a player's path and its height over time.
//!
//! They are drawn from the point hull's tree, so a baked level draws as its source does.

mod faces;
mod names;
pub mod nav;
mod path;
mod plan;
mod seams;
pub mod sector;
mod svg;
pub mod tile;
mod tracks;

pub use path::{Path, draw_path};
pub use seams::draw_seams;
pub use tracks::Tracks;
