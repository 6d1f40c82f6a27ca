//! The report on a hull level.

use super::report::timed;
use crate::level::LevelArgs;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Entity, Hull};
use hulltrace_maps::LevelKind;
use hulltrace_maps::bsp::{Bsp, Order};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub(super) fn describe<S: Scalar>(args: &LevelArgs) -> Result<Value> {
    // This is how a user learns the names in an archive, so none need be given.
    let names = args.naming_the_file(args.file()?.map_names())?;
    let first = names.first().map(String::as_str);
    let (loaded, load_ms) = timed(|| args.load_hull_or::<S>(Order::Index, first))?;

    let (bsp, level) = (loaded.source.as_ref(), loaded.map.level());
    let hulls: Vec<_> = Hull::ALL.into_iter().filter(|&hull| level.has_hull(hull)).map(Hull::index).collect();
    let mut warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
    for (point, model) in hulltrace_inspect::blocked_spawn_points(&loaded.map) {
        let [x, y, z] = point.origin;
        let warning = format!("the spawn point at ({x}, {y}, {z}) is inside solid: model {model}");
        args.warn(&warning);
        warnings.push(warning);
    }
    let count = |is_wanted: fn(&Entity<S>) -> bool| {
        loaded.map.entities().iter().filter(|(_, entity)| is_wanted(entity)).count()
    };
    let mechanisms = loaded.map.mechanisms();
    let mut kinds = BTreeMap::<_, usize>::new();
    for kind in mechanisms.ids().filter_map(|id| mechanisms.kind(id)) {
        *kinds.entry(kind.name()).or_default() += 1;
    }
    let mut report = json!({
        "kind": LevelKind::Hull.to_string(),
        "format": bsp.map_or("baked hull level".into(), |bsp| bsp.format().to_string()),
        "scalar": S::NAME,
        "hulls": hulls,
        "planes": bsp.map(Bsp::plane_count),
        "nodes": bsp.map(Bsp::node_count),
        "clip_nodes": bsp.map(Bsp::clip_node_count),
        "models": level.model_count(),
        "entities": bsp.map(|bsp| bsp.entities().len()),
        "solid_entities": count(|entity| entity.contents() == Contents::SOLID),
        "objects": loaded.map.objects().len(),
        "spawn_points": loaded.map.spawn_points().len(),
        "depth": level.depth(),
        "tree_bytes": loaded.map.storage().tree_bytes(),
        "index_bytes": loaded.map.storage().index_bytes(),
        "load_ms": load_ms,
        "warnings": warnings,
        "placed_entities": count(|_| true),
        "volumes": count(|entity| entity.contents() != Contents::SOLID && !entity.is_switched_off()),
        "mechanisms": mechanisms.len(),
        "mechanism_kinds": kinds,
        "state_words": mechanisms.state_words(),
    });
    if first.is_some() {
        report["map"] = json!(args.rules().map.as_deref().or(first));
        report["maps"] = json!(names);
    }
    Ok(report)
}
