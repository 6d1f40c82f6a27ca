//! Traces, and questions about one point.

use super::world::HullWorld;
use super::{Scalar, Unit};
use crate::build_options::BATCH_CHUNK;
use crate::common::*;
use crate::pointer::{input, inputs, offer, optional, output, outputs};
use crate::status::{Status, status};
use core::mem::{MaybeUninit, offset_of};
use hulltrace::Plane;
use hulltrace::hull::{BatchError, Query, QueryError, Trace};

/// A move of one hull's box along a straight line.
#[repr(C)]
pub struct HullQuery {
    /// Where the box's origin starts.
    pub start: [Scalar; 3],
    /// Where the box's origin would end if nothing were in the way.
    pub end: [Scalar; 3],
    /// The size of the box: HT_HULL_POINT, HT_HULL_STANDING, HT_HULL_LARGE or HT_HULL_CROUCHED.
    pub hull: u32,
    pub reserved: u32,
}

/// How far a move got. Everything here describes one body: the one that stopped it first. Under HT_PROFILE_NETQUAKE and
/// HT_PROFILE_GOLDSRC_ENTITY, a body that it starts inside comes before any other, and a miss has the world's flags.
#[repr(C)]
pub struct HullTrace {
    /// The part of the move that was made, from 0 to 1. It is 1 if nothing was hit.
    pub fraction: Unit,
    /// Where the move ended: normally 1/32 unit short of the surface.
    pub end: [Scalar; 3],
    /// The normal of the surface, facing the mover, in world space. Zero if there is no `clip_node`.
    pub normal: [Unit; 3],
    /// The distance of the surface from the origin of the body.
    pub dist: Scalar,
    /// What stopped the move, or what it started inside.
    pub body: Body,
    /// The brush model that was hit, 0 being the world. HT_NO_INDEX for a box or a miss.
    pub model: u32,
    /// The node of the surface in the map file, or a box's face. HT_NO_INDEX if there is no surface.
    pub clip_node: u32,
    /// Any of HT_TRACE_*.
    pub flags: u32,
    pub reserved: [u32; 4],
}

/// Moves a box until something solid stops it. `rules` may be null.
#[unsafe(export_name = symbol!("hull_trace"))]
pub unsafe extern "C" fn hull_trace(
    world: *const HullWorld,
    rules: *const HullRules,
    query: *const HullQuery,
    trace: *mut HullTrace,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, query, trace) =
            unsafe { (input(world)?, optional(input(rules))?, input(query)?, output(trace)?) };
        world.with_view(
            rules,
            #[inline(always)]
            |view| {
                query.lend(
                    #[inline(always)]
                    |query| HullTrace::write(trace, &view.trace(query)),
                )
            },
        )
    })
}

/// Answers `count` queries with the same bits as single traces, and stops at the first that has no answer.
/// Whatever the status, `answered` gets the number of traces written. It and `rules` may be null.
#[unsafe(export_name = symbol!("hull_trace_batch"))]
pub unsafe extern "C" fn hull_trace_batch(
    world: *const HullWorld,
    rules: *const HullRules,
    queries: *const HullQuery,
    count: usize,
    traces: *mut HullTrace,
    answered: *mut usize,
) -> Status {
    // SAFETY: the pointer contract.
    let answered = match optional(unsafe { output(answered) }) {
        Ok(answered) => answered,
        Err(cause) => return cause,
    };
    let mut written = 0;
    let outcome = status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, queries, traces) =
            unsafe { (input(world)?, optional(input(rules))?, inputs(queries, count)?, outputs(traces, count)?) };
        world.with_view(rules, |world| {
            for (queries, traces) in queries.chunks(BATCH_CHUNK).zip(traces.chunks_mut(BATCH_CHUNK)) {
                let mut asked = heapless::Vec::<_, BATCH_CHUNK>::new();
                let mut outcome =
                    queries.iter().try_for_each(|query| asked.push(query.to_core()?).or(Err(Status::Other)));
                let mut answers = heapless::Vec::<_, BATCH_CHUNK>::new();
                answers.resize_default(asked.len()).or(Err(Status::Other))?;
                match world.trace_batch(&asked, &mut answers) {
                    Ok(()) => {}
                    Err(BatchError::Query { index, cause }) => {
                        answers.truncate(index);
                        outcome = Err(cause.into());
                    }
                    Err(_) => return Err(Status::Other),
                }
                for (trace, answer) in traces.iter_mut().zip(&answers) {
                    trace.write(HullTrace::new(answer));
                }
                written += answers.len();
                outcome?;
            }
            Ok(())
        })
    });
    offer(answered, written);
    outcome
}

/// Sets `body` to the first solid body that a hull's box at `origin` is inside, or HT_BODY_NONE. `rules` may be null.
/// cbindgen:ptrs-as-arrays=[[origin;3]]
#[unsafe(export_name = symbol!("hull_test_position"))]
pub unsafe extern "C" fn hull_test_position(
    world: *const HullWorld,
    rules: *const HullRules,
    hull: u32,
    origin: *const Scalar,
    body: *mut Body,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, &origin, body) =
            unsafe { (input(world)?, optional(input(rules))?, input(origin.cast())?, output(body)?) };
        body.write(body_to_c(world.with_view(rules, |view| Ok(view.test_position(hull_from_c(hull)?, origin)?))?));
        Ok(())
    })
}

/// Sets `contents` to what fills a point: one of HT_CONTENTS_*. Solid entities and ladders do not count. `rules` may be
/// null. cbindgen:ptrs-as-arrays=[[point;3]]
#[unsafe(export_name = symbol!("hull_contents"))]
pub unsafe extern "C" fn hull_contents(
    world: *const HullWorld,
    rules: *const HullRules,
    point: *const Scalar,
    contents: *mut i32,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, &point, contents) =
            unsafe { (input(world)?, optional(input(rules))?, input(point.cast())?, output(contents)?) };
        contents.write(world.with_view(rules, |view| Ok(view.contents(point)?.code()))?);
        Ok(())
    })
}

impl HullQuery {
    #[inline(always)]
    pub(super) fn to_core(&self) -> Result<Query<Scalar>, Status> {
        Ok(Query::new(hull_from_c(self.hull)?, self.start, self.end))
    }

    /// Runs `answer` on the query where it lies, if the byte order allows. Loads from a copy would wait for its stores.
    #[inline(always)]
    fn lend<T>(&self, answer: impl FnOnce(&Query<Scalar>) -> Result<T, Status>) -> Result<T, Status> {
        const {
            assert!(offset_of!(Query<Scalar>, start) == offset_of!(Self, start));
            assert!(offset_of!(Query<Scalar>, end) == offset_of!(Self, end));
            assert!(offset_of!(Query<Scalar>, hull) == offset_of!(Self, hull));
            assert!(size_of::<Query<Scalar>>() == offset_of!(Self, reserved));
            assert!(align_of::<Query<Scalar>>() == align_of::<Self>());
        }
        let copy = self.to_core()?;
        if cfg!(target_endian = "big") {
            return answer(&copy);
        }
        // SAFETY: a query has these three fields and no other, at the same offsets. A hull is the byte of its number,
        // which comes first, and `to_core` has accepted that number.
        answer(unsafe { &*core::ptr::from_ref(self).cast() })
    }
}

impl HullTrace {
    /// Fills the caller's trace from an answer where it lies. A copy of that would wait for the stores that made it.
    #[inline(always)]
    pub(super) fn write(
        place: &mut MaybeUninit<Self>,
        answer: &Result<Trace<Scalar>, QueryError>,
    ) -> Result<(), Status> {
        place.write(Self::new(answer.as_ref().map_err(|&cause| cause)?));
        Ok(())
    }

    #[cfg_attr(any(unix, windows), inline(always))]
    #[cfg_attr(not(any(unix, windows)), inline)]
    pub(super) fn new(trace: &Trace<Scalar>) -> Self {
        let Plane { normal, dist } = trace.plane_or_zeros();
        Self {
            fraction: trace.fraction(),
            end: trace.end(),
            normal,
            dist,
            body: body_to_c(trace.hit()),
            model: trace.model().unwrap_or(HT_NO_INDEX),
            clip_node: trace.clip_node().unwrap_or(HT_NO_INDEX),
            flags: flag(trace.start_solid(), HT_TRACE_START_SOLID)
                | flag(trace.all_solid(), HT_TRACE_ALL_SOLID)
                | flag(trace.in_open(), HT_TRACE_IN_OPEN)
                | flag(trace.in_water(), HT_TRACE_IN_WATER),
            reserved: [0; _],
        }
    }
}
