//! The snapshots that a client has, and the time a little before the newest that it draws.

use crate::protocol::{Seat, Sight, Update, delta};
use hulltrace_ecs::raw::MOVER_WORDS;
use std::collections::VecDeque;

#[derive(Clone)]
pub(super) struct Frame {
    pub(super) tick: u64,
    pub(super) applied: u64,
    /// All zeros while the mover is not placed.
    pub(super) own: [u32; MOVER_WORDS],
    seat_count: usize,
    shared: Vec<u32>,
}

impl Frame {
    pub(super) fn seats(&self) -> &[[u32; Seat::WORDS]] {
        &self.shared.as_chunks().0[..self.seat_count]
    }

    pub(super) fn level(&self) -> &[u32] {
        &self.shared[self.seat_count * Seat::WORDS..]
    }
}

pub(super) struct Timeline {
    /// The start of the match.
    first: Frame,
    /// Oldest first, as far back as a delta may start.
    frames: VecDeque<Frame>,
    max_age: u64,
    snapshot_ticks: u64,
    drawn: u64,
}

impl Timeline {
    pub(super) fn new(seat_count: usize, level: &[u32], tick_rate: u32, snapshot_ticks: u32) -> Self {
        let shared = [&vec![0; seat_count * Seat::WORDS], level].concat();
        let first = Frame { tick: 0, applied: 0, own: [0; MOVER_WORDS], seat_count, shared };
        Self {
            first,
            frames: VecDeque::new(),
            max_age: tick_rate.into(),
            snapshot_ticks: snapshot_ticks.into(),
            drawn: 0,
        }
    }

    pub(super) fn newest(&self) -> &Frame {
        self.frames.back().unwrap_or(&self.first)
    }

    /// Adds a snapshot, if it is the newest and its deltas can be applied.
    pub(super) fn push(&mut self, update: &Update<'_>) -> Option<()> {
        let &Update { tick, age, applied, own, shared } = update;
        (self.newest().tick < tick && tick < u64::from(u32::MAX) << 16).then_some(())?;
        let base = self.frames.iter().find(|frame| frame.tick + u64::from(age) == tick);
        let mut frame = Frame { tick, applied, ..if age == 0 { &self.first } else { base? }.clone() };
        delta::apply(own, &mut frame.own)?;
        delta::apply(shared, &mut frame.shared)?;
        while self.frames.pop_front_if(|frame| frame.tick + self.max_age < tick).is_some() {}
        self.frames.push_back(frame);
        Some(())
    }

    /// Moves the drawn time on by a tick. It stays about two snapshots behind, so that one can be lost.
    pub(super) fn advance(&mut self) {
        let oldest = self.frames.front().map_or(0, |frame| frame.tick);
        let newest = self.newest().tick;
        let is_late = self.drawn + 3 * self.snapshot_ticks < newest;
        self.drawn = if is_late { newest - 2 * self.snapshot_ticks } else { self.drawn + 1 }.clamp(oldest, newest);
    }

    /// The drawn time, and the snapshots on either side of it.
    pub(super) fn sight(&self) -> (Sight, [&Frame; 2]) {
        let from = self.frames.iter().rfind(|frame| frame.tick <= self.drawn).unwrap_or(self.newest());
        let to = self.frames.iter().find(|frame| frame.tick >= self.drawn).unwrap_or(from);
        let [behind, ahead] = [from, to].map(|frame| frame.tick.abs_diff(self.drawn) as u16);
        (Sight { tick: self.drawn, behind, ahead }, [from, to])
    }
}
