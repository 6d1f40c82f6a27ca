//! Short answers to what most tics ask: whether the mover is free, what it bumps into, and what it lands on.
//!
//! They hold among level floors and upright walls, where a solid is met only from the side or from straight above.
//! Each gives what a whole [`Search`] would, to the bit, or `None` if it takes one to tell.

use super::extent::{Extent, Glance};
use super::vicinity::{NearThing, Spot};
use super::wall::Segment;
use super::{Contact, Face, Search, TOP, Top, Vicinity, axial_normal};
use crate::convex::{Along, Clip};
use crate::scalar::Scalar;
use crate::sector::raw::{self, NONE, number, pair};
use crate::sector::solids::Solids;
use crate::sector::{Body, Query, QueryError, Size};

/// What stands on a line, at the height of a level move.
enum Obstruction<S> {
    Solid(Top<S>),
    /// Blocking flags or a brink, which a mover can walk out of.
    Barrier,
}

/// A level move's meeting with the side of a line or a thing.
struct Bump<S: Scalar> {
    plane: Along<S>,
    /// When the move reaches the guard. That takes a division, so it is found only once there is a rival.
    time: Option<S::Unit>,
    lacks_special: bool,
    body: Body,
    normal: [S::Unit; 3],
    top: Top<S>,
}

impl<S: Scalar> Bump<S> {
    fn time(&mut self) -> S::Unit {
        let Along { from, to, dist } = self.plane;
        *self.time.get_or_insert_with(|| S::reaching(from, to, dist, S::HALF_MARGIN))
    }

    /// Whether it comes first, or wins a tie as it would in a search.
    #[inline(never)]
    fn precedes(&mut self, other: &mut Self) -> bool {
        let (own, theirs) = (self.plane, other.plane);
        let is_flush = own.from == theirs.from && own.to == theirs.to && own.dist == theirs.dist;
        if !is_flush && self.time() != other.time() {
            return self.time < other.time;
        }
        (self.lacks_special, self.body) < (other.lacks_special, other.body)
    }

    #[inline(always)]
    fn offer(mut self, first: &mut Option<Self>) {
        if first.as_mut().is_none_or(|first| self.precedes(first)) {
            *first = Some(self);
        }
    }

    #[inline(always)]
    fn contact(&self) -> Contact<S> {
        let Self { plane: Along { from, to, dist }, body, normal, top, .. } = *self;
        let line = if let Body::Wall(line) = body { line } else { NONE };
        Contact { time: S::reaching(from, to, dist, S::SKIN), depth: None, plane: None, normal, body, line, top }
    }
}

/// Whether a box with its feet at `z` is no higher than a ceiling.
#[inline(always)]
fn is_under<S: Scalar>(ceiling: S, size: Size<S>, z: S) -> bool {
    size.height.minus(ceiling) <= -z
}

/// Whether a square lies wholly to one side of a range, on one axis. Touching counts.
#[inline(always)]
fn is_beside<S: Scalar>(middle: S, radius: S, low: S, high: S) -> bool {
    middle >= high.plus(radius) || -middle >= radius.minus(low)
}

impl<S: Scalar> Glance<'_, S> {
    /// Whether a square overlaps the line, as [`Query::outline`] finds for one that does not move.
    #[cfg_attr(small, inline(never))]
    pub(super) fn is_overlapped(&self, middle: [S; 2], radius: S) -> bool {
        let Self { low, high, record, .. } = self;
        if (0..2).any(|axis| low[axis] != high[axis] && is_beside(middle[axis], radius, low[axis], high[axis])) {
            return false;
        }
        let from = S::flat_dot(middle, pair(record.normal));
        let dist = number(record.dist);
        let reach = Segment::<S>::of(self.line, record).reach(radius);
        if from >= dist { from < reach.plus(dist) } else { S::ZERO.minus(from) < reach.minus(dist) }
    }
}

impl<S: Scalar> Vicinity<'_, S> {
    /// The sector that a box's middle is in and the height of its floor, if that is level and the box is between it
    /// and a level ceiling.
    #[inline(always)]
    fn room(&self, size: Size<S>, &[x, y, z]: &[S; 3]) -> Option<(u32, S)> {
        let Spot { sector, heights, .. } = self.spot([x, y]);
        let (sector, [floor, ceiling]) = sector.zip(heights)?;
        (size.radius <= self.radius && floor <= z && is_under(ceiling, size, z)).then_some((sector, floor))
    }

    /// Whether a box is certain to be in no geometry.
    #[inline(always)]
    pub(in crate::sector) fn is_clearly_free(&self, size: Size<S>, origin @ &[x, y, z]: &[S; 3]) -> bool {
        let is_clear = |glance: &Glance<'_, S>| {
            (glance.floor <= z && is_under(glance.ceiling, size, z)) || !glance.is_overlapped([x, y], size.radius)
        };
        self.room(size, origin).is_some() && self.lines.iter().all(is_clear)
    }

    /// The highest floor under a box that is free, with its sector. Of several at one height, it is the
    /// lowest-numbered. There must be no thing above or below the box.
    #[cfg_attr(small, inline(never))]
    pub(in crate::sector) fn floor_below(&self, size: Size<S>, origin @ &[x, y, z]: &[S; 3]) -> Option<(u32, S)> {
        let (mut sector, mut floor) = self.room(size, origin)?;
        for glance in &self.lines {
            let has_headroom = is_under(glance.ceiling, size, z);
            let is_flush = glance.floor == floor;
            let loses = if is_flush { sector <= glance.upper_sector } else { glance.floor <= floor - S::ONE };
            if !(loses && has_headroom) && glance.is_overlapped([x, y], size.radius) {
                // Floors that are less than a unit apart may be reached at the same time.
                let wins = is_flush || glance.floor >= floor + S::ONE;
                (wins && has_headroom && glance.floor <= z).then_some(())?;
                (sector, floor) = (glance.upper_sector, glance.floor);
            }
        }
        let is_apart = |NearThing { low, high, .. }: &NearThing<'_, S>| {
            is_beside(x, size.radius, low[0], high[0]) || is_beside(y, size.radius, low[1], high[1])
        };
        self.things.iter().all(is_apart).then_some((sector, floor))
    }

    /// As [`Solids::shift`], which it falls back on. Beside a brink, it may name another of two flush floors.
    #[inline(never)]
    pub(in crate::sector) fn rise_or_fall(
        &self,
        size: Size<S>,
        origin @ [.., from]: [S; 3],
        z: S,
    ) -> Result<(S, Option<Contact<S>>), QueryError> {
        // A rise is clear if there is room for a box that reaches a unit above where it ends.
        let extra = if z > from { z.minus(from).plus(S::ONE) } else { S::ZERO };
        let taller = Size::new(size.radius, size.height.plus(extra));
        let Some((sector, floor)) = self.floor_below(taller, &origin).filter(|_| z != from && z.in_range()) else {
            return self.shift(size, origin, z);
        };
        if floor < z {
            return Ok((z, None));
        }
        let mut clip = Clip::new();
        let contact = clip.face(Along { from, to: z, dist: floor }, ()).and_then(|()| {
            let (contact, ()) = Search::meet(&clip, Body::Floor(sector), Top::Endless)?;
            Some(Contact { normal: axial_normal::<S>(TOP), ..contact })
        });
        Ok((floor, contact))
    }

    /// What a level move meets first, if anything.
    #[inline(always)]
    pub(in crate::sector) fn level_contact(&self, query: &Query<S>) -> Option<Option<Contact<S>>> {
        let Query { start, end, size } = query;
        (start[2] == end[2] && self.covers([end[0], end[1]])).then_some(())?;
        self.room(*size, start)?;
        let mut first = None;
        if !(self.lines.is_empty() && self.things.is_empty()) {
            self.find_bump(query, &mut first)?;
        }
        Some(first.as_ref().map(Bump::contact))
    }

    #[inline(always)]
    fn find_bump(&self, query: &Query<S>, first: &mut Option<Bump<S>>) -> Option<()> {
        let extent = Extent::new(query, query.end);
        for glance in &self.lines {
            if !(extent.avoids(glance.low, glance.high) || extent.fits_through(glance, query.size, self.world.brink)) {
                self.bump_line(query, glance, first)?;
            }
        }
        for thing in &self.things {
            if !extent.avoids(thing.low, thing.high) {
                bump_thing(query, thing, first)?;
            }
        }
        Some(())
    }

    #[cfg_attr(small, inline(never))]
    fn bump_line(&self, query: &Query<S>, glance: &Glance<'_, S>, first: &mut Option<Bump<S>>) -> Option<()> {
        let segment = Segment::of(glance.line, glance.record);
        let Some(outline) = &query.outline(&segment, false) else { return Some(()) };
        let top = match self.obstruction(query, glance.record)? {
            Obstruction::Solid(_) if outline.starts_inside() => return None,
            Obstruction::Solid(top) => top,
            Obstruction::Barrier => Top::Endless,
        };
        if let Some((plane, face)) = outline.plane_hit() {
            let lacks_special = glance.record.special.get() == NONE;
            let normal = segment.normal_of(face);
            Bump { plane, time: None, lacks_special, body: Body::Wall(glance.line), normal, top }.offer(first);
        }
        Some(())
    }

    /// Of the solids on a line that a level move does not fit through, the first that a search would try.
    #[inline(always)]
    fn obstruction(&self, query: &Query<S>, record: &raw::Line) -> Option<Obstruction<S>> {
        let flags = record.flags.get() & (self.world.filter.flags | raw::Line::DETAILED);
        if flags & (raw::Line::DETAILED | raw::Line::RAILING) != 0 {
            return None;
        }
        let heights = |side: usize| self.world.heights.get(record.sectors[side].get() as usize).copied().map(pair::<S>);
        let (Some(front), Some(back)) = (heights(0), heights(1)) else { return Some(Obstruction::Solid(Top::Endless)) };
        let opening @ [floor, ceiling] = [front[0].at_least(back[0]), front[1].at_most(back[1])];
        let is_usual = flags == 0 && self.world.brink.is_none();
        if !(is_usual && floor >= ceiling) {
            for [floor, ceiling] in if is_usual { [opening; 2] } else { [front, back] } {
                let (step, lintel) = (query.over(floor), query.under(ceiling));
                let (cap, top) = if step.from < step.dist { (step, Top::Level(floor)) } else { (lintel, Top::Endless) };
                if cap.from < cap.dist {
                    return is_deep(cap).then_some(Obstruction::Solid(top));
                }
            }
        }
        Some(if floor >= ceiling { Obstruction::Solid(Top::Endless) } else { Obstruction::Barrier })
    }
}

/// Whether a level move is so far behind a solid's top or underside that only its sides can be met.
#[inline(always)]
fn is_deep<S: Scalar>(cap: Along<S>) -> bool {
    cap.from.minus(cap.dist) < -S::SKIN
}

#[cfg_attr(small, inline(never))]
fn bump_thing<S: Scalar>(query: &Query<S>, near: &NearThing<'_, S>, first: &mut Option<Bump<S>>) -> Option<()> {
    let mut sides = Clip::<S, Face>::new();
    let is_met = (0..2).all(|axis| query.bound(&mut sides, axis, near.low[axis], near.high[axis]).is_some());
    let Some((plane, face)) = is_met.then(|| sides.plane_hit()).flatten() else { return Some(()) };
    let top = near.thing.top();
    let caps = [query.over(top), query.under(near.thing.origin[2])];
    if caps.iter().all(|cap| cap.from < cap.dist) {
        caps.into_iter().all(is_deep).then_some(())?;
        let normal = axial_normal::<S>(face);
        Bump { plane, time: None, lacks_special: true, body: Body::Thing(near.id), normal, top: Top::Level(top) }
            .offer(first);
    }
    Some(())
}
