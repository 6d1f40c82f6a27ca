//! The crowd's part in a hull level's mechanisms, which the core runs.

use super::Crowd;
use super::placing::MAX_EFFORT;
use crate::bounds::Bounds;
use crate::messages::Outbox;
use crate::mover::Trail;
use crate::{Clock, Layers, Level, Mode, Mover, Teleported};
use bevy_ecs::entity::Entity;
use hulltrace::mechanism::EventKind;

/// A number as high as this cannot have come from a tick, unless there are as many movers. It is replaced.
const MAX_RIDER: usize = 1 << 16;

/// Room for this many events of mechanisms is kept ready, and for one more with each mover.
const USUAL_EVENTS: usize = 64;

#[derive(Default)]
pub(super) struct Scratch {
    /// The place of the mover that has each number.
    places: Vec<Option<u32>>,
    /// The moves that were kept in this round.
    pub(super) moves: Vec<Move>,
}

/// One mover's move, and where its frame is.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) place: usize,
    pub(super) batch: usize,
    pub(super) frame: usize,
}

/// What the mechanisms ask of the crowd.
impl Crowd {
    pub(crate) fn mover_count(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn mover(&self, place: usize) -> &Mover {
        &self.members[place].mover
    }

    pub(crate) fn layers(&self, place: usize) -> Layers {
        self.bodies[place].layers
    }

    /// The way that a mover faces in its last input of this tick.
    pub(crate) fn yaw(&self, place: usize) -> f32 {
        self.members[place].inputs.inputs().last().map_or(0.0, |input| input.yaw)
    }

    pub(crate) fn rider_at(&self, place: usize) -> usize {
        self.members[place].mover.rider as usize
    }

    pub(crate) fn place_of_rider(&self, number: usize) -> Option<usize> {
        Some((*self.riding.places.get(number)?)? as usize)
    }

    pub(crate) fn entity_of_rider(&self, number: usize) -> Option<Entity> {
        Some(self.bodies[self.place_of_rider(number)?].entity)
    }

    pub(crate) fn rider_of_entity(&self, entity: Entity) -> Option<usize> {
        Some(self.rider_at(self.bodies[..self.members.len()].iter().position(|body| body.entity == entity)?))
    }

    /// Calls `found` with the place of each mover that may be in `area`.
    pub(crate) fn movers_near(&self, area: &Bounds, mut found: impl FnMut(usize)) {
        self.grid.search(area, |place| {
            if (place as usize) < self.members.len() {
                found(place as usize);
            }
        });
    }

    /// Whether a mover is inside a solid or a prop that it was clear of when the tick began.
    pub(crate) fn has_entered_a_solid(&self, place: usize) -> bool {
        let space = self.bodies[place].bounds;
        let mut has_entered = false;
        self.grid.search(&space, |other| {
            let body = &self.bodies[other as usize];
            has_entered |= other as usize >= self.members.len()
                && self.meet(place, other as usize)
                && body.overlaps(&space)
                && !body.overlaps(&self.members[place].began);
        });
        has_entered
    }
}

/// What the crowd asks of the mechanisms.
impl Crowd {
    /// Gives each mover that lacks one the lowest number that is free. A mechanism remembers by it who set it off.
    pub(super) fn number_riders(&mut self, level: &mut Level) {
        if level.simulation.machinery().is_none() {
            return;
        }
        let places = &mut self.riding.places;
        places.fill(None);
        let mut are_all_numbered = true;
        let limit = MAX_RIDER.max(self.members.len());
        for (place, member) in (0..).zip(&mut self.members) {
            let number = member.mover.rider as usize;
            places.resize(places.len().max(number.min(limit) + 1), None);
            match places.get_mut(number) {
                Some(slot @ None) if number > 0 => *slot = Some(place),
                _ => {
                    member.mover.rider = 0;
                    are_all_numbered = false;
                }
            }
        }
        self.mechanism_events.reserve(USUAL_EVENTS + self.members.len());
        self.riding.moves.reserve(self.members.len());
        if are_all_numbered {
            return;
        }
        places.resize(places.len().max(self.members.len() + 1), None);
        let free = (0..).zip(places).skip(1).filter(|(_, slot)| slot.is_none());
        let unnumbered = (0..).zip(&mut self.members).filter(|(_, member)| member.mover.rider == 0);
        for ((place, member), (number, slot)) in unnumbered.zip(free) {
            member.mover.rider = number;
            *slot = Some(place);
        }
    }

    /// Does what the game has asked of the mechanisms, and lets the tick's time pass for them.
    pub(super) fn run_mechanisms(&mut self, level: &mut Level, clock: &Clock) {
        let Some(machinery) = level.simulation.machinery() else { return };
        for request in level.requests.drain(..) {
            machinery.obey(&request, self, &level.properties);
        }
        machinery.tick(clock.msec(), self, &level.properties);
    }

    /// Tells the mechanisms of each use key that is down in this round, or has just been let go.
    pub(super) fn press_use_keys(&mut self, level: &mut Level, tick_rate: u32) {
        let Some(machinery) = level.simulation.machinery().filter(|_| self.is_use_held) else { return };
        for place in 0..self.members.len() {
            let member = &self.members[place];
            if let Some(&[input]) = member.inputs_in(&self.round)
                && member.mode == Mode::Walk
                && (input.using || member.mover.use_held)
            {
                let msec = (member.mover.spare_time + level.properties.step_rate) / tick_rate;
                machinery.use_key(place, &input, msec, self, &level.properties);
            }
        }
    }

    /// Has each move of this round set off what it has touched and entered.
    pub(super) fn touch_mechanisms(&mut self, level: &mut Level, outbox: &mut Outbox) {
        let batches = std::mem::take(&mut self.batches);
        let mut moves = std::mem::take(&mut self.riding.moves);
        let mut effort = 0;
        for Move { place, batch, frame } in moves.drain(..) {
            let Some(machinery) = level.simulation.machinery() else { break };
            let before = self.members[place].mover;
            let first_event = self.mechanism_events.len();
            machinery.touch(place, &batches[batch].log.frames, frame, self, &level.properties);
            if self.members[place].mover.origin == before.origin {
                continue;
            }
            let facing = |kind| if let EventKind::Teleported { angles: [_, yaw, _] } = kind { Some(yaw) } else { None };
            if !self.arrive(level, place, &before, &mut effort, outbox) {
                self.mechanism_events.extract_if(first_event.., |event| facing(event.kind).is_some()).for_each(drop);
            } else if let Some(yaw) = self.mechanism_events[first_event..].iter().find_map(|event| facing(event.kind)) {
                let arrived = &mut self.members[place].mover;
                arrived.trail = Trail::NONE;
                let mover = self.bodies[place].entity;
                outbox.teleported.write(Teleported {
                    mover,
                    from: before.origin(),
                    to: arrived.origin(),
                    yaw: Some(yaw),
                });
            }
        }
        self.riding.moves = moves;
        self.batches = batches;
    }

    /// Movers never overlap, so one that has been teleported into another goes to the nearest room. If there is none it
    /// stays as it was `before`, and this returns false.
    fn arrive(&mut self, level: &Level, place: usize, before: &Mover, effort: &mut u32, outbox: &mut Outbox) -> bool {
        let arrived = self.members[place].mover;
        self.relocate(&level.properties, place, *before);
        // The mechanisms know only that a player would fit.
        let fits = arrived.own_size.is_none() || level.simulation.holder(&arrived).is_none();
        let mover = if fits && self.has_room(place, &arrived.space()) {
            Some(arrived)
        } else if *effort < MAX_EFFORT {
            // Room is sought for a standing mover, with its feet where those of this one are.
            let point = arrived.origin + (arrived.size.min - level.properties.box_of(arrived.own_size).min);
            let room = self.find_room(level, place, point, effort);
            let room = room.map_err(|kind| outbox.report(self.bodies[place].entity, kind, point)).ok();
            room.and_then(|room| {
                level.simulation.put(&arrived, room.origin + (arrived.origin - point), arrived.velocity)
            })
        } else {
            None
        };
        mover.map(|mover| self.relocate(&level.properties, place, mover)).is_some()
    }
}
