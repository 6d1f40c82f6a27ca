//! The client's own world, which runs ahead of the server by the inputs that are still on their way.
//!
//! It has the player's mover, the level's doors and the game's entities. The nearest other players are solids in it.

use super::nonsense;
use super::replica::Replica;
use super::smoothing::Smoothing;
use super::timeline::Frame;
use crate::Error;
use crate::game::{NetId, Plugin, Registry, Score, Seat};
use crate::protocol::{MAX_COMMANDS, SeatState, UserCommand};
use bevy_ecs::prelude::*;
use hulltrace_ecs::raw::{self, MOVER_WORDS};
use hulltrace_ecs::{Clock, Level, Mode, Mover, Pose, Size, Solid};
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;
use std::hash::BuildHasher;

/// How many of the other players can be run into.
const STAND_INS: usize = 12;

/// What the world was like after an input.
#[derive(Clone, Copy, PartialEq)]
struct Outcome {
    own: [u32; MOVER_WORDS],
    /// Of the level's moving parts and the phase of the clock.
    level_hash: u64,
    /// Of the game's entities and predicted components.
    game_hash: u64,
}

struct Step {
    number: u64,
    command: UserCommand,
    outcome: Outcome,
    /// The triggers that the player was then in.
    visits: Vec<[Entity; 2]>,
}

pub(super) struct Prediction {
    world: World,
    plugin: Plugin,
    seat: u16,
    replica: Replica,
    smoothing: Smoothing,
    /// The player's mover after the last input, or as it last was while the server has none placed.
    mover: Option<Mover>,
    /// The other players that are solids now.
    stand_ins: Vec<Entity>,
    /// The inputs that the server has not yet run: at most two seconds' worth.
    pending: VecDeque<Step>,
    /// The last input that it has run, and what that should have led to.
    settled: Option<(u64, Outcome)>,
    /// The triggers that the player was in after that input. A snapshot does not have them.
    settled_visits: Vec<[Entity; 2]>,
    count: u64,
    words: Vec<u32>,
}

impl Prediction {
    pub(super) fn new(mut world: World, plugin: Plugin, registry: Registry, seat: u16, seats: u32) -> Self {
        Self {
            replica: Replica::new(&mut world, registry, seats),
            smoothing: Smoothing::new(world.resource::<Clock>().rate()),
            world,
            plugin,
            seat,
            mover: None,
            stand_ins: Vec::new(),
            pending: VecDeque::new(),
            settled: None,
            settled_visits: Vec::new(),
            count: 0,
            words: Vec::new(),
        }
    }

    pub(super) fn level(&self) -> &Level {
        self.world.resource()
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn entity(&self, id: NetId) -> Option<Entity> {
        self.replica.entity(id).filter(|&entity| self.world.get_entity(entity).is_ok())
    }

    pub(super) fn component<C: Component>(&self, seat: u16) -> Option<&C> {
        self.world.get(self.replica.entity(NetId::of_seat(seat))?)
    }

    /// The mover, once the server has placed it.
    pub(super) fn mover(&self) -> Option<&Mover> {
        self.mover.as_ref()
    }

    /// The pose to draw a `share` of the way through this tick.
    pub(super) fn drawn(&self, share: f64) -> Option<Pose> {
        let pose = self.between_steps(share)?;
        let offset = self.smoothing.offset_at(share);
        Some(pose.moved_to([0, 1, 2].map(|axis| pose.origin()[axis] + offset[axis])))
    }

    /// The pose of a player that the server has told of.
    pub(super) fn pose_of(&self, seat: u16, state: &SeatState) -> Pose {
        raw::pose(self.level(), state.origin, state.crouched, self.component::<Size>(seat).copied())
    }

    /// Lets a tick of the client's pass, before anything else is done in it.
    pub(super) fn begin_tick(&mut self) {
        self.smoothing.fade();
    }

    /// Runs one more input.
    pub(super) fn advance(&mut self, command: UserCommand) {
        let outcome = self.run(&command);
        let limit = 2 * self.world.resource::<Clock>().rate() as usize;
        self.count += 1;
        self.pending.drain(..self.pending.len().saturating_sub(limit));
        self.pending.push_back(Step { number: self.count, command, outcome, visits: raw::visits(&self.world) });
    }

    /// The newest inputs that the server may lack, and the number of the first.
    pub(super) fn unconfirmed(&self) -> (u64, impl Iterator<Item = UserCommand>) {
        let steps = self.pending.range(self.pending.len().saturating_sub(MAX_COMMANDS)..);
        (self.count + 1 - steps.len() as u64, steps.map(|step| step.command))
    }

    /// Takes in a snapshot. If it is not what was predicted, runs the pending inputs again from it. Returns
    /// whether the mover was mispredicted.
    pub(super) fn reconcile(&mut self, frame: &Frame) -> Result<bool, Error> {
        while let Some(step) = self.pending.pop_front_if(|step| step.number <= frame.applied) {
            self.settled = Some((step.number, step.outcome));
            self.settled_visits = step.visits;
        }
        let placed = Some(&frame.own).filter(|&own| *own != [0; MOVER_WORDS]);
        let mover = placed.map(|own| raw::mover_from_words(self.level(), own).ok_or_else(nonsense)).transpose()?;
        self.replica.show(&mut self.world, &frame.cells)?;
        if let Some(near) = self.mover.or(mover) {
            self.place_stand_ins(frame, near.origin());
        }
        let level_hash = self.hash(frame.tick, frame.level());
        let truth = Outcome { own: frame.own, level_hash, game_hash: self.replica.true_hash() };
        let expected = self.settled.replace((frame.applied, truth)).filter(|settled| settled.0 == frame.applied);
        if expected != self.settled {
            self.start_again(frame, mover)?;
        }
        Ok(expected.is_some_and(|(_, expected)| expected.own != truth.own && expected.own != [0; MOVER_WORDS]))
    }

    /// Puts the world back to a snapshot, and runs the pending inputs.
    fn start_again(&mut self, frame: &Frame, mover: Option<Mover>) -> Result<(), Error> {
        let before = self.underside();
        raw::set_visits(&mut self.world, &self.settled_visits);
        raw::load_level(&mut self.world, frame.tick, frame.level()).ok_or_else(nonsense)?;
        // The seat may require components, to which the snapshot must have the last word.
        let seat = Seat { number: self.seat, id: 0, name: String::new() };
        self.own().map(|mut own| own.insert_if_new(seat).id());
        self.replica.rewind(&mut self.world)?;
        let score = SeatState::from_words(&frame.seats()[usize::from(self.seat)]).map(|state| Score(state.score));
        if let Some(mut own) = self.own() {
            match mover.zip(score) {
                Some(parts) => own.insert(parts),
                None => own.remove::<Mover>(),
            };
        }
        self.mover = mover.or(self.mover);
        for index in 0..self.pending.len() {
            let command = self.pending[index].command;
            self.pending[index].outcome = self.run(&command);
            self.pending[index].visits = raw::visits(&self.world);
        }
        if let (Some(before), Some(after)) = (before, self.underside()) {
            self.smoothing.correct(before, after);
        }
        Ok(())
    }

    fn between_steps(&self, share: f64) -> Option<Pose> {
        Some(self.level().drawn_pose(self.mover()?, self.world.resource::<Clock>().rate(), share))
    }

    /// Where the last tick left the player's feet, which a change of stance on the ground does not move.
    fn underside(&self) -> Option<[f64; 3]> {
        let pose = self.between_steps(1.0)?;
        let [x, y, _] = pose.origin();
        Some([x, y, pose.bounds().min[2]])
    }

    fn own(&mut self) -> Option<EntityWorldMut<'_>> {
        self.world.get_entity_mut(self.replica.entity(NetId::of_seat(self.seat))?).ok()
    }

    fn place_stand_ins(&mut self, frame: &Frame, near: [f64; 3]) {
        let others = (0..).zip(frame.seats()).filter(|(seat, _)| *seat != self.seat);
        let others = others.filter(|&(seat, _)| self.component(seat) != Some(&Mode::Noclip));
        let mut others = Vec::from_iter(others.filter_map(|(seat, words)| Some((seat, SeatState::from_words(words)?))));
        if others.len() > STAND_INS {
            let distance =
                |other: &SeatState| (0..3).map(|axis| (other.origin[axis] - near[axis]).abs()).fold(0.0, f64::max);
            others.select_nth_unstable_by(STAND_INS, |a, b| distance(&a.1).total_cmp(&distance(&b.1)));
            others.truncate(STAND_INS);
        }
        let former = std::mem::take(&mut self.stand_ins);
        for (seat, state) in others {
            if let Some(entity) = self.entity(NetId::of_seat(seat)) {
                let solid = Solid::new(self.pose_of(seat, &state).size(), state.origin);
                self.world.entity_mut(entity).insert(solid);
                self.stand_ins.push(entity);
            }
        }
        for entity in former.into_iter().filter(|entity| !self.stand_ins.contains(entity)) {
            if let Ok(mut entity) = self.world.get_entity_mut(entity) {
                entity.remove::<Solid>();
            }
        }
    }

    fn run(&mut self, command: &UserCommand) -> Outcome {
        let plugin = self.plugin;
        if let Some(mut own) = self.own() {
            plugin.give_orders(&mut own, std::iter::once(command));
        }
        plugin.tick(&mut self.world);
        let placed = self.own().and_then(|own| own.get::<Mover>().copied()).filter(Mover::is_placed);
        self.mover = placed.or(self.mover);
        self.words.clear();
        raw::save_level(&self.world, &mut self.words);
        Outcome {
            own: placed.as_ref().and_then(raw::mover_words).unwrap_or([0; MOVER_WORDS]),
            level_hash: self.hash(self.world.resource::<Clock>().tick(), &self.words),
            game_hash: self.replica.predicted_hash(&self.world),
        }
    }

    fn hash(&self, tick: u64, level: &[u32]) -> u64 {
        FxBuildHasher.hash_one((tick % u64::from(self.world.resource::<Clock>().rate()), level))
    }
}
