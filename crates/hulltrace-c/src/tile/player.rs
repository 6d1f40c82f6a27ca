//! The platformer's player.

use super::world::{TileWorld, view};
use super::*;
use crate::opaque::{self, Opaque};
use crate::pointer::{input, optional, output};
use crate::saved::{self, SavedState};
use crate::status::status;
use core::mem::MaybeUninit;
use hulltrace::tile::{Command, Facing, Footing, Movement, Settings};

/// The button that makes a tile player run west.
pub const HT_TILE_BUTTON_LEFT: u32 = 1;
/// The button that makes a tile player run east.
pub const HT_TILE_BUTTON_RIGHT: u32 = 2;
/// The button that makes a tile player grab a pole and climb it.
pub const HT_TILE_BUTTON_UP: u32 = 4;
/// The button that makes a tile player slide down a pole. With jump, the player drops through a one-way platform.
pub const HT_TILE_BUTTON_DOWN: u32 = 8;
/// The button that makes a tile player jump, and higher for being held.
pub const HT_TILE_BUTTON_JUMP: u32 = 16;

/// A flag of HtTilePlayerState: the last frame left the player on a floor.
pub const HT_TILE_PLAYER_ON_GROUND: u32 = 1;
/// A flag of HtTilePlayerState: the last frame left the player on a pole.
pub const HT_TILE_PLAYER_ON_POLE: u32 = 2;
/// A flag of HtTilePlayerState: the player last ran west.
pub const HT_TILE_PLAYER_FACING_WEST: u32 = 4;

/// How a player in a tile level moves. Speeds are in units a frame, and accelerations in units a frame each frame.
#[repr(C)]
pub struct TileSettings {
    /// The greatest speed sideways.
    pub run_speed: u16,
    /// How quickly the speed sideways changes on a floor.
    pub ground_acceleration: u16,
    /// How quickly the speed sideways changes in the air.
    pub air_acceleration: u16,
    /// The speed upwards at the start of a jump. Letting go of the button halves what is left of it.
    pub jump_speed: u16,
    /// The acceleration downwards. At least 1.
    pub gravity: u16,
    /// The greatest speed downwards. At least 1.
    pub fall_speed: u16,
    /// The speed up a pole.
    pub climb_speed: u16,
    /// The speed down a pole.
    pub slide_speed: u16,
    /// How far a move through the air may be shifted round a corner, in units.
    pub nudge: u16,
    /// For how many frames after running off a ledge a jump still works. At most 255.
    pub late_jump_frames: u16,
    pub reserved: [u32; 7],
}

/// All that movement remembers of a player in a tile level. Copy it to save it. To send or store one, use
/// `ht_tile_player_save`: never fill one from a network or from a file that another build wrote.
#[repr(C)]
pub struct TilePlayer {
    /// The library's own. Read it with `ht_tile_player_state`.
    pub opaque: [u32; 20],
}

impl Opaque for TilePlayer {
    type Value = tile::Player;
    const SEAL: u32 = u32::from_be_bytes(*b"TPLR");
}

/// What `ht_tile_player_state` tells of a player in a tile level.
#[repr(C)]
pub struct TilePlayerState {
    /// Its box, and what its last frame hit.
    pub actor: TileActor,
    /// Its speed east and down, in units a frame.
    pub velocity: [i32; 2],
    /// Any of HT_TILE_PLAYER_*.
    pub flags: u32,
    pub reserved: [u32; 5],
}

/// Copies each field that both kinds of settings have in the same type.
macro_rules! copy_settings {
    ($to:ident, $from:ident) => {
        copy_settings!($to, $from, run_speed ground_acceleration air_acceleration jump_speed gravity fall_speed);
        copy_settings!($to, $from, climb_speed slide_speed nudge);
    };
    ($to:ident, $from:ident, $($field:ident)+) => { $($to.$field = $from.$field;)+ };
}

/// Fills `settings` with the defaults, which suit the level's tiles at 60 frames a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_default_settings(world: *const TileWorld, settings: *mut TileSettings) -> Status {
    status(|| {
        // SAFETY: the pointer contract. The struct holds only integers, so zeros are a value of it.
        let (own, settings) =
            unsafe { (Settings::for_level(input(world)?.view.level()), output(settings)?.write(core::mem::zeroed())) };
        copy_settings!(settings, own);
        settings.late_jump_frames = own.late_jump_frames.into();
        Ok(())
    })
}

/// Makes a player in the air with this box and velocity, facing east. Its first frame
/// finds out whether it stands on a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_player_init(
    player: *mut TilePlayer,
    bounds: *const TileBox,
    vx: i32,
    vy: i32,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { opaque::store(player, tile::Player::new((*input(bounds)?).into()).with_velocity([vx, vy])) })
}

/// Advances a player by one frame. `buttons` is any of HT_TILE_BUTTON_*. Null `rules` and null
/// `settings` are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_player_frame(
    world: *const TileWorld,
    rules: *const TileRules,
    settings: *const TileSettings,
    player: *mut TilePlayer,
    buttons: u32,
) -> Status {
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, settings, player) =
            unsafe { (view(world, rules, &mut room)?, optional(input(settings))?, opaque::value_mut(player)?) };
        check_flags(buttons, 2 * HT_TILE_BUTTON_JUMP - 1)?;
        let mut own = Settings::for_level(world.level());
        if let Some(settings) = settings {
            copy_settings!(own, settings);
            own.late_jump_frames = settings.late_jump_frames.try_into().map_err(|_| Status::BadSetting)?;
        }
        let held = |button| buttons & button != 0;
        let command = Command::NONE.running(held(HT_TILE_BUTTON_LEFT), held(HT_TILE_BUTTON_RIGHT));
        let command =
            command.climbing(held(HT_TILE_BUTTON_UP), held(HT_TILE_BUTTON_DOWN)).jumping(held(HT_TILE_BUTTON_JUMP));
        Ok(Movement::new(own).map_err(|_| Status::BadSetting)?.frame(world, player, &command)?)
    })
}

/// Fills `state` with a tile player's box, velocity and footing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_player_state(player: *const TilePlayer, state: *mut TilePlayerState) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (player, state) = unsafe { (opaque::value(player)?, output(state)?) };
        let flags = flag(player.footing() == Footing::Ground, HT_TILE_PLAYER_ON_GROUND)
            | flag(player.footing() == Footing::Pole, HT_TILE_PLAYER_ON_POLE)
            | flag(player.facing() == Facing::West, HT_TILE_PLAYER_FACING_WEST);
        let state = state.as_mut_ptr();
        let actor = player.actor();
        // SAFETY: it is room for a state, and no field is read or has a destructor.
        unsafe {
            (*state).actor.bounds = actor.bounds().into();
            (*state).actor.hits = actor.hits().into();
            (*state).actor.platform = platform_id(actor.platform());
            (*state).actor.flags = flag(actor.is_stuck(), HT_TILE_ACTOR_STUCK);
            (*state).actor.pushed = actor.pushed();
            clear(&raw mut (*state).actor.reserved);
            (*state).velocity = player.velocity();
            (*state).flags = flags;
            clear(&raw mut (*state).reserved);
        }
        Ok(())
    })
}

/// Saves all of a tile player's state, to send or store. `ht_tile_player_restore` reads it back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_player_save(player: *const TilePlayer, saved: *mut SavedState) -> Status {
    // SAFETY: the pointer contract.
    unsafe { saved::save(player, saved) }
}

/// Makes the player that `ht_tile_player_save` saved. The words are checked, so they may come from anyone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_player_restore(player: *mut TilePlayer, saved: *const SavedState) -> Status {
    // SAFETY: the pointer contract.
    unsafe { saved::restore(player, saved) }
}
