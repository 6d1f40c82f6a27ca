//! The snapshots that a client has, and the time a little before the newest that it draws.

use crate::protocol::{Bodies, Cells, SeatState, Sight, Update, delta};
use hulltrace_ecs::raw::MOVER_WORDS;
use std::collections::VecDeque;

pub(super) struct Frame {
    pub(super) tick: u64,
    pub(super) applied: u64,
    /// All zeros while the mover is not placed.
    pub(super) own: [u32; MOVER_WORDS],
    pub(super) cells: Cells,
    seat_count: usize,
    shared: Vec<u32>,
}

impl Frame {
    pub(super) fn seats(&self) -> &[[u32; SeatState::WORDS]] {
        &self.shared.as_chunks().0[..self.seat_count]
    }

    pub(super) fn level(&self) -> &[u32] {
        &self.shared[self.seat_count * SeatState::WORDS..]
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
    /// The ticks for which the newest has been here, this one included.
    held: u8,
}

impl Timeline {
    pub(super) fn new(seat_count: usize, level: &[u32], tick_rate: u32, snapshot_ticks: u32) -> Self {
        let shared = [&vec![0; seat_count * SeatState::WORDS], level].concat();
        let first = Frame { tick: 0, applied: 0, own: [0; MOVER_WORDS], cells: Cells::default(), seat_count, shared };
        Self {
            first,
            frames: VecDeque::new(),
            max_age: tick_rate.into(),
            snapshot_ticks: snapshot_ticks.into(),
            drawn: 0,
            held: 0,
        }
    }

    pub(super) fn newest(&self) -> &Frame {
        self.frames.back().unwrap_or(&self.first)
    }

    /// Adds a snapshot, if it is the newest and its deltas can be applied.
    pub(super) fn push(&mut self, update: &Update<'_>) -> Option<()> {
        let Bodies { tick, age, applied, own, shared } = update.bodies;
        (self.newest().tick < tick && tick < u64::from(u32::MAX) << 16).then_some(())?;
        let base = self.frames.iter().find(|frame| frame.tick + u64::from(age) == tick);
        let base = if age == 0 { &self.first } else { base? };
        let cells = base.cells.with_delta(update.cells)?;
        let mut frame = Frame { tick, applied, cells, shared: base.shared.clone(), ..*base };
        delta::apply(own, &mut frame.own)?;
        delta::apply(shared, &mut frame.shared)?;
        while self.frames.pop_front_if(|frame| frame.tick + self.max_age < tick).is_some() {}
        self.frames.push_back(frame);
        self.held = 0;
        Some(())
    }

    /// The ticks since the newest snapshot came.
    pub(super) fn held(&self) -> u8 {
        self.held.saturating_sub(1)
    }

    /// Moves the drawn time on by a tick. It stays about two snapshots behind, so that one can be lost.
    pub(super) fn advance(&mut self) {
        self.held = self.held.saturating_add(1);
        let oldest = self.frames.front().map_or(0, |frame| frame.tick);
        let newest = self.newest().tick;
        let is_late = self.drawn + 3 * self.snapshot_ticks < newest;
        let has_reserve = oldest + 2 * self.snapshot_ticks <= newest;
        let next = if is_late { newest - 2 * self.snapshot_ticks } else { self.drawn + u64::from(has_reserve) };
        self.drawn = next.clamp(oldest, newest);
    }

    /// The drawn time, as a shot gives it.
    pub(super) fn sight(&self) -> Sight {
        let [behind, ahead] = self.between(0.0).1.map(|frame| frame.tick.abs_diff(self.drawn) as u16);
        Sight { tick: self.drawn, behind, ahead }
    }

    /// The time a `share` of a tick after the drawn one, in ticks. It never passes the newest snapshot.
    pub(super) fn time(&self, share: f64) -> f64 {
        (self.drawn as f64 + share).min(self.newest().tick as f64)
    }

    /// How far that time is from the snapshot before it to the one after it, and those two.
    pub(super) fn between(&self, share: f64) -> (f64, [&Frame; 2]) {
        let time = self.time(share);
        let from = self.frames.iter().rfind(|frame| frame.tick as f64 <= time).unwrap_or(self.newest());
        let to = self.frames.iter().find(|frame| frame.tick as f64 >= time).unwrap_or(from);
        ((time - from.tick as f64) / to.tick.abs_diff(from.tick).max(1) as f64, [from, to])
    }
}
