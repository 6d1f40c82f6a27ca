//! The server's players and replicated entities, as entities of the predicted world.

use crate::Error;
use crate::game::{NetId, Registry, Replicated};
use crate::protocol::{Cells, cells};
use bevy_ecs::prelude::*;
use rustc_hash::FxHasher;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

pub(super) struct Replica {
    registry: Registry,
    /// By number. Each seat always has one.
    entities: BTreeMap<u32, Entity>,
    seats: u32,
    /// The cells of the newest update.
    shown: Cells,
    /// The entities that shared systems have spawned, and that the server has not told of yet.
    guesses: QueryState<Entity, (With<Replicated>, Without<NetId>)>,
}

impl Replica {
    pub(super) fn new(world: &mut World, registry: Registry, seats: u32) -> Self {
        let entities = (0..seats).map(|id| (id, spawn(world, id, seats))).collect();
        Self { registry, entities, seats, shown: Cells::default(), guesses: world.query_filtered() }
    }

    pub(super) fn entity(&self, id: NetId) -> Option<Entity> {
        self.entities.get(&id.0).copied()
    }

    /// Takes in an update's entities, and those of its components that are not predicted.
    pub(super) fn show(&mut self, world: &mut World, cells: &Cells) -> Result<(), Error> {
        let mut changes = Vec::new();
        cells::compare(self.shown.iter(), cells.iter(), |key, bytes| changes.push((key, bytes)));
        for ((id, number), bytes) in changes {
            if id >= self.seats && cells.of(id).next().is_none() {
                self.entities.remove(&id).into_iter().for_each(|entity| _ = world.try_despawn(entity));
                continue;
            }
            let entity = *self.entities.entry(id).or_insert_with(|| spawn(world, id, self.seats));
            if !self.is_predicted(number) {
                self.load(world, entity, number, bytes)?;
            }
        }
        self.shown.copy_from(cells);
        Ok(())
    }

    /// Undoes all that has been predicted of the game's entities and components since the update that is shown.
    pub(super) fn rewind(&mut self, world: &mut World) -> Result<(), Error> {
        for guess in Vec::from_iter(self.guesses.iter(world)) {
            _ = world.try_despawn(guess);
        }
        for (id, mut entity) in self.entities.clone() {
            let was_despawned = world.get_entity(entity).is_err();
            if was_despawned {
                entity = spawn(world, id, self.seats);
                self.entities.insert(id, entity);
            }
            for (number, _) in self.registry.kinds().filter(|(_, kind)| kind.is_predicted || was_despawned) {
                self.load(world, entity, number, self.shown.get((id, number)))?;
            }
        }
        Ok(())
    }

    /// A hash of what the world has predicted. It is that of [`Replica::true_hash`] if the prediction was right.
    pub(super) fn predicted_hash(&mut self, world: &World) -> u64 {
        let mut hasher = FxHasher::default();
        // No update agrees with a world in which entities have come or gone by prediction alone.
        let mut unconfirmed = self.guesses.iter(world).count();
        // Where nothing is predicted, as in many games, the players need not be looked at.
        let first = if self.registry.kinds().any(|(_, kind)| kind.is_predicted) { 0 } else { self.seats };
        for (&id, &entity) in self.entities.range(first..) {
            let Ok(entity) = world.get_entity(entity) else {
                unconfirmed += 1;
                continue;
            };
            for (number, kind) in self.registry.kinds().filter(|(_, kind)| kind.is_predicted) {
                if let Some(Ok(bytes)) = (kind.save)(entity) {
                    ((id, number), &bytes[..]).hash(&mut hasher);
                }
            }
        }
        hasher.finish().wrapping_add(unconfirmed as u64)
    }

    /// A hash of the predicted components in the update that is shown.
    pub(super) fn true_hash(&self) -> u64 {
        let mut hasher = FxHasher::default();
        let predicted = self.shown.iter().filter(|&((_, number), _)| self.is_predicted(number));
        predicted.for_each(|cell| cell.hash(&mut hasher));
        hasher.finish()
    }

    fn is_predicted(&self, number: u8) -> bool {
        self.registry.get(number).is_some_and(|kind| kind.is_predicted)
    }

    /// Sets or removes one component, unless the prediction has despawned its entity.
    fn load(&self, world: &mut World, entity: Entity, number: u8, bytes: Option<&[u8]>) -> Result<(), Error> {
        let refuse = |what: &str| Error::Unplayable(format!("the server has another version of the game: {what}"));
        let kind = self.registry.get(number).ok_or_else(|| refuse("it sends more components"))?;
        let Ok(mut entity) = world.get_entity_mut(entity) else { return Ok(()) };
        (kind.load)(&mut entity, bytes).ok_or_else(|| refuse(&format!("its {} cannot be read", kind.name)))
    }
}

/// An entity with what the server's has besides its registered components.
fn spawn(world: &mut World, id: u32, seats: u32) -> Entity {
    let mut entity = world.spawn(NetId(id));
    if id >= seats {
        entity.insert(Replicated::EVERYWHERE);
    }
    entity.id()
}
