//! A map that has been read, as the tables that the core makes a level from.

use crate::Error;
use crate::bsp::{Bsp, Forest, lumps};
use hulltrace::Scalar;
use hulltrace::hull::build::{BuildError, Lump, MapModel, MapNode, MapPlane, Tables};

/// The type of a plane that is not axial.
const SLANTED: i32 = 3;

pub(super) struct Source<'a>(pub(super) &'a Bsp);

impl Source<'_> {
    /// Reading the map has ruled out every cause but a normal that this backend cannot hold.
    pub(super) fn explain<S: Scalar>(&self, cause: BuildError) -> Error {
        let BuildError::BadPlane(lump, node) = cause else {
            return Error::damaged("level", cause);
        };
        let plane = self.forest(lump).nodes[node].plane as usize;
        let cause =
            format_args!("its normal {:?} is too long for the {} backend", self.0.planes[plane].normal, S::NAME);
        Error::too_large(lumps::Lump::Planes.record(plane), cause)
    }

    fn forest(&self, lump: Lump) -> &Forest {
        self.0.forest(usize::from(lump == Lump::ClipNodes))
    }
}

impl Tables for Source<'_> {
    fn plane(&self, index: usize) -> Option<MapPlane> {
        let plane = self.0.planes.get(index)?;
        Some(MapPlane { normal: plane.normal, dist: plane.dist, kind: plane.axis.map_or(SLANTED, |axis| axis as i32) })
    }

    fn node_count(&self, lump: Lump) -> usize {
        self.forest(lump).nodes.len()
    }

    fn node(&self, lump: Lump, index: usize) -> Option<MapNode> {
        self.forest(lump).nodes.get(index).map(|node| MapNode { plane: node.plane, children: node.children })
    }

    fn model_count(&self) -> usize {
        self.0.models.len()
    }

    fn model(&self, index: usize) -> Option<MapModel> {
        self.0.models.get(index).map(|model| MapModel { bounds: model.bounds, roots: model.roots })
    }

    fn has_quake_boxes(&self) -> bool {
        self.0.format().has_quake_boxes()
    }

    fn has_crouch_hull(&self) -> bool {
        self.0.has_crouch_hull
    }
}
