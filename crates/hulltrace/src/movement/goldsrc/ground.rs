//! Running, jumping and steering in the air.

use super::game::GoldSrc;
use crate::geometry::{flat, scale};
use crate::hull::QueryError;
use crate::movement::frame::Frame;
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    #[inline(never)]
    pub(super) fn jump(&mut self) {
        self.leave_ground();
        self.report.jumped = true;
        let velocity = &mut self.player.motion.velocity;
        let speed = S::length(*velocity);
        let cap = G::hop_cap(self.settings, self.before.speed_limit());
        if speed > cap {
            *velocity = scale(*velocity, S::unit_scaled_precisely(cap.ratio(speed), self.settings.hop_keeps));
        }
        G::jump(self);
        self.apply_later_gravity();
    }

    /// Friction, acceleration and the move itself, on the ground or off it.
    #[inline(always)]
    pub(super) fn walk(&mut self) -> Result<(), QueryError> {
        if self.player.on_ground {
            self.apply_friction()?;
        }
        self.limit_velocity();
        self.accelerate();
        self.add_base_velocity();
        if !self.player.on_ground {
            self.slide(self.sliding(false))
        } else if self.walk_straight()? {
            Ok(())
        } else {
            self.step(self.sliding(false))
        }
    }

    /// Stops a slow player, or moves it along the ground if nothing is in the way. Returns whether it did either.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn walk_straight(&mut self) -> Result<bool, QueryError> {
        let velocity = &mut self.player.motion.velocity;
        if S::product(*velocity, *velocity) < S::ONE.squared() {
            *velocity = [S::ZERO; 3];
            return Ok(true);
        }
        self.walk_if_clear()
    }

    #[inline(never)]
    fn apply_friction(&mut self) -> Result<(), QueryError> {
        let velocity = flat(self.player.motion.velocity);
        self.player.motion.velocity = velocity;
        let speed = S::length(velocity);
        if speed < S::ONE.scaled(S::thousandths(100)) {
            return Ok(());
        }
        let friction = self.friction_scale().of(self.ground_friction(speed, self.own_box().min[2])?);
        let loss = G::ground_drag(speed.at_least(self.settings.stop_speed), friction, self.time);
        self.player.motion.velocity = scale(velocity, (speed - loss).at_least(S::ZERO).ratio(speed));
        Ok(())
    }

    #[inline(never)]
    fn accelerate(&mut self) {
        let settings = self.settings;
        let (direction, speed) = self.wanted_run();
        let (goal, gain) = if self.player.on_ground {
            self.game.hinder(&mut self.player.motion.velocity, settings);
            (speed, settings.acceleration.scaled(self.time).times(speed))
        } else {
            (speed.at_most(settings.air_speed), settings.air_acceleration.times(speed).scaled(self.time))
        };
        self.accelerate_along(direction, goal, self.friction_scale().of(gain));
    }
}
