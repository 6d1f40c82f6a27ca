//! A player who walks alone in a fresh copy of a level, frame for frame as `hulltrace move` would play it.

pub(crate) mod hull;
pub(crate) mod sector;
pub(crate) mod tile;

use crate::Error;
use crate::protocol::{Bounds, Controls, Moment, Pose, Walker, changes};
use glam::DVec3;
use std::fmt::Write;

/// The most time that one request plays, in milliseconds. A page that was hidden for longer does not catch up.
const MAX_ADVANCE: f64 = 250.0;

/// The most frames in a walk's table. The walk goes on without it.
const MAX_ROWS: u64 = 1_000_000;

/// A frame that moves the eye further than this is a teleport, and is not smoothed.
const LONGEST_STEP: f64 = 128.0;

/// Where a walk is to start.
pub(crate) struct Start {
    /// Where the eye is to be, if there is room.
    pub(crate) near: Option<[f64; 3]>,
    /// The first spawn point to try after that.
    pub(crate) spawn: usize,
}

impl Start {
    /// The spawn points in the order that they are tried.
    fn spawns<'a, T>(&self, points: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        points.iter().cycle().skip(self.spawn % points.len().max(1)).take(points.len())
    }

    fn no_room() -> Error {
        Error::refused("there is no room for a player here, nor at a spawn point; fly to an open place and try again")
    }
}

/// One kind of level's player.
pub(crate) trait Walk {
    /// The length of a frame, in milliseconds.
    fn frame_length(&self) -> f64;

    /// Plays one frame.
    fn step(&mut self, controls: &Controls) -> Result<(), Error>;

    /// The yaw that the level has given the view since this was last asked.
    fn take_yaw(&mut self) -> Option<f64>;

    fn walker(&self) -> Walker;

    fn poses(&self) -> Vec<Pose>;

    /// The columns of the table.
    fn header(&self) -> &'static str;

    /// The table's row for the last frame, or for the start.
    fn row(&self) -> String;
}

/// A walk in the page's time, with its table.
pub(crate) struct Outing {
    walk: Box<dyn Walk>,
    /// The time since the last frame, in milliseconds.
    spare_time: f64,
    eye_before: DVec3,
    told: Vec<Pose>,
    table: String,
    frames: u64,
}

impl Outing {
    pub(crate) fn new(walk: Box<dyn Walk>) -> Self {
        let table = format!("{}\n{}\n", walk.header(), walk.row());
        Self { spare_time: 0.0, eye_before: walk.walker().eye.into(), told: Vec::new(), table, frames: 0, walk }
    }

    /// Plays the whole frames that fit into some more time.
    pub(crate) fn advance(&mut self, msec: f64, mut controls: Controls) -> Result<Moment, Error> {
        let length = self.walk.frame_length();
        let mut yaw = self.walk.take_yaw();
        controls.moves = controls.moves.map(|share| share.clamp(-1.0, 1.0));
        self.spare_time += msec.clamp(0.0, MAX_ADVANCE);
        while self.spare_time >= length {
            self.spare_time -= length;
            self.eye_before = self.walk.walker().eye.into();
            controls.yaw = yaw.unwrap_or(controls.yaw);
            self.walk.step(&controls)?;
            yaw = self.walk.take_yaw().or(yaw);
            self.frames += 1;
            if self.frames <= MAX_ROWS {
                let _ = writeln!(self.table, "{}", self.walk.row());
            }
        }
        let mut walker = self.walk.walker();
        walker.eye = smoothed(self.eye_before, walker.eye, self.spare_time / length);
        let poses = self.walk.poses();
        let moved = changes(&self.told, &poses);
        self.told = poses;
        let limit = if self.frames > MAX_ROWS { format!(", of which the table has {MAX_ROWS}") } else { String::new() };
        let facts = vec![("Frames", format!("{}{limit}", self.frames))];
        Ok(Moment { walker, yaw, poses: moved, others: Vec::new(), facts })
    }

    /// The inputs so far, with where each left the player, as CSV for `hulltrace move`.
    pub(crate) fn table(&self) -> &str {
        &self.table
    }
}

/// The eye at a share of its way through the last frame.
fn smoothed(before: DVec3, after: [f64; 3], share: f64) -> [f64; 3] {
    if before.distance(after.into()) < LONGEST_STEP { before.lerp(after.into(), share).into() } else { after }
}

/// A box about an origin, in world space.
fn placed(bounds: Bounds, origin: [f64; 3]) -> Bounds {
    bounds.map(|corner| (DVec3::from(corner) + DVec3::from(origin)).into())
}

/// A point that is some height above another.
fn raised([x, y, z]: [f64; 3], height: f64) -> [f64; 3] {
    [x, y, z + height]
}
