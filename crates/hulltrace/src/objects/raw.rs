//! The records of a level's objects, which `hulltrace-maps` writes. Not part of the stable API; the format itself is,
//! and `docs/objects.md` describes it.

use crate::records::Word;
use crate::scalar::Scalar;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The tags of the baked sections. A level has all four or none.
pub mod section {
    pub const OBJECTS: [u8; 4] = *b"OBJS";
    pub const KEYS: [u8; 4] = *b"OKEY";
    pub const TEXT: [u8; 4] = *b"OTXT";
    pub const SPAWN_POINTS: [u8; 4] = *b"OSPN";
}

/// One object. Its class and name are offsets into the text.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Record {
    pub class: Word,
    pub name: Word,
    pub id: Word,
    pub flags: Word,
    pub model: Word,
    pub first_key: Word,
    pub key_count: Word,
    pub origin: [Word; 3],
    pub angles: [Word; 3],
    pub min: [Word; 3],
    pub max: [Word; 3],
}

impl Record {
    pub const SPAWN_POINT: u32 = 1;
    pub const NOT_IN_MODE: u32 = 2;
    pub const HAS_MODEL: u32 = 4;
}

/// A key and its value, as offsets into the text.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Key {
    pub name: Word,
    pub value: Word,
}

/// The borrowed tables of a level's objects, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    pub objects: &'a [Record],
    pub keys: &'a [Key],
    /// Strings, each ended by a NUL so that C can use it where it lies.
    pub text: &'a str,
    /// The index of the object behind each of the level's spawn points.
    pub spawn_points: &'a [Word],
}

impl<'a> Parts<'a> {
    pub const EMPTY: Self = Self { objects: &[], keys: &[], text: "", spawn_points: &[] };

    /// Whether every index and offset is in range, every string has its NUL, and every number is finite.
    pub fn is_sound<N: Stored>(&self) -> bool {
        let is_string = |offset: Word| self.text.get(offset.get() as usize..).is_some_and(|rest| !rest.is_empty());
        let is_sound_object = |record: &Record| {
            let vectors = [&record.origin, &record.angles, &record.min, &record.max];
            is_string(record.class)
                && is_string(record.name)
                && self.keys_of(record).is_some()
                && vectors.into_iter().flatten().all(|&word| N::is_finite_word(word))
        };
        self.text.as_bytes().last().is_none_or(|&last| last == 0)
            && self.objects.iter().all(is_sound_object)
            && self.keys.iter().all(|key| is_string(key.name) && is_string(key.value))
            && self.spawn_points.iter().all(|index| (index.get() as usize) < self.objects.len())
    }

    pub(super) fn keys_of(&self, record: &Record) -> Option<&'a [Key]> {
        self.keys.get(record.first_key.get() as usize..)?.get(..record.key_count.get() as usize)
    }
}

/// The string that starts at an offset, without its NUL.
pub(super) fn text_at(text: &str, offset: Word) -> &str {
    let string = || {
        let rest = text.get(offset.get() as usize..)?;
        rest.get(..rest.bytes().position(|byte| byte == 0)?)
    };
    string().unwrap_or_default()
}

/// How a [`Coordinate`](super::Coordinate) is kept in a word.
pub trait Stored: Sized + sealed::Sealed {
    /// The tag of the backend in a baked file's header, or `None` for the units of a tile level.
    #[doc(hidden)]
    fn backend() -> Option<[u8; 4]>;
    #[doc(hidden)]
    fn from_stored(word: Word) -> Self;
    /// The word of the nearest value that the type holds, or of 0 for NaN.
    #[doc(hidden)]
    fn nearest_word(value: f64) -> Word;
    #[doc(hidden)]
    fn is_finite_word(word: Word) -> bool;
}

impl<S: Scalar> Stored for S {
    fn backend() -> Option<[u8; 4]> {
        Some(crate::baked::raw::scalar_tag::<S>())
    }

    fn from_stored(word: Word) -> Self {
        S::from_word(word.get())
    }

    fn nearest_word(value: f64) -> Word {
        let limit = if S::FLOAT { f64::from(f32::MAX) } else { f64::from(i16::MAX) };
        Word::new(S::from_f64(value.max(-limit).min(limit)).filter(|_| !value.is_nan()).unwrap_or_default().to_word())
    }

    fn is_finite_word(word: Word) -> bool {
        const EXPONENT: u32 = 0x7F80_0000;
        !S::FLOAT || word.get() & EXPONENT != EXPONENT
    }
}

impl Stored for i32 {
    fn backend() -> Option<[u8; 4]> {
        None
    }

    fn from_stored(word: Word) -> Self {
        word.signed()
    }

    fn nearest_word(value: f64) -> Word {
        Word::from_signed(libm::round(value) as i32)
    }

    fn is_finite_word(_: Word) -> bool {
        true
    }
}

mod sealed {
    pub trait Sealed {}

    impl<S: super::Scalar> Sealed for S {}
    impl Sealed for i32 {}
}
