//! One frame of a player.

use super::player::Player;
use super::settings::Movement;
use super::world::HullWorld;
use super::{Scalar, Unit};
use crate::common::*;
use crate::opaque;
use crate::pointer::{input, optional, output};
use crate::status::{Status, status};
use hulltrace::movement;

/// What a player asks for during one frame.
#[repr(C)]
pub struct Command {
    /// The frame's length in milliseconds, at most 1,000.
    pub msec: u32,
    /// Any of HT_BUTTON_*.
    pub buttons: u32,
    /// In degrees; positive looks down.
    pub pitch: Scalar,
    /// In degrees; 0 faces +x and 90 faces +y.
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
#[derive(Default)]
#[repr(C)]
pub struct Touch {
    pub body: Body,
    /// The number in the map file of the surface's node, or HT_NO_INDEX.
    pub clip_node: u32,
    /// Out of the surface; zero if the player was inside the body.
    pub normal: [Unit; 3],
    pub reserved: u32,
}

/// What a player touched and did during one frame.
#[repr(C)]
pub struct Report {
    /// Any of HT_REPORT_*.
    pub flags: u32,
    /// What the player stands on.
    pub ground: Body,
    /// The ladder that the player is in contact with.
    pub ladder: Body,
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
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, movement) = unsafe { (input(world)?, optional(input(rules))?, opaque::value(movement)?) };
        // SAFETY: the pointer contract.
        let (player, command, report) =
            unsafe { (opaque::value_mut(player)?, input(command)?, optional(output(report))?) };
        let mut happened = movement::Report::default();
        movement.frame_into(&world.view(rules)?, player, &command.to_core()?, &mut happened)?;
        if let Some(report) = report {
            report.write(Report::new(&happened));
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
        *player = movement.locate(&world.view(rules)?, *player)?;
        Ok(())
    })
}

impl Command {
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
    pub(super) fn new(report: &movement::Report<Scalar>) -> Self {
        let touch = |touch: &movement::Touch<Scalar>| Touch {
            body: body_to_c(Some(touch.body)),
            clip_node: touch.clip_node.unwrap_or(HT_NO_INDEX),
            normal: touch.normal,
            reserved: 0,
        };
        let touches = report.touches();
        Self {
            flags: flag(report.jumped(), HT_REPORT_JUMPED)
                | flag(report.stuck(), HT_REPORT_STUCK)
                | flag(report.has_more_touches() || touches.len() > HT_MAX_TOUCHES, HT_REPORT_MORE_TOUCHES),
            ground: body_to_c(report.ground()),
            ladder: report.ladder().map_or(HT_BODY_NONE, entity_to_c),
            touch_count: touches.len().min(HT_MAX_TOUCHES) as u32,
            touches: core::array::from_fn(|index| touches.get(index).map(touch).unwrap_or_default()),
            reserved: [0; _],
        }
    }
}
