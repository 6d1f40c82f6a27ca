//! Walks and lookups of one body, for under an engine's own loop.

use super::Scalar;
use super::queries::{HullQuery, HullTrace};
use super::world::HullWorld;
use crate::common::*;
use crate::pointer::{input, output};
use crate::status::{Status, status};
use hulltrace::Aabb;
use hulltrace::hull::engine::Walker;

/// Walks one hull of one brush model, as the recursive check of the engine that `profile` names does. Model 0 is the
/// world. HT_PROFILE_ROBUST is refused.
///
/// The query and the answer are in the model's own space. A start in solid does not change the fraction, the end is
/// the walk's own point, and a miss has the flags of the leaves that it passed. `body` is HT_BODY_WORLD if the walk
/// touched solid, whichever the model.
#[unsafe(export_name = symbol!("hull_walk"))]
pub unsafe extern "C" fn hull_walk(
    world: *const HullWorld,
    profile: u32,
    model: u32,
    query: *const HullQuery,
    trace: *mut HullTrace,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, query, trace) = unsafe { (input(world)?, input(query)?, output(trace)?) };
        let walker = Walker::new(&world.level, profile_from_c(profile)?)?;
        HullTrace::write(trace, &walker.walk(model, &query.to_core()?))
    })
}

/// Walks a point past the box from `min` to `max`, as the engine's recursive check walks its box hull. Grow the box by
/// the mover first. The answer is of the kind that `hull_walk` gives, and names no body.
/// cbindgen:ptrs-as-arrays=[[min;3], [max;3], [start;3], [end;3]]
#[unsafe(export_name = symbol!("hull_walk_box"))]
pub unsafe extern "C" fn hull_walk_box(
    world: *const HullWorld,
    profile: u32,
    min: *const Scalar,
    max: *const Scalar,
    start: *const Scalar,
    end: *const Scalar,
    trace: *mut HullTrace,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, &min, &max, &start, &end, trace) = unsafe {
            (
                input(world)?,
                input(min.cast())?,
                input(max.cast())?,
                input(start.cast())?,
                input(end.cast())?,
                output(trace)?,
            )
        };
        let walker = Walker::new(&world.level, profile_from_c(profile)?)?;
        HullTrace::write(trace, &walker.walk_box(&Aabb { min, max }, start, end))
    })
}

/// Sets `contents` to what fills a point in one hull of one brush model, as the engine's point lookup finds it: one of
/// HT_CONTENTS_*. The point is in the model's own space, and currents keep their own codes.
/// cbindgen:ptrs-as-arrays=[[point;3]]
#[unsafe(export_name = symbol!("hull_model_contents"))]
pub unsafe extern "C" fn hull_model_contents(
    world: *const HullWorld,
    profile: u32,
    model: u32,
    hull: u32,
    point: *const Scalar,
    contents: *mut i32,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, &point, contents) = unsafe { (input(world)?, input(point.cast())?, output(contents)?) };
        let walker = Walker::new(&world.level, profile_from_c(profile)?)?;
        contents.write(walker.contents(model, hull_from_c(hull)?, point)?.code());
        Ok(())
    })
}
