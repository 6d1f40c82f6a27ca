//! Solids and brush models on the move: they carry who stands on them, and push who is in the way.

use super::stride::{Shove, Stride};
use super::{Components, Crowd};
use crate::level::{Shift, Surface};
use crate::messages::Outbox;
use crate::solid::{Course, Place};
use crate::{BrushModel, Clock, Faults, Level};
use bevy_ecs::entity::Entity;
use hulltrace::push::{Blocked, push};

/// A body goes at most this far at a time, so that it cannot pass through a mover; in units or degrees.
const LONGEST_STRIDE: f64 = 12.0;
const MAX_STRIDES: f64 = 64.0;

#[derive(Default)]
pub(super) struct Scratch {
    pub(super) shoves: Vec<Shove>,
    /// For each mover, whether it is among the shoves.
    pub(super) is_shoved: Vec<bool>,
    shifts: Vec<(usize, Shift)>,
}

impl Crowd {
    /// Moves each brush model and solid that has been told to move.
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
        let mut travelling = std::mem::take(&mut level.travelling);
        travelling.sort_unstable();
        for index in travelling.drain(..) {
            let (entity, BrushModel { mut course, .. }) = level.brushes[index];
            if course.now != course.goal {
                self.travel(level, (entity, Surface::Brush(index)), &mut course, faults, outbox);
                level.brushes[index].1.course = course;
                components.brushes.get_mut(entity).into_iter().for_each(|mut brush| brush.course = course);
            }
        }
        level.travelling = travelling;
        for place in self.members.len()..self.bodies.len() {
            if let Ok((entity, mut solid, _)) = components.solids.get_mut(self.bodies[place].entity)
                && solid.course.now != solid.course.goal
            {
                self.travel(level, (entity, Surface::Body(place as u32)), &mut solid.course, faults, outbox);
            }
        }
    }

    /// Runs the moving parts of a sector level, which do their own pushing.
    pub(super) fn operate_level(&mut self, level: &mut Level, clock: &Clock, outbox: &mut Outbox) {
        let steps = clock.steps(level.properties.step_rate);
        let mut shifts = std::mem::take(&mut self.pushing.shifts);
        shifts.reserve(2 * self.members.len());
        if steps > 0 {
            level.simulation.operate(steps, &self.bodies[..self.members.len()], &mut shifts);
        }
        for (place, shift) in shifts.drain(..) {
            let mover = self.members[place].mover;
            match shift {
                Shift::To(origin) => {
                    let shifted = level.simulation.put(&mover, origin, mover.velocity).unwrap_or(mover);
                    self.relocate(&level.properties, place, shifted);
                }
                Shift::Crushed => outbox.crush(self.bodies[place].entity, None, mover.origin),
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
        let shift = goal.origin - start.origin;
        let turn = goal.angles - start.angles;
        let strides = (shift.abs().max(turn.abs()).max_element() / LONGEST_STRIDE).ceil().clamp(1.0, MAX_STRIDES);
        for stride in 1..=(strides as u32).max(1) {
            let share = f64::from(stride) / strides;
            let between = Place { origin: start.origin + shift * share, angles: start.angles + turn * share };
            let mut next = if share < 1.0 { between } else { goal };
            if let Some(smallest_move) = level.properties.smallest_move {
                // Those that it carries could not follow it by less.
                next.origin = start.origin + ((next.origin - start.origin) / smallest_move).round() * smallest_move;
            }
            match push(&mut Stride::new(self, level, pusher, course.now, next)) {
                Ok(()) => course.now = next,
                Err(blocked) => {
                    match blocked {
                        Blocked::By(place) => {
                            outbox.crush(self.bodies[place].entity, Some(entity), self.members[place].mover.origin)
                        }
                        _ => faults.bodies += 1,
                    }
                    self.blocked.push(entity);
                    break;
                }
            }
        }
        course.goal = course.now;
    }
}
