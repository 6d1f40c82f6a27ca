//! The movers and solids of one tick, copied out of the world into flat arrays with a broad phase.
//!
//! A body's index in those arrays is called its place. Every stage of a tick keeps one rule: a mover's box never changes
//! to one that overlaps another mover that blocks it.

mod body;
mod grid;
mod moving;
mod placing;
mod props;
mod pushing;
mod riding;
mod sensing;
mod stride;
mod walking;

pub(crate) use body::{Body, Near, Standing};
pub(crate) use sensing::Visit;

use crate::bounds::Bounds;
use crate::level::{PendingEvent, PlaneCache, Properties};
use crate::messages::Outbox;
use crate::prop::Props;
use crate::turn::Turn;
use crate::{
    BrushModel, Clock, Faults, Input, InputQueue, Layers, Level, Mode, Mover, Pace, Size, Solid, Teleport, Trigger,
};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::DVec3;
use grid::Grid;
use rayon_core::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use std::ops::Range;

/// A mover during a tick.
#[derive(Clone)]
struct Member {
    mover: Mover,
    inputs: InputQueue,
    mode: Mode,
    pace: Pace,
    size: Option<Size>,
    /// Its box when this round of the tick began.
    began: Bounds,
    /// All that it can cover during its own move.
    reach: Bounds,
}

impl Member {
    /// What fills a place until its mover is gathered.
    fn vacant() -> Self {
        Self {
            mover: Mover::BLANK,
            inputs: InputQueue::default(),
            mode: Mode::Walk,
            pace: Pace::NORMAL,
            size: None,
            began: Bounds::EMPTY,
            reach: Bounds::EMPTY,
        }
    }

    /// Works out all that it is likely to cover in a tick of this many seconds. One that goes further is still checked.
    #[inline]
    fn find_reach(&mut self, properties: &Properties, tick_seconds: f64) {
        // A level's own step may be longer than a tick.
        let seconds = tick_seconds * self.inputs.inputs().len() as f64 + 1.0 / f64::from(properties.step_rate);
        let gain = if self.mode == Mode::Walk { properties.max_speed_gain } else { properties.run_speed };
        let speed = self.mover.velocity.length() + gain * self.pace.speed().max(1.0);
        self.reach = self.mover.space().grown(properties.max_instant_shift + DVec3::splat(speed * seconds));
    }

    /// Its inputs in a round. Every mover takes part in the first, even with none.
    fn inputs_in(&self, round: &Range<usize>) -> Option<&[Input]> {
        let all = self.inputs.inputs();
        all.get(round.start..round.end.min(all.len())).filter(|inputs| round.start == 0 || !inputs.is_empty())
    }
}

#[derive(Resource, Default)]
pub(crate) struct Crowd {
    /// The movers in the order of their turns, and then the solids and props.
    bodies: Vec<Body>,
    /// The rest of what is known about each mover, by its place.
    members: Vec<Member>,
    /// Each mover's turn, its entity and its number in the query, sorted by turn.
    turns: Vec<(Turn, Entity, u32)>,
    /// The place of each mover, in the order of the query.
    places: Vec<u32>,
    /// What the level keeps about each mover from tick to tick, by place, and room to list those anew.
    caches: Vec<(Turn, PlaneCache)>,
    earlier_caches: Vec<(Turn, PlaneCache)>,
    /// The most inputs that any mover has in this tick.
    most_inputs: usize,
    /// Whether any mover presses its use key in this tick, or held it in the last.
    is_use_held: bool,
    /// The places of the movers that are to change their size or their mode.
    changing: Vec<usize>,
    /// The places of the movers that may have to find room.
    waiting: Vec<usize>,
    /// The places of the movers that pass through everything, and so are not in the grid.
    ghosts: Vec<u32>,
    /// Whether any entity has a [`Teleport`].
    has_teleports: bool,
    /// The memory of the search for room. It is taken out of here while a search runs.
    flood: Option<walking::Flood>,
    /// Holds each mover's reach, and each solid's box.
    grid: Grid,
    /// The length of a tick, in seconds.
    tick_seconds: f64,
    pool: Option<ThreadPool>,
    /// The places, among each mover's inputs, of those that are being played.
    round: Range<usize>,
    /// The placed movers, in the order in which they move.
    order: Vec<u32>,
    batches: Vec<moving::Batch>,
    props: props::Scratch,
    pushing: pushing::Scratch,
    riding: riding::Scratch,
    sensing: sensing::Scratch,
    /// The triggers that a mover has set off in this tick.
    pub(crate) fired: Vec<Entity>,
    /// The solids and brush models that could not move in this tick.
    pub(crate) blocked: Vec<Entity>,
    /// What the mechanisms have done in this tick.
    pub(crate) mechanism_events: Vec<PendingEvent>,
}

/// What steers a mover, and what sets it apart from others.
type Steering = (Option<&'static Input>, Option<&'static mut InputQueue>);
type Traits = (Option<&'static Mode>, Option<&'static Pace>, Option<&'static Size>);

#[derive(SystemParam)]
pub(crate) struct Components<'w, 's> {
    movers: Query<'w, 's, (Entity, &'static mut Mover, Standing, Steering, Traits)>,
    solids: Query<'w, 's, (Entity, &'static mut Solid, Standing), Without<Mover>>,
    props: Props<'w, 's>,
    brushes: Query<'w, 's, &'static mut BrushModel>,
    triggers: Query<'w, 's, (Entity, &'static Trigger, Option<&'static Turn>)>,
    trigger_extras: Query<'w, 's, (Option<&'static Teleport>, Option<&'static Layers>), With<Trigger>>,
    teleports: Query<'w, 's, (), With<Teleport>>,
    trigger_changes: Query<'w, 's, Ref<'static, Trigger>>,
}

/// The movers' part of a tick.
pub(crate) fn advance(
    mut crowd: ResMut<Crowd>,
    mut level: ResMut<Level>,
    clock: Res<Clock>,
    mut faults: ResMut<Faults>,
    mut components: Components,
    mut outbox: Outbox,
) {
    crowd.gather(&level.properties, &clock, &mut components, &mut faults);
    crowd.gather_triggers(&level.properties, &components, &mut faults);
    crowd.adapt(&level);
    crowd.place_waiting(&level, &mut outbox);
    crowd.number_riders(&mut level);
    crowd.move_bodies(&mut level, &mut components, &mut faults, &mut outbox);
    crowd.operate_level(&mut level, &clock, &mut outbox);
    crowd.run_mechanisms(&mut level, &clock);
    crowd.leave_props(&level);

    // Mechanisms answer each command before the next is played. Without them, a mover plays all of its inputs at once.
    let most_inputs = crowd.most_inputs.max(1);
    let round_length = if level.simulation.machinery().is_some() { 1 } else { most_inputs };
    for first in (0..most_inputs).step_by(round_length) {
        crowd.begin_round(first..first + round_length);
        crowd.press_use_keys(&mut level, clock.rate);
        crowd.move_members(&mut level, clock.rate, &mut outbox);
        crowd.sense(&components, &mut outbox);
        crowd.teleport(&level, &mut outbox);
        crowd.touch_mechanisms(&mut level, &mut outbox);
    }
    outbox.tally.waiting = crowd.scatter(&mut components);
}

impl Crowd {
    pub(crate) fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose()?;
        Ok(Self { pool, flood: Some(walking::Flood::default()), ..Self::default() })
    }

    /// Copies the movers, solids and props out of the world, and sorts them into the grid.
    fn gather(&mut self, properties: &Properties, clock: &Clock, components: &mut Components, faults: &mut Faults) {
        self.tick_seconds = 1.0 / f64::from(clock.rate);
        self.flood.iter_mut().for_each(walking::Flood::forget);
        self.has_teleports = !components.teleports.is_empty();
        self.find_places(components);
        self.match_caches();
        self.clear_bodies();
        let movers = self.places.len();
        self.bodies
            .extend(self.turns.iter().map(|(turn, entity, _)| Body::new(*entity, (Some(turn), None), Bounds::EMPTY)));
        let solids = components.solids.iter();
        self.bodies.extend(solids.map(|(entity, solid, standing)| Body::new(entity, standing, solid.space())));
        self.add_props(properties, &components.props);
        self.bodies[movers..].sort_unstable_by_key(|body| (body.turn, body.entity));

        self.grid.reset(properties.axes(), self.bodies.len());
        for (place, body) in (0..).zip(&self.bodies).skip(movers) {
            faults.bodies += u64::from(!body.bounds.is_valid());
            self.grid.set(place, &body.bounds);
        }
        self.gather_members(properties, components, faults);
        self.grid.build();
    }

    /// Gives each mover its place. The order of a query changes with the components that entities happen to have.
    fn find_places(&mut self, components: &Components) {
        self.turns.clear();
        components.movers.iter().for_each(|(entity, _, (turn, _), ..)| {
            self.turns.push((Turn::of(entity, turn), entity, self.turns.len() as u32));
        });
        self.turns.sort_unstable();
        self.places.resize(self.turns.len(), 0);
        for (place, &(.., number)) in (0..).zip(&self.turns) {
            self.places[number as usize] = place;
        }
    }

    /// Has each cache follow its mover to its new place, if movers have come or gone.
    fn match_caches(&mut self) {
        let turns = self.turns.iter().map(|&(turn, ..)| turn);
        if turns.clone().eq(self.caches.iter().map(|&(turn, _)| turn)) {
            return;
        }
        std::mem::swap(&mut self.caches, &mut self.earlier_caches);
        let mut earlier = self.earlier_caches.drain(..).peekable();
        for turn in turns {
            while earlier.next_if(|&(other, _)| other < turn).is_some() {}
            self.caches.push(earlier.next_if(|&(other, _)| other == turn).unwrap_or((turn, PlaneCache::default())));
        }
    }

    fn gather_members(&mut self, properties: &Properties, components: &mut Components, faults: &mut Faults) {
        self.members.resize_with(self.places.len(), Member::vacant);
        self.waiting.clear();
        self.waiting.reserve(self.members.len());
        self.ghosts.clear();
        self.most_inputs = 0;
        self.is_use_held = false;
        let mut places = self.places.iter();
        components.movers.iter_mut().for_each(|(_, mover, (_, layers), (input, queue), (mode, pace, size))| {
            let Some(place) = places.next().map(|&place| place as usize) else { return };
            let member = &mut self.members[place];
            member.mover = *mover;
            match queue {
                Some(mut queue) => member.inputs = std::mem::take(&mut *queue),
                None => member.inputs.hold(input.copied().unwrap_or_default()),
            }
            faults.inputs += member.inputs.clamp();
            self.most_inputs = self.most_inputs.max(member.inputs.inputs().len());
            self.is_use_held |= mover.use_held || member.inputs.inputs().iter().any(|input| input.using);
            member.mode = mode.copied().unwrap_or_default();
            member.pace = pace.copied().unwrap_or_default();
            member.size = size.copied();
            member.began = mover.space();
            member.find_reach(properties, self.tick_seconds);
            self.bodies[place].bounds = member.began;
            self.bodies[place].layers = layers.copied().unwrap_or_default();
            self.grid.set(place as u32, &member.reach);

            let is_ghost = member.mode == Mode::Noclip;
            let is_changing = mover.is_placed() && (mover.own_size, mover.is_noclip) != (member.size, is_ghost);
            if is_changing {
                self.changing.push(place);
            }
            if is_changing || !mover.is_placed() {
                self.waiting.push(place);
            }
            if is_ghost {
                self.ghosts.push(place as u32);
            }
        });
        self.changing.sort_unstable();
        self.waiting.sort_unstable();
        self.ghosts.sort_unstable();
    }

    /// Gives the components what has become of the movers, and returns how many of those have no place.
    fn scatter(&self, components: &mut Components) -> usize {
        let mut waiting = 0;
        let mut places = self.places.iter();
        components.movers.iter_mut().for_each(|(_, mut mover, ..)| {
            let Some(new) = places.next().map(|&place| &self.members[place as usize].mover) else { return };
            waiting += usize::from(!new.is_placed());
            if mover.origin != new.origin || *mover != *new {
                *mover = *new;
            } else {
                mover.bypass_change_detection().trail = new.trail;
            }
        });
        waiting
    }

    fn begin_round(&mut self, round: Range<usize>) {
        if round.start > 0 {
            self.members.iter_mut().zip(&self.bodies).for_each(|(member, body)| member.began = body.bounds);
        }
        self.flood.iter_mut().for_each(walking::Flood::forget);
        self.round = round;
    }

    /// Whether these are two bodies that block each other.
    #[inline]
    fn meet(&self, place: usize, other: usize) -> bool {
        place != other && self.bodies[place].layers.meets(self.bodies[other].layers)
    }

    /// Replaces a mover with one in the same stance, which may be somewhere else.
    pub(crate) fn update(&mut self, properties: &Properties, place: usize, mover: Mover) {
        if mover.origin == self.members[place].mover.origin {
            self.members[place].mover = mover;
        } else {
            self.relocate(properties, place, mover);
        }
    }

    /// Replaces a mover with one that may be anywhere.
    fn relocate(&mut self, properties: &Properties, place: usize, mover: Mover) {
        let member = &mut self.members[place];
        member.mover = mover;
        member.find_reach(properties, self.tick_seconds);
        self.bodies[place].bounds = mover.space();
        self.grid.set(place as u32, &member.reach);
    }

    /// Whether the mover at `place` could take this space. A solid that it is inside already does not count.
    fn has_room(&self, place: usize, space: &Bounds) -> bool {
        let mut free = true;
        self.grid.search(space, |other| {
            let (other, body) = (other as usize, &self.bodies[other as usize]);
            let is_excused = || other >= self.members.len() && body.overlaps(&self.bodies[place].bounds);
            free &= !self.meet(place, other) || !body.overlaps(space) || is_excused();
        });
        free
    }
}
