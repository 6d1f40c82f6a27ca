//! The report on a sector level.

use super::report::timed;
use crate::level::LevelArgs;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace_maps::LevelKind;
use hulltrace_maps::doom::Map;
use hulltrace_maps::rules::LoadedSector;
use serde_json::{Value, json};

pub(super) fn describe<S: Scalar>(args: &LevelArgs) -> Result<Value> {
    let file = args.file()?;
    let names = (!file.is_baked()).then(|| args.naming_the_file(file.map_names())).transpose()?;
    // This is how a user learns the names, so none need be given.
    let first = names.iter().flatten().next().map(String::as_str);
    let (LoadedSector { map, source, warnings, .. }, load_ms) = timed(|| args.load_sector::<S>(first))?;

    let (source, level) = (source.as_ref(), map.level());
    let nodes = source.and_then(Map::nodes);
    let report = json!({
        "kind": LevelKind::Sector.to_string(),
        "format": source.map_or("baked sector level".into(), |source| source.format().to_string()),
        "scalar": S::NAME,
        "map": source.map(Map::name),
        "maps": names,
        "vertices": source.map(Map::vertex_count),
        "lines": level.line_count(),
        "sectors": level.sector_count(),
        "things": source.map(Map::thing_count),
        "solid_things": map.things().iter().count(),
        "objects": map.objects().len(),
        "spawn_points": map.spawn_points().len(),
        "slopes": level.parts().slopes.len(),
        "3d_floors": level.parts().slabs.len(),
        "polyobjects": level.polyobject_count(),
        "special_lines": level.parts().specials.len(),
        "node_format": source.map(|_| nodes.map_or("none", |nodes| nodes.format())),
        "nodes": source.map(|_| nodes.map_or(0, |nodes| nodes.nodes().len())),
        "subsectors": source.map(|_| nodes.map_or(0, |nodes| nodes.subsector_count())),
        "geometry_bytes": map.geometry_bytes(),
        "index_bytes": map.index_bytes(),
        "state_bytes": size_of_val(map.state().words()),
        "load_ms": load_ms,
        "game": source.map(|source| source.game().to_string()),
        "warnings": Vec::from_iter(warnings.iter().map(ToString::to_string)),
    });
    Ok(report)
}
