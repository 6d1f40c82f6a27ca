//! Base velocity: the motion of a conveyor, a push field or a current. It is added to the player's velocity for the
//! move, and taken off again.

use super::game::GoldSrc;
use crate::geometry::{add, each, scale, sub};
use crate::movement::frame::Frame;
use crate::movement::player::Carrier;
use crate::movement::settings::MAX_SPEED;
use crate::movement::surroundings::Surroundings;
use crate::scalar::{Number, Scalar};

/// In fixed point a base velocity moves a player at no more than this on any axis, so that sums of speeds fit.
const MAX_FIXED_SPEED: i16 = 8192;

/// The part of a base velocity that moves the player.
#[inline(always)]
fn usable<S: Scalar>(base_velocity: [S; 3]) -> [S; 3] {
    let limit = S::from_int(MAX_FIXED_SPEED);
    if S::FLOAT { base_velocity } else { each(|axis| base_velocity[axis].at_most(limit).at_least(-limit)) }
}

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    /// What the server does before a frame. A player whom nothing carries any longer keeps the base velocity as
    /// its own.
    #[cold]
    #[inline(never)]
    pub(super) fn take_up_base_velocity(&mut self) {
        let player = &mut self.player;
        // The later parts of a long command take the player to be in the same fields, and on the same conveyor
        // until it leaves the ground.
        let is_first_part = player.carrier != Carrier::Nothing;
        let carrier = match self.before.state.carrier {
            Carrier::Conveyor if !is_first_part && !player.on_ground => Carrier::Nothing,
            carrier => carrier,
        };
        player.carrier = Carrier::Nothing;

        let gained = if carrier == Carrier::Nothing {
            let factor = S::mul_unit(self.time, S::thousandths(500)) + S::Unit::ONE;
            scale(usable(core::mem::replace(&mut player.base_velocity, [S::ZERO; 3])), factor)
        } else {
            player.base_velocity = self.before.state.base_velocity;
            let jumps = self.command.jump && !player.jump_was_held && player.water_level < 2 && !player.water_jumping;
            if !(carrier == Carrier::Conveyor && jumps) {
                return;
            }
            usable(player.base_velocity)
        };
        player.motion.velocity = add(player.motion.velocity, gained);
        self.limit_velocity_to(S::from_int(MAX_SPEED));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn spend_upward_base_velocity(&mut self) {
        let player = &mut self.player;
        player.motion.velocity[2] = player.motion.velocity[2] + player.base_velocity[2].scaled(self.time);
        player.base_velocity[2] = S::ZERO;
    }

    #[inline(always)]
    pub(super) fn add_base_velocity(&mut self) {
        if self.modified {
            self.combine_with_base_velocity(false);
        }
    }

    #[inline(always)]
    pub(super) fn remove_base_velocity(&mut self) {
        if self.modified {
            self.combine_with_base_velocity(true);
        }
    }

    #[cold]
    #[inline(never)]
    fn combine_with_base_velocity(&mut self, subtract: bool) {
        let base = usable(self.player.base_velocity);
        let velocity = &mut self.player.motion.velocity;
        *velocity = if subtract { sub(*velocity, base) } else { add(*velocity, base) };
    }

    /// Adds the push of a current at the player's feet to the base velocity.
    #[inline(always)]
    pub(super) fn follow_current(&mut self) {
        let (axis, sign) = match self.liquid.code() {
            -9 => (0, 1),
            -10 => (1, 1),
            -11 => (0, -1),
            -12 => (1, -1),
            -13 => (2, 1),
            -14 => (2, -1),
            _ => return,
        };
        if self.settings.current_speed > S::ZERO {
            let mut push = [S::ZERO; 3];
            push[axis] = self.settings.current_speed.times(S::from_int(sign * i16::from(self.player.water_level)));
            self.player.add_base_velocity(push);
            self.modified = true;
        }
    }
}
