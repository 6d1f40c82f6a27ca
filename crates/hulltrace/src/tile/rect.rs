//! Boxes, and the range that they may lie in.

/// A box's top left corner, and each part of a move, must be at least `-RANGE` and less than this, in units.
pub const RANGE: i32 = 1 << 26;

/// The greatest width and height of a box, in units.
pub const MAX_BOX: i32 = 1 << 16;

/// A box, in units. All four edges are inclusive, so its width is `right - left + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Rect {
    /// The least x.
    pub left: i32,
    /// The least y.
    pub top: i32,
    /// The greatest x.
    pub right: i32,
    /// The greatest y.
    pub bottom: i32,
}

impl Rect {
    /// The box with these edges.
    #[inline]
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The box of this width and height that has these [`feet`](Self::feet).
    #[inline]
    pub const fn standing([x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        let left = x.wrapping_sub(width.wrapping_sub(1) >> 1);
        Self::new(left, y.wrapping_sub(height).wrapping_add(1), left.wrapping_add(width).wrapping_sub(1), y)
    }

    /// The middle of the bottom edge, rounded down.
    #[inline]
    pub const fn feet(&self) -> [i32; 2] {
        [self.mid(), self.bottom]
    }

    /// The width and the height.
    #[inline]
    pub const fn size(&self) -> [i32; 2] {
        [self.right.wrapping_sub(self.left).wrapping_add(1), self.bottom.wrapping_sub(self.top).wrapping_add(1)]
    }

    /// The same box, moved.
    #[inline]
    #[must_use]
    pub const fn shifted(&self, dx: i32, dy: i32) -> Self {
        let Self { left, top, right, bottom } = *self;
        Self::new(left.wrapping_add(dx), top.wrapping_add(dy), right.wrapping_add(dx), bottom.wrapping_add(dy))
    }

    /// Whether the two boxes share a unit.
    #[inline]
    pub const fn overlaps(&self, other: &Self) -> bool {
        self.shares_columns(other) && self.shares_rows(other)
    }

    /// What both boxes hold. It is inside out if that is nothing.
    pub(super) fn intersection(&self, other: &Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    /// The same box with a margin on every side.
    #[inline(always)]
    pub(super) const fn grown(&self, margin: i32) -> Self {
        let Self { left, top, right, bottom } = *self;
        Self::new(
            left.wrapping_sub(margin),
            top.wrapping_sub(margin),
            right.wrapping_add(margin),
            bottom.wrapping_add(margin),
        )
    }

    /// The least box that holds this one before and after a move.
    #[inline(always)]
    pub(super) fn swept(&self, dx: i32, dy: i32) -> Self {
        let mut path = *self;
        if dx < 0 {
            path.left = path.left.wrapping_add(dx);
        } else {
            path.right = path.right.wrapping_add(dx);
        }
        if dy < 0 {
            path.top = path.top.wrapping_add(dy);
        } else {
            path.bottom = path.bottom.wrapping_add(dy);
        }
        path
    }

    /// The first and last columns and rows that it overlaps, among tiles of `1 << shift` units.
    #[inline(always)]
    pub(super) const fn in_cells(&self, shift: u32) -> Self {
        Self::new(self.left >> shift, self.top >> shift, self.right >> shift, self.bottom >> shift)
    }

    #[inline(always)]
    pub(super) const fn shares_columns(&self, other: &Self) -> bool {
        self.left <= other.right && other.left <= self.right
    }

    #[inline(always)]
    pub(super) const fn shares_rows(&self, other: &Self) -> bool {
        self.top <= other.bottom && other.top <= self.bottom
    }

    #[inline(always)]
    pub(super) const fn mid(&self) -> i32 {
        self.left.wrapping_add(self.right.wrapping_sub(self.left) >> 1)
    }

    #[inline(always)]
    pub(super) const fn has_valid_size(&self) -> bool {
        ((self.right.wrapping_sub(self.left) | self.bottom.wrapping_sub(self.top)) as u32) < MAX_BOX as u32
    }
}

/// Whether every value is within [`RANGE`], by one comparison.
#[inline(always)]
pub(super) const fn in_range<const N: usize>(values: [i32; N]) -> bool {
    let mut bits = 0;
    let mut rest = values.as_slice();
    while let [value, later @ ..] = rest {
        bits |= value.wrapping_add(RANGE);
        rest = later;
    }
    (bits as u32) < 2 * RANGE as u32
}
