//! The records behind a [`Shape`](super::Shape), which `hulltrace-maps` writes.
//!
//! Not part of the stable API. Every number is little-endian and the geometry is in integers, so one set of
//! bytes serves both byte orders and both backends. Points lie on a frame's own 16-bit grid, which holds the
//! vertices of MD2 and MD3 without loss.

use super::Pose;
use crate::geometry::each;
use crate::records::Tag;
use crate::records::{Word, vector};
use crate::scalar::Scalar;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The most nodes on any path through a tree.
pub const MAX_DEPTH: usize = 32;

/// The most triangles in a leaf.
pub const MAX_LEAF: usize = 15;

/// A grid coordinate is a fraction of [`Frame::half_size`] with this many bits.
pub const GRID_BITS: u32 = 15;

/// The sections of a baked shape, beside its [`NODES`](crate::baked::raw::NODES).
pub const FRAMES: Tag = *b"FRAM";
pub const TRIANGLES: Tag = *b"TRIS";
pub const POSES: Tag = *b"POSE";

const INDEX_BITS: u32 = 24;
const CLOSED: u32 = 1 << 31;

/// The borrowed tables of a shape, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    /// In rising order of number.
    pub frames: &'a [Frame],
    /// Each frame's root, then its pairs of children in depth-first order.
    pub nodes: &'a [Node],
    /// In the order of the leaves.
    pub triangles: &'a [Triangle],
    /// The instances that are stored with it.
    pub poses: &'a [PoseRecord],
}

/// A point of a frame's grid.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Point([i16; 3]);

impl Point {
    pub fn new(point: [i16; 3]) -> Self {
        Self(point.map(i16::to_le))
    }

    #[inline(always)]
    pub fn get(&self) -> [i32; 3] {
        each(|axis| i16::from_le(self.0[axis]).into())
    }
}

/// One frame of an animation. Grid point `p` lies at `centre + half_size * p / 32768`.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Frame {
    /// Its number in the source file.
    pub number: Word,
    pub root: Word,
    /// 16.16.
    pub centre: [Word; 3],
    /// 16.16, and negative where the grid is mirrored.
    pub half_size: [Word; 3],
    /// UTF-8, padded with zeros.
    pub name: [u8; 16],
}

/// One side of a splitting plane: the box around the triangles whose middles lie on that side.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Node {
    pub min: Point,
    pub max: Point,
    pub link: Link,
}

/// What lies under a node. Bits 0 to 23: an index. Bits 24 to 27: the number of triangles of a leaf,
/// or 0 for a pair of nodes. Bit 31: some of the triangles enclose solid; in a leaf, all do.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Link(Word);

impl Link {
    /// The root of a frame with no triangles. No pair can start at node 0, which is a root.
    pub const EMPTY: Self = Self(Word::new(0));

    pub fn new(first: usize, triangles: usize, closed: bool) -> Self {
        Self(Word::new(first as u32 | (triangles as u32) << INDEX_BITS | if closed { CLOSED } else { 0 }))
    }

    /// The first triangle of a leaf, or the first of two nodes.
    #[inline(always)]
    pub fn first(self) -> usize {
        (self.0.get() & ((1 << INDEX_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub fn triangles(self) -> usize {
        (self.0.get() >> INDEX_BITS) as usize & MAX_LEAF
    }

    #[inline(always)]
    pub fn is_closed(self) -> bool {
        self.0.get() & CLOSED != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.get() == 0
    }
}

/// The triangles of closed parts all wind the same way round the solid.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Triangle {
    pub corners: [Point; 3],
    number: u16,
}

impl Triangle {
    pub fn new(corners: [[i16; 3]; 3], number: u16) -> Self {
        Self { corners: corners.map(Point::new), number: number.to_le() }
    }

    /// Its place among the triangles of the source file.
    #[inline(always)]
    pub fn number(&self) -> u32 {
        u16::from_le(self.number).into()
    }
}

/// A [`Pose`], for both backends.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct PoseRecord {
    pub frame: Word,
    /// 1 if it is hollow.
    pub flags: Word,
    /// The origin, the angles and the scale, as `f32`.
    pub float: [[Word; 3]; 3],
    /// The origin, the angles and the scale, as 16.16, saturated.
    pub fixed: [[Word; 3]; 3],
}

impl PoseRecord {
    pub(super) fn get<S: Scalar>(&self) -> Pose<S> {
        let [origin, angles, scale] = if S::FLOAT { self.float } else { self.fixed }.map(vector);
        Pose { origin, angles, scale, frame: self.frame.get(), hollow: self.flags.get() & 1 != 0 }
    }
}
