//! QuakeWorld's slide, quirks included. Unlike GoldSrc's, it turns the velocity that it began with at each
//! surface, and stops rather than turn back even in the air.

use super::Motion;
use super::clip::along_all;
use crate::geometry::add;
use crate::motion::{Sweep, Sweeper};
use crate::scalar::{Number, Scalar};

const MAX_SWEEPS: usize = 4;

/// Returns false if a sweep started in solid, which stops the mover.
#[inline(always)]
pub(crate) fn slide<S: Scalar, W: Sweeper<S>>(
    world: &W,
    motion: &mut Motion<S>,
    mut time: S::Unit,
    touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
) -> Result<bool, W::Error> {
    let entry = motion.velocity;
    // The surfaces met since the last headway.
    let mut normals = heapless::Vec::<[S::Unit; 3], MAX_SWEEPS>::new();
    for _ in 0..MAX_SWEEPS {
        let target = add(motion.origin, S::displacement(motion.velocity, time));
        match world.sweep(motion.origin, target)? {
            Sweep::Clear => {
                motion.origin = target;
                break;
            }
            Sweep::StartSolid { .. } => {
                motion.velocity = [S::ZERO; 3];
                return Ok(false);
            }
            Sweep::Hit { fraction, end, normal, surface } => {
                if fraction > S::Unit::ZERO {
                    motion.origin = end;
                    normals.clear();
                    time = time - S::mul_unit(time, fraction);
                }
                touched(surface, normal);
                let _ = normals.push(normal);
            }
        }
        match along_all(entry, &normals) {
            Some(turned) if S::product(turned, entry) > S::Product::default() => motion.velocity = turned,
            _ => {
                motion.velocity = [S::ZERO; 3];
                break;
            }
        }
    }
    Ok(true)
}
