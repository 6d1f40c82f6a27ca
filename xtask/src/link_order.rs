//! Puts a PlayStation program's functions in an order that depends only on its source.
//!
//! That console's instruction cache is direct-mapped, so its cycles depend on where each function lies. The compiler
//! orders functions by hashes, and those change with the path of the checkout.

use crate::firmware;
use crate::program::Program;
use anyhow::Result;

/// Finishes the link of one of our PlayStation programs, with its functions in the order of their names.
pub(crate) fn link(object: &Program) -> Result<Program> {
    let sections = object.sections_by_function()?.into_iter();
    // The assembler's labels are not functions. The alternate form of a Rust name has no hash.
    let mut functions: Vec<_> = sections
        .filter(|(symbol, section)| {
            symbol.starts_with(|first: char| first == '_' || first.is_alphabetic()) && section.name.starts_with(".text")
        })
        .map(|(symbol, section)| (format!("{:#}", rustc_demangle::demangle(&symbol)), section.size, section.name))
        .collect();
    functions.sort_unstable();

    firmware::link(object, "psx/link.x", functions.iter().map(|(_, _, section)| &**section))
}
