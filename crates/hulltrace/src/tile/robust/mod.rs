//! The robust profile: the box is swept, one axis at a time, and never put where it may not be.
//!
//! As in Keen, a box stands on a slope with its centre, so its corner sinks into the hill. The bottom edge is
//! therefore a *foot* in the middle and a *wing* on either side, and the top edge likewise. A slope holds only the
//! foot. A wing rests on any ledge and stops at any wall, unless that is *buried*: hidden by the floor that leads up
//! to it from under the foot. A wing is shorter than a tile, so only the next column can bury anything, and shorter
//! than the box is high, so the box never sinks out of sight. A wider box has a wider foot instead.
//!
//! Shortcuts give the same bits for less. A step tries [`blank`] and [`open`], for a box that meets nothing but a flat
//! floor, and then [`ground`], for one that follows slopes. Failing those it is swept, by [`flat`] where no tile is sloped.

mod blank;
mod clearance;
mod eject;
mod exit;
mod flat;
mod ground;
mod line;
mod nudge;
mod open;
mod platforms;
mod quick;
mod surface;
mod sweep;
mod trace;

pub use quick::step_among_faces;
pub(super) use quick::step_quickly;
pub use trace::{Query, Trace};

use super::world::check_step;
use super::{Actor, Hits, PIXEL, QueryError, Rect, Step, World};

/// A box on its way, measured from the level's corner.
#[derive(Clone, Copy)]
pub(super) struct Mover<'w, 'a> {
    world: &'w World<'a>,
    pub(super) at: Rect,
    /// Of a tile.
    size: i32,
    /// The length of each wing.
    wing: i32,
    pub(super) hits: Hits,
    /// As in [`Actor`].
    platform: u32,
    /// The platform that is moving it, and so is not in its way, counted like `platform`.
    pusher: u32,
    pub(super) passing: Passing,
    /// Whether it has come near a wall that is sloped or lacks a face, and so could get inside without being stopped.
    may_be_inside: bool,
    /// Whether every tile that it overlaps is known to be [open](super::face::Sides::is_open).
    is_in_open: bool,
}

/// The floors and ceilings that a box goes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    None,
    OneWay,
    /// All that a pole leads through.
    Pole,
}

/// Whether the sweeps may take the shortcuts of [`flat`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcuts {
    None,
    Flat,
}

#[inline(never)]
pub(super) fn step(world: &World<'_>, actor: &mut Actor, step: &Step, shortcuts: Shortcuts) -> Result<(), QueryError> {
    check_step(actor, step)?;
    let mut mover = Mover::new(world, &actor.bounds);
    let mut dx = step.dx;
    let mut dy = step.dy;
    let mut stuck = 0;
    mover.is_in_open = shortcuts == Shortcuts::Flat && mover.overlaps_only_open_tiles();
    if !mover.is_in_open && mover.is_in_wall() && !mover.eject(dx) {
        *actor = Actor { stuck: 1, ..Actor::new(actor.bounds) };
        return Ok(());
    }
    if !world.platforms.is_empty() {
        stuck = u32::from(!mover.follow_platforms());
    }
    if let Some(bounds) = &step.new_box
        && mover.resize(bounds.size())
    {
        // The feet stayed in place, so that they go to their new one without passing through a floor.
        dx += (bounds.left + bounds.right - actor.bounds.left - actor.bounds.right) / 2;
        dy += bounds.bottom - actor.bounds.bottom;
    }
    if step.drop {
        mover.passing = Passing::OneWay;
    }
    mover.travel(dx, dy, step.stick, step.nudge.into());
    let bounds = mover.bounds();
    *actor = Actor { bounds, hits: mover.hits, pushed: 0, platform: mover.platform, stuck };
    Ok(())
}

pub(super) fn is_free(world: &World<'_>, bounds: &Rect) -> bool {
    let mut mover = Mover::new(world, bounds);
    !mover.is_in_wall() && !mover.is_in_platform()
}

impl<'w, 'a> Mover<'w, 'a> {
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn new(world: &'w World<'a>, bounds: &Rect) -> Self {
        let at = world.level.local(bounds);
        let wing = wing(bounds, world.level.size);
        Self {
            world,
            at,
            size: world.level.size,
            wing,
            hits: Hits::NONE,
            platform: 0,
            pusher: 0,
            passing: Passing::None,
            may_be_inside: false,
            is_in_open: false,
        }
    }

    /// The first and last columns and rows that the box overlaps.
    #[inline(always)]
    fn cells(&self) -> Rect {
        self.world.level.cells_of(&self.at)
    }

    /// The box, in the map's units.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn bounds(&self) -> Rect {
        self.world.level.global(&self.at)
    }

    #[inline(always)]
    fn cell(&self, value: i32) -> i32 {
        self.world.cell(value)
    }

    /// Makes a move of any length, in strides too short to go round a tile.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn travel(&mut self, dx: i32, dy: i32, stick: bool, nudge: i32) {
        let dy = if stick { 0 } else { dy };
        let longest = dx.abs().max(dy.abs());
        if longest <= self.longest_stride() {
            self.stride(dx, dy, stick, nudge);
        } else {
            self.travel_far([dx, dy], stick, nudge);
        }
    }

    /// Keen's speed limit. With it, sticking to the floor never takes a box down a step of a whole tile.
    #[inline(always)]
    fn longest_stride(&self) -> i32 {
        self.size - PIXEL - 1
    }

    #[cold]
    #[inline(never)]
    fn travel_far(&mut self, whole: [i32; 2], stick: bool, nudge: i32) {
        let longest = whole[0].abs().max(whole[1].abs());
        let halvings = (0..24).find(|&halvings| longest >> halvings < self.longest_stride()).unwrap_or(24);
        // What the strides so far have fallen short by, in parts of a unit.
        let [mut owed_x, mut owed_y] = [0; 2];
        // Rounding towards zero treats both directions alike.
        let part = |whole: i32, owed: &mut i32| {
            let due = *owed + whole.abs();
            *owed = due & ((1 << halvings) - 1);
            (due >> halvings) * whole.signum()
        };
        for _ in 0..1 << halvings {
            if stick {
                self.hits.north = 0;
                self.platform = 0;
            }
            self.stride(part(whole[0], &mut owed_x), part(whole[1], &mut owed_y), stick, nudge);
        }
    }

    /// Goes up before it goes across, and across before it goes down, so a close jump makes its ledge.
    #[inline(never)]
    fn stride(&mut self, dx: i32, dy: i32, stick: bool, nudge: i32) {
        if dy < 0 {
            let before = self.at;
            let left = self.fall(false, -dy);
            if left > 0 && nudge > 0 {
                self.nudge_past_ceiling(left, dx, nudge);
            }
            self.stay_free(&before, dx);
        }
        let top = self.at.top;
        if dx != 0 {
            let before = self.at;
            let left = self.slide(dx);
            if left != 0 {
                self.try_round_wall(left, dx, stick, nudge);
            }
            self.stay_free(&before, dx);
        }
        let before = self.at;
        if stick && self.passing == Passing::None {
            self.stick(dx.abs() + PIXEL);
        } else if stick {
            self.fall(true, dx.abs() + 2 * PIXEL);
        } else if dy > 0 {
            // A sloped ceiling may have pushed it part of the way.
            self.fall(true, (dy - (self.at.top - top).max(0)).max(0));
        }
        self.stay_free(&before, dx);
    }
}

#[inline(always)]
fn wing(bounds: &Rect, size: i32) -> i32 {
    ((bounds.right - bounds.left) >> 1).min(bounds.bottom - bounds.top).min(size - 1)
}

/// Calls `work` with a direction. Each direction gets a copy of the code, which is quicker, except in the GBA's kit, where
/// size matters more.
#[inline(always)]
fn in_direction<T>(direction: bool, mut work: impl FnMut(bool) -> T) -> T {
    match direction {
        _ if cfg!(gba_tile_kit) => work(direction),
        true => work(true),
        false => work(false),
    }
}
