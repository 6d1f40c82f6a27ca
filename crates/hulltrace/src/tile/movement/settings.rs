//! The numbers that give a platformer its feel.

use crate::tile::Level;

/// How a player moves. Speeds are in units a frame, and accelerations in units a frame each frame. The defaults
/// suit 60 frames a second and tiles of 16 pixels, and jump a little over three tiles high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// A small CPU copies whole words by itself, and anything else by a call.
#[repr(align(4))]
pub struct Settings {
    /// The greatest speed sideways.
    pub run_speed: u16,
    /// Towards the wanted speed, on a floor.
    pub ground_acceleration: u16,
    /// Towards the wanted speed, in the air.
    pub air_acceleration: u16,
    /// The speed upwards at the start of a jump. Letting go of the button halves what is left of it.
    pub jump_speed: u16,
    /// Downwards.
    pub gravity: u16,
    /// The greatest speed downwards.
    pub fall_speed: u16,
    /// Up a pole.
    pub climb_speed: u16,
    /// Down a pole.
    pub slide_speed: u16,
    /// As [`Step::nudge`](crate::tile::Step::nudge), in units, for moves through the air.
    pub nudge: u16,
    /// For how many frames after running off a ledge a jump still works.
    pub late_jump_frames: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self::scaled(256)
    }
}

impl Settings {
    /// The defaults, scaled to a level's tiles.
    pub fn for_level(level: &Level<'_>) -> Self {
        Self::scaled(level.tile_size())
    }

    fn scaled(tile_size: i32) -> Self {
        let scale = |units: i32| ((units * tile_size + 128) >> 8) as u16;
        Self {
            run_speed: scale(28),
            ground_acceleration: scale(4),
            air_acceleration: scale(2),
            jump_speed: scale(84),
            gravity: scale(4),
            fall_speed: scale(96),
            climb_speed: scale(14),
            slide_speed: scale(28),
            nudge: scale(48),
            late_jump_frames: 5,
        }
    }

    pub(super) fn check(&self) -> Result<(), SettingsError> {
        if self.gravity == 0 || self.fall_speed == 0 { Err(SettingsError::NoFall) } else { Ok(()) }
    }
}

/// Why [`Settings`] were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SettingsError {
    /// A player who never falls never finds a floor.
    #[error("gravity and fall_speed must be at least 1")]
    NoFall,
}
