//! A static overlap test that shares nothing with the sweep but the level's numbers.
//!
//! It has no planes and no grid. It cuts each sector's outline to the box's footprint, in double precision, and
//! compares heights at the corners of what is left.

use super::exact;
use hulltrace::Scalar;
use hulltrace::sector::raw::{self, number};
use hulltrace::sector::{Size, World};

type Point = [f64; 2];

/// The plane `z = a x + b y + c`.
type Surface = [f64; 3];

/// A level as it stands, without its things and flags.
pub struct Solids {
    /// Each line with its front and back sector.
    lines: Vec<([Point; 2], [Option<u32>; 2])>,
    /// For each sector, the underside and top of each solid: floor, ceiling and slabs.
    layers: Vec<Vec<[Surface; 2]>>,
    /// Outlines, with bottom and top.
    polyobjects: Vec<(Vec<[Point; 2]>, [f64; 2])>,
}

impl Solids {
    /// Reads a world whose sectors are at the heights that the map gives.
    pub fn new<S: Scalar>(world: &World<'_, S>) -> Self {
        let (level, parts) = (world.level(), world.level().parts());
        let surface = |sector: u32, part: usize| -> Surface {
            let height = number::<S>(parts.heights[sector as usize][part]).into();
            parts.slopes.get(parts.sectors[sector as usize].slopes[part].get() as usize).map_or(
                [0.0, 0.0, height],
                |own| {
                    let [x, y, z] = exact(own.normal.map(number::<S::Unit>));
                    [-x / z, -y / z, number::<S>(own.dist).into() / z + height]
                },
            )
        };
        let layers = (0..level.sector_count() as u32).map(|sector| {
            let slabs = raw::run(parts.slabs, parts.sectors[sector as usize].slabs).unwrap().iter();
            let slabs = slabs
                .filter(|slab| slab.stops(0))
                .map(|slab| slab.planes().map(|part| surface(slab.control.get(), part)));
            slabs.chain([[[0.0, 0.0, -1e9], surface(sector, 0)], [surface(sector, 1), [0.0, 0.0, 1e9]]]).collect()
        });
        let polyobjects = (0..level.polyobject_count() as u32).map(|index| {
            let pose = world.pose(index).unwrap();
            let ((sin, cos), [x, y]) = (pose.angle.into().to_radians().sin_cos(), exact(pose.origin));
            let place = |end: [raw::Word; 2]| {
                let [u, v] = exact(end.map(number::<S>));
                [x + u * cos - v * sin, y + u * sin + v * cos]
            };
            let lines = raw::run(parts.outlines, parts.polyobjects[index as usize].lines).unwrap().iter();
            (
                lines.map(|line| parts.lines[line.get() as usize].ends.map(place)).collect(),
                exact([pose.bottom, pose.top]),
            )
        });
        let lines = (0..level.line_count() as u32).filter_map(|line| level.line(line));
        Self {
            lines: lines.map(|line| (line.ends.map(exact), [line.front, line.back])).collect(),
            layers: layers.collect(),
            polyobjects: polyobjects.collect(),
        }
    }

    /// The sectors that hold a point, by the even-odd rule. In a sound map there is at most one.
    pub fn sectors_at(&self, point: Point) -> Vec<u32> {
        let mut inside = Vec::new();
        for (_, sectors) in self.lines.iter().filter(|(ends, _)| is_east_of(*ends, point)) {
            for &sector in sectors.iter().flatten() {
                match inside.iter().position(|&own| own == sector) {
                    Some(at) => _ = inside.swap_remove(at),
                    None => inside.push(sector),
                }
            }
        }
        inside
    }

    /// Whether a box, with every face moved out by `grown`, is in solid or outside the map. Touching is not.
    pub fn overlap<S: Scalar>(&self, size: Size<S>, origin: [S; 3], grown: f64) -> bool {
        let ([x, y, z], radius) = (exact(origin), (size.radius.into() + grown).max(0.0));
        let (feet, head) = (z - grown, z + size.height.into() + grown);
        let (low, high) = ([x - radius, y - radius], [x + radius, y + radius]);
        // The box is in a layer if, somewhere between two points, the top is above its feet and the underside below its head.
        let is_in = |sector: u32, [a, b]: [Point; 2]| {
            self.layers[sector as usize].iter().any(|&[bottom, top]| {
                let z = |[dx, dy, base]: Surface| [a, b].map(|[x, y]| dx * x + dy * y + base);
                positive_part([z(top).map(|z| z - feet), z(bottom).map(|z| head - z)]).is_some()
            })
        };
        let mut touches_lines = false;
        for (ends, sectors) in &self.lines {
            if let Some(part) = within(*ends, low, high) {
                touches_lines = true;
                if sectors.iter().any(|sector| sector.is_none_or(|sector| is_in(sector, part))) {
                    return true;
                }
            }
        }
        let corners = [low, [low[0], high[1]], high, [high[0], low[1]]];
        // A hair aside, in case the point is on a line.
        let sectors_near = |[u, v]: Point| self.sectors_at([u + (x - u) * 1e-7 + 1e-9, v + (y - v) * 1e-7 + 1e-11]);
        let middle = sectors_near([x, y]);
        let is_in_sector = |corner: Point| {
            let slopes = self.layers.iter().flatten().flatten().any(|surface| surface[..2] != [0.0; 2]);
            let sectors = if touches_lines && slopes { sectors_near(corner) } else { middle.clone() };
            sectors.iter().any(|&sector| is_in(sector, [corner; 2]))
        };
        let is_in_polyobject = |(outline, [bottom, top]): &(Vec<[Point; 2]>, [f64; 2])| {
            let encloses = outline.iter().filter(|&&ends| is_east_of(ends, [x, y])).count() % 2 == 1;
            feet < *top && head > *bottom && (encloses || outline.iter().any(|&ends| within(ends, low, high).is_some()))
        };
        middle.is_empty() || corners.into_iter().any(is_in_sector) || self.polyobjects.iter().any(is_in_polyobject)
    }
}

/// Whether a ray from a point towards +x meets a line.
fn is_east_of([a, b]: [Point; 2], [x, y]: Point) -> bool {
    (a[1] > y) != (b[1] > y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x
}

/// The part of 0 to 1 over which several linear functions, given by their values at both ends, are all positive.
fn positive_part<const N: usize>(functions: [[f64; 2]; N]) -> Option<[f64; 2]> {
    let (mut first, mut last) = (0f64, 1f64);
    for [from, to] in functions {
        match (from > 0.0, to > 0.0) {
            (false, false) => return None,
            (false, true) => first = first.max(from / (from - to)),
            (true, false) => last = last.min(from / (from - to)),
            (true, true) => {}
        }
    }
    (first < last).then_some([first, last])
}

/// The part of a line that is strictly inside a rectangle.
fn within(ends @ [a, b]: [Point; 2], low: Point, high: Point) -> Option<[Point; 2]> {
    if a[0].max(b[0]) <= low[0] || a[0].min(b[0]) >= high[0] {
        return None;
    }
    let (above, below) =
        (|axis: usize| ends.map(|end| end[axis] - low[axis]), |axis: usize| ends.map(|end| high[axis] - end[axis]));
    let part = positive_part([above(0), below(0), above(1), below(1)])?;
    Some(part.map(|t| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * t)))
}
