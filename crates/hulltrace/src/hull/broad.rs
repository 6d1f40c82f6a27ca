//! The broad phase: which entities a move may touch, as bit masks.
//!
//! Slots form equal groups, with one bit of a word for each member. Every axis is cut into as many
//! rows as a group has slots, and each slot carries its group's masks for one row. So the tables need
//! no storage of their own, and a few loads give the members near a move, already in id order.

use super::bounds::Bounds;
use super::grid::Span;
use super::{Contents, EntityId, Slot};
use crate::geometry::each;
use crate::scalar::Scalar;

/// The members of a group at one row of each axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// Those that begin at or before it.
    begun: [usize; 3],
    /// Those that end at or after it.
    unended: [usize; 3],
}

impl Row {
    pub(super) const EMPTY: Self = Self { begun: [0; 3], unended: [0; 3] };
}

/// How slots form groups, and coordinates rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// Slots in each group but the last.
    group: usize,
    /// Slots in the last group, and so rows in all of them.
    rows: usize,
    /// The level's lowest corner and size. What lies outside falls in the first or last row.
    min: [i32; 3],
    size: [i32; 3],
    /// Rows to a unit, with [`Self::BITS`] fraction bits.
    scale: [u32; 3],
}

impl Layout {
    const BITS: u32 = 24;
    const NONE: Self = Self { group: 0, rows: 0, min: [0; 3], size: [0; 3], scale: [0; 3] };

    pub(super) fn new(level: &Bounds, slots: usize) -> Self {
        // Sharing slots evenly keeps the last group from being tiny, unless there are very many groups.
        let group = slots.div_ceil(slots.div_ceil(usize::BITS as usize).max(1));
        let rows = slots.checked_sub(1).and_then(|last| last.checked_rem(group)).map_or(1, |last| last as u32 + 1);
        let size = each(|axis| (level.max[axis] - level.min[axis]).max(0));
        let scale = each(|axis| ((rows << Self::BITS) - 1) / (size[axis] as u32).max(1));
        Self { group, rows: rows as usize, min: level.min, size, scale }
    }

    /// One past the last slot that the group of slot `index` may have.
    pub(super) fn end_of_group(&self, index: usize) -> usize {
        index - index.checked_rem(self.group).unwrap_or(0) + self.group
    }

    #[inline(always)]
    fn rows_at(&self, point: [i32; 3]) -> [usize; 3] {
        each(|axis| {
            let inside = (point[axis] - self.min[axis]).min(self.size[axis]).max(0) as u32;
            ((inside * self.scale[axis]) >> Self::BITS) as usize
        })
    }

    /// On each axis, the first row that any hull's bounds cover, and one past the last. They begin early
    /// by the length of a short move, so that such a move need only look up its lowest corner.
    fn cover(&self, bounds: &[Bounds; 4]) -> [(usize, usize); 3] {
        let bounds = bounds.iter().fold(Bounds::EMPTY, |all, &hull| all.union(hull));
        let (first, last) = (self.rows_at(bounds.grown(Span::SHORT as i32).min), self.rows_at(bounds.max));
        each(|axis| if bounds.is_empty() { (self.rows, 0) } else { (first[axis], last[axis] + 1) })
    }

    /// Moves the entity at `index` from one set of bounds to another, flipping just the bits that change.
    pub(super) fn update<S: Scalar>(&self, slots: &mut [Slot<S>], index: usize, old: &[Bounds; 4], new: &[Bounds; 4]) {
        let member = index.checked_rem(self.group).unwrap_or(0);
        let (group, bit) = (slots.get_mut(index - member..).unwrap_or_default(), 1 << member);
        let (before, after) = (self.cover(old), self.cover(new));
        let between = |a: usize, b: usize| a.min(b)..a.max(b);
        for axis in 0..3 {
            for slot in group.get_mut(between(before[axis].0, after[axis].0)).unwrap_or_default() {
                slot.row.begun[axis] ^= bit;
            }
            for slot in group.get_mut(between(before[axis].1, after[axis].1)).unwrap_or_default() {
                slot.row.unended[axis] ^= bit;
            }
        }
    }
}

/// The kinds of volume that have ever been placed. Most levels have none, and need no search for them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fillings {
    pub(super) fluid: bool,
    pub(super) ladder: bool,
}

impl Fillings {
    pub(super) const NONE: Self = Self { fluid: false, ladder: false };

    pub(super) fn note(&mut self, contents: Contents) {
        self.ladder |= contents == Contents::LADDER;
        self.fluid |= contents != Contents::LADDER && contents != Contents::SOLID;
    }
}

/// The groups that hold any entity.
#[derive(Clone, Copy, Debug)]
pub(super) struct BroadPhase<'a, S: Scalar> {
    slots: &'a [Slot<S>],
    layout: &'a Layout,
    fillings: Fillings,
}

impl<'a, S: Scalar> BroadPhase<'a, S> {
    pub(super) const NONE: Self = Self { slots: &[], layout: &Layout::NONE, fillings: Fillings::NONE };

    /// Over `slots`, which are whole groups.
    #[inline(always)]
    pub(super) fn new(slots: &'a [Slot<S>], layout: &'a Layout, fillings: Fillings) -> Self {
        Self { slots, layout, fillings }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    #[inline(always)]
    pub(super) fn fillings(&self) -> Fillings {
        self.fillings
    }

    /// Whether any entity may touch a short move with this lowest corner. With none at all, the answer may be either.
    #[inline(always)]
    pub(super) fn any_near(&self, corner: [i32; 3]) -> bool {
        let Layout { group, rows, min, size, scale } = *self.layout;
        let row = each(|axis| match (corner[axis] - min[axis]) as u32 {
            inside if !cfg!(small) => (inside as usize * scale[axis] as usize) >> Layout::BITS,
            inside if inside <= size[axis] as u32 => ((inside * scale[axis]) >> Layout::BITS) as usize,
            _ => rows,
        });
        // Outside the level, the full search decides.
        if row.iter().any(|&row| row >= rows) {
            return true;
        }
        let (mut rest, mut members) = (self.slots, 0);
        while let Some(slots) = rest.get(..rows) {
            let on = |axis: usize| slots.get(row[axis]).map_or(0, |slot| slot.row.begun[axis] & slot.row.unended[axis]);
            members |= on(0) & on(1) & on(2);
            rest = rest.get(group..).unwrap_or_default();
        }
        members != 0
    }

    /// The entities that may touch `area`, in id order.
    #[inline(always)]
    pub(super) fn near(&self, area: &Bounds) -> Candidates<'a, S> {
        let (low, high) = (self.layout.rows_at(area.min), self.layout.rows_at(area.max));
        Candidates { slots: self.slots, group: self.layout.group, low, high, next_group: 0, members: 0 }
    }
}

pub(super) struct Candidates<'a, S: Scalar> {
    slots: &'a [Slot<S>],
    group: usize,
    low: [usize; 3],
    high: [usize; 3],
    /// The first slot after the current group, and the members of that group still to come.
    next_group: usize,
    members: usize,
}

impl<'a, S: Scalar> Iterator for Candidates<'a, S> {
    type Item = (EntityId, &'a Slot<S>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.members == 0 {
            let group = self.slots.get(self.next_group..)?;
            let on = |axis: usize| {
                Some(group.get(self.high[axis])?.row.begun[axis] & group.get(self.low[axis])?.row.unended[axis])
            };
            self.members = on(0)? & on(1)? & on(2)?;
            self.next_group += self.group;
        }
        let index = self.next_group - self.group + self.members.trailing_zeros() as usize;
        self.members &= self.members - 1;
        Some((EntityId(index as u32), self.slots.get(index)?))
    }
}
