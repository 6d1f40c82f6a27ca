//! The games whose movement there is. Each choice between them is an exhaustive match in this file.

use super::frame::{self, Play};
use super::games::{counterstrike, halflife, quakeworld};
use super::memory::QuakeWorld;
use super::settings::Settings;
use crate::scalar::Scalar;
use core::fmt;

/// Whose player movement to follow. Each works with any [`Profile`](crate::hull::Profile) of the trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Rules {
    /// Counter-Strike 1.6: each jump slows the player for a while, and hopping is capped at 1.2 times the
    /// speed limit.
    #[default]
    CounterStrike,
    /// Half-Life: faster, with hopping capped at 1.7 times the speed limit, and with the long jump.
    HalfLife,
    /// QuakeWorld: no cap on hopping, and no crouching, ladders or base velocity.
    QuakeWorld,
}

impl Rules {
    /// The rules of every game, with the default first.
    pub const ALL: &[Self] = &[Self::CounterStrike, Self::HalfLife, Self::QuakeWorld];

    /// The name on a command line or in a configuration file: `counterstrike`, `halflife` or `quakeworld`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::CounterStrike => "counterstrike",
            Self::HalfLife => "halflife",
            Self::QuakeWorld => "quakeworld",
        }
    }

    /// The rules with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rules| rules.name() == name)
    }

    /// The game's own constants.
    #[inline(always)]
    pub fn settings<S: Scalar>(self) -> Settings<S> {
        match self {
            Self::CounterStrike => Settings::default(),
            Self::HalfLife => halflife::settings(),
            Self::QuakeWorld => quakeworld::settings(),
        }
    }

    /// The names of the constants that the game never reads.
    pub(super) const fn unused_constants(self) -> &'static [&'static str] {
        match self {
            Self::CounterStrike => counterstrike::UNUSED_CONSTANTS,
            Self::HalfLife => halflife::UNUSED_CONSTANTS,
            Self::QuakeWorld => quakeworld::UNUSED_CONSTANTS,
        }
    }

    /// The game's code, unless it is the default, which is called directly. A program links a game only if it
    /// reaches that game's arm here.
    #[inline(always)]
    pub(super) fn code<S: Scalar>(self) -> Option<Play<S>> {
        match self {
            Self::CounterStrike => None,
            Self::HalfLife => Some(frame::play_dyn::<S, halflife::HalfLife<S>>),
            Self::QuakeWorld => Some(frame::play_dyn::<S, QuakeWorld<S>>),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
