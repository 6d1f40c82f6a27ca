//! Asking for memory before it is needed.
//!
//! A tick visits the movers by their place in the level, which is not their order in memory, and a thousand of them are
//! more than a processor's nearer caches hold.

/// The bytes that a processor loads at a time.
const LINE: usize = 64;

/// Starts loading a value into the processor's cache, and does not wait for it.
#[inline]
pub(crate) fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..size_of::<T>().div_ceil(LINE) {
        prefetch_line(start.wrapping_add(line * LINE));
    }
    prefetch_line(start.wrapping_add(size_of::<T>().saturating_sub(1)));
}

/// Starts loading the line of memory that holds an address. It does nothing except on x86-64.
#[inline]
pub(crate) fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has this instruction. It reads no value, and faults at no address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
