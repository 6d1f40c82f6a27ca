//! Poles and ladders.

use super::robust::{Mover, Passing};
use super::world::check;
use super::{Actor, Faces, Profile, QueryError, Rect, World};

/// Where an actor reaches for a pole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Reach {
    /// At its hands, three eighths of a tile below its top.
    Up,
    /// In the row under its feet.
    Down,
}

/// How a move along a pole ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Climb {
    /// The actor went the whole way, and still holds the pole.
    Holding,
    /// The actor still holds the pole, and can go no higher.
    Top,
    /// The actor slid off the end of the pole, and is in the air.
    Fell,
    /// The actor stands on a floor.
    Landed,
}

impl World<'_> {
    /// Lines an actor up with a pole in its centre column, and returns whether there is one. The actor should then
    /// [`climb`](Self::climb) instead of stepping. Under the robust profile, a wall stops it from lining up any further.
    #[inline(never)]
    pub fn grab_pole(&self, actor: &mut Actor, reach: Reach) -> Result<bool, QueryError> {
        check(&actor.bounds, [0; 2])?;
        let mut mover = Mover::new(self, &actor.bounds);
        let at = mover.at;
        let size = self.level.size;
        let y = if reach == Reach::Up { at.top + ((3 * size) >> 3) } else { at.bottom + size };
        let Some(column) = self.pole_at(&at, y) else { return Ok(false) };
        let dx = ((2 * column + 1) * size - 1 - at.left - at.right) / 2;
        if self.profile == Profile::Robust {
            mover.travel(dx, 0, false, 0);
        } else {
            mover.shift(dx, 0);
        }
        *actor = Actor::new(mover.bounds());
        Ok(true)
    }

    /// Moves an actor along the pole that it holds, by `dy` units downwards, and through the pole's holes.
    ///
    /// Keen's profiles turn clipping off and look only at where the move ends. The robust profile looks along the
    /// whole of it, and still stops at walls and at every floor that the pole does not lead through.
    ///
    /// An actor whose head reaches the top of a pole stops there. A ladder that has a [`Faces::LADDER_FLOOR`] at its top is
    /// climbed on, until the actor stands on that.
    #[inline(never)]
    pub fn climb(&self, actor: &mut Actor, dy: i32) -> Result<Climb, QueryError> {
        check(&actor.bounds, [0, dy])?;
        let mut mover = Mover::new(self, &actor.bounds);
        let goal = mover.at.bottom + dy;
        let mut outcome = if self.profile == Profile::Robust {
            self.climb_robustly(&mut mover, dy)
        } else {
            self.climb_as_keen(&mut mover, dy)
        };
        if outcome == Climb::Top && mover.hits.south == 0 {
            outcome = self.climb_onto_floor(&mut mover, goal);
        }
        *actor = Actor::new(mover.bounds()).with_hits(mover.hits);
        Ok(outcome)
    }

    /// Whether a box that holds a ladder is less than half a tile above a floor of that ladder, and so can step off.
    #[inline(never)]
    pub(super) fn is_over_ladder_floor(&self, bounds: &Rect) -> bool {
        if check(bounds, [0; 2]).is_err() {
            return false;
        }
        let at = self.level.local(bounds);
        let row = self.cell(at.bottom + (self.level.size >> 1));
        row > self.cell(at.bottom) && self.is_ladder_floor(&at, row)
    }

    /// Lifts a box whose head can go no higher towards the highest ladder floor that it overlaps, but its bottom no
    /// further than `goal`.
    #[inline(never)]
    fn climb_onto_floor(&self, mover: &mut Mover<'_, '_>, goal: i32) -> Climb {
        let from = mover.at;
        let mut rows = self.cell(from.top)..self.cell(from.bottom) + 1;
        let Some(row) = rows.find(|&row| self.is_ladder_floor(&from, row)) else { return Climb::Top };
        let standing = row * self.level.size - 1;
        mover.travel(0, goal.max(standing) - from.bottom, false, 0);
        if mover.at.bottom == standing {
            mover.hits.north = Faces::LADDER_FLOOR;
            Climb::Landed
        } else if mover.hits.south == 0 {
            Climb::Holding
        } else {
            Climb::Top
        }
    }

    /// Whether the pole at a box's centre has a ladder's floor in this row.
    fn is_ladder_floor(&self, at: &Rect, row: i32) -> bool {
        let column = self.pole_at(at, row * self.level.size);
        column.is_some_and(|column| self.sides_at(column, row).surface(true) == Faces::LADDER_FLOOR)
    }

    #[inline(never)]
    fn climb_as_keen(&self, mover: &mut Mover<'_, '_>, dy: i32) -> Climb {
        if dy < 0 && self.pole_at(&mover.at, mover.at.top + dy).is_none() {
            return Climb::Top;
        }
        mover.shift(0, dy);
        if dy <= 0 {
            return Climb::Holding;
        }
        let at = &mover.at;
        let row = self.cell(at.bottom);
        if self.sides_at(self.cell(at.mid()), row).surface(true) == 1 {
            mover.shift(0, row * self.level.size - 1 - at.bottom);
            mover.hits.north = 1;
            return Climb::Landed;
        }
        let holds = self.pole_at(at, at.bottom - (self.level.size >> 2)).is_some() || self.is_ladder_floor(at, row);
        if holds { Climb::Holding } else { Climb::Fell }
    }

    #[inline(never)]
    fn climb_robustly(&self, mover: &mut Mover<'_, '_>, mut dy: i32) -> Climb {
        let size = self.level.size;
        mover.passing = Passing::Pole;
        loop {
            let from = mover.at;
            let mut part = dy.max(-(size >> 2)).min(size >> 2);
            let at_top = part < 0 && self.pole_at(&from, from.top + part).is_none();
            if at_top {
                let holds = self.pole_at(&from, from.top).is_some();
                part = if holds { self.cell(from.top) * size - from.top } else { 0 };
            }
            mover.travel(0, part, false, 0);
            let at = mover.at;
            dy -= part;
            match () {
                () if mover.hits.north != 0 => return Climb::Landed,
                () if at_top || mover.hits.south != 0 => return Climb::Top,
                // The second row lets it start down a ladder whose top is the floor.
                () if part > 0
                    && self.pole_at(&at, at.bottom - (size >> 2)).is_none()
                    && self.pole_at(&at, at.bottom).is_none() =>
                {
                    return Climb::Fell;
                }
                () if dy == 0 => return Climb::Holding,
                () if at == from => return if dy < 0 { Climb::Top } else { Climb::Fell },
                () => {}
            }
        }
    }

    /// The column of a pole at height `y` and at a box's centre. Keen rounds the centre of an even width down.
    fn pole_at(&self, at: &Rect, y: i32) -> Option<i32> {
        let other = if self.profile == Profile::Robust { at.left + at.right - at.mid() } else { at.mid() };
        (self.cell(at.mid())..self.cell(other) + 1).find(|&column| self.is_pole(column, self.cell(y)))
    }
}
