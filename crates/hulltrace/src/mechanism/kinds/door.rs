//! GoldSrc's doors: `func_door`, `func_water` and `func_door_rotating`.

use super::{Behaviour, Contact};
use crate::geometry::each;
use crate::mechanism::Switch;
use crate::mechanism::numbers::{difference, grown, placed};
use crate::mechanism::queue::{Message, Signal};
use crate::mechanism::records::{PoseRecord, Quantity, Record, fields, index};
use crate::mechanism::run::Run;
use crate::mechanism::status::{Mechanism, Phase};
use crate::movement::Rules;
use crate::records::Word;
use crate::scalar::Scalar;

/// In Counter-Strike a blocked door reverses at most once in this time.
const REVERSAL_PERIOD_MSEC: u16 = 250;

fields! {
    /// A door.
    struct Door {
        /// Closed, then open.
        ends: [PoseRecord; 2],
        speed: Quantity,
        /// How long it stays open.
        wait_msec: Word,
        /// The damage for each tick in which it is blocked.
        damage: Word,
        /// The name that it fires on reaching the place where the map drew it.
        drawn_target: Word,
    }
}

impl Door {
    /// It stays at each end until it is used again.
    pub const TOGGLES: u32 = Record::OWN;
    /// It reverses when it is blocked.
    pub const REVERSES: u32 = Record::OWN << 1;
    /// The map drew it at its open end.
    pub const DRAWN_OPEN: u32 = Record::OWN << 2;
    /// It turns either way, as its activator stands.
    pub const TWO_WAY: u32 = Record::OWN << 3;

    fn open<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
        let mut goal = self.ends[1].get::<S>();
        if this.has(Self::TWO_WAY) && opens_backwards(run, this).unwrap_or(false) {
            goal.angles = each(|axis| -goal.angles[axis]);
        }
        this.status.phase = Phase::Opening;
        run.set_out(this, goal, self.speed.get());
    }

    fn close<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
        this.status.phase = Phase::Closing;
        run.set_out(this, self.ends[0].get(), self.speed.get());
    }

    fn activate<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, activator: Option<usize>) {
        let closes = this.status.phase == Phase::Open && this.has(Self::TOGGLES);
        if closes || this.status.phase == Phase::Closed {
            this.status.activator = activator;
            if closes { self.close(run, this) } else { self.open(run, this) }
        }
    }

    fn reverse<S: Scalar>(&self, run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>) {
        match this.status.phase {
            Phase::Opening => self.close(run, this),
            Phase::Closing => self.open(run, this),
            Phase::Open | Phase::Closed => {}
        }
    }
}

/// Whether a two-way door negates its open angles. `None` if it has no activator.
fn opens_backwards<S: Scalar>(run: &mut Run<'_, S>, this: &Mechanism<'_, S>) -> Option<bool> {
    let rider = *run.riders.get(this.status.activator?)?;
    let (origin, hinge) = (rider.player.origin(), this.motion.pose.origin);
    let [rx, ry, _] = difference(origin, hinge);
    if run.rules == Rules::HalfLife {
        let (sin, cos) = Some(rider.yaw).filter(|yaw| yaw.in_range())?.sin_cos_degrees();
        return Some(rx.scaled(sin) < ry.scaled(cos));
    }

    // Counter-Strike takes, for the way faced, the axis that leads from the activator into the unturned door.
    let bounds = placed(&grown(&run.bodies.model_bounds(index(this.record.model)?)?, 1), hinge);
    let inwards = |axis: usize| i16::from(origin[axis] < bounds.min[axis]) - i16::from(origin[axis] > bounds.max[axis]);
    let facing = match [inwards(0), inwards(1)] {
        [0, 0] => None,
        [x, y] if y == 0 || (x != 0 && ry.magnitude() > rx.magnitude()) => Some([x, 0]),
        [_, y] => Some([0, y]),
    };
    let negates = facing.is_some_and(|[x, y]| rx.times(S::from_int(y)) <= ry.times(S::from_int(x)));
    Some(negates != (this.status.phase == Phase::Closing))
}

impl<S: Scalar> Behaviour<S> for Door {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        self.activate(run, this, signal.activator);
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        self.activate(run, this, Some(contact.rider));
    }

    fn told<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, signal: &Signal) {
        if signal.message == Message::Reverse && signal.sender != Some(this.id) && this.has(Self::REVERSES) {
            self.reverse(run, this);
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

    fn arrived<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        let is_open = this.status.phase == Phase::Opening;
        this.status.phase = if is_open { Phase::Open } else { Phase::Closed };
        if is_open {
            self.stay_open(this);
        }
        run.fire_targets(this, Switch::Toggle);
        if is_open == this.has(Self::DRAWN_OPEN) {
            run.send_to(this, self.drawn_target, Message::Use(Switch::Toggle), 0);
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        self.close(run, this);
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        self.damage.signed()
    }

    fn blocked<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        if !this.has(Self::REVERSES) || this.motion.cooldown_msec > 0 {
            return;
        }
        if run.rules == Rules::CounterStrike {
            this.motion.cooldown_msec = REVERSAL_PERIOD_MSEC;
        }
        self.reverse(run, this);
        run.send_to(this, this.record.name, Message::Reverse, 0);
    }
}
