//! Marks by which a query can leave out a hull level's entities or a Doom level's things.

use core::ops::BitOr;

/// A set of marks on an entity. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tags(pub(crate) u32);

impl Tags {
    /// No marks.
    pub const NONE: Self = Self(0);
    /// Marks an entity that can be seen through, such as glass: one with any render mode but the normal one.
    pub const SEE_THROUGH: Self = Self(1 << 16);
    /// Marks a box that stands for a studio model, which is GoldSrc's animated mesh.
    pub const STUDIO: Self = Self(1 << 17);

    /// Up to 16 marks with meanings of your own, one for each bit.
    pub const fn custom(bits: u16) -> Self {
        Self(bits as u32)
    }

    /// Whether the two sets share a mark.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
