//! What follows the walks of the world: the lookup of each contact, and the entities.
//!
//! Each stage is done for many walks before the next, so that their cache misses overlap.

use super::Batch;
use super::lanes::{Bits, LANES};
use crate::hull::piece::{Contact, Flags, Walk};
use crate::hull::tree::TreeView;
use crate::hull::{Contents, Hull, Trace};
use crate::scalar::Scalar;

/// A walk that has ended.
#[derive(Clone, Copy)]
pub(super) struct Ended<S: Scalar> {
    pub(super) query: usize,
    pub(super) entities: EntitySearch,
    pub(super) root: i32,
    pub(super) flags: Flags,
    pub(super) contact: Option<Contact<S>>,
}

/// What is left to do once the world has been walked.
#[derive(Clone, Copy)]
pub(super) enum EntitySearch {
    None,
    Near,
    All,
}

impl<S: Scalar, const DEPTH: usize> Batch<'_, S, DEPTH> {
    /// Answers the queries of at most [`LANES`] walks.
    #[inline(never)]
    pub(super) fn finish(&mut self, walks: &[Ended<S>]) {
        let world = self.world;
        let leaves = self.look_up(walks);
        for (walk, leaf) in walks.iter().zip(leaves) {
            if let (Some(query), Some(best)) = (self.queries.get(walk.query), self.results.get_mut(walk.query)) {
                *best = Trace::clear(query.end);
                if let Some(contact) = &walk.contact {
                    let placed = world.placed_world(query.hull);
                    let impact = Some(placed.tree.settle(contact, Contents(leaf)));
                    placed.report(query, &Walk { flags: walk.flags, impact }, best);
                }
            }
        }
        for walk in walks {
            if let (Some(query), Some(best)) = (self.queries.get(walk.query), self.results.get_mut(walk.query)) {
                let outcome = match walk.entities {
                    EntitySearch::None => Ok(()),
                    EntitySearch::Near => world.clip_entities_near(query, best),
                    EntitySearch::All => world.clip_entities(query, best),
                };
                self.note(walk.query, outcome);
            }
        }
    }

    /// The leaf that holds each walk's contact.
    #[inline(always)]
    fn look_up(&self, walks: &[Ended<S>]) -> [i32; LANES] {
        let mut children = [Contents::EMPTY.0; LANES];
        let mut unfinished = 0;
        for (lane, (walk, child)) in walks.iter().zip(&mut children).enumerate() {
            if let (Some(contact), Some(query)) = (&walk.contact, self.queries.get(walk.query)) {
                *child = self.world.placed_world(query.hull).tree.root_at(walk.root, contact);
                unfinished |= u64::from(*child >= 0) << lane;
            }
        }
        let nodes = self.world.placed_world(Hull::Point).tree.parts.nodes;
        while unfinished != 0 {
            unfinished = Bits(unfinished).fold(0, |again, lane| {
                let contact = walks.get(lane).and_then(|walk| walk.contact.as_ref());
                let (Some(node), Some(contact)) = (nodes.get(children[lane] as usize), contact) else {
                    return again;
                };
                children[lane] = node.child(TreeView::<DEPTH>::is_behind::<S>(node, &contact.stop));
                again | u64::from(children[lane] >= 0) << lane
            });
        }
        children
    }
}
