//! The specials of Heretic, where they are not Doom's.

use super::doom::{self, DOOR_WAIT, REPEATS, SWITCH, WALK};
use super::meaning::{Chain, Door, Effect, Meaning, Stairs};
use super::neighbours::Direction::Down;
use super::neighbours::Goal;

pub(super) fn meaning(number: i32, tag: i32) -> Meaning {
    let dooms = doom::meaning(number, tag);
    let stairs = |step| Effect::Stairs(Stairs::new(Chain::SameTexture, step, 1.0));
    let (triggers, effect) = match number {
        7 | 8 => (dooms.triggers, stairs(8.0)),
        // No monster calls a lift.
        10 => (WALK, dooms.effect),
        88 => (WALK | REPEATS, dooms.effect),
        36 | 70 | 71 | 98 => (dooms.triggers, Effect::floor(Down, Goal::HighestFloor(8.0), 4.0)),
        49 => (SWITCH, Effect::ceiling(Down, Goal::OwnFloor(8.0), 1.0)),
        // A scrolling wall, and a secret exit.
        99 => (0, Effect::Nothing),
        105 => (WALK, Effect::Nothing),
        100 => (WALK | REPEATS, Effect::door(Door::OpenWaitClose, 6.0, DOOR_WAIT)),
        106 => (WALK, stairs(16.0)),
        107 => (SWITCH, stairs(16.0)),
        _ => return dooms,
    };
    Meaning { effect, triggers, lock: 0, tag: Some(tag) }
}
