//! The surfaces of a tree: the polygons at which two leaves of different contents meet.

use crate::polygon::{self, ON_PLANE};
use crate::solid::{Side, Solid};
use crate::{Allowance, Error};
use glam::DVec3;
use hulltrace::Scalar;

/// A polygon between two leaves, seen from one of them.
pub(crate) struct Boundary<'a> {
    /// Anticlockwise, seen from outside.
    pub(crate) corners: &'a [DVec3],
    /// Its plane, with the normal pointing outside.
    pub(crate) side: Side,
    /// The code of the contents behind it.
    pub(crate) inner: i32,
    /// The code of the contents in front of it.
    pub(crate) outer: i32,
}

/// Calls `visit` with each boundary of a solid, once from either side.
pub(crate) fn boundaries<S: Scalar>(
    solid: &Solid<'_, S>,
    allowance: &mut Allowance,
    visit: &mut dyn FnMut(Boundary<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    solid.descend(&mut |above, child| {
        let Some((side, [front, back])) = solid.node(child) else { return Ok(()) };
        allowance.spend(20 * above.len())?;
        let portal = portal(&side, above, S::RANGE.into());
        for (part, outer) in by_leaf(solid, front, portal, side.normal, allowance)? {
            for (mut part, inner) in by_leaf(solid, back, part, -side.normal, allowance)? {
                if inner != outer {
                    visit(Boundary { corners: &part, side, inner, outer })?;
                    part.reverse();
                    visit(Boundary { corners: &part, side: side.flipped(), inner: outer, outer: inner })?;
                }
            }
        }
        Ok(())
    })
}

/// The part of a node's plane that lies within the sides above it, and within `range` of the origin on each axis.
/// It is empty if the plane repeats one of those sides, and so divides nothing.
pub(crate) fn portal(side: &Side, above: &[Side], range: f64) -> Vec<DVec3> {
    // Axes that lie along the world's own keep the corners of an axial plane exact.
    let guide = if side.normal.z.abs() < 0.8 { DVec3::Z } else { DVec3::X };
    let across = guide.cross(side.normal).normalize_or_zero() * 2.0 * range;
    let along = side.normal.cross(across);
    let square = [across + along, along - across, -across - along, across - along];
    let mut corners = square.map(|corner| corner + side.normal * side.dist).to_vec();
    for wall in above.iter().rev() {
        if corners.iter().all(|&corner| wall.gap(corner) >= -ON_PLANE) {
            return Vec::new();
        }
        corners = polygon::clipped(corners, |point| wall.gap(point));
    }
    polygon::within(corners, [DVec3::splat(-range), DVec3::splat(range)])
}

/// Cuts a polygon into its parts in each leaf below `child`, with the code of that leaf's contents. A part that lies
/// in a node's plane goes to the side that `lean` points to.
pub(crate) fn by_leaf<S: Scalar>(
    solid: &Solid<'_, S>,
    child: i32,
    corners: Vec<DVec3>,
    lean: DVec3,
    allowance: &mut Allowance,
) -> Result<Vec<(Vec<DVec3>, i32)>, Error> {
    let mut parts = Vec::new();
    let mut waiting = vec![(corners, child)];
    while let Some((corners, child)) = waiting.pop() {
        allowance.spend(100)?;
        if corners.is_empty() {
            continue;
        }
        let Some((side, [front, back])) = solid.node(child) else {
            parts.push((corners, child));
            continue;
        };
        let reaches_front = corners.iter().any(|&corner| side.gap(corner) > ON_PLANE);
        let reaches_back = corners.iter().any(|&corner| side.gap(corner) < -ON_PLANE);
        match (reaches_front, reaches_back) {
            (true, true) => {
                waiting.push((polygon::clipped(corners.clone(), |point| -side.gap(point)), front));
                waiting.push((polygon::clipped(corners, |point| side.gap(point)), back));
            }
            (true, false) => waiting.push((corners, front)),
            (false, true) => waiting.push((corners, back)),
            (false, false) => waiting.push((corners, if lean.dot(side.normal) >= 0.0 { front } else { back })),
        }
    }
    Ok(parts)
}
