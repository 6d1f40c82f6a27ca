//! A player's frame with a cache that the caller keeps.

use super::frame::{Command, Frame, Report, advance};
use super::player::Player;
use super::settings::Movement;
use super::world::HullWorld;
use super::{BACKEND, Scalar};
use crate::common::*;
use crate::opaque::{self, Opaque};
use crate::status::{Status, status};
use hulltrace::hull;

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
    // SAFETY: the pointer contract.
    let neighbourhood = match unsafe { opaque::value_mut(neighbourhood) } {
        Ok(neighbourhood) => neighbourhood,
        Err(cause) => return cause,
    };
    let run = &mut |Frame { world, movement, player, command, report }: Frame<'_>| {
        movement.frame_into(&neighbourhood.around(world, player, command), player, command, report)
    };
    // SAFETY: the pointer contract.
    unsafe { advance(world, rules, movement, player, command, report, run) }
}
