//! Moves along one axis. A face stops only a box that comes from its outer side.

use super::Mover;
use super::surface::GRACE;
use crate::tile::face::{is_slope, peaks_east, rank};
use crate::tile::world::byte;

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
    pub(super) fn look<const DOWN: bool>(&mut self, distance: i32) -> Stop {
        if self.is_in_open { self.look_from_open(DOWN, distance) } else { self.look_anywhere::<DOWN>(distance) }
    }

    #[inline(never)]
    pub(super) fn look_anywhere<const DOWN: bool>(&mut self, distance: i32) -> Stop {
        let mut stop = Stop { room: distance, face: 0, platform: 0 };
        let mut stop_column = 0;
        let [left, right] = [self.cell(self.at.left), self.cell(self.at.right)];
        let (near, far) = if DOWN {
            (self.at.bottom - GRACE, self.at.bottom + distance)
        } else {
            (self.at.top - distance, self.at.top + GRACE)
        };
        for row in self.cell(near)..self.cell(far) + 1 {
            for column in left..right + 1 {
                let tile = self.world.number(column, row);
                if tile == 0 {
                    continue;
                }
                let face = self.surface::<DOWN>(tile, column, row);
                if face & 7 != 1 {
                    self.may_be_inside |= self.has_wall(tile);
                    if face == 0 {
                        continue;
                    }
                }
                let depth = self.depth(face, column);
                let room = self.gap::<DOWN>(row) + depth;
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
                    (0, _) => !is_slope(self.opposite::<DOWN>(tile)),
                    _ => room >= 0 && !self.is_buried::<DOWN>(column, row, depth, towards_foot),
                };
                if stops {
                    stop.room = room;
                    stop.face = face;
                    stop_column = column;
                }
            }
        }
        if !self.world.platforms.is_empty() {
            self.look_at_platforms(DOWN, &mut stop);
        }
        stop
    }

    #[inline(always)]
    fn opposite<const DOWN: bool>(&self, tile: u16) -> u8 {
        let properties = &self.world.level.properties;
        byte(if DOWN { properties.south } else { properties.north }, tile)
    }

    /// Of two faces at one height, the one nearer the box's centre is reported, or else the greater.
    #[cold]
    #[inline(never)]
    fn wins_tie(&self, (column, face): (i32, u8), (other_column, other_face): (i32, u8)) -> bool {
        other_face != 0 && (self.off_centre(column), rank(other_face)) < (self.off_centre(other_column), rank(face))
    }

    /// Twice the distance between the centres of the box and a column.
    #[inline(always)]
    pub(super) fn off_centre(&self, column: i32) -> i32 {
        ((2 * column + 1) * self.size() - 1 - self.at.left - self.at.right).abs()
    }

    /// Moves down or up, and returns the distance that it could not go.
    #[inline(always)]
    pub(super) fn fall<const DOWN: bool>(&mut self, distance: i32) -> i32 {
        let stop = self.look::<DOWN>(distance);
        self.go_to::<DOWN>(stop);
        distance - stop.room.max(0)
    }

    /// Moves down to a floor, if there is one within `reach`.
    #[inline(always)]
    pub(super) fn stick(&mut self, reach: i32) {
        let stop = self.look::<true>(reach + 1);
        if stop.face != 0 {
            self.go_to::<true>(stop);
        }
    }

    #[inline(always)]
    fn go_to<const DOWN: bool>(&mut self, stop: Stop) {
        if stop.room >= 0 {
            self.shift(0, if DOWN { stop.room } else { -stop.room });
        } else {
            self.make_way(!DOWN, -stop.room);
        }
        match stop.face {
            0 => {}
            face if DOWN => {
                self.hits.north = face;
                self.platform = stop.platform;
            }
            face => self.hits.south = face,
        }
    }

    /// Moves down or up by the whole of `distance`, or not at all.
    #[inline(never)]
    pub(super) fn make_way(&mut self, down: bool, distance: i32) -> bool {
        let stop = if down { self.look::<true>(distance) } else { self.look::<false>(distance) };
        if stop.face == 0 {
            self.shift(0, if down { distance } else { -distance });
        }
        stop.face == 0
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, dx: i32, dy: i32) {
        self.at = self.at.shifted(dx, dy);
    }

    /// Moves sideways, over and under slopes, and returns the part of `dx` that it could not go.
    #[inline(always)]
    pub(in crate::tile) fn slide(&mut self, dx: i32) -> i32 {
        if self.is_in_open { self.slide_from_open(dx) } else { self.slide_anywhere(dx) }
    }

    #[inline(always)]
    pub(super) fn slide_anywhere(&mut self, dx: i32) -> i32 {
        if dx > 0 { self.slide_to::<true>(dx) } else { -self.slide_to::<false>(-dx) }
    }

    /// Goes in runs that each keep the leading edge in one column, and the front of the foot in one.
    #[inline(never)]
    fn slide_to<const EAST: bool>(&mut self, mut distance: i32) -> i32 {
        let size = self.size();
        let sign = if EAST { 1 } else { -1 };
        // The column that a point is about to be in, and how far it can go without leaving that.
        let ahead = |mover: &Self, x: i32| {
            let column = mover.cell(x + sign);
            (column, if EAST { (column + 1) * size - 1 - x } else { x - column * size })
        };
        while distance > 0 {
            let edge = if EAST { self.at.right } else { self.at.left };
            let (column, edge_room) = ahead(self, edge);
            let (foot_column, foot_room) = ahead(self, edge - sign * self.wing);
            let mut wall = if edge_room == size { self.wall_ahead(column, sign) } else { 0 };
            let mut run = distance.min(edge_room).min(foot_room);
            if !self.world.platforms.is_empty() {
                run = self.room_beside_platforms(EAST, run);
            }
            // Where a floor and a ceiling close in, halving finds the last place that fits.
            while wall == 0 && run > 0 && !self.run::<EAST>(run * sign, foot_column) {
                run >>= 1;
            }
            if wall != 0 || run == 0 {
                wall = wall.max(1);
                *(if EAST { &mut self.hits.west } else { &mut self.hits.east }) = wall;
                break;
            }
            distance -= run;
        }
        distance
    }

    /// The highest face that keeps the box out of the column that it touches, or 0.
    #[inline(never)]
    fn wall_ahead(&mut self, column: i32, sign: i32) -> u8 {
        let properties = &self.world.level.properties;
        let opposing = if sign > 0 { properties.west } else { properties.east };
        self.shift(sign, 0);
        let mut wall = 0;
        for row in self.cell(self.at.top)..self.cell(self.at.bottom) + 1 {
            let tile = self.world.number(column, row);
            if tile != 0 && self.has_wall(tile) && self.is_held(tile, column, row) {
                wall = byte(opposing, tile);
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
    fn run<const EAST: bool>(&mut self, dx: i32, column: i32) -> bool {
        let [bottom, top] = [self.cell(self.at.bottom), self.cell(self.at.top)];
        let floor = self.slope_ahead::<EAST, true>(column, bottom);
        let ceiling = self.slope_ahead::<EAST, false>(column, top);
        self.shift(dx, 0);
        floor | ceiling == 0 || self.follow_slopes(dx, column, (floor, bottom), (ceiling, top))
    }

    /// The face in a cell, if it is a slope that closes in on the box and the box is on its outer side.
    #[inline(always)]
    fn slope_ahead<const EAST: bool, const DOWN: bool>(&self, column: i32, row: i32) -> u8 {
        let face = match self.world.number(column, row) {
            0 => return 0,
            tile => self.surface::<DOWN>(tile, column, row),
        };
        let closes_in = is_slope(face) && peaks_east(face) == EAST;
        if closes_in && self.gap::<DOWN>(row) + self.depth(face, column) >= -GRACE { face } else { 0 }
    }

    /// Puts a box that has moved by `dx` back outside these slopes, or takes the move back.
    #[inline(never)]
    fn follow_slopes(&mut self, dx: i32, column: i32, (floor, bottom): (u8, i32), (ceiling, top): (u8, i32)) -> bool {
        let over = if floor == 0 { i32::MAX } else { self.gap::<true>(bottom) + self.depth(floor, column) };
        let under = if ceiling == 0 { i32::MAX } else { self.gap::<false>(top) + self.depth(ceiling, column) };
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
}
