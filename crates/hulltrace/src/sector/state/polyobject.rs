//! Polyobjects that push and carry things.

use super::pusher::{Scene, Stride};
use super::shove::footing;
use super::{POSE_WORDS, ShiftError, State};
use crate::geometry::{raised, sub};
use crate::motion::{Clipping, Motion, slide};
use crate::scalar::{Number, Scalar};
use crate::sector::grid::Area;
use crate::sector::level::pose_is_valid;
use crate::sector::raw::{self, number, pair, word};
use crate::sector::search::{Contact, Search, endless};
use crate::sector::solids::Solids;
use crate::sector::{Body, Filter, Level, Query, Size, Slot, Thing, ThingId, Things, World};

/// A move is cut into strides, in which no point goes further than this many units.
const STRIDE: u32 = 4;
/// A move of more strides than this is cut into longer ones.
const MAX_STRIDES: u32 = 256;
/// The most pushes that a thing gets in one stride.
const MAX_PUSHES: usize = 8;

/// Where a polyobject is, how it is turned, and how far up and down it reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Pose<S> {
    /// The x and y of the polyobject's pivot, in world space.
    pub origin: [S; 2],
    /// How far the polyobject has turned about its pivot, anticlockwise, in degrees.
    pub angle: S,
    /// The height of the polyobject's underside.
    pub bottom: S,
    /// The height of the polyobject's top.
    pub top: S,
}

impl<S: Scalar> Pose<S> {
    /// A pose with its pivot at `origin`, turned by `angle` degrees, that blocks at every height.
    pub fn new(origin: [S; 2], angle: S) -> Self {
        Self { origin, angle, bottom: -endless::<S>(), top: endless() }
    }

    /// Gives the polyobject an underside and a top at these heights, so that movers can pass under it and stand on it.
    #[must_use]
    pub const fn between(self, bottom: S, top: S) -> Self {
        Self { bottom, top, ..self }
    }

    pub(in crate::sector) fn of(record: &raw::Pose) -> Self {
        let [bottom, top] = pair(record.heights);
        Self { origin: pair(record.origin), angle: number(record.angle), bottom, top }
    }

    #[doc(hidden)]
    pub fn record(&self) -> raw::Pose {
        let (sin, cos) = self.angle.sin_cos_degrees();
        let unit = |value: S::Unit| word(value.at_most(S::Unit::ONE).at_least(-S::Unit::ONE));
        raw::Pose {
            origin: [word(self.origin[0]), word(self.origin[1])],
            angle: word(self.angle),
            turn: [unit(cos), unit(sin)],
            heights: [word(self.bottom), word(self.top)],
        }
    }

    fn towards(&self, other: &Self, t: S::Unit) -> Self {
        let mix = |from, to| S::lerp(from, to, t);
        let origin = [mix(self.origin[0], other.origin[0]), mix(self.origin[1], other.origin[1])];
        Self::new(origin, mix(self.angle, other.angle))
            .between(mix(self.bottom, other.bottom), mix(self.top, other.top))
    }

    /// More than the furthest that a point within `radius` of the pivot goes, in whole units.
    fn travel(&self, other: &Self, radius: u32) -> u32 {
        let change = |from: S, to: S| (to - from).magnitude().whole().unsigned_abs() + 1;
        let turn = if self.angle == other.angle { 0 } else { change(self.angle, other.angle) };
        // A radian is more than 32 degrees.
        (change(self.origin[0], other.origin[0]) + change(self.origin[1], other.origin[1]))
            .max(change(self.bottom, other.bottom).max(change(self.top, other.top)))
            + radius.saturating_mul(turn) / 32
    }
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// Slides, turns and lifts a polyobject to a pose. It pushes the things in its way, and carries those that
    /// stand on it. Walls do not stop it.
    pub fn shift_polyobject<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        polyobject: u32,
        pose: Pose<S>,
    ) -> Result<(), ShiftError> {
        let index = polyobject as usize;
        let own = level.parts.polyobjects.get(index).ok_or(ShiftError::NoSuchBody)?;
        let first = *self.geometry().1.get(index).ok_or(ShiftError::NoSuchBody)?;
        let last = pose.record();
        if !pose_is_valid::<S>(&last, own) {
            return Err(ShiftError::OutOfRange);
        }

        let start = Pose::of(&first);
        let strides = start.travel(&pose, own.radius.get()).div_ceil(STRIDE).min(MAX_STRIDES) as i16;
        let (mut scene, mut old) = (Scene { state: self, level, things }, first);
        for stride in 1..strides + 1 {
            let part = || start.towards(&pose, S::from_int(stride).ratio(S::from_int(strides))).record();
            let is_last = stride == strides;
            let new = if is_last { last } else { part() };
            scene.take(&PolyobjectStride { polyobject, area: new.area::<S>(own), first, old, new, is_last })?;
            old = new;
        }
        Ok(())
    }

    pub(super) fn put_pose(&mut self, index: usize, pose: raw::Pose) {
        let words = self.words.as_mut().get_mut(self.layout.pose(index)..);
        if let Some(own) = words.and_then(<[u32]>::first_chunk_mut::<POSE_WORDS>) {
            *own = zerocopy::transmute!(pose);
        }
    }

    /// Where a thing is clear of a polyobject that has just moved, after being `carried` as near as it can be.
    fn make_way<T: AsRef<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        things: &Things<S, T>,
        index: usize,
        id: ThingId,
        carried: Option<[S; 3]>,
    ) -> Option<[S; 3]> {
        let Thing { mut origin, size, .. } = *things.get(id)?;
        let strict = World::new(level).with_state(self);
        let bare = self.lenient_world(level);
        let world = bare.with_things(things).with_filter(Filter::ALL.ignoring(id));
        let approach = |from @ [x, y, z]: [S; 3], [to_x, to_y, to_z]: [S; 3]| {
            // Things above a rising one are pushed afterwards.
            let z = if to_z == z { z } else { if to_z > z { &bare } else { &world }.shift(size, from, to_z).ok()?.0 };
            let mut motion = Motion { origin: [x, y, z], velocity: sub([to_x, to_y, z], [x, y, z]) };
            let is_near = motion.velocity.iter().all(|part| part.magnitude() <= S::from_int(4096));
            is_near.then_some(())?;
            slide(&world.sweeper(size), Clipping::Robust, &mut motion, S::Unit::ONE, &mut |_, _| ()).ok()?;
            Some(motion.origin)
        };
        if let Some(target) = carried.filter(|target| target.iter().all(|part| part.in_range())) {
            origin = approach(origin, target)?;
        }
        for _ in 0..=MAX_PUSHES {
            let Some(overlap) = only(&strict, index, size, origin, origin) else { return Some(origin) };
            origin = approach(origin, overlap.way_out(origin)?)?;
        }
        None
    }
}

/// A polyobject's stride from `old` to `new`, in a move that began at `first`.
struct PolyobjectStride {
    polyobject: u32,
    area: Area,
    first: raw::Pose,
    old: raw::Pose,
    new: raw::Pose,
    is_last: bool,
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>> Stride<S, B, T>
    for PolyobjectStride
{
    fn body(&self) -> Body {
        Body::Polyobject(self.polyobject)
    }

    fn area(&self) -> Area {
        self.area
    }

    fn is_last(&self) -> bool {
        self.is_last
    }

    fn put(&self, state: &mut State<S, B>, done: bool) {
        state.put_pose(self.polyobject as usize, if done { self.new } else { self.first });
    }

    fn make_way(&self, Scene { state, level, things }: &mut Scene<'_, S, B, T>, id: ThingId, thing: &Thing<S>) -> bool {
        let index = self.polyobject as usize;
        state.put_pose(index, self.old);
        let under = raised(thing.origin, -footing::<S>());
        let ground = only(&state.lenient_world(level), index, thing.size, thing.origin, under);
        state.put_pose(index, self.new);
        let carried = ground.map(|_| carried(&self.old, &self.new, thing.origin));
        state.make_way(level, things, index, id, carried).map(|origin| things.displace(id, origin)).is_some()
    }
}

/// How a move meets one polyobject.
fn only<S: Scalar>(world: &World<'_, S>, index: usize, size: Size<S>, from: [S; 3], to: [S; 3]) -> Option<Contact<S>> {
    let query = Query::new(size, from, to);
    let mut search = Search::new(world, &query);
    search.polyobject(index, &query.area());
    search.found
}

/// Where feet on a polyobject's top go with it.
fn carried<S: Scalar>(old: &raw::Pose, new: &raw::Pose, [x, y, _]: [S; 3]) -> [S; 3] {
    let [x, y] = if old.turn == new.turn {
        let moved = |axis: usize| number::<S>(new.origin[axis]) - number(old.origin[axis]);
        [x.plus(moved(0)), y.plus(moved(1))]
    } else {
        new.place(old.locate([x, y]))
    };
    [x, y, number(new.heights[1])]
}
