//! What all clients are told, for each tick of the last second, and the deltas between those.

use crate::game::Game;
use crate::protocol::delta;
use hulltrace_ecs::raw;

pub(super) struct Frames {
    /// At the start of the match.
    first: Vec<u32>,
    ring: Vec<Vec<u32>>,
    tick: u64,
    /// The deltas to this tick that have been asked for, by age and length. Clients with the same delay share one.
    deltas: Vec<((u32, usize), Vec<u8>)>,
    /// How many of the first words a client of version 1 has.
    length_v1: usize,
}

impl Frames {
    pub(super) fn new(game: &Game, tick_rate: u32) -> Self {
        let mut first = Vec::new();
        game.shared_words(&mut first);
        let length_v1 = first.len() - raw::mechanism_words(game.level());
        Self { first, ring: vec![Vec::new(); tick_rate as usize + 1], tick: 0, deltas: Vec::new(), length_v1 }
    }

    pub(super) fn push(&mut self, game: &Game) {
        self.tick = game.tick();
        let index = self.index(0);
        game.shared_words(&mut self.ring[index]);
        self.deltas.clear();
    }

    pub(super) fn tick(&self) -> u64 {
        self.tick
    }

    /// The greatest age that a delta can have.
    pub(super) fn max_age(&self) -> u64 {
        self.ring.len() as u64 - 1
    }

    /// From `age` ticks ago to now; for 0, from the start of the match.
    pub(super) fn delta(&mut self, age: u32, is_version_1: bool) -> &[u8] {
        let length = if is_version_1 { self.length_v1 } else { self.first.len() };
        let place = self.deltas.iter().position(|delta| delta.0 == (age, length)).unwrap_or_else(|| {
            let old = if age == 0 { &self.first } else { &self.ring[self.index(age)] };
            self.deltas.push(((age, length), delta::encode(&old[..length], &self.ring[self.index(0)][..length])));
            self.deltas.len() - 1
        });
        &self.deltas[place].1
    }

    fn index(&self, age: u32) -> usize {
        ((self.tick - u64::from(age)) % self.ring.len() as u64) as usize
    }
}
