//! Lines beside a slope or a slab. The solids on such a line can have a sloping top or underside.

use super::surface::Surface;
use super::wall::{Segment, on_line};
use super::{BEVEL, BOTTOM, Face, Search, TOP, Top};
use crate::convex::{Along, Clip};
use crate::scalar::{Number, Scalar};
use crate::sector::Body;
use crate::sector::raw::{self, pair};

/// The planes so far of one solid on a line.
struct Edge<S: Scalar> {
    clip: Clip<S, Face>,
    /// The normal of the plane that the clip holds, if that is a bevel.
    bevel: [S::Unit; 3],
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Tries every solid on a line that is beside a slope or a slab.
    #[inline(never)]
    pub(super) fn detailed_line(&mut self, segment: &Segment<S>, sectors: [u32; 2], flags: u32) -> Option<()> {
        let outline = &self.query.outline(segment, false)?;
        for sector in sectors {
            if self.world.level.parts.is_plain(sector) {
                let [floor, ceiling] = pair(*self.world.heights.get(sector as usize)?);
                self.step(outline, segment, sector, floor);
                self.lintel(outline, segment, sector, ceiling);
            } else {
                self.detailed_side(outline, segment, sector);
            }
        }
        let flags = flags & !raw::Line::DETAILED;
        let has_railing = flags & raw::Line::RAILING != 0;
        if !(has_railing || self.heeds_barrier(outline)) {
            return None;
        }
        let is_brink = self.world.brink.is_some_and(|brink| self.is_brink(segment, sectors, brink));
        let floor = if has_railing { self.highest_floor(segment, sectors)? } else { S::ZERO };
        self.barrier(outline, segment, flags, is_brink, floor)
    }

    /// Tries the floor, the ceiling and the slabs of a sector on one side of a line.
    #[inline(never)]
    fn detailed_side(&mut self, outline: &Clip<S, Face>, segment: &Segment<S>, sector: u32) -> Option<()> {
        let world = self.world;
        match &world.surface(sector, 0)? {
            &Surface::Level(floor) => self.step(outline, segment, sector, floor),
            floor => _ = self.edge(outline, segment, None, Some(floor), Body::Floor(sector)),
        }
        match &world.surface(sector, 1)? {
            &Surface::Level(ceiling) => self.lintel(outline, segment, sector, ceiling),
            ceiling => _ = self.edge(outline, segment, Some(ceiling), None, Body::Ceiling(sector)),
        }
        for (control, bottom, top) in world.slabs(sector, self.heights()) {
            self.edge(outline, segment, Some(&bottom), Some(&top), Body::Slab(control));
        }
        self.details_once(sector);
        Some(())
    }

    /// The greatest height that the floor on either side has along a line.
    #[inline(never)]
    fn highest_floor(&self, segment: &Segment<S>, sectors: [u32; 2]) -> Option<S> {
        let floors = [self.world.surface(sectors[0], 0)?, self.world.surface(sectors[1], 0)?];
        floors.iter().flat_map(|floor| segment.ends.map(|end| floor.height_at(end))).reduce(S::at_least)
    }

    /// Whether the ground on either side of a line is too far down to walk onto.
    #[inline(never)]
    fn is_brink(&self, segment: &Segment<S>, sectors: [u32; 2], [lowest, highest]: [S; 2]) -> bool {
        // The point of the line's bounds that is nearest to the mover.
        let [a, b] = segment.ends;
        let nearest =
            |axis: usize| self.query.start[axis].at_least(a[axis].at_most(b[axis])).at_most(a[axis].at_least(b[axis]));
        let point = [nearest(0), nearest(1)];
        sectors.iter().any(|&sector| {
            let tops = || self.world.slabs(sector, [lowest, highest]).map(|(_, _, top)| top.height_at(point));
            self.world.surface(sector, 0).is_some_and(|floor| floor.height_at(point) < lowest)
                && !tops().any(|top| lowest <= top && top <= highest)
        })
    }

    /// Tries the part of a line that is between two surfaces.
    #[inline(never)]
    fn edge(
        &mut self,
        outline: &Clip<S, Face>,
        segment: &Segment<S>,
        bottom: Option<&Surface<S>>,
        top: Option<&Surface<S>>,
        body: Body,
    ) -> Option<()> {
        let mut edge = Edge { clip: *outline, bevel: [S::Unit::ZERO; 3] };
        let mut reaches = Top::Endless;
        if let Some(top) = top {
            let heights @ [first, second] = [top.height_at(segment.ends[0]), top.height_at(segment.ends[1])];
            edge.clip.face(self.query.over(first.at_least(second)), TOP)?;
            reaches = Top::Level(first);
            if first != second {
                reaches = Top::Uneven;
                self.add_bevels(&mut edge, segment, heights, TOP)?;
            }
        }
        if let Some(bottom) = bottom {
            let heights @ [first, second] = [bottom.height_at(segment.ends[0]), bottom.height_at(segment.ends[1])];
            edge.clip.face(self.query.under(first.at_most(second)), BOTTOM)?;
            if first != second {
                self.add_bevels(&mut edge, segment, heights, BOTTOM)?;
            }
        }
        let (contact, face) = Self::meet(&edge.clip, body, reaches)?;
        let normal = if face < BEVEL { segment.normal_of(face) } else { edge.bevel };
        self.keep(on_line(contact, segment.line, normal));
        Some(())
    }

    /// A sloping edge can meet an edge of the box, across the plane that holds both. This adds those planes for the
    /// [`TOP`] or the [`BOTTOM`] of a solid, which has these heights at the ends of its line.
    #[inline(never)]
    fn add_bevels(&self, edge: &mut Edge<S>, segment: &Segment<S>, [first, second]: [S; 2], side: Face) -> Option<()> {
        let query = self.query;
        let [a, b] = segment.ends;
        for axis in 0..2 {
            let run = b[axis].minus(a[axis]);
            if run == S::ZERO {
                continue;
            }
            let is_forward = (run > S::ZERO) == (side == TOP);
            let (run, fall) = if is_forward { (run, first.minus(second)) } else { (-run, second.minus(first)) };
            let normal = S::direction(if axis == 0 { [fall, S::ZERO, run] } else { [S::ZERO, fall, run] }).0;

            // The normal lies in the plane of this axis and z.
            let lean = [normal[axis], normal[2]];
            let across = if lean[0] < S::Unit::ZERO { query.size.radius } else { -query.size.radius };
            let up = if lean[1] < S::Unit::ZERO { query.size.height } else { S::ZERO };
            let plane = Along {
                from: S::flat_dot([query.start[axis], query.start[2]], lean),
                to: S::flat_dot([query.end[axis], query.end[2]], lean),
                dist: S::flat_dot([a[axis], first], lean).minus(S::flat_dot([across, up], lean)),
            };
            let face = BEVEL + 2 * (side - TOP) + axis as Face;
            edge.clip.face(plane, face)?;
            if edge.clip.tag() == face {
                edge.bevel = normal;
            }
        }
        Some(())
    }
}
