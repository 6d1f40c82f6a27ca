//! The match itself: a game's world and its players. It follows from its turns alone, so a recording replays it.

use crate::game::{Counts, Joined, Left, Letter, NetId, Plugin, Registry, Replicated, Score, Seat, Subject};
use crate::protocol::{CRC, Cells, SeatState, UserCommand};
use crate::setup::Setup;
use crate::{Arena, Error};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{Clock, Input, Level, Mover, Snapshot, raw};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Everything that happens to a match from outside during one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// In order, each seat that a player with this id and name takes, or that is left.
    pub(crate) changes: Vec<(u16, Option<(u64, String)>)>,
    /// By seat, and for each seat in order.
    pub(crate) commands: Vec<(u16, UserCommand)>,
    /// The game's messages, likewise.
    pub(crate) messages: Vec<(u16, Vec<u8>)>,
}

impl Turn {
    pub(crate) fn commands_of(&self, seat: u16) -> impl Iterator<Item = &UserCommand> {
        let first = self.commands.partition_point(|command| command.0 < seat);
        self.commands[first..].iter().take_while(move |command| command.0 == seat).map(|command| &command.1)
    }

    pub(crate) fn clear(&mut self) {
        self.changes.clear();
        self.commands.clear();
        self.messages.clear();
    }
}

/// A player in a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The player's seat, from 0 to one less than the player limit. Another player gets it once this one has left.
    pub seat: u16,
    /// The name in the player's token. Escape it before showing it.
    pub name: String,
    /// The tick after which the player joined.
    pub joined: u64,
    /// The player's [`Score`]: in point-a-hit, the number of its shots that hit another player.
    pub score: u32,
    /// The player's mover, which holds its position and its state of movement.
    pub mover: Mover,
    /// The id in the player's token. It is 0 in a recording of release 0.1.
    pub id: u64,
    /// The player's entity in the match's world.
    pub entity: Entity,
    view: Input,
    /// Where it was when it was last placed.
    last_origin: Option<[f64; 3]>,
}

pub(crate) struct Simulation {
    world: World,
    plugin: Plugin,
    registry: Registry,
    /// Each seat's entity, in the order of their indices.
    entities: Vec<Entity>,
    seats: Vec<Option<Player>>,
    joins: u32,
    replicated: QueryState<(Entity, &'static Replicated, Option<&'static NetId>), Without<Seat>>,
    next_id: u32,
    /// The players and the replicated entities after the last tick, in the order of their numbers.
    subjects: Vec<Subject>,
    /// Their registered components.
    cells: Cells,
    /// The components that could not be sent, and have been logged.
    misfits: BTreeSet<u8>,
}

impl Simulation {
    pub(crate) fn new(setup: &Setup, arena: &Arena, plugin: Plugin, threads: u32) -> Result<Self, Error> {
        let (mut world, registry) = setup.world(arena, plugin, setup.rewind_msec, threads)?;
        let mut entities: Vec<_> = (0..setup.max_players).map(|_| world.spawn_empty().id()).collect();
        entities.sort_unstable_by_key(|entity| entity.index_u32());
        (plugin.server)(&mut world)?;
        Ok(Self {
            replicated: world.query_filtered(),
            world,
            plugin,
            registry,
            seats: vec![None; entities.len()],
            entities,
            joins: 0,
            next_id: setup.max_players,
            subjects: Vec::new(),
            cells: Cells::default(),
            misfits: BTreeSet::new(),
        })
    }

    pub(crate) fn tick(&self) -> u64 {
        self.world.resource::<Clock>().tick()
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn level(&self) -> &Level {
        self.world.resource()
    }

    pub(crate) fn counts(&self) -> &Counts {
        self.world.resource()
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn subjects(&self) -> &[Subject] {
        &self.subjects
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().flatten()
    }

    pub(crate) fn player(&self, seat: u16) -> Option<&Player> {
        self.seats.get(usize::from(seat))?.as_ref()
    }

    /// Runs one tick, and returns its messages for clients. Whatever in the turn does not fit the match is ignored.
    pub(crate) fn play(&mut self, turn: &Turn) -> Vec<Letter> {
        for (seat, newcomer) in &turn.changes {
            self.vacate(*seat);
            if let Some((id, name)) = newcomer {
                self.admit(Seat { number: *seat, id: *id, name: name.clone() });
            }
        }
        for player in self.seats.iter_mut().flatten() {
            if let Ok(mut entity) = self.world.get_entity_mut(player.entity) {
                self.plugin.give_orders(&mut entity, turn.commands_of(player.seat));
            }
            if let Some(command) = turn.commands_of(player.seat).last() {
                player.view = command.controls.input();
            }
        }
        for (seat, message) in &turn.messages {
            if let Some(sender) = self.player(*seat).map(|player| player.entity) {
                (self.plugin.deliver)(&mut self.world, sender, message);
            }
        }
        let letters = self.plugin.tick(&mut self.world);
        for player in self.seats.iter_mut().flatten() {
            player.mover = self.world.get(player.entity).copied().unwrap_or(Mover::at_spawn_point(0));
            player.score = self.world.get::<Score>(player.entity).map_or(0, |score| score.0);
            if player.mover.is_placed() {
                player.last_origin = Some(player.mover.origin());
            }
        }
        self.list_subjects();
        self.save_cells();
        letters
    }

    fn vacate(&mut self, number: u16) {
        let Some(player) = self.seats.get_mut(usize::from(number)).and_then(Option::take) else { return };
        let Player { id, name, entity, mover, .. } = player;
        if let Ok(mut entity) = self.world.get_entity_mut(entity) {
            entity.clear();
        }
        self.world.write_message(Left { player: entity, seat: Seat { number, id, name }, mover });
    }

    fn admit(&mut self, seat: Seat) {
        let joined = self.tick();
        let Some(entity) = self.entities.get_mut(usize::from(seat.number)) else { return };
        // The game may have despawned the seat's last player.
        if self.world.get_entity(*entity).is_err() {
            *entity = self.world.spawn_empty().id();
        }
        let mover = Mover::at_spawn_point(self.joins);
        self.joins = self.joins.wrapping_add(1);
        self.seats[usize::from(seat.number)] = Some(Player {
            seat: seat.number,
            name: seat.name.clone(),
            joined,
            score: 0,
            mover,
            id: seat.id,
            entity: *entity,
            view: Input::default(),
            last_origin: None,
        });
        self.world.entity_mut(*entity).insert((NetId::of_seat(seat.number), seat, mover));
        self.world.write_message(Joined { player: *entity });
    }

    fn list_subjects(&mut self) {
        self.subjects.clear();
        self.subjects.extend(self.seats.iter().flatten().map(|player| Subject {
            entity: player.entity,
            seat: Some(player.seat),
            origin: player.last_origin,
            id: player.seat.into(),
        }));
        let mut new = Vec::new();
        for (entity, &Replicated { origin }, id) in self.replicated.iter(&self.world) {
            match id {
                Some(&NetId(id)) => self.subjects.push(Subject { entity, seat: None, origin, id }),
                None => new.push((entity, origin)),
            }
        }
        new.sort_unstable_by_key(|(entity, _)| entity.index_u32());
        for (entity, origin) in new {
            self.subjects.push(Subject { entity, seat: None, origin, id: self.next_id });
            self.world.entity_mut(entity).insert(NetId(self.next_id));
            self.next_id = self.next_id.saturating_add(1);
        }
        // A game can copy a number onto another entity. The first to have it keeps it.
        self.subjects.sort_by_key(|subject| subject.id);
        self.subjects.dedup_by_key(|subject| subject.id);
    }

    fn save_cells(&mut self) {
        self.cells.clear();
        for subject in &self.subjects {
            let Ok(entity) = self.world.get_entity(subject.entity) else { continue };
            for (number, kind) in self.registry.kinds() {
                match (kind.save)(entity) {
                    Some(Ok(bytes)) => self.cells.push((subject.id, number), &bytes),
                    Some(Err(error)) if self.misfits.insert(number) => {
                        tracing::error!(%error, "a component of the game is left out");
                    }
                    _ => {}
                }
            }
        }
    }

    /// Replaces `words` with those of the seats, and then of the level.
    pub(crate) fn shared_words(&self, words: &mut Vec<u32>) {
        let words_of = |player: &Player| {
            let pose = player.mover.pose();
            let Input { pitch, yaw, .. } = player.view;
            SeatState { origin: pose.origin(), crouched: pose.is_crouched(), pitch, yaw, score: player.score }
                .to_words()
        };
        words.clear();
        for seat in &self.seats {
            let placed = seat.as_ref().filter(|player| player.mover.is_placed());
            words.extend(placed.map_or([0; SeatState::WORDS], words_of));
        }
        raw::save_level(&self.world, words);
    }

    /// Of the world, the scores and the game's registered components.
    pub(crate) fn hash(&mut self) -> u64 {
        let world = Snapshot::take(&mut self.world).hash();
        let scores = self.players().map(|player| u64::from(player.score));
        let mut checksum = CRC.digest();
        for ((id, kind), bytes) in self.cells.iter() {
            checksum.update(&id.to_le_bytes());
            checksum.update(&[kind]);
            checksum.update(bytes);
        }
        // The checksum of no cells is 0, so a match with none has the hash that it had in version 1.
        scores.fold(world, |hash, score| hash.rotate_left(7) ^ score) ^ u64::from(checksum.finalize())
    }
}
