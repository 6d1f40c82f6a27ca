//! The broad phase: bodies sorted by the cell of their lowest corner, anew in each tick.
//!
//! The grid is a square that repeats in both directions. The cells of a row lie one after another in memory,
//! so a search reads one run of bodies for each row.

use crate::bounds::Bounds;
use crate::prefetch::prefetch;
use std::ops::Range;

/// Cells are 2 to this power units wide: a little more than a mover.
const CELL_BITS: u32 = 6;

/// A box wider than this is kept in a list that every search reads, in units.
const WIDEST: i32 = 192;

/// A box that has changed since the sorting joins that list. With more than this many, the grid is sorted again.
const MAX_CHANGED: usize = 16;

/// A search gathers this many bodies before it reports them.
const HITS: usize = 16;

/// A box in whole units, with the grid's two axes first.
#[derive(Clone, Copy)]
struct Area {
    min: [i32; 3],
    max: [i32; 3],
}

impl Area {
    const NONE: Self = Self { min: [i32::MAX; 3], max: [i32::MIN; 3] };

    #[inline]
    fn touches(&self, other: &Self) -> bool {
        (0..3).fold(true, |all, axis| all & (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]))
    }

    fn is_none(&self) -> bool {
        self.min[0] > self.max[0]
    }

    fn width(&self) -> i32 {
        self.max[0].saturating_sub(self.min[0]).max(self.max[1].saturating_sub(self.min[1]))
    }
}

#[derive(Default)]
pub(super) struct Grid {
    axes: [usize; 2],
    /// The cells on a side, a power of two; 0 until the grid is built.
    side: usize,
    /// Each body's area, and its place in `sorted` if it is there.
    bodies: Vec<(Area, Option<u32>)>,
    sorted: Vec<(Area, u32)>,
    /// Where each cell's bodies start in `sorted`.
    starts: Vec<u32>,
    /// The width of the widest of those.
    widest: i32,
    loose: Vec<u32>,
    changed: usize,
}

impl Grid {
    /// Empties the grid, and makes room for this many bodies. [`Grid::set`] them, and then [`Grid::build`].
    pub(super) fn reset(&mut self, axes: [usize; 2], bodies: usize) {
        self.axes = axes;
        self.side = 0;
        self.bodies.clear();
        self.bodies.resize(bodies, (Area::NONE, None));
    }

    /// Puts a body in, in place of wherever it was.
    #[inline]
    pub(super) fn set(&mut self, body: u32, bounds: &Bounds) {
        let area = self.area(bounds);
        let (_, place) = std::mem::replace(&mut self.bodies[body as usize], (area, None));
        if self.side > 0 {
            place.into_iter().for_each(|place| self.sorted[place as usize].0 = Area::NONE);
            if !self.loose.contains(&body) {
                self.loose.push(body);
                self.changed += 1;
            }
            if self.changed > MAX_CHANGED {
                self.build();
            }
        }
    }

    /// A counting sort.
    pub(super) fn build(&mut self) {
        let Self { bodies, sorted, starts, loose, .. } = self;
        let side = (2 * bodies.len().isqrt()).next_power_of_two();
        let cell_of = |area: &Area| {
            let [x, y] = [0, 1].map(|axis| (area.min[axis] >> CELL_BITS) as usize & (side - 1));
            (!area.is_none() && area.width() <= WIDEST).then_some(y * side + x)
        };
        starts.clear();
        starts.resize(side * side + 1, 0);
        bodies.iter().filter_map(|(area, _)| cell_of(area)).for_each(|cell| starts[cell] += 1);
        let mut count = 0;
        for start in starts.iter_mut() {
            count += *start;
            *start = count;
        }

        self.side = side;
        self.widest = 0;
        self.changed = 0;
        loose.clear();
        loose.reserve(bodies.len());
        sorted.clear();
        sorted.reserve(bodies.len());
        sorted.resize(count as usize, (Area::NONE, 0));
        for (body, (area, place)) in bodies.iter_mut().enumerate().rev() {
            *place = cell_of(area).map(|cell| {
                starts[cell] -= 1;
                sorted[starts[cell] as usize] = (*area, body as u32);
                self.widest = self.widest.max(area.width());
                starts[cell]
            });
            loose.extend((place.is_none() && !area.is_none()).then_some(body as u32));
        }
    }

    /// Every body that takes up space, in an order in which neighbours tend to be near each other.
    pub(super) fn bodies(&self) -> impl Iterator<Item = u32> {
        let sorted = self.sorted.iter().filter(|(area, _)| !area.is_none()).map(|&(_, body)| body);
        sorted.chain(self.loose.iter().copied().filter(|&body| !self.bodies[body as usize].0.is_none()))
    }

    /// Calls `found` once for each body whose box touches `bounds`, and for some that are within two units.
    #[inline]
    pub(super) fn search(&self, bounds: &Bounds, found: impl FnMut(u32)) {
        self.search_area(&self.area(bounds), found);
    }

    /// Starts loading what [`Grid::search_around`] reads first.
    #[inline]
    pub(super) fn prefetch(&self, body: u32) {
        prefetch(&self.bodies[body as usize]);
    }

    /// [`Grid::search`] in the box that a body was last given, which finds that body too.
    #[inline]
    pub(super) fn search_around(&self, body: u32, found: impl FnMut(u32)) {
        self.search_area(&self.bodies[body as usize].0, found);
    }

    #[inline]
    fn search_area(&self, area: &Area, mut found: impl FnMut(u32)) {
        let side = self.side;
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] = [area.min[axis].saturating_sub(self.widest), area.max[axis]].map(|at| at >> CELL_BITS);
            let first = low as usize & (side - 1);
            first..first + ((high - low + 1).max(0) as usize).min(side)
        });
        let run =
            |cells: Range<usize>| &self.sorted[self.starts[cells.start] as usize..self.starts[cells.end] as usize];

        // Each body is written down, and counted only if it touches: a branch on that would often be mispredicted.
        let mut hits = [0; HITS];
        let mut count = 0;
        let mut read = |other: &Area, body: u32| {
            hits[count % HITS] = body;
            count += usize::from(other.touches(area));
            if count == HITS {
                report(&hits, &mut found);
                count = 0;
            }
        };
        for row in rows.map(|row| (row & (side - 1)) * side) {
            run(row + columns.start..row + columns.end.min(side)).iter().for_each(|(other, body)| read(other, *body));
            if columns.end > side {
                run(row..row + columns.end - side).iter().for_each(|(other, body)| read(other, *body));
            }
        }
        self.loose.iter().for_each(|&body| read(&self.bodies[body as usize].0, body));
        hits[..count].iter().copied().for_each(found);
    }

    #[inline]
    fn area(&self, bounds: &Bounds) -> Area {
        // Casts round towards zero, which never puts a larger number below a smaller one.
        let whole = |[x, y, z]: [f64; 3]| if self.axes[1] == 1 { [x, y, z] } else { [x, z, y] }.map(|n| n as i32);
        Area { min: whole(bounds.min.into()), max: whole(bounds.max.into()) }
    }
}

/// Reports the hits of a search that has run out of room for them.
#[cold]
#[inline(never)]
fn report(hits: &[u32; HITS], found: &mut dyn FnMut(u32)) {
    hits.iter().copied().for_each(found);
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DVec3;

    #[test]
    fn a_search_finds_what_brute_force_does_once_each() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any_box = || {
            let size = if random.u8(..20) == 0 { 1500.0 } else { 60.0 };
            let mut vector = || DVec3::new(random.f64(), random.f64(), random.f64());
            let min = vector() * DVec3::new(6000.0, 900.0, 900.0) - 600.0;
            Bounds { min, max: min + vector() * size }
        };
        for axes in [[0, 1], [0, 2]] {
            let mut grid = Grid::default();
            let mut boxes = [Bounds::EMPTY; 300];
            grid.reset(axes, boxes.len());
            for (count, body) in (0..290).chain(0..100).enumerate() {
                if count == 280 {
                    grid.build();
                }
                boxes[body] = any_box();
                grid.set(body as u32, &boxes[body]);
            }
            let mut listed = Vec::from_iter(grid.bodies());
            listed.sort_unstable();
            assert_eq!(listed, Vec::from_iter(0..290));
            for _ in 0..3000 {
                let area = any_box();
                let mut counts = [0; 300];
                grid.search(&area, |body| counts[body as usize] += 1);
                for (bounds, count) in boxes.iter().zip(counts) {
                    let [least, most] = [0.0, 2.0].map(|slack| area.grown(DVec3::splat(slack)).overlaps(bounds));
                    assert!((u8::from(least)..=u8::from(most)).contains(&count));
                }
            }
        }
    }
}
