//! How far a trace can go before anything could stop it.
//!
//! A trace is defined a unit at a time. Most units need not be tried: each tile and platform near the path cuts the
//! room down to where it surely does nothing to the box.

use super::Mover;
use super::open::with_grace;
use super::surface::GRACE;
use crate::tile::face::{Sides, is_flat, is_gentle, is_slope, peaks_east};
use crate::tile::{PIXEL, Platform, Rect};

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
                let sides = mover.world.sides_at(column, row);
                if sides.has_face() {
                    clearance.allow_for_tile(sides, column, row);
                }
            }
        }
        for (_, platform) in mover.platforms() {
            clearance.allow_for_platform(platform, &path);
        }
        clearance
    }

    #[inline(never)]
    fn allow_for_platform(&mut self, platform: &Platform, path: &Rect) {
        let bounds = self.mover.world.level.local(&platform.bounds());
        // The path has no more rows below the box unless it falls.
        if bounds.overlaps(path) && (platform.is_solid() || bounds.top > self.mover.at.bottom) {
            self.keep_out_of(&bounds);
        }
    }

    #[inline(never)]
    fn allow_for_tile(&mut self, sides: Sides, column: i32, row: i32) {
        if sides.is_open() && self.heading[1] <= 0 {
            return;
        }
        let Mover { at, .. } = self.mover;
        let size = self.mover.size;
        let cell = Rect::new(0, 0, size - 1, size - 1).shifted(column * size, row * size);
        let is_overlapped = cell.overlaps(at);
        self.is_in_open &= !is_overlapped || sides.is_open();
        let is_behind = if self.heading[1] > 0 { cell.bottom < at.top } else { cell.top > at.bottom };
        let is_behind = is_behind && self.heading[1] != 0;
        if sides.is_square() && is_behind {
            return;
        }
        let is_plain_wall = !is_overlapped && sides.is_square() && sides.has_wall();
        if is_plain_wall || !self.pass_through(sides, column, row, is_behind, is_overlapped) {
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
    fn pass_through(&mut self, sides: Sides, column: i32, row: i32, is_behind: bool, is_overlapped: bool) -> bool {
        self.is_tight = false;
        let surface = |down| Surface::new(self.mover, sides, column, row, down);
        let surfaces = [surface(true), surface(false)];
        let [floor, ceiling] = &surfaces;
        if !is_behind && sides.has_wall() && !self.stay_behind_wall(sides, column, row) {
            if self.stay_clear(floor, ceiling) || self.stay_clear(ceiling, floor) {
                return true;
            }
            if !is_overlapped || !self.stay_unnoticed() {
                return false;
            }
        }
        self.stay_on_one_side(floor);
        self.stay_on_one_side(ceiling);
        true
    }

    /// A trace that has entered a wall by its open back goes on through it, until a unit meets something that makes the
    /// box [look for walls](Mover::stay_free). This keeps it from any column or row that could. Returns false if it
    /// looks already.
    #[inline(always)]
    fn stay_unnoticed(&mut self) -> bool {
        let mut trial = *self.mover;
        if trial.may_be_inside {
            return false;
        }
        let [east, down] = [self.heading[0] > 0, self.heading[1] > 0];
        let (_, across) = trial.cell_ahead(if east { trial.at.right } else { trial.at.left }, east);
        let (_, along) = trial.cell_ahead(if down { trial.at.bottom } else { trial.at.top }, down);
        trial.look_anywhere(down, 1);
        self.room[0] = self.room[0].min(if across == trial.size { 0 } else { across });
        self.room[1] = self.room[1].min(if trial.may_be_inside { 0 } else { along });
        true
    }

    /// Keeps the box out of the solid part of a wall, which `surface` bounds.
    #[inline(never)]
    fn stay_clear(&mut self, surface: &Surface, opposite: &Surface) -> bool {
        let Surface { column, row, depth, down, room, face } = *surface;
        let towards_foot = self.mover.towards_foot(column);
        let is_in_row = self.mover.gap(true, row) < 0 && self.mover.gap(false, row) < 0;
        let solid_from = if is_slope(face) { depth } else { 0 };
        if is_slope(face) && room >= 0 {
            self.stay_on_one_side(surface);
        } else if is_in_row && towards_foot != 0 && self.mover.is_buried(down, column, row, solid_from, towards_foot) {
            // A wing stays buried for as long as the foot keeps to the next column, where that tile keeps it clear.
            self.keep_foot_out_of(column, towards_foot);
            if solid_from != depth {
                self.stay_on_one_side(surface);
            }
        } else if is_in_row && is_slope(face) && room >= -GRACE {
            self.sink_no_deeper(surface);
        } else {
            return false;
        }
        // A flat face on the far side is out of reach, but any other lies inside the tile.
        if !is_flat(opposite.face) {
            self.stay_on_one_side(opposite);
        }
        true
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
            return self.spend(surface, spare, [across * way, along * way]);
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
            // A slope lifts the box only while the front of the foot is in its column.
            0 if self.foot_gone(surface) >= self.mover.size - 1 => {}
            0 => self.room[0] = 0,
            towards_foot => self.keep_foot_out_of(surface.column, towards_foot),
        }
    }

    /// How far the end of the foot that a slope holds has gone into the slope's column.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    fn foot_gone(&self, slope: &Surface) -> i32 {
        let foot = self.mover.foot_on(slope.face, slope.column);
        if self.heading[0] > 0 { foot } else { self.mover.size - 1 - foot }
    }

    /// For each axis, 1 if the move takes from the room before a surface, -1 if it adds to it, and otherwise 0.
    #[inline(always)]
    fn approach(&self, surface: &Surface) -> [i32; 2] {
        let [x, y] = self.heading;
        let uphill = if peaks_east(surface.face) { x } else { -x };
        [if is_slope(surface.face) { uphill } else { 0 }, if surface.down { y } else { -y }]
    }

    /// Lets the distance between the box and a surface shrink by at most `spare`. For each axis, `closing` is 1 if the
    /// move shrinks it, -1 if it adds to it, and otherwise 0.
    #[inline(always)]
    fn spend(&mut self, surface: &Surface, mut spare: i32, closing: [i32; 2]) {
        if closing[0] != 0 {
            // A slope changes only from one pixel to the next, so the move is followed a pixel at a time.
            let size = self.mover.size;
            let gone = self.foot_gone(surface);
            let change = closing[0] * if is_gentle(surface.face) { PIXEL / 2 } else { PIXEL };
            let [run, rise] = self.wanted;
            // Rounding takes the box less than a unit from the straight line, and half of a diagonal unit one more.
            let doubt = 2 * run.max(rise);
            let mut next_pixel = (gone.max(0) | (PIXEL - 1)) + 1 - gone;
            while next_pixel <= self.room[0] && gone + next_pixel < size {
                let least = spare.min(spare - change);
                let fits_any_rise = least >= closing[1].max(0) * rise;
                if !fits_any_rise && least * run - closing[1] * next_pixel * rise < doubt {
                    if change > 0 {
                        self.room[0] = next_pixel - 1;
                    }
                    break;
                }
                spare -= change;
                next_pixel += PIXEL;
            }
        }
        if closing[1] > 0 {
            self.room[1] = self.room[1].min(spare);
        }
    }

    #[inline(never)]
    fn keep_foot_out_of(&mut self, column: i32, towards_foot: i32) {
        let Mover { at, wing, .. } = self.mover;
        let size = self.mover.size;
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
        let (back, gap) = self.mover.room_behind(sides, column);
        if gap < 0 || self.mover.world.sides_at(column + back, row).has_wall() {
            return false;
        }
        if self.heading[0] == -back {
            self.room[0] = self.room[0].min(gap);
        }
        true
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
        Self { down, face, column, row, depth, room: mover.gap(down, row) + depth }
    }
}
