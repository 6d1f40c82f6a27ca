//! What happened during a tic.

use super::Mover;
use super::path::{Leg, MAX_LEGS, Path};
use crate::scalar::Scalar;
use crate::sector::raw::{self, NONE, number, pair};
use crate::sector::search::Vicinity;
use crate::sector::{Body, Class, Event, Level, Side, Trigger};

/// The most lines that one press uses, where each passes it on to the next.
const MAX_USED: usize = 8;

/// Where a mover went during one tic, and what it met.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<S: Scalar> {
    pub(super) path: Path<S>,
    /// A bit for each leg that crosses a line with a special, and for each that is stopped by one.
    crossing: u32,
    bumping: u32,
    pub(super) class: Class,
    pub(super) used: heapless::Vec<(u32, Side), MAX_USED, u8>,
    pub(super) ground: Option<Body>,
    pub(super) teleported: Option<S>,
    pub(super) jumped: bool,
    pub(super) stuck: bool,
}

const _: () = assert!(MAX_LEGS <= u32::BITS as usize);

impl<S: Scalar> Report<S> {
    #[inline(always)]
    pub(super) const fn new(mover: &Mover<S>) -> Self {
        Self {
            path: Path::new(mover.origin),
            crossing: 0,
            bumping: 0,
            class: mover.class,
            used: heapless::Vec::new(),
            ground: None,
            teleported: None,
            jumped: false,
            stuck: false,
        }
    }

    /// Notes which legs of the finished path have events, while the lines near them are at hand.
    #[inline(always)]
    pub(super) fn mark_events(&mut self, vicinity: &Vicinity<'_, S>) {
        let mut bit = 1;
        for (from, leg) in self.path.strides() {
            if vicinity.crosses_special(from, leg.to) {
                self.crossing |= bit;
            }
            if vicinity.world.level.parts.lines.get(leg.line as usize).is_some_and(|line| line.special.get() != NONE) {
                self.bumping |= bit;
            }
            bit <<= 1;
        }
    }

    #[inline(always)]
    pub(super) fn has_events(&self) -> bool {
        self.crossing | self.bumping != 0 || !self.used.is_empty()
    }

    /// Each line with a special that the mover used, crossed or bumped, in the order that it did so, however fast
    /// it went. A line is bumped at most once in a tic, and crossed again only if the mover came back over it.
    pub fn events(&self, level: &Level<'_, S>) -> impl Iterator<Item = Event> {
        let mut used = self.used.iter();
        let mut index = 0;
        let mut last_crossing = None;
        core::iter::from_fn(move || {
            if let Some(&(line, side)) = used.next() {
                return Some(Event::new(line, side, Trigger::Use, self.class));
            }
            loop {
                let (earlier, later) = self.path.legs.split_at_checked(index)?;
                let leg = later.first()?;
                let bit = 1 << (index % u32::BITS as usize);
                if self.crossing & bit != 0 {
                    let from = earlier.last().map_or(self.path.from, |leg| leg.to);
                    last_crossing = level.next_special_crossing(from, leg.to, last_crossing);
                    if let Some(crossing) = last_crossing {
                        return Some(Event::new(crossing.line, crossing.side, Trigger::Cross, self.class));
                    }
                }
                index += 1;
                if self.bumping & bit != 0 && earlier.iter().all(|earlier| earlier.line != leg.line) {
                    return Some(Event::new(leg.line, bumped_side(level, leg)?, Trigger::Bump, self.class));
                }
            }
        })
    }

    /// The bodies that the mover ran into, each once and in order. The floor that it landed on is given by
    /// [`Report::ground`] instead.
    pub fn touches(&self) -> impl Iterator<Item = Body> {
        let legs = &self.path.legs;
        let is_new = |&(index, leg): &(usize, &Leg<S>)| legs.iter().take(index).all(|other| other.body != leg.body);
        legs.iter().enumerate().filter(is_new).filter_map(|(_, leg)| leg.body)
    }

    /// The body that the mover stands on at the end of the tic, or `None` if it is in the air.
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

/// The side of the line that stopped a leg. A polyobject is always bumped from the front.
fn bumped_side<S: Scalar>(level: &Level<'_, S>, leg: &Leg<S>) -> Option<Side> {
    let line = level.parts.lines.get(leg.line as usize)?;
    let is_behind =
        line.flags.get() & raw::Line::LOOSE == 0 && S::flat_dot(leg.to, pair(line.normal)) < number(line.dist);
    Some(if is_behind { Side::Back } else { Side::Front })
}
