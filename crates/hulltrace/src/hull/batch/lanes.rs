//! Walks through the world's tree, side by side.
//!
//! A lone walk spends most of its time on mispredicted branches and on waiting for the next node.
//! Here every lane goes down one node in a vector [`Descent::step`]; then the few lanes that split or
//! reached a leaf are dealt with one by one, by the same arithmetic as a lone walk. A lane that
//! finishes takes the next query. Whatever is unusual is traced singly instead.

use super::Batch;
use super::finish::{Ended, EntitySearch};
use super::step::Descent;
use crate::hull::grid::Span;
use crate::hull::piece::{Approach, Contact, Flags, Split, Stop, ends};
use crate::hull::raw::Node;
use crate::hull::{Contents, Hull};
use crate::scalar::{Quad, Scalar};
use fearless_simd::{Simd, dispatch};

/// Walks in flight: one for each bit of a mask.
pub(super) const LANES: usize = 64;

/// A smaller batch would leave most lanes idle.
pub(super) const FEWEST_QUERIES: usize = 32;

/// Splits that a lane can have pending.
const PENDING: usize = 24;

/// With no queries left and this few lanes busy, a step costs more than finishing them singly.
const FEWEST_BUSY: u32 = 4;

/// After this many steps in which no walk starts, the rest are traced singly. In a trusted level that is damaged, a
/// lane would wait for ever at a child that is neither a node nor a leaf.
const PATIENCE: u32 = 512;

pub(super) fn run<S: Scalar, const DEPTH: usize>(batch: &mut Batch<'_, S, DEPTH>, level: fearless_simd::Level) {
    let tree = batch.world.placed_world(Hull::Point).tree;
    let mut lanes = Lanes {
        batch,
        nodes: tree.parts.nodes,
        next: 0,
        busy: 0,
        descent: Descent::IDLE,
        lanes: [const { Lane::IDLE }; LANES],
        ended: heapless::Vec::new(),
    };
    dispatch!(level, simd => lanes.run(simd));
}

struct Lanes<'a, 'b, S: Scalar, const DEPTH: usize> {
    batch: &'b mut Batch<'a, S, DEPTH>,
    nodes: &'a [Node],
    /// The first query that has not been started.
    next: usize,
    busy: u64,
    descent: Descent,
    lanes: [Lane<S>; LANES],
    ended: heapless::Vec<Ended<S>, LANES>,
}

struct Lane<S: Scalar> {
    query: usize,
    entities: EntitySearch,
    root: i32,
    flags: Flags,
    /// The split whose far side the lane is going down, if it is past its first leaf.
    entered: Option<Split<S>>,
    pending: heapless::Vec<Split<S>, PENDING>,
}

impl<S: Scalar> Lane<S> {
    const IDLE: Self = Self {
        query: 0,
        entities: EntitySearch::None,
        root: 0,
        flags: Flags::NONE,
        entered: None,
        pending: heapless::Vec::new(),
    };
}

impl<S: Scalar, const DEPTH: usize> Lanes<'_, '_, S, DEPTH> {
    #[inline(always)]
    fn run<V: Simd>(&mut self, simd: V) {
        let mut patience = PATIENCE;
        loop {
            if patience == 0 {
                self.give_up_all();
                patience = PATIENCE;
            }
            patience -= 1;
            for lane in Bits(!self.busy) {
                if !self.start(lane) {
                    break;
                }
                patience = PATIENCE;
            }
            if self.busy.count_ones() < FEWEST_BUSY {
                break;
            }
            let events = self.descent.step::<S, V>(simd, self.nodes);
            for lane in Bits(events.crossing & self.busy) {
                self.split(lane, events.back >> lane & 1 != 0);
            }
            let mut leaves = events.leaf & self.busy;
            while leaves != 0 {
                leaves = Bits(leaves).fold(0, |again, lane| again | u64::from(self.leave_leaf(lane)) << lane);
            }
        }
        self.give_up_all();
        self.batch.finish(&self.ended);
    }

    fn give_up_all(&mut self) {
        for lane in Bits(self.busy) {
            self.give_up(lane);
        }
    }

    /// Gives an idle lane the next query that needs a walk, if there is one.
    #[inline(always)]
    fn start(&mut self, lane: usize) -> bool {
        while let Some(query) = self.batch.queries.get(self.next) {
            let index = self.next;
            self.next += 1;
            let world = self.batch.world;
            let plan = match world.short_span(query) {
                Some(span) => {
                    Some((span, if world.any_entity_near(span) { EntitySearch::Near } else { EntitySearch::None }))
                }
                None => world.check(query).ok().map(|()| (Span::of(query.start, query.end), EntitySearch::All)),
            };
            if let Some((span, entities)) = plan
                && let root @ 0.. = world.placed_world(query.hull).tree.root_for(span)
            {
                let (from, to) = ends(query.start, query.end);
                self.descent.from[lane] = Quad::to_words(from);
                self.descent.to[lane] = Quad::to_words(to);
                self.descent.child[lane] = root;
                let state = &mut self.lanes[lane];
                state.query = index;
                state.entities = entities;
                state.root = root;
                state.flags = Flags::NONE;
                state.entered = None;
                state.pending.clear();
                self.busy |= 1 << lane;
                return true;
            }
            self.batch.trace_singly(index);
        }
        false
    }

    /// Puts off the far side of the plane that the lane just crossed.
    #[inline(always)]
    fn split(&mut self, lane: usize, from_back: bool) {
        let descent = &mut self.descent;
        let (from, to) = (Stop::<S>::from_words(descent.from[lane]), Stop::<S>::from_words(descent.to[lane]));
        let [near, far, dist] = [descent.near[lane], descent.far[lane], descent.plane[lane][3]].map(S::from_word);
        descent.to[lane] = Quad::to_words(from.towards(to, S::crossing(near, far, dist)));
        let split = Split { from, to, approach: Approach::new(descent.node[lane], from_back) };
        if self.lanes[lane].pending.push(split).is_err() {
            self.give_up(lane);
        }
    }

    /// Ends the walk or takes up its latest split. Returns whether that led straight to another leaf.
    #[inline(always)]
    fn leave_leaf(&mut self, lane: usize) -> bool {
        let (descent, state) = (&mut self.descent, &mut self.lanes[lane]);
        let leaf = descent.child[lane];
        if leaf == Contents::SOLID.0 {
            let stop = Stop::<S>::from_words(descent.from[lane]);
            match state.entered {
                Some(split) => self.end(lane, Some(Contact { split, stop })),
                None => self.give_up(lane),
            }
            return false;
        }
        state.flags.pass(leaf);
        let Some(split) = state.pending.pop() else {
            self.end(lane, None);
            return false;
        };
        descent.from[lane] = descent.to[lane];
        descent.to[lane] = Quad::to_words(split.to);
        descent.child[lane] = split.approach.beyond(self.nodes);
        state.entered = Some(split);
        descent.child[lane] < 0
    }

    #[inline(always)]
    fn end(&mut self, lane: usize, contact: Option<Contact<S>>) {
        self.busy &= !(1 << lane);
        let Lane { query, entities, root, flags, .. } = self.lanes[lane];
        let _ = self.ended.push(Ended { query, entities, root, flags, contact });
        if self.ended.is_full() {
            self.batch.finish(&self.ended);
            self.ended.clear();
        }
    }

    #[inline(always)]
    fn give_up(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
        self.batch.trace_singly(self.lanes[lane].query);
    }
}

/// The positions of the set bits, from the lowest.
pub(super) struct Bits(pub(super) u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = core::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest as usize)
    }
}
