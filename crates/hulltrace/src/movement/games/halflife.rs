//! Half-Life: GoldSrc's frame, with the long jump and the punch that it gives the view.

use crate::geometry::each;
use crate::hull::QueryError;
use crate::movement::frame::{Frame, Game};
use crate::movement::goldsrc::{GoldSrc, wrapped_yaw};
use crate::movement::memory::{self, Memory};
use crate::movement::settings::{Decimal, Settings, just_above};
use crate::movement::stages::{Scale, at_rate, in_double};
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

pub(in crate::movement) const UNUSED_CONSTANTS: &[&str] = &["hop_speed", "jump_stamina", "stamina_percent"];

/// A long jump needs more speed than this.
const LONG_JUMP_RUN_UP: i16 = 50;

/// The degrees by which a long jump knocks the view's pitch.
const LONG_JUMP_PUNCH: i16 = -5;

/// A landing from this speed or more knocks the view's roll.
const HARD_LANDING_SPEED: i16 = 350;

pub(in crate::movement) fn settings<S: Scalar>() -> Settings<S> {
    let counterstrike = Settings::default();
    Settings {
        max_speed: S::from_int(320),
        acceleration: S::from_int(10),
        stop_speed: S::from_int(100),
        floor_normal: just_above(counterstrike.floor_normal),
        hop_factor: const { Decimal::new(1.7) }.get(),
        hop_keeps: 650,
        ..counterstrike
    }
}

/// Half-Life's part of a frame in progress.
#[derive(Clone, Copy, Default)]
pub(in crate::movement) struct HalfLife<S> {
    memory: memory::HalfLife<S>,
    /// The pitch punch as the frame began. That of a long jump shows only from the next frame.
    view_punch: S,
}

impl<S: Scalar> Game<S> for HalfLife<S> {
    fn recall(memory: &Memory<S>) -> Option<Self> {
        if let Memory::HalfLife(memory) = *memory { Some(Self { memory, view_punch: S::ZERO }) } else { None }
    }

    fn remember(self) -> Memory<S> {
        Memory::HalfLife(self.memory)
    }

    fn yaw(commanded: S) -> S {
        wrapped_yaw(commanded)
    }

    fn pitch(&self, commanded: S) -> S {
        commanded + self.view_punch
    }

    fn locate<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError> {
        frame.locate()
    }

    fn run<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError> {
        frame.run()
    }
}

impl<S: Scalar> GoldSrc<S> for HalfLife<S> {
    const DUCKS_WHEN_STUCK: bool = true;

    /// The punch fades by 10 degrees and half of itself each second.
    fn tick(&mut self, _: u16, time: S::Unit) {
        let ([pitch, _, roll], length) = S::direction([self.memory.punch_pitch, S::ZERO, self.memory.punch_roll]);
        let double = || length.into() - (10.0 + length.into() * 0.5) * time.into();
        let fixed = || length - (S::from_int(10) + length.scaled(S::thousandths(500))).scaled(time);
        let left = in_double::<S, S>(double, fixed).at_least(S::ZERO);
        self.memory.punch_pitch = left.scaled(pitch);
        self.memory.punch_roll = left.scaled(roll);
        self.view_punch = self.memory.punch_pitch;
    }

    /// The player is slowed only once the crouch is complete.
    fn wish_when_ducking(wish: [S; 3], ducked: bool, duck_keeps: u16) -> [S; 3] {
        if ducked { each(|axis| wish[axis].scaled_precisely(duck_keeps)) } else { wish }
    }

    fn after_first_gravity(rise: S, half_gravity: S, scale: Scale<S>, time: S::Unit) -> S {
        let pull = scale.of(half_gravity);
        in_double::<S, S>(|| rise.into() - pull.into() * time.into(), || rise - pull.scaled(time))
    }

    fn later_gravity(half_gravity: S, scale: Scale<S>, time: S::Unit) -> S {
        scale.of(half_gravity).scaled(time)
    }

    fn hop_cap(settings: &Settings<S>, own_speed_limit: Option<S>) -> S {
        settings.hop_factor.times(own_speed_limit.unwrap_or(settings.max_speed))
    }

    fn jump<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) {
        let player = &frame.player;
        // The crouch timer runs on after the crouch is complete, to a second after the press.
        let just_ducked = (player.ducking || player.ducked) && player.duck_was_held && player.duck_msec > 0;
        if player.has_long_jump && just_ducked && S::length(player.motion.velocity) > S::from_int(LONG_JUMP_RUN_UP) {
            // The view is not levelled, so looking up or down shortens the jump.
            let [forward, _] = frame.view();
            let along = |axis: usize| frame.settings.long_jump_speed.scaled(forward[axis]).scaled_precisely(1600);
            frame.player.motion.velocity = [along(0), along(1), frame.settings.long_jump_rise];
            frame.game.memory.punch_pitch = S::from_int(LONG_JUMP_PUNCH);
        } else {
            frame.player.motion.velocity[2] = frame.settings.jump_speed;
        }
    }

    fn ground_drag(speed: S, friction: S, time: S::Unit) -> S {
        at_rate(speed, friction, time)
    }

    fn water_drag(speed: S, friction: S, scale: Scale<S>, time: S::Unit) -> S {
        scale.of(speed.scaled(time).times(friction))
    }

    fn water_gain(goal: S, acceleration: S, scale: Scale<S>, time: S::Unit) -> S {
        scale.of(at_rate(goal, acceleration, time))
    }

    fn bounce(friction_scale: S) -> S {
        S::ONE + (S::ONE - friction_scale)
    }

    fn note_fall(&mut self, rise: S) {
        self.memory.fall_speed = -rise;
    }

    fn note_landing(&mut self) {
        if self.memory.fall_speed >= S::from_int(HARD_LANDING_SPEED) {
            self.memory.punch_roll = self.memory.fall_speed.scaled_precisely(13);
        }
        self.memory.fall_speed = S::ZERO;
    }
}
