//! Where two builds of a map collide differently.

use crate::boundary::{boundaries, by_leaf};
use crate::mesh::MAX_FACES;
use crate::solid::Solid;
use crate::{Allowance, Error, polygon};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Hull, Profile};
use hulltrace_maps::HullMap;

/// Surfaces that are nearer to each other than this count as the same, in units. It is the trace's own margin.
pub const TOLERANCE: f64 = 1.0 / 32.0;

/// A patch with less area is left out, in square units.
const LEAST_AREA: f64 = 0.25;

/// A convex part of the surface of a space that is solid in one map and free in the other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// The patch's corners, anticlockwise as seen from outside the solid.
    pub corners: Vec<[f64; 3]>,
    /// The patch's normal, of length 1, which points out of the solid.
    pub normal: [f64; 3],
}

/// The surface of what is solid in one hull of `map` and free in that of `other`, brush entities included. How the
/// trees are split, and which model a solid belongs to, make no difference.
pub fn only_in<S: Scalar>(
    map: &HullMap<S>,
    other: &HullMap<S>,
    hull: Hull,
    profile: Profile,
) -> Result<Vec<Patch>, Error> {
    if !(map.level().has_hull(hull) && other.level().has_hull(hull)) {
        return Err(Error::MissingHull(hull));
    }
    let [own, others] = [map, other].map(|map| {
        let mut solids = Solid::met_by(map, hull, profile);
        solids.retain(|solid| solid.contents == Contents::SOLID);
        solids
    });
    let mut search = Search { others: &others, patches: Vec::new(), allowance: Allowance::new() };
    let mut allowance = Allowance::new();
    // The space is bounded by faces of the one map with nothing of the other behind them,
    for solid in &own {
        boundaries(solid, &mut allowance, &mut |face| {
            if face.inner != Contents::SOLID.code() {
                return Ok(());
            }
            search.try_behind(face.corners, face.side.normal, solid)
        })?;
    }
    // and by faces of the other that the one has built over.
    for solid in &others {
        boundaries(solid, &mut allowance, &mut |face| {
            if face.outer != Contents::SOLID.code() {
                return Ok(());
            }
            let bounds = polygon::bounds(face.corners);
            let mut near = own.iter().filter(|own| own.is_near_box(bounds));
            near.try_for_each(|own| search.try_behind(face.corners, face.side.normal, own))
        })?;
    }
    Ok(search.patches)
}

struct Search<'a, S> {
    others: &'a [Solid<'a, S>],
    patches: Vec<Patch>,
    allowance: Allowance,
}

impl<S: Scalar> Search<'_, S> {
    /// Keeps the parts of a polygon just behind which `own` is solid and all the others are free.
    fn try_behind(&mut self, corners: &[DVec3], normal: DVec3, own: &Solid<'_, S>) -> Result<(), Error> {
        let sunk = Vec::from_iter(corners.iter().map(|&corner| corner - normal * TOLERANCE));
        let bounds = polygon::bounds(&sunk);
        let near = self.others.iter().filter(|other| other.is_near_box(bounds));
        let mut parts = vec![sunk];
        for (solid, must_be_solid) in [(own, true)].into_iter().chain(near.map(|other| (other, false))) {
            for part in std::mem::take(&mut parts) {
                let pieces = by_leaf(solid, solid.root, part, -normal, &mut self.allowance)?;
                let kept = pieces.into_iter().filter(|&(_, leaf)| (leaf == Contents::SOLID.code()) == must_be_solid);
                parts.extend(kept.map(|(piece, _)| piece));
            }
        }
        for part in parts.into_iter().filter(|part| polygon::facing_area(part).length() >= LEAST_AREA) {
            if self.patches.len() == MAX_FACES {
                return Err(Error::TooManyFaces);
            }
            let corners = part.into_iter().map(|corner| (corner + normal * TOLERANCE).into()).collect();
            self.patches.push(Patch { corners, normal: normal.into() });
        }
        Ok(())
    }
}
