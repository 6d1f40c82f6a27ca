//! Where a mechanism stands.

use crate::geometry::{in_range, lerp};
use crate::scalar::Scalar;

/// A place and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Pose<S> {
    /// The position, in world space.
    pub origin: [S; 3],
    /// Pitch, yaw and roll, in degrees.
    pub angles: [S; 3],
}

impl<S: Scalar> Pose<S> {
    /// The pose at `origin`, turned by `angles`.
    pub const fn new(origin: [S; 3], angles: [S; 3]) -> Self {
        Self { origin, angles }
    }

    pub(super) fn is_valid(&self) -> bool {
        in_range(self.origin) && in_range(self.angles)
    }

    /// The pose a share of the way to `goal`. Both must be valid.
    pub(super) fn towards(&self, goal: &Self, share: S::Unit) -> Self {
        Self::new(lerp(self.origin, goal.origin, share), lerp(self.angles, goal.angles, share))
    }
}
