//! A game's replicated components, encoded, and the difference between two sets of them.
//!
//! A cell is one component of one entity. A delta lists the cells that have come, changed or gone, in the order of
//! their keys.

use super::{append, take};
use std::cmp::Ordering;
use std::ops::Range;

/// An entity's number on the network, and the number of the component among those that the game has registered.
pub(crate) type Key = (u32, u8);

pub(crate) type Cell<'a> = (Key, &'a [u8]);

/// Cells in the order of their keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    index: Vec<(Key, Range<u32>)>,
    bytes: Vec<u8>,
}

impl Cells {
    pub(crate) fn clear(&mut self) {
        self.index.clear();
        self.bytes.clear();
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.index.clone_from(&other.index);
        self.bytes.clone_from(&other.bytes);
    }

    /// Adds a cell whose key is above all the others.
    pub(crate) fn push(&mut self, key: Key, bytes: &[u8]) {
        debug_assert!(self.index.last().is_none_or(|last| last.0 < key));
        let start = self.bytes.len() as u32;
        self.bytes.extend(bytes);
        self.index.push((key, start..self.bytes.len() as u32));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell<'_>> {
        self.index.iter().map(|entry| self.cell(entry))
    }

    /// The cells of one entity.
    pub(crate) fn of(&self, id: u32) -> impl Iterator<Item = Cell<'_>> {
        let first = self.index.partition_point(|(key, _)| key.0 < id);
        self.index[first..].iter().take_while(move |(key, _)| key.0 == id).map(|entry| self.cell(entry))
    }

    pub(crate) fn get(&self, key: Key) -> Option<&[u8]> {
        self.of(key.0).find(|cell| cell.0 == key).map(|cell| cell.1)
    }

    /// The cells that a delta makes of these, unless it is malformed.
    pub(crate) fn with_delta(&self, mut delta: &[u8]) -> Option<Self> {
        let mut new = Self { index: Vec::with_capacity(self.index.len()), bytes: Vec::with_capacity(self.bytes.len()) };
        let mut old = self.iter().peekable();
        let mut last: Option<Key> = None;
        while !delta.is_empty() {
            let (gap, kind, bytes): (u32, u8, Option<&[u8]>) = take(&mut delta)?;
            let key = (last.map_or(0, |last| last.0).checked_add(gap)?, kind);
            if last.replace(key) >= Some(key) {
                return None;
            }
            while let Some((kept, bytes)) = old.next_if(|cell| cell.0 < key) {
                new.push(kept, bytes);
            }
            old.next_if(|cell| cell.0 == key);
            if let Some(bytes) = bytes {
                new.push(key, bytes);
            }
        }
        old.for_each(|(key, bytes)| new.push(key, bytes));
        Some(new)
    }

    fn cell(&self, (key, range): &(Key, Range<u32>)) -> Cell<'_> {
        (*key, &self.bytes[range.start as usize..range.end as usize])
    }
}

/// Calls `changed` with each cell that is new or different, and with `None` for each that has gone.
pub(crate) fn compare<'a, 'b>(
    old: impl Iterator<Item = Cell<'a>>,
    new: impl Iterator<Item = Cell<'b>>,
    mut changed: impl FnMut(Key, Option<&'b [u8]>),
) {
    let mut old = old.peekable();
    for (key, bytes) in new {
        let mut is_same = false;
        while let Some((old_key, old_bytes)) = old.next_if(|cell| cell.0 <= key) {
            match old_key.cmp(&key) {
                Ordering::Less => changed(old_key, None),
                _ => is_same = old_bytes == bytes,
            }
        }
        if !is_same {
            changed(key, Some(bytes));
        }
    }
    old.for_each(|(key, _)| changed(key, None));
}

pub(crate) fn delta<'a>(old: impl Iterator<Item = Cell<'a>>, new: impl Iterator<Item = Cell<'a>>) -> Vec<u8> {
    let mut delta = Vec::new();
    let mut last_id = 0;
    compare(old, new, |(id, kind), bytes| append(&mut delta, &(id - std::mem::replace(&mut last_id, id), kind, bytes)));
    delta
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delta_turns_the_old_cells_into_the_new() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut old = Cells::default();
        for _ in 0..200 {
            let mut new = Cells::default();
            for key in (0..6).flat_map(|id| (0..3).map(move |kind| (id * 100, kind))) {
                if random.bool() {
                    new.push(key, &vec![random.u8(..2); random.usize(..2)]);
                }
            }
            assert!(old.with_delta(&delta(old.iter(), new.iter())).unwrap().iter().eq(new.iter()));
            assert!(delta(new.iter(), new.iter()).is_empty());
            old = new;
        }
        assert!(old.with_delta(&[1, 2, 0, 0, 2, 0]).is_none(), "a key may not come twice");
    }
}
