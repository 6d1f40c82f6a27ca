//! `func_button` and `func_rot_button`.

use super::{Behaviour, Contact};
use crate::mechanism::Switch;
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{NONE, PoseRecord, Quantity, Record, fields};
use crate::mechanism::run::Run;
use crate::mechanism::status::{Mechanism, Phase};
use crate::records::Word;
use crate::scalar::Scalar;

fields! {
    /// A button.
    struct Button {
        /// Out, then in.
        ends: [PoseRecord; 2],
        speed: Quantity,
        /// How long it stays in.
        wait_msec: Word,
    }
}

impl Button {
    /// It waits for another press, and fires again once it is back out.
    pub const TOGGLES: u32 = Record::OWN;
    /// Firing it does nothing.
    pub const IGNORES_USE: u32 = Record::OWN << 1;

    fn go<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, inwards: bool) {
        this.status.phase = if inwards { Phase::Opening } else { Phase::Closing };
        run.set_out(this, self.ends[usize::from(inwards)].get(), self.speed.get());
    }

    fn press<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, activator: Option<usize>) {
        let inwards = match this.status.phase {
            Phase::Closed => true,
            Phase::Closing if run.is_quake() => true,
            Phase::Open if this.has(Self::TOGGLES) && self.wait_msec != NONE => false,
            _ => return,
        };
        this.status.activator = activator;
        self.go(run, this, inwards);
    }
}

impl<S: Scalar> Behaviour<S> for Button {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        // The game can press any button, by its id.
        if signal.name.is_none() || !this.has(Self::IGNORES_USE) {
            self.press(run, this, signal.activator);
        }
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        self.press(run, this, Some(contact.rider));
    }

    fn ends(&self) -> Option<&[PoseRecord; 2]> {
        Some(&self.ends)
    }

    fn head_for<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, open: bool) {
        self.go(run, this, open);
    }

    fn stay_open(&self, this: &mut Mechanism<'_, S>) {
        if !this.has(Self::TOGGLES) {
            this.wait(self.wait_msec);
        }
    }

    fn arrived<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        let is_in = this.status.phase == Phase::Opening;
        this.status.phase = if is_in { Phase::Open } else { Phase::Closed };
        if is_in {
            self.stay_open(this);
        }
        if is_in || this.has(Self::TOGGLES) {
            run.fire_targets(this, Switch::Toggle);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        self.go(run, this, false);
    }
}
