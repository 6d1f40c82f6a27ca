//! What each kind of mechanism can answer.

use crate::mechanism::queue::Message;
use crate::mechanism::queue::Signal;
use crate::mechanism::records::PoseRecord;
use crate::mechanism::run::Run;
use crate::mechanism::state::View;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{Mechanisms, Switch};
use crate::movement::Command;
use crate::scalar::Scalar;

/// A rider's contact with a solid mechanism.
pub(in crate::mechanism) struct Contact<S> {
    pub(in crate::mechanism) rider: usize,
    /// Whether the rider stands on it.
    pub(in crate::mechanism) is_ground: bool,
    /// The rider's velocity before the command.
    pub(in crate::mechanism) velocity: [S; 3],
}

/// The rules of one kind. Locks and masters have been seen to before a use, a touch or a hit gets here.
///
/// A mechanism changes only itself and the riders. It reaches others by sending signals, so nothing recurses.
#[allow(unused_variables, reason = "the names say what an override is given")]
pub(in crate::mechanism) trait Behaviour<S: Scalar>: AsBehaviour<S> {
    /// Sets what its record cannot say of its start.
    fn spawn(&self, mechanisms: &Mechanisms<'_, S>, state: View<'_>, this: &mut Mechanism<'_, S>) {}

    /// It has been fired.
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, switch: Switch, signal: &Signal) {}

    /// It has had a message that only some kinds know.
    fn told<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, signal: &Signal) {}

    /// A rider has run into it, or stands on it.
    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {}

    /// A rider's command has ended in its field.
    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {}

    /// A rider's use key has picked it.
    fn pressed<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize, command: &Command<S>) {
        self.used(run, this, Switch::Toggle, &Signal::new(Message::Use(Switch::Toggle), Some(rider)));
    }

    /// Whether it answers the use key for as long as that is down, and not only as it goes down.
    fn is_held(&self) -> bool {
        false
    }

    /// It has lost its health.
    fn shot<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, attacker: Option<usize>) {
        self.used(run, this, Switch::Toggle, &Signal::new(Message::Use(Switch::Toggle), attacker));
    }

    /// The two ends between which it travels, if it is that simple: closed, then open.
    fn ends(&self) -> Option<&[PoseRecord; 2]> {
        None
    }

    /// Has it set out for one of its ends, from wherever it is.
    fn head_for<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, open: bool) {}

    /// Starts its wait at the open end, if it has one.
    fn stay_open(&self, this: &mut Mechanism<'_, S>) {}

    /// The game has broken it.
    fn destroyed<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        run.remove(this);
    }

    /// Its part in a tick, while it is awake.
    fn think<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, msec: u16) {
        run.move_or_wait(self.as_behaviour(), this, msec);
    }

    /// Its move has reached its goal.
    fn arrived<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {}

    /// Its wait is over.
    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {}

    /// The damage that it does, in this tick, to a rider that blocks it.
    fn damage(&self, this: &mut Mechanism<'_, S>) -> i32 {
        0
    }

    /// A rider has blocked it. Unless this changes its course, it tries again in the next tick.
    fn blocked<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {}

    /// What a jump from it gains.
    fn velocity(&self, run: &Run<'_, S>, this: &Mechanism<'_, S>) -> [S; 3] {
        this.velocity()
    }
}

/// Lets a provided method pass `self` on to code that is compiled once for all kinds.
pub(in crate::mechanism) trait AsBehaviour<S> {
    fn as_behaviour(&self) -> &dyn Behaviour<S>;
}

impl<S: Scalar, T: Behaviour<S>> AsBehaviour<S> for T {
    fn as_behaviour(&self) -> &dyn Behaviour<S> {
        self
    }
}
