//! The signals that end a server, and the one that would suspend it.

use crate::Error;
use signal_hook::consts::signal;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A flag for [`Host::run`](crate::Host::run) that SIGTERM, SIGINT and SIGHUP set. Under `nohup`, SIGHUP stays ignored.
pub fn stop_flag() -> Result<Arc<AtomicBool>, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    let signals = [signal::SIGTERM, signal::SIGINT].into_iter();
    #[cfg(unix)]
    let signals = signals.chain((!ignores_hangups()).then_some(signal::SIGHUP));
    for signal in signals {
        signal_hook::flag::register(signal, stop.clone()).map_err(Error::io("handling signals"))?;
    }
    Ok(stop)
}

/// Whether the process was started with SIGHUP ignored. Only Linux tells safe code. Elsewhere the sign of it is that
/// standard error is not a terminal, which `nohup` sees to.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match mask {
        Some(mask) => mask & 1 << (signal::SIGHUP - 1) != 0,
        None => !std::io::IsTerminal::is_terminal(&std::io::stderr()),
    }
}

/// Makes this thread's reads of the terminal fail while the process is in the background. Otherwise the first of them
/// would suspend the whole process.
pub(super) fn fail_background_reads() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        _ = SigSet::from(Signal::SIGTTIN).thread_block();
    }
}
