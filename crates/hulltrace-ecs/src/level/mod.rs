//! The level as a resource.

mod brushes;
mod fixtures;
mod flight;
mod hull;
mod load;
mod sector;
mod simulation;
mod tile;

pub(crate) use brushes::sync_brushes;
pub(crate) use fixtures::{Fixtures, MechanismFixture, Spawned};
pub(crate) use hull::PlaneCache;
pub use load::LevelError;
pub(crate) use simulation::{
    Change, Destination, Event, LineEvent, Log, Machinery, PendingEvent, Properties, Shift, Simulation, Step, Surface,
};
pub use tile::tile_command;

use crate::bounds::Bounds;
use crate::mechanism::Request;
use crate::snapshot::Hash;
use crate::{BrushModel, MapObject, Modifiers, Mover, Pose, SpawnPoint};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::Contents;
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
    /// The brush models as the simulation has them, in the order of their turns, and the place of each among those.
    pub(crate) brushes: Vec<(Entity, BrushModel)>,
    pub(crate) brush_places: EntityHashMap<usize>,
    /// The places among those of the ones that have been told to move.
    pub(crate) travelling: Vec<usize>,
    /// How many brush models the simulation could not place.
    misfits: u64,
    pub(crate) spawned: Spawned,
    /// What the game has asked of the mechanisms since the last tick.
    pub(crate) requests: Vec<Request>,
    /// Whether it would play just the same under version 1 of the rules.
    pub(crate) is_as_in_version_1: bool,
    /// Whether it follows version 1 of the rules, faults and all, as the recordings of release 0.1 need. A mover then takes
    /// any room that is in sight, and returns to the first spawn point after a fall.
    pub(crate) is_version_1: bool,
}

impl Level {
    fn new(mut simulation: Box<dyn Simulation>, properties: Arc<Properties>) -> Self {
        let own = properties.fixtures.brushes.iter().enumerate();
        simulation.set_brushes(&Vec::from_iter(own.map(|(original, &brush)| (Some(original), brush))));
        Self {
            simulation,
            properties,
            brushes: Vec::new(),
            brush_places: EntityHashMap::default(),
            travelling: Vec::new(),
            misfits: 0,
            spawned: Spawned::default(),
            requests: Vec::new(),
            is_as_in_version_1: true,
            is_version_1: false,
        }
    }

    /// Whether this is a hull, a sector or a tile level.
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

    /// The map as it was loaded, if this is a tile level.
    pub fn tile_map(&self) -> Option<&TileMap> {
        self.simulation.map().downcast_ref()
    }

    /// The limit of the level's coordinates: each must lie strictly between minus this number and this number.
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

    /// The objects that the map's author placed, in the order of the file. [`install`](crate::install) spawns each.
    pub fn objects(&self) -> &[MapObject] {
        &self.properties.fixtures.objects
    }

    /// Whether nothing of the level, its brush models included, lies between two points in world space.
    pub fn is_clear(&self, start: [f64; 3], end: [f64; 3]) -> bool {
        let start = Pose { origin: start.into(), size: Bounds::POINT, crouched: false };
        matches!(self.simulation.trace(&start, end.into(), &[]), Ok(None))
    }

    /// What fills a point in world space, brush models included. A point out of range is solid.
    ///
    /// A sector level is only solid or empty. In a tile level a deadly tile counts as lava, and a pole as a ladder.
    pub fn contents(&self, point: [f64; 3]) -> Contents {
        self.simulation.contents(point.into())
    }

    /// What a mover's feet are in: water, slime, lava or the like, or else [`Contents::EMPTY`].
    pub fn liquid(&self, mover: &Mover) -> Contents {
        let contents = self.simulation.contents(mover.feet() + DVec3::Z);
        let is_dry = !mover.is_placed() || [Contents::SOLID, Contents::SKY, Contents::LADDER].contains(&contents);
        if is_dry { Contents::EMPTY } else { contents }
    }

    /// Where to draw a mover, a `share` from 0 to 1 of the way through the tick that ran last.
    ///
    /// A sector level steps 35 times a second and a tile level 60, so at a higher tick rate [`Mover::pose`] stands still
    /// in some ticks. This pose moves evenly: it follows the mover's last steps, one step behind. It does not sweep
    /// across a teleport.
    pub fn drawn_pose(&self, mover: &Mover, tick_rate: u32, share: f64) -> Pose {
        let rest_of_tick = if share > 0.0 { 1.0 - share.min(1.0) } else { 1.0 };
        let step_rate = self.properties.step_rate;
        let steps_behind = if step_rate >= tick_rate {
            rest_of_tick
        } else {
            1.0 + (rest_of_tick * f64::from(step_rate) - f64::from(mover.spare_time)) / f64::from(tick_rate)
        };
        let [last, earlier] = mover.trail.strides.map(|stride| stride.as_dvec3());
        let behind = last * steps_behind.clamp(0.0, 1.0) + earlier * (steps_behind - 1.0).max(0.0);
        Pose { origin: mover.origin - behind, ..mover.pose() }
    }

    /// A placed mover at another velocity, in units a second, as from a blast or a jump pad. `None` if it is
    /// not placed, or the velocity is out of the level's range.
    ///
    /// In a hull level, as in its games, a mover that stands on a floor leaves it only if it rises faster than 180 units a
    /// second. The next tick takes away a smaller upward speed, and friction then acts on the rest.
    pub fn with_velocity(&self, mover: &Mover, velocity: [f64; 3]) -> Option<Mover> {
        self.simulation.put(Some(mover).filter(|mover| mover.is_placed())?, mover.origin, velocity.into())
    }

    /// A placed mover's own gravity, friction, speed limit and base velocity. Only a hull level has them.
    pub fn modifiers(&self, mover: &Mover) -> Option<Modifiers> {
        self.simulation.modifiers(Some(mover).filter(|mover| mover.is_placed())?)
    }

    /// A placed mover with other modifiers. `None` if it is not placed, one of them is out of its range, or this is
    /// not a hull level.
    pub fn with_modifiers(&self, mover: &Mover, modifiers: &Modifiers) -> Option<Mover> {
        self.simulation.with_modifiers(Some(mover).filter(|mover| mover.is_placed())?, modifiers)
    }

    /// A number that tells its geometry and its backend from those of another level.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.properties.fingerprint.get_or_init(|| {
            let mut hash =
                Hash::new(u16::from_le_bytes([self.properties.form.kind, self.properties.form.backend]).into());
            self.simulation.hash_geometry(&mut hash);
            hash.finish()
        })
    }
}

impl Clone for Level {
    fn clone(&self) -> Self {
        Self {
            is_as_in_version_1: self.is_as_in_version_1,
            is_version_1: self.is_version_1,
            ..Self::new(self.simulation.fork(), self.properties.clone())
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("kind", &self.kind()).finish_non_exhaustive()
    }
}
