//! A tile level from the side: its faces, the way that each pushes, and where actors went.

mod faces;

use super::names;
use super::svg::{INK, LEFT, Panel, RIGHT, Svg, WIDTH, binary_step, polyline, stroke};
use glam::DVec2;
use hulltrace::tile::{Actor, Hits, PIXEL, Rect, World};

/// A path keeps at most this many moves; a longer one keeps every second, then every fourth, and so on.
const MAX_MOVES: usize = 1 << 15;

/// The most boxes outlined along a path.
const MAX_BOXES: usize = 24;

/// The most cells drawn. A larger view is cut down to the part about the path's start.
const MAX_CELLS: i32 = 1 << 9;

const MAX_HEIGHT: f64 = 900.0;
const MOVE: &str = "#d7263d";

#[derive(Clone, Copy, Debug)]
struct Move {
    from: Rect,
    to: Rect,
    hits: Hits,
    /// Whether it starts where the one before it ended.
    follows: bool,
}

/// Steps or frames, joined end to end or not, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Path {
    kept: Vec<Move>,
    last: Option<Move>,
    count: u64,
    halvings: u32,
}

impl Path {
    /// Adds a move, by the box before it and the actor after it.
    pub fn push(&mut self, from: Rect, actor: &Actor) {
        let follows = self.last.is_some_and(|last| last.to == from);
        self.last = Some(Move { from, to: actor.bounds(), hits: actor.hits(), follows });
        if self.count.trailing_zeros() >= self.halvings {
            self.kept.extend(self.last);
        }
        self.count += 1;
        if self.kept.len() > MAX_MOVES {
            self.kept = self.kept.iter().step_by(2).copied().collect();
            self.halvings += 1;
        }
    }

    fn extent(&self) -> Option<Rect> {
        let boxes = self.kept.iter().chain(&self.last).flat_map(|found| [found.from, found.to]);
        boxes.reduce(|a, b| {
            Rect::new(a.left.min(b.left), a.top.min(b.top), a.right.max(b.right), a.bottom.max(b.bottom))
        })
    }

    fn draw(&self, svg: &mut Svg, view: &View) {
        let feet =
            |bounds: Rect| view.place([f64::from(bounds.left + bounds.right + 1) / 2.0, f64::from(bounds.bottom + 1)]);
        let mut line = String::new();
        let mut marks = String::new();
        for run in self.kept.chunk_by(|_, next| next.follows) {
            line += &polyline([run[0].from].into_iter().chain(run.iter().map(|found| found.to)).map(feet));
        }
        let outline = |bounds: Rect| view.corners(bounds).map(|corner| format!("{:.1} {:.1}", corner.x, corner.y));
        let boxes = self.kept.iter().step_by(self.kept.len().div_ceil(MAX_BOXES).max(1)).chain(&self.last);
        let boxes: String = boxes.map(|found| format!("M{}Z", outline(found.to).join("L"))).collect();
        for found in self.kept.iter().filter(|found| found.hits.east | found.hits.south | found.hits.west != 0) {
            let [top_left, top_right, bottom_right, bottom_left] = outline(found.to);
            let Hits { east, south, west, .. } = found.hits;
            for (_, from, to) in
                [(east, &top_left, &bottom_left), (south, &top_left, &top_right), (west, &top_right, &bottom_right)]
                    .into_iter()
                    .filter(|side| side.0 != 0)
            {
                marks += &format!("M{from}L{to}");
            }
        }
        svg.markup(format_args!(r#"<path d="{boxes}" {} opacity="0.45"/>"#, stroke(MOVE, 1.0)));
        svg.markup(format_args!(r#"<path d="{marks}" {}/>"#, stroke(INK, 3.0)));
        svg.markup(format_args!(r#"<path d="{line}" {} stroke-linecap="round"/>"#, stroke(MOVE, 2.5)));
        let ends = self.kept.first().zip(self.last).filter(|_| self.kept.iter().skip(1).all(|found| found.follows));
        if let Some((first, last)) = ends {
            names::draw(svg, &view.panel, &names::ends(feet(first.from), feet(last.to)));
        }
    }
}

/// The part of a level that is drawn, and where.
struct View {
    area: Rect,
    panel: Panel,
}

impl View {
    /// The cells about `near`, or all of them. If those are too many, the ones about `start` are kept.
    fn new(world: &World<'_>, near: Option<Rect>, start: Option<Rect>) -> Self {
        let all = world.level().bounds();
        let size = world.level().tile_size();
        let near =
            near.map(|at| Rect::new(at.left - 5 * size, at.top - 4 * size, at.right + 5 * size, at.bottom + 4 * size));
        let near = near.filter(|near| near.overlaps(&all)).unwrap_or(all);
        let start = start.unwrap_or(all);
        let cells = |low: i32, high: i32, [first, last]: [i32; 2], start: i32| {
            let [low, high] = [low.max(first), high.min(last)].map(|units| units.div_euclid(size));
            let low = (start.div_euclid(size) - MAX_CELLS / 2).min(high + 1 - MAX_CELLS).max(low);
            [low * size, (high + 1).min(low + MAX_CELLS) * size - 1]
        };
        let [left, right] = cells(near.left, near.right, [all.left, all.right], start.left);
        let [top, bottom] = cells(near.top, near.bottom, [all.top, all.bottom], start.top);
        let area = Rect { left, top, right, bottom };

        let pixels = DVec2::from(area.size().map(f64::from)) / f64::from(PIXEL);
        let scale = ((WIDTH - LEFT - RIGHT) / pixels.x).min(MAX_HEIGHT / pixels.y);
        // A panel's second value goes up, so the greater y is its low one.
        let [low, high] =
            [[left, bottom + 1], [right + 1, top]].map(|corner| DVec2::from(corner.map(f64::from)) / f64::from(PIXEL));
        Self { area, panel: Panel { corner: DVec2::new(LEFT, 84.0), size: pixels * scale, low, high } }
    }

    /// Draws the level, a path and the axes, and returns the legend of the faces.
    fn draw(&self, svg: &mut Svg, world: &World<'_>, path: &Path) -> Vec<(String, &'static str)> {
        let rectangle = self.panel.rectangle();
        svg.markup(format_args!(r#"<clipPath id="view"><rect {rectangle}/></clipPath><g clip-path="url(#view)">"#));
        let legend = faces::draw(svg, world, self);
        path.draw(svg, self);
        svg.markup("</g>");
        self.panel.axes(svg, ["x, pixels", "y, pixels"], binary_step);
        legend
    }

    fn place(&self, units: [f64; 2]) -> DVec2 {
        self.panel.place(DVec2::from(units) / f64::from(PIXEL))
    }

    /// Clockwise from the top left.
    fn corners(&self, Rect { left, top, right, bottom }: Rect) -> [DVec2; 4] {
        [[left, top], [right + 1, top], [right + 1, bottom + 1], [left, bottom + 1]]
            .map(|corner| self.place(corner.map(f64::from)))
    }
}

/// Draws the part of a level about `near`, with its axes. Returns the panel, which is in pixels, and the legend.
pub(super) fn draw_level(svg: &mut Svg, world: &World<'_>, near: Rect) -> (Panel, Vec<(String, &'static str)>) {
    let view = View::new(world, Some(near), Some(near));
    (view.panel, view.draw(svg, world, &Path::default()))
}

/// Draws, as SVG, the part of a level about a path, or all of it if the path is empty. A tick on each face points the
/// way that it pushes.
pub fn draw_path(world: &World<'_>, path: &Path, title: &str) -> String {
    let view = View::new(world, path.extent(), path.kept.first().map(|first| first.from));
    let mut svg = Svg::default();
    let moves = if path.count == 0 { String::new() } else { format!("An actor's feet over {} moves. ", path.count) };
    svg.heading(
        title,
        &format!("{moves}A tick points the way that its face pushes; faces inside solid ground are left out."),
    );
    let legend = view.draw(&mut svg, world, path);
    svg.legend(view.panel.bottom() + 68.0, &legend);
    if path.count > 0 {
        svg.legend(
            view.panel.bottom() + 94.0,
            &[(stroke(MOVE, 2.5), "path"), (stroke(INK, 3.0), "a side or top that hit")],
        );
    }
    svg.finish(view.panel.bottom() + 116.0)
}
