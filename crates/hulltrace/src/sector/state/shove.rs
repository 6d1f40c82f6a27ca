//! Floors and ceilings that push and carry things.

use super::pusher::{Scene, Stride};
use super::{ShiftError, State};
use crate::geometry::each;
use crate::scalar::{Number, Scalar};
use crate::sector::grid::{Area, around};
use crate::sector::raw::{number, run, word};
use crate::sector::search::Overlaps;
use crate::sector::solids::Solids;
use crate::sector::things::Nearby;
use crate::sector::{Body, Filter, Level, Part, Slot, Thing, ThingId, Things, World};

/// How a thing is displaced, and the height of its feet afterwards.
#[derive(Clone, Copy)]
enum Shove<S> {
    /// It must get there, or it is crushed.
    Push(S),
    /// It follows its ground down, as far as it can.
    Carry(S),
}

/// A thing this close above a surface stands on it.
pub(in crate::sector) fn footing<S: Scalar>() -> S {
    S::SKIN + S::SKIN
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// Moves a floor or a ceiling to a height, and with it any 3D floor that the sector controls. It pushes the
    /// things in its way, and those in theirs, and carries the things that stand on it.
    pub fn shift<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        sector: u32,
        part: Part,
        height: S,
    ) -> Result<(), ShiftError> {
        let old = self.heights().get(sector as usize).ok_or(ShiftError::NoSuchBody)?[part as usize];
        self.move_plane(level, things, sector, part, [number(old), height])
    }

    /// [`State::shift`], for a plane that is known to be at the height `old`. Most moves touch no thing.
    #[inline(always)]
    pub(super) fn move_plane<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        sector: u32,
        part: Part,
        [old, new]: [S; 2],
    ) -> Result<(), ShiftError> {
        if !new.in_range() {
            return Err(ShiftError::OutOfRange);
        }
        // A level ceiling that rises meets nothing.
        if part == Part::Floor || new < old || level.parts.has_details() {
            return self.move_among_things(level, things, sector, part, [old, new]);
        }
        *self.word_mut(2 * sector as usize + 1).ok_or(ShiftError::NoSuchBody)? = word(new);
        Ok(())
    }

    #[inline(never)]
    fn move_among_things<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        sector: u32,
        part: Part,
        [old, new]: [S; 2],
    ) -> Result<(), ShiftError> {
        let bounds = level.parts.sectors.get(sector as usize).ok_or(ShiftError::NoSuchBody)?.bounds;
        let stride = PlaneMove { sector, part, area: bounds.map(|[x, y]| [x.signed(), y.signed()]), old, new };
        if !things.all_in(&stride.area, &mut |_, thing| stride.keeps_clear_of(level, thing)) {
            return self.push_with_plane(level, things, &stride);
        }
        Stride::<S, B, T>::put(&stride, self, true);
        Ok(())
    }

    #[inline(never)]
    fn push_with_plane<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        stride: &PlaneMove<S>,
    ) -> Result<(), ShiftError> {
        Scene { state: self, level, things }.take(stride)
    }

    /// A world in which a thing is free of whatever it is already inside, as many are where their map puts them.
    pub(super) fn lenient_world<'a>(&'a self, level: &'a Level<'a, S>) -> World<'a, S> {
        World { overlaps: Overlaps::Never, ..World::new(level).with_state(self) }
    }

    /// The error is the thing, if it cannot go.
    fn displace<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        id: ThingId,
        shove: Shove<S>,
    ) -> Result<(), ThingId> {
        let Thing { origin, size, .. } = *things.get(id).ok_or(id)?;
        let world = self.lenient_world(level);
        let z = match shove {
            Shove::Push(z) => world.shift(size, origin, z).ok().filter(|&(reached, _)| reached == z).ok_or(id)?.0,
            Shove::Carry(z) => {
                let world = world.with_things(things).with_filter(Filter::ALL.ignoring(id));
                world.shift(size, origin, z).map_or(origin[2], |(reached, _)| reached)
            }
        };
        things.displace(id, [origin[0], origin[1], z]);
        Ok(())
    }

    /// Lets each thing that has risen or sunk push and carry those above and below it.
    #[inline(never)]
    pub(super) fn pass_on<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
    ) -> Result<(), ThingId> {
        // Each round reaches one thing further along every stack.
        for _ in things.ids() {
            let mut is_settled = true;
            let mut last = None;
            while let Some(id) = things.next_displaced(last) {
                last = Some(id);
                let Some(slot) = things.slot_mut(id).filter(|slot| slot.pending) else { continue };
                slot.pending = false;
                let (Some(moved), Some(before)) = (slot.thing, slot.before) else { continue };
                let area = around(moved.origin, moved.size.radius);
                let nearby = &mut Nearby::default();
                things.find_nearby(&area, nearby);
                for other in nearby.filter(|&other| other != id) {
                    let Some(thing) = things.movable_in(other, &area) else { continue };
                    let was = things.slot_mut(other).and_then(|slot| slot.before).unwrap_or(thing.origin);
                    if let Some(shove) = knock_on(&moved, before[2], &thing, was[2]) {
                        self.displace(level, things, other, shove)?;
                        is_settled = false;
                    }
                }
            }
            if is_settled {
                break;
            }
        }
        Ok(())
    }
}

/// The move of a floor or a ceiling, which is one stride.
struct PlaneMove<S> {
    sector: u32,
    part: Part,
    area: Area,
    old: S,
    new: S,
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>> Stride<S, B, T>
    for PlaneMove<S>
{
    fn body(&self) -> Body {
        if self.part == Part::Floor { Body::Floor(self.sector) } else { Body::Ceiling(self.sector) }
    }

    fn area(&self) -> Area {
        self.area
    }

    fn is_last(&self) -> bool {
        true
    }

    fn put(&self, state: &mut State<S, B>, done: bool) {
        if let Some(heights) = state.heights().get_mut(self.sector as usize) {
            heights[self.part as usize] = word(if done { self.new } else { self.old });
        }
    }

    #[inline(always)]
    fn make_way(&self, scene: &mut Scene<'_, S, B, T>, id: ThingId, thing: &Thing<S>) -> bool {
        self.keeps_clear_of(scene.level, thing) || self.meet(scene, id, thing)
    }
}

impl<S: Scalar> PlaneMove<S> {
    /// Whether the plane stays too far above or below a thing to push or carry it. That is only known in a level with
    /// no slope and no 3D floor.
    #[inline(always)]
    fn keeps_clear_of(&self, level: &Level<'_, S>, thing: &Thing<S>) -> bool {
        let is_clear = match self.part {
            Part::Floor => thing.origin[2] > self.old.at_least(self.new) + S::ONE,
            Part::Ceiling => thing.top() < self.new - S::ONE,
        };
        is_clear && !level.parts.has_details()
    }

    /// Pushes or carries a thing, if the plane touches it. Returns false if the thing has no room.
    #[inline(never)]
    fn meet<B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &self,
        Scene { state, level, things }: &mut Scene<'_, S, B, T>,
        id: ThingId,
        thing: &Thing<S>,
    ) -> bool {
        Stride::<S, B, T>::put(self, state, false);
        let world = World { focus: Some(self.sector), ..state.lenient_world(level) };
        let shove = shove(&world, thing, self.part, self.old, self.new);
        Stride::<S, B, T>::put(self, state, true);
        shove.is_none_or(|shove| state.displace(level, things, id, shove).is_ok())
    }
}

/// What a plane that goes from `old` to `new` does to a thing. The world has it at `old`, and nothing else solid.
fn shove<S: Scalar>(world: &World<'_, S>, thing: &Thing<S>, part: Part, old: S, new: S) -> Option<Shove<S>> {
    let z = thing.origin[2];
    let rise = new.minus(old);
    let parts = &world.level.parts;
    let own_sector = || world.level.sector_at([thing.origin[0], thing.origin[1]]);
    let stands_on_floor =
        || z == old && world.focus.is_some_and(|own| parts.is_plain(own) && own_sector() == Some(own));
    // The height at which the thing would meet the plane, by moving this far up or down instead.
    let meets = |travel: S| {
        let end = Some(z.plus(travel)).filter(|end| end.in_range())?;
        // A lift's rider needs no sweep. Only as the underside of a slab can a floor be met from below.
        if part == Part::Floor && end < z && stands_on_floor() {
            return Some(new);
        } else if part == Part::Floor && end > z && parts.slabs.is_empty() {
            return None;
        }
        let (reached, contact) = world.shift(thing.size, thing.origin, end).ok()?;
        let contact = contact?;
        let is_top = contact.normal[2] > S::Unit::ZERO;
        let met = match contact.body {
            Body::Slab(control) => {
                // The thing's own sector is the likeliest to list the slab, so the whole table is seldom searched.
                let own = own_sector().and_then(|sector| run(parts.slabs, parts.sectors.get(sector as usize)?.slabs));
                let slab =
                    own.unwrap_or_default().iter().chain(parts.slabs).find(|slab| slab.control.get() == control)?;
                if slab.planes()[usize::from(is_top)] == 0 { Part::Floor } else { Part::Ceiling }
            }
            Body::Floor(_) => Part::Floor,
            _ => Part::Ceiling,
        };
        // Adding the rise to the old height could round to the wrong side of the new one.
        let exact = contact.level_height().map(|_| if is_top { new } else { new.minus(thing.size.height) });
        let is_sloped = parts.sectors.get(world.focus? as usize)?.slopes[part as usize].signed() >= 0;
        (met == part).then(|| exact.filter(|_| !is_sloped).unwrap_or(reached.plus(rise)))
    };
    let pushed = meets(S::ZERO.minus(rise)).filter(|&to| if rise > S::ZERO { to > z } else { to < z });
    pushed.map(Shove::Push).or_else(|| meets(-footing::<S>()).filter(|_| rise < S::ZERO).map(Shove::Carry))
}

/// What `moved`, whose feet were at `from`, does to `thing`, whose feet were at `was`.
fn knock_on<S: Scalar>(moved: &Thing<S>, from: S, thing: &Thing<S>, was: S) -> Option<Shove<S>> {
    let reach = moved.size.radius.plus(thing.size.radius).minus(S::TOUCH);
    let [dx, dy, _] = each(|axis| moved.origin[axis].minus(thing.origin[axis]).magnitude());
    if dx >= reach || dy >= reach {
        return None;
    }
    let z = moved.origin[2];
    let gap_above = was.minus(from.plus(moved.size.height));
    if gap_above >= -S::TOUCH && z > from {
        (thing.origin[2] < moved.top()).then(|| Shove::Push(moved.top()))
    } else if gap_above >= -S::TOUCH {
        (gap_above <= footing() && thing.origin[2] > moved.top()).then(|| Shove::Carry(moved.top()))
    } else {
        let under = z.minus(thing.size.height);
        let was_below = was.plus(thing.size.height) <= from.plus(S::TOUCH);
        (was_below && z < from && thing.origin[2] > under).then_some(Shove::Push(under))
    }
}
