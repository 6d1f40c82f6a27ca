//! Running a world's mechanisms.

use super::super::frame::{Command, Report};
use super::super::settings::Movement;
use super::super::world::HullWorld;
use super::events::Event;
use super::riders::{Rider, Seats};
use super::{Mechanisms, Scalar};
use crate::build_options::DEPTH;
use crate::common::*;
use crate::mechanism::*;
use crate::opaque;
use crate::pointer::{in_out, in_outs, input, inputs, optional, output, outputs};
use crate::status::{Status, status};
use hulltrace::hull::Slot;
use hulltrace::mechanism::{self as core_mechanism, Riders};

/// All that mechanisms need to run. Fill one in, and keep it or make it anew for each call.
#[repr(C)]
pub struct Scene {
    /// The world whose entities the mechanisms move.
    pub world: *mut HullWorld,
    /// The mechanisms, which must have been opened for `world`.
    pub mechanisms: *mut Mechanisms,
    /// The profile and the entities of the scene's queries. It may be null.
    pub rules: *const HullRules,
    /// The movement that moves the riders. It also chooses the game to follow where the mechanisms of Half-Life and
    /// Counter-Strike differ.
    pub movement: *const Movement,
    /// An array of `rider_count` riders. One that is zeroed is an empty seat.
    pub riders: *mut Rider,
    /// Room for `event_capacity` events. Each call adds its own after the first `event_count`.
    pub events: *mut Event,
    /// The length of the array `riders`.
    pub rider_count: u32,
    /// The length of the array `events`.
    pub event_capacity: u32,
    /// The number of `events` that are filled in. Set this to 0 once you have read them.
    pub event_count: u32,
    /// The number of events that found no room in `events`. The mechanisms have acted all the same.
    pub events_lost: u32,
    pub reserved: [u32; 8],
}

/// A scene's parts, checked.
pub(super) struct Opened<'a> {
    pub(super) scene: core_mechanism::Scene<'a, Scalar, &'static mut [u32], &'static mut [Slot<Scalar>], DEPTH>,
    pub(super) movement: &'a hulltrace::movement::Movement<Scalar>,
    pub(super) riders: Seats<'a>,
    pub(super) events: &'a mut dyn FnMut(core_mechanism::Event<Scalar>),
}

/// Checks a scene, and does something in it.
///
/// # Safety
///
/// The pointer contract, for the scene and for each pointer in it.
#[inline(never)]
pub(super) unsafe fn run(scene: *mut Scene, body: &mut dyn FnMut(&mut Opened<'_>) -> Result<(), Status>) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let scene = unsafe { in_out(scene)? };
        // SAFETY: the pointer contract.
        let (world, Mechanisms { tables, state }) = unsafe { (in_out(scene.world)?, in_out(scene.mechanisms)?) };
        // SAFETY: the pointer contract.
        let (rules, movement) = unsafe { (optional(input(scene.rules))?, opaque::value(scene.movement)?) };
        // SAFETY: the pointer contract.
        let riders = Seats(unsafe { in_outs(scene.riders, scene.rider_count as usize)? });
        // SAFETY: the pointer contract.
        let room = unsafe { outputs(scene.events, scene.event_capacity as usize)? };
        let tables = &*tables;
        let events = &mut |event| match room.get_mut(scene.event_count as usize) {
            Some(place) => {
                place.write(Event::new(event, tables));
                scene.event_count += 1;
            }
            None => scene.events_lost = scene.events_lost.saturating_add(1),
        };
        let filter = world.filter(rules)?;
        let bare = HullWorld::bare(&world.level, rules)?;
        let scene = core_mechanism::Scene::new(&world.level, tables, state, &mut world.entities);
        let scene = scene.with_profile_of(bare).with_filter(filter).with_rules(movement.rules());
        body(&mut Opened { scene, movement, riders, events })
    })
}

/// Plays one command of one rider: its use key, its movement, and then what it touches and the triggers that it is in.
/// `report` may be null.
#[unsafe(export_name = symbol!("scene_frame"))]
pub unsafe extern "C" fn scene_frame(
    scene: *mut Scene,
    rider: u32,
    command: *const Command,
    report: *mut Report,
) -> Status {
    let frame = &mut |Opened { scene, movement, riders, events }: &mut Opened<'_>| {
        // SAFETY: the pointer contract.
        let (command, report) = unsafe { (input(command)?, optional(output(report))?) };
        riders.get(rider as usize).ok_or(Status::NotInitialized)?;
        let use_held = command.buttons & HT_BUTTON_USE != 0;
        let command = Command { buttons: command.buttons & !HT_BUTTON_USE, ..*command }.to_core()?;
        let happened = scene.frame(movement, riders, rider as usize, &command, use_held, events)?;
        if let Some(report) = report {
            Report::write(report, &happened);
        }
        Ok(())
    };
    // SAFETY: the pointer contract.
    unsafe { run(scene, frame) }
}

/// Runs one server frame of at most 65,535 ms: what moves pushes and carries the riders, and delays run out.
#[unsafe(export_name = symbol!("scene_tick"))]
pub unsafe extern "C" fn scene_tick(scene: *mut Scene, msec: u32) -> Status {
    let tick = &mut |Opened { scene, riders, events, .. }: &mut Opened<'_>| {
        scene.tick(msec.try_into().or(Err(Status::FrameTooLong))?, riders, events);
        Ok(())
    };
    // SAFETY: the pointer contract.
    unsafe { run(scene, tick) }
}

/// Takes on a copy of the words of a saved state, and puts every entity where they say. After an error nothing has
/// changed.
#[unsafe(export_name = symbol!("scene_restore"))]
pub unsafe extern "C" fn scene_restore(scene: *mut Scene, words: *const u32, count: usize) -> Status {
    // SAFETY: the pointer contract.
    unsafe { run(scene, &mut |opened| Ok(opened.scene.restore(inputs(words, count)?)?)) }
}

/// Puts the mechanisms as the map starts them, wherever the riders are. `flags` is any of HT_RESTART_*.
#[unsafe(export_name = symbol!("scene_restart"))]
pub unsafe extern "C" fn scene_restart(scene: *mut Scene, flags: u32) -> Status {
    let restart = &mut |Opened { scene, .. }: &mut Opened<'_>| {
        check_flags(flags, HT_RESTART_ROUND)?;
        if flags == HT_RESTART_ROUND {
            scene.restart_round()
        } else {
            scene.restart()
        }
        Ok(())
    };
    // SAFETY: the pointer contract.
    unsafe { run(scene, restart) }
}
