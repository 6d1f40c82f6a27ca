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
    /// How far the box moves east, in units.
    pub dx: i32,
    /// How far the box moves down, in units.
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

    /// The faces that stopped the box, or [`Hits::NONE`] if it went the whole way or started solid.
    #[inline]
    pub const fn hits(&self) -> Hits {
        self.hits
    }

    /// The index of the platform that stopped the box or that it started in.
    #[inline]
    pub const fn platform(&self) -> Option<usize> {
        self.platform
    }

    /// Whether the box started inside a wall or a solid platform, and so did not move.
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
        // The GBA's kit does without this shortcut, for the size of its code.
        if !cfg!(gba_tile_kit) && self.is_way_open(&query.bounds, query.dx, query.dy) {
            return Ok(Trace::reaching(query.bounds.shifted(query.dx, query.dy)));
        }
        self.trace_any(query)
    }

    #[cfg_attr(gba_tile_kit, inline(always))]
    #[cfg_attr(not(gba_tile_kit), inline(never))]
    fn trace_any(&self, query: &Query) -> Result<Trace, QueryError> {
        check(&query.bounds, [query.dx, query.dy])?;
        let mut mover = Mover::new(self, &query.bounds);
        mover.is_in_open = mover.overlaps_only_open_tiles();
        let end = if (!mover.is_in_open && mover.is_in_wall()) || mover.is_in_platform() {
            End::StartSolid
        } else {
            mover.trace_along_axis(query.dx, query.dy).unwrap_or_else(|| mover.trace_in_leaps(query))
        };
        Ok(mover.trace_to(end))
    }

    /// [`World::trace`] with no shortcut, for tests to compare with.
    #[doc(hidden)]
    pub fn trace_plainly(&self, query: &Query) -> Result<Trace, QueryError> {
        check(&query.bounds, [query.dx, query.dy])?;
        let mut mover = Mover::new(self, &query.bounds);
        let end =
            if mover.is_in_wall() || mover.is_in_platform() { End::StartSolid } else { mover.trace_in_strides(query) };
        Ok(mover.trace_to(end))
    }
}

/// Why a trace ends where its mover is.
#[derive(Clone, Copy)]
enum End {
    Reached,
    StartSolid,
    /// A move of one unit, by this `dx` and `dy`, hit something. The mover has its hits and its platform.
    Stopped(i8, i8),
}

impl Mover<'_, '_> {
    #[inline(always)]
    fn trace_to(&self, end: End) -> Trace {
        let platform = match end {
            End::Reached => None,
            End::StartSolid => self.platform_at(0, 0),
            End::Stopped(dx, dy) => self.platform_at(dx.into(), dy.into()).or((self.platform as usize).checked_sub(1)),
        };
        Trace { end: self.bounds(), hits: self.hits, platform, start_solid: matches!(end, End::StartSolid) }
    }

    /// From open tiles towards square ones, a trace along one axis is one sweep.
    #[inline(always)]
    fn trace_along_axis(&mut self, dx: i32, dy: i32) -> Option<End> {
        if !self.is_in_open || (dx != 0 && dy != 0) {
            return None;
        }
        let (moved, face) = if dy == 0 {
            let (moved, wall) = self.first_flat_wall(dx)?;
            *(if dx > 0 { &mut self.hits.west } else { &mut self.hits.east }) = wall;
            ([moved, 0], wall)
        } else {
            let stop = self.first_flat_stop(dy > 0, dy.abs())?;
            *(if dy > 0 { &mut self.hits.north } else { &mut self.hits.south }) = stop.face;
            self.platform = stop.platform;
            ([0, if dy > 0 { stop.room } else { -stop.room }], stop.face)
        };
        self.shift(moved[0], moved[1]);
        Some(if face == 0 { End::Reached } else { End::Stopped(dx.signum() as i8, dy.signum() as i8) })
    }

    /// Leaps over each [`Clearance`], and tries a unit only where there is none.
    #[inline(never)]
    fn trace_in_leaps(&mut self, query: &Query) -> End {
        let mut line = Line::new(query.dx, query.dy);
        while line.rest() > 0 {
            let mut ahead = line;
            let mut leap = ahead.advance([2 * self.size; 2]);
            let Clearance { room, is_in_open, is_tight, .. } = Clearance::find(self, line.heading, leap);
            let is_short = room[0] < leap[0] || room[1] < leap[1];
            if is_short {
                leap = line.advance(room);
            } else {
                line = ahead;
            }
            let [dx, dy] = line.signed(leap);
            self.shift(dx, dy);
            if !is_short || (!is_tight && leap[0] + leap[1] > 0) {
                continue;
            }

            let unit = line.advance([1; 2]);
            let [dx, dy] = line.signed(unit);
            self.is_in_open = is_in_open;
            if !self.try_unit(dx, dy) {
                // A box no more than a pixel high can be caught by a tile that it has just left. Whether it is depends
                // on which units the plain form tries.
                let is_low = dy != 0 && self.at.bottom - self.at.top < GRACE;
                if is_low && self.is_path_empty(dx, dy) {
                    *self = Mover::new(self.world, &query.bounds);
                    // The box is free, but this also notes any wall that it is near.
                    self.is_in_wall();
                    return self.trace_in_strides(query);
                }
                return End::Stopped(dx as i8, dy as i8);
            }
        }
        End::Reached
    }

    /// What defines the trace of a free box: strides where there is no face at all, and elsewhere a unit at a time.
    #[cold]
    #[inline(never)]
    fn trace_in_strides(&mut self, query: &Query) -> End {
        let mut line = Line::new(query.dx, query.dy);
        let mut stride = self.longest_stride();
        while line.rest() > 0 {
            let units = stride.min(line.rest());
            let mut ahead = line;
            let [dx, dy] = line.signed(ahead.advance([units; 2]));
            if units == 1 {
                if !self.try_unit(dx, dy) {
                    return End::Stopped(dx as i8, dy as i8);
                }
            } else if self.is_path_empty(dx, dy) {
                self.shift(dx, dy);
            } else {
                stride = units >> 1;
                continue;
            }
            line = ahead;
            stride = (2 * stride).min(self.longest_stride());
        }
        End::Reached
    }

    /// Moves by one unit if it can, and otherwise stays and takes the hits that stop it.
    #[inline(never)]
    fn try_unit(&mut self, dx: i32, dy: i32) -> bool {
        let mut trial = *self;
        trial.stride(dx, dy, false, 0);
        let has_moved = trial.at.left - self.at.left == dx && trial.at.top - self.at.top == dy;
        if has_moved {
            self.at = trial.at;
        } else {
            self.hits = trial.hits;
            self.platform = trial.platform;
        }
        has_moved
    }

    /// Whether the path of a move overlaps no face and no platform.
    #[inline(never)]
    fn is_path_empty(&self, dx: i32, dy: i32) -> bool {
        let path = self.at.swept(dx, dy);
        let in_map = self.world.level.global(&path);
        !self.world.has_face_in(&path) && self.platforms().all(|(_, platform)| !platform.bounds().overlaps(&in_map))
    }
}
