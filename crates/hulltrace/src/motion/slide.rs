//! Moving along whatever is in the way.

mod goldsrc;
mod robust;

use super::Sweeper;
use crate::geometry::{stretch, sub};
use crate::scalar::Scalar;

/// Where a mover is and how fast it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motion<S> {
    /// In world space.
    pub origin: [S; 3],
    /// In units for each unit of the time given to [`slide`]. No component may pass ±4,096.
    pub velocity: [S; 3],
}

/// How a [`slide`] turns a velocity along surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Clipping {
    /// GoldSrc's rule for a player in the air: each surface met turns the velocity for good.
    GoldSrcAirborne,
    /// GoldSrc's rule on the ground or on a ladder: the move ends if it would turn back on itself.
    GoldSrcSupported,
    /// The velocity nearest to the original that no surface really in the way blocks.
    Robust,
}

/// Moves for `time`, from 0 to 1, turning along each surface in the way.
///
/// `touched` hears of every hit, with the normal of the surface. After an error `motion` may be part of the
/// way along.
#[inline(always)]
pub fn slide<S: Scalar, W: Sweeper<S>>(
    world: &W,
    clipping: Clipping,
    motion: &mut Motion<S>,
    time: S::Unit,
    touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
) -> Result<(), W::Error> {
    match clipping {
        Clipping::Robust => robust::slide(world, motion, time, touched),
        _ => goldsrc::slide(world, clipping == Clipping::GoldSrcAirborne, motion, time, touched),
    }
}

/// A velocity less its part along a normal.
#[inline]
fn along_surface<S: Scalar>(velocity: [S; 3], normal: [S::Unit; 3]) -> [S; 3] {
    sub(velocity, stretch(normal, S::dot(velocity, normal)))
}
