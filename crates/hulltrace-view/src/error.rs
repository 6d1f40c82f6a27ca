//! What can go wrong.

use std::fmt::Display;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

/// Why something could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A level or a recording was refused.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// The place in it, and the cause.
        cause: String,
    },
    /// Other machines could reach this address.
    #[error("{0}: the viewer listens only on loopback, such as 127.0.0.1")]
    NotLoopback(SocketAddr),
    /// A socket could not be opened.
    #[error("{0}: {1}")]
    Socket(SocketAddr, std::io::Error),
    /// What was asked for cannot be done, for this reason.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    /// As the page is told it.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        serde_json::json!({"error": self.to_string()})
    }

    /// Blames a cause on a file.
    pub(crate) fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.into(), cause: cause.to_string() }
    }
}

impl From<hulltrace_inspect::Error> for Error {
    fn from(cause: hulltrace_inspect::Error) -> Self {
        Self::refused(cause)
    }
}
