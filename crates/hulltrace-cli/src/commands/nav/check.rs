//! Random routes, each walked by a bot in a level of its own.

use super::args::Args;
use crate::output::{self, Stdout, long_progress};
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::nav::Graph;
use hulltrace::sector::{Size, Slot, TIC_RATE, Things};
use hulltrace_inspect::picture::nav::{Trail, draw_routes};
use hulltrace_inspect::walks::{Bot, pairs};
use hulltrace_maps::SectorMap;
use serde_json::json;
use std::io::Write;

/// The most walks that arrive, and the most that do not, which are drawn; and the most of the latter that are listed.
const SHOWN: usize = 10;

pub(super) fn run<S: Scalar>(args: &Args, map: &SectorMap<S>, graph: &Graph<'_, S>) -> Result<()> {
    let wanted = args.check.unwrap_or_default() as usize;
    let mut progress = long_progress("walking", wanted * graph.node_count() >= 200_000);
    let (mut routes, mut arrived, mut replanned, mut tics) = (0, 0, 0, 0);
    let (mut trails, mut failures) = (Vec::new(), Vec::new());
    let is_vacant = |size: Size<S>, point| !args.things || map.world().test_position(size, point) == Ok(None);
    // Among things, the ends must be free of them. Too many that are not would mean that none is.
    let pairs = pairs(map, graph, args.seed).take(wanted.saturating_mul(1000));
    for [start, goal] in pairs.filter(|pair| pair.iter().all(|&end| is_vacant(graph.size(), end))).take(wanted) {
        progress(routes, wanted);
        let things = if args.things { map.new_things(1) } else { Things::new(vec![Slot::EMPTY]) };
        let (mut bot, mut trail) = (Bot::among(map, graph, start, things)?, Trail::new(start));
        let outcome = bot.walk(goal, |mover, report| trail.push(mover, report));
        (routes, replanned) = (routes + 1, replanned + usize::from(bot.replans() > 0));
        match outcome {
            Ok(taken) => {
                (arrived, tics) = (arrived + 1, tics + u64::from(taken));
                trails.extend((arrived <= SHOWN).then_some(trail));
            }
            Err(failure) if failures.len() < SHOWN => {
                trails.push(trail.failed());
                failures.push(([start, goal, bot.mover().origin()].map(|point| point.map(Into::<f64>::into)), failure));
            }
            Err(_) => {}
        }
    }
    progress(wanted, wanted);
    if routes < wanted {
        args.level.warn(format_args!("only {routes} routes were found, since the graph connects next to nothing"));
    }
    for (points, failure) in &failures {
        let [from, to, at] = points.map(|[x, y, z]| format!("{x},{y},{z}"));
        args.level.warn(format_args!("--from {from} --to {to}: {failure} (at {at})"));
    }
    if let Some(svg) = &args.svg {
        output::replace_file(svg, draw_routes(map, graph, &trails, &args.title()).as_bytes())?;
    }

    let seconds = (tics as f64 / f64::from(TIC_RATE) / arrived.max(1) as f64 * 10.0).round() / 10.0;
    let report = json!({
        "nodes": graph.node_count(),
        "edges": graph.edge_count(),
        "routes": routes,
        "arrived": arrived,
        "replanned": replanned,
        "mean_seconds": seconds,
    });
    let mut out = Stdout::new(false);
    if args.json {
        return Ok(writeln!(out, "{report}")?);
    }
    for (key, value) in report.as_object().into_iter().flatten() {
        writeln!(out, "{:<16}{value}", key.replace('_', " "))?;
    }
    Ok(())
}
