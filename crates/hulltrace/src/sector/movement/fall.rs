//! The upright part of a tic: standing, rising and falling.

use super::Tic;
use super::walk::Recorder;
use crate::motion::Motion;
use crate::scalar::{Number, Scalar};
use crate::sector::search::Contact;
use crate::sector::state::footing;
use crate::sector::{Body, QueryError};

impl<S: Scalar> Tic<'_, '_, S> {
    /// Finds what the mover stands on. One that has walked `distance` keeps to a slope that falls away under it.
    #[inline(never)]
    pub(super) fn find_ground(&mut self, distance: S) -> Result<(), QueryError> {
        let mover = *self.mover;
        let z = self.mover.origin[2];
        self.mover.on_ground = false;
        self.mover.on_slope = false;
        if mover.velocity[2] > S::ZERO {
            return Ok(());
        }
        let may_follow = mover.on_ground && !self.vicinity.world.level.parts.slopes.is_empty();
        let reach = if may_follow { distance.at_most(self.settings.step_height) } else { S::ZERO };
        let lowest = z.minus(reach).minus(footing());
        match self.vicinity.floor_below(mover.size, &self.mover.origin).filter(|_| lowest.in_range()) {
            Some((sector, height)) if height == z => self.land(height, Body::Floor(sector), S::Unit::ONE),
            Some((_, height)) if height < lowest => {}
            _ => self.feel_for_ground(lowest, mover.on_slope)?,
        }
        Ok(())
    }

    /// Lowers the mover onto any ground that it reaches by the height `lowest`.
    #[inline(never)]
    fn feel_for_ground(&mut self, lowest: S, was_on_slope: bool) -> Result<(), QueryError> {
        let z = self.mover.origin[2];
        let (height, contact) = self.vicinity.rise_or_fall(self.mover.size, self.mover.origin, lowest)?;
        if let Some(contact) = contact.filter(|contact| self.is_ground(contact))
            && (z.minus(height) <= footing() || was_on_slope || contact.level_height().is_none())
        {
            self.land(height, contact.body, contact.normal[2]);
        }
        Ok(())
    }

    /// Moves a mover that is not on the ground by the upright part of its velocity, and then applies gravity.
    #[inline(never)]
    pub(super) fn fall(&mut self) -> Result<(), QueryError> {
        let origin = self.mover.origin;
        let speed = self.mover.velocity[2];
        if speed != S::ZERO {
            let (height, contact) = self.vicinity.rise_or_fall(self.mover.size, origin, origin[2].plus(speed))?;
            match contact {
                Some(contact) if speed < S::ZERO && self.is_ground(&contact) => {
                    self.land(height, contact.body, contact.normal[2])
                }
                Some(contact) if speed < S::ZERO && contact.depth.is_none() => self.slip(&contact)?,
                Some(contact) => {
                    self.mover.origin[2] = height;
                    self.mover.velocity[2] = S::ZERO;
                    self.report.path.go(origin, Some(&contact));
                }
                None => self.mover.origin[2] = height,
            }
        }
        if !self.mover.on_ground {
            // As in Doom, a fall's first tic gets twice the gravity.
            let speed = self.mover.velocity[2];
            let gravity = self.settings.gravity;
            self.mover.velocity[2] = speed - if speed == S::ZERO { gravity + gravity } else { gravity };
            self.mover.velocity = self.settings.limited(self.mover.velocity);
        }
        Ok(())
    }

    /// Slides down a slope that is too steep to stand on. A mover that is wedged between two stands there.
    #[inline(never)]
    fn slip(&mut self, slope: &Contact<S>) -> Result<(), QueryError> {
        let origin = self.mover.origin;
        let [x, y, z] = self.mover.velocity;
        let mut motion = Motion { origin, velocity: [S::ZERO, S::ZERO, z] };
        let legs = self.report.path.legs.len();
        Recorder::new(&self.vicinity, self.mover.size, &mut self.report.path, origin[2]).slide(&mut motion)?;
        if self.vicinity.sector_at([motion.origin[0], motion.origin[1]]).is_none() {
            motion = Motion { origin, velocity: [S::ZERO; 3] };
            self.report.path.legs.truncate(legs);
        }
        self.mover.origin = motion.origin;
        self.mover.velocity = [x + motion.velocity[0], y + motion.velocity[1], motion.velocity[2]];
        if motion.velocity[2] >= S::ZERO {
            self.land(motion.origin[2], slope.body, slope.normal[2]);
        }
        Ok(())
    }

    fn is_ground(&self, contact: &Contact<S>) -> bool {
        contact.depth.is_none() && contact.normal[2] >= self.settings.floor_normal
    }

    /// `upward` is the z of the ground's normal.
    #[inline(always)]
    fn land(&mut self, height: S, ground: Body, upward: S::Unit) {
        self.mover.origin[2] = height;
        self.mover.velocity[2] = S::ZERO;
        self.mover.on_ground = true;
        self.mover.on_slope = upward < S::Unit::ONE;
        self.report.ground = Some(ground);
    }
}
