//! The core's entities, and which [`BrushModel`] each stands for.

use crate::BrushModel;
use crate::bounds::{Bounds, narrow, widen};
use crate::solid::{Course, Place};
use hulltrace::Scalar;
use hulltrace::hull::{Entities, Entity, EntityId, Level, Slot};
use hulltrace_maps::HullMap;

pub(super) struct Brushes<S: Scalar> {
    /// The map's own, which keep their ids whatever becomes of them, and then those that the game has added.
    pub(super) entities: Entities<S, Vec<Slot<S>>>,
    /// The number of ids that are the map's.
    own_count: usize,
    /// The id of each of the map's brush models.
    pub(super) own_ids: Vec<EntityId>,
    /// The id of each brush model that could be placed, and the brush model of each id.
    ids: Vec<Option<EntityId>>,
    indices: Vec<Option<usize>>,
}

impl<S: Scalar> Brushes<S> {
    /// Those of a map, as it starts. [`Brushes::replace`] must follow.
    pub(super) fn new(map: &HullMap<S>) -> Self {
        let entities = map.entities().clone();
        let own_count = entities.iter().last().map_or(0, |(id, _)| id.index() + 1);
        let own_ids = entities.iter().filter(|(_, entity)| entity.model().is_some()).map(|(id, _)| id).collect();
        Self { entities, own_count, own_ids, ids: Vec::new(), indices: Vec::new() }
    }

    pub(super) fn id_of(&self, index: usize) -> Option<EntityId> {
        self.ids[index]
    }

    pub(super) fn index_of(&self, id: EntityId) -> Option<usize> {
        *self.indices.get(id.index())?
    }

    /// A copy of the entities that lacks these brush models.
    pub(super) fn entities_without(&self, indices: &[usize]) -> Entities<S, Vec<Slot<S>>> {
        let mut entities = self.entities.clone();
        indices.iter().filter_map(|&index| self.id_of(index)).for_each(|id| _ = entities.remove(id));
        entities
    }

    /// The component that shows an entity as it stands.
    pub(super) fn component(&self, id: EntityId) -> Option<BrushModel> {
        component_of(self.entities.get(id)?)
    }

    /// Takes on these brush models, each with its place among the map's own if it is one of them. Those of the map
    /// that are missing are switched off. Returns how many could not be placed.
    pub(super) fn replace(&mut self, level: &Level<'_, S>, brushes: &[(Option<usize>, BrushModel)]) -> u64 {
        let hidden = Entity::brush(0).switched_off();
        let slots = vec![Slot::EMPTY; (self.own_count + brushes.len()).next_multiple_of(64)];
        let old = std::mem::replace(&mut self.entities, Entities::new(level, slots));
        let mut own = vec![hidden; self.own_count];
        for (id, &entity) in old.iter().take_while(|(id, _)| id.index() < self.own_count) {
            own[id.index()] = if entity.model().is_some() { entity.switched_off() } else { entity };
        }
        own.into_iter().for_each(|entity| _ = self.entities.insert(level, entity));

        let mut place = |(original, brush): &(Option<usize>, BrushModel)| {
            let new = placed(Entity::brush(brush.model).with_contents(brush.contents), &brush.course.now);
            let Some(&id) = original.and_then(|original| self.own_ids.get(original)) else {
                return self.entities.insert(level, new?).ok();
            };
            let shown = BrushModel { course: Course::resting(brush.course.now), ..*brush };
            let unchanged = old.get(id).copied().filter(|entity| component_of(entity) == Some(shown));
            self.entities.set(level, id, unchanged.or(new)?).ok().map(|()| id)
        };
        self.ids = brushes.iter().map(&mut place).collect();
        self.indices = vec![None; self.own_count + brushes.len()];
        for (index, id) in self.ids.iter().enumerate() {
            id.inspect(|id| self.indices[id.index()] = Some(index));
        }
        self.ids.iter().filter(|id| id.is_none()).count() as u64
    }

    /// Moves a brush model, and returns the bounds of its model about its origin.
    pub(super) fn move_to(&mut self, level: &Level<'_, S>, index: usize, place: &Place) -> Option<Bounds> {
        let id = self.ids[index]?;
        let entity = placed(*self.entities.get(id)?, place)?;
        let bounds = Bounds::of(level.model_bounds(entity.model()?)?);
        self.entities.set(level, id, entity).ok()?;
        Some(bounds)
    }
}

fn component_of<S: Scalar>(entity: &Entity<S>) -> Option<BrushModel> {
    let place = Place { origin: widen(entity.origin()), angles: widen(entity.angles()) };
    Some(BrushModel { model: entity.model()?, contents: entity.contents(), course: Course::resting(place) })
}

fn placed<S: Scalar>(entity: Entity<S>, place: &Place) -> Option<Entity<S>> {
    Some(entity.with_origin(narrow(place.origin)?).with_angles(narrow(place.angles % 360.0)?))
}
