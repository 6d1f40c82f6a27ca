//! The index: for a short move, a smaller tree that gives the same answer.
//!
//! A cell's tree leaves out every plane that misses the cell grown by its [`reach`]. Such a plane has
//! both ends of any piece of the move on one side, so the walk would pass it without a split.
//! A crowded cell holds a block of 4 x 4 x 4 finer cells, to any depth.
//!
//! Half of a Quake server's checks look straight down for a floor, and are too long for the finest cubes. So the world
//! model has a second grid, of columns. A column is four times as tall as it is wide, and its tree leaves out every plane
//! that misses it and the [`COLUMN_REACH`] above it. Little is left but the floors there.

use super::bounds::Bounds;
use super::piece::Ends;
use super::raw::Word;
use crate::geometry::{each, whole};
use crate::scalar::{Quad, Scalar};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// A cell at or above this holds a block, which starts at the excess. A cell below it is a root.
pub const BLOCK: i32 = 1 << 30;

/// A block is its own root, then its cells with x running fastest.
pub const BLOCK_LEN: usize = 65;

/// A block's cells are 2 to this power times smaller than the block.
pub const BLOCK_SHIFT: u32 = 2;

/// The finest cells are 32 units wide, and serve moves of up to 12.
pub const FINEST_SHIFT: u32 = 5;

/// The longest move, on any axis, that a cell of `1 << shift` units serves. The cell holds the lowest
/// corner of the move's box.
#[inline(always)]
pub const fn reach(shift: u32) -> u32 {
    (3 << shift) >> 3
}

/// A grid of columns measures heights in units of 2 to this power.
pub(super) const COLUMN_SHIFT: u32 = 2;

/// The longest vertical move that a column serves.
pub(super) const COLUMN_REACH: u32 = 192;

/// The longest move, on any axis, that may be decided at a glance.
const LONGEST_GLANCE: u32 = 256;

/// Where a move lies, to the nearest unit.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The lowest corner of its box.
    pub(super) corner: [i32; 3],
    /// The longest side of that box, or the reach of the finest cells if that is more.
    pub(super) length: u32,
}

impl Span {
    /// The length of every move that the finest cells serve.
    pub(super) const SHORT: u32 = reach(FINEST_SHIFT);

    /// For ends out of range, the result is meaningless.
    #[inline(always)]
    pub(super) fn of<S: Scalar>(start: [S; 3], end: [S; 3]) -> Self {
        let (from, to) = (whole(start), whole(end));
        let [dx, dy, dz] = each(|axis| from[axis].abs_diff(to[axis]));
        Self { corner: each(|axis| from[axis].min(to[axis])), length: dx.max(dy).max(dz).max(Self::SHORT) }
    }

    /// A point in range.
    #[inline(always)]
    pub(super) fn at<S: Scalar>(point: [S; 3]) -> Self {
        Self { corner: whole(point), length: Self::SHORT }
    }

    /// Where a move lies, if it is short, well inside the range and within ±16,384, as nearly every move is. This is
    /// cheaper than checking the range alone.
    #[inline(always)]
    pub(super) fn if_short<S: Scalar>((from, to): Ends<S>) -> Option<Self> {
        let corner = from.corner_if_within(to, [Self::SHORT; 3], Self::bound::<S>())?;
        Some(Self { corner, length: Self::SHORT })
    }

    /// Where a move lies in a grid of columns, if it is vertical, no longer than they serve, and as far inside the range.
    #[inline(always)]
    pub(super) fn if_vertical<S: Scalar>((from, to): Ends<S>) -> Option<Self> {
        let [x, y, z] = from.corner_if_within(to, [0, 0, COLUMN_REACH], Self::bound::<S>())?;
        Some(Self { corner: [x, y, z >> COLUMN_SHIFT], length: Self::SHORT })
    }

    /// Where an area lies.
    #[inline(always)]
    pub(super) fn around(Bounds { min, max }: Bounds) -> Self {
        let [dx, dy, dz] = each(|axis| max[axis].wrapping_sub(min[axis]) as u32);
        Self { corner: min, length: dx.max(dy).max(dz).max(Self::SHORT) }
    }

    /// Where an area lies, if it is small and as far inside the range.
    #[inline(always)]
    pub(super) fn of_area<S: Scalar>(area: Bounds) -> Option<Self> {
        let [x, y, z] = each(|axis| area.min[axis].wrapping_add(Self::bound::<S>()) as u32);
        Some(Self::around(area))
            .filter(|span| span.length <= LONGEST_GLANCE && (x | y | z) < 2 * Self::bound::<S>() as u32)
    }

    #[inline(always)]
    fn bound<S: Scalar>() -> i32 {
        (S::RANGE / 2).min(16_384)
    }
}

/// The top layer of one tree's index. With no cells, it sends every query to the tree itself.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Grid {
    /// The lowest corner, in whole units.
    pub origin: [Word; 3],
    /// The number of cells on each axis.
    pub counts: [Word; 3],
    /// A cell is `1 << shift` units wide.
    pub shift: Word,
    /// Where the cells start in the level's table; x runs fastest.
    pub first: Word,
}

impl Grid {
    /// The largest shift: one cell then spans the widest range of coordinates.
    pub const MAX_SHIFT: u32 = 17;

    /// The root to walk for a move, if the index has one.
    #[inline(always)]
    pub(super) fn root(&self, cells: &[Word], Span { corner, length }: Span) -> Option<i32> {
        let too_long = |shift| length > Span::SHORT && length > reach(shift);
        let corner = each(|axis| corner[axis].wrapping_sub(self.origin[axis].signed()) as u32);
        let mut shift = self.shift.get();
        let [x, y, z] = each(|axis| corner[axis] >> shift);
        let [width, depth, height] = each(|axis| self.counts[axis].get());
        if x >= width || y >= depth || z >= height || too_long(shift) {
            return None;
        }
        let mut cell = cells.get((self.first.get() + (z * depth + y) * width + x) as usize)?.signed();
        while cell >= BLOCK {
            let block = (cell - BLOCK) as usize;
            shift = shift.checked_sub(BLOCK_SHIFT)?;
            if too_long(shift) {
                return Some(cells.get(block)?.signed());
            }
            let [x, y, z] = each(|axis| (corner[axis] >> shift) as usize & 3);
            cell = cells.get(block + 1 + (z * 4 + y) * 4 + x)?.signed();
        }
        Some(cell)
    }

    /// Whether the top layer lies within a table of `cells` cells.
    pub(super) fn fits(&self, cells: usize) -> bool {
        let count = self.counts.iter().try_fold(1u32, |count, side| count.checked_mul(side.get()));
        let end = count.and_then(|count| count.checked_add(self.first.get()));
        self.shift.get() <= Self::MAX_SHIFT && end.is_some_and(|end| end as usize <= cells)
    }
}
