//! A slide that only surfaces really in the way can slow.
//!
//! Each new surface is tried on its own, against the original velocity. Only if that leads back into an
//! earlier surface are the two held together. So the hidden face of a join or a seam, which the next sweep
//! does not meet again, leaves no mark.

use super::Motion;
use super::clip::along_surface;
use crate::geometry::{add, all, cross, stretch};
use crate::motion::{Sweep, Sweeper};
use crate::scalar::Scalar;

/// A crease takes four sweeps and a three-sided corner five; the rest are for rounding.
const MAX_SWEEPS: usize = 12;
const MAX_SURFACES: usize = 6;

#[derive(Clone, Copy)]
struct Surface<S: Scalar> {
    normal: [S::Unit; 3],
    /// Whether it limits the velocity now.
    held: bool,
    /// Whether it has proved to be in the way, and so stays held.
    proven: bool,
}

#[inline(never)]
pub(crate) fn slide<S: Scalar, W: Sweeper<S> + ?Sized>(
    world: &W,
    motion: &mut Motion<S>,
    mut time: S::Unit,
    touched: &mut (impl FnMut(W::Surface, [S::Unit; 3]) + ?Sized),
) -> Result<(), W::Error> {
    let entry = motion.velocity;
    let mut surfaces = heapless::Vec::<Surface<S>, MAX_SURFACES>::new();
    // How far to veer off the held surfaces, once rounding has steered a move along them into one.
    let mut lift = S::ZERO;
    for _ in 0..MAX_SWEEPS {
        if motion.velocity == [S::ZERO; 3] {
            break;
        }
        let mut target = add(motion.origin, S::displacement(motion.velocity, time));
        if lift > S::ZERO {
            target = veered(target, &surfaces, lift);
        }
        let normal = match world.sweep(motion.origin, target)? {
            Sweep::Clear => {
                motion.origin = target;
                break;
            }
            Sweep::StartSolid { surface, normal, .. } => {
                touched(surface, normal);
                motion.velocity = [S::ZERO; 3];
                break;
            }
            Sweep::Hit { fraction, end, normal, surface } => {
                touched(surface, normal);
                motion.origin = end;
                time = time - S::mul_unit(time, fraction);
                normal
            }
        };

        match surfaces.iter_mut().find(|known| are_alike::<S>(known.normal, normal)) {
            Some(known) if known.held => {
                lift = (lift + lift + lift)
                    .at_least(S::ONE.scaled(S::thousandths(1)))
                    .at_most(S::ONE.scaled(S::thousandths(100)));
                continue;
            }
            Some(known) => {
                known.held = true;
                surfaces.iter_mut().for_each(|surface| surface.proven = surface.held);
            }
            None => {
                surfaces.iter_mut().for_each(|surface| surface.held = surface.proven);
                if surfaces.push(Surface { normal, held: true, proven: false }).is_err() {
                    break;
                }
            }
        }
        motion.velocity = nearest_free(entry, &surfaces);
    }
    Ok(())
}

/// A point moved by `lift` away from the held surfaces.
#[cfg_attr(small, inline(never))]
#[cfg_attr(not(small), inline(always))]
fn veered<S: Scalar>(point: [S; 3], surfaces: &[Surface<S>], lift: S) -> [S; 3] {
    let away = held(surfaces).fold([S::ZERO; 3], |away, normal| add(away, stretch(normal, S::ONE)));
    add(point, stretch(S::direction(away).0, lift))
}

/// The difference of two opposite normals would not fit a fixed-point unit, so it is never taken.
fn are_alike<S: Scalar>(a: [S::Unit; 3], b: [S::Unit; 3]) -> bool {
    let within = S::mul_unit(S::thousandths(10), S::thousandths(1));
    all(|axis| a[axis] - within <= b[axis] && b[axis] <= a[axis] + within)
}

fn held<S: Scalar>(surfaces: &[Surface<S>]) -> impl Iterator<Item = [S::Unit; 3]> + Clone {
    surfaces.iter().filter(|surface| surface.held).map(|surface| surface.normal)
}

/// The velocity nearest to `wanted` that leads into no held surface. It is `wanted` itself, or its part
/// along one surface or along the crease of two; of such parts, the nearest is the fastest.
fn nearest_free<S: Scalar>(wanted: [S; 3], surfaces: &[Surface<S>]) -> [S; 3] {
    let mut best = [S::ZERO; 3];
    consider(&mut best, wanted, surfaces);
    for (own, normal) in held(surfaces).enumerate() {
        consider(&mut best, along_surface(wanted, normal), surfaces);
        for other in held(surfaces).take(own) {
            consider(&mut best, along_crease(wanted, normal, other), surfaces);
        }
    }
    if all(|axis| best[axis].magnitude() <= noise()) { [S::ZERO; 3] } else { best }
}

/// Rounding leaves speeds of this order, in units a second.
#[inline(always)]
fn noise<S: Scalar>() -> S {
    S::HALF_MARGIN
}

/// Replaces `best` by a velocity that is faster and leads into no held surface.
#[cfg_attr(small, inline(never))]
#[cfg_attr(not(small), inline(always))]
fn consider<S: Scalar>(best: &mut [S; 3], velocity: [S; 3], surfaces: &[Surface<S>]) {
    let is_free = held(surfaces).all(|normal| S::dot(velocity, normal) >= -noise::<S>());
    if is_free && S::product(velocity, velocity) > S::product(*best, *best) {
        *best = velocity;
    }
}

/// The part of a velocity along the line in which two surfaces meet.
#[cfg_attr(small, inline(never))]
#[cfg_attr(not(small), inline(always))]
fn along_crease<S: Scalar>(velocity: [S; 3], first: [S::Unit; 3], second: [S::Unit; 3]) -> [S; 3] {
    let crease = S::unit_direction(cross::<S>(first, second));
    stretch(crease, S::dot(velocity, crease))
}

#[cfg(test)]
mod tests {
    use super::are_alike;
    use crate::{Fixed, FixedUnit};

    #[test]
    fn facing_walls_are_not_alike() {
        let [east, west] = [FixedUnit::ONE, -FixedUnit::ONE].map(|x| [x, FixedUnit::ZERO, FixedUnit::ZERO]);
        assert!(!are_alike::<Fixed>(east, west) && !are_alike::<Fixed>(west, east));
        assert!(are_alike::<Fixed>(east, east) && are_alike::<Fixed>(west, west));
    }
}
