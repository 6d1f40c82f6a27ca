//! The container's records, which `hulltrace-maps` writes. Not part of the stable API; the format
//! itself is, and `docs/baked-format.md` describes it.

use crate::records::Word;
use crate::scalar::Scalar;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

pub use super::checksum::checksum;
pub use crate::records::Tag;

/// The first byte is not ASCII and the last two are a line ending, so a text-mode copy is caught at once.
pub const MAGIC: [u8; 8] = *b"\x89HULLT\r\n";
pub const VERSION: u32 = 2;

/// The checksum covers everything after its own field.
pub const CHECKED_FROM: usize = 16;

/// Writers start each section at a multiple of this, so that no node straddles a cache line.
pub const SECTION_ALIGNMENT: usize = 32;

pub const HULL_KIND: Tag = *b"HULL";
pub const SECTOR_KIND: Tag = *b"SECT";
pub const SHAPE_KIND: Tag = *b"SHAP";
pub const TILE_KIND: Tag = *b"TILE";

/// A [`Word`] of flags such as [`QUAKE_BOXES`], one that counts the map's own nodes and, since version 2,
/// one for the mode that the entities were spawned in: from 1, or 0 if they stand as they were drawn.
pub const INFO: Tag = *b"INFO";
pub const NODES: Tag = *b"NODE";
pub const MODELS: Tag = *b"MODL";
pub const CELLS: Tag = *b"CELL";
pub const ODD_PLANES: Tag = *b"ODDP";
pub const ENTITIES: Tag = *b"ENTS";
pub const SPAWN_POINTS: Tag = *b"SPWN";

/// For each hull of the world model, the [`Grid`](crate::hull::raw::Grid) of columns, if the level has them.
pub const COLUMNS: Tag = *b"COLS";

/// A [`ShapeRecord`] for each entity, if any is turned or is a box.
pub const ENTITY_SHAPES: Tag = *b"ENSH";

/// The tables of a hull level's mechanisms, if it has any.
pub mod mechanisms {
    use super::Tag;

    pub const INFO: Tag = *b"MINF";
    pub const RECORDS: Tag = *b"MECH";
    pub const PARAMETERS: Tag = *b"MPAR";
    pub const NAMES: Tag = *b"MNAM";
    pub const MEMBERS: Tag = *b"MMEM";
    pub const TEXT: Tag = *b"MTXT";
    pub const OWNERS: Tag = *b"MOWN";
    pub const TRIGGERS: Tag = *b"MTRG";
    pub const USABLES: Tag = *b"MUSE";
}

/// A tile level's north, east, south, west and misc, a byte a tile. Its [`INFO`] is its width, its tile size in pixels,
/// and its first column and row; its [`CELLS`] are 16-bit tile numbers; its [`SPAWN_POINTS`] are an x and a y each.
pub const TILE_PROPERTIES: [Tag; 5] = [*b"NRTH", *b"EAST", *b"SOTH", *b"WEST", *b"MISC"];

pub const QUAKE_BOXES: u32 = 1;
pub const CROUCH_HULL: u32 = 2;

/// No normal is much longer than 1. This spares a trusted level a pass over its nodes.
pub const UNIT_NORMALS: u32 = 4;

pub fn scalar_tag<S: Scalar>() -> Tag {
    if S::FLOAT { *b"F32 " } else { *b"FIXD" }
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 8],
    pub version: Word,
    pub checksum: Word,
    /// Of the whole file, in bytes.
    pub length: Word,
    pub kind: Tag,
    pub scalar: Tag,
    /// The number of [`Section`]s that follow.
    pub sections: Word,
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Section {
    pub tag: Tag,
    /// From the start of the file, in bytes.
    pub offset: Word,
    pub length: Word,
}

/// An entity.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct EntityRecord {
    /// Its brush model, unless it is a box.
    pub model: Word,
    pub origin: [Word; 3],
    pub contents: Word,
    pub flags: Word,
    /// Its place among the map's entities, which is the order of spawning.
    pub spawned: Word,
}

impl EntityRecord {
    pub const SEE_THROUGH: u32 = 1;
    pub const SWITCHED_OFF: u32 = 2;
    pub const BOX: u32 = 4;
}

/// What an [`EntityRecord`] has no room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct ShapeRecord {
    pub angles: [Word; 3],
    /// A box's lowest and highest corner, about its origin.
    pub corners: [[Word; 3]; 2],
}

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct SpawnRecord {
    pub origin: [Word; 3],
    pub yaw: Word,
}
