//! The lines and things that one tic can reach, looked up once for all of its sweeps.
//!
//! A sweep that leaves the vicinity searches the grid as usual, so the vicinity changes costs and never answers.

use super::extent::Glance;
use super::{Contact, Search};
use crate::scalar::Scalar;
use crate::sector::grid::{Area, SHORT, Sieve, around, grown, overlap};
use crate::sector::lines::crosses;
use crate::sector::raw::NONE;
use crate::sector::solids::Solids;
use crate::sector::things::cells_in;
use crate::sector::{Body, Query, QueryError, Size, Thing, ThingId, World};
use core::cell::Cell;

/// With more lines or things than this in reach, every sweep searches the grid.
const MAX_LINES: usize = 48;
const MAX_THINGS: usize = 16;

/// A rectangle that holds no point.
const NOWHERE: Area = [[0, 0], [-1, -1]];

/// A world, and what is near one mover in it.
pub(in crate::sector) struct Vicinity<'a, S: Scalar> {
    /// Once the lists are gathered, only its brink and its overlaps may change.
    pub(in crate::sector) world: World<'a, S>,
    /// The lists are whole for a box of up to `radius` whose middle keeps within `cover`.
    cover: Area,
    radius: S,
    has_specials: bool,
    has_polyobjects: bool,
    /// The last point whose sector was asked for, and the answer. Sweeps often start where others did.
    located: Cell<Option<([S; 2], Option<u32>)>>,
    lines: heapless::Vec<Glance<S>, MAX_LINES>,
    things: heapless::Vec<(ThingId, &'a Thing<S>), MAX_THINGS>,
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
            has_polyobjects: false,
            located: Cell::new(None),
            lines: heapless::Vec::new(),
            things: heapless::Vec::new(),
        }
    }

    /// Lists what a box can meet as it sets out from `origin` to go by `travel`. Call it once.
    #[inline(never)]
    pub(in crate::sector) fn gather(&mut self, radius: S, origin: [S; 3], travel: [S; 3]) {
        let cover = slide_bounds(origin, travel);
        let area = grown(cover, radius);
        if self.world.takes_shortcuts && self.gather_lines(area) && self.gather_things(area) {
            self.cover = cover;
            self.radius = radius;
            let mut polyobjects = self.world.level.parts.polyobjects.iter().zip(self.world.poses);
            self.has_polyobjects = !self.world.poses.is_empty()
                && polyobjects.any(|(polyobject, pose)| overlap(&pose.area::<S>(polyobject), &area));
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
        self.has_specials |= record.special.get() != NONE;
        self.lines.push(Glance::of(&self.world, line, record)).is_ok()
    }

    /// Returns whether all of them fit in the list.
    #[inline(always)]
    fn gather_things(&mut self, area: Area) -> bool {
        !self.world.sees_things()
            || (self.add_things(None, &area) && cells_in(area).all(|cell| self.add_things(Some(cell), &area)))
    }

    #[cfg_attr(small, inline(never))]
    fn add_things(&mut self, cell: Option<[i32; 2]>, area: &Area) -> bool {
        self.world.things.of(cell).all(|(id, thing)| {
            let is_wanted = self.world.filter.sees(id, thing.tags)
                && overlap(&around(thing.origin, thing.size.radius), area)
                && self.things.iter().all(|&(listed, _)| listed != id);
            !is_wanted || self.things.push((id, thing)).is_ok()
        })
    }

    #[inline(always)]
    fn covers(&self, [x, y]: [S; 2]) -> bool {
        let [low, high] = self.cover;
        (low[0]..=high[0]).contains(&x.whole()) && (low[1]..=high[1]).contains(&y.whole())
    }

    /// As [`Level::sector_at`](crate::sector::Level::sector_at).
    #[inline(always)]
    pub(in crate::sector) fn sector_at(&self, point: [S; 2]) -> Option<u32> {
        match self.located.get() {
            Some(([x, y], sector)) if x == point[0] && y == point[1] => sector,
            _ => {
                let sector = self.world.level.sector_at(point);
                self.located.set(Some((point, sector)));
                sector
            }
        }
    }

    /// Whether a point crosses any line that has a special.
    #[inline(always)]
    pub(in crate::sector) fn crosses_special(&self, start: [S; 2], end: [S; 2]) -> bool {
        if self.covers(start) && self.covers(end) {
            self.has_specials && self.crosses_listed_special(start, end)
        } else {
            self.world.level.next_special_crossing(start, end, None).is_some()
        }
    }

    #[inline(never)]
    fn crosses_listed_special(&self, start: [S; 2], end: [S; 2]) -> bool {
        let mut records = self.lines.iter().filter_map(|glance| self.world.level.parts.lines.get(glance.line as usize));
        records.any(|record| record.special.get() != NONE && crosses(record, start, end))
    }
}

/// Where the middle of a box stays as it slides, in whole units. A move that is turned along a wall ends on the circle
/// that has the move as its diameter.
#[inline(always)]
fn slide_bounds<S: Scalar>(origin: [S; 3], travel: [S; 3]) -> Area {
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
            search.among(self);
        } else {
            search.walk();
        }
        Ok(search.found)
    }
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Finds what [`Search::walk`] would, for a level or an upright move that the vicinity covers.
    #[inline(always)]
    fn among(&mut self, vicinity: &Vicinity<'_, S>) {
        let Query { start, end, .. } = self.query;
        let sector = vicinity.sector_at([start[0], start[1]]);
        self.begin(sector);
        // The floor is what most likely stops a fall, and few lines can then do better.
        let descends = end[2] < start[2];
        if descends && let Some(sector) = sector {
            self.level_surfaces(sector, true, true);
        }
        if vicinity.has_polyobjects {
            self.polyobjects(&self.query.area());
        }
        for glance in &vicinity.lines {
            if !(self.extent.avoids(glance.low, glance.high)
                || self.fits_through(glance)
                || (descends && self.is_outranked(glance)))
            {
                self.line(glance.line);
            }
        }
        for &(id, thing) in &vicinity.things {
            self.thing(id, thing);
        }
        if !descends && let Some(sector) = sector {
            self.level_surfaces(sector, true, true);
        }
    }

    /// Whether all that a line could add to a descent is a floor that is flush with the one found, and loses the tie.
    #[inline(always)]
    fn is_outranked(&self, glance: &Glance<S>) -> bool {
        self.found.as_ref().is_some_and(|found| {
            matches!(found.body, Body::Floor(sector) if sector <= glance.upper_sector)
                && found.depth.is_none()
                && found.level_height() == Some(glance.floor)
                && self.under(glance.ceiling).clears()
                && self.world.brink.is_none()
        })
    }
}
