//! A level's objects: what the functions of each number type share.

use crate::common::{HT_NO_INDEX, flag};
use crate::opaque::{self, Opaque};
use crate::pointer::{check, inputs, offer, optional, output};
use crate::status::{Status, status};
use core::ffi::{c_char, c_void};
use hulltrace::baked::Baked;
use hulltrace::objects::raw::Parts;
use hulltrace::objects::{self, Coordinate};

/// An object's flag: the object is one of the level's spawn points.
pub const HT_OBJECT_SPAWN_POINT: u32 = 1;
/// An object's flag: the game does not have the object in the mode or skill that the level was baked for.
pub const HT_OBJECT_NOT_IN_MODE: u32 = 2;

/// The checked objects of a baked level: its entities, things or editor's objects. It points into the baked bytes,
/// may be copied, and needs no closing.
#[repr(C)]
pub struct Objects {
    pub opaque: [usize; 12],
}

/// What an object is, in any kind of level. Its strings are UTF-8, end in a NUL and lie in the baked bytes.
#[repr(C)]
pub struct ObjectInfo {
    /// An entity's classname, a Doom thing's type in decimal, a Tiled object's class or an LDtk entity's identifier.
    pub class_name: *const c_char,
    /// An entity's targetname, a Doom thing's ID in decimal, a Tiled object's name or an LDtk entity's iid.
    pub name: *const c_char,
    /// Tiled's object ID, and in the other formats its index in the file.
    pub id: u32,
    /// Any of HT_OBJECT_*.
    pub flags: u32,
    /// The brush model of a brush entity, or HT_NO_INDEX.
    pub model: u32,
    /// The number of keys that the object has.
    pub key_count: u32,
    pub reserved: [u32; 4],
}

/// What an `Objects` holds.
#[derive(Clone, Copy)]
pub(crate) struct OpenObjects {
    parts: Parts<'static>,
    /// The tag of its number type.
    backend: Option<[u8; 4]>,
}

impl Opaque for Objects {
    type Value = OpenObjects;
    const SEAL: u32 = u32::from_le_bytes(*b"OBJS");
}

/// Sets `count` to the number of objects in a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_objects_count(objects: *const Objects, count: *mut u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (objects, count) = unsafe { (without_numbers(objects)?, output(count)?) };
        count.write(objects.len() as u32);
        Ok(())
    })
}

/// Sets `index` to the index of the object behind the level's spawn point with this number, from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_objects_spawn_point(objects: *const Objects, number: u32, index: *mut u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (objects, index) = unsafe { (without_numbers(objects)?, output(index)?) };
        index.write(objects.parts().spawn_points.get(number as usize).ok_or(Status::NoSuchSpawnPoint)?.get());
        Ok(())
    })
}

/// Reads the key with this number, from 0, of the object at `index`. Either of `name` and `value` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_object_key(
    objects: *const Objects,
    index: u32,
    number: u32,
    name: *mut *const c_char,
    value: *mut *const c_char,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (objects, name, value) =
            unsafe { (without_numbers(objects)?, optional(output(name))?, optional(output(value))?) };
        let object = objects.get(index as usize).ok_or(Status::NoSuchObject)?;
        let (found_name, found_value) = object.keys().nth(number as usize).ok_or(Status::NoSuchKey)?;
        offer(name, c_string(&objects, found_name));
        offer(value, c_string(&objects, found_value));
        Ok(())
    })
}

/// Finds the value of the key called `name` in the object at `index`. The last of several counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_object_value(
    objects: *const Objects,
    index: u32,
    name: *const c_char,
    value: *mut *const c_char,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (objects, value) = unsafe { (without_numbers(objects)?, output(value)?) };
        check(name)?;
        let object = objects.get(index as usize).ok_or(Status::NoSuchObject)?;
        // SAFETY: `name` is not null, and by the pointer contract it is a string that ends in a NUL.
        let named = object.keys().filter(|(key, _)| unsafe { is_same_string(key, name) });
        let (_, found) = named.last().ok_or(Status::NoSuchKey)?;
        value.write(c_string(&objects, found));
        Ok(())
    })
}

/// Checks the objects of a baked level whose number type is `N`.
///
/// # Safety
///
/// The pointer contract, under which the bytes outlive every use of `objects`.
pub(crate) unsafe fn open<N: Coordinate>(
    baked: *const c_void,
    size: usize,
    objects: *mut Objects,
) -> Result<(), Status> {
    // SAFETY: the caller vouches for the bytes.
    let bytes = unsafe { inputs(baked.cast(), size)? };
    let parts = Baked::new(bytes)?.objects::<N>()?.parts();
    // SAFETY: the caller vouches for `objects`.
    unsafe { opaque::store(objects, OpenObjects { parts, backend: N::backend() }) }
}

/// The object at an index, among objects that were opened for the number type `N`.
///
/// # Safety
///
/// The pointer contract.
pub(crate) unsafe fn object<N: Coordinate>(
    objects: *const Objects,
    index: u32,
) -> Result<(objects::Object<'static, N>, ObjectInfo), Status> {
    // SAFETY: the caller vouches for `objects`.
    let open = unsafe { opaque::value(objects)? };
    if open.backend != N::backend() {
        return Err(Status::WrongBackend);
    }
    let objects = objects::Objects::from_parts(open.parts);
    let object = objects.get(index as usize).ok_or(Status::NoSuchObject)?;
    let info = ObjectInfo {
        class_name: c_string(&objects, object.class()),
        name: c_string(&objects, object.name()),
        id: object.id(),
        flags: flag(object.is_spawn_point(), HT_OBJECT_SPAWN_POINT) | flag(!object.is_in_mode(), HT_OBJECT_NOT_IN_MODE),
        model: object.model().unwrap_or(HT_NO_INDEX),
        key_count: object.keys().len() as u32,
        reserved: [0; _],
    };
    Ok((object, info))
}

/// A view that serves for the text of objects of any number type.
///
/// # Safety
///
/// The pointer contract.
unsafe fn without_numbers(objects: *const Objects) -> Result<objects::Objects<'static, i32>, Status> {
    // SAFETY: the caller vouches for `objects`.
    unsafe { opaque::value(objects).map(|open| objects::Objects::from_parts(open.parts)) }
}

/// A pointer to one of the objects' strings that may also be used to read the NUL after it.
fn c_string<N: Coordinate>(objects: &objects::Objects<'_, N>, string: &str) -> *const c_char {
    objects.parts().text.as_ptr().with_addr(string.as_ptr().addr()).cast()
}

/// Compares without `strlen`, which a program with no C library lacks.
///
/// # Safety
///
/// `theirs` points to a string that ends in a NUL.
unsafe fn is_same_string(ours: &str, theirs: *const c_char) -> bool {
    // SAFETY: `ours` holds no NUL, so the comparison stops at the NUL of `theirs` or before it.
    ours.bytes().chain([0]).enumerate().all(|(at, byte)| unsafe { theirs.cast::<u8>().add(at).read() } == byte)
}
