//! The visible surfaces of a map, from the point hull's trees.

use crate::boundary::{Boundary, boundaries};
use crate::solid::Solid;
use crate::{Allowance, Error, polygon};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Body, Contents, Hull};
use hulltrace_maps::HullMap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Material {
    World,
    Entity,
    Liquid,
    Ladder,
}

/// A wall or a floor. Ceilings hide nothing in a plan, and are left out.
pub(super) struct Face {
    pub(super) corners: Vec<DVec3>,
    pub(super) is_wall: bool,
    pub(super) material: Material,
    /// The lowest and highest corner of its box.
    pub(super) bounds: [DVec3; 2],
}

pub(super) fn faces<S: Scalar>(map: &HullMap<S>) -> Result<Vec<Face>, Error> {
    let mut faces = Vec::new();
    let mut allowance = Allowance::new();
    for solid in Solid::all(map, Hull::Point) {
        boundaries(&solid, &mut allowance, &mut |boundary| {
            faces.extend(face(&solid, &boundary));
            Ok(())
        })?;
    }
    Ok(faces)
}

/// The face, if any, that a plan shows of a boundary.
fn face<S: Scalar>(solid: &Solid<'_, S>, boundary: &Boundary<'_>) -> Option<Face> {
    let &Boundary { corners, side, inner, outer } = boundary;
    let normal = side.normal;
    let is_wall = normal.z.abs() < 0.01;
    let blocks = |contents| contents == Contents::SOLID.code() || contents == Contents::SKY.code();
    let material = match (solid.body, solid.contents) {
        _ if blocks(outer) || inner == Contents::EMPTY.code() => return None,
        (_, Contents::LADDER) => Material::Ladder,
        (Body::World, _) if blocks(inner) => Material::World,
        (_, Contents::SOLID) if blocks(inner) => Material::Entity,
        _ => Material::Liquid,
    };
    let seen = if is_wall { material != Material::Liquid } else { normal.z > 0.0 };
    seen.then(|| Face { corners: corners.to_vec(), is_wall, material, bounds: polygon::bounds(corners) })
}
