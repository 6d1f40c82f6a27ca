//! The records behind a [`Graph`](super::Graph), and the steering by which `hulltrace-maps` proves its edges.
//!
//! Not part of the stable API. Every field is a little-endian 32-bit word, lengths are in the level's backend, and a
//! *run* is a first index and a count. A *plane* is a sector's number times two, plus one for its ceiling.

pub use super::ground::rest;
pub use super::steer::{Gait, Leg, heading};
use crate::records::Tag;
use crate::sector::raw::records;
pub use crate::sector::raw::{NONE, Word, number, run, word};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The layout of the sections below.
pub const VERSION: u32 = 1;

/// The sections of a baked graph, in the order of the fields of [`Parts`].
pub const SECTIONS: [Tag; 7] = [*b"NVHD", *b"NVND", *b"NVCL", *b"NVED", *b"NVWY", *b"NVCN", *b"NVLS"];

/// A cell of the grid of nodes is 128 units wide.
pub const CELL_SHIFT: u32 = 7;
/// The most nodes, and the most edges.
pub const MAX_RECORDS: usize = 1 << 24;
/// The landmarks whose distances guide a search.
pub const LANDMARKS: usize = 6;

/// The borrowed tables of a graph, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    pub header: &'a Header,
    /// In the order of their cells.
    pub nodes: &'a [Node],
    /// The first node of each cell, row by row from the south-west; and then the number of nodes.
    pub cells: &'a [Word],
    pub edges: &'a [Edge],
    pub ways: &'a [Way],
    pub conditions: &'a [Condition],
    /// The numbers of lines and of edges.
    pub lists: &'a [Word],
}

records! {
    pub struct Header {
        pub version: Word,
        /// The numbers of lines and of sectors in the level.
        pub level: [Word; 2],
        /// The mover's radius and height.
        pub size: [Word; 2],
        /// The fields of [`Settings`](crate::sector::Settings), in order.
        pub settings: [Word; 10],
        /// The speed that steering counts on losing in a tic.
        pub brake: Word,
        /// `2 * brake * brake / gravity`.
        pub hang: Word,
        /// The first cell's place, in cells from the origin.
        pub corner: [Word; 2],
        /// Columns and rows.
        pub cells: [Word; 2],
    }

    pub struct Node {
        pub point: [Word; 3],
        /// If its height can change, the plane under its middle; else [`NONE`].
        pub support: Word,
        /// A run of [`Parts::edges`].
        pub edges: [Word; 2],
        /// For each landmark, the least cost from it in the low half and to it in the high half, were every edge
        /// open. Both stop at 65,535.
        pub landmarks: [Word; LANDMARKS],
    }

    pub struct Edge {
        pub to: Word,
        pub cost: Word,
        /// [`NONE`] for a plain walk, which works at any speed and touches nothing that moves.
        pub way: Word,
    }

    /// How to take an edge that is more than a plain walk. It starts and ends at rest.
    pub struct Way {
        /// The constants of this type.
        pub flags: Word,
        /// The line that the way depends on, or [`NONE`].
        pub line: Word,
        /// The plane of the door or lift that it needs, or [`NONE`].
        pub plane: Word,
        /// For a teleport, the node to walk towards. For a press, the yaw. For a jump, how far from the end the
        /// mover meets the ledge.
        pub aim: Word,
        /// A run of [`Parts::conditions`].
        pub conditions: [Word; 2],
        /// A run of [`Parts::lists`]: the lines that it sets off, in order.
        pub fires: [Word; 2],
        /// A run of [`Parts::lists`]: the edges of which it is made, if it works a door or a lift.
        pub steps: [Word; 2],
    }

    /// A plane must be within two heights.
    pub struct Condition {
        pub plane: Word,
        pub heights: [Word; 2],
    }
}

impl Way {
    pub const JUMP: u32 = 1;
    pub const TELEPORT: u32 = 2;
    /// It begins by pressing "use".
    pub const PRESS: u32 = 4;
    /// Its line, or a teleporter on its way, works only once.
    pub const ONCE: u32 = 8;
    /// It leaves the level changed.
    pub const LASTING: u32 = 16;

    pub fn has(&self, flag: u32) -> bool {
        self.flags.get() & flag != 0
    }
}
