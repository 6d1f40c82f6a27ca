//! Moving along whatever is in the way.

mod clip;
pub(crate) mod goldsrc;
pub(crate) mod quakeworld;
pub(crate) mod robust;

use super::Sweeper;
use crate::scalar::Scalar;

/// Where a mover is and how fast it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motion<S> {
    /// The mover's origin, in world space.
    pub origin: [S; 3],
    /// The mover's velocity, in units for each unit of the time given to [`slide`]. No component may pass ±4,096.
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
    let airborne = match clipping {
        Clipping::Robust => return robust::slide(world, motion, time, touched),
        Clipping::GoldSrcAirborne => true,
        Clipping::GoldSrcSupported => false,
    };
    goldsrc::slide(world, goldsrc::Turning { airborne, bounce: S::ONE }, motion, time, touched)
}
