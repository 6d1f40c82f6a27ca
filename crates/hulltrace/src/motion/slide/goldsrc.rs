//! GoldSrc's slide, quirks included.

use super::Motion;
use super::clip::{along_all, bounce_off, clip};
use crate::geometry::add;
use crate::motion::{Sweep, Sweeper};
use crate::scalar::{Number, Scalar};

const MAX_SWEEPS: usize = 4;

/// How a mover turns at the first surface that it meets.
#[derive(Clone, Copy)]
pub(crate) struct Turning<S> {
    /// Whether it turns for good, as in [`Clipping::GoldSrcAirborne`](super::Clipping::GoldSrcAirborne).
    pub(crate) airborne: bool,
    /// How much of its speed into a wall it then loses: at 1 it slides along the wall, and at 2 it rebounds as fast
    /// as it came.
    pub(crate) bounce: S,
}

/// A slide between two sweeps.
struct Slide<'a, S: Scalar> {
    motion: &'a mut Motion<S>,
    /// The time that is left.
    time: S::Unit,
    airborne: bool,
    bounce: S,
    moved: bool,
    /// The velocity at the start.
    entry: [S; 3],
    /// The velocity since the last headway, and the surfaces met since.
    base: [S; 3],
    normals: heapless::Vec<[S::Unit; 3], MAX_SWEEPS>,
}

#[inline(never)]
pub(crate) fn slide<S: Scalar, W: Sweeper<S>>(
    world: &W,
    Turning { airborne, bounce }: Turning<S>,
    motion: &mut Motion<S>,
    time: S::Unit,
    touched: &mut impl FnMut(W::Surface, [S::Unit; 3]),
) -> Result<(), W::Error> {
    let entry = motion.velocity;
    let normals = heapless::Vec::new();
    let mut slide = Slide { motion, time, airborne, bounce, moved: false, entry, base: entry, normals };
    for _ in 0..MAX_SWEEPS {
        let Some(target) = slide.target() else { break };
        match world.sweep(slide.motion.origin, target) {
            Ok(ref sweep) if slide.follow(sweep, &target, touched) => {}
            Ok(_) => break,
            Err(error) => return Err(error),
        }
    }
    if !slide.moved {
        slide.motion.velocity = [S::ZERO; 3];
    }
    Ok(())
}

impl<S: Scalar> Slide<'_, S> {
    /// Where the mover is heading, unless it has stopped.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn target(&self) -> Option<[S; 3]> {
        let Motion { origin, velocity } = *self.motion;
        (velocity != [S::ZERO; 3]).then(|| add(origin, S::displacement(velocity, self.time)))
    }

    /// Moves as far as a sweep got, and turns. Returns whether to sweep again.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn follow<Surface: Copy>(
        &mut self,
        sweep: &Sweep<S, Surface>,
        target: &[S; 3],
        touched: &mut impl FnMut(Surface, [S::Unit; 3]),
    ) -> bool {
        let (surface, normal) = match *sweep {
            Sweep::Clear => {
                self.motion.origin = *target;
                self.moved = true;
                return false;
            }
            Sweep::StartSolid { trapped: true, .. } => {
                self.moved = false;
                return false;
            }
            Sweep::StartSolid { surface, normal, .. } => (surface, normal),
            Sweep::Hit { fraction, end, normal, surface } => {
                if fraction > S::Unit::ZERO {
                    self.motion.origin = end;
                    self.base = self.motion.velocity;
                    self.moved = true;
                    self.normals.clear();
                    self.time = self.time - S::mul_unit(self.time, fraction);
                }
                (surface, normal)
            }
        };
        touched(surface, normal);
        let _ = self.normals.push(normal);

        self.motion.velocity = if self.airborne && self.normals.len() == 1 {
            let bounces = self.bounce.to_word() != S::ONE.to_word();
            self.base = if bounces { bounce_off(self.base, normal, self.bounce) } else { clip(self.base, normal) };
            self.base
        } else {
            let onward = |&turned: &[S; 3]| S::product(turned, self.entry) > S::Product::default();
            along_all(self.base, &self.normals).filter(onward).unwrap_or([S::ZERO; 3])
        };
        true
    }
}
