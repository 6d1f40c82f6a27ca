//! A whole server as a process, and what such a process has only one of: the log, the signals and the terminal.
//!
//! This is all of a game's own server. It has every setting and command of `hulltrace serve`.
//!
//! ```no_run
//! use hulltrace_server::{Config, PointAHit, process};
//!
//! let config = Config::open("server.toml".as_ref())?;
//! if let Some(summary) = process::serve::<PointAHit>(&config)? {
//!     process::print(summary);
//! }
//! # Ok::<(), hulltrace_server::Error>(())
//! ```

mod log;
mod signals;
mod terminal;

pub use log::Log;
pub use signals::stop_flag;
pub use terminal::print;

use crate::game::Plugin;
use crate::{Config, Error, Game, Host, Key, Summary};

/// Runs a server of game `G` until a signal, the console or the configuration ends it. It finds the key, loads the first
/// map, starts a [`Log`] unless the process has a subscriber, and obeys the lines of standard input.
///
/// It returns `None` if a signal came while it was waiting for Agones.
pub fn serve<G: Game>(config: &Config) -> Result<Option<Summary>, Error> {
    serve_plugin(config, Plugin::of::<G>())
}

fn serve_plugin(config: &Config, plugin: Plugin) -> Result<Option<Summary>, Error> {
    let stop = stop_flag()?;
    let _log = Log::start(tracing::Level::INFO).ok();
    let key = Key::find(config.key_file.as_deref())?;
    let first = config.first_map();
    let config = &mut config.clone();
    config.map.clone_from(&first.map);
    let naming_the_file = |error| match (&error, &first.level) {
        (Error::Level(_) | Error::Unplayable(_), Some(file)) => {
            Error::Unplayable(format!("{}: {error}", file.display()))
        }
        _ => error,
    };
    let arena = first.open().map_err(naming_the_file)?;
    let Some(host) = Host::open_plugin(config, &arena, key.as_ref(), &stop, plugin).map_err(naming_the_file)? else {
        return Ok(None);
    };
    drop(arena);
    terminal::attach(host.console())?;
    let summary = host.run(&stop);
    tracing::info!(ticks = summary.ticks, "stopped");
    Ok(Some(summary))
}
