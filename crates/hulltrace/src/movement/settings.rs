//! The constants of movement.

use crate::motion::SettingsError;
use crate::scalar::{Number, Scalar};

/// The constants of movement. The default is Counter-Strike 1.6's, with a knife in hand.
///
/// Speeds are in units a second and run from 0 to 4,096. Rates are shares a second and run from 0 to 200.
/// Fields in thousandths run from 0 to 1,000.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings<S: Scalar> {
    /// 800 units a second, each second; at most 4,096.
    pub gravity: S,
    /// 250: the fastest that a player can ask to go.
    pub max_speed: S,
    /// 2,000: the fastest that a player can go along any one axis.
    pub max_velocity: S,
    /// 5: the rate of acceleration on the ground and in water.
    pub acceleration: S,
    /// 10: the rate of acceleration in the air.
    pub air_acceleration: S,
    /// 30: the speed along the wanted direction up to which a player accelerates in the air.
    pub air_speed: S,
    /// 4: the rate at which ground and water take speed away.
    pub friction: S,
    /// 8: the same near a ledge.
    pub edge_friction: S,
    /// 75: friction treats any lower speed as this.
    pub stop_speed: S,
    /// 18: the highest step, in units; at most 4,096.
    pub step_height: S,
    /// 0.7: the least z of a floor's normal; above 0 and at most 1.
    pub floor_normal: S::Unit,
    /// 268.328156: the upward speed of a jump, which rises 45 units.
    pub jump_speed: S,
    /// 300: a jump from a higher speed first cuts it down to [`Settings::hop_keeps`] of this.
    pub hop_speed: S,
    /// 800 thousandths.
    pub hop_keeps: u16,
    /// 1,315.789429: the milliseconds for which a jump slows a player; at most 4,096.
    pub jump_stamina: S,
    /// 19: the percentage of speed lost for each second of that; at most 24.
    pub stamina_percent: u8,
    /// 333 thousandths: the share of speed left when crouching.
    pub duck_keeps: u16,
    /// 200: the speed on a ladder.
    pub climb_speed: S,
    /// 270: the speed of a jump off a ladder.
    pub ladder_jump_speed: S,
    /// 800 thousandths: the share of speed left when swimming.
    pub swim_keeps: u16,
    /// 60: the speed at which an idle swimmer asks to sink.
    pub sink_speed: S,
    /// 100, 80 and 50: the upward speed of a swimmer holding jump in water, slime and lava.
    pub paddle_speeds: [S; 3],
    /// 225: the upward speed of a jump out of water.
    pub water_jump_speed: S,
}

impl<S: Scalar> Default for Settings<S> {
    fn default() -> Self {
        let int = S::from_int;
        // These two are exact in either backend, and need no float.
        let in_steps = |whole, steps, of| int(whole) + int(steps).scaled(S::ONE.ratio(int(of)));
        Self {
            gravity: int(800),
            max_speed: int(250),
            max_velocity: int(2000),
            acceleration: int(5),
            air_acceleration: int(10),
            air_speed: int(30),
            friction: int(4),
            edge_friction: int(8),
            stop_speed: int(75),
            step_height: int(18),
            floor_normal: S::thousandths(700),
            jump_speed: in_steps(268, 21, 64) + S::HALF_MARGIN.scaled(S::ONE.ratio(int(512))),
            hop_speed: int(300),
            hop_keeps: 800,
            jump_stamina: in_steps(1315, 6467, 8192),
            stamina_percent: 19,
            duck_keeps: 333,
            climb_speed: int(200),
            ladder_jump_speed: int(270),
            swim_keeps: 800,
            sink_speed: int(60),
            paddle_speeds: [int(100), int(80), int(50)],
            water_jump_speed: int(225),
        }
    }
}

/// The highest speed anywhere in movement, on any axis. Sums of a few such speeds fit the fixed backend.
pub(super) const MAX_SPEED: i16 = 4096;

const MAX_RATE: i16 = 200;

impl<S: Scalar> Settings<S> {
    pub(super) fn check(&self) -> Result<(), SettingsError> {
        macro_rules! require {
            ($test:expr; $($field:ident),+) => {$(
                if !$test(self.$field) {
                    return Err(SettingsError { field: stringify!($field) });
                }
            )+};
        }
        let speed = |value: S| value >= S::ZERO && value <= S::from_int(MAX_SPEED);
        require!(speed; gravity, max_speed, max_velocity, air_speed, stop_speed, step_height, jump_speed, hop_speed);
        require!(speed; jump_stamina, climb_speed, ladder_jump_speed, sink_speed, water_jump_speed);
        require!(|speeds: [S; 3]| speeds.into_iter().all(speed); paddle_speeds);
        require!(|rate| rate >= S::ZERO && rate <= S::from_int(MAX_RATE); acceleration, air_acceleration, friction, edge_friction);
        require!(|share| share <= 1000; hop_keeps, duck_keeps, swim_keeps);
        require!(|percent| percent <= 24; stamina_percent);
        require!(|z| z > S::Unit::ZERO && z <= S::Unit::ONE; floor_normal);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Fixed;

    #[test]
    fn the_awkward_defaults_are_the_games_in_both_backends() {
        let (float, fixed) = (Settings::<f32>::default(), Settings::<Fixed>::default());
        let expected = [72_000f64.sqrt() as f32, (25_000.0 / 19.0f64 - 0.000_045) as f32];
        assert_eq!([float.jump_speed, float.jump_stamina], expected);
        assert_eq!([fixed.jump_speed, fixed.jump_stamina], expected.map(Fixed::from_num));
        assert_eq!(float.floor_normal, 0.7);
    }
}
