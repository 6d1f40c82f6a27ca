//! The sections of a baked hull level.

use super::raw::{self, EntityRecord, ShapeRecord, SpawnRecord};
use super::{Baked, BakedError, SpawnPoint};
use crate::geometry::{Aabb, in_range};
use crate::hull::raw::{Parts, Word, vector};
use crate::hull::{Contents, Entity, Level, Tags};
use crate::scalar::Scalar;

impl<'a> Baked<'a> {
    /// The level, if the file holds a hull level for backend `S` whose trees are at most `DEPTH` deep.
    /// Unless the file is trusted this reads every node, so keep the result.
    pub fn hull_level<S: Scalar, const DEPTH: usize>(&self) -> Result<Level<'a, S, DEPTH>, BakedError> {
        self.expect::<S>(raw::HULL_KIND)?;
        let &[flags, own_nodes] = self.section::<Word>(raw::INFO)?.first_chunk().ok_or(BakedError::BadSection)?;
        let flags = flags.get();
        let parts = Parts {
            nodes: self.section(raw::NODES)?,
            own_nodes: own_nodes.get() as usize,
            models: self.section(raw::MODELS)?,
            cells: self.section(raw::CELLS)?,
            columns: self.optional_section(raw::COLUMNS)?,
            odd_planes: self.section(raw::ODD_PLANES)?,
            quake_boxes: flags & raw::QUAKE_BOXES != 0,
            has_crouch_hull: flags & raw::CROUCH_HULL != 0,
        };
        if self.is_trusted {
            return Level::from_trusted_parts(parts, flags & raw::UNIT_NORMALS != 0).map_err(BakedError::Level);
        }
        let (entities, shapes) = (self.section(raw::ENTITIES)?, self.optional_section(raw::ENTITY_SHAPES)?);
        let is_placeable = |(place, record): (usize, &EntityRecord)| {
            let entity = entity::<S>(record, shapes.get(place));
            let has_shape = match entity.aabb() {
                Some(aabb) => aabb.is_valid(),
                None => (record.model.get() as usize) < parts.models.len(),
            };
            has_shape && record.contents.signed() < 0 && in_range(entity.origin()) && in_range(entity.angles())
        };
        if !entities.iter().enumerate().all(is_placeable) {
            return Err(BakedError::BadSection);
        }
        self.section::<SpawnRecord>(raw::SPAWN_POINTS)?;
        Level::from_parts(parts).map_err(BakedError::Level)
    }

    /// The entities of a hull level as they spawn, in the order to insert them into
    /// [`Entities`](crate::hull::Entities). There are none if [`Baked::hull_level`] refuses the backend.
    pub fn entities<S: Scalar>(&self) -> impl ExactSizeIterator<Item = Entity<S>> + use<'a, S> {
        let shapes = self.optional_section(raw::ENTITY_SHAPES).unwrap_or_default();
        self.entity_records::<S>().iter().enumerate().map(move |(place, record)| entity(record, shapes.get(place)))
    }

    /// The word of a hull level's [`raw::INFO`] that says how its entities were placed.
    #[doc(hidden)]
    pub fn placement_code(&self) -> u32 {
        self.section::<Word>(raw::INFO).ok().and_then(|info| info.get(2)).map_or(0, |code| code.get())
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

fn entity<S: Scalar>(record: &EntityRecord, shape: Option<&ShapeRecord>) -> Entity<S> {
    let has = |flag| record.flags.get() & flag != 0;
    let ShapeRecord { angles, corners: [min, max] } = shape.copied().unwrap_or_default();
    let entity = if has(EntityRecord::BOX) {
        Entity::from_box(Aabb { min: vector(min), max: vector(max) })
    } else {
        Entity::brush(record.model.get())
    };
    let entity = entity
        .with_origin(vector(record.origin))
        .with_angles(vector(angles))
        .with_contents(Contents::from_code(record.contents.signed()).unwrap_or(Contents::SOLID))
        .with_tags(if has(EntityRecord::SEE_THROUGH) { Tags::SEE_THROUGH } else { Tags::NONE });
    if has(EntityRecord::SWITCHED_OFF) { entity.switched_off() } else { entity }
}
