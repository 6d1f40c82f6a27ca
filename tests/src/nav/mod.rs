//! A second opinion on where a player can get to in a sector level.

pub mod exercise;
pub mod fill;
pub mod sprawl;
