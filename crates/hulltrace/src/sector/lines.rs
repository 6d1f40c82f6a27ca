//! The lines that a point crosses, in order.

use super::grid::{Sieve, Walk};
use super::raw::{self, NONE, number, pair};
use super::search::{Search, endless};
use super::{Level, Query, QueryError, Size, World};
use crate::geometry::{add, each, flat, in_range, stretch};
use crate::scalar::{Number, Scalar};

/// The flags of a special that a player or a monster can use.
const USED_BY_ANYONE: u32 = raw::Special::USE << raw::Special::PLAYER | raw::Special::USE << raw::Special::MONSTER;

/// One of the two sides of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// The line's right, looking from its first vertex to its second. A point exactly on the line counts as in front.
    Front,
    /// The line's left, looking from its first vertex to its second.
    Back,
}

/// The place where a moving point passes through a line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing<S: Scalar> {
    /// The line's number.
    pub line: u32,
    /// The side that the point came from.
    pub side: Side,
    /// The part of the move that is made when the point reaches the line, from 0 to 1.
    pub fraction: S::Unit,
}

impl<S: Scalar> Level<'_, S> {
    /// The lines with a special that a point crosses as it moves from `start` to `end`, each once and in order. Walls
    /// do not stop the point.
    ///
    /// A path that is cut into several moves crosses the same lines, even if a move ends on one.
    pub fn crossings(&self, start: [S; 2], end: [S; 2]) -> Result<impl Iterator<Item = Crossing<S>>, QueryError> {
        if !(in_range([start[0], start[1], end[0]]) && end[1].in_range()) {
            return Err(QueryError::OutOfRange);
        }
        let next = move |after| self.next_special_crossing(start, end, after);
        Ok(core::iter::successors(next(None), move |&last| next(Some(last))))
    }

    #[inline(never)]
    pub(super) fn next_special_crossing(
        &self,
        start: [S; 2],
        end: [S; 2],
        after: Option<Crossing<S>>,
    ) -> Option<Crossing<S>> {
        self.next_crossing(start, end, after, &|line| line.special.get() != NONE)
    }

    /// The first crossing of a `wanted` line that comes after another. Ties go by the lines' numbers.
    #[inline(never)]
    fn next_crossing(
        &self,
        start: [S; 2],
        end: [S; 2],
        after: Option<Crossing<S>>,
        wanted: &dyn Fn(&raw::Line) -> bool,
    ) -> Option<Crossing<S>> {
        let order = |crossing: &Crossing<S>| (crossing.fraction, crossing.line);
        let mut first: Option<Crossing<S>> = None;
        let mut walk = Walk::new(start, end, S::ZERO);
        let mut sieve = Sieve::new();
        while let Some(area) = walk.next() {
            self.parts.lines_in(area, &mut sieve, |line| {
                let record = self.parts.lines.get(line as usize);
                if let Some(record) = record.filter(|record| crosses(record, start, end) && wanted(record))
                    && let crossing = crossing(line, record, start, end)
                    && after.is_none_or(|after| order(&after) < order(&crossing))
                    && first.is_none_or(|first| order(&crossing) < order(&first))
                {
                    first = Some(crossing);
                }
            });
            if let Some(Crossing { fraction, .. }) = first {
                walk.stop_at([S::lerp(start[0], end[0], fraction), S::lerp(start[1], end[1], fraction)]);
            }
        }
        first
    }
}

/// Whether a point passes through a line.
#[cfg_attr(small, inline(never))]
pub(super) fn crosses<S: Scalar>(record: &raw::Line, start: [S; 2], end: [S; 2]) -> bool {
    let is_in_front = |point| S::flat_dot(point, pair(record.normal)) >= number(record.dist);
    // A vertex on the path counts as right of it, so just one of two lines that meet there is crossed.
    let path = [end[0] - start[0], end[1] - start[1]];
    let is_left = |[x, y]: [S; 2]| S::turns_left(path, [x - start[0], y - start[1]]);
    is_in_front(start) != is_in_front(end) && is_left(pair(record.ends[0])) != is_left(pair(record.ends[1]))
}

/// How a point passes through a line that it [`crosses`].
fn crossing<S: Scalar>(line: u32, record: &raw::Line, start: [S; 2], end: [S; 2]) -> Crossing<S> {
    let normal = pair(record.normal);
    let dist = number(record.dist);
    let (from, to) = (S::flat_dot(start, normal), S::flat_dot(end, normal));
    let side = if from >= dist { Side::Front } else { Side::Back };
    Crossing { line, side, fraction: S::reaching(from, to, dist, S::ZERO) }
}

impl<S: Scalar> World<'_, S> {
    /// The line that pressing "use" at `origin` would work: the first usable line within `range` units in the direction
    /// `yaw`, which is in degrees. It is `None` if a wall, a shut door or a polyobject comes first. The height of
    /// `origin` matters only to polyobjects.
    pub fn usable_line(&self, origin: [S; 3], yaw: S, range: S) -> Result<Option<Crossing<S>>, QueryError> {
        Ok(self.usable_lines(origin, yaw, range)?.next())
    }

    /// Every line that one press of "use" would work. The first is that of [`World::usable_line`]. If a line has Boom's
    /// pass-through flag, the next usable line behind it follows.
    pub fn usable_lines(
        &self,
        origin: [S; 3],
        yaw: S,
        range: S,
    ) -> Result<impl Iterator<Item = Crossing<S>>, QueryError> {
        if !(in_range(origin) && yaw.in_range() && range.in_range()) {
            return Err(QueryError::OutOfRange);
        }
        let (sin, cos) = yaw.sin_cos_degrees();
        let reach = within_range(origin, flat(stretch([cos, sin, S::Unit::ZERO], range)));
        let start = [origin[0], origin[1]];
        let end = [reach[0], reach[1]];

        let query = Query::new(Size::POINT, origin, reach);
        let mut search = Search::new(self, &query);
        search.polyobjects(&Walk::new(start, end, S::ZERO).area);
        let polyobject =
            search.found.map(|contact| Crossing { line: contact.line, side: Side::Front, fraction: contact.time });

        let stops = move |line: &raw::Line| {
            self.special_has(line, USED_BY_ANYONE)
                || line.flags.get() & raw::Line::BLOCKS_USE != 0
                || !self.is_open(line, start)
        };
        let record = move |crossing: &Crossing<S>| self.level.parts.lines.get(crossing.line as usize);
        let next = move |after| {
            let line = self.level.next_crossing(start, end, after, &stops);
            let first =
                polyobject.filter(|polyobject| line.is_none_or(|line| polyobject.fraction < line.fraction)).or(line);
            first.filter(|first| record(first).is_some_and(|line| self.special_has(line, USED_BY_ANYONE)))
        };
        Ok(core::iter::successors(next(None), move |&last| {
            let passes = record(&last).is_some_and(|line| self.special_has(line, raw::Special::PASSES_USE));
            (passes && Some(last) != polyobject).then(|| next(Some(last)))?
        }))
    }

    /// Whether a line has a special with any of these flags.
    fn special_has(&self, line: &raw::Line, flags: u32) -> bool {
        self.level
            .parts
            .specials
            .get(line.special.get() as usize)
            .is_some_and(|special| special.flags.get() & flags != 0)
    }

    /// Whether there is a gap between the floors and the ceilings of a line's two sectors, as they are over a point.
    fn is_open(&self, line: &raw::Line, point: [S; 2]) -> bool {
        let heights = |sector: raw::Word| {
            let height = |part| Some(self.surface(sector.get(), part)?.height_at(point));
            height(0).zip(height(1))
        };
        heights(line.sectors[0])
            .zip(heights(line.sectors[1]))
            .is_some_and(|(a, b)| a.0.at_least(b.0) < a.1.at_most(b.1))
    }
}

/// The end of a move from `start`, cut short where it would leave the range. No line lies beyond that.
fn within_range<S: Scalar>(start: [S; 3], travel: [S; 3]) -> [S; 3] {
    let end = add(start, travel);
    if in_range(end) {
        return end;
    }
    let share = (0..2).fold(S::Unit::ONE, |share, axis| {
        let ahead = if travel[axis] < S::ZERO { -start[axis] } else { start[axis] };
        let room = endless::<S>().minus(ahead).at_least(S::ZERO);
        if room < travel[axis].magnitude() { share.at_most(room.ratio(travel[axis].magnitude())) } else { share }
    });
    each(|axis| start[axis].plus(travel[axis].scaled(share)).at_most(endless()).at_least(-endless::<S>()))
}
