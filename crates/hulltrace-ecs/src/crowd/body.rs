//! A mover, a solid or a prop, as the others meet it.

use crate::bounds::{Bounds, Impact, MARGIN, widen};
use crate::turn::Turn;
use crate::{Layers, Prop};
use bevy_ecs::entity::Entity;
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::convex::{Stop, earliest};
use hulltrace::movement::Sweep;

/// The components that say where a body stands among the others.
pub(crate) type Standing = (Option<&'static Turn>, Option<&'static Layers>);

#[derive(Debug)]
pub(crate) struct Body {
    pub(crate) entity: Entity,
    pub(super) turn: Turn,
    pub(super) layers: Layers,
    /// In world space; empty for a mover that is not placed.
    pub(crate) bounds: Bounds,
    /// What is met in place of the bounds.
    pub(crate) prop: Option<Box<Prop>>,
}

impl Body {
    #[inline]
    pub(crate) fn new(entity: Entity, (turn, layers): (Option<&Turn>, Option<&Layers>), bounds: Bounds) -> Self {
        Self { entity, turn: Turn::of(entity, turn), layers: layers.copied().unwrap_or_default(), bounds, prop: None }
    }

    #[inline]
    pub(super) fn overlaps(&self, space: &Bounds) -> bool {
        self.bounds.overlaps(space) && self.prop.as_ref().is_none_or(|prop| prop.overlaps(space))
    }

    #[inline]
    pub(super) fn sweep(&self, space: &Bounds, travel: DVec3) -> Option<Impact> {
        match &self.prop {
            None => self.bounds.sweep(space, travel, MARGIN),
            Some(prop) => prop.sweep(space, travel),
        }
    }
}

/// The bodies that one mover may meet during a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Near<'a> {
    pub(crate) bodies: &'a [Body],
    pub(crate) places: &'a [u32],
}

impl Near<'_> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// Just the body at this place in the crowd.
    pub(crate) fn only<'a>(&'a self, place: &'a u32) -> Near<'a> {
        Near { bodies: self.bodies, places: std::slice::from_ref(place) }
    }

    /// Each body, with its place in the crowd.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &Body)> {
        self.places.iter().map(|&place| (place, &self.bodies[place as usize]))
    }

    pub(crate) fn overlaps(&self, space: &Bounds) -> bool {
        self.iter().any(|(_, body)| body.overlaps(space))
    }

    /// The first body that stops a box.
    #[inline(never)]
    pub(crate) fn sweep(&self, space: &Bounds, travel: DVec3) -> Option<(Impact, u32)> {
        let path = space.union(space.moved(travel)).grown(DVec3::splat(MARGIN));
        earliest(self.iter().filter(|(_, body)| body.bounds.overlaps(&path)).filter_map(|(place, body)| {
            let impact = body.sweep(space, travel)?;
            let stop = if impact.starts_inside() { Stop::Inside } else { Stop::At(impact.fraction) };
            Some((stop, (impact, place)))
        }))
    }

    /// The sweep of the box `space`, whose origin is at `start`, through these bodies and a level together.
    /// `level` sweeps it as far as a given end, and `surface` names a body by its place.
    #[inline]
    pub(crate) fn sweep_with<S: Scalar, T, E>(
        &self,
        space: &Bounds,
        start: [S; 3],
        end: [S; 3],
        surface: impl FnOnce(u32) -> T,
        level: impl FnOnce([S; 3]) -> Result<Sweep<S, T>, E>,
    ) -> Result<Sweep<S, T>, E> {
        let Some((impact, place)) = self.sweep(space, widen(end) - widen(start)) else {
            return level(end);
        };
        let unit = |value| S::unit_from_f64(value).unwrap_or_default();
        let fraction = unit(impact.fraction);
        let normal = impact.normal.to_array().map(unit);
        let surface = surface(place);
        if impact.starts_inside() {
            return Ok(Sweep::StartSolid { trapped: true, normal, surface });
        }
        let stop = [0, 1, 2].map(|axis| S::lerp(start[axis], end[axis], fraction));
        Ok(match if stop == start { Sweep::Clear } else { level(stop)? } {
            Sweep::Clear => Sweep::Hit { fraction, end: stop, normal, surface },
            Sweep::Hit { fraction: part, end, normal, surface } => {
                Sweep::Hit { fraction: S::mul_unit(fraction, part), end, normal, surface }
            }
            inside => inside,
        })
    }
}
