//! Linked bodies and whole moves among them, for in place of an engine's own loop.

use super::Scalar;
use super::queries::HullTrace;
use super::world::HullWorld;
use crate::build_options::DEPTH;
use crate::common::*;
use crate::engine::*;
use crate::pointer::{check, filled, in_out, input, output, outputs};
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::Aabb;
use hulltrace::hull::Profile;
use hulltrace::hull::engine::{self, Link, Links, MoveKind, Pass, Walker};

/// The bodies that an engine has linked in one world. It lives in the memory that it was opened in, and needs no
/// closing.
pub struct HullLinks {
    /// The world outlives the links, by the pointer contract.
    world: *const HullWorld,
    profile: Profile,
    links: Links<Scalar, &'static mut [Link<Scalar>]>,
}

// The memory holds the struct, then the links.
const _: () = {
    assert!(size_of::<HullLinks>() <= HT_HULL_LINKS_BASE_SIZE && align_of::<HullLinks>() <= HT_WORLD_ALIGN);
    assert!(size_of::<Link<Scalar>>() == HT_HULL_LINK_SIZE && HT_HULL_LINKS_BASE_SIZE.is_multiple_of(HT_WORLD_ALIGN));
};

/// A move of any box along a straight line, as a game asks its engine for one.
#[repr(C)]
pub struct HullMove {
    /// Where the mover's origin starts.
    pub start: [Scalar; 3],
    /// Where the mover's origin would end if nothing were in the way.
    pub end: [Scalar; 3],
    /// The lowest corner of the mover's box, about its origin. The box's size chooses the hull.
    pub min: [Scalar; 3],
    /// The highest corner of the mover's box, about its origin.
    pub max: [Scalar; 3],
    /// HT_MOVE_NORMAL, HT_MOVE_NO_MONSTERS or HT_MOVE_MISSILE, which are the engines' own numbers.
    pub kind: u32,
    /// Any of HT_MOVE_IGNORE_GLASS, HT_MOVE_MONSTER_CLIP, HT_MOVE_LINE, HT_MOVE_WORLD_BRUSHES_ONLY and
    /// HT_MOVE_PASS_POINT_SIZED.
    pub flags: u32,
    /// The entity that the move passes through, with its owner and all that it owns: a body's number, HT_BODY_WORLD or
    /// HT_BODY_NONE. It need not be linked.
    pub pass: Body,
    /// The owner of the pass entity: a body's number, HT_BODY_WORLD or HT_BODY_NONE.
    pub pass_owner: Body,
    pub reserved: [u32; 4],
}

/// A linked body as the engine has it now. All zeros is a solid point at the origin, with no owner.
#[derive(Default)]
#[repr(C)]
pub struct HullBodyState {
    /// Any of the flags HT_BODY_*.
    pub flags: u32,
    /// With HT_BODY_BRUSH, the number of the body's brush model in the map.
    pub model: u32,
    /// The lowest corner of the body's box, about its origin. A brush body ignores it.
    pub min: [Scalar; 3],
    /// The highest corner of the body's box, about its origin. A brush body ignores it.
    pub max: [Scalar; 3],
    /// The body's origin, in world space.
    pub origin: [Scalar; 3],
    /// Pitch, yaw and roll in degrees. Only GoldSrc turns a body by them, and only a brush body.
    pub angles: [Scalar; 3],
    /// The body's owner: a body's number, HT_BODY_WORLD or HT_BODY_NONE. NetQuake takes HT_BODY_NONE for the world.
    pub owner: Body,
    /// In GoldSrc, what fills a brush that is not solid: the entity's skin.
    pub contents: i32,
    pub reserved: [u32; 4],
}

/// Fills in the zeroed `state` of a linked body and returns 1, or returns 0 to leave the body out. It may make
/// queries, but must not link or unlink.
pub type HullBodyCallback =
    Option<unsafe extern "C" fn(context: *mut c_void, body: Body, state: *mut HullBodyState) -> i32>;

/// Makes an empty set of links for bodies numbered from 1 to one less than `bodies`, under HT_PROFILE_NETQUAKE or
/// HT_PROFILE_GOLDSRC_ENTITY.
///
/// `memory` is aligned to HT_WORLD_ALIGN and holds at least HT_HULL_LINKS_SIZE(bodies) bytes. It may not move or be
/// written to while the links are in use, and the world must outlive them.
#[unsafe(export_name = symbol!("hull_links_open"))]
pub unsafe extern "C" fn hull_links_open(
    world: *const HullWorld,
    profile: u32,
    memory: *mut c_void,
    memory_size: usize,
    bodies: u32,
    links: *mut *mut HullLinks,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (level, handle) = unsafe { (&input(world)?.level, output(links)?) };
        if profile != HT_PROFILE_NETQUAKE && profile != HT_PROFILE_GOLDSRC_ENTITY {
            return Err(Status::BadProfile);
        }
        let profile = profile_from_c(profile)?;
        check(memory.cast::<HullLinks>())?;
        let room = memory_size.checked_sub(HT_HULL_LINKS_BASE_SIZE).map(|rest| rest / HT_HULL_LINK_SIZE);
        if room.is_none_or(|room| room < bodies as usize) {
            return Err(Status::MemoryTooSmall);
        }
        // SAFETY: the memory is the links' from here on, by the pointer contract. The checks above and the assertions
        // on the layout show that the two parts are inside it, aligned and disjoint.
        let (place, slots) = unsafe {
            (output(memory.cast())?, outputs(memory.byte_add(HT_HULL_LINKS_BASE_SIZE).cast(), bodies as usize)?)
        };
        place.write(HullLinks { world, profile, links: Links::new(level, filled(slots, Link::EMPTY)) });
        handle.write(memory.cast());
        Ok(())
    })
}

/// Links a body with the bounds from `min` to `max` in world space, which are the engine's absmin and absmax. A body
/// that is linked already goes to the back of its area, as in the engines. Link what the engine puts in its lists of
/// solids, which is never a trigger.
/// cbindgen:ptrs-as-arrays=[[min;3], [max;3]]
#[unsafe(export_name = symbol!("hull_link"))]
pub unsafe extern "C" fn hull_link(
    links: *mut HullLinks,
    body: Body,
    min: *const Scalar,
    max: *const Scalar,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (links, &min, &max) = unsafe { (in_out(links)?, input(min.cast())?, input(max.cast())?) };
        Ok(links.links.link(body, &Aabb { min, max })?)
    })
}

/// Takes a body out of the links. It need not be linked.
#[unsafe(export_name = symbol!("hull_unlink"))]
pub unsafe extern "C" fn hull_unlink(links: *mut HullLinks, body: Body) -> Status {
    // SAFETY: the pointer contract.
    status(|| Ok(unsafe { in_out(links)? }.links.unlink(body)?))
}

/// Makes a whole move through the world and the linked bodies. The trace's `body` is the number of the one it met.
///
/// `callback` is asked about each linked body in reach, in the engine's order, until the answer is final. The engine's
/// own rules on owners, move types and flags are applied to what it gives. `context` is only passed on to it.
#[unsafe(export_name = symbol!("hull_move"))]
pub unsafe extern "C" fn hull_move(
    links: *const HullLinks,
    wanted: *const HullMove,
    callback: HullBodyCallback,
    context: *mut c_void,
    trace: *mut HullTrace,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (links, wanted, trace) = unsafe { (input(links)?, input(wanted)?, output(trace)?) };
        // SAFETY: the pointer contract.
        let (walker, mut bodies) = unsafe { (links.walker()?, Bodies::new(callback, context)?) };
        let found = walker.trace(&links.links, &wanted.to_core()?, |number| bodies.state(number));
        let found = found.as_ref().map_err(|&cause| cause)?;
        bodies.outcome?;
        trace.write(HullTrace { body: number_to_c(found.body_number()), ..HullTrace::new(found) });
        Ok(())
    })
}

/// Sets `contents` to what fills a point in world space, as the engine tells its game: one of HT_CONTENTS_*, with a
/// current as water. NetQuake asks only the world. GoldSrc also asks `callback` about the linked bodies at the point,
/// and answers with the contents of the first brush that holds it and is not solid. cbindgen:ptrs-as-arrays=[[point;3]]
#[unsafe(export_name = symbol!("hull_linked_contents"))]
pub unsafe extern "C" fn hull_linked_contents(
    links: *const HullLinks,
    point: *const Scalar,
    callback: HullBodyCallback,
    context: *mut c_void,
    contents: *mut i32,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (links, &point, contents) = unsafe { (input(links)?, input(point.cast())?, output(contents)?) };
        // SAFETY: the pointer contract.
        let (walker, mut bodies) = unsafe { (links.walker()?, Bodies::new(callback, context)?) };
        let found = walker.point_contents(&links.links, point, |number| bodies.state(number))?;
        bodies.outcome?;
        contents.write(found.code());
        Ok(())
    })
}

impl HullLinks {
    /// # Safety
    ///
    /// The world is still open.
    #[inline(always)]
    unsafe fn walker(&self) -> Result<Walker<'_, Scalar, DEPTH>, Status> {
        // SAFETY: the caller vouches for the world.
        Ok(Walker::new(unsafe { &input(self.world)?.level }, self.profile)?)
    }
}

/// The engine's bodies, as its callback gives them.
struct Bodies {
    callback: unsafe extern "C" fn(*mut c_void, Body, *mut HullBodyState) -> i32,
    context: *mut c_void,
    /// Whether every state that it has given was understood.
    outcome: Result<(), Status>,
}

impl Bodies {
    /// # Safety
    ///
    /// The callback may be called with this context for as long as the value lives.
    #[inline(always)]
    unsafe fn new(callback: HullBodyCallback, context: *mut c_void) -> Result<Self, Status> {
        Ok(Self { callback: callback.ok_or(Status::NullPointer)?, context, outcome: Ok(()) })
    }

    #[inline(always)]
    fn state(&mut self, number: u32) -> Option<engine::BodyState<Scalar>> {
        let mut state = HullBodyState::default();
        // SAFETY: `new` has the caller's word for the callback, and the state is a live value.
        if unsafe { (self.callback)(self.context, number, &mut state) } == 0 {
            return None;
        }
        state.to_core().inspect_err(|&cause| self.outcome = Err(cause)).ok()
    }
}

impl HullBodyState {
    #[inline(always)]
    fn to_core(&self) -> Result<engine::BodyState<Scalar>, Status> {
        check_flags(self.flags, 2 * HT_BODY_NOT_SOLID - 1)?;
        let has = |flag| self.flags & flag != 0;
        let mut body = engine::BodyState::from_box(Aabb { min: self.min, max: self.max });
        body.model = has(HT_BODY_BRUSH).then_some(self.model);
        body.origin = self.origin;
        body.angles = self.angles;
        body.solid = !has(HT_BODY_NOT_SOLID);
        body.owner = number_from_c(self.owner);
        body.monster = has(HT_BODY_MONSTER);
        body.point_sized = has(HT_BODY_POINT_SIZED);
        body.pushable = has(HT_BODY_PUSHABLE);
        body.monster_clip = has(HT_BODY_MONSTER_CLIP);
        body.see_through = has(HT_BODY_SEE_THROUGH);
        body.world_brush = has(HT_BODY_WORLD_BRUSH);
        body.contents = self.contents;
        Ok(body)
    }
}

impl HullMove {
    #[inline(always)]
    fn to_core(&self) -> Result<engine::Move<Scalar>, Status> {
        check_flags(self.flags, 2 * HT_MOVE_PASS_POINT_SIZED - 1)?;
        let has = |flag| self.flags & flag != 0;
        let mut wanted = engine::Move::new(self.start, self.end, Aabb { min: self.min, max: self.max });
        wanted.kind = match self.kind {
            HT_MOVE_NORMAL => MoveKind::Normal,
            HT_MOVE_NO_MONSTERS => MoveKind::NoMonsters,
            HT_MOVE_MISSILE => MoveKind::Missile,
            _ => return Err(Status::UnknownFlag),
        };
        wanted.pass = number_from_c(self.pass).map(|body| {
            let mut pass = Pass::new(body);
            pass.owner = number_from_c(self.pass_owner);
            pass.point_sized = has(HT_MOVE_PASS_POINT_SIZED);
            pass
        });
        wanted.ignore_glass = has(HT_MOVE_IGNORE_GLASS);
        wanted.monster_clip = has(HT_MOVE_MONSTER_CLIP);
        wanted.line = has(HT_MOVE_LINE);
        wanted.world_brushes_only = has(HT_MOVE_WORLD_BRUSHES_ONLY);
        Ok(wanted)
    }
}
