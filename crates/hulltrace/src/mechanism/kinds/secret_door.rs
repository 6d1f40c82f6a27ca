//! Quake's `func_door_secret`, which slides aside, pauses, slides away, and later comes back the same way.

use super::Behaviour;
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{Quantity, fields, vector};
use crate::mechanism::run::Run;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{Pose, Switch};
use crate::records::Word;
use crate::scalar::Scalar;

const SPEED: i16 = 50;

/// The pause at the bend.
const PAUSE_MSEC: u32 = 1000;

/// The stop that each leg of the round trip ends at.
const LEGS: [usize; 4] = [1, 2, 1, 0];

fields! {
    /// A secret door. Its `step` counts the legs that it has begun.
    struct SecretDoor {
        /// Its origin when closed, at the bend and when open.
        stops: [[Quantity; 3]; 3],
        /// How long it stays open.
        wait_msec: Word,
        damage: Word,
    }
}

impl<S: Scalar> Behaviour<S> for SecretDoor {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if this.status.step == 0 {
            this.status.activator = signal.activator;
            self.waited(run, this);
            run.fire_targets(this, Switch::Toggle);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        if let Some(stop) = LEGS.get(usize::from(this.status.step)).and_then(|&stop| self.stops.get(stop)) {
            this.status.step += 1;
            run.set_out(this, Pose::new(vector(stop), [S::ZERO; 3]), S::from_int(SPEED));
        }
    }

    fn arrived<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        match this.status.step {
            1 | 3 => this.status.timer_msec = PAUSE_MSEC,
            2 => this.wait(self.wait_msec),
            _ => this.status.step = 0,
        }
    }

    fn damage(&self, this: &mut Mechanism<'_, S>) -> i32 {
        this.periodic_damage(self.damage)
    }
}
