//! A player's frame with a cache that the caller keeps.

use super::frame::{Command, Report};
use super::player::Player;
use super::settings::Movement;
use super::world::HullWorld;
use super::{BACKEND, Scalar};
use crate::common::*;
use crate::opaque::{self, Opaque};
use crate::pointer::{input, optional, output};
use crate::status::{Status, status};
use hulltrace::{hull, movement};

/// A cache of the few planes around one player. It is no part of the player's state and changes no answer, so never
/// save or send it. Entities may move as they like. Keep it in fast memory.
#[repr(C)]
pub struct Neighbourhood {
    pub opaque: [u32; 288],
}

impl Opaque for Neighbourhood {
    type Value = hull::Neighbourhood<Scalar>;
    const SEAL: u32 = u32::from_be_bytes(*b"NEAR") ^ BACKEND;
}

/// Makes a cache that holds nothing. Call it again whenever the player goes to another level.
#[unsafe(export_name = symbol!("neighbourhood_init"))]
pub unsafe extern "C" fn neighbourhood_init(neighbourhood: *mut Neighbourhood) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { opaque::store(neighbourhood, hull::Neighbourhood::new()) })
}

/// Gives the same bits as `hull_player_frame`, and is quicker in a level with a small index or none. Each player needs
/// its own `neighbourhood`. `rules` and `report` may be null.
#[unsafe(export_name = symbol!("hull_player_frame_cached"))]
pub unsafe extern "C" fn hull_player_frame_cached(
    world: *const HullWorld,
    rules: *const HullRules,
    movement: *const Movement,
    player: *mut Player,
    neighbourhood: *mut Neighbourhood,
    command: *const Command,
    report: *mut Report,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, movement) = unsafe { (input(world)?, optional(input(rules))?, opaque::value(movement)?) };
        // SAFETY: the pointer contract.
        let (player, neighbourhood) = unsafe { (opaque::value_mut(player)?, opaque::value_mut(neighbourhood)?) };
        // SAFETY: the pointer contract.
        let (command, report) = unsafe { (input(command)?.to_core()?, optional(output(report))?) };
        let mut happened = movement::Report::default();
        world.with_view(rules, |view| {
            let nearby = neighbourhood.around(view, player, &command);
            Ok(movement.frame_into(&nearby, player, &command, &mut happened)?)
        })?;
        if let Some(report) = report {
            Report::write(report, &happened);
        }
        Ok(())
    })
}
