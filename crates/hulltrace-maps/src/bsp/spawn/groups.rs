//! Quake's groups of doors, which open together.

use super::census::{Census, Corners, grown, joined, moved, origin};
use crate::bsp::MapEntity;
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

/// A door with this flag starts no group, and gets no field.
const UNLINKED: u32 = 4;

/// The flags of the two keys.
const KEYS: u32 = 8 | 16;

/// How far a group's field reaches past its doors.
const FIELD_REACH: DVec3 = DVec3::new(60.0, 60.0, 8.0);

/// A door's place in its group.
#[derive(Clone, Copy)]
pub(super) struct Membership {
    /// The source of the group's first door.
    pub(super) leader: usize,
    /// Whether an earlier door of the group has the same name.
    pub(super) repeats_name: bool,
    /// The group's field, if it has one and this is its first door.
    pub(super) field: Option<Corners>,
}

/// The membership of each door, by its source. A later door joins a group if it touches the member added last.
pub(super) fn link(census: &Census<'_>) -> FxHashMap<usize, Membership> {
    let doors = census.iter().filter(|(_, entity)| census.quake && entity.class() == "func_door");
    let mut doors = Vec::from_iter(
        doors.filter_map(|(source, door)| Some(Some((source, door, moved(census.bounds(door)?, origin(door)))))),
    );
    let mut memberships = FxHashMap::default();
    for first in 0..doors.len() {
        let Some(door @ (leader, entity, bounds)) = doors[first].take() else { continue };
        let links = entity.spawnflags() & UNLINKED == 0;
        let mut members = vec![door];
        let mut last = bounds;
        for later in doors[first..].iter_mut().take_while(|_| links) {
            if let Some(door) =
                later.take_if(|(.., other)| last[0].cmple(other[1]).all() && other[0].cmple(last[1]).all())
            {
                last = door.2;
                members.push(door);
            }
        }

        let has_field = links && !members.iter().any(|(_, door, _)| opens_otherwise(door));
        let field = grown(members.iter().map(|door| door.2).fold(bounds, joined), FIELD_REACH);
        let mut names = FxHashSet::default();
        for (source, door, _) in members {
            let repeats_name = !names.insert(door.name());
            let field = (has_field && source == leader).then_some(field);
            memberships.insert(source, Membership { leader, repeats_name, field });
        }
    }
    memberships
}

fn opens_otherwise(door: &MapEntity) -> bool {
    door.name().is_some() || door.number("health") != 0.0 || door.spawnflags() & KEYS != 0
}
