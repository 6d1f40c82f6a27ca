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

/// Marks a split whose far side the walk is on. No node's number reaches this bit.
const CROSSED: u32 = 1 << 31;

/// At most `SPLITS` splits on the way from the root. With none it costs nothing, and knows nothing.
pub(super) struct Trail<const SPLITS: usize> {
    /// Each with the side that the walk came from, and perhaps marked as [`CROSSED`].
    splits: heapless::Vec<u32, SPLITS>,
    /// The number of splits down to the one that was crossed last.
    crossed: usize,
    /// Whether the splits tell where a lookup goes.
    is_sound: bool,
}

impl<const SPLITS: usize> Trail<SPLITS> {
    #[inline(always)]
    pub(super) fn new(has_unit_normals: bool) -> Self {
        Self { splits: heapless::Vec::new(), crossed: 0, is_sound: SPLITS > 0 && has_unit_normals }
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

    #[inline(always)]
    pub(super) fn cut(&mut self, approach: Approach) {
        self.is_sound &= self.splits.push(approach.0).is_ok();
    }

    /// Goes back to the latest split that is pending, and over to its far side.
    #[inline(always)]
    pub(super) fn cross(&mut self) {
        while self.splits.last().is_some_and(|split| split & CROSSED != 0) {
            self.splits.pop();
        }
        if let Some(split) = self.splits.last_mut() {
            *split |= CROSSED;
        }
        self.crossed = self.splits.len();
    }

    /// Whether the lookup of a point comes to the split that was crossed last, and takes its near side.
    #[inline(always)]
    pub(super) fn leads_to_near_side(&self, nodes: &[Node], is_behind: impl Fn(&Node) -> bool) -> bool {
        let is_on_near_side = |split: u32| {
            let approach = Approach(split & !CROSSED);
            approach.node(nodes).is_some_and(|node| is_behind(node) == approach.is_from_back())
        };
        self.is_sound
            && self.splits.get(..self.crossed).and_then(<[u32]>::split_last).is_some_and(|(&last, above)| {
                is_on_near_side(last) && above.iter().all(|&split| is_on_near_side(split) == (split & CROSSED == 0))
            })
    }
}
