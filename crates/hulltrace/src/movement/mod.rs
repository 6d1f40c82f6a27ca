//! Player movement by the [`Rules`] of Counter-Strike 1.6, Half-Life or QuakeWorld.
//!
//! [`Movement::frame`] advances a [`Player`] by one [`Command`] through a
//! [`hull::World`](crate::hull::World), whose [`Profile`](crate::hull::Profile) it follows, or through
//! [`Surroundings`] of your own. With `f32` and the game's own profile it is exact, frame for frame, with the
//! game's source in strict f32, and so includes the pixelwalk.
//!
//! Speeds are in units a second, times in milliseconds and angles in degrees.

// `games` has a file for each game: its constants, and what it does in a frame. They are built from `stages`,
// and the two GoldSrc games from `goldsrc` as well.

mod command;
mod constants;
mod error;
mod frame;
mod games;
mod goldsrc;
mod memory;
mod nearby;
mod player;
mod report;
mod rules;
mod settings;
mod simulation;
mod sliding;
mod stages;
mod surroundings;
mod words;

pub use crate::motion::{Clipping, Motion, SettingsError, Stairs, Sweep, Sweeper, slide, step};
pub use command::Command;
pub use constants::ConstantError;
pub use error::MoveError;
pub use player::Player;
pub use report::{Report, Touch};
pub use rules::Rules;
pub use settings::Settings;
pub use simulation::Movement;
pub(crate) use stages::GROUND_REACH;
pub use surroundings::{Surface, Surroundings};

/// Older names of [`Surroundings`] and [`Ladder`](crate::hull::Ladder).
#[doc(hidden)]
pub mod raw {
    pub use super::Surroundings as Queries;
    pub use crate::hull::Ladder;
}
