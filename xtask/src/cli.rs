//! The parts of the `hulltrace` command that `measure` shares with it, so that both take the same flags and read a
//! table the same way. That crate is a program and not a library, and building all of it would take minutes.

#![allow(dead_code, reason = "only the command uses all of them")]

#[path = "../../crates/hulltrace-cli/src/inputs.rs"]
pub(crate) mod inputs;
#[path = "../../crates/hulltrace-cli/src/rule_flags.rs"]
pub(crate) mod rule_flags;
#[path = "../../crates/hulltrace-cli/src/table/mod.rs"]
pub(crate) mod table;
