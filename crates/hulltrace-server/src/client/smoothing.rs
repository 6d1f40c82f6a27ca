//! How a client eases its own player into each correction from the server.

/// What is left of a correction halves in this time, in seconds.
const HALF_LIFE: f64 = 0.04;

/// A longer correction is a teleport, and is shown at once. In units.
const LONGEST_SMOOTHED: f64 = 128.0;

/// A shorter one is over.
const NEGLIGIBLE: f64 = 1.0 / 1024.0;

pub(super) struct Smoothing {
    tick_rate: u32,
    /// From where the mover is predicted to where it is drawn, at the start of this tick.
    offset: [f64; 3],
}

impl Smoothing {
    pub(super) fn new(tick_rate: u32) -> Self {
        Self { tick_rate, offset: [0.0; 3] }
    }

    /// Lets a tick pass.
    pub(super) fn fade(&mut self) {
        self.offset = self.offset_at(1.0);
    }

    /// Keeps drawing the mover where it `was` predicted, though it now `is` somewhere else.
    pub(super) fn correct(&mut self, was: [f64; 3], is: [f64; 3]) {
        self.offset = [0, 1, 2].map(|axis| self.offset[axis] + was[axis] - is[axis]);
        if self.offset.iter().any(|part| part.abs() > LONGEST_SMOOTHED) {
            self.offset = [0.0; 3];
        }
    }

    /// The offset a `share` of the way through this tick.
    pub(super) fn offset_at(&self, share: f64) -> [f64; 3] {
        let left = (-share / f64::from(self.tick_rate) / HALF_LIFE).exp2();
        self.offset.map(|part| if part.abs() < NEGLIGIBLE { 0.0 } else { part * left })
    }
}
