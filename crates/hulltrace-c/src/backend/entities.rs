//! Adding, changing and removing a world's entities.

use super::Scalar;
use super::world::HullWorld;
use crate::common::*;
use crate::pointer::{in_out, input, optional, output};
use crate::status::{Status, status};
use hulltrace::Aabb;
use hulltrace::hull::{Contents, Entity, EntityId};

/// A brush model or a box, placed in the world.
#[repr(C)]
pub struct HullEntity {
    /// Any of HT_ENTITY_*.
    pub flags: u32,
    /// The number of a brush model in the map. A box ignores it.
    pub model: u32,
    /// The lowest corner of a box, about the origin. A brush model ignores it.
    pub min: [Scalar; 3],
    /// The highest corner of a box, about the origin. A brush model ignores it.
    pub max: [Scalar; 3],
    /// The entity's origin, in world space.
    pub origin: [Scalar; 3],
    /// Pitch, yaw and roll in degrees. Boxes never turn.
    pub angles: [Scalar; 3],
    /// One of HT_CONTENTS_*, or 0 for solid. Unless it is solid, the entity blocks nothing.
    pub contents: i32,
    /// Any of HT_TAG_*, by which a query can skip the entity.
    pub tags: u32,
    pub reserved: [u32; 4],
}

/// What C can ask about an entity and the core does not give back.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) id: EntityId,
    corners: [[Scalar; 3]; 2],
}

/// Adds an entity under the lowest free id. Lower ids are tested first and win ties.
#[unsafe(export_name = symbol!("hull_entity_add"))]
pub unsafe extern "C" fn hull_entity_add(world: *mut HullWorld, entity: *const HullEntity, id: *mut Body) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, entity, id) = unsafe { (in_out(world)?, input(entity)?, output(id)?) };
        id.write(world.add(entity.to_core()?, [entity.min, entity.max])?);
        Ok(())
    })
}

/// Reads an entity, whether the map's own or an added one.
#[unsafe(export_name = symbol!("hull_entity_get"))]
pub unsafe extern "C" fn hull_entity_get(world: *const HullWorld, id: Body, entity: *mut HullEntity) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, entity) = unsafe { (input(world)?, output(entity)?) };
        let Record { id, corners: [min, max] } = *world.record(id)?;
        let found = world.entities.get(id).ok_or(Status::NoSuchEntity)?;
        entity.write(HullEntity {
            flags: flag(found.model().is_none(), HT_ENTITY_BOX),
            model: found.model().unwrap_or(HT_NO_INDEX),
            min,
            max,
            origin: found.origin(),
            angles: found.angles(),
            contents: found.contents().code(),
            tags: tags_to_c(found.tags()),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Replaces an entity. It keeps its id.
#[unsafe(export_name = symbol!("hull_entity_set"))]
pub unsafe extern "C" fn hull_entity_set(world: *mut HullWorld, id: Body, entity: *const HullEntity) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, entity) = unsafe { (in_out(world)?, input(entity)?) };
        let id = world.record(id)?.id;
        world.entities.set(&world.level, id, entity.to_core()?)?;
        world.note(id, Some(Record { id, corners: [entity.min, entity.max] }));
        Ok(())
    })
}

/// Moves an entity, and turns it unless `angles` is null. It pushes no player out of the way.
/// cbindgen:ptrs-as-arrays=[[origin;3], [angles;3]]
#[unsafe(export_name = symbol!("hull_entity_move"))]
pub unsafe extern "C" fn hull_entity_move(
    world: *mut HullWorld,
    id: Body,
    origin: *const Scalar,
    angles: *const Scalar,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, &origin, angles) =
            unsafe { (in_out(world)?, input(origin.cast())?, optional(input(angles.cast()))?) };
        let id = world.record(id)?.id;
        let old = world.entities.get(id).ok_or(Status::NoSuchEntity)?;
        let moved = old.with_origin(origin).with_angles(angles.copied().unwrap_or(old.angles()));
        Ok(world.entities.set(&world.level, id, moved)?)
    })
}

/// Takes an entity out and frees its id. Other ids do not change.
#[unsafe(export_name = symbol!("hull_entity_remove"))]
pub unsafe extern "C" fn hull_entity_remove(world: *mut HullWorld, id: Body) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let world = unsafe { in_out(world)? };
        let id = world.record(id)?.id;
        world.entities.remove(id);
        world.note(id, None);
        Ok(())
    })
}

impl HullEntity {
    fn to_core(&self) -> Result<Entity<Scalar>, Status> {
        check_flags(self.flags, HT_ENTITY_BOX)?;
        let shape = match self.flags & HT_ENTITY_BOX {
            0 => Entity::brush(self.model),
            _ => Entity::from_box(Aabb { min: self.min, max: self.max }),
        };
        let contents = match self.contents {
            0 => Contents::SOLID,
            code => Contents::from_code(code).ok_or(Status::BadContents)?,
        };
        let placed = shape.with_origin(self.origin).with_angles(self.angles);
        Ok(placed.with_contents(contents).with_tags(tags_from_c(self.tags)?))
    }
}

impl HullWorld {
    pub(super) fn add(&mut self, entity: Entity<Scalar>, corners: [[Scalar; 3]; 2]) -> Result<Body, Status> {
        let id = self.entities.insert(&self.level, entity)?;
        self.note(id, Some(Record { id, corners }));
        Ok(entity_to_c(id))
    }

    pub(super) fn record(&self, id: Body) -> Result<&Record, Status> {
        self.records.get(id.wrapping_sub(1) as usize).and_then(Option::as_ref).ok_or(Status::NoSuchEntity)
    }

    fn note(&mut self, id: EntityId, record: Option<Record>) {
        if let Some(place) = self.records.get_mut(id.index()) {
            *place = record;
        }
    }
}
