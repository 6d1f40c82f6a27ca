//! The level part of a tic: sliding along walls and stepping up.

use super::{Report, Tic};
use crate::geometry::{flat, lerp, sub};
use crate::motion::{Clipping, Motion, Stairs, Sweep, Sweeper, slide, step};
use crate::scalar::{Number, Scalar};
use crate::sector::search::Top;
use crate::sector::{QueryError, Size, World};
use core::cell::Cell;

/// The most heights of step that are tried in one tic.
const MAX_STEPS: usize = 4;

/// A sweeper that writes down where it goes, and what could be stepped onto.
pub(super) struct Recorder<'w, 'a, S: Scalar> {
    world: &'w World<'a, S>,
    size: Size<S>,
    report: Cell<Option<&'w mut Report<S>>>,
    sweeps: Cell<usize>,
    /// How many sweeps to leave out at first.
    skipped: usize,
    /// The highest top that the mover can step onto.
    limit: S,
    /// The highest such top that has stopped it.
    ledge: Cell<Option<S>>,
}

impl<'w, 'a, S: Scalar> Recorder<'w, 'a, S> {
    pub(super) fn new(world: &'w World<'a, S>, size: Size<S>, report: &'w mut Report<S>, limit: S) -> Self {
        let report = Cell::new(Some(report));
        let sweeps = Cell::new(0);
        let ledge = Cell::new(None);
        Self { world, size, report, sweeps, skipped: 0, limit, ledge }
    }
}

impl<S: Scalar> Sweeper<S> for Recorder<'_, '_, S> {
    type Surface = ();
    type Error = QueryError;

    fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, ()>, QueryError> {
        let is_recorded = self.sweeps.replace(self.sweeps.get() + 1) >= self.skipped;
        if (start[0], start[1]) == (end[0], end[1]) {
            let (z, contact) = self.world.shift(self.size, start, end[2])?;
            return Ok(contact.map_or(Sweep::Clear, |own| own.as_sweep(own.fraction(), [end[0], end[1], z], ())));
        }
        let contact = self.world.contact(self.size, start, end)?;
        let fraction = contact.as_ref().map_or(S::Unit::ONE, |contact| contact.fraction());
        let stop = if contact.is_some() { lerp(start, end, fraction) } else { end };
        if is_recorded {
            let mut report = self.report.take();
            report.iter_mut().for_each(|report| report.go(stop, contact.as_ref()));
            self.report.set(report);
            let ledge = contact.and_then(|contact| match contact.top {
                Top::Level(top) => (top <= self.limit).then_some(top),
                Top::Uneven => (contact.normal[2] >= S::Unit::ZERO).then_some(self.limit),
                Top::Endless => None,
            });
            if ledge > self.ledge.get() {
                self.ledge.set(ledge);
            }
        }
        Ok(contact.map_or(Sweep::Clear, |contact| contact.as_sweep(fraction, stop, ())))
    }
}

impl<S: Scalar> Tic<'_, S> {
    /// Moves by the level part of the velocity. Returns about how far, and no less.
    ///
    /// Doom lets a mover onto any step that it fits above. So a step is only as high as the ledge in the way: the
    /// full height would strike the lintel of a low doorway.
    pub(super) fn walk(&mut self) -> Result<S, QueryError> {
        let origin @ [.., z] = self.mover.origin;
        let size = self.mover.size;
        let settings = self.settings;
        let start = Motion { origin, velocity: flat(self.mover.velocity) };
        if start.velocity == [S::ZERO; 3] {
            return Ok(S::ZERO);
        }
        let limit = z.plus(settings.step_height);
        let brink = self.minds_ledges().then(|| [z.minus(settings.max_drop), limit]);
        let world = World { brink, ..self.world };
        let travel =
            |motion: &Motion<S>| S::product(flat(sub(motion.origin, origin)), flat(sub(motion.origin, origin)));
        let legs_before = self.report.legs.len();

        let mut low = start;
        let recorder = Recorder::new(&world, size, &mut self.report, limit);
        slide(&recorder, Clipping::Robust, &mut low, S::Unit::ONE, &mut |(), _| ())?;
        let skipped = recorder.sweeps.get();
        let mut ledge = recorder.ledge.get();

        let mut best = low;
        let mut tried = z;
        for attempt in 1..=MAX_STEPS {
            let Some(top) = ledge.filter(|&top| top > tried) else { break };
            tried = if attempt == MAX_STEPS { limit } else { top };
            let rise = tried.minus(z);
            let rise = if z.plus(rise) < tried { rise.plus(S::TOUCH) } else { rise };

            let mut motion = start;
            let mut report = self.report.clone();
            report.legs.truncate(legs_before);
            // A step begins with the slide that has just been made.
            let recorder = Recorder { skipped, ..Recorder::new(&world, size, &mut report, limit) };
            let stairs = Stairs::new(rise, settings.floor_normal);
            step(&recorder, Clipping::Robust, stairs, &mut motion, S::Unit::ONE, &mut |(), _| ())?;
            ledge = recorder.ledge.get();
            if motion != low && travel(&motion) >= travel(&best) {
                best = motion;
                self.report = report;
            }
        }

        // Only a map with a gap in its walls lets a mover out.
        if world.level.sector_at([best.origin[0], best.origin[1]]).is_none() {
            best = Motion { origin, velocity: [S::ZERO; 3] };
            self.report.legs.truncate(legs_before);
        }
        self.mover.origin = best.origin;
        self.mover.velocity = [best.velocity[0], best.velocity[1], self.mover.velocity[2]];
        Ok((best.origin[0] - origin[0]).magnitude().plus((best.origin[1] - origin[1]).magnitude()))
    }
}
