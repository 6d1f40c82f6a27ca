//! The Game Boy Advance, under mGBA. The log goes to a mailbox in EWRAM, which `harness.c` reads.

pub use crate::machine::mailbox::{exit, write};
pub use crate::machine::ram::stack_floor;

use core::arch::{asm, global_asm};

/// Three wait states for a first access to the cartridge and one for the next, with prefetch, as most
/// games set.
const WAIT_STATES: u32 = 0x4317;

// Each timer has its count in the low half of a word and its control in the high half.
const TIMER_2: *mut u32 = 0x0400_0108 as _;
const TIMER_3: *mut u32 = 0x0400_010C as _;
const RUN: u32 = 0x80 << 16;
const CASCADE: u32 = 0x04 << 16;

/// The start of EWRAM.
pub(crate) const MAILBOX: usize = 0x0200_0000;

// The cartridge header. The logo is left blank: emulators do not ask for it, and `gbafix` adds it.
global_asm!(
    ".pushsection .start, \"ax\"",
    ".global _start",
    "_start: b 1f",
    ".org 0xA0",
    ".ascii \"HULLTRACE\"",
    ".org 0xB2",
    ".byte 0x96",
    ".org 0xC0",
    "1: ldr sp, =__stack_top",
    "ldr r0, =0x04000204",
    "ldr r1, ={wait_states}",
    "strh r1, [r0]",
    "mov r0, #{mailbox}",
    "mov r1, #0",
    "str r1, [r0]",
    "str r1, [r0, #4]",
    "b {start}",
    ".ltorg",
    ".popsection",
    wait_states = const WAIT_STATES,
    mailbox = const MAILBOX,
    start = sym crate::machine::ram::start,
);

/// Starts two timers from 0, chained to count 32 bits of cycles. The harness profiles what runs while they do.
#[inline(always)]
pub fn start_count() -> u32 {
    // SAFETY: these are the timers' registers, and their interrupts stay off.
    unsafe {
        TIMER_3.write_volatile(0);
        TIMER_3.write_volatile(RUN | CASCADE);
        TIMER_2.write_volatile(RUN);
    }
    0
}

/// Stops the timers, and returns the cycles since they started.
#[inline(always)]
pub fn stop_count(_start: u32) -> u32 {
    // SAFETY: as in `start_count`.
    unsafe {
        TIMER_2.write_volatile(0);
        TIMER_3.read_volatile() << 16 | TIMER_2.read_volatile() & 0xFFFF
    }
}

/// The stack pointer.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer, options(nomem, preserves_flags)) };
    pointer
}
