//! What a whole game needs from the xtask: its level, a timer, a log and random numbers.
//!
//! Each game is a program in `src/bin` and its twin in `c/`, and the two must give the same answers. The log and the
//! random numbers are those of `c/game.c`. `xtask/src/games/list.rs` names the games and their levels.

#![no_std]

use core::ffi::{CStr, c_char};
use core::panic::Location;

// Each timer has its count in the low half of a word and its control in the high half.
const TIMER_2: *mut u32 = 0x0400_0108 as _;
const TIMER_3: *mut u32 = 0x0400_010C as _;
const RUN: u32 = 0x80 << 16;
const CASCADE: u32 = 0x04 << 16;

unsafe extern "C" {
    /// Adds a word to the checksum, which must be the same in C and in Rust.
    pub safe fn answer(word: u32);
    /// A random number from 0 to `limit` - 1, which is below 65,536.
    pub safe fn below(limit: u32) -> i32;
    /// A random number from `-reach` to `reach`.
    pub safe fn within(reach: i32) -> i32;

    /// Which of its source's games this is.
    #[link_name = "variant"]
    pub safe static VARIANT: u32;

    #[link_name = "count"]
    fn count_in_c(part: *const c_char, cycles: u32);
    safe fn fail_at(line: u32, status: u32) -> !;
    /// Nothing defines it, so a game links only if it cannot panic.
    safe fn a_panic_path_survived() -> !;

    #[link_name = "level"]
    static LEVEL: u8;
    #[link_name = "level_size"]
    safe static LEVEL_SIZE: usize;
}

/// The baked level, in ROM.
pub fn level() -> &'static [u8] {
    // SAFETY: the kit's level.S puts this many bytes there, and nothing can write to them.
    unsafe { core::slice::from_raw_parts(&raw const LEVEL, LEVEL_SIZE) }
}

/// Logs the cycles of one operation of a part of the game, such as `c"frame"` or `c"monster"`.
pub fn count(part: &'static CStr, cycles: u32) {
    // SAFETY: the function only logs the address.
    unsafe { count_in_c(part.as_ptr(), cycles) }
}

/// Does `work`, and returns its cycles. It is a function of its own, so that it can run from IWRAM.
#[inline(never)]
pub fn timed(work: impl FnOnce()) -> u32 {
    // SAFETY: these are the timers' registers, and their interrupts stay off.
    unsafe {
        TIMER_3.write_volatile(0);
        TIMER_3.write_volatile(RUN | CASCADE);
        TIMER_2.write_volatile(RUN);
    }
    barrier();
    work();
    barrier();
    // SAFETY: as above.
    unsafe {
        TIMER_2.write_volatile(0);
        TIMER_3.read_volatile() << 16 | TIMER_2.read_volatile() & 0xFFFF
    }
}

/// Keeps the compiler from moving work on memory past this point.
#[inline(always)]
fn barrier() {
    // SAFETY: there is no instruction.
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) };
}

/// In place of `unwrap`, which could panic.
pub trait OrFail<T> {
    /// The value, or else the end of the run, with the caller's line.
    fn or_fail(self) -> T;
}

impl<T> OrFail<T> for Option<T> {
    #[inline(always)]
    #[track_caller]
    fn or_fail(self) -> T {
        let line = Location::caller().line();
        self.unwrap_or_else(|| fail_at(line, 1))
    }
}

impl<T, E> OrFail<T> for Result<T, E> {
    #[inline(always)]
    #[track_caller]
    fn or_fail(self) -> T {
        self.ok().or_fail()
    }
}

/// A `&'static mut` array in EWRAM of `$count` copies of `$value`. Each use may run only once.
#[macro_export]
macro_rules! in_ewram {
    ($type:ty, $value:expr, $count:expr) => {{
        #[unsafe(link_section = ".sbss")]
        static mut STORAGE: core::mem::MaybeUninit<[$type; $count]> = core::mem::MaybeUninit::uninit();
        let first = (&raw mut STORAGE).cast::<$type>();
        // SAFETY: every element is written before the one reference is made.
        unsafe {
            (0..$count).for_each(|index| first.add(index).write($value));
            &mut *first.cast::<[$type; $count]>()
        }
    }};
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    a_panic_path_survived()
}
