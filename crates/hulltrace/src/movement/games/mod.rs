//! A file for each game.

pub(super) mod counterstrike;
pub(super) mod halflife;
pub(super) mod quakeworld;
