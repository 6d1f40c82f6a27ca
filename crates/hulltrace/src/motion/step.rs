//! Walking up stairs.

use super::{Clipping, Motion, Sweep, Sweeper, slide};
use crate::geometry::{flat, raised, sub};
use crate::scalar::{Number, Scalar};

/// What a mover can walk up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stairs<S: Scalar> {
    /// The highest step, in units.
    pub height: S,
    /// The least z of the normal of a surface that can be stood on.
    pub floor: S::Unit,
}

impl<S: Scalar> Stairs<S> {
    /// Steps of up to `height` units, onto surfaces whose normal has a z of at least `floor`.
    pub const fn new(height: S, floor: S::Unit) -> Self {
        Self { height, floor }
    }
}

/// Tries a [`slide`], and the same slide from one step higher and then back down. Keeps the second if it
/// lands on a floor and gets at least as far.
///
/// `touched` hears of what both slides hit.
#[inline(never)]
pub fn step<S: Scalar, W: Sweeper<S>>(
    world: &W,
    clipping: Clipping,
    stairs: Stairs<S>,
    motion: &mut Motion<S>,
    time: S::Unit,
    touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
) -> Result<(), W::Error> {
    step_with(world, stairs, motion, |motion| slide(world, clipping, motion, time, touched))
}

/// [`step`], with any way of sliding.
#[inline(always)]
pub(crate) fn step_with<S: Scalar, W: Sweeper<S>>(
    world: &W,
    stairs: Stairs<S>,
    motion: &mut Motion<S>,
    mut slide: impl FnMut(&mut Motion<S>) -> Result<(), W::Error>,
) -> Result<(), W::Error> {
    let start = motion.origin;
    let mut high = *motion;
    slide(motion)?;

    shift(world, &mut high.origin, stairs.height)?;
    slide(&mut high)?;
    let landing = shift(world, &mut high.origin, -stairs.height)?;

    let travel = |to: [S; 3]| S::product(flat(sub(to, start)), flat(sub(to, start)));
    if landing >= stairs.floor && travel(motion.origin) <= travel(high.origin) {
        *motion = Motion { origin: high.origin, velocity: [high.velocity[0], high.velocity[1], motion.velocity[2]] };
    }
    Ok(())
}

/// Moves straight up or down as far as is free. Returns the z of the normal that was hit, or 0.
#[inline(never)]
fn shift<S: Scalar, W: Sweeper<S>>(world: &W, origin: &mut [S; 3], by: S) -> Result<S::Unit, W::Error> {
    let target = raised(*origin, by);
    let (end, upward) = match world.sweep(*origin, target)? {
        Sweep::Clear => (target, S::Unit::ZERO),
        Sweep::Hit { end, normal, .. } => (end, normal[2]),
        Sweep::StartSolid { normal, .. } => (*origin, normal[2]),
    };
    *origin = end;
    Ok(upward)
}
