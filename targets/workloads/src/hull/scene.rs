//! A baked level, checked and with its entities placed.

use super::inputs::{DEPTH, SLOTS};
use hulltrace::Scalar;
use hulltrace::baked::{Baked, BakedError};
use hulltrace::hull::{self, Entities, Entity, EntityError, EntityId, Level, QueryError, Slot};
use hulltrace::mechanism::StateError;
use hulltrace::movement::MoveError;

/// A world with just enough stack for the level.
pub type World<'a, S> = hull::World<'a, S, DEPTH>;

/// The storage for a [`Scene`]'s entities.
type Slots<S> = [Slot<S>; SLOTS];

/// A level and its entities.
pub struct Scene<'a, S: Scalar> {
    level: Level<'a, S, DEPTH>,
    entities: Entities<S, &'a mut [Slot<S>]>,
}

impl<'a, S: Scalar> Scene<'a, S> {
    /// Storage to pass to [`Self::load`]. It is too large to be moved about on a small stack.
    pub const EMPTY_SLOTS: Slots<S> = [Slot::EMPTY; SLOTS];

    /// Checks a baked level and places its entities.
    #[inline(never)]
    pub fn load(bytes: &'a [u8], slots: &'a mut Slots<S>) -> Result<Self, Error> {
        let baked = Baked::new(bytes)?;
        let level = baked.hull_level::<S, DEPTH>()?;
        let mut entities = Entities::new(&level, slots.as_mut_slice());
        for entity in baked.entities::<S>() {
            entities.insert(&level, entity)?;
        }
        Ok(Self { level, entities })
    }

    /// Places one more entity.
    pub fn insert(&mut self, entity: Entity<S>) -> Result<EntityId, Error> {
        Ok(self.entities.insert(&self.level, entity)?)
    }

    /// The world to query.
    pub fn world(&self) -> World<'_, S> {
        World::new(&self.level).with_entities(&self.entities)
    }
}

/// Why a workload stopped.
#[derive(Debug)]
#[cfg_attr(not(target_family = "wasm"), derive(defmt::Format))]
pub enum Error {
    /// The level was refused.
    Baked(BakedError),
    /// An entity was refused.
    Entity(EntityError),
    /// The mechanisms' state has too little room.
    Mechanisms(StateError),
    /// A query was refused.
    Query(QueryError),
    /// A frame was refused.
    Move(MoveError),
    /// The workload never met what it is there to measure.
    Missed,
}

impl From<BakedError> for Error {
    fn from(cause: BakedError) -> Self {
        Self::Baked(cause)
    }
}

impl From<EntityError> for Error {
    fn from(cause: EntityError) -> Self {
        Self::Entity(cause)
    }
}

impl From<QueryError> for Error {
    fn from(cause: QueryError) -> Self {
        Self::Query(cause)
    }
}

impl From<MoveError> for Error {
    fn from(cause: MoveError) -> Self {
        Self::Move(cause)
    }
}
