//! A hash of answers that does not depend on byte order or word size.

use hulltrace::{Fixed, FixedUnit, Scalar};

#[derive(Clone, Copy)]
pub(crate) struct Checksum(u32);

impl Checksum {
    pub(crate) fn new() -> Self {
        Self(1)
    }

    pub(crate) fn finish(self) -> u32 {
        self.0
    }

    /// Every step can be undone, so one changed word always changes the sum. The rotation keeps two
    /// changed sign bits from cancelling.
    pub(crate) fn add(&mut self, word: u32) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B1).rotate_left(13);
    }

    pub(crate) fn add_all(&mut self, words: impl IntoIterator<Item = u32>) {
        words.into_iter().for_each(|word| self.add(word));
    }
}

/// A number backend whose numbers can be hashed.
pub trait Bits: Scalar {
    /// The bits of a length.
    fn bits(self) -> u32;

    /// The length that has these bits.
    fn with_bits(bits: u32) -> Self;

    /// The bits of a fraction or of a component of a normal.
    fn unit_bits(unit: Self::Unit) -> u32;
}

impl Bits for Fixed {
    fn bits(self) -> u32 {
        self.to_bits() as u32
    }

    fn with_bits(bits: u32) -> Self {
        Self::from_bits(bits as i32)
    }

    fn unit_bits(unit: FixedUnit) -> u32 {
        unit.to_bits() as u32
    }
}

impl Bits for f32 {
    fn bits(self) -> u32 {
        self.to_bits()
    }

    fn with_bits(bits: u32) -> Self {
        Self::from_bits(bits)
    }

    fn unit_bits(unit: f32) -> u32 {
        unit.to_bits()
    }
}
