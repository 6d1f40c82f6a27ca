//! What can be wrong with a map.

use crate::LevelKind;
use crate::rules::Profile;
use std::fmt;

/// Why a map was refused. Its message names the place in the file and the cause, and quotes any text
/// from the file with its control characters escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is not in a format that this crate reads.
    #[error("not a supported map: {0}")]
    Unsupported(String),
    /// The file holds another kind of level than the one asked for.
    #[error("this is a {found} level, and a {needed} level is needed")]
    #[non_exhaustive]
    WrongKind {
        /// The kind of level that the file holds.
        found: LevelKind,
        /// The kind of level that was asked for.
        needed: LevelKind,
    },
    /// The file leaves a choice open, or does not have what was chosen. The message names the candidates.
    #[error("{0}")]
    Choice(String),
    /// The file is a baked level that cannot be used.
    #[error(transparent)]
    Baked(#[from] hulltrace::baked::BakedError),
    /// The file is damaged.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// The lump, record or line.
        place: String,
        /// What is wrong at that place in the file.
        cause: String,
    },
    /// The file is past one of the limits on size, depth or range.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    TooLarge {
        /// The lump, record or line.
        place: String,
        /// The limit and what was found.
        cause: String,
    },
    /// One of the [`Rules`](crate::rules::Rules) is unknown, or has a value that cannot be used.
    #[error("{key}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The rule's key, as in a configuration file.
        key: String,
        /// What is wrong with the rule.
        cause: String,
    },
    /// The profile belongs to another kind of level.
    #[error("a {kind} level has no profile {profile}; it has {}", Profile::listed(*kind))]
    #[non_exhaustive]
    Profile {
        /// The kind of level that the file holds.
        kind: LevelKind,
        /// The profile that was asked for.
        profile: Profile,
    },
    /// One of Keen's profiles, which need tiles of 16 pixels, was chosen for tiles of another size.
    #[error("the keen4 and full-box profiles need tiles of 16 pixels, and these have {pixels}")]
    #[non_exhaustive]
    TileSize {
        /// The size of the level's tiles.
        pixels: i32,
    },
}

impl Error {
    pub(crate) fn damaged(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Damaged { place: place.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn rule(key: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Rule { key: key.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn too_large(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::TooLarge { place: place.to_string(), cause: cause.to_string() }
    }
}

/// Something odd about a map that the engines load all the same. Its message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl Warning {
    pub(crate) fn new(place: impl fmt::Display, oddity: impl fmt::Display) -> Self {
        Self(format!("{place}: {oddity}"))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Gathers a kind of oddity that may recur thousands of times into one warning.
#[derive(Default)]
pub(crate) struct Recurring {
    first: Option<Warning>,
    count: usize,
}

impl Recurring {
    pub(crate) fn note(&mut self, warning: impl FnOnce() -> Warning) {
        self.first.get_or_insert_with(warning);
        self.count += 1;
    }

    pub(crate) fn into_warning(self) -> Option<Warning> {
        let Warning(first) = self.first?;
        Some(Warning(if self.count == 1 { first } else { format!("{first} (and {} more like it)", self.count - 1) }))
    }
}

/// Text from a file, in quotes, escaped and cut to a length that suits a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
