//! The match itself: players who move and shoot. It follows from its turns alone, so a recording replays it.

use crate::protocol::{Seat, Sight, UserCommand};
use crate::setup::Setup;
use crate::{Arena, Error};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use hulltrace_ecs::{Clock, Input, InputQueue, Level, Mover, Probe, Snapshot, Tick, Traces, raw};
use serde::{Deserialize, Serialize};

/// How far a shot carries, in units.
const SHOT_RANGE: f64 = 8192.0;

/// The most shots that a player fires in a second.
const SHOT_RATE: u32 = 10;

/// Everything that happens to a match from outside during one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// In order, each seat that a player of this name takes, or that is left.
    pub(crate) changes: Vec<(u16, Option<String>)>,
    /// By seat, and for each seat in order.
    pub(crate) commands: Vec<(u16, UserCommand)>,
}

/// A player in a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// From 0 to the player limit. It is given to another once this player has left.
    pub seat: u16,
    /// From the player's token. Escape it before showing it.
    pub name: String,
    /// The tick after which it joined.
    pub joined: u64,
    /// Its shots that hit another player.
    pub score: u32,
    /// Its body.
    pub mover: Mover,
    view: Input,
    /// Inputs until it can fire again.
    reloading: u32,
}

pub(crate) struct Game {
    world: World,
    traces: SystemState<Traces<'static>>,
    /// Each seat's entity, in the order of their indices.
    entities: Vec<Entity>,
    seats: Vec<Option<Player>>,
    reload_ticks: u32,
    joins: u32,
    pub(crate) shots: u64,
    pub(crate) hits: u64,
}

impl Game {
    pub(crate) fn new(setup: &Setup, arena: &Arena, threads: u32) -> Result<Self, Error> {
        let mut world = setup.world(arena, setup.rewind_msec, threads)?;
        let mut entities: Vec<_> = (0..setup.max_players).map(|_| world.spawn(InputQueue::default()).id()).collect();
        entities.sort_unstable_by_key(|entity| entity.index_u32());
        let traces = SystemState::new(&mut world);
        let seats = vec![None; entities.len()];
        Ok(Self {
            world,
            traces,
            entities,
            seats,
            reload_ticks: setup.tick_rate / SHOT_RATE,
            joins: 0,
            shots: 0,
            hits: 0,
        })
    }

    pub(crate) fn tick(&self) -> u64 {
        self.world.resource::<Clock>().tick()
    }

    pub(crate) fn level(&self) -> &Level {
        self.world.resource()
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().flatten()
    }

    pub(crate) fn player(&self, seat: u16) -> Option<&Player> {
        self.seats.get(usize::from(seat))?.as_ref()
    }

    /// Runs one tick. Whatever in the turn does not fit the match is ignored.
    pub(crate) fn play(&mut self, turn: &Turn) {
        for (seat, name) in &turn.changes {
            self.change(*seat, name.as_deref());
        }
        for (seat, command) in &turn.commands {
            self.run_command(usize::from(*seat), command);
        }
        self.world.run_schedule(Tick);
        for (player, &entity) in self.seats.iter_mut().zip(&self.entities) {
            if let Some(player) = player {
                player.mover = self.world.get(entity).copied().unwrap_or(player.mover);
            }
        }
        self.world.clear_trackers();
    }

    fn change(&mut self, seat: u16, name: Option<&str>) {
        let Some(&entity) = self.entities.get(usize::from(seat)) else { return };
        self.world.entity_mut(entity).remove::<Mover>();
        self.seats[usize::from(seat)] = name.map(|name| {
            let mover = Mover::at_spawn_point(self.joins);
            self.joins = self.joins.wrapping_add(1);
            self.world.entity_mut(entity).insert(mover);
            Player {
                seat,
                name: name.into(),
                joined: self.tick(),
                score: 0,
                mover,
                view: Input::default(),
                reloading: 0,
            }
        });
    }

    fn run_command(&mut self, seat: usize, command: &UserCommand) {
        let (Some(Some(player)), input) = (self.seats.get_mut(seat), command.input()) else { return };
        if self.world.get_mut::<InputQueue>(self.entities[seat]).is_none_or(|mut queue| queue.push(input).is_err()) {
            return;
        }
        player.view = input;
        player.reloading = player.reloading.saturating_sub(1);
        if let Some(sight) = command.shot.filter(|_| player.reloading == 0 && player.mover.is_placed()) {
            player.reloading = self.reload_ticks;
            let eye = player.mover.eye();
            let is_hit = self.shoot(self.entities[seat], eye, input.direction(), sight) == Some(true);
            self.shots += 1;
            self.hits += u64::from(is_hit);
            self.seats[seat].iter_mut().for_each(|player| player.score += u32::from(is_hit));
        }
    }

    /// Whether a shot hits a player where the shooter saw that player.
    fn shoot(&mut self, shooter: Entity, eye: [f64; 3], direction: [f64; 3], sight: Sight) -> Option<bool> {
        let edge = self.world.resource::<Level>().range() - 1.0;
        let to_edge = |axis: usize| (edge.copysign(direction[axis]) - eye[axis]).abs() / direction[axis].abs();
        let length = (0..3).map(to_edge).fold(SHOT_RANGE, f64::min);
        let probe = Probe::ray(eye, [0, 1, 2].map(|axis| eye[axis] + direction[axis] * length)).ignoring(shooter);
        let target = self.traces.get(&self.world).ok()?.trace_at(sight.moment(), &probe).ok()??.entity?;
        Some(self.world.get::<Mover>(target).is_some())
    }

    /// Replaces `words` with what every client is told: the seats, and then the level.
    pub(crate) fn shared_words(&self, words: &mut Vec<u32>) {
        words.clear();
        for seat in &self.seats {
            words.extend(seat.as_ref().filter(|player| player.mover.is_placed()).map_or([0; Seat::WORDS], |player| {
                let pose = player.mover.pose();
                let Input { pitch, yaw, .. } = player.view;
                Seat { origin: pose.origin(), crouched: pose.is_crouched(), pitch, yaw, score: player.score }.to_words()
            }));
        }
        raw::save_level(&self.world, words);
    }

    /// Of the world and the scores.
    pub(crate) fn hash(&mut self) -> u64 {
        let world = Snapshot::take(&mut self.world).hash();
        self.players().fold(world, |hash, player| hash.rotate_left(7) ^ u64::from(player.score))
    }
}
