//! Counter-Strike 1.6: GoldSrc's frame, with stamina. Its constants are the default [`Settings`].

use crate::geometry::scale;
use crate::hull::QueryError;
use crate::movement::frame::{Frame, Game};
use crate::movement::goldsrc::{GoldSrc, wrapped_yaw};
use crate::movement::memory::{CounterStrike, Memory};
use crate::movement::settings::Settings;
use crate::movement::stages::{Scale, in_double};
use crate::movement::surroundings::Surroundings;
use crate::scalar::{Fixed, FixedUnit, Number, Scalar};

pub(in crate::movement) const UNUSED_CONSTANTS: &[&str] = &["long_jump_speed", "long_jump_rise"];

impl<S: Scalar> Game<S> for CounterStrike<S> {
    #[inline(always)]
    fn recall(memory: &Memory<S>) -> Option<Self> {
        if let Memory::CounterStrike(game) = *memory { Some(game) } else { None }
    }

    #[inline(always)]
    fn remember(self) -> Memory<S> {
        Memory::CounterStrike(self)
    }

    #[inline(always)]
    fn yaw(commanded: S) -> S {
        wrapped_yaw(commanded)
    }

    #[inline(always)]
    fn locate<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError> {
        frame.locate()
    }

    #[inline(always)]
    fn run<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError> {
        frame.run()
    }
}

impl<S: Scalar> GoldSrc<S> for CounterStrike<S> {
    const DUCKS_WHEN_STUCK: bool = false;

    #[inline(always)]
    fn tick(&mut self, msec: u16, _: S::Unit) {
        self.stamina = (self.stamina - S::from_int(msec as i16)).at_least(S::ZERO);
    }

    /// The player is slowed from the moment that duck is pressed.
    #[inline(always)]
    fn wish_when_ducking(wish: [S; 3], _: bool, duck_keeps: u16) -> [S; 3] {
        scale(wish, S::thousandths(duck_keeps))
    }

    #[inline(always)]
    fn after_first_gravity(rise: S, half_gravity: S, scale: Scale<S>, time: S::Unit) -> S {
        rise - scale.of(half_gravity).scaled(time)
    }

    #[inline(always)]
    fn later_gravity(half_gravity: S, scale: Scale<S>, time: S::Unit) -> S {
        scale.of(half_gravity.scaled(time))
    }

    #[inline(always)]
    fn hop_cap(settings: &Settings<S>, own_speed_limit: Option<S>) -> S {
        own_speed_limit.map_or(settings.hop_speed, |limit| settings.hop_factor.times(limit))
    }

    #[inline(always)]
    fn jump<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) {
        let settings = frame.settings;
        let mut rise = settings.jump_speed;
        if frame.game.stamina > S::ZERO {
            rise = rise.scaled(fatigue(frame.game.stamina, settings.stamina_percent));
        }
        frame.player.motion.velocity[2] = rise;
        frame.game.stamina = settings.jump_stamina;
    }

    #[inline(always)]
    fn ground_drag(speed: S, friction: S, time: S::Unit) -> S {
        friction.times(speed.scaled(time))
    }

    /// Stamina takes its share in every frame, whatever the frame's length.
    #[inline(always)]
    fn hinder(&self, velocity: &mut [S; 3], settings: &Settings<S>) {
        if self.stamina > S::ZERO {
            *velocity = scale(*velocity, fatigue(self.stamina, settings.stamina_percent));
        }
    }

    #[inline(always)]
    fn water_drag(speed: S, friction: S, scale: Scale<S>, time: S::Unit) -> S {
        scale.of(friction).scaled(time).times(speed)
    }

    #[inline(always)]
    fn water_gain(goal: S, acceleration: S, scale: Scale<S>, time: S::Unit) -> S {
        scale.of(acceleration).scaled(time).times(goal)
    }

    #[cold]
    #[inline(never)]
    fn bounce(friction_scale: S) -> S {
        in_double::<S, S>(|| 1.0 + (1.0 - friction_scale.into()), || S::from_int(2) - friction_scale)
    }
}

/// `1 - stamina * percent / 100,000`: what is left of a speed, with `stamina` in milliseconds and `percent` lost
/// for each second of it.
fn fatigue<S: Scalar>(stamina: S, percent: u8) -> S::Unit {
    /// A hundred-thousandth, with 40 fraction bits.
    const SHARE: i64 = ((1 << 40) + 50_000) / 100_000;
    const ONE: i64 = 1 << FixedUnit::FRAC_NBITS;

    let double = || (100.0 - stamina.into() * 0.001 * f64::from(percent)) * 0.01;
    let fixed = || {
        let product = i64::from(stamina.to_word().cast_signed()) * (SHARE * i64::from(percent));
        let lost = product >> (40 + Fixed::FRAC_NBITS - FixedUnit::FRAC_NBITS);
        S::Unit::from_word((ONE - lost).clamp(0, ONE) as u32)
    };
    in_double::<S, S::Unit>(double, fixed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_jump_costs_a_quarter_in_both_backends() {
        assert!((f64::from(fatigue(Settings::<Fixed>::default().jump_stamina, 19)) - 0.75).abs() < 1e-7);
        assert_eq!(fatigue(Settings::<f32>::default().jump_stamina, 19), 0.75);
    }
}
