//! Objects: the shapes drawn on a tile or in a layer, and spawn points.

use super::labels::{Labels, properties};
use crate::error::quoted;
use crate::tiles::document::{Fields, as_number};
use crate::tiles::grid::feet;
use crate::tiles::outline::Outline;
use crate::tiles::parts::read_document;
use crate::tiles::roles::{Kind, Marks, is_spawn_point};
use crate::{Error, Warning};
use glam::DVec2;
use serde_json::Value;
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

/// The sides of the polygon that stands for an ellipse.
const ELLIPSE_SIDES: u32 = 24;

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// In pixels. A point has one corner.
    pub(super) outline: Outline,
    pub(super) labels: Labels,
    pub(super) is_spawn_point: bool,
}

impl Object {
    pub(super) fn read(object: &Value, marks: &Marks<'_>, place: &str) -> Result<Self, Error> {
        let place = format!("{place}, object {}", as_number(&object["id"]).unwrap_or(0.0));
        let number = |key| Ok::<_, Error>(object.number(key, &place)?.unwrap_or(0.0));
        let (origin, size) = (DVec2::new(number("x")?, number("y")?), DVec2::new(number("width")?, number("height")?));
        let is = |key: &str| object.get(key).is_some_and(|value| value != false);
        let line = if is("polygon") { &object["polygon"] } else { &object["polyline"] };
        let points = match () {
            () if !line.is_null() => {
                points(line).ok_or_else(|| Error::damaged(&place, "its points are not pairs of numbers"))?
            }
            () if is("point") || is("text") => vec![DVec2::ZERO],
            () if is("ellipse") => {
                let angles =
                    (0..ELLIPSE_SIDES).map(|side| f64::from(side) * std::f64::consts::TAU / f64::from(ELLIPSE_SIDES));
                angles.map(|angle| (turn(angle) + 1.0) * size / 2.0).collect()
            }
            // A tile stands on its origin, and a rectangle hangs from it.
            () => [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                .map(|corner| (corner - DVec2::Y * f64::from(is("gid"))) * size)
                .into(),
        };
        let closed = !is("polyline") || (points.len() > 3 && points[0].distance(points[points.len() - 1]) < 2.0);
        let rotation = turn(number("rotation")?.to_radians());
        let outline = Outline { points, closed }.map(|point| origin + rotation.rotate(point));

        let mut labels = Labels::read(object, marks);
        if labels.hints.is_empty() && !outline.points.is_empty() {
            labels.add(Kind::Class, object.text("name"), marks);
        }
        let names = ["name", "type", "class"].map(|key| object.text(key));
        let classes = properties(object).into_iter().filter(|(_, value)| **value == true).map(|(name, _)| name);
        Ok(Self { outline, labels, is_spawn_point: names.into_iter().chain(classes).any(is_spawn_point) })
    }

    /// The middle of its bottom edge.
    pub(super) fn feet(&self, offset: DVec2) -> Option<[i32; 2]> {
        let [low, high] = self.outline.extent();
        feet([low.x.midpoint(high.x) + offset.x, high.y + offset.y])
    }
}

/// The platform's own trigonometry could bake other bytes on another machine.
fn turn(angle: f64) -> DVec2 {
    DVec2::new(libm::cos(angle), libm::sin(angle))
}

/// JSON has a list of points, and XML has "0,0 8,16".
fn points(line: &Value) -> Option<Vec<DVec2>> {
    let listed = |point: &Value| Some(DVec2::new(as_number(&point["x"])?, as_number(&point["y"])?));
    let written = |point: &str| {
        let (x, y) = point.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    match line.as_array() {
        Some(points) => points.iter().map(listed).collect(),
        None => line.text("points").split_whitespace().map(written).collect(),
    }
}

/// The template files of one folder, each read once.
pub(super) struct Templates<'f> {
    folder: Option<&'f Path>,
    objects: HashMap<String, Value>,
    pub(super) warnings: Vec<Warning>,
}

impl<'f> Templates<'f> {
    /// Each instance is a copy, so a template may not be huge.
    const MAX_BYTES: usize = 1 << 14;

    pub(super) fn new(folder: Option<&'f Path>) -> Self {
        Self { folder, objects: HashMap::new(), warnings: Vec::new() }
    }

    /// An object with the fields that it takes from its template.
    pub(super) fn apply<'v>(&mut self, object: &'v Value) -> Cow<'v, Value> {
        let name = object.text("template");
        if name.is_empty() {
            return Cow::Borrowed(object);
        }
        let template = self.objects.entry(name.into()).or_insert_with(|| {
            let root = read_document("template", self.folder, name).unwrap_or_else(|cause| {
                self.warnings.push(Warning::new("an object has only its own fields", cause));
                Value::Null
            });
            let template = root.get("object").unwrap_or(&root["objects"][0]);
            if template.to_string().len() <= Self::MAX_BYTES {
                return template.clone();
            }
            self.warnings
                .push(Warning::new(format_args!("template {}", quoted(name)), "it is too large, and is left out"));
            Value::Null
        });
        let mut merged = template.as_object().cloned().unwrap_or_default();
        merged.extend(object.as_object().cloned().unwrap_or_default());
        Cow::Owned(merged.into())
    }
}
