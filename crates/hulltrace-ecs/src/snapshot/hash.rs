//! The hash of a state. Recordings hold these, so the function is fixed here rather than taken from a library.

use super::Snapshot;
use super::words::Words;
use crate::solid::{Course, Place};
use glam::DVec3;

impl Snapshot {
    /// A hash of the state, the same on every machine. It depends on the order of the entities' indices,
    /// not on their values, and is no defence against forgery.
    pub fn hash(&self) -> u64 {
        let columns = &self.columns;
        let mut hash = Hash::new(self.tick);
        hash.words(self.level.iter().copied());
        hash.words([columns.movers.len(), columns.solids.len(), columns.brushes.len()].map(|count| count as u32));
        for (_, (mover, _)) in &columns.movers {
            hash.words(mover.hashed_words());
            if let Some(wish) = mover.wish {
                hash.words([wish.spawn_point.unwrap_or(u32::MAX), wish.ticks]);
                wish.origin.into_iter().for_each(|bits| hash.add(bits));
            }
        }
        for (_, solid) in &columns.solids {
            hash.vectors([solid.size.min, solid.size.max]);
            hash.course(&solid.course);
        }
        for (_, brush) in &columns.brushes {
            hash.words([brush.model, brush.contents.code() as u32]);
            hash.course(&brush.course);
        }
        columns.doors.iter().for_each(|(_, door)| hash.words(door.to_words()));
        columns.props.iter().for_each(|(_, prop)| hash.words(prop.to_words().into_iter().flatten()));

        // A world that has none of what follows has the hash that release 0.1 gave it.
        let mut traits = Vec::new();
        columns.layers.iter().for_each(|(_, layers)| layers.write(&mut traits));
        columns.modes.iter().for_each(|(_, mode)| mode.write(&mut traits));
        columns.paces.iter().for_each(|(_, pace)| pace.write(&mut traits));
        columns.sizes.iter().for_each(|(_, size)| size.write(&mut traits));
        hash.words(traits);
        self.game.iter().filter_map(|column| column.digest()).for_each(|digest| hash.add(digest));
        hash.finish()
    }
}

pub(crate) struct Hash(u64);

impl Hash {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn finish(self) -> u64 {
        self.0
    }

    pub(crate) fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        words.into_iter().for_each(|word| self.add(word.into()));
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        let (whole, rest) = bytes.as_chunks();
        whole.iter().for_each(|&chunk| self.add(u64::from_le_bytes(chunk)));
        rest.iter().for_each(|&byte| self.add(byte.into()));
    }

    fn add(&mut self, value: u64) {
        let product = (self.0 ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = product ^ product >> 29;
    }

    fn vectors(&mut self, vectors: [DVec3; 2]) {
        vectors.iter().flat_map(DVec3::to_array).for_each(|value| self.add(value.to_bits()));
    }

    fn course(&mut self, course: &Course) {
        for Place { origin, angles } in [course.now, course.goal] {
            self.vectors([origin, angles]);
        }
    }
}
