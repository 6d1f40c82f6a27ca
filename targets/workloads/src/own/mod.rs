//! The workloads of `cargo xtask measure`: a game's own level, and the rows of its own table.
//!
//! The xtask writes the rows as words, in the order in which each function here takes them. It works out the same
//! checksum on the host, so a slip on either side shows.

pub mod hull;
pub mod sector;
pub mod tile;

use crate::Job;
use hulltrace::baked::BakedError;
use hulltrace::saved::{Save, State};
use hulltrace::{Fixed, FixedUnit, Scalar};

const JOB: Job = Job { workload: "own", map: "own", plain: false };

/// The level and the rows. Both lie in ROM.
#[derive(Clone, Copy)]
pub struct Scene {
    /// The baked level.
    pub level: &'static [u8],
    /// Little-endian words.
    pub rows: &'static [u8],
}

impl Scene {
    /// Takes the next words of the rows, if there are any.
    fn take<const N: usize>(&mut self) -> Option<[u32; N]> {
        let words: &[[u8; 4]; N] = self.rows.as_chunks().0.first_chunk()?;
        self.rows = self.rows.get(N * 4..)?;
        Some(words.map(u32::from_le_bytes))
    }

    /// Takes the saved state of a mover.
    #[inline(never)]
    fn take_state<T: Save>(&mut self) -> Result<T, Error> {
        self.take::<{ State::MAX_BODY_WORDS }>().and_then(|body| T::from_body(&body)).ok_or(Error::Row)
    }
}

/// Why a workload stopped. The host has been through the same level and rows, so each is a fault of ours.
#[derive(Debug)]
#[cfg_attr(not(target_family = "wasm"), derive(defmt::Format))]
pub enum Error {
    /// The level was refused.
    Baked(BakedError),
    /// Its entities, things or state did not fit.
    Storage,
    /// A constant of movement was refused.
    Constant,
    /// A row was refused.
    Row,
}

/// The type of a constant of movement.
pub trait Constant: Sized {
    /// The nearest value, if the type can hold it.
    fn nearest(value: f64) -> Option<Self>;
}

impl Constant for f32 {
    fn nearest(value: f64) -> Option<Self> {
        Self::from_f64(value)
    }
}

impl Constant for Fixed {
    fn nearest(value: f64) -> Option<Self> {
        Self::from_f64(value)
    }
}

impl Constant for FixedUnit {
    fn nearest(value: f64) -> Option<Self> {
        Fixed::unit_from_f64(value)
    }
}

macro_rules! whole_constants {
    ($($type:ty),+) => {$(
        impl Constant for $type {
            fn nearest(value: f64) -> Option<Self> {
                (value as i64).try_into().ok()
            }
        }
    )+};
}
whole_constants!(u8, u16, i16, u32, i32);

/// A `&'static mut [$type]` of `$count` copies of `$empty`. On the GBA it is in IWRAM if it takes at most 4 KB, and
/// otherwise in EWRAM. It must be reached only once.
#[macro_export]
macro_rules! storage {
    ($type:ty, $empty:expr, $count:expr) => {{
        use core::mem::MaybeUninit;
        const IS_SMALL: bool = size_of::<[$type; $count]>() <= 4096;
        static mut SMALL: [MaybeUninit<$type>; if IS_SMALL { $count } else { 0 }] = [MaybeUninit::uninit(); _];
        #[cfg_attr(target_arch = "arm", unsafe(link_section = ".bss.storage"))]
        static mut LARGE: [MaybeUninit<$type>; if IS_SMALL { 0 } else { $count }] = [MaybeUninit::uninit(); _];

        let first: *mut $type = if IS_SMALL { (&raw mut SMALL).cast() } else { (&raw mut LARGE).cast() };
        // SAFETY: the chosen array has room for `$count`, each is written before the slice is made, and nothing
        // else can name the array.
        unsafe {
            (0..$count).for_each(|index: usize| first.add(index).write($empty));
            core::slice::from_raw_parts_mut(first, $count)
        }
    }};
}
