//! The things of a world, linked into the grid in the caller's storage.
//!
//! Its cells are two of the grid's wide, and a thing is listed in each that it touches.
//! The lists of all cells share a hash table, four buckets of
//! which lie in each slot, so the storage depends on the number of things and not on the size of the map.

use super::grid::{Area, around, overlap};
use super::raw::NONE;
use super::{Filter, Thing, ThingId};
use crate::geometry::in_range;
use crate::scalar::Scalar;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Range;

/// A cell of things is 128 units wide.
const CELL_SHIFT: u32 = 7;

/// The cells that a thing can be listed in. One that touches more is in a list that every query reads.
const LINKS: usize = 4;

/// Slots beyond this are not used.
const MAX_SLOTS: usize = 1 << 24;

/// With more things than this in a rectangle, it is as quick to go through them all.
const MAX_NEARBY: usize = 16;

/// Storage for one thing. Give [`Things::new`] an array, a slice or a vector of them.
#[derive(Clone, Copy, Debug)]
pub struct Slot<S: Scalar> {
    /// This slot's share of the buckets, which has nothing to do with its own thing.
    heads: [u32; LINKS],
    /// What follows each of the thing's links. A link is a slot's number times four, plus its place here.
    next: [u32; LINKS],
    pub(super) thing: Option<Thing<S>>,
    /// While geometry moves: where the thing was, if it has been displaced.
    pub(super) before: Option<[S; 3]>,
    /// While geometry moves: whether the thing has yet to displace its neighbours.
    pub(super) pending: bool,
    /// While geometry moves: the displaced thing with the next higher id.
    pub(super) next_displaced: ThingId,
}

impl<S: Scalar> Slot<S> {
    /// A slot with no thing.
    pub const EMPTY: Self = Self {
        heads: [NONE; LINKS],
        next: [NONE; LINKS],
        thing: None,
        before: None,
        pending: false,
        next_displaced: ThingId(NONE),
    };
}

/// Why a thing could not be added, changed or moved. The [`Things`] are left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ThingError {
    /// Every slot is taken.
    #[error("every thing slot is taken")]
    Full,
    /// The id belongs to no thing of this set.
    #[error("there is no thing {}", .0.index())]
    NoSuchThing(ThingId),
    /// The origin is not finite, or not within [`Scalar::RANGE`].
    #[error("the thing's origin is not finite or is out of range")]
    OutOfRange,
    /// The radius or the height is negative or out of range.
    #[error("the thing's size is negative or out of range")]
    BadBox,
}

/// The things in one level. `B` is the storage: `[Slot<S>; N]`, `&mut [Slot<S>]` or `Vec<Slot<S>>`.
///
/// Answers and hashes depend only on the things and their ids, not on the order in which they came or moved.
#[derive(Clone, Debug)]
pub struct Things<S, B> {
    slots: B,
    /// The first link of the list of large things.
    large: u32,
    /// One past the highest id in use.
    used: usize,
    /// No slot below this is vacant.
    vacant_from: usize,
    /// While geometry moves: of the things that it has displaced, that with the lowest id, and the latest.
    pub(super) first_displaced: ThingId,
    pub(super) last_displaced: ThingId,
    scalar: PhantomData<S>,
}

/// Hears of a thing, and returns whether to go on to the next.
type Visitor<'v, 'a, S> = dyn FnMut(ThingId, &'a Thing<S>) -> bool + 'v;

/// The lists, borrowed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lists<'a, S: Scalar> {
    pub(super) slots: &'a [Slot<S>],
    large: u32,
}

impl<'a, S: Scalar> Lists<'a, S> {
    pub(super) const NONE: Self = Self { slots: &[], large: NONE };

    #[inline(always)]
    pub(super) fn has_large(self) -> bool {
        self.large != NONE
    }

    /// The same lists, less that of the large things.
    #[inline(always)]
    pub(super) fn without_large(self) -> Self {
        Self { large: NONE, ..self }
    }

    /// Visits each thing that the filter sees and that may reach into a rectangle, perhaps more than once, for as long
    /// as `visit` returns true. Returns whether it always did. Movers, sweeps and doors share this code, which saves a
    /// small machine's fast memory.
    #[inline(never)]
    pub(super) fn all_in(&self, area: &Area, filter: &Filter, visit: &mut Visitor<'_, 'a, S>) -> bool {
        let mut cells = cells_in(*area);
        // The large things are in no cell, and come first.
        let mut cell = if self.has_large() { None } else { cells.next() };
        loop {
            for (id, thing) in self.of(cell) {
                if overlap(&around(thing.origin, thing.size.radius), area)
                    && filter.sees(id, thing.tags)
                    && !visit(id, thing)
                {
                    return false;
                }
            }
            cell = cells.next();
            if cell.is_none() {
                return true;
            }
        }
    }

    /// The things listed in a cell, or with `None` the large ones; and perhaps others.
    #[inline(always)]
    pub(super) fn of(self, cell: Option<[i32; 2]>) -> impl Iterator<Item = (ThingId, &'a Thing<S>)> {
        let head = |cell| {
            let bucket = bucket(cell, self.slots.len());
            self.slots.get(bucket / LINKS).map_or(NONE, |slot| slot.heads[bucket % LINKS])
        };
        let mut link = cell.map_or(self.large, head) as usize;
        // A link is in one list, once, so every list ends.
        core::iter::from_fn(move || {
            let id = link / LINKS;
            let slot = self.slots.get(link / LINKS)?;
            link = slot.next[link % LINKS] as usize;
            Some((ThingId(id as u32), slot.thing.as_ref()?))
        })
    }
}

#[inline(always)]
fn bucket([x, y]: [i32; 2], slots: usize) -> usize {
    // Steps of the two irrationals that spread a plane's lattice most evenly.
    let hash = (x as u32).wrapping_mul(0xC13F_A9A9).wrapping_add((y as u32).wrapping_mul(0x91E1_0DA5));
    ((u64::from(hash) * (slots.min(MAX_SLOTS) * LINKS) as u64) >> 32) as usize
}

/// The lowest and the highest cell that a thing touches.
#[inline(always)]
fn cells<S: Scalar>(thing: &Thing<S>) -> Area {
    cells_of(around(thing.origin, thing.size.radius))
}

/// The lowest and the highest cell that a rectangle touches.
#[inline(always)]
fn cells_of([low, high]: Area) -> Area {
    [[low[0] >> CELL_SHIFT, low[1] >> CELL_SHIFT], [high[0] >> CELL_SHIFT, high[1] >> CELL_SHIFT]]
}

/// The number of cells that a rectangle touches.
#[inline(always)]
fn cell_count(area: &Area) -> u32 {
    let [low, high] = cells_of(*area);
    (high[0].abs_diff(low[0]) + 1).saturating_mul(high[1].abs_diff(low[1]) + 1)
}

/// Each cell that a rectangle touches.
#[inline(always)]
fn cells_in(area: Area) -> impl Iterator<Item = [i32; 2]> {
    let [low, high] = cells_of(area);
    let mut next = low;
    core::iter::from_fn(move || {
        let cell @ [x, y] = next;
        next = if x < high[0] { [x + 1, y] } else { [low[0], y + 1] };
        (y <= high[1]).then_some(cell)
    })
}

/// Ids in rising order: a few that are listed, or else all that may be in use.
#[derive(Default)]
pub(super) struct Nearby {
    /// The highest first.
    listed: heapless::Vec<ThingId, MAX_NEARBY, u8>,
    all: Range<u32>,
}

impl Iterator for Nearby {
    type Item = ThingId;

    fn next(&mut self) -> Option<ThingId> {
        self.listed.pop().or_else(|| self.all.next().map(ThingId))
    }
}

impl Nearby {
    /// Lists an id unless it is there already, and returns whether there was room.
    fn add(&mut self, mut id: ThingId) -> bool {
        if self.listed.contains(&id) {
            return true;
        }
        // Each lower id moves along by one place.
        for listed in &mut self.listed {
            (*listed, id) = (id.max(*listed), id.min(*listed));
        }
        self.listed.push(id).is_ok()
    }
}

/// Each link that a thing in these cells uses, with its cell, or `None` for the list of large things.
fn links([low, high]: Area) -> impl Iterator<Item = (usize, Option<[i32; 2]>)> {
    let is_large = high[0] - low[0] > 1 || high[1] - low[1] > 1;
    (0..if is_large { 1 } else { LINKS }).filter_map(move |link| {
        let cell = [low[0] + (link & 1) as i32, low[1] + (link >> 1) as i32];
        (cell[0] <= high[0] && cell[1] <= high[1]).then_some((link, (!is_large).then_some(cell)))
    })
}

impl<S: Scalar, B: AsRef<[Slot<S>]>> Things<S, B> {
    /// The thing with this id, or `None` if there is none.
    pub fn get(&self, id: ThingId) -> Option<&Thing<S>> {
        self.slots.as_ref().get(id.index())?.thing.as_ref()
    }

    /// Every thing with its id, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (ThingId, &Thing<S>)> {
        let slots = self.slots.as_ref().iter().take(self.used).zip(0..);
        slots.filter_map(|(slot, id)| Some((ThingId(id), slot.thing.as_ref()?)))
    }

    #[inline(always)]
    pub(super) fn lists(&self) -> Lists<'_, S> {
        if self.used == 0 { Lists::NONE } else { Lists { slots: self.slots.as_ref(), large: self.large } }
    }

    /// As [`Lists::all_in`] with no filter, but false at once if the rectangle has more cells than there are things.
    #[inline(always)]
    pub(super) fn all_in<'a>(&'a self, area: &Area, visit: &mut Visitor<'_, 'a, S>) -> bool {
        cell_count(area) <= self.used as u32 && self.lists().all_in(area, &Filter::ALL, visit)
    }

    /// Fills an empty `nearby` with the ids of all things that may reach into a rectangle, and perhaps others.
    pub(super) fn find_nearby(&self, area: &Area, nearby: &mut Nearby) {
        let is_listed = self.all_in(area, &mut |id, _| nearby.add(id));
        if !is_listed {
            nearby.listed.clear();
            nearby.all = 0..self.used as u32;
        }
    }

    /// Every id that may be in use.
    pub(super) fn ids(&self) -> impl Iterator<Item = ThingId> + use<S, B> {
        (0..self.used as u32).map(ThingId)
    }
}

impl<S: Scalar, B: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>> Things<S, B> {
    /// An empty set, with room for one thing in each slot.
    pub fn new(mut slots: B) -> Self {
        slots.as_mut().fill(Slot::EMPTY);
        Self {
            slots,
            large: NONE,
            used: 0,
            vacant_from: 0,
            first_displaced: ThingId(NONE),
            last_displaced: ThingId(NONE),
            scalar: PhantomData,
        }
    }

    /// Adds a thing and returns its id, which is the lowest that is free.
    pub fn insert(&mut self, thing: Thing<S>) -> Result<ThingId, ThingError> {
        let mut slots = self.slots.as_ref().iter().take(MAX_SLOTS).enumerate().skip(self.vacant_from);
        let (index, _) = slots.find(|(_, slot)| slot.thing.is_none()).ok_or(ThingError::Full)?;
        self.write(index, Some(thing.check()?));
        self.vacant_from = index + 1;
        self.used = self.used.max(index + 1);
        Ok(ThingId(index as u32))
    }

    /// Replaces a thing, to move or resize it. It keeps its id.
    pub fn set(&mut self, id: ThingId, thing: Thing<S>) -> Result<(), ThingError> {
        self.get(id).ok_or(ThingError::NoSuchThing(id))?;
        self.write(id.index(), Some(thing.check()?));
        Ok(())
    }

    /// Moves a thing's feet to `origin`, whatever is in the way.
    pub fn place(&mut self, id: ThingId, origin: [S; 3]) -> Result<(), ThingError> {
        let thing = self.slot_mut(id).and_then(|slot| slot.thing.as_mut()).ok_or(ThingError::NoSuchThing(id))?;
        if !in_range(origin) {
            return Err(ThingError::OutOfRange);
        }
        let old = cells(thing);
        thing.origin = origin;
        let new = cells(thing);
        // Comparing the arrays as wholes would call `memcmp` on a small target.
        if (0..2).any(|corner| old[corner][0] != new[corner][0] || old[corner][1] != new[corner][1]) {
            self.relink(id.index(), Some(old), Some(new));
        }
        Ok(())
    }

    /// Takes a thing out and frees its id. Other ids do not change.
    pub fn remove(&mut self, id: ThingId) -> Option<Thing<S>> {
        let thing = *self.get(id)?;
        self.write(id.index(), None);
        self.vacant_from = self.vacant_from.min(id.index());
        Some(thing)
    }

    pub(super) fn slot_mut(&mut self, id: ThingId) -> Option<&mut Slot<S>> {
        self.slots.as_mut().get_mut(id.index())
    }

    fn write(&mut self, index: usize, thing: Option<Thing<S>>) {
        let Some(slot) = self.slots.as_mut().get_mut(index) else { return };
        let old = core::mem::replace(&mut slot.thing, thing).as_ref().map(cells);
        let new = thing.as_ref().map(cells);
        if old != new {
            self.relink(index, old, new);
        }
    }

    /// Takes a slot out of the lists of some cells, and puts it in those of others.
    #[inline(never)]
    fn relink(&mut self, index: usize, old: Option<Area>, new: Option<Area>) {
        if let Some(old) = old {
            links(old).for_each(|(link, cell)| _ = self.unlink(index * LINKS + link, cell));
        }
        if let Some(new) = new {
            links(new).for_each(|(link, cell)| _ = self.link(index * LINKS + link, cell));
        }
    }

    fn head(&mut self, cell: Option<[i32; 2]>) -> Option<&mut u32> {
        let Some(cell) = cell else { return Some(&mut self.large) };
        let bucket = bucket(cell, self.slots.as_ref().len());
        Some(&mut self.slots.as_mut().get_mut(bucket / LINKS)?.heads[bucket % LINKS])
    }

    fn next(&mut self, link: usize) -> Option<&mut u32> {
        Some(&mut self.slots.as_mut().get_mut(link / LINKS)?.next[link % LINKS])
    }

    fn link(&mut self, link: usize, cell: Option<[i32; 2]>) -> Option<()> {
        let first = core::mem::replace(self.head(cell)?, link as u32);
        *self.next(link)? = first;
        Some(())
    }

    fn unlink(&mut self, link: usize, cell: Option<[i32; 2]>) -> Option<()> {
        let after = *self.next(link)?;
        let mut pointer = self.head(cell)?;
        while *pointer as usize != link {
            let further = *pointer as usize;
            pointer = self.next(further)?;
        }
        *pointer = after;
        Some(())
    }
}

impl<S: Scalar> Thing<S> {
    pub(crate) fn check(self) -> Result<Self, ThingError> {
        if !in_range(self.origin) {
            Err(ThingError::OutOfRange)
        } else if !self.size.is_valid() {
            Err(ThingError::BadBox)
        } else {
            Ok(self)
        }
    }
}

impl<S: Scalar, B: AsRef<[Slot<S>]>> Hash for Things<S, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (id, &Thing { origin: [x, y, z], size, tags, shape }) in self.iter() {
            (id, [x, y, z, size.radius, size.height].map(S::to_word), tags, shape).hash(hasher);
        }
    }
}
