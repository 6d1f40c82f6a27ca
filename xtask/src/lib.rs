//! Builds hulltrace for small machines, runs it on their emulators and keeps the figures.
//! docs/targets.md is the manual.

pub mod api;
pub mod cross;
pub mod cycles;
pub mod emulate;
pub mod figures;
pub mod firmware;
pub mod folders;
pub mod load_delay;
mod placement;
mod process;
pub mod profile;
pub mod program;
pub mod report;
pub mod rom;
pub mod target;
pub mod tools;
