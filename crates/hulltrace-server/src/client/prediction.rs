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
use hulltrace_ecs::{Clock, Level, Mover, Pose, Solid};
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

    /// The mover, once the server has placed it.
    pub(super) fn mover(&self) -> Option<&Mover> {
        self.mover.as_ref()
    }

    /// The pose to draw a `share` of the way through this tick, and the height of the eye above its origin.
    pub(super) fn drawn(&self, share: f64) -> Option<(Pose, f64)> {
        Some(self.smoothing.drawn(self.level(), self.mover()?, share))
    }

    /// The pose of a player that the server has told of.
    pub(super) fn pose_of(&self, state: &SeatState) -> Pose {
        raw::pose(self.level(), state.origin, state.crouched)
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
        self.pending.push_back(Step { number: self.count, command, outcome });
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
        let end_of_tick = |this: &Self| this.mover().map(|mover| this.smoothing.blended(this.level(), mover, 1.0));
        let before = end_of_tick(self);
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
        self.smoothing.rewind();
        self.mover = mover.or(self.mover);
        for index in 0..self.pending.len() {
            let command = self.pending[index].command;
            self.pending[index].outcome = self.run(&command);
        }
        if let (Some(before), Some(after)) = (before, end_of_tick(self)) {
            self.smoothing.correct(&before, &after);
        }
        Ok(())
    }

    fn own(&mut self) -> Option<EntityWorldMut<'_>> {
        self.world.get_entity_mut(self.replica.entity(NetId::of_seat(self.seat))?).ok()
    }

    fn place_stand_ins(&mut self, frame: &Frame, near: [f64; 3]) {
        let others = (0..).zip(frame.seats()).filter(|(seat, _)| *seat != self.seat);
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
                let solid = raw::stand_in(Some(&self.pose_of(&state)));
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
        if let Some(mover) = &self.mover {
            self.smoothing.before_input(self.world.resource(), mover);
        }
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
