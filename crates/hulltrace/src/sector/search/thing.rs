//! Things as solids.

use super::{BOTTOM, Contact, Deferral, Overlaps, Search, TOP, Top, axial_normal};
use crate::convex::{Clip, Outlines};
use crate::motion::Sweep;
use crate::scalar::{Number, Scalar};
use crate::sector::grid::Area;
use crate::sector::raw::NONE;
use crate::sector::{Body, Query, Thing, ThingId, World};

impl<S: Scalar> World<'_, S> {
    /// What a search would find, except that a start inside a shape and nothing else has no true depth or normal.
    #[inline(never)]
    pub(in crate::sector) fn contact_among_shapes(&self, query: &Query<S>) -> Option<Contact<S>> {
        let mut search = Search { deferral: Deferral::Allowed, ..Search::new(self, query) };
        search.walk();
        let Deferral::Of(id) = search.deferral else { return search.found };
        if search.found.is_some_and(|found| found.depth.is_some()) {
            search = Search::new(self, query);
            search.walk();
            return search.found;
        }
        Some(Contact::inside(Body::Thing(id)))
    }
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Tries the things that may touch a rectangle, but for the large ones.
    #[inline(always)]
    pub(super) fn things_in(&mut self, area: &Area) {
        let world = self.world;
        world.things.without_large().all_in(area, &world.filter, &mut |id, thing| {
            self.thing(id, thing);
            true
        });
    }

    /// Tries the things that are too large to be listed by their cells.
    #[inline(never)]
    pub(super) fn large_things(&mut self) {
        let world = self.world;
        for (id, thing) in world.things.of(None).filter(|(id, thing)| world.filter.sees(*id, thing.tags)) {
            self.thing(id, thing);
        }
    }

    /// Tries a thing that the filter sees.
    #[inline(always)]
    pub(super) fn thing(&mut self, id: ThingId, thing: &Thing<S>) {
        let [low, high] = thing.corners();
        if !self.extent.avoids(low, high) {
            self.near_thing(id, thing, low, high);
        }
    }

    #[inline(never)]
    fn near_thing(&mut self, id: ThingId, thing: &Thing<S>, low: [S; 2], high: [S; 2]) -> Option<()> {
        if let (Some(shapes), Some(shape)) = (self.world.shapes, thing.shape) {
            return self.shape(id, shapes, shape);
        }
        let mut clip = Clip::new();
        for axis in 0..2 {
            self.query.bound(&mut clip, axis, low[axis], high[axis])?;
        }
        clip.is_open()?;
        clip.face(self.query.over(thing.top()), TOP)?;
        clip.face(self.query.under(thing.origin[2]), BOTTOM)?;
        let (contact, face) = Self::meet(&clip, Body::Thing(id), Top::Level(thing.top()))?;
        self.keep(Contact { normal: axial_normal::<S>(face), ..contact });
        Some(())
    }

    #[inline(never)]
    fn shape(&mut self, id: ThingId, shapes: &dyn Outlines<S>, shape: u32) -> Option<()> {
        let mover = self.query.size.aabb();
        let start = self.query.start;
        let (time, depth, normal) = match shapes.sweep(shape, &mover, start, self.query.end) {
            Sweep::Clear => return None,
            Sweep::Hit { fraction, normal, .. } => (fraction, None, normal),
            // The way out is costly to find, so only where it is wanted.
            Sweep::StartSolid { .. } if self.world.overlaps != Overlaps::Count => return None,
            Sweep::StartSolid { .. } if [Deferral::Allowed, Deferral::Of(id)].contains(&self.deferral) => {
                self.deferral = Deferral::Of(id);
                return None;
            }
            Sweep::StartSolid { .. } => {
                let (normal, depth) = S::direction(shapes.push_out(shape, &mover, start).unwrap_or([S::ZERO; 3]));
                (S::Unit::ZERO, Some(depth), normal)
            }
        };
        self.keep(Contact { time, depth, plane: None, normal, body: Body::Thing(id), line: NONE, top: Top::Uneven });
        Some(())
    }
}
