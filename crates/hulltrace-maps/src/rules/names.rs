//! The names of the backends and the profiles.

use crate::LevelKind;
use hulltrace::{Fixed, Scalar, hull, tile};
use std::fmt;
use std::str::FromStr;

/// A number backend. Tile levels use integers under either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Backend {
    /// IEEE single precision.
    #[default]
    F32,
    /// 16.16 positions, 2.30 normals and fractions.
    Fixed,
}

/// Whose collision to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// hulltrace's own collision, which every kind of level has.
    Robust,
    /// GoldSrc's player trace, in a hull level.
    GoldSrc,
    /// QuakeWorld's player trace, in a hull level.
    QuakeWorld,
    /// Commander Keen 4's step, in a tile level.
    Keen4,
    /// Keen's step for swimmers, in a tile level.
    FullBox,
    /// The original Quake's server trace, in a hull level.
    NetQuake,
    /// GoldSrc's trace for bullets, monsters and plugins, in a hull level.
    GoldSrcEntity,
}

/// An enum whose values a user chooses by name.
pub(super) trait Named: Copy + PartialEq {
    /// Each value, with its name and a line of help, which may be empty.
    fn names() -> Vec<(Self, &'static str, &'static str)>;

    fn name(self) -> &'static str {
        Self::names().into_iter().find(|&(value, ..)| value == self).map_or("unnamed", |(_, name, _)| name)
    }

    /// The value of this name, in any letter case.
    fn named(wanted: &str) -> Result<Self, NameError> {
        let names = Self::names();
        match names.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(wanted.trim())) {
            Some(&(value, ..)) => Ok(value),
            None => Err(NameError(Vec::from_iter(names.iter().map(|&(_, name, _)| name)).join(", "))),
        }
    }
}

impl Named for Backend {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::F32, f32::NAME, "IEEE single precision, exact with the engines' source"),
            (Self::Fixed, Fixed::NAME, "16.16 positions, 2.30 normals and fractions"),
        ]
    }
}

impl Named for Profile {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::GoldSrc, "goldsrc", "GoldSrc's player trace, quirks included"),
            (Self::QuakeWorld, "quakeworld", "QuakeWorld's player trace"),
            (Self::Robust, "robust", "No pixelwalk, no snag on a flush join, and a move that starts free ends free"),
            (Self::NetQuake, "netquake", "The original Quake's trace, for players, monsters and missiles"),
            (Self::GoldSrcEntity, "goldsrc-entity", "GoldSrc's trace for bullets, monsters and plugins"),
            (Self::Keen4, "keen4", "Commander Keen 4's tile clipping, quirks included"),
            (Self::FullBox, "full-box", "Keen's clipping of a whole box, which knows no slopes"),
        ]
    }
}

impl Profile {
    /// The core's profile of this name for a hull level, if there is one.
    pub(super) fn for_hulls(self) -> Option<hull::Profile> {
        match self {
            Self::Robust => Some(hull::Profile::Robust),
            Self::GoldSrc => Some(hull::Profile::GoldSrc),
            Self::QuakeWorld => Some(hull::Profile::QuakeWorld),
            Self::NetQuake => Some(hull::Profile::NetQuake),
            Self::GoldSrcEntity => Some(hull::Profile::GoldSrcEntity),
            Self::Keen4 | Self::FullBox => None,
        }
    }

    /// The core's profile of this name for a tile level, if there is one.
    pub(super) fn for_tiles(self) -> Option<tile::Profile> {
        match self {
            Self::Robust => Some(tile::Profile::Robust),
            Self::Keen4 => Some(tile::Profile::Keen4),
            Self::FullBox => Some(tile::Profile::FullBox),
            Self::GoldSrc | Self::QuakeWorld | Self::NetQuake | Self::GoldSrcEntity => None,
        }
    }

    /// Whether a level of this kind has it.
    pub fn suits(self, kind: LevelKind) -> bool {
        match kind {
            LevelKind::Hull => self.for_hulls().is_some(),
            LevelKind::Tile => self.for_tiles().is_some(),
            LevelKind::Sector | LevelKind::Shape => self == Self::Robust,
        }
    }

    /// The names of those that a kind of level has, for a message.
    pub(crate) fn listed(kind: LevelKind) -> String {
        let suitable = Self::names().into_iter().filter(|(profile, ..)| profile.suits(kind));
        match &*Vec::from_iter(suitable.map(|(_, name, _)| name)) {
            [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            one => format!("only {}", one.concat()),
        }
    }
}

/// A name that is not one of those listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it must be one of {0}")]
pub struct NameError(String);

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        Self::named(name)
    }
}

impl FromStr for Profile {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        Self::named(name)
    }
}
