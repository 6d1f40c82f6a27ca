//! What a game hears of.

use super::{MechanismId, NameId};

/// Something that happened in a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event<S> {
    /// What happened, with the details that this kind of event has.
    pub kind: EventKind<S>,
    /// The mechanism that caused the event, or `None` if the game did.
    pub mechanism: Option<MechanismId>,
    /// The rider to whom the event happened, or else the one who set it off.
    pub rider: Option<usize>,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind<S> {
    /// The mechanism has set out.
    Started,
    /// The mechanism has reached the end of a move, or has stopped.
    Arrived,
    /// A wall, a push field, a conveyor, a master or a track has been switched.
    Switched {
        /// Whether the mechanism is now on.
        on: bool,
    },
    /// Everything of this name is being used. The game should use its own entities of that name.
    Fired {
        /// The `targetname` that is used. [`Mechanisms::text`](super::Mechanisms::text) gives its text.
        name: NameId,
    },
    /// Everything of this name is being removed. The game should remove its own entities of that name.
    Killed {
        /// The `targetname` that is removed. [`Mechanisms::text`](super::Mechanisms::text) gives its text.
        name: NameId,
    },
    /// The rider's use key has picked the mechanism.
    Used,
    /// The rider has set off a trigger, or is in a zone such as `trigger_hurt`.
    Touched,
    /// The mechanism ignored a use or a touch, as the game or its master has locked it.
    Locked,
    /// The rider has touched a door that needs a key. If the rider has it, [fire](super::Scene::fire_by) the door.
    NeedsKey {
        /// The key that the door needs.
        key: Key,
    },
    /// The rider is in the mechanism's way and has nowhere to go. This comes in every tick in which that is so.
    Blocked {
        /// The crushing damage that is due in this tick.
        damage: i32,
    },
    /// The rider has touched something that spins, and has been flung away.
    Hurt {
        /// The damage that is due.
        damage: i32,
    },
    /// The rider is in a push field.
    Pushed,
    /// The rider has been teleported.
    Teleported {
        /// The pitch, yaw and roll that the rider's view must take, in degrees.
        angles: [S; 3],
    },
    /// Another rider has been teleported into this one, which in Quake kills it.
    Telefragged,
    /// The mechanism has carried the rider round.
    Turned {
        /// The degrees to add to the yaw of the rider's view.
        yaw: S,
    },
    /// The mechanism has broken.
    Broke,
    /// The mechanism has been removed, for good.
    Removed,
    /// Signals or touches were dropped, as there were more than the limits allow. A loop of relays does that.
    Overloaded,
}

impl<S> EventKind<S> {
    /// Returns this event with its angles converted to another type.
    pub fn map<T>(self, mut convert: impl FnMut(S) -> T) -> EventKind<T> {
        match self {
            Self::Teleported { angles } => EventKind::Teleported { angles: angles.map(convert) },
            Self::Turned { yaw } => EventKind::Turned { yaw: convert(yaw) },
            Self::Started => EventKind::Started,
            Self::Arrived => EventKind::Arrived,
            Self::Switched { on } => EventKind::Switched { on },
            Self::Fired { name } => EventKind::Fired { name },
            Self::Killed { name } => EventKind::Killed { name },
            Self::Used => EventKind::Used,
            Self::Touched => EventKind::Touched,
            Self::Locked => EventKind::Locked,
            Self::NeedsKey { key } => EventKind::NeedsKey { key },
            Self::Blocked { damage } => EventKind::Blocked { damage },
            Self::Hurt { damage } => EventKind::Hurt { damage },
            Self::Pushed => EventKind::Pushed,
            Self::Telefragged => EventKind::Telefragged,
            Self::Broke => EventKind::Broke,
            Self::Removed => EventKind::Removed,
            Self::Overloaded => EventKind::Overloaded,
        }
    }

    /// One word for the kind, in lower case, such as `needs_key`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Started => "started",
            Self::Arrived => "arrived",
            Self::Switched { .. } => "switched",
            Self::Fired { .. } => "fired",
            Self::Killed { .. } => "killed",
            Self::Used => "used",
            Self::Touched => "touched",
            Self::Locked => "locked",
            Self::NeedsKey { .. } => "needs_key",
            Self::Blocked { .. } => "blocked",
            Self::Hurt { .. } => "hurt",
            Self::Pushed => "pushed",
            Self::Teleported { .. } => "teleported",
            Self::Telefragged => "telefragged",
            Self::Turned { .. } => "turned",
            Self::Broke => "broke",
            Self::Removed => "removed",
            Self::Overloaded => "overloaded",
        }
    }
}

/// One of Quake's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Key {
    /// The silver key.
    Silver,
    /// The gold key.
    Gold,
}
