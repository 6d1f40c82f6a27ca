//! Turns a map's trees into the tables of a level.

mod bounds;
mod source;
mod tables;

pub(crate) use tables::Tables;

use crate::Error;
use crate::bsp::Bsp;
use hulltrace::Scalar;
use hulltrace::hull::build::{self, Built};
use source::Source;

/// The map's trees in backend `S`, with an index of at most `budget` bytes.
pub(crate) fn build<S: Scalar>(bsp: &Bsp, budget: usize) -> Result<Tables, Error> {
    let source = Source(bsp);
    let explain = |cause| source.explain::<S>(cause);
    // Zeroed memory costs nothing until it is touched, and a small map touches little of it.
    let mut memory =
        vec![0; build::memory_needed(&source).map_err(explain)? + build::memory_for_index(&source, budget)];
    let built: Built<'_, S> = build::level_with_budget(&source, &mut memory, budget).map_err(explain)?;
    let mut tables = Tables::copy_of(built.level.parts());
    bounds::bound_models::<S>(&mut tables);
    Ok(tables)
}
