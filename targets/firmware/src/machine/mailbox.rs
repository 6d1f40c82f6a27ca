//! The log and the exit status, in RAM at `board::MAILBOX`. The harness reads them after each video frame.

use crate::board::MAILBOX;

/// More than a program can log in one video frame. The harness fails if it ever falls behind.
const CAPACITY: usize = 0x8000;

const SUCCEEDED: u32 = 1;
const FAILED: u32 = 2;

#[repr(C)]
struct Mailbox {
    /// 0 while the program runs.
    status: u32,
    /// The bytes logged since the start.
    written: usize,
    /// The last of them, as a ring.
    log: [u8; CAPACITY],
}

const fn mailbox() -> *mut Mailbox {
    MAILBOX as _
}

/// Adds bytes to the log.
pub fn write(bytes: &[u8]) {
    for &byte in bytes {
        // SAFETY: nothing else uses this RAM, and the start-up code has cleared `written`.
        unsafe {
            let written = (&raw const (*mailbox()).written).read_volatile();
            (&raw mut (*mailbox()).log[written % CAPACITY]).write_volatile(byte);
            (&raw mut (*mailbox()).written).write_volatile(written.wrapping_add(1));
        }
    }
}

/// Tells the harness that the run is over, and waits for ever.
pub fn exit(success: bool) -> ! {
    loop {
        // SAFETY: nothing else uses this RAM.
        unsafe { (&raw mut (*mailbox()).status).write_volatile(if success { SUCCEEDED } else { FAILED }) };
    }
}
