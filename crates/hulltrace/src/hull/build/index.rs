//! Builds the grids of pruned trees that [`Grid`] reads, the most useful cells first.
//!
//! A big tree gets a coarse grid, and then the cell with the largest tree is split into a block, again
//! and again, until the budget is spent or every cell is simple. Open space is simple from the start,
//! so the cost follows the geometry and not the volume.

use super::arena::Arena;
use super::prune::Pruner;
use super::queue::{Job, Queue};
use super::take;
use crate::geometry::{Aabb, each, whole};
use crate::hull::grid::COLUMN_REACH;
use crate::hull::raw::{BLOCK, BLOCK_LEN, BLOCK_SHIFT, FINEST_SHIFT, Grid, Model, reach};
use crate::records::{Word, vector};
use crate::scalar::Scalar;
use core::marker::PhantomData;

/// A tree with no more leaves than this is walked faster than a grid is read.
const SMALL_TREE: u32 = 48;

/// A cell is worth splitting if its tree's leaves, times the hull's weight, are more than this for
/// each level below it. A few planes that run on through a vast space are not worth following down.
const SIMPLE_CELL: u32 = 16;

/// The top layer of a grid has at most this many cells for each leaf of its tree, times the hull's weight.
const TOP_CELLS_PER_LEAF: usize = 32;

/// The largest hull reaches this far beyond a model's stored bounds.
const HULL_REACH: i32 = 64;

/// The share of traces that each hull is expected to get.
const HULL_WEIGHTS: [u16; 4] = [4, 8, 1, 6];

/// The same for a hull's columns. Their trees have more leaves than cubes do, which is priority enough.
const COLUMN_WEIGHT: u16 = 1;

/// Nodes that building may visit for each byte of the budget. This bounds its time, and unlike a clock
/// it gives the same index on every machine.
const WORK_PER_BYTE: usize = 1;

/// Visits that any budget above zero is allowed on top.
const BASE_WORK: usize = 1 << 20;

/// A layer has fewer than 2^24 cells, so it is halved at most 27 times on the way to one.
const MAX_HALVINGS: usize = 28;

/// Gives the models as much of an index as the arena has room for, and as can be built in `scratch`. The world
/// model gets columns too, for as many hulls as `columns` has.
pub(super) fn build<S: Scalar>(
    arena: &mut Arena<'_>,
    models: &mut [Model],
    columns: &mut [Grid],
    mut scratch: &mut [u8],
) -> Option<()> {
    let height = arena.nodes().iter().map(|node| node.size().height as usize).max()?;
    let job_count = scratch.len() / 3 / size_of::<Job>();
    let mut builder = Builder::<S> {
        work_limit: BASE_WORK + arena.budget() * WORK_PER_BYTE,
        queue: Queue::new(take(&mut scratch, job_count)?),
        pruner: Pruner::new(arena, height, scratch)?,
        scalar: PhantomData,
    };
    for (model, Model { trees, .. }) in models.iter().enumerate() {
        for (hull, (tree, weight)) in trees.iter().zip(HULL_WEIGHTS).enumerate() {
            builder.offer(Job::tree(model, hull, tree.goldsrc_root.signed(), weight), SMALL_TREE);
            if model == 0 && hull < columns.len() {
                builder.offer(Job::columns(hull, tree.goldsrc_root.signed(), COLUMN_WEIGHT), SMALL_TREE);
            }
        }
    }

    while let Some(job) = builder.queue.pop() {
        if builder.pruner.arena.room() < BLOCK_LEN || builder.pruner.work > builder.work_limit {
            break;
        }
        match job.whole_tree() {
            Some((model, hull)) => {
                let model = models.get_mut(model)?;
                let extent = model.stored_bounds.map(|corner| whole(vector::<S>(corner)));
                let grid =
                    if job.has_columns() { columns.get_mut(hull)? } else { &mut model.trees.get_mut(hull)?.grid };
                *grid = builder.add_grid(&job, extent).unwrap_or_default();
            }
            None => _ = builder.add_block(&job),
        }
    }
    Some(())
}

/// A box of equal cells.
struct Layer {
    origin: [i32; 3],
    counts: [u16; 3],
    shift: u32,
}

/// The cells of a layer from `low` up to, but not including, `high`.
#[derive(Clone, Copy)]
struct Part {
    low: [u16; 3],
    high: [u16; 3],
}

impl Layer {
    fn len(&self) -> usize {
        self.counts.iter().fold(1, |len, &count| len.saturating_mul(count.into()))
    }

    fn corner(&self, cell: [u16; 3]) -> [i32; 3] {
        each(|axis| self.origin[axis] + (i32::from(cell[axis]) << self.shift))
    }

    /// A cell's place in the layer; x runs fastest.
    fn place(&self, cell: [u16; 3]) -> usize {
        let [x, y, z] = cell.map(usize::from);
        (z * usize::from(self.counts[1]) + y) * usize::from(self.counts[0]) + x
    }

    /// Everywhere that a walk of a tree `height` deep can go, for a move served by the cells of `part`.
    fn region<S: Scalar>(&self, job: &Job, part: Part, height: u32) -> Aabb<S> {
        // In sixty-fourths of a unit. A query is rounded to whole units, and each split can overshoot its piece by
        // a last bit.
        let reach = if job.has_columns() { [0, 0, COLUMN_REACH] } else { [reach(self.shift); 3] };
        let slack = 48 + (height * (reach[2] + 2) / (1 << 15)) as i32;
        let in_units = |[x, y, z]: [i32; 3]| [x, y, z << job.height_shift];
        let (low, high) = (in_units(self.corner(part.low)), in_units(self.corner(part.high)));
        let length = |units: i32, slack: i32| S::from_sixty_fourths(64 * units.clamp(-1 << 17, 1 << 17) + slack);
        Aabb {
            min: each(|axis| length(low[axis], -slack)),
            max: each(|axis| length(high[axis] + reach[axis] as i32, slack)),
        }
    }
}

struct Builder<'a, 'b, S> {
    pruner: Pruner<'a, 'b>,
    queue: Queue<'b>,
    work_limit: usize,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Builder<'_, '_, S> {
    /// Queues a job if its tree has more leaves than `simple`.
    fn offer(&mut self, job: Job, simple: u32) {
        let leaves = self.pruner.size(job.root).leaves;
        if leaves > simple {
            self.queue.push(job, leaves * u32::from(job.weight));
        }
    }

    /// Spreads a whole tree over the finest top layer that it and the budget can pay for.
    fn add_grid(&mut self, job: &Job, [min, max]: [[i32; 3]; 2]) -> Option<Grid> {
        let leaves = self.pruner.size(job.root).leaves as usize;
        // Each cell may also bring nodes, so the cells alone get a small part of what is left.
        let most = (leaves * usize::from(job.weight) * TOP_CELLS_PER_LEAF).min(self.pruner.arena.room() / 16);
        // Maps are drawn on a grid of 16 units. Starting just past it keeps one such plane out of each cell.
        let mut origin = min.map(|bound| ((bound - HULL_REACH) & !15) - 14);
        let mut top = max.map(|bound| bound + HULL_REACH);
        if job.has_columns() {
            // A move lies where its lower end does, which may be far below the level.
            origin[2] = (origin[2] - COLUMN_REACH as i32) >> job.height_shift;
            top[2] >>= job.height_shift;
        }
        let first = self.pruner.arena.cell_count();
        let mut shift = FINEST_SHIFT;
        while shift <= Grid::MAX_SHIFT {
            let counts = each(|axis| ((top[axis] - origin[axis]) >> shift) as u16 + 1);
            let layer = Layer { origin, counts, shift };
            if layer.len() <= most && self.add_layer(job, &layer, first).is_some() {
                return Some(Grid {
                    origin: origin.map(Word::from_signed),
                    counts: counts.map(|count| Word::new(count.into())),
                    shift: Word::new(shift),
                    first: Word::new(first as u32),
                });
            }
            shift += BLOCK_SHIFT;
        }
        None
    }

    /// Splits a cell into a block.
    fn add_block(&mut self, job: &Job) -> Option<()> {
        let block = self.pruner.arena.cell_count();
        self.add_layer(job, &Layer { origin: job.origin, counts: [4; 3], shift: job.shift - BLOCK_SHIFT }, block + 1)?;
        self.pruner.arena.set_cells(block, 1, job.root);
        self.pruner.arena.set_cells(job.cell(), 1, BLOCK + block as i32);
        Some(())
    }

    /// Appends a layer whose cells start at `first`, or nothing if that would pass a limit.
    fn add_layer(&mut self, job: &Job, layer: &Layer, first: usize) -> Option<()> {
        let cells_before = self.pruner.arena.cell_count();
        let nodes_before = self.pruner.arena.added_nodes();
        self.pruner.arena.resize_cells(first + layer.len())?;
        if self.fill(job, layer, first).is_none() {
            self.pruner.drop_nodes(nodes_before);
            self.pruner.arena.resize_cells(cells_before);
            return None;
        }

        if layer.shift > FINEST_SHIFT {
            let simple = SIMPLE_CELL.checked_div(job.weight.into())? * (layer.shift - FINEST_SHIFT) / BLOCK_SHIFT;
            let [width, depth, height] = layer.counts;
            for z in 0..height {
                for y in 0..depth {
                    for x in 0..width {
                        let cell = first + layer.place([x, y, z]);
                        let root = self.pruner.arena.cell(cell)?;
                        self.offer(job.cell_at(cell, layer.corner([x, y, z]), layer.shift, root), simple);
                    }
                }
            }
        }
        Some(())
    }

    /// Gives each cell of a layer its tree, halving the layer so that each plane is dropped early.
    fn fill(&mut self, job: &Job, layer: &Layer, first: usize) -> Option<()> {
        let height = self.pruner.size(job.root).height;
        // Each half waits with the tree that was pruned for the whole, and the number of drafts that this needs.
        let mut waiting = heapless::Vec::<(Part, i32, usize), MAX_HALVINGS>::new();
        waiting.push((Part { low: [0; 3], high: layer.counts }, job.root, 0)).ok()?;
        while let Some((part, tree, drafts)) = waiting.pop() {
            self.pruner.drop_drafts(drafts);
            let tree = self.pruner.prune(tree, &layer.region::<S>(job, part, height))?;
            if self.pruner.work > self.work_limit {
                return None;
            }
            let sides = each(|axis| part.high[axis] - part.low[axis]);
            let axis = if sides[2] >= sides[0].max(sides[1]) { 2 } else { usize::from(sides[1] >= sides[0]) };
            if tree >= 0 && sides[axis] > 1 {
                let (mut lower, mut upper) = (part, part);
                lower.high[axis] = part.low[axis].midpoint(part.high[axis]);
                upper.low[axis] = lower.high[axis];
                waiting.push((upper, tree, self.pruner.draft_count())).ok()?;
                waiting.push((lower, tree, self.pruner.draft_count())).ok()?;
                continue;
            }
            let root = self.pruner.keep(tree)?;
            for z in part.low[2]..part.high[2] {
                for y in part.low[1]..part.high[1] {
                    self.pruner.arena.set_cells(first + layer.place([part.low[0], y, z]), sides[0].into(), root);
                }
            }
        }
        Some(())
    }
}
