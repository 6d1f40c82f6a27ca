//! A player as plain words, for [`saved`](crate::saved).
//!
//! | Words | Hold |
//! |---|---|
//! | 0 to 5 | The origin and the velocity. |
//! | 6, 7 | The eye's height, and Counter-Strike's stamina. |
//! | 8, 9 | The push of a jump out of water. |
//! | 10, 11, 12 | The crouch and water-jump timers; the stuck timer and nudge; the flags and water level. |
//! | 13 to 15 | From version 2: the base velocity. |
//! | 16, 17, 18 | The gravity and friction scales, each exclusive-ored with the word of 1; the speed limit. |
//! | 19 to 21 | What a game other than Counter-Strike remembers. |
//! | 22 | In bytes from the lowest: that game's number, what carries the player, and more flags. |

use super::goldsrc::{NUDGES, TIMER_MSEC};
use super::memory::Memory;
use super::player::{Carrier, Player, State, is_within};
use super::settings::MAX_SPEED;
use crate::geometry::{each, in_range};
use crate::motion::Motion;
use crate::scalar::Scalar;

/// The words of version 1, and of version 2.
const FIRST_WORDS: usize = 13;
const WORDS: usize = 23;

impl<S: Scalar> Player<S> {
    /// The words of version 1, which hold a Counter-Strike player with no base velocity, scale or speed limit.
    #[doc(hidden)]
    #[inline]
    pub fn to_words(&self) -> [u32; FIRST_WORDS] {
        let state = &self.state;
        let [x, y, z] = each(|axis| state.motion.origin[axis].to_word());
        let [vx, vy, vz] = each(|axis| state.motion.velocity[axis].to_word());
        let [push_x, push_y] = state.water_jump_push.map(S::to_word);
        let timers = u32::from(state.duck_msec) | u32::from(state.water_jump_msec) << 16;
        let stuck = u32::from(state.stuck_msec) | u32::from(state.nudge) << 16;
        let flags = [state.ducked, state.ducking, state.on_ground, state.jump_was_held, state.duck_was_held];
        let flags = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag));
        let flags = flags | u32::from(state.water_level) << 5;
        [x, y, z, vx, vy, vz, state.eye.to_word(), self.stamina().to_word(), push_x, push_y, timers, stuck, flags]
    }

    /// The player of these words of version 1, or `None` if no frame could have left them.
    #[doc(hidden)]
    #[inline]
    pub fn from_words(words: &[u32; FIRST_WORDS]) -> Option<Self> {
        Self::from_all_words(&core::array::from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    /// Every bit of the state.
    #[inline]
    pub(crate) fn to_all_words(self) -> [u32; WORDS] {
        let state = &self.state;
        let [base_x, base_y, base_z] = each(|axis| state.base_velocity[axis].to_word());
        let [gravity, friction] = [self.gravity_scale, self.friction_scale].map(|s| s.to_word() ^ S::ONE.to_word());
        let (game, remembered) = self.memory.to_numbers();
        // Counter-Strike's stamina is among the first words.
        let [first, second, third] = each(|index| if game == 0 { 0 } else { remembered[index].to_word() });
        let mark_differs_from_timer = state.water_jumping != (state.water_jump_msec > 0);
        let flags = u8::from(state.has_long_jump) | u8::from(mark_differs_from_timer) << 1;
        let last = u32::from_le_bytes([game, state.carrier as u8, flags, 0]);
        let added = [base_x, base_y, base_z, gravity, friction, self.speed_limit.to_word(), first, second, third, last];

        let mut words = [0; WORDS];
        words[..FIRST_WORDS].copy_from_slice(&self.to_words());
        words[FIRST_WORDS..].copy_from_slice(&added);
        words
    }

    /// The player of these words, or `None` if no frame could have left them.
    #[inline]
    pub(crate) fn from_all_words(words: &[u32; WORDS]) -> Option<Self> {
        let number = |index: usize| S::from_word(words.get(index).copied().unwrap_or(0));
        let vector = |first: usize| each(|axis| number(first + axis));
        let scale = |index: usize| S::from_word(words[index] ^ S::ONE.to_word());
        let [timers, stuck, flags] = [words[10], words[11], words[12]];
        let flag = |bit: u32| flags >> bit & 1 != 0;
        let [game, carrier, more_flags @ 0..4, 0] = words[22].to_le_bytes() else {
            return None;
        };
        let water_jump_msec = (timers >> 16) as u16;
        let state = State {
            motion: Motion { origin: vector(0), velocity: vector(3) },
            base_velocity: vector(13),
            eye: number(6),
            water_jump_push: [number(8), number(9)],
            water_jump_msec,
            duck_msec: timers as u16,
            stuck_msec: stuck as u16,
            nudge: (stuck >> 16) as u8,
            water_level: (flags >> 5 & 3) as u8,
            carrier: *[Carrier::Nothing, Carrier::PushField, Carrier::Conveyor].get(usize::from(carrier))?,
            ducked: flag(0),
            ducking: flag(1),
            on_ground: flag(2),
            jump_was_held: flag(3),
            duck_was_held: flag(4),
            water_jumping: (water_jump_msec > 0) != (more_flags & 2 != 0),
            has_long_jump: more_flags & 1 != 0,
        };
        let memory = Memory::from_numbers(game, if game == 0 { [number(7), S::ZERO, S::ZERO] } else { vector(19) })?;
        let player =
            Self { state, memory, gravity_scale: scale(16), friction_scale: scale(17), speed_limit: number(18) };

        let is_speed = |index| is_within(number(index), -MAX_SPEED, MAX_SPEED);
        let valid = in_range(state.motion.origin)
            && (3..10).all(is_speed)
            && (19..22).all(is_speed)
            && state.duck_msec <= TIMER_MSEC
            && state.nudge < NUDGES
            && (player.is_ordinary() || player.check_modifiers().is_ok());
        valid.then_some(player)
    }
}
