//! The collision tables of a map file, read where they lie.

use super::{BuildError, Lump, MapModel, MapNode, MapPlane, Tables};

const PLANE_BYTES: usize = 20;
const MODEL_BYTES: usize = 64;

/// The places of the lumps in the file's directory.
const ENTITIES: usize = 0;
const PLANES: usize = 1;
const NODES: usize = 5;
const CLIP_NODES: usize = 9;
const LEAVES: usize = 10;
const MODELS: usize = 14;

/// In a lump too long for signed 16-bit children, contents start here.
const UNSIGNED_CONTENTS: u16 = 0xFFF0;

/// The bytes of a map in BSP 29, BSP 30 with its Blue Shift variant, or BSP2, at any alignment.
#[derive(Clone, Copy, Debug)]
pub struct BspFile<'a> {
    planes: &'a [[u8; PLANE_BYTES]],
    models: &'a [[u8; MODEL_BYTES]],
    nodes: &'a [u8],
    clip_nodes: &'a [u8],
    leaves: &'a [u8],
    /// Whether children have 32 bits, as in BSP2.
    is_wide: bool,
    is_quake: bool,
}

impl<'a> BspFile<'a> {
    /// Finds the lumps. Their records are checked when a level is made of them.
    pub fn new(bytes: &'a [u8]) -> Result<Self, BuildError> {
        let (is_quake, is_wide) = match bytes.first_chunk() {
            Some([29, 0, 0, 0]) => (true, false),
            Some([30, 0, 0, 0]) => (false, false),
            Some(b"BSP2") => (true, true),
            _ => return Err(BuildError::NotBsp),
        };
        let lump = |place| lump(bytes, place).ok_or(BuildError::Truncated);
        // Blue Shift swaps the first two lumps. A plane ends in a small integer, so it has a NUL, and text has none.
        let could_be_text =
            |lump: &[u8]| lump.first_chunk::<19>().is_none_or(|start| start.iter().all(|&byte| byte != 0));
        let is_blue_shift = !is_quake && could_be_text(lump(PLANES)?) && !could_be_text(lump(ENTITIES)?);
        Ok(Self {
            planes: lump(if is_blue_shift { ENTITIES } else { PLANES })?.as_chunks().0,
            models: lump(MODELS)?.as_chunks().0,
            nodes: lump(NODES)?,
            clip_nodes: lump(CLIP_NODES)?,
            leaves: lump(LEAVES)?,
            is_wide,
            is_quake,
        })
    }

    /// A lump's bytes, and the size of its records.
    fn records(&self, lump: Lump) -> (&'a [u8], usize) {
        match lump {
            Lump::Nodes => (self.nodes, if self.is_wide { 44 } else { 24 }),
            Lump::ClipNodes => (self.clip_nodes, if self.is_wide { 12 } else { 8 }),
        }
    }

    /// A 16-bit child. Maps with more than 32,767 nodes use the upper half of the numbers for nodes too.
    fn widen(&self, lump: Lump, child: u16) -> i32 {
        let count = self.node_count(lump);
        let is_node = match lump {
            Lump::Nodes => usize::from(child) < count,
            Lump::ClipNodes => count > i16::MAX as usize && child < UNSIGNED_CONTENTS,
        };
        if is_node { child.into() } else { (child as i16).into() }
    }

    /// A child in hull 0, with a leaf replaced by its contents.
    fn resolve_leaf(&self, child: i32) -> Option<i32> {
        let Ok(leaf) = usize::try_from(!child) else {
            return Some(child);
        };
        int_at(self.leaves, leaf.checked_mul(if self.is_wide { 44 } else { 28 })?).filter(|&contents| contents < 0)
    }
}

impl Tables for BspFile<'_> {
    fn plane(&self, index: usize) -> Option<MapPlane> {
        let record = self.planes.get(index)?;
        Some(MapPlane { normal: vector_at(record, 0)?, dist: float_at(record, 12)?, kind: int_at(record, 16)? })
    }

    fn node_count(&self, lump: Lump) -> usize {
        let (bytes, size) = self.records(lump);
        bytes.len().checked_div(size).unwrap_or(0)
    }

    fn node(&self, lump: Lump, index: usize) -> Option<MapNode> {
        let (bytes, size) = self.records(lump);
        let record = bytes.get(index.checked_mul(size)?..)?.get(..size)?;
        let child = |side: usize| {
            let child = if self.is_wide {
                int_at(record, 4 + 4 * side)?
            } else {
                self.widen(lump, u16::from_le_bytes(*record.get(4 + 2 * side..)?.first_chunk()?))
            };
            if lump == Lump::Nodes { self.resolve_leaf(child) } else { Some(child) }
        };
        Some(MapNode { plane: int_at(record, 0)?, children: [child(0)?, child(1)?] })
    }

    fn model_count(&self) -> usize {
        self.models.len()
    }

    fn model(&self, index: usize) -> Option<MapModel> {
        let record = self.models.get(index)?;
        let root = |hull: usize| int_at(record, 36 + 4 * hull);
        Some(MapModel {
            bounds: [vector_at(record, 0)?, vector_at(record, 12)?],
            roots: [self.resolve_leaf(root(0)?)?, root(1)?, root(2)?, root(3)?],
        })
    }

    fn has_quake_boxes(&self) -> bool {
        self.is_quake
    }

    /// Quake's tools leave the fourth root at zero.
    fn has_crouch_hull(&self) -> bool {
        !self.is_quake || self.models.iter().any(|record| int_at(record, 48) != Some(0))
    }
}

fn lump(file: &[u8], place: usize) -> Option<&[u8]> {
    let offset = int_at(file, 4 + 8 * place)?;
    match usize::try_from(int_at(file, 8 + 8 * place)?).ok()? {
        0 => Some(&[]),
        length => file.get(usize::try_from(offset).ok()?..)?.get(..length),
    }
}

fn int_at(bytes: &[u8], at: usize) -> Option<i32> {
    Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn float_at(bytes: &[u8], at: usize) -> Option<f32> {
    Some(f32::from_bits(int_at(bytes, at)? as u32))
}

fn vector_at(bytes: &[u8], at: usize) -> Option<[f32; 3]> {
    Some([float_at(bytes, at)?, float_at(bytes, at + 4)?, float_at(bytes, at + 8)?])
}
