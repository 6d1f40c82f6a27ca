//! Lines as solids. Seen from above each is a degenerate convex outline; its walls stand on that.

use super::{BACK, BOTTOM, Contact, FRONT, Face, Overlaps, Search, TOP, Top, axial_normal};
use crate::convex::{Along, Clip};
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
                self.details_once(sectors[0].min(sectors[1]));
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
    pub(super) fn step(&mut self, outline: &Clip<S, Face>, segment: &Segment<S>, sector: u32, floor: S) {
        let top = self.query.over(floor);
        if !top.clears() {
            self.capped(outline, segment, (top, TOP), Body::Floor(sector), Top::Level(floor));
        }
    }

    /// Tries the part of a line that is above a sector's level ceiling.
    #[inline(always)]
    pub(super) fn lintel(&mut self, outline: &Clip<S, Face>, segment: &Segment<S>, sector: u32, ceiling: S) {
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

    /// Tries what a line's blocking flags or a brink put on it. A railing stands on `floor`.
    #[cfg_attr(small, inline(never))]
    pub(super) fn barrier(
        &mut self,
        outline: &Clip<S, Face>,
        segment: &Segment<S>,
        flags: u32,
        is_brink: bool,
        floor: S,
    ) -> Option<()> {
        let body = Body::Wall(segment.line);
        if is_brink || flags & !raw::Line::RAILING != 0 {
            self.heeds_barrier(outline).then(|| self.wall(outline, segment, body, Top::Endless))?
        } else if flags != 0 {
            let top = floor.plus(S::from_int(RAILING_HEIGHT));
            let mut railing = *outline;
            railing.face(self.query.over(top), TOP)?;
            self.heeds_barrier(&railing).then(|| self.wall(&railing, segment, body, Top::Level(top)))?
        } else {
            None
        }
    }

    /// Whether a barrier can stop the move. A mover that was put inside one can walk out of it.
    #[inline(always)]
    pub(super) fn heeds_barrier(&self, barrier: &Clip<S, Face>) -> bool {
        self.world.overlaps == Overlaps::Count || !barrier.starts_inside()
    }
}

/// Completes a contact with a solid on a line. A floor or a ceiling that is met from the side is a wall.
#[inline(always)]
pub(super) fn on_line<S: Scalar>(contact: Contact<S>, line: u32, normal: [S::Unit; 3]) -> Contact<S> {
    match contact.body {
        _ if normal[2] != S::Unit::ZERO => Contact { normal, ..contact },
        Body::Floor(_) | Body::Ceiling(_) => Contact { normal, line, body: Body::Wall(line), ..contact },
        _ => Contact { normal, line, ..contact },
    }
}
