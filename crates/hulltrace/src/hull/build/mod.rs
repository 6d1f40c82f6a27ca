//! Makes a level from a map's own tables, in memory that the caller gives, with no heap.
//!
//! The [`Tables`] can be a [`BspFile`], or those that an engine has already loaded. [`memory_needed`] says how many
//! bytes the level takes, and [`level`] makes it. Whatever memory is given beyond that goes to the index, which adds
//! speed and changes no answer. The level copies what it needs, so the tables can be freed afterwards.
//!
//! ```
//! use hulltrace::hull::build::{self, BspFile, Built};
//! use hulltrace::hull::{Contents, World};
//!
//! # let bytes = &std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../hulltrace-maps/assets/course.bsp"))?;
//! let map = BspFile::new(bytes)?;
//! let mut memory = vec![0; build::memory_needed(&map)? + 100_000];
//! let built: Built<f32> = build::level(&map, &mut memory)?;
//! assert_eq!(World::new(&built.level).contents([-896.0, 256.0, 40.0])?, Contents::EMPTY);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Such a level has no entities, and only rough bounds by which to skip brush models that are far from a move. The
//! [`engine`](super::engine) calls need no more. On a host, `hulltrace-maps` gives entities and tight bounds.

mod arena;
mod bsp;
mod index;
mod prune;
mod queue;
mod tables;
mod trees;

pub use bsp::BspFile;
pub use tables::{BuildError, Lump, MapModel, MapNode, MapPlane, Tables};

use super::raw::{Grid, MAX_NODES, Model, Node, OddPlane, Parts, Word};
use super::{Level, MAX_DEPTH};
use crate::scalar::Scalar;
use arena::Arena;
use zerocopy::{FromBytes, IntoBytes, KnownLayout};

/// Nodes start at a multiple of their size, so that none straddles a cache line.
const NODE_BYTES: usize = size_of::<Node>();

/// A smaller index is all spent on short moves.
const MIN_BUDGET_FOR_COLUMNS: usize = 1 << 17;

/// A level, and how much of the caller's memory it lives in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Built<'a, S: Scalar, const DEPTH: usize = MAX_DEPTH> {
    /// The level, checked.
    pub level: Level<'a, S, DEPTH>,
    /// The level lies in this many bytes from the start of the memory. Building the index used the rest for a while.
    pub bytes_used: usize,
}

/// The bytes of memory that [`level`] needs for these tables with no index, at any alignment: 32 for each node and clip
/// node, 280 for each model, and 16 for each node whose plane's type is not its normal.
pub fn memory_needed(tables: &impl Tables) -> Result<usize, BuildError> {
    Ok(trees::Counts::of(tables)?.bytes() + NODE_BYTES - 1)
}

/// Checks the tables and makes a level of them. About half of the memory beyond [`memory_needed`] can become the
/// index, and the other half is used to build it.
pub fn level<'a, S: Scalar, const DEPTH: usize>(
    tables: &impl Tables,
    memory: &'a mut [u8],
) -> Result<Built<'a, S, DEPTH>, BuildError> {
    let spare = memory.len().saturating_sub(memory_needed(tables)?);
    level_with_budget(tables, memory, spare / 2)
}

/// The memory beyond [`memory_needed`] with which nothing but the budget limits an index.
#[doc(hidden)]
pub fn memory_for_index(tables: &impl Tables, budget: usize) -> usize {
    let nodes = tables.node_count(Lump::Nodes).saturating_add(tables.node_count(Lump::ClipNodes));
    if budget == 0 { 0 } else { 3 * budget.min(MAX_NODES * NODE_BYTES) + 256 * nodes.min(MAX_NODES) + 65_536 }
}

/// [`level`] with an index of at most `budget` bytes.
#[doc(hidden)]
pub fn level_with_budget<'a, S: Scalar, const DEPTH: usize>(
    tables: &impl Tables,
    memory: &'a mut [u8],
    budget: usize,
) -> Result<Built<'a, S, DEPTH>, BuildError> {
    let counts = trees::Counts::of(tables)?;
    let too_small = BuildError::TooSmall { needed: counts.bytes() + NODE_BYTES - 1 };
    let spare = memory.len().checked_sub(counts.bytes() + NODE_BYTES - 1).ok_or(too_small)?;
    // Past this, the numbers of nodes and cells would not fit their fields.
    let budget = budget.min(spare).min((MAX_NODES - counts.nodes) * NODE_BYTES);

    let column_grids = if S::FLOAT && budget >= MIN_BUDGET_FOR_COLUMNS { 4 } else { 0 };
    let budget = budget - column_grids * size_of::<Grid>();

    // The memory holds the models, the grids of columns, the odd planes, the nodes with those of the index, its cells,
    // and then scratch.
    let head = counts.bytes() - counts.nodes * NODE_BYTES + column_grids * size_of::<Grid>();
    let padding = memory.as_ptr().addr().wrapping_add(head).wrapping_neg() % NODE_BYTES;
    let mut rest = memory.get_mut(padding..).ok_or(too_small)?;
    let models = take::<Model>(&mut rest, counts.models).ok_or(too_small)?;
    let columns = take::<Grid>(&mut rest, column_grids).ok_or(too_small)?;
    columns.fill(Grid::default());
    let odd_planes = take::<OddPlane>(&mut rest, counts.odd_planes).ok_or(too_small)?;
    let words = take::<Word>(&mut rest, (counts.nodes * NODE_BYTES + budget) / size_of::<Word>()).ok_or(too_small)?;

    let mut arena = Arena::new(words, counts.nodes).ok_or(too_small)?;
    trees::copy_nodes::<S>(tables, arena.own_nodes(), odd_planes)?;
    trees::copy_models::<S>(tables, arena.nodes(), models)?;
    index::build::<S>(&mut arena, models, columns, rest);

    let (nodes, cells) = arena.finish();
    let parts = Parts {
        nodes,
        own_nodes: counts.nodes,
        models,
        cells,
        columns,
        odd_planes,
        quake_boxes: tables.has_quake_boxes(),
        has_crouch_hull: tables.has_crouch_hull(),
    };
    let bytes_used = padding + head + size_of_val(nodes) + size_of_val(cells);
    Ok(Built { level: Level::from_parts(parts).map_err(BuildError::Level)?, bytes_used })
}

/// Cuts `count` records off the front of `memory`, if it is long enough and aligned for them.
fn take<'a, T>(memory: &mut &'a mut [u8], count: usize) -> Option<&'a mut [T]>
where
    T: FromBytes + IntoBytes + KnownLayout,
{
    let (front, rest) = core::mem::take(memory).split_at_mut_checked(count.checked_mul(size_of::<T>())?)?;
    *memory = rest;
    <[T]>::mut_from_bytes(front).ok()
}
