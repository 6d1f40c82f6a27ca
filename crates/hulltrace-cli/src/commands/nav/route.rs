//! One route, as a table of its waypoints.

use super::args::Args;
use crate::output::{self, Stdout, exact};
use anyhow::{Result, anyhow};
use hulltrace::Scalar;
use hulltrace::nav::{End, Graph, Navigator, Need, RouteError, TIC_COST, Visit, Waypoint};
use hulltrace::sector::{Part, TIC_RATE};
use hulltrace_inspect::picture::nav::{Trail, draw_routes};
use hulltrace_inspect::walks::waypoints_for;
use hulltrace_maps::SectorMap;
use serde_json::json;
use std::io::Write;

pub(super) fn run<S: Scalar>(args: &Args, map: &SectorMap<S>, graph: &Graph<'_, S>, ends: [[f64; 3]; 2]) -> Result<()> {
    // A number that the backend cannot hold is outside the level, as is one that is out of its range.
    let far = S::from_f64(S::RANGE.into()).unwrap_or_default();
    let [start, goal] = ends.map(|point| point.map(|value| S::from_f64(value).unwrap_or(far)));
    let (mut visits, mut waypoints) = (vec![Visit::EMPTY; graph.node_count()], waypoints_for(graph));
    let navigator = Navigator::new(graph, map.level(), map.state());
    let mut route = navigator.route(start, goal, &mut visits, &mut waypoints).map_err(|error| {
        let [from, to] = ends.map(|[x, y, z]| format!("{x},{y},{z}"));
        let place = match error {
            RouteError::Outside(End::Start) => format!("--from {from}: {error}{}", heights(map, start)),
            RouteError::Outside(End::Goal) => format!("--to {to}: {error}{}", heights(map, goal)),
            _ => format!("from {from} to {to}: {error}"),
        };
        anyhow!("{}: {place}", args.level.path.display())
    })?;
    navigator.smooth(&mut route);

    if let Some(svg) = &args.svg {
        output::replace_file(svg, draw_routes(map, graph, &[Trail::of(&route)], &args.title()).as_bytes())?;
    }
    let mut out = Stdout::new(false);
    let rows = [(route.start(), ("start", None, None))].into_iter();
    let rows = rows.chain(route.waypoints().iter().map(|waypoint| (waypoint.point(), manner(waypoint))));
    if args.json {
        let row = |(point, (how, line, sector)): ([S; 3], _)| {
            let [x, y, z] = point.map(Into::<f64>::into);
            json!({ "x": x, "y": y, "z": z, "how": how, "line": line, "sector": sector })
        };
        let seconds = f64::from(route.cost()) / f64::from(TIC_COST * TIC_RATE);
        let report =
            json!({ "seconds": (seconds * 100.0).round() / 100.0, "waypoints": Vec::from_iter(rows.map(row)) });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "x,y,z,how,line,sector")?;
    for (point, (how, line, sector)) in rows {
        let ([x, y, z], cell) =
            (point.map(exact::<S>), |own: Option<u32>| own.map_or(String::new(), |own| own.to_string()));
        writeln!(out, "{x},{y},{z},{how},{},{}", cell(line), cell(sector))?;
    }
    Ok(())
}

/// How a waypoint is reached, and the line and the sector that this needs.
fn manner<S: Scalar>(waypoint: &Waypoint<S>) -> (&'static str, Option<u32>, Option<u32>) {
    match waypoint.need() {
        Some(Need::Door { sector, line, .. }) => ("door", line, Some(sector)),
        Some(Need::Lift { sector, line, .. }) => ("lift", line, Some(sector)),
        Some(Need::Teleporter { line, .. }) => ("teleporter", Some(line), None),
        _ => (if waypoint.jumps() { "jump" } else { "walk" }, None, None),
    }
}

/// The heights between which a point would have been inside.
fn heights<S: Scalar>(map: &SectorMap<S>, [x, y, _]: [S; 3]) -> String {
    let height = |part| map.world().height(map.level().sector_at([x, y])?, part, [x, y]);
    let heights = height(Part::Floor).zip(height(Part::Ceiling));
    heights.map_or(String::new(), |(floor, ceiling)| {
        format!("; the floor there is at {floor} and the ceiling at {ceiling}")
    })
}
