//! Adding, changing and removing a sector world's things.

use super::super::Scalar;
use super::SectorWorld;
use crate::common::{tags_from_c, tags_to_c};
use crate::pointer::{in_out, input, output};
use crate::sector::{thing_from_c, thing_to_c};
use crate::status::{Status, status};
use hulltrace::sector::{Size, Thing};

/// A solid upright box in a sector level, such as a player, a monster or a barrel.
#[repr(C)]
pub struct SectorThing {
    /// The middle of the thing's underside.
    pub origin: [Scalar; 3],
    /// Half of the thing's width.
    pub radius: Scalar,
    pub height: Scalar,
    /// Any of HT_TAG_*, by which a query can skip the thing.
    pub tags: u32,
    pub reserved: [u32; 4],
}

impl SectorThing {
    fn to_core(&self) -> Result<Thing<Scalar>, Status> {
        Ok(Thing::new(Size::new(self.radius, self.height), self.origin).with_tags(tags_from_c(self.tags)?))
    }
}

/// Adds a thing to a sector world and writes its id, which is the lowest that is free. Ids count from 1.
#[unsafe(export_name = symbol!("sector_thing_add"))]
pub unsafe extern "C" fn sector_thing_add(world: *mut SectorWorld, thing: *const SectorThing, id: *mut u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, thing, id) = unsafe { (in_out(world)?, input(thing)?, output(id)?) };
        id.write(thing_to_c(world.things.insert(thing.to_core()?)?));
        Ok(())
    })
}

/// Reads the thing with this id, as it is now. A door or a lift may have moved it since it was set.
#[unsafe(export_name = symbol!("sector_thing_get"))]
pub unsafe extern "C" fn sector_thing_get(world: *const SectorWorld, id: u32, thing: *mut SectorThing) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, thing) = unsafe { (input(world)?, output(thing)?) };
        let found = world.things.get(thing_from_c(id)).ok_or(Status::NoSuchEntity)?;
        let (Size { radius, height }, tags) = (found.size(), tags_to_c(found.tags()));
        thing.write(SectorThing { origin: found.origin(), radius, height, tags, reserved: [0; _] });
        Ok(())
    })
}

/// Replaces a thing, to move or resize it. It keeps its id.
#[unsafe(export_name = symbol!("sector_thing_set"))]
pub unsafe extern "C" fn sector_thing_set(world: *mut SectorWorld, id: u32, thing: *const SectorThing) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, thing) = unsafe { (in_out(world)?, input(thing)?) };
        Ok(world.things.set(thing_from_c(id), thing.to_core()?)?)
    })
}

/// Removes a thing from a sector world and frees its id. Other ids do not change.
#[unsafe(export_name = symbol!("sector_thing_remove"))]
pub unsafe extern "C" fn sector_thing_remove(world: *mut SectorWorld, id: u32) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { in_out(world)? }.things.remove(thing_from_c(id)).map(drop).ok_or(Status::NoSuchEntity))
}
