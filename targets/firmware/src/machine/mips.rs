//! The stack of a MIPS program.

use core::arch::asm;

/// The stack pointer.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { asm!("move $2, $sp", out("$2") pointer, options(nomem)) };
    pointer
}

/// The lowest address that the stack may reach.
#[inline(always)]
pub fn stack_floor() -> usize {
    unsafe extern "C" {
        static __stack_floor: u32;
    }
    (&raw const __stack_floor).addr()
}
