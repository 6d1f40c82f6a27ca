//! A player's input for one frame.

use crate::scalar::Scalar;

/// What a player asks for during one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Command<S> {
    /// The frame's length in milliseconds, at most [`Command::MAX_MSEC`].
    pub msec: u16,
    /// The view's pitch in degrees; positive looks down.
    pub pitch: S,
    /// The view's yaw in degrees; 0 faces +x and 90 faces +y.
    pub yaw: S,
    /// The speed wanted ahead, within ±4,096. On a ladder only the sign counts.
    pub forward: S,
    /// The speed wanted to the right, within ±4,096. On a ladder only the sign counts.
    pub side: S,
    /// The speed wanted upwards when swimming, within ±4,096.
    pub up: S,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether duck is held. QuakeWorld ignores it, and so does a level with no crouch hull.
    pub duck: bool,
}

impl<S: Scalar> Command<S> {
    /// The longest frame, in milliseconds.
    pub const MAX_MSEC: u16 = 1000;

    /// A frame of `msec` milliseconds with no input, facing +x.
    pub const fn new(msec: u16) -> Self {
        Self {
            msec,
            pitch: S::ZERO,
            yaw: S::ZERO,
            forward: S::ZERO,
            side: S::ZERO,
            up: S::ZERO,
            jump: false,
            duck: false,
        }
    }

    /// Sets the view angles.
    #[must_use]
    pub const fn looking(self, pitch: S, yaw: S) -> Self {
        Self { pitch, yaw, ..self }
    }

    /// Sets the wanted speeds.
    #[must_use]
    pub const fn moving(self, forward: S, side: S, up: S) -> Self {
        Self { forward, side, up, ..self }
    }

    /// Sets the jump button.
    #[must_use]
    pub const fn jumping(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// Sets the duck button.
    #[must_use]
    pub const fn ducking(self, duck: bool) -> Self {
        Self { duck, ..self }
    }
}
