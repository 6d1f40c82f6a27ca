//! `func_train`, and the `path_corner`s that it follows.

use super::{Behaviour, read};
use crate::mechanism::numbers::sum;
use crate::mechanism::queue::{Message, Signal};
use crate::mechanism::records::{Quantity, Record, fields, vector};
use crate::mechanism::run::Run;
use crate::mechanism::state::View;
use crate::mechanism::status::{Mechanism, Motion, Phase};
use crate::mechanism::{EventKind, MechanismId, Mechanisms, Pose, Switch};
use crate::records::Word;
use crate::scalar::Scalar;

/// The most corners that a train jumps to in one tick.
const MAX_JUMPS: usize = 8;

fields! {
    /// A train. Its `step` is the corner that it is at or, while it is `Opening`, bound for. It is off while it waits
    /// to be used.
    struct Train {
        first_corner: Word,
        /// From a corner to the train's origin.
        offset: [Quantity; 3],
        speed: Quantity,
        damage: Word,
    }

    /// A corner of a path. Its record's target is the `message` that a train fires on arriving.
    struct Corner {
        next: Word,
        /// How long a train pauses here.
        wait_msec: Word,
        /// A train's speed from here on, or 0 to keep it.
        speed: Quantity,
    }
}

impl Corner {
    /// A train stops here until it is used.
    pub const STOPS: u32 = Record::OWN;
    /// A train jumps here instead of travelling.
    pub const JUMPS: u32 = Record::OWN << 1;
    /// The message is fired only once. Tracks have this flag too.
    pub const FIRES_ONCE: u32 = Record::OWN << 2;
}

/// A corner's record and parameters, unless it has been removed.
fn corner<'a, S: Scalar>(run: &Run<'a, S>, id: MechanismId) -> Option<(&'a Record, &'a Corner)> {
    let record =
        run.mechanisms.record(id).filter(|_| run.state.view().status(id).is_some_and(|status| !status.removed))?;
    Some((record, read(record, run.mechanisms.parts.parameters)?))
}

/// Fires the message of a corner or a track that a train has reached.
pub(super) fn pass<S: Scalar>(run: &mut Run<'_, S>, train: &Mechanism<'_, S>, id: MechanismId) {
    if let Some(mut corner) = run.state.view().load(run.mechanisms, id).filter(|corner| !corner.status.spent) {
        corner.status.spent = corner.has(Corner::FIRES_ONCE);
        run.state.store(&corner);
        run.send_to(train, corner.record.target, Message::Use(Switch::Toggle), 0);
    }
}

impl Train {
    /// Sets out for the corner that the train is bound for, or else for the one after the one that it is at.
    fn leave<'a, S: Scalar>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        for _ in 0..MAX_JUMPS {
            let Some(bound_for) = self.choose_corner(run, this) else { return };
            let goal = Pose::new(sum(vector(&bound_for.pose.origin), vector(&self.offset)), this.motion.pose.angles);
            if !goal.is_valid() {
                return;
            }
            if !bound_for.has(Corner::JUMPS) {
                return run.set_out(this, goal, this.motion.speed);
            }
            if !run.appear(this, Mechanism { motion: Motion { pose: goal, ..this.motion }, ..*this }) {
                break;
            }
            run.announce(this, EventKind::Arrived);
            if !reach(run, this) {
                return;
            }
        }
        this.status.timer_msec = 1;
    }

    fn choose_corner<'a, S: Scalar>(&self, run: &Run<'a, S>, this: &mut Mechanism<'a, S>) -> Option<&'a Record> {
        let (record, here) = corner(run, MechanismId(this.status.step))?;
        if this.status.phase == Phase::Opening {
            return Some(record);
        }
        let next = MechanismId::from_word(here.next)?;
        let (record, _) = corner(run, next)?;
        if here.speed.get::<S>() != S::ZERO {
            this.motion.speed = here.speed.get();
        }
        this.status.step = next.0;
        this.status.phase = Phase::Opening;
        Some(record)
    }
}

/// Does what the corner that a train has reached asks. Returns whether the train goes on at once.
fn reach<S: Scalar>(run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) -> bool {
    this.status.phase = Phase::Closed;
    let id = MechanismId(this.status.step);
    let Some((record, here)) = corner(run, id) else { return false };
    pass(run, this, id);
    if record.has(Corner::STOPS) {
        this.status.off = true;
    } else if here.wait_msec.get() > 0 {
        this.wait(here.wait_msec);
    } else {
        return true;
    }
    false
}

impl<S: Scalar> Behaviour<S> for Train {
    fn spawn(&self, _: &Mechanisms<'_, S>, _: View<'_>, this: &mut Mechanism<'_, S>) {
        this.status.step = self.first_corner.get() as u16;
        this.motion.speed = self.speed.get();
    }

    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if this.status.off {
            this.status.off = false;
            this.status.activator = signal.activator;
            self.leave(run, this);
        } else if !run.is_quake() {
            if this.is_moving() {
                run.announce(this, EventKind::Arrived);
            }
            this.status.off = true;
            this.status.timer_msec = 0;
            this.end_move();
        }
    }

    fn arrived<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        if reach(run, this) {
            self.leave(run, this);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        self.leave(run, this);
    }

    fn damage(&self, this: &mut Mechanism<'_, S>) -> i32 {
        this.periodic_damage(self.damage)
    }
}

impl<S: Scalar> Behaviour<S> for Corner {}
