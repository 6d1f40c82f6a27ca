//! Pictures of sector levels.

pub(crate) mod plan;

use super::names;
use super::plan::{extent, panel};
use super::svg::{INK, LEFT, Panel, RIGHT, Svg, WIDTH, decimal_step, polyline, stroke};
use crate::widen;
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::sector::{Event, Mover, Report, TIC_RATE};
use hulltrace_maps::SectorMap;
use std::collections::BTreeSet;

/// A path keeps at most this many points; a longer one keeps fewer of its tics.
const MAX_POINTS: usize = 1 << 17;

/// Room around the path, in units.
const AROUND: f64 = 192.0;

const TRIGGERED: &str = "#d7263d";

/// How a mover got to a point. Each is an index into [`WAYS`].
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
enum Way {
    Ground,
    Air,
    Teleport,
}

const WAYS: [(&str, &str); 3] = [(INK, "on the ground"), ("#f08c00", "in the air"), ("#9c36b5", "teleported")];

/// Where a mover went, tic by tic, in bounded memory.
#[derive(Clone, Debug)]
pub struct Path {
    /// Each with its tic. The last is always the latest.
    points: Vec<(DVec3, u64, Way)>,
    /// The fewest tics between two points that are kept.
    stride: u64,
    lines: BTreeSet<u32>,
}

impl Path {
    /// A path that starts at this mover.
    pub fn new<S: Scalar>(mover: &Mover<S>) -> Self {
        Self { points: vec![(widen(mover.origin()), 0, Way::Ground)], stride: 1, lines: BTreeSet::new() }
    }

    /// Adds one tic to the path, from the mover and the report that it left.
    pub fn push<S: Scalar>(&mut self, mover: &Mover<S>, report: &Report<S>, events: &[Event]) {
        let footing = if mover.on_ground() { Way::Ground } else { Way::Air };
        let (tic, mut way) = (self.tics() + 1, report.teleported().map_or(footing, |_| Way::Teleport));
        if self.points.len() == MAX_POINTS {
            let pairs = self.points[1..].chunks(2).map(|pair| pair.iter().max_by_key(|point| point.2).copied());
            self.points = self.points.first().copied().into_iter().chain(pairs.flatten()).collect();
            self.stride *= 2;
        }
        if let Some((.., skipped)) = self.points.pop_if(|last| last.1 % self.stride != 0 && last.1 + 1 == tic) {
            way = way.max(skipped);
        }
        self.points.push((widen(mover.origin()), tic, way));
        self.lines.extend(events.iter().map(|event| event.line));
    }

    fn tics(&self) -> u64 {
        self.points.last().map_or(0, |last| last.1)
    }

    fn draw(&self, svg: &mut Svg, panel: &Panel, value: impl Fn(DVec3, f64) -> DVec2) {
        let place = |&(at, tic, _): &(DVec3, u64, Way)| panel.place(value(at, seconds(tic)));
        let (mut data, mut first) = ([const { String::new() }; 3], 0);
        for run in self.points[1..].chunk_by(|a, b| a.2 == b.2) {
            data[run[0].2 as usize] += &polyline(self.points[first..=first + run.len()].iter().map(place));
            first += run.len();
        }
        for (way, data) in data.iter().enumerate().rev() {
            svg.markup(format_args!(r#"<path d="{data}" {}/>"#, style(way)));
        }
        names::draw(svg, panel, &names::ends(place(&self.points[0]), place(&self.points[first])));
    }
}

fn seconds(tics: u64) -> f64 {
    tics as f64 / f64::from(TIC_RATE)
}

fn style(way: usize) -> String {
    if way == Way::Teleport as usize {
        stroke(WAYS[way].0, 2.0) + r#" stroke-dasharray="6 5""#
    } else {
        stroke(WAYS[way].0, 3.0)
    }
}

/// Draws, as SVG, the part of the level around a path from above, as the level now stands, and under it the height of
/// the path over time.
pub fn draw_path<S: Scalar>(map: &SectorMap<S>, path: &Path, title: &str) -> String {
    let [low, high] = extent(path.points.iter().map(|point| point.0)).unwrap_or_default();
    let (mut svg, duration) = (Svg::default(), seconds(path.tics()));
    svg.heading(title, &format!("A player's feet over {} tics, {duration:.2} seconds.", path.tics()));
    let above = panel(84.0, [low.truncate() - AROUND, high.truncate() + AROUND], 700.0);
    plan::draw(&mut svg, &above, map, |line| path.lines.contains(&line).then_some(TRIGGERED));
    path.draw(&mut svg, &above, |at, _| at.truncate());

    let margin = DVec2::new(duration.max(0.1) / 32.0, (high.z - low.z).max(8.0) / 6.0);
    let (corner, size) = (DVec2::new(LEFT, above.bottom() + 58.0), DVec2::new(WIDTH - LEFT - RIGHT, 200.0));
    let profile = Panel { corner, size, low: DVec2::Y * low.z - margin, high: DVec2::new(duration, high.z) + margin };
    profile.axes(&mut svg, ["seconds", "z"], decimal_step);
    path.draw(&mut svg, &profile, |at, seconds| DVec2::new(seconds, at.z));

    let ways = BTreeSet::from_iter(path.points[1..].iter().map(|point| point.2 as usize));
    let mut entries = Vec::from_iter(ways.into_iter().map(|way| (style(way), WAYS[way].1)));
    entries.extend((!path.lines.is_empty()).then(|| (stroke(TRIGGERED, 3.0), "special line crossed, bumped or used")));
    svg.legend(profile.bottom() + 68.0, &entries);
    svg.legend(profile.bottom() + 94.0, &plan::legend());
    svg.finish(profile.bottom() + 116.0)
}
