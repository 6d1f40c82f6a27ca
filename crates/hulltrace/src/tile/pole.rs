//! Poles and ladders.

use super::robust::{Mover, Passing};
use super::world::check;
use super::{Actor, Faces, Hits, Profile, QueryError, Rect, World};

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
    /// It went the whole way, and still holds the pole.
    Holding,
    /// It still holds the pole, and can go no higher.
    Top,
    /// It slid off the end, and is in the air.
    Fell,
    /// It stands on a floor.
    Landed,
}

impl World<'_> {
    /// Lines an actor up with a pole in its centre column, if there is one. It should then
    /// [`climb`](Self::climb) instead of stepping. The robust profile stops the lining up at a wall.
    pub fn grab_pole(&self, actor: &mut Actor, reach: Reach) -> Result<bool, QueryError> {
        check(&actor.bounds, [0; 2])?;
        let at = self.level.local(&actor.bounds);
        let size = self.level.size;
        let y = if reach == Reach::Up { at.top + size * 3 / 8 } else { at.bottom + size };
        let Some(column) = self.pole_at(&at, y) else { return Ok(false) };
        let dx = ((2 * column + 1) * size - 1 - at.left - at.right) / 2;
        let mut mover = Mover::new(self, &actor.bounds);
        if self.profile == Profile::Robust {
            mover.travel(dx, 0, false, 0);
        } else {
            mover.at = at.shifted(dx, 0);
        }
        *actor = Actor::new(self.level.global(&mover.at));
        Ok(true)
    }

    /// Moves an actor along the pole that it holds, by `dy` units downwards, and through the pole's holes.
    ///
    /// Keen's profiles turn clipping off and look only at where the move ends. The robust profile looks along the
    /// whole of it, and still stops at walls and at every floor that the pole does not lead through.
    ///
    /// One whose head reaches the top of a pole stops there. A ladder that has a [`Faces::LADDER_FLOOR`] at its top is
    /// climbed on, until the actor stands on that.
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
        *actor = Actor::new(self.level.global(&mover.at)).with_hits(mover.hits);
        Ok(outcome)
    }

    /// Whether a box that holds a ladder is less than half a tile above a floor of that ladder, and so can step off.
    pub(super) fn is_over_ladder_floor(&self, bounds: &Rect) -> bool {
        if check(bounds, [0; 2]).is_err() {
            return false;
        }
        let at = self.level.local(bounds);
        let row = self.level.cell(at.bottom + self.level.size / 2);
        row > self.level.cell(at.bottom) && self.is_ladder_floor(&at, row)
    }

    /// Lifts a box whose head can go no higher towards the highest ladder floor that it overlaps, but its bottom no
    /// further than `goal`.
    fn climb_onto_floor(&self, mover: &mut Mover<'_, '_>, goal: i32) -> Climb {
        let from = mover.at;
        let mut rows = self.level.cell(from.top)..self.level.cell(from.bottom) + 1;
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
        column.is_some_and(|column| self.local_faces(column, row).north == Faces::LADDER_FLOOR)
    }

    fn climb_as_keen(&self, mover: &mut Mover<'_, '_>, dy: i32) -> Climb {
        let to = mover.at.shifted(0, dy);
        let size = self.level.size;
        if dy < 0 && self.pole_at(&to, to.top).is_none() {
            return Climb::Top;
        }
        mover.at = to;
        let [column, row] = self.level.cell_at(to.feet());
        if dy > 0 && self.local_faces(column, row).north == 1 {
            mover.at = to.shifted(0, row * size - 1 - to.bottom);
            mover.hits = Hits { north: 1, ..Hits::NONE };
            return Climb::Landed;
        }
        let holds = self.pole_at(&to, to.bottom - size / 4).is_some() || self.is_ladder_floor(&to, row);
        if dy > 0 && !holds { Climb::Fell } else { Climb::Holding }
    }

    fn climb_robustly(&self, mover: &mut Mover<'_, '_>, mut dy: i32) -> Climb {
        let size = self.level.size;
        mover.passing = Passing::Pole;
        loop {
            let from = mover.at;
            let mut part = dy.max(-size / 4).min(size / 4);
            let at_top = part < 0 && self.pole_at(&from, from.top + part).is_none();
            if at_top {
                let holds = self.pole_at(&from, from.top).is_some();
                part = if holds { self.level.cell(from.top) * size - from.top } else { 0 };
            }
            mover.travel(0, part, false, 0);
            let at = mover.at;
            dy -= part;
            match () {
                () if mover.hits.north != 0 => return Climb::Landed,
                () if at_top || mover.hits.south != 0 => return Climb::Top,
                // The second row lets it start down a ladder whose top is the floor.
                () if part > 0 && [at.bottom - size / 4, at.bottom].iter().all(|&y| self.pole_at(&at, y).is_none()) => {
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
        let columns = [at.mid(), other].map(|x| self.level.cell(x));
        columns.into_iter().find(|&column| self.local_faces(column, self.level.cell(y)).is_pole())
    }
}
