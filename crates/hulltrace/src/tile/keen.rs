//! Commander Keen 4's clipping, quirks included: the box moves first, and is then pushed back.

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

#[inline(never)]
pub(super) fn step(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    check(world, actor, step)?;
    let old = world.level.local(&actor.bounds);
    let new = world.level.local(step.new_box.as_ref().unwrap_or(&actor.bounds));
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
        (false, _) => (false, step.dy.clamp(-MAX_MOVE, MAX_FALL)),
        (true, Faces::PLATFORM) => (false, RIDING_FALL),
        (true, _) => (true, (step.dx.abs() + PIXEL).min(MAX_FALL)),
    };
    let dx = step.dx.clamp(-MAX_MOVE, MAX_MOVE);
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
        let fall = moved.bottom - old.bottom;
        let rise = old.top - moved.top;
        if hits.north == 0
            && fall > 0
            && let Some([x, y]) = cells.ledge(&moved.shifted(0, push[1]), facing, fall)
        {
            hits.north = 1;
            push = [x, push[1] + y];
        }
        if hits.south == 0
            && rise > 0
            && let Some((south, y)) = cells.bump(&moved.shifted(push[0], push[1]), facing, rise)
        {
            hits.south = south;
            push[1] += y;
        }
    }

    // One push at most, and east wins: the cause of zipping. The row of a slope is left out, and so is that of any
    // flat face with a high bit.
    let Rect { left, top, right, bottom } = moved.shifted(push[0], push[1]);
    let properties = &cells.0.level.properties;
    let rows = [cell(top) + i32::from(hits.south > 1), cell(bottom) - i32::from(hits.north > 1)];
    hits.east = cells.first_face(&properties.east, cell(left), rows);
    if hits.east != 0 {
        push[0] += TILE - (left & (TILE - 1));
    } else {
        hits.west = cells.first_face(&properties.west, cell(right), rows);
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
    fn face(self, faces: &&[u8], column: i32, row: i32) -> u8 {
        if !INTERIOR {
            return face_anywhere(self.0, faces, column, row);
        }
        let level = &self.0.level;
        match level.cells.get((row * level.width as i32 + column) as usize).map_or(0, |&stored| level.number(stored)) {
            0 => 0,
            tile => byte(faces, tile),
        }
    }

    #[inline(always)]
    fn first_face(self, faces: &&[u8], column: i32, [first, last]: [i32; 2]) -> u8 {
        if !INTERIOR {
            return (first..last + 1).map(|row| self.face(faces, column, row)).find(|&face| face != 0).unwrap_or(0);
        }
        let level = &self.0.level;
        let width = level.width as usize;
        let cells = level.cells.get(..(last + 1) as usize * width).unwrap_or_default();
        let mut index = first as usize * width + column as usize;
        while let Some(&stored) = cells.get(index) {
            if stored != 0
                && let face @ 1.. = byte(faces, level.number(stored))
            {
                return face;
            }
            index += width;
        }
        0
    }

    /// The first of `count` rows that `test` accepts. A box that keeps its size has at most three to look at, and
    /// a small CPU is quicker without a loop.
    #[inline(always)]
    fn find(count: i32, test: impl Fn(i32) -> Option<(u8, i32)>) -> Option<(u8, i32)> {
        for index in 0..if INTERIOR { 3 } else { count } {
            if index >= count {
                break;
            }
            if let found @ Some(_) = test(index) {
                return found;
            }
        }
        None
    }

    /// The floor that the box has sunk into, and the push that puts it on top.
    #[inline(always)]
    fn floor(self, at: &Rect, old_bottom: i32, slack: i32) -> Option<(u8, i32)> {
        // The floor must be no higher than this, so Keen's rows above it need not be read.
        let mid = at.mid();
        let highest = old_bottom - slack;
        let first = cell(highest).max(cell(old_bottom) - 1);
        Self::find(
            cell(at.bottom) + 1 - first,
            #[inline(always)]
            |index| {
                let north = self.face(&self.0.level.properties.north, cell(mid), first + index);
                let resting =
                    (north != 0).then(|| (first + index) * TILE + Faces::depth(north, mid & (TILE - 1), TILE) - 1)?;
                (highest <= resting && resting < at.bottom).then_some((north, resting - at.bottom))
            },
        )
    }

    /// The ceiling that the box has risen into, and the push that puts it below.
    #[inline(always)]
    fn ceiling(self, at: &Rect, old_top: i32, slack: i32, dy: i32) -> Option<(u8, i32)> {
        let mid = at.mid();
        let lowest = old_top + slack;
        if lowest <= at.top {
            return None;
        }
        let first = cell(lowest).min(cell(old_top) + 1);
        Self::find(
            first + 1 - cell(at.top),
            #[inline(always)]
            |index| {
                let south = self.face(&self.0.level.properties.south, cell(mid), first - index);
                let touching =
                    (south != 0).then(|| (first - index + 1) * TILE - Faces::depth(south, mid & (TILE - 1), TILE))?;
                let push = touching - at.top;
                (push > 0 && touching <= lowest && (dy + push).abs() < TILE).then_some((south, push))
            },
        )
    }

    /// The push that puts a falling player's centre on a plain floor that only his front has passed.
    #[inline(always)]
    fn ledge(self, at: &Rect, facing: Facing, fall: i32) -> Option<[i32; 2]> {
        let front = front(at, facing);
        let north = &self.0.level.properties.north;
        let column = cell(front);
        let row = cell(at.bottom);
        let lift = 1 + (at.bottom & (TILE - 1));
        let catches = lift <= fall
            && self.face(north, column, row) == 1
            && is_open(self.0, north, facing, column, [row - 1, row - 2]);
        catches.then_some([front - at.mid(), -lift])
    }

    /// The ceiling that only a rising player's front has met, and the push that stops him under it.
    #[inline(always)]
    fn bump(self, at: &Rect, facing: Facing, rise: i32) -> Option<(u8, i32)> {
        let column = cell(front(at, facing));
        let row = cell(at.top);
        let faces = &self.0.level.properties.south;
        let south = Some(self.face(faces, column, row)).filter(|&south| south != 0)?;
        let near_end = if facing == Facing::East { 0 } else { TILE - 1 };
        let push = (row + 1) * TILE - Faces::depth(south, near_end, TILE) - at.top;
        ((0..=rise).contains(&push) && is_open(self.0, faces, facing, column, [row + 1, row + 2]))
            .then_some((south, push))
    }
}

#[inline(never)]
fn face_anywhere(world: &World<'_>, faces: &&[u8], column: i32, row: i32) -> u8 {
    match world.number(column, row) {
        0 => 0,
        tile => byte(faces, tile),
    }
}

/// The edge that the player leads with.
#[inline(always)]
fn front(at: &Rect, facing: Facing) -> i32 {
    if facing == Facing::East { at.right } else { at.left }
}

/// Whether a column has none of `faces` in one row, and no wall that faces the player in two rows from `walls` on.
#[cold]
#[inline(never)]
fn is_open(world: &World<'_>, faces: &&[u8], facing: Facing, column: i32, [row, walls]: [i32; 2]) -> bool {
    let properties = &world.level.properties;
    let opposing = if facing == Facing::East { &properties.west } else { &properties.east };
    let lacks = |faces: &[u8], row| match world.number(column, row) {
        0 => true,
        tile => byte(faces, tile) == 0,
    };
    lacks(faces, row) && lacks(opposing, walls) && lacks(opposing, walls + 1)
}

#[inline(never)]
pub(super) fn step_full_box(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    check(world, actor, step)?;
    let start = step.new_box.unwrap_or(actor.bounds);
    let [dx, dy] = [step.dx, step.dy].map(|part| part.clamp(-MAX_MOVE, MAX_MOVE));
    let is_free = |dx, dy| !world.has_face_in(&world.level.local(&start).shifted(dx, dy));
    let (across, along) = [(true, true), (false, true), (true, false)]
        .into_iter()
        .find(|&(across, along)| is_free(dx * i32::from(across), dy * i32::from(along)))
        .unwrap_or((false, false));
    let hits = Hits {
        north: u8::from(!along && dy > 0),
        east: u8::from(!across && dx <= 0),
        south: u8::from(!along && dy <= 0),
        west: u8::from(!across && dx > 0),
    };
    *actor = Actor::new(start.shifted(dx * i32::from(across), dy * i32::from(along))).with_hits(hits);
    Ok(())
}
