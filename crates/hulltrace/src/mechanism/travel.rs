//! Moves at a constant speed to a goal, and the waits between them.

use super::kinds::Behaviour;
use super::numbers::{difference, from_bits, share, to_bits};
use super::records::index;
use super::run::Run;
use super::status::Mechanism;
use super::{EventKind, Pose};
use crate::geometry::stretch;
use crate::push::Blocked;
use crate::records::Word;
use crate::scalar::Scalar;

/// A move is timed more finely than a tick, so that its speed is true. The longest takes nine hours.
pub(super) const STEPS_PER_MSEC: u32 = 128;

const STEPS_PER_SECOND: u64 = 1000 * STEPS_PER_MSEC as u64;

/// In Quake a move takes at least this long.
const QUAKE_SHORTEST_MSEC: u32 = 30;

/// In Quake a move of no length takes this long.
const QUAKE_EMPTY_MSEC: u32 = 100;

/// Trains and secret doors hurt whoever blocks them once in this time.
const CRUSH_PERIOD_MSEC: u16 = 500;

impl<S: Scalar> Mechanism<'_, S> {
    /// Starts a move that takes `duration` clock steps. It ends any wait.
    pub(super) fn begin_move(&mut self, goal: Pose<S>, duration: u32) {
        self.status.timer_msec = 0;
        self.motion.start = self.motion.pose;
        self.motion.goal = goal;
        self.motion.elapsed = 0;
        self.motion.duration = duration.max(1);
    }

    pub(super) fn end_move(&mut self) {
        self.motion.start = Pose::default();
        self.motion.goal = Pose::default();
        self.motion.elapsed = 0;
        self.motion.duration = 0;
    }

    /// Starts a wait, unless it is for ever.
    pub(super) fn wait(&mut self, msec: Word) {
        self.status.timer_msec = index(msec).map_or(0, |msec| msec.max(1));
    }

    /// The velocity of the move that is under way.
    pub(super) fn velocity(&self) -> [S; 3] {
        let (direction, length) = S::direction(difference(self.motion.goal.origin, self.motion.start.origin));
        let speed = (to_bits(length) as u64 * STEPS_PER_SECOND).checked_div(self.motion.duration.into()).unwrap_or(0);
        stretch(direction, from_bits(speed.min(i32::MAX as u64) as i32))
    }

    /// `damage` if it is time to crush again, and otherwise 0.
    pub(super) fn periodic_damage(&mut self, damage: Word) -> i32 {
        if self.motion.cooldown_msec > 0 {
            return 0;
        }
        self.motion.cooldown_msec = CRUSH_PERIOD_MSEC;
        damage.signed()
    }
}

impl<'a, S: Scalar> Run<'a, S> {
    /// Starts a move to `goal`. `speed` is in units a second, or in degrees if the move only turns.
    #[inline(never)]
    pub(super) fn set_out(&mut self, this: &mut Mechanism<'_, S>, goal: Pose<S>, speed: S) {
        let from = this.motion.pose;
        let way = if from.origin == goal.origin {
            difference(goal.angles, from.angles)
        } else {
            difference(goal.origin, from.origin)
        };
        let (length, speed) = (to_bits(S::length(way)).unsigned_abs(), to_bits(speed).unsigned_abs());
        let steps = (length * STEPS_PER_SECOND + speed / 2).checked_div(speed).unwrap_or(0);
        let steps = steps.min(u32::MAX.into()) as u32;
        let duration = match length {
            _ if !self.is_quake() => steps,
            0 => QUAKE_EMPTY_MSEC * STEPS_PER_MSEC,
            _ => steps.max(QUAKE_SHORTEST_MSEC * STEPS_PER_MSEC),
        };
        this.begin_move(goal, duration);
        self.announce(this, EventKind::Started);
    }

    /// A tick of a mechanism that moves and waits by turns. What is left of a tick at an arrival is lost.
    #[inline(never)]
    pub(super) fn move_or_wait(&mut self, behaviour: &dyn Behaviour<S>, this: &mut Mechanism<'a, S>, msec: u16) {
        if this.motion.duration > 0 {
            self.continue_move(behaviour, this, msec);
        } else if this.status.timer_msec > 0 {
            this.status.timer_msec = this.status.timer_msec.saturating_sub(msec.into());
            if this.status.timer_msec == 0 {
                behaviour.waited(self, this);
            }
        }
    }

    fn continue_move(&mut self, behaviour: &dyn Behaviour<S>, this: &mut Mechanism<'a, S>, msec: u16) {
        let elapsed = this.motion.elapsed.saturating_add(u32::from(msec) * STEPS_PER_MSEC);
        let arrives = elapsed >= this.motion.duration;
        let pose = if arrives {
            this.motion.goal
        } else {
            this.motion.start.towards(&this.motion.goal, share::<S>(elapsed, this.motion.duration))
        };
        if !self.try_move(behaviour, this, pose) {
            return;
        }
        this.motion.elapsed = elapsed;
        if arrives {
            this.end_move();
            self.announce(this, EventKind::Arrived);
            behaviour.arrived(self, this);
        }
    }

    /// Takes a mechanism to `pose`, with its riders, and returns whether it got there. If a rider blocks it, it reacts.
    #[inline(never)]
    pub(super) fn try_move(
        &mut self,
        behaviour: &dyn Behaviour<S>,
        this: &mut Mechanism<'a, S>,
        pose: Pose<S>,
    ) -> bool {
        let outcome = self.shift(this, pose);
        if let Err(Blocked::By(rider)) = outcome {
            let damage = behaviour.damage(this);
            self.report(EventKind::Blocked { damage }, Some(this.id), Some(rider));
            behaviour.blocked(self, this);
        }
        outcome.is_ok()
    }
}
