//! What the stored tables of every kind of level are made of. Not part of the stable API.
//!
//! Every field of a record is a little-endian 32-bit word, so that one set of bytes serves both byte orders.

use crate::geometry::each;
use crate::scalar::Number;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The four letters that name a table, or a kind of level, in a baked file.
pub type Tag = [u8; 4];

/// A little-endian word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Word(u32);

impl Word {
    #[inline(always)]
    pub const fn new(value: u32) -> Self {
        Self(value.to_le())
    }

    #[inline(always)]
    pub const fn from_signed(value: i32) -> Self {
        Self::new(value as u32)
    }

    #[inline(always)]
    pub const fn get(self) -> u32 {
        u32::from_le(self.0)
    }

    #[inline(always)]
    pub const fn signed(self) -> i32 {
        self.get() as i32
    }
}

/// A vector of lengths or of unit numbers, from its words.
#[inline(always)]
pub fn vector<N: Number>(words: [Word; 3]) -> [N; 3] {
    each(|axis| N::from_word(words[axis].get()))
}

/// The words of a vector of lengths or of unit numbers.
#[inline(always)]
pub fn words<N: Number>(vector: [N; 3]) -> [Word; 3] {
    each(|axis| Word::new(vector[axis].to_word()))
}
