//! The constants of movement.

use crate::scalar::{Number, Scalar};

/// The highest speed of a player on any axis. Sums of a few such speeds fit the fixed backend.
pub(super) const MAX_SPEED: i16 = 4096;

/// The constants of movement. [`Rules::settings`](super::Rules::settings) gives each game's own, and the
/// default is Counter-Strike 1.6's, with a knife in hand.
///
/// Where a field gives three values, they are those of Counter-Strike, Half-Life and QuakeWorld.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings<S: Scalar> {
    /// The downward acceleration, in units a second each second: 800. From 0 to 4,096.
    pub gravity: S,
    /// The fastest that a player can ask to go, in units a second: 250, 320, 320. From 0 to 4,096.
    pub max_speed: S,
    /// The fastest that a player can go along any one axis, in units a second: 2,000, 2,000, 4,096.
    /// From 0 to 4,096.
    pub max_velocity: S,
    /// The multiple of the wanted speed that is gained in a second, on the ground and in water: 5, 10, 10.
    /// From 0 to 200.
    pub acceleration: S,
    /// The multiple of the wanted speed that is gained in a second in the air: 10. From 0 to 200.
    pub air_acceleration: S,
    /// The speed along the wanted direction up to which a player accelerates in the air, in units a second: 30.
    /// From 0 to 4,096.
    pub air_speed: S,
    /// The multiple of the speed that ground and water take away in a second: 4. From 0 to 200.
    pub friction: S,
    /// The multiple of the speed that the ground takes away in a second near a ledge: 8. From 0 to 200.
    pub edge_friction: S,
    /// Ground friction treats any lower speed as this one, in units a second: 75, 100, 100. From 0 to 4,096.
    pub stop_speed: S,
    /// The highest step, in units: 18. From 0 to 4,096.
    pub step_height: S,
    /// The least z of a floor's normal: 0.7 in Counter-Strike, and the next number above it in the others.
    /// Above 0 and at most 1.
    pub floor_normal: S::Unit,
    /// The upward speed of a jump, in units a second: 268.328156, 268.328156, 270. From 0 to 4,096.
    pub jump_speed: S,
    /// The hop cap of a Counter-Strike player who has no speed limit of its own, in units a second: 300.
    /// A jump from a higher speed is slowed first. From 0 to 4,096.
    pub hop_speed: S,
    /// The hop cap as a multiple of the speed limit, for every Half-Life player (1.7) and for a Counter-Strike
    /// player with a limit of its own (1.2). A jump from a higher speed is slowed first. From 0 to 200.
    pub hop_factor: S,
    /// The thousandths of the hop cap that a jump from above the cap is slowed to: 800 in Counter-Strike and 650
    /// in Half-Life. From 0 to 1,000.
    pub hop_keeps: u16,
    /// The milliseconds for which a jump slows a Counter-Strike player: 1,315.789429. From 0 to 4,096.
    pub jump_stamina: S,
    /// The percentage of speed that a Counter-Strike player loses for each second of stamina left: 19.
    /// From 0 to 24.
    pub stamina_percent: u8,
    /// The thousandths of the wanted speed that are left when crouching: 333. From 0 to 1,000.
    pub duck_keeps: u16,
    /// The speed on a ladder, in units a second: 200. From 0 to 4,096.
    pub climb_speed: S,
    /// The speed of a jump off a ladder, in units a second: 270. From 0 to 4,096.
    pub ladder_jump_speed: S,
    /// The thousandths of the wanted speed that are left when swimming: 800, 800, 700. From 0 to 1,000.
    pub swim_keeps: u16,
    /// The speed at which an idle swimmer asks to sink, in units a second: 60. From 0 to 4,096.
    pub sink_speed: S,
    /// The upward speed of a swimmer who holds jump, in units a second: 100 in water, 80 in slime and 50 in lava.
    /// Each from 0 to 4,096.
    pub paddle_speeds: [S; 3],
    /// The upward speed of a jump out of water, in units a second: 225, 225, 310. From 0 to 4,096.
    pub water_jump_speed: S,
    /// The base velocity that a current adds for each water level, whenever a Counter-Strike or Half-Life frame
    /// finds that level, in units a second: 50. From 0 to 4,096.
    pub current_speed: S,
    /// Half-Life's long jump leaves at 1.6 times this speed along the view, in units a second: 350.
    /// From 0 to 4,096.
    pub long_jump_speed: S,
    /// The upward speed of Half-Life's long jump, in units a second: 299.332581. From 0 to 4,096.
    pub long_jump_rise: S,
}

/// Counter-Strike's constants. The other games' files say where theirs differ.
impl<S: Scalar> Default for Settings<S> {
    fn default() -> Self {
        let int = S::from_int;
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
            jump_speed: const { Decimal::new(268.328_156) }.get(),
            hop_speed: int(300),
            hop_factor: const { Decimal::new(1.2) }.get(),
            hop_keeps: 800,
            jump_stamina: const { Decimal::new(1_315.789_429) }.get(),
            stamina_percent: 19,
            duck_keeps: 333,
            climb_speed: int(200),
            ladder_jump_speed: int(270),
            swim_keeps: 800,
            sink_speed: int(60),
            paddle_speeds: [int(100), int(80), int(50)],
            water_jump_speed: int(225),
            current_speed: int(50),
            long_jump_speed: int(350),
            long_jump_rise: const { Decimal::new(299.332_581) }.get(),
        }
    }
}

/// The next number above a positive one. A game whose floors need a normal above 0.7 has this as their least.
pub(super) fn just_above<N: Number>(number: N) -> N {
    N::from_word(number.to_word() + 1)
}

/// A decimal constant of a game, in both backends. Make it in a `const` block, so that no float is linked.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    float: u32,
    fixed: u32,
}

impl Decimal {
    /// The nearest `f32` to a positive `value`, and the nearest fixed-point number to that.
    pub(super) const fn new(value: f64) -> Self {
        let float = value as f32;
        Self { float: float.to_bits(), fixed: (float as f64 * 65_536.0 + 0.5) as u32 }
    }

    #[inline(always)]
    pub(super) fn get<S: Scalar>(self) -> S {
        S::from_word(if S::FLOAT { self.float } else { self.fixed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Fixed;

    #[test]
    fn the_awkward_defaults_are_the_games_in_both_backends() {
        fn awkward<S: Scalar>() -> [S; 4] {
            let settings = Settings::<S>::default();
            [settings.jump_speed, settings.long_jump_rise, settings.jump_stamina, settings.hop_factor]
        }
        let expected = [72_000f64.sqrt(), 89_600f64.sqrt(), 25_000.0 / 19.0 - 0.000_045, 1.2].map(|value| value as f32);
        assert_eq!(awkward::<f32>(), expected);
        assert_eq!(awkward::<Fixed>(), expected.map(Fixed::from_num));
        assert_eq!(Settings::<f32>::default().floor_normal, 0.7);
    }
}
