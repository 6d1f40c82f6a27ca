//! Second tries at a move that was blocked.

use super::{Mover, Passing};
use crate::tile::PIXEL;

impl Mover<'_, '_> {
    /// Tries to go the `left` of a move of `dx` that a wall stopped.
    #[inline(always)]
    pub(super) fn try_round_wall(&mut self, left: i32, dx: i32, stick: bool, nudge: i32) {
        let left = if stick && left != dx && self.passing == Passing::None { self.duck(left, dx) } else { left };
        if left != 0 && nudge > 0 {
            self.nudge_past_wall(left, nudge);
        }
    }

    /// A walker goes across and then down, so going downhill it may meet a wall that the slope leads under.
    #[cold]
    #[inline(never)]
    fn duck(&mut self, mut left: i32, dx: i32) -> i32 {
        let mut gone = dx - left;
        while left != 0 && gone != 0 {
            let mut lower = self.without_side_hits();
            lower.stick(gone.abs() + PIXEL);
            if lower.at.top <= self.at.top {
                break;
            }
            let still_left = lower.slide(left);
            gone = left - still_left;
            left = still_left;
            *self = lower;
        }
        left
    }

    /// Shifts the box up or down by at most `nudge`, if that lets it go on.
    #[cold]
    #[inline(never)]
    fn nudge_past_wall(&mut self, left: i32, nudge: i32) {
        let up = self.at.bottom + 1 - self.cell(self.at.bottom) * self.size;
        let down = (self.cell(self.at.top) + 1) * self.size - self.at.top;
        for &is_down in if up <= down { &[false, true] } else { &[true, false] } {
            let distance = if is_down { down } else { up };
            let mut trial = self.without_side_hits();
            if distance <= nudge && trial.make_way(is_down, distance) && trial.slide(left) != left {
                *self = trial;
                return;
            }
        }
    }

    /// Shifts a rising box sideways by at most `nudge`, and never against `dx`, if that lets it go on.
    #[cold]
    #[inline(never)]
    pub(super) fn nudge_past_ceiling(&mut self, left: i32, dx: i32, nudge: i32) {
        let columns = [self.cell(self.at.right), self.cell(self.at.left)];
        for &shift in &self.by_preference(self.shifts_clear_of(columns), dx) {
            let mut trial = *self;
            trial.hits.south = 0;
            if shift.abs() <= nudge
                && shift.signum() != -dx.signum()
                && trial.slide(shift) == 0
                && trial.fall(false, left) < left
            {
                *self = trial;
                return;
            }
        }
    }

    fn without_side_hits(&self) -> Self {
        let mut mover = *self;
        mover.hits.east = 0;
        mover.hits.west = 0;
        mover
    }
}
