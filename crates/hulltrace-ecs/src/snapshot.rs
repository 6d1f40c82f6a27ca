//! Saving, restoring and hashing everything that a tick changes.

use crate::mechanism::Request;
use crate::mover::VERSION_1_MOVER_WORDS;
use crate::solid::{Course, Place};
use crate::{BrushModel, Clock, Door, Level, Mover, Prop, Solid, tick};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use glam::DVec3;

/// The clock, the level's moving parts, and every [`Mover`], [`Solid`], [`Prop`], [`BrushModel`] and [`Door`].
///
/// Restoring it and running the same inputs gives the same bits again.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    tick: u64,
    level: Vec<u32>,
    /// What the game has asked of the mechanisms, and the next tick is to do.
    requests: Vec<Request>,
    movers: Vec<(Entity, Mover)>,
    solids: Vec<(Entity, Solid)>,
    brushes: Vec<(Entity, BrushModel)>,
    doors: Vec<(Entity, Door)>,
    props: Vec<(Entity, Prop)>,
}

/// Why a snapshot was not restored. The world is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// This entity has been despawned since.
    #[error("entity {0} has been despawned since the snapshot")]
    Despawned(Entity),
    /// The world holds another level now.
    #[error("the snapshot is of another level")]
    OtherLevel,
}

impl Snapshot {
    /// Saves a world, between ticks. Panics unless [`install`](crate::install) has been called on it.
    pub fn take(world: &mut World) -> Self {
        let mut level = Vec::new();
        world.resource::<Level>().simulation.save(&mut level);
        Self {
            tick: world.resource::<Clock>().tick,
            level,
            requests: world.resource::<Level>().requests.clone(),
            movers: saved(world),
            solids: saved(world),
            brushes: saved(world),
            doors: saved(world),
            props: saved(world),
        }
    }

    /// Puts the world back. Entities that have gained one of those components since lose it again.
    pub fn restore(&self, world: &mut World) -> Result<(), RestoreError> {
        let mut entities = owners(&self.movers)
            .chain(owners(&self.solids))
            .chain(owners(&self.brushes))
            .chain(owners(&self.doors))
            .chain(owners(&self.props));
        if let Some(gone) = entities.find(|&entity| world.get_entity(entity).is_err()) {
            return Err(RestoreError::Despawned(gone));
        }
        let mut level = world.resource_mut::<Level>();
        level.simulation.load(&self.level).ok_or(RestoreError::OtherLevel)?;
        // The saved components already show the mechanisms.
        level.take_changes(|_, _, _| {});
        level.requests.clone_from(&self.requests);
        world.resource_mut::<Clock>().tick = self.tick;
        put_back(world, &self.movers);
        put_back(world, &self.solids);
        put_back(world, &self.brushes);
        put_back(world, &self.doors);
        put_back(world, &self.props);
        tick::refresh(world);
        Ok(())
    }

    /// The last tick that had run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A hash of the state, the same on every machine. It depends on the order of the entities' indices,
    /// not on their values, and is no defence against forgery.
    pub fn hash(&self) -> u64 {
        let mut hash = Hash(self.tick);
        hash.words(&self.level);
        hash.words(&[self.movers.len(), self.solids.len(), self.brushes.len()].map(|count| count as u32));
        for (_, mover) in &self.movers {
            // A mover that version 1 could hold has the hash that it had then.
            let words = mover.to_words();
            let (old, new) = words.split_at(VERSION_1_MOVER_WORDS);
            hash.words(if new.iter().all(|&word| word == 0) { old } else { &words });
            if let Some(waiting) = mover.waiting {
                hash.words(&[waiting.spawn_point.unwrap_or(u32::MAX), waiting.ticks]);
                hash.vectors([mover.origin]);
            }
        }
        for (_, solid) in &self.solids {
            hash.vectors([solid.size.min, solid.size.max]);
            hash.course(&solid.course);
        }
        for (_, brush) in &self.brushes {
            hash.words(&[brush.model, brush.contents.code() as u32]);
            hash.course(&brush.course);
        }
        self.doors.iter().for_each(|(_, door)| hash.words(&door.to_words()));
        self.props.iter().for_each(|(_, prop)| hash.words(prop.to_words().as_flattened()));
        hash.0
    }
}

fn saved<C: Component + Clone>(world: &mut World) -> Vec<(Entity, C)> {
    let mut all: Vec<_> =
        world.query::<(Entity, &C)>().iter(world).map(|(entity, value)| (entity, value.clone())).collect();
    all.sort_unstable_by_key(|(entity, _)| entity.index_u32());
    all
}

fn owners<C>(saved: &[(Entity, C)]) -> impl Iterator<Item = Entity> {
    saved.iter().map(|(entity, _)| *entity)
}

fn put_back<C: Component<Mutability = Mutable> + Clone>(world: &mut World, values: &[(Entity, C)]) {
    for entity in owners(&saved::<C>(world)) {
        if values.binary_search_by_key(&entity.index_u32(), |(entity, _)| entity.index_u32()).is_err() {
            world.entity_mut(entity).remove::<C>();
        }
    }
    for (entity, value) in values {
        world.entity_mut(*entity).insert(value.clone());
    }
}

/// Recordings hold these hashes, so the function is fixed here rather than taken from a library.
struct Hash(u64);

impl Hash {
    fn add(&mut self, value: u64) {
        let product = (self.0 ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = product ^ product >> 29;
    }

    fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.add(word.into()));
    }

    fn vectors<const N: usize>(&mut self, vectors: [DVec3; N]) {
        vectors.iter().flat_map(DVec3::to_array).for_each(|value| self.add(value.to_bits()));
    }

    fn course(&mut self, course: &Course) {
        for Place { origin, angles } in [course.now, course.goal] {
            self.vectors([origin, angles]);
        }
    }
}
