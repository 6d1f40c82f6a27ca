//! Player movement: Counter-Strike 1.6's rules, and the parts that they are made of.
//!
//! [`Movement::frame`] advances a [`Player`] by one [`Command`] through a
//! [`hull::World`](crate::hull::World), whose [`Profile`](crate::hull::Profile) it follows. With `f32`
//! and the GoldSrc profile it is exact, frame for frame, with ReGameDLL's source in strict f32, and so
//! includes the pixelwalk.
//!
//! [`slide`] and [`step`] work in any [`Sweeper`], for games with rules of their own.
//!
//! Speeds are in units a second, times in milliseconds and angles in degrees.

mod command;
mod duck;
mod frame;
mod ground;
mod ladder;
mod player;
mod report;
mod settings;
mod stuck;
mod surroundings;
mod water;
mod words;

pub use crate::motion::{Clipping, Motion, SettingsError, Stairs, Sweep, Sweeper, slide, step};
pub use command::Command;
pub use frame::{MoveError, Movement};
pub use player::Player;
pub use report::{Report, Touch};
pub use settings::Settings;
pub use surroundings::Surroundings;

/// What [`Surroundings`] must provide. Not part of the stable API.
#[doc(hidden)]
pub mod raw {
    pub use super::surroundings::Queries;
    pub use crate::hull::Ladder;
}
