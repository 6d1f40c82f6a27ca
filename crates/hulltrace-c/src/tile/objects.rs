//! The objects of a tile level.

use super::TileBox;
use crate::objects::{self, ObjectInfo, Objects};
use crate::pointer::output;
use crate::status::{Status, status};
use core::ffi::c_void;

/// A Tiled object or an LDtk entity, in units.
#[repr(C)]
pub struct TileMapObject {
    /// What objects in every kind of level have, such as a name and a class.
    pub info: ObjectInfo,
    /// The x and y of the middle of its bottom edge.
    pub feet: [i32; 2],
    /// 1 if it faces east, and -1 if it faces west.
    pub facing: i32,
    /// Its clockwise turn, in degrees from 0 to 360.
    pub rotation: i32,
    /// The box that it takes up. With no size, it is the one unit at its feet.
    pub bounds: TileBox,
    pub reserved: [u32; 4],
}

/// Checks the objects of a baked tile level. A level that was baked without them has none.
///
/// `baked` is aligned to 4 and is read in place. It may not move or be written to while `objects` is in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_objects_open(
    baked: *const c_void,
    baked_size: usize,
    objects: *mut Objects,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { objects::open::<i32>(baked, baked_size, objects) })
}

/// Fills `object` with the object at this index, from 0, among those that `ht_tile_objects_open` opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_map_object(objects: *const Objects, index: u32, object: *mut TileMapObject) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let ((found, info), object) = unsafe { (objects::object::<i32>(objects, index)?, output(object)?) };
        let [x, y, _] = found.origin();
        let [_, yaw, rotation] = found.angles();
        let facing = if yaw == 0 { 1 } else { -1 };
        object.write(TileMapObject {
            info,
            feet: [x, y],
            facing,
            rotation,
            bounds: found.rect().into(),
            reserved: [0; _],
        });
        Ok(())
    })
}
