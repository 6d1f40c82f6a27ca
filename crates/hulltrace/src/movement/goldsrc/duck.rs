//! Crouching and standing up.

use super::game::GoldSrc;
use crate::geometry::raised;
use crate::hull::{Hull, QueryError};
use crate::movement::frame::Frame;
use crate::movement::player::CROUCHED_EYE;
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

/// The crouch timer starts here, and the crouch is complete when it reaches [`CROUCHED_MSEC`].
pub(in crate::movement) const TIMER_MSEC: u16 = 1000;
const CROUCHED_MSEC: u16 = 600;

/// How much lower a crouched player's origin is, on the same floor.
const DROP: i16 = 18;

/// A crouch that lands in solid is raised a unit at a time, up to this often.
const MAX_RAISES: usize = 36;

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    #[inline(always)]
    pub(super) fn duck(&mut self) -> Result<(), QueryError> {
        let held = self.command.duck && self.world.hull_box(Hull::Crouched).is_some();
        let pressed = held && !self.player.duck_was_held;
        self.player.duck_was_held = held;
        if !(held || self.player.ducking || self.player.ducked) {
            return Ok(());
        }
        self.change_stance(held, pressed)
    }

    /// For a player who ducks, or has ducked.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    fn change_stance(&mut self, held: bool, pressed: bool) -> Result<(), QueryError> {
        self.wish = G::wish_when_ducking(self.wish, self.player.ducked, self.settings.duck_keeps);
        if !held {
            return self.stand_up();
        }
        if pressed && !self.player.ducked {
            self.player.duck_msec = TIMER_MSEC;
            self.player.ducking = true;
        }
        if self.player.ducking { self.go_down() } else { Ok(()) }
    }

    #[inline(never)]
    fn go_down(&mut self) -> Result<(), QueryError> {
        if self.player.duck_msec > CROUCHED_MSEC && self.player.on_ground {
            let progress =
                S::from_int(5).scaled(S::thousandths(500)).scaled(S::thousandths(TIMER_MSEC - self.player.duck_msec));
            let square = progress.times(progress);
            let eased = S::from_int(3).times(square) - S::from_int(2).times(square).times(progress);
            let standing_eye = self.game.remember().standing_eye();
            self.player.eye = S::from_int(CROUCHED_EYE - DROP).times(eased) + standing_eye.times(S::ONE - eased);
            return Ok(());
        }

        // In the air the origin stays, so the feet come up.
        let grounded = self.player.on_ground;
        let mut origin = self.player.motion.origin;
        if grounded {
            origin = raised(origin, S::from_int(-DROP));
            origin = self.first_free_above(origin)?.unwrap_or(origin);
        }
        // A compiler can leave the crouch hull solid where the standing one is not.
        if self.world.is_robust() && !self.world.is_free(Hull::Crouched, origin)? {
            return Ok(());
        }
        self.player.motion.origin = origin;
        self.player.ducked = true;
        self.player.ducking = false;
        self.player.eye = S::from_int(CROUCHED_EYE);
        if grounded { self.locate() } else { Ok(()) }
    }

    fn first_free_above(&self, mut origin: [S; 3]) -> Result<Option<[S; 3]>, QueryError> {
        for _ in 0..MAX_RAISES {
            if self.world.is_free(Hull::Crouched, origin)? {
                return Ok(Some(origin));
            }
            origin = raised(origin, S::ONE);
        }
        Ok(None)
    }

    /// The player is lifted even if the crouch never finished, which is the doubleduck.
    #[inline(never)]
    fn stand_up(&mut self) -> Result<(), QueryError> {
        let target = raised(self.player.motion.origin, S::from_int(if self.player.on_ground { DROP } else { 0 }));
        if !(self.world.is_free(self.player.hull(), target)? && self.world.is_free(Hull::Standing, target)?) {
            return Ok(());
        }
        self.player.motion.origin = target;
        self.player.set_ducked(false, self.game.remember().standing_eye());
        self.locate()
    }
}
