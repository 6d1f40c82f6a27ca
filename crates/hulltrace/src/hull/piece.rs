//! The pieces that a walk cuts a move into, and what it finds in them.

use super::Contents;
use super::raw::Node;
use crate::geometry::in_range;
use crate::scalar::{Arithmetic, Number, Quad, Scalar};

/// A point on the move, and the fraction of the move at which it lies.
pub(super) type Stop<S> = <S as Arithmetic<<S as Scalar>::Unit>>::Quad;

/// The start and the end of a move.
pub(super) type Ends<S> = (Stop<S>, Stop<S>);

#[inline(always)]
pub(super) fn ends<S: Scalar>(start: [S; 3], end: [S; 3]) -> Ends<S> {
    (Quad::new(start, S::Unit::ZERO), Quad::new(end, S::Unit::ONE))
}

/// Whether both ends of a move are in range.
#[inline(always)]
pub(super) fn are_in_range<S: Scalar>((from, to): Ends<S>) -> bool {
    if Stop::<S>::IS_VECTOR {
        // The range is open, so this is the last number before its edge.
        let furthest = S::from_word(S::from_sixty_fourths(64 * S::RANGE).to_word() - 1);
        from.both_within(to, [-furthest; 3], [furthest; 3])
    } else {
        in_range(from.at()) && in_range(to.at())
    }
}

/// A node, and the side of it that a move comes from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach(pub(super) u32);

impl Approach {
    #[inline(always)]
    pub(super) fn new(node: i32, from_back: bool) -> Self {
        Self((node as u32) << 1 | u32::from(from_back))
    }

    #[inline(always)]
    pub(super) fn node(self, nodes: &[Node]) -> Option<&Node> {
        nodes.get((self.0 >> 1) as usize)
    }

    #[inline(always)]
    pub(super) fn is_from_back(self) -> bool {
        self.0 & 1 != 0
    }

    /// The child on the far side.
    #[inline(always)]
    pub(super) fn beyond(self, nodes: &[Node]) -> i32 {
        self.node(nodes).map_or(Contents::SOLID.0, |node| node.child(!self.is_from_back()))
    }
}

/// A piece of the move that crosses a node's plane.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Split<S: Scalar> {
    pub(super) from: Stop<S>,
    pub(super) to: Stop<S>,
    pub(super) approach: Approach,
}

/// Where a walk met solid: at `stop`, beyond the plane of `split`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact<S: Scalar> {
    pub(super) split: Split<S>,
    pub(super) stop: Stop<S>,
}

impl<S: Scalar> Contact<S> {
    /// The state of a walk that is about to make this move.
    #[inline(always)]
    pub(super) fn at_start(&(from, to): &Ends<S>) -> Self {
        Self { split: Split { from, to, approach: Approach(0) }, stop: from }
    }
}

/// Where a move finally stopped, once backed out of solid, and at which node.
#[derive(Clone, Copy)]
pub(crate) struct Impact<S: Scalar> {
    pub(super) stop: Stop<S>,
    pub(super) approach: Approach,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk<I> {
    pub(super) flags: Flags,
    /// Where it met solid, unless it reached the end or went from solid straight into more solid.
    pub(super) impact: Option<I>,
}

impl<I> Walk<I> {
    #[inline(always)]
    pub(super) fn has_touched_solid(&self) -> bool {
        self.impact.is_some() || self.flags.has(Flags::START_SOLID)
    }
}

/// The kinds of leaf that a walk has been through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Flags(u32);

impl Flags {
    pub(super) const NONE: Self = Self(0);
    pub(super) const OPEN: Self = Self(1);
    /// Any leaf that is neither empty, solid nor translucent.
    pub(super) const WATER: Self = Self(2);
    /// A translucent leaf, counted as water.
    pub(super) const TRANSLUCENT: Self = Self(4);
    /// A translucent leaf, counted as neither open nor water.
    const UNREPORTED: Self = Self(8);
    /// The highest flag, so that one comparison tells whether a walk has left solid.
    pub(super) const START_SOLID: Self = Self(16);

    /// The flags of a walk that stays in one leaf that is not solid.
    #[inline(always)]
    pub(super) fn of_leaf(leaf: Contents) -> Self {
        match leaf {
            Contents::EMPTY => Self::OPEN,
            Contents::TRANSLUCENT => Self::TRANSLUCENT,
            _ => Self::WATER,
        }
    }

    /// Notes a leaf that is not solid.
    #[inline(always)]
    pub(super) fn pass(&mut self, leaf: i32) {
        *self = self.with(Self::of_leaf(Contents(leaf)));
    }

    #[inline(always)]
    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub(super) fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline(always)]
    pub(super) fn is_all_solid(self) -> bool {
        self == Self::START_SOLID
    }

    /// Whether the walk started in solid and came out of it.
    #[inline(always)]
    pub(super) fn has_left_solid(self) -> bool {
        self.0 > Self::START_SOLID.0
    }

    /// These flags under rules by which a translucent leaf is not water.
    #[inline(always)]
    pub(super) fn without_translucent(self) -> Self {
        if self.has(Self::TRANSLUCENT) { Self(self.0 & !Self::TRANSLUCENT.0).with(Self::UNREPORTED) } else { self }
    }
}
