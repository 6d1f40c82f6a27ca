//! A table of hull-trace queries.

use crate::table::Table;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::hull::{Hull, Query};
use std::path::Path;

pub(crate) const COLUMNS: [&str; 7] = ["hull", "x0", "y0", "z0", "x1", "y1", "z1"];

pub(crate) fn open(path: &Path) -> Result<Table> {
    Table::open(path, &COLUMNS, &[])
}

/// The query of the current row.
pub(crate) fn read<S: Scalar>(table: &Table) -> Result<Query<S>> {
    let hull = Hull::ALL[table.whole("hull", 0..=3)? as usize];
    Ok(Query::new(hull, table.vector(["x0", "y0", "z0"])?, table.vector(["x1", "y1", "z1"])?))
}
