//! What lines do, and what sets them off.

use super::raw::{self, number};
use super::{Class, Part, Side};
use crate::scalar::Scalar;
use core::marker::PhantomData;

/// What a mover does to a line, which may set off the line's special.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Trigger {
    /// The middle of the mover's box passes through the line.
    Cross,
    /// The mover runs into the line and is stopped by it.
    Bump,
    /// The mover presses "use" within reach of the line.
    Use,
}

/// A mover has crossed, bumped or used a line that has a special.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// The line's number.
    pub line: u32,
    /// The side that the mover came from.
    pub side: Side,
    /// What the mover did to the line.
    pub trigger: Trigger,
    /// The kind of mover that did it.
    pub class: Class,
}

impl Event {
    /// An event for [`State::activate`](super::State::activate), from physics of your own.
    pub const fn new(line: u32, side: Side, trigger: Trigger, class: Class) -> Self {
        Self { line, side, trigger, class }
    }
}

/// What a line does when it is used, crossed or bumped, such as opening a door. It comes from
/// [`Level::special`](super::Level::special).
#[derive(Clone, Copy, Debug)]
pub struct Special<'a, S> {
    record: &'a raw::Special,
    actions: &'a [raw::Action],
    scalar: PhantomData<S>,
}

/// One effect of a [`Special`]. Its heights are worked out from those that the sectors have when the level starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action<S> {
    /// A door, a lift, or another floor or ceiling moves.
    #[non_exhaustive]
    Move {
        /// The sector whose floor or ceiling moves.
        sector: u32,
        /// Whether the floor or the ceiling moves.
        part: Part,
        /// The height that the floor or the ceiling goes to.
        to: S,
        /// The height that the floor or the ceiling returns to afterwards, or `None` if it stays.
        back: Option<S>,
        /// How fast the floor or the ceiling moves, in units a tic.
        speed: S,
        /// The tics that the floor or the ceiling waits before it returns.
        wait: u32,
    },
    /// The polyobject with this index slides or turns.
    Polyobject(u32),
    /// A floor or a ceiling that goes to and fro comes to rest.
    #[non_exhaustive]
    Stop {
        /// The sector whose floor or ceiling stops.
        sector: u32,
    },
    /// The mover is teleported.
    #[non_exhaustive]
    Teleport {
        /// The sector in which the mover arrives.
        sector: u32,
        /// The x and y at which the mover arrives.
        point: [S; 2],
        /// The direction that the mover faces on arrival, in degrees.
        yaw: S,
    },
}

impl<'a, S: Scalar> Special<'a, S> {
    pub(super) fn new(record: &'a raw::Special, actions: &'a [raw::Action]) -> Self {
        Self { record, actions, scalar: PhantomData }
    }

    /// The special's number in the map, whose meaning depends on the map's format.
    pub fn number(&self) -> u32 {
        self.record.number.get()
    }

    /// The special's arguments. In Doom's format the first is the line's tag, and the rest are 0.
    pub fn args(&self) -> [i32; 5] {
        self.record.args.map(raw::Word::signed)
    }

    /// The key that the special needs, in ZDoom's numbers: 1, 2 and 3 are red, blue and yellow. hulltrace does not
    /// check keys, so the game must.
    pub fn lock(&self) -> Option<u32> {
        Some(self.record.lock.get()).filter(|&lock| lock != 0)
    }

    /// Whether the special works more than once.
    pub fn repeats(&self) -> bool {
        self.record.flags.get() & raw::Special::REPEATS != 0
    }

    /// Whether a mover of this `class` sets the special off by this `trigger`, from this `side` of the line.
    pub fn answers(&self, trigger: Trigger, side: Side, class: Class) -> bool {
        let flags = self.record.flags.get();
        let (bit, works_behind) = match trigger {
            Trigger::Cross => (raw::Special::CROSS, flags & raw::Special::FRONT_ONLY == 0),
            Trigger::Bump => (raw::Special::BUMP, flags & raw::Special::FRONT_ONLY == 0),
            Trigger::Use => (raw::Special::USE, flags & raw::Special::USABLE_BEHIND != 0),
        };
        let shift = match class {
            Class::Player => raw::Special::PLAYER,
            Class::Monster | Class::Floater => raw::Special::MONSTER,
            Class::Missile => raw::Special::MISSILE,
            Class::Hitscan => raw::Special::SHOT,
            Class::Sight => return false,
        };
        flags & bit << shift != 0 && (side == Side::Front || works_behind)
    }

    /// What [`State::activate`](super::State::activate) does when the special goes off. Lights, exits and scripts have
    /// no actions.
    pub fn actions(&self) -> impl Iterator<Item = Action<S>> + use<'a, S> {
        self.actions.iter().filter(|action| !action.is_alternative()).map(|action| {
            let sector = action.target.get();
            let value = |index: usize| number(action.values[index]);
            match (action.kind.get(), action.course.get()) {
                (raw::Action::TELEPORT, _) => Action::Teleport { sector, point: [value(0), value(1)], yaw: value(3) },
                (raw::Action::SLIDE | raw::Action::TURN, _) => Action::Polyobject(action.target.get()),
                (_, raw::Action::STOP) => Action::Stop { sector },
                (kind, _) => Action::Move {
                    sector,
                    part: if kind == raw::Action::FLOOR { Part::Floor } else { Part::Ceiling },
                    to: value(0),
                    back: (!action.stays()).then(|| value(1)),
                    speed: value(2),
                    wait: if action.stays() { 0 } else { action.wait.get() },
                },
            }
        })
    }
}
