//! The kinds of mover.

/// The kind of mover. It decides which line flags block the mover, and which specials the mover can trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Class {
    /// A player.
    Player,
    /// A monster that walks, and so keeps away from ledges.
    Monster,
    /// A monster that flies.
    Floater,
    /// A projectile.
    Missile,
    /// A bullet's ray.
    Hitscan,
    /// A line of sight.
    Sight,
}

impl Class {
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [Self::Player, Self::Monster, Self::Floater, Self::Missile, Self::Hitscan, Self::Sight];

    /// Its bit in a line's flags.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}
