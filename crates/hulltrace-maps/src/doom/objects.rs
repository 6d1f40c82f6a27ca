//! A map's things, as the objects of its level.

use super::Map;
use super::records::Thing;
use crate::Error;
use crate::objects::{NewObject, ObjectTable, ObjectWriter};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;
use rustc_hash::FxHashMap;

/// Every thing, in the order of the file. `starts` has the level's spawn points, each with the number of its thing.
pub(crate) fn of_things<S: Scalar>(map: &Map, starts: &[(usize, SpawnPoint<S>)]) -> Result<ObjectTable<S>, Error> {
    let solids: FxHashMap<_, _> = map.solids.iter().map(|solid| (solid.thing, solid)).collect();
    let start_origins: FxHashMap<_, _> = starts.iter().map(|(number, start)| (*number, start.origin)).collect();
    let mut objects = ObjectWriter::new();
    for (number, thing) in map.records.things.iter().enumerate() {
        let solid = solids.get(&number);
        let start = start_origins.get(&number).map(|origin| DVec3::from(origin.map(Into::into)));
        let feet = start.or(solid.map(|solid| solid.feet)).unwrap_or_else(|| on_floor(map, thing));
        let bounds = solid.map(|solid| {
            let [low, high] = [[-solid.radius, -solid.radius, 0.0], [solid.radius, solid.radius, solid.height]];
            [low, high].map(|corner| (feet + DVec3::from(corner)).into())
        });
        objects.add(&NewObject {
            id: number as u32,
            class: &thing.kind.to_string(),
            name: &if thing.id == 0 { String::new() } else { thing.id.to_string() },
            origin: feet.into(),
            angles: [0.0, thing.angle.into(), 0.0],
            bounds,
            model: None,
            is_absent_in_mode: !thing.appears(map.mode) && start.is_none(),
        })?;
        for (name, value) in &thing.keys {
            objects.add_key(name, value)?;
        }
    }
    starts.iter().for_each(|&(number, _)| objects.add_spawn_point(number));
    Ok(objects.finish())
}

/// Where a thing stands. Outside every sector its height counts from 0.
fn on_floor(map: &Map, thing: &Thing) -> DVec3 {
    let sector = map.index.sector_at(&map.records, thing.at);
    let floor = sector.map_or(0.0, |sector| map.records.sectors[sector as usize].height_at(0, thing.at));
    thing.at.extend(floor + thing.height)
}
