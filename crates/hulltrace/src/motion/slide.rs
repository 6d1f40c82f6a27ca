//! Moving along whatever is in the way.

mod clip;
mod goldsrc;
mod quakeworld;
mod robust;

use super::Sweeper;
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
    Bouncing { clipping, bounce: S::ONE }.slide(world, motion, time, touched)
}

/// One way of sliding. Each is a type of its own, so that a program links only those that it uses.
pub(crate) trait Slide<S: Scalar>: Copy {
    fn slide<W: Sweeper<S>>(
        self,
        world: &W,
        motion: &mut Motion<S>,
        time: S::Unit,
        touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
    ) -> Result<(), W::Error>;
}

/// A [`Clipping`], for a mover that may bounce off walls.
#[derive(Clone, Copy)]
pub(crate) struct Bouncing<S> {
    pub(crate) clipping: Clipping,
    /// How much of its speed into a wall the mover loses under [`Clipping::GoldSrcAirborne`]: at 1 it slides
    /// along the wall, and at 2 it rebounds as fast as it came.
    pub(crate) bounce: S,
}

impl<S: Scalar> Slide<S> for Bouncing<S> {
    #[inline(always)]
    fn slide<W: Sweeper<S>>(
        self,
        world: &W,
        motion: &mut Motion<S>,
        time: S::Unit,
        touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
    ) -> Result<(), W::Error> {
        match self.clipping {
            Clipping::Robust => robust::slide(world, motion, time, touched),
            Clipping::GoldSrcAirborne | Clipping::GoldSrcSupported => {
                goldsrc::slide(world, self, motion, time, touched)
            }
        }
    }
}

/// The slide of QuakeWorld's player.
#[derive(Clone, Copy)]
pub(crate) struct QuakeWorldSlide {
    /// Whether to turn as [`Clipping::Robust`] does.
    pub(crate) robust: bool,
    /// Whether the velocity comes out as it went in, so that a jump out of water keeps pressing on the bank.
    pub(crate) keeps_velocity: bool,
}

impl<S: Scalar> Slide<S> for QuakeWorldSlide {
    #[inline(never)]
    fn slide<W: Sweeper<S>>(
        self,
        world: &W,
        motion: &mut Motion<S>,
        time: S::Unit,
        touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
    ) -> Result<(), W::Error> {
        let entry = motion.velocity;
        let started_free = if self.robust {
            robust::slide(world, motion, time, touched)?;
            true
        } else {
            quakeworld::slide(world, motion, time, touched)?
        };
        if started_free && self.keeps_velocity {
            motion.velocity = entry;
        }
        Ok(())
    }
}
