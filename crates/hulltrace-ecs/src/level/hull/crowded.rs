//! What one mover moves among.

use super::cover::Cover;
use super::neighbour_boxes::NeighbourBoxes;
use crate::bounds::{Bounds, narrow, widen};
use crate::crowd::Near;
use hulltrace::hull::{Body, Contents, Hull, Ladder, QueryError, World};
use hulltrace::movement::{Surface, Surroundings, Sweep};
use hulltrace::{Aabb, Scalar};

/// The world, and the bodies near one mover.
pub(super) struct Crowded<'a, S: Scalar, W> {
    pub(super) world: &'a World<'a, S>,
    /// The same world, in whatever form is quickest for a player's own hulls.
    pub(super) level: &'a W,
    pub(super) near: Near<'a>,
    /// Rules out most moves before they are swept against those bodies.
    pub(super) neighbour_boxes: NeighbourBoxes,
    /// Its box, standing and crouched.
    pub(super) sizes: &'a [Bounds; 2],
    /// What stands for the box of a mover that has a size of its own.
    pub(super) cover: Option<&'a Cover>,
    /// The box with which [`Hull::Point`] meets bodies.
    pub(super) point: &'a Bounds,
}

impl<S: Scalar, W: Surroundings<S>> Crowded<'_, S, W> {
    fn space(&self, hull: Hull, origin: [S; 3]) -> Bounds {
        let size = if hull == Hull::Point { self.point } else { &self.sizes[usize::from(hull == Hull::Crouched)] };
        size.moved(widen(origin))
    }

    #[inline]
    fn cover_for(&self, hull: Hull) -> Option<&Cover> {
        self.cover.filter(|_| hull != Hull::Point)
    }

    #[inline]
    fn may_meet_a_body(&self, start: [S; 3], end: [S; 3]) -> bool {
        !self.near.is_empty() && self.neighbour_boxes.may_meet(start, end)
    }

    #[inline(never)]
    fn sweep_among_bodies(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        let surface = |body| (Body::Foreign(body), None);
        self.near.sweep_with(&self.space(hull, start), start, end, surface, |end| self.sweep_level(hull, start, end))
    }

    #[inline]
    fn sweep_level(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        match self.cover_for(hull) {
            None => self.level.sweep(hull, start, end),
            Some(cover) => cover.sweep(self.world, start, end),
        }
    }
}

impl<S: Scalar, W: Surroundings<S>> Surroundings<S> for Crowded<'_, S, W> {
    #[inline]
    fn is_robust(&self) -> bool {
        self.world.is_robust()
    }

    #[inline]
    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        match self.cover_for(hull) {
            None => self.level.hull_box(hull),
            Some(_) if hull == Hull::Crouched => None,
            Some(_) => Some(Aabb { min: narrow(self.sizes[0].min)?, max: narrow(self.sizes[0].max)? }),
        }
    }

    #[inline]
    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        if self.may_meet_a_body(start, end) {
            self.sweep_among_bodies(hull, start, end)
        } else {
            self.sweep_level(hull, start, end)
        }
    }

    #[inline]
    fn is_clear(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<bool, QueryError> {
        let is_clear = match self.cover_for(hull) {
            None => self.level.is_clear(hull, start, end)?,
            Some(cover) => matches!(cover.sweep(self.world, start, end)?, Sweep::Clear),
        };
        let meets_a_body = || self.near.sweep(&self.space(hull, start), widen(end) - widen(start)).is_some();
        Ok(is_clear && !(self.may_meet_a_body(start, end) && meets_a_body()))
    }

    #[inline]
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        match self.cover_for(hull) {
            _ if self.may_meet_a_body(origin, origin) && self.near.overlaps(&self.space(hull, origin)) => Ok(false),
            None => self.level.is_free(hull, origin),
            Some(cover) => Ok(cover.holder(self.world, origin)?.is_none()),
        }
    }

    #[inline]
    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.world.contents(point)
    }

    #[inline]
    fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.level.liquid(point)
    }

    #[inline]
    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        if self.cover.is_some() { Ok(None) } else { self.level.ladder(hull, origin) }
    }
}
