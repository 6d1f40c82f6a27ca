//! How a shape stands in a level.

use crate::scalar::Scalar;

/// The largest factor of [`Pose::scale`].
pub(super) const MAX_SCALE: i16 = 256;

/// A shape's frame, scaled, then turned, then moved. Change a field and [place](super::Shape::place) it again
/// to animate it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Pose<S> {
    /// Where the shape's origin is, in world space.
    pub origin: [S; 3],
    /// Pitch, yaw and roll, in degrees. Positive pitch looks down; yaw 90 turns the shape's +x to face +y.
    pub angles: [S; 3],
    /// A factor for each of the shape's own axes, above 0 and at most 256.
    pub scale: [S; 3],
    /// The frame's number in the source file.
    pub frame: u32,
    /// Whether only the triangles block, even those of closed parts: for a room or a cage with movers inside.
    pub hollow: bool,
}

impl<S: Scalar> Pose<S> {
    /// A pose that shows frame 0 at `origin`, neither turned nor scaled.
    pub fn at(origin: [S; 3]) -> Self {
        Self { origin, angles: [S::ZERO; 3], scale: [S::ONE; 3], frame: 0, hollow: false }
    }

    /// Sets the pitch, yaw and roll, in degrees.
    #[must_use]
    pub fn with_angles(self, angles: [S; 3]) -> Self {
        Self { angles, ..self }
    }

    /// Sets the scale factor for each of the shape's own axes.
    #[must_use]
    pub fn with_scale(self, scale: [S; 3]) -> Self {
        Self { scale, ..self }
    }

    /// Sets the frame to show, by its number in the source file.
    #[must_use]
    pub fn with_frame(self, frame: u32) -> Self {
        Self { frame, ..self }
    }

    /// Sets whether only the triangles block, so that a mover can be inside a closed part.
    #[must_use]
    pub fn with_hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }
}

/// Why a shape cannot take a pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PoseError {
    /// The source has no frame of this number, or it was not among those built.
    #[error("the shape has no frame {0}")]
    NoSuchFrame(u32),
    /// The origin, an angle or a corner of the placed shape's bounds is not finite, or not within
    /// [`Scalar::RANGE`].
    #[error("the origin, an angle or a part of the placed shape is not finite or is out of range")]
    OutOfRange,
    /// A factor is not above 0 and at most 256.
    #[error("a factor of the scale is not above 0 and at most {MAX_SCALE}")]
    BadScale,
    /// The scaled frame is not within [`MAX_REACH`](super::MAX_REACH) of its origin.
    #[error("once scaled, the shape is not within {} units of its origin", super::MAX_REACH)]
    TooLarge,
}
