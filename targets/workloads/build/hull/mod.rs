//! Bakes the hull level and makes its workloads' inputs.

mod play;
mod queries;
mod source;

use crate::literal::Literal;
use anyhow::{Context, Result, anyhow};
use hulltrace::Fixed;
use hulltrace::baked::Baked;
use hulltrace::hull::MAX_DEPTH;
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_maps::{HullMap, builtin};
use play::Stretch;
use queries::Queries;
use std::path::Path;
use std::{env, fs};

/// The most ROM that the index of `course` may take, in bytes.
const COURSE_BUDGET: usize = 96_000;

/// The same for another map, which only the GBA runs: a quarter of a small cartridge.
const OTHER_BUDGET: usize = 1_000_000;

/// The map of the mechanisms' workload.
const FACTORY: &str = "../../tests/fixtures/maps/factory.bsp";

/// Spare slots sharpen the broad phase, but each takes RAM.
const MIN_SLOTS: usize = 16;

pub fn write(out: &Path) -> Result<()> {
    let other_map = env::var_os("CARGO_FEATURE_OTHER_MAP").is_some();
    let (bsp, budget, name) = if other_map {
        println!("cargo::rerun-if-env-changed=HULLTRACE_MAP");
        let path = env::var("HULLTRACE_MAP").context("the feature other-map needs HULLTRACE_MAP")?;
        println!("cargo::rerun-if-changed={path}");
        let name = Path::new(&path).file_stem().unwrap_or_default().display().to_string();
        (Bsp::open(&path).with_context(|| path.clone())?, OTHER_BUDGET, name)
    } else {
        (Bsp::parse(builtin::COURSE)?, COURSE_BUDGET, "course".into())
    };

    let map = HullMap::<f32>::from_bsp(&bsp, 0, &Placement::drawn())?;
    let [x, y, z] = map.spawn_points().first().context("the map has no spawn point")?.origin;
    let queries = Queries::new(&map.world(), [x, y, z + 1.0])?;
    let mut play = play::recorded()?;
    if other_map {
        play::move_to(&queries.floors, &mut play);
    }

    let fixed_depth = write_backend::<Fixed>(out, &bsp, budget, &queries, &play)?;
    let float_depth = write_backend::<f32>(out, &bsp, budget, &queries, &play)?;
    fs::write(out.join("map.txt"), name)?;
    fs::write(out.join("depth.rs"), fixed_depth.max(float_depth).to_string())?;
    fs::write(out.join("slots.rs"), map.entities().iter().count().max(MIN_SLOTS).to_string())?;
    Ok(())
}

/// Writes one backend's levels and inputs, and returns the `DEPTH` that they need.
fn write_backend<S: Literal>(
    out: &Path,
    bsp: &Bsp,
    budget: usize,
    queries: &Queries,
    play: &[Stretch],
) -> Result<usize> {
    let mut depth = 0;
    for (name, budget) in [("indexed", budget), ("plain", 0)] {
        let bytes =
            Baker::default().with_placement(Placement::drawn()).with_budget(budget).without_objects().bake::<S>(bsp)?;
        let level = Baked::new(&bytes).and_then(|baked| baked.hull_level::<S, MAX_DEPTH>());
        depth = depth.max(level.map_err(|cause| anyhow!("the {name} level: {cause}"))?.depth());
        fs::write(out.join(format!("{}-{name}.baked", S::NAME)), &bytes)?;
    }
    println!("cargo::rerun-if-changed={FACTORY}");
    let factory = Baker::default().with_budget(0).bake::<S>(&Bsp::open(FACTORY)?)?;
    fs::write(out.join(format!("{}-factory.baked", S::NAME)), factory)?;
    fs::write(out.join(format!("{}.rs", S::NAME)), source::inputs::<S>(queries, play))?;
    Ok(depth)
}
