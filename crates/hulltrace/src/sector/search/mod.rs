//! One sweep: gathers the solids near a move, gives the planes of each to a [`Clip`], and keeps the first hit.
//!
//! What is kept depends only on the solids, never on the order in which they come or on how often.

mod edge;
mod extent;
mod flat;
mod planes;
mod polyobject;
mod surface;
#[cfg(test)]
mod tests;
mod thing;
mod vicinity;
mod wall;

pub(super) use surface::endless;
pub(super) use vicinity::Vicinity;

use super::grid::{Sieve, Walk};
use super::raw::NONE;
use super::{Body, Query, ThingId, World};
use crate::convex::{Along, Clip, Meeting};
use crate::geometry::{each, lerp};
use crate::scalar::{Number, Scalar};
use extent::{Corridor, Extent};

/// Which of the solids that a move starts inside are reported. The others are passed through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlaps {
    Count,
    /// Not things or barriers, which a mover may have been put in and must be able to leave.
    OfGeometry,
    Never,
}

/// Finding how deep a box is inside a shape costs as much as a hundred sweeps. It can be put off, since it matters only
/// if the box is inside something else too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deferral {
    Never,
    Allowed,
    /// The box starts inside this thing's shape, which has been left out.
    Of(ThingId),
}

/// What a move meets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact<S: Scalar> {
    /// When it reaches the solid's guard.
    pub(super) time: S::Unit,
    /// How deep inside it starts, if it does.
    pub(super) depth: Option<S>,
    /// The plane. Without one, the time is already the fraction.
    plane: Option<Along<S>>,
    pub(super) normal: [S::Unit; 3],
    pub(super) body: Body,
    /// The line that is met from the side, or [`NONE`].
    pub(super) line: u32,
    pub(super) top: Top<S>,
}

/// How high a solid reaches, for a mover that would step onto it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Top<S> {
    Endless,
    Level(S),
    Uneven,
}

impl<S: Scalar> Contact<S> {
    /// A start inside a body, with no way out known.
    fn inside(body: Body) -> Self {
        let time = S::Unit::ZERO;
        let normal = [S::Unit::ZERO; 3];
        Self { time, depth: Some(S::ZERO), plane: None, normal, body, line: NONE, top: Top::Endless }
    }

    /// The part of the move that can be made.
    #[inline(always)]
    pub(super) fn fraction(&self) -> S::Unit {
        match self.plane {
            Some(Along { from, to, dist }) if self.time > S::Unit::ZERO => S::reaching(from, to, dist, S::SKIN),
            _ => self.time,
        }
    }

    /// The height of the feet when the box touches the plane, if that is level.
    pub(super) fn level_height(&self) -> Option<S> {
        let dist = self.plane.filter(|_| self.normal[0] == S::Unit::ZERO && self.normal[1] == S::Unit::ZERO)?.dist;
        Some(if self.normal[2] > S::Unit::ZERO { dist } else { S::ZERO.minus(dist) })
    }
}

/// Tells a solid's planes apart: an axis times two, plus one if the plane faces down it; or one of those below.
type Face = u32;
const TOP: Face = 4;
const BOTTOM: Face = 5;
/// A line's own plane, seen from its front and from its back.
const FRONT: Face = 6;
const BACK: Face = 7;
/// The first of a sloping edge's bevels.
const BEVEL: Face = 8;

#[inline(always)]
fn axial_normal<S: Scalar>(face: Face) -> [S::Unit; 3] {
    let sign = if face & 1 == 0 { S::Unit::ONE } else { -S::Unit::ONE };
    each(|axis| if axis as Face == face >> 1 { sign } else { S::Unit::ZERO })
}

pub(super) struct Search<'w, 'a, S: Scalar> {
    world: &'w World<'a, S>,
    query: &'w Query<S>,
    /// What the box covers, up to the first hit so far.
    extent: Extent<S>,
    /// Sectors whose slopes and slabs have been tried. Each has one place here, by its number.
    detailed: [u32; 4],
    /// Whether the middle of the box starts in no sector.
    in_void: bool,
    /// Whether the box may have passed into another sector.
    may_cross: bool,
    deferral: Deferral,
    pub(super) found: Option<Contact<S>>,
}

impl<'w, 'a, S: Scalar> Search<'w, 'a, S> {
    /// The query must be in range.
    #[inline(always)]
    pub(super) fn new(world: &'w World<'a, S>, query: &'w Query<S>) -> Self {
        let extent = Extent::new(query, query.end);
        Self {
            world,
            query,
            extent,
            detailed: [NONE; 4],
            in_void: false,
            may_cross: false,
            deferral: Deferral::Never,
            found: None,
        }
    }

    /// Tries the lines and things of each cell along the move, until none that is left could be hit first.
    #[inline(never)]
    pub(super) fn walk(&mut self) {
        let world = self.world;
        let Query { start, end, size } = self.query;
        let first = world.level.sector_at([start[0], start[1]]);
        self.begin(first);
        let mut walk = Walk::new([start[0], start[1]], [end[0], end[1]], size.radius);
        if world.is_near_a_pivot(&walk.area) {
            self.polyobjects(&walk.area);
        }
        let sees_things = world.sees_things();
        if sees_things && world.things.has_large() {
            self.large_things();
        }
        let corridor = (!walk.is_short).then(|| Corridor::new(self.query));
        let mut sieve = Sieve::new();
        while let Some(area) = walk.next() {
            world.level.parts.lines_in(area, &mut sieve, |line| {
                if self.may_block(line, corridor.as_ref()) {
                    self.line(line);
                }
            });
            if sees_things {
                self.things_in(&area);
            }
            if walk.goes_on()
                && let Some(found) = &self.found
            {
                walk.stop_at(self.point_at(found.time));
            }
        }
        self.finish(first);
    }

    /// Tries the slopes and slabs of the sector that the move starts in.
    #[inline(always)]
    fn begin(&mut self, sector: Option<u32>) {
        match sector {
            Some(sector) if !self.world.level.parts.is_plain(sector) => self.details(sector),
            Some(_) => {}
            None => self.start_in_void(),
        }
    }

    #[cold]
    fn start_in_void(&mut self) {
        self.in_void = true;
        self.keep(Contact::inside(Body::Void));
    }

    /// Tries the level floor and ceiling of the first sector and of the last.
    ///
    /// No others matter. A box that sinks into a floor stays in it until it meets one of that sector's lines,
    /// whose solids stop it; so it is still over that floor at the first hit.
    #[inline(always)]
    fn finish(&mut self, first: Option<u32>) {
        let Some(first) = first else { return };
        let mut last = Some(first);
        if self.may_cross && self.query.start[2] != self.query.end[2] {
            let time = self.found.as_ref().map_or(S::Unit::ONE, |found| found.time);
            last = self.world.level.sector_at(self.point_at(time));
        }
        match last {
            Some(last) if last != first => self.level_surfaces_of_two(first, last),
            _ => self.level_surfaces(first, true, true),
        }
    }

    /// Tries whether a move starts inside the floor or the ceiling of one sector, and hits those of another.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn level_surfaces_of_two(&mut self, first: u32, last: u32) {
        self.level_surfaces(first, true, false);
        self.level_surfaces(last, false, true);
    }

    #[inline(always)]
    fn point_at(&self, time: S::Unit) -> [S; 2] {
        let Query { start, end, .. } = self.query;
        [S::lerp(start[0], end[0], time), S::lerp(start[1], end[1], time)]
    }

    /// How the move meets a solid, with the plane's tag; but not yet its normal or what it belongs to.
    #[inline(always)]
    fn meet<T: Copy + Default>(clip: &Clip<S, T>, body: Body, top: Top<S>) -> Option<(Contact<S>, T)> {
        let (time, depth, tag) = match clip.finish()? {
            Meeting::Hit(entry, tag) => (entry.time, None, tag),
            Meeting::Inside(depth, tag) => (S::Unit::ZERO, Some(depth), tag),
        };
        let plane = Some(clip.plane());
        let normal = [S::Unit::ZERO; 3];
        Some((Contact { time, depth, plane, normal, body, line: NONE, top }, tag))
    }

    /// Keeps a contact if it comes before the one found so far: the deepest overlap, or else the earliest hit.
    #[inline(never)]
    fn keep(&mut self, contact: Contact<S>) {
        let ignored = match self.world.overlaps {
            Overlaps::Count => false,
            Overlaps::OfGeometry => matches!(contact.body, Body::Thing(_)),
            Overlaps::Never => true,
        };
        let out_of_focus = self.world.focus.is_some_and(
            |focus| !matches!(contact.body, Body::Floor(own) | Body::Ceiling(own) | Body::Slab(own) if own == focus),
        );
        if (ignored && contact.depth.is_some()) || out_of_focus {
            return;
        }
        let wins = match &self.found {
            None => true,
            Some(found) if contact.depth != found.depth => contact.depth > found.depth,
            Some(found) if contact.time != found.time => contact.time < found.time,
            Some(found) => self.wins_tie(&contact, found),
        };
        if wins {
            self.found = Some(contact);
            self.extent = Extent::new(self.query, lerp(self.query.start, self.query.end, contact.time));
        }
    }

    /// Any fixed order would do. In this one a switch is bumped, and not the wall that is flush with it.
    #[inline(never)]
    fn wins_tie(&self, a: &Contact<S>, b: &Contact<S>) -> bool {
        let rank = |contact: &Contact<S>| {
            let line = self.world.level.parts.lines.get(contact.line as usize);
            (line.is_none_or(|line| line.special.get() == NONE), contact.body, contact.line)
        };
        match rank(a).cmp(&rank(b)) {
            core::cmp::Ordering::Equal => a.normal < b.normal,
            order => order.is_lt(),
        }
    }
}
