//! The mesh of one hull, from the trees that traces walk.

use super::{Face, Material, Mesh, Source};
use crate::boundary::{Boundary, boundaries};
use crate::solid::Solid;
use crate::{Allowance, Error, polygon};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Hull, Profile};
use hulltrace_maps::HullMap;

/// An edge is no crease if the same two contents lie this far past it, in units, and [`CREASE_DEPTH`] to either side.
const CREASE_REACH: f64 = 0.5;
const CREASE_DEPTH: f64 = 0.01;

/// No move gets into a gap that is thinner than the trace's margin.
const CRACK_WIDTH: f64 = 1.0 / 32.0;

impl Mesh {
    /// One hull of the world and of each brush entity where it stands, as traces under `profile` meet them.
    ///
    /// A hull's walls are grown by its box, so this is the surface that stops the box's origin. Clip brushes are in it.
    /// Each model is whole, so faces of one may lie inside another.
    pub fn of_hull<S: Scalar>(map: &HullMap<S>, hull: Hull, profile: Profile) -> Result<Self, Error> {
        Self::of_solids(map, hull, &Solid::met_by(map, hull, profile))
    }

    /// One hull of one brush model about its own origin, for a renderer that moves it. Model 0 is the world.
    pub fn of_model<S: Scalar>(map: &HullMap<S>, model: u32, hull: Hull, profile: Profile) -> Result<Self, Error> {
        let solid = Solid::of_model(map, model, hull, profile).ok_or(Error::MissingModel(model))?;
        Self::of_solids(map, hull, &[solid])
    }

    fn of_solids<S: Scalar>(map: &HullMap<S>, hull: Hull, solids: &[Solid<'_, S>]) -> Result<Self, Error> {
        if !map.level().has_hull(hull) {
            return Err(Error::MissingHull(hull));
        }
        let mut mesh = Self::default();
        let mut allowance = Allowance::new();
        for solid in solids.iter().filter(|solid| solid.contents != Contents::EMPTY) {
            boundaries(solid, &mut allowance, &mut |boundary| {
                let material = material(solid, &boundary).filter(|_| !is_in_crack(solid, &boundary));
                let Some(material) = material else { return Ok(()) };
                let source = Source::Node { model: solid.model, node: boundary.side.node };
                let face = Face::new(boundary.corners.to_vec(), boundary.side.normal, material, source);
                mesh.add(Face { creases: creases(solid, &boundary), ..face })
            })?;
        }
        Ok(mesh)
    }
}

/// What a boundary is the surface of, if anything. A sky brush stops no trace, and has none.
fn material<S: Scalar>(solid: &Solid<'_, S>, boundary: &Boundary<'_>) -> Option<Material> {
    let inner = Contents::from_code(boundary.inner)?;
    let is_surface = match inner {
        Contents::SOLID => true,
        Contents::EMPTY | Contents::SKY => false,
        _ => boundary.outer == Contents::EMPTY.code(),
    };
    let filling = if solid.contents == Contents::SOLID { inner } else { solid.contents };
    is_surface.then_some(match filling {
        Contents::SOLID if solid.model == 0 => Material::Solid,
        Contents::SOLID => Material::Entity,
        Contents::LADDER => Material::Ladder,
        _ => Material::Liquid,
    })
}

/// Whether solid lies close in front of all of a boundary. A compiler's rounding leaves such cracks inside walls.
fn is_in_crack<S: Scalar>(solid: &Solid<'_, S>, boundary: &Boundary<'_>) -> bool {
    let middle = boundary.corners.iter().sum::<DVec3>() / boundary.corners.len() as f64;
    let mut points = [middle].into_iter().chain(boundary.corners.iter().map(|&corner| corner.lerp(middle, 0.1)));
    points.all(|point| solid.leaf_at(point + boundary.side.normal * CRACK_WIDTH) == Contents::SOLID.code())
}

fn creases<S: Scalar>(solid: &Solid<'_, S>, boundary: &Boundary<'_>) -> u64 {
    let normal = boundary.side.normal;
    (0..64).zip(polygon::edges(boundary.corners)).fold(0, |creases, (edge, [from, to])| {
        let beyond = from.midpoint(to) + (to - from).cross(normal).normalize_or_zero() * CREASE_REACH;
        let goes_on = solid.leaf_at(beyond - normal * CREASE_DEPTH) == boundary.inner
            && solid.leaf_at(beyond + normal * CREASE_DEPTH) == boundary.outer;
        creases | u64::from(!goes_on) << edge
    })
}
