//! Why a frame fails.

use crate::hull::QueryError;

/// Why a frame was not run. The player is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// The frame is longer than [`Command::MAX_MSEC`](super::Command::MAX_MSEC).
    #[error("the frame is longer than 1000 ms")]
    TooLong,
    /// An angle is not finite, or not within [`Scalar::RANGE`](crate::Scalar::RANGE).
    #[error("an angle is not finite or is out of range")]
    BadAngle,
    /// A wanted speed, or the player's velocity, is not finite or passes ±4,096.
    #[error("a speed is not finite or is beyond 4096")]
    BadSpeed,
    /// The world has no answer, as when the player has fallen out of its range.
    #[error("{0}")]
    Query(QueryError),
    /// The player's base velocity is not finite or passes ±32,767.
    #[error("the player's base velocity is not finite or is beyond 32767")]
    BadBaseVelocity,
    /// The player's gravity scale is not from -64 to 64.
    #[error("the player's gravity scale is not from -64 to 64")]
    BadGravity,
    /// The player's friction scale is not from 0 to 64.
    #[error("the player's friction scale is not from 0 to 64")]
    BadFriction,
    /// The player's own speed limit is not from 0 to 4,096.
    #[error("the player's speed limit is not from 0 to 4096")]
    BadSpeedLimit,
}

impl From<QueryError> for MoveError {
    fn from(error: QueryError) -> Self {
        Self::Query(error)
    }
}
