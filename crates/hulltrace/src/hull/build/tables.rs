//! A map's collision tables, wherever they are kept, and what can be wrong with them.

use crate::hull::LevelError;
use core::fmt;

/// The tables that a level is made from. Implement it over an engine's own structures, or use a
/// [`BspFile`](super::BspFile).
///
/// Nothing here is trusted: a bad index or a cycle is an error. A method that takes an index returns `None` past the
/// end of its table.
pub trait Tables {
    /// The plane with this index.
    fn plane(&self, index: usize) -> Option<MapPlane>;

    /// The number of nodes in a lump.
    fn node_count(&self, lump: Lump) -> usize;

    /// The node with this index in a lump.
    fn node(&self, lump: Lump, index: usize) -> Option<MapNode>;

    /// The number of brush models, the world included.
    fn model_count(&self) -> usize;

    /// The brush model with this index. Model 0 is the world.
    fn model(&self, index: usize) -> Option<MapModel>;

    /// Whether the hulls were compiled for Quake's boxes, and not GoldSrc's.
    fn has_quake_boxes(&self) -> bool;

    /// Whether hull 3 was compiled. By default it was for GoldSrc's boxes only.
    fn has_crouch_hull(&self) -> bool {
        !self.has_quake_boxes()
    }
}

/// One of a map's two tables of nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Lump {
    /// The nodes of hull 0, each leaf replaced by its contents. The engines make this table as they load a map.
    Nodes,
    /// The nodes of the other hulls.
    ClipNodes,
}

impl fmt::Display for Lump {
    /// The name of one record of the lump.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nodes => "node",
            Self::ClipNodes => "clip node",
        })
    }
}

/// A plane as a map stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapPlane {
    /// The direction that the plane faces.
    pub normal: [f32; 3],
    /// The distance from the origin along the normal, in units.
    pub dist: f32,
    /// The plane's type. With 0, 1 or 2 the engines measure along x, y or z, whatever the normal says.
    pub kind: i32,
}

/// A node as a map stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapNode {
    /// The index of the node's plane.
    pub plane: i32,
    /// The front side, then the back. Each is the index of a node in the same lump, or negative for contents.
    pub children: [i32; 2],
}

/// A brush model as a map stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapModel {
    /// The lowest and the highest corner as the file has them. The engines grow theirs by 1 as they load.
    pub bounds: [[f32; 3]; 2],
    /// For each hull, the index of a node, or negative for contents. A root past the end of its lump is an empty hull.
    pub roots: [i32; 4],
}

/// Why tables did not become a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BuildError {
    /// The memory is smaller than [`memory_needed`](super::memory_needed).
    #[error("the level needs {needed} bytes of memory")]
    TooSmall {
        /// The bytes that a level with no index needs.
        needed: usize,
    },
    /// The bytes do not start as BSP 29, BSP 30 or BSP2 does.
    #[error("this is not a map of BSP 29, BSP 30 or BSP2")]
    NotBsp,
    /// The header, or a lump that collision needs, lies beyond the end of the file.
    #[error("the map is truncated")]
    Truncated,
    /// This node names a plane, a child or a leaf that does not exist.
    #[error("{0} {1} has an index that is out of range")]
    BadIndex(Lump, usize),
    /// This node has a child that is also above it.
    #[error("{0} {1} lies on a cycle")]
    Cycle(Lump, usize),
    /// This node's plane is not finite, or its normal is far longer than 1.
    #[error("{0} {1} has a plane that is not finite or whose normal is too long")]
    BadPlane(Lump, usize),
    /// The tree below this node is more than 1,024 nodes deep, or has more than 2,097,151 leaves.
    #[error("the tree at {0} {1} is too deep or too large")]
    TreeTooLarge(Lump, usize),
    /// There are more than 16,777,216 nodes and clip nodes, or more than 65,536 models.
    #[error("the map has too many nodes or models")]
    TooManyRecords,
    /// There is no model, a model cannot be read, or a tree is deeper than the `DEPTH` asked for.
    #[error("{0}")]
    Level(LevelError),
}
