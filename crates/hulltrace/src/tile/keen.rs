//! Commander Keen 4's clipping, quirks included: the box moves first, and is then pushed back.

use super::face::{Side, depth_of};
use super::lazy::LazySides;
use super::rect::in_range;
use super::world::{byte, check_step};
use super::{Actor, Faces, Facing, Hits, PIXEL, QueryError, Rect, Step, World};

/// The side of a tile, in units.
const TILE: i32 = 256;

/// The longest move sideways or up, which is a pixel short of skipping a tile, and the longest move down.
const MAX_MOVE: i32 = 239;
const MAX_FALL: i32 = 255;

/// The greatest width and height of a box that takes the quick step.
const LARGEST: u32 = 4 * TILE as u32;

/// How hard an actor on a moving platform is pressed down.
const RIDING_FALL: i32 = 145;

#[inline(always)]
const fn cell(value: i32) -> i32 {
    value >> 8
}

/// One part of a move, cut down to what Keen allows.
#[inline(always)]
const fn limit(part: i32, most: i32) -> i32 {
    if part > most {
        most
    } else if part < -MAX_MOVE {
        -MAX_MOVE
    } else {
        part
    }
}

/// The step of a box that keeps its size, and that looks at no altered cell and never past the level's edge.
#[inline(never)]
pub(super) fn step_quickly(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    const MARGIN: i32 = 3 * TILE;

    let level = &world.level;
    let mut at = world.level.local(&actor.bounds);
    let is_central = |low: i32, high: i32, cells: u32| {
        low >= MARGIN && (high.wrapping_sub(low) as u32) < LARGEST && (high as u32 >> 8) + 3 < cells
    };
    if level.size != TILE || step.new_box.is_some() || !in_range([step.dx, step.dy]) {
        return self::step(world, actor, step);
    }
    if !is_central(at.left, at.right, world.plain_width) || !is_central(at.top, at.bottom, level.height) {
        // The box is read again afterwards, which is cheaper than keeping it through the call.
        if !is_reach_unaltered(world, core::hint::black_box(actor), step.dx) {
            return self::step(world, actor, step);
        }
        at = world.level.local(&actor.bounds);
    }
    clip(Cells::<true>(world), actor, step, &at, &at);
    Ok(())
}

/// Whether a box is small, and every cell that its step can look at lies in the level and is unaltered.
#[cold]
#[inline(never)]
fn is_reach_unaltered(world: &World<'_>, actor: &Actor, dx: i32) -> bool {
    let at = world.level.local(&actor.bounds);
    let width = at.right.wrapping_sub(at.left);
    if (width | at.bottom.wrapping_sub(at.top)) as u32 >= LARGEST {
        return false;
    }
    // A ledge catch shifts a box by half its width, and a floor lifts it by up to two tiles.
    let sideways = dx.abs().min(MAX_MOVE) + (width >> 1) + 1;
    let [left, right] = [at.left.wrapping_sub(sideways), at.right.wrapping_add(sideways)];
    world.is_unaltered(&Rect::new(cell(left), cell(at.top) - 2, cell(right), cell(at.bottom) + 1))
}

/// Any step. The GBA's kit has only this form, as ARM code, since it reads any cell quickly.
#[inline(never)]
#[cfg_attr(gba_tile_kit, instruction_set(arm::a32))]
pub(super) fn step(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    let Actor { bounds, .. } = actor;
    let is_usual = in_range([bounds.left, bounds.top, step.dx, step.dy]) && bounds.has_valid_size();
    if !is_usual || step.new_box.is_some() || world.level.size != TILE {
        check(world, actor, step)?;
    }
    let old = world.level.local(&actor.bounds);
    let new = world.level.local(match &step.new_box {
        Some(bounds) => bounds,
        None => &actor.bounds,
    });
    clip(Cells::<false>(world), actor, step, &old, &new);
    Ok(())
}

#[inline(never)]
fn check(world: &World<'_>, actor: &Actor, step: &Step) -> Result<(), QueryError> {
    check_step(actor, step)?;
    if world.level.size == TILE { Ok(()) } else { Err(QueryError::TileSize) }
}

#[inline(always)]
fn clip<const INTERIOR: bool>(cells: Cells<'_, '_, INTERIOR>, actor: &mut Actor, step: &Step, old: &Rect, new: &Rect) {
    let (stick, dy) = match (step.stick, actor.hits.north) {
        (false, _) => (false, limit(step.dy, MAX_FALL)),
        (true, Faces::PLATFORM) => (false, RIDING_FALL),
        (true, _) => (true, limit(step.dx.abs() + PIXEL, MAX_FALL)),
    };
    let dx = limit(step.dx, MAX_MOVE);
    let moved = new.shifted(dx, dy);
    // A slope can have risen by as much as the centre travelled, and a pixel.
    let slack = (new.mid() - old.mid() + dx + actor.pushed).abs() + PIXEL;

    let mut hits = Hits::NONE;
    let mut push = [0; 2];
    if let Some(floor) = cells.floor(&moved, old.bottom, slack) {
        (hits.north, push[1]) = floor;
    } else if let Some(ceiling) = cells.ceiling(&moved, old.top, slack, dy) {
        (hits.south, push[1]) = ceiling;
    }
    if let Some(facing) = step.player {
        cells.catch_front(old, &moved, facing, &mut hits, &mut push);
    }

    // One push at most, and east wins: the cause of zipping. The row of a slope is left out, and so is that of any
    // flat face with a high bit.
    let Rect { left, top, right, bottom } = moved.shifted(push[0], push[1]);
    let rows = [cell(top) + i32::from(hits.south > 1), cell(bottom) - i32::from(hits.north > 1)];
    hits.east = cells.first_face(Side::East, cell(left), rows);
    if hits.east != 0 {
        push[0] += TILE - (left & (TILE - 1));
    } else {
        hits.west = cells.first_face(Side::West, cell(right), rows);
        if hits.west != 0 {
            push[0] -= 1 + (right & (TILE - 1));
        }
    }
    if stick && hits.north == 0 {
        push = [0, -dy];
    }
    let bounds = if INTERIOR { actor.bounds.shifted(dx, dy) } else { cells.0.level.global(&moved) };
    *actor = Actor { hits, pushed: push[0], ..Actor::new(bounds.shifted(push[0], push[1])) };
}

/// A world's cells. `INTERIOR` promises that each one asked for is in the level and unchanged, and that the box kept
/// its size.
#[derive(Clone, Copy)]
struct Cells<'w, 'a, const INTERIOR: bool>(&'w World<'a>);

impl<const INTERIOR: bool> Cells<'_, '_, INTERIOR> {
    /// Most cells hold tile 0, whose bytes need not be fetched.
    #[inline(always)]
    fn face(self, side: Side, column: i32, row: i32) -> u8 {
        if !INTERIOR {
            return self.0.sides_at(column, row).face(side);
        }
        let level = &self.0.level;
        match level.cells.get((row * level.width as i32 + column) as usize).map_or(0, |&stored| level.number(stored)) {
            0 => 0,
            tile => byte(level.properties.side(side), tile),
        }
    }

    #[inline(always)]
    fn first_face(self, side: Side, column: i32, [first, last]: [i32; 2]) -> u8 {
        if !INTERIOR {
            let mut row = first;
            while row <= last {
                if let face @ 1.. = self.face(side, column, row) {
                    return face;
                }
                row += 1;
            }
            return 0;
        }
        let level = &self.0.level;
        let width = level.width as usize;
        let cells = level.cells.get(..(last + 1) as usize * width).unwrap_or_default();
        let mut index = first as usize * width + column as usize;
        while let Some(&stored) = cells.get(index) {
            if stored != 0
                && let face @ 1.. = byte(level.properties.side(side), level.number(stored))
            {
                return face;
            }
            index += width;
        }
        0
    }

    /// Whether the search of `count` rows goes on to the one at `index`. A box that keeps its size has at most three to
    /// look at, which lets the compiler unroll the loop.
    #[inline(always)]
    fn has_row(index: i32, count: i32) -> bool {
        (!INTERIOR || index < 3) && index < count
    }

    /// The floor that the box has sunk into, and the push that puts it on top.
    #[inline(always)]
    fn floor(self, at: &Rect, old_bottom: i32, slack: i32) -> Option<(u8, i32)> {
        // The floor must be no higher than this, so Keen's rows above it need not be read.
        let mid = at.mid();
        let highest = old_bottom - slack;
        let first = cell(if slack < TILE { highest } else { old_bottom - TILE });
        let mut index = 0;
        while Self::has_row(index, cell(at.bottom) + 1 - first) {
            let row = first + index;
            if let north @ 1.. = self.face(Side::North, cell(mid), row) {
                let resting = row * TILE + depth_of(north, mid & (TILE - 1), TILE) - 1;
                if highest <= resting && resting < at.bottom {
                    return Some((north, resting - at.bottom));
                }
            }
            index += 1;
        }
        None
    }

    /// The ceiling that the box has risen into, and the push that puts it below.
    #[inline(always)]
    fn ceiling(self, at: &Rect, old_top: i32, slack: i32, dy: i32) -> Option<(u8, i32)> {
        let mid = at.mid();
        let lowest = old_top + slack;
        if lowest <= at.top {
            return None;
        }
        let first = cell(if slack < TILE { lowest } else { old_top + TILE });
        let mut index = 0;
        while Self::has_row(index, first + 1 - cell(at.top)) {
            let row = first - index;
            if let south @ 1.. = self.face(Side::South, cell(mid), row) {
                let touching = (row + 1) * TILE - depth_of(south, mid & (TILE - 1), TILE);
                let push = touching - at.top;
                if push > 0 && touching <= lowest && (dy + push).abs() < TILE {
                    return Some((south, push));
                }
            }
            index += 1;
        }
        None
    }

    /// Lets the front of a player who has `moved` from `old` catch a ledge, or bump against a ceiling.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    fn catch_front(self, old: &Rect, moved: &Rect, facing: Facing, hits: &mut Hits, push: &mut [i32; 2]) {
        let fall = moved.bottom - old.bottom;
        let rise = old.top - moved.top;
        if hits.north == 0
            && fall > 0
            && let Some([x, y]) = self.ledge(&moved.shifted(0, push[1]), facing, fall)
        {
            hits.north = 1;
            *push = [x, push[1] + y];
        }
        if hits.south == 0
            && rise > 0
            && let Some((south, y)) = self.bump(&moved.shifted(push[0], push[1]), facing, rise)
        {
            hits.south = south;
            push[1] += y;
        }
    }

    /// The push that puts a falling player's centre on a plain floor that only his front has passed.
    #[inline(always)]
    fn ledge(self, at: &Rect, facing: Facing, fall: i32) -> Option<[i32; 2]> {
        let front = front(at, facing);
        let column = cell(front);
        let row = cell(at.bottom);
        let lift = 1 + (at.bottom & (TILE - 1));
        let catches = lift <= fall
            && self.face(Side::North, column, row) == 1
            && is_open(self.0, true, facing, column, [row - 1, row - 2]);
        catches.then_some([front - at.mid(), -lift])
    }

    /// The ceiling that only a rising player's front has met, and the push that stops him under it.
    #[inline(always)]
    fn bump(self, at: &Rect, facing: Facing, rise: i32) -> Option<(u8, i32)> {
        let column = cell(front(at, facing));
        let row = cell(at.top);
        let south = Some(self.face(Side::South, column, row)).filter(|&south| south != 0)?;
        let near_end = if facing == Facing::East { 0 } else { TILE - 1 };
        let push = (row + 1) * TILE - depth_of(south, near_end, TILE) - at.top;
        ((0..=rise).contains(&push) && is_open(self.0, false, facing, column, [row + 1, row + 2]))
            .then_some((south, push))
    }
}

/// The edge that the player leads with.
#[inline(always)]
fn front(at: &Rect, facing: Facing) -> i32 {
    if facing == Facing::East { at.right } else { at.left }
}

/// Whether a column has no floor in one row, or no ceiling unless `down`, and no wall that faces the player in two rows
/// from `walls` on.
#[cold]
#[inline(never)]
fn is_open(world: &World<'_>, down: bool, facing: Facing, column: i32, [row, walls]: [i32; 2]) -> bool {
    let sides = |row| world.lazy_sides_at(column, row);
    let lacks_wall = |sides: LazySides| sides.is_plainly_empty() || sides.wall(world, facing == Facing::East) == 0;
    sides(row).surface(world, down) == 0 && (walls..walls + 2).all(|row| lacks_wall(sides(row)))
}

#[inline(never)]
pub(super) fn step_full_box(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    check(world, actor, step)?;
    let start = step.new_box.as_ref().unwrap_or(&actor.bounds);
    let at = world.level.local(start);
    let [dx, dy] = [limit(step.dx, MAX_MOVE), limit(step.dy, MAX_MOVE)];
    let tries = &[(true, true), (false, true), (true, false)];
    let is_free =
        |&&(across, along): &&_| !world.has_face_in(&at.shifted(dx * i32::from(across), dy * i32::from(along)));
    let &(across, along) = tries.iter().find(is_free).unwrap_or(&(false, false));
    let mut hits = Hits::NONE;
    if !along {
        *(if dy > 0 { &mut hits.north } else { &mut hits.south }) = 1;
    }
    if !across {
        *(if dx > 0 { &mut hits.west } else { &mut hits.east }) = 1;
    }
    *actor = Actor::new(start.shifted(dx * i32::from(across), dy * i32::from(along))).with_hits(hits);
    Ok(())
}
