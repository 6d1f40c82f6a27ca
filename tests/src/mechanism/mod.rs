//! Small maps with mechanisms, and a game to play them in.

mod factory;
mod game;
mod lobby;
mod sketch;

pub use factory::factory;
pub use game::Game;
pub use lobby::lobby;
pub use sketch::{Corners, Sketch};
