//! Lays shapes on the grid that are not confined to one cell.

use super::budget::Budget;
use super::grid::{Cell, Grid};
use super::outline::{Cover, Outline, Snapped};
use crate::error::Recurring;
use crate::{Error, Warning};
use glam::DVec2;
use hulltrace::tile::Faces;
use std::collections::BTreeMap;
use std::ops::Range;

/// A shape that is thinner than this, in tiles, fills no cell unless it is widened.
const THIN: f64 = 0.5;

/// Filling this many cells is one step of a [`Budget`].
const CELLS_PER_STEP: usize = 32;

/// The shapes of one layer, and what each stands for.
#[derive(Default)]
pub(super) struct Shapes {
    /// In tiles.
    outlines: Vec<(Outline, Cell)>,
    placed: Vec<Placed>,
}

/// One of the outlines, moved by whole tiles.
#[derive(Clone, Copy)]
struct Placed {
    outline: u32,
    by: [i32; 2],
    first_column: i32,
}

/// Rows of one column that get the same cell.
type Run = (Range<i64>, Cell);

impl Shapes {
    /// Adds a shape where it was drawn. An upright line on the edge of a map `width` tiles wide stays inside it.
    /// Returns whether any of it has a use.
    pub(super) fn add(&mut self, outline: Outline, cell: Cell, width: Option<f64>) -> bool {
        let first = self.outlines.len() as u32;
        self.define(outline, cell, width);
        let defined = first..self.outlines.len() as u32;
        self.place(defined.clone(), [0; 2]);
        !defined.is_empty()
    }

    /// Keeps shapes that may be placed many times, and returns what [`Shapes::place`] knows them by.
    pub(super) fn define_all(&mut self, outlines: Vec<Outline>, cell: Cell) -> Range<u32> {
        let first = self.outlines.len() as u32;
        outlines.into_iter().for_each(|outline| self.define(outline, cell, None));
        first..self.outlines.len() as u32
    }

    /// Turns a shape into those that fill the cells which it stands for.
    fn define(&mut self, outline: Outline, cell: Cell, width: Option<f64>) {
        let cell = Cell { number: 0, leans: false, ..cell };
        let outline = outline.into_line_if_thin();
        if outline.closed {
            self.outlines.push((widen(outline, cell.faces), cell));
            return;
        }
        let is_one_way = cell.faces.collides() && cell.faces.south == 0;
        if !is_one_way {
            self.outlines.extend(walls(&outline, cell.faces, width).map(|wall| (wall, cell)));
        }
        if outline.segments().any(|[from, to]| from.x != to.x && !Outline::is_steep(from, to)) {
            self.outlines.push((outline, Cell { faces: floor_of(cell.faces), ..cell }));
        }
    }

    pub(super) fn place(&mut self, outlines: Range<u32>, by: [i32; 2]) {
        for outline in outlines {
            let [low, _] = self.outlines[outline as usize].0.extent();
            self.placed.push(Placed { outline, by, first_column: (low.x.floor() as i32).saturating_add(by[0]) });
        }
    }

    /// The least and the greatest corner of each shape that has faces, in tiles.
    pub(super) fn extents(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let collides = |placed: &&Placed| self.outlines[placed.outline as usize].1.faces.collides();
        self.placed.iter().filter(collides).map(|placed| self.extent(placed))
    }

    fn extent(&self, placed: &Placed) -> [DVec2; 2] {
        self.outlines[placed.outline as usize].0.extent().map(|corner| corner + DVec2::from(placed.by.map(f64::from)))
    }

    /// Goes through the grid a column at a time, so that its memory is that of one column.
    pub(super) fn draw(
        mut self,
        grid: &mut Grid,
        budget: &Budget,
        doubts: &mut Doubts,
        place: &str,
    ) -> Result<(), Error> {
        let first = DVec2::new(grid.columns().start as f64, grid.rows().start as f64);
        let end = DVec2::new(grid.columns().end as f64, grid.rows().end as f64);
        for [low, high] in self.extents() {
            if high.x <= first.x || high.y < first.y || low.cmpge(end).any() {
                doubts.note_outside(place, low.floor().to_array().map(|at| at as i64));
            }
        }
        self.placed.sort_unstable_by_key(|placed| (placed.first_column, placed.outline, placed.by));

        let mut waiting = self.placed.iter().peekable();
        let mut active: Vec<(&Placed, f64)> = Vec::new();
        // Columns that are alike are filled together, row by row, which is far kinder to the cache.
        let mut alike = grid.columns().start..grid.columns().start;
        let mut alike_runs = Vec::new();
        for column in grid.columns() {
            while let Some(placed) = waiting.next_if(|placed| i64::from(placed.first_column) <= column) {
                active.push((placed, self.extent(placed)[1].x));
            }
            active.retain(|&(_, east)| east > column as f64);
            if active.is_empty() && waiting.peek().is_none() {
                break;
            }
            let mut measured = Column { column, rows: grid.rows(), runs: Vec::new(), partial: BTreeMap::new() };
            for (placed, _) in &active {
                let (outline, cell) = &self.outlines[placed.outline as usize];
                budget.spend(measured.add(outline, placed.by, *cell), place)?;
            }
            let runs = measured.finish(doubts, place);
            if runs != alike_runs {
                fill(grid, alike, &alike_runs)?;
                alike = column..column;
                alike_runs = runs;
            }
            alike.end += 1;
        }
        fill(grid, alike, &alike_runs)
    }
}

fn fill(grid: &mut Grid, columns: Range<i64>, runs: &[Run]) -> Result<(), Error> {
    runs.iter().try_for_each(|(rows, cell)| grid.fill(columns.clone(), rows.clone(), *cell))
}

/// What shapes cover of one column of the grid.
struct Column {
    column: i64,
    rows: Range<i64>,
    /// What is covered wholly.
    runs: Vec<Run>,
    /// By row, and by what the shapes stand for. Those that stand for the same are joined, so two halves make a tile.
    partial: BTreeMap<(i64, [u8; 4]), (Cover, Cell)>,
}

impl Column {
    /// Measures one shape, and returns the steps of work that this took.
    fn add(&mut self, outline: &Outline, [dx, dy]: [i32; 2], cell: Cell) -> usize {
        let mut spans = Vec::new();
        let limits = [self.rows.start, self.rows.end].map(|row| row as f64);
        outline.sample(self.column as f64 - f64::from(dx), |sample, span| {
            let [top, bottom] = span.map(|y| (y + f64::from(dy)).clamp(limits[0], limits[1]));
            spans.extend((top < bottom).then_some((sample, [top, bottom])));
        });
        // Between the rows in which a span starts or ends, all rows are covered alike.
        let ends = spans.iter().flat_map(|(_, span)| span.map(|y| y.floor() as i64));
        let mut cuts: Vec<_> = ends.flat_map(|row| [row, row + 1]).collect();
        cuts.sort_unstable();
        cuts.dedup();

        let mut steps = outline.points.len() + spans.len() / 8;
        let mut covers = vec![Cover::default(); cuts.len()];
        for (sample, span) in spans {
            let [first, last] = span.map(|y| cuts.partition_point(|&cut| cut < y.floor() as i64));
            for (cover, &row) in covers[first..=last].iter_mut().zip(&cuts[first..]) {
                cover.add(sample, span.map(|y| y - row as f64));
            }
            steps += (last - first) / 8;
        }
        for (cover, &[start, end]) in covers.iter().zip(cuts.array_windows()).filter(|(cover, _)| !cover.is_empty()) {
            if cover.is_full() {
                steps += (end - start) as usize / CELLS_PER_STEP;
                self.runs.push((start..end, cell));
                continue;
            }
            steps += 4 * (end - start) as usize;
            for row in start..end {
                let meaning = [cell.faces.north, cell.faces.south, cell.faces.misc, cell.is_ladder.into()];
                self.partial.entry((row, meaning)).or_insert((Cover::default(), cell)).0.join(cover);
            }
        }
        steps
    }

    /// Snaps each cell that is covered in part to the nearest tile.
    fn finish(self, doubts: &mut Doubts, place: &str) -> Vec<Run> {
        let mut runs = self.runs;
        for ((row, _), (cover, cell)) in self.partial {
            let cell_place = || format!("{place}, column {}, row {row}", self.column);
            let faces = doubts.accept(cover.snap(false), cell.faces, cell_place);
            runs.extend((faces != Faces::EMPTY).then_some((row..row + 1, Cell { faces, ..cell })));
        }
        runs
    }
}

/// What could not be laid on the grid as it was drawn.
#[derive(Default)]
pub(super) struct Doubts {
    inexact: Recurring,
    outside: Recurring,
}

impl Doubts {
    /// The faces of something drawn that stands for `meant`, which is one-way if that has no ceiling.
    pub(super) fn accept(&mut self, snapped: Snapped, meant: Faces, place: impl FnOnce() -> String) -> Faces {
        let faces = if !snapped.faces.collides() {
            snapped.faces
        } else if !meant.collides() {
            meant
        } else if meant.south == 0 {
            Faces { north: snapped.faces.north, ..meant }
        } else {
            Faces { misc: meant.misc, ..snapped.faces }
        };
        if !snapped.is_close && meant.collides() && (meant.south != 0 || faces.north != 1) {
            let oddity = || format!("no tile shape is close to the drawn one, which becomes {}", describe(faces));
            self.inexact.note(|| Warning::new(place(), oddity()));
        }
        faces
    }

    pub(super) fn note_outside(&mut self, place: &str, [column, row]: [i64; 2]) {
        let oddity = "this collision lies outside the map, and is left out";
        self.outside.note(|| Warning::new(format_args!("{place}, column {column}, row {row}"), oddity));
    }

    pub(super) fn into_warnings(self) -> impl Iterator<Item = Warning> {
        [self.inexact, self.outside].into_iter().filter_map(Recurring::into_warning)
    }
}

/// A name for what [`Cover::snap`] gives.
fn describe(faces: Faces) -> String {
    match (faces.north, faces.south) {
        (0, 0) => "an empty tile".into(),
        (1, 1) => "a full tile".into(),
        (8, _) => "a floor at the bottom of the tile".into(),
        (1, 0) => "a one-way platform".into(),
        (1, shape) => format!("ceiling shape {shape}"),
        (shape, _) => format!("floor shape {shape}"),
    }
}

pub(super) fn floor_of(faces: Faces) -> Faces {
    Faces { east: 0, south: 0, west: 0, ..faces }
}

/// A strip one tile wide for each steep segment of an open line.
fn walls(line: &Outline, faces: Faces, width: Option<f64>) -> impl Iterator<Item = Outline> {
    let steep = line.segments().enumerate().filter(|&(_, [from, to])| Outline::is_steep(from, to));
    steep.map(move |(at, [from, to])| {
        let before = at.checked_sub(1).map(|before| line.points[before]);
        let after = line.points.get(at + 2).copied();
        let [(top, beyond_top), (bottom, beyond_bottom)] =
            if from.y < to.y { [(from, before), (to, after)] } else { [(to, after), (from, before)] };
        // Solid lies under the floor that the line goes on to at its top, and behind the one at its bottom.
        let is_solid_to_the_west = match (beyond_top, beyond_bottom) {
            (Some(beyond), _) if beyond.x != top.x => beyond.x < top.x,
            (_, Some(beyond)) => beyond.x > bottom.x,
            _ => false,
        };
        let middle = top.x.midpoint(bottom.x);
        let is_on_a_grid_line = faces.collides() && (middle - middle.round()).abs() < 0.25;
        let to_the_west = f64::from(is_solid_to_the_west);
        let mut column = if is_on_a_grid_line { middle.round() - to_the_west } else { middle.floor() };
        if let Some(width) = width.filter(|width| (-THIN..width + THIN).contains(&middle)) {
            column = column.clamp(0.0, width - 1.0);
        }
        let is_upright = (top.x - bottom.x).abs() < THIN;
        let west_side = |end: DVec2| DVec2::new(if is_upright { column } else { end.x - to_the_west }, end.y);
        let [top, bottom] = [top, bottom].map(west_side);
        Outline { points: vec![top, top + DVec2::X, bottom + DVec2::X, bottom], closed: true }
    })
}

/// Widens a polygon that is too thin to fill half a cell to the nearest row or column, so that it is not lost.
fn widen(outline: Outline, faces: Faces) -> Outline {
    let [low, high] = outline.extent();
    let size = high - low;
    if size.min_element() <= 0.0 || size.min_element() >= THIN {
        return outline;
    }
    // A floor keeps its top, and anything else its middle.
    let middle = low.midpoint(high).floor();
    let first = DVec2::new(middle.x, if faces.collides() { low.y.round() } else { middle.y });
    let along = |point: DVec2, axis: usize| {
        if size[axis] < THIN { first[axis] + (point[axis] - low[axis]) / size[axis] } else { point[axis] }
    };
    outline.map(|point| DVec2::new(along(point, 0), along(point, 1)))
}
