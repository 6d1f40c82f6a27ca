//! The level as a resource.

mod dry;
mod hull;
mod load;
mod sector;
mod simulation;
mod tile;

pub use load::LevelError;
pub(crate) use simulation::{Event, LineEvent, Properties, Shift, Simulation, Surface};

use crate::bounds::Bounds;
use crate::solid::Course;
use crate::{BrushModel, Door, Faults, Modifiers, Mover, Opens, Pose, Teleport, Trigger};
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
    /// How many of those it could not place.
    misfits: u64,
    /// What [`Level::enter`] spawned, and the doors among that in the map's order.
    fixtures: Vec<Entity>,
    pub(crate) doors: Vec<Entity>,
    /// Whether it would play just the same under version 1 of the rules.
    pub(crate) is_as_in_version_1: bool,
}

impl Level {
    fn new(mut simulation: Box<dyn Simulation>, properties: Arc<Properties>) -> Self {
        simulation.set_brushes(&properties.brushes);
        let brushes = properties.brushes.iter().map(|&brush| (Entity::PLACEHOLDER, brush)).collect();
        Self {
            simulation,
            properties,
            brushes,
            misfits: 0,
            fixtures: Vec::new(),
            doors: Vec::new(),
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

    /// Becomes the level of a world.
    pub(crate) fn enter(mut self, world: &mut World) {
        if let Some(old) = world.remove_resource::<Self>() {
            old.fixtures.into_iter().for_each(|entity| _ = world.try_despawn(entity));
            for (number, mut mover) in (0..).zip(world.query::<&mut Mover>().iter_mut(world)) {
                *mover = Mover::at_spawn_point(number);
            }
        }
        let Properties { brushes, mechanisms, .. } = &*self.properties;
        self.fixtures = (0..brushes.len() + mechanisms.triggers.len()).map(|_| world.spawn_empty().id()).collect();
        // The order of brush models decides ties, and it is that of their entities.
        self.fixtures.sort_unstable_by_key(|entity| entity.index_u32());
        for (&entity, &brush) in self.fixtures.iter().zip(brushes) {
            world.entity_mut(entity).insert(brush);
        }
        let doors = mechanisms.doors.iter().map(|source| {
            let index = brushes.iter().position(|brush| brush.model == source.model)?;
            let ([shut, open], [from, to]) = (source.origins, source.angles);
            let door = Door::new(shut, open, source.travel_msec, source.wait_msec).with_angles(from, to);
            let brush = BrushModel { course: Course::resting(door.place()), ..brushes[index] };
            Some(world.entity_mut(self.fixtures[index]).insert((door, brush)).id())
        });
        let doors: Vec<_> = doors.collect();
        for (&entity, source) in self.fixtures[brushes.len()..].iter().zip(&mechanisms.triggers) {
            let opens = Opens(source.opens.iter().filter_map(|&door| doors[door]).collect());
            let mut entity = world.entity_mut(entity);
            entity.insert((Trigger::new(source.bounds).needing_use(source.needs_use), opens));
            source.destination.map(|destination| entity.insert(Teleport(destination)));
        }
        self.doors = doors.into_iter().flatten().collect();
        world.insert_resource(self);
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

/// Puts the simulation's brush models where their components say that they are now.
pub(crate) fn sync_brushes(
    mut level: ResMut<Level>,
    mut faults: ResMut<Faults>,
    brushes: Query<(Entity, &BrushModel)>,
) {
    let Level { simulation, brushes: known, misfits, .. } = &mut *level;
    let mut is_same_set = known.len() == brushes.iter().len();
    for (index, (entity, old)) in known.iter_mut().enumerate() {
        is_same_set &= brushes.get(*entity).is_ok_and(|(_, &new)| {
            let old = std::mem::replace(old, new);
            (old.model, old.contents) == (new.model, new.contents)
                && (old.course.now == new.course.now || simulation.move_brush(index, &new.course.now).is_some())
        });
    }
    if !is_same_set {
        *known = brushes.iter().map(|(entity, &brush)| (entity, brush)).collect();
        known.sort_unstable_by_key(|(entity, _)| entity.index_u32());
        *misfits = simulation.set_brushes(&Vec::from_iter(known.iter().map(|brush| brush.1)));
    }
    faults.bodies += *misfits;
}
