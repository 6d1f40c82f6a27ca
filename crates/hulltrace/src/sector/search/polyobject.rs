//! Polyobjects as solids: their lines, moved and turned on the fly, and the space that those enclose.

use super::wall::Segment;
use super::{BOTTOM, Contact, FRONT, Face, Search, TOP, Top, axial_normal};
use crate::convex::Clip;
use crate::scalar::{Number, Scalar};
use crate::sector::grid::{Area, overlap};
use crate::sector::raw::{self, number, pair, run};
use crate::sector::{Body, World};

impl raw::Pose {
    /// A point that is measured from the pivot, in world space.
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
}

impl<S: Scalar> World<'_, S> {
    pub(in crate::sector) fn segments(&self, polyobject: usize) -> impl Iterator<Item = Segment<S>> {
        let parts = &self.level.parts;
        let lines = parts.polyobjects.get(polyobject).and_then(|polyobject| run(parts.outlines, polyobject.lines));
        lines.unwrap_or_default().iter().filter_map(move |line| {
            let pose = self.poses.get(polyobject)?;
            let local = Segment::<S>::of(line.get(), parts.lines.get(line.get() as usize)?);
            let [x, y] = local.normal;
            let [cos, sin] = pair(pose.turn);
            let normal = [S::mul_unit(x, cos) - S::mul_unit(y, sin), S::mul_unit(x, sin) + S::mul_unit(y, cos)];
            let ends = [pose.place(local.ends[0]), pose.place(local.ends[1])];
            Some(Segment { ends, normal, dist: S::flat_dot(ends[0], normal), ..local })
        })
    }

    /// By the even-odd rule, so the outline may be concave or have holes.
    fn encloses(&self, polyobject: usize, [x, y]: [S; 2]) -> bool {
        self.segments(polyobject).fold(false, |inside, Segment { ends: [a, b], .. }| {
            let is_left = || S::turns_left([b[0].minus(a[0]), b[1].minus(a[1])], [x.minus(a[0]), y.minus(a[1])]);
            inside ^ ((a[1] > y) != (b[1] > y) && is_left() == (b[1] > a[1]))
        })
    }
}

impl<S: Scalar> Search<'_, '_, S> {
    /// Tries the polyobjects that may reach into a rectangle.
    #[inline(never)]
    pub(in crate::sector) fn polyobjects(&mut self, area: &Area) {
        for (index, (polyobject, pose)) in self.world.level.parts.polyobjects.iter().zip(self.world.poses).enumerate() {
            if overlap(&pose.area::<S>(polyobject), area) {
                self.polyobject(index);
            }
        }
    }

    #[inline(never)]
    pub(in crate::sector) fn polyobject(&mut self, index: usize) -> Option<()> {
        let world = self.world;
        let body = Body::Polyobject(index as u32);
        let [bottom, top] = pair(world.poses.get(index)?.heights);
        let over = self.query.over(top);
        let under = self.query.under(bottom);
        let cap = |clip: &mut Clip<S, Face>| clip.face(over, TOP).and_then(|()| clip.face(under, BOTTOM));

        let mut inside = Clip::new();
        cap(&mut inside)?;
        if world.level.parts.polyobjects.get(index)?.closed.get() != 0
            && let Some((contact, face)) = Self::meet(&inside, body, Top::Level(top))
            && world.encloses(index, self.point_at(contact.time))
        {
            let contact = Contact { normal: axial_normal::<S>(face), ..contact };
            if contact.depth.is_some() {
                self.keep(self.nearest_exit(index, contact));
                return None;
            }
            self.keep(contact);
        }
        for segment in world.segments(index) {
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
