//! The memory that nodes and cells share while an index grows.
//!
//! Nodes grow from its start and cells from its end, last cell first, so neither needs to know its share beforehand.

use crate::hull::raw::{Node, Word};
use zerocopy::{FromBytes, IntoBytes};

const NODE_WORDS: usize = size_of::<Node>() / size_of::<Word>();

pub(super) struct Arena<'a> {
    words: &'a mut [Word],
    own_nodes: usize,
    nodes: usize,
    cells: usize,
}

impl<'a> Arena<'a> {
    /// An arena that starts with room for the map's own nodes.
    pub(super) fn new(words: &'a mut [Word], own_nodes: usize) -> Option<Self> {
        (own_nodes * NODE_WORDS <= words.len()).then_some(Self { words, own_nodes, nodes: own_nodes, cells: 0 })
    }

    pub(super) fn own_nodes(&mut self) -> &mut [Node] {
        let words = self.words.get_mut(..self.own_nodes * NODE_WORDS).unwrap_or_default();
        <[Node]>::mut_from_bytes(words.as_mut_bytes()).unwrap_or_default()
    }

    /// The map's own nodes, then those of the index.
    #[inline(always)]
    pub(super) fn nodes(&self) -> &[Node] {
        as_nodes(self.words.get(..self.nodes * NODE_WORDS).unwrap_or_default())
    }

    /// The number of nodes that the index has added.
    pub(super) fn added_nodes(&self) -> usize {
        self.nodes - self.own_nodes
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells
    }

    /// The bytes that the index may take in all.
    pub(super) fn budget(&self) -> usize {
        (self.words.len() - self.own_nodes * NODE_WORDS) * size_of::<Word>()
    }

    /// The words that are still free.
    pub(super) fn room(&self) -> usize {
        self.words.len() - self.nodes * NODE_WORDS - self.cells
    }

    /// Returns the new node's number, or `None` if there is no room.
    pub(super) fn push_node(&mut self, node: &Node) -> Option<i32> {
        self.room().checked_sub(NODE_WORDS)?;
        node.write_to_prefix(self.words.get_mut(self.nodes * NODE_WORDS..)?.as_mut_bytes()).ok()?;
        self.nodes += 1;
        Some(self.nodes as i32 - 1)
    }

    /// Takes back the latest node of the index.
    pub(super) fn pop_node(&mut self) {
        self.nodes = self.own_nodes.max(self.nodes.saturating_sub(1));
    }

    /// Changes the number of cells, or returns `None` if there is no room. New cells hold anything.
    pub(super) fn resize_cells(&mut self, count: usize) -> Option<()> {
        (count <= self.cells + self.room()).then(|| self.cells = count)
    }

    pub(super) fn cell(&self, index: usize) -> Option<i32> {
        Some(self.words.get(self.words.len().checked_sub(index + 1)?)?.signed())
    }

    /// Sets `count` cells, from the one with this index on.
    pub(super) fn set_cells(&mut self, index: usize, count: usize, value: i32) {
        let end = self.words.len().saturating_sub(index);
        self.words.get_mut(end.saturating_sub(count)..end).unwrap_or_default().fill(Word::from_signed(value));
    }

    /// Puts the cells in order, right after the nodes.
    pub(super) fn finish(self) -> (&'a [Node], &'a [Word]) {
        let (nodes, rest) = self.words.split_at_mut_checked(self.nodes * NODE_WORDS).unwrap_or_default();
        // Turning all the rest round would do this too, but would touch memory that was never used.
        let mut places = rest.iter_mut();
        for _ in 0..self.cells {
            if let (Some(front), Some(back)) = (places.next(), places.next_back()) {
                core::mem::swap(front, back);
            }
        }
        (as_nodes(nodes), rest.get(..self.cells).unwrap_or_default())
    }
}

#[inline(always)]
fn as_nodes(words: &[Word]) -> &[Node] {
    <[Node]>::ref_from_bytes(words.as_bytes()).unwrap_or_default()
}

/// A stack in the builder's scratch memory.
pub(super) struct Stack<'a, T> {
    slots: &'a mut [T],
    len: usize,
}

impl<'a, T: Copy> Stack<'a, T> {
    pub(super) fn new(slots: &'a mut [T]) -> Self {
        Self { slots, len: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn items(&mut self) -> &mut [T] {
        self.slots.get_mut(..self.len).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<T> {
        self.slots.get(index).copied()
    }

    /// Returns `None` if the stack is full.
    #[inline(always)]
    pub(super) fn push(&mut self, item: T) -> Option<()> {
        *self.slots.get_mut(self.len)? = item;
        self.len += 1;
        Some(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        self.get(self.len)
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}
