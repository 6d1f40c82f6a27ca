//! Where players start.

use super::convert::length;
use super::{Map, things};
use crate::Warning;
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;
use hulltrace::sector::{Level, Part, Size, World};

/// The map's starts, each moved clear of the geometry and with the number of its thing. One where a player does not
/// fit is a warning.
pub(crate) fn spawn_points<S: Scalar>(
    map: &Map,
    level: &Level<'_, S>,
    warnings: &mut Vec<Warning>,
) -> Vec<(usize, SpawnPoint<S>)> {
    let world = World::new(level);
    let spawn_points = things::starts(&map.records, map.game).filter_map(|thing| {
        let point @ [x, y] = thing.at.to_array().map(length::<S>);
        let floor = world.level().sector_at(point).and_then(|sector| world.height(sector, Part::Floor, point));
        let origin = floor.map(|floor| [x, y, length(floor.into() + thing.height)]);
        // A start often overlaps a step, or lies on a slope.
        let push = origin.and_then(|origin| world.push_out(Size::player(), origin).ok().flatten());
        if push.is_none() {
            let place = format!("{}: the start at ({}, {})", map.name, thing.at.x, thing.at.y);
            warnings.push(Warning::new(place, "a player does not fit there, so it is left out"));
        }
        let (origin, push) = origin.zip(push)?;
        let origin = [0, 1, 2].map(|axis| origin[axis] + push[axis]);
        Some((map.records.things.element_offset(thing)?, SpawnPoint::new(origin, length(f64::from(thing.angle % 360)))))
    });
    spawn_points.collect()
}
