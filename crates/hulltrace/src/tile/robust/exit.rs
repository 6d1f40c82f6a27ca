//! The search for the nearest free place to a box that is inside a wall.
//!
//! On each axis, a place either puts an edge of the box against a tile or leaves the box where it is. It is named by how
//! many tiles across and down it lies. The search covers a square of places, which doubles until it holds a way out. It
//! goes along each row from the middle, so that a run of solid blocks costs little more than reading them.

use super::Mover;
use crate::tile::Rect;
use crate::tile::face::is_slope;

/// How many tiles away, along each axis, a box inside a wall looks for room.
pub(super) const REACH: i32 = 32;

/// How good a way out is. The least is taken, and the items count in their order:
///
/// 1. how many tiles away it is, before or after a slope has moved the box, whichever is more;
/// 2. its length along both axes together;
/// 3. its length sideways;
/// 4. its `dy`, so that up comes before down;
/// 5. its `dx`, counted away from the preferred side.
type Cost = [i32; 5];

struct Search<'s, 'w, 'a> {
    start: &'s Rect,
    allowed: &'s Rect,
    /// Those that `start` overlaps.
    cells: Rect,
    preferred_side: i32,
    /// How far leaving a slope can move a box.
    slack: i32,
    /// No place that is more tiles away than this can be better than `best`, and no shift that is longer than `longest`.
    reach: i32,
    longest: i32,
    best: Cost,
    trial: Mover<'w, 'a>,
}

impl Mover<'_, '_> {
    /// The shortest of the `allowed` shifts that frees the box and is at most `reach` tiles along each axis.
    #[inline(never)]
    pub(super) fn nearest_exit(&self, reach: i32, dx: i32, allowed: &Rect) -> Option<[i32; 2]> {
        let mut search = Search {
            start: &self.at,
            allowed,
            cells: self.cells(),
            preferred_side: self.preferred_side(dx),
            slack: if self.world.level.has_slopes { self.size } else { 0 },
            reach,
            longest: 2 * (REACH + 1) * self.size,
            best: [i32::MAX, 0, 0, 0, 0],
            trial: *self,
        };
        let mut searched = -1;
        while searched < search.reach {
            let radius = (2 * searched).max(1);
            let mut down: i32 = 0;
            while down.abs() <= radius.min(search.reach) {
                search.along_row(down, if down.abs() <= searched { searched + 1 } else { 0 }, radius);
                down = if down < 0 { -down } else { -down - 1 };
            }
            searched = radius;
        }
        let [tiles, .., dy, against_preference] = search.best;
        (tiles != i32::MAX).then_some([-against_preference * search.preferred_side, dy])
    }

    /// The underside of a slope is no place to be put, though it has no wall.
    #[inline(never)]
    fn leave_slope(&mut self, down: bool, foot: &Rect) {
        let row = self.cell(if down { self.at.bottom } else { self.at.top });
        let mut room = 0;
        for column in foot.left..foot.right + 1 {
            let face = self.world.sides_at(column, row).surface(down);
            if is_slope(face) {
                room = room.min(self.room(down, face, column, row));
            }
        }
        self.shift(0, if down { room } else { -room });
    }
}

impl Search<'_, '_, '_> {
    /// Tries the places of a row that are from `first` to `last` tiles to either side.
    #[inline(never)]
    fn along_row(&mut self, down: i32, first: i32, last: i32) {
        let Self { start, allowed, slack, .. } = *self;
        let size = self.trial.size;
        let dy = shift_past(down, [start.top, start.bottom], [self.cells.top, self.cells.bottom], size);
        if dy + slack < allowed.top || dy - slack > allowed.bottom {
            return;
        }
        let is_row_allowed = allowed.top <= dy && dy <= allowed.bottom;
        let mut across = first;
        loop {
            let dx = shift_past(across, [start.left, start.right], [self.cells.left, self.cells.right], size);
            let spare = self.longest - dx.abs() - dy.abs();
            let is_past_allowed = (across > 0 && dx > allowed.right) || (across < 0 && dx < allowed.left);
            let mut most = last.min(self.reach) + 1 - across.abs();
            if most > 0 && spare + slack >= 0 && !is_past_allowed {
                // The place in the middle is not a whole tile from its neighbours, so no run starts there.
                most = if across == 0 { 1 } else { most.min(self.trial.cell(spare + slack) + 1) };
                self.trial.at = start.shifted(dx, dy);
                let onwards = if across < 0 { -1 } else { 1 };
                across += onwards
                    * self.try_places(across.abs().max(down.abs()), onwards * most, is_row_allowed && spare >= 0);
            } else if across >= 0 {
                across = -first.max(1);
            } else {
                return;
            }
        }
    }

    /// Tries the place that `trial` is in, which is `tiles` away, or skips a run of hopeless places from it on. `most` is
    /// the longest run, and is negative for one that goes west. Returns how many places that dealt with.
    ///
    /// A place is hopeless if no slope moves the box from it, and it either has a foot in solid blocks or is one that
    /// `can_win` only after such a move.
    #[inline(never)]
    fn try_places(&mut self, tiles: i32, most: i32, can_win: bool) -> i32 {
        let trial = &mut self.trial;
        let world = trial.world;
        let foot = world.level.cells_of(&Rect {
            left: trial.at.left + trial.wing,
            right: trial.at.right - trial.wing,
            ..trial.at
        });
        let mut column = if most > 0 { foot.left } else { foot.right };
        let mut hopeless = foot.left - foot.right;
        let mut may_move = false;
        while hopeless < most.abs() {
            let under = world.sides_at(column, foot.bottom);
            may_move = is_slope(under.surface(true))
                || (world.level.has_sloped_ceilings && is_slope(world.sides_at(column, foot.top).surface(false)));
            if may_move || (can_win && !under.is_block()) {
                break;
            }
            column += most.signum();
            hopeless += 1;
        }
        if hopeless > 0 {
            return hopeless;
        }
        if may_move || (world.level.has_slopes && foot.left != foot.right) {
            trial.leave_slope(true, &foot);
            trial.leave_slope(false, &foot);
        }

        let [dx, dy] = [trial.at.left - self.start.left, trial.at.top - self.start.top];
        let length = dx.abs() + dy.abs();
        let cost = [tiles.max(trial.cell(length - 1) + 1), length, dx.abs(), dy, -dx * self.preferred_side];
        if self.allowed.overlaps(&Rect::new(dx, dy, dx, dy)) && cost < self.best && !trial.is_in_wall() {
            self.best = cost;
            self.reach = self.reach.min(cost[0]);
            self.longest = length.max((tiles - 1) * trial.size);
        }
        1
    }
}

/// The shift along one axis that puts a box just past so many tiles. `edges` are its own, and `cells` those that they
/// are in.
#[inline(always)]
fn shift_past(tiles: i32, edges: [i32; 2], cells: [i32; 2], size: i32) -> i32 {
    match tiles {
        0 => 0,
        1.. => (cells[0] + tiles) * size - edges[0],
        _ => (cells[1] + tiles + 1) * size - 1 - edges[1],
    }
}
