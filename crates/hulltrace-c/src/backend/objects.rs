//! The objects of a hull or sector level.

use super::Scalar;
use crate::objects::{self, ObjectInfo, Objects};
use crate::pointer::output;
use crate::status::{Status, status};
use core::ffi::c_void;

/// An entity of a hull level or a thing of a sector level, where its map places it.
#[repr(C)]
pub struct Object {
    /// The object's class, name and flags.
    pub info: ObjectInfo,
    /// An entity's origin, or a thing's feet.
    pub origin: [Scalar; 3],
    /// Pitch, yaw and roll, in degrees from 0 to 360. A yaw of 0 faces +x, and 90 faces +y.
    pub angles: [Scalar; 3],
    /// The lowest corner of the box that the object takes up, in world space. With no size, this is the origin.
    pub min: [Scalar; 3],
    /// The highest corner of the box that the object takes up, in world space.
    pub max: [Scalar; 3],
    pub reserved: [u32; 4],
}

/// Checks the objects of a baked hull or sector level. A level that was baked without them has none.
///
/// `baked` is aligned to 4 and is read in place. It may not move or be written to while `objects` is in use.
#[unsafe(export_name = symbol!("objects_open"))]
pub unsafe extern "C" fn objects_open(baked: *const c_void, baked_size: usize, objects: *mut Objects) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { objects::open::<Scalar>(baked, baked_size, objects) })
}

/// Reads the object at this index, from 0, of a hull or sector level.
#[unsafe(export_name = symbol!("object"))]
pub unsafe extern "C" fn object(objects: *const Objects, index: u32, object: *mut Object) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let ((found, info), object) = unsafe { (objects::object::<Scalar>(objects, index)?, output(object)?) };
        let hulltrace::Aabb { min, max } = found.bounds();
        object.write(Object { info, origin: found.origin(), angles: found.angles(), min, max, reserved: [0; _] });
        Ok(())
    })
}
