//! Nudging a player out of solid.

use super::game::GoldSrc;
use crate::geometry::{add, each};
use crate::hull::QueryError;
use crate::movement::frame::Frame;
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

/// The wait between two nudges.
const RETRY_MSEC: u16 = 50;

/// First 1/8 unit in each of 26 directions; then 2 units across, with a rise of 0, 1 or 6.
pub(in crate::movement) const NUDGES: u8 = 52;

fn nudge<S: Scalar>(number: u8) -> [S; 3] {
    // Counting in threes from 1 gives every mix of nothing, plus and minus, with upwards first.
    let large = number >= NUDGES / 2;
    let code = number % (NUDGES / 2) + 1;
    let digits = [code / 3 % 3, code / 9, code % 3];
    each(|axis| {
        let [nothing, plus, minus] = match (large, axis) {
            (false, _) => [0, 1, -1],
            (true, 2) => [0, 8, 48],
            (true, _) => [0, 16, -16],
        };
        let eighths = if digits[axis] == 0 {
            nothing
        } else if digits[axis] == 1 {
            plus
        } else {
            minus
        };
        S::from_int(eighths).scaled(S::thousandths(125))
    })
}

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    /// Returns whether the player is free.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn get_unstuck(&mut self) -> Result<bool, QueryError> {
        self.player.stuck_msec = self.player.stuck_msec.saturating_sub(self.msec);
        let mut free = self.is_free_or_nudged()?;
        if !free && G::DUCKS_WHEN_STUCK {
            self.duck()?;
            free = self.is_free_or_nudged()?;
        }
        if free {
            self.player.nudge = 0;
        }
        Ok(free)
    }

    #[inline(always)]
    fn is_free_or_nudged(&mut self) -> Result<bool, QueryError> {
        Ok(self.world.is_free(self.player.hull(), self.player.motion.origin)? || self.try_nudges()?)
    }

    /// The game tries the next nudge every 50 ms; the robust profile tries them all at once.
    #[cold]
    #[inline(never)]
    fn try_nudges(&mut self) -> Result<bool, QueryError> {
        if self.player.stuck_msec > 0 {
            return Ok(false);
        }
        self.player.stuck_msec = RETRY_MSEC;
        for _ in 0..if self.world.is_robust() { NUDGES } else { 1 } {
            let nudged = add(self.player.motion.origin, nudge(self.player.nudge));
            self.player.nudge = (self.player.nudge + 1) % NUDGES;
            if self.world.is_free(self.player.hull(), nudged)? {
                self.player.motion.origin = nudged;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
