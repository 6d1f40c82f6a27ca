//! The lines and things that one tic can reach, looked up once for all of its sweeps.
//!
//! A sweep that leaves the vicinity searches the grid as usual, so the vicinity changes costs and never answers.

use super::extent::Glance;
use super::{Contact, Search, endless};
use crate::scalar::Scalar;
use crate::sector::grid::{Area, SHORT, Sieve, grown};
use crate::sector::lines::crosses;
use crate::sector::raw::{NONE, pair};
use crate::sector::solids::Solids;
use crate::sector::{Body, Query, QueryError, Size, Thing, ThingId, World};
use core::cell::Cell;

/// With more lines or things than this in reach, every sweep searches the grid.
const MAX_LINES: usize = 40;
const MAX_THINGS: usize = 12;

/// A line can be found in several cells. Once a list is this long, it pays to keep repeats out of it.
const CROWDED: usize = 24;

/// A rectangle that holds no point.
const NOWHERE: Area = [[0, 0], [-1, -1]];

/// A thing, and its bounds as seen from above.
pub(super) struct NearThing<'a, S> {
    pub(super) id: ThingId,
    pub(super) thing: &'a Thing<S>,
    pub(super) low: [S; 2],
    pub(super) high: [S; 2],
}

/// What is at a point.
#[derive(Clone, Copy)]
pub(super) struct Spot<S> {
    point: [S; 2],
    pub(super) sector: Option<u32>,
    /// The floor and the ceiling, if the vicinity covers the point and has nothing there but level planes, lines and boxes.
    pub(super) heights: Option<[S; 2]>,
}

/// A world, and what is near one mover in it.
///
/// The lists keep their lengths in a byte. Next to a whole word of zeros, the compiler would clear all of a new list.
pub(in crate::sector) struct Vicinity<'a, S: Scalar> {
    /// Once the lists are gathered, only its brink may change.
    pub(in crate::sector) world: World<'a, S>,
    /// The lists are whole for a box of up to `radius` whose middle keeps within `cover`, all of which is in range.
    cover: Area,
    pub(super) radius: S,
    has_specials: bool,
    /// Whether there is no polyobject in reach, and no thing with a shape.
    has_only_boxes: bool,
    /// The last point that was asked about. Sweeps often start where others did.
    last_spot: Cell<Spot<S>>,
    pub(super) lines: heapless::Vec<Glance<'a, S>, MAX_LINES, u8>,
    pub(super) things: heapless::Vec<NearThing<'a, S>, MAX_THINGS, u8>,
}

impl<'a, S: Scalar> Vicinity<'a, S> {
    /// One that covers nothing yet.
    #[inline(always)]
    pub(in crate::sector) fn new(world: World<'a, S>) -> Self {
        Self {
            world,
            cover: NOWHERE,
            radius: S::ZERO,
            has_specials: false,
            has_only_boxes: true,
            // No sweep starts out of range, so this is never asked for.
            last_spot: Cell::new(Spot { point: [endless::<S>() + S::from_int(2); 2], sector: None, heights: None }),
            lines: heapless::Vec::new(),
            things: heapless::Vec::new(),
        }
    }

    /// Lists what a box can meet as it sets out from `origin` to go by `travel`. Call it once.
    #[inline(never)]
    pub(in crate::sector) fn gather(&mut self, radius: S, origin: &[S; 3], travel: &[S; 3]) {
        let cover = slide_bounds(origin, travel);
        let area = grown(cover, radius);
        let is_in_range = cover[0][0].min(cover[0][1]) > -S::RANGE && cover[1][0].max(cover[1][1]) < S::RANGE;
        if self.world.takes_shortcuts && is_in_range && self.gather_lines(area) && self.gather_things(&area) {
            self.cover = cover;
            self.radius = radius;
            self.has_only_boxes &= !(self.world.is_near_a_pivot(&area) && self.world.reaches_a_polyobject(&area));
        }
    }

    /// Returns whether all of them fit in the list.
    #[inline(always)]
    fn gather_lines(&mut self, area: Area) -> bool {
        let mut fits = true;
        self.world.level.parts.lines_in(area, &mut Sieve::new(), |line| fits = fits && self.add_line(line));
        fits
    }

    #[cfg_attr(small, inline(never))]
    fn add_line(&mut self, line: u32) -> bool {
        let Some(record) = self.world.level.parts.lines.get(line as usize) else { return true };
        if self.lines.len() >= CROWDED && self.lines.iter().any(|listed| listed.line == line) {
            return true;
        }
        self.has_specials |= record.special.get() != NONE;
        self.lines.push(Glance::of(&self.world, line, record)).is_ok()
    }

    /// Returns whether all of them fit in the list.
    #[inline(always)]
    fn gather_things(&mut self, area: &Area) -> bool {
        let Self { world, things, has_only_boxes, .. } = self;
        let mut add = |id: ThingId, thing: &'a Thing<S>| {
            if things.iter().any(|listed| listed.id == id) {
                return true;
            }
            let [low, high] = thing.corners();
            *has_only_boxes &= thing.shape.is_none();
            things.push(NearThing { id, thing, low, high }).is_ok()
        };
        !world.sees_things() || world.things.all_in(area, &world.filter, &mut add)
    }

    #[inline(always)]
    pub(super) fn covers(&self, [x, y]: [S; 2]) -> bool {
        let [low, high] = self.cover;
        (low[0]..=high[0]).contains(&x.whole()) && (low[1]..=high[1]).contains(&y.whole())
    }

    /// As [`Level::sector_at`](crate::sector::Level::sector_at).
    #[inline(always)]
    pub(in crate::sector) fn sector_at(&self, point: [S; 2]) -> Option<u32> {
        self.spot(point).sector
    }

    #[inline(always)]
    pub(super) fn spot(&self, [x, y]: [S; 2]) -> Spot<S> {
        let [last_x, last_y] = self.last_spot.get().point;
        if x != last_x || y != last_y {
            self.look_at(x, y);
        }
        self.last_spot.get()
    }

    #[cfg_attr(small, inline(never))]
    fn look_at(&self, x: S, y: S) {
        let point = [x, y];
        let sector = self.world.level.sector_at(point);
        let plain = sector
            .filter(|&sector| self.has_only_boxes && self.covers(point) && self.world.level.parts.is_plain(sector));
        let heights = plain.and_then(|sector| self.world.heights.get(sector as usize)).copied().map(pair);
        self.last_spot.set(Spot { point, sector, heights });
    }

    /// Whether a point crosses any line that has a special.
    #[inline(always)]
    pub(in crate::sector) fn crosses_special(&self, start: [S; 2], end: [S; 2]) -> bool {
        let is_covered = self.covers(start) && self.covers(end);
        (self.has_specials || !is_covered) && self.finds_special(start, end, is_covered)
    }

    #[inline(never)]
    fn finds_special(&self, start: [S; 2], end: [S; 2], is_covered: bool) -> bool {
        if is_covered {
            self.lines.iter().any(|Glance { record, .. }| record.special.get() != NONE && crosses(record, start, end))
        } else {
            self.world.level.next_special_crossing(start, end, None).is_some()
        }
    }
}

/// Where the middle of a box stays as it slides, in whole units. A move that is turned along a wall ends on the circle
/// that has the move as its diameter.
#[inline(always)]
fn slide_bounds<S: Scalar>(origin: &[S; 3], travel: &[S; 3]) -> Area {
    let run = [travel[0].whole(), travel[1].whole()];
    let longer = run[0].abs().max(run[1].abs());
    let shorter = run[0].abs().min(run[1].abs());
    // The 2 covers rounding, and a push out of a wall's guard.
    let reach = (((longer + (shorter >> 1)) >> 1) + 2).min(SHORT / 2);
    let [x, y] = [0, 1].map(|axis| origin[axis].whole() + (run[axis] >> 1).max(-reach).min(reach));
    [[x - reach, y - reach], [x + reach, y + reach]]
}

impl<S: Scalar> Solids<S> for Vicinity<'_, S> {
    #[inline(never)]
    fn contact(&self, size: Size<S>, start: [S; 3], end: [S; 3]) -> Result<Option<Contact<S>>, QueryError> {
        let query = Query::new(size, start, end);
        query.check()?;
        let is_level = start[2] == end[2];
        let is_upright = start[0] == end[0] && start[1] == end[1];
        let mut search = Search::new(&self.world, &query);
        // A slanting move can end over another floor, which only the walk looks for.
        if (is_level || is_upright)
            && size.radius <= self.radius
            && self.covers([start[0], start[1]])
            && self.covers([end[0], end[1]])
        {
            search.among(self, is_upright);
        } else {
            search.walk();
        }
        Ok(search.found)
    }
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Finds what [`Search::walk`] would, for a level or an upright move that the vicinity covers.
    #[inline(always)]
    fn among(&mut self, vicinity: &Vicinity<'_, S>, is_upright: bool) {
        let Query { start, end, size } = self.query;
        let sector = vicinity.sector_at([start[0], start[1]]);
        self.begin(sector);
        // The floor is what most likely stops a fall, and few lines can then do better.
        let descends = end[2] < start[2];
        if descends && let Some(sector) = sector {
            self.level_surfaces(sector, true, true);
        }
        if !vicinity.has_only_boxes {
            self.polyobjects(&self.query.area());
        }
        // A brink is met only from the side.
        let brink = self.world.brink.filter(|_| !is_upright);
        for glance in &vicinity.lines {
            let is_spared = self.extent.avoids(glance.low, glance.high)
                || self.extent.fits_through(glance, *size, brink)
                || (descends && self.is_outranked(glance))
                || (is_upright && !glance.is_overlapped([start[0], start[1]], size.radius));
            if !is_spared {
                self.line(glance.line);
            }
        }
        for near in &vicinity.things {
            self.thing(near.id, near.thing);
        }
        if !descends && let Some(sector) = sector {
            self.level_surfaces(sector, true, true);
        }
    }

    /// Whether all that a line could add to a descent is a floor that is flush with the one found, and loses the tie.
    #[inline(always)]
    fn is_outranked(&self, glance: &Glance<'_, S>) -> bool {
        let Some(found @ Contact { body: Body::Floor(sector), depth: None, .. }) = &self.found else { return false };
        // Beside a brink the lower floor is tried too.
        let loses_to_both = || glance.record.sectors.iter().all(|other| *sector <= other.get());
        *sector <= glance.upper_sector
            && found.level_height() == Some(glance.floor)
            && self.query.under(glance.ceiling).clears()
            && (self.world.brink.is_none() || loses_to_both())
    }
}
