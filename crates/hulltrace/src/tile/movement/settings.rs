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
    /// How quickly the speed sideways changes on a floor.
    pub ground_acceleration: u16,
    /// How quickly the speed sideways changes in the air.
    pub air_acceleration: u16,
    /// The speed upwards at the start of a jump. Letting go of the button halves what is left of it.
    pub jump_speed: u16,
    /// The acceleration downwards. It must be at least 1.
    pub gravity: u16,
    /// The greatest speed downwards. It must be at least 1.
    pub fall_speed: u16,
    /// The speed up a pole.
    pub climb_speed: u16,
    /// The speed down a pole.
    pub slide_speed: u16,
    /// How far a move through the air may be shifted to get round a corner that it barely hits, in units.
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
    /// `gravity` or `fall_speed` is 0. A player who never falls would never find a floor.
    #[error("gravity and fall_speed must be at least 1")]
    NoFall,
}
