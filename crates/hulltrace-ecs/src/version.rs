//! The version that everything sent or stored begins with, and the forms of the types that cannot hold it themselves.

use crate::{Input, Pose};
use hulltrace::Aabb;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The version that this release writes, and the newest that it reads.
const NEWEST: u8 = 1;

/// Is written as the version's number, and refuses to be read from any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(NEWEST)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            NEWEST => Ok(Self),
            0 => Err(D::Error::custom("the state is damaged: there is no version 0")),
            newer => Err(D::Error::custom(hulltrace::saved::StateError::Newer(newer))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Input")]
pub(crate) struct StoredInput {
    version: Version,
    forward: f32,
    side: f32,
    up: f32,
    pitch: f32,
    yaw: f32,
    jump: bool,
    duck: bool,
    using: bool,
}

impl From<Input> for StoredInput {
    fn from(Input { forward, side, up, pitch, yaw, jump, duck, using }: Input) -> Self {
        Self { version: Version, forward, side, up, pitch, yaw, jump, duck, using }
    }
}

impl From<StoredInput> for Input {
    fn from(StoredInput { forward, side, up, pitch, yaw, jump, duck, using, .. }: StoredInput) -> Self {
        Self { forward, side, up, pitch, yaw, jump, duck, using }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose")]
pub(crate) struct StoredPose {
    version: Version,
    origin: [f64; 3],
    min: [f64; 3],
    max: [f64; 3],
    crouched: bool,
}

impl From<Pose> for StoredPose {
    fn from(pose: Pose) -> Self {
        let Aabb { min, max } = pose.size();
        Self { version: Version, origin: pose.origin(), min, max, crouched: pose.is_crouched() }
    }
}

impl TryFrom<StoredPose> for Pose {
    type Error = &'static str;

    fn try_from(StoredPose { origin, min, max, crouched, .. }: StoredPose) -> Result<Self, Self::Error> {
        let pose = Self::new(origin, Aabb { min, max }, crouched);
        pose.space().is_valid().then_some(pose).ok_or("the pose is not finite, or its box is inside out")
    }
}
