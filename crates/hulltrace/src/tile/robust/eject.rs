//! Ways out of a wall.

use super::{Mover, wing};
use crate::tile::face::{is_slope, rank};
use crate::tile::{Faces, Hits, Rect};
use core::cell::Cell;

/// How many tiles away, along each axis, a box inside a wall looks for room.
const REACH: i32 = 32;

/// The walls that hold a box.
struct Walls {
    /// The first and the last.
    columns: [i32; 2],
    /// The greatest byte of each face among them: the ways that their polarity allows.
    faces: Hits,
}

impl Walls {
    fn allow(&self, [dx, dy]: [i32; 2]) -> bool {
        let allows = |shift: i32, back: u8, on: u8| shift == 0 || (if shift < 0 { back } else { on }) != 0;
        allows(dx, self.faces.west, self.faces.east) && allows(dy, self.faces.north, self.faces.south)
    }

    /// Records that they pushed a box by this much.
    fn report(&self, [dx, dy]: [i32; 2], hits: &mut Hits) {
        let Hits { north, east, south, west } = self.faces;
        let sides = [
            (dy < 0, &mut hits.north, north),
            (dx > 0, &mut hits.east, east),
            (dy > 0, &mut hits.south, south),
            (dx < 0, &mut hits.west, west),
        ];
        for (pushed, hit, face) in sides {
            if pushed {
                *hit = face.max(1);
            }
        }
    }
}

impl Mover<'_, '_> {
    fn walls(&mut self) -> Option<Walls> {
        let mut walls = Walls { columns: [i32::MAX, i32::MIN], faces: Hits::NONE };
        self.find_wall(|column, tile| {
            let Faces { north, east, south, west, .. } = self.world.level.properties.get(tile).unwrap_or(Faces::SOLID);
            let Walls { columns: [first, last], faces } = walls;
            let greater = |new: u8, old: u8| if rank(new) > rank(old) { new } else { old };
            let north = greater(north, faces.north);
            let south = greater(south, faces.south);
            let faces = Hits { north, east: east.max(faces.east), south, west: west.max(faces.west) };
            walls = Walls { columns: [first.min(column), last.max(column)], faces };
            false
        });
        (walls.faces != Hits::NONE).then_some(walls)
    }

    /// Puts a box that starts inside a wall in the nearest free place. The level's inside comes before its outside,
    /// and then the ways that the wall's faces point before the others.
    #[cold]
    #[inline(never)]
    pub(super) fn eject(&mut self, dx: i32) -> bool {
        let Some(walls) = self.walls() else { return true };
        let at = self.at;
        let level = self.world.level.local(&self.world.level.bounds());
        let stays = |[dx, dy]: [i32; 2]| at.shifted(dx, dy).overlaps(&level);
        let choices: [&dyn Fn([i32; 2]) -> bool; 3] = [&|shift| stays(shift) && walls.allow(shift), &stays, &|_| true];
        let mut exit = None;
        for choice in choices {
            // A search that refused nothing has seen all that a less choosy one would.
            let has_refused = Cell::new(false);
            let allowed = |shift| {
                let is_allowed = choice(shift);
                has_refused.set(has_refused.get() || !is_allowed);
                is_allowed
            };
            exit = self.nearest_exit(REACH, dx, &allowed);
            if exit.is_some() || !has_refused.get() {
                break;
            }
        }
        let Some(shift) = exit else { return false };
        self.shift(shift[0], shift[1]);
        self.may_be_inside = true;
        walls.report(shift, &mut self.hits);
        true
    }

    /// The shortest shift that frees the box, among those that `allowed` accepts and that put an edge against a
    /// tile at most `reach` tiles away.
    #[inline(never)]
    fn nearest_exit(&self, reach: i32, dx: i32, allowed: &dyn Fn([i32; 2]) -> bool) -> Option<[i32; 2]> {
        let Rect { left, top, right, bottom } = self.at;
        let size = self.size();
        let cells = self.world.level.cells_of(&self.at);
        // The shift that puts the box just past so many tiles. `edges` are its own, and `cells` those that they are in.
        let offset = |tiles: i32, edges: [i32; 2], cells: [i32; 2]| match tiles {
            0 => 0,
            1.. => (cells[0] + tiles) * size - edges[0],
            _ => (cells[1] + tiles + 1) * size - 1 - edges[1],
        };
        // Leaving a slope can shorten a shift by this much.
        let slack = if self.world.level.has_slopes { size } else { 0 };
        let preferred = self.preferred_side(dx);
        let mut trial = *self;
        let mut best = None;
        let mut shortest = i32::MAX;
        for ring in 0..reach + 1 {
            if shortest <= (ring - 1) * size {
                break;
            }
            for across in -ring..ring + 1 {
                let sideways = offset(across, [left, right], [cells.left, cells.right]);
                let mut down = -ring;
                while down <= ring && sideways.abs() <= shortest {
                    let vertical = offset(down, [top, bottom], [cells.top, cells.bottom]);
                    down += if across.abs() == ring { 1 } else { 2 * ring };
                    if length([sideways, vertical]) - slack > shortest {
                        continue;
                    }
                    trial.at = self.at.shifted(sideways, vertical);
                    if !trial.settle() {
                        continue;
                    }
                    let shift = [sideways, trial.at.top - top];
                    if best.is_none_or(|best| is_nearer(shift, best, preferred))
                        && allowed(shift)
                        && !trial.is_in_wall()
                    {
                        best = Some(shift);
                        shortest = length(shift);
                    }
                }
            }
        }
        best
    }

    /// Takes the box off any slope that it is under. Returns false instead if it is plainly in a wall.
    #[inline(never)]
    fn settle(&mut self) -> bool {
        let Rect { left, top, right, bottom } = self.at;
        let world = self.world;
        let foot = world.level.cells_of(&Rect::new(left + self.wing, top, right - self.wing, bottom));
        let is_in_block = world.sides(world.number(foot.left, foot.bottom)).is_block();
        if !world.level.has_slopes {
            return !is_in_block;
        }
        // With one column under its foot and a block at each end, no slope can move it.
        if is_in_block && foot.left == foot.right && world.sides(world.number(foot.left, foot.top)).is_block() {
            return false;
        }
        self.leave_slope(true);
        self.leave_slope(false);
        true
    }

    /// The underside of a slope is no place to be put, though it has no wall.
    #[inline(never)]
    fn leave_slope(&mut self, down: bool) {
        let row = self.cell(if down { self.at.bottom } else { self.at.top });
        let gap = if down { self.gap::<true>(row) } else { self.gap::<false>(row) };
        let mut room = 0;
        for column in self.cell(self.at.left + self.wing)..self.cell(self.at.right - self.wing) + 1 {
            let face = self.world.sides(self.world.number(column, row)).surface(down);
            if is_slope(face) {
                room = room.min(gap + self.depth(face, column));
            }
        }
        self.shift(0, if down { room } else { -room });
    }

    /// The side to take when both are as near, 1 for east: back the way that the box came, or else towards the
    /// middle of the level, so that a mirrored level gives the mirrored answer.
    fn preferred_side(&self, dx: i32) -> i32 {
        let is_west_of_middle = self.at.left + self.at.right < self.world.level.width as i32 * self.size();
        if dx < 0 || (dx == 0 && is_west_of_middle) { 1 } else { -1 }
    }

    /// The shifts that put the box west of one column, and east of another.
    pub(super) fn shifts_clear_of(&self, [first, last]: [i32; 2]) -> [i32; 2] {
        [first * self.size() - 1 - self.at.right, (last + 1) * self.size() - self.at.left]
    }

    /// A shift west and a shift east, the shorter first.
    pub(super) fn by_preference(&self, [west, east]: [i32; 2], dx: i32) -> [i32; 2] {
        if 2 * (west + east) < self.preferred_side(dx) { [east, west] } else { [west, east] }
    }

    /// Ends a move from `before` outside every wall.
    #[inline(always)]
    pub(super) fn stay_free(&mut self, before: &Rect, dx: i32) {
        if self.may_be_inside {
            self.shove(before, dx);
        }
    }

    /// Slides a box out of a wall that it entered where there is no face, or else takes its move back.
    #[cold]
    #[inline(never)]
    fn shove(&mut self, before: &Rect, dx: i32) {
        let Some(walls) = self.walls() else { return };
        let [near, far] = self.by_preference(self.shifts_clear_of(walls.columns), dx);
        for shift in if walls.allow([near, 0]) { [near, far] } else { [far, near] } {
            let mut trial = *self;
            if trial.slide(shift) == 0 && !trial.is_in_wall() {
                walls.report([shift, 0], &mut trial.hits);
                *self = trial;
                return;
            }
        }
        self.at = *before;
    }

    /// Gives the box another width and height about its feet, if there is room within as far as it grows.
    #[cold]
    #[inline(never)]
    pub(super) fn resize(&mut self, [width, height]: [i32; 2]) -> bool {
        let [old_width, old_height] = self.at.size();
        if [width, height] == [old_width, old_height] {
            return true;
        }
        self.is_in_open = false;
        let mut trial = *self;
        let left = self.at.left - (width - old_width) / 2;
        trial.at = Rect::new(left, self.at.bottom - height.min(old_height) + 1, left + width - 1, self.at.bottom);
        trial.wing = wing(&Rect { top: self.at.bottom - height + 1, ..trial.at }, self.size());

        // A wider foot reaches further up a slope.
        let wider_foot = (width - 2 * trial.wing) - (old_width - 2 * self.wing);
        if wider_foot > 0 {
            let lift = wider_foot - trial.fall::<false>(wider_foot);
            trial.fall::<true>(lift);
        }
        if trial.is_in_wall() {
            let wider = (width - old_width).max(0);
            let holds_old = |[dx, dy]: [i32; 2]| 2 * dx.abs() <= wider + 1 && dy == 0;
            let reach = (self.cell(wider) + 1).min(REACH);
            let Some([dx, _]) = trial.nearest_exit(reach, 0, &holds_old) else { return false };
            trial.shift(dx, 0);
        }
        // The head grows as far as the ceiling, and the feet by the rest.
        let taller = (height - old_height).max(0);
        let up = trial.look::<false>(taller).room.max(0);
        if up < taller && trial.look::<true>(taller - up).face != 0 {
            return false;
        }
        trial.at.top -= up;
        trial.at.bottom += taller - up;
        if trial.is_in_wall() || (trial.is_in_platform() && !self.is_in_platform()) {
            return false;
        }
        self.at = trial.at;
        self.wing = trial.wing;
        self.may_be_inside = trial.may_be_inside;
        true
    }
}

fn length([dx, dy]: [i32; 2]) -> i32 {
    dx.abs() + dy.abs()
}

/// Of two shifts the shorter is taken, then the less sideways, then the higher, and then that to the `preferred` side.
#[inline(never)]
fn is_nearer(shift: [i32; 2], other: [i32; 2], preferred: i32) -> bool {
    let cost = |[dx, dy]: [i32; 2]| (length([dx, dy]), dx.abs(), dy, -dx * preferred);
    cost(shift) < cost(other)
}
