//! Copies of a tree without the planes that miss a region.
//!
//! Every method that returns `None` has run out of memory.

use super::arena::{Arena, Stack};
use super::take;
use crate::geometry::Aabb;
use crate::hull::patch::side;
use crate::hull::raw::{Node, Size};
use crate::scalar::Scalar;
use zerocopy::{FromBytes, IntoBytes, KnownLayout};

/// A subtree at or above this is a draft; below it, a node of the level or a leaf.
const DRAFT: i32 = 1 << 30;

/// In place of a subtree that has not been worked out yet.
const UNKNOWN: i32 = i32::MAX;

/// A slot of the table of kept nodes that holds none. Node 0 is the map's own.
const VACANT: i32 = 0;

/// A node of the level over other subtrees.
#[derive(Clone, Copy, FromBytes, IntoBytes, KnownLayout)]
#[repr(C)]
struct Draft {
    /// The node that has the plane.
    original: i32,
    children: [i32; 2],
}

/// A subtree whose two sides are being rewritten.
#[derive(Clone, Copy, FromBytes, IntoBytes, KnownLayout)]
#[repr(C)]
struct Frame {
    tree: i32,
    /// Its back side as it is.
    back: i32,
    /// Its new front side, or [`UNKNOWN`].
    front: i32,
}

/// Prunes trees into short-lived drafts, and adds those worth keeping to the level, each only once.
pub(super) struct Pruner<'a, 'b> {
    pub(super) arena: &'b mut Arena<'a>,
    drafts: Stack<'b, Draft>,
    frames: Stack<'b, Frame>,
    /// A hash table of the nodes added here, with linear probing. Only the first `buckets` slots are in use.
    kept: &'b mut [i32],
    buckets: usize,
    /// Nodes visited so far.
    pub(super) work: usize,
}

impl<'a, 'b> Pruner<'a, 'b> {
    /// A pruner that works in `scratch`, for trees at most `height` deep.
    pub(super) fn new(arena: &'b mut Arena<'a>, height: usize, mut scratch: &'b mut [u8]) -> Option<Self> {
        let frames = Stack::new(take(&mut scratch, height)?);
        let kept = take(&mut scratch, 2 * (arena.budget() / size_of::<Node>()) + 1)?;
        let count = scratch.len() / size_of::<Draft>();
        let drafts = Stack::new(take(&mut scratch, count)?);
        Some(Self { arena, drafts, frames, kept, buckets: 0, work: 0 })
    }

    /// The size of a subtree of the level.
    pub(super) fn size(&self, tree: i32) -> Size {
        Size::of(tree, self.arena.nodes()).unwrap_or(Size::LEAF)
    }

    pub(super) fn draft_count(&self) -> usize {
        self.drafts.len()
    }

    /// Drops the drafts made since there were `count`.
    pub(super) fn drop_drafts(&mut self, count: usize) {
        self.drafts.truncate(count);
    }

    /// Takes back the nodes added since there were `count`.
    pub(super) fn drop_nodes(&mut self, count: usize) {
        while self.arena.added_nodes() > count {
            // The latest node is at the end of its run of slots, so no other needs to move.
            let slot = self.arena.nodes().last().and_then(|node| self.slot_of(node));
            if let Some(slot) = slot.and_then(|slot| self.kept.get_mut(slot)) {
                *slot = VACANT;
            }
            self.arena.pop_node();
        }
    }

    /// A tree that answers like `tree` for every piece of a move inside `region`. It may be a draft.
    pub(super) fn prune<S: Scalar>(&mut self, mut tree: i32, region: &Aabb<S>) -> Option<i32> {
        let nodes = self.arena.nodes();
        self.frames.truncate(0);
        loop {
            while let Some(draft) = top_of(tree, nodes, &self.drafts) {
                self.work += 1;
                let [front, back] = draft.children;
                tree = match side(nodes.get(draft.original as usize)?, region) {
                    Some(is_behind) => {
                        if is_behind {
                            back
                        } else {
                            front
                        }
                    }
                    None => self.frames.push(Frame { tree, back, front: UNKNOWN }).map(|()| front)?,
                };
            }
            tree = loop {
                let (whole, children) = match climb(&mut self.frames, tree) {
                    Climb::Done => return Some(tree),
                    Climb::Back(back) => break back,
                    Climb::Join(whole, children) => (whole, children),
                };
                let draft = top_of(whole, nodes, &self.drafts)?;
                // Between equal leaves a split changes nothing, except for a move that starts in solid.
                // Between equal subtrees it still changes the rounding.
                tree = if children[0] == children[1] && children[0] < 0 {
                    children[0]
                } else if children == draft.children {
                    whole
                } else {
                    self.drafts.push(Draft { children, ..draft })?;
                    DRAFT + self.drafts.len() as i32 - 1
                };
            };
        }
    }

    /// Makes a tree part of the level.
    pub(super) fn keep(&mut self, mut tree: i32) -> Option<i32> {
        self.frames.truncate(0);
        loop {
            while tree >= DRAFT {
                let [front, back] = self.drafts.get((tree - DRAFT) as usize)?.children;
                self.frames.push(Frame { tree, back, front: UNKNOWN })?;
                tree = front;
            }
            tree = loop {
                let (whole, children) = match climb(&mut self.frames, tree) {
                    Climb::Done => return Some(tree),
                    Climb::Back(back) => break back,
                    Climb::Join(whole, children) => (whole, children),
                };
                self.work += 2;
                let nodes = self.arena.nodes();
                let size = Size::above(Size::of(children[0], nodes)?, Size::of(children[1], nodes)?);
                let original = nodes.get(self.drafts.get((whole - DRAFT) as usize)?.original as usize)?;
                tree = self.find_or_add(&original.with_children(children, size))?;
            };
        }
    }

    /// The number of the added node that equals this one, which is added if there is none.
    fn find_or_add(&mut self, node: &Node) -> Option<i32> {
        if self.buckets <= 2 * self.arena.added_nodes() && self.buckets < self.kept.len() {
            self.grow_table()?;
        }
        let slot = self.kept.get_mut(self.slot_of(node)?)?;
        if *slot == VACANT {
            *slot = self.arena.push_node(node)?;
        }
        Some(*slot)
    }

    /// The table starts small, so that a small level never touches most of a large budget's memory.
    fn grow_table(&mut self) -> Option<()> {
        self.buckets = (4 * self.buckets).max(1024).min(self.kept.len());
        self.kept.get_mut(..self.buckets)?.fill(VACANT);
        let count = self.arena.nodes().len();
        for number in count - self.arena.added_nodes()..count {
            let slot = self.slot_of(self.arena.nodes().get(number)?)?;
            *self.kept.get_mut(slot)? = number as i32;
        }
        Some(())
    }

    /// The slot that holds a node equal to this one, or else the vacant slot where it belongs.
    fn slot_of(&self, node: &Node) -> Option<usize> {
        /// 2^32 over the golden ratio, which spreads neighbouring numbers well.
        const SPREAD: u32 = 0x9E37_79B9;
        let words = [node.plane_words()[3], node.child(false) as u32, node.child(true) as u32, node.tag()];
        let hash = words.iter().fold(0u32, |hash, word| (hash.rotate_left(13) ^ word).wrapping_mul(SPREAD));
        let mut slot = ((u64::from(hash) * self.buckets as u64) >> 32) as usize;
        let nodes = self.arena.nodes();
        for _ in 0..self.buckets {
            let kept = *self.kept.get(slot)?;
            if kept == VACANT || nodes.get(kept as usize) == Some(node) {
                return Some(slot);
            }
            slot = if slot + 1 == self.buckets { 0 } else { slot + 1 };
        }
        None
    }
}

/// The top of a subtree, whether it is a draft or a node. A leaf has none.
#[inline(always)]
fn top_of(tree: i32, nodes: &[Node], drafts: &Stack<'_, Draft>) -> Option<Draft> {
    if tree >= DRAFT {
        return drafts.get((tree - DRAFT) as usize);
    }
    let node = nodes.get(tree as u32 as usize)?;
    Some(Draft { original: tree, children: [node.child(false), node.child(true)] })
}

/// What comes after a subtree has been rewritten.
enum Climb {
    /// It was the whole tree.
    Done,
    /// It was a front side, and this back side is next.
    Back(i32),
    /// It was the back side of this subtree, which now has these two sides.
    Join(i32, [i32; 2]),
}

#[inline(always)]
fn climb(frames: &mut Stack<'_, Frame>, rewritten: i32) -> Climb {
    match frames.items().last_mut() {
        None => Climb::Done,
        Some(Frame { back, front: front @ UNKNOWN, .. }) => {
            *front = rewritten;
            Climb::Back(*back)
        }
        Some(&mut Frame { tree, front, .. }) => {
            frames.pop();
            Climb::Join(tree, [front, rewritten])
        }
    }
}
