//! One call into a scene: handing signals and time to each mechanism in turn.

use super::bodies::Bodies;
use super::kinds::{Behaviour, behaviour};
use super::queue::{Message, Signal};
use super::records::{Info, index};
use super::state::Tables;
use super::status::Mechanism;
use super::{Event, EventKind, MechanismId, Mechanisms, NameId, Riders, Switch};
use crate::hull::{Contents, EntityId, Profile};
use crate::movement::{Player, Rules};
use crate::records::Word;
use crate::scalar::Scalar;

/// One call may deliver this many signals for each mechanism of the level, and [`SPARE_DELIVERIES`] more.
const DELIVERIES_EACH: usize = 8;

/// What each mechanism that acts in a call may still deliver, after a loop of relays has used up the rest.
const SPARE_DELIVERIES: usize = 64;

/// All that mechanisms read and change. The other modules add to its methods.
pub(super) struct Run<'a, S: Scalar> {
    pub(super) mechanisms: &'a Mechanisms<'a, S>,
    pub(super) state: Tables<'a>,
    pub(super) bodies: &'a mut dyn Bodies<S>,
    pub(super) riders: &'a mut dyn Riders<S>,
    /// Whether the call was given the riders. If not, there seem to be none.
    pub(super) sees_riders: bool,
    pub(super) rules: Rules,
    events: &'a mut dyn FnMut(Event<S>),
    deliveries_left: usize,
}

/// Something for one mechanism to do.
type Act<'f, 'a, S> = &'f mut dyn FnMut(&dyn Behaviour<S>, &mut Run<'a, S>, &mut Mechanism<'a, S>);

impl<'a, S: Scalar> Run<'a, S> {
    pub(super) fn new(
        mechanisms: &'a Mechanisms<'a, S>,
        state: Tables<'a>,
        bodies: &'a mut dyn Bodies<S>,
        riders: &'a mut dyn Riders<S>,
        rules: Rules,
        events: &'a mut dyn FnMut(Event<S>),
    ) -> Self {
        let deliveries_left = SPARE_DELIVERIES + DELIVERIES_EACH * mechanisms.len();
        Self { mechanisms, state, bodies, riders, sees_riders: true, rules, events, deliveries_left }
    }

    pub(super) fn is_quake(&self) -> bool {
        self.mechanisms.has(Info::QUAKE)
    }

    pub(super) fn is_robust(&self) -> bool {
        self.bodies.profile() == Profile::Robust
    }

    /// One server frame, of at most 1,000 ms.
    pub(super) fn tick(&mut self, msec: u16) {
        self.state.queue.advance(msec);
        let mut from = 0;
        while let Some(id) = self.state.view().next_awake(from) {
            self.act(id, &mut |behaviour, run, this| {
                this.motion.cooldown_msec = this.motion.cooldown_msec.saturating_sub(msec);
                behaviour.think(run, this, msec);
            });
            from = id.index() + 1;
        }
        self.deliver(true);
    }

    /// Has a mechanism act, and delivers what it sends.
    pub(super) fn act(&mut self, id: MechanismId, act: Act<'_, 'a, S>) {
        self.visit(id, act);
        self.deliver(false);
    }

    /// Has a mechanism act, unless it has been removed.
    #[inline(never)]
    fn visit(&mut self, id: MechanismId, act: Act<'_, 'a, S>) {
        if let Some(mut this) = self.state.view().load(self.mechanisms, id).filter(|this| !this.status.removed)
            && let Some(behaviour) = behaviour(self.mechanisms, this.record)
        {
            act(behaviour, self, &mut this);
            self.state.store(&this);
        }
    }

    /// Delivers the signals that do not wait, and all that they lead to. With `delayed`, also those that are due.
    #[inline(never)]
    pub(super) fn deliver(&mut self, delayed: bool) {
        self.deliveries_left = self.deliveries_left.max(SPARE_DELIVERIES);
        let is_due = |signal: &Signal| !signal.is_delayed || (delayed && signal.due_msec <= 0);
        while let Some(signal) = self.state.queue.top().filter(is_due) {
            if self.deliveries_left == 0 {
                return self.give_up(&signal);
            }
            // A manager resumes at most 17 times for each use.
            self.deliveries_left -= usize::from(signal.message != Message::Resume);
            if let Some(id) = self.take_next(&signal) {
                self.visit(id, &mut |behaviour, run, this| run.receive(behaviour, this, &signal));
            }
        }
    }

    /// Drops the signals that do not wait. Delayed ones keep for the next tick.
    fn give_up(&mut self, top: &Signal) {
        self.report(EventKind::Overloaded, top.sender, top.activator);
        while self.state.queue.top().is_some_and(|signal| !signal.is_delayed) {
            self.state.queue.replace_top(None);
        }
    }

    /// Moves the top signal on, and returns the mechanism whose turn it is.
    fn take_next(&mut self, signal: &Signal) -> Option<MechanismId> {
        let Some(name) = signal.name else {
            self.state.queue.replace_top(None);
            return signal.sender;
        };
        if signal.cursor == 0 && !self.mechanisms.is_group(name) {
            match signal.message {
                Message::Use(_) => self.report(EventKind::Fired { name }, signal.sender, signal.activator),
                Message::Kill => self.report(EventKind::Killed { name }, signal.sender, signal.activator),
                _ => {}
            }
        }
        let members = self.mechanisms.members(name);
        let cursor = signal.cursor.saturating_add(1);
        let rest = Signal { cursor, is_delayed: false, ..*signal };
        self.state.queue.replace_top(Some(rest).filter(|_| usize::from(cursor) < members.len()));
        MechanismId::from_word(*members.get(usize::from(signal.cursor))?)
    }

    pub(super) fn receive(&mut self, behaviour: &dyn Behaviour<S>, this: &mut Mechanism<'a, S>, signal: &Signal) {
        match signal.message {
            Message::Use(_) if self.refuses(this, signal.activator) => {}
            Message::Use(switch) => behaviour.used(self, this, switch, signal),
            Message::Kill => self.remove(this),
            _ => behaviour.told(self, this, signal),
        }
    }

    /// Whether the game or a master has locked a mechanism. If so, the game hears of it.
    pub(super) fn refuses(&mut self, this: &Mechanism<'_, S>, rider: Option<usize>) -> bool {
        let master = MechanismId::from_word(this.record.master).and_then(|master| self.state.view().status(master));
        let is_locked = this.status.locked || master.is_some_and(|master| master.off && !master.removed);
        if is_locked {
            self.report(EventKind::Locked, Some(this.id), rider);
        }
        is_locked
    }

    #[inline(never)]
    pub(super) fn report(&mut self, kind: EventKind<S>, mechanism: Option<MechanismId>, rider: Option<usize>) {
        (self.events)(Event { kind, mechanism, rider });
    }

    /// Tells the game of what a mechanism did for its activator.
    pub(super) fn announce(&mut self, this: &Mechanism<'_, S>, kind: EventKind<S>) {
        self.report(kind, Some(this.id), this.status.activator);
    }

    #[inline(never)]
    pub(super) fn send(&mut self, signal: Signal) {
        if !self.state.queue.send(signal) {
            self.report(EventKind::Overloaded, signal.sender, signal.activator);
        }
    }

    /// Sends a message to every mechanism of a name, if there is a name.
    #[inline(never)]
    pub(super) fn send_to(&mut self, this: &Mechanism<'_, S>, name: Word, message: Message, delay_msec: u32) {
        if let Some(name) = NameId::from_word(name) {
            self.send(Signal {
                name: Some(name),
                sender: Some(this.id),
                due_msec: delay_msec.min(i32::MAX as u32) as i32,
                is_delayed: delay_msec > 0,
                ..Signal::new(message, this.status.activator)
            });
        }
    }

    /// Removes a mechanism's `killtarget` and then uses its `target`, both after its `delay`.
    pub(super) fn fire_targets(&mut self, this: &Mechanism<'_, S>, switch: Switch) {
        let delay_msec = this.record.delay_msec.get();
        self.send_to(this, this.record.kill_target, Message::Kill, delay_msec);
        self.send_to(this, this.record.target, Message::Use(switch), delay_msec);
    }

    pub(super) fn remove(&mut self, this: &mut Mechanism<'_, S>) {
        this.status.removed = true;
        self.place(this);
        self.announce(this, EventKind::Removed);
    }

    /// Switches a mechanism over, and its entity with it.
    pub(super) fn switch_over(&mut self, this: &mut Mechanism<'_, S>) {
        this.status.off = !this.status.off;
        self.place(this);
        self.announce(this, EventKind::Switched { on: !this.status.off });
    }

    /// Brings a mechanism's entity into line with its state, whatever is in the way. Returns false if its pose is out
    /// of range.
    pub(super) fn place(&mut self, this: &Mechanism<'_, S>) -> bool {
        match index(this.record.entity) {
            Some(entity) => self.bodies.place(EntityId::new(entity), &this.motion.pose, contents(this)),
            None => this.motion.pose.is_valid(),
        }
    }

    pub(super) fn player(&mut self, rider: usize) -> Option<Player<S>> {
        self.riders.get(rider).map(|rider| rider.player)
    }

    /// Changes anything about a player but its origin.
    pub(super) fn change_player(&mut self, rider: usize, change: impl FnOnce(Player<S>) -> Player<S>) {
        if let Some(rider) = self.riders.get(rider) {
            rider.player = change(rider.player);
        }
    }
}

/// What fills a mechanism's entity now.
pub(super) fn contents<S>(this: &Mechanism<'_, S>) -> Contents {
    let code = this.record.contents[usize::from(this.status.off)].signed();
    Contents::from_code(code).filter(|_| !this.status.removed).unwrap_or(Contents::EMPTY)
}
