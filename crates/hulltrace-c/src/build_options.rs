//! What is chosen when the library is built.

use hulltrace::hull::MAX_DEPTH;

/// Whether there is an operating system, and with it a large stack.
const HOSTED: bool = cfg!(any(unix, windows));

/// The deepest tree that a level may have. On a 32-bit CPU, a depth above 32 takes no more stack than 32 does.
pub(crate) const DEPTH: usize = match option_env!("HULLTRACE_DEPTH") {
    None => MAX_DEPTH,
    Some(text) => match usize::from_str_radix(text, 10) {
        Ok(depth @ 6..=MAX_DEPTH) => depth,
        _ => panic!("HULLTRACE_DEPTH must be a whole number from 6 to 1024"),
    },
};

/// How many queries of a batch are copied to the stack together. Only vector instructions gain from many.
pub(crate) const BATCH_CHUNK: usize = if HOSTED { 512 } else { 1 };

/// The deepest tree that this build accepts, which is 1024 unless HULLTRACE_DEPTH was set when it was compiled.
#[unsafe(no_mangle)]
pub extern "C" fn ht_max_depth() -> u32 {
    DEPTH as u32
}
