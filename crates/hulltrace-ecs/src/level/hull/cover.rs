//! A box of any size in a level that was compiled for four.
//!
//! A box that a hull fits into is exactly the union of some overlapping copies of that hull, so it meets just what
//! they meet. A thinner box is stood for by a lattice of points, between which only a thin spike can pass.

use crate::bounds::{Bounds, narrow, widen};
use glam::{DVec3, UVec3};
use hulltrace::Scalar;
use hulltrace::hull::{Body, Hull, Level, QueryError, World};
use hulltrace::movement::{Surface, Surroundings, Sweep};

/// The points of a lattice are at most this far apart, in units.
const POINT_SPACING: f64 = 16.0;

/// No side of a box may be longer than this, in units.
const LONGEST_SIDE: f64 = 512.0;

/// The copies of one hull that stand for a box.
pub(super) struct Cover {
    hull: Hull,
    /// The first copy's origin, from that of the box.
    first: DVec3,
    /// From one copy to the next, and how many there are, along each axis.
    spacing: DVec3,
    counts: UVec3,
}

impl Cover {
    /// For the box `size`, which is given about an origin. `None` if it is too large.
    pub(super) fn new<S: Scalar>(level: &Level<'_, S>, size: &Bounds) -> Option<Self> {
        let standing = Bounds::of(level.hull_box(Hull::Standing));
        if *size == standing && level.has_hull(Hull::Standing) {
            return Some(Self { hull: Hull::Standing, first: DVec3::ZERO, spacing: DVec3::ZERO, counts: UVec3::ONE });
        }
        let extent = Some(size.max - size.min).filter(|extent| extent.max_element() <= LONGEST_SIDE)?;
        let with = |hull: Hull| {
            let own = Bounds::of(level.hull_box(hull));
            let spare = extent - (own.max - own.min);
            let widest_gap = if hull == Hull::Point { DVec3::splat(POINT_SPACING) } else { own.max - own.min };
            let gaps = (spare / widest_gap).ceil();
            (level.has_hull(hull) && spare.min_element() >= 0.0).then(|| Self {
                hull,
                first: size.min - own.min,
                spacing: spare / gaps.max(DVec3::ONE),
                counts: gaps.as_uvec3() + 1,
            })
        };
        let boxes = [Hull::Standing, Hull::Crouched, Hull::Large].into_iter().filter_map(with);
        boxes.min_by_key(|cover| cover.counts.element_product()).or_else(|| with(Hull::Point))
    }

    /// The sweep of the box: that of the copy that is stopped first.
    #[inline(never)]
    pub(super) fn sweep<S: Scalar>(
        &self,
        world: &World<'_, S>,
        start: [S; 3],
        end: [S; 3],
    ) -> Result<Sweep<S, Surface>, QueryError> {
        let mut first = Sweep::Clear;
        let mut least = f64::INFINITY;
        for offset in self.offsets() {
            match world.sweep(self.hull, shifted(start, offset)?, shifted(end, offset)?)? {
                Sweep::Clear => {}
                Sweep::Hit { fraction, normal, surface, .. } => {
                    if fraction.into() < least {
                        least = fraction.into();
                        let end = [0, 1, 2].map(|axis| S::lerp(start[axis], end[axis], fraction));
                        first = Sweep::Hit { fraction, end, normal, surface };
                    }
                }
                inside => return Ok(inside),
            }
        }
        Ok(first)
    }

    /// What the box is inside.
    #[inline(never)]
    pub(super) fn holder<S: Scalar>(&self, world: &World<'_, S>, origin: [S; 3]) -> Result<Option<Body>, QueryError> {
        for offset in self.offsets() {
            if let Some(body) = world.test_position(self.hull, shifted(origin, offset)?)? {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }

    fn offsets(&self) -> impl Iterator<Item = DVec3> {
        let UVec3 { x, y, z } = self.counts;
        let place = move |index: u32| UVec3::new(index % x, index / x % y, index / (x * y));
        (0..x * y * z).map(move |index| self.first + self.spacing * place(index).as_dvec3())
    }
}

fn shifted<S: Scalar>(point: [S; 3], offset: DVec3) -> Result<[S; 3], QueryError> {
    narrow(widen(point) + offset).ok_or(QueryError::OutOfRange)
}
