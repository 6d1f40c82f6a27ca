//! What one game alone remembers of a player between frames.

use crate::scalar::Scalar;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CounterStrike<S> {
    /// Milliseconds until the last jump stops slowing the player.
    pub(super) stamina: S,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct HalfLife<S> {
    /// The degrees by which a long jump has knocked the view's pitch.
    pub(super) punch_pitch: S,
    /// The degrees by which a hard landing has knocked the view's roll.
    pub(super) punch_roll: S,
    /// How fast the player was falling when last in the air.
    pub(super) fall_speed: S,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct QuakeWorld<S> {
    /// The seconds left of a jump out of water, during which the player neither steers nor slows.
    pub(super) water_jump_time: S,
}

/// The memory of the game that last moved a player. A frame of another game starts its own afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Memory<S> {
    CounterStrike(CounterStrike<S>),
    HalfLife(HalfLife<S>),
    QuakeWorld(QuakeWorld<S>),
}

impl<S: Scalar> Memory<S> {
    /// The height of a standing player's eye above the origin.
    #[inline(always)]
    pub(super) fn standing_eye(&self) -> S {
        match self {
            Self::CounterStrike(_) => S::from_int(17),
            Self::HalfLife(_) => S::from_int(28),
            Self::QuakeWorld(_) => S::from_int(22),
        }
    }

    /// The game's number in a saved state, and the numbers that it remembers.
    pub(super) fn to_numbers(self) -> (u8, [S; 3]) {
        match self {
            Self::CounterStrike(game) => (0, [game.stamina, S::ZERO, S::ZERO]),
            Self::HalfLife(game) => (1, [game.punch_pitch, game.punch_roll, game.fall_speed]),
            Self::QuakeWorld(game) => (2, [game.water_jump_time, S::ZERO, S::ZERO]),
        }
    }

    /// The memory that [`Self::to_numbers`] took apart, or `None` if no game has this number.
    pub(super) fn from_numbers(game: u8, [first, second, third]: [S; 3]) -> Option<Self> {
        match game {
            0 => Some(Self::CounterStrike(CounterStrike { stamina: first })),
            1 => Some(Self::HalfLife(HalfLife { punch_pitch: first, punch_roll: second, fall_speed: third })),
            2 => Some(Self::QuakeWorld(QuakeWorld { water_jump_time: first })),
            _ => None,
        }
    }
}

impl<S: Scalar> QuakeWorld<S> {
    /// A player who has just begun a jump out of water, or come out of a teleporter.
    pub(super) fn water_jumping() -> Self {
        Self { water_jump_time: S::from_int(2) }
    }
}
