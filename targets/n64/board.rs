//! The 32-bit part of the Nintendo 64's instruction set: MIPS II, big-endian, with an FPU. It runs under qemu-user,
//! which serves Linux's o32 system calls. None of the console's devices or timing is modelled.

pub use crate::machine::markers::{start_count, stop_count};
pub use crate::machine::mips::{stack_floor, stack_pointer};

use core::arch::{asm, global_asm};

const EXIT: usize = 4001;
const WRITE: usize = 4004;
const STANDARD_OUTPUT: usize = 1;

// The o32 convention has a caller leave 16 bytes for the callee's arguments.
global_asm!(
    ".pushsection .text.__start, \"ax\"",
    ".global __start",
    "__start:",
    "la $sp, __stack_top - 16",
    "j program",
    "nop",
    ".popsection",
);

/// The arguments must be valid for the call.
unsafe fn system_call(number: usize, arguments: [usize; 3]) {
    // SAFETY: the caller vouches for the arguments, and the kernel keeps what a C function keeps.
    unsafe {
        asm!(
            "syscall",
            inout("$2") number => _,
            in("$4") arguments[0],
            in("$5") arguments[1],
            in("$6") arguments[2],
            out("$3") _, out("$7") _, out("$8") _, out("$9") _, out("$10") _, out("$11") _,
            out("$12") _, out("$13") _, out("$14") _, out("$15") _, out("$24") _, out("$25") _,
            options(nostack),
        );
    }
}

/// Sends bytes of the log.
pub fn write(bytes: &[u8]) {
    // SAFETY: the call reads only the slice.
    unsafe { system_call(WRITE, [STANDARD_OUTPUT, bytes.as_ptr().expose_provenance(), bytes.len()]) };
}

/// Ends the emulator.
pub fn exit(success: bool) -> ! {
    loop {
        // SAFETY: the call touches no memory.
        unsafe { system_call(EXIT, [usize::from(!success), 0, 0]) };
    }
}
