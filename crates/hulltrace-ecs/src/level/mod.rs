//! The level as a resource.

mod brushes;
mod fixtures;
mod hull;
mod load;
mod sector;
mod simulation;
mod tile;

pub(crate) use brushes::sync_brushes;
pub(crate) use fixtures::{Fixtures, MechanismFixture, Spawned};
pub use load::LevelError;
pub(crate) use simulation::{
    Change, Event, LineEvent, Log, Machinery, PendingEvent, Properties, Shift, Simulation, Surface,
};

use crate::bounds::Bounds;
use crate::mechanism::Request;
use crate::{BrushModel, MapObject, Modifiers, Mover, Pose, SpawnPoint};
use bevy_ecs::prelude::*;
use hulltrace::Scalar;
use hulltrace_maps::{HullMap, LevelKind, SectorMap, TileMap};
use std::fmt;
use std::sync::Arc;

/// A level of any kind, in either backend, with the rules that movers follow in it.
///
/// A clone shares the geometry, so one loaded level can serve many worlds.
#[derive(Resource)]
pub struct Level {
    pub(crate) simulation: Box<dyn Simulation>,
    pub(crate) properties: Arc<Properties>,
    /// The brush models as the simulation has them, in the order of their entities.
    pub(crate) brushes: Vec<(Entity, BrushModel)>,
    /// The places among those of the ones that have been told to move.
    pub(crate) travelling: Vec<usize>,
    /// How many brush models the simulation could not place.
    misfits: u64,
    pub(crate) spawned: Spawned,
    /// What the game has asked of the mechanisms since the last tick.
    pub(crate) requests: Vec<Request>,
    /// Whether it would play just the same under version 1 of the rules.
    pub(crate) is_as_in_version_1: bool,
}

impl Level {
    fn new(mut simulation: Box<dyn Simulation>, properties: Arc<Properties>) -> Self {
        let own = properties.fixtures.brushes.iter().enumerate();
        simulation.set_brushes(&Vec::from_iter(own.map(|(original, &brush)| (Some(original), brush))));
        Self {
            simulation,
            properties,
            brushes: Vec::new(),
            travelling: Vec::new(),
            misfits: 0,
            spawned: Spawned::default(),
            requests: Vec::new(),
            is_as_in_version_1: true,
        }
    }

    /// Its kind.
    pub fn kind(&self) -> LevelKind {
        self.properties.kind
    }

    /// The map as it was loaded, if this is a hull level in backend `S`.
    pub fn hull_map<S: Scalar>(&self) -> Option<&HullMap<S>> {
        self.simulation.map().downcast_ref()
    }

    /// The map as it was loaded, if this is a sector level in backend `S`.
    pub fn sector_map<S: Scalar>(&self) -> Option<&SectorMap<S>> {
        self.simulation.map().downcast_ref()
    }

    /// The map, if this is a tile level.
    pub fn tile_map(&self) -> Option<&TileMap> {
        self.simulation.map().downcast_ref()
    }

    /// Every coordinate must lie strictly between minus this and this.
    pub fn range(&self) -> f64 {
        self.properties.range
    }

    /// The origins at which players start, in world space.
    pub fn spawn_points(&self) -> &[[f64; 3]] {
        &self.properties.spawn_points
    }

    /// The spawn point with this number, from 0, with its facing and its class.
    pub fn spawn_point(&self, number: usize) -> Option<SpawnPoint<'_>> {
        let Properties { spawn_points, spawn_yaws, fixtures, .. } = &*self.properties;
        Some(SpawnPoint {
            origin: *spawn_points.get(number)?,
            yaw: spawn_yaws.get(number).copied().unwrap_or_default(),
            class: fixtures.spawn_points.get(number).map_or("", |&object| fixtures.objects[object].class()),
        })
    }

    /// All that the map's author placed in it, in the order of the file. [`install`](crate::install) spawns each.
    pub fn objects(&self) -> &[MapObject] {
        &self.properties.fixtures.objects
    }

    /// Whether nothing of the level, its brush models included, lies between two points in world space.
    pub fn is_clear(&self, start: [f64; 3], end: [f64; 3]) -> bool {
        let start = Pose { origin: start.into(), size: Bounds::POINT, crouched: false };
        matches!(self.simulation.trace(&start, end.into(), None), Ok(None))
    }

    /// A placed mover at another velocity, in units a second, as from a blast or a jump pad. `None` if it is
    /// not placed, or the velocity is out of the level's range.
    pub fn with_velocity(&self, mover: &Mover, velocity: [f64; 3]) -> Option<Mover> {
        self.put(Some(mover).filter(|mover| mover.is_placed())?, mover.origin, velocity.into())
    }

    /// A placed mover's own gravity, friction, speed limit and base velocity. Only a hull level has them.
    pub fn modifiers(&self, mover: &Mover) -> Option<Modifiers> {
        self.simulation.modifiers(Some(mover).filter(|mover| mover.is_placed())?)
    }

    /// A placed mover with other modifiers. `None` if it is not placed, one of them is out of its range, or this is
    /// not a hull level.
    pub fn with_modifiers(&self, mover: &Mover, modifiers: &Modifiers) -> Option<Mover> {
        let changed = self.simulation.with_modifiers(Some(mover).filter(|mover| mover.is_placed())?, modifiers)?;
        Some(changed.succeeding(mover))
    }

    /// A mover with another origin and velocity.
    pub(crate) fn put(&self, mover: &Mover, origin: glam::DVec3, velocity: glam::DVec3) -> Option<Mover> {
        Some(self.simulation.put(Some(mover), origin, velocity)?.succeeding(mover))
    }
}

impl Clone for Level {
    fn clone(&self) -> Self {
        Self {
            is_as_in_version_1: self.is_as_in_version_1,
            ..Self::new(self.simulation.fork(), self.properties.clone())
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("kind", &self.kind()).finish_non_exhaustive()
    }
}
