//! How each game's player slides, unless its world is robust.

use super::report::Report;
use super::surroundings::{InHull, Surroundings};
use crate::hull::QueryError;
use crate::motion::{Motion, goldsrc, quakeworld};
use crate::scalar::Scalar;

/// One way of sliding.
pub(super) trait Sliding<S: Scalar>: Copy {
    /// Moves for `time`, turning along each surface in the way, and adds those to the report.
    fn slide<W: Surroundings<S> + ?Sized>(
        self,
        world: &InHull<'_, W>,
        motion: &mut Motion<S>,
        time: S::Unit,
        report: &mut Report<S>,
    ) -> Result<(), QueryError>;
}

impl<S: Scalar> Sliding<S> for goldsrc::Turning<S> {
    #[inline(always)]
    fn slide<W: Surroundings<S> + ?Sized>(
        self,
        world: &InHull<'_, W>,
        motion: &mut Motion<S>,
        time: S::Unit,
        report: &mut Report<S>,
    ) -> Result<(), QueryError> {
        match world.0.robust_slide() {
            Some(slide) => slide(world, motion, time, &mut report.recorder()),
            None => goldsrc::slide(world, self, motion, time, &mut report.recorder()),
        }
    }
}

/// QuakeWorld's slide.
#[derive(Clone, Copy)]
pub(super) struct QuakeWorldSliding {
    /// Whether the velocity comes out as it went in, so that a jump out of water keeps pressing on the bank.
    pub(super) keeps_velocity: bool,
}

impl<S: Scalar> Sliding<S> for QuakeWorldSliding {
    #[inline(never)]
    fn slide<W: Surroundings<S> + ?Sized>(
        self,
        world: &InHull<'_, W>,
        motion: &mut Motion<S>,
        time: S::Unit,
        report: &mut Report<S>,
    ) -> Result<(), QueryError> {
        let entry = motion.velocity;
        let started_free = match world.0.robust_slide() {
            Some(slide) => slide(world, motion, time, &mut report.recorder()).map(|()| true)?,
            None => quakeworld::slide(world, motion, time, &mut report.recorder())?,
        };
        if started_free && self.keeps_velocity {
            motion.velocity = entry;
        }
        Ok(())
    }
}
