//! The client's own world, which runs ahead of the server by the inputs that are still on their way.
//!
//! It has the player's mover and the level's doors, and solids that stand in for the nearest other players.

use super::timeline::Frame;
use crate::protocol::{MAX_COMMANDS, Seat, UserCommand};
use bevy_ecs::prelude::*;
use hulltrace_ecs::raw::{self, MOVER_WORDS};
use hulltrace_ecs::{Clock, Input, Level, Mover, Solid, Tick};
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;
use std::hash::BuildHasher;

const STAND_INS: usize = 12;

/// What the world was like after an input.
#[derive(Clone, Copy, PartialEq)]
struct Outcome {
    own: [u32; MOVER_WORDS],
    /// Of the level's moving parts and the phase of the clock.
    level_hash: u64,
}

struct Step {
    number: u64,
    command: UserCommand,
    outcome: Outcome,
}

pub(super) struct Prediction {
    world: World,
    own: Entity,
    stand_ins: [Entity; STAND_INS],
    /// The inputs that the server has not yet run: at most two seconds' worth.
    pending: VecDeque<Step>,
    /// The last input that it has run, and what that should have led to.
    settled: Option<(u64, Outcome)>,
    count: u64,
    words: Vec<u32>,
}

impl Prediction {
    pub(super) fn new(mut world: World) -> Self {
        let own = world.spawn(Input::default()).id();
        let stand_ins = [(); STAND_INS].map(|()| world.spawn(raw::stand_in(None)).id());
        Self { world, own, stand_ins, pending: VecDeque::new(), settled: None, count: 0, words: Vec::new() }
    }

    pub(super) fn level(&self) -> &Level {
        self.world.resource()
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    /// The mover, once the server has placed it.
    pub(super) fn mover(&self) -> Option<&Mover> {
        self.world.get(self.own)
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
    pub(super) fn unconfirmed(&self) -> (u64, Vec<UserCommand>) {
        let steps = self.pending.range(self.pending.len().saturating_sub(MAX_COMMANDS)..);
        (self.count + 1 - steps.len() as u64, steps.map(|step| step.command).collect())
    }

    /// Takes in a snapshot. If it is not what was predicted, runs the pending inputs again from it. Returns
    /// whether the mover was mispredicted, or `None` if the snapshot makes no sense.
    pub(super) fn reconcile(&mut self, frame: &Frame, seat: u16) -> Option<bool> {
        while let Some(step) = self.pending.pop_front_if(|step| step.number <= frame.applied) {
            self.settled = Some((step.number, step.outcome));
        }
        let mover = match frame.own {
            own if own != [0; MOVER_WORDS] => raw::mover_from_words(self.level(), &own)?,
            _ if self.mover().is_none() => return Some(false),
            _ => Mover::at_spawn_point(0),
        };
        self.place_stand_ins(frame, seat, self.mover().unwrap_or(&mover).origin());
        let truth = Outcome { own: frame.own, level_hash: self.hash(frame.tick, frame.level()) };
        let expected = self.settled.replace((frame.applied, truth)).filter(|settled| settled.0 == frame.applied);
        if expected != self.settled {
            raw::load_level(&mut self.world, frame.tick, frame.level())?;
            self.world.entity_mut(self.own).insert(mover);
            for index in 0..self.pending.len() {
                let command = self.pending[index].command;
                self.pending[index].outcome = self.run(&command);
            }
        }
        Some(expected.is_some_and(|(_, expected)| expected.own != truth.own))
    }

    fn place_stand_ins(&mut self, frame: &Frame, own_seat: u16, near: [f64; 3]) {
        let others = (0..).zip(frame.seats()).filter(|(seat, _)| *seat != own_seat);
        let mut others: Vec<_> = others.filter_map(|(_, words)| Seat::from_words(words)).collect();
        let distance = |seat: &Seat| (0..3).map(|axis| (seat.origin[axis] - near[axis]).abs()).fold(0.0, f64::max);
        if others.len() > STAND_INS {
            others.select_nth_unstable_by(STAND_INS, |a, b| distance(a).total_cmp(&distance(b)));
        }
        for (index, entity) in self.stand_ins.into_iter().enumerate() {
            let pose = others.get(index).map(|seat| raw::pose(self.level(), seat.origin, seat.crouched));
            self.world.get_mut::<Solid>(entity).into_iter().for_each(|mut solid| *solid = raw::stand_in(pose.as_ref()));
        }
    }

    fn run(&mut self, command: &UserCommand) -> Outcome {
        self.world.get_mut::<Input>(self.own).into_iter().for_each(|mut input| *input = command.input());
        self.world.run_schedule(Tick);
        self.words.clear();
        raw::save_level(&self.world, &mut self.words);
        let level_hash = self.hash(self.world.resource::<Clock>().tick(), &self.words);
        Outcome { own: self.mover().and_then(raw::mover_words).unwrap_or_default(), level_hash }
    }

    fn hash(&self, tick: u64, level: &[u32]) -> u64 {
        FxBuildHasher.hash_one((tick % u64::from(self.world.resource::<Clock>().rate()), level))
    }
}
