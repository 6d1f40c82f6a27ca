//! The sections of a baked hull level.

use super::raw::{self, EntityRecord, SpawnRecord};
use super::{Baked, BakedError, SpawnPoint};
use crate::geometry::in_range;
use crate::hull::raw::{Parts, Word, vector};
use crate::hull::{Contents, Entity, Level, Tags};
use crate::scalar::Scalar;

impl<'a> Baked<'a> {
    /// The level, if the file holds a hull level for backend `S` whose trees are at most `DEPTH` deep.
    /// This reads every node, so keep the result.
    pub fn hull_level<S: Scalar, const DEPTH: usize>(&self) -> Result<Level<'a, S, DEPTH>, BakedError> {
        self.expect::<S>(raw::HULL_KIND)?;
        let &[flags, own_nodes] = self.section::<Word>(raw::INFO)?.first_chunk().ok_or(BakedError::BadSection)?;
        let flags = flags.get();
        let parts = Parts {
            nodes: self.section(raw::NODES)?,
            own_nodes: own_nodes.get() as usize,
            models: self.section(raw::MODELS)?,
            cells: self.section(raw::CELLS)?,
            odd_planes: self.section(raw::ODD_PLANES)?,
            quake_boxes: flags & raw::QUAKE_BOXES != 0,
            has_crouch_hull: flags & raw::CROUCH_HULL != 0,
        };
        let placeable = |record: &EntityRecord| {
            (record.model.get() as usize) < parts.models.len()
                && record.contents.signed() < 0
                && in_range(vector::<S>(record.origin))
        };
        if !self.section(raw::ENTITIES)?.iter().all(placeable) {
            return Err(BakedError::BadSection);
        }
        self.section::<SpawnRecord>(raw::SPAWN_POINTS)?;
        Level::from_parts(parts).map_err(BakedError::Level)
    }

    /// The brush entities of a hull level, in the order to insert them into
    /// [`Entities`](crate::hull::Entities). There are none if [`Baked::hull_level`] refuses the backend.
    pub fn entities<S: Scalar>(&self) -> impl ExactSizeIterator<Item = Entity<S>> + use<'a, S> {
        self.entity_records::<S>().iter().map(|record| {
            Entity::brush(record.model.get())
                .with_origin(vector(record.origin))
                .with_contents(Contents::from_code(record.contents.signed()).unwrap_or(Contents::SOLID))
                .with_tags(if record.flags.get() & 1 == 0 { Tags::NONE } else { Tags::SEE_THROUGH })
        })
    }

    #[doc(hidden)]
    pub fn entity_records<S: Scalar>(&self) -> &'a [EntityRecord] {
        self.expect::<S>(raw::HULL_KIND).and_then(|()| self.section(raw::ENTITIES)).unwrap_or_default()
    }

    /// The level's spawn points. There are none if [`Baked::hull_level`] refuses the backend.
    pub fn spawn_points<S: Scalar>(&self) -> impl ExactSizeIterator<Item = SpawnPoint<S>> + use<'a, S> {
        let records: &[SpawnRecord] =
            self.expect::<S>(raw::HULL_KIND).and_then(|()| self.section(raw::SPAWN_POINTS)).unwrap_or_default();
        records.iter().map(|record| SpawnPoint::new(vector(record.origin), S::from_word(record.yaw.get())))
    }
}
