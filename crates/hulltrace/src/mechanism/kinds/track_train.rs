//! `func_tracktrain`, and the `path_track`s that it steers along.

use super::train::pass;
use super::{Behaviour, read};
use crate::geometry::{flat, raised, stretch};
use crate::mechanism::numbers::{angle_of, approach, covered, difference, sum, turn_between, within, wrapped};
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{NONE, Quantity, Record, fields, vector};
use crate::mechanism::run::Run;
use crate::mechanism::state::View;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{EventKind, MechanismId, Mechanisms, Pose, Switch};
use crate::movement::Command;
use crate::records::Word;
use crate::scalar::Scalar;

/// The most points of a track that a train passes, or looks past, in one tick.
const MAX_POINTS: usize = 32;

/// A train banks while it turns faster than this, in degrees a second.
const BANKING_TURN_RATE: i16 = 5;

fields! {
    /// A train on a track. It is `along` the way from the point in `step` to `next_corner`.
    struct TrackTrain {
        first_track: Word,
        top_speed: Quantity,
        start_speed: Quantity,
        /// How far above the track its origin runs.
        height: Quantity,
        /// How far ahead it steers for.
        wheels: Quantity,
        /// Its roll in a bend, in degrees.
        bank: Quantity,
        /// The damage for each tick in which it is blocked.
        damage: Word,
    }

    /// A point of a track. Its record's target is the `message` that a train fires on passing. It is off while it is
    /// closed, and reversed while trains take its branch.
    struct Track {
        next: Word,
        previous: Word,
        branch: Word,
        /// The speed that a train with no driver takes here, or 0 to keep it.
        speed: Quantity,
    }
}

impl TrackTrain {
    /// It never pitches.
    pub const LEVEL: u32 = Record::OWN;
    /// No rider can drive it, and it takes its speed from the track.
    pub const DRIVERLESS: u32 = Record::OWN << 1;

    /// Its pose at a spot. Where there is nothing ahead to steer for, it keeps its `angles`.
    fn pose<S: Scalar>(&self, line: &Line<'_, S>, this: &Mechanism<'_, S>, spot: Spot<S>) -> Pose<S> {
        let here = line.point(spot);
        let ahead = Line { passes_closed: true, ..*line }.walk(spot, self.wheels.get()).end;
        let way = difference(line.point(ahead), here);
        let mut angles = this.motion.pose.angles;
        let run = S::length(flat(way));
        if run >= S::ONE {
            // Its model faces -x.
            angles[1] = wrapped(angle_of(way[0], way[1]) + S::from_int(180));
        }
        if S::length(way) >= S::ONE && !this.has(Self::LEVEL) {
            angles[0] = angle_of(run, way[2]);
        }
        Pose::new(raised_by(here, self.height.get()), angles)
    }

    /// Its roll after a tick in which its yaw changes by `turn`.
    fn roll<S: Scalar>(&self, roll: S, turn: S, msec: u16) -> S {
        let bank = self.bank.get::<S>();
        let rate = |times| covered(bank.magnitude().times(S::from_int(times)), msec);
        match turn {
            _ if bank == S::ZERO => roll,
            _ if turn.magnitude() <= covered(S::from_int(BANKING_TURN_RATE), msec) => approach(roll, S::ZERO, rate(4)),
            _ if turn > S::ZERO => approach(roll, bank, rate(2)),
            _ => approach(roll, -bank, rate(2)),
        }
    }
}

fn raised_by<S: Scalar>(point: [S; 3], height: S) -> [S; 3] {
    sum(point, raised([S::ZERO; 3], height))
}

fn set_speed<S: Scalar>(run: &mut Run<'_, S>, this: &mut Mechanism<'_, S>, speed: S) {
    this.motion.speed = speed;
    this.status.timer_msec = 0;
    if this.status.running != (speed != S::ZERO) {
        this.status.running = !this.status.running;
        run.announce(this, if this.status.running { EventKind::Started } else { EventKind::Arrived });
    }
}

/// A place on a track. `to` means nothing while `along` is 0.
#[derive(Clone, Copy)]
struct Spot<S> {
    from: MechanismId,
    to: MechanismId,
    along: S,
}

impl<S: Scalar> Spot<S> {
    fn of(train: &Mechanism<'_, S>) -> Self {
        Self {
            from: MechanismId(train.status.step),
            to: MechanismId(train.motion.next_corner),
            along: train.motion.along,
        }
    }
}

/// A way along a track.
struct Walk<S> {
    end: Spot<S>,
    passed: heapless::Vec<MechanismId, MAX_POINTS>,
    /// Whether the track ends, or is closed, there.
    is_dead_end: bool,
}

/// The tracks, as they are switched now.
#[derive(Clone, Copy)]
struct Line<'a, S> {
    mechanisms: &'a Mechanisms<'a, S>,
    state: View<'a>,
    passes_closed: bool,
}

impl<'a, S: Scalar> Line<'a, S> {
    fn of(run: &'a Run<'_, S>) -> Self {
        Self { mechanisms: run.mechanisms, state: run.state.view(), passes_closed: false }
    }

    fn track(&self, id: MechanismId) -> Option<&'a Track> {
        read(self.mechanisms.record(id)?, self.mechanisms.parts.parameters)
    }

    fn origin(&self, id: MechanismId) -> [S; 3] {
        self.mechanisms.record(id).map_or([S::ZERO; 3], |record| vector(&record.pose.origin))
    }

    /// The direction and the length of the stretch that a spot is on.
    #[inline(never)]
    fn stretch(&self, spot: Spot<S>) -> ([S::Unit; 3], S) {
        S::direction(difference(self.origin(spot.to), self.origin(spot.from)))
    }

    fn point(&self, spot: Spot<S>) -> [S; 3] {
        sum(self.origin(spot.from), stretch(self.stretch(spot).0, spot.along))
    }

    /// The point after `id`, or before it, if a train may go there.
    fn neighbour(&self, id: MechanismId, forwards: bool) -> Option<MechanismId> {
        let track = self.track(id)?;
        let takes_branch =
            self.state.status(id)?.reversed && forwards != self.mechanisms.record(id)?.has(Track::BRANCHES_BACKWARDS);
        let link = if forwards { track.next } else { track.previous };
        let neighbour = MechanismId::from_word(if takes_branch { track.branch } else { link })?;
        let status = self.state.status(neighbour)?;
        (!status.removed && (self.passes_closed || !status.off)).then_some(neighbour)
    }

    /// Goes `distance` along the track, or back along it if that is negative.
    #[inline(never)]
    fn walk(&self, start: Spot<S>, distance: S) -> Walk<S> {
        let (forwards, mut left) = (distance >= S::ZERO, distance.magnitude());
        let mut walk = Walk { end: start, passed: heapless::Vec::new(), is_dead_end: false };
        while left > S::ZERO && !walk.passed.is_full() {
            let spot = &mut walk.end;
            if spot.along == S::ZERO {
                let Some(neighbour) = self.neighbour(spot.from, forwards) else {
                    walk.is_dead_end = true;
                    break;
                };
                spot.to = neighbour;
                if !forwards {
                    *spot = Spot { from: neighbour, to: spot.from, along: self.stretch(*spot).1 };
                }
            }
            let room = if forwards { self.stretch(*spot).1.minus(spot.along) } else { spot.along };
            if left < room {
                spot.along = if forwards { spot.along.plus(left) } else { spot.along.minus(left) };
                break;
            }
            left = left.minus(room);
            spot.along = S::ZERO;
            if forwards {
                spot.from = spot.to;
            }
            // The loop has just seen that there is room.
            let _ = walk.passed.push(spot.from);
        }
        walk
    }
}

impl<S: Scalar> Behaviour<S> for TrackTrain {
    fn spawn(&self, mechanisms: &Mechanisms<'_, S>, state: View<'_>, this: &mut Mechanism<'_, S>) {
        this.status.step = self.first_track.get() as u16;
        let pose = self.pose(&Line { mechanisms, state, passes_closed: false }, this, Spot::of(this));
        if self.first_track != NONE && pose.is_valid() {
            this.motion.pose = pose;
        }
    }

    fn waited<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>) {
        set_speed(run, this, self.start_speed.get());
    }

    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, switch: Switch, signal: &Signal) {
        if self.first_track != NONE && switch.changes(this.status.running) {
            this.status.activator = signal.activator;
            set_speed(run, this, if this.status.running { S::ZERO } else { self.top_speed.get() });
        }
    }

    /// Each press by a rider adds a quarter of the top speed, or takes it off if the rider is backing.
    fn pressed<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize, command: &Command<S>) {
        if self.first_track != NONE && !this.has(Self::DRIVERLESS) {
            let top_speed = self.top_speed.get::<S>().magnitude();
            let notch = covered(if command.forward < S::ZERO { -top_speed } else { top_speed }, 250);
            let speed = within(this.motion.speed.plus(notch), top_speed);
            this.status.activator = Some(rider);
            set_speed(run, this, if speed.magnitude() < S::SKIN { S::ZERO } else { speed });
        }
    }

    fn think<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, msec: u16) {
        if !this.status.running {
            return run.move_or_wait(self, this, msec);
        }
        let line = Line::of(run);
        let walk = line.walk(Spot::of(this), covered(this.motion.speed, msec));
        let mut pose = self.pose(&line, this, walk.end);
        let [_, yaw, roll] = this.motion.pose.angles;
        pose.angles[2] = self.roll(roll, turn_between(yaw, pose.angles[1]), msec);
        if !walk.end.along.in_range() || !run.try_move(self, this, pose) {
            return;
        }
        this.status.step = walk.end.from.0;
        this.motion.next_corner = walk.end.to.0;
        this.motion.along = walk.end.along;
        for &id in &walk.passed {
            pass(run, this, id);
            let speed = Line::of(run).track(id).map_or(S::ZERO, |track| track.speed.get());
            if speed != S::ZERO && this.has(Self::DRIVERLESS) {
                this.motion.speed = speed;
            }
        }
        if walk.is_dead_end {
            set_speed(run, this, S::ZERO);
        }
    }

    fn damage(&self, _: &mut Mechanism<'_, S>) -> i32 {
        self.damage.signed()
    }

    fn velocity(&self, run: &Run<'_, S>, this: &Mechanism<'_, S>) -> [S; 3] {
        let (line, spot) = (Line::of(run), Spot::of(this));
        // At a point, the way ahead is the next stretch.
        let onward = if spot.along == S::ZERO { line.walk(spot, S::SKIN).end } else { spot };
        stretch(line.stretch(onward).0, this.motion.speed)
    }
}

impl Track {
    /// Its branch is for trains that go backwards.
    pub const BRANCHES_BACKWARDS: u32 = Record::OWN << 3;
}

impl<S: Scalar> Behaviour<S> for Track {
    /// A use switches its branch or, if it has none, closes or opens it. The straight way counts as on.
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, switch: Switch, signal: &Signal) {
        let is_off = if self.branch == NONE { &mut this.status.off } else { &mut this.status.reversed };
        if switch.changes(!*is_off) {
            *is_off = !*is_off;
            run.report(EventKind::Switched { on: !*is_off }, Some(this.id), signal.activator);
        }
    }
}
