//! Volumes that notice a player: `trigger_multiple`, `trigger_once`, and zones whose effect is the game's.

use super::Behaviour;
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{NONE, Quantity, Record, fields, vector};
use crate::mechanism::run::Run;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{EventKind, Switch};
use crate::records::Word;
use crate::scalar::{Number, Scalar};

fields! {
    /// A trigger that fires its target.
    struct Trigger {
        /// How long it rests after firing. If that is for ever, it is removed.
        wait_msec: Word,
        /// A player must not face away from this direction, of length 1. Zero lets every player through.
        direction: [Quantity; 3],
    }

    /// A volume that only tells the game who is in it.
    struct Zone {}
}

impl Trigger {
    fn fire<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, activator: Option<usize>) {
        if this.status.timer_msec > 0 {
            return;
        }
        this.status.activator = activator;
        run.announce(this, EventKind::Touched);
        run.fire_targets(this, Switch::Toggle);
        if self.wait_msec == NONE { run.remove(this) } else { this.wait(self.wait_msec) }
    }

    fn admits<S: Scalar>(&self, yaw: S) -> bool {
        let direction = vector::<S>(&self.direction);
        if direction == [S::ZERO; 3] || !yaw.in_range() {
            return true;
        }
        let (sin, cos) = yaw.sin_cos_degrees();
        // A player who faces straight across it is let through, however the cosine rounds.
        S::dot(direction, [cos, sin, S::Unit::ZERO]) >= -S::TOUCH.scaled(S::thousandths(10))
    }
}

impl<S: Scalar> Behaviour<S> for Trigger {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        // In GoldSrc only the game can fire it, by its id.
        if run.is_quake() || signal.name.is_none() {
            self.fire(run, this, signal.activator);
        }
    }

    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        if run.riders.get(rider).is_some_and(|rider| self.admits(rider.yaw)) {
            self.fire(run, this, Some(rider));
        }
    }
}

impl Zone {
    /// Each use switches it.
    pub const TOGGLES: u32 = Record::OWN;
}

impl<S: Scalar> Behaviour<S> for Zone {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if this.has(Self::TOGGLES) {
            this.status.activator = signal.activator;
            run.switch_over(this);
        }
    }

    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        run.report(EventKind::Touched, Some(this.id), Some(rider));
    }
}
