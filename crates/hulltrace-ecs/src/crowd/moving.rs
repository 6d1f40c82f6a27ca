//! Every mover's own move.
//!
//! First each moves as if the others stood still, which threads can share. Then, one by one, each move is kept
//! if it ends clear of those already kept; the few that do not are made again. So the threads decide nothing.

use super::placing::home_of;
use super::riding::Move;
use super::{Crowd, Member, Near};
use crate::bounds::Bounds;
use crate::level::{Event, LineEvent, Log, PlaneCache, Step, Surface};
use crate::messages::Outbox;
use crate::prefetch::prefetch;
use crate::{Crossed, Fell, IncidentKind, Jumped, Landed, Level, Mode, Mover, Touched};
use bevy_ecs::entity::Entity;
use std::ops::Range;

/// Movers in a batch.
const BATCH: usize = 32;

/// Keeping a move is so quick that a mover must be prefetched this many turns before its own.
const PREFETCH_DISTANCE: usize = 4;

/// Room for each mover's neighbours and events. More is allocated if a batch needs it.
const USUAL_NEIGHBOURS: usize = 12;
const USUAL_EVENTS: usize = 6;

/// The trial moves of some movers in a row.
#[derive(Default)]
pub(super) struct Batch {
    trials: Vec<Trial>,
    neighbours: Vec<u32>,
    /// The caches of its movers, which it borrows while they move.
    caches: Vec<PlaneCache>,
    pub(super) log: Log,
}

/// One mover's move among the bodies as they stood, which is yet to be kept.
struct Trial {
    place: usize,
    /// `None` if it fell out of the level.
    mover: Option<Mover>,
    /// Whether it is placed, and ends within its reach.
    is_within_reach: bool,
    /// Where its neighbours and its events are in the batch's lists.
    neighbours: Range<usize>,
    events: Range<usize>,
    /// The place in the log of its last frame, if the mechanisms are to hear of it.
    frame: Option<usize>,
}

impl Trial {
    /// The space that the mover ends in, if it is placed.
    #[inline]
    fn space(&self) -> Option<Bounds> {
        self.mover.as_ref().filter(|mover| mover.is_placed()).map(Mover::space)
    }
}

impl Batch {
    fn clear(&mut self) {
        self.clear_trials();
        self.log.frames.clear();
    }

    /// The frames are kept until the mechanisms have heard of them.
    fn clear_trials(&mut self) {
        self.trials.clear();
        self.trials.reserve(BATCH);
        self.neighbours.clear();
        self.neighbours.reserve(BATCH * USUAL_NEIGHBOURS);
        self.log.events.clear();
        self.log.events.reserve(BATCH * USUAL_EVENTS);
    }
}

impl Crowd {
    /// Plays this round's inputs of every mover, and reports what happens to each.
    pub(super) fn move_members(&mut self, level: &mut Level, tick_rate: u32, outbox: &mut Outbox) {
        // Neighbours one after another walk the same parts of the level, which the caches then hold.
        self.order.clear();
        self.order.reserve(self.members.len());
        let has_input = |member: &Member| self.round.start == 0 || member.inputs_in(&self.round).is_some();
        let takes_part = |&place: &u32| self.members.get(place as usize).is_some_and(has_input);
        self.order.extend(self.grid.bodies().chain(self.ghosts.iter().copied()).filter(takes_part));
        let mut all = std::mem::take(&mut self.batches);
        all.resize_with(self.members.len().div_ceil(BATCH) + 1, Batch::default);
        // The last batch is for the moves that are made again.
        let Some((again, batches)) = all.split_last_mut() else { return };
        self.try_moves(level, tick_rate, batches);

        // Once a mover has left its reach, the lists of neighbours may lack it.
        let mut trust_lists = true;
        let trials = batches
            .iter()
            .enumerate()
            .flat_map(|(number, batch)| batch.trials.iter().map(move |trial| (number, batch, trial)));
        again.clear();
        for (index, (mut number, mut batch, mut trial)) in trials.enumerate() {
            if let Some(&later) = self.order.get(index + PREFETCH_DISTANCE) {
                prefetch(&self.members[later as usize].mover);
                prefetch(&self.bodies[later as usize]);
            }
            let place = trial.place;
            let mut fits = self.fits(place, batch, trial, trust_lists);
            if !fits {
                again.clear_trials();
                let mut cache = std::mem::take(&mut self.caches[place].1);
                self.try_move(level, tick_rate, place, &mut cache, again);
                self.caches[place].1 = cache;
                number = batches.len();
                batch = &*again;
                trial = &again.trials[0];
                fits = self.fits(place, batch, trial, true);
            }
            match &trial.mover {
                Some(_) if !fits => continue,
                Some(mover) if trial.is_within_reach => {
                    self.members[place].mover = *mover;
                    self.bodies[place].bounds = mover.space();
                }
                Some(mover) => {
                    trust_lists &= !mover.is_placed();
                    self.relocate(&level.properties, place, *mover);
                }
                None => {
                    let fallen = self.members[place].mover;
                    outbox.fell.write(Fell { mover: self.bodies[place].entity });
                    outbox.report(self.bodies[place].entity, IncidentKind::Fell, fallen.origin);
                    self.relocate(&level.properties, place, Mover::at_spawn_point(home_of(&fallen, level)));
                }
            }
            self.report(level, place, &batch.log.events[trial.events.clone()], outbox);
            self.riding.moves.extend(trial.frame.map(|frame| Move { place, batch: number, frame }));
        }
        self.batches = all;
    }

    /// Fills the batches with a trial of each mover in the order.
    fn try_moves(&mut self, level: &Level, tick_rate: u32, batches: &mut [Batch]) {
        for (batch, places) in batches.iter_mut().zip(self.order.chunks(BATCH)) {
            batch.caches.reserve(BATCH);
            batch.caches.extend(places.iter().map(|&place| std::mem::take(&mut self.caches[place as usize].1)));
        }
        let run = |first: usize, batch: &mut Batch| {
            batch.clear();
            let mut caches = std::mem::take(&mut batch.caches);
            for number in 0..caches.len() {
                if let Some(cache) = caches.get(number + 1) {
                    self.prefetch(self.order[first + number + 1]);
                    cache.prefetch();
                }
                self.try_move(level, tick_rate, self.order[first + number] as usize, &mut caches[number], batch);
            }
            batch.caches = caches;
        };
        match &self.pool {
            Some(pool) if batches.len() > 2 => pool.install(|| share(0, batches, &run)),
            _ => batches.iter_mut().enumerate().for_each(|(number, batch)| run(number * BATCH, batch)),
        }
        for (cache, &place) in batches.iter_mut().flat_map(|batch| batch.caches.drain(..)).zip(&self.order) {
            self.caches[place as usize].1 = cache;
        }
    }

    /// Starts loading what the trial of the mover at `place` reads.
    #[inline]
    fn prefetch(&self, place: u32) {
        prefetch(&self.members[place as usize]);
        prefetch(&self.bodies[place as usize]);
        self.grid.prefetch(place);
    }

    /// Moves a copy of one mover among the bodies as they stand.
    fn try_move(&self, level: &Level, tick_rate: u32, place: usize, cache: &mut PlaneCache, batch: &mut Batch) {
        let Batch { trials, neighbours, log, .. } = batch;
        let member = &self.members[place];
        let space = &self.bodies[place].bounds;
        let first_neighbour = neighbours.len();
        let first_event = log.events.len();
        let first_frame = log.frames.len();
        let mut is_displaced = false;
        self.grid.search_around(place as u32, |other| match other as usize {
            other if !self.meet(place, other) => {}
            // Only a copied component or a change of layers gets two movers here. The later of them finds new room.
            other if self.bodies[other].overlaps(space) => is_displaced |= other < place,
            _ => neighbours.push(other),
        });
        let near = Near { bodies: &self.bodies, places: &neighbours[first_neighbour..] };
        let trial = trials.push_mut(Trial {
            place,
            mover: Some(member.mover),
            is_within_reach: false,
            neighbours: first_neighbour..neighbours.len(),
            events: first_event..first_event,
            frame: None,
        });
        if is_displaced {
            trial.mover = Some(Mover { home: member.mover.home, ..Mover::at(member.mover.origin()) });
        }
        for input in member.inputs_in(&self.round).unwrap_or_default() {
            let Some(mover) = trial.mover.as_mut().filter(|mover| mover.is_placed()) else { break };
            let time = mover.spare_time + level.properties.step_rate;
            mover.spare_time = time % tick_rate;
            let step = Step {
                input,
                count: time / tick_rate,
                pace: member.pace,
                near,
                may_teleport: self.has_teleports,
                is_version_1: level.is_version_1,
            };
            let is_in_range = step.count == 0 || self.play(level, mover, member.mode, &step, cache, log).is_some();
            if !is_in_range || (mover.origin.z < level.properties.lowest && !mover.is_noclip) {
                trial.mover = None;
            }
        }
        trial.is_within_reach = trial.space().is_some_and(|space| member.reach.contains(&space));
        trial.events.end = log.events.len();
        trial.frame = (first_frame..log.frames.len()).next_back().filter(|_| trial.mover.is_some());
    }

    /// Plays one input. Returns `None` if the mover has left the range.
    #[inline]
    fn play(
        &self,
        level: &Level,
        mover: &mut Mover,
        mode: Mode,
        step: &Step<'_>,
        cache: &mut PlaneCache,
        log: &mut Log,
    ) -> Option<()> {
        let feet = mover.feet();
        match mode {
            Mode::Walk => {
                level.simulation.step(mover, step, cache, log)?;
                mover.trail.ground = log.ground.and_then(|ground| self.entity_of(level, ground));
            }
            Mode::Fly | Mode::Noclip => level.fly(mover, step, log),
            Mode::Frozen => {}
        }
        mover.trail.strides = [(mover.feet() - feet).as_vec3(), mover.trail.strides[0]];
        Some(())
    }

    #[inline]
    fn entity_of(&self, level: &Level, surface: Surface) -> Option<Entity> {
        match surface {
            Surface::Level => None,
            Surface::Brush(index) => Some(level.brushes[index].0),
            Surface::Body(other) => Some(self.bodies[other as usize].entity),
        }
    }

    /// Whether a trial ends clear of every body as it stands now.
    #[inline]
    fn fits(&self, place: usize, batch: &Batch, trial: &Trial, trust_list: bool) -> bool {
        let Some(space) = trial.space() else { return true };
        if trust_list && trial.is_within_reach {
            !Near { bodies: &self.bodies, places: &batch.neighbours[trial.neighbours.clone()] }.overlaps(&space)
        } else {
            self.has_room(place, &space)
        }
    }

    /// Sends the messages of a move that has been kept, and sets off the special lines that it has met.
    fn report(&mut self, level: &mut Level, place: usize, events: &[Event], outbox: &mut Outbox) {
        let mover = self.bodies[place].entity;
        let mut has_lines = false;
        for event in events {
            match *event {
                Event::Touch(surface, normal) => {
                    let other = self.entity_of(level, surface);
                    outbox.touched.write(Touched { mover, other, normal: normal.map(Into::into) });
                }
                Event::Landed(surface, speed) => {
                    outbox.landed.write(Landed { mover, speed, ground: self.entity_of(level, surface) });
                }
                Event::Jumped => _ = outbox.jumped.write(Jumped { mover }),
                Event::Stuck => outbox.report(mover, IncidentKind::Stuck, self.members[place].mover.origin),
                Event::Line(_) => has_lines = true,
            }
        }
        if !has_lines {
            return;
        }
        let mut lines = events.iter().filter_map(|event| {
            let Event::Line(event @ LineEvent { line, from_front, contact }) = *event else { return None };
            outbox.crossed.write(Crossed { mover, line, from_front, contact });
            Some(event)
        });
        self.sensing.teleports.extend(level.simulation.activate(&mut lines).map(|destination| (place, destination)));
    }
}

/// Runs batches on the pool's threads. `first` is the first mover's place in the order.
fn share(first: usize, batches: &mut [Batch], run: &(impl Fn(usize, &mut Batch) + Sync)) {
    if let [batch] = batches {
        return run(first, batch);
    }
    let (low, high) = batches.split_at_mut(batches.len() / 2);
    let middle = first + low.len() * BATCH;
    rayon_core::join(|| share(first, low, run), || share(middle, high, run));
}
