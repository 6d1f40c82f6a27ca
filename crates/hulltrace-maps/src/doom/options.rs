//! What a map's file leaves to whoever loads it.

use crate::Mode;
use std::fmt;

/// A game of Doom's family. They share their file formats, and give different meanings to the numbers of things,
/// specials and flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Doom and Doom II, with what Boom, MBF21 and ZDoom add.
    Doom,
    /// Heretic.
    Heretic,
    /// Hexen.
    Hexen,
    /// Strife.
    Strife,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Doom => "Doom",
            Self::Heretic => "Heretic",
            Self::Hexen => "Hexen",
            Self::Strife => "Strife",
        })
    }
}

/// How a map is read. By default its game is told from the file, and it has the things of [`Mode::Hard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(super) game: Option<Game>,
    pub(super) mode: Mode,
}

impl Default for Options {
    fn default() -> Self {
        Self { game: None, mode: Mode::Hard }
    }
}

impl Options {
    /// Reads the map as one of this game, whatever the file suggests.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { game: Some(game), ..self }
    }

    /// Chooses the things that exist, teleport destinations included. Games of several players are on the fourth skill.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }
}
