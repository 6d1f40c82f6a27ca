//! Parts that several boards have in common.

#[cfg(any(board = "cortex-m0", board = "cortex-m4f"))]
pub(crate) mod cortex_m;
#[cfg(any(board = "gba", board = "psx"))]
pub(crate) mod mailbox;
#[cfg(any(board = "n64", board = "host"))]
pub(crate) mod markers;
#[cfg(any(board = "psx", board = "n64"))]
pub(crate) mod mips;
#[cfg(any(board = "gba", board = "cortex-m0", board = "cortex-m4f", board = "riscv32"))]
pub(crate) mod ram;
#[cfg(any(board = "cortex-m0", board = "cortex-m4f", board = "riscv32"))]
pub(crate) mod semihosting;
