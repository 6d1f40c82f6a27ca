//! A navigation graph over its level, with routes or the walks of bots.

use super::names;
use super::plan::{extent, panel};
use super::sector::plan;
use super::svg::{Panel, Svg, polyline, stroke};
use crate::widen;
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::nav::{Graph, Need, Route};
use hulltrace::sector::{Mover, Report};
use hulltrace_maps::SectorMap;
use std::collections::BTreeSet;

/// Room around the trails, in units.
const AROUND: f64 = 320.0;

const EDGE: &str = "#12a594";
const ARRIVED: &str = "#e8590c";
const FAILED: &str = "#d7263d";
const TELEPORT: &str = "#9c36b5";
const NEEDED: &str = "#f2c200";

/// A route, or where a mover went.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Each point, and whether it was reached by teleporter.
    points: Vec<(DVec3, bool)>,
    /// The lines that it uses or crosses on purpose.
    lines: BTreeSet<u32>,
    has_failed: bool,
}

impl Trail {
    /// A trail that begins with the mover's feet at this point.
    pub fn new<S: Scalar>(start: [S; 3]) -> Self {
        Self { points: vec![(widen(start), false)], lines: BTreeSet::new(), has_failed: false }
    }

    /// The trail through a route's waypoints.
    pub fn of<S: Scalar>(route: &Route<'_, S>) -> Self {
        let mut trail = Self::new(route.start());
        for waypoint in route.waypoints() {
            let (line, teleports) = match waypoint.need() {
                Some(Need::Door { line, .. } | Need::Lift { line, .. }) => (line, false),
                Some(Need::Teleporter { line, .. }) => (Some(line), true),
                _ => (None, false),
            };
            trail.points.push((widen(waypoint.point()), teleports));
            trail.lines.extend(line);
        }
        trail
    }

    /// Adds one tic to the trail, from the mover and the report that it left.
    pub fn push<S: Scalar>(&mut self, mover: &Mover<S>, report: &Report<S>) {
        self.points.push((widen(mover.origin()), report.teleported().is_some()));
    }

    /// Marks the trail as one that did not reach its goal.
    #[must_use]
    pub fn failed(self) -> Self {
        Self { has_failed: true, ..self }
    }

    fn draw(&self, svg: &mut Svg, panel: &Panel, names: [&str; 2]) {
        let place = |&(at, _): &(DVec3, bool)| panel.place(at.truncate());
        let colour = if self.has_failed { FAILED } else { ARRIVED };
        let walked: String =
            self.points.chunk_by(|_, next| !next.1).map(|run| polyline(run.iter().map(place))).collect();
        let leaps = self.points.windows(2).filter(|pair| pair[1].1);
        let leaps: String = leaps.map(|pair| polyline(pair.iter().map(place))).collect();
        svg.markup(format_args!(r#"<path d="{leaps}" {}/><path d="{walked}" {}/>"#, dashed(), stroke(colour, 3.0)));
        let ends = [(self.points.first(), "#fff", names[0]), (self.points.last(), colour, names[1])];
        let dots = ends.into_iter().filter_map(|(point, fill, name)| Some((place(point?), fill, name)));
        names::draw(svg, panel, &Vec::from_iter(dots));
    }
}

fn dashed() -> String {
    stroke(TELEPORT, 2.0) + r#" stroke-dasharray="6 5""#
}

/// Draws, as SVG, the part of a level around some trails from above, with the graph's edges and the trails over it.
pub fn draw_routes<S: Scalar>(map: &SectorMap<S>, graph: &Graph<'_, S>, trails: &[Trail], title: &str) -> String {
    let nodes = (0..graph.node_count() as u32).filter_map(|node| Some((node, widen(graph.point(node)?))));
    let shown = extent(trails.iter().flat_map(|trail| &trail.points).map(|point| point.0));
    let [low, high] = shown.or_else(|| extent(nodes.clone().map(|node| node.1))).unwrap_or_default();
    let mut svg = Svg::default();
    svg.heading(
        title,
        &format!("A navigation graph of {} nodes and {} edges.", graph.node_count(), graph.edge_count()),
    );
    let above = panel(84.0, [low.truncate() - AROUND, high.truncate() + AROUND], 900.0);
    plan::draw(&mut svg, &above, map, |line| trails.iter().any(|trail| trail.lines.contains(&line)).then_some(NEEDED));

    let shows = |at: &DVec2| at.cmpge(above.low).all() && at.cmple(above.high).all();
    let mut pairs = BTreeSet::new();
    for (node, _) in nodes.filter(|(_, at)| shows(&at.truncate())) {
        // An edge that works a switch or teleports does not run straight.
        let is_straight = |need| matches!(need, Need::Door { line: None, .. } | Need::Lift { line: None, .. });
        let ends = graph.edges(node).filter(|edge| edge.need().is_none_or(is_straight)).map(|edge| edge.to());
        pairs.extend(ends.map(|end| [node.min(end), node.max(end)]));
    }
    let line = |pair: [u32; 2]| {
        polyline(pair.into_iter().filter_map(|own| graph.point(own)).map(|at| above.place(widen(at).truncate())))
    };
    let edges: String = pairs.into_iter().map(line).collect();
    svg.markup(format_args!(r#"<path d="{edges}" {} opacity="0.55" clip-path="url(#plan)"/>"#, stroke(EDGE, 0.8)));
    let names = if trails.len() == 1 { ["start", "end"] } else { [""; 2] };
    trails.iter().for_each(|trail| trail.draw(&mut svg, &above, names));

    let mut entries = vec![(stroke(EDGE, 1.0), "edge"), (stroke(ARRIVED, 3.0), "route"), (dashed(), "teleport")];
    entries.extend(trails.iter().any(|trail| trail.has_failed).then(|| (stroke(FAILED, 3.0), "route that failed")));
    entries.extend(
        trails.iter().any(|trail| !trail.lines.is_empty()).then(|| (stroke(NEEDED, 3.0), "line that it needs")),
    );
    svg.legend(above.bottom() + 68.0, &entries);
    svg.legend(above.bottom() + 94.0, &plan::legend());
    svg.finish(above.bottom() + 116.0)
}
