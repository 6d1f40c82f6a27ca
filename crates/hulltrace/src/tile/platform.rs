//! Boxes that move among the tiles.

use super::rect::in_range;
use super::{RANGE, Rect};

/// A moving platform, a crate or another actor: a box that the robust profile clips against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Platform {
    bounds: Rect,
    motion: [i32; 2],
    solid: bool,
}

impl Platform {
    /// A box at rest that blocks from all four sides. What lies beyond [`RANGE`] is cut off.
    pub fn solid(bounds: Rect) -> Self {
        let Rect { left, top, right, bottom } = bounds;
        let [left, top, right, bottom] = [left, top, right, bottom].map(limit);
        Self { bounds: Rect { left, top, right, bottom }, motion: [0; 2], solid: true }
    }

    /// A box at rest whose top can be stood on, jumped through and dropped through.
    pub fn one_way(bounds: Rect) -> Self {
        Self { solid: false, ..Self::solid(bounds) }
    }

    /// The same platform after one frame's move, which it remembers.
    ///
    /// Each frame, move the platforms first, by 0, 0 if they have stopped, and then step each actor once. The
    /// step carries an actor that stood on a platform, and pushes one that a solid platform ran into.
    #[must_use]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        let [dx, dy] = [dx, dy].map(limit);
        Self { motion: [dx, dy], solid: self.solid, ..Self::solid(self.bounds.shifted(dx, dy)) }
    }

    /// The platform that a move has brought to `bounds`, unless that box is inside out or a place is out of range.
    #[doc(hidden)]
    #[inline]
    pub fn after_move(bounds: Rect, motion: [i32; 2], solid: bool) -> Option<Self> {
        let Rect { left, top, right, bottom } = bounds;
        let [dx, dy] = motion;
        if left > right || top > bottom {
            return None;
        }
        // If each is within half the range, the place that it came from is in range too.
        let offset = |value: i32| value.wrapping_add(RANGE / 2) as u32;
        let is_central =
            offset(left) | offset(top) | offset(right) | offset(bottom) | offset(dx) | offset(dy) < RANGE as u32;
        (is_central || Self::can_arrive(&bounds, dx, dy)).then_some(Self { bounds, motion, solid })
    }

    /// Whether cutting things off at the limit still lets a move end at `bounds`.
    #[cold]
    #[inline(never)]
    fn can_arrive(bounds: &Rect, dx: i32, dy: i32) -> bool {
        let was = bounds.shifted(dx.wrapping_neg(), dy.wrapping_neg());
        in_range([dx, dy]) && Self::solid(was).moved(dx, dy).bounds == *bounds
    }

    /// Where it is now.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its last move, in units.
    #[inline]
    pub fn motion(&self) -> [i32; 2] {
        self.motion
    }

    /// Whether it has sides and a bottom.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// All that it covered in its last move.
    #[inline(always)]
    pub(super) fn path(&self) -> Rect {
        self.bounds.swept(-self.motion[0], -self.motion[1])
    }
}

fn limit(value: i32) -> i32 {
    value.clamp(-RANGE, RANGE - 1)
}
