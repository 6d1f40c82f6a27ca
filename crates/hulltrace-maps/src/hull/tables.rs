//! The tables of a hull level, owned.

use hulltrace::Scalar;
use hulltrace::hull::raw::{Grid, Model, Node, OddPlane, Parts, Word};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A node that never straddles two cache lines.
#[derive(Clone, Copy, IntoBytes, Immutable)]
#[repr(C, align(32))]
pub(super) struct AlignedNode(pub(super) Node);

/// The owned form of [`Parts`].
pub(crate) struct Tables {
    pub(super) nodes: Vec<AlignedNode>,
    pub(super) own_nodes: usize,
    pub(super) models: Vec<Model>,
    pub(super) cells: Vec<Word>,
    pub(super) columns: Vec<Grid>,
    pub(super) odd_planes: Vec<OddPlane>,
    pub(super) quake_boxes: bool,
    pub(super) has_crouch_hull: bool,
}

impl Tables {
    pub(crate) fn copy_of(parts: &Parts<'_>) -> Self {
        let &Parts { nodes, models, own_nodes, cells, columns, odd_planes, quake_boxes, has_crouch_hull } = parts;
        Self {
            nodes: nodes.iter().copied().map(AlignedNode).collect(),
            own_nodes,
            models: models.into(),
            cells: cells.into(),
            columns: columns.into(),
            odd_planes: odd_planes.into(),
            quake_boxes,
            has_crouch_hull,
        }
    }

    pub(crate) fn parts(&self) -> Parts<'_> {
        Parts {
            nodes: <[Node]>::ref_from_bytes(self.nodes.as_bytes()).expect("alignment adds no padding to a node"),
            own_nodes: self.own_nodes,
            models: &self.models,
            cells: &self.cells,
            columns: &self.columns,
            odd_planes: &self.odd_planes,
            quake_boxes: self.quake_boxes,
            has_crouch_hull: self.has_crouch_hull,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.nodes)
            + size_of_val(&*self.models)
            + size_of_val(&*self.cells)
            + size_of_val(&*self.columns)
            + size_of_val(&*self.odd_planes)
    }
}

pub(super) fn to_words(corners: [[i32; 3]; 2]) -> [[Word; 3]; 2] {
    corners.map(|corner| corner.map(Word::from_signed))
}

/// A node's normal and distance, exactly as backend `S` holds them.
pub(super) fn exact_plane<S: Scalar>(node: &Node) -> ([f64; 3], f64) {
    let plane = node.plane::<S>();
    (plane.normal.map(Into::into), plane.dist.into())
}
