//! Wading, swimming and jumping out of water.

use super::game::GoldSrc;
use crate::geometry::{add, flat, raised, scale, stretch};
use crate::hull::{Contents, Hull, QueryError};
use crate::motion::Sweep;
use crate::movement::frame::Frame;
use crate::movement::stages::PLUNGE_SPEED;
use crate::movement::surroundings::Surroundings;
use crate::scalar::{Number, Scalar};

/// A swimmer jumps out at a wall within [`WALL_REACH`] of a point this far above its origin, if there is
/// none at the top of its box.
const WALL_HEIGHT: i16 = 8;
const WALL_REACH: i16 = 24;

/// A jump out of water pushes towards the wall at this speed, for at most [`WATER_JUMP_MSEC`].
const WATER_JUMP_PUSH: i16 = 50;
const WATER_JUMP_MSEC: u16 = 2000;

/// Water, slime, lava and the currents. GoldSrc's test is a range of codes, which takes in the sky too.
fn is_liquid(contents: Contents) -> bool {
    (Contents::TRANSLUCENT.code() + 1..=Contents::WATER.code()).contains(&contents.code())
}

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(super) fn measure_water(&mut self) -> Result<(), QueryError> {
        let origin = self.player.motion.origin;
        self.liquid = self.world.liquid(raised(raised(origin, self.own_box().min[2]), S::ONE))?;
        self.player.water_level = 0;
        if is_liquid(self.liquid) { self.measure_swimmer() } else { Ok(()) }
    }

    /// Finds the water level of a player whose feet are wet, and lets any current push it.
    #[inline(never)]
    fn measure_swimmer(&mut self) -> Result<(), QueryError> {
        let origin = self.player.motion.origin;
        self.player.water_level = match () {
            () if !is_liquid(self.world.liquid(origin)?) => 1,
            () if !is_liquid(self.world.liquid(raised(origin, self.player.eye))?) => 2,
            () => 3,
        };
        self.follow_current();
        Ok(())
    }

    #[inline(never)]
    pub(super) fn continue_water_jump(&mut self) -> Result<(), QueryError> {
        let player = &mut self.player;
        match player.water_jump_msec.checked_sub(self.msec) {
            Some(left) if player.water_level > 0 => player.water_jump_msec = left,
            _ => {
                player.water_jump_msec = 0;
                player.water_jumping = false;
            }
        }
        [player.motion.velocity[0], player.motion.velocity[1]] = player.water_jump_push;
        self.slide(self.sliding(false))?;
        self.measure_water()
    }

    #[inline(never)]
    pub(super) fn swim(&mut self) -> Result<(), QueryError> {
        if self.player.water_level == 2 {
            self.try_water_jump()?;
        }
        if self.command.jump && self.player.water_jump_msec > 0 {
            self.player.water_jump_msec = self.player.water_jump_msec.saturating_sub(self.msec);
        } else if self.command.jump {
            self.paddle(!matches!(self.liquid, Contents::SLIME | Contents::LAVA | Contents::SKY));
        }
        self.add_base_velocity();
        if self.accelerate_swimmer() {
            self.swim_onward(self.sliding(false))?;
        }
        self.remove_base_velocity();
        Ok(())
    }

    #[inline(never)]
    fn try_water_jump(&mut self) -> Result<(), QueryError> {
        let [heading, _] = self.level_view();
        let velocity = self.player.motion.velocity;
        let (drift, _) = S::direction(flat(velocity));
        let backing = S::mul_unit(drift[0], heading[0]) + S::mul_unit(drift[1], heading[1]) < S::Unit::ZERO;
        if velocity[2] < S::from_int(-PLUNGE_SPEED) || backing {
            return Ok(());
        }
        let look =
            |from: [S; 3]| self.world.sweep(Hull::Point, from, add(from, stretch(heading, S::from_int(WALL_REACH))));
        let low = raised(self.player.motion.origin, S::from_int(WALL_HEIGHT));
        let (Sweep::Hit { normal, .. } | Sweep::StartSolid { normal, .. }) = look(low)? else {
            return Ok(());
        };
        if normal[2].magnitude() < S::thousandths(100) {
            let open_above =
                matches!(look(raised(low, self.own_box().max[2] - S::from_int(WALL_HEIGHT)))?, Sweep::Clear);
            let [x, y, _] = stretch(normal, S::from_int(-WATER_JUMP_PUSH));
            self.player.water_jump_push = [x, y];
            if open_above {
                self.player.water_jump_msec = WATER_JUMP_MSEC;
                self.player.water_jumping = true;
                self.player.motion.velocity[2] = self.settings.water_jump_speed;
            }
        }
        Ok(())
    }

    /// Drag and acceleration. Returns whether the swimmer moves at all.
    #[inline(never)]
    fn accelerate_swimmer(&mut self) -> bool {
        let settings = self.settings;
        let scale_of_friction = self.friction_scale();
        let limit = self.speed_limit();
        let mut wanted = self.wanted_swim();
        let mut goal = S::length(wanted);
        if goal > limit {
            wanted = scale(wanted, limit.ratio(goal));
            goal = limit;
        }
        let goal = goal.scaled_precisely(settings.swim_keeps);

        let velocity = &mut self.player.motion.velocity;
        let speed = S::length(*velocity);
        let slowed = (speed - G::water_drag(speed, settings.friction, scale_of_friction, self.time)).at_least(S::ZERO);
        if speed > S::ZERO {
            *velocity = scale(*velocity, slowed.ratio(speed));
        }
        if goal < S::ONE.scaled(S::thousandths(100)) {
            return false;
        }
        if goal > slowed {
            let gain = G::water_gain(goal, settings.acceleration, scale_of_friction, self.time);
            *velocity = add(*velocity, stretch(S::direction(wanted).0, gain.at_most(goal - slowed)));
        }
        true
    }
}
