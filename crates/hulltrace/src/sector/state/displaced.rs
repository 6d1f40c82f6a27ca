//! The things that one move of the geometry has displaced so far. They form a list in the order of their ids, so that
//! a move costs nothing for the things that it leaves alone.

use crate::scalar::Scalar;
use crate::sector::grid::{Area, around, overlap};
use crate::sector::raw::NONE;
use crate::sector::{Slot, Thing, ThingId, Things};
use core::mem::{replace, take};

impl<S: Scalar, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>> Things<S, T> {
    /// A thing, if geometry can move it and it may reach into a rectangle.
    pub(super) fn movable_in(&self, id: ThingId, area: &Area) -> Option<Thing<S>> {
        let is_near = |thing: &&Thing<S>| overlap(&around(thing.origin, thing.size.radius), area);
        self.get(id).filter(|thing| thing.shape.is_none()).filter(is_near).copied()
    }

    /// Moves a thing, and remembers where it was.
    pub(super) fn displace(&mut self, id: ThingId, origin: [S; 3]) {
        let Some(old) = self.get(id).map(Thing::origin).filter(|&old| old != origin) else { return };
        if self.place(id, origin).is_ok()
            && let Some(slot) = self.slot_mut(id)
        {
            slot.pending |= old[2] != origin[2];
            if slot.before.is_none() {
                slot.before = Some(old);
                self.list_as_displaced(id);
            }
        }
    }

    fn list_as_displaced(&mut self, id: ThingId) -> Option<()> {
        // Things are mostly displaced in order, so the search starts from the latest if it can.
        let mut earlier = Some(replace(&mut self.last_displaced, id)).filter(|&latest| latest < id);
        while let Some(next) = self.next_displaced(earlier).filter(|&next| next < id) {
            earlier = Some(next);
        }
        let later = replace(self.link_after(earlier)?, id);
        self.slot_mut(id)?.next_displaced = later;
        Some(())
    }

    fn link_after(&mut self, id: Option<ThingId>) -> Option<&mut ThingId> {
        match id {
            Some(id) => Some(&mut self.slot_mut(id)?.next_displaced),
            None => Some(&mut self.first_displaced),
        }
    }

    /// The displaced thing that follows another, or with `None` the first.
    pub(super) fn next_displaced(&mut self, id: Option<ThingId>) -> Option<ThingId> {
        self.link_after(id).copied().filter(|next| next.0 != NONE)
    }

    /// Keeps or undoes every displacement.
    pub(super) fn conclude(&mut self, keep: bool) {
        self.last_displaced = ThingId(NONE);
        let mut id = replace(&mut self.first_displaced, ThingId(NONE));
        while let Some(slot) = self.slot_mut(id) {
            let next = replace(&mut slot.next_displaced, ThingId(NONE));
            slot.pending = false;
            if let Some(before) = take(&mut slot.before).filter(|_| !keep) {
                // It was there, so it can be again.
                let _ = self.place(id, before);
            }
            id = next;
        }
    }
}
