//! Writes a map's tables in the numbers of one backend.

use super::Map;
use super::polyobjects::Polyobject;
use super::records::Slope;
use crate::{Error, Warning};
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::sector::raw::{self, NONE, Parts, Word, word};
use hulltrace::sector::{Pose, Size, Thing};

/// The owned form of [`Parts`].
#[derive(Default)]
pub(crate) struct Tables {
    lines: Vec<raw::Line>,
    sectors: Vec<raw::Sector>,
    heights: Vec<[Word; 2]>,
    slopes: Vec<raw::Slope>,
    slabs: Vec<raw::Slab>,
    polyobjects: Vec<raw::Polyobject>,
    poses: Vec<raw::Pose>,
    outlines: Vec<Word>,
    specials: Vec<raw::Special>,
    actions: Vec<raw::Action>,
    grid: raw::Grid,
    cells: Vec<raw::Cell>,
    entries: Vec<raw::Entry>,
    nodes: Vec<raw::Node>,
}

macro_rules! with_tables {
    ($($table:ident),+) => {
        impl Tables {
            pub(crate) fn parts(&self) -> Parts<'_> {
                Parts { grid: self.grid, $($table: &self.$table),+ }
            }

            pub(crate) fn copy_of(parts: &Parts<'_>) -> Self {
                Self { grid: parts.grid, $($table: parts.$table.into()),+ }
            }

            pub(crate) fn bytes(&self) -> usize {
                0 $(+ size_of_val(&*self.$table))+
            }
        }
    };
}
with_tables!(
    lines,
    sectors,
    heights,
    slopes,
    slabs,
    polyobjects,
    poses,
    outlines,
    specials,
    actions,
    cells,
    entries,
    nodes
);

fn limit<S: Scalar>() -> f64 {
    f64::from(S::RANGE - 1)
}

/// The nearest length in range.
pub(super) fn length<S: Scalar>(value: f64) -> S {
    S::from_f64(value.clamp(-limit::<S>(), limit::<S>()) + 0.0).unwrap_or_default()
}

/// A component of a normal, and exactly the value that it then has.
fn unit<S: Scalar>(value: f64) -> (Word, f64) {
    let unit = S::unit_from_f64(value + 0.0).unwrap_or_default();
    (word(unit), unit.into())
}

fn run(first: usize, end: usize) -> [Word; 2] {
    [first, end - first].map(|number| Word::new(number as u32))
}

fn out_of_range<S: Scalar>(map: &Map, place: impl std::fmt::Display) -> Error {
    let advice = if S::NAME == f32::NAME { "" } else { "; use the f32 backend" };
    let cause = format!("it reaches beyond ±{}, the range of the {} backend{advice}", limit::<S>(), S::NAME);
    Error::too_large(format_args!("{}: {place}", map.name), cause)
}

pub(crate) fn tables<S: Scalar>(map: &Map, warnings: &mut Vec<Warning>) -> Result<Tables, Error> {
    let index = &map.index;
    let action = |&(action, values): &(raw::Action, [f64; 4])| raw::Action {
        values: values.map(|own| word(length::<S>(own))),
        ..action
    };
    let mut tables = Tables {
        specials: map.specials.records.clone(),
        actions: map.specials.actions.iter().map(action).collect(),
        grid: index.grid(),
        cells: index.cells.clone(),
        entries: index.entries.clone(),
        nodes: index.nodes.clone(),
        ..Tables::default()
    };
    let mut pivots = vec![DVec2::ZERO; map.records.lines.len()];
    for polyobject in &map.polyobjects {
        polyobject.lines.iter().for_each(|&line| pivots[line as usize] = polyobject.anchor);
        tables.add_polyobject::<S>(map, polyobject)?;
    }
    tables.lines =
        pivots.into_iter().enumerate().map(|(at, pivot)| line::<S>(map, at, pivot)).collect::<Result<_, _>>()?;
    tables.add_sectors::<S>(map)?;

    let is_too_far = |height: &f64| height.abs() > limit::<S>();
    if let Some(sector) = map.records.sectors.iter().position(|sector| sector.heights.iter().any(is_too_far)) {
        let oddity = format!("heights beyond ±{} are cut to that, the range of the {} backend", limit::<S>(), S::NAME);
        warnings.push(Warning::new(format_args!("{}: sector {sector}", map.name), oddity));
    }
    Ok(tables)
}

fn line<S: Scalar>(map: &Map, number: usize, pivot: DVec2) -> Result<raw::Line, Error> {
    let line = &map.records.lines[number];
    let [a, b] = map.records.ends(line).map(|end| end - pivot);
    if a.abs().max(b.abs()).max_element() > limit::<S>() {
        return Err(out_of_range::<S>(map, format_args!("line {number}")));
    }
    let [(x_word, x), (y_word, y)] = (a - b).perp().normalize_or_zero().to_array().map(unit::<S>);
    let is_detailed = |&sector: &u32| {
        !map.slabs[sector as usize].is_empty()
            || map.records.sectors[sector as usize].slopes.iter().any(Option::is_some)
    };
    let detail = if line.spaces().iter().flatten().any(is_detailed) { raw::Line::DETAILED } else { 0 };
    Ok(raw::Line {
        flags: Word::new(line.flags | detail),
        sectors: line.spaces().map(|sector| Word::new(sector.unwrap_or(NONE))),
        ends: [a, b].map(|end| end.to_array().map(|own| word(length::<S>(own)))),
        normal: [x_word, y_word],
        // Measured with the rounded normal, so that the plane passes through the line's middle.
        dist: word(S::from_f64(DVec2::new(x, y).dot(a.midpoint(b))).unwrap_or_default()),
        special: Word::new(map.specials.of_line[number].unwrap_or(NONE)),
    })
}

impl Tables {
    fn add_polyobject<S: Scalar>(&mut self, map: &Map, polyobject: &Polyobject) -> Result<(), Error> {
        let ends = polyobject.lines.iter().flat_map(|&line| map.records.ends(&map.records.lines[line as usize]));
        let radius = ends.map(|end| end.distance(polyobject.anchor)).fold(0.0, f64::max).ceil() + 1.0;
        if polyobject.start.abs().max_element() + radius + 2.0 > limit::<S>() {
            return Err(out_of_range::<S>(map, format_args!("polyobject {}", polyobject.number)));
        }
        let first = self.outlines.len();
        self.outlines.extend(polyobject.lines.iter().copied().map(Word::new));
        self.polyobjects.push(raw::Polyobject {
            lines: run(first, self.outlines.len()),
            radius: Word::new(radius as u32),
            closed: Word::new(polyobject.is_closed.into()),
            number: Word::from_signed(polyobject.number),
        });
        let pose = Pose::new(polyobject.start.to_array().map(length::<S>), S::default());
        let [bottom, top] = polyobject.bounds.map(|bound| bound.map(length));
        self.poses.push(pose.between(bottom.unwrap_or(pose.bottom), top.unwrap_or(pose.top)).record());
        Ok(())
    }

    fn add_sectors<S: Scalar>(&mut self, map: &Map) -> Result<(), Error> {
        let union = |[low, high]: [DVec2; 2], [a, b]: [DVec2; 2]| [low.min(a), high.max(b)];
        let mut own = vec![[DVec2::splat(1e6), DVec2::splat(-1e6)]; map.records.sectors.len()];
        for line in &map.records.lines {
            let [a, b] = map.records.ends(line);
            for &sector in line.spaces().iter().flatten() {
                own[sector as usize] = union(own[sector as usize], [a.min(b), a.max(b)]);
            }
        }
        let mut bounds = own.clone();
        for (sector, slabs) in map.slabs.iter().enumerate() {
            for control in slabs.iter().map(|slab| slab.control.get() as usize) {
                bounds[control] = union(bounds[control], own[sector]);
            }
        }

        for (number, (sector, [low, high])) in map.records.sectors.iter().zip(bounds).enumerate() {
            let heights = sector.heights.map(length::<S>);
            let mut slopes = [Word::new(NONE); 2];
            for (part, plane) in sector.slopes.iter().enumerate() {
                let Some(plane) = plane else { continue };
                slopes[part] = Word::new(self.slopes.len() as u32);
                let record = slope::<S>(plane, low.midpoint(high), heights[part].into());
                self.slopes
                    .push(record.ok_or_else(|| out_of_range::<S>(map, format_args!("slope of sector {number}")))?);
            }
            let first = self.slabs.len();
            self.slabs.extend(&map.slabs[number]);
            self.heights.push(heights.map(word));
            self.sectors.push(raw::Sector {
                slopes,
                slabs: run(first, self.slabs.len()),
                bounds: [low.floor(), high.ceil()].map(|corner| corner.as_ivec2().to_array().map(Word::from_signed)),
                tag: Word::from_signed(sector.tags.first().copied().unwrap_or(0)),
            });
        }
        Ok(())
    }
}

/// A plane, measured from a sector's `height`, that is exact over `middle`.
fn slope<S: Scalar>(slope: &Slope, middle: DVec2, height: f64) -> Option<raw::Slope> {
    let normal = (-slope.gradient).extend(1.0).normalize().to_array().map(unit::<S>);
    let point = middle.extend(slope.gradient.dot(middle) + slope.base - height);
    let dist = DVec3::from(normal.map(|(_, exact)| exact)).dot(point);
    let dist = S::from_f64(dist).filter(|_| dist.abs() < 2.0 * limit::<S>())?;
    Some(raw::Slope { normal: normal.map(|(word, _)| word), dist: word(dist) })
}

pub(crate) fn things<S: Scalar>(map: &Map) -> Vec<Thing<S>> {
    let solids = map.solids.iter();
    solids
        .map(|own| Thing::new(Size::new(length(own.radius), length(own.height)), own.feet.to_array().map(length)))
        .collect()
}
