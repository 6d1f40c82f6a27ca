//! Ways out of a wall.

use super::exit::REACH;
use super::{Mover, wing};
use crate::tile::face::rank;
use crate::tile::{Hits, Rect};

/// The walls that hold a box.
struct Walls {
    /// The first and the last.
    columns: [i32; 2],
    /// The greatest byte of each face among them: the ways that their polarity allows.
    faces: Hits,
}

impl Walls {
    /// Those of these shifts that their faces point along.
    fn allow(&self, shifts: &Rect) -> Rect {
        let limit = |shift: i32, face: u8| if face == 0 { 0 } else { shift };
        let Hits { north, east, south, west } = self.faces;
        shifts.intersection(&Rect::new(
            limit(shifts.left, west),
            limit(shifts.top, north),
            limit(shifts.right, east),
            limit(shifts.bottom, south),
        ))
    }

    /// Records that they pushed a box by this much.
    #[inline(never)]
    fn report(&self, [dx, dy]: [i32; 2], hits: &mut Hits) {
        match dy {
            ..0 => hits.north = self.faces.north.max(1),
            1.. => hits.south = self.faces.south.max(1),
            0 => {}
        }
        match dx {
            ..0 => hits.west = self.faces.west.max(1),
            1.. => hits.east = self.faces.east.max(1),
            0 => {}
        }
    }
}

impl Mover<'_, '_> {
    #[inline(never)]
    fn walls(&mut self) -> Option<Walls> {
        let mut walls = Walls { columns: [i32::MAX, i32::MIN], faces: Hits::NONE };
        self.find_wall(&mut |column, sides| {
            let Walls { columns: [first, last], faces } = &mut walls;
            let greater = |new: u8, old: u8| if rank(new) > rank(old) { new } else { old };
            faces.north = greater(sides.surface(true), faces.north);
            faces.south = greater(sides.surface(false), faces.south);
            faces.east = faces.east.max(sides.wall(false));
            faces.west = faces.west.max(sides.wall(true));
            *first = column.min(*first);
            *last = column.max(*last);
            false
        });
        (walls.columns[0] != i32::MAX).then_some(walls)
    }

    /// Puts a box that starts inside a wall in the nearest free place. The level's inside comes before its outside,
    /// and then the ways that the wall's faces point before the others.
    #[cold]
    #[inline(never)]
    pub(super) fn eject(&mut self, dx: i32) -> bool {
        let Some(walls) = self.walls() else { return true };
        let Rect { left, top, right, bottom } = self.at;
        let [width, height] = [self.world.level.width as i32 * self.size, self.world.level.height as i32 * self.size];
        let farthest = (REACH + 1) * self.size;
        let anywhere = Rect::new(-farthest, -farthest, farthest, farthest);
        let in_level = anywhere.intersection(&Rect::new(-right, -bottom, width - 1 - left, height - 1 - top));
        let mut searched = None;
        for shifts in &[walls.allow(&in_level), in_level, anywhere] {
            if searched.replace(shifts) != Some(shifts)
                && let Some(shift) = self.nearest_exit(REACH, dx, shifts)
            {
                self.shift(shift[0], shift[1]);
                self.may_be_inside = true;
                walls.report(shift, &mut self.hits);
                return true;
            }
        }
        false
    }

    /// The side to take when both are as near, 1 for east: back the way that the box came, or else towards the
    /// middle of the level, so that a mirrored level gives the mirrored answer.
    pub(super) fn preferred_side(&self, dx: i32) -> i32 {
        let is_west_of_middle = self.at.left + self.at.right < self.world.level.width as i32 * self.size;
        if dx < 0 || (dx == 0 && is_west_of_middle) { 1 } else { -1 }
    }

    /// The shifts that put the box west of one column, and east of another.
    pub(super) fn shifts_clear_of(&self, [first, last]: [i32; 2]) -> [i32; 2] {
        [first * self.size - 1 - self.at.right, (last + 1) * self.size - self.at.left]
    }

    /// A shift west and a shift east, the shorter first.
    #[inline(never)]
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
        let has_near_face = (if near < 0 { walls.faces.west } else { walls.faces.east }) != 0;
        for &shift in &if near == 0 || has_near_face { [near, far] } else { [far, near] } {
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
        trial.wing = wing(&Rect { top: self.at.bottom - height + 1, ..trial.at }, self.size);

        // A wider foot reaches further up a slope.
        let wider_foot = (width - 2 * trial.wing) - (old_width - 2 * self.wing);
        if wider_foot > 0 {
            let lift = wider_foot - trial.fall(false, wider_foot);
            trial.fall(true, lift);
        }
        if trial.is_in_wall() {
            let wider = (width - old_width).max(0);
            let half = (wider + 1) >> 1;
            let holds_old = Rect::new(-half, 0, half, 0);
            let reach = (self.cell(wider) + 1).min(REACH);
            let Some([dx, _]) = trial.nearest_exit(reach, 0, &holds_old) else { return false };
            trial.shift(dx, 0);
        }
        // The head grows as far as the ceiling, and the feet by the rest.
        let taller = (height - old_height).max(0);
        let up = trial.look(false, taller).room.max(0);
        if up < taller && trial.look(true, taller - up).face != 0 {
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
