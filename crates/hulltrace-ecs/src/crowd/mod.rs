//! The movers and solids of one tick, copied out of the world into flat arrays with a broad phase.
//!
//! Every step keeps one rule: a mover's box changes only to one that overlaps no other mover's.

mod body;
mod grid;
mod moving;
mod placing;
mod props;
mod pushing;
mod riding;
mod sensing;
mod stride;

pub(crate) use body::{Body, Near};

use crate::bounds::Bounds;
use crate::level::{PendingEvent, Properties};
use crate::messages::Outbox;
use crate::prop::Props;
use crate::{BrushModel, Clock, Faults, Input, InputQueue, Level, Mover, Solid, Teleport, Trigger};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::DVec3;
use grid::Grid;
use rayon_core::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use std::ops::Range;

/// A mover during a tick.
struct Member {
    mover: Mover,
    inputs: InputQueue,
    /// Its box when this round of the tick began.
    began: Bounds,
    /// All that it can cover during its own move.
    reach: Bounds,
}

impl Member {
    /// Its inputs in a round. Every mover takes part in the first, even with none.
    fn inputs_in(&self, round: &Range<usize>) -> Option<&[Input]> {
        let all = self.inputs.inputs();
        all.get(round.start..round.end.min(all.len())).filter(|inputs| round.start == 0 || !inputs.is_empty())
    }
}

#[derive(Resource, Default)]
pub(crate) struct Crowd {
    /// The movers in the order of their entities, and then the solids and props.
    bodies: Vec<Body>,
    /// The first bodies.
    members: Vec<Member>,
    /// Holds each mover's reach, and each solid's box.
    grid: Grid,
    /// The length of a tick, in seconds.
    time: f64,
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
    /// The triggers that a mover set off, and the bodies that could not move.
    pub(crate) fired: Vec<Entity>,
    pub(crate) blocked: Vec<Entity>,
    /// What the mechanisms have done in this tick.
    pub(crate) mechanism_events: Vec<PendingEvent>,
}

#[derive(SystemParam)]
pub(crate) struct Components<'w, 's> {
    movers: Query<'w, 's, (Entity, &'static mut Mover, Option<&'static Input>, Option<&'static mut InputQueue>)>,
    solids: Query<'w, 's, (Entity, &'static mut Solid), Without<Mover>>,
    props: Props<'w, 's>,
    brushes: Query<'w, 's, &'static mut BrushModel>,
    triggers: Query<'w, 's, (Entity, &'static Trigger, Option<&'static Teleport>)>,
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
    crowd.place_waiting(&level);
    crowd.number_riders(&mut level);
    crowd.move_bodies(&mut level, &mut components, &mut faults, &mut outbox);
    crowd.operate_level(&mut level, &clock, &mut outbox);
    crowd.run_mechanisms(&mut level, &clock);
    crowd.leave_props(&level);

    // Mechanisms answer each command before the next is played. Without them, a mover plays all of its inputs at once.
    let most_inputs = crowd.members.iter().map(|member| member.inputs.inputs().len()).max().unwrap_or(0).max(1);
    let round_length = if level.simulation.machinery().is_some() { 1 } else { most_inputs };
    for first in (0..most_inputs).step_by(round_length) {
        crowd.begin_round(first..first + round_length);
        crowd.press_use_keys(&mut level, clock.rate);
        crowd.move_members(&mut level, clock.rate, &mut outbox);
        crowd.sense(&level, &components, &mut outbox);
        crowd.touch_mechanisms(&mut level);
    }
    for (body, member) in crowd.bodies.iter().zip(&crowd.members) {
        if let Ok((_, mut mover, ..)) = components.movers.get_mut(body.entity) {
            mover.set_if_neq(member.mover);
        }
    }
}

impl Crowd {
    pub(crate) fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose()?;
        Ok(Self { pool, ..Self::default() })
    }

    fn gather(&mut self, properties: &Properties, clock: &Clock, components: &mut Components, faults: &mut Faults) {
        self.time = 1.0 / f64::from(clock.rate);
        self.clear_bodies();
        self.bodies.extend(components.movers.iter().map(|(entity, mover, ..)| Body::new(entity, mover.space())));
        let movers = self.bodies.len();
        self.bodies.extend(components.solids.iter().map(|(entity, solid)| Body::new(entity, solid.space())));
        self.add_props(properties, &components.props);
        // The order of a query changes with the components that entities happen to have.
        self.bodies[..movers].sort_unstable_by_key(|body| body.entity.index_u32());
        self.bodies[movers..].sort_unstable_by_key(|body| body.entity.index_u32());

        self.grid.reset(properties.axes(), self.bodies.len());
        self.members.clear();
        for (place, body) in (0..).zip(&self.bodies) {
            let Ok((_, mover, input, queue)) = components.movers.get_mut(body.entity) else {
                faults.bodies += u64::from(!body.bounds.is_valid());
                self.grid.set(place, &body.bounds);
                continue;
            };
            let held = || InputQueue::of(input.copied().unwrap_or_default());
            let mut inputs = queue.map_or_else(held, |mut queue| std::mem::take(&mut *queue));
            faults.inputs += inputs.clamp();
            let reach = reach(properties, &mover, self.time * inputs.inputs().len() as f64);
            self.grid.set(place, &reach);
            self.members.push(Member { mover: *mover, inputs, began: body.bounds, reach });
        }
        self.grid.build();
    }

    fn begin_round(&mut self, round: Range<usize>) {
        if round.start > 0 {
            self.members.iter_mut().zip(&self.bodies).for_each(|(member, body)| member.began = body.bounds);
        }
        self.round = round;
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
        member.reach = reach(properties, &mover, self.time * member.inputs.inputs().len() as f64);
        member.mover = mover;
        self.bodies[place].bounds = mover.space();
        self.grid.set(place as u32, &member.reach);
    }

    /// Whether the mover at `place` could take this space. A solid that it is inside already does not count.
    fn has_room(&self, place: usize, space: &Bounds) -> bool {
        let mut free = true;
        self.grid.search(space, |other| {
            let (other, body) = (other as usize, &self.bodies[other as usize]);
            let is_excused = || other >= self.members.len() && body.overlaps(&self.bodies[place].bounds);
            free &= other == place || !body.overlaps(space) || is_excused();
        });
        free
    }
}

/// All that a mover is likely to cover in this many seconds. One that goes further is still checked.
fn reach(properties: &Properties, mover: &Mover, seconds: f64) -> Bounds {
    // A level's own step may be longer than a tick.
    let seconds = seconds + 1.0 / f64::from(properties.step_rate);
    mover.space().grown(
        properties.max_instant_shift + DVec3::splat((mover.velocity.length() + properties.max_speed_gain) * seconds),
    )
}
