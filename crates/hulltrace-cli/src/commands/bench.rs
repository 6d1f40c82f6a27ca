//! `bench`: the time of a table of hull traces.

use crate::level::{LevelArgs, in_backend};
use crate::queries;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::hull::{Query, Trace, World};
use hulltrace_maps::bsp::Order;
use serde_json::json;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

/// The most queries held in memory, at 76 bytes each.
const MAX_QUERIES: usize = 10_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A table with the columns hull, x0, y0, z0, x1, y1, z1; `-` is standard input.
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// Answer the whole table at once with vector instructions.
    #[arg(long)]
    batch: bool,
    /// How many times to run every query.
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    in_backend!(args.level.rules(), measure(args))
}

fn measure<S: Scalar>(args: &Args) -> Result<()> {
    let loaded = args.level.load_hull::<S>(Order::Index)?;
    let world = loaded.world();
    let mut table = queries::open(&args.queries)?;
    let mut rows = Vec::new();
    while table.advance()? {
        let query = queries::read(&table)?;
        if rows.len() == MAX_QUERIES {
            return Err(table.error(format_args!("a benchmark takes at most {MAX_QUERIES} queries")));
        }
        world.trace(&query).map_err(|cause| table.error(cause))?;
        rows.push(query);
    }
    if rows.is_empty() {
        return Err(table.error("the table has no queries to time"));
    }

    let mut traces = vec![Trace::default(); rows.len()];
    let ns_per_trace = time(&world, &rows, &mut traces, args.batch, args.repeat)?;
    let checksum = format!("{:016x}", checksum(&traces));
    let hits = traces.iter().filter(|trace| trace.hit().is_some()).count();
    let mut out = io::stdout().lock();
    if args.json {
        let ns_per_trace = (ns_per_trace * 100.0).round() / 100.0;
        let report = json!({ "queries": rows.len(), "repeat": args.repeat, "hits": hits, "ns_per_trace": ns_per_trace, "checksum": checksum });
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "queries: {}\nrepeat: {}\nhits: {hits}", rows.len(), args.repeat)?;
        writeln!(out, "ns_per_trace: {ns_per_trace:.2}\nchecksum: {checksum}")?;
    }
    Ok(())
}

/// The mean time of a trace in nanoseconds, over `repeat` runs that each leave their answers in `traces`.
fn time<S: Scalar>(
    world: &World<'_, S>,
    queries: &[Query<S>],
    traces: &mut [Trace<S>],
    batch: bool,
    repeat: u32,
) -> Result<f64> {
    let start = Instant::now();
    for _ in 0..repeat {
        let (queries, traces) = black_box((queries, &mut *traces));
        if batch {
            world.trace_batch(queries, traces)?;
        } else {
            for (query, trace) in queries.iter().zip(traces) {
                *trace = world.trace(query)?;
            }
        }
    }
    Ok(start.elapsed().as_secs_f64() * 1e9 / (queries.len() as f64 * f64::from(repeat)))
}

/// 64-bit FNV-1a over the answer columns of `hulltrace trace`, each as a little-endian `f64`.
fn checksum<S: Scalar>(traces: &[Trace<S>]) -> u64 {
    let columns = traces.iter().flat_map(|trace| {
        let (normal, dist) = trace.plane().map(|plane| (plane.normal, plane.dist)).unwrap_or_default();
        let ([x, y, z], [nx, ny, nz]): ([f64; 3], [f64; 3]) = (trace.end().map(Into::into), normal.map(Into::into));
        let (start_solid, all_solid) = (trace.start_solid().into(), trace.all_solid().into());
        [
            trace.fraction().into(),
            x,
            y,
            z,
            nx,
            ny,
            nz,
            dist.into(),
            start_solid,
            all_solid,
            trace.model().map_or(-1.0, f64::from),
        ]
    });
    let bytes = columns.flat_map(f64::to_le_bytes);
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
