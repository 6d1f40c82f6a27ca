//! Quake's `func_door`, which moves with the others of its group.

use super::{Behaviour, Contact};
use crate::mechanism::queue::{Message, Signal};
use crate::mechanism::records::{NONE, PoseRecord, Quantity, Record, fields};
use crate::mechanism::run::Run;
use crate::mechanism::status::{Mechanism, Phase};
use crate::mechanism::{EventKind, Key, Switch};
use crate::records::Word;
use crate::scalar::Scalar;

/// A group's field opens it at most once in this time.
const FIELD_PERIOD_MSEC: u16 = 1000;

fields! {
    /// A door.
    struct LinkedDoor {
        /// Closed, then open.
        ends: [PoseRecord; 2],
        speed: Quantity,
        /// How long it stays open. If that is for ever, it does not reverse either.
        wait_msec: Word,
        /// The damage for each tick in which it is blocked.
        damage: Word,
        /// The name, with no text, of all the doors of its group.
        group: Word,
    }
}

impl LinkedDoor {
    /// It stays at each end until it is used again.
    pub const TOGGLES: u32 = Record::OWN;
    /// It needs the silver key.
    pub const SILVER: u32 = Record::OWN << 1;
    /// It needs the gold key.
    pub const GOLD: u32 = Record::OWN << 2;
    /// An earlier door of its group has the same name, and answers to that for both.
    pub const REPEATS_NAME: u32 = Record::OWN << 3;

    fn activate<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, activator: Option<usize>) {
        this.status.activator = activator;
        let closes = this.has(Self::TOGGLES) && matches!(this.status.phase, Phase::Opening | Phase::Open);
        run.send_to(this, self.group, if closes { Message::Close } else { Message::Open }, 0);
    }

    fn open<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
        match this.status.phase {
            Phase::Opening => {}
            Phase::Open => self.stay_open(this),
            Phase::Closed | Phase::Closing => {
                this.status.phase = Phase::Opening;
                run.set_out(this, self.ends[1].get(), self.speed.get());
                run.fire_targets(this, Switch::Toggle);
            }
        }
    }

    fn close<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
        this.status.phase = Phase::Closing;
        run.set_out(this, self.ends[0].get(), self.speed.get());
    }
}

impl<S: Scalar> Behaviour<S> for LinkedDoor {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if signal.name.is_none() || !this.has(Self::REPEATS_NAME) {
            self.activate(run, this, signal.activator);
        }
    }

    fn shot<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, attacker: Option<usize>) {
        if matches!(this.status.phase, Phase::Closed | Phase::Closing) {
            self.activate(run, this, attacker);
        }
    }

    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        if this.motion.cooldown_msec == 0 {
            this.motion.cooldown_msec = FIELD_PERIOD_MSEC;
            self.activate(run, this, Some(rider));
        }
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        if this.status.phase == Phase::Closed {
            let key = if this.has(Self::GOLD) { Key::Gold } else { Key::Silver };
            run.report(EventKind::NeedsKey { key }, Some(this.id), Some(contact.rider));
        }
    }

    fn told<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, signal: &Signal) {
        if matches!(signal.message, Message::Open | Message::Close) && !run.refuses(this, signal.activator) {
            this.status.activator = signal.activator;
            if signal.message == Message::Open { self.open(run, this) } else { self.close(run, this) }
        }
    }

    fn ends(&self) -> Option<&[PoseRecord; 2]> {
        Some(&self.ends)
    }

    fn head_for<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, open: bool) {
        if open { self.open(run, this) } else { self.close(run, this) }
    }

    fn stay_open(&self, this: &mut Mechanism<'_, S>) {
        if !this.has(Self::TOGGLES) {
            this.wait(self.wait_msec);
        }
    }

    fn arrived<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        if this.status.phase == Phase::Opening {
            this.status.phase = Phase::Open;
            self.stay_open(this);
        } else {
            this.status.phase = Phase::Closed;
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        self.close(run, this);
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        self.damage.signed()
    }

    fn blocked<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        if self.wait_msec != NONE {
            if this.status.phase == Phase::Closing { self.open(run, this) } else { self.close(run, this) }
        }
    }
}
