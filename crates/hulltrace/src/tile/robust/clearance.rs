//! How far a trace can go before anything could stop it.
//!
//! A trace is defined a unit at a time. Most units need not be tried: each tile and platform near the path cuts the
//! room down to where it surely does nothing to the box, by any path that heads the trace's way.

use super::Mover;
use super::open::with_grace;
use super::surface::GRACE;
use crate::tile::face::{Sides, is_flat, is_slope, peaks_east};
use crate::tile::{PIXEL, Rect};

/// The room ahead of a box.
pub(super) struct Clearance<'m, 'w, 'a> {
    mover: &'m Mover<'w, 'a>,
    /// The signs of the move.
    heading: [i32; 2],
    /// How far the box wants to go along each axis.
    wanted: [i32; 2],
    /// How far it surely can.
    pub(super) room: [i32; 2],
    /// Whether the box overlaps only open tiles.
    pub(super) is_in_open: bool,
    /// Whether only plain walls and platforms cut the room, so that the box touches one at the end of it.
    pub(super) is_tight: bool,
}

impl<'m, 'w, 'a> Clearance<'m, 'w, 'a> {
    #[inline(always)]
    pub(super) fn find(mover: &'m Mover<'w, 'a>, heading: [i32; 2], wanted: [i32; 2]) -> Self {
        let mut clearance = Self { mover, heading, wanted, room: wanted, is_in_open: true, is_tight: true };
        let dy = heading[1] * wanted[1];
        let path = mover.at.swept(heading[0] * wanted[0], dy);
        let cells = mover.world.level.cells_of(&with_grace(&path, &mover.at, dy));
        for row in cells.top..cells.bottom + 1 {
            for column in cells.left..cells.right + 1 {
                let tile = mover.world.number(column, row);
                if tile != 0 {
                    clearance.allow_for_tile(mover.world.sides(tile), column, row);
                }
            }
        }
        for (_, platform, bounds) in mover.platforms() {
            if bounds.overlaps(&path) && (platform.is_solid() || (dy > 0 && bounds.top > mover.at.bottom)) {
                clearance.keep_out_of(&bounds);
            }
        }
        clearance
    }

    #[inline(never)]
    fn allow_for_tile(&mut self, sides: Sides, column: i32, row: i32) {
        if !sides.has_face() || (sides.is_open() && self.heading[1] <= 0) {
            return;
        }
        let Mover { at, .. } = self.mover;
        let size = self.mover.size();
        let cell = Rect::new(0, 0, size - 1, size - 1).shifted(column * size, row * size);
        let is_overlapped = cell.overlaps(at);
        self.is_in_open &= !is_overlapped || sides.is_open();
        let is_behind = if self.heading[1] > 0 { cell.bottom < at.top } else { cell.top > at.bottom };
        let is_behind = is_behind && self.heading[1] != 0;
        if sides.is_square() && is_behind {
            return;
        }
        let is_plain_wall = !is_overlapped && sides.is_square() && sides.has_wall();
        if is_plain_wall || !self.pass_through(sides, column, row, is_behind) {
            self.keep_out_of(&cell);
        }
    }

    /// Stops short of a box, along the axis on which it is met later. There is no room if the two already overlap.
    #[inline(never)]
    fn keep_out_of(&mut self, other: &Rect) {
        let at = &self.mover.at;
        let across = if self.heading[0] > 0 { other.left - at.right } else { at.left - other.right } - 1;
        let along = if self.heading[1] > 0 { other.top - at.bottom } else { at.top - other.bottom } - 1;
        if across < 0 && along < 0 {
            self.room = [0; 2];
        } else if across < self.room[0] && along < self.room[1] {
            let is_across = along < 0 || (across >= 0 && across * self.wanted[1] >= along * self.wanted[0]);
            if is_across { self.room[0] = across } else { self.room[1] = along }
        }
    }

    /// Cuts the room down to where the box may overlap this tile and be left alone by it. Returns false if it cannot
    /// tell where that is. The walls of a tile that is behind the box are out of its reach.
    #[cold]
    #[inline(never)]
    fn pass_through(&mut self, sides: Sides, column: i32, row: i32, is_behind: bool) -> bool {
        self.is_tight = false;
        let surface = |down| Surface::new(self.mover, sides, column, row, down);
        let surfaces = [surface(true), surface(false)];
        if is_behind || !sides.has_wall() || self.stay_behind_wall(sides, column, row) {
            surfaces.iter().for_each(|surface| self.stay_on_one_side(surface));
            return true;
        }
        let [floor, ceiling] = &surfaces;
        self.stay_clear(floor, ceiling) || self.stay_clear(ceiling, floor)
    }

    /// Keeps the box out of the solid part of a wall, which `surface` bounds.
    #[inline(never)]
    fn stay_clear(&mut self, surface: &Surface, opposite: &Surface) -> bool {
        if !surface.lets_a_box_in() || (opposite.face != 0 && !is_flat(opposite.face)) {
            return false;
        }
        let Surface { column, row, depth, down, room, .. } = *surface;
        let is_in_row = self.mover.gap::<true>(row) < 0 && self.mover.gap::<false>(row) < 0;
        if is_slope(surface.face) && room >= 0 {
            self.stay_on_one_side(surface);
            return true;
        }
        // A wing stays buried for as long as the foot keeps to the next column, where that tile keeps it clear.
        let towards_foot = self.mover.towards_foot(column);
        let is_buried = towards_foot != 0
            && is_in_row
            && match down {
                true => self.mover.is_buried::<true>(column, row, depth, towards_foot),
                false => self.mover.is_buried::<false>(column, row, depth, towards_foot),
            };
        if is_buried {
            self.keep_foot_out_of(column, towards_foot);
            return true;
        }
        let is_just_past = is_slope(surface.face) && room >= -GRACE && is_in_row;
        if is_just_past {
            self.sink_no_deeper(surface);
        }
        is_just_past
    }

    /// Keeps the box from being stopped, lifted or caught by a floor or a ceiling.
    #[inline(never)]
    fn stay_on_one_side(&mut self, surface: &Surface) {
        let Surface { room, column, .. } = *surface;
        let [across, along] = self.approach(surface);
        if surface.face == 0 || (along <= 0 && across <= 0) {
            return;
        }
        if !(-GRACE..0).contains(&room) {
            // A box that is well past the surface must not come back to within reach of it.
            let (spare, way) = if room >= 0 { (room, 1) } else { (-GRACE - 1 - room, -1) };
            return self.spend(surface, spare, along == way, across == way);
        }
        // Just past a surface, only the foot is put back on it.
        match self.mover.towards_foot(column) {
            0 => self.sink_no_deeper(surface),
            towards_foot => self.keep_foot_out_of(column, towards_foot),
        }
    }

    #[inline(never)]
    fn sink_no_deeper(&mut self, surface: &Surface) {
        let [across, along] = self.approach(surface);
        if along > 0 {
            self.room[1] = 0;
        }
        match self.mover.towards_foot(surface.column) {
            _ if across <= 0 => {}
            0 => self.room[0] = 0,
            towards_foot => self.keep_foot_out_of(surface.column, towards_foot),
        }
    }

    /// For each axis, 1 if the move takes from the room before a surface, -1 if it adds to it, and otherwise 0.
    #[inline(always)]
    fn approach(&self, surface: &Surface) -> [i32; 2] {
        let [x, y] = self.heading;
        let uphill = if peaks_east(surface.face) { x } else { -x };
        [if is_slope(surface.face) { uphill } else { 0 }, if surface.down { y } else { -y }]
    }

    /// Lets the distance between the box and a surface change by at most `spare`, along the axes that count.
    #[inline(always)]
    fn spend(&mut self, surface: &Surface, mut spare: i32, counts_along: bool, counts_across: bool) {
        if counts_along {
            self.room[1] = self.room[1].min(if counts_across { (spare + 1) / 2 } else { spare });
            spare -= self.room[1];
        }
        if counts_across {
            // A slope changes only from one pixel to the next, and by at most a pixel.
            let Mover { at, wing, .. } = self.mover;
            let size = self.mover.size();
            let foot = if peaks_east(surface.face) { at.right - wing } else { at.left + wing } - surface.column * size;
            let gone = if self.heading[0] > 0 { foot } else { size - 1 - foot };
            let last = (gone.max(0) | (PIXEL - 1)) + (spare & -PIXEL);
            if last < size - 1 {
                self.room[0] = self.room[0].min(last - gone);
            }
        }
    }

    #[inline(never)]
    fn keep_foot_out_of(&mut self, column: i32, towards_foot: i32) {
        let Mover { at, wing, .. } = self.mover;
        let size = self.mover.size();
        if self.heading[0] == -towards_foot {
            let gap = match towards_foot {
                1 => at.left + wing - (column + 1) * size,
                _ => column * size - 1 - (at.right - wing),
            };
            self.room[0] = self.room[0].min(gap);
        }
    }

    /// Keeps less than half of the box in the open back of a one-sided wall, if that is where it is.
    #[inline(always)]
    fn stay_behind_wall(&mut self, sides: Sides, column: i32, row: i32) -> bool {
        let mover = self.mover;
        let back = mover.towards_centre(column);
        if back == 0 || sides.wall(back < 0) != 0 || mover.has_wall(mover.world.number(column + back, row)) {
            return false;
        }
        let size = mover.size();
        let Rect { left, right, .. } = mover.at;
        // How far its leading edge is from leaving the wall by the front, and its centre from entering it.
        let gap = match back {
            1 => (left - column * size).min((left + right - 2 * (column + 1) * size) >> 1),
            _ => ((column + 1) * size - 1 - right).min((2 * column * size - 2 - left - right) >> 1),
        };
        if gap >= 0 && self.heading[0] == -back {
            self.room[0] = self.room[0].min(gap);
        }
        gap >= 0
    }
}

/// The floor or the ceiling of one tile, as a box meets it.
#[derive(Clone, Copy)]
struct Surface {
    down: bool,
    /// It may be 0.
    face: u8,
    column: i32,
    row: i32,
    /// Under the foot, or at the end nearest to it.
    depth: i32,
    /// How far the box is from it. Negative if the box is past it.
    room: i32,
}

impl Surface {
    #[inline(never)]
    fn new(mover: &Mover<'_, '_>, sides: Sides, column: i32, row: i32, down: bool) -> Self {
        let face = sides.surface(down);
        let depth = if face == 0 { 0 } else { mover.depth(face, column) };
        let gap = if down { mover.gap::<true>(row) } else { mover.gap::<false>(row) };
        Self { down, face, column, row, depth, room: gap + depth }
    }

    /// Whether a box can be in its wall and yet clear of the solid part. A face at the far side of its tile does not tell
    /// where that part is.
    fn lets_a_box_in(&self) -> bool {
        self.face == 0 || self.face & 7 != 0
    }
}

impl Mover<'_, '_> {
    /// Which way the box's centre lies from a column's: 1 east, -1 west, or 0 if they are one.
    #[inline(always)]
    fn towards_centre(&self, column: i32) -> i32 {
        (self.at.left + self.at.right - ((2 * column + 1) * self.size() - 1)).signum()
    }
}
