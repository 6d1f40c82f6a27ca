//! `trace`: a table of hull traces.

use crate::level::{LevelArgs, in_backend};
use crate::output::exact;
use crate::table::Table;
use crate::{queries, rows};
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::hull::{BatchError, Query, Trace};
use hulltrace_maps::bsp::Order;
use hulltrace_maps::rules::LoadedHull;
use std::io::{self, Write};
use std::path::PathBuf;

/// Rows answered together under `--batch`.
const BATCH_ROWS: usize = 4096;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A table with the columns hull, x0, y0, z0, x1, y1, z1; `-` is standard input.
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// Answer 4,096 rows at a time with vector instructions. The answers are the same.
    #[arg(long)]
    batch: bool,
    /// Add the columns clip_node, in_open and in_water. The profiles netquake and goldsrc-entity always have the last two.
    #[arg(long)]
    details: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    in_backend!(args.level.rules(), answer(args))
}

fn answer<S: Scalar>(args: &Args) -> Result<()> {
    let loaded = args.level.load_hull::<S>(Order::Index)?;
    let mut table = queries::open(&args.queries)?;
    let details = Details { clip_node: args.details, leaves: args.details || loaded.profile.is_entity_trace() };
    let header = format!(
        "{},fraction,x,y,z,nx,ny,nz,dist,start_solid,all_solid,model{}{}",
        queries::COLUMNS.join(","),
        if details.clip_node { ",clip_node" } else { "" },
        if details.leaves { ",in_open,in_water" } else { "" },
    );
    let mut out = rows::output(&header, false)?;

    let size = if args.batch { BATCH_ROWS } else { 1 };
    let mut batch = Batch { queries: Vec::new(), lines: Vec::new(), traces: vec![Trace::default(); size] };
    let outcome = rows::answer_each(&mut table, &mut out, |table, out| {
        batch.queries.push(queries::read(table)?);
        batch.lines.push(table.line());
        if batch.queries.len() < size { Ok(()) } else { batch.answer(&loaded, table, out, details) }
    });
    // The rows before a bad one are still answered.
    batch.answer(&loaded, &table, &mut out, details)?;
    out.flush()?;
    outcome
}

/// Which of the last columns are written.
#[derive(Clone, Copy)]
struct Details {
    clip_node: bool,
    /// `in_open` and `in_water`.
    leaves: bool,
}

/// The rows that have been read and not yet answered.
struct Batch<S: Scalar> {
    queries: Vec<Query<S>>,
    /// The line of the table that each is on.
    lines: Vec<u64>,
    traces: Vec<Trace<S>>,
}

impl<S: Scalar> Batch<S> {
    /// Prints the answers up to the first bad query, and empties the batch.
    fn answer(&mut self, level: &LoadedHull<S>, table: &Table, out: &mut impl Write, details: Details) -> Result<()> {
        let mut outcome = Ok(());
        if let Err(BatchError::Query { index, cause }) = level.world().trace_batch(&self.queries, &mut self.traces) {
            self.queries.truncate(index);
            outcome = Err(table.error_at(self.lines[index], cause));
        }
        self.lines.clear();
        for (query, trace) in self.queries.drain(..).zip(&self.traces) {
            let model = trace.hit().and_then(|body| level.map.model_of(body));
            write_row(out, &query, trace, model, details)?;
        }
        outcome
    }
}

fn write_row<S: Scalar>(
    out: &mut impl Write,
    query: &Query<S>,
    trace: &Trace<S>,
    model: Option<u32>,
    details: Details,
) -> io::Result<()> {
    let or_none = |number: Option<u32>| number.map_or(-1, i64::from);
    let (normal, dist) = trace.plane().map(|plane| (plane.normal, plane.dist)).unwrap_or_default();
    write!(out, "{}", query.hull.index())?;
    [query.start, query.end].as_flattened().iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value)))?;
    write!(out, ",{}", exact::<S>(trace.fraction()))?;
    trace.end().iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value)))?;
    normal.iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value)))?;
    let (start_solid, all_solid) = (u8::from(trace.start_solid()), u8::from(trace.all_solid()));
    write!(out, ",{},{start_solid},{all_solid},{}", exact::<S>(dist), or_none(model))?;
    if details.clip_node {
        write!(out, ",{}", or_none(trace.clip_node()))?;
    }
    if details.leaves {
        write!(out, ",{},{}", u8::from(trace.in_open()), u8::from(trace.in_water()))?;
    }
    writeln!(out)
}
