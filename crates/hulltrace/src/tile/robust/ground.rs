//! A step over ground that is one unbroken line, and perhaps up to a plain wall.
//!
//! There nothing touches a wing, and the answer follows from the surface under the foot. Anything else is left to the
//! sweeps. Both give the same bits, which the tests check.

use super::surface::GRACE;
use crate::tile::face::{is_slope, peaks_east, rank};
use crate::tile::world::byte;
use crate::tile::{Actor, Faces, Hits, MAX_BOX, PIXEL, RANGE, Rect, Step, World};

/// A box less than two tiles wide meets at most this many columns in a stride.
const COLUMNS: usize = 4;

/// The first tile with a face down a column.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Top {
    /// Counted from the first row looked at.
    row: i32,
    tile: u16,
    north: u8,
}

impl Top {
    /// Flat ground, deeper than a step can reach.
    const FAR: Self = Self { row: 1 << 12, tile: 0, north: 1 };

    /// The level of its floor's west or east end, in half tiles, to the nearest.
    #[inline(always)]
    fn end(&self, east: bool) -> i32 {
        // Two bits for each shape.
        let depths: u32 = if east { 0b00_01_00_10_10_01_00_10 } else { 0b10_10_01_00_01_00_00_10 };
        2 * self.row + (depths >> (2 * (self.north & 7)) & 3) as i32
    }

    /// The level of its floor under a foot whose west unit is at `x`, and whose east unit is `spread` further.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    fn surface(&self, x: i32, spread: i32, shift: u32) -> i32 {
        let x = x + if peaks_east(self.north) { spread } else { 0 };
        (self.row << shift) + Faces::depth(self.north, x & ((1 << shift) - 1), 1 << shift)
    }
}

/// Makes a step that neither drops nor changes its box and is near no platform, if it is of this kind.
#[inline(never)]
pub(super) fn step(world: &World<'_>, actor: &mut Actor, step: &Step) -> Option<()> {
    if world.level.shift == 0 { None } else { step_in_tiles_of(world.level.shift & 15, world, actor, step) }
}

/// [`step`] among tiles of `1 << shift` units.
#[inline(always)]
pub(super) fn step_in_tiles_of(shift: u32, world: &World<'_>, actor: &mut Actor, step: &Step) -> Option<()> {
    let size = 1 << shift;
    let Rect { left, top, right, bottom } = world.level.local(&actor.bounds);
    let level = &world.level;
    if right.wrapping_sub(left) as u32 >= 2 * size as u32
        || bottom.wrapping_sub(top) as u32 >= MAX_BOX as u32
        || (left as u32 >> shift).wrapping_sub(1) >= level.width
        || (top as u32 >> shift).wrapping_sub(1) >= level.height
        || (right >> shift) + 1 >= level.width as i32
        || !(world.is_as_loaded() || is_neighbourhood_unaltered(world, &actor.bounds))
    {
        return None;
    }
    let mut dx = step.dx;
    let wing = (right - left) >> 1;
    let is_stride = |part: i32| (part.wrapping_add(size - PIXEL - 1) as u32) < (2 * (size - PIXEL) - 1) as u32;
    let (rise, reach) = match step.stick {
        true if (-RANGE..RANGE).contains(&step.dy) => (0, dx.wrapping_abs().wrapping_add(PIXEL + 1)),
        false if is_stride(step.dy) => (step.dy.min(0), step.dy.max(0)),
        _ => return None,
    };
    if !is_stride(dx) || bottom - top < wing.max(GRACE) {
        return None;
    }

    // From here on, x counts from the first column and y from the first row.
    let column = (left + dx.min(0)) >> shift;
    let row = (top + rise) >> shift;
    let left = left - (column << shift);
    let right = right - (column << shift);
    let bottom = bottom - (row << shift);
    let mut first = 0;
    let mut last = (right + dx.max(0)) >> shift;
    let width = world.level.width as i32;
    let start = row * width + column;
    let cells =
        world.level.cells.get(start as usize..(start + ((bottom + reach) >> shift) * width + last + 1) as usize)?;
    let mut tops = [Top::FAR; COLUMNS];
    let is_unbroken = survey(world, cells, &mut tops, last);
    let top_at = |column: i32| &tops[column as usize % COLUMNS];

    // In the air, no column has a face within reach.
    if is_unbroken && tops[0].row == Top::FAR.row {
        *actor = Actor::new(actor.bounds.shifted(dx, if step.stick { 0 } else { step.dy }));
        return Some(());
    }

    let mut wall = 0;
    if !is_unbroken {
        let (edge, ahead) = if dx > 0 { (right >> shift, last) } else { (left >> shift, first) };
        let Top { row, tile, north } = *top_at(ahead);
        if edge != ahead && row <= (bottom + rise) >> shift && row < top_at(edge).row && !is_slope(north) {
            wall = plain_wall(world, tile, dx);
        }
        if wall != 0 && dx > 0 {
            dx = size - 1 - (right & (size - 1));
            last -= 1;
        } else if wall != 0 {
            dx = -(left & (size - 1));
            first = 1;
        }
        // A break in the ground is harmless if it is out of reach.
        let mut column = first;
        while column <= last {
            let [east, west] = [top_at(column).end(true), top_at(column + 1).end(false)];
            let is_broken = column < last && east != west && (east.min(west) << (shift - 1)) - GRACE <= bottom + reach;
            if is_broken || top_at(column).north & 7 == 0 {
                return None;
            }
            column += 1;
        }
    }

    // The foot is one unit if the width is odd, and two if it is even.
    let foot = left + wing;
    let spread = (right - left) & 1;
    let is_ever_on_joint = spread != 0 && ((foot + 1) & (size - 1) == 0 || (foot + dx + 1) & (size - 1) == 0);
    let (from, is_across, (surface, north)) = if is_ever_on_joint {
        if floor_under_two_units(&tops, foot, shift).0 <= bottom {
            return None;
        }
        let back = if dx > 0 { foot } else { foot + 1 };
        (top_at(back >> shift), true, floor_under_two_units(&tops, foot + dx, shift))
    } else {
        let from = top_at(foot >> shift);
        if bottom >> shift >= from.row && from.surface(foot, spread, shift) <= bottom {
            return None;
        }
        let to = top_at((foot + dx) >> shift);
        (from, foot >> shift != (foot + dx) >> shift, (to.surface(foot + dx, spread, shift), to.north))
    };
    // It may pass a peak, which is at most this high.
    let peak = if is_across && is_slope(from.north) { (from.end(dx > 0) << (shift - 1)) - GRACE } else { surface };
    let lift = (bottom + rise + 1 - surface.min(peak)).max(0);
    let room = surface - 1 - (bottom + rise - lift);
    let mut lands = room < reach;
    if lift > 0 {
        lands |= room == 0;
        let is_into_new_row = (top + rise) & (size - 1) < lift;
        let leaves_wall = wall != 0
            && (is_into_new_row
                || (bottom + rise - lift) >> shift < top_at(if step.dx > 0 { last + 1 } else { 0 }).row);
        if !lands
            || (is_across && !step.stick)
            || leaves_wall
            || (is_into_new_row && (lift > size || !is_empty(world, start - width, last)))
        {
            return None;
        }
    }
    let mut hits = Hits { north: if lands { north } else { 0 }, ..Hits::NONE };
    if wall != 0 {
        // A blocked box gets a second try if it may be nudged, or if it is going downhill.
        if step.nudge != 0 || (step.stick && lands && room > 0 && dx != 0) {
            return None;
        }
        *(if step.dx > 0 { &mut hits.west } else { &mut hits.east }) = wall;
    }
    let dy = if lands {
        surface - 1 - bottom
    } else if step.stick {
        0
    } else {
        step.dy
    };
    *actor = Actor::new(actor.bounds.shifted(dx, dy)).with_hits(hits);
    Some(())
}

/// The level and the face of the floor that holds a foot of two units from `x` on, which may be in two columns.
#[cold]
#[inline(never)]
fn floor_under_two_units(tops: &[Top; COLUMNS], x: i32, shift: u32) -> (i32, u8) {
    let mut highest = (i32::MAX, 0);
    for x in x..x + 2 {
        let top = &tops[(x >> shift) as usize % COLUMNS];
        let surface = top.surface(x, 0, shift);
        if surface < highest.0 || (surface == highest.0 && rank(top.north) > rank(highest.1)) {
            highest = (surface, top.north);
        }
    }
    highest
}

/// Finds the top of each column up to `last`, in the cells from the first of a box's to its last. Returns whether
/// their floors are all there and all meet.
#[inline(never)]
fn survey(world: &World<'_>, cells: &[u16], tops: &mut [Top; COLUMNS], last: i32) -> bool {
    let mut column = 0;
    let mut joint = 0;
    let mut is_unbroken = true;
    loop {
        let mut index = column;
        let mut row = 0;
        let top = &mut tops[column % COLUMNS];
        while let Some(&stored) = cells.get(index) {
            if stored != 0 {
                let tile = world.level.number(stored);
                let north = byte(world.level.properties.north, tile);
                if north != 0 || has_other_face(world, tile) {
                    *top = Top { row, tile, north };
                    break;
                }
            }
            index += world.level.width as usize;
            row += 1;
        }
        is_unbroken &= top.north & 7 != 0 && (column == 0 || top.end(false) == joint);
        if column as i32 >= last {
            return is_unbroken;
        }
        column += 1;
        joint = top.end(true);
    }
}

#[cold]
#[inline(never)]
fn is_neighbourhood_unaltered(world: &World<'_>, bounds: &Rect) -> bool {
    let Rect { left, top, right, bottom } = world.level.local(bounds).in_cells(world.level.shift & 15);
    bottom - top < 28 && world.is_unaltered(&Rect::new(left - 1, top - 2, right + 1, bottom + 1))
}

#[cold]
#[inline(never)]
fn has_other_face(world: &World<'_>, tile: u16) -> bool {
    if world.level.floors_tell_all {
        return false;
    }
    let sides = world.lazy_sides(tile);
    sides.surface(world, false) != 0 || sides.has_wall(world)
}

/// The face of a tile that opposes `dx`, unless its ceiling slopes.
#[inline(never)]
fn plain_wall(world: &World<'_>, tile: u16, dx: i32) -> u8 {
    let sides = world.lazy_sides(tile);
    if is_slope(sides.surface(world, false)) { 0 } else { sides.wall(world, dx > 0) }
}

/// Whether the cell at `start` and the `last` after it hold tile 0.
#[inline(never)]
fn is_empty(world: &World<'_>, start: i32, last: i32) -> bool {
    let cells = world.level.cells.get(start as usize..(start + last + 1) as usize);
    cells.is_some_and(|cells| cells.iter().all(|&stored| stored == 0))
}
