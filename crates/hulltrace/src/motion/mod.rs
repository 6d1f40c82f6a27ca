//! Sliding along walls and stepping up stairs, in any kind of level.
//!
//! A [`Sweeper`] is a world as one mover's shape meets it. [`slide`] and [`step`] need nothing more, so
//! [Doom's movement](crate::sector::Movement), [the hull player's](crate::movement) and rules of your own
//! all stand on them. [`math`](crate::math) has the arithmetic for those, and an example.

mod error;
mod slide;
mod step;
mod sweep;

pub use error::SettingsError;
pub use slide::{Clipping, Motion, slide};
pub(crate) use slide::{goldsrc, quakeworld, robust};
pub(crate) use step::step_with;
pub use step::{Stairs, step};
pub use sweep::{Sweep, Sweeper};
