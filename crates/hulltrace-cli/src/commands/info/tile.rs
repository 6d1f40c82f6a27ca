//! The report on a tile level.

use super::report::timed;
use crate::level::LevelArgs;
use crate::output;
use anyhow::Result;
use hulltrace::tile::{Faces, PIXEL};
use hulltrace_maps::LevelKind;
use hulltrace_maps::rules::LoadedTiles;
use serde_json::{Value, json};

pub(super) fn describe(args: &LevelArgs) -> Result<Value> {
    let (LoadedTiles { map, warnings, .. }, load_ms) = timed(|| args.load_tiles())?;
    let level = map.level();
    let properties = level.properties();
    let mut uses = vec![0; properties.north.len()];
    level.tiles().for_each(|tile| uses[usize::from(tile)] += 1);
    let count = |test: fn(Faces) -> bool| -> usize {
        (0..=u16::MAX)
            .zip(&uses)
            .filter(|&(tile, _)| properties.get(tile).is_some_and(test))
            .map(|(_, uses)| uses)
            .sum()
    };
    let colliding = count(|faces| faces.collides());
    let sources = map.collision().join("; ");
    let report = json!({
        "kind": LevelKind::Tile.to_string(),
        "format": map.format(),
        "map": map.name(),
        "maps": Some(Vec::from_iter(map.names().iter().map(|name| output::printable(name)))).filter(|names| !names.is_empty()),
        "width": level.width(),
        "height": level.height(),
        "first_cell": level.first_cell(),
        "tile_pixels": level.tile_size() / PIXEL,
        "tile_numbers": properties.north.len(),
        "collision": if colliding == 0 { Some("none") } else { Some(&*sources).filter(|sources| !sources.is_empty()) },
        "colliding_tiles": colliding,
        "solid_tiles": count(|faces| faces.north & 7 == 1 && faces.south & 7 == 1 && faces.east != 0 && faces.west != 0),
        "slope_tiles": count(|faces| faces.north & 7 > 1 || faces.south & 7 > 1),
        "one_way_tiles": count(|faces| faces.north & 7 == 1 && faces.east | faces.south | faces.west == 0),
        "pole_tiles": count(|faces| faces.is_pole()),
        "deadly_tiles": count(|faces| faces.misc & 127 == Faces::DEADLY || faces.north == 9),
        "objects": map.objects().len(),
        "spawn_points": map.spawn_points().len(),
        "level_bytes": 2 * level.tiles().len() + 5 * properties.north.len(),
        "load_ms": load_ms,
        "warnings": warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    Ok(report)
}
