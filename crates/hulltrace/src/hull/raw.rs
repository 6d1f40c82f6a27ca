//! The records behind a [`Level`](super::Level), which the other hulltrace crates write and inspect.
//!
//! Not part of the stable API.

use super::Contents;
use super::piece::Stop;
use crate::geometry::{Plane, each};
use crate::scalar::{Number, Quad, Scalar};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

pub use super::grid::{BLOCK, BLOCK_LEN, BLOCK_SHIFT, FINEST_SHIFT, Grid, reach};
pub use crate::records::{Word, vector, words};

/// The most nodes in a level, copies in the index included.
pub const MAX_NODES: usize = 1 << 24;

/// The most leaves of one tree once its shared subtrees are written out, which bounds any walk.
pub const MAX_LEAVES: u32 = (1 << LEAF_BITS) - 1;

/// No bound of a tree is further from its origin than this.
pub const MAX_BOUND: i32 = 1 << 17;

const LEAF_BITS: u32 = 21;

/// The bit of a node's tag that holds [`Size::is_dry`].
const DRY: u32 = 1 << 31;

/// The borrowed tables of a level, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    /// The nodes of every tree and of the index.
    pub nodes: &'a [Node],
    /// How many of the nodes, from the first, are the map's own.
    pub own_nodes: usize,
    /// The world, then the other brush models.
    pub models: &'a [Model],
    /// The cells of every [`Grid`].
    pub cells: &'a [Word],
    /// For each hull of the world model, the index of vertical moves. A level need not have any.
    pub columns: &'a [Grid],
    /// What the nodes with a [`Source::Odd`] report.
    pub odd_planes: &'a [OddPlane],
    /// Whether the hulls have Quake's sizes rather than GoldSrc's.
    pub quake_boxes: bool,
    /// Whether hull 3 was compiled.
    pub has_crouch_hull: bool,
}

/// A plane and its two sides. A child is the index of a node, or negative for the contents of a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Node {
    /// The normal, then the distance. An axial plane has the exact unit normal of its axis.
    pub(super) plane: [Word; 4],
    /// Front, then back.
    pub(super) children: [Word; 2],
    /// Bits 0 and 1: the axis, or 3 if none. Bit 2: the source is odd. Bit 31: [`DRY`]. The rest: the source's number.
    tag: Word,
    /// A [`Size`]: height above, leaves below.
    size: Word,
}

/// Where a node came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Its number in the map file.
    File(u32),
    /// An index into [`Parts::odd_planes`].
    Odd(u32),
}

/// An axial plane whose stored normal is not its axis. The engines walk by the axis and report the normal.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct OddPlane {
    pub normal: [Word; 3],
    /// The node's number in the map file.
    pub node: Word,
}

impl OddPlane {
    pub fn new<S: Scalar>(normal: [S::Unit; 3], node: u32) -> Self {
        Self { normal: words(normal), node: Word::new(node) }
    }
}

/// The size of a subtree. Each node carries its own, so one pass with no memory can prove that a
/// level has no cycle, no tree too deep and no exponential walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Nodes on the longest path.
    pub height: u32,
    /// Leaves, counting a shared subtree each time it is reached.
    pub leaves: u32,
    /// Whether every leaf is known to be empty or solid. The first release did not note this.
    pub is_dry: bool,
}

impl Size {
    pub const LEAF: Self = Self { height: 0, leaves: 1, is_dry: false };

    /// The size of a node with these children.
    pub fn above(front: Self, back: Self) -> Self {
        Self {
            height: front.height.max(back.height) + 1,
            leaves: front.leaves + back.leaves,
            is_dry: front.is_dry & back.is_dry,
        }
    }

    /// The size of the subtree at `child`, if that is a leaf or one of `nodes`.
    pub fn of(child: i32, nodes: &[Node]) -> Option<Self> {
        let leaf = Self { is_dry: child >= Contents::SOLID.0, ..Self::LEAF };
        if child < 0 { Some(leaf) } else { nodes.get(child as usize).map(Node::size) }
    }
}

impl Node {
    /// `axis` is 0, 1 or 2 for an axial plane, and then takes the place of the normal.
    #[inline]
    pub fn new<S: Scalar>(
        plane: Plane<S>,
        axis: Option<usize>,
        source: Source,
        children: [i32; 2],
        size: Size,
    ) -> Self {
        let normal = axis.map_or(plane.normal, unit_normal::<S>);
        let source = match source {
            Source::File(number) => number << 3,
            Source::Odd(index) => index << 3 | 4,
        };
        let [x, y, z] = words(normal);
        let node = Self {
            plane: [x, y, z, Word::new(plane.dist.to_word())],
            children: [Word::new(0); 2],
            tag: Word::new(source | axis.map_or(3, |axis| axis as u32)),
            size: Word::new(0),
        };
        node.with_children(children, size)
    }

    /// The same plane over other subtrees.
    #[inline]
    pub fn with_children(self, [front, back]: [i32; 2], size: Size) -> Self {
        Self {
            children: [Word::from_signed(front), Word::from_signed(back)],
            tag: Word::new(self.tag.get() & !DRY | if size.is_dry { DRY } else { 0 }),
            size: Word::new(size.height << LEAF_BITS | size.leaves),
            ..self
        }
    }

    #[inline(always)]
    pub fn plane<S: Scalar>(&self) -> Plane<S> {
        Plane { normal: each(|axis| S::Unit::from_word(self.plane[axis].get())), dist: self.dist() }
    }

    #[inline(always)]
    pub(super) fn dist<S: Scalar>(&self) -> S {
        S::from_word(self.plane[3].get())
    }

    /// How far two points lie along the normal.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn both_along<S: Scalar>(&self, a: &Stop<S>, b: &Stop<S>) -> (S, S) {
        match self.axis() {
            Some(axis) if S::AXIAL_SHORTCUT => (a.coordinate(axis), b.coordinate(axis)),
            _ => a.both_along(*b, self.plane_words()),
        }
    }

    #[inline(always)]
    pub(super) fn plane_words(&self) -> [u32; 4] {
        let [x, y, z, dist] = self.plane;
        [x.get(), y.get(), z.get(), dist.get()]
    }

    /// The axis, the source and the dry bit in one word.
    #[inline(always)]
    pub(super) fn tag(&self) -> u32 {
        self.tag.get()
    }

    #[inline(always)]
    pub fn axis(&self) -> Option<usize> {
        Some(self.tag.get() as usize & 3).filter(|&axis| axis < 3)
    }

    #[inline(always)]
    pub fn child(&self, back: bool) -> i32 {
        self.children[usize::from(back)].signed()
    }

    #[inline(always)]
    pub fn source(&self) -> Source {
        let tag = self.tag.get() & !DRY;
        if tag & 4 == 0 { Source::File(tag >> 3) } else { Source::Odd(tag >> 3) }
    }

    #[inline]
    pub fn size(&self) -> Size {
        Size { height: self.size.get() >> LEAF_BITS, leaves: self.size.get() & MAX_LEAVES, is_dry: self.is_dry() }
    }

    /// Whether every leaf below is known to be empty or solid.
    #[inline(always)]
    pub(super) fn is_dry(&self) -> bool {
        self.tag.get() & DRY != 0
    }

    /// Whether queries in range are safe on this plane and agree however they measure it.
    #[inline(always)]
    pub fn has_valid_plane<S: Scalar>(&self) -> bool {
        let Plane { normal, dist } = self.plane::<S>();
        match self.axis() {
            Some(axis) => normal == unit_normal::<S>(axis) && S::plane_is_valid([S::Unit::ZERO; 3], dist),
            None => S::plane_is_valid(normal, dist),
        }
    }
}

#[inline]
fn unit_normal<S: Scalar>(axis: usize) -> [S::Unit; 3] {
    each(|other| if other == axis { S::Unit::ONE } else { S::Unit::ZERO })
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Model {
    /// One for each hull.
    pub trees: [Tree; 4],
    /// The lowest and highest corner that the map file gives, as lengths of the backend.
    pub stored_bounds: [[Word; 3]; 2],
}

/// One hull of one model.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Tree {
    /// A node, or negative for bare contents.
    pub root: Word,
    /// The same, or empty contents if the root is the last record of its lump: GoldSrc treats such a
    /// hull as hollow. A hollow tree has no grid.
    pub goldsrc_root: Word,
    /// Lowest and highest corner, in whole units, of a box around every leaf that is not empty, grown
    /// so that any move stopped by this tree touches it. The corners are out of order if there is none.
    pub bounds: [[Word; 3]; 2],
    pub grid: Grid,
}
