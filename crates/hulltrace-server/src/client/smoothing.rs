//! Where a client draws its own player: between the level's steps, and easing into each correction.

use hulltrace_ecs::{Level, Mover, Pose, raw};

/// What is left of a correction halves in this time, in seconds.
const HALF_LIFE: f64 = 0.04;

/// A longer correction is a teleport, and is shown at once. In units.
const LONGEST_SMOOTHED: f64 = 128.0;

/// A shorter one is over.
const NEGLIGIBLE: f64 = 1.0 / 1024.0;

pub(super) struct Smoothing {
    tick_rate: u32,
    /// The mover before the last of the level's own steps, which may be longer than a tick.
    earlier: Option<Mover>,
    /// From where the mover is predicted to where it is drawn, at the start of this tick.
    offset: [f64; 3],
}

impl Smoothing {
    pub(super) fn new(tick_rate: u32) -> Self {
        Self { tick_rate, earlier: None, offset: [0.0; 3] }
    }

    /// Notes the mover that an input is about to move.
    pub(super) fn before_input(&mut self, level: &Level, mover: &Mover) {
        if raw::steps_in_next_tick(level, mover, self.tick_rate) {
            self.earlier = Some(*mover).filter(Mover::is_placed);
        }
    }

    /// Forgets the steps before a state that the server has sent.
    pub(super) fn rewind(&mut self) {
        self.earlier = None;
    }

    /// Lets a tick pass.
    pub(super) fn fade(&mut self) {
        self.offset = self.offset_at(1.0);
    }

    /// Keeps drawing the mover where it `was`, though it now `is` somewhere else. Both are without the offset.
    pub(super) fn correct(&mut self, was: &Pose, is: &Pose) {
        let [was, is] = [was, is].map(underside);
        self.offset = [0, 1, 2].map(|axis| self.offset[axis] + was[axis] - is[axis]);
        if self.offset.iter().any(|part| part.abs() > LONGEST_SMOOTHED) {
            self.offset = [0.0; 3];
        }
    }

    /// The mover's pose a `share` of the way through this tick, without the offset.
    pub(super) fn blended(&self, level: &Level, mover: &Mover, share: f64) -> Pose {
        let share = raw::share_of_step(level, mover, self.tick_rate, share);
        self.earlier.as_ref().unwrap_or(mover).pose().blend(&mover.pose(), share)
    }

    /// The pose to draw, and the height of the eye above its origin.
    pub(super) fn drawn(&self, level: &Level, mover: &Mover, share: f64) -> (Pose, f64) {
        let pose = self.blended(level, mover, share);
        let earlier = self.earlier.as_ref().filter(|_| pose.is_crouched() != mover.pose().is_crouched());
        let of_stance = earlier.unwrap_or(mover);
        (raw::shifted(&pose, self.offset_at(share)), of_stance.eye()[2] - of_stance.origin()[2])
    }

    fn offset_at(&self, share: f64) -> [f64; 3] {
        let left = (-share / f64::from(self.tick_rate) / HALF_LIFE).exp2();
        self.offset.map(|part| if part.abs() < NEGLIGIBLE { 0.0 } else { part * left })
    }
}

/// The point below the origin that does not move when the stance changes on the ground.
fn underside(pose: &Pose) -> [f64; 3] {
    let [x, y, _] = pose.origin();
    [x, y, pose.bounds().min[2]]
}
