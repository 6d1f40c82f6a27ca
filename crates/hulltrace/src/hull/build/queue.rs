//! The trees that wait to be spread over a layer of cells, the most useful first.

use super::arena::Stack;
use crate::hull::grid::COLUMN_SHIFT;
use zerocopy::{FromBytes, IntoBytes, KnownLayout};

/// A job's place is at or above this if it is a cell, and below it if it is a whole tree.
const CELL: u32 = 1 << 31;

/// A whole tree that has no grid yet, or a cell that is not yet a block.
#[derive(Clone, Copy, FromBytes, IntoBytes, KnownLayout)]
#[repr(C)]
pub(super) struct Job {
    priority: u32,
    /// Four times the model plus the hull, or [`CELL`] plus the cell. Of equal priorities, the lesser place is first.
    place: u32,
    pub(super) root: i32,
    /// The share of traces that the tree's grid is expected to get.
    pub(super) weight: u16,
    /// The grid measures heights in units of 2 to this power, which is 0 unless its cells are columns.
    pub(super) height_shift: u16,
    /// A cell's lowest corner, in the grid's units.
    pub(super) origin: [i32; 3],
    /// A cell is `1 << shift` units wide.
    pub(super) shift: u32,
}

impl Job {
    pub(super) fn tree(model: usize, hull: usize, root: i32, weight: u16) -> Self {
        let place = (4 * model + hull) as u32;
        Self { priority: 0, place, root, weight, height_shift: 0, origin: [0; 3], shift: 0 }
    }

    /// The job of giving a hull of the world model its columns.
    pub(super) fn columns(hull: usize, root: i32, weight: u16) -> Self {
        Self { height_shift: COLUMN_SHIFT as u16, ..Self::tree(0, hull, root, weight) }
    }

    /// A cell of this job's grid.
    pub(super) fn cell_at(&self, cell: usize, origin: [i32; 3], shift: u32, root: i32) -> Self {
        Self { place: CELL + cell as u32, root, origin, shift, ..*self }
    }

    pub(super) fn has_columns(&self) -> bool {
        self.height_shift != 0
    }

    /// The model and the hull, unless the job is a cell.
    pub(super) fn whole_tree(&self) -> Option<(usize, usize)> {
        (self.place < CELL).then_some((self.place as usize / 4, self.place as usize % 4))
    }

    /// The number of the cell, if the job is one.
    pub(super) fn cell(&self) -> usize {
        (self.place % CELL) as usize
    }

    fn comes_before(&self, other: &Self) -> bool {
        (self.priority, other.place) > (other.priority, self.place)
    }
}

/// A binary heap in the builder's scratch memory.
pub(super) struct Queue<'a>(Stack<'a, Job>);

impl<'a> Queue<'a> {
    pub(super) fn new(slots: &'a mut [Job]) -> Self {
        Self(Stack::new(slots))
    }

    /// Adds a job. If the queue is full, the less useful of it and the job in the last slot is dropped.
    pub(super) fn push(&mut self, job: Job, priority: u32) {
        let job = Job { priority, ..job };
        if self.0.push(job).is_none() {
            match self.0.items().last_mut() {
                Some(last) if job.comes_before(last) => *last = job,
                _ => return,
            }
        }
        let jobs = self.0.items();
        let mut slot = jobs.len().saturating_sub(1);
        while slot > 0 && promote(jobs, slot) {
            slot = (slot - 1) / 2;
        }
    }

    pub(super) fn pop(&mut self) -> Option<Job> {
        let last = self.0.pop()?;
        let jobs = self.0.items();
        let first = jobs.first_mut().map_or(last, |first| core::mem::replace(first, last));
        let mut slot = 0;
        while let Some(left) = jobs.get(2 * slot + 1) {
            slot = 2 * slot + 1 + usize::from(jobs.get(2 * slot + 2).is_some_and(|right| right.comes_before(left)));
            if !promote(jobs, slot) {
                break;
            }
        }
        Some(first)
    }
}

/// Swaps the job in a slot other than the first with its parent if it comes before that, and says whether it did.
fn promote(jobs: &mut [Job], slot: usize) -> bool {
    match jobs.get_disjoint_mut([slot, (slot - 1) / 2]) {
        Ok([job, parent]) if job.comes_before(parent) => {
            core::mem::swap(job, parent);
            true
        }
        _ => false,
    }
}
