//! What passes uses on: relays, counters, `multi_manager` and `multisource`.

use super::Behaviour;
use crate::mechanism::queue::{Message, Signal};
use crate::mechanism::records::{NONE, Record, fields};
use crate::mechanism::run::Run;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{MechanismId, Switch};
use crate::records::Word;
use crate::scalar::Scalar;

fields! {
    /// `trigger_relay` or `trigger_auto`.
    struct Relay {}

    /// `trigger_counter`. Its `count` is the uses so far.
    struct Counter {
        /// The use on which it fires.
        uses: Word,
    }

    /// `multi_manager`.
    struct Manager {
        count: Word,
        /// A name, and its delay from the use in milliseconds; in order of delay.
        targets: [[Word; 2]; Manager::MAX_TARGETS],
    }

    /// `multisource`. Its `count` has a bit for each input that is on, and it is off until all are.
    struct Master {
        count: Word,
        /// The mechanisms that target it, or none for each entity of the game's that does.
        inputs: [Word; Master::MAX_INPUTS],
    }
}

impl Relay {
    /// It is removed after one use.
    pub const ONCE: u32 = Record::OWN;
    /// It sends off.
    pub const SENDS_OFF: u32 = Record::OWN << 1;
    /// It sends on. With neither flag it sends toggle.
    pub const SENDS_ON: u32 = Record::OWN << 2;
}

impl<S: Scalar> Behaviour<S> for Relay {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        this.status.activator = signal.activator;
        self.waited(run, this);
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        let switch = match (this.has(Self::SENDS_OFF), this.has(Self::SENDS_ON)) {
            (true, _) => Switch::Off,
            (false, true) => Switch::On,
            (false, false) => Switch::Toggle,
        };
        run.fire_targets(this, switch);
        if this.has(Self::ONCE) {
            run.remove(this);
        }
    }
}

impl<S: Scalar> Behaviour<S> for Counter {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        this.status.count = this.status.count.saturating_add(1);
        if this.status.count == self.uses.get() {
            this.status.activator = signal.activator;
            run.fire_targets(this, Switch::Toggle);
            run.remove(this);
        }
    }
}

impl Manager {
    /// The most targets.
    pub const MAX_TARGETS: usize = 16;
    /// A use starts another run while one is under way.
    pub const OVERLAPS: u32 = Record::OWN;

    fn target(&self, place: u16) -> Option<[Word; 2]> {
        self.targets.get(usize::from(place)).filter(|_| u32::from(place) < self.count.get()).copied()
    }

    /// Has the manager resume at a target, `due_msec` from now.
    fn schedule<S: Scalar>(run: &mut Run<'_, S>, this: &Mechanism<'_, S>, place: u16, due_msec: i32) {
        let resume = Signal::new(Message::Resume, this.status.activator);
        run.send(Signal { sender: Some(this.id), cursor: place, due_msec, is_delayed: due_msec > 0, ..resume });
    }
}

impl<S: Scalar> Behaviour<S> for Manager {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        let is_own_step = |step: Signal| step.message == Message::Resume && step.sender == Some(this.id);
        if (this.has(Self::OVERLAPS) || !run.state.queue.iter().any(is_own_step))
            && let Some([_, delay_msec]) = self.target(0)
        {
            this.status.activator = signal.activator;
            Self::schedule(run, this, 0, delay_msec.signed());
        }
    }

    fn told<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, signal: &Signal) {
        let Some([name, delay_msec]) = self.target(signal.cursor).filter(|_| signal.message == Message::Resume) else {
            return;
        };
        this.status.activator = signal.activator;
        run.send_to(this, name, Message::Use(Switch::Toggle), 0);
        // A step after the last keeps the run under way while that target is fired. Each step makes up for the time
        // by which the one before was late.
        let next = signal.cursor.saturating_add(1);
        let gap = self.target(next).map_or(0, |[_, later]| later.signed().saturating_sub(delay_msec.signed()));
        Self::schedule(run, this, next, gap.saturating_add(signal.due_msec));
    }
}

impl Master {
    /// The most inputs.
    pub const MAX_INPUTS: usize = 32;

    /// The bits of the inputs that are `chosen`.
    fn bits(&self, chosen: impl Fn(Word) -> bool) -> u32 {
        let inputs = self.inputs.iter().take(self.count.get() as usize).enumerate();
        inputs.fold(0, |bits, (place, &input)| bits | u32::from(chosen(input)) << place)
    }
}

impl<S: Scalar> Behaviour<S> for Master {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        let all = self.bits(|_| true);
        let awaited_from_game = self.bits(|input| input == NONE) & !this.status.count;
        // The game's use stands for the next of its own entities or, if none is awaited, switches the master over.
        this.status.count = match signal.sender {
            Some(sender) => this.status.count ^ self.bits(|input| MechanismId::from_word(input) == Some(sender)),
            None if awaited_from_game != 0 => this.status.count | 1 << awaited_from_game.trailing_zeros(),
            None if this.status.off => all,
            None => 0,
        };
        if this.status.off != (this.status.count != all) {
            this.status.activator = signal.activator;
            run.switch_over(this);
            if !this.status.off {
                run.fire_targets(this, Switch::Toggle);
            }
        }
    }
}
