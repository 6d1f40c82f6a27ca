//! Where a mover has gone so far in a tic.

use crate::scalar::Scalar;
use crate::sector::Body;
use crate::sector::raw::NONE;
use crate::sector::search::Contact;

/// A tic has one push, two slides of up to twelve sweeps, and a step up and down.
pub(super) const MAX_LEGS: usize = 28;

/// A straight part of a path, seen from above, and what ended it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg<S> {
    pub(super) to: [S; 2],
    pub(super) body: Option<Body>,
    pub(super) line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path<S> {
    pub(super) from: [S; 2],
    pub(super) legs: heapless::Vec<Leg<S>, MAX_LEGS, u8>,
}

impl<S: Scalar> Path<S> {
    #[inline(always)]
    pub(super) const fn new([x, y, _]: [S; 3]) -> Self {
        Self { from: [x, y], legs: heapless::Vec::new() }
    }

    /// Adds a leg, unless it has no length and meets nothing.
    #[inline(always)]
    pub(super) fn go(&mut self, [x, y, _]: [S; 3], contact: Option<&Contact<S>>) {
        let last = self.legs.last().map_or(self.from, |leg| leg.to);
        if contact.is_some() || x != last[0] || y != last[1] {
            let body = contact.map(|contact| contact.body);
            let line = contact.map_or(NONE, |contact| contact.line);
            self.push(Leg { to: [x, y], body, line });
        }
    }

    /// Replaces all but the first `kept` legs by those of a path that starts where they end.
    pub(super) fn branch(&mut self, kept: usize, rest: &Self) {
        self.legs.truncate(kept);
        rest.legs.iter().for_each(|&leg| self.push(leg));
    }

    #[inline(always)]
    fn push(&mut self, leg: Leg<S>) {
        let pushed = self.legs.push(leg);
        debug_assert!(pushed.is_ok(), "a tic has more legs than its slides can make");
    }

    /// Each leg, with the point at which it starts.
    #[inline(always)]
    pub(super) fn strides(&self) -> impl Iterator<Item = ([S; 2], &Leg<S>)> {
        self.legs.iter().scan(self.from, |from, leg| Some((core::mem::replace(from, leg.to), leg)))
    }
}
