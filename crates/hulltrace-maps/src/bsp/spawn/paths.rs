//! Which entities lie on the paths of trains. Monsters have paths too, and those are the game's.

use super::census::Census;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Paths {
    /// The sources of the corners that a `func_train` can reach.
    pub(super) corners: FxHashSet<usize>,
    /// For each `path_track`, the last one that leads to it.
    pub(super) previous: FxHashMap<usize, usize>,
}

impl Paths {
    /// `is_free` says whether a class has no part of its own, so that its entities can serve as corners.
    pub(super) fn new(census: &Census<'_>, is_free: impl Fn(&str) -> bool) -> Self {
        let tracks = reached(census, &["func_tracktrain", "func_vehicle"], |source| is_track(census, source));
        // A train takes any entity for a corner, and maps do send one along a track.
        let corners = reached(census, &["func_train"], |source| {
            let entity = census.entity(source);
            entity.model().is_none()
                && !tracks.contains(&source)
                && (is_track(census, source) || is_free(entity.class()))
        });
        let mut previous = FxHashMap::default();
        for (source, track) in census.iter().filter(|&(source, _)| is_track(census, source)) {
            for next in ["altpath", "target"].into_iter().filter_map(|key| census.find(track, key)) {
                // A branch that leads back in is not the way back.
                if census.find(census.entity(next), "altpath") != Some(source) {
                    previous.insert(next, source);
                }
            }
        }
        Self { corners, previous }
    }
}

pub(super) fn is_track(census: &Census<'_>, source: usize) -> bool {
    !census.quake && census.entity(source).class() == "path_track"
}

/// The entities that the targets of some classes lead through, as long as each is `accepted`.
fn reached(census: &Census<'_>, classes: &[&str], accepted: impl Fn(usize) -> bool) -> FxHashSet<usize> {
    let mut reached = FxHashSet::default();
    for (_, mut entity) in census.iter().filter(|(_, entity)| classes.contains(&entity.class())) {
        while let Some(next) = census.find(entity, "target").filter(|&next| accepted(next) && reached.insert(next)) {
            entity = census.entity(next);
        }
    }
    reached
}
