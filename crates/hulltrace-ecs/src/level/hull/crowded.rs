//! What one mover moves among.

use super::dry::DryMap;
use crate::bounds::{Bounds, widen};
use crate::crowd::Near;
use hulltrace::hull::{Body, Contents, Hull, Ladder, QueryError, World};
use hulltrace::movement::{Surroundings, Sweep};
use hulltrace::{Aabb, Scalar};

/// The world, and the bodies near one mover.
pub(super) struct Crowded<'a, S: Scalar> {
    pub(super) world: World<'a, S>,
    pub(super) near: Near<'a>,
    pub(super) sizes: &'a [Bounds; 2],
    /// Where there is no liquid, unless brush models hold some.
    pub(super) dry: Option<&'a DryMap>,
}

impl<S: Scalar> Crowded<'_, S> {
    fn space(&self, hull: Hull, origin: [S; 3]) -> Bounds {
        self.sizes[usize::from(hull == Hull::Crouched)].moved(widen(origin))
    }
}

impl<S: Scalar> Surroundings<S> for Crowded<'_, S> {
    #[inline]
    fn is_robust(&self) -> bool {
        self.world.is_robust()
    }

    #[inline]
    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        Surroundings::hull_box(&self.world, hull)
    }

    #[inline]
    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, (Body, Option<u32>)>, QueryError> {
        if self.near.is_empty() {
            return self.world.sweep(hull, start, end);
        }
        let surface = |body| (Body::Foreign(body), None);
        self.near.sweep_with(&self.space(hull, start), start, end, surface, |end| self.world.sweep(hull, start, end))
    }

    #[inline]
    fn is_clear(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<bool, QueryError> {
        Ok(self.world.is_clear(hull, start, end)?
            && self.near.sweep(&self.space(hull, start), widen(end) - widen(start)).is_none())
    }

    #[inline]
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        Ok((self.near.is_empty() || !self.near.overlaps(&self.space(hull, origin)))
            && self.world.is_free(hull, origin)?)
    }

    #[inline]
    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.world.contents(point)
    }

    #[inline]
    fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        if self.dry.is_some_and(|map| map.is_dry(widen(point))) { Ok(Contents::EMPTY) } else { self.contents(point) }
    }

    #[inline]
    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        Surroundings::ladder(&self.world, hull, origin)
    }
}
