//! How a floor, a ceiling or a polyobject takes part in a [`push`].

use super::{Crush, ShiftError, State};
use crate::push::{Blocked, Push, push};
use crate::scalar::Scalar;
use crate::sector::grid::Area;
use crate::sector::things::Nearby;
use crate::sector::{Body, Level, Slot, Thing, ThingId, Things};

/// One stride of a part of the level.
pub(super) trait Stride<S: Scalar, B, T> {
    /// What moves.
    fn body(&self) -> Body;

    /// A rectangle around all that it can reach.
    fn area(&self) -> Area;

    /// Whether the whole move ends with this stride. Until then, all of it can be taken back.
    fn is_last(&self) -> bool;

    /// Puts it at the end of this stride or, unless `done`, back at the start of the whole move.
    fn put(&self, state: &mut State<S, B>, done: bool);

    /// Carries or pushes a thing that is near it, if need be. Returns false if the thing has no room.
    fn make_way(&self, scene: &mut Scene<'_, S, B, T>, id: ThingId, thing: &Thing<S>) -> bool;
}

/// What a stride changes.
pub(super) struct Scene<'a, S: Scalar, B, T> {
    pub(super) state: &'a mut State<S, B>,
    pub(super) level: &'a Level<'a, S>,
    pub(super) things: &'a mut Things<S, T>,
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>> Scene<'_, S, B, T> {
    pub(super) fn take(&mut self, stride: &impl Stride<S, B, T>) -> Result<(), ShiftError> {
        let area = stride.area();
        let waiting = &mut Nearby::default();
        self.things.find_nearby(&area, waiting);
        push(&mut Pusher { scene: self, stride, area, waiting }).map_err(|blocked| match blocked {
            Blocked::By(thing) => ShiftError::Crush(Crush { thing, by: stride.body() }),
            Blocked::OutOfRange => ShiftError::OutOfRange,
        })
    }
}

struct Pusher<'p, 'a, S: Scalar, B, T, M, I> {
    scene: &'p mut Scene<'a, S, B, T>,
    stride: &'p M,
    area: Area,
    waiting: I,
}

/// Every thing in the area is enlisted. Whether it is carried or pushed comes out as it is displaced.
impl<S, B, T, M, I> Push for Pusher<'_, '_, S, B, T, M, I>
where
    S: Scalar,
    B: AsRef<[u32]> + AsMut<[u32]>,
    T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>,
    M: Stride<S, B, T>,
    I: Iterator<Item = ThingId>,
{
    type Rider = ThingId;

    fn enlist_carried(&mut self) -> bool {
        false
    }

    fn advance(&mut self) -> bool {
        self.stride.put(self.scene.state, true);
        true
    }

    fn enlist_overlapped(&mut self) {}

    fn next_enlisted(&mut self) -> Option<ThingId> {
        self.waiting.next()
    }

    fn displace(&mut self, id: ThingId) -> bool {
        self.scene.things.movable_in(id, &self.area).is_none_or(|thing| self.stride.make_way(self.scene, id, &thing))
    }

    fn squeezed(&mut self) -> Option<ThingId> {
        self.scene.things.next_displaced(None)?;
        self.scene.state.pass_on(self.scene.level, self.scene.things).err()
    }

    fn conclude(&mut self, keep: bool) {
        if !keep {
            self.stride.put(self.scene.state, false);
        }
        if !keep || self.stride.is_last() {
            self.scene.things.conclude(keep);
        }
    }
}
