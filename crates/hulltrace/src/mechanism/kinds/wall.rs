//! Walls and volumes that stand still: `func_wall_toggle`, and any that has a name to remove it by.

use super::Behaviour;
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{Record, fields};
use crate::mechanism::run::Run;
use crate::mechanism::status::{Mechanism, Status};
use crate::mechanism::{EventKind, Switch};
use crate::scalar::Scalar;

fields! {
    /// A wall or a volume.
    struct Wall {}
}

impl Wall {
    /// Each use switches it.
    pub const TOGGLES: u32 = Record::OWN;
}

impl<S: Scalar> Behaviour<S> for Wall {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, switch: Switch, signal: &Signal) {
        // Under the robust profile it waits to come on until nobody is inside it.
        let is_coming_on = this.status.timer_msec > 0;
        if !this.has(Self::TOGGLES) || !switch.changes(!this.status.off || is_coming_on) {
            return;
        }
        this.status.activator = signal.activator;
        if is_coming_on {
            this.status.timer_msec = 0;
        } else if this.status.off {
            self.waited(run, this);
        } else {
            run.switch_over(this);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        let on = Mechanism { status: Status { off: false, ..this.status }, ..*this };
        if run.appear(this, on) {
            run.announce(this, EventKind::Switched { on: true });
        } else {
            this.status.timer_msec = 1;
        }
    }
}
