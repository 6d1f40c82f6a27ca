//! The geometry of an object: its kind of shape, its size and its turn.

use crate::Error;
use crate::tiles::document::{Node, as_number};
use crate::tiles::outline::Outline;
use glam::DVec2;
use std::f64::consts::TAU;
use std::rc::Rc;

/// The sides of the polygon that stands for an ellipse. It is a multiple of 4, so that each corner of a capsule has as
/// many.
const ROUND_SIDES: u32 = 24;

/// The most corners of a polygon or a line.
const MAX_POINTS: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) enum Shape {
    #[default]
    Rectangle,
    Point,
    Ellipse,
    Capsule,
    Polygon(Rc<[DVec2]>),
    Polyline(Rc<[DVec2]>),
    Text(Rc<str>),
}

/// An object's geometry, in pixels.
#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    pub(super) shape: Shape,
    pub(super) origin: DVec2,
    pub(super) size: DVec2,
    /// Clockwise about the origin, in degrees.
    pub(super) rotation: f64,
}

impl Figure {
    /// Reads an object, which has whatever it does not give from `template`.
    pub(super) fn read(object: &Node<'_>, template: &Self, place: &str) -> Result<Self, Error> {
        let number = |name, default| Ok::<_, Error>(object.number(name, place)?.unwrap_or(default));
        Ok(Self {
            shape: Shape::read(object, place)?.unwrap_or_else(|| template.shape.clone()),
            origin: DVec2::new(number("x", 0.0)?, number("y", 0.0)?),
            size: DVec2::new(number("width", template.size.x)?, number("height", template.size.y)?),
            rotation: number("rotation", template.rotation)?,
        })
    }

    /// Its outline where it stands. That of a point or a text has one corner.
    pub(super) fn outline(&self) -> Outline {
        let points = match &self.shape {
            Shape::Rectangle => corners(self.size),
            Shape::Point | Shape::Text(_) => vec![DVec2::ZERO],
            Shape::Ellipse => (0..ROUND_SIDES).map(|side| (round_corner(side) + 1.0) * self.size / 2.0).collect(),
            Shape::Capsule => capsule(self.size),
            Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
        };
        // A line that comes back to within two pixels of its start was meant as a polygon.
        let is_loop = points.len() > 3 && points[0].distance(points[points.len() - 1]) < 2.0;
        let closed = is_loop || !matches!(self.shape, Shape::Polyline(_));
        self.place(&Outline { points, closed })
    }

    /// Turns an outline about the object's origin, and moves it there.
    pub(super) fn place(&self, outline: &Outline) -> Outline {
        let quarters = self.rotation / 90.0;
        let turn = direction(self.rotation.to_radians());
        // Quarter turns are exact, so that an upright line stays upright.
        let turn = if quarters.fract() == 0.0 { turn.round() } else { turn };
        outline.map(|point| self.origin + turn.rotate(point))
    }
}

impl Shape {
    fn read(object: &Node<'_>, place: &str) -> Result<Option<Self>, Error> {
        for (name, shape) in [("point", Self::Point), ("ellipse", Self::Ellipse), ("capsule", Self::Capsule)] {
            if object.field(name).is_some_and(|value| value == "true") || object.child(name)?.is_some() {
                return Ok(Some(shape));
            }
        }
        if let Some(text) = object.child("text")? {
            return Ok(Some(Self::Text(text.field("text").unwrap_or_else(|| text.content()).into())));
        }
        if let Some(points) = points(object, "polygon", place)? {
            return Ok(Some(Self::Polygon(points)));
        }
        Ok(points(object, "polyline", place)?.map(Self::Polyline))
    }

    /// The word that Tiled has for it.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Point => "point",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Polygon(_) => "polygon",
            Self::Polyline(_) => "polyline",
            Self::Text(_) => "text",
        }
    }
}

/// The corners of a rectangle that hangs from the origin.
pub(super) fn corners(size: DVec2) -> Vec<DVec2> {
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * size).into()
}

/// A rectangle whose shorter sides are half circles.
fn capsule(size: DVec2) -> Vec<DVec2> {
    let radius = size.min_element() / 2.0;
    let arc = |(quarter, corner): (u32, DVec2)| {
        let centre = radius + corner * (size - 2.0 * radius);
        let sides = quarter * ROUND_SIDES / 4..=(quarter + 1) * ROUND_SIDES / 4;
        sides.map(move |side| centre + round_corner(side) * radius)
    };
    (0..).zip([DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X]).flat_map(arc).collect()
}

/// A corner of the polygon that stands for a circle of radius 1.
fn round_corner(side: u32) -> DVec2 {
    direction(f64::from(side) * TAU / f64::from(ROUND_SIDES))
}

/// The platform's own trigonometry could bake other bytes on another machine.
fn direction(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}

/// The corners of a polygon or a line. JSON has a list of points, and XML has "0,0 8,16".
fn points(object: &Node<'_>, name: &str, place: &str) -> Result<Option<Rc<[DVec2]>>, Error> {
    let mut points = Vec::new();
    let mut add = |x: &str, y: &str| {
        if points.len() == MAX_POINTS {
            return Err(Error::too_large(place, format_args!("it has more points than the limit of {MAX_POINTS}")));
        }
        let point = as_number(x).zip(as_number(y));
        points.push(DVec2::from(point.ok_or_else(|| Error::damaged(place, "its points are not pairs of numbers"))?));
        Ok(())
    };
    object.for_each_in(name, |point| add(&point.text("x"), &point.text("y")))?;
    if let Some(line) = object.child(name)? {
        for point in line.text("points").split_whitespace() {
            let (x, y) = point.split_once(',').unwrap_or_default();
            add(x, y)?;
        }
    }
    Ok((!points.is_empty()).then(|| points.into()))
}
