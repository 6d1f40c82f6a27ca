//! What a special means, whatever its number in a game or a format.

use super::neighbours::{Direction, Goal};
use hulltrace::sector::raw::Action;

/// A speed at which a plane arrives in one tic. It is cut to the backend's range.
pub(super) const AT_ONCE: f64 = 1e6;

/// What a special means.
pub(super) struct Meaning {
    pub(super) effect: Effect,
    /// As in [`Special::flags`](hulltrace::sector::raw::Special::flags).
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
    /// It pushes movers or changes their friction or gravity, which we do not do.
    Force,
    /// It makes a portal, which we lack.
    Portal,
    /// The floor, the ceiling or both move, each by itself.
    Planes([Option<Motion>; 2]),
    /// The floor moves, and the ceiling keeps its height above it.
    Elevator(Motion),
    /// The floor and the ceiling move to their goals and arrive together. The faster has this speed.
    Pillar {
        goals: [Goal; 2],
        speed: f64,
    },
    Stairs(Stairs),
    /// A pillar sinks and the pool around it rises, both to the floor beyond the pool.
    Donut {
        pillar_speed: f64,
        pool_speed: f64,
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

/// How a floor or a ceiling moves.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// As in [`Action::course`].
    pub(super) course: u32,
    pub(super) direction: Direction,
    pub(super) to: Goal,
    pub(super) back: Goal,
    pub(super) speed: f64,
    pub(super) wait: i32,
}

impl Motion {
    pub(super) fn one_way(direction: Direction, to: Goal, speed: f64) -> Self {
        Self { course: Action::ONE_WAY, direction, to, back: to, speed, wait: 0 }
    }

    fn round_trip(course: u32, [to, back]: [Goal; 2], speed: f64, wait: i32) -> Self {
        Self { course, direction: Direction::Either, to, back, speed, wait }
    }
}

/// Floors that rise or sink, each a step further than the last.
#[derive(Clone, Copy)]
pub(super) struct Stairs {
    pub(super) chain: Chain,
    /// Negative for stairs that go down.
    pub(super) step: f64,
    pub(super) speed: f64,
    /// Whether every step arrives at once. The speed is then that of a floor which moves by one step.
    pub(super) is_synchronised: bool,
    /// The tics after their start at which the steps return, or 0.
    pub(super) reset: i32,
}

impl Stairs {
    pub(super) fn new(chain: Chain, step: f64, speed: f64) -> Self {
        Self { chain, step, speed, is_synchronised: false, reset: 0 }
    }
}

/// Which sector is the next step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chain {
    /// Doom's: the first behind a line that faces this step, with the same floor texture.
    SameTexture,
    /// Boom's: the first behind a line that faces this step.
    AnyTexture,
    /// Hexen's: each neighbour with the same floor texture and, by turns, the sector specials 26 and 27.
    Marked,
}

/// How a door moves.
#[derive(Clone, Copy)]
pub(super) enum Door {
    OpenWaitClose,
    Open,
    CloseWaitOpen,
    Close,
}

impl Door {
    /// In the order in which the generalised specials number them.
    pub(super) const ALL: [Self; 4] = [Self::OpenWaitClose, Self::Open, Self::CloseWaitOpen, Self::Close];
}

impl Effect {
    pub(super) fn door(door: Door, speed: f64, wait: i32) -> Self {
        let open = Goal::LowestCeiling(-4.0);
        let shut = Goal::OwnFloor(0.0);
        let (course, direction, to, back) = match door {
            Door::OpenWaitClose => (Action::RETURN, Direction::Up, open, shut),
            Door::Open => (Action::ONE_WAY, Direction::Up, open, shut),
            Door::CloseWaitOpen => (Action::RETURN, Direction::Either, shut, Goal::OpenDoor),
            Door::Close => (Action::ONE_WAY, Direction::Either, shut, open),
        };
        Self::Planes([None, Some(Motion { course, direction, to, back, speed, wait })])
    }

    pub(super) fn lift(to: Goal, speed: f64, wait: i32) -> Self {
        Self::Planes([Some(Motion::round_trip(Action::RETURN, [to, Goal::OwnFloor(0.0)], speed, wait)), None])
    }

    pub(super) fn perpetual_lift(lip: f64, speed: f64, wait: i32) -> Self {
        let ends = [Goal::LowestFloor(lip), Goal::TopOfLift];
        Self::Planes([Some(Motion::round_trip(Action::PERPETUAL, ends, speed, wait)), None])
    }

    /// A ceiling that comes down to `gap` above the floor and goes back: once if the course is to return, or for ever.
    pub(super) fn crusher(course: u32, gap: f64, speed: f64) -> Self {
        Self::Planes([None, Some(Motion::round_trip(course, [Goal::OwnFloor(gap), Goal::OwnCeiling(0.0)], speed, 0))])
    }

    pub(super) fn floor(direction: Direction, to: Goal, speed: f64) -> Self {
        Self::Planes([Some(Motion::one_way(direction, to, speed)), None])
    }

    pub(super) fn ceiling(direction: Direction, to: Goal, speed: f64) -> Self {
        Self::Planes([None, Some(Motion::one_way(direction, to, speed))])
    }

    /// The floor sinks to the lowest around it, and the ceiling rises to the highest.
    pub(super) fn split(floor_speed: f64, ceiling_speed: f64) -> Self {
        let floor = Motion::one_way(Direction::Down, Goal::LowestFloor(0.0), floor_speed);
        Self::Planes([Some(floor), Some(Motion::one_way(Direction::Up, Goal::HighestCeiling, ceiling_speed))])
    }

    pub(super) fn elevator(direction: Direction, speed: f64) -> Self {
        let to = if direction == Direction::Either { Goal::FloorOfSwitch } else { Goal::NextFloor(direction) };
        Self::Elevator(Motion::one_way(direction, to, speed))
    }

    /// It ends the perpetual motion of the floor, which is `part` 0, or of the ceiling.
    pub(super) fn stop(part: usize) -> Self {
        let stop = Motion::round_trip(Action::STOP, [Goal::OwnFloor(0.0); 2], 0.0, 0);
        Self::Planes([0, 1].map(|own| (own == part).then_some(stop)))
    }

    /// Boom's generalised floor, with its eight targets numbered as Boom does. The last two move by `distance`.
    pub(super) fn generalised_floor(target: usize, direction: Direction, distance: f64, speed: f64) -> Self {
        let to = match target {
            0 => Goal::HighestFloor(0.0),
            1 => Goal::LowestFloor(0.0),
            2 => Goal::NextFloor(direction),
            3 => Goal::LowestCeiling(0.0),
            4 => Goal::OwnCeiling(0.0),
            // By the height of a texture.
            5 => return Self::NotRun,
            _ => Goal::By(direction.sign() * distance),
        };
        Self::floor(direction, to, speed)
    }

    /// Boom's generalised ceiling, with its eight targets numbered as Boom does. The last two move by `distance`.
    pub(super) fn generalised_ceiling(target: usize, direction: Direction, distance: f64, speed: f64) -> Self {
        let to = match target {
            0 => Goal::HighestCeiling,
            1 => Goal::LowestCeiling(0.0),
            2 => Goal::NextCeiling(direction),
            3 => Goal::HighestFloor(0.0),
            4 => Goal::OwnFloor(0.0),
            // By the height of a texture.
            5 => return Self::NotRun,
            _ => Goal::By(direction.sign() * distance),
        };
        Self::ceiling(direction, to, speed)
    }

    /// Boom's generalised lift, with its four targets numbered as Boom does.
    pub(super) fn generalised_lift(target: usize, speed: f64, wait: i32) -> Self {
        match target {
            0 => Self::lift(Goal::LowestFloor(0.0), speed, wait),
            1 => Self::lift(Goal::NextFloor(Direction::Down), speed, wait),
            2 => Self::lift(Goal::BottomOfLift, speed, wait),
            _ => Self::perpetual_lift(0.0, speed, wait),
        }
    }

    /// Whether it takes a plane further each time that it is set off.
    pub(super) fn goes_further(&self) -> bool {
        let goes_further = |motion: &Motion| motion.course == Action::ONE_WAY && motion.to.is_relative();
        match self {
            Self::Planes(motions) => motions.iter().flatten().any(goes_further),
            Self::Elevator(motion) => goes_further(motion),
            _ => false,
        }
    }
}
