//! An entity that takes part in collision.

use super::MapEntity;
use crate::Error;
use hulltrace::hull::{Entity, EntityError, Tags};
use hulltrace::{Aabb, Scalar};

/// A map's brush entity or box, and its place in the order of spawning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush<S> {
    pub(crate) entity: Entity<S>,
    pub(crate) spawned: u32,
}

impl<S: Scalar> Brush<S> {
    /// The brush model of the map's entity with number `spawned`: solid, unturned and at its `origin`.
    pub(super) fn of_model(source: &MapEntity, spawned: usize, model_count: usize) -> Result<Self, Error> {
        let model = source.model().unwrap_or_default();
        if model as usize >= model_count {
            return Err(Error::damaged(source.place(), EntityError::NoSuchModel(model)));
        }
        let origin = source.origin_in().ok_or_else(|| {
            let cause = format!("its origin {:?} is outside the {} range of ±{}", source.origin(), S::NAME, S::RANGE);
            Error::too_large(source.place(), cause)
        })?;
        let tags = if source.number("rendermode") == 0.0 { Tags::NONE } else { Tags::SEE_THROUGH };
        Ok(Self { entity: Entity::brush(model).with_origin(origin).with_tags(tags), spawned: spawned as u32 })
    }

    pub(super) fn of_box(aabb: Aabb<S>, spawned: usize) -> Self {
        Self { entity: Entity::from_box(aabb), spawned: spawned as u32 }
    }
}
