//! One client's inputs between arriving and being run. However many it sends, it gets one for each tick.

use crate::metrics::{Metrics, Refusal};
use crate::protocol::{Controls, Sight, UserCommand};
use hulltrace_ecs::InputQueue;
use std::collections::VecDeque;

pub(super) struct Backlog {
    tick_rate: usize,
    /// At most a second's worth, each with its number.
    waiting: VecDeque<(u64, UserCommand)>,
    /// The number of the last input that came, and of the last that was run or dropped.
    newest: u64,
    pub(super) applied: u64,
    /// Ticks that have passed and that no input has been run for.
    credit: usize,
    /// Ticks in a row with no input.
    silence: usize,
    /// The fewest inputs that were left waiting in this second.
    least_waiting: usize,
    last: Controls,
}

impl Backlog {
    pub(super) fn new(tick_rate: u32) -> Self {
        let tick_rate = tick_rate as usize;
        let waiting = VecDeque::new();
        let last = Controls::default();
        Self { tick_rate, waiting, newest: 0, applied: 0, credit: 0, silence: 0, least_waiting: 0, last }
    }

    /// Whether an input with this number is later than all that have come.
    pub(super) fn is_new(&self, number: u64) -> bool {
        number > self.newest
    }

    /// Adds an input that is new.
    pub(super) fn push(&mut self, number: u64, command: UserCommand, metrics: &Metrics) {
        self.drop_beyond(self.tick_rate - 1, metrics);
        self.waiting.push_back((number, command));
        self.newest = number;
    }

    /// Hands out the inputs for the tick after `tick`. A shot may look back `rewind` ticks.
    pub(super) fn take(&mut self, tick: u64, rewind: u64, metrics: &Metrics, mut run: impl FnMut(UserCommand)) {
        // A player waits half a second for its inputs, and can then make up for that time.
        let patience = self.tick_rate / 2;
        // Inputs for 40 ms may queue up, which evens out jitter.
        let slack = (self.tick_rate / 25).max(2);
        self.credit = (self.credit + 1).min(patience);
        self.silence = if self.waiting.is_empty() { self.silence.saturating_add(1) } else { 0 };
        if self.silence > patience {
            // Nobody hangs in the air by going quiet.
            self.credit -= 1;
            run(Controls { pitch: self.last.pitch, yaw: self.last.yaw, ..Controls::default() }.into());
        }
        for count in 0..InputQueue::CAPACITY.min(self.credit) {
            // A shot comes first in its tick, so that it leaves from where the client fired it.
            let may_follow = self.waiting.len() > slack && self.waiting[0].1.controls.shot.is_none();
            let Some((number, mut command)) = self.waiting.pop_front_if(|_| count == 0 || may_follow) else { break };
            if let Some(sight) = &mut command.controls.shot {
                let oldest = tick.saturating_sub(rewind);
                let (from, to) = sight.span();
                if from < oldest || to > tick {
                    metrics.refused(Refusal::BadRewind).inc();
                    *sight = Sight::at(sight.tick.clamp(oldest, tick));
                }
            }
            self.applied = number;
            self.credit -= 1;
            self.last = command.controls;
            run(command);
        }

        // What has waited a whole second is more time than has passed, and would only be lag.
        self.least_waiting = self.least_waiting.min(self.waiting.len());
        if tick.is_multiple_of(self.tick_rate as u64) {
            if self.least_waiting > slack + 1 {
                self.drop_beyond(self.waiting.len() - self.least_waiting + slack, metrics);
            }
            self.least_waiting = usize::MAX;
        }
    }

    fn drop_beyond(&mut self, count: usize, metrics: &Metrics) {
        for (number, _) in self.waiting.drain(..self.waiting.len().saturating_sub(count)) {
            metrics.refused(Refusal::ExcessTime).inc();
            self.applied = number;
        }
    }
}
