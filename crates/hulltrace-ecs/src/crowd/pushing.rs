//! Solids and brush models on the move: they carry who stands on them, and push who is in the way.

use super::{Components, Crowd};
use crate::bounds::{Bounds, MARGIN};
use crate::level::{Shift, Surface};
use crate::messages::Outbox;
use crate::solid::{Course, Place};
use crate::{Clock, Crushed, Faults, Level, Mover};
use bevy_ecs::entity::Entity;
use glam::DVec3;
use hulltrace::hull::Contents;

/// A grounded mover this close above a body rides it, in units.
const RIDING_GAP: f64 = 0.25;

/// A brush model's hulls may reach this far past the bounds that the map gives, in units.
const BRUSH_SLACK: f64 = 8.0;

/// A body goes at most this far at a time, so that it cannot pass through a mover; in units or degrees.
const LONGEST_STRIDE: f64 = 12.0;
const MAX_STRIDES: f64 = 64.0;

#[derive(Default)]
pub(super) struct Scratch {
    shoves: Vec<Shove>,
    /// For each mover, whether it is among the shoves.
    is_shoved: Vec<bool>,
    shifts: Vec<(usize, Shift)>,
}

/// One mover's part in a push.
#[derive(Clone, Copy)]
struct Shove {
    place: usize,
    was: Mover,
    by: DVec3,
    /// Whether it is only carried, and could as well stay behind.
    is_optional: bool,
}

impl Crowd {
    pub(super) fn move_bodies(
        &mut self,
        level: &mut Level,
        components: &mut Components,
        faults: &mut Faults,
        outbox: &mut Outbox,
    ) {
        self.blocked.clear();
        self.blocked.reserve(level.brushes.len() + self.bodies.len() - self.members.len());
        self.pushing.shoves.reserve(self.members.len());
        self.pushing.is_shoved.resize(self.members.len(), false);
        for index in 0..level.brushes.len() {
            let (entity, mut course) = (level.brushes[index].0, level.brushes[index].1.course);
            if course.now != course.goal {
                self.travel(level, (entity, Surface::Brush(index)), &mut course, faults, outbox);
                level.brushes[index].1.course = course;
                components.brushes.get_mut(entity).into_iter().for_each(|mut brush| brush.course = course);
            }
        }
        for place in self.members.len()..self.bodies.len() {
            if let Ok((entity, mut solid)) = components.solids.get_mut(self.bodies[place].entity)
                && solid.course.now != solid.course.goal
            {
                self.travel(level, (entity, Surface::Body(place as u32)), &mut solid.course, faults, outbox);
            }
        }
    }

    /// Runs the moving parts of a sector level, which do their own pushing.
    pub(super) fn operate_level(&mut self, level: &mut Level, clock: &Clock, outbox: &mut Outbox) {
        let (steps, mut shifts) = (clock.steps(level.properties.step_rate), std::mem::take(&mut self.pushing.shifts));
        shifts.reserve(2 * self.members.len());
        if steps > 0 {
            level.simulation.operate(steps, &self.bodies[..self.members.len()], &mut shifts);
        }
        for (place, shift) in shifts.drain(..) {
            let mover = self.members[place].mover;
            match shift {
                Shift::To(origin) => {
                    self.relocate(&level.properties, place, level.put(&mover, origin, mover.velocity).unwrap_or(mover))
                }
                Shift::Crushed => _ = outbox.crushed.write(Crushed { mover: self.bodies[place].entity, by: None }),
            }
        }
        self.pushing.shifts = shifts;
    }

    /// Takes a body to its goal, or as near as it gets.
    fn travel(
        &mut self,
        level: &mut Level,
        (entity, pusher): (Entity, Surface),
        course: &mut Course,
        faults: &mut Faults,
        outbox: &mut Outbox,
    ) {
        let Course { now: start, goal } = *course;
        let (shift, turn) = (goal.origin - start.origin, goal.angles - start.angles);
        let strides = (shift.abs().max(turn.abs()).max_element() / LONGEST_STRIDE).ceil().clamp(1.0, MAX_STRIDES);
        for stride in 1..=(strides as u32).max(1) {
            let share = f64::from(stride) / strides;
            let between = Place { origin: start.origin + shift * share, angles: start.angles + turn * share };
            let mut next = if share < 1.0 { between } else { goal };
            if let Some(smallest_move) = level.properties.smallest_move {
                // Those that it carries could not follow it by less.
                next.origin = start.origin + ((next.origin - start.origin) / smallest_move).round() * smallest_move;
            }
            match self.stride(level, pusher, &course.now, &next) {
                Ok(()) => course.now = next,
                Err(victim) => {
                    faults.bodies += u64::from(victim.is_none());
                    let crushed = victim.map(|place| Crushed { mover: self.bodies[place].entity, by: Some(entity) });
                    outbox.crushed.write_batch(crushed);
                    self.blocked.push(entity);
                    break;
                }
            }
        }
        course.goal = course.now;
    }

    /// Moves a body a short way. If it cannot go, nothing changes, and the error is the mover in its way.
    fn stride(&mut self, level: &mut Level, pusher: Surface, from: &Place, to: &Place) -> Result<(), Option<usize>> {
        let is_solid = !matches!(pusher, Surface::Brush(index) if level.brushes[index].1.contents != Contents::SOLID);
        let carry = carrier(from, to);
        let mut outcome = Ok(());
        for with_riders in [true, false] {
            let area = self.shift_body(level, pusher, from, from).ok_or(None)?;
            if with_riders && is_solid {
                self.enlist(&area, &carry, true, |crowd, mover| {
                    let lowered = Mover { origin: mover.origin - DVec3::Z * RIDING_GAP, ..*mover };
                    mover.on_ground && crowd.holds(level, pusher, &lowered) && !crowd.holds(level, pusher, mover)
                });
            }
            let had_riders = !self.pushing.shoves.is_empty();
            let was =
                if let Surface::Body(place) = pusher { self.bodies[place as usize].bounds } else { Bounds::EMPTY };
            let moved = self.shift_body(level, pusher, from, to);
            if let Some(area) = moved.filter(|_| is_solid) {
                self.enlist(&area, &carry, false, |crowd, mover| {
                    crowd.holds(level, pusher, mover) && !was.overlaps(&mover.space())
                });
            }
            outcome = if moved.is_some() { self.shove(level, pusher).map_err(Some) } else { Err(None) };
            self.dismiss(level, outcome.is_err());
            if outcome.is_ok() {
                break;
            }
            match pusher {
                Surface::Body(place) => self.set_solid(place, was),
                _ => _ = self.shift_body(level, pusher, to, from),
            }
            if !had_riders {
                break;
            }
        }
        outcome
    }

    /// Puts a body in a new place whatever is there, and returns a box around it.
    fn shift_body(&mut self, level: &mut Level, body: Surface, from: &Place, to: &Place) -> Option<Bounds> {
        match body {
            Surface::Brush(index) => Some(level.simulation.move_brush(index, to)?.grown(DVec3::splat(BRUSH_SLACK))),
            Surface::Body(place) => {
                let bounds = self.bodies[place as usize].bounds.moved(to.origin - from.origin);
                bounds.is_valid().then(|| self.set_solid(place, bounds))?;
                Some(bounds)
            }
            Surface::Level => None,
        }
    }

    fn set_solid(&mut self, place: u32, bounds: Bounds) {
        if std::mem::replace(&mut self.bodies[place as usize].bounds, bounds) != bounds {
            self.grid.set(place, &bounds);
        }
    }

    fn holds(&self, level: &Level, pusher: Surface, mover: &Mover) -> bool {
        match pusher {
            Surface::Body(place) => self.bodies[place as usize].overlaps(&mover.space()),
            _ => level.simulation.holder(mover) == Some(pusher),
        }
    }

    /// Adds the movers in `area` that are `chosen` to the shoves.
    fn enlist(
        &mut self,
        area: &Bounds,
        carry: &impl Fn(DVec3) -> DVec3,
        is_optional: bool,
        chosen: impl Fn(&Self, &Mover) -> bool,
    ) {
        let mut scratch = std::mem::take(&mut self.pushing);
        self.grid.search(area, |place| {
            let place = place as usize;
            if let Some(member) = self.members.get(place)
                && !scratch.is_shoved[place]
                && chosen(self, &member.mover)
            {
                let by = carry(member.mover.origin);
                // A mover that is pushed gets a little extra, or rounding might leave it just inside.
                let by = if is_optional { by } else { by + by.normalize_or_zero() * MARGIN };
                scratch.is_shoved[place] = true;
                scratch.shoves.push(Shove { place, was: member.mover, by, is_optional });
            }
        });
        self.pushing = scratch;
    }

    /// Moves those enlisted as far as the level lets them, and whoever is in their way. The error is a mover
    /// that is left without room.
    fn shove(&mut self, level: &Level, pusher: Surface) -> Result<(), usize> {
        let ignored = if let Surface::Brush(index) = pusher { Some(index) } else { None };
        let mut done = 0;
        while let Some(&Shove { place, was, by, is_optional }) = self.pushing.shoves.get(done) {
            let stop = level.simulation.trace(&was.pose(), was.origin + by, ignored).map_err(|_| place)?;
            let by = by * stop.map_or(1.0, |(impact, _)| impact.fraction);
            let moved = level.put(&was, was.origin + by, was.velocity).ok_or(place)?;
            self.relocate(&level.properties, place, moved);
            self.enlist(&moved.space(), &|_| by, is_optional, |_, other| other.space().overlaps(&moved.space()));
            done += 1;
        }
        let is_squeezed = |&&Shove { place, was, .. }: &&Shove| {
            let (mover, mut squeezed) = (&self.members[place].mover, false);
            self.grid.search(&mover.space(), |other| {
                let (is_pusher, body) = (pusher == Surface::Body(other), &self.bodies[other as usize]);
                let is_excused = other as usize >= self.members.len() && !is_pusher && body.overlaps(&was.space());
                squeezed |= other as usize != place && body.overlaps(&mover.space()) && !is_excused;
            });
            squeezed || level.simulation.holder(mover).is_some()
        };
        self.pushing.shoves.iter().find(is_squeezed).map_or(Ok(()), |shove| Err(shove.place))
    }

    /// Ends a push, and takes it back if it failed.
    fn dismiss(&mut self, level: &Level, undo: bool) {
        while let Some(Shove { place, was, .. }) = self.pushing.shoves.pop() {
            self.pushing.is_shoved[place] = false;
            if undo {
                self.relocate(&level.properties, place, was);
            }
        }
    }
}

/// How far a point that is fixed to a body goes when the body moves.
fn carrier(from: &Place, to: &Place) -> impl Fn(DVec3) -> DVec3 + use<> {
    let (pivot, shift) = (from.origin, to.origin - from.origin);
    let turn = (from.angles != to.angles).then(|| to.rotation() * from.rotation().transpose());
    move |point| turn.map_or(shift, |turn| turn * (point - pivot) - (point - pivot) + shift)
}
