//! The mesh of a Doom level: floors and ceilings, the walls that stand on its lines, and its polyobjects and things.

use super::{Face, Material, Mesh, Source, floor_plan};
use crate::{Error, polygon, widen};
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::sector::raw::{self, Action, run};
use hulltrace::sector::{Body, Class, Line, Part, Thing, ThingId, World};
use hulltrace_maps::SectorMap;
use std::collections::HashSet;

/// How far a railing rises above the higher floor.
const RAILING_HEIGHT: f64 = 32.0;

/// A lower wall is only the rounding of two slopes that meet.
const LEAST_STEP: f64 = 1.0 / 128.0;

/// Something in a Doom level that can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// A sector's floor or ceiling.
    Plane(u32, Part),
    /// The polyobject with this index.
    Polyobject(u32),
    /// A thing.
    Thing(ThingId),
}

/// A height at each point of the map.
#[derive(Clone, Copy)]
struct Surface {
    /// The rise for each unit east and north.
    gradient: DVec2,
    at_origin: f64,
    anchor: Option<Anchor>,
}

impl Surface {
    fn level(height: f64, anchor: Option<Anchor>) -> Self {
        Self { gradient: DVec2::ZERO, at_origin: height, anchor }
    }

    fn over(&self, point: DVec2) -> DVec3 {
        point.extend(self.at_origin + self.gradient.dot(point))
    }

    /// How far above it a point is.
    fn rise(&self, point: DVec3) -> f64 {
        point.z - self.over(point.truncate()).z
    }
}

/// A bottom and a top.
type Span = [Surface; 2];

impl Mesh {
    /// The solids of a Doom level as they stand: floors, ceilings, walls, 3D floors, polyobjects and things, and the
    /// lines that stop a player by their flags. Unlike a hull, it is not grown by any box.
    pub fn of_sectors<S: Scalar>(map: &SectorMap<S>) -> Result<Self, Error> {
        Builder { map, world: map.world(), is_rigged: false, moving: HashSet::new(), mesh: Self::default() }.build()
    }

    /// The same for a renderer that moves each corner with its [`Face::anchor`]. It has every face that a door or a
    /// lift can bare, even one that has no height yet.
    #[doc(hidden)]
    pub fn rigged<S: Scalar>(map: &SectorMap<S>) -> Result<Self, Error> {
        let moving = map.level().parts().actions.iter().filter_map(|action| match action.kind.get() {
            Action::FLOOR => Some(Anchor::Plane(action.target.get(), Part::Floor)),
            Action::CEILING => Some(Anchor::Plane(action.target.get(), Part::Ceiling)),
            _ => None,
        });
        Builder { map, world: map.world(), is_rigged: true, moving: moving.collect(), mesh: Self::default() }.build()
    }
}

struct Builder<'a, S: Scalar> {
    map: &'a SectorMap<S>,
    world: World<'a, S>,
    is_rigged: bool,
    /// The floors and ceilings whose faces are rigged.
    moving: HashSet<Anchor>,
    mesh: Mesh,
}

fn flat<S: Scalar>([x, y]: [S; 2]) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

impl<S: Scalar> Builder<'_, S> {
    fn build(mut self) -> Result<Mesh, Error> {
        let map = self.map;
        let level = map.level();
        floor_plan::areas(level, &mut |sector, area| self.add_area(sector, area))?;
        for number in 0..level.line_count() as u32 {
            let Some(line) = level.line(number) else { continue };
            let [first, second] = line.ends.map(flat);
            for (own, other, ends) in
                [(line.front, line.back, [first, second]), (line.back, line.front, [second, first])]
            {
                own.map_or(Ok(()), |own| self.add_side(number, &line, ends, own, other))?;
            }
        }
        (0..level.polyobject_count() as u32).try_for_each(|index| self.add_polyobject(index))?;
        map.things().iter().try_for_each(|(id, thing)| self.add_thing(id, thing))?;
        Ok(self.mesh)
    }

    fn surface(&self, sector: u32, part: Part) -> Surface {
        let parts = self.map.level().parts();
        let record = &parts.sectors[sector as usize];
        let anchor = Some(Anchor::Plane(sector, part)).filter(|anchor| self.moving.contains(anchor));
        let normal = parts
            .slopes
            .get(record.slopes[part as usize].get() as usize)
            .map_or(DVec3::Z, |slope| widen(slope.normal.map(raw::number::<S::Unit>)));
        let gradient = -normal.truncate() / normal.z;
        // Far from its sector a slope may leave the range of heights, so it is measured within the sector's bounds.
        let [low, high] = record.bounds.map(|corner| DVec2::from(corner.map(|word| f64::from(word.signed()))));
        let limit = f64::from(S::RANGE - 1);
        let middle = low.midpoint(high).to_array().map(|at| S::from_f64(at.clamp(-limit, limit)).unwrap_or_default());
        let height: f64 = self.world.height(sector, part, middle).unwrap_or_default().into();
        Surface { gradient, at_origin: height - gradient.dot(flat(middle)), anchor }
    }

    fn room(&self, sector: u32) -> Span {
        [Part::Floor, Part::Ceiling].map(|part| self.surface(sector, part))
    }

    /// The control sector and the span of each solid 3D floor in a sector.
    fn slabs(&self, sector: u32) -> Vec<(u32, Span)> {
        let parts = self.map.level().parts();
        let slabs = run(parts.slabs, parts.sectors[sector as usize].slabs).unwrap_or_default();
        let span = |slab: &raw::Slab| slab.planes().map(|plane| self.room(slab.control.get())[plane]);
        slabs.iter().filter(|slab| slab.stops(0)).map(|slab| (slab.control.get(), span(slab))).collect()
    }

    /// Adds the floor, the ceiling and the 3D floors over a part of a sector.
    fn add_area(&mut self, sector: u32, area: &[DVec3]) -> Result<(), Error> {
        let room @ [floor, ceiling] = self.room(sector);
        let mut layers = vec![(floor, true, Body::Floor(sector)), (ceiling, false, Body::Ceiling(sector))];
        for (control, [bottom, top]) in self.slabs(sector) {
            if bottom.rise(top.over(area[0].truncate())) >= 0.0 {
                layers.extend([(top, true, Body::Slab(control)), (bottom, false, Body::Slab(control))]);
            }
        }
        let stands_still = floor.anchor.is_none() && ceiling.anchor.is_none();
        for (surface, faces_up, body) in layers {
            let mut corners = Vec::from_iter(area.iter().map(|corner| surface.over(corner.truncate())));
            if stands_still && surface.anchor.is_none() {
                corners = between(corners, &room);
                // A floor that is pressed against the ceiling, as under a shut door, has no room in front of it.
                let room_ahead = |&corner: &DVec3| if faces_up { -ceiling.rise(corner) } else { floor.rise(corner) };
                if corners.iter().map(room_ahead).all(|height| height <= polygon::ON_PLANE) {
                    continue;
                }
            }
            self.add_cap(corners, &surface, faces_up, Material::Solid, body)?;
        }
        Ok(())
    }

    /// Adds a polygon that lies in a surface, and runs anticlockwise as seen from above.
    fn add_cap(
        &mut self,
        mut corners: Vec<DVec3>,
        surface: &Surface,
        faces_up: bool,
        material: Material,
        body: Body,
    ) -> Result<(), Error> {
        let mut normal = (-surface.gradient).extend(1.0).normalize();
        if !faces_up {
            corners.reverse();
            normal = -normal;
        }
        let anchors = surface.anchor.map_or(Vec::new(), |anchor| vec![Some(anchor); corners.len()]);
        self.mesh.add(Face { anchors, ..Face::new(corners, normal, material, Source::Sector(body)) })
    }

    /// Adds what is seen of a line from the sector `own`, which lies to the right of `ends`.
    fn add_side(
        &mut self,
        number: u32,
        line: &Line<S>,
        ends: [DVec2; 2],
        own: u32,
        other: Option<u32>,
    ) -> Result<(), Error> {
        let room @ [floor, ceiling] = self.room(own);
        let wall = Body::Wall(number);
        let Some(other) = other else { return self.add_wall(ends, room, &room, Material::Solid, wall) };
        let [other_floor, other_ceiling] = self.room(other);
        if other != own {
            self.add_wall(ends, [floor, other_floor], &room, Material::Solid, wall)?;
            self.add_wall(ends, [other_ceiling, ceiling], &room, Material::Solid, wall)?;
        }
        let own_slabs = self.slabs(own);
        for (control, span) in self.slabs(other) {
            if own_slabs.iter().all(|own| own.0 != control) {
                self.add_wall(ends, span, &room, Material::Solid, Body::Slab(control))?;
            }
        }
        let middle = ends[0].midpoint(ends[1]);
        let sill = if floor.rise(other_floor.over(middle)) > 0.0 { other_floor } else { floor };
        let lintel = if ceiling.rise(other_ceiling.over(middle)) < 0.0 { other_ceiling } else { ceiling };
        let flags = self.map.level().parts().lines[number as usize].flags.get();
        if line.blocks(Class::Player) {
            self.add_wall(ends, [sill, lintel], &room, Material::Barrier, wall)?;
        } else if flags & raw::Line::RAILING != 0 {
            let rail = Surface { at_origin: sill.at_origin + RAILING_HEIGHT, ..sill };
            self.add_wall(ends, [sill, rail], &room, Material::Barrier, wall)?;
        }
        Ok(())
    }

    /// Adds an upright face over `span`, which looks to the right of `ends`. Unless it moves, it is cut to `room`.
    fn add_wall(
        &mut self,
        ends: [DVec2; 2],
        span: Span,
        room: &Span,
        material: Material,
        body: Body,
    ) -> Result<(), Error> {
        let [first, second] = ends;
        let [bottom, top] = span;
        let mut corners = vec![bottom.over(first), bottom.over(second), top.over(second), top.over(first)];
        let mut anchors = vec![bottom.anchor, bottom.anchor, top.anchor, top.anchor];
        if anchors.iter().all(Option::is_none) {
            if ends.iter().all(|&end| bottom.rise(top.over(end)) < LEAST_STEP) {
                return Ok(());
            }
            anchors.clear();
            let [low, high] = polygon::bounds(&corners);
            let upright = vec![first.extend(low.z), second.extend(low.z), second.extend(high.z), first.extend(high.z)];
            corners = between(upright, &span);
            if room.iter().all(|surface| surface.anchor.is_none()) {
                corners = between(corners, room);
            }
        }
        let normal = -(second - first).perp().normalize_or_zero().extend(0.0);
        self.mesh.add(Face { anchors, creases: u64::MAX, ..Face::new(corners, normal, material, Source::Sector(body)) })
    }

    fn add_polyobject(&mut self, index: u32) -> Result<(), Error> {
        let Some(pose) = self.world.pose(index) else { return Ok(()) };
        let outline = Vec::from_iter(self.world.outline(index).map(|(_, ends)| ends));
        let anchor = self.is_rigged.then_some(Anchor::Polyobject(index));
        let body = Body::Polyobject(index);
        // Most reach from any depth to any height, and are drawn as tall as the rooms that they stand in.
        let mut heights = Vec::new();
        for &point in outline.as_flattened().iter().chain([&pose.origin]) {
            let rooms = self.map.level().sector_at(point).map(|sector| self.room(sector));
            heights.extend(rooms.into_iter().flatten().map(|surface| surface.over(flat(point))));
        }
        let [lowest, highest] = polygon::bounds(&heights).map(|corner| corner.z);
        let [bottom, top]: [f64; 2] = [pose.bottom.into(), pose.top.into()];
        let span = [bottom.max(lowest), top.min(highest)].map(|height| Surface::level(height, anchor));
        if span[0].at_origin >= span[1].at_origin {
            return Ok(());
        }
        let outline = Vec::from_iter(outline.into_iter().map(|ends| ends.map(flat)));
        let is_closed = self.map.level().parts().polyobjects[index as usize].closed.get() != 0;
        for &[first, second] in &outline {
            self.add_wall([first, second], span, &span, Material::Entity, body)?;
            if !is_closed {
                self.add_wall([second, first], span, &span, Material::Entity, body)?;
            }
        }
        for (surface, faces_up, is_bare) in [(span[0], false, bottom > lowest), (span[1], true, top < highest)] {
            if is_closed && is_bare {
                for strip in floor_plan::enclosed(&outline) {
                    let corners = strip.map(|corner| surface.over(corner)).to_vec();
                    self.add_cap(corners, &surface, faces_up, Material::Entity, body)?;
                }
            }
        }
        Ok(())
    }

    fn add_thing(&mut self, id: ThingId, thing: &Thing<S>) -> Result<(), Error> {
        let feet = widen(thing.origin());
        let [radius, height]: [f64; 2] = [thing.size().radius.into(), thing.size().height.into()];
        let anchor = self.is_rigged.then_some(Anchor::Thing(id));
        let span = [feet.z, feet.z + height].map(|height| Surface::level(height, anchor));
        let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let square = square.map(|corner| feet.truncate() + DVec2::from(corner) * radius);
        for side in 0..4 {
            self.add_wall([square[side], square[(side + 1) % 4]], span, &span, Material::Entity, Body::Thing(id))?;
        }
        for (surface, faces_up) in [(span[0], false), (span[1], true)] {
            let corners = square.map(|corner| surface.over(corner)).to_vec();
            self.add_cap(corners, &surface, faces_up, Material::Entity, Body::Thing(id))?;
        }
        Ok(())
    }
}

/// The part of a polygon within a span.
fn between(corners: Vec<DVec3>, [bottom, top]: &Span) -> Vec<DVec3> {
    polygon::clipped(polygon::clipped(corners, |point| -bottom.rise(point)), |point| top.rise(point))
}
