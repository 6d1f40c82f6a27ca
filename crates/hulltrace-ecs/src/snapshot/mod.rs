//! Saving, restoring and hashing everything that a tick changes.

mod hash;
mod registry;
mod restore;
mod stored;
mod words;

pub(crate) use hash::Hash;
pub use restore::RestoreError;

use crate::crowd::{Crowd, Visit};
use crate::mechanism::Action;
use crate::mover::Trail;
use crate::turn::{Marked, Turn};
use crate::{BrushModel, Clock, Door, Input, InputQueue, Layers, Level, Mode, Mover, MoverState, Opens, Pace, Prop};
use crate::{Rollback, Size, Solid, Teleport, Trigger};
use bevy_ecs::prelude::*;
use registry::GameColumn;

/// One component's values with their entities, in the order of their turns.
type Column<C> = Vec<(Entity, C)>;

/// The clock, the level's moving parts, and every entity that has a [`Mover`], [`Solid`], [`Prop`], [`BrushModel`],
/// [`Door`], [`Trigger`], [`Rollback`] or [registered](Snapshot::register) component.
///
/// Restoring it and running the same inputs gives the same bits again. It can be sent or stored in any serde format:
/// the form has a version, and every later release reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    tick: u64,
    /// Which level it is of, and the state of that level's moving parts.
    fingerprint: u64,
    level: Vec<u32>,
    /// The entities that were spawned for the level, as far as they still exist.
    fixtures: Vec<Option<Entity>>,
    /// What the game has asked of the mechanisms, and the next tick is to do.
    requests: Vec<SavedRequest>,
    visits: Vec<Visit>,
    /// How many entities had been marked with [`Rollback`].
    marked_count: u64,
    columns: Columns,
    game: Vec<GameColumn>,
}

#[derive(Clone, Debug)]
struct Columns {
    turns: Column<Turn>,
    marked: Column<Rollback>,
    movers: Column<(MoverState, Trail)>,
    solids: Column<Solid>,
    brushes: Column<BrushModel>,
    doors: Column<Door>,
    props: Column<Prop>,
    layers: Column<Layers>,
    modes: Column<Mode>,
    paces: Column<Pace>,
    sizes: Column<Size>,
    /// The rest are put back only on an entity that returns, or is marked.
    inputs: Column<Input>,
    queues: Column<InputQueue>,
    triggers: Column<Trigger>,
    opens: Column<Opens>,
    teleports: Column<Teleport>,
}

/// It leaves out what a restore does not always put back, so that a restored world's snapshot equals the first.
impl PartialEq for Columns {
    fn eq(&self, other: &Self) -> bool {
        (&self.turns, &self.marked, &self.movers) == (&other.turns, &other.marked, &other.movers)
            && (&self.solids, &self.brushes) == (&other.solids, &other.brushes)
            && (&self.doors, &self.props) == (&other.doors, &other.props)
            && (&self.layers, &self.modes) == (&other.layers, &other.modes)
            && (&self.paces, &self.sizes) == (&other.paces, &other.sizes)
    }
}

/// A [`Request`](crate::mechanism::Request), with the number of its mechanism in place of the id.
#[derive(Clone, Debug, PartialEq)]
struct SavedRequest {
    mechanism: Option<u32>,
    name: String,
    action: Action,
    by: Option<Entity>,
}

impl Snapshot {
    /// Saves a world, between ticks. Panics unless [`install`](crate::install) has been called on it.
    pub fn take(world: &mut World) -> Self {
        let columns = Columns {
            turns: saved(world),
            marked: saved(world),
            movers: saved_as(world, |mover: &Mover| (mover.state(), mover.trail)),
            solids: saved(world),
            brushes: saved(world),
            doors: saved(world),
            props: saved(world),
            layers: saved(world),
            modes: saved(world),
            paces: saved(world),
            sizes: saved(world),
            inputs: saved(world),
            queues: saved(world),
            triggers: saved(world),
            opens: saved(world),
            teleports: saved(world),
        };
        let game = registry::take_all(world);
        let level = world.resource::<Level>();
        let mut words = Vec::new();
        level.simulation.save(&mut words);
        let requests = level.requests.iter().map(|request| SavedRequest {
            mechanism: request.id.map(|id| id.index() as u32),
            name: request.name.clone(),
            action: request.action,
            by: request.by,
        });
        let fixtures = level.spawned.all.iter().map(|&entity| world.get_entity(entity).is_ok().then_some(entity));
        Self {
            tick: world.resource::<Clock>().tick,
            fingerprint: level.fingerprint(),
            level: words,
            fixtures: fixtures.collect(),
            requests: requests.collect(),
            visits: world.resource::<Crowd>().visits().to_vec(),
            marked_count: world.get_resource::<Marked>().map_or(0, |marked| marked.0),
            columns,
            game,
        }
    }

    /// The number of the last tick that had run when the snapshot was taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

fn saved<C: Component + Clone>(world: &mut World) -> Column<C> {
    saved_as(world, C::clone)
}

fn saved_as<C: Component, T>(world: &mut World, save: fn(&C) -> T) -> Column<T> {
    let Some(id) = world.component_id::<C>() else { return Vec::new() };
    let owners = owners_of(world, id).into_iter();
    owners.filter_map(|entity| Some((entity, save(world.get(entity)?)))).collect()
}

/// The entities that have a component, in the order of their turns.
fn owners_of(world: &World, component: bevy_ecs::component::ComponentId) -> Vec<Entity> {
    let turn = world.component_id::<Turn>();
    let mut turns = Vec::new();
    for archetype in world.archetypes().iter().filter(|archetype| archetype.contains(component)) {
        let has_turns = turn.is_some_and(|turn| archetype.contains(turn));
        for entity in archetype.entities().iter().map(|entity| entity.id()) {
            turns.push((Turn::of(entity, has_turns.then(|| world.get(entity)).flatten()), entity));
        }
    }
    turns.sort_unstable();
    turns.into_iter().map(|(_, entity)| entity).collect()
}
