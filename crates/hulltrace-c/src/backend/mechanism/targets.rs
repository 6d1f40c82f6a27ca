//! What a game does to mechanisms, by name or by number.

use super::Scalar;
use super::scene::{Opened, Scene, run};
use crate::common::HT_NO_INDEX;
use crate::mechanism::switch_from_c;
use crate::pointer::input;
use crate::status::Status;
use core::ffi::{CStr, c_char};
use hulltrace::mechanism::{Kind, Pose, Target};

/// Something to do to a target. It returns how many mechanisms it has reached.
type Action<'a> = &'a mut dyn FnMut(&mut Opened<'_>, Target<'_>) -> Result<usize, Status>;

/// Acts on every mechanism of a name or, if that is null, on the one with a number.
///
/// # Safety
///
/// The pointer contract. A name ends in a zero byte.
unsafe fn act(scene: *mut Scene, name: *const c_char, number: u32, action: Action<'_>) -> Status {
    let body = &mut |opened: &mut Opened<'_>| {
        let target = if name.is_null() {
            Target::Id(opened.scene.mechanisms().id(number as usize).ok_or(Status::NoSuchMechanism)?)
        } else {
            // SAFETY: the caller vouches for the name.
            Target::Name(unsafe { CStr::from_ptr(name) }.to_str().or(Err(Status::NoSuchMechanism))?)
        };
        if action(opened, target)? > 0 { Ok(()) } else { Err(Status::NoSuchMechanism) }
    };
    // SAFETY: the pointer contract.
    unsafe { run(scene, body) }
}

fn rider_from_c(rider: u32) -> Option<usize> {
    (rider != HT_NO_INDEX).then_some(rider as usize)
}

/// Uses every mechanism of a name or, if `name` is null, the one with that `number`, as a trigger would. `mode` is one
/// of HT_SWITCH_*, and `rider` is who did it, or HT_NO_INDEX.
#[unsafe(export_name = symbol!("scene_fire"))]
pub unsafe extern "C" fn scene_fire(
    scene: *mut Scene,
    name: *const c_char,
    number: u32,
    mode: u32,
    rider: u32,
) -> Status {
    let fire: Action<'_> = &mut |Opened { scene, riders, events, .. }, target| {
        Ok(match rider_from_c(rider) {
            Some(rider) => scene.fire_by(target, switch_from_c(mode)?, riders, rider, events),
            None => scene.fire(target, switch_from_c(mode)?, events),
        })
    };
    // SAFETY: the pointer contract.
    unsafe { act(scene, name, number, fire) }
}

/// Has every mechanism of a name or, if `name` is null, the one with that `number` ignore every use, touch and hit.
/// If `locked` is 0, it ends that.
#[unsafe(export_name = symbol!("scene_lock"))]
pub unsafe extern "C" fn scene_lock(scene: *mut Scene, name: *const c_char, number: u32, locked: u32) -> Status {
    // SAFETY: the pointer contract.
    unsafe { act(scene, name, number, &mut |opened, target| Ok(opened.scene.lock(target, locked != 0))) }
}

/// Sends every door, button and lift of a name or, if `name` is null, the one with that `number` to its open end, or
/// to its closed one if `open` is 0.
#[unsafe(export_name = symbol!("scene_set_open"))]
pub unsafe extern "C" fn scene_set_open(scene: *mut Scene, name: *const c_char, number: u32, open: u32) -> Status {
    let set_open: Action<'_> =
        &mut |Opened { scene, events, .. }, target| Ok(scene.set_open(target, open != 0, events));
    // SAFETY: the pointer contract.
    unsafe { act(scene, name, number, set_open) }
}

/// Breaks every mechanism of a name or, if `name` is null, the one with that `number`. A breakable fires its targets,
/// and anything else is removed.
#[unsafe(export_name = symbol!("scene_destroy"))]
pub unsafe extern "C" fn scene_destroy(scene: *mut Scene, name: *const c_char, number: u32) -> Status {
    // SAFETY: the pointer contract.
    unsafe { act(scene, name, number, &mut |Opened { scene, events, .. }, target| Ok(scene.destroy(target, events))) }
}

/// Deals damage to every mechanism of a name or, if `name` is null, to the one with that `number`. `rider` is who did
/// it, or HT_NO_INDEX.
#[unsafe(export_name = symbol!("scene_damage"))]
pub unsafe extern "C" fn scene_damage(
    scene: *mut Scene,
    name: *const c_char,
    number: u32,
    amount: u32,
    rider: u32,
) -> Status {
    let damage: Action<'_> =
        &mut |Opened { scene, events, .. }, target| Ok(scene.damage(target, amount, rider_from_c(rider), events));
    // SAFETY: the pointer contract.
    unsafe { act(scene, name, number, damage) }
}

/// Has the next ticks take a vehicle, a pushable crate or a gun to a pose in `msec`, pushing and carrying riders.
/// cbindgen:ptrs-as-arrays=[[origin;3], [angles;3]]
#[unsafe(export_name = symbol!("scene_move_to"))]
pub unsafe extern "C" fn scene_move_to(
    scene: *mut Scene,
    number: u32,
    origin: *const Scalar,
    angles: *const Scalar,
    msec: u32,
) -> Status {
    let move_to = &mut |Opened { scene, .. }: &mut Opened<'_>| {
        // SAFETY: the pointer contract.
        let goal = unsafe { Pose::new(*input(origin.cast())?, *input(angles.cast())?) };
        let tables = scene.mechanisms();
        let prop = tables.id(number as usize).filter(|&id| tables.kind(id) == Some(Kind::Prop));
        if scene.move_to(prop.ok_or(Status::NoSuchMechanism)?, goal, msec) { Ok(()) } else { Err(Status::OutOfRange) }
    };
    // SAFETY: the pointer contract.
    unsafe { run(scene, move_to) }
}
