//! Traces from a system, in the present or the past.

use crate::bounds::{Bounds, MARGIN};
use crate::history::History;
use crate::{Layers, Level, Moment, Mover, Pose};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::DVec3;
use hulltrace::Aabb;
use hulltrace::convex::{Stop, earliest};

/// A move of a point or a box along a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    start: Pose,
    end: DVec3,
    layers: Layers,
    ignored: [Entity; Self::MAX_IGNORED],
    /// How many it has been asked to ignore, which may be too many.
    ignored_count: usize,
}

impl Probe {
    /// The most entities that one probe can ignore.
    pub const MAX_IGNORED: usize = 8;

    /// A point's move from `start` to `end`, in world space.
    pub fn ray(start: [f64; 3], end: [f64; 3]) -> Self {
        Self::from_pose(Pose { origin: start.into(), size: Bounds::POINT, crouched: false }, end)
    }

    /// A move of a mover's box, from where it is until its origin is at `end`.
    pub fn of_mover(mover: &Mover, end: [f64; 3]) -> Self {
        Self::from_pose(mover.pose(), end)
    }

    /// A move of the box `size`, given about an origin that goes from `start` to `end` in world space.
    ///
    /// A sector level meets the square around its base. In a hull level no side may be over 512 units, and a box too thin
    /// to hold one of the level's hulls is traced as points at most 16 units apart.
    pub fn of_box(size: Aabb<f64>, start: [f64; 3], end: [f64; 3]) -> Self {
        Self::from_pose(Pose::new(start, size, false), end)
    }

    /// Leaves out one more entity, usually the one that asks. With more than [`Probe::MAX_IGNORED`] a trace fails.
    #[must_use]
    pub fn ignoring(mut self, entity: Entity) -> Self {
        if let Some(slot) = self.ignored.get_mut(self.ignored_count) {
            *slot = entity;
        }
        self.ignored_count += 1;
        self
    }

    /// Makes the probe hit only the movers, solids and props that a body with these layers would meet. By default it
    /// hits each that is in any layer.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    fn from_pose(start: Pose, end: [f64; 3]) -> Self {
        let ignored = [Entity::PLACEHOLDER; Self::MAX_IGNORED];
        Self { start, end: end.into(), layers: Layers::new(0, u32::MAX), ignored, ignored_count: 0 }
    }
}

/// What stopped a [`Probe`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The part of the move that was made, from 0 to 1.
    pub fraction: f64,
    /// Where the probe stopped, in world space: just short of the surface.
    pub end: [f64; 3],
    /// The normal of the surface that was hit, in world space. It is `None` if the move started inside something.
    pub normal: Option<[f64; 3]>,
    /// The mover, solid, prop or brush model that was hit. It is `None` for the level itself.
    pub entity: Option<Entity>,
}

/// Why a trace has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// A coordinate is not finite, or is outside [`Level::range`].
    #[error("a coordinate is not finite or is out of range")]
    OutOfRange,
    /// The moment is older than the history, or has not come yet.
    #[error("the history does not hold that tick")]
    NotInHistory,
    /// The probe ignores more than [`Probe::MAX_IGNORED`] entities.
    #[error("a probe can ignore at most {} entities", Probe::MAX_IGNORED)]
    TooManyIgnored,
    /// The probe's box is not finite, is inside out, or is too large for the level.
    #[error("the box is not finite, is inside out, or is too large for this kind of level")]
    BadBox,
}

/// Traces through the level and its bodies. They change nothing, so systems can share them.
#[derive(SystemParam)]
pub struct Traces<'w> {
    level: Res<'w, Level>,
    history: Res<'w, History>,
}

impl Traces<'_> {
    /// What stops a probe, with every body where the last [`TickSet::Move`](crate::TickSet::Move) left it.
    pub fn trace(&self, probe: &Probe) -> Result<Option<Hit>, TraceError> {
        self.trace_at(self.history.newest(), probe)
    }

    /// Traces with movers, solids and props as they were at an earlier tick or [`Moment`]: lag compensation.
    /// The level and its brush models stay as they are now.
    pub fn trace_at(&self, moment: impl Into<Moment>, probe: &Probe) -> Result<Option<Hit>, TraceError> {
        self.rewound(moment.into(), probe)
    }

    /// A mover's or a solid's pose at an earlier tick or [`Moment`], if it had one that the history holds.
    pub fn pose_at(&self, moment: impl Into<Moment>, entity: Entity) -> Option<Pose> {
        self.history.at(moment.into())?.find(|body| body.entity == entity).map(|body| body.shape)
    }

    fn rewound(&self, moment: Moment, probe: &Probe) -> Result<Option<Hit>, TraceError> {
        let Probe { start, end, layers, .. } = *probe;
        let bodies = self.history.at(moment).ok_or(TraceError::NotInHistory)?;
        let ignored = probe.ignored.get(..probe.ignored_count).ok_or(TraceError::TooManyIgnored)?;
        start.size.is_valid().then_some(()).ok_or(TraceError::BadBox)?;

        let mut ignored_brushes = [0; Probe::MAX_IGNORED];
        let places = ignored.iter().filter_map(|entity| self.level.brush_places.get(entity));
        let count = ignored_brushes.iter_mut().zip(places).map(|(slot, &place)| *slot = place).count();
        let of_level = self.level.simulation.trace(&start, end, &ignored_brushes[..count])?;
        let of_level = of_level.map(|(impact, brush)| (impact, brush.map(|index| self.level.brushes[index].0)));

        let space = start.space();
        let travel = end - start.origin;
        let boxes = bodies.filter(|body| body.layers.meets(layers));
        let boxes = boxes.map(|body| (body.entity, body.shape.space().sweep(&space, travel, MARGIN)));
        let props = self.history.props_at(moment).iter().filter(|body| body.layers.meets(layers));
        let props = props.map(|body| (body.entity, body.shape.sweep(&space, travel)));
        let of_bodies = boxes.chain(props).filter(|(entity, _)| !ignored.contains(entity));
        let hits = of_level.into_iter().chain(of_bodies.filter_map(|(entity, impact)| Some((impact?, Some(entity)))));
        // A start inside counts as a hit at 0, so a probe that is inside its own mover still finds the floor.
        let first = earliest(hits.map(|hit| (Stop::At(hit.0.fraction), hit)));
        Ok(first.map(|(impact, entity)| Hit {
            fraction: impact.fraction,
            end: (start.origin + travel * impact.fraction).into(),
            normal: (!impact.starts_inside()).then_some(impact.normal.into()),
            entity,
        }))
    }
}
