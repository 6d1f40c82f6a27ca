//! The order of one tic, and its thrust and friction.

use super::{Command, Mover, Report, Settings};
use crate::geometry::{each, in_range, raised};
use crate::scalar::{Number, Scalar};
use crate::sector::search::{Overlaps, Vicinity};
use crate::sector::solids::Solids;
use crate::sector::{Class, QueryError, Size, World};

/// One tic in progress.
pub(super) struct Tic<'t, 'a, S: Scalar> {
    pub(super) vicinity: Vicinity<'a, S>,
    pub(super) settings: &'t Settings<S>,
    pub(super) mover: &'t mut Mover<S>,
    pub(super) report: &'t mut Report<S>,
}

impl<'t, 'a, S: Scalar> Tic<'t, 'a, S> {
    #[inline(always)]
    pub(super) fn new(
        world: World<'a, S>,
        settings: &'t Settings<S>,
        mover: &'t mut Mover<S>,
        report: &'t mut Report<S>,
    ) -> Self {
        let filter = world.filter.for_class(mover.class);
        let filter = mover.thing.map_or(filter, |id| filter.ignoring(id));
        let world = World { filter, overlaps: Overlaps::OfGeometry, ..world };
        Self { vicinity: Vicinity::new(world), settings, mover, report }
    }

    /// Plays the whole tic.
    #[inline(never)]
    pub(super) fn run(&mut self, command: &Command<S>) -> Result<(), QueryError> {
        if !in_range([command.yaw, command.forward, command.side]) {
            return Err(QueryError::OutOfRange);
        }
        self.check_mover()?;
        if command.using && !self.mover.was_using {
            self.use_lines(command.yaw)?;
        }
        self.mover.was_using = command.using;

        self.accelerate(command);
        if self.settle()? {
            let distance = self.walk()?;
            self.find_ground(distance)?;
            self.apply_friction(command);
            if !self.mover.on_ground {
                self.fall()?;
            }
        } else {
            self.mover.velocity = [S::ZERO; 3];
            self.report.jumped = false;
            self.report.stuck = true;
        }
        self.report.mark_events(&self.vicinity);
        Ok(())
    }

    /// Only frees the mover and finds its ground. Returns whether it could be freed.
    pub(super) fn locate(&mut self) -> Result<bool, QueryError> {
        self.check_mover()?;
        let is_free = self.settle()?;
        if is_free {
            self.find_ground(S::ZERO)?;
        }
        Ok(is_free)
    }

    /// Refuses a mover that is out of range, and limits its speed.
    #[inline(always)]
    fn check_mover(&mut self) -> Result<(), QueryError> {
        if !(in_range(self.mover.origin) && in_range(self.mover.velocity)) {
            return Err(QueryError::OutOfRange);
        }
        if !self.mover.size.is_valid() {
            return Err(QueryError::BadMover);
        }
        self.mover.velocity = self.settings.limited(self.mover.velocity);
        Ok(())
    }

    #[inline(never)]
    fn use_lines(&mut self, yaw: S) -> Result<(), QueryError> {
        let hand = raised(self.mover.origin, self.mover.size.height.scaled(S::thousandths(500)));
        for crossing in self.vicinity.world.usable_lines(hand, yaw, self.settings.use_range)? {
            if self.report.used.push((crossing.line, crossing.side)).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Gathers what is near the mover, frees it from geometry, and returns whether it could. One that merely touches
    /// a wall is moved out of the wall's guard too, where it would catch on the corners of doorways.
    #[cfg_attr(small, inline(never))]
    fn settle(&mut self) -> Result<bool, QueryError> {
        let Mover { size, origin, velocity, .. } = &*self.mover;
        let wider = Size::new(size.radius.plus(S::HALF_MARGIN + S::TOUCH), size.height);
        self.vicinity.gather(wider.radius, origin, velocity);
        if wider.radius.in_range() && self.vicinity.is_clearly_free(wider, origin) {
            Ok(true)
        } else {
            self.push_out(wider)
        }
    }

    /// Frees a box that is `wider` than the mover's or, failing that, the mover's own.
    #[inline(never)]
    fn push_out(&mut self, wider: Size<S>) -> Result<bool, QueryError> {
        let Mover { size, origin, .. } = *self.mover;
        let place = match self.vicinity.free_place(wider, origin) {
            Ok(Some(place)) => Some(place),
            _ => self.vicinity.free_place(size, origin)?,
        };
        if let Some(place) = place {
            self.mover.origin = place;
            self.report.path.go(place, None);
        }
        Ok(place.is_some())
    }

    fn accelerate(&mut self, command: &Command<S>) {
        if !self.mover.on_ground {
            return;
        }
        let [mut x, mut y, mut z] = self.mover.velocity;
        if command.is_moving() {
            let run = S::from_int(Command::<S>::RUN);
            let thrust = |wish: S| wish.at_most(run).at_least(-run).times(self.settings.thrust);
            let forward = thrust(command.forward);
            let side = thrust(command.side);
            let (sin, cos) = command.yaw.sin_cos_degrees();
            x = x + forward.scaled(cos) + side.scaled(sin);
            y = y + forward.scaled(sin) - side.scaled(cos);
        }
        if command.jump && self.settings.jump_speed > S::ZERO {
            z = self.settings.jump_speed;
            self.report.jumped = true;
        }
        self.mover.velocity = self.settings.limited([x, y, z]);
    }

    fn apply_friction(&mut self, command: &Command<S>) {
        if self.mover.on_ground || self.report.jumped {
            let velocity = self.mover.velocity;
            let is_slow = velocity[0].magnitude().at_least(velocity[1].magnitude()) < self.settings.stop_speed;
            let kept = if is_slow && !command.is_moving() { S::Unit::ZERO } else { self.settings.friction };
            self.mover.velocity = each(|axis| if axis < 2 { velocity[axis].scaled(kept) } else { velocity[axis] });
        }
    }

    pub(super) fn minds_ledges(&self) -> bool {
        self.mover.class == Class::Monster && self.mover.on_ground
    }
}
