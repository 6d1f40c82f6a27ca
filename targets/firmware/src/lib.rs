//! What the programs of every target share: start-up, the log, the meter and the panic proof.
//!
//! Each target's folder holds a `board.rs` with the same few functions:
//!
//! | Function | Does |
//! |---|---|
//! | `start_count`, `stop_count` | bracket one operation, and return its cost if the target can count |
//! | `stack_pointer`, `stack_floor` | bound the stack that is free |
//! | `write` | sends bytes of the log |
//! | `exit` | ends the run |
//!
//! A program defines `extern "C" fn program() -> !`, which the board's start-up code calls.

#![no_std]
#![cfg_attr(target_arch = "mips", feature(asm_experimental_arch))]

#[cfg_attr(board = "gba", path = "../../gba/board.rs")]
#[cfg_attr(board = "cortex-m0", path = "../../cortex-m0/board.rs")]
#[cfg_attr(board = "cortex-m4f", path = "../../cortex-m4f/board.rs")]
#[cfg_attr(board = "riscv32", path = "../../riscv32/board.rs")]
#[cfg_attr(board = "psx", path = "../../psx/board.rs")]
#[cfg_attr(board = "n64", path = "../../n64/board.rs")]
#[cfg_attr(board = "wasm", path = "../../wasm/board.rs")]
#[cfg_attr(board = "host", path = "../../host/board.rs")]
pub mod board;
#[cfg(not(board = "wasm"))]
mod itemised;
#[cfg(not(board = "wasm"))]
mod log;
mod machine;
#[cfg_attr(board = "wasm", path = "../../wasm/meter.rs")]
mod meter;
mod queries;

#[cfg(not(board = "wasm"))]
pub use itemised::run_itemised;
pub use meter::run;
/// Nothing is counted, so there are no costs to list.
#[cfg(board = "wasm")]
pub use meter::run as run_itemised;
pub use queries::keep_every_query;

/// Nothing defines the function that this calls, so a program links only if it cannot panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_path_survived() -> !;
    }
    a_panic_path_survived()
}
