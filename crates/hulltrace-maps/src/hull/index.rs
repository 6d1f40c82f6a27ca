//! Builds the grids of pruned trees that [`Grid`] reads, the most useful cells first.
//!
//! A big tree gets a coarse grid, and then the cell with the largest tree is split into a block, again
//! and again, until the budget is spent or every cell is simple. Open space is simple from the start,
//! so the cost follows the geometry and not the volume.

use super::prune::{Pruner, Region};
use super::tables::Tables;
use hulltrace::Scalar;
use hulltrace::hull::raw::{
    BLOCK, BLOCK_LEN, BLOCK_SHIFT, FINEST_SHIFT, Grid, MAX_NODES, Model, Node, Size, Word, reach, vector,
};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
const HULL_WEIGHTS: [u32; 4] = [4, 8, 1, 6];

/// Nodes that building may visit for each byte of the budget. This bounds its time, and unlike a clock
/// it gives the same index on every machine.
const WORK_PER_BYTE: usize = 1;

/// Visits that any budget above zero is allowed on top.
const BASE_WORK: usize = 1 << 20;

pub(super) fn build<S: Scalar>(tables: &mut Tables, budget: usize) {
    // Past this, numbers of nodes and cells would not fit their fields.
    let budget = budget.min((MAX_NODES - tables.nodes.len()) * size_of::<Node>());
    let mut builder = Builder::<S> {
        pruner: Pruner::new(&mut tables.nodes),
        cells: &mut tables.cells,
        queue: BinaryHeap::new(),
        budget,
        work_limit: BASE_WORK + budget * WORK_PER_BYTE,
    };
    for (model, Model { trees, .. }) in tables.models.iter().enumerate() {
        for (hull, tree) in trees.iter().enumerate() {
            let (root, weight) = (tree.goldsrc_root.signed(), HULL_WEIGHTS[hull]);
            builder.offer(root, weight, SMALL_TREE, Task::Tree { model, hull });
        }
    }

    while let Some(Job { root, weight, task: Reverse(task), .. }) = builder.queue.pop() {
        if builder.bytes() + BLOCK_LEN * size_of::<Word>() > budget || builder.pruner.work > builder.work_limit {
            break;
        }
        match task {
            Task::Tree { model, hull } => {
                let extent = tables.models[model]
                    .stored_bounds
                    .map(|corner| vector::<S>(corner).map(|bound| bound.into() as i32));
                let mut layers = builder.top_layers(root, weight, extent);
                let first = builder.cells.len();
                if let Some(layer) = layers.find(|layer| builder.add_layer(root, weight, layer, None)) {
                    tables.models[model].trees[hull].grid = Grid {
                        origin: layer.origin.map(Word::from_signed),
                        counts: layer.counts.map(|count| Word::new(count as u32)),
                        shift: Word::new(layer.shift),
                        first: Word::new(first as u32),
                    };
                }
            }
            Task::Cell { cell, origin, shift } => {
                let block = builder.cells.len() as i32;
                if builder.add_layer(
                    root,
                    weight,
                    &Layer { origin, counts: [4; 3], shift: shift - BLOCK_SHIFT },
                    Some(root),
                ) {
                    builder.cells[cell] = Word::from_signed(BLOCK + block);
                }
            }
        }
    }
}

/// A tree that waits to be spread over a layer of cells. The greatest is the most useful.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Job {
    priority: u64,
    task: Reverse<Task>,
    root: i32,
    weight: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Tree { model: usize, hull: usize },
    Cell { cell: usize, origin: [i32; 3], shift: u32 },
}

/// A box of equal cells.
struct Layer {
    origin: [i32; 3],
    counts: [usize; 3],
    shift: u32,
}

impl Layer {
    fn len(&self) -> usize {
        self.counts.iter().fold(1, |len, &count| len.saturating_mul(count))
    }

    fn corner(&self, cell: [usize; 3]) -> [i32; 3] {
        [0, 1, 2].map(|axis| self.origin[axis] + ((cell[axis] as i32) << self.shift))
    }

    /// Everywhere that a walk of a tree of `size` can go for a move served by the cells in `low..high`.
    fn region(&self, low: [usize; 3], high: [usize; 3], size: Size) -> Region {
        // A query is rounded to whole units, and each split can overshoot its piece by a last bit.
        let reach = f64::from(reach(self.shift));
        let slack = 0.75 + f64::from(size.height) * (reach + 2.0) / f64::from(1 << 21);
        let (min, max) = (self.corner(low).map(f64::from), self.corner(high).map(|bound| f64::from(bound) + reach));
        Region {
            centre: [0, 1, 2].map(|axis| (min[axis] + max[axis]) / 2.0),
            radius: [0, 1, 2].map(|axis| (max[axis] - min[axis]) / 2.0 + slack),
        }
    }
}

struct Builder<'a, S> {
    pruner: Pruner<'a, S>,
    cells: &'a mut Vec<Word>,
    queue: BinaryHeap<Job>,
    budget: usize,
    work_limit: usize,
}

impl<S: Scalar> Builder<'_, S> {
    fn bytes(&self) -> usize {
        self.pruner.added() * size_of::<Node>() + self.cells.len() * size_of::<Word>()
    }

    /// Queues a tree if it has more leaves than `simple`.
    fn offer(&mut self, root: i32, weight: u32, simple: u32, task: Task) {
        let leaves = self.pruner.size(root).leaves;
        if leaves > simple {
            self.queue.push(Job { priority: u64::from(leaves) * u64::from(weight), task: Reverse(task), root, weight });
        }
    }

    /// The layers over a model that its tree and the budget might pay for, finest first.
    fn top_layers(&self, root: i32, weight: u32, [min, max]: [[i32; 3]; 2]) -> impl Iterator<Item = Layer> + use<S> {
        let leaves = self.pruner.size(root).leaves as usize;
        // Each cell may also bring nodes, so the cells alone get a small part of what is left.
        let most = (leaves * weight as usize * TOP_CELLS_PER_LEAF).min((self.budget - self.bytes()) / 64);
        // Maps are drawn on a grid of 16 units. Starting just past it keeps one such plane out of each cell.
        let origin = min.map(|bound| ((bound - HULL_REACH) & !15) - 14);
        let layers = (FINEST_SHIFT..=Grid::MAX_SHIFT).step_by(BLOCK_SHIFT as usize).map(move |shift| {
            let counts = [0, 1, 2].map(|axis| ((max[axis] + HULL_REACH - origin[axis]) >> shift) as usize + 1);
            Layer { origin, counts, shift }
        });
        layers.filter(move |layer| layer.len() <= most)
    }

    /// Appends `header` and the layer's cells, or nothing if that would pass a limit.
    fn add_layer(&mut self, root: i32, weight: u32, layer: &Layer, header: Option<i32>) -> bool {
        let (cells, added) = (self.cells.len(), self.pruner.added());
        self.cells.extend(header.map(Word::from_signed));
        let first = self.cells.len();
        self.cells.resize(first + layer.len(), Word::default());

        let size = self.pruner.size(root);
        let room = self.budget.checked_sub(self.cells.len() * size_of::<Word>());
        let filled = room.is_some_and(|room| {
            let limits = (room / size_of::<Node>(), self.work_limit);
            Fill { layer, size, cells: &mut self.cells[first..], limits }.fill(
                &mut self.pruner,
                root,
                [0; 3],
                layer.counts,
            )
        });
        if !filled {
            self.cells.truncate(cells);
            self.pruner.truncate(added);
            return false;
        }

        if layer.shift > FINEST_SHIFT {
            let simple = SIMPLE_CELL / weight * (layer.shift - FINEST_SHIFT) / BLOCK_SHIFT;
            let [width, depth, _] = layer.counts;
            for index in 0..layer.len() {
                let origin = layer.corner([index % width, index / width % depth, index / width / depth]);
                let cell = first + index;
                self.offer(self.cells[cell].signed(), weight, simple, Task::Cell { cell, origin, shift: layer.shift });
            }
        }
        true
    }
}

/// Gives each cell of a layer its tree, halving the layer so that each plane is dropped early.
struct Fill<'a> {
    layer: &'a Layer,
    size: Size,
    cells: &'a mut [Word],
    /// The most nodes added, and the most work done, by the pruner.
    limits: (usize, usize),
}

impl Fill<'_> {
    /// Returns whether the limits held.
    fn fill<S: Scalar>(&mut self, pruner: &mut Pruner<'_, S>, tree: i32, low: [usize; 3], high: [usize; 3]) -> bool {
        pruner.with_pruned(tree, &self.layer.region(low, high, self.size), |pruner, tree| {
            let axis = (0..3).max_by_key(|&axis| high[axis] - low[axis]).unwrap_or_default();
            if pruner.work > self.limits.1 {
                return false;
            }
            if tree >= 0 && high[axis] - low[axis] > 1 {
                let (mut lower, mut upper) = (high, low);
                lower[axis] = low[axis].midpoint(high[axis]);
                upper[axis] = lower[axis];
                return self.fill(pruner, tree, low, lower) && self.fill(pruner, tree, upper, high);
            }
            let root = Word::from_signed(pruner.keep(tree));
            let [width, depth, _] = self.layer.counts;
            for z in low[2]..high[2] {
                for y in low[1]..high[1] {
                    self.cells[(z * depth + y) * width..][low[0]..high[0]].fill(root);
                }
            }
            pruner.added() <= self.limits.0
        })
    }
}
