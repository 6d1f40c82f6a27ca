//! Mechanisms on the move: they carry who stands on them, and push who is in the way.

use super::bodies::Bodies;
use super::numbers::{difference, grown, overlap, placed, share, sum, turn_between, union, wrapped};
use super::records::index;
use super::rider::Shove;
use super::run::{Run, contents};
use super::status::Mechanism;
use super::{EventKind, MechanismId, Pose, Rider};
use crate::geometry::{Aabb, Rotation, each, stretch};
use crate::hull::{Contents, EntityId, Hull, Profile, Query};
use crate::push::{Blocked, Push, push};
use crate::scalar::Scalar;

/// Under the robust profile a mechanism goes at most this many units at a time, so as not to pass through a rider.
const STRIDE_UNITS: i32 = 16;

/// The same limit on a turn, in degrees.
const STRIDE_DEGREES: i32 = 4;

const MAX_STRIDES: u32 = 32;

/// No rider whose origin is further than this from another's, on any axis, can overlap it.
const RIDER_SPAN: i16 = 72;

impl<'a, S: Scalar> Run<'a, S> {
    /// Takes a mechanism to `goal`, with the riders that it carries or meets.
    pub(super) fn shift(&mut self, this: &mut Mechanism<'_, S>, goal: Pose<S>) -> Result<(), Blocked<usize>> {
        let start = this.motion.pose;
        if goal == start {
            return Ok(());
        }
        let solid = solid_entity(this);
        let reach_before = solid.and_then(|entity| self.bodies.reach(entity));
        this.motion.pose = goal;
        if !self.place(this) {
            this.motion.pose = start;
            return Err(Blocked::OutOfRange);
        }
        let reach_after = solid.and_then(|entity| self.bodies.reach(entity));
        let area = reach_before.zip(reach_after).map(|(before, after)| union(&before, &after));
        let (Some(entity), Some(_)) = (solid, area.and_then(|area| self.find_rider(&area, &|_, _| true))) else {
            return Ok(());
        };

        // Somebody is near, so the move is taken back and made again with care.
        this.motion.pose = start;
        self.place(this);
        let shift = difference(goal.origin, start.origin);
        let turn = each(|axis| turn_between(start.angles[axis], goal.angles[axis]));
        let strides = if self.is_robust() { strides(shift, turn) } else { 1 };
        for stride in 1..strides + 1 {
            let done = share::<S>(stride, strides);
            let origin = each(|axis| S::lerp(start.origin[axis], goal.origin[axis], done));
            let angles = each(|axis| start.angles[axis].plus(turn[axis].scaled(done)));
            let to = if stride == strides { goal } else { Pose::new(origin, angles) };
            push(&mut Pusher::new(self, this.id, entity, this.motion.pose, to))?;
            this.motion.pose = to;
        }
        Ok(())
    }

    /// Has a mechanism appear as `changed` has it, and pushes nobody. Under the robust profile it stays as it is, and
    /// returns false, if that would shut a rider in, or if it cannot tell.
    pub(super) fn appear(&mut self, this: &mut Mechanism<'a, S>, changed: Mechanism<'a, S>) -> bool {
        if (self.is_robust() && !self.sees_riders) || !self.place(&changed) {
            return false;
        }
        let solid = solid_entity(&changed).filter(|_| self.is_robust());
        let shut_in = solid.and_then(|entity| {
            let area = self.bodies.reach(entity)?;
            self.find_rider(&area, &|bodies, rider| holds(bodies, entity, rider.player.hull(), rider.player.origin()))
        });
        if shut_in.is_some() {
            self.place(this);
            self.report(EventKind::Blocked { damage: 0 }, Some(this.id), shut_in);
            return false;
        }
        *this = changed;
        true
    }

    /// The first rider in `area` that is `chosen`.
    fn find_rider(&mut self, area: &Aabb<S>, chosen: Test<'_, S>) -> Option<usize> {
        let mut found = None;
        self.riders.near(area, &mut |index, rider| {
            if found.is_none() && chosen(self.bodies, rider) {
                found = Some(index);
            }
        });
        found
    }
}

/// A question about a rider.
type Test<'f, S> = &'f dyn Fn(&dyn Bodies<S>, &Rider<S>) -> bool;

fn solid_entity<S>(this: &Mechanism<'_, S>) -> Option<EntityId> {
    index(this.record.entity).filter(|_| contents(this) == Contents::SOLID).map(EntityId::new)
}

fn strides<S: Scalar>(shift: [S; 3], turn: [S; 3]) -> u32 {
    let needed =
        |axis: usize| (shift[axis].whole() / STRIDE_UNITS).abs().max((turn[axis].whole() / STRIDE_DEGREES).abs());
    (needed(0).max(needed(1)).max(needed(2)) as u32 + 1).min(MAX_STRIDES)
}

fn holds<S: Scalar>(bodies: &dyn Bodies<S>, entity: EntityId, hull: Hull, origin: [S; 3]) -> bool {
    bodies.entity(entity).is_some_and(|entity| bodies.is_inside(entity, hull, origin))
}

/// Whether two riders that collide overlap now, and did not before the push.
fn have_met<S: Scalar>(bodies: &dyn Bodies<S>, a: &Rider<S>, b: &Rider<S>) -> bool {
    let space = |rider: &Rider<S>, origin| placed(&bodies.hull_box(rider.player.hull()), origin);
    let now = |rider: &Rider<S>| space(rider, rider.player.origin());
    let before = |rider: &Rider<S>| space(rider, rider.shove.map_or(rider.player.origin(), |shove| shove.from));
    a.collides_with(b) && overlap(&now(a), &now(b)) && !overlap(&before(a), &before(b))
}

/// The origins of all who could overlap a rider.
fn around<S: Scalar>(rider: &Rider<S>) -> Aabb<S> {
    let origin = rider.player.origin();
    grown(&Aabb { min: origin, max: origin }, RIDER_SPAN)
}

/// One stride of one solid mechanism. The riders that take part are in two lists, linked through their [`Shove`]s.
struct Pusher<'p, 'a, S: Scalar> {
    run: &'p mut Run<'a, S>,
    id: MechanismId,
    entity: EntityId,
    from: Pose<S>,
    to: Pose<S>,
    /// The rotations at the two ends, if they differ.
    rotations: Option<[Rotation<S>; 2]>,
    waiting: Option<u32>,
    displaced: Option<u32>,
}

impl<'p, 'a, S: Scalar> Pusher<'p, 'a, S> {
    fn new(run: &'p mut Run<'a, S>, id: MechanismId, entity: EntityId, from: Pose<S>, to: Pose<S>) -> Self {
        let is_brush = run.bodies.entity(entity).is_some_and(|entity| entity.model().is_some());
        let rotations = (is_brush && from.angles != to.angles)
            .then(|| [Rotation::from_angles(from.angles), Rotation::from_angles(to.angles)]);
        Self { run, id, entity, from, to, rotations, waiting: None, displaced: None }
    }

    /// Enlists the riders in `area` that are `chosen`, to go as far as `by` says, or else as far as the pusher
    /// takes them.
    #[inline(never)]
    fn enlist(&mut self, area: Option<Aabb<S>>, by: Option<[S; 3]>, chosen: Test<'_, S>) {
        let Some(area) = area else { return };
        let Self { from, to, rotations, waiting, .. } = self;
        let carried = |point| match &*rotations {
            None => difference(to.origin, from.origin),
            Some([before, after]) => {
                let local = before.to_local(difference(point, from.origin));
                difference(sum(after.inverse().to_local(local), to.origin), point)
            }
        };
        self.run.riders.near(&area, &mut |index, rider| {
            if rider.shove.is_none() && chosen(self.run.bodies, rider) {
                let origin = rider.player.origin();
                let by = by.unwrap_or_else(|| carried(origin));
                rider.shove = Some(Shove { from: origin, by, next: waiting.replace(index as u32) });
            }
        });
    }

    /// Where a rider ends that is to go from `start` by an offset.
    fn destination(&self, hull: Hull, start: [S; 3], by: [S; 3]) -> [S; 3] {
        let bodies = &*self.run.bodies;
        let goal = sum(start, by);
        let jumps = self.run.is_quake() && !matches!(bodies.profile(), Profile::NetQuake | Profile::Robust);
        let reach = |start, goal| {
            if jumps {
                // QuakeWorld puts the rider at the goal if that is free, and does not look at the way there.
                return if bodies.is_free(hull, goal) { goal } else { start };
            }
            let trace = bodies.trace(&Query::new(hull, start, goal), Some(self.entity));
            trace.filter(|trace| !trace.start_solid()).map_or(start, |trace| trace.end())
        };
        // Rounding may leave the goal just inside the pusher: behind its front, or under its top.
        let nudges = [[S::ZERO; 3], stretch(S::direction(by).0, S::SKIN), [S::ZERO, S::ZERO, S::SKIN]];
        let mut goals = nudges.into_iter().map(|nudge| sum(goal, nudge));
        reach(start, goals.find(|&goal| !holds(bodies, self.entity, hull, goal)).unwrap_or(goal))
    }

    fn relocate(&mut self, index: usize, origin: [S; 3]) {
        if let Some(rider) = self.run.riders.get(index).filter(|rider| rider.player.origin() != origin) {
            rider.player = rider.player.with_origin(origin);
            self.run.riders.moved(index);
        }
    }

    fn has_room(&mut self, index: usize, rider: &Rider<S>) -> bool {
        let mut has_room = self.run.bodies.is_free(rider.player.hull(), rider.player.origin());
        if rider.layers | rider.blocked_by != 0 {
            self.run.riders.near(&around(rider), &mut |other_index, other| {
                has_room &= other_index == index || !have_met(self.run.bodies, rider, other);
            });
        }
        has_room && !self.run.riders.is_obstructed(index)
    }
}

impl<S: Scalar> Push for Pusher<'_, '_, S> {
    type Rider = usize;

    fn enlist_carried(&mut self) -> bool {
        let entity = self.entity;
        self.enlist(self.run.bodies.reach(entity), None, &|bodies, rider| {
            rider.player.on_ground() && bodies.ground(rider.player.hull(), rider.player.origin()) == Some(entity)
        });
        self.waiting.is_some()
    }

    fn advance(&mut self) -> bool {
        self.run.bodies.place(self.entity, &self.to, Contents::SOLID)
    }

    fn enlist_overlapped(&mut self) {
        let entity = self.entity;
        self.enlist(self.run.bodies.reach(entity), None, &|bodies, rider| {
            holds(bodies, entity, rider.player.hull(), rider.player.origin())
        });
    }

    fn next_enlisted(&mut self) -> Option<usize> {
        let index = self.waiting? as usize;
        let shove = self.run.riders.get(index)?.shove.as_mut()?;
        self.waiting = core::mem::replace(&mut shove.next, self.displaced.replace(index as u32));
        Some(index)
    }

    fn displace(&mut self, index: usize) -> bool {
        let Some(&mut Rider { player, shove: Some(shove), .. }) = self.run.riders.get(index) else { return true };
        let end = self.destination(player.hull(), shove.from, shove.by);
        self.relocate(index, end);
        if let Some(&mut moved) = self.run.riders.get(index).filter(|rider| rider.layers | rider.blocked_by != 0) {
            // The next one gets a little extra, or rounding might leave the two overlapping.
            let by = difference(end, shove.from);
            let by = sum(by, stretch(S::direction(by).0, S::TOUCH));
            self.enlist(Some(around(&moved)), Some(by), &|bodies, other| have_met(bodies, &moved, other));
        }
        true
    }

    fn squeezed(&mut self) -> Option<usize> {
        let mut next = self.displaced;
        while let Some(index) = next.map(|index| index as usize) {
            let rider = *self.run.riders.get(index)?;
            if !self.has_room(index, &rider) {
                return Some(index);
            }
            next = rider.shove?.next;
        }
        None
    }

    fn conclude(&mut self, keep: bool) {
        if !keep {
            self.run.bodies.place(self.entity, &self.from, Contents::SOLID);
        }
        let turns = keep && self.rotations.is_some();
        let yaw = if turns { turn_between(self.from.angles[1], self.to.angles[1]) } else { S::ZERO };
        for mut next in [self.waiting.take(), self.displaced.take()] {
            while let Some(index) = next.map(|index| index as usize) {
                let Some(rider) = self.run.riders.get(index) else { break };
                let Some(shove) = rider.shove.take() else { break };
                next = shove.next;
                if !keep {
                    self.relocate(index, shove.from);
                } else if yaw != S::ZERO {
                    rider.yaw = wrapped(rider.yaw.plus(yaw));
                    self.run.report(EventKind::Turned { yaw }, Some(self.id), Some(index));
                }
            }
        }
    }
}
