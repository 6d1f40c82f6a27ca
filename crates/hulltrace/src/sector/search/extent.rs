//! Quick tests that spare most lines the exact one. They only ever leave out what could not be hit first.

use super::{Search, endless};
use crate::scalar::{Number, Scalar};
use crate::sector::raw::{self, NONE, Word, pair};
use crate::sector::{Query, Size, World};

/// A box around all that a mover covers on part of its move, with room for the guard and for rounding.
pub(super) struct Extent<S> {
    low: [S; 2],
    high: [S; 2],
    /// The mover clears a floor that is no higher than this.
    sole: S,
    /// The mover clears a ceiling whose plane is no further than this. That is measured downwards, and to the feet.
    crown: S,
}

impl<S: Scalar> Extent<S> {
    /// From a query's start to `stop`.
    #[inline(always)]
    pub(super) fn new(query: &Query<S>, stop: [S; 3]) -> Self {
        let Query { start, end, .. } = query;
        let margin = S::SKIN + S::SKIN;
        let reach = query.size.radius.plus(margin);
        Self {
            low: [start[0].at_most(stop[0]).minus(reach), start[1].at_most(stop[1]).minus(reach)],
            high: [start[0].at_least(stop[0]).plus(reach), start[1].at_least(stop[1]).plus(reach)],
            sole: if end[2] < start[2] { stop[2] - margin } else { start[2] },
            crown: -if end[2] > start[2] { stop[2] + margin } else { start[2] },
        }
    }

    /// Whether the mover keeps well clear of a rectangle.
    #[inline(always)]
    pub(super) fn avoids(&self, low: [S; 2], high: [S; 2]) -> bool {
        (low[0] > self.high[0]) | (low[1] > self.high[1]) | (high[0] < self.low[0]) | (high[1] < self.low[1])
    }

    /// Whether the mover passes over a line without touching anything on it.
    #[inline(always)]
    pub(super) fn fits_through(&self, glance: &Glance<'_, S>, size: Size<S>, brink: Option<[S; 2]>) -> bool {
        self.fits_between(glance.floor, glance.ceiling, size)
            && brink.is_none_or(|[lowest, _]| glance.lower_floor >= lowest)
    }

    #[inline(always)]
    fn fits_between(&self, floor: S, ceiling: S, size: Size<S>) -> bool {
        (floor <= self.sole) & (size.height.minus(ceiling) <= self.crown)
    }
}

/// The band of ground along a move, which for a long and slanting one is far smaller than its bounds.
pub(super) struct Corridor<S: Scalar> {
    /// At right angles to the move. Its larger component is 1.
    across: [S::Unit; 2],
    low: S,
    high: S,
}

impl<S: Scalar> Corridor<S> {
    /// The move must not be upright.
    #[inline]
    pub(super) fn new(&Query { start, end, size }: &Query<S>) -> Self {
        let (x, y) = (end[0] - start[0], end[1] - start[1]);
        let is_steep = y.magnitude() > x.magnitude();
        let (minor, major) = if is_steep { (x, y) } else { (y, x) };
        let slope = if major > S::ZERO { -minor } else { minor }.ratio(major.magnitude());
        let across = if is_steep { [S::Unit::ONE, slope] } else { [slope, S::Unit::ONE] };
        let middle = S::flat_dot([start[0], start[1]], across);
        let width = size.radius + S::ONE;
        let reach = width.plus(width.scaled(slope.magnitude()));
        Self { across, low: middle.minus(reach), high: middle.plus(reach) }
    }

    #[inline(always)]
    fn avoids(&self, a: [S; 2], b: [S; 2]) -> bool {
        let (a, b) = (S::flat_dot(a, self.across), S::flat_dot(b, self.across));
        (a.at_most(b) > self.high) | (a.at_least(b) < self.low)
    }
}

/// All that the quick tests ask of a line.
#[derive(Clone, Copy)]
pub(super) struct Glance<'a, S> {
    pub(super) line: u32,
    pub(super) record: &'a raw::Line,
    /// Its bounds.
    pub(super) low: [S; 2],
    pub(super) high: [S; 2],
    /// The higher of its floors, or more than any height if something other than a floor or a ceiling may block it.
    pub(super) floor: S,
    /// The sector of the higher floor.
    pub(super) upper_sector: u32,
    lower_floor: S,
    /// The lower of its ceilings.
    pub(super) ceiling: S,
}

impl<'a, S: Scalar> Glance<'a, S> {
    #[inline(always)]
    pub(super) fn of(world: &World<'_, S>, line: u32, record: &'a raw::Line) -> Self {
        let [low, high] = bounds(record);
        let [front, back] = heights(world, record);
        let floor = front[0].at_least(back[0]);
        let ceiling = front[1].at_most(back[1]);
        let is_open = is_unflagged(world, record) && floor < ceiling;
        let floor = if is_open { floor } else { endless::<S>() + S::from_int(2) };
        let upper_sector = record.sectors[usize::from(back[0] > front[0])].get();
        Self { line, record, low, high, floor, upper_sector, lower_floor: front[0].at_most(back[0]), ceiling }
    }
}

/// The lowest and the highest corner of a line.
#[inline(always)]
pub(super) fn bounds<S: Scalar>(record: &raw::Line) -> [[S; 2]; 2] {
    let (a, b): ([S; 2], [S; 2]) = (pair(record.ends[0]), pair(record.ends[1]));
    [[a[0].at_most(b[0]), a[1].at_most(b[1])], [a[0].at_least(b[0]), a[1].at_least(b[1])]]
}

/// The floor and the ceiling on each side of a line. A missing side is shut.
#[inline(always)]
fn heights<S: Scalar>(world: &World<'_, S>, record: &raw::Line) -> [[S; 2]; 2] {
    const SHUT: [Word; 2] = [Word::new(0); 2];
    let side = |side: usize| pair(*world.heights.get(record.sectors[side].get() as usize).unwrap_or(&SHUT));
    [side(0), side(1)]
}

#[inline(always)]
fn is_unflagged<S: Scalar>(world: &World<'_, S>, record: &raw::Line) -> bool {
    record.flags.get() & (world.filter.flags | raw::Line::DETAILED) == 0
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Whether a line needs the exact test. A deep pipeline does best to work out every part and branch once.
    #[cfg_attr(not(tiny), inline(always))]
    pub(super) fn may_block(&mut self, line: u32, corridor: Option<&Corridor<S>>) -> bool {
        let world = self.world;
        let Some(record) = world.level.parts.lines.get(line as usize) else { return false };
        let [low, high] = bounds(record);
        let is_beside = |corridor: &Corridor<S>| corridor.avoids(pair(record.ends[0]), pair(record.ends[1]));
        let is_near = !(self.extent.avoids(low, high) | corridor.is_some_and(is_beside));
        if cfg!(small) && !is_near {
            return false;
        }
        self.may_cross |= is_near & (record.sectors[1].get() != NONE);

        let [front, back] = heights(world, record);
        let (floor, ceiling) = (front[0].at_least(back[0]), front[1].at_most(back[1]));
        let is_safe = |[lowest, _]: [S; 2]| front[0].at_most(back[0]) >= lowest;
        let is_plain = is_unflagged(world, record) & world.brink.is_none_or(is_safe);
        is_near & !(self.extent.fits_between(floor, ceiling, self.query.size) & is_plain & (floor < ceiling))
    }
}
