//! Solids that break, and solids that only the game moves.

use super::{Behaviour, Contact};
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{Quantity, Record, fields};
use crate::mechanism::run::Run;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{EventKind, Switch};
use crate::records::Word;
use crate::scalar::Scalar;

fields! {
    /// `func_breakable`, or Quake's exploding box. It is off once it has broken.
    struct Breakable {
        /// The least speed at which a touch breaks it.
        impact_speed: Quantity,
        /// How long it bears a rider.
        bearing_msec: Word,
    }

    /// A vehicle, a pushable crate, a gun or the like. One that has health breaks.
    struct Prop {}
}

impl Breakable {
    /// A fast touch breaks it.
    pub const BREAKS_ON_IMPACT: u32 = Record::OWN;
    /// It breaks a while after it is stood on.
    pub const BREAKS_UNDER_WEIGHT: u32 = Record::OWN << 1;
    /// A use does not break it.
    pub const UNBREAKABLE: u32 = Record::OWN << 2;
}

fn shatter<S: Scalar>(run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, activator: Option<usize>) {
    if this.status.off {
        return;
    }
    this.status.off = true;
    this.status.activator = activator;
    this.status.timer_msec = 0;
    this.end_move();
    run.place(this);
    run.announce(this, EventKind::Broke);
    run.fire_targets(this, Switch::Toggle);
}

impl<S: Scalar> Behaviour<S> for Breakable {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if !this.has(Self::UNBREAKABLE) {
            shatter(run, this, signal.activator);
        }
    }

    fn shot<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, attacker: Option<usize>) {
        shatter(run, this, attacker);
    }

    fn destroyed<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        shatter(run, this, None);
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        if this.has(Self::BREAKS_ON_IMPACT) && S::length(contact.velocity) >= self.impact_speed.get() {
            shatter(run, this, Some(contact.rider));
        } else if this.has(Self::BREAKS_UNDER_WEIGHT) && contact.is_ground && this.status.timer_msec == 0 {
            this.status.activator = Some(contact.rider);
            this.wait(self.bearing_msec);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        shatter(run, this, this.status.activator);
    }
}

impl<S: Scalar> Behaviour<S> for Prop {
    fn shot<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, attacker: Option<usize>) {
        shatter(run, this, attacker);
    }

    fn destroyed<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        shatter(run, this, None);
    }
}
