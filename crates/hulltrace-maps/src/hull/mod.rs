//! Turns a map's trees into the tables of a level.

mod bounds;
mod convert;
mod index;
mod prune;
mod tables;

pub(crate) use tables::Tables;

use crate::Error;
use crate::bsp::Bsp;
use hulltrace::Scalar;

/// The map's trees in backend `S`, with an index of at most `budget` bytes.
pub(crate) fn build<S: Scalar>(bsp: &Bsp, budget: usize) -> Result<Tables, Error> {
    let mut tables = convert::tables::<S>(bsp)?;
    bounds::bound_models::<S>(&mut tables);
    index::build::<S>(&mut tables, budget);
    tables.nodes.shrink_to_fit();
    tables.cells.shrink_to_fit();
    Ok(tables)
}
