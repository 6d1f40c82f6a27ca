//! The way from the root to a walk's leaf, which usually spares the walk its last lookup.
//!
//! The engines look the point of contact up from the root, in case it lies in solid. Below the node that was crossed
//! last, that lookup would retrace the piece that ends at the point, to a leaf that is not solid. So it is enough that
//! the point lies on the walk's side of every node above, and those nodes are in the cache, unlike the index's cells.

use super::pending::MAX_PENDING;
use super::piece::Approach;
use super::raw::Node;

/// The steps that a trail remembers. A contact deeper than this is looked up.
pub(super) const TRAIL_STEPS: usize = 128;

/// The first `STEPS` nodes on the way from the root. With none it costs nothing, and knows nothing.
pub(super) struct Trail<const STEPS: usize> {
    steps: heapless::Vec<Approach, STEPS>,
    /// The places in `steps` of the splits that are pending.
    cuts: heapless::Vec<u8, STEPS>,
    /// The place of the split that was crossed last, or `STEPS` if the trail does not reach it.
    crossed: usize,
}

impl<const STEPS: usize> Trail<STEPS> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        const { assert!(STEPS == 0 || (MAX_PENDING <= STEPS && STEPS <= u8::MAX as usize)) };
        Self { steps: heapless::Vec::new(), cuts: heapless::Vec::new(), crossed: STEPS }
    }

    /// For a walk that goes on without its trail.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.crossed = STEPS;
    }

    /// Notes that the next step is a split.
    #[inline(always)]
    pub(super) fn cut(&mut self) {
        let _ = self.cuts.push(self.steps.len() as u8);
    }

    #[inline(always)]
    pub(super) fn step(&mut self, approach: Approach) {
        let _ = self.steps.push(approach);
    }

    /// Goes back to the latest split, and over to its far side.
    #[inline(always)]
    pub(super) fn cross(&mut self, split: Approach) {
        self.crossed = self.cuts.pop().map_or(STEPS, usize::from);
        self.steps.truncate(self.crossed);
        self.step(Approach(split.0 ^ 1));
    }

    /// Whether the lookup of a point comes to the split that was crossed last, and takes its near side.
    #[inline(always)]
    pub(super) fn leads_to(&self, nodes: &[Node], split: Approach, is_behind: impl Fn(&Node) -> bool) -> bool {
        let agrees = |step: Approach| step.node(nodes).is_some_and(|node| is_behind(node) == step.is_from_back());
        self.crossed < STEPS
            && agrees(split)
            && self.steps.get(..self.crossed).is_some_and(|above| above.iter().all(|&step| agrees(step)))
    }
}
