//! What a server's process has only one of: the log and the signals.

mod log;
mod signals;

pub use log::Log;
pub use signals::stop_flag;
