//! A player's state between frames.

use super::{BACKEND, Scalar};
use crate::common::*;
use crate::opaque::{self, Opaque};
use crate::pointer::{input, optional, output};
use crate::saved::{self, SavedState};
use crate::status::{Status, status};
use hulltrace::movement;

/// All that movement remembers of a player. Copy it to save it: the same commands from the same value give
/// the same bits. Equal players may differ in their bytes. To send or store one, use `player_save`: never fill one
/// from a network or from a file that another build wrote.
#[repr(C)]
pub struct Player {
    pub opaque: [u32; 24],
}

impl Opaque for Player {
    type Value = movement::Player<Scalar>;
    const SEAL: u32 = u32::from_be_bytes(*b"PLYR") ^ BACKEND;
}

/// What can be read of a player.
#[repr(C)]
pub struct PlayerState {
    /// The origin of the player's box.
    pub origin: [Scalar; 3],
    /// The player's velocity in units a second, relative to `base_velocity`.
    pub velocity: [Scalar; 3],
    /// The height of the eye above the origin.
    pub eye_height: Scalar,
    /// The milliseconds for which the last jump still slows the player.
    pub stamina: Scalar,
    /// The player's hull: HT_HULL_STANDING, or HT_HULL_CROUCHED once a crouch is complete.
    pub hull: u32,
    /// How deep in liquid the player is: 0 dry, 1 feet, 2 waist, 3 eyes.
    pub water_level: u32,
    /// Any of HT_PLAYER_*.
    pub flags: u32,
    /// The velocity of the conveyor, push fields or current that carry the player. `velocity` is relative to it.
    pub base_velocity: [Scalar; 3],
    pub reserved: [u32; 2],
}

/// What sets one player apart from the others. No frame changes it.
#[repr(C)]
pub struct PlayerModifiers {
    /// What gravity is multiplied by: 1 at first. From -64 to 64; as in GoldSrc, 0 counts as 1.
    pub gravity_scale: Scalar,
    /// What friction and acceleration are multiplied by: 1 at first. From 0 to 64. QuakeWorld ignores it.
    pub friction_scale: Scalar,
    /// The fastest that this player can ask to go, up to 4,096; or 0, as at first, for the settings' `max_speed`.
    pub speed_limit: Scalar,
    /// Any of HT_MODIFIER_*.
    pub flags: u32,
    pub reserved: [u32; 4],
}

/// Makes a player standing at rest, with the origin of its box at `origin`. cbindgen:ptrs-as-arrays=[[origin;3]]
#[unsafe(export_name = symbol!("player_init"))]
pub unsafe extern "C" fn player_init(player: *mut Player, origin: *const Scalar) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { opaque::store(player, movement::Player::new(*input(origin.cast())?)) })
}

/// Teleports a player, sets its velocity, or both. Either may be null, to keep it. The next frame checks them.
/// cbindgen:ptrs-as-arrays=[[origin;3], [velocity;3]]
#[unsafe(export_name = symbol!("player_set_motion"))]
pub unsafe extern "C" fn player_set_motion(
    player: *mut Player,
    origin: *const Scalar,
    velocity: *const Scalar,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, origin, velocity) =
            unsafe { (opaque::value_mut(player)?, optional(input(origin.cast()))?, optional(input(velocity.cast()))?) };
        *player = player
            .with_origin(origin.copied().unwrap_or(player.origin()))
            .with_velocity(velocity.copied().unwrap_or(player.velocity()));
        Ok(())
    })
}

/// Makes a player fully crouched, or standing if `ducked` is 0, about the same origin.
#[unsafe(export_name = symbol!("player_set_ducked"))]
pub unsafe extern "C" fn player_set_ducked(player: *mut Player, ducked: u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let player = unsafe { opaque::value_mut(player)? };
        *player = player.with_ducked(ducked != 0);
        Ok(())
    })
}

/// Reads a player's position, velocity, stance and footing.
#[unsafe(export_name = symbol!("player_state"))]
pub unsafe extern "C" fn player_state(player: *const Player, state: *mut PlayerState) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, state) = unsafe { (opaque::value(player)?, output(state)?) };
        state.write(PlayerState {
            origin: player.origin(),
            velocity: player.velocity(),
            eye_height: player.eye_height(),
            stamina: player.stamina(),
            hull: player.hull().index() as u32,
            water_level: player.water_level().into(),
            flags: flag(player.on_ground(), HT_PLAYER_ON_GROUND),
            base_velocity: player.base_velocity(),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Reads a player's scales, speed limit and long jump.
#[unsafe(export_name = symbol!("player_modifiers"))]
pub unsafe extern "C" fn player_modifiers(player: *const Player, modifiers: *mut PlayerModifiers) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, modifiers) = unsafe { (opaque::value(player)?, output(modifiers)?) };
        modifiers.write(PlayerModifiers {
            gravity_scale: player.gravity_scale(),
            friction_scale: player.friction_scale(),
            speed_limit: player.speed_limit().unwrap_or_default(),
            flags: flag(player.has_long_jump(), HT_MODIFIER_LONG_JUMP),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Sets a player's scales, speed limit and long jump. Start from `player_modifiers`. The next frame checks them.
#[unsafe(export_name = symbol!("player_set_modifiers"))]
pub unsafe extern "C" fn player_set_modifiers(player: *mut Player, modifiers: *const PlayerModifiers) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, modifiers) = unsafe { (opaque::value_mut(player)?, input(modifiers)?) };
        check_flags(modifiers.flags, HT_MODIFIER_LONG_JUMP)?;
        *player = player
            .with_gravity_scale(modifiers.gravity_scale)
            .with_friction_scale(modifiers.friction_scale)
            .with_speed_limit(modifiers.speed_limit)
            .with_long_jump(modifiers.flags & HT_MODIFIER_LONG_JUMP != 0);
        Ok(())
    })
}

/// Sets a player's base velocity, within 32,767 on each axis, with nothing carrying it: the next frame adds it to
/// the player's own velocity.
/// cbindgen:ptrs-as-arrays=[[velocity;3]]
#[unsafe(export_name = symbol!("player_set_base_velocity"))]
pub unsafe extern "C" fn player_set_base_velocity(player: *mut Player, velocity: *const Scalar) -> Status {
    // SAFETY: the pointer contract.
    unsafe { change_by_vector(player, velocity, movement::Player::with_base_velocity) }
}

/// Puts a player in a push field of this velocity for the next frame. Call it after each frame, once for each field
/// that the player is in. Out of water, the field's z is an acceleration. QuakeWorld ignores it.
/// cbindgen:ptrs-as-arrays=[[velocity;3]]
#[unsafe(export_name = symbol!("player_push"))]
pub unsafe extern "C" fn player_push(player: *mut Player, velocity: *const Scalar) -> Status {
    // SAFETY: the pointer contract.
    unsafe { change_by_vector(player, velocity, movement::Player::pushed) }
}

/// Puts a player on a conveyor of this velocity for the next frame. Call it after each frame whose report has the
/// conveyor as its ground. It adds to any push field. QuakeWorld ignores it.
/// cbindgen:ptrs-as-arrays=[[velocity;3]]
#[unsafe(export_name = symbol!("player_convey"))]
pub unsafe extern "C" fn player_convey(player: *mut Player, velocity: *const Scalar) -> Status {
    // SAFETY: the pointer contract.
    unsafe { change_by_vector(player, velocity, movement::Player::conveyed) }
}

/// Moves a player as a teleporter does: to `origin`, in the air, at `velocity` and with no base velocity. Under
/// QuakeWorld's rules it then neither steers nor slows until it falls or lands.
/// cbindgen:ptrs-as-arrays=[[origin;3], [velocity;3]]
#[unsafe(export_name = symbol!("player_teleport"))]
pub unsafe extern "C" fn player_teleport(
    player: *mut Player,
    origin: *const Scalar,
    velocity: *const Scalar,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, origin, velocity) =
            unsafe { (opaque::value_mut(player)?, input(origin.cast())?, input(velocity.cast())?) };
        *player = player.teleported(*origin, *velocity);
        Ok(())
    })
}

/// Saves all of a player's state, to send or store.
#[unsafe(export_name = symbol!("player_save"))]
pub unsafe extern "C" fn player_save(player: *const Player, saved: *mut SavedState) -> Status {
    // SAFETY: the pointer contract.
    unsafe { saved::save(player, saved) }
}

/// Makes the player that `player_save` saved. The words are checked, so they may come from anyone.
#[unsafe(export_name = symbol!("player_restore"))]
pub unsafe extern "C" fn player_restore(player: *mut Player, saved: *const SavedState) -> Status {
    // SAFETY: the pointer contract.
    unsafe { saved::restore(player, saved) }
}

/// # Safety
///
/// The pointer contract.
unsafe fn change_by_vector(
    player: *mut Player,
    vector: *const Scalar,
    change: impl FnOnce(movement::Player<Scalar>, [Scalar; 3]) -> movement::Player<Scalar>,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, vector) = unsafe { (opaque::value_mut(player)?, input(vector.cast())?) };
        *player = change(*player, *vector);
        Ok(())
    })
}
