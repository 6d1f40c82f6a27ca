//! The state as words, for `hulltrace-server`. Not part of the stable API.

use crate::crowd::{Crowd, Visit};
use crate::tick::show_mechanisms;
use crate::{BrushModel, Clock, Door, Level, Mover, Pose, Size};
use bevy_ecs::prelude::*;

pub use crate::level::tile_command;
pub use crate::mover_state::{MOVER_WORDS, VERSION_1_MOVER_WORDS};

/// A mover's whole state as words, or `None` until it is placed.
pub fn mover_words(mover: &Mover) -> Option<[u32; MOVER_WORDS]> {
    mover.is_placed().then(|| mover.to_words())
}

/// The mover that [`mover_words`] took apart, if the words are sound.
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

/// The pose of a mover in this level, which may have a `size` of its own.
pub fn pose(level: &Level, origin: [f64; 3], crouched: bool, size: Option<Size>) -> Pose {
    let size = if crouched { level.properties.sizes[1] } else { level.properties.box_of(size) };
    Pose { origin: origin.into(), size, crouched }
}

/// The triggers that movers have entered and not left, each after its mover.
pub fn visits(world: &World) -> Vec<[Entity; 2]> {
    world.resource::<Crowd>().visits().iter().map(|visit| [visit.mover, visit.trigger]).collect()
}

/// Takes back what [`visits`] gave.
pub fn set_visits(world: &mut World, earlier: &[[Entity; 2]]) {
    if visits(world) != earlier {
        let earlier = earlier.iter().map(|&[mover, trigger]| Visit { mover, trigger });
        world.resource_mut::<Crowd>().set_visits(earlier.collect());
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

/// The body of the core's saved state for a mover's player.
pub fn player_words(mover: &Mover) -> &[u32] {
    &mover.state
}

/// What is left over when a mover's ticks are cut into the level's own steps of time.
pub fn spare_time(mover: &Mover) -> u32 {
    mover.spare_time
}

/// How many of the level's own steps of time make a second.
pub fn step_rate(level: &Level) -> u32 {
    level.properties.step_rate
}
