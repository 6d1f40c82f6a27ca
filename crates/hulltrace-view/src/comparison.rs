//! What has changed between two builds of a map.

use crate::geometry::Geometry;
use crate::seams::Seam;
use glam::{DVec2, DVec3};
use hulltrace_inspect::difference::Patch;
use serde_json::{Value, json};

/// Patches that are this near each other are listed as one place, in units.
const NEAR: f64 = 32.0;

/// The most places that are listed. Any further patch is drawn all the same.
const MAX_PLACES: usize = 500;

/// The ends of one seam in two builds are no further apart than this, in units. Seams are probed once a unit.
const SAME_END: f64 = 1.5;

/// The patches to draw, and the places to fly to.
pub(crate) fn differences(only_here: &[Patch], only_there: &[Patch]) -> Value {
    let mut geometry = Geometry::default();
    let mut places = Vec::new();
    let mut is_list_full = false;
    for (patches, paint) in [(only_here, "only_here"), (only_there, "only_there")] {
        patches.iter().for_each(|patch| geometry.add_patch(&patch.corners, patch.normal, paint));
        let clusters = clusters(patches);
        is_list_full |= clusters.len() == MAX_PLACES;
        let place = |bounds: [DVec3; 2]| json!({"paint": paint, "bounds": bounds.map(|corner| corner.to_array())});
        places.extend(clusters.into_iter().map(place));
    }
    json!({"geometry": geometry.to_json(), "places": places, "isListFull": is_list_full})
}

/// A box around each group of patches.
fn clusters(patches: &[Patch]) -> Vec<[DVec3; 2]> {
    let union = |[low, high]: [DVec3; 2], other: [DVec3; 2]| [low.min(other[0]), high.max(other[1])];
    let mut clusters: Vec<[DVec3; 2]> = Vec::new();
    for patch in patches {
        let Some(own) = patch.corners.iter().map(|&corner| [corner.into(); 2]).reduce(union) else { continue };
        let is_near =
            |other: &mut [DVec3; 2]| own[0].cmple(other[1] + NEAR).all() && other[0].cmple(own[1] + NEAR).all();
        let merged = clusters.extract_if(.., is_near).fold(own, union);
        if clusters.len() < MAX_PLACES {
            clusters.push(merged);
        }
    }
    clusters
}

/// Marks the seams that hold only in this build, and adds those that hold only in the other.
pub(crate) fn mark_changes(seams: &mut Vec<Seam>, others: &[Seam]) {
    let is_among = |seam: &Seam, seams: &[Seam]| seams.iter().any(|other| other.holds && is_same(seam, other));
    let went = others.iter().filter(|other| other.holds && !is_among(other, seams));
    let went = Vec::from_iter(went.cloned());
    for seam in seams.iter_mut().filter(|seam| seam.holds && !is_among(seam, others)) {
        seam.change = Some("came");
    }
    for mut seam in went {
        seam.change = Some("went");
        seams.push(seam);
    }
}

fn is_same(seam: &Seam, other: &Seam) -> bool {
    let has_end = |end: &[f64; 3]| other.ends.iter().any(|&own| DVec3::from(own).distance((*end).into()) <= SAME_END);
    seam.hull == other.hull
        && DVec2::from(seam.normal).dot(other.normal.into()) > 0.999
        && seam.ends.iter().all(has_end)
}
