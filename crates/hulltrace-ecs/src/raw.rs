//! The state as words, for `hulltrace-server`. Not part of the stable API.

use crate::bounds::Bounds;
use crate::tick::show_mechanisms;
use crate::{BrushModel, Clock, Door, Level, Mover, Pose, Solid};
use bevy_ecs::prelude::*;

pub use crate::mover_state::{MOVER_WORDS, VERSION_1_MOVER_WORDS};

/// `None` until the mover is placed.
pub fn mover_words(mover: &Mover) -> Option<[u32; MOVER_WORDS]> {
    mover.is_placed().then(|| mover.to_words())
}

pub fn mover_from_words(level: &Level, words: &[u32; MOVER_WORDS]) -> Option<Mover> {
    level.mover_from_words(words)
}

/// Whether the level would play just the same under version 1 of the rules.
pub fn is_as_in_version_1(level: &Level) -> bool {
    level.is_as_in_version_1
}

/// Whether the mover's next input runs one of the level's own steps of time, which may be longer than a tick.
pub fn steps_in_next_tick(level: &Level, mover: &Mover, tick_rate: u32) -> bool {
    mover.spare_time + level.properties.step_rate >= tick_rate
}

/// How far the mover is through the level's own step, from 0 to 1, a `share` of a tick after its last input.
pub fn share_of_step(level: &Level, mover: &Mover, tick_rate: u32, share: f64) -> f64 {
    match level.properties.step_rate {
        step_rate if step_rate >= tick_rate => share,
        step_rate => ((f64::from(mover.spare_time) + share * f64::from(step_rate)) / f64::from(tick_rate)).min(1.0),
    }
}

/// The same pose somewhere else.
pub fn shifted(pose: &Pose, offset: [f64; 3]) -> Pose {
    Pose { origin: pose.origin + glam::DVec3::from(offset), ..*pose }
}

/// The pose of a mover in this level.
pub fn pose(level: &Level, origin: [f64; 3], crouched: bool) -> Pose {
    Pose { origin: origin.into(), size: level.properties.sizes[usize::from(crouched)], crouched }
}

/// A solid that stands in for a mover; without one, a solid far from everything.
pub fn stand_in(pose: Option<&Pose>) -> Solid {
    match pose {
        Some(pose) => Solid::new(pose.size.aabb(), pose.origin()),
        None => Solid::new(Bounds::POINT.aabb(), [1e6; 3]),
    }
}

/// Appends the state of the level's own doors and moving parts: always the same number of words.
pub fn save_level(world: &World, words: &mut Vec<u32>) {
    let level = world.resource::<Level>();
    words.extend(
        level.spawned.doors.iter().flat_map(|&door| world.get::<Door>(door).map_or([0; 2], |door| door.to_words())),
    );
    level.simulation.save(words);
}

/// How many of the last of those words are the state of a hull level's mechanisms, which version 1 did not have.
pub fn mechanism_words(level: &Level) -> usize {
    let float = level.hull_state::<f32>().map(|state| state.words().len());
    float.or_else(|| level.hull_state::<hulltrace::Fixed>().map(|state| state.words().len())).unwrap_or(0)
}

/// Takes back what [`save_level`] wrote, and sets the clock. Traces are up to date again after the next tick.
pub fn load_level(world: &mut World, tick: u64, words: &[u32]) -> Option<()> {
    let count = world.resource::<Level>().spawned.doors.len();
    let (doors, rest) = words.split_at_checked(2 * count)?;
    world.resource_mut::<Level>().simulation.load(rest)?;
    show_mechanisms(world);
    world.resource_mut::<Clock>().tick = tick;
    for (index, &words) in doors.as_chunks().0.iter().enumerate() {
        let entity = world.resource::<Level>().spawned.doors[index];
        let mut door = *world.get::<Door>(entity)?;
        door.load(words, &mut world.get_mut::<BrushModel>(entity)?.course);
        *world.get_mut::<Door>(entity)? = door;
    }
    Some(())
}
