//! What the commands of the server share.

use anyhow::{Context, Result, bail};
use hulltrace_maps::LevelFile;
use hulltrace_server::{Arena, Error, Key};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Holds the key where no file does.
const KEY_VARIABLE: &str = "HULLTRACE_KEY";

/// The longest configuration or list of tokens, in bytes.
const MAX_TEXT: u64 = 4 << 20;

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

/// The key in a file, or else the one in the environment.
pub(crate) fn key(file: Option<&Path>) -> Result<Option<Key>> {
    match (file, std::env::var_os(KEY_VARIABLE)) {
        (Some(file), _) => Ok(Some(Key::open(file)?)),
        (None, digits) => {
            digits.map(|digits| Key::from_hex(&digits.to_string_lossy()).context(KEY_VARIABLE)).transpose()
        }
    }
}

/// A text file in UTF-8, or in UTF-16 with a byte order mark; `-` is standard input.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let file: Box<dyn Read> =
            if path == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
        let mut text = String::new();
        hulltrace_maps::text::decode_stream(file).take(MAX_TEXT + 1).read_to_string(&mut text)?;
        if text.len() as u64 > MAX_TEXT {
            bail!("it is longer than the limit of {MAX_TEXT} bytes");
        }
        Ok(text)
    };
    read().with_context(|| path.display().to_string())
}

/// A flag that SIGTERM and SIGINT set.
pub(crate) fn stop_flag() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGTERM, SIGINT] {
        signal_hook::flag::register(signal, stop.clone())?;
    }
    Ok(stop)
}

/// Sends the log to standard error.
pub(crate) fn start_log(level: tracing::Level) {
    tracing_subscriber::fmt()
        .with_max_level(level)
        .with_target(false)
        .log_internal_errors(false)
        .with_writer(std::io::stderr)
        .init();
}
