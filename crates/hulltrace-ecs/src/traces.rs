//! Traces from a system, in the present or the past.

use crate::bounds::{Bounds, MARGIN};
use crate::history::History;
use crate::{Level, Moment, Mover, Pose};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::DVec3;
use hulltrace::convex::{Stop, earliest};

/// A move of a point or a mover's box along a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    start: Pose,
    end: DVec3,
    ignored: Option<Entity>,
}

impl Probe {
    /// A point's move from `start` to `end`, in world space.
    pub fn ray(start: [f64; 3], end: [f64; 3]) -> Self {
        Self::from_pose(Pose { origin: start.into(), size: Bounds::POINT, crouched: false }, end)
    }

    /// A move of a mover's box, from where it is until its origin is at `end`.
    pub fn of_mover(mover: &Mover, end: [f64; 3]) -> Self {
        Self::from_pose(mover.pose(), end)
    }

    /// Leaves out one entity, usually the one that asks.
    #[must_use]
    pub fn ignoring(self, entity: Entity) -> Self {
        Self { ignored: Some(entity), ..self }
    }

    fn from_pose(start: Pose, end: [f64; 3]) -> Self {
        Self { start, end: end.into(), ignored: None }
    }
}

/// What stopped a [`Probe`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The part of the move that was made, from 0 to 1.
    pub fraction: f64,
    /// Where it stopped, in world space: just short of the surface.
    pub end: [f64; 3],
    /// Out of the surface, in world space; `None` if the move started inside.
    pub normal: Option<[f64; 3]>,
    /// A mover, a solid, a prop or a brush model; `None` for the level itself.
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
        self.history.at(moment.into())?.find(|body| body.0 == entity).map(|body| body.1)
    }

    fn rewound(&self, moment: Moment, &Probe { start, end, ignored }: &Probe) -> Result<Option<Hit>, TraceError> {
        let bodies = self.history.at(moment).ok_or(TraceError::NotInHistory)?;
        let ignored_brush = self.level.brushes.iter().position(|brush| Some(brush.0) == ignored);
        let of_level = self.level.simulation.trace(&start, end, ignored_brush)?;
        let of_level = of_level.map(|(impact, brush)| (impact, brush.map(|index| self.level.brushes[index].0)));
        let space = start.space();
        let travel = end - start.origin;
        let boxes = bodies.map(|(entity, pose)| (entity, pose.space().sweep(&space, travel, MARGIN)));
        let props = self.history.props_at(moment).iter().map(|(entity, prop)| (*entity, prop.sweep(&space, travel)));
        let of_bodies = boxes.chain(props).filter(|body| Some(body.0) != ignored);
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
