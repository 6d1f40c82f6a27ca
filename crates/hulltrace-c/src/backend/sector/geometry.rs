//! A sector world's moving geometry.

use super::super::Scalar;
use super::SectorWorld;
use crate::pointer::{in_out, input, inputs, output, outputs};
use crate::sector::*;
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::sector::{Activation, Pose, ShiftError};

/// Where a polyobject is, how it is turned, and how far up and down it reaches.
#[repr(C)]
pub struct SectorPose {
    /// The x and y of the polyobject's pivot.
    pub origin: [Scalar; 2],
    /// How far the polyobject has turned about its pivot, anticlockwise, in degrees.
    pub angle: Scalar,
    /// The height of the polyobject's underside.
    pub bottom: Scalar,
    /// The height of the polyobject's top.
    pub top: Scalar,
    pub reserved: [u32; 4],
}

/// The result of setting off a line's special.
#[derive(Default)]
#[repr(C)]
pub struct SectorActivation {
    /// HT_SECTOR_STARTED if the special went off, HT_SECTOR_TELEPORT if it is a teleporter, or 0 if nothing happened.
    pub flags: u32,
    /// For a teleporter, where the mover's feet should go.
    pub origin: [Scalar; 3],
    /// For a teleporter, the direction that the mover should face, in degrees.
    pub yaw: Scalar,
    pub reserved: [u32; 4],
}

/// The id of the thing that stopped a shift, or 0.
fn crushed_thing(outcome: Result<(), ShiftError>, missing: Status) -> Result<u32, Status> {
    match outcome {
        Ok(()) => Ok(0),
        Err(ShiftError::Crush(crush)) => Ok(thing_to_c(crush.thing)),
        Err(ShiftError::NoSuchBody) => Err(missing),
        Err(_) => Err(Status::OutOfRange),
    }
}

/// Moves a sector's floor or ceiling to a height, pushing and carrying things. `part` is HT_SECTOR_FLOOR or
/// HT_SECTOR_CEILING. If a thing has nowhere to go, nothing moves and `crushed` gets the thing's id; otherwise it gets
/// 0.
#[unsafe(export_name = symbol!("sector_shift"))]
pub unsafe extern "C" fn sector_shift(
    world: *mut SectorWorld,
    sector: u32,
    part: u32,
    height: Scalar,
    crushed: *mut u32,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (SectorWorld { level, state, things, .. }, crushed) = unsafe { (in_out(world)?, output(crushed)?) };
        let outcome = state.shift(level, things, sector, part_from_c(part)?, height);
        crushed.write(crushed_thing(outcome, Status::NoSuchSector)?);
        Ok(())
    })
}

/// Reads a polyobject's pose. Polyobjects are indexed from 0, in the order of their numbers in the map.
#[unsafe(export_name = symbol!("sector_polyobject_get"))]
pub unsafe extern "C" fn sector_polyobject_get(world: *const SectorWorld, index: u32, pose: *mut SectorPose) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, pose) = unsafe { (input(world)?, output(pose)?) };
        let Pose { origin, angle, bottom, top, .. } = world.view(None)?.pose(index).ok_or(Status::NoSuchPolyobject)?;
        pose.write(SectorPose { origin, angle, bottom, top, reserved: [0; _] });
        Ok(())
    })
}

/// Moves a polyobject to a pose, pushing and carrying things. If a thing has nowhere to go, nothing moves and `crushed`
/// gets the thing's id; otherwise it gets 0.
#[unsafe(export_name = symbol!("sector_polyobject_shift"))]
pub unsafe extern "C" fn sector_polyobject_shift(
    world: *mut SectorWorld,
    index: u32,
    pose: *const SectorPose,
    crushed: *mut u32,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, pose, crushed) = unsafe { (in_out(world)?, input(pose)?, output(crushed)?) };
        let pose = Pose::new(pose.origin, pose.angle).between(pose.bottom, pose.top);
        let outcome = world.state.shift_polyobject(&world.level, &mut world.things, index, pose);
        crushed.write(crushed_thing(outcome, Status::NoSuchPolyobject)?);
        Ok(())
    })
}

/// Sets off the special of the event's line, if the special answers to such an event. Keys are not checked. Whatever
/// the special moves sets out at the world's next tic.
#[unsafe(export_name = symbol!("sector_activate"))]
pub unsafe extern "C" fn sector_activate(
    world: *mut SectorWorld,
    event: *const SectorEvent,
    activation: *mut SectorActivation,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, event, activation) = unsafe { (in_out(world)?, input(event)?, output(activation)?) };
        if event.line as usize >= world.level.line_count() {
            return Err(Status::NoSuchLine);
        }
        let none = SectorActivation::default();
        activation.write(match world.state.activate(&world.level, event.to_core()?) {
            Activation::Started => SectorActivation { flags: HT_SECTOR_STARTED, ..none },
            Activation::Teleport { origin, yaw, .. } => {
                SectorActivation { flags: HT_SECTOR_TELEPORT, origin, yaw, ..none }
            }
            _ => none,
        });
        Ok(())
    })
}

/// Advances every door, lift and polyobject by one tic, pushing and carrying things. `crushed` is called with `context`
/// for each one that a thing blocks, and may be null.
#[unsafe(export_name = symbol!("sector_tic"))]
pub unsafe extern "C" fn sector_tic(
    world: *mut SectorWorld,
    crushed: SectorCrushHandler,
    context: *mut c_void,
) -> Status {
    // SAFETY: the pointer contract.
    match unsafe { in_out(world) } {
        Ok(world) if world.state.is_idle() => Status::Ok,
        // SAFETY: the caller vouches for its handler.
        Ok(world) => unsafe { run_machinery(world, crushed, context) },
        Err(status) => status,
    }
}

/// A tic in which something may move. It is apart so that an idle tic needs no stack frame.
///
/// # Safety
///
/// `crushed` must be safe to call with `context`, and must not use the world.
#[inline(never)]
unsafe fn run_machinery(world: &mut SectorWorld, crushed: SectorCrushHandler, context: *mut c_void) -> Status {
    world.state.tic(&world.level, &mut world.things, |crush| {
        if let Some(handler) = crushed {
            // SAFETY: the caller vouches for the handler.
            unsafe { handler(context, thing_to_c(crush.thing), &Some(crush.by).into()) }
        }
    });
    Status::Ok
}

/// Copies the state of the doors, lifts and polyobjects to `words`. The things are not part of it. `count` must be the
/// level's `state_words`.
#[unsafe(export_name = symbol!("sector_state_save"))]
pub unsafe extern "C" fn sector_state_save(world: *const SectorWorld, words: *mut u32, count: usize) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (own, words) = unsafe { (input(world)?.state.words(), outputs(words, count)?) };
        if own.len() != count {
            return Err(Status::MemoryTooSmall);
        }
        words.iter_mut().zip(own).for_each(|(place, &word)| _ = place.write(word));
        Ok(())
    })
}

/// Restores a saved state of the doors, lifts and polyobjects, which may come from any machine. `count` must be the
/// level's `state_words`. The words are checked, and after an error the state is as it was.
#[unsafe(export_name = symbol!("sector_state_load"))]
pub unsafe extern "C" fn sector_state_load(world: *mut SectorWorld, words: *const u32, count: usize) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, words) = unsafe { (in_out(world)?, inputs(words, count)?) };
        Ok(world.state.load(&world.level, words)?)
    })
}
