//! Lines as solids. Seen from above each is a degenerate convex outline; its walls stand on that.

use super::surface::Surface;
use super::{BACK, BEVEL, BOTTOM, Contact, FRONT, Face, Overlaps, Search, TOP, Top, axial_normal};
use crate::convex::{Along, Cast, Clip};
use crate::geometry::Plane;
use crate::scalar::{Number, Scalar};
use crate::sector::Body;
use crate::sector::raw::{self, NONE, number, pair};

/// How far a railing rises above the higher floor.
const RAILING_HEIGHT: i16 = 32;

/// A line, in world space.
#[derive(Clone, Copy)]
pub(in crate::sector) struct Segment<S: Scalar> {
    pub(in crate::sector) line: u32,
    pub(in crate::sector) ends: [[S; 2]; 2],
    pub(super) normal: [S::Unit; 2],
    pub(super) dist: S,
}

impl<S: Scalar> Segment<S> {
    #[inline(always)]
    pub(super) fn of(line: u32, record: &raw::Line) -> Self {
        let ends = [pair(record.ends[0]), pair(record.ends[1])];
        Self { line, ends, normal: pair(record.normal), dist: number(record.dist) }
    }

    /// How far a square's corner lies from its middle, along the normal.
    #[inline(always)]
    pub(super) fn reach(&self, radius: S) -> S {
        S::flat_dot([radius; 2], [self.normal[0].magnitude(), self.normal[1].magnitude()])
    }

    #[inline(always)]
    pub(super) fn normal_of(&self, face: Face) -> [S::Unit; 3] {
        let [x, y] = self.normal;
        match face {
            FRONT => [x, y, S::Unit::ZERO],
            // Subtracting gives no negative zero.
            BACK => [S::Unit::ZERO - x, S::Unit::ZERO - y, S::Unit::ZERO],
            _ => axial_normal::<S>(face),
        }
    }
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Tries every solid that stands on a line.
    #[inline(never)]
    pub(super) fn line(&mut self, line: u32) -> Option<()> {
        let world = self.world;
        let record = world.level.parts.lines.get(line as usize)?;
        let segment = Segment::<S>::of(line, record);
        let sectors = [record.sectors[0].get(), record.sectors[1].get()];
        let (Some(&front), Some(&back)) =
            (world.heights.get(sectors[0] as usize), world.heights.get(sectors[1] as usize))
        else {
            // A box whose middle is outside the map is pushed back in.
            let outline = self.query.outline(&segment, self.in_void && sectors[0] != NONE)?;
            if record.flags.get() & raw::Line::DETAILED != 0 {
                self.details(sectors[0].min(sectors[1]));
            }
            return self.wall(&outline, &segment, Body::Wall(line), Top::Endless);
        };
        let flags = record.flags.get() & (world.filter.flags | raw::Line::DETAILED);
        if flags & raw::Line::DETAILED != 0 {
            return self.detailed_line(&segment, sectors, flags);
        }
        let (front, back): ([S; 2], [S; 2]) = (pair(front), pair(back));
        if flags != 0 || world.brink.is_some() || world.focus.is_some() {
            return self.unusual_line(&segment, sectors, [front, back], flags);
        }

        let (floor, ceiling) = (front[0].at_least(back[0]), front[1].at_most(back[1]));
        let is_shut = floor >= ceiling;
        if self.query.over(floor).clears() & self.query.under(ceiling).clears() & !is_shut {
            return None;
        }
        let outline = self.query.outline(&segment, false)?;
        if is_shut {
            return self.wall(&outline, &segment, Body::Wall(line), Top::Endless);
        }
        self.step(&outline, &segment, sectors[usize::from(back[0] > front[0])], floor);
        self.lintel(&outline, &segment, sectors[usize::from(back[1] < front[1])], ceiling);
        Some(())
    }

    /// Tries the part of a line that is below a sector's level floor.
    #[inline(always)]
    fn step(&mut self, outline: &Clip<S, Face>, segment: &Segment<S>, sector: u32, floor: S) {
        let top = self.query.over(floor);
        if !top.clears() {
            self.capped(outline, segment, (top, TOP), Body::Floor(sector), Top::Level(floor));
        }
    }

    /// Tries the part of a line that is above a sector's level ceiling.
    #[inline(always)]
    fn lintel(&mut self, outline: &Clip<S, Face>, segment: &Segment<S>, sector: u32, ceiling: S) {
        let underside = self.query.under(ceiling);
        if !underside.clears() {
            self.capped(outline, segment, (underside, BOTTOM), Body::Ceiling(sector), Top::Endless);
        }
    }

    /// Tries the solid that a line's outline and one level plane enclose.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn capped(
        &mut self,
        outline: &Clip<S, Face>,
        segment: &Segment<S>,
        (cap, face): (Along<S>, Face),
        body: Body,
        top: Top<S>,
    ) -> Option<()> {
        let mut clip = *outline;
        clip.face(cap, face)?;
        self.wall(&clip, segment, body, top)
    }

    /// Keeps the contact with a solid on a line, whose top and underside belong to `body`.
    #[inline(never)]
    pub(super) fn wall(&mut self, clip: &Clip<S, Face>, segment: &Segment<S>, body: Body, top: Top<S>) -> Option<()> {
        let (contact, face) = Self::meet(clip, body, top)?;
        self.keep(on_line(contact, segment.line, segment.normal_of(face)));
        Some(())
    }

    /// A line between level sectors that may be a barrier, or on which each sector's own planes are asked for.
    #[inline(never)]
    fn unusual_line(
        &mut self,
        segment: &Segment<S>,
        sectors: [u32; 2],
        heights: [[S; 2]; 2],
        flags: u32,
    ) -> Option<()> {
        let outline = self.query.outline(segment, false)?;
        for (sector, [floor, ceiling]) in sectors.into_iter().zip(heights) {
            self.step(&outline, segment, sector, floor);
            self.lintel(&outline, segment, sector, ceiling);
        }
        let [front, back] = heights;
        let floor = front[0].at_least(back[0]);
        if floor >= front[1].at_most(back[1]) {
            self.wall(&outline, segment, Body::Wall(segment.line), Top::Endless);
        }
        let is_brink = self.world.brink.is_some_and(|[lowest, _]| front[0].at_most(back[0]) < lowest);
        self.barrier(&outline, segment, flags, is_brink, floor)
    }

    /// A line beside a slope or a slab.
    #[inline(never)]
    fn detailed_line(&mut self, segment: &Segment<S>, sectors: [u32; 2], flags: u32) -> Option<()> {
        let world = self.world;
        let outline = self.query.outline(segment, false)?;
        let mut floor = None::<S>;
        for sector in sectors {
            let (lower, upper) = (world.surface(sector, 0)?, world.surface(sector, 1)?);
            self.edge(outline, segment, None, Some(lower), Body::Floor(sector));
            self.edge(outline, segment, Some(upper), None, Body::Ceiling(sector));
            for (control, bottom, top) in world.slabs(sector, self.heights()) {
                self.edge(outline, segment, Some(bottom), Some(top), Body::Slab(control));
            }
            self.details(sector);
            if flags & raw::Line::RAILING != 0 {
                for height in segment.ends.map(|end| lower.height_at(end)) {
                    floor = Some(floor.map_or(height, |floor| floor.at_least(height)));
                }
            }
        }
        let is_brink = self.is_brink(segment, sectors);
        self.barrier(&outline, segment, flags & !raw::Line::DETAILED, is_brink, floor.unwrap_or(S::ZERO))
    }

    /// Tries what a line's blocking flags or a brink put on it. A railing stands on `floor`.
    #[cfg_attr(small, inline(never))]
    fn barrier(
        &mut self,
        outline: &Clip<S, Face>,
        segment: &Segment<S>,
        flags: u32,
        is_brink: bool,
        floor: S,
    ) -> Option<()> {
        let body = Body::Wall(segment.line);
        // A mover that was put inside a barrier can walk out of it.
        let stops = |clip: &Clip<S, Face>| self.world.overlaps == Overlaps::Count || !clip.starts_inside();
        if is_brink || flags & !raw::Line::RAILING != 0 {
            stops(outline).then(|| self.wall(outline, segment, body, Top::Endless))?
        } else if flags != 0 {
            let top = floor.plus(S::from_int(RAILING_HEIGHT));
            let mut railing = *outline;
            railing.face(self.query.over(top), TOP)?;
            stops(&railing).then(|| self.wall(&railing, segment, body, Top::Level(top)))?
        } else {
            None
        }
    }

    /// Whether the ground on either side of a line is too far down to walk onto.
    fn is_brink(&self, segment: &Segment<S>, sectors: [u32; 2]) -> bool {
        let Some([lowest, highest]) = self.world.brink else { return false };
        // The point of the line's bounds that is nearest to the mover.
        let [a, b] = segment.ends;
        let nearest =
            |axis: usize| self.query.start[axis].at_least(a[axis].at_most(b[axis])).at_most(a[axis].at_least(b[axis]));
        let point = [nearest(0), nearest(1)];
        sectors.iter().any(|&sector| {
            let mut tops = self.world.slabs(sector, [lowest, highest]).map(|(_, _, top)| top.height_at(point));
            self.world.surface(sector, 0).is_some_and(|floor| floor.height_at(point) < lowest)
                && !tops.any(|top| lowest <= top && top <= highest)
        })
    }

    /// The part of a line between two surfaces.
    fn edge(
        &mut self,
        mut clip: Clip<S, Face>,
        segment: &Segment<S>,
        bottom: Option<Surface<S>>,
        top: Option<Surface<S>>,
        body: Body,
    ) -> Option<()> {
        let mut bevels = [[S::Unit::ZERO; 3]; 4];
        let mut reaches = Top::Endless;
        let [a @ [ax, ay], b @ [bx, by]] = segment.ends;
        for (side, surface) in [top, bottom].iter().enumerate() {
            let Some(surface) = surface else { continue };
            let az = surface.height_at(a);
            let bz = surface.height_at(b);
            let is_top = side == 0;
            if is_top {
                clip.face(self.query.over(az.at_least(bz)), TOP)?;
                reaches = if az == bz { Top::Level(az) } else { Top::Uneven };
            } else {
                clip.face(self.query.under(az.at_most(bz)), BOTTOM)?;
            }
            // A sloping edge can also meet an edge of the box, across the plane that holds both.
            let cast = Cast { mover: self.query.size.aabb(), start: self.query.start, end: self.query.end };
            for (axis, run) in [bx.minus(ax), by.minus(ay)].into_iter().enumerate() {
                if az == bz || run == S::ZERO {
                    continue;
                }
                let (run, fall) = if (run > S::ZERO) == is_top { (run, az.minus(bz)) } else { (-run, bz.minus(az)) };
                let normal = S::direction(if axis == 0 { [fall, S::ZERO, run] } else { [S::ZERO, fall, run] }).0;
                let index = (2 * side + axis) % 4;
                bevels[index] = normal;
                let plane = Plane { normal, dist: S::dot([ax, ay, az], normal) };
                clip.face(cast.along(&plane), BEVEL + index as Face)?;
            }
        }
        let (contact, face) = Self::meet(&clip, body, reaches)?;
        let normal = if face < BEVEL { segment.normal_of(face) } else { bevels[face as usize % 4] };
        self.keep(on_line(contact, segment.line, normal));
        Some(())
    }
}

/// Completes a contact with a solid on a line. A floor or a ceiling that is met from the side is a wall.
#[inline(always)]
fn on_line<S: Scalar>(contact: Contact<S>, line: u32, normal: [S::Unit; 3]) -> Contact<S> {
    match contact.body {
        _ if normal[2] != S::Unit::ZERO => Contact { normal, ..contact },
        Body::Floor(_) | Body::Ceiling(_) => Contact { normal, line, body: Body::Wall(line), ..contact },
        _ => Contact { normal, line, ..contact },
    }
}
