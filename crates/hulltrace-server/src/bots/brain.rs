//! What decides a bot's actions.

use super::ledges::{self, Way};
use crate::{Action, Arena, Client};
use hulltrace_ecs::{Input, Level, Mover, Rules};
use hulltrace_maps::LevelKind;

/// A bot does not shoot at what is further than this, in units.
const SIGHT: f64 = 1500.0;

/// Decides what a bot does.
pub trait Brain: Send {
    /// A [`Swarm`](super::Swarm) calls this before it connects in a sector level, with the rules that the server is
    /// likely to name. It is the place for slow work, during which a connection would time out.
    fn prepare(&mut self, _arena: &Arena, _rules: &Rules) {}

    /// Called once a tick while the client is playing, so that it has a level and a mover.
    fn think(&mut self, client: &Client) -> Action;

    /// Called after each tick in which the client plays, so that a bot can [send](Client::send) its game's messages.
    fn talk(&mut self, _client: &mut Client) {}
}

/// Runs about at random, turns where it is stopped, jumps, crouches, uses doors and shoots at whom it sees. In a
/// tile level it also turns before a ledge with nothing under it.
#[derive(Clone, Debug)]
pub struct Wanderer {
    random: fastrand::Rng,
    /// In degrees.
    heading: f32,
    /// In degrees a second.
    turning: f32,
    /// Seconds for which it has hardly moved, and for which it is still to hold jump and duck.
    stopped: f32,
    jumping: f32,
    ducking: f32,
}

impl Wanderer {
    /// A wanderer with this seed. One seed gives the same actions whenever the match is the same.
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { heading: random.f32() * 360.0, random, turning: 0.0, stopped: 0.0, jumping: 0.0, ducking: 0.0 }
    }

    /// Whether something that happens about every `period` seconds happens in this tick of `time` seconds.
    fn happens(&mut self, time: f32, period: f32) -> bool {
        self.random.f32() * period < time
    }

    fn steer(&mut self, level: &Level, mover: &Mover, time: f32) {
        let [vx, vy, _] = mover.velocity();
        self.stopped = if vx.abs() + vy.abs() < 15.0 { self.stopped + time } else { 0.0 };
        if self.stopped > 0.25 {
            self.stopped = 0.0;
            self.jumping = if self.random.bool() { 0.3 } else { 0.0 };
            self.heading = self.random.f32() * 360.0;
        }
        if self.happens(time, 1.0) {
            self.turning = (self.random.f32() - 0.5) * 90.0;
        }
        self.heading = (self.heading + self.turning * time).rem_euclid(360.0);
        self.jumping = if self.happens(time, 4.0) { 0.3 } else { self.jumping - time };
        self.ducking = if self.happens(time, 12.0) { 0.8 } else { self.ducking - time };
        if level.kind() == LevelKind::Tile {
            self.keep_to_the_ground(level, mover);
        }
    }

    /// Heads east or west, and neither runs nor jumps where it would fall out of the level.
    fn keep_to_the_ground(&mut self, level: &Level, mover: &Mover) {
        let wanted = if (90.0..270.0).contains(&self.heading) { -1.0 } else { 1.0 };
        let [ahead, behind] = [wanted, -wanted].map(|sign| ledges::way(level, mover, sign));
        let sign = if ahead == Way::Closed && behind > ahead { -wanted } else { wanted };
        self.heading = if sign < 0.0 { 180.0 } else { 0.0 };
        // A bot that has just turned still drifts the other way.
        let is_drifting = mover.velocity()[0] * sign < 0.0;
        if mover.on_ground() && (ahead < Way::Jump || is_drifting && behind < Way::Jump) {
            self.jumping = 0.0;
        }
    }
}

impl Brain for Wanderer {
    fn think(&mut self, client: &Client) -> Action {
        let (Some(level), Some(mover)) = (client.level(), client.mover()) else { return Action::default() };
        let time = client.tick_length().as_secs_f32();
        self.steer(level, mover, time);
        let input = Input::default().looking(0.0, self.heading).moving(1.0, 0.0, 0.0);
        let input = input.jumping(self.jumping > 0.0).ducking(self.ducking > 0.0).using(self.happens(time, 0.3));
        if self.happens(time, 0.7) { shooting(client, input) } else { Action::new(input, false) }
    }
}

/// An action with the movement of `input`, and with a shot at the nearest other player if that one can be seen.
pub(super) fn shooting(client: &Client, input: Input) -> Action {
    let aim = || {
        let level = client.level()?;
        let eye = client.mover()?.eye();
        let middles = client
            .others()
            .map(|other| other.pose.bounds())
            .map(|b| [0, 1, 2].map(|axis| b.min[axis].midpoint(b.max[axis])));
        let distance = |point: &[f64; 3]| (0..3).map(|axis| (point[axis] - eye[axis]).powi(2)).sum::<f64>().sqrt();
        let target = middles.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let [x, y, z] = [0, 1, 2].map(|axis| target[axis] - eye[axis]);
        let [pitch, yaw] = [(-z).atan2(x.hypot(y)), y.atan2(x)].map(|angle| angle.to_degrees() as f32);
        (distance(&target) < SIGHT && level.is_clear(eye, target)).then_some((pitch, yaw))
    };
    aim().map_or(Action::new(input, false), |(pitch, yaw)| {
        let (sin, cos) = (yaw - input.yaw).to_radians().sin_cos();
        let forward = input.forward * cos - input.side * sin;
        let side = input.forward * sin + input.side * cos;
        Action::new(input.looking(pitch, yaw).moving(forward, side, input.up), true)
    })
}
