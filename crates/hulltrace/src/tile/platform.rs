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

    /// A platform that is inside out, and so never in the way. It fills a slot that is not in use.
    #[doc(hidden)]
    pub const VACANT: Self =
        Self { bounds: Rect::new(RANGE - 1, -RANGE, -RANGE, -RANGE), motion: [0; 2], solid: false };

    /// Makes this the platform that a move has brought to `bounds`. Returns false instead if that box is inside out or a
    /// place is out of range.
    #[doc(hidden)]
    #[inline(always)]
    pub fn set_after_move(&mut self, bounds: &Rect, [dx, dy]: [i32; 2], solid: bool) -> bool {
        let Rect { left, top, right, bottom } = *bounds;
        // If each is within half the range, the place that it came from is in range too.
        let offset = |value: i32| value.wrapping_add(RANGE / 2) as u32;
        let is_central =
            offset(left) | offset(top) | offset(right) | offset(bottom) | offset(dx) | offset(dy) < RANGE as u32;
        let is_valid = left <= right && top <= bottom && (is_central || Self::can_arrive(bounds, dx, dy));
        if is_valid {
            self.bounds = *bounds;
            self.motion = [dx, dy];
            self.solid = solid;
        }
        is_valid
    }

    /// Whether cutting things off at the limit still lets a move end at `bounds`.
    #[cold]
    #[inline(never)]
    fn can_arrive(bounds: &Rect, dx: i32, dy: i32) -> bool {
        let arrives = |edge: i32, by: i32| limit(limit(edge.wrapping_sub(by)) + by) == edge;
        let edges = [[bounds.left, dx], [bounds.top, dy], [bounds.right, dx], [bounds.bottom, dy]];
        in_range([dx, dy]) && edges.iter().all(|&[edge, by]| arrives(edge, by))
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

    /// Whether it blocks from all four sides, and not only from above.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// Whether it overlapped a box at any point of its last move.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn has_touched(&self, area: &Rect) -> bool {
        self.path().overlaps(area)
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
