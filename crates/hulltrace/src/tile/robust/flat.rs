//! The sweeps of a box that overlaps only open tiles, towards tiles with no slope.
//!
//! There nothing is buried and no foot differs from a wing, so a face simply stops the box. On meeting any other tile,
//! each hands over to its general form in [`sweep`](super::sweep), as do all later sweeps of that step.

use super::surface::GRACE;
use super::sweep::Stop;
use super::{Mover, Passing};
use crate::tile::face::is_flat;

impl Mover<'_, '_> {
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn overlaps_only_open_tiles(&self) -> bool {
        !self.world.any_tile_in(&self.at, |sides| !sides.is_open())
    }

    #[inline(never)]
    pub(super) fn look_from_open(&mut self, down: bool, distance: i32) -> Stop {
        self.first_flat_stop(down, distance).unwrap_or_else(|| {
            self.is_in_open = false;
            self.look_anywhere(down, distance)
        })
    }

    /// What is first in the way down or up, unless a tile on the way is neither open nor flat.
    #[inline(never)]
    pub(super) fn first_flat_stop(&self, down: bool, distance: i32) -> Option<Stop> {
        let mut stop = self.first_flat_surface(down, distance)?;
        if !self.world.platforms.is_empty() {
            self.look_at_platforms(down, &mut stop);
        }
        Some(stop)
    }

    #[inline(always)]
    fn first_flat_surface(&self, down: bool, distance: i32) -> Option<Stop> {
        let cells = self.cells();
        let (mut row, onwards, mut room) = match down {
            true => (cells.bottom + 1, 1, self.gap(true, cells.bottom + 1)),
            false => (cells.top - 1, -1, self.gap(false, cells.top - 1)),
        };
        // A leading edge that is less than a pixel into its row can be caught by that row, or by the one behind it.
        if room >= self.size - GRACE {
            let rows = if cells.top == cells.bottom { 2 } else { 1 };
            row -= rows * onwards;
            room -= rows * self.size;
        }
        while room < distance {
            let (mut face, mut nearest) = (0, i32::MAX);
            for column in cells.left..cells.right + 1 {
                let sides = self.world.sides_at(column, row);
                let surface = sides.surface(down);
                if sides.is_open() && (surface == 0 || self.passing == Passing::OneWay) {
                    continue;
                }
                if !is_flat(surface) {
                    return None;
                }
                // The face nearest to the centre is reported, or else the greater.
                let off_centre = self.off_centre(column);
                if off_centre < nearest || (off_centre == nearest && surface > face) {
                    (face, nearest) = (surface, off_centre);
                }
            }
            if face != 0 && room >= -GRACE {
                return (room >= 0).then_some(Stop { room, face, platform: 0 });
            }
            row += onwards;
            room += self.size;
        }
        Some(Stop { room: distance, face: 0, platform: 0 })
    }

    #[inline(never)]
    pub(super) fn slide_from_open(&mut self, dx: i32) -> i32 {
        let Some((moved, wall)) = self.first_flat_wall(dx) else {
            self.is_in_open = false;
            return self.slide_anywhere(dx);
        };
        if wall != 0 {
            *(if dx > 0 { &mut self.hits.west } else { &mut self.hits.east }) = wall;
        }
        self.shift(moved, 0);
        dx - moved
    }

    /// How much of `dx` the box can go and the face that stops it or 0, unless a tile on the way is neither open nor
    /// square.
    #[inline(never)]
    pub(super) fn first_flat_wall(&self, dx: i32) -> Option<(i32, u8)> {
        let east = dx > 0;
        let mut run = dx.abs();
        if !self.world.platforms.is_empty() {
            run = self.room_beside_platforms(east, run);
        }
        let is_at_platform = run < dx.abs();

        let cells = self.cells();
        let (mut column, onwards, mut room) = match east {
            true => (cells.right + 1, 1, (cells.right + 1) * self.size - 1 - self.at.right),
            false => (cells.left - 1, -1, self.at.left - cells.left * self.size),
        };
        // Where a tile and a platform stop the box at one place, the tile's face is reported.
        while room < run + i32::from(is_at_platform) {
            let wall = self.square_wall(column, [cells.top, cells.bottom], east)?;
            if wall != 0 {
                return Some((room * onwards, wall));
            }
            column += onwards;
            room += self.size;
        }
        Some((run * onwards, is_at_platform.into()))
    }

    /// The highest wall in these rows of a column, or 0, unless a tile above it is not open or it has a slope.
    #[inline(always)]
    fn square_wall(&self, column: i32, [top, bottom]: [i32; 2], east: bool) -> Option<u8> {
        for row in top..bottom + 1 {
            let sides = self.world.sides_at(column, row);
            if !sides.is_open() {
                return Some(sides.wall(east)).filter(|&wall| wall != 0 && sides.is_square());
            }
        }
        Some(0)
    }
}
