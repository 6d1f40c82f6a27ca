//! The error of every query in a hull level, a Doom level or a shape.

use crate::hull_size::Hull;

/// Why a query has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// A whole word, or a 32-bit CPU copies every `Result` that holds one byte by byte.
#[repr(align(4))]
pub enum QueryError {
    /// A coordinate is NaN, infinite, or not within [`Scalar::RANGE`](crate::Scalar::RANGE).
    #[error("a coordinate is not finite or is out of range")]
    OutOfRange,
    /// The move touches a model, but one end is out of range as seen from that model's origin.
    #[error("a coordinate is out of range when measured from the origin of a model in the way")]
    OutOfModelRange,
    /// The map was compiled without this hull.
    #[error("the level has no hull {}", .0.index())]
    MissingHull(Hull),
    /// The mover's box has a corner out of range, or its lowest corner above its highest.
    #[error("the mover's box is inside out or out of range")]
    BadMover,
    /// The level has no brush model with that number.
    #[error("the level has no such model")]
    NoSuchModel,
    /// A walk was asked of the robust profile, or a whole move of one that is not an engine's entity trace.
    #[error("the profile has no such query")]
    WrongProfile,
}
