//! What the tests and benchmarks of the tile world share.

pub mod exercise;
pub mod large;
mod sketch;
pub mod vectors;

pub use sketch::{KINDS, Sketch, mirror};
