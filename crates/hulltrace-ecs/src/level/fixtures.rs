//! The entities that a level brings into a world: one for each object, brush model and mechanism, where something that
//! is several of those has one entity with all their components.

use super::Level;
use crate::bounds::Bounds;
use crate::door::Mirrored;
use crate::solid::Course;
use crate::{BrushModel, Door, MapObject, Mechanism, Mover, Opens, Teleport, Trigger};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use hulltrace::objects::{Coordinate, Object, Objects};
use hulltrace_maps::bsp;
use std::collections::HashMap;

/// What is to be spawned for a level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixtures {
    pub(crate) objects: Vec<MapObject>,
    /// The object of each spawn point, unless the level has no objects.
    pub(crate) spawn_points: Vec<usize>,
    pub(crate) brushes: Vec<BrushModel>,
    /// Every mechanism, by its id.
    pub(crate) mechanisms: Vec<MechanismFixture>,
    /// The doors and triggers of version 1 of the rules, which are components with no mechanism behind them.
    pub(crate) version_1: bsp::Mechanisms,
}

#[derive(Clone, Debug)]
pub(crate) struct MechanismFixture {
    pub(crate) component: Mechanism,
    /// Its places among the brush models and among the objects.
    pub(crate) brush: Option<usize>,
    pub(crate) object: Option<usize>,
    /// Whether it travels between two ends, which a [`Door`] then shows.
    pub(crate) is_door: bool,
    /// Its box in world space, if it is a trigger.
    pub(crate) trigger: Option<Bounds>,
}

/// What has been spawned for a level.
#[derive(Default)]
pub(crate) struct Spawned {
    /// In an order that is the same in every world.
    pub(crate) all: Vec<Entity>,
    /// What never changes about each of those.
    labels: Vec<Labels>,
    /// In the order of the map's brush models, and the place of each in that order.
    brushes: Vec<Entity>,
    brush_places: EntityHashMap<usize>,
    /// By the mechanism's id.
    pub(crate) mechanisms: Vec<Entity>,
    /// The doors of version 1, in the map's order.
    pub(crate) doors: Vec<Entity>,
}

/// The components of one of a level's entities that a snapshot leaves out.
#[derive(Clone)]
pub(crate) struct Labels {
    object: Option<MapObject>,
    mechanism: Option<Mechanism>,
    is_mirrored: bool,
}

impl Labels {
    fn of(entity: EntityRef<'_>) -> Self {
        Self {
            object: entity.get().cloned(),
            mechanism: entity.get().cloned(),
            is_mirrored: entity.contains::<Mirrored>(),
        }
    }

    pub(crate) fn put_on(self, entity: &mut EntityWorldMut<'_>) {
        if let Some(object) = self.object {
            entity.insert(object);
        }
        if let Some(mechanism) = self.mechanism {
            entity.insert(mechanism);
        }
        if self.is_mirrored {
            entity.insert(Mirrored);
        }
    }
}

impl Fixtures {
    /// A level's objects, and nothing else yet.
    pub(super) fn of_objects<N: Coordinate>(objects: Objects<'_, N>, convert: fn(&Object<'_, N>) -> MapObject) -> Self {
        Self {
            objects: objects.iter().map(|object| convert(&object)).collect(),
            spawn_points: objects.spawn_points().map(|object| object.index()).collect(),
            ..Self::default()
        }
    }
}

impl Level {
    /// Becomes the level of a world.
    pub(crate) fn enter(mut self, world: &mut World) {
        if let Some(old) = world.remove_resource::<Self>() {
            old.spawned.all.into_iter().for_each(|entity| _ = world.try_despawn(entity));
            for (number, mut mover) in (0..).zip(world.query::<&mut Mover>().iter_mut(world)) {
                *mover = Mover::at_spawn_point(number);
            }
        }
        let fixtures = &self.properties.fixtures;
        self.spawned.add_brushes(world, &fixtures.brushes);
        self.spawned.add_version_1(world, fixtures);
        self.spawned.add_mechanisms(world, &fixtures.mechanisms);
        self.spawned.add_objects(world, fixtures);
        self.spawned.labels = self.spawned.all.iter().map(|&entity| Labels::of(world.entity(entity))).collect();
        world.insert_resource(self);
    }
}

impl Spawned {
    /// The place among the map's brush models of the one that was spawned as this entity.
    pub(super) fn original_brush(&self, entity: Entity) -> Option<usize> {
        self.brush_places.get(&entity).copied()
    }

    /// Has a new entity stand for the one with this number, which has been despawned. Returns what is to be put on it.
    pub(crate) fn replace(&mut self, number: usize, new: Entity) -> Labels {
        let old = std::mem::replace(&mut self.all[number], new);
        let known = self.brushes.iter_mut().chain(&mut self.mechanisms).chain(&mut self.doors);
        known.filter(|entity| **entity == old).for_each(|entity| *entity = new);
        if let Some(place) = self.brush_places.remove(&old) {
            self.brush_places.insert(new, place);
        }
        self.labels[number].clone()
    }

    /// New entities, in the order of their indices, which decides ties.
    fn add_in_order(&mut self, world: &mut World, count: usize) -> Vec<Entity> {
        let mut entities = Vec::from_iter((0..count).map(|_| world.spawn_empty().id()));
        entities.sort_unstable_by_key(|entity| entity.index_u32());
        self.all.extend(&entities);
        entities
    }

    fn add_one(&mut self, world: &mut World) -> Entity {
        self.add_in_order(world, 1)[0]
    }

    fn add_brushes(&mut self, world: &mut World, brushes: &[BrushModel]) {
        self.brushes = self.add_in_order(world, brushes.len());
        self.brush_places = self.brushes.iter().enumerate().map(|(place, &entity)| (entity, place)).collect();
        for (&entity, &brush) in self.brushes.iter().zip(brushes) {
            world.entity_mut(entity).insert(brush);
        }
    }

    fn add_version_1(&mut self, world: &mut World, Fixtures { brushes, version_1, .. }: &Fixtures) {
        let doors = version_1.doors.iter().map(|source| {
            let index = brushes.iter().position(|brush| brush.model == source.model)?;
            let [shut, open] = source.origins;
            let [from, to] = source.angles;
            let door = Door::new(shut, open, source.travel_msec, source.wait_msec).with_angles(from, to);
            let brush = BrushModel { course: Course::resting(door.place()), ..brushes[index] };
            Some(world.entity_mut(self.brushes[index]).insert((door, brush)).id())
        });
        let doors: Vec<_> = doors.collect();
        for (entity, source) in self.add_in_order(world, version_1.triggers.len()).into_iter().zip(&version_1.triggers)
        {
            let opens = Opens(source.opens.iter().filter_map(|&door| doors[door]).collect());
            let mut entity = world.entity_mut(entity);
            entity.insert((Trigger::new(source.bounds).needing_use(source.needs_use), opens));
            source.destination.map(|destination| entity.insert(Teleport(destination)));
        }
        self.doors = doors.into_iter().flatten().collect();
    }

    fn add_mechanisms(&mut self, world: &mut World, mechanisms: &[MechanismFixture]) {
        let count = mechanisms.iter().filter(|mechanism| mechanism.brush.is_none()).count();
        let mut others = self.add_in_order(world, count).into_iter();
        for mechanism in mechanisms {
            let Some(entity) = mechanism.brush.map(|brush| self.brushes[brush]).or_else(|| others.next()) else {
                break;
            };
            self.mechanisms.push(entity);
            let mut entity = world.entity_mut(entity);
            entity.insert(mechanism.component.clone());
            if mechanism.is_door {
                entity.insert((Door::mirror(), Mirrored));
            }
            mechanism.trigger.map(|bounds| entity.insert(Trigger::new(bounds.aabb())));
        }
    }

    fn add_objects(&mut self, world: &mut World, fixtures: &Fixtures) {
        let mechanisms = fixtures.mechanisms.iter().zip(&self.mechanisms);
        let of_object: HashMap<_, _> = mechanisms.filter_map(|(own, &entity)| Some((own.object?, entity))).collect();
        let brushes = fixtures.brushes.iter().zip(&self.brushes);
        let plain_brushes = brushes.filter(|&(_, &entity)| world.get::<Mechanism>(entity).is_none());
        let mut of_model: HashMap<_, _> = plain_brushes.map(|(brush, &entity)| (brush.model, entity)).collect();
        for (index, object) in fixtures.objects.iter().enumerate() {
            let known = of_object.get(&index).copied().or_else(|| of_model.remove(&object.model()?));
            let entity = known.unwrap_or_else(|| self.add_one(world));
            world.entity_mut(entity).insert(object.clone());
        }
    }
}
