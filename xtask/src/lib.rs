//! Builds hulltrace for small machines, runs it on their emulators and keeps the figures.
//! docs/targets.md and docs/measuring.md are the manual.

pub mod api;
mod cli;
pub mod compare;
pub mod corpus;
pub mod cross;
pub mod cycles;
pub mod emulate;
pub mod figures;
pub mod firmware;
pub mod folders;
pub mod functions;
pub mod games;
mod link_order;
pub mod load_delay;
pub mod measure;
pub mod placement;
mod process;
pub mod profile;
pub mod program;
pub mod report;
pub mod rom;
pub mod sdk;
mod symbols;
pub mod target;
pub mod tools;

// The command's table reader looks for it here.
use cli::inputs;
