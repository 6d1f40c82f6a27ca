//! Bodies that go where they are told, and push what is in the way.

use crate::bounds::Bounds;
use bevy_ecs::prelude::*;
use glam::{DMat3, DVec3};
use hulltrace::Aabb;
use hulltrace::hull::Contents;

/// Where a body stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) origin: DVec3,
    /// The model's pitch, yaw and roll, in degrees.
    pub(crate) angles: DVec3,
}

impl Place {
    pub(crate) fn new(origin: [f64; 3], angles: [f64; 3]) -> Self {
        Self { origin: origin.into(), angles: angles.into() }
    }

    /// From the body's frame to the world's.
    pub(crate) fn rotation(&self) -> DMat3 {
        let [(sp, cp), (sy, cy), (sr, cr)] = self.angles.to_array().map(|angle| libm::sincos(angle.to_radians()));
        DMat3::from_cols_array_2d(&[
            [cp * cy, cp * sy, -sp],
            [sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp],
            [cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp],
        ])
    }
}

/// Where a body is, and where the next tick is to take it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Course {
    pub(crate) now: Place,
    pub(crate) goal: Place,
}

impl Course {
    pub(crate) fn resting(place: Place) -> Self {
        Self { now: place, goal: place }
    }
}

/// A box that blocks movers and traces, in any kind of level: a crate, or a moving platform.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub(crate) size: Bounds,
    pub(crate) course: Course,
}

impl Solid {
    /// A solid with its origin at a point in world space. The box `size` is relative to that origin. If the solid is
    /// put down on a mover, it blocks that mover only once it has walked out.
    pub fn new(size: Aabb<f64>, origin: [f64; 3]) -> Self {
        Self { size: Bounds::of(size), course: Course::resting(Place::new(origin, [0.0; 3])) }
    }

    /// The solid's origin, in world space.
    pub fn origin(&self) -> [f64; 3] {
        self.course.now.origin.into()
    }

    /// Makes the next tick move the solid to this origin, pushing and carrying movers. It stops short of crushing one.
    pub fn move_to(&mut self, origin: [f64; 3]) {
        self.course.goal.origin = origin.into();
    }

    /// The space that it takes: none if it makes no sense.
    pub(crate) fn space(&self) -> Bounds {
        Some(self.size.moved(self.course.now.origin)).filter(Bounds::is_valid).unwrap_or(Bounds::EMPTY)
    }
}

/// One of a hull level's brush models. [`install`](crate::install) spawns those that the map places.
///
/// One that belongs to a [`Mechanism`](crate::Mechanism) follows it. To despawn it destroys the mechanism.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(summary_tick)]
pub struct BrushModel {
    pub(crate) model: u32,
    pub(crate) contents: Contents,
    pub(crate) course: Course,
}

impl BrushModel {
    /// The model with this number, solid, with its origin at a point in world space.
    pub fn new(model: u32, origin: [f64; 3]) -> Self {
        Self { model, contents: Contents::SOLID, course: Course::resting(Place::new(origin, [0.0; 3])) }
    }

    /// Fills the model with water, a ladder or the like. Unless it is solid, it blocks and pushes nothing.
    #[must_use]
    pub fn with_contents(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    /// The model's number in the map file.
    pub fn model(&self) -> u32 {
        self.model
    }

    /// What fills the model. It is [`Contents::EMPTY`] while its mechanism is broken or switched off.
    pub fn contents(&self) -> Contents {
        self.contents
    }

    /// The model's origin, in world space.
    pub fn origin(&self) -> [f64; 3] {
        self.course.now.origin.into()
    }

    /// Pitch, yaw and roll, in degrees.
    pub fn angles(&self) -> [f64; 3] {
        self.course.now.angles.into()
    }

    /// Makes the next tick move and turn the model, pushing and carrying movers. It stops short of crushing one.
    pub fn move_to(&mut self, origin: [f64; 3], angles: [f64; 3]) {
        self.course.goal = Place::new(origin, angles);
    }
}
