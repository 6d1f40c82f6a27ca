//! Where a box is in relation to one tile. `DOWN` chooses floors, or else ceilings, which mirror them.

use super::{Mover, Passing};
use crate::tile::face::{is_slope, peaks_east};
use crate::tile::world::byte;
use crate::tile::{Faces, PIXEL, Rect};

/// How far a foot may be under a surface and still be put back on it. Slopes rise by this much at a time.
pub(super) const GRACE: i32 = PIXEL;

impl Mover<'_, '_> {
    /// The floor or ceiling of `tile`, which is in this cell, unless the box is passing through it.
    #[inline(always)]
    pub(super) fn surface<const DOWN: bool>(&self, tile: u16, column: i32, row: i32) -> u8 {
        let properties = &self.world.level.properties;
        let face = byte(if DOWN { properties.north } else { properties.south }, tile);
        if self.passing != Passing::None && face != 0 && self.passes(DOWN, column, row) { 0 } else { face }
    }

    #[cold]
    #[inline(never)]
    fn passes(&self, down: bool, column: i32, row: i32) -> bool {
        let faces = |column, row| self.world.local_faces(column, row);
        let Faces { north, east, south, west, .. } = faces(column, row);
        if self.passing == Passing::Pole {
            // A hole lets the whole box through, though its wings are over the floor beside it.
            let at_pole = faces(self.cell(self.at.mid()), row);
            return east | west == 0 && at_pole.is_pole() && (!down || at_pole.north != 1);
        }
        // Keen's hills are slopes with no other face, on and against solid tiles.
        let is_hillside = || {
            let uphill = faces(column + if peaks_east(north) { 1 } else { -1 }, row);
            faces(column, row + 1).north != 0 || uphill.east | uphill.west != 0
        };
        down && east | south | west == 0 && !(is_slope(north) && is_hillside())
    }

    #[inline(always)]
    pub(super) fn has_wall(&self, tile: u16) -> bool {
        let properties = &self.world.level.properties;
        byte(properties.east, tile) != 0 || byte(properties.west, tile) != 0
    }

    /// How far the box can move before it enters a row. Negative if it already has.
    #[inline(always)]
    pub(super) fn gap<const DOWN: bool>(&self, row: i32) -> i32 {
        if DOWN { row * self.size() - 1 - self.at.bottom } else { self.at.top - (row + 1) * self.size() }
    }

    /// The least depth of a face along the foot, or at the end nearest to it if the foot is in another column.
    #[inline(always)]
    pub(super) fn depth(&self, face: u8, column: i32) -> i32 {
        if face & 7 == 1 {
            return 0;
        }
        let x = if peaks_east(face) { self.at.right - self.wing } else { self.at.left + self.wing };
        Faces::depth(face, (x - column * self.size()).min(self.size() - 1).max(0), self.size())
    }

    /// Which way the foot lies from a column: 1 east, -1 west, or 0 if it is in it.
    #[inline(always)]
    pub(super) fn towards_foot(&self, column: i32) -> i32 {
        let west_side = column * self.size();
        i32::from(self.at.left + self.wing >= west_side + self.size())
            - i32::from(self.at.right - self.wing < west_side)
    }

    /// Whether a point at `depth` in a cell beside the foot is hidden by a surface that the foot is on or clear of.
    #[inline(never)]
    pub(super) fn is_buried<const DOWN: bool>(&self, column: i32, row: i32, depth: i32, towards_foot: i32) -> bool {
        let column = column + towards_foot;
        let size = self.size();
        let joint = if towards_foot > 0 { 0 } else { size - 1 };
        let buries = |row, depth| {
            let face = self.surface::<DOWN>(self.world.number(column, row), column, row);
            face != 0
                && Faces::depth(face, joint, size) <= depth + GRACE
                && self.gap::<DOWN>(row) + self.depth(face, column) >= if is_slope(face) { -GRACE } else { 0 }
        };
        buries(row, depth) || (depth + GRACE >= size && buries(row + if DOWN { 1 } else { -1 }, depth - size))
    }

    /// Whether the box, which overlaps this cell and its wall, is in the solid part.
    #[inline(never)]
    pub(super) fn is_held(&mut self, tile: u16, column: i32, row: i32) -> bool {
        !(self.is_clear::<true>(tile, column, row)
            || self.is_clear::<false>(tile, column, row)
            || self.is_behind(tile, column, row))
    }

    #[inline(always)]
    fn is_clear<const DOWN: bool>(&mut self, tile: u16, column: i32, row: i32) -> bool {
        let gap = self.gap::<DOWN>(row);

        let face = self.surface::<DOWN>(tile, column, row);
        let mut depth = 0;
        if is_slope(face) {
            depth = self.depth(face, column);
            self.may_be_inside = true;
            if gap + depth >= -GRACE {
                return true;
            }
        }
        // A wing sinks by less than a tile.
        let towards_foot = if gap + depth < -self.size() - GRACE { 0 } else { self.towards_foot(column) };
        towards_foot != 0 && self.is_buried::<DOWN>(column, row, depth, towards_foot)
    }

    /// Whether less than half of the box is in the open back of a one-sided wall. To throw it through the wall for
    /// that would be a jolt.
    #[inline(always)]
    fn is_behind(&mut self, tile: u16, column: i32, row: i32) -> bool {
        let properties = &self.world.level.properties;
        let west_side = column * self.size();
        let Rect { left, right, .. } = self.at;
        let east_side = west_side + self.size() - 1;
        let back = match () {
            () if left >= west_side && left + right > 2 * east_side + 1 && byte(properties.east, tile) == 0 => 1,
            () if right <= east_side && left + right < 2 * west_side - 1 && byte(properties.west, tile) == 0 => -1,
            () => return false,
        };
        self.may_be_inside = true;
        !self.has_wall(self.world.number(column + back, row))
    }

    /// Calls `found` with the column and tile of each wall that holds the box, until it returns true.
    #[inline(always)]
    pub(super) fn find_wall(&mut self, mut found: impl FnMut(i32, u16) -> bool) -> bool {
        let [left, right] = [self.cell(self.at.left), self.cell(self.at.right)];
        for row in self.cell(self.at.top)..self.cell(self.at.bottom) + 1 {
            for column in left..right + 1 {
                let tile = self.world.number(column, row);
                if tile != 0 && self.has_wall(tile) && self.is_held(tile, column, row) && found(column, tile) {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    pub(super) fn is_in_wall(&mut self) -> bool {
        self.find_wall(|_, _| true)
    }
}
