//! The level part of a tic: sliding along walls and stepping up.

use super::Tic;
use super::path::Path;
use crate::geometry::{flat, lerp, sub};
use crate::motion::{Clipping, Motion, Stairs, Sweep, Sweeper, slide, step_with};
use crate::scalar::{Number, Scalar};
use crate::sector::search::{Top, Vicinity};
use crate::sector::solids::Solids;
use crate::sector::{Query, QueryError, Size};
use core::cell::Cell;

/// The most heights of step that are tried in one tic.
const MAX_STEPS: usize = 4;

/// A sweeper that writes down where it goes, and what could be stepped onto.
pub(super) struct Recorder<'w, 'a, S: Scalar> {
    vicinity: &'w Vicinity<'a, S>,
    size: Size<S>,
    path: Cell<Option<&'w mut Path<S>>>,
    /// The highest top that the mover can step onto.
    limit: S,
    /// The highest such top that has stopped it.
    ledge: Cell<Option<S>>,
}

impl<'w, 'a, S: Scalar> Recorder<'w, 'a, S> {
    #[inline(always)]
    pub(super) fn new(vicinity: &'w Vicinity<'a, S>, size: Size<S>, path: &'w mut Path<S>, limit: S) -> Self {
        Self { vicinity, size, path: Cell::new(Some(path)), limit, ledge: Cell::new(None) }
    }

    /// Slides for one tic.
    #[inline(always)]
    pub(super) fn slide(&self, motion: &mut Motion<S>) -> Result<(), QueryError> {
        slide(self, Clipping::Robust, motion, S::Unit::ONE, &mut |(), _| ())
    }

    #[inline(never)]
    fn sweep_upright(&self, start: [S; 3], [x, y, z]: [S; 3]) -> Result<Sweep<S, ()>, QueryError> {
        let (reached, contact) = self.vicinity.rise_or_fall(self.size, start, z)?;
        Ok(contact.map_or(Sweep::Clear, |contact| contact.as_sweep(contact.fraction(), [x, y, reached], ())))
    }
}

impl<S: Scalar> Sweeper<S> for Recorder<'_, '_, S> {
    type Surface = ();
    type Error = QueryError;

    #[inline(never)]
    fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, ()>, QueryError> {
        if start[0] == end[0] && start[1] == end[1] {
            return self.sweep_upright(start, end);
        }
        let contact = match self.vicinity.level_contact(&Query::new(self.size, start, end)) {
            Some(contact) => contact,
            None => self.vicinity.contact(self.size, start, end)?,
        };
        let fraction = contact.as_ref().map_or(S::Unit::ONE, |contact| contact.fraction());
        let stop = if contact.is_some() { lerp(start, end, fraction) } else { end };
        if let Some(path) = self.path.take() {
            path.go(stop, contact.as_ref());
            self.path.set(Some(path));
        }
        let Some(contact) = &contact else { return Ok(Sweep::Clear) };
        let ledge = match contact.top {
            Top::Level(top) => (top <= self.limit).then_some(top),
            Top::Uneven => (contact.normal[2] >= S::Unit::ZERO).then_some(self.limit),
            Top::Endless => None,
        };
        if ledge > self.ledge.get() {
            self.ledge.set(ledge);
        }
        Ok(contact.as_sweep(fraction, stop, ()))
    }
}

impl<S: Scalar> Tic<'_, '_, S> {
    /// Moves by the level part of the velocity. Returns about how far, and no less.
    #[inline(always)]
    pub(super) fn walk(&mut self) -> Result<S, QueryError> {
        let origin @ [.., z] = self.mover.origin;
        let mut motion = Motion { origin, velocity: flat(self.mover.velocity) };
        if motion.velocity[0] == S::ZERO && motion.velocity[1] == S::ZERO {
            return Ok(S::ZERO);
        }
        let limit = z.plus(self.settings.step_height);
        let legs_before = self.report.path.legs.len();
        self.vicinity.world.brink = self.minds_ledges().then(|| [z.minus(self.settings.max_drop), limit]);
        let recorder = Recorder::new(&self.vicinity, self.mover.size, &mut self.report.path, limit);
        recorder.slide(&mut motion)?;
        if let Some(ledge) = recorder.ledge.get().filter(|&top| top > z) {
            motion = self.step_up(motion, ledge, legs_before)?;
        }
        self.vicinity.world.brink = None;

        // Only a map with a gap in its walls lets a mover out.
        if self.vicinity.sector_at([motion.origin[0], motion.origin[1]]).is_none() {
            motion = Motion { origin, velocity: [S::ZERO; 3] };
            self.report.path.legs.truncate(legs_before);
        }
        self.mover.origin = motion.origin;
        self.mover.velocity = [motion.velocity[0], motion.velocity[1], self.mover.velocity[2]];
        Ok((motion.origin[0] - origin[0]).magnitude().plus((motion.origin[1] - origin[1]).magnitude()))
    }

    /// Makes the walk again from the height of the `ledge` that stopped it, and then from that of any higher one in
    /// the way. Returns whichever gets furthest, be that the `low` one.
    ///
    /// Doom lets a mover onto any step that it fits above. So a step is only as high as the ledge in the way: the
    /// full height would strike the lintel of a low doorway.
    #[inline(never)]
    fn step_up(&mut self, low: Motion<S>, mut ledge: S, legs_before: usize) -> Result<Motion<S>, QueryError> {
        let origin @ [.., z] = self.mover.origin;
        let limit = z.plus(self.settings.step_height);
        let travel = |motion: &Motion<S>| {
            let gone = flat(sub(motion.origin, origin));
            S::product(gone, gone)
        };
        let mut best = low;
        for attempt in 1..=MAX_STEPS {
            let tried = if attempt == MAX_STEPS { limit } else { ledge };
            let rise = tried.minus(z);
            let rise = if z.plus(rise) < tried { rise.plus(S::TOUCH) } else { rise };

            let mut motion = Motion { origin, velocity: flat(self.mover.velocity) };
            let mut path = Path::new(origin);
            let recorder = Recorder::new(&self.vicinity, self.mover.size, &mut path, limit);
            // A step begins with the low slide, whose outcome is known.
            let mut known = Some(low);
            step_with(&recorder, Stairs::new(rise, self.settings.floor_normal), &mut motion, |motion| {
                match known.take() {
                    Some(low) => *motion = low,
                    None => recorder.slide(motion)?,
                }
                Ok(())
            })?;
            let higher = recorder.ledge.get().filter(|&top| top > tried);
            if motion != low && travel(&motion) >= travel(&best) {
                best = motion;
                self.report.path.branch(legs_before, &path);
            }
            let Some(higher) = higher else { break };
            ledge = higher;
        }
        Ok(best)
    }
}
