//! An editor's objects, as those of a tile level.

use crate::Error;
use crate::objects::{NewObject, ObjectTable, ObjectWriter};
use glam::DVec2;
use hulltrace::tile::{PIXEL, RANGE};

/// An object as an editor places it.
pub(super) struct EditorObject<'a> {
    pub(super) id: u32,
    pub(super) class: &'a str,
    pub(super) name: &'a str,
    /// The top left and the bottom right corner, in pixels.
    pub(super) extent: [DVec2; 2],
    pub(super) faces_west: bool,
    /// Clockwise, in degrees.
    pub(super) rotation: f64,
    pub(super) is_spawn_point: bool,
}

impl EditorObject<'_> {
    /// The middle of its bottom edge, in units. That is the last unit above a floor that the edge is drawn on.
    pub(super) fn feet(&self) -> DVec2 {
        let [low, high] = self.extent;
        to_units(DVec2::new(low.x.midpoint(high.x), high.y)) - DVec2::Y
    }
}

/// The nearest whole units to a point in pixels.
pub(super) fn to_units(pixels: DVec2) -> DVec2 {
    (pixels * f64::from(PIXEL)).round()
}

/// The objects of a tile level, as its reader finds them.
pub(super) struct Objects(ObjectWriter<i32>);

impl Objects {
    pub(super) fn new() -> Self {
        Self(ObjectWriter::new())
    }

    /// Adds an object with no keys.
    pub(super) fn add(&mut self, object: &EditorObject<'_>) -> Result<(), Error> {
        let feet = object.feet();
        let [low, high] = object.extent.map(to_units);
        // The edges of a box are inclusive, and one with no width or height still has the unit at its feet.
        let min = low.min(feet);
        let max = (high - 1.0).max(feet);
        let index = self.0.add(&NewObject {
            id: object.id,
            class: object.class,
            name: object.name,
            origin: feet.extend(0.0).into(),
            angles: [0.0, if object.faces_west { 180.0 } else { 0.0 }, object.rotation.round()],
            bounds: Some([min, max].map(|corner| corner.extend(0.0).into())),
            ..NewObject::default()
        })?;
        if object.is_spawn_point && feet.abs().cmplt(DVec2::splat((RANGE / 2).into())).all() {
            self.0.add_spawn_point(index);
        }
        Ok(())
    }

    /// Adds a key to the last object.
    pub(super) fn add_key(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.0.add_key(name, value)
    }

    pub(super) fn finish(self) -> ObjectTable<i32> {
        self.0.finish()
    }
}
