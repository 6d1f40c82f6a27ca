//! The PlayStation, under Beetle PSX. The log goes to a mailbox in RAM, which `harness.c` reads.
//! It makes no call to a kernel, since `boot.s` has none.

pub use crate::machine::mailbox::write;
pub use crate::machine::mips::{stack_floor, stack_pointer};

use crate::machine::mailbox;
use core::arch::global_asm;

/// Just after the marker that `boot.s` leaves for the harness.
pub(crate) const MAILBOX: usize = 0x801F_0008;

// Timer 2 counts the CPU's cycles, but has only 16 bits. Timer 1 counts scan lines, which tell how often it wrapped.
const LINE_COUNT: *const u16 = 0x1F80_1110 as _;
const LINE_MODE: *mut u16 = 0x1F80_1114 as _;
const CYCLE_COUNT: *const u16 = 0x1F80_1120 as _;
const CYCLE_MODE: *mut u16 = 0x1F80_1124 as _;
const COUNT_LINES: u16 = 0x100;
const COUNT_CYCLES: u16 = 0;

/// An NTSC scan line lasts 2,152.56 cycles. This is 16 times that.
const SIXTEEN_LINES: u32 = 34_441;

const GPU_DRAW: *mut u32 = 0x1F80_1810 as _;
const GPU_CONTROL: *mut u32 = 0x1F80_1814 as _;
const RESET_GPU: u32 = 0x0000_0000;
const SHOW_DISPLAY: u32 = 0x0300_0000;
const FILL: u32 = 0x0200_0000;
const GREEN: u32 = 0x00_A0_00;
const RED: u32 = 0x00_00_C0;

// The o32 convention has a caller leave 16 bytes for the callee's arguments.
global_asm!(
    ".pushsection .start, \"ax\"",
    ".global __start",
    "__start:",
    "la $sp, __stack_top - 16",
    "j {start}",
    "nop",
    ".popsection",
    start = sym start,
);

/// Clears `.bss` and the mailbox, starts the timers and runs the program.
unsafe extern "C" fn start() -> ! {
    unsafe extern "C" {
        static mut __bss_start: u32;
        static mut __bss_end: u32;
        safe fn program() -> !;
    }
    let mut word = &raw mut __bss_start;
    // SAFETY: the script aligns `.bss` to words and keeps the mailbox free, and nothing has used either yet.
    // The timers' interrupts stay off.
    unsafe {
        while word < &raw mut __bss_end {
            word.write_volatile(0);
            word = word.wrapping_add(1);
        }
        (MAILBOX as *mut [u32; 2]).write_volatile([0; 2]);
        GPU_CONTROL.write_volatile(RESET_GPU);
        LINE_MODE.write_volatile(COUNT_LINES);
        CYCLE_MODE.write_volatile(COUNT_CYCLES);
    }
    program()
}

/// Reads both timers: lines in the high half, and cycles in the low.
#[inline(always)]
pub fn start_count() -> u32 {
    // SAFETY: reading these registers has no effect.
    unsafe { u32::from(LINE_COUNT.read_volatile()) << 16 | u32::from(CYCLE_COUNT.read_volatile()) }
}

/// The cycles since `start`, exact for anything up to four seconds long.
#[inline(always)]
pub fn stop_count(start: u32) -> u32 {
    // SAFETY: reading these registers has no effect.
    let (cycles, lines) = unsafe { (CYCLE_COUNT.read_volatile(), LINE_COUNT.read_volatile()) };
    let low_bits = cycles.wrapping_sub(start as u16);
    let estimate = u32::from(lines.wrapping_sub((start >> 16) as u16)) * SIXTEEN_LINES / 16;
    // Of the numbers with those low bits, the one nearest to the estimate.
    estimate.wrapping_add_signed(i32::from(low_bits.wrapping_sub(estimate as u16) as i16))
}

/// Turns the screen green or red, tells the harness that the run is over, and waits for ever.
pub fn exit(success: bool) -> ! {
    let colour = if success { GREEN } else { RED };
    // SAFETY: these are the GPU's ports. The three words are a colour, a corner and a size.
    unsafe {
        for word in [FILL | colour, 0, 256 << 16 | 320] {
            GPU_DRAW.write_volatile(word);
        }
        GPU_CONTROL.write_volatile(SHOW_DISPLAY);
    }
    mailbox::exit(success)
}
