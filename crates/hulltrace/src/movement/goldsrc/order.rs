//! One frame of a GoldSrc player, in the engine's own order.

use super::game::GoldSrc;
use crate::geometry::{Aabb, scale};
use crate::hull::QueryError;
use crate::motion::goldsrc::Turning;
use crate::movement::command::Command;
use crate::movement::frame::Frame;
use crate::movement::settings::MAX_SPEED;
use crate::movement::stages::{GROUND_REACH, Scale};
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    #[inline(never)]
    pub(in crate::movement) fn run(&mut self) -> Result<(), QueryError> {
        self.begin();
        self.report.stuck = !self.get_unstuck()?;
        if self.report.stuck {
            return Ok(());
        }
        self.locate()?;
        if !self.player.on_ground {
            self.game.note_fall(self.player.motion.velocity[2]);
        }
        if self.duck_and_take_ladder()? {
            self.climb()?;
        } else {
            self.walk_or_swim()?;
        }
        self.player.jump_was_held = self.command.jump;
        // Speeds gained after the game's last limit must still be valid for the next frame.
        self.limit_velocity_to(S::from_int(MAX_SPEED));
        Ok(())
    }

    /// Takes up the base velocity and the command, and runs the timers down.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn begin(&mut self) {
        if self.modified {
            self.take_up_base_velocity();
        }
        let &Command { forward, side, up, .. } = self.command;
        self.wish = [forward, side, up];
        // The games sum the squares in this order.
        let wish = [side, forward, up];
        let limit = self.speed_limit();
        if S::product(wish, wish) > limit.squared() {
            self.wish = scale(self.wish, limit.ratio(S::length(wish).at_least(limit)));
        }
        self.player.duck_msec = self.player.duck_msec.saturating_sub(self.msec);
        self.game.tick(self.msec, self.time);
    }

    /// Returns whether the player climbs a ladder. Contact with it is found in the stance before the crouch.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn duck_and_take_ladder(&mut self) -> Result<bool, QueryError> {
        let ladder = self.world.ladder(self.player.hull(), self.player.motion.origin)?;
        self.report.ladder = ladder.map(|ladder| ladder.body);
        self.duck()?;
        ladder.map_or(Ok(false), |ladder| self.use_ladder(&ladder))
    }

    #[inline(always)]
    fn walk_or_swim(&mut self) -> Result<(), QueryError> {
        if self.player.water_jump_msec > 0 {
            return self.continue_water_jump();
        }
        if self.is_swimming() {
            self.swim()?;
            return self.locate();
        }
        self.apply_first_gravity();
        if self.command.jump && !self.player.jump_was_held && self.player.on_ground && self.report.ladder.is_none() {
            self.jump();
        }
        self.walk()?;
        self.locate()?;
        self.remove_base_velocity();
        self.limit_velocity();
        if !self.is_swimming() {
            self.apply_later_gravity();
        }
        if self.player.on_ground {
            self.player.motion.velocity[2] = S::ZERO;
            self.game.note_landing();
        }
        Ok(())
    }

    /// Finds the water level and the ground, and settles the player onto the latter.
    #[inline(never)]
    pub(in crate::movement) fn locate(&mut self) -> Result<(), QueryError> {
        self.measure_water()?;
        if let Some(rest) = self.find_ground(GROUND_REACH)? {
            self.player.water_jump_msec = 0;
            if !self.is_swimming() {
                self.player.motion.origin = rest;
            }
        }
        Ok(())
    }

    /// Half a frame's gravity comes before the move. An upward base velocity is spent with it, as an acceleration.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn apply_first_gravity(&mut self) {
        let rise = self.player.motion.velocity[2];
        self.player.motion.velocity[2] =
            G::after_first_gravity(rise, self.half_gravity(), self.gravity_scale(), self.time);
        if self.modified {
            self.spend_upward_base_velocity();
        }
        self.limit_velocity();
    }

    /// The other half of a frame's gravity comes after the move.
    pub(super) fn apply_later_gravity(&mut self) {
        let loss = G::later_gravity(self.half_gravity(), self.gravity_scale(), self.time);
        self.player.motion.velocity[2] = self.player.motion.velocity[2] - loss;
        self.limit_velocity();
    }

    #[inline(always)]
    fn half_gravity(&self) -> S {
        self.settings.gravity.scaled(S::thousandths(500))
    }

    /// Contact with a ladder makes gravity ordinary, which shows in a jump off it.
    #[inline(always)]
    fn gravity_scale(&self) -> Scale<S> {
        Scale(if self.modified && self.report.ladder.is_none() { self.before.gravity_scale } else { S::ONE })
    }

    #[inline(always)]
    pub(super) fn friction_scale(&self) -> Scale<S> {
        Scale(self.before.friction_scale)
    }

    /// The player's box, about its origin.
    pub(super) fn own_box(&self) -> Aabb<S> {
        self.world.hull_box(self.player.hull()).unwrap_or(Aabb { min: [S::ZERO; 3], max: [S::ZERO; 3] })
    }

    /// How the player turns along surfaces. With a friction scale it does so on the ground as in the air, and
    /// bounces.
    #[inline(always)]
    pub(super) fn sliding(&self, climbing: bool) -> Turning<S> {
        if self.friction_scale().is_one() {
            Turning { airborne: !(climbing || self.player.on_ground), bounce: S::ONE }
        } else {
            Turning { airborne: !climbing, bounce: G::bounce(self.before.friction_scale) }
        }
    }
}
