//! The schedule of one fixed tick, and adding it to a world.

use crate::crowd::{self, Crowd};
use crate::history::{self, History};
use crate::messages::Outbox;
use crate::{Incidents, Level, door, level, mechanism, trigger};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

/// The schedule that advances the world by one tick: `world.run_schedule(Tick)`.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The stages of a [`Tick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TickSet {
    /// For your systems that set inputs, open doors and steer platforms.
    Input,
    /// Each [`Door`](crate::Door) tells its body where to go.
    Doors,
    /// New movers find room, bodies and mechanisms push, movers move, triggers fire, and the history is written.
    Move,
    /// For your systems that read this tick's messages.
    React,
}

/// The settings of a world's ticks, for [`install`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Ticks a second, from 10 to 1,000; 100 by default.
    pub tick_rate: u32,
    /// How far back a trace can look, at most 10,000 ms; 1,000 by default.
    pub history_msec: u32,
    /// The threads that move the movers, from 1 to 256; 1 by default. No result depends on it.
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick_rate: 100, history_msec: 1000, threads: 1 }
    }
}

/// Why [`install`] left the world as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// This field of [`Settings`] is out of its range.
    #[error("the setting {0} is out of range")]
    OutOfRange(&'static str),
    /// The system would not start the threads.
    #[error("threads cannot be started: {0}")]
    Threads(String),
}

/// The resource that counts a world's ticks.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(crate) tick: u64,
    pub(crate) rate: u32,
}

impl Clock {
    /// The number of the tick that is running, or that ran last. The first is 1.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Sets the number of the tick that ran last, as a client does to follow its server. Moving parts keep time by it.
    pub fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// How many ticks make a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// How many whole steps, at `rate` a second, end within this tick. Over time none is lost.
    pub(crate) fn steps(&self, rate: u32) -> u32 {
        let by = |tick: u64| tick * u64::from(rate) / u64::from(self.rate);
        let tick = self.tick % u64::from(self.rate) + u64::from(self.rate);
        (by(tick) - by(tick - 1)) as u32
    }

    pub(crate) fn msec(&self) -> u32 {
        self.steps(1000)
    }
}

/// Counts of what ticks were given and could not use as it was.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Faults {
    /// Inputs that were not finite or out of range, and were clamped.
    pub inputs: u64,
    /// Solids, triggers and brush models that were left out or held still, counted in each tick: inside out,
    /// out of range, or of a model that the level lacks.
    pub bodies: u64,
}

/// Adds `level` and the [`Tick`] schedule to a world, and spawns the level's objects, brush models and mechanisms.
///
/// Calling it again changes the level: the old level's entities go, and movers return to spawn points.
pub fn install(world: &mut World, level: Level, settings: &Settings) -> Result<(), SettingsError> {
    let &Settings { tick_rate, history_msec, threads } = settings;
    let checks = [
        ("tick_rate", (10..=1000).contains(&tick_rate)),
        ("history_msec", history_msec <= 10_000),
        ("threads", (1..=256).contains(&threads)),
    ];
    if let Some(&(field, _)) = checks.iter().find(|check| !check.1) {
        return Err(SettingsError::OutOfRange(field));
    }
    let mut crowd = Crowd::new(threads).map_err(|error| SettingsError::Threads(error.to_string()))?;

    if !world.contains_resource::<Clock>() {
        Outbox::install(world);
        let mut schedules = world.get_resource_or_init::<Schedules>();
        let moving = (
            level::sync_brushes,
            crowd::advance,
            mechanism::report,
            mechanism::mirror,
            trigger::answer_movers,
            history::record,
        );
        schedules
            .entry(Tick)
            // Each of ours waits for the one before, so an executor with threads would only add their cost.
            .set_executor(SingleThreadedExecutor::new())
            .configure_sets((TickSet::Input, TickSet::Doors, TickSet::Move, TickSet::React).chain())
            .add_systems((
                begin.before(TickSet::Input),
                (door::drive_doors, door::command_mechanisms).chain().in_set(TickSet::Doors),
                moving.chain().in_set(TickSet::Move),
            ));
    }
    if let Some(old) = world.get_resource::<Crowd>() {
        // The next tick says that these have left.
        crowd.set_visits(old.visits().to_vec());
    }
    world.insert_resource(Incidents::new(tick_rate));
    world.insert_resource(Clock { tick: 0, rate: tick_rate });
    world.insert_resource(Faults::default());
    world.insert_resource(History::new((history_msec * tick_rate).div_ceil(1000)));
    world.insert_resource(crowd);
    level.enter(world);
    refresh(world);
    show_mechanisms(world);
    Ok(())
}

const INSTALLED: &str = "hulltrace_ecs::install has added the resources";

/// Brings the components of the mechanisms up to date with them.
pub(crate) fn show_mechanisms(world: &mut World) {
    world.run_system_cached(mechanism::mirror).expect(INSTALLED);
}

/// Brings what traces see up to date with the components.
pub(crate) fn refresh(world: &mut World) {
    world.run_system_cached(level::sync_brushes).expect(INSTALLED);
    world.run_system_cached(history::record).expect(INSTALLED);
}

fn begin(mut clock: ResMut<Clock>, mut outbox: Outbox) {
    clock.tick = clock.tick.wrapping_add(1);
    outbox.turn_over();
}
