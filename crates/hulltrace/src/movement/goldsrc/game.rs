//! Where GoldSrc's games differ.

use crate::movement::frame::{Frame, Game};
use crate::movement::settings::Settings;
use crate::movement::stages::Scale;
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

/// What a game puts into GoldSrc's frame. Several of these are one formula with its factors in another order,
/// which changes the last bit of an `f32`. Each `time` is the frame's length in seconds.
pub(in crate::movement) trait GoldSrc<S: Scalar>: Game<S> {
    /// Whether a player who is stuck may crouch to get free.
    const DUCKS_WHEN_STUCK: bool;

    /// Runs the game's own timers down, at the start of a frame.
    fn tick(&mut self, msec: u16, time: S::Unit);

    /// The wanted speeds of a player who holds duck or is still down. `ducked` is whether the crouch is complete.
    fn wish_when_ducking(wish: [S; 3], ducked: bool, duck_keeps: u16) -> [S; 3];

    /// The upward speed after the half of gravity that comes before the move.
    fn after_first_gravity(rise: S, half_gravity: S, scale: Scale<S>, time: S::Unit) -> S;

    /// The speed that the half of gravity after the move, or after a jump, takes away.
    fn later_gravity(half_gravity: S, scale: Scale<S>, time: S::Unit) -> S;

    /// A jump from a higher speed than this is slowed first.
    fn hop_cap(settings: &Settings<S>, own_speed_limit: Option<S>) -> S;

    /// Sets the velocity of a player who jumps.
    fn jump<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>);

    /// The speed that the ground takes away.
    fn ground_drag(speed: S, friction: S, time: S::Unit) -> S;

    /// Slows a player on the ground, just before it accelerates.
    #[inline(always)]
    fn hinder(&self, _velocity: &mut [S; 3], _settings: &Settings<S>) {}

    /// The speed that water takes away.
    fn water_drag(speed: S, friction: S, scale: Scale<S>, time: S::Unit) -> S;

    /// The most speed that a swimmer who wants to go at `goal` gains.
    fn water_gain(goal: S, acceleration: S, scale: Scale<S>, time: S::Unit) -> S;

    /// How much of its speed into a wall a player with this friction scale loses: 2 less the scale.
    fn bounce(friction_scale: S) -> S;

    /// Hears that a frame begins in the air, at this upward speed.
    #[inline(always)]
    fn note_fall(&mut self, _rise: S) {}

    /// Hears that a frame of walking or falling ends on the ground.
    #[inline(always)]
    fn note_landing(&mut self) {}
}

/// GoldSrc takes 360 from a yaw above 180.
#[inline(always)]
pub(in crate::movement) fn wrapped_yaw<S: Scalar>(yaw: S) -> S {
    if yaw > S::from_int(180) { yaw - S::from_int(360) } else { yaw }
}
