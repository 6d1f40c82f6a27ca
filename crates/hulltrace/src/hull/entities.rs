//! The entities of a world, in the caller's storage.

use super::bounds::Bounds;
use super::broad::{BroadPhase, Fillings, Layout, Row};
use super::entity::Shape;
use super::{Entity, EntityId, Hull, Level};
use crate::geometry::{Aabb, Rotation, each, in_range, whole};
use crate::scalar::Scalar;
use core::marker::PhantomData;

/// Covers rounding a box's corner, an origin, a turned corner and a query to whole units.
const ROUNDING: i32 = 4;

/// Room for one entity. Give [`Entities::new`] an array, a slice or a vector of them.
#[derive(Clone, Copy, Debug)]
pub struct Slot<S: Scalar> {
    /// This slot's share of the broad phase, which has nothing to do with its own entity.
    pub(super) row: Row,
    /// For each hull, a box in world space that a move must touch to be stopped by the entity.
    pub(super) bounds: [Bounds; 4],
    pub(super) entity: Option<Entity<S>>,
    pub(super) rotation: Option<Rotation<S>>,
}

impl<S: Scalar> Slot<S> {
    /// A slot with no entity.
    pub const EMPTY: Self = Self { row: Row::EMPTY, bounds: [Bounds::EMPTY; 4], entity: None, rotation: None };

    #[inline(always)]
    pub(super) fn bounds(&self, hull: Hull) -> &Bounds {
        &self.bounds[hull.index()]
    }

    /// A slot that the broad phase does not find, for asking its entity directly.
    #[inline(always)]
    pub(super) fn unbounded(entity: Entity<S>) -> Result<Self, EntityError> {
        if !in_range(entity.origin) || !in_range(entity.angles) {
            return Err(EntityError::OutOfRange);
        }
        let is_turned = entity.model().is_some() && entity.angles != [S::ZERO; 3];
        let rotation = is_turned.then(|| Rotation::from_angles(entity.angles));
        Ok(Self { entity: Some(entity), rotation, ..Self::EMPTY })
    }

    fn new<const DEPTH: usize>(level: &Level<'_, S, DEPTH>, entity: Entity<S>) -> Result<Self, EntityError> {
        let mut slot = Self::unbounded(entity)?;
        let local = match entity.shape {
            Shape::Brush(model) => {
                let trees = &level.parts.models.get(model as usize).ok_or(EntityError::NoSuchModel(model))?.trees;
                trees.each_ref().map(|tree| {
                    let bounds = Bounds::of_words(&tree.bounds);
                    // QuakeWorld ignores the angles, so the bounds hold the model both ways.
                    slot.rotation.as_ref().map_or(bounds, |rotation| bounds.union(bounds.turned(rotation)))
                })
            }
            Shape::Box(aabb) if aabb.is_valid() => {
                Hull::ALL.map(|hull| Bounds::of_box(aabb.grown_by(&level.hull_box(hull))))
            }
            Shape::Box(_) => return Err(EntityError::BadBox),
        };
        if !entity.is_switched_off() {
            slot.bounds = local.map(|bounds| bounds.moved(whole(entity.origin)).grown(ROUNDING));
        }
        Ok(slot)
    }
}

/// Why an entity was not placed. The set is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EntityError {
    /// Every slot is taken.
    #[error("every entity slot is taken")]
    Full,
    /// The id belongs to no entity of this set.
    #[error("there is no entity {}", .0.index())]
    NoSuchEntity(EntityId),
    /// The level has no brush model with this number.
    #[error("the level has no model {0}")]
    NoSuchModel(u32),
    /// The origin or an angle is not finite, or not within [`Scalar::RANGE`].
    #[error("the entity's origin or angles are not finite or are out of range")]
    OutOfRange,
    /// The box has a corner out of range, or its lowest corner above its highest.
    #[error("the entity's box is inside out or out of range")]
    BadBox,
}

/// The brush models and boxes in one level, in the order that queries test them.
///
/// `B` is the storage: `[Slot<S>; N]`, `&mut [Slot<S>]` or `Vec<Slot<S>>`. Spare slots sharpen the
/// broad phase, up to the next multiple of 64. Pass the same level to every method and to the
/// [`World`](super::World); with another, answers are wrong but nothing panics.
#[derive(Clone, Debug)]
pub struct Entities<S, B> {
    slots: B,
    layout: Layout,
    fillings: Fillings,
    /// The slots up to the end of the last group of the broad phase that has ever held an entity.
    used: usize,
    /// No slot below this is vacant.
    vacant_from: usize,
    scalar: PhantomData<S>,
}

impl<S: Scalar, B: AsRef<[Slot<S>]>> Entities<S, B> {
    /// The entity with this id.
    pub fn get(&self, id: EntityId) -> Option<&Entity<S>> {
        self.slots.as_ref().get(id.index())?.entity.as_ref()
    }

    /// Every entity, in the order that queries test them.
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &Entity<S>)> {
        let slots = self.slots.as_ref().iter().take(self.used).zip(0..);
        slots.filter_map(|(slot, id)| Some((EntityId(id), slot.entity.as_ref()?)))
    }

    /// A box around every origin from which a player, standing or crouched, could touch an entity.
    pub(crate) fn reach(&self, id: EntityId) -> Option<Aabb<S>> {
        let slot = self.slots.as_ref().get(id.index())?;
        let bounds = slot.bounds(Hull::Standing).union(*slot.bounds(Hull::Crouched));
        // In halves, as `f32` has coordinates that an `i16` does not hold.
        let half = |units: i32| S::from_int(units.min(S::RANGE / 2 - 1).max(1 - S::RANGE / 2) as i16);
        let corner = |units: [i32; 3]| each(|axis| half(units[axis] / 2) + half(units[axis] - units[axis] / 2));
        (!bounds.is_empty()).then(|| Aabb { min: corner(bounds.min), max: corner(bounds.max) })
    }

    #[inline(always)]
    pub(super) fn broad_phase(&self) -> BroadPhase<'_, S> {
        let slots = self.slots.as_ref();
        BroadPhase::new(slots.get(..self.used).unwrap_or(slots), &self.layout, self.fillings)
    }
}

impl<S: Scalar, B: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>> Entities<S, B> {
    /// An empty set for `level`, with room for one entity in each slot.
    pub fn new<const DEPTH: usize>(level: &Level<'_, S, DEPTH>, mut slots: B) -> Self {
        slots.as_mut().fill(Slot::EMPTY);
        Self {
            layout: Layout::new(&level.model_bounds(0).map_or(Bounds::EMPTY, Bounds::of_box), slots.as_ref().len()),
            slots,
            fillings: Fillings::NONE,
            used: 0,
            vacant_from: 0,
            scalar: PhantomData,
        }
    }

    /// Adds an entity under the lowest free id.
    pub fn insert<const DEPTH: usize>(
        &mut self,
        level: &Level<'_, S, DEPTH>,
        entity: Entity<S>,
    ) -> Result<EntityId, EntityError> {
        let mut slots = self.slots.as_ref().iter().enumerate().skip(self.vacant_from);
        let (index, _) = slots.find(|(_, slot)| slot.entity.is_none()).ok_or(EntityError::Full)?;
        self.write(index, &Slot::new(level, entity)?);
        self.vacant_from = index + 1;
        if index >= self.used {
            self.used = self.layout.end_of_group(index);
        }
        Ok(EntityId(index as u32))
    }

    /// Replaces an entity, to move, turn or resize it. It keeps its id.
    pub fn set<const DEPTH: usize>(
        &mut self,
        level: &Level<'_, S, DEPTH>,
        id: EntityId,
        entity: Entity<S>,
    ) -> Result<(), EntityError> {
        self.get(id).ok_or(EntityError::NoSuchEntity(id))?;
        self.write(id.index(), &Slot::new(level, entity)?);
        Ok(())
    }

    /// Takes an entity out and frees its id. Other ids do not change.
    pub fn remove(&mut self, id: EntityId) -> Option<Entity<S>> {
        let entity = *self.get(id)?;
        self.write(id.index(), &Slot::EMPTY);
        self.vacant_from = self.vacant_from.min(id.index());
        Some(entity)
    }

    fn write(&mut self, index: usize, new: &Slot<S>) {
        new.entity.filter(|entity| !entity.is_switched_off()).inspect(|entity| self.fillings.note(entity.contents));
        let slots = self.slots.as_mut();
        if let Some(slot) = slots.get_mut(index) {
            let old = core::mem::replace(slot, Slot { row: slot.row, ..*new });
            self.layout.update(slots, index, &old.bounds, &new.bounds);
        }
    }
}
