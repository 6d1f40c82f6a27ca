//! What a level's author placed in it.

use crate::bounds::{Bounds, widen};
use bevy_ecs::prelude::*;
use glam::DVec3;
use hulltrace::Aabb;
use hulltrace::objects::{Coordinate, Object};
use std::sync::Arc;

/// A BSP's entity, a Doom thing, or an object of Tiled or LDtk, as its map describes it. [`install`](crate::install)
/// spawns one for each, on the same entity as its [`BrushModel`](crate::BrushModel) or
/// [`Mechanism`](crate::Mechanism) if it has one. It never changes, and by itself it does nothing.
///
/// Its text comes from the file: escape it before showing it.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct MapObject(Arc<Description>);

#[derive(Debug, PartialEq)]
struct Description {
    id: u32,
    class: Box<str>,
    name: Box<str>,
    origin: DVec3,
    angles: DVec3,
    bounds: Bounds,
    model: Option<u32>,
    is_spawn_point: bool,
    is_in_mode: bool,
    keys: Box<[(Box<str>, Box<str>)]>,
}

/// Where a player may start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpawnPoint<'a> {
    /// The origin of a mover that starts here, in world space.
    pub origin: [f64; 3],
    /// The way that a mover faces here, in degrees, as for [`Input::yaw`](crate::Input::yaw).
    pub yaw: f64,
    /// The [class](MapObject::class) of the object that marks it. It is empty if there is none.
    pub class: &'a str,
}

impl MapObject {
    /// An object whose origin and bounds in world space are these.
    pub(crate) fn new<N: Coordinate>(object: &Object<'_, N>, origin: DVec3, bounds: Bounds) -> Self {
        Self(Arc::new(Description {
            id: object.id(),
            class: object.class().into(),
            name: object.name().into(),
            origin,
            angles: widen(object.angles()),
            bounds,
            model: object.model(),
            is_spawn_point: object.is_spawn_point(),
            is_in_mode: object.is_in_mode(),
            keys: object.keys().map(|(key, value)| (key.into(), value.into())).collect(),
        }))
    }

    /// An object of a level whose space is ours.
    pub(crate) fn in_space<N: Coordinate>(object: &Object<'_, N>) -> Self {
        Self::new(object, widen(object.origin()), Bounds::of(object.bounds()))
    }

    /// The number by which its editor knows it: Tiled's object ID, and in the other formats its index in the file.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// The object's class: an entity's `classname`, a Doom thing's type number in decimal, a Tiled object's class or an
    /// LDtk entity's identifier. It may be empty.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// The object's name, such as an entity's `targetname`. It may be empty, and several objects may share it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Where the map puts the object, in world space: an entity's `origin`, and in the other formats its feet.
    pub fn origin(&self) -> [f64; 3] {
        self.0.origin.into()
    }

    /// The object's pitch, yaw and roll, in degrees. A yaw of 0 faces +x and one of 90 faces +y.
    pub fn angles(&self) -> [f64; 3] {
        self.0.angles.into()
    }

    /// The box that the map gives it, in world space, as for a [`Trigger`](crate::Trigger). For an object with no size,
    /// both corners are its origin.
    pub fn bounds(&self) -> Aabb<f64> {
        self.0.bounds.aabb()
    }

    /// The number of its brush model, if it is a brush entity of a hull level.
    pub fn model(&self) -> Option<u32> {
        self.0.model
    }

    /// Whether the object marks one of the level's [spawn points](crate::Level::spawn_point).
    pub fn is_spawn_point(&self) -> bool {
        self.0.is_spawn_point
    }

    /// Whether the object exists in the game mode or skill that the level was loaded for.
    pub fn is_in_mode(&self) -> bool {
        self.0.is_in_mode
    }

    /// Every key and its value, in the order of the file.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.keys.iter().map(|(key, value)| (&**key, &**value))
    }

    /// The value of a key. As in the engines, the last of several counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.keys().rfind(|&(found, _)| found == key).map(|(_, value)| value)
    }
}
