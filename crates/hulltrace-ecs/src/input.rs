//! What a player asks of its mover.

use crate::version::StoredInput;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// What a mover is asked to do. It is held: every tick runs it again until it is changed.
///
/// A tick clamps what is out of range, takes what is not finite as 0, and counts both in
/// [`Faults`](crate::Faults).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredInput", into = "StoredInput")]
#[non_exhaustive]
pub struct Input {
    /// The share of full speed wanted ahead, from -1 to 1. A tile level takes what points east or west.
    pub forward: f32,
    /// The share of full speed wanted to the right, from -1 to 1.
    pub side: f32,
    /// The share of full speed wanted upwards, from -1 to 1: swimming, or climbing a pole.
    pub up: f32,
    /// The view's pitch, in degrees from -90 to 90. A positive one looks down.
    pub pitch: f32,
    /// The view's yaw, in degrees from -360 to 360. A yaw of 0 faces +x, and one of 90 faces +y.
    pub yaw: f32,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether duck is held. In a tile level it is "down".
    pub duck: bool,
    /// Whether use is held, for doors, buttons and switches.
    pub using: bool,
}

impl Input {
    /// Sets the view's pitch and yaw, in degrees.
    #[must_use]
    pub const fn looking(self, pitch: f32, yaw: f32) -> Self {
        Self { pitch, yaw, ..self }
    }

    /// Sets the shares of full speed that are wanted ahead, to the right and upwards, each from -1 to 1.
    #[must_use]
    pub const fn moving(self, forward: f32, side: f32, up: f32) -> Self {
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

    /// Sets the use button.
    #[must_use]
    pub const fn using(self, using: bool) -> Self {
        Self { using, ..self }
    }

    /// The input as a tick would run it: with each number brought into its range, and 0 for one that is not finite.
    #[must_use]
    pub fn clamped(self) -> Self {
        let within = |value: f32, limit: f32| if value.is_finite() { value.clamp(-limit, limit) } else { 0.0 };
        // A yaw that has wound up still means a direction.
        let yaw = if self.yaw.abs() > 360.0 { self.yaw % 360.0 } else { self.yaw };
        self.moving(within(self.forward, 1.0), within(self.side, 1.0), within(self.up, 1.0))
            .looking(within(self.pitch, 90.0), within(yaw, 360.0))
    }

    /// Whether [`Input::clamped`] would leave it as it is.
    #[inline]
    fn is_in_range(&self) -> bool {
        let is_share = |value: f32| value.abs() <= 1.0;
        [self.forward, self.side, self.up].into_iter().all(is_share)
            && self.pitch.abs() <= 90.0
            && self.yaw.abs() <= 360.0
    }

    /// The direction of the view, of length 1, in world space.
    pub fn direction(&self) -> [f64; 3] {
        let [(sin_pitch, cos_pitch), (sin_yaw, cos_yaw)] =
            [self.pitch, self.yaw].map(|degrees| libm::sincos(f64::from(degrees).to_radians()));
        [cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch]
    }
}

/// The inputs that the next tick runs in place of the held [`Input`], each for a whole tick's time.
///
/// A server gives one to each remote player: with no input the mover waits, and with several it catches
/// up, so that it passes through just the states that the client predicted. Every tick empties it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct InputQueue {
    inputs: [Input; Self::CAPACITY],
    len: usize,
}

impl InputQueue {
    /// The most inputs that a queue holds, and so that a mover runs in one tick.
    pub const CAPACITY: usize = 3;

    /// Adds an input, or hands it back if the queue is full.
    pub fn push(&mut self, input: Input) -> Result<(), Input> {
        *self.inputs.get_mut(self.len).ok_or(input)? = input;
        self.len += 1;
        Ok(())
    }

    /// The inputs that are waiting, oldest first.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs[..self.len]
    }

    /// Leaves just this input in it.
    #[inline]
    pub(crate) fn hold(&mut self, input: Input) {
        self.inputs[0] = input;
        self.len = 1;
    }

    /// Clamps every input, and returns how many that changed.
    #[inline]
    pub(crate) fn clamp(&mut self) -> u64 {
        let mut count = 0;
        for input in self.inputs[..self.len].iter_mut().filter(|input| !input.is_in_range()) {
            *input = input.clamped();
            count += 1;
        }
        count
    }
}

impl PartialEq for InputQueue {
    fn eq(&self, other: &Self) -> bool {
        self.inputs() == other.inputs()
    }
}
