//! Our own block grid. Each cell lists the lines that touch it, and has a small tree that finds the sector at a
//! point. Neither the map's blockmap nor its nodes are used: both are often missing or wrong.

mod sides;
mod tree;

use super::Warnings;
use super::records::Records;
use crate::Error;
use glam::{DVec2, IVec2};
use hulltrace::sector::raw::{CELL_SHIFT, Cell, Entry, Grid, Node, VOID, Word};
use std::collections::BTreeMap;

const CELL: f64 = (1 << CELL_SHIFT) as f64;

/// A cell's tree is right this far outside it, since a query finds its cell in whole units.
const MARGIN: f64 = 1.0;

/// The most meetings of a line and a cell.
const MAX_ENTRIES: usize = 1 << 23;

pub(super) struct Index {
    corner: IVec2,
    size: IVec2,
    pub(super) cells: Vec<Cell>,
    pub(super) entries: Vec<Entry>,
    pub(super) nodes: Vec<Node>,
}

pub(super) fn build(records: &Records, warnings: &mut Warnings) -> Result<Index, Error> {
    let fixed = || (0u32..).zip(&records.lines).filter(|(_, line)| !line.is_loose());
    let corners = fixed().flat_map(|(_, line)| records.ends(line));
    let (low, high) = corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    if low.x > high.x {
        return Err(Error::damaged("map", "it has no line of any length outside its polyobjects"));
    }
    let corner = cell_of(low - MARGIN);
    let size = cell_of(high + MARGIN) - corner + 1;
    let mut index = Index { corner, size, cells: Vec::new(), entries: Vec::new(), nodes: Vec::new() };

    let mut meetings = Vec::new();
    for (number, line) in fixed() {
        touched_cells(records.ends(line), |cell| meetings.extend(index.place(cell).map(|cell| (cell as u32, number))));
        if meetings.len() > MAX_ENTRIES {
            let cause = format_args!("the lines so far touch more cells than the limit of {MAX_ENTRIES}");
            return Err(Error::too_large(format_args!("line {number}"), cause));
        }
    }
    meetings.sort_unstable();

    let mut trees = tree::Builder::new(records, sides::leaves(records, warnings));
    let mut roots = vec![None; size.element_product() as usize];
    index.cells = vec![Cell::default(); roots.len()];
    for group in meetings.chunk_by(|a, b| a.0 == b.0) {
        let cell = group[0].0 as usize;
        let first = index.entries.len();
        let origin = index.origin(cell);
        let mut pieces = Vec::with_capacity(group.len());
        for &(_, line) in group {
            let ends = records.ends(&records.lines[line as usize]);
            pieces.extend(within(ends, origin - MARGIN, origin + CELL + MARGIN).map(|ends| tree::Piece { line, ends }));
            if let Some(insets) = insets(ends, origin) {
                index.entries.push(Entry { insets: Word::new(insets), line: Word::new(line) });
            }
        }
        index.cells[cell].entries = [first, index.entries.len() - first].map(|number| Word::new(number as u32));
        roots[cell] = trees.grow(pieces, &mut index.nodes)?;
    }
    index.fill(records, roots);
    Ok(index)
}

fn cell_of(point: DVec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

/// Visits each cell that a line comes within the margin of.
fn touched_cells(ends @ [a, b]: [DVec2; 2], mut visit: impl FnMut(IVec2)) {
    let (low, high) = (a.min(b) - MARGIN, a.max(b) + MARGIN);
    for row in cell_of(low).y..=cell_of(high).y {
        let y = f64::from(row) * CELL;
        if let Some([a, b]) = within(ends, low.with_y(y - MARGIN), high.with_y(y + CELL + MARGIN)) {
            (cell_of(a.min(b) - MARGIN).x..=cell_of(a.max(b) + MARGIN).x).for_each(|x| visit(IVec2::new(x, row)));
        }
    }
}

/// The part of a line within a rectangle.
fn within([a, b]: [DVec2; 2], low: DVec2, high: DVec2) -> Option<[DVec2; 2]> {
    let mut enter = 0.0f64;
    let mut leave = 1.0f64;
    let run = b - a;
    for axis in 0..2 {
        if run[axis] != 0.0 {
            let [first, second] = [low, high].map(|side| (side[axis] - a[axis]) / run[axis]);
            enter = enter.max(first.min(second));
            leave = leave.min(first.max(second));
        } else if !(low[axis]..=high[axis]).contains(&a[axis]) {
            return None;
        }
    }
    (enter <= leave).then(|| [a + run * enter, a + run * leave])
}

/// How far a line keeps from each side of a cell, if it touches it. A query's own margin covers the rounding here.
fn insets(ends: [DVec2; 2], origin: DVec2) -> Option<u32> {
    // A line along the border between two cells need only be in one.
    let [a, b] = within(ends, origin - 0.25, origin + CELL - 0.125)?;
    let whole = |at: DVec2| (at - origin).floor().clamp(DVec2::ZERO, DVec2::splat(CELL - 1.0));
    let low = whole(a.min(b));
    let high = CELL - 1.0 - whole(a.max(b));
    Some(u32::from_le_bytes([low.x, low.y, high.x, high.y].map(|inset| inset as u8)))
}

impl Index {
    pub(super) fn grid(&self) -> Grid {
        Grid {
            corner: self.corner.to_array().map(Word::from_signed),
            size: self.size.to_array().map(Word::from_signed),
        }
    }

    pub(super) fn sector_at(&self, records: &Records, point: DVec2) -> Option<u32> {
        let leaf = self.descend(records, self.cells[self.place(cell_of(point))?].root.signed(), point);
        (leaf != VOID).then_some(!leaf as u32)
    }

    fn descend(&self, records: &Records, mut child: i32, point: DVec2) -> i32 {
        while let Ok(node) = usize::try_from(child) {
            let [a, b] = records.ends(&records.lines[self.nodes[node].line.get() as usize]);
            child = self.nodes[node].children[usize::from((b - a).perp_dot(point - a) > 0.0)].signed();
        }
        child
    }

    fn place(&self, cell: IVec2) -> Option<usize> {
        let at = cell - self.corner;
        (at.min_element() >= 0 && at.cmplt(self.size).all()).then(|| (at.y * self.size.x + at.x) as usize)
    }

    fn cell(&self, place: usize) -> IVec2 {
        self.corner + IVec2::new(place as i32 % self.size.x, place as i32 / self.size.x)
    }

    fn origin(&self, place: usize) -> DVec2 {
        self.cell(place).as_dvec2() * CELL
    }

    /// Gives each stretch of cells without a tree the leaf that its neighbours find on its border. They agree
    /// unless the map is damaged, and then the most frequent wins.
    fn fill(&mut self, records: &Records, roots: Vec<Option<i32>>) {
        let mut is_reached = vec![false; roots.len()];
        for start in 0..roots.len() {
            if let Some(root) = roots[start] {
                self.cells[start].root = Word::from_signed(root);
                continue;
            }
            if std::mem::replace(&mut is_reached[start], true) {
                continue;
            }
            let mut stretch = vec![start];
            let mut done = 0;
            let mut votes = BTreeMap::<i32, usize>::new();
            while let Some(&place) = stretch.get(done) {
                done += 1;
                for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                    let Some(next) = self.place(self.cell(place) + step) else { continue };
                    if let Some(root) = roots[next] {
                        let border = self.origin(place) + (step + 1).as_dvec2() * CELL / 2.0;
                        *votes.entry(self.descend(records, root, border)).or_default() += 1;
                    } else if !std::mem::replace(&mut is_reached[next], true) {
                        stretch.push(next);
                    }
                }
            }
            let leaf = votes.into_iter().max_by_key(|&(_, count)| count).map_or(VOID, |(leaf, _)| leaf);
            stretch.iter().for_each(|&place| self.cells[place].root = Word::from_signed(leaf));
        }
    }
}
