//! Where players start.

/// A place where a map lets players start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SpawnPoint<S> {
    /// The origin of a standing player, in world space. The engines spawn a player 1 unit above this.
    pub origin: [S; 3],
    /// The direction faced, in degrees: 0 is +x and 90 is +y.
    pub yaw: S,
}

impl<S> SpawnPoint<S> {
    /// A spawn point at `origin`, facing `yaw`.
    pub const fn new(origin: [S; 3], yaw: S) -> Self {
        Self { origin, yaw }
    }
}
