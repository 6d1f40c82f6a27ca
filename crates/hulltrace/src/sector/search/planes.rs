//! A move, as the planes of walls, floors and boxes see it.

use super::wall::Segment;
use super::{BACK, FRONT, Face};
use crate::convex::{Along, Clip};
use crate::scalar::Scalar;
use crate::sector::Query;

impl<S: Scalar> Query<S> {
    /// The move, as the top of a solid at this height sees it.
    #[inline(always)]
    pub(super) fn over(&self, top: S) -> Along<S> {
        Along { from: self.start[2], to: self.end[2], dist: top }
    }

    /// The move, as the underside of a solid at this height sees it.
    #[inline(always)]
    pub(super) fn under(&self, bottom: S) -> Along<S> {
        Along { from: -self.start[2], to: -self.end[2], dist: self.size.height.minus(bottom) }
    }

    /// Adds the two planes that bound a solid on a level axis.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn bound(&self, clip: &mut Clip<S, Face>, axis: usize, low: S, high: S) -> Option<()> {
        let from = *self.start.get(axis)?;
        let to = *self.end.get(axis)?;
        let radius = self.size.radius;
        clip.bevel(Along { from, to, dist: high.plus(radius) }, 2 * axis as Face)?;
        clip.bevel(Along { from: -from, to: -to, dist: radius.minus(low) }, 2 * axis as Face + 1)
    }

    /// Whether the whole move is behind both of the planes that [`Query::bound`] would add.
    #[inline(always)]
    fn keeps_within(&self, axis: usize, low: S, high: S) -> bool {
        let (from, to) = (self.start[axis], self.end[axis]);
        from.at_least(to) < high.plus(self.size.radius) && -from.at_most(to) < self.size.radius.minus(low)
    }

    /// The move, clipped by a line's own two planes and by the axial ones that are not the same.
    #[inline(never)]
    pub(super) fn outline(&self, segment: &Segment<S>, prefers_front: bool) -> Option<Clip<S, Face>> {
        let (start, end) = (&self.start, &self.end);
        let from = S::flat_dot([start[0], start[1]], segment.normal);
        let to = S::flat_dot([end[0], end[1]], segment.normal);
        let reach = segment.reach(self.size.radius);
        let front = Along { from, to, dist: reach.plus(segment.dist) };
        let back = Along { from: S::ZERO.minus(from), to: S::ZERO.minus(to), dist: reach.minus(segment.dist) };
        let in_front = from >= segment.dist || (prefers_front && back.from < back.dist);
        let (near, face, far) = if in_front { (front, FRONT, back) } else { (back, BACK, front) };

        let mut clip = Clip::new();
        clip.face(near, face)?;
        clip.far_side(far);
        let [a, b] = segment.ends;
        for axis in 0..2 {
            let (low, high) = (a[axis].at_most(b[axis]), a[axis].at_least(b[axis]));
            if low != high && !(cfg!(small) && clip.has_entered() && self.keeps_within(axis, low, high)) {
                self.bound(&mut clip, axis, low, high)?;
            }
        }
        clip.is_open()?;
        Some(clip)
    }
}
