//! Must fail the PlayStation's check for load-delay faults. It succeeds only on a CPU that has the delay.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

static FRESH: u32 = 1;

#[unsafe(no_mangle)]
extern "C" fn program() -> ! {
    let seen: u32;
    // SAFETY: this reads one word that exists, and writes only the registers that it names.
    unsafe {
        core::arch::asm!(
            ".set push",
            ".set noreorder",
            "move $8, $zero",
            "lw $8, 0($4)",
            "move $2, $8",
            ".set pop",
            in("$4") &FRESH,
            out("$2") seen,
            out("$8") _,
        );
    }
    hulltrace_firmware::board::exit(seen != FRESH)
}
