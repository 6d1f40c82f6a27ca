//! A straight move that ends at the first face, for shots and lines of sight.

use super::Mover;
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
        let bounds = &query.bounds;
        let dx = query.dx;
        let dy = query.dy;
        check(bounds, [dx, dy])?;
        let mut mover = Mover::new(self, bounds);
        if mover.is_in_wall() || mover.is_in_platform() {
            return Ok(Trace {
                end: *bounds,
                hits: Hits::NONE,
                platform: mover.platform_at(&mover.at),
                start_solid: true,
            });
        }
        let start = mover.at;
        let length = dx.abs().max(dy.abs());
        let along = |part: i32, done: i32| (i64::from(part) * i64::from(done) / i64::from(length.max(1))) as i32;
        // A stride goes round a corner of its own size, so strides are tried only where nothing is near.
        let mut done = 0;
        let mut stride = mover.longest_stride();
        while done < length {
            let part = stride.min(length - done);
            let from = mover.at;
            let to = start.shifted(along(dx, done + part), along(dy, done + part));
            let mut trial = mover;
            if part > 1 && !mover.is_open(&from.union(&to)) {
                stride = part / 2;
                continue;
            } else if part == 1 {
                trial.travel(to.left - from.left, to.top - from.top, false, 0);
                if trial.at != to {
                    let platform = mover.platform_at(&to).or((trial.platform as usize).checked_sub(1));
                    return Ok(Trace { end: self.level.global(&from), hits: trial.hits, platform, start_solid: false });
                }
            }
            mover.at = to;
            done += part;
            stride = (2 * stride).min(mover.longest_stride());
        }
        Ok(Trace { end: self.level.global(&mover.at), hits: Hits::NONE, platform: None, start_solid: false })
    }
}

impl Mover<'_, '_> {
    /// Whether a box overlaps no face and no platform.
    fn is_open(&self, area: &Rect) -> bool {
        let is_clear = |row| {
            (self.cell(area.left)..self.cell(area.right) + 1)
                .all(|column| !self.world.local_faces(column, row).collides())
        };
        (self.cell(area.top)..self.cell(area.bottom) + 1).all(is_clear)
            && self.platforms().all(|(.., bounds)| !bounds.overlaps(area))
    }

    fn platform_at(&self, area: &Rect) -> Option<usize> {
        self.platforms().find(|(_, platform, bounds)| platform.is_solid() && bounds.overlaps(area)).map(|found| found.0)
    }
}
