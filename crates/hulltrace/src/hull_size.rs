//! The sizes of box that a GoldSrc or Quake map is compiled for.

/// One of the four box sizes that a map is compiled for. [`Level::hull_box`] gives the sizes.
///
/// [`Level::hull_box`]: crate::hull::Level::hull_box
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Hull {
    /// Hull 0: a point. Its leaves also say where water is.
    Point = 0,
    /// Hull 1: a standing player.
    Standing = 1,
    /// Hull 2: a large monster.
    Large = 2,
    /// Hull 3: a crouched player. Quake maps do not have it.
    Crouched = 3,
}

impl Hull {
    /// All four hulls, in the order of a map file.
    pub const ALL: [Self; 4] = [Self::Point, Self::Standing, Self::Large, Self::Crouched];

    /// The hull with this number in a map file. GoldSrc's player code numbers them differently.
    pub fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    /// This hull's number in a map file.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}
