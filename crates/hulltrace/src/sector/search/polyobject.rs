//! Polyobjects as solids: their lines, moved and turned on the fly, and the space that those enclose.

use super::extent::bounds;
use super::wall::Segment;
use super::{BOTTOM, Contact, FRONT, Face, Search, TOP, Top, axial_normal};
use crate::convex::Clip;
use crate::scalar::{Number, Scalar};
use crate::sector::grid::{Area, overlap};
use crate::sector::raw::{self, number, pair, run};
use crate::sector::{Body, World};

/// The largest radius, in units, within which a turned point fits a fixed-point length.
const LARGEST_LOCATED: i32 = 16_384;

/// Covers all the rounding to whole units in [`raw::Pose::locate_area`] and [`drawn_area`].
const ROUNDING: i32 = 6;

impl raw::Pose {
    /// A point that is measured from the pivot, in world space.
    #[inline(always)]
    pub(in crate::sector) fn place<S: Scalar>(&self, point: [S; 2]) -> [S; 2] {
        let [x, y]: [S; 2] = pair(self.origin);
        let [cos, sin]: [S::Unit; 2] = pair(self.turn);
        [x.plus(S::flat_dot(point, [cos, -sin])), y.plus(S::flat_dot(point, [sin, cos]))]
    }

    /// A point in world space, measured from the pivot as the polyobject is drawn.
    pub(in crate::sector) fn locate<S: Scalar>(&self, point: [S; 2]) -> [S; 2] {
        let [x, y]: [S; 2] = pair(self.origin);
        let [cos, sin]: [S::Unit; 2] = pair(self.turn);
        let offset = [point[0].minus(x), point[1].minus(y)];
        [S::flat_dot(offset, [cos, sin]), S::flat_dot(offset, [-sin, cos])]
    }

    /// A rectangle that holds the polyobject at any angle.
    pub(in crate::sector) fn area<S: Scalar>(&self, polyobject: &raw::Polyobject) -> Area {
        let (x, y) = (number::<S>(self.origin[0]).whole(), number::<S>(self.origin[1]).whole());
        let reach = polyobject.radius.signed() + 1;
        [[x - reach, y - reach], [x + reach, y + reach]]
    }

    /// A rectangle, measured from the pivot as the polyobject is drawn, that holds all of `area` that the polyobject
    /// can reach. Lines can be compared with it before they are moved and turned.
    fn locate_area<S: Scalar>(&self, polyobject: &raw::Polyobject, [low, high]: &Area) -> Area {
        let reach = polyobject.radius.signed() + 1;
        if reach > LARGEST_LOCATED {
            return [[-reach; 2], [reach; 2]];
        }
        let span = |axis: usize| {
            let pivot = number::<S>(self.origin[axis]).whole();
            let [low, high] = [low[axis], high[axis]].map(|side| (side - pivot).min(reach).max(-reach));
            [(low + high) >> 1, (high - low) >> 1].map(|length| S::from_int(length as i16))
        };
        let ([x, half_width], [y, half_depth]) = (span(0), span(1));
        let [cos, sin]: [S::Unit; 2] = pair(self.turn);
        let along = |direction @ [east, north]: [S::Unit; 2]| {
            let middle = S::flat_dot([x, y], direction).whole();
            let half = S::flat_dot([half_width, half_depth], [east.magnitude(), north.magnitude()]).whole();
            [middle - half - ROUNDING, middle + half + ROUNDING]
        };
        let ([west, east], [south, north]) = (along([cos, sin]), along([-sin, cos]));
        [[west, south], [east, north]]
    }

    /// A polyobject's line, in world space.
    fn place_line<S: Scalar>(&self, line: u32, record: &raw::Line) -> Segment<S> {
        let local = Segment::<S>::of(line, record);
        let [x, y] = local.normal;
        let [cos, sin] = pair(self.turn);
        let normal = [S::mul_unit(x, cos) - S::mul_unit(y, sin), S::mul_unit(x, sin) + S::mul_unit(y, cos)];
        let ends = [self.place(local.ends[0]), self.place(local.ends[1])];
        Segment { line, ends, normal, dist: S::flat_dot(ends[0], normal) }
    }
}

/// The bounds of a line as it is drawn, rounded down to whole units.
#[inline(always)]
fn drawn_area<S: Scalar>(record: &raw::Line) -> Area {
    bounds::<S>(record).map(|[x, y]| [x.whole(), y.whole()])
}

impl<S: Scalar> World<'_, S> {
    /// The number and the record of each line of a polyobject.
    #[inline(always)]
    fn drawn_lines(&self, polyobject: usize) -> impl Iterator<Item = (u32, &raw::Line)> {
        let parts = &self.level.parts;
        let lines = parts.polyobjects.get(polyobject).and_then(|polyobject| run(parts.outlines, polyobject.lines));
        lines.unwrap_or_default().iter().filter_map(|line| Some((line.get(), parts.lines.get(line.get() as usize)?)))
    }

    /// Each line of a polyobject, in world space.
    pub(in crate::sector) fn segments(&self, polyobject: usize) -> impl Iterator<Item = Segment<S>> {
        let pose = self.poses.get(polyobject);
        self.drawn_lines(polyobject).filter_map(move |(line, record)| Some(pose?.place_line(line, record)))
    }

    /// The index of each polyobject that could reach into a rectangle if it turned.
    #[inline(always)]
    fn pivots_near(&self, area: &Area) -> impl Iterator<Item = usize> {
        let polyobjects = self.level.parts.polyobjects.iter().zip(self.poses).enumerate();
        polyobjects.filter(|(_, (polyobject, pose))| overlap(&pose.area::<S>(polyobject), area)).map(|(index, _)| index)
    }

    /// Whether any polyobject could reach into a rectangle if it turned. Most queries need no other polyobject code.
    #[inline(always)]
    pub(super) fn is_near_a_pivot(&self, area: &Area) -> bool {
        !self.poses.is_empty() && self.has_pivot_near(area)
    }

    #[inline(never)]
    fn has_pivot_near(&self, area: &Area) -> bool {
        self.pivots_near(area).next().is_some()
    }

    /// Whether any polyobject may reach into a rectangle as it is turned now.
    #[inline(never)]
    pub(super) fn reaches_a_polyobject(&self, area: &Area) -> bool {
        self.pivots_near(area).any(|index| self.near_polyobject(index, area).is_some())
    }

    /// A rectangle of the world as [`raw::Pose::locate_area`] gives it, unless it is clear of the polyobject.
    #[inline(never)]
    fn near_polyobject(&self, polyobject: usize, area: &Area) -> Option<Area> {
        let located @ [low, high] =
            self.poses.get(polyobject)?.locate_area::<S>(self.level.parts.polyobjects.get(polyobject)?, area);
        // A bit for each side of the rectangle that some line does not lie wholly beyond.
        let mut sides = 0;
        for (_, record) in self.drawn_lines(polyobject) {
            let [least, most] = drawn_area::<S>(record);
            sides |= u32::from(most[0] >= low[0]) | u32::from(most[1] >= low[1]) << 1;
            sides |= u32::from(least[0] <= high[0]) << 2 | u32::from(least[1] <= high[1]) << 3;
            if sides == 0b1111 {
                return Some(located);
            }
        }
        None
    }

    /// By the even-odd rule, so the outline may be concave or have holes.
    #[inline(never)]
    fn encloses(&self, polyobject: usize, pose: &raw::Pose, [x, y]: [S; 2]) -> bool {
        self.drawn_lines(polyobject).fold(false, |inside, (_, record)| {
            let (a, b) = (pose.place::<S>(pair(record.ends[0])), pose.place::<S>(pair(record.ends[1])));
            let is_left = || S::turns_left([b[0].minus(a[0]), b[1].minus(a[1])], [x.minus(a[0]), y.minus(a[1])]);
            inside ^ ((a[1] > y) != (b[1] > y) && is_left() == (b[1] > a[1]))
        })
    }
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Tries the polyobjects that may reach into a rectangle.
    #[inline(never)]
    pub(in crate::sector) fn polyobjects(&mut self, area: &Area) {
        self.world.pivots_near(area).for_each(|index| self.polyobject(index, area));
    }

    /// Tries one polyobject. The rectangle holds the whole move.
    #[inline(always)]
    pub(in crate::sector) fn polyobject(&mut self, index: usize, area: &Area) {
        if let Some(located) = self.world.near_polyobject(index, area) {
            self.polyobject_within(index, &located);
        }
    }

    /// Tries the inside of a polyobject, and those of its lines that are drawn within a rectangle.
    #[inline(never)]
    fn polyobject_within(&mut self, index: usize, located: &Area) -> Option<()> {
        let world = self.world;
        let pose = world.poses.get(index)?;
        let body = Body::Polyobject(index as u32);
        let [bottom, top] = pair(pose.heights);
        let over = self.query.over(top);
        let under = self.query.under(bottom);
        let cap = |clip: &mut Clip<S, Face>| clip.face(over, TOP).and_then(|()| clip.face(under, BOTTOM));

        let mut inside = Clip::new();
        cap(&mut inside)?;
        if world.level.parts.polyobjects.get(index)?.closed.get() != 0
            && let Some((contact, face)) = Self::meet(&inside, body, Top::Level(top))
            && world.encloses(index, pose, self.point_at(contact.time))
        {
            let contact = Contact { normal: axial_normal::<S>(face), ..contact };
            if contact.depth.is_some() {
                self.keep(self.nearest_exit(index, contact));
                return None;
            }
            self.keep(contact);
        }
        for (line, record) in world.drawn_lines(index).filter(|(_, own)| overlap(&drawn_area::<S>(own), located)) {
            let segment = pose.place_line::<S>(line, record);
            let [[ax, ay], [bx, by]] = segment.ends;
            if !self.extent.avoids([ax.at_most(bx), ay.at_most(by)], [ax.at_least(bx), ay.at_least(by)])
                && let Some(mut clip) = self.query.outline(&segment, false)
                && cap(&mut clip).is_some()
            {
                self.wall(&clip, &segment, body, Top::Level(top));
            }
        }
        Some(())
    }

    /// For a box whose middle is enclosed: the way out through a side, if that is shorter than `vertical`.
    fn nearest_exit(&self, index: usize, vertical: Contact<S>) -> Contact<S> {
        self.world.segments(index).fold(vertical, |best, segment| {
            let behind = segment.dist.minus(S::flat_dot(self.point_at(S::Unit::ZERO), segment.normal));
            let depth = Some(behind.plus(segment.reach(self.query.size.radius)));
            if behind >= S::ZERO && depth < best.depth {
                Contact { depth, plane: None, normal: segment.normal_of(FRONT), line: segment.line, ..best }
            } else {
                best
            }
        })
    }
}
