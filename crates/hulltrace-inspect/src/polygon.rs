//! Convex polygons in space, as lists of their corners.

use glam::DVec3;

/// A corner this near a cut lies on it, in units.
pub(crate) const ON_PLANE: f64 = 1e-4;

/// The part of a polygon where `gap`, which must be linear, is not positive. It is empty unless it has three corners.
pub(crate) fn clipped(corners: Vec<DVec3>, gap: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    if corners.iter().all(|&corner| gap(corner) <= ON_PLANE) {
        return corners;
    }
    let mut inside = Vec::with_capacity(corners.len() + 1);
    for [from, to] in edges(&corners) {
        let (before, after) = (gap(from), gap(to));
        if before <= ON_PLANE {
            inside.push(from);
        }
        if before.min(after) < -ON_PLANE && before.max(after) > ON_PLANE {
            inside.push(from.lerp(to, before / (before - after)));
        }
    }
    if inside.len() < 3 {
        inside.clear();
    }
    inside
}

/// The part of a polygon in a box.
pub(crate) fn within(corners: Vec<DVec3>, [low, high]: [DVec3; 2]) -> Vec<DVec3> {
    (0..3).fold(corners, |corners, axis| {
        clipped(clipped(corners, |point| low[axis] - point[axis]), |point| point[axis] - high[axis])
    })
}

/// The ends of each edge, in order.
pub(crate) fn edges(corners: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

/// The area times the normal, which points to the side from which the corners run anticlockwise.
pub(crate) fn facing_area(corners: &[DVec3]) -> DVec3 {
    let Some(&first) = corners.first() else { return DVec3::ZERO };
    edges(corners).map(|[from, to]| (from - first).cross(to - first)).sum::<DVec3>() / 2.0
}

/// The lowest and the highest corner of the box around some points.
pub(crate) fn bounds(corners: &[DVec3]) -> [DVec3; 2] {
    let nowhere = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    corners.iter().fold(nowhere, |[low, high], &corner| [low.min(corner), high.max(corner)])
}
