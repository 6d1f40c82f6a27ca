//! Brushes that turn with no goal: `func_rotating` and `func_pendulum`.

use super::{Behaviour, Contact};
use crate::geometry::{each, lerp, stretch};
use crate::mechanism::numbers::{approach, covered, difference, sum, to_bits, within, wrapped};
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{Quantity, Record, fields, index};
use crate::mechanism::run::Run;
use crate::mechanism::sensing::playable;
use crate::mechanism::state::View;
use crate::mechanism::status::{Mechanism, Phase};
use crate::mechanism::travel::STEPS_PER_MSEC;
use crate::mechanism::{EventKind, Mechanisms, Pose, Switch};
use crate::records::Word;
use crate::scalar::Scalar;

/// Their speeds change in steps, this far apart.
const STEP_MSEC: u16 = 100;

/// A damped pendulum rests once its top speed is below this, in degrees a second.
const RESTING_SPEED: i16 = 30;

fields! {
    /// A brush that spins. It is `along` degrees from its start, `Opening` while it gains speed, and `Closing` while
    /// it loses it.
    struct Rotator {
        /// 0 for pitch, 1 for yaw and 2 for roll.
        axis: Word,
        /// Its full speed, with its sign.
        speed: Quantity,
        /// The speed that it gains or loses in each step.
        speed_step: Quantity,
        /// The damage for each tick in which it is blocked.
        damage: Word,
    }

    /// A brush that swings. It is `along` degrees from its start.
    struct Pendulum {
        /// 0 for pitch, 1 for yaw and 2 for roll.
        axis: Word,
        /// The middle of its swing, from its start.
        middle: Quantity,
        top_speed: Quantity,
        /// How much its speed changes in each step.
        speed_step: Quantity,
        /// The share of its top speed that it loses in each step.
        damping: Quantity,
        /// The damage of a touch at 100 degrees a second, and of each tick in which it is blocked.
        damage: Word,
    }
}

/// The pose that is `along` degrees from the start.
fn turned<S: Scalar>(this: &Mechanism<'_, S>, axis: Word, along: S) -> Pose<S> {
    let start = this.record.pose.get::<S>();
    let angle = |other: usize| start.angles[other];
    Pose::new(
        start.origin,
        each(|other| if other == axis.get() as usize { wrapped(angle(other).plus(along)) } else { angle(other) }),
    )
}

/// Turns a mechanism for a tick, and has it [wait](Behaviour::waited) out each step that falls within it.
#[inline(never)]
fn spin<'a, S: Scalar>(
    behaviour: &dyn Behaviour<S>,
    run: &mut Run<'a, S>,
    this: &mut Mechanism<'a, S>,
    axis: Word,
    msec: u16,
) {
    if !this.status.running {
        return run.move_or_wait(behaviour, this, msec);
    }
    let mut left = msec;
    while left > 0 && this.status.running {
        let timer_msec = this.status.timer_msec;
        let part = if timer_msec == 0 { left } else { timer_msec.min(left.into()) as u16 };
        let along = this.motion.along.plus(covered(this.motion.speed, part));
        // A pendulum that swings through more than a turn must know on which side of its middle it is.
        let along = if this.has(Pendulum::SWINGS) && along.in_range() { along } else { wrapped(along) };
        if !run.try_move(behaviour, this, turned(this, axis, along)) {
            return;
        }
        this.motion.along = along;
        this.status.timer_msec = timer_msec.saturating_sub(part.into());
        if timer_msec == u32::from(part) {
            behaviour.waited(run, this);
        }
        left -= part;
    }
}

fn start<S: Scalar>(run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
    this.end_move();
    this.status.running = true;
    run.announce(this, EventKind::Started);
}

fn halt<S: Scalar>(this: &mut Mechanism<'_, S>) {
    this.status.running = false;
    this.status.timer_msec = 0;
    this.motion.speed = S::ZERO;
}

/// Hurts a rider, and sends it away from the middle of the brush at as many units a second.
fn fling<S: Scalar>(run: &mut Run<'_, S>, this: &Mechanism<'_, S>, rider: usize, damage: S) {
    let Some(bounds) = index(this.record.model).and_then(|model| run.bodies.model_bounds(model)) else { return };
    if damage == S::ZERO {
        return;
    }
    let middle = sum(lerp(bounds.min, bounds.max, S::thousandths(500)), this.motion.pose.origin);
    run.change_player(rider, |player| {
        let (away, _) = S::direction(difference(player.origin(), middle));
        player.with_velocity(playable(stretch(away, damage)))
    });
    let damage = (to_bits(damage.plus(S::TOUCH)) >> 16) as i32;
    run.report(EventKind::Hurt { damage }, Some(this.id), Some(rider));
}

impl Rotator {
    /// It gains its speed in steps, as it loses it.
    pub const SPINS_UP: u32 = Record::OWN;

    fn switch_over<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
        this.status.timer_msec = STEP_MSEC.into();
        if this.status.running {
            this.status.phase = Phase::Closing;
            return;
        }
        this.status.phase = Phase::Opening;
        if !this.has(Self::SPINS_UP) {
            this.motion.speed = self.speed.get();
        }
        start(run, this);
    }
}

impl<S: Scalar> Behaviour<S> for Rotator {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if self.speed.get::<S>() != S::ZERO {
            this.status.activator = signal.activator;
            self.switch_over(run, this);
        }
    }

    fn think<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, msec: u16) {
        spin(self, run, this, self.axis, msec);
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        if !this.status.running {
            return self.switch_over(run, this);
        }
        let goal = if this.status.phase == Phase::Closing { S::ZERO } else { self.speed.get() };
        // The extra makes up for rounding, so that ten steps of a tenth are enough.
        let is_last = goal.minus(this.motion.speed).magnitude() <= self.speed_step.get::<S>().plus(S::TOUCH);
        this.motion.speed =
            if is_last { goal } else { approach(this.motion.speed, goal, self.speed_step.get::<S>().magnitude()) };
        if !is_last {
            this.status.timer_msec = STEP_MSEC.into();
        } else if goal == S::ZERO {
            halt(this);
            run.announce(this, EventKind::Arrived);
        }
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        fling(run, this, contact.rider, this.motion.speed.magnitude().scaled(S::thousandths(100)));
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        self.damage.signed()
    }
}

impl Pendulum {
    /// Every pendulum has this flag, and no rotator.
    pub const SWINGS: u32 = Record::OWN << 1;
    /// A stop sends it back to its start.
    pub const RETURNS: u32 = Record::OWN << 2;
    /// It swings from the moment that it spawns.
    pub const STARTS_SWINGING: u32 = Record::OWN << 3;

    fn swing<S: Scalar>(&self, this: &mut Mechanism<'_, S>) {
        this.status.running = true;
        this.status.timer_msec = STEP_MSEC.into();
        this.motion.speed_limit = self.top_speed.get::<S>().magnitude();
    }
}

impl<S: Scalar> Behaviour<S> for Pendulum {
    fn spawn(&self, _: &Mechanisms<'_, S>, _: View<'_>, this: &mut Mechanism<'_, S>) {
        if this.has(Self::STARTS_SWINGING) {
            self.swing(this);
        }
    }

    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if self.middle.get::<S>() == S::ZERO || this.motion.duration > 0 {
            return;
        }
        this.status.activator = signal.activator;
        if !this.status.running {
            self.swing(this);
            return start(run, this);
        }
        halt(this);
        if this.has(Self::RETURNS) {
            this.motion.along = S::ZERO;
            run.set_out(this, turned(this, self.axis, S::ZERO), self.top_speed.get());
        } else {
            run.announce(this, EventKind::Arrived);
        }
    }

    fn think<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, msec: u16) {
        spin(self, run, this, self.axis, msec);
    }

    fn waited<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        let (middle, damping, step) = (self.middle.get::<S>(), self.damping.get::<S>(), self.speed_step.get::<S>());
        let limit = this.motion.speed_limit;
        let limit = limit.minus(limit.times(damping)).at_most(limit).at_least(S::ZERO);
        if damping > S::ZERO && limit < S::from_int(RESTING_SPEED) {
            halt(this);
            this.motion.along = middle;
            return this.begin_move(turned(this, self.axis, middle), u32::from(STEP_MSEC) * STEPS_PER_MSEC);
        }
        let speed =
            if this.motion.along > middle { this.motion.speed.minus(step) } else { this.motion.speed.plus(step) };
        this.motion.speed = within(speed, limit);
        this.motion.speed_limit = limit;
        this.status.timer_msec = STEP_MSEC.into();
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        let damage = S::from_int(self.damage.signed().clamp(0, i16::MAX.into()) as i16);
        fling(run, this, contact.rider, this.motion.speed.magnitude().scaled(S::thousandths(10)).times(damage));
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        self.damage.signed()
    }
}
