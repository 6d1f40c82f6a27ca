//! The table of swept boxes, and its answers.

use crate::output::exact;
use crate::rows;
use crate::table::Table;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::sector::{Query, QueryError, Size};
use std::io::{self, Write};
use std::path::Path;

const COLUMNS: [&str; 8] = ["radius", "height", "x0", "y0", "z0", "x1", "y1", "z1"];

/// How one move ended.
pub(super) struct Answer<S: Scalar> {
    pub(super) fraction: S::Unit,
    pub(super) end: [S; 3],
    /// `None` after a miss, or after a start in solid.
    pub(super) normal: Option<[S::Unit; 3]>,
    /// What was hit or started in, as a word and a number.
    pub(super) body: Option<(&'static str, Option<u32>)>,
}

/// Prints a row for each row of the queries.
pub(super) fn answer_rows<S: Scalar>(
    queries: &Path,
    details: bool,
    mut answer: impl FnMut(&Query<S>) -> Result<Answer<S>, QueryError>,
) -> Result<()> {
    let mut table = Table::open(queries, &COLUMNS, &[])?;
    let header = format!("{},toi,nx,ny,nz,kind{}", COLUMNS.join(","), if details { ",x,y,z,body" } else { "" });
    rows::answer_each(&mut table, &mut rows::output(&header, false)?, |table, out| {
        let size = Size::new(length(table, "radius")?, length(table, "height")?);
        let query = Query::new(size, table.vector(["x0", "y0", "z0"])?, table.vector(["x1", "y1", "z1"])?);
        let answer = answer(&query).map_err(|cause| table.error(cause))?;
        Ok(write_row(out, &query, &answer, details)?)
    })
}

fn length<S: Scalar>(table: &Table, column: &str) -> Result<S> {
    let length: S = table.scalar(column)?;
    if length < S::default() {
        Err(table.error(format_args!("column {column}: {length} is negative")))
    } else {
        Ok(length)
    }
}

fn write_row<S: Scalar>(out: &mut impl Write, query: &Query<S>, answer: &Answer<S>, details: bool) -> io::Result<()> {
    write!(out, "{},{}", exact::<S>(query.size.radius), exact::<S>(query.size.height))?;
    [query.start, query.end].as_flattened().iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value)))?;
    let ([x, y, z], zero) = (answer.normal.unwrap_or_default(), S::Unit::default());
    // Adding zero turns -0, which means nothing here, into 0.
    [answer.fraction, x, y, z].iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value + zero)))?;
    let kind = match (answer.body, answer.normal) {
        (None, _) => "none",
        (_, None) => "solid",
        _ if z > zero => "floor",
        _ if z < zero => "ceiling",
        _ => "wall",
    };
    write!(out, ",{kind}")?;
    if details {
        answer.end.iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value)))?;
        let (word, number) = answer.body.unwrap_or_default();
        write!(out, ",{word}")?;
        number.map_or(Ok(()), |number| write!(out, " {number}"))?;
    }
    writeln!(out)
}
