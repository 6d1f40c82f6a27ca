//! What the page and the program tell each other, as JSON. `page/types.mjs` has the page's side of it.

use data_encoding::BASE64;
use glam::{DMat3, DVec3, EulerRot};
use serde::{Deserialize, Serialize};

/// The lowest and the highest corner of a box.
pub(crate) type Bounds = [[f64; 3]; 2];

/// What the page asks over its WebSocket. Each request gets one answer.
pub(crate) enum Request {
    Walk(WalkRequest),
    Advance(AdvanceRequest),
    /// Asks for the table of the walk so far.
    Table,
    Trace(TraceRequest),
}

/// Starts a walk in a fresh copy of the level.
#[derive(Deserialize)]
pub(crate) struct WalkRequest {
    /// Where the eye is to be, if there is room.
    pub(crate) near: Option<[f64; 3]>,
    /// Otherwise the walk starts at this spawn point, or the next with room.
    pub(crate) spawn: usize,
    /// Other values for some of the [`WALK_CHOICES`].
    pub(crate) choices: Vec<(String, String)>,
}

/// Holds some keys for this long.
#[derive(Deserialize)]
pub(crate) struct AdvanceRequest {
    pub(crate) msec: f64,
    pub(crate) controls: Controls,
}

#[derive(Deserialize)]
pub(crate) struct TraceRequest {
    pub(crate) hull: usize,
    pub(crate) start: [f64; 3],
    pub(crate) end: [f64; 3],
}

impl Request {
    /// Reads an object whose field `ask` says what it is. A tagged enum could not read its fractions in a program that
    /// turns on the feature `arbitrary_precision` of `serde_json`.
    pub(crate) fn parse(text: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        enum Kind {
            Walk,
            Advance,
            Table,
            Trace,
        }

        #[derive(Deserialize)]
        struct Tag {
            ask: Kind,
        }

        Ok(match serde_json::from_str::<Tag>(text)?.ask {
            Kind::Walk => Self::Walk(serde_json::from_str(text)?),
            Kind::Advance => Self::Advance(serde_json::from_str(text)?),
            Kind::Table => Self::Table,
            Kind::Trace => Self::Trace(serde_json::from_str(text)?),
        })
    }
}

/// The keys of the rules that the page may choose for a walk. None of them names a file.
pub(crate) const WALK_CHOICES: [&str; 3] = ["rules", "profile", "scalar"];

/// The keys that are held, and the view.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Controls {
    /// Shares of full speed ahead, to the right and up.
    pub(crate) moves: [f64; 3],
    pub(crate) pitch: f64,
    pub(crate) yaw: f64,
    pub(crate) jump: bool,
    pub(crate) duck: bool,
    pub(crate) using: bool,
    pub(crate) fire: bool,
}

/// Where a body is. A body is whatever moves as one, and body 0 is the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Pose {
    pub(crate) origin: [f64; 3],
    /// Pitch, yaw and roll, in degrees.
    pub(crate) angles: [f64; 3],
    pub(crate) shown: bool,
}

impl Pose {
    pub(crate) const WORLD: Self = Self::at([0.0; 3]);

    pub(crate) const fn at(origin: [f64; 3]) -> Self {
        Self { origin, angles: [0.0; 3], shown: true }
    }

    /// A direction of the world, as the body sees it.
    pub(crate) fn direction_to_local(&self, direction: DVec3) -> DVec3 {
        let [pitch, yaw, roll] = self.angles.map(f64::to_radians);
        DMat3::from_euler(EulerRot::ZYX, yaw, pitch, roll).transpose() * direction
    }

    /// A point of the world, as the body sees it.
    pub(crate) fn point_to_local(&self, point: DVec3) -> DVec3 {
        self.direction_to_local(point - DVec3::from(self.origin))
    }
}

/// The player whom the page steers.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Walker {
    pub(crate) origin: [f64; 3],
    pub(crate) eye: [f64; 3],
    pub(crate) bounds: Bounds,
    /// In units a second.
    pub(crate) velocity: [f64; 3],
    pub(crate) footing: &'static str,
    /// What it stands on and what it last ran into, in words.
    pub(crate) touches: Vec<String>,
}

/// Another player in a match.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Other {
    pub(crate) name: String,
    pub(crate) bounds: Bounds,
    pub(crate) yaw: f32,
    pub(crate) score: u32,
}

/// The answer to [`Request::Walk`] and [`Request::Advance`].
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Moment {
    pub(crate) walker: Walker,
    /// The yaw that the level has given the view, as a teleporter does.
    pub(crate) yaw: Option<f64>,
    /// Each body that is not where the page was last told.
    pub(crate) poses: Vec<(usize, Pose)>,
    pub(crate) others: Vec<Other>,
    /// Further lines for the display, each a name and a value.
    pub(crate) facts: Vec<(&'static str, String)>,
}

/// The bodies whose poses differ, with their new ones.
pub(crate) fn changes(old: &[Pose], new: &[Pose]) -> Vec<(usize, Pose)> {
    new.iter().copied().enumerate().filter(|(body, pose)| old.get(*body) != Some(pose)).collect()
}

/// Numbers as the base 64 of their little-endian bytes, which the page reads far faster than a list.
pub(crate) fn packed(numbers: &[f32]) -> String {
    BASE64.encode(Vec::from_iter(numbers.iter().map(|number| number.to_le_bytes())).as_flattened())
}

/// A normal as the display shows it.
pub(crate) fn normal_text(normal: [f64; 3]) -> String {
    format!("({})", normal.map(|component| ((component * 1e3).round() / 1e3 + 0.0).to_string()).join(", "))
}
