//! What can stop a server, a client or a replay.

use std::fmt::Display;
use std::io;

/// Why something was refused. No message holds a key or a token.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting cannot be used.
    #[error("{key}: {cause}")]
    #[non_exhaustive]
    Config {
        /// The setting's key in the configuration file, after the line if that is known.
        key: String,
        /// What is wrong with the setting.
        cause: String,
    },
    /// A key or a token is malformed, or cannot be made.
    #[error("{0}")]
    Token(String),
    /// The level cannot be loaded.
    #[error(transparent)]
    Level(#[from] hulltrace_ecs::LevelError),
    /// The level is not the one that is needed, or no match can be played in it.
    #[error("{0}")]
    Unplayable(String),
    /// A recording is damaged, or does not replay as it was played.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Recording {
        /// The place in the recording: the header, or a tick.
        place: String,
        /// What is wrong at that place in the recording.
        cause: String,
    },
    /// The system refused something.
    #[error("{doing}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What was being done.
        doing: String,
        /// The system's answer.
        cause: io::Error,
    },
    /// A game's command or message is too long or cannot be encoded, or too many are waiting.
    #[error("{0}")]
    Unsendable(String),
    /// The console cannot carry out a command.
    #[error("{0}")]
    Console(String),
}

impl Error {
    pub(crate) fn config(key: impl Display, cause: impl Display) -> Self {
        Self::Config { key: key.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn recording(place: impl Display, cause: impl Display) -> Self {
        Self::Recording { place: place.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn io(doing: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { doing: doing.to_string(), cause }
    }
}
