//! The engines' entity traces, and the calls for a game that has an engine of its own.

mod links;
mod moves;
mod recorded;
mod walks;
