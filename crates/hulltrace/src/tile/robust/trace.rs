//! A straight move that ends at the first face, for shots and lines of sight.

use super::Mover;
use super::clearance::Clearance;
use super::line::Line;
use super::surface::GRACE;
use crate::tile::world::check;
use crate::tile::{Hits, QueryError, Rect, World};

/// A box and its move, for [`World::trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Query {
    /// Where the box starts. It may be a single unit.
    pub bounds: Rect,
    /// Units eastwards.
    pub dx: i32,
    /// Units downwards.
    pub dy: i32,
}

impl Query {
    /// A move of `bounds` by `dx` and `dy`.
    #[inline]
    pub const fn new(bounds: Rect, dx: i32, dy: i32) -> Self {
        Self { bounds, dx, dy }
    }
}

/// The outcome of [`World::trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Trace {
    end: Rect,
    hits: Hits,
    platform: Option<usize>,
    start_solid: bool,
}

impl Trace {
    /// A trace that met nothing.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn reaching(end: Rect) -> Self {
        Self { end, hits: Hits::NONE, platform: None, start_solid: false }
    }

    /// The last place on the line that the box reached.
    #[inline]
    pub const fn end(&self) -> Rect {
        self.end
    }

    /// The faces that stopped it, or [`Hits::NONE`] if it went the whole way or started solid.
    #[inline]
    pub const fn hits(&self) -> Hits {
        self.hits
    }

    /// The index of the platform that stopped it or that it started in.
    #[inline]
    pub const fn platform(&self) -> Option<usize> {
        self.platform
    }

    /// Whether it started inside a wall or a solid platform, and so did not move.
    #[inline]
    pub const fn start_solid(&self) -> bool {
        self.start_solid
    }
}

impl World<'_> {
    /// Moves a box along a line until it meets anything. It does not slide. This follows the robust rules under
    /// every profile.
    pub fn trace(&self, query: &Query) -> Result<Trace, QueryError> {
        if self.is_way_blank(&query.bounds, [query.dx, query.dy], self.ignored) {
            return Ok(Trace::reaching(query.bounds.shifted(query.dx, query.dy)));
        }
        self.trace_among_faces(query)
    }

    /// A trace whose way is not known to be [blank](World::is_way_blank).
    #[doc(hidden)]
    #[inline(never)]
    pub fn trace_among_faces(&self, query: &Query) -> Result<Trace, QueryError> {
        if self.is_way_open(&query.bounds, query.dx, query.dy) {
            return Ok(Trace::reaching(query.bounds.shifted(query.dx, query.dy)));
        }
        check(&query.bounds, [query.dx, query.dy])?;
        let mut mover = Mover::new(self, &query.bounds);
        let is_in_open = mover.overlaps_only_open_tiles();
        if (!is_in_open && mover.is_in_wall()) || mover.is_in_platform() {
            return Ok(mover.start_solid());
        }
        if is_in_open
            && (query.dx == 0 || query.dy == 0)
            && let Some(trace) = mover.trace_along_axis(query.dx, query.dy)
        {
            return Ok(trace);
        }
        self.trace_in_leaps(&mut mover, query)
    }

    /// Leaps over each [`Clearance`], and tries a unit only where there is none.
    #[inline(never)]
    fn trace_in_leaps(&self, mover: &mut Mover<'_, '_>, query: &Query) -> Result<Trace, QueryError> {
        let mut line = Line::new(query.dx, query.dy);
        let heading = [query.dx.signum(), query.dy.signum()];
        while line.rest() > 0 {
            let mut ahead = line;
            let mut leap = ahead.advance([2 * self.level.size; 2]);
            let Clearance { room, is_in_open, is_tight, .. } = Clearance::find(mover, heading, leap);
            let is_short = room[0] < leap[0] || room[1] < leap[1];
            if is_short {
                leap = line.advance(room);
            } else {
                line = ahead;
            }
            mover.shift(heading[0] * leap[0], heading[1] * leap[1]);
            if !is_short || (!is_tight && leap[0] + leap[1] > 0) {
                continue;
            }

            let unit = line.advance([1; 2]);
            let [dx, dy] = [heading[0] * unit[0], heading[1] * unit[1]];
            mover.is_in_open = is_in_open;
            if let Some(trace) = mover.try_unit(dx, dy) {
                // A box no more than a pixel high can be caught by a tile that it has just left. Whether it is depends
                // on which units the plain form tries.
                let is_low = dy != 0 && mover.at.bottom - mover.at.top < GRACE;
                return if is_low && mover.is_empty(&mover.at.swept(dx, dy)) {
                    self.trace_plainly(query)
                } else {
                    Ok(trace)
                };
            }
            mover.shift(dx, dy);
        }
        Ok(Trace::reaching(self.level.global(&mover.at)))
    }

    /// What defines [`World::trace`]: strides where there is no face at all, and elsewhere a unit at a time.
    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn trace_plainly(&self, query: &Query) -> Result<Trace, QueryError> {
        check(&query.bounds, [query.dx, query.dy])?;
        let mut mover = Mover::new(self, &query.bounds);
        if mover.is_in_wall() || mover.is_in_platform() {
            return Ok(mover.start_solid());
        }
        let mut line = Line::new(query.dx, query.dy);
        let mut stride = mover.longest_stride();
        while line.rest() > 0 {
            let units = stride.min(line.rest());
            let mut ahead = line;
            let leap = ahead.advance([units; 2]);
            let [dx, dy] = [query.dx.signum() * leap[0], query.dy.signum() * leap[1]];
            if units > 1 && !mover.is_empty(&mover.at.swept(dx, dy)) {
                stride = units / 2;
                continue;
            }
            if units == 1
                && let Some(trace) = mover.try_unit(dx, dy)
            {
                return Ok(trace);
            }
            mover.shift(dx, dy);
            line = ahead;
            stride = (2 * stride).min(mover.longest_stride());
        }
        Ok(Trace::reaching(self.level.global(&mover.at)))
    }
}

impl Mover<'_, '_> {
    /// From open tiles towards square ones, a trace along one axis is one sweep.
    #[inline(always)]
    fn trace_along_axis(&self, dx: i32, dy: i32) -> Option<Trace> {
        let mut hits = Hits::NONE;
        let mut under = 0;
        let end = if dy == 0 {
            let (moved, wall) = self.first_flat_wall(dx)?;
            *(if dx > 0 { &mut hits.west } else { &mut hits.east }) = wall;
            self.at.shifted(moved, 0)
        } else {
            let stop = self.first_flat_stop(dy > 0, dy.abs())?;
            *(if dy > 0 { &mut hits.north } else { &mut hits.south }) = stop.face;
            under = stop.platform;
            self.at.shifted(0, stop.room * dy.signum())
        };
        if hits == Hits::NONE {
            return Some(Trace::reaching(self.world.level.global(&end)));
        }
        Some(self.stopped(&end, [dx.signum(), dy.signum()], hits, under))
    }

    /// The trace that ends at `end` because the next `unit` hit something, perhaps the top of the platform `under` it.
    #[inline(never)]
    fn stopped(&self, end: &Rect, unit: [i32; 2], hits: Hits, under: u32) -> Trace {
        let platform = self.platform_at(&end.shifted(unit[0], unit[1])).or((under as usize).checked_sub(1));
        Trace { hits, platform, ..Trace::reaching(self.world.level.global(end)) }
    }

    /// The trace that ends here, unless the box can move by one unit.
    #[inline(never)]
    fn try_unit(&self, dx: i32, dy: i32) -> Option<Trace> {
        let mut trial = *self;
        trial.stride(dx, dy, false, 0);
        let has_moved = trial.at.left - self.at.left == dx && trial.at.top - self.at.top == dy;
        (!has_moved).then(|| self.stopped(&self.at, [dx, dy], trial.hits, trial.platform))
    }

    #[inline(never)]
    fn start_solid(&self) -> Trace {
        let platform = self.platform_at(&self.at);
        Trace { platform, start_solid: true, ..Trace::reaching(self.world.level.global(&self.at)) }
    }

    /// Whether a box overlaps no face and no platform.
    #[inline(never)]
    fn is_empty(&self, area: &Rect) -> bool {
        !self.world.has_face_in(area) && self.platforms().all(|(.., bounds)| !bounds.overlaps(area))
    }
}
