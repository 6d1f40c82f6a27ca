//! What the commands of the server share.

use anyhow::{Context, Result};
use hulltrace_maps::LevelFile;
use hulltrace_server::{Arena, Error};
use std::path::Path;

/// A level's file, or else the built-in level.
pub(crate) fn arena(path: Option<&Path>) -> Result<Arena> {
    let open = |path| LevelFile::open(path).map(Arena::new).with_context(|| Path::display(path).to_string());
    path.map_or_else(|| Ok(Arena::builtin()), open)
}

/// Puts the level's name before an error that is about it.
pub(crate) fn naming_the_level(arena: &Arena) -> impl Fn(Error) -> anyhow::Error {
    move |error| match (&error, arena.file()) {
        (Error::Level(_) | Error::Unplayable(_), Some(file)) => {
            anyhow::Error::new(error).context(file.path().display().to_string())
        }
        _ => error.into(),
    }
}
