//! The splits on the way from the root to a walk's leaf, which usually spare the walk its last lookup.
//!
//! The engines look the point of contact up from the root, in case it lies in solid. Below the node that was crossed
//! last, that lookup would retrace the piece that ends at the point, to a leaf that is not solid. So it is enough that
//! the point lies on the walk's side of every node above, and only the splits among those need a second test:
//!
//! - Rounding never takes a coordinate of a split point beyond those of its piece. So the point stays on its side of
//!   every axial plane that a piece has passed.
//! - Among unit normals and in range, rounding moves a point less than 1/50 unit off the line at each split, and changes
//!   a distance by less than 1/20. So it also stays on its side of a slanted plane that was passed at [`CLEARANCE`].

use super::piece::Approach;
use super::raw::Node;

/// The splits that a trail remembers. A contact below more than these is looked up.
pub(super) const TRAIL_SPLITS: usize = 32;

/// A walk that passes a slanted plane more closely than this, in units, has its contact looked up.
pub(super) const CLEARANCE: i16 = 1;

/// At most `SPLITS` splits on the way from the root. With none it costs nothing, and knows nothing.
pub(super) struct Trail<const SPLITS: usize> {
    splits: [Approach; SPLITS],
    len: u32,
    /// A bit for each split whose far side has yet to be visited.
    pending: u32,
    /// The number of splits above the one that was crossed last.
    above: u32,
    /// Whether the splits tell where a lookup goes.
    is_sound: bool,
}

impl<const SPLITS: usize> Trail<SPLITS> {
    #[inline(always)]
    pub(super) fn new(has_unit_normals: bool) -> Self {
        const { assert!(SPLITS <= u32::BITS as usize) };
        Self { splits: [Approach(0); SPLITS], len: 0, pending: 0, above: 0, is_sound: SPLITS > 0 && has_unit_normals }
    }

    /// For a walk that goes on without its trail.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.is_sound = false;
    }

    /// Notes that a piece passes a plane within [`CLEARANCE`].
    #[inline(always)]
    pub(super) fn graze(&mut self, node: &Node) {
        self.is_sound &= node.axis().is_some();
    }

    /// Notes a split, whose near side the walk goes on to.
    #[inline(always)]
    pub(super) fn cut(&mut self, approach: Approach) {
        match self.splits.get_mut(self.len as usize) {
            Some(split) => {
                *split = approach;
                self.pending |= 1 << self.len;
                self.len += 1;
            }
            None => self.forget(),
        }
    }

    /// Goes back to the latest split that is pending, and over to its far side.
    #[inline(always)]
    pub(super) fn cross(&mut self) {
        self.above = (self.pending | 1).ilog2();
        self.pending &= !(1 << self.above);
        self.len = self.above + 1;
    }

    /// Whether the lookup of a point comes to the split that was crossed last, and takes its near side.
    #[inline(always)]
    pub(super) fn leads_to_near_side(&self, nodes: &[Node], is_behind: impl Fn(&Node) -> bool) -> bool {
        let near_sides = self.pending | 1 << self.above;
        let is_followed = |(number, split): (usize, &Approach)| {
            let is_near = near_sides >> number & 1 != 0;
            split.node(nodes).is_some_and(|node| is_behind(node) == (split.is_from_back() == is_near))
        };
        self.is_sound && self.splits.iter().take(self.above as usize + 1).enumerate().all(is_followed)
    }
}
