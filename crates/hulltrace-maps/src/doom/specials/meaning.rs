//! What a special does, whichever game numbers it.

use super::neighbours::Goal;
use hulltrace::sector::raw;

/// What a special means.
pub(super) struct Meaning {
    pub(super) effect: Effect,
    /// As in [`raw::Special::flags`].
    pub(super) triggers: u32,
    pub(super) lock: u32,
    /// The tag of the sectors that it moves. With `None` it moves the one behind its line.
    pub(super) tag: Option<i32>,
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// It moves nothing solid.
    Nothing,
    /// It may move something solid, but we do not run it.
    NotRun,
    /// It defines something solid that we lack.
    NotSupported,
    Plane {
        kind: u32,
        course: u32,
        to: Goal,
        back: Goal,
        speed: f64,
        wait: i32,
    },
    /// It slides towards `angle`, or turns; in degrees.
    Polyobject {
        number: i32,
        course: u32,
        angle: Option<f64>,
        to: f64,
        speed: f64,
        wait: i32,
    },
    /// To a thing that has this id and is in a sector with this tag. 0 is any.
    Teleport {
        id: i32,
        tag: i32,
    },
}

/// How a door moves.
#[derive(Clone, Copy)]
pub(super) enum Door {
    OpenWaitClose,
    Open,
    CloseWaitOpen,
    Close,
}

impl Effect {
    pub(super) fn door(door: Door, speed: f64, wait: i32) -> Self {
        let (open, shut) = (Goal::LowestCeiling(-4.0), Goal::OwnFloor(0.0));
        let (course, to, back) = match door {
            Door::OpenWaitClose => (raw::Action::RETURN, open, shut),
            Door::Open => (raw::Action::ONE_WAY, open, shut),
            Door::CloseWaitOpen => (raw::Action::RETURN, shut, Goal::OpenDoor),
            Door::Close => (raw::Action::ONE_WAY, shut, open),
        };
        Self::Plane { kind: raw::Action::CEILING, course, to, back, speed, wait }
    }

    pub(super) fn lift(to: Goal, speed: f64, wait: i32) -> Self {
        Self::Plane {
            kind: raw::Action::FLOOR,
            course: raw::Action::RETURN,
            to,
            back: Goal::OwnFloor(0.0),
            speed,
            wait,
        }
    }

    pub(super) fn perpetual_lift(lip: f64, speed: f64, wait: i32) -> Self {
        let (to, back) = (Goal::LowestFloor(lip), Goal::TopOfLift);
        Self::Plane { kind: raw::Action::FLOOR, course: raw::Action::PERPETUAL, to, back, speed, wait }
    }

    pub(super) fn crusher(speed: f64) -> Self {
        let (to, back) = (Goal::OwnFloor(8.0), Goal::OwnCeiling(0.0));
        Self::Plane { kind: raw::Action::CEILING, course: raw::Action::PERPETUAL, to, back, speed, wait: 0 }
    }

    pub(super) fn floor(to: Goal, speed: f64) -> Self {
        Self::Plane { kind: raw::Action::FLOOR, course: raw::Action::ONE_WAY, to, back: to, speed, wait: 0 }
    }

    pub(super) fn ceiling(to: Goal, speed: f64) -> Self {
        Self::Plane { kind: raw::Action::CEILING, course: raw::Action::ONE_WAY, to, back: to, speed, wait: 0 }
    }

    pub(super) fn stop(kind: u32) -> Self {
        let to = Goal::OwnFloor(0.0);
        Self::Plane { kind, course: raw::Action::STOP, to, back: to, speed: 0.0, wait: 0 }
    }
}
