//! A player's path.

use super::faces::faces;
use super::svg::{LEFT, Panel, RIGHT, Svg, WIDTH, decimal_step, polyline, stroke};
use super::{names, plan};
use crate::{Error, widen};
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::movement::{Player, Report};
use hulltrace_maps::HullMap;

/// A path keeps at most this many points; a longer one keeps every second, then every fourth, and so on.
const MAX_POINTS: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Footing {
    Ground,
    Air,
    /// Airborne, yet pressed against a floor and a wall and not falling.
    Pixelwalk,
    Ladder,
    Water,
}

const STYLES: [(Footing, &str, &str); 5] = [
    (Footing::Ground, "#1f2933", "on the ground"),
    (Footing::Air, "#f08c00", "in the air"),
    (Footing::Pixelwalk, "#d7263d", "held on a seam"),
    (Footing::Ladder, "#2f9e44", "on a ladder"),
    (Footing::Water, "#1b5fd0", "swimming"),
];

#[derive(Clone, Copy, Debug)]
struct Point {
    at: DVec3,
    seconds: f64,
    /// Of the frame that ends here.
    footing: Footing,
}

/// Where a player went, frame by frame, in bounded memory.
#[derive(Clone, Debug)]
pub struct Path {
    kept: Vec<Point>,
    last: Point,
    frames: u64,
    stride: u64,
}

impl Path {
    /// A path that starts at this player.
    pub fn new<S: Scalar>(player: &Player<S>) -> Self {
        let last = Point { at: widen(player.origin()), seconds: 0.0, footing: Footing::Ground };
        Self { kept: vec![last], last, frames: 0, stride: 1 }
    }

    /// Adds a frame of `msec` milliseconds to the path, from the player and the report that it left.
    pub fn push<S: Scalar>(&mut self, msec: u16, player: &Player<S>, report: &Report<S>) {
        let touches = |wanted: fn(f64) -> bool| report.touches().iter().any(|touch| wanted(touch.normal[2].into()));
        let footing = match () {
            () if report.ladder().is_some() => Footing::Ladder,
            () if player.water_level() >= 2 => Footing::Water,
            () if player.on_ground() => Footing::Ground,
            () if touches(|z| z >= 0.7) && touches(|z| z.abs() < 0.7) => Footing::Pixelwalk,
            () => Footing::Air,
        };
        self.last =
            Point { at: widen(player.origin()), seconds: self.last.seconds + f64::from(msec) / 1000.0, footing };
        self.frames += 1;
        if self.frames.is_multiple_of(self.stride) {
            self.kept.push(self.last);
        }
        if self.kept.len() > MAX_POINTS {
            (self.kept, self.stride) = (self.kept.iter().step_by(2).copied().collect(), self.stride * 2);
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.kept.iter().copied().chain([self.last])
    }

    /// Draws the path in a panel, coloured by footing, with marks at its ends.
    fn draw(&self, svg: &mut Svg, panel: &Panel, value: impl Fn(Point) -> DVec2) {
        let place = |point| panel.place(value(point));
        let points: Vec<_> = self.points().collect();
        let (mut runs, mut first) = (Vec::new(), 1);
        for run in points[1..].chunk_by(|a, b| a.footing == b.footing) {
            runs.push((run[0].footing, polyline(points[first - 1..first + run.len()].iter().copied().map(place))));
            first += run.len();
        }
        for (footing, colour, _) in STYLES {
            let data: String = runs.iter().filter(|run| run.0 == footing).map(|run| run.1.as_str()).collect();
            svg.markup(format_args!(r#"<path d="{data}" {} stroke-linecap="round"/>"#, stroke(colour, 3.0)));
        }
        names::draw(svg, panel, &names::ends(place(points[0]), place(self.last)));
    }
}

/// Draws, as SVG, the part of the map around a path from above, and under it the height of the path over time.
pub fn draw_path<S: Scalar>(map: &HullMap<S>, path: &Path, title: &str) -> Result<String, Error> {
    /// Room around the path, in units.
    const AROUND: f64 = 96.0;

    let [low, high] = plan::extent(path.points().map(|point| point.at)).unwrap_or_default();
    let mut svg = Svg::default();
    svg.heading(title, &format!("A player's origin over {} frames, {:.2} seconds.", path.frames, path.last.seconds));
    let above = plan::panel(84.0, [low.truncate() - AROUND, high.truncate() + AROUND], 620.0);
    plan::draw(&mut svg, &above, &faces(map)?, high.z + AROUND);
    path.draw(&mut svg, &above, |point| point.at.truncate());

    let spare = DVec2::new(path.last.seconds.max(0.1) * 0.03, (high.z - low.z).max(8.0) * 0.14);
    let over_time = Panel {
        corner: DVec2::new(LEFT, above.bottom() + 58.0),
        size: DVec2::new(WIDTH - LEFT - RIGHT, 260.0),
        low: DVec2::new(0.0, low.z) - spare,
        high: DVec2::new(path.last.seconds, high.z) + spare,
    };
    over_time.axes(&mut svg, ["seconds", "z"], decimal_step);
    path.draw(&mut svg, &over_time, |point| DVec2::new(point.seconds, point.at.z));

    let used = STYLES.iter().filter(|style| path.points().skip(1).any(|point| point.footing == style.0));
    svg.legend(over_time.bottom() + 68.0, &Vec::from_iter(used.map(|&(_, colour, name)| (stroke(colour, 3.0), name))));
    svg.legend(over_time.bottom() + 94.0, &plan::legend());
    Ok(svg.finish(over_time.bottom() + 116.0))
}
