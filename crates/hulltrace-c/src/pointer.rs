//! Checked references from the pointers that C passes.

use crate::status::Status;
use core::mem::MaybeUninit;

pub(crate) fn check<T>(pointer: *const T) -> Result<(), Status> {
    if pointer.is_null() {
        Err(Status::NullPointer)
    } else if pointer.is_aligned() {
        Ok(())
    } else {
        Err(Status::Misaligned)
    }
}

/// # Safety
///
/// Unless null or misaligned, `pointer` is to a valid `T` that nothing writes during `'a`.
pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Result<&'a T, Status> {
    // SAFETY: `check` rules out null and misaligned pointers, and the caller vouches for any other.
    check(pointer).map(|()| unsafe { &*pointer })
}

/// # Safety
///
/// Unless null or misaligned, `pointer` is to a valid `T` that nothing else uses during `'a`.
pub(crate) unsafe fn in_out<'a, T>(pointer: *mut T) -> Result<&'a mut T, Status> {
    // SAFETY: `check` rules out null and misaligned pointers, and the caller vouches for any other.
    check(pointer).map(|()| unsafe { &mut *pointer })
}

/// # Safety
///
/// Unless null or misaligned, `pointer` is to room for a `T` that nothing else uses during `'a`.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>, Status> {
    // SAFETY: any bytes are a valid `MaybeUninit<T>`, which has the layout of `T`.
    unsafe { in_out(pointer.cast()) }
}

/// An array. One of no length may be null.
///
/// # Safety
///
/// As for [`input`], with `count` values.
pub(crate) unsafe fn inputs<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T], Status> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: `check` rules out null and misaligned pointers, and the caller vouches for the length.
    check(pointer).map(|()| unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// An array to change. One of no length may be null.
///
/// # Safety
///
/// As for [`in_out`], with `count` values.
pub(crate) unsafe fn in_outs<'a, T>(pointer: *mut T, count: usize) -> Result<&'a mut [T], Status> {
    // SAFETY: the caller vouches for the values, so the room for them is initialised.
    unsafe { outputs(pointer, count).map(|room| room.assume_init_mut()) }
}

/// Room for an array. One of no length may be null.
///
/// # Safety
///
/// As for [`output`], with `count` values.
pub(crate) unsafe fn outputs<'a, T>(pointer: *mut T, count: usize) -> Result<&'a mut [MaybeUninit<T>], Status> {
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: as in `inputs`, and any bytes are a valid `MaybeUninit<T>`.
    check(pointer).map(|()| unsafe { core::slice::from_raw_parts_mut(pointer.cast(), count) })
}

/// Lets an argument be null.
pub(crate) fn optional<T>(argument: Result<T, Status>) -> Result<Option<T>, Status> {
    match argument {
        Err(Status::NullPointer) => Ok(None),
        other => other.map(Some),
    }
}

/// Writes an optional output.
pub(crate) fn offer<T>(place: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(place) = place {
        place.write(value);
    }
}

/// Initialises an array.
pub(crate) fn filled<T: Copy>(room: &mut [MaybeUninit<T>], value: T) -> &mut [T] {
    room.fill(MaybeUninit::new(value));
    // SAFETY: every element has just been written.
    unsafe { room.assume_init_mut() }
}

/// Clears an output. The writes are volatile so that they do not become a call to the compiler's routine, which on a
/// small CPU takes three times as long.
///
/// # Safety
///
/// All zeros are a valid `T`.
#[inline(always)]
pub(crate) unsafe fn zeroed<T>(place: &mut MaybeUninit<T>) -> &mut T {
    const { assert!(align_of::<T>() >= align_of::<u32>()) };
    for word in 0..size_of::<T>() / size_of::<u32>() {
        // SAFETY: the word is aligned, and lies within the place.
        unsafe { place.as_mut_ptr().cast::<u32>().add(word).write_volatile(0) };
    }
    // SAFETY: a size is a multiple of the alignment, so every byte is now zero.
    unsafe { place.assume_init_mut() }
}
