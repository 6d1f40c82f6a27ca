//! A walk in a tile level. To the right is east, and up climbs.

use super::{Start, Walk};
use crate::Error;
use crate::protocol::{Controls, Pose, Walker};
use crate::stage::tile::{bounds_of, origin_of};
use hulltrace::tile::{Command, Footing, Hits, PIXEL, Player, RANGE};
use hulltrace_maps::rules::LoadedTiles;

/// Frames a second.
const FRAME_RATE: f64 = 60.0;

pub(crate) struct TileWalk {
    level: LoadedTiles,
    player: Player,
    command: Command,
}

impl TileWalk {
    pub(crate) fn new(level: LoadedTiles, start: &Start) -> Result<Self, Error> {
        let limit = f64::from(RANGE / 2);
        let here =
            start.near.map(|[x, _, z]| [x, -z].map(|pixels| (pixels * f64::from(PIXEL)).clamp(-limit, limit) as i32));
        let places = here.into_iter().chain(start.spawns(level.map.spawn_points()).copied());
        let box_at = |feet| Player::standing(level.map.level(), feet).actor().bounds();
        let bounds =
            places.map(box_at).find(|bounds| level.world().is_free(bounds) == Ok(true)).ok_or_else(Start::no_room)?;
        Ok(Self { level, player: Player::new(bounds), command: Command::NONE })
    }
}

impl Walk for TileWalk {
    fn frame_length(&self) -> f64 {
        1000.0 / FRAME_RATE
    }

    fn step(&mut self, controls: &Controls) -> Result<(), Error> {
        let [_, east, up] = controls.moves;
        self.command =
            Command::NONE.running(east < 0.0, east > 0.0).climbing(up > 0.0, up < 0.0).jumping(controls.jump);
        self.level.movement.frame(&self.level.world(), &mut self.player, &self.command).map_err(Error::refused)
    }

    fn take_yaw(&mut self) -> Option<f64> {
        None
    }

    fn walker(&self) -> Walker {
        let bounds = self.player.actor().bounds();
        let [east, down] = self.player.velocity();
        let Hits { north, east: pushes_east, south, west } = self.player.actor().hits();
        let hits = [
            ("floor", north),
            ("wall that pushes east", pushes_east),
            ("ceiling", south),
            ("wall that pushes west", west),
        ];
        Walker {
            origin: origin_of(bounds.feet()),
            eye: origin_of(bounds.feet()),
            bounds: bounds_of(bounds),
            velocity: [east, 0, -down].map(|speed| f64::from(speed) * FRAME_RATE / f64::from(PIXEL)),
            footing: match self.player.footing() {
                Footing::Ground => "on the ground",
                Footing::Pole => "on a pole",
                _ => "in the air",
            },
            touches: hits.iter().filter(|hit| hit.1 != 0).map(|(face, byte)| format!("{face}, byte {byte}")).collect(),
        }
    }

    fn poses(&self) -> Vec<Pose> {
        vec![Pose::WORLD]
    }

    fn header(&self) -> &'static str {
        "left,right,up,down,jump,x,y"
    }

    fn row(&self) -> String {
        let Command { left, right, up, down, jump, .. } = self.command;
        let [left, right, up, down, jump] = [left, right, up, down, jump].map(u8::from);
        let [x, y] = self.player.actor().bounds().feet();
        format!("{left},{right},{up},{down},{jump},{x},{y}")
    }
}
