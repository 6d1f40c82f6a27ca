//! Moves along one axis. A face stops only a box that comes from its outer side.

use super::surface::GRACE;
use super::{Mover, in_direction};
use crate::tile::Rect;
use crate::tile::face::{is_flat, is_slope, peaks_east, rank};

/// The first floor or ceiling in a box's way.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// How far the box can go. It is negative if the box is within [`GRACE`] past the surface.
    pub(super) room: i32,
    /// The face, or 0 if nothing is in the way.
    pub(super) face: u8,
    /// As in [`Actor`](crate::tile::Actor).
    pub(super) platform: u32,
}

impl Mover<'_, '_> {
    /// Looks `distance` down or up. A surface that the box would only just touch is not in its way.
    #[inline(always)]
    pub(super) fn look(&mut self, down: bool, distance: i32) -> Stop {
        if self.is_in_open { self.look_from_open(down, distance) } else { self.look_anywhere(down, distance) }
    }

    #[inline(never)]
    pub(super) fn look_anywhere(&mut self, down: bool, distance: i32) -> Stop {
        in_direction(
            down,
            #[inline(always)]
            |down| self.first_stop(down, distance),
        )
    }

    #[inline(always)]
    fn first_stop(&mut self, down: bool, distance: i32) -> Stop {
        let mut stop = Stop { room: distance, face: 0, platform: 0 };
        let mut stop_column = 0;
        let (top, bottom) = if down {
            (self.at.bottom - GRACE, self.at.bottom + distance)
        } else {
            (self.at.top - distance, self.at.top + GRACE)
        };
        let cells = self.world.level.cells_of(&Rect { top, bottom, ..self.at });
        for row in cells.top..cells.bottom + 1 {
            for column in cells.left..cells.right + 1 {
                let sides = self.world.lazy_sides_at(column, row);
                if sides.is_plainly_empty() {
                    continue;
                }
                let face = self.unless_passed(down, sides.surface(self.world, down), column, row);
                let mut depth = 0;
                if !is_flat(face) {
                    self.may_be_inside |= sides.has_wall(self.world);
                    if face == 0 {
                        continue;
                    }
                    depth = self.depth(face, column);
                }
                let room = self.gap(down, row) + depth;
                let is_first = room < stop.room
                    || (room == stop.room
                        && face != stop.face
                        && self.wins_tie((column, face), (stop_column, stop.face)));
                if room < -GRACE || (!is_first && (room > stop.room || face != stop.face)) {
                    continue;
                }
                if !is_first {
                    // The same face at the same height: only its place matters, to a later tie.
                    stop_column =
                        if self.off_centre(column) < self.off_centre(stop_column) { column } else { stop_column };
                    continue;
                }
                let towards_foot = self.towards_foot(column);
                let stops = match (towards_foot, room) {
                    (0, 0..) => true,
                    // A very low box at the thin end of a slope is on that, and not just past the tile's back.
                    (0, _) => !is_slope(sides.surface(self.world, !down)),
                    _ => room >= 0 && !self.is_buried(down, column, row, depth, towards_foot),
                };
                if stops {
                    stop.room = room;
                    stop.face = face;
                    stop_column = column;
                }
            }
        }
        if !self.world.platforms.is_empty() {
            self.look_at_platforms(down, &mut stop);
        }
        stop
    }

    /// Of two faces at one height, the one nearer the box's centre is reported, or else the greater.
    #[cold]
    #[inline(never)]
    fn wins_tie(&self, (column, face): (i32, u8), (other_column, other_face): (i32, u8)) -> bool {
        other_face != 0 && (self.off_centre(column), rank(other_face)) < (self.off_centre(other_column), rank(face))
    }

    /// Twice the distance between the centres of the box and a column.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn off_centre(&self, column: i32) -> i32 {
        ((2 * column + 1) * self.size - 1 - self.at.left - self.at.right).abs()
    }

    /// Moves down or up, and returns the distance that it could not go.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn fall(&mut self, down: bool, distance: i32) -> i32 {
        let stop = self.look(down, distance);
        self.go_to(down, &stop);
        distance - stop.room.max(0)
    }

    /// Moves down to a floor, if there is one within `reach`.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn stick(&mut self, reach: i32) {
        let stop = self.look(true, reach + 1);
        if stop.face != 0 {
            self.go_to(true, &stop);
        }
    }

    #[inline(always)]
    fn go_to(&mut self, down: bool, stop: &Stop) {
        if stop.room >= 0 {
            self.shift(0, if down { stop.room } else { -stop.room });
        } else {
            self.make_way(!down, -stop.room);
        }
        match stop.face {
            0 => {}
            face if down => {
                self.hits.north = face;
                self.platform = stop.platform;
            }
            face => self.hits.south = face,
        }
    }

    /// Moves down or up by the whole of `distance`, or not at all.
    #[inline(never)]
    pub(super) fn make_way(&mut self, down: bool, distance: i32) -> bool {
        let stop = self.look(down, distance);
        if stop.face == 0 {
            self.shift(0, if down { distance } else { -distance });
        }
        stop.face == 0
    }

    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(in crate::tile) fn shift(&mut self, dx: i32, dy: i32) {
        self.at = self.at.shifted(dx, dy);
    }

    /// Moves sideways, over and under slopes, and returns the part of `dx` that it could not go.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn slide(&mut self, dx: i32) -> i32 {
        if self.is_in_open { self.slide_from_open(dx) } else { self.slide_anywhere(dx) }
    }

    #[inline(never)]
    pub(super) fn slide_anywhere(&mut self, dx: i32) -> i32 {
        in_direction(
            dx > 0,
            #[inline(always)]
            |east| self.slide_in_runs(east, dx.abs()),
        )
    }

    /// Goes in runs that each keep the leading edge in one column, and the front of the foot in one.
    #[inline(always)]
    fn slide_in_runs(&mut self, east: bool, mut distance: i32) -> i32 {
        let sign = if east { 1 } else { -1 };
        while distance > 0 {
            let edge = if east { self.at.right } else { self.at.left };
            let (column, edge_room) = self.cell_ahead(edge, east);
            let (foot_column, foot_room) = self.cell_ahead(edge - sign * self.wing, east);
            let wall = if edge_room == self.size { self.wall_ahead(column, sign) } else { 0 };
            let mut run = distance.min(edge_room).min(foot_room);
            if !self.world.platforms.is_empty() {
                run = self.room_beside_platforms(east, run);
            }
            // Where a floor and a ceiling close in, halving finds the last place that fits.
            while wall == 0 && run > 0 && !self.run(east, run * sign, foot_column) {
                run >>= 1;
            }
            if wall != 0 || run == 0 {
                *(if east { &mut self.hits.west } else { &mut self.hits.east }) = wall.max(1);
                break;
            }
            distance -= run;
        }
        distance * sign
    }

    /// The column or row that a growing or shrinking coordinate is about to be in, and how far it can go without leaving that.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn cell_ahead(&self, value: i32, is_growing: bool) -> (i32, i32) {
        let cell = self.cell(if is_growing { value + 1 } else { value - 1 });
        let inside = value - cell * self.size;
        (cell, if is_growing { self.size - 1 - inside } else { inside })
    }

    /// The highest face that keeps the box out of the column that it touches, or 0.
    #[inline(never)]
    fn wall_ahead(&mut self, column: i32, sign: i32) -> u8 {
        self.shift(sign, 0);
        let mut wall = 0;
        for row in self.cell(self.at.top)..self.cell(self.at.bottom) + 1 {
            let sides = self.world.lazy_sides_at(column, row);
            if sides.has_wall(self.world) && self.is_held(sides, column, row) {
                wall = sides.wall(self.world, sign > 0);
                if wall != 0 {
                    break;
                }
                self.may_be_inside = true;
            }
        }
        self.shift(-sign, 0);
        wall
    }

    /// Moves by `dx` with the front of the foot in `column`, unless the slopes there leave no room.
    #[inline(always)]
    fn run(&mut self, east: bool, dx: i32, column: i32) -> bool {
        let [bottom, top] = [self.cell(self.at.bottom), self.cell(self.at.top)];
        let floor = self.slope_ahead(true, east, column, bottom);
        let ceiling = self.slope_ahead(false, east, column, top);
        self.shift(dx, 0);
        floor | ceiling == 0 || self.follow_slopes(dx, column, (floor, bottom), (ceiling, top))
    }

    /// Puts a box that has moved by `dx` back outside these slopes, or takes the move back.
    #[cfg_attr(gba_tile_kit, inline(always))]
    #[cfg_attr(not(gba_tile_kit), inline(never))]
    fn follow_slopes(&mut self, dx: i32, column: i32, (floor, bottom): (u8, i32), (ceiling, top): (u8, i32)) -> bool {
        let over = if floor == 0 { 0 } else { self.room(true, floor, column, bottom) };
        let under = if ceiling == 0 { 0 } else { self.room(false, ceiling, column, top) };
        match (over < 0, under < 0) {
            (false, false) => {}
            (true, false) if self.make_way(false, -over) => {
                self.hits.north = floor;
                self.platform = 0;
            }
            (false, true) if self.make_way(true, -under) => self.hits.south = ceiling,
            _ => {
                self.shift(-dx, 0);
                return false;
            }
        }
        true
    }

    /// The face in a cell, if it is a slope that closes in on the box and the box is on its outer side.
    #[inline(always)]
    fn slope_ahead(&self, down: bool, east: bool, column: i32, row: i32) -> u8 {
        let face = self.surface_at(down, column, row);
        let closes_in = is_slope(face) && peaks_east(face) == east;
        if closes_in && self.room(down, face, column, row) >= -GRACE { face } else { 0 }
    }
}
