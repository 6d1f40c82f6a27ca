//! Putting a world back as a snapshot has it.

use super::{Column, Snapshot, owners_of, registry};
use crate::crowd::{Crowd, Visit};
use crate::history::History;
use crate::mechanism::Request;
use crate::turn::{Marked, Turn};
use crate::{Clock, Level, Mover, Opens, Returned, Rollback, tick};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet, EntityMapper};
use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;

/// Why a snapshot was not restored. The world is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// Release 0.1 returned this for an entity that had been despawned. Such an entity now comes back instead.
    #[error("entity {0} has been despawned since the snapshot")]
    Despawned(Entity),
    /// The world holds another level now, or the same one in another backend or with other entities.
    #[error("the snapshot is of another level")]
    OtherLevel,
    /// The snapshot holds a component that has not been registered in this world.
    #[error("the snapshot holds a component that is not registered in this world")]
    Unregistered,
    /// The snapshot was read from bytes that hold a value which no mover or component can have.
    #[error("the snapshot is damaged")]
    Damaged,
}

/// The entity of the world for each entity of a snapshot.
pub(super) type Names = EntityHashMap<Entity>;

impl Snapshot {
    /// Puts back the world that it was taken of.
    ///
    /// An entity that has been despawned since comes back under another [`Entity`], and a [`Returned`] message says which.
    /// One that has gained a saved component loses it again, and if it has gained [`Rollback`] it is despawned. An
    /// [`Input`](crate::Input) and a [`Trigger`](crate::Trigger), with what goes with them, are put back only on an entity
    /// that comes back or has `Rollback`.
    pub fn restore(&self, world: &mut World) -> Result<(), RestoreError> {
        // An entity that has come back before is known by the name that it had first.
        let heirs: Names =
            world.query::<(Entity, &Turn)>().iter(world).map(|(entity, turn)| (turn.first, entity)).collect();
        let firsts: Names = self.columns.turns.iter().map(|(entity, turn)| (*entity, turn.first)).collect();
        let name = |entity: Entity| {
            let itself = world.get_entity(entity).ok().filter(|found| !found.contains::<IsResource>()).map(|_| entity);
            Some((entity, itself.or_else(|| heirs.get(firsts.get(&entity).unwrap_or(&entity)).copied())?))
        };
        let mut names = self.entities().into_iter().filter_map(name).collect();
        self.restore_mapped(world, &mut names)?;
        names.retain(|was, now| was != now);
        if !names.is_empty() {
            world.resource_mut::<History>().rename(&mut names);
        }
        Ok(())
    }

    /// Makes another world that holds the same level like the one that it was taken of, as [`Snapshot::restore`] would.
    ///
    /// `names` gives this world's entity for each of the snapshot's. Any that it lacks is spawned and added, so keep it for
    /// the next snapshot from the same world. The level's own entities are found without it.
    pub fn restore_mapped(&self, world: &mut World, names: &mut EntityHashMap<Entity>) -> Result<(), RestoreError> {
        let level = world.resource::<Level>();
        if (self.fingerprint, self.fixtures.len()) != (level.fingerprint(), level.spawned.all.len()) {
            return Err(RestoreError::OtherLevel);
        }
        let movers = self.movers(level).ok_or(RestoreError::Damaged)?;
        let requests = self.requests(level).ok_or(RestoreError::OtherLevel)?;
        let game = self.game.iter().map(|column| registry::open(world, column)).collect::<Result<Vec<_>, _>>()?;
        let mut level = world.resource_mut::<Level>();
        level.simulation.load(&self.level).ok_or(RestoreError::OtherLevel)?;
        // The saved components already show the mechanisms.
        level.take_changes(|_, _, _| {});

        // Nothing fails from here on.
        names.retain(|_, &mut entity| world.get_entity(entity).is_ok());
        for ((registration, _), column) in game.iter().zip(&self.game) {
            names.extend(column.owners.first().copied().zip((registration.resource_entity)(world)));
        }
        let returned = self.match_entities(world, names);
        self.put_back_turns(world, names);
        self.put_back_own(world, movers, names);
        self.put_back_settings(world, &returned, names);
        for ((registration, values), column) in game.iter().zip(&self.game) {
            (registration.put_back)(world, &column.owners, values, names);
        }

        let mut name = |entity| names.get_mapped(entity);
        let visits = self.visits.iter().map(|visit| Visit { mover: name(visit.mover), trigger: name(visit.trigger) });
        world.resource_mut::<Crowd>().set_visits(visits.collect());
        let requests = requests.into_iter().map(|request| Request { by: request.by.map(&mut name), ..request });
        world.resource_mut::<Level>().requests = requests.collect();
        world.resource_mut::<Clock>().tick = self.tick;
        world.insert_resource(Marked(self.marked_count));
        world.write_message_batch(returned.into_iter().map(|was| Returned { was, now: name(was) }));
        tick::refresh(world);
        Ok(())
    }

    /// Each entity that it holds, once.
    fn entities(&self) -> Vec<Entity> {
        let columns = &self.columns;
        let mut all = Vec::from_iter(self.fixtures.iter().flatten().copied());
        add_owners(&mut all, &columns.marked);
        add_owners(&mut all, &columns.movers);
        add_owners(&mut all, &columns.solids);
        add_owners(&mut all, &columns.brushes);
        add_owners(&mut all, &columns.doors);
        add_owners(&mut all, &columns.props);
        add_owners(&mut all, &columns.layers);
        add_owners(&mut all, &columns.modes);
        add_owners(&mut all, &columns.paces);
        add_owners(&mut all, &columns.sizes);
        add_owners(&mut all, &columns.triggers);
        all.extend(self.game.iter().flat_map(|column| &column.owners));
        all.sort_unstable_by_key(|entity| (entity.index_u32(), *entity));
        all.dedup();
        all
    }

    fn movers(&self, level: &Level) -> Option<Column<Mover>> {
        let all = self.columns.movers.iter();
        all.map(|(entity, (state, trail))| Some((*entity, Mover { trail: *trail, ..level.mover(state).ok()? })))
            .collect()
    }

    fn requests(&self, level: &Level) -> Option<Vec<Request>> {
        let mut requests = Vec::new();
        for saved in &self.requests {
            let id = match saved.mechanism {
                Some(number) => Some(level.properties.fixtures.mechanisms.get(number as usize)?.component.id()),
                None => None,
            };
            requests.push(Request { id, name: saved.name.clone(), action: saved.action, by: saved.by });
        }
        Some(requests)
    }

    /// Spawns and despawns until `names` has an entity for each of the snapshot's, and no other is marked. Returns those
    /// of the snapshot for which one was spawned.
    fn match_entities(&self, world: &mut World, names: &mut Names) -> Vec<Entity> {
        let mut returned = Vec::new();
        for (number, &saved) in self.fixtures.iter().enumerate() {
            let own = world.resource::<Level>().spawned.all[number];
            match saved {
                None => _ = world.try_despawn(own),
                Some(saved) if world.get_entity(own).is_ok() => _ = names.insert(saved, own),
                Some(saved) => {
                    let new = world.spawn_empty().id();
                    let labels = world.resource_mut::<Level>().spawned.replace(number, new);
                    labels.put_on(&mut world.entity_mut(new));
                    names.insert(saved, new);
                    returned.push(saved);
                }
            }
        }
        let entities = self.entities();
        let kept: EntityHashSet = entities.iter().filter_map(|saved| names.get(saved).copied()).collect();
        for entity in holders::<Rollback>(world).into_iter().filter(|entity| !kept.contains(entity)) {
            _ = world.try_despawn(entity);
        }
        // Those may have taken their children with them.
        for saved in entities {
            if names.get(&saved).is_none_or(|&own| world.get_entity(own).is_err()) {
                names.insert(saved, world.spawn_empty().id());
                returned.push(saved);
            }
        }
        returned
    }

    /// Gives each entity the turn that it had, whatever it is called now.
    fn put_back_turns(&self, world: &mut World, names: &Names) {
        let turns: EntityHashMap<Turn> = self.columns.turns.iter().copied().collect();
        let mut has_changed = false;
        for saved in self.entities() {
            let mut entity = world.entity_mut(names[&saved]);
            let turn = Turn::of(saved, turns.get(&saved));
            if Turn::of(entity.id(), entity.get()) == turn {
                continue;
            }
            has_changed = true;
            if turn == Turn::of(entity.id(), None) {
                entity.remove::<Turn>();
            } else {
                entity.insert(turn);
            }
        }
        if has_changed {
            world.resource_mut::<Level>().forget_brushes();
        }
    }

    fn put_back_own(&self, world: &mut World, mut movers: Column<Mover>, names: &mut Names) {
        for (_, mover) in &mut movers {
            mover.trail.ground = mover.trail.ground.map(|ground| names.get_mapped(ground));
        }
        let columns = &self.columns;
        put_back(world, movers, names);
        put_back(world, columns.marked.clone(), names);
        put_back(world, columns.solids.clone(), names);
        put_back(world, columns.brushes.clone(), names);
        put_back(world, columns.doors.clone(), names);
        put_back(world, columns.props.clone(), names);
        put_back(world, columns.layers.clone(), names);
        put_back(world, columns.modes.clone(), names);
        put_back(world, columns.paces.clone(), names);
        put_back(world, columns.sizes.clone(), names);
    }

    /// Puts back the components that the game sets and no tick keeps, on the entities that are marked or have returned.
    fn put_back_settings(&self, world: &mut World, returned: &[Entity], names: &mut Names) {
        let columns = &self.columns;
        let mut chosen = returned.to_vec();
        add_owners(&mut chosen, &columns.marked);
        put_on(world, &chosen, &columns.inputs, names);
        put_on(world, &chosen, &columns.queues, names);
        put_on(world, &chosen, &columns.triggers, names);
        put_on(world, &chosen, &columns.opens, names);
        put_on(world, &chosen, &columns.teleports, names);
        // Any trigger may open a door that has returned.
        for (saved, Opens(doors)) in &columns.opens {
            let is_stale = chosen.contains(saved) || doors.iter().any(|door| returned.contains(door));
            if let Some(&entity) = names.get(saved).filter(|_| is_stale) {
                world.entity_mut(entity).insert(Opens(doors.iter().map(|&door| names.get_mapped(door)).collect()));
            }
        }
    }
}

fn add_owners<C>(entities: &mut Vec<Entity>, column: &Column<C>) {
    entities.extend(column.iter().map(|(entity, _)| *entity));
}

fn holders<C: Component>(world: &World) -> Vec<Entity> {
    world.component_id::<C>().map(|id| owners_of(world, id)).unwrap_or_default()
}

/// Gives these entities of a snapshot their values, and takes the component from every other entity.
pub(super) fn put_back<C: Component>(world: &mut World, column: Column<C>, names: &mut Names) {
    let owners: EntityHashSet = column.iter().map(|(saved, _)| names[saved]).collect();
    for entity in holders::<C>(world).into_iter().filter(|entity| !owners.contains(entity)) {
        _ = world.get_entity_mut(entity).map(|mut entity| _ = entity.remove::<C>());
    }
    for (saved, mut value) in column {
        C::map_entities(&mut value, names);
        _ = world.get_entity_mut(names[&saved]).map(|mut entity| _ = entity.insert(value));
    }
}

/// Gives each of the `chosen` entities of a snapshot its value, or takes the component from it if it had none.
fn put_on<C: Component + Clone>(world: &mut World, chosen: &[Entity], column: &Column<C>, names: &Names) {
    if chosen.is_empty() {
        return;
    }
    let values: EntityHashMap<&C> = column.iter().map(|(saved, value)| (*saved, value)).collect();
    for saved in chosen {
        let Ok(mut entity) = world.get_entity_mut(names[saved]) else { continue };
        match values.get(saved) {
            Some(&value) => entity.insert(value.clone()),
            None => entity.remove::<C>(),
        };
    }
}
