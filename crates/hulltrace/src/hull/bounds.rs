//! Boxes in whole units, for deciding quickly what a move cannot touch.

use super::raw::{MAX_BOUND, Word};
use crate::geometry::{Aabb, Rotation, all, each, whole};
use crate::scalar::Scalar;
use crate::scalar::fixed_point::wide_product;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) min: [i32; 3],
    pub(crate) max: [i32; 3],
}

impl Bounds {
    /// Touches nothing, and adds nothing to a union.
    pub(super) const EMPTY: Self = Self { min: [8 * MAX_BOUND; 3], max: [-8 * MAX_BOUND; 3] };
    pub(super) const EVERYTHING: Self = Self { min: [-MAX_BOUND; 3], max: [MAX_BOUND; 3] };

    #[inline]
    pub(super) fn of_words(corners: &[[Word; 3]; 2]) -> Self {
        let [min, max] = corners.map(|corner| each(|axis| corner[axis].signed()));
        if all(|axis| min[axis] <= max[axis]) { Self { min, max } } else { Self::EMPTY }
    }

    pub(super) fn to_words(self) -> [[Word; 3]; 2] {
        [self.min, self.max].map(|corner| corner.map(Word::from_signed))
    }

    pub(super) fn of_box<S: Scalar>(aabb: Aabb<S>) -> Self {
        Self { min: whole(aabb.min), max: whole(aabb.max) }
    }

    #[inline(always)]
    pub(super) fn of_points(a: [i32; 3], b: [i32; 3]) -> Self {
        Self { min: each(|axis| a[axis].min(b[axis])), max: each(|axis| a[axis].max(b[axis])) }
    }

    /// This box in a backend whose range holds it.
    #[inline(always)]
    pub(super) fn region<S: Scalar>(&self) -> Aabb<S> {
        let corner = |units: [i32; 3]| each(|axis| S::from_int(units[axis] as i16));
        Aabb { min: corner(self.min), max: corner(self.max) }
    }

    #[inline(always)]
    pub(super) fn holds(&self, other: &Self) -> bool {
        all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.min[0] > self.max[0]
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min: each(|axis| self.min[axis].min(other.min[axis])),
            max: each(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    #[inline(always)]
    pub(super) fn grown(self, units: i32) -> Self {
        Self { min: each(|axis| self.min[axis] - units), max: each(|axis| self.max[axis] + units) }
    }

    pub(super) fn moved(self, by: [i32; 3]) -> Self {
        Self { min: each(|axis| self.min[axis] + by[axis]), max: each(|axis| self.max[axis] + by[axis]) }
    }

    /// Bounds of this box once turned about the origin, to within a unit.
    pub(super) fn turned<S: Scalar>(self, rotation: &Rotation<S>) -> Self {
        /// Corners within this are in range for either backend.
        const TURNABLE: i32 = 16_000;
        if self.is_empty() {
            return self;
        }
        if !all(|axis| self.min[axis] > -TURNABLE && self.max[axis] < TURNABLE) {
            return Self::EVERYTHING;
        }
        let to_world = rotation.inverse();
        (0..8).fold(Self::EMPTY, |bounds, corner| {
            let corner = each(|axis| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] });
            let turned = whole(to_world.to_local(each(|axis| S::from_int(corner[axis] as i16))));
            bounds.union(Self::of_points(turned, turned))
        })
    }

    #[inline(always)]
    pub(super) fn touches(&self, other: &Self) -> bool {
        all(|axis| (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]))
    }

    /// Whether the line through two points meets this box.
    #[inline(always)]
    pub(super) fn meets_line(&self, from: [i32; 3], to: [i32; 3]) -> bool {
        // Seen along each axis, the line misses if the centre is further from it than any corner
        // can make up. Lengths about the centre are doubled, to stay whole.
        let direction = each(|axis| to[axis] - from[axis]);
        let centre = each(|axis| self.min[axis] + self.max[axis] - 2 * from[axis]);
        let width = each(|axis| self.max[axis] - self.min[axis]);
        #[cfg_attr(not(tiny), inline(always))]
        #[cfg_attr(tiny, inline(never))]
        fn reaches(direction: [i32; 2], centre: [i32; 2], width: [i32; 2]) -> bool {
            (wide_product(centre[0], direction[1]) - wide_product(centre[1], direction[0])).abs()
                <= wide_product(width[0], direction[1].abs()) + wide_product(width[1], direction[0].abs())
        }
        let seen_along =
            |u: usize, v: usize| reaches([direction[u], direction[v]], [centre[u], centre[v]], [width[u], width[v]]);
        seen_along(0, 1) & seen_along(1, 2) & seen_along(2, 0)
    }
}
