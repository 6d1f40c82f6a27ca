//! What happened during a tic.

use super::Mover;
use crate::scalar::Scalar;
use crate::sector::raw::{self, NONE, number, pair};
use crate::sector::search::Contact;
use crate::sector::{Body, Class, Event, Level, Side, Trigger};

/// A tic has one push, two slides of up to twelve sweeps, and a step up and down.
const MAX_LEGS: usize = 28;

/// The most lines that one press uses, where each passes it on to the next.
const MAX_USED: usize = 8;

/// A straight part of a path, seen from above, and what ended it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg<S> {
    to: [S; 2],
    body: Option<Body>,
    line: u32,
}

/// Where a mover went during one tic, and what it met.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<S: Scalar> {
    from: [S; 2],
    pub(super) legs: heapless::Vec<Leg<S>, MAX_LEGS>,
    pub(super) class: Class,
    pub(super) used: heapless::Vec<(u32, Side), MAX_USED>,
    pub(super) ground: Option<Body>,
    pub(super) teleported: Option<S>,
    pub(super) jumped: bool,
    pub(super) stuck: bool,
}

impl<S: Scalar> Report<S> {
    pub(super) const fn new(mover: &Mover<S>) -> Self {
        Self {
            from: [mover.origin[0], mover.origin[1]],
            legs: heapless::Vec::new(),
            class: mover.class,
            used: heapless::Vec::new(),
            ground: None,
            teleported: None,
            jumped: false,
            stuck: false,
        }
    }

    pub(super) fn go(&mut self, [x, y, _]: [S; 3], contact: Option<&Contact<S>>) {
        if contact.is_some() || [x, y] != self.legs.last().map_or(self.from, |leg| leg.to) {
            let body = contact.map(|contact| contact.body);
            let line = contact.map_or(NONE, |contact| contact.line);
            let pushed = self.legs.push(Leg { to: [x, y], body, line });
            debug_assert!(pushed.is_ok(), "a tic has more legs than its slides can make");
        }
    }

    /// Each line with a special that the mover used, crossed or bumped, in the order that it did so, however fast
    /// it went. A line is bumped at most once in a tic, and crossed again only if the mover came back over it.
    pub fn events(&self, level: &Level<'_, S>) -> impl Iterator<Item = Event> {
        let used = self.used.iter().map(|&(line, side)| self.event(line, side, Trigger::Use));
        let starts = core::iter::once(self.from).chain(self.legs.iter().map(|leg| leg.to));
        used.chain(self.legs.iter().zip(starts).enumerate().flat_map(move |(index, (leg, from))| {
            let crossings = level.special_crossings(from, leg.to);
            let is_new = self.legs.iter().take(index).all(|earlier| earlier.line != leg.line);
            let bumped = level.parts.lines.get(leg.line as usize).filter(|line| is_new && line.special.get() != NONE);
            let bump = bumped.map(|line| {
                let is_behind = line.flags.get() & raw::Line::LOOSE == 0
                    && S::flat_dot(leg.to, pair(line.normal)) < number(line.dist);
                self.event(leg.line, if is_behind { Side::Back } else { Side::Front }, Trigger::Bump)
            });
            crossings.map(|crossing| self.event(crossing.line, crossing.side, Trigger::Cross)).chain(bump)
        }))
    }

    /// What the mover ran into, each once, in order. Landing is told by [`Report::ground`].
    pub fn touches(&self) -> impl Iterator<Item = Body> {
        let is_new =
            |&(index, leg): &(usize, &Leg<S>)| self.legs.iter().take(index).all(|other| other.body != leg.body);
        self.legs.iter().enumerate().filter(is_new).filter_map(|(_, leg)| leg.body)
    }

    /// What the mover stands on.
    pub fn ground(&self) -> Option<Body> {
        self.ground
    }

    /// Whether the mover jumped off the ground.
    pub fn jumped(&self) -> bool {
        self.jumped
    }

    /// If [`Movement::play`](super::Movement::play) teleported the mover, the direction to face, in degrees.
    pub fn teleported(&self) -> Option<S> {
        self.teleported
    }

    /// Whether the mover is inside solid and no push freed it, so that the tic was skipped.
    pub fn stuck(&self) -> bool {
        self.stuck
    }
}
