//! What clients can be told, for each tick of the last second, and the deltas between those.

use crate::game::Registry;
use crate::protocol::cells::{self, Cell};
use crate::protocol::{Cells, SeatState, delta};
use crate::simulation::Simulation;
use hulltrace_ecs::raw;
use std::borrow::Cow;

/// The numbers of the players and entities that a client is told of, in order; `None` for all of them.
pub(super) type Told<'a> = Option<&'a [u32]>;

#[derive(Clone, Default)]
struct Frame {
    /// Of every seat, and then of the level.
    words: Vec<u32>,
    cells: Cells,
}

pub(super) struct Frames {
    /// At the start of the map.
    first: Frame,
    ring: Vec<Frame>,
    tick: u64,
    seats: usize,
    /// The whole deltas to this tick that have been asked for, by age and length. Clients with the same delay share one.
    deltas: Vec<((u32, usize), Vec<u8>)>,
    /// How many of the first words a client of version 1 has.
    length_v1: usize,
}

impl Frames {
    pub(super) fn new(simulation: &Simulation, tick_rate: u32, seats: u32) -> Self {
        let mut first = Frame::default();
        simulation.shared_words(&mut first.words);
        Self {
            length_v1: first.words.len() - raw::mechanism_words(simulation.level()),
            first,
            ring: vec![Frame::default(); tick_rate as usize + 1],
            tick: 0,
            seats: seats as usize,
            deltas: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, simulation: &Simulation) {
        self.tick = simulation.tick();
        let index = self.index(0);
        simulation.shared_words(&mut self.ring[index].words);
        self.ring[index].cells.copy_from(simulation.cells());
        self.deltas.clear();
    }

    pub(super) fn tick(&self) -> u64 {
        self.tick
    }

    /// The greatest age that a delta can have.
    pub(super) fn max_age(&self) -> u64 {
        self.ring.len() as u64 - 1
    }

    /// The delta of the words from `age` ticks ago to now, with what a client was `told` of at each of those times.
    pub(super) fn word_delta(&mut self, age: u32, told: [Told<'_>; 2], is_version_1: bool) -> Cow<'_, [u8]> {
        let length = if is_version_1 { self.length_v1 } else { self.first.words.len() };
        let encode = |frames: &Self| {
            let [old, new] = frames.ends(age);
            delta::encode(&frames.words(old, told[0])[..length], &frames.words(new, told[1])[..length])
        };
        if told != [None; 2] {
            return encode(self).into();
        }
        let place = self.deltas.iter().position(|delta| delta.0 == (age, length)).unwrap_or_else(|| {
            let delta = encode(self);
            self.deltas.push(((age, length), delta));
            self.deltas.len() - 1
        });
        Cow::Borrowed(&self.deltas[place].1)
    }

    /// Likewise the delta of the game's components, for the client in `seat`.
    pub(super) fn cell_delta(&self, age: u32, told: [Told<'_>; 2], seat: u16, registry: &Registry) -> Vec<u8> {
        let may_know = |&((id, kind), _): &Cell<'_>| {
            let is_another_player = id != u32::from(seat) && (id as usize) < self.seats;
            !is_another_player || registry.get(kind).is_some_and(|kind| kind.is_public)
        };
        let [old, new] = self.ends(age);
        cells::delta(cells_in(old, told[0]).filter(may_know), cells_in(new, told[1]).filter(may_know))
    }

    /// The frame of `age` ticks ago, or for 0 that of the start of the map; and the newest.
    fn ends(&self, age: u32) -> [&Frame; 2] {
        [if age == 0 { &self.first } else { &self.ring[self.index(age)] }, &self.ring[self.index(0)]]
    }

    /// A frame's words, with the seats that a client is not told of vacant.
    fn words<'a>(&self, frame: &'a Frame, told: Told<'_>) -> Cow<'a, [u32]> {
        let Some(told) = told else { return Cow::Borrowed(&frame.words) };
        let mut words = vec![0; self.seats * SeatState::WORDS];
        for seat in told.iter().map(|&id| id as usize).take_while(|&id| id < self.seats) {
            let range = seat * SeatState::WORDS..(seat + 1) * SeatState::WORDS;
            words[range.clone()].copy_from_slice(&frame.words[range]);
        }
        words.extend(&frame.words[words.len()..]);
        words.into()
    }

    fn index(&self, age: u32) -> usize {
        ((self.tick - u64::from(age)) % self.ring.len() as u64) as usize
    }
}

fn cells_in<'a>(frame: &'a Frame, told: Told<'a>) -> impl Iterator<Item = Cell<'a>> {
    let all = told.is_none().then(|| frame.cells.iter());
    all.into_iter().flatten().chain(told.into_iter().flatten().flat_map(|&id| frame.cells.of(id)))
}
