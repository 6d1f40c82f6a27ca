//! Short moves through open tiles: those that [`blank`](super::blank) leaves because of a one-way floor, the end of a
//! ledge, the level's edge or a changed tile nearby.

use super::surface::GRACE;
use crate::tile::face::is_flat;
use crate::tile::rect::in_range;
use crate::tile::world::byte;
use crate::tile::{Actor, Edge, Hits, PIXEL, RANGE, Rect, World};

/// The greatest width and height of a box here, and twice the longest trace along an axis, in units. It is a power of two.
const LARGEST: u32 = 1 << 10;

impl World<'_> {
    /// Makes a step as if there were no platforms, if it is valid and meets nothing but a flat floor.
    #[inline(never)]
    pub(super) fn step_in_open(&self, actor: &mut Actor, dx: i32, dy: i32, stick: bool) -> Option<()> {
        let level = &self.level;
        let shift = level.shift & 15;
        let bounds = &actor.bounds;
        if !is_usual_step(self, bounds, dx, dy, stick) {
            return None;
        }
        let reach = reach(dx, dy, stick);
        let path = bounds.swept(dx, reach);
        let mut cells = level.local(&path).in_cells(shift);
        if !self.is_readable(bounds, &cells) {
            return None;
        }

        let mut north = 0;
        let mut fall = if stick { 0 } else { dy };
        let room = (path.bottom >> shift << shift) - 1 - bounds.bottom;
        if room >= 0 {
            let Rect { left, right, .. } = level.local(bounds).shifted(dx, 0).in_cells(shift);
            north = self.common_floor(self.level.row(cells.bottom, left, right))?;
            fall = if north == 0 { fall } else { room };
            cells.bottom -= 1;
        }
        // A one-way floor catches falling feet that are up to a pixel past it.
        let is_past_floors = reach <= 0 || bounds.bottom & ((1 << shift) - GRACE) != 0;
        if !self.are_open(&cells, is_past_floors) {
            return None;
        }
        *actor = Actor::new(bounds.shifted(dx, fall)).with_hits(Hits { north, ..Hits::NONE });
        Some(())
    }

    /// Whether a trace is valid and short, and surely goes the whole way.
    #[inline(always)]
    pub(super) fn is_way_open(&self, bounds: &Rect, dx: i32, dy: i32) -> bool {
        if !is_usual_trace(self, bounds, dx, dy) {
            return false;
        }
        let path = with_grace(&bounds.swept(dx, dy), bounds, dy);
        for (index, platform) in self.platforms.iter().enumerate() {
            let blocks = platform.is_solid() || (dy > 0 && platform.bounds().top > bounds.bottom);
            if blocks && platform.bounds().overlaps(&path) && index != self.ignored {
                return false;
            }
        }
        let cells = self.level.local(&path).in_cells(self.level.shift & 15);
        self.is_readable(bounds, &cells) && self.are_open(&cells, dy <= 0)
    }

    /// Whether the cells near a small box may be read from the level: the box is in range, none of them is altered, and
    /// any that lie outside are empty.
    #[inline(never)]
    fn is_readable(&self, bounds: &Rect, cells: &Rect) -> bool {
        let [last_column, last_row] = [self.level.width as i32 - 1, self.level.height as i32 - 1];
        let inside = cells.intersection(&Rect::new(0, 0, last_column, last_row));
        let is_outside = inside.left > inside.right || inside.top > inside.bottom;
        in_range([bounds.left, bounds.top])
            && (self.edge == Edge::Open || self.level.has_all(cells))
            && (is_outside || self.is_unaltered(&inside))
    }

    /// Whether a block of readable cells has no face, but for one-way floors if those are allowed.
    #[inline(never)]
    fn are_open(&self, cells: &Rect, allows_floors: bool) -> bool {
        for row in cells.top..cells.bottom + 1 {
            for &stored in self.level.row(row, cells.left, cells.right) {
                if stored == 0 {
                    continue;
                }
                let sides = self.level.properties.sides(self.level.number(stored));
                if sides.has_face() && !(allows_floors && sides.is_open()) {
                    return false;
                }
            }
        }
        true
    }

    /// The flat floor of some cells, or 0, unless they have two kinds or any other tile with a face.
    #[inline(always)]
    fn common_floor(&self, cells: &[u16]) -> Option<u8> {
        let mut floor = 0;
        for &stored in cells {
            if stored == 0 {
                continue;
            }
            let tile = self.level.number(stored);
            let north = byte(self.level.properties.north, tile);
            if is_flat(north) && (floor == 0 || floor == north) {
                floor = north;
            } else if north != 0 || self.level.properties.sides(tile).has_face() {
                return None;
            }
        }
        Some(floor)
    }
}

/// Whether a step is one stride, of a small box that is more than a pixel high, among tiles whose size is a power of two.
#[inline(always)]
pub(super) fn is_usual_step(world: &World<'_>, bounds: &Rect, dx: i32, dy: i32, stick: bool) -> bool {
    let longest = world.level.size - PIXEL - 1;
    let sizes = bounds.right.wrapping_sub(bounds.left) | bounds.bottom.wrapping_sub(bounds.top).wrapping_sub(GRACE);
    (sizes as u32) < LARGEST
        && world.level.shift != 0
        && is_within(dx, longest)
        && is_within(dy, if stick { RANGE - 1 } else { longest })
}

/// Whether a trace is short, and of a small box among tiles whose size is a power of two.
#[inline(always)]
pub(super) fn is_usual_trace(world: &World<'_>, bounds: &Rect, dx: i32, dy: i32) -> bool {
    let sizes = bounds.right.wrapping_sub(bounds.left) | bounds.bottom.wrapping_sub(bounds.top);
    let lengths = dx.wrapping_add(LARGEST as i32 / 2) | dy.wrapping_add(LARGEST as i32 / 2);
    ((sizes | lengths) as u32) < LARGEST && world.level.shift != 0
}

/// How far down a step looks for a floor, or if negative how far it rises.
#[inline(always)]
pub(super) fn reach(dx: i32, dy: i32, stick: bool) -> i32 {
    if stick { dx.wrapping_abs().wrapping_add(PIXEL + 1) } else { dy }
}

#[inline(always)]
pub(super) fn is_within(value: i32, limit: i32) -> bool {
    value.wrapping_add(limit) as u32 <= 2 * limit as u32
}

/// The `path` of a box, and the pixel behind its leading edge in which a floor or a ceiling can still catch it. That adds
/// nothing for a box more than a pixel high.
#[inline(always)]
pub(super) fn with_grace(path: &Rect, at: &Rect, dy: i32) -> Rect {
    if dy == 0 || at.bottom.wrapping_sub(at.top) >= GRACE {
        *path
    } else if dy > 0 {
        Rect { top: at.bottom.wrapping_sub(GRACE), ..*path }
    } else {
        Rect { bottom: at.top.wrapping_add(GRACE), ..*path }
    }
}
