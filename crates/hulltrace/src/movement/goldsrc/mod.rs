//! The frame that Counter-Strike and Half-Life share. `order` is its outline, and [`GoldSrc`] lists where the two
//! games differ.

mod base_velocity;
mod duck;
mod game;
mod ground;
mod ladder;
mod order;
mod stuck;
mod water;

pub(super) use duck::TIMER_MSEC;
pub(super) use game::{GoldSrc, wrapped_yaw};
pub(super) use stuck::NUDGES;
