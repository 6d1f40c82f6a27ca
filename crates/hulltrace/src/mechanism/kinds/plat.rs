//! Lifts: `func_plat` and `func_platrot`.

use super::Behaviour;
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{PoseRecord, Quantity, Record, fields};
use crate::mechanism::run::Run;
use crate::mechanism::state::View;
use crate::mechanism::status::{Mechanism, Phase};
use crate::mechanism::{Mechanisms, Switch};
use crate::scalar::Scalar;

/// How long a lift stays up after arriving.
const WAIT_MSEC: u32 = 3000;

/// How long it stays up after a player was last in its field.
const LINGER_MSEC: u32 = 1000;

fields! {
    /// A lift. It is closed at the bottom, and open at the top.
    struct Plat {
        /// The bottom, then the top.
        ends: [PoseRecord; 2],
        speed: Quantity,
    }
}

impl Plat {
    /// It never returns by itself, and goes to the other end at each use.
    pub const TOGGLES: u32 = Record::OWN;
    /// It starts at the top, and stays there until it is used.
    pub const STARTS_UP: u32 = Record::OWN << 1;

    fn go<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, up: bool) {
        this.status.phase = if up { Phase::Opening } else { Phase::Closing };
        run.set_out(this, self.ends[usize::from(up)].get(), self.speed.get());
    }
}

fn awaits_first_use<S: Scalar>(this: &Mechanism<'_, S>) -> bool {
    this.has(Plat::STARTS_UP) && !this.status.spent
}

impl<S: Scalar> Behaviour<S> for Plat {
    fn spawn(&self, _: &Mechanisms<'_, S>, _: View<'_>, this: &mut Mechanism<'_, S>) {
        if this.has(Self::STARTS_UP) {
            this.status.phase = Phase::Open;
        }
    }

    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, switch: Switch, signal: &Signal) {
        let is_down = this.status.phase == Phase::Closed;
        let goes = if this.has(Self::TOGGLES) {
            // The bottom counts as on.
            (is_down || this.status.phase == Phase::Open) && switch.changes(is_down)
        } else {
            // The game can call any lift, by its id.
            awaits_first_use(this) || (is_down && signal.name.is_none())
        };
        if goes {
            this.status.spent = true;
            this.status.activator = signal.activator;
            self.go(run, this, is_down);
        }
    }

    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        match this.status.phase {
            Phase::Closed => {
                this.status.activator = Some(rider);
                self.go(run, this, true);
            }
            Phase::Open if !awaits_first_use(this) => this.status.timer_msec = LINGER_MSEC,
            _ => {}
        }
    }

    fn ends(&self) -> Option<&[PoseRecord; 2]> {
        Some(&self.ends)
    }

    fn head_for<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, open: bool) {
        this.status.spent = true;
        self.go(run, this, open);
    }

    fn stay_open(&self, this: &mut Mechanism<'_, S>) {
        if !this.has(Self::TOGGLES) && !awaits_first_use(this) {
            this.status.timer_msec = WAIT_MSEC;
        }
    }

    fn arrived<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        let is_up = this.status.phase == Phase::Opening;
        this.status.phase = if is_up { Phase::Open } else { Phase::Closed };
        if is_up {
            self.stay_open(this);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        self.go(run, this, false);
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        1
    }

    fn blocked<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        self.go(run, this, this.status.phase == Phase::Closing);
    }
}
