//! The report on a shape.

use super::report::timed;
use crate::level::LevelArgs;
use crate::shapes::{Frames, Options, load};
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace_maps::LevelKind;
use serde_json::{Value, json};

pub(super) fn describe<S: Scalar>(level: &LevelArgs, options: &Options, with_frame_names: bool) -> Result<Value> {
    let (loaded, load_ms) = timed(|| load::<S>(level, options, Frames::All))?;
    let (shape, instances) = (loaded.shape.view(), loaded.instances()?);
    let corner = |of: fn(hulltrace::Aabb<S>) -> [S; 3], furthest: fn(f64, f64) -> f64| {
        let corners = instances.iter().map(|instance| of(instance.bounds()).map(Into::into));
        corners.reduce(|a, b| [0, 1, 2].map(|axis| furthest(a[axis], b[axis])))
    };
    let mesh = loaded.mesh.as_ref();
    let mut report = json!({
        "kind": LevelKind::Shape.to_string(),
        "format": mesh.map_or("baked shape".into(), |mesh| mesh.format().to_string()),
        "scalar": S::NAME,
        "triangles": shape.triangle_count(),
        "in_closed_parts": shape.closed_triangle_count(),
        "frames": shape.frames().len(),
        "instances": instances.len(),
        "min": corner(|bounds| bounds.min, f64::min),
        "max": corner(|bounds| bounds.max, f64::max),
        "tree_bytes": loaded.shape.bytes(),
        "load_ms": load_ms,
        "warnings": mesh.iter().flat_map(|mesh| mesh.warnings()).map(ToString::to_string).collect::<Vec<_>>(),
    });
    if with_frame_names {
        report["frame_names"] = shape.frames().map(|(number, name)| (number.to_string(), name)).collect();
    }
    Ok(report)
}
