//! Chooses the cheapest way to make a step.

use super::blank::{Attempt, Vertical};
use super::open::{is_within, reach};
use super::{Shortcuts, ground};
use crate::tile::face::is_slope;
use crate::tile::{Actor, Faces, Hits, Platform, QueryError, RANGE, Rect, Step, World};

#[inline(never)]
pub(in crate::tile) fn step_quickly(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    // Among hills, following the ground comes first. The GBA's kit has no room for that in fast memory.
    if cfg!(gba_tile_kit) || !world.level.has_slopes || !world.platforms.is_empty() {
        return step_on_flats(world, actor, step);
    }
    // With Keen's size as a constant, a small CPU has registers to spare.
    let is_done = is_plain(step)
        && match world.level.shift {
            8 => ground::step_in_tiles_of(8, world, actor, step),
            _ => ground::step(world, actor, step),
        }
        .is_some();
    if is_done { Ok(()) } else { super::step(world, actor, step, Shortcuts::None) }
}

#[cfg_attr(gba_tile_kit, inline(always))]
#[cfg_attr(not(gba_tile_kit), inline(never))]
fn step_on_flats(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    if is_plain(step) && world.step_in_blank(actor, [step.dx, step.dy], step.stick, world.ignored) {
        return Ok(());
    }
    step_among_faces(world, actor, step)
}

#[inline(always)]
fn is_plain(step: &Step) -> bool {
    !step.drop && step.new_box.is_none()
}

/// The robust step, for one that [`World::step_in_blank`] did not make.
#[doc(hidden)]
#[inline(never)]
pub fn step_among_faces(world: &World<'_>, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
    if is_plain(step) && world.try_by_ground_or_platform(actor, step).is_some() {
        return Ok(());
    }
    super::step(world, actor, step, Shortcuts::Flat)
}

impl World<'_> {
    #[inline(always)]
    fn try_by_ground_or_platform(&self, actor: &mut Actor, step: &Step) -> Option<()> {
        // A platform's stride and then the step's own take a box less than two tiles from where it is.
        let margin = 2 * self.level.size;
        let mut near = None;
        let around = actor.bounds.grown(margin);
        for (index, platform) in self.platforms.iter().enumerate() {
            if platform.has_touched(&around) && index != self.ignored && near.replace((index, platform)).is_some() {
                return None;
            }
        }
        match near {
            None if !self.level.has_slopes => self.step_in_open(actor, step.dx, step.dy, step.stick),
            None if self.is_on_slope(&actor.bounds) => ground::step(self, actor, step),
            None => self.step_in_open(actor, step.dx, step.dy, step.stick).or_else(|| ground::step(self, actor, step)),
            Some((index, platform)) => self.step_by_platform(actor, step, index, platform),
        }
    }

    /// A step through open tiles near one platform, which may carry the box or be landed on, but not push it.
    #[inline(never)]
    fn step_by_platform(&self, actor: &mut Actor, step: &Step, index: usize, platform: &Platform) -> Option<()> {
        let [dx, dy] = platform.motion();
        let now = platform.bounds();
        let feet = actor.bounds.bottom;
        let was_below = now.top - dy > feet;
        let mut moved = *actor;
        if dx | dy != 0 && now.top - dy - 1 == feet && now.shifted(-dx, 0).shares_columns(&moved.bounds) {
            self.step_without_platforms(&mut moved, dx, dy, false)?;
            if moved.hits.north != 0 {
                return None;
            }
        } else if if was_below { now.top <= feet } else { platform.is_solid() } {
            return None;
        }

        let feet = moved.bounds.bottom;
        self.step_without_platforms(&mut moved, step.dx, step.dy, step.stick)?;
        let fall = moved.bounds.bottom - feet;
        let searched = if moved.hits.north == 0 { reach(step.dx, step.dy, step.stick) } else { fall };
        let room = now.top - 1 - feet;
        if (0..searched).contains(&room) && now.shares_columns(&moved.bounds) {
            moved.bounds = moved.bounds.shifted(0, room - fall);
            moved.hits = Hits { north: Faces::PLATFORM, ..Hits::NONE };
            moved.platform = index as u32 + 1;
        }
        *actor = moved;
        Some(())
    }

    #[inline(never)]
    fn step_without_platforms(&self, actor: &mut Actor, dx: i32, dy: i32, stick: bool) -> Option<()> {
        let is_done = is_within(dy, RANGE - 1)
            && self.move_in_blank(actor, dx, Vertical::new(dy, stick).past_platforms()) == Attempt::Done;
        if is_done { Some(()) } else { self.step_in_open(actor, dx, dy, stick) }
    }

    /// A guess at whether a box's feet are in a slope's tile, which only saves a vain attempt.
    #[inline(always)]
    fn is_on_slope(&self, bounds: &Rect) -> bool {
        let level = &self.level;
        let at = level.local(bounds);
        let row = (at.bottom >> (level.shift & 15)).wrapping_mul(level.width as i32);
        is_slope(self.floor_at(row.wrapping_add(at.mid() >> (level.shift & 15))))
    }
}
