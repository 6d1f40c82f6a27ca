//! `momentary_rot_button`, which turns while it is held, and the `momentary_door`s that follow it.

use super::Behaviour;
use crate::mechanism::Switch;
use crate::mechanism::numbers::share;
use crate::mechanism::queue::{Message, Signal};
use crate::mechanism::records::{PoseRecord, fields, index};
use crate::mechanism::run::Run;
use crate::mechanism::status::Mechanism;
use crate::movement::Command;
use crate::records::Word;
use crate::scalar::Scalar;

/// A button is let go of once no command has held it for this long. A use by name holds it for as long.
const HOLD_MSEC: u16 = 100;

/// A button's `count` at its far end.
const FULL_TURN: u32 = 1 << 30;

fields! {
    /// A wheel or a lever. Its `count` is how far it has turned, and it is reversed while it turns outwards.
    struct MomentaryButton {
        ends: [PoseRecord; 2],
        /// How much its count changes in a millisecond while it is held, where 2³⁰ is the whole turn.
        rate: Word,
        /// How much its count falls in a millisecond once it is let go, or none if it stays.
        return_rate: Word,
    }

    /// A door that follows a wheel.
    struct MomentaryDoor {
        /// Closed, then open.
        ends: [PoseRecord; 2],
        damage: Word,
    }
}

impl MomentaryButton {
    fn hold<S: Scalar>(&self, this: &mut Mechanism<'_, S>, activator: Option<usize>, msec: u16) {
        if this.motion.cooldown_msec == 0 {
            // Each new hold turns it the other way, unless it has gone back to its start.
            this.status.reversed = !this.status.reversed || this.status.count == 0;
        }
        this.status.activator = activator;
        this.status.running = true;
        this.status.timer_msec = this.status.timer_msec.max(msec.into());
        this.motion.cooldown_msec = msec.saturating_add(HOLD_MSEC);
    }
}

impl<S: Scalar> Behaviour<S> for MomentaryButton {
    fn is_held(&self) -> bool {
        true
    }

    fn pressed<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize, command: &Command<S>) {
        self.hold(this, Some(rider), command.msec);
    }

    fn used<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        self.hold(this, signal.activator, HOLD_MSEC);
    }

    fn think<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, msec: u16) {
        let held_msec = this.status.timer_msec.min(msec.into());
        this.status.timer_msec -= held_msec;
        let (count, turn) = (this.status.count, self.rate.get().saturating_mul(held_msec));
        let is_released = held_msec == 0 && this.motion.cooldown_msec == 0;
        let count = match index(self.return_rate) {
            Some(rate) if is_released => count.saturating_sub(rate.saturating_mul(msec.into())),
            _ if this.status.reversed => count.saturating_add(turn).min(FULL_TURN),
            _ => count.saturating_sub(turn),
        };
        this.status.running = !is_released || count != this.status.count;
        let pose = self.ends[0].get::<S>().towards(&self.ends[1].get(), share::<S>(count, FULL_TURN));
        if count != this.status.count && run.try_move(self, this, pose) {
            this.status.count = count;
            run.send_to(this, this.record.target, Message::Follow, 0);
        }
    }
}

impl<S: Scalar> Behaviour<S> for MomentaryDoor {
    fn told<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, signal: &Signal) {
        if signal.message == Message::Follow
            && let Some(button) = signal.sender.and_then(|button| run.state.view().status(button))
            && !run.refuses(this, signal.activator)
        {
            this.status.activator = signal.activator;
            this.status.running = true;
            this.status.count = button.count;
        }
    }

    fn think<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: u16) {
        let pose = self.ends[0].get::<S>().towards(&self.ends[1].get(), share::<S>(this.status.count, FULL_TURN));
        if pose != this.motion.pose {
            // It stays awake for a moment, so that a game that draws what is awake sees it move.
            this.motion.cooldown_msec = HOLD_MSEC;
        }
        this.status.running = !run.try_move(self, this, pose);
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        self.damage.signed()
    }
}
