//! Floors, ceilings and slabs away from their edges.
//!
//! Each is a half-space, or the space between two, that counts only over its own sector. Where the box overhangs
//! the sector, the solids on the sector's lines take over.

use super::{BOTTOM, Contact, Search, TOP, Top, axial_normal};
use crate::convex::{Along, Cast, Clip};
use crate::geometry::{Plane, each};
use crate::records::vector;
use crate::scalar::{Number, Scalar};
use crate::sector::raw::{NONE, Parts, Sector, Slab, SlabBounds, number, pair, run};
use crate::sector::{Body, Query, World};
use core::ops::Range;

/// A floor or a ceiling, as it is now.
#[derive(Clone, Copy)]
pub(in crate::sector) enum Surface<S: Scalar> {
    Level(S),
    /// The normal points up.
    Sloped(Plane<S>),
}

impl<S: Scalar> Surface<S> {
    /// Always in range.
    pub(in crate::sector) fn height_at(&self, point: [S; 2]) -> S {
        match *self {
            Self::Level(height) => height,
            Self::Sloped(Plane { normal: [x, y, z], dist }) => {
                let limit = endless::<S>();
                dist.minus(S::flat_dot(point, [x, y])).over(z).at_most(limit).at_least(-limit)
            }
        }
    }
}

/// The greatest whole height in range.
pub(in crate::sector) fn endless<S: Scalar>() -> S {
    let half = S::from_int((S::RANGE / 2 - 1) as i16);
    half + half + S::ONE
}

impl Parts<'_> {
    #[inline(always)]
    pub(in crate::sector) fn has_details(&self) -> bool {
        !(self.slopes.is_empty() && self.slabs.is_empty())
    }

    /// Whether a sector has no slope and no slab.
    #[inline(always)]
    pub(in crate::sector) fn is_plain(&self, sector: u32) -> bool {
        let is_plain = |own: &Sector| own.slopes[0].get() & own.slopes[1].get() == NONE && own.slabs[1].get() == 0;
        !self.has_details() || self.sectors.get(sector as usize).is_some_and(is_plain)
    }
}

impl<S: Scalar> World<'_, S> {
    /// A sector's floor, for `part` 0, or its ceiling.
    pub(in crate::sector) fn surface(&self, sector: u32, part: usize) -> Option<Surface<S>> {
        let parts = &self.level.parts;
        let height: S = number(*self.heights.get(sector as usize)?.get(part)?);
        let slope = parts.slopes.get(parts.sectors.get(sector as usize)?.slopes.get(part)?.get() as usize);
        Some(slope.map_or(Surface::Level(height), |slope| {
            let normal = vector(slope.normal);
            Surface::Sloped(Plane { normal, dist: number::<S>(slope.dist).plus(height.scaled(normal[2])) })
        }))
    }

    /// The control sector, underside and top of each slab in a sector that stops the filter's class. Those that
    /// keep clear of all between two `heights` may be left out.
    pub(super) fn slabs(&self, sector: u32, heights: [S; 2]) -> impl Iterator<Item = (u32, Surface<S>, Surface<S>)> {
        self.slab_records(sector, heights)
            .unwrap_or_default()
            .iter()
            .filter(|slab| slab.stops(self.filter.flags))
            .filter_map(|slab| {
                let control = slab.control.get();
                let [bottom, top] = slab.planes();
                match (self.surface(control, bottom)?, self.surface(control, top)?) {
                    (Surface::Level(bottom), Surface::Level(top)) if bottom > top => None,
                    (bottom, top) => Some((control, bottom, top)),
                }
            })
    }

    #[inline(always)]
    fn slab_records(&self, sector: u32, heights: [S; 2]) -> Option<&[Slab]> {
        let own = self.level.parts.sectors.get(sector as usize)?.slabs;
        let slabs = run(self.level.parts.slabs, own)?;
        if self.slab_bounds.is_empty() { Some(slabs) } else { slabs.get(between(run(self.slab_bounds, own)?, heights)) }
    }
}

/// The places of those of a sector's slabs that may come near the space between two heights.
#[inline(never)]
fn between<S: Scalar>(bounds: &[SlabBounds], [low, high]: [S; 2]) -> Range<usize> {
    /// Covers rounding to whole units, and the guard.
    const MARGIN: i32 = 2;
    let first = bounds.partition_point(|slab| slab.highest < low.whole() - MARGIN);
    first..bounds.partition_point(|slab| slab.lowest <= high.whole() + MARGIN)
}

impl<S: Scalar> Search<'_, '_, S> {
    /// The lowest and the highest that the box reaches on its move.
    #[inline(always)]
    pub(super) fn heights(&self) -> [S; 2] {
        let Query { start, end, size } = self.query;
        [start[2].at_most(end[2]), start[2].at_least(end[2]).plus(size.height)]
    }

    /// Tries a sector's floor and ceiling, if they are level: for a start inside them, for a hit, or for both.
    #[inline(always)]
    pub(super) fn level_surfaces(&mut self, sector: u32, inside: bool, hit: bool) {
        let Some(&heights) = self.world.heights.get(sector as usize) else { return };
        let [floor, ceiling] = pair(heights);
        for (part, plane) in [self.query.over(floor), self.query.under(ceiling)].into_iter().enumerate() {
            if !plane.clears() {
                self.level_surface(sector, part, plane, [inside, hit]);
            }
        }
    }

    #[inline(never)]
    fn level_surface(&mut self, sector: u32, part: usize, plane: Along<S>, [inside, hit]: [bool; 2]) -> Option<()> {
        let parts = &self.world.level.parts;
        if parts.has_details() && parts.sectors.get(sector as usize)?.slopes.get(part)?.get() != NONE {
            return None;
        }
        let (body, face) = if part == 0 { (Body::Floor(sector), TOP) } else { (Body::Ceiling(sector), BOTTOM) };
        let mut clip = Clip::new();
        clip.face(plane, ())?;
        let (contact, ()) = Self::meet(&clip, body, Top::Endless)?;
        if if contact.depth.is_some() { inside } else { hit } {
            self.keep(Contact { normal: axial_normal::<S>(face), ..contact });
        }
        Some(())
    }

    /// Tries a sector's slopes and slabs, unless it is known to have been done. Each of its lines asks for that.
    #[inline(always)]
    pub(super) fn details_once(&mut self, sector: u32) {
        let place = sector as usize % self.detailed.len();
        if self.detailed[place] != sector {
            self.details(sector);
        }
    }

    /// Tries a sector's slopes and slabs.
    #[inline(never)]
    pub(super) fn details(&mut self, sector: u32) {
        self.detailed[sector as usize % self.detailed.len()] = sector;
        let world = self.world;
        if let floor @ Some(Surface::Sloped(_)) = world.surface(sector, 0) {
            self.layer(sector, None, floor, Body::Floor(sector));
        }
        if let ceiling @ Some(Surface::Sloped(_)) = world.surface(sector, 1) {
            self.layer(sector, ceiling, None, Body::Ceiling(sector));
        }
        for (control, bottom, top) in world.slabs(sector, self.heights()) {
            self.layer(sector, Some(bottom), Some(top), Body::Slab(control));
        }
    }

    /// The space between two surfaces, which counts if the box's corner meets it within `sector`.
    fn layer(&mut self, sector: u32, bottom: Option<Surface<S>>, top: Option<Surface<S>>, body: Body) -> Option<()> {
        let cast = Cast { mover: self.query.size.aabb(), start: self.query.start, end: self.query.end };
        let mut clip = Clip::new();
        for (surface, face) in [(top, TOP), (bottom, BOTTOM)] {
            let (plane, normal) = match surface {
                None => continue,
                Some(Surface::Level(height)) if face == TOP => (self.query.over(height), axial_normal::<S>(face)),
                Some(Surface::Level(height)) => (self.query.under(height), axial_normal::<S>(face)),
                Some(Surface::Sloped(plane)) if face == TOP => (cast.along(&plane), plane.normal),
                Some(Surface::Sloped(Plane { normal, dist })) => {
                    let normal = each(|axis| S::Unit::ZERO - normal[axis]);
                    (cast.along(&Plane { normal, dist: S::ZERO.minus(dist) }), normal)
                }
            };
            clip.face(plane, normal)?;
        }
        let (contact, normal) = Self::meet(&clip, body, Top::Uneven)?;
        if self.found.as_ref().is_some_and(|found| found.time < contact.time) {
            return None;
        }

        let is_over_sector = |time| {
            let middle = self.point_at(time);
            let radius = self.query.size.radius;
            let corner = |axis: usize| match normal[axis] {
                lean if lean > S::Unit::ZERO => middle[axis].minus(radius),
                lean if lean < S::Unit::ZERO => middle[axis].plus(radius),
                _ => middle[axis],
            };
            self.world.level.sector_at([corner(0), corner(1)]) == Some(sector)
        };
        // A mover on a floor that meets a slope's foot is within the slope's guard before it is over the slope.
        let Along { from, to, dist } = clip.plane();
        let sunk = || S::reaching(from, to, dist.minus(S::TOUCH), S::ZERO);
        if is_over_sector(contact.time) || (contact.depth.is_none() && is_over_sector(sunk())) {
            self.keep(Contact { normal, ..contact });
        }
        Some(())
    }
}
