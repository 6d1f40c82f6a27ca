//! One frame of a player.

use super::player::Player;
use super::settings::Movement;
use super::world::HullWorld;
use super::{Scalar, Unit};
use crate::build_options::DEPTH;
use crate::common::*;
use crate::opaque;
use crate::pointer::{input, optional, output, zeroed};
use crate::status::{Status, status};
use core::mem::MaybeUninit;
use hulltrace::hull::World;
use hulltrace::movement::{self, MoveError};

/// What a player asks for during one frame.
#[repr(C)]
pub struct Command {
    /// The frame's length in milliseconds, at most 1,000.
    pub msec: u32,
    /// Any of HT_BUTTON_*.
    pub buttons: u32,
    /// The view's pitch in degrees; positive looks down.
    pub pitch: Scalar,
    /// The view's yaw in degrees; 0 faces +x and 90 faces +y.
    pub yaw: Scalar,
    /// The speed wanted ahead, from -4,096 to 4,096.
    pub forward: Scalar,
    /// The speed wanted to the right, from -4,096 to 4,096.
    pub side: Scalar,
    /// The speed wanted upwards when swimming, from -4,096 to 4,096.
    pub up: Scalar,
    pub reserved: [u32; 5],
}

/// A surface that a player ran into.
#[repr(C)]
pub struct Touch {
    /// The body that the surface belongs to.
    pub body: Body,
    /// The number in the map file of the surface's node, or HT_NO_INDEX.
    pub clip_node: u32,
    /// The surface's normal, towards the player. It is zero if the player was inside the body.
    pub normal: [Unit; 3],
    pub reserved: u32,
}

/// What a player touched and did during one frame.
#[repr(C)]
pub struct Report {
    /// Any of HT_REPORT_*.
    pub flags: u32,
    /// What the player stands on, or HT_BODY_NONE.
    pub ground: Body,
    /// The ladder that the player is in contact with, or HT_BODY_NONE.
    pub ladder: Body,
    /// The number of `touches` that are filled in.
    pub touch_count: u32,
    /// The first surfaces that the player ran into, each once, in order.
    pub touches: [Touch; HT_MAX_TOUCHES],
    pub reserved: [u32; 8],
}

/// Advances a player by one command. `rules` and `report` may be null.
#[unsafe(export_name = symbol!("hull_player_frame"))]
pub unsafe extern "C" fn hull_player_frame(
    world: *const HullWorld,
    rules: *const HullRules,
    movement: *const Movement,
    player: *mut Player,
    command: *const Command,
    report: *mut Report,
) -> Status {
    let run = &mut |Frame { world, movement, player, command, report }: Frame<'_>| {
        movement.frame_into(world, player, command, report)
    };
    // SAFETY: the pointer contract.
    unsafe { advance(world, rules, movement, player, command, report, run) }
}

/// The arguments of a frame, checked.
pub(super) struct Frame<'a> {
    pub(super) world: &'a World<'a, Scalar, DEPTH>,
    pub(super) movement: &'a movement::Movement<Scalar>,
    pub(super) player: &'a mut movement::Player<Scalar>,
    pub(super) command: &'a movement::Command<Scalar>,
    pub(super) report: &'a mut movement::Report<Scalar>,
}

/// Checks the arguments of a frame, has `run` play it, and writes its report. A small CPU holds this code once.
///
/// # Safety
///
/// The pointer contract.
#[cfg_attr(any(unix, windows), inline(always))]
#[cfg_attr(not(any(unix, windows)), inline(never))]
pub(super) unsafe fn advance(
    world: *const HullWorld,
    rules: *const HullRules,
    movement: *const Movement,
    player: *mut Player,
    command: *const Command,
    report: *mut Report,
    run: &mut dyn FnMut(Frame<'_>) -> Result<(), MoveError>,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, movement) = unsafe { (input(world)?, optional(input(rules))?, opaque::value(movement)?) };
        // SAFETY: the pointer contract.
        let (player, command, report) =
            unsafe { (opaque::value_mut(player)?, input(command)?, optional(output(report))?) };
        let mut happened = movement::Report::default();
        world.with_view(
            rules,
            #[inline(always)]
            |world| Ok(run(Frame { world, movement, player, command: &command.to_core()?, report: &mut happened })?),
        )?;
        if let Some(report) = report {
            Report::write(report, &happened);
        }
        Ok(())
    })
}

/// Finds whether a player is on the ground and how deep in water, without moving it. `rules` may be null.
#[unsafe(export_name = symbol!("hull_player_locate"))]
pub unsafe extern "C" fn hull_player_locate(
    world: *const HullWorld,
    rules: *const HullRules,
    movement: *const Movement,
    player: *mut Player,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, movement, player) =
            unsafe { (input(world)?, optional(input(rules))?, opaque::value(movement)?, opaque::value_mut(player)?) };
        *player = world.with_view(rules, |view| Ok(movement.locate(view, *player)?))?;
        Ok(())
    })
}

impl Command {
    #[inline]
    pub(super) fn to_core(&self) -> Result<movement::Command<Scalar>, Status> {
        check_flags(self.buttons, HT_BUTTON_JUMP | HT_BUTTON_DUCK)?;
        Ok(movement::Command::new(self.msec.try_into().or(Err(Status::FrameTooLong))?)
            .looking(self.pitch, self.yaw)
            .moving(self.forward, self.side, self.up)
            .jumping(self.buttons & HT_BUTTON_JUMP != 0)
            .ducking(self.buttons & HT_BUTTON_DUCK != 0))
    }
}

impl Report {
    /// Fills the caller's report where it lies.
    #[inline(always)]
    pub(super) fn write(place: &mut MaybeUninit<Self>, happened: &movement::Report<Scalar>) {
        // SAFETY: a report holds only numbers.
        let report = unsafe { zeroed(place) };
        let touches = happened.touches();
        report.flags = flag(happened.jumped(), HT_REPORT_JUMPED)
            | flag(happened.stuck(), HT_REPORT_STUCK)
            | flag(happened.has_more_touches() || touches.len() > HT_MAX_TOUCHES, HT_REPORT_MORE_TOUCHES);
        report.ground = body_to_c(happened.ground());
        report.ladder = happened.ladder().map_or(HT_BODY_NONE, entity_to_c);
        if !touches.is_empty() {
            report.set_touches(touches);
        }
    }

    /// Most frames have none, so this stays out of their code.
    #[inline(never)]
    fn set_touches(&mut self, touches: &[movement::Touch<Scalar>]) {
        self.touch_count = touches.len().min(HT_MAX_TOUCHES) as u32;
        for (own, touch) in self.touches.iter_mut().zip(touches) {
            own.body = body_to_c(Some(touch.body));
            own.clip_node = touch.clip_node.unwrap_or(HT_NO_INDEX);
            own.normal = touch.normal;
        }
    }
}
