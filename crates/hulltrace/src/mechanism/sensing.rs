//! What a rider's command sets off: the solids that it touches, the triggers that it ends in, and its use key.

use super::kinds::Contact;
use super::mechanisms::search;
use super::numbers::{difference, grown, nearest, placed, sum, within};
use super::records::{Info, Record, index};
use super::run::Run;
use super::status::Mechanism;
use super::{EventKind, Kind, MechanismId};
use crate::geometry::{Aabb, Rotation, each, raised, stretch};
use crate::hull::{Body, Entity, Query};
use crate::movement::GROUND_REACH;
use crate::movement::{Command, Player, Report, Rules};
use crate::scalar::{Number, Scalar};

/// The most triggers that one command sets off.
const MAX_TRIGGERS: usize = 64;

/// How far from a player's origin the use key reaches, in units.
const USE_REACH: i16 = 64;

/// The use key picks nothing whose cosine with the line of sight is less than this, in thousandths.
const USE_COSINE: u16 = 700;

/// The games' gravity, in units a second each second.
const GRAVITY: i16 = 800;

/// No component of a player's velocity may pass this.
const MAX_SPEED: i16 = 4096;

/// A velocity that a player may be given.
pub(super) fn playable<S: Scalar>(velocity: [S; 3]) -> [S; 3] {
    each(|axis| within(velocity[axis], S::from_int(MAX_SPEED)))
}

impl<'a, S: Scalar> Run<'a, S> {
    /// Follows up a command that took a rider from `before` to where it is.
    pub(super) fn touch(&mut self, rider: usize, before: &Player<S>, report: &Report<S>) {
        if self.mechanisms.has(Info::RESETS_FRICTION) && report.ladder().is_none() {
            self.change_player(rider, |player| player.with_friction_scale(S::ONE));
        }
        if report.jumped() {
            self.throw(rider, before);
        }
        let bodies = || report.ground().into_iter().chain(report.touches().iter().map(|touch| touch.body));
        for (place, body) in bodies().enumerate() {
            if let Some(id) = self.owner(body, Record::TOUCHABLE)
                && !bodies().take(place).any(|earlier| earlier == body)
            {
                let contact = Contact { rider, is_ground: report.ground() == Some(body), velocity: before.velocity() };
                self.act(id, &mut |behaviour, run, this| {
                    if !run.refuses(this, Some(rider)) {
                        behaviour.touched(run, this, &contact);
                    }
                });
            }
        }
        self.enter_triggers(rider);
        self.keep_aloft(rider, before);
    }

    /// An upward push that beats gravity does not let a rider come down onto the floor: it is put back just out of the
    /// floor's reach. One who already stands there stays, as in GoldSrc.
    fn keep_aloft(&mut self, rider: usize, before: &Player<S>) {
        let Some(player) = self.player(rider) else { return };
        let [x, y, z] = player.origin();
        let weight = S::from_int(GRAVITY).times(player.gravity_scale()).at_least(S::ZERO);
        let has_landed = player.on_ground() && player.hull() == before.hull() && z.plus(S::TOUCH) < before.origin()[2];
        if !has_landed || player.base_velocity()[2] <= weight {
            return;
        }
        let aloft = [x, y, z.plus(S::from_int(GROUND_REACH)).plus(S::SKIN + S::SKIN)];
        let way_up = self.bodies.trace(&Query::new(player.hull(), player.origin(), aloft), None);
        if way_up.is_some_and(|trace| trace.hit().is_none())
            && let Some(own) = self.riders.get(rider)
        {
            own.player = player.with_origin(aloft);
            self.riders.moved(rider);
        }
    }

    /// The mechanism that a body belongs to, if it has one of `flags`.
    fn owner(&self, body: Body, flags: u32) -> Option<MechanismId> {
        let Body::Entity(entity) = body else { return None };
        self.mechanisms
            .of_entity(entity)
            .filter(|&id| self.mechanisms.record(id).is_some_and(|record| record.has(flags)))
    }

    /// The mechanism that a player stands on, if it has one of `flags`.
    fn under(&self, player: &Player<S>, flags: u32) -> Option<MechanismId> {
        let ground = player.on_ground().then(|| self.bodies.ground(player.hull(), player.origin()))??;
        self.owner(Body::Entity(ground), flags)
    }

    /// Adds to a jump the velocity of the train or the vehicle that it left.
    fn throw(&mut self, rider: usize, before: &Player<S>) {
        let flag = match self.rules {
            Rules::CounterStrike => Record::THROWS_IN_COUNTER_STRIKE,
            Rules::HalfLife => Record::THROWS_IN_HALF_LIFE,
            Rules::QuakeWorld => return,
        };
        if let Some(id) = self.under(before, flag) {
            self.act(id, &mut |behaviour, run, this| {
                let velocity = behaviour.velocity(run, this);
                run.change_player(rider, |player| player.with_velocity(playable(sum(player.velocity(), velocity))));
            });
        }
    }

    /// Sets off the triggers that a rider is in, in the order of the map, until one takes it elsewhere.
    fn enter_triggers(&mut self, rider: usize) {
        let Some(player) = self.player(rider) else { return };
        let space = placed(&self.bodies.hull_box(player.hull()), player.origin());
        let mut last = None;
        for count in 0..=MAX_TRIGGERS {
            let later = search(self.mechanisms.parts.triggers, space).filter(|&id| Some(id) > last);
            let Some(id) = later.min() else { return };
            if count == MAX_TRIGGERS {
                return self.report(EventKind::Overloaded, Some(id), Some(rider));
            }
            last = Some(id);
            self.act(id, &mut |behaviour, run, this| {
                if !this.status.off && run.is_in_shape(this, &player) && !run.refuses(this, Some(rider)) {
                    behaviour.entered(run, this, rider);
                }
            });
            if self.player(rider).is_none_or(|now| now.origin() != player.origin()) {
                return;
            }
        }
    }

    fn is_in_shape(&self, this: &Mechanism<'_, S>, player: &Player<S>) -> bool {
        let brush = Entity::brush(this.record.model.get()).with_origin(this.motion.pose.origin);
        !this.has(Record::TRUE_SHAPE) || self.bodies.is_inside(&brush, player.hull(), player.origin())
    }

    /// Answers a rider's use key, which is down, and `is_new` if it was up in the command before.
    pub(super) fn press(&mut self, rider: usize, command: &Command<S>, is_new: bool) {
        let Some(player) = self.player(rider).filter(|_| command.pitch.in_range() && command.yaw.in_range()) else {
            return;
        };
        let driven = || {
            let train = self.under(&player, u32::MAX)?;
            Some(train).filter(|&train| is_new && self.mechanisms.kind(train) == Some(Kind::TrackTrain))
        };
        let Some(id) = self.pick(&player, command).or_else(driven) else { return };
        if is_new {
            self.report(EventKind::Used, Some(id), Some(rider));
        }
        self.act(id, &mut |behaviour, run, this| {
            if (is_new || behaviour.is_held()) && !run.refuses(this, Some(rider)) {
                behaviour.pressed(run, this, rider, command);
            }
        });
    }

    /// The usable mechanism in reach that is nearest the line of sight. Walls do not count.
    fn pick(&self, player: &Player<S>, command: &Command<S>) -> Option<MechanismId> {
        let origin = player.origin();
        let view = Rotation::from_angles([command.pitch, command.yaw, S::ZERO]);
        let ahead = view.normal_to_world([S::Unit::ONE, S::Unit::ZERO, S::Unit::ZERO]);
        let mut best = None;
        let mut best_cosine = S::ONE.scaled(S::thousandths(USE_COSINE));
        for id in search(self.mechanisms.parts.usables, Aabb { min: origin, max: origin }) {
            if let Some(cosine) = self.cosine_to(id, player, ahead)
                && (cosine > best_cosine || (cosine == best_cosine && Some(id) < best))
            {
                best = Some(id);
                best_cosine = cosine;
            }
        }
        best
    }

    /// The cosine between the line of sight and the way to a mechanism's nearest point, if that is in reach.
    fn cosine_to(&self, id: MechanismId, player: &Player<S>, ahead: [S::Unit; 3]) -> Option<S> {
        let this = self.state.view().load(self.mechanisms, id).filter(|this| !this.status.removed)?;
        let bounds = grown(&self.bodies.model_bounds(index(this.record.model)?)?, 1);
        let rotation = Rotation::from_angles(this.motion.pose.angles);
        let way_from = |point| {
            let local = rotation.to_local(difference(point, this.motion.pose.origin));
            difference(nearest(&bounds, local), local)
        };
        if S::length(way_from(player.origin())) > S::from_int(USE_REACH) {
            return None;
        }
        let (way, _) = S::direction(way_from(raised(player.origin(), player.eye_height())));
        Some(S::dot(stretch(rotation.normal_to_world(way), S::ONE), ahead))
    }
}
