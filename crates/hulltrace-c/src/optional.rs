//! Profiles that a program can leave out of its link.
//!
//! A profile is a number at run time, so the linker cannot tell which ones a program uses. Each that has much code of
//! its own is therefore reached only through an exported pointer. A kit makes those symbols weak, and the header's
//! `HT_LEAVE_OUT` replaces one with a null pointer, after which nothing refers to that code.

use crate::status::Status;

/// Reads one of those pointers, unless the program has left its profile out.
#[inline(always)]
pub(crate) fn linked<F: Copy>(pointer: &'static Option<F>) -> Result<F, Status> {
    // SAFETY: this is a reference. The read is volatile since the linker may replace what the compiler saw there.
    unsafe { core::ptr::read_volatile(pointer) }.ok_or(Status::BadProfile)
}
