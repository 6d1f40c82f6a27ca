//! The walk over the block grid, in whole units.

use super::raw::{CELL_SHIFT, Cell, Entry, NONE, Parts, run};
use crate::scalar::{Fixed, FixedUnit, Kinematics, Scalar};

const CELL: i32 = 1 << CELL_SHIFT;

/// Covers rounding a point and a radius to whole units, and the guard.
const ROUNDING: i32 = 3;

/// A move that goes no further than this on one axis is walked as one rectangle, or as strips of it.
pub(super) const SHORT: i32 = 48;

/// The lowest and the highest corner of a rectangle.
pub(super) type Area = [[i32; 2]; 2];

/// A rectangle that holds a square of this radius.
#[inline(always)]
pub(super) fn around<S: Scalar>([x, y, _]: [S; 3], radius: S) -> Area {
    let x = x.whole();
    let y = y.whole();
    let reach = radius.whole() + ROUNDING;
    [[x - reach, y - reach], [x + reach, y + reach]]
}

/// A rectangle that holds a square of this radius, wherever in `area` its middle is.
#[inline(always)]
pub(super) fn grown<S: Scalar>([low, high]: Area, radius: S) -> Area {
    let reach = radius.whole() + ROUNDING;
    [[low[0] - reach, low[1] - reach], [high[0] + reach, high[1] + reach]]
}

#[inline(always)]
pub(super) fn overlap(a: &Area, b: &Area) -> bool {
    a[0][0] <= b[1][0] && b[0][0] <= a[1][0] && a[0][1] <= b[1][1] && b[0][1] <= a[1][1]
}

/// Cuts the ground that a moving square covers into strips, one cell wide, in the order that it reaches them.
pub(super) struct Walk {
    /// A rectangle around the whole move.
    pub(super) area: Area,
    /// Whether the move is longer in y than in x. That axis is the major one, and comes first below.
    steep: bool,
    from: [i32; 2],
    to: i32,
    reach: i32,
    /// Minor units for each major unit, with 16 fraction bits.
    slope: i32,
    /// The next strip's number, and how many are left.
    strip: i32,
    left: i32,
    pub(super) is_short: bool,
}

impl Walk {
    #[inline(always)]
    pub(super) fn new<S: Scalar>(start: [S; 2], end: [S; 2], radius: S) -> Self {
        let (a, b) = ([start[0].whole(), start[1].whole()], [end[0].whole(), end[1].whole()]);
        let reach = radius.whole() + ROUNDING;
        let area = [[a[0].min(b[0]) - reach, a[1].min(b[1]) - reach], [a[0].max(b[0]) + reach, a[1].max(b[1]) + reach]];
        let steep = (b[1] - a[1]).abs() > (b[0] - a[0]).abs();
        let (from, to) = if steep { ([a[1], a[0]], [b[1], b[0]]) } else { (a, b) };
        let is_short = (to[0] - from[0]).abs() <= SHORT;
        let mut walk = Self { area, steep, from, to: to[0], reach, slope: 0, strip: 0, left: 1, is_short };
        if !is_short {
            walk.aim(to[1]);
        }
        walk
    }

    #[cfg_attr(small, inline(never))]
    fn aim(&mut self, minor: i32) {
        let run = self.to - self.from[0];
        let rise = minor - self.from[1];
        let slope =
            Fixed::from_bits(rise.abs()).ratio(Fixed::from_bits(run.abs())).to_bits() >> (FixedUnit::FRAC_NBITS - 16);
        self.slope = if (run < 0) == (rise < 0) { slope } else { -slope };
        let reach = if run < 0 { -self.reach } else { self.reach };
        self.strip = (self.from[0] - reach) >> CELL_SHIFT;
        self.left = (((self.to + reach) >> CELL_SHIFT) - self.strip).abs() + 1;
    }

    /// The next strip.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Area> {
        if self.left <= 0 {
            return None;
        }
        self.left -= 1;
        Some(if self.is_short { self.area } else { self.next_strip() })
    }

    #[inline(always)]
    fn next_strip(&mut self) -> Area {
        let (least, most) = (self.from[0].min(self.to), self.from[0].max(self.to));
        let (near, far) = (self.strip * CELL, self.strip * CELL + CELL - 1);
        self.strip += if self.to < self.from[0] { -1 } else { 1 };
        let minor = |major: i32| {
            let run = major.max(least).min(most) - self.from[0];
            self.from[1] + ((i64::from(run) * i64::from(self.slope)) >> 16) as i32
        };
        let (a, b) = (minor(near - self.reach), minor(far + self.reach));
        // The rounded move strays from the true one by up to 2 units, and its slope by up to 3 more.
        let width = self.reach + 5;
        let near = near.max(least - self.reach);
        let far = far.min(most + self.reach);
        let low = a.min(b) - width;
        let high = a.max(b) + width;
        if self.steep { [[low, near], [high, far]] } else { [[near, low], [far, high]] }
    }

    /// Whether strips are left.
    #[inline(always)]
    pub(super) fn goes_on(&self) -> bool {
        self.left > 0
    }

    /// Drops the strips that the square does not reach by the time that its middle is at `stop`.
    #[inline(always)]
    pub(super) fn stop_at<S: Scalar>(&mut self, stop: [S; 2]) {
        let stop = if self.steep { stop[1] } else { stop[0] }.whole();
        let ahead = if self.to < self.from[0] {
            self.strip - ((stop - self.reach) >> CELL_SHIFT)
        } else {
            ((stop + self.reach) >> CELL_SHIFT) - self.strip
        };
        self.left = self.left.min(ahead + 1);
    }
}

/// A spare bit on top of each byte of a word, which a subtraction clears if that byte is the smaller.
const SPARE: u32 = 0x8080_8080;

/// The entries that are tested at a time, and the lines that may wait to be visited. A CPU with a deep pipeline
/// loses more to a branch on each entry than to testing a few too many.
const WINDOW: usize = 8;
const WAITING: usize = if cfg!(small) { 1 } else { 32 };
const RECENT: usize = if cfg!(small) { 8 } else { 32 };

/// Sifts the entries of the cells of one walk.
pub(super) struct Sieve {
    waiting: [u32; WAITING],
    count: usize,
    /// Lines that have been visited. A line is listed in each cell that it touches.
    recent: [u32; RECENT],
}

#[cfg_attr(small, allow(clippy::modulo_one, reason = "no line waits there"))]
impl Sieve {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { waiting: [NONE; WAITING], count: 0, recent: [NONE; RECENT] }
    }

    /// Takes those of a cell's entries whose insets are within `limits`.
    #[inline(always)]
    fn sift(&mut self, entries: &[Entry], cell: &Cell, limits: u32, visit: &mut impl FnMut(u32)) {
        let passes = |entry: &Entry| limits.wrapping_sub(entry.insets.get()) & SPARE == SPARE;
        if cfg!(small) {
            for entry in run(entries, cell.entries).unwrap_or_default() {
                if passes(entry) && self.is_new(entry.line.get()) {
                    visit(entry.line.get());
                }
            }
            return;
        }
        let mut rest = entries.get(cell.entries[0].get() as usize..).unwrap_or_default();
        let mut left = cell.entries[1].get() as usize;
        loop {
            if self.count + WINDOW >= WAITING {
                self.drain(visit);
            }
            let mut count = self.count;
            let mut take = |(index, entry): (usize, &Entry)| {
                self.waiting[count % WAITING] = entry.line.get();
                count += usize::from(passes(entry) & (index < left));
            };
            match rest.first_chunk::<WINDOW>() {
                Some(window) => window.iter().enumerate().for_each(&mut take),
                None => rest.iter().enumerate().for_each(&mut take),
            }
            self.count = count;
            if left <= WINDOW || rest.is_empty() {
                return;
            }
            rest = rest.get(WINDOW..).unwrap_or_default();
            left -= WINDOW;
        }
    }

    #[inline(always)]
    fn is_new(&mut self, line: u32) -> bool {
        core::mem::replace(&mut self.recent[line as usize % RECENT], line) != line
    }

    #[inline(never)]
    fn drain(&mut self, visit: &mut impl FnMut(u32)) {
        let mut new = 0;
        for index in 0..core::mem::take(&mut self.count) {
            let line = self.waiting[index % WAITING];
            self.waiting[new % WAITING] = line;
            new += usize::from(self.is_new(line));
        }
        self.waiting.iter().take(new).for_each(|&line| visit(line));
    }
}

impl<'a> Parts<'a> {
    #[inline(always)]
    pub(super) fn cell_at(&self, point: [i32; 2]) -> Option<&'a Cell> {
        let place = |axis: usize| (point[axis] >> CELL_SHIFT).wrapping_sub(self.grid.corner[axis].signed()) as u32;
        let column = place(0);
        let row = place(1);
        let columns = self.grid.size[0].get();
        if column >= columns || row >= self.grid.size[1].get() {
            return None;
        }
        self.cells.get((row * columns + column) as usize)
    }

    /// Visits each line that may touch a rectangle, and seldom one that the sieve has seen.
    #[inline(always)]
    pub(super) fn lines_in(&self, [low, high]: Area, sieve: &mut Sieve, mut visit: impl FnMut(u32)) {
        let corner = [self.grid.corner[0].signed(), self.grid.corner[1].signed()];
        let span = |axis: usize| {
            let beyond = corner[axis] + self.grid.size[axis].signed();
            (low[axis] >> CELL_SHIFT).max(corner[axis])..((high[axis] >> CELL_SHIFT) + 1).min(beyond)
        };
        // The greatest insets that a line may have from the cell's two sides on one axis.
        let limits = |axis: usize, cell: i32| {
            let first = cell * CELL;
            let last = cell * CELL + CELL - 1;
            (high[axis] - first).min(CELL) as u32 | ((last - low[axis]).min(CELL) as u32) << 16
        };
        let columns = span(0);
        for y in span(1) {
            let row = (y - corner[1]) * self.grid.size[0].signed() - corner[0];
            let of_row = limits(1, y) << 8 | SPARE;
            for x in columns.clone() {
                if let Some(cell) = self.cells.get((row + x) as usize) {
                    sieve.sift(self.entries, cell, of_row | limits(0, x), &mut visit);
                }
            }
        }
        if !cfg!(small) {
            sieve.drain(&mut visit);
        }
    }
}
