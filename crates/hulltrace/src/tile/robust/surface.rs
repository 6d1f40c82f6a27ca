//! Where a box is in relation to one tile. `down` chooses floors, or else ceilings, which mirror them.

use super::{Mover, Passing, in_direction};
use crate::tile::face::{Sides, depth_of_slope, is_flat, is_slope, peaks_east};
use crate::tile::lazy::LazySides;
use crate::tile::{PIXEL, Rect};

/// How far a foot may be under a surface and still be put back on it. Slopes rise by this much at a time.
pub(super) const GRACE: i32 = PIXEL;

impl Mover<'_, '_> {
    /// The floor or ceiling `face` of this cell, or 0 if the box is passing through it.
    #[inline(always)]
    pub(super) fn unless_passed(&self, down: bool, face: u8, column: i32, row: i32) -> u8 {
        if self.passing != Passing::None && face != 0 && self.passes(down, column, row) { 0 } else { face }
    }

    /// The floor or ceiling of this cell, unless the box is passing through it.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn surface_at(&self, down: bool, column: i32, row: i32) -> u8 {
        let sides = self.world.lazy_sides_at(column, row);
        if sides.is_plainly_empty() {
            0
        } else {
            self.unless_passed(down, sides.surface(self.world, down), column, row)
        }
    }

    #[cold]
    #[inline(never)]
    fn passes(&self, down: bool, column: i32, row: i32) -> bool {
        let sides = self.world.sides_at(column, row);
        if sides.has_wall() {
            return false;
        }
        if self.passing == Passing::Pole {
            // A hole lets the whole box through, though its wings are over the floor beside it.
            let middle = self.cell(self.at.mid());
            return self.world.is_pole(middle, row) && (!down || self.world.sides_at(middle, row).surface(true) != 1);
        }
        // Keen's hills are slopes with no other face, on and against solid tiles.
        let floor = sides.surface(true);
        let is_hillside = || {
            let uphill = column + if peaks_east(floor) { 1 } else { -1 };
            self.world.sides_at(column, row + 1).surface(true) != 0 || self.world.sides_at(uphill, row).has_wall()
        };
        down && sides.surface(false) == 0 && !(is_slope(floor) && is_hillside())
    }

    /// How far the box can move before it enters a row. Negative if it already has.
    #[inline(always)]
    pub(super) fn gap(&self, down: bool, row: i32) -> i32 {
        let top = row * self.size;
        if down { top - 1 - self.at.bottom } else { self.at.top - top - self.size }
    }

    /// How far the box can move before it meets the floor or ceiling `face` of a cell. Negative if it is past that.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn room(&self, down: bool, face: u8, column: i32, row: i32) -> i32 {
        self.gap(down, row) + self.depth(face, column)
    }

    /// The least depth of a face along the foot, or at the end nearest to it if the foot is in another column.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn depth(&self, face: u8, column: i32) -> i32 {
        if is_flat(face) {
            return 0;
        }
        depth_of_slope(face, self.foot_on(face, column).min(self.size - 1).max(0), self.size)
    }

    /// How far the end of the foot that a slope holds is from the west side of the slope's column.
    #[inline(always)]
    pub(super) fn foot_on(&self, slope: u8, column: i32) -> i32 {
        (if peaks_east(slope) { self.at.right - self.wing } else { self.at.left + self.wing }) - column * self.size
    }

    /// Which way the foot lies from a column: 1 east, -1 west, or 0 if it is in it.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn towards_foot(&self, column: i32) -> i32 {
        let west_side = column * self.size;
        i32::from(self.at.left + self.wing >= west_side + self.size) - i32::from(self.at.right - self.wing < west_side)
    }

    /// Whether a point at `depth` in a cell beside the foot is hidden by a surface that the foot is on or clear of.
    #[inline(never)]
    pub(super) fn is_buried(&self, down: bool, column: i32, row: i32, depth: i32, towards_foot: i32) -> bool {
        let joint = if towards_foot > 0 { 0 } else { self.size - 1 };
        in_direction(
            down,
            #[inline(always)]
            |down| self.buries(down, column + towards_foot, row, depth, joint),
        )
    }

    /// Whether a surface in `column` hides a point at `depth` that is next to it, `joint` units from its west side.
    #[inline(always)]
    fn buries(&self, down: bool, column: i32, mut row: i32, mut depth: i32, joint: i32) -> bool {
        // A point at the far side of its row can be hidden by the next row too.
        while depth + GRACE >= 0 {
            let face = self.surface_at(down, column, row);
            if face != 0
                && depth_of_slope(face, joint, self.size) <= depth + GRACE
                && self.room(down, face, column, row) >= if is_slope(face) { -GRACE } else { 0 }
            {
                return true;
            }
            row += if down { 1 } else { -1 };
            depth -= self.size;
        }
        false
    }

    /// Whether the box, which overlaps this cell and its wall, is in the solid part.
    #[inline(never)]
    pub(super) fn is_held(&mut self, sides: LazySides, column: i32, row: i32) -> bool {
        let towards_foot = self.towards_foot(column);
        // Only a slope beside a block can hide it, and only from a wing. Looking for that first pays only in the GBA's kit.
        let may_be_hidden = towards_foot != 0
            && self.world.level.has_slopes
            && (!cfg!(gba_tile_kit) || self.world.sides_at(column + towards_foot, row).has_slope());
        if !may_be_hidden && sides.all(self.world).is_block() {
            return true;
        }
        for down in [true, false] {
            let face = sides.surface(self.world, down);
            let depth = if is_slope(face) { self.depth(face, column) } else { 0 };
            let room = self.gap(down, row) + depth;
            self.may_be_inside |= is_slope(face);
            if is_slope(face) && room >= -GRACE {
                return false;
            }
            // A wing sinks by less than a tile.
            if towards_foot != 0 && room >= -self.size - GRACE && self.is_buried(down, column, row, depth, towards_foot)
            {
                return false;
            }
        }
        !self.is_behind(sides.all(self.world), column, row)
    }

    /// Whether less than half of the box is in the open back of a one-sided wall. To throw it through the wall for
    /// that would be a jolt.
    #[inline(always)]
    fn is_behind(&mut self, sides: Sides, column: i32, row: i32) -> bool {
        let (back, gap) = self.room_behind(sides, column);
        if gap < 0 {
            return false;
        }
        self.may_be_inside = true;
        !self.world.sides_at(column + back, row).has_wall()
    }

    /// The side of a wall's column that the box's centre is on, 1 for east, and how far the box can go the other way
    /// with less than half of it in the wall and none of it out of the front. That is negative unless the side is open.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn room_behind(&self, sides: Sides, column: i32) -> (i32, i32) {
        let west_side = column * self.size;
        let [left, right] = [self.at.left - west_side, self.at.right - west_side];
        let is_east = left + right >= self.size;
        if sides.wall(!is_east) != 0 {
            (0, -1)
        } else if is_east {
            (1, left.min((left + right - 2 * self.size) >> 1))
        } else {
            (-1, (self.size - 1 - right).min((-2 - left - right) >> 1))
        }
    }

    /// Calls `found` with the column and faces of each wall that holds the box, until it returns true.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn find_wall(&mut self, found: &mut dyn FnMut(i32, Sides) -> bool) -> bool {
        let Rect { left, top, right, bottom } = self.cells();
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                let sides = self.world.lazy_sides_at(column, row);
                if sides.has_wall(self.world)
                    && self.is_held(sides, column, row)
                    && found(column, sides.all(self.world))
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    pub(super) fn is_in_wall(&mut self) -> bool {
        self.find_wall(&mut |_, _| true)
    }
}
