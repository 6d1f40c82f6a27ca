//! The definitions that tilt floors and ceilings.

use super::Warnings;
use super::index::Index;
use super::records::{Line, MAX_COORDINATE, Records, Slope, Tags, Thing, key};
use crate::Error;
use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

/// The greatest rise for each unit along the ground.
const STEEPEST: f64 = 1024.0;

/// The most lines that all the definitions together may look at.
const MAX_WORK: usize = 1 << 27;

struct Tilter<'a> {
    records: &'a mut Records,
    index: &'a Index,
    tags: &'a Tags,
    warnings: &'a mut Warnings,
    /// The lines of each sector.
    outlines: Vec<Vec<usize>>,
    work: usize,
}

/// Applies every definition, each kind over those before it.
pub(super) fn apply(records: &mut Records, index: &Index, tags: &Tags, warnings: &mut Warnings) -> Result<(), Error> {
    let is_defined = records.thing_args
        || records.lines.iter().any(|line| alignment(line, false) != [0; 2])
        || records.sectors.iter().any(|sector| sector.slopes.iter().any(Option::is_some))
        || records.vertices.iter().any(|vertex| vertex.heights != [None; 2]);
    if !is_defined {
        return Ok(());
    }
    let mut outlines = vec![Vec::new(); records.sectors.len()];
    for (number, &Line { sectors: [front, back], .. }) in records.lines.iter().enumerate() {
        for sector in [front, back.filter(|_| back != front)].into_iter().flatten() {
            outlines[sector as usize].push(number);
        }
    }
    let mut tilter = Tilter { records, index, tags, warnings, outlines, work: 0 };
    for sector in 0..tilter.records.sectors.len() as u32 {
        for part in 0..2 {
            if let Some(slope) = tilter.records.sectors[sector as usize].slopes[part].take() {
                tilter.set(sector, part, slope);
            }
        }
    }
    tilter.align_to_lines()?;
    let things = if tilter.records.thing_args { tilter.records.things.clone() } else { Vec::new() };
    tilter.tilt_by_things(&things)?;
    tilter.raise_vertices(&things);
    for thing in things.iter().filter(|thing| matches!(thing.kind, 9510 | 9511)) {
        tilter.copy(index.sector_at(tilter.records, thing.at), (thing.kind - 9510) as usize, thing.args[0]);
    }

    tilter.copy_across_lines();

    // A plane that turned out level is just a height.
    for sector in &mut records.sectors {
        for (slope, height) in sector.slopes.iter_mut().zip(&mut sector.heights) {
            if let Some(level) = slope.take_if(|slope| slope.gradient.abs().max_element() < 1e-9) {
                *height = level.base.clamp(-MAX_COORDINATE, MAX_COORDINATE);
            }
        }
    }
    Ok(())
}

/// For the floor and the ceiling: 1 if a line tilts its front sector, 2 if its back.
pub(super) fn alignment(line: &Line, hexen_specials: bool) -> [i32; 2] {
    let [floor, ceiling, ..] = line.args;
    match (hexen_specials, line.special) {
        (true, 181) => [floor & 3, if ceiling & 3 == 0 { floor >> 2 & 3 } else { ceiling & 3 }],
        // ZDoom's numbers for aligning planes in Doom's format.
        (false, number @ 340..=347) => {
            [[1, 0], [0, 1], [1, 1], [2, 0], [0, 2], [2, 2], [2, 1], [1, 2]][number as usize - 340]
        }
        _ => [0; 2],
    }
}

fn facing(normal: DVec3, point: DVec3) -> Slope {
    let gradient = normal.truncate() / -normal.z;
    Slope { gradient, base: point.z - gradient.dot(point.truncate()) }
}

fn through([a, b, c]: [DVec3; 3]) -> Slope {
    facing((b - a).cross(c - a), a)
}

impl Tilter<'_> {
    fn set(&mut self, sector: u32, part: usize, slope: Slope) {
        if slope.gradient.length() <= STEEPEST && slope.base.abs() <= STEEPEST * 4.0 * MAX_COORDINATE {
            self.records.sectors[sector as usize].slopes[part] = Some(slope);
        } else {
            self.warnings.note(format_args!("sector {sector}"), "a slope is upright or undefined, and is ignored");
        }
    }

    fn spend(&mut self, lines: usize) -> Result<(), Error> {
        self.work += lines;
        if self.work > MAX_WORK {
            return Err(Error::too_large(
                "slopes",
                format_args!("they involve more lines than the limit of {MAX_WORK}"),
            ));
        }
        Ok(())
    }

    fn ends(&self, line: usize) -> [DVec2; 2] {
        self.records.ends(&self.records.lines[line])
    }

    /// The plane meets the neighbour's height at the line, and keeps its own at the farthest vertex.
    fn align_to_lines(&mut self) -> Result<(), Error> {
        for number in 0..self.records.lines.len() {
            let line = &self.records.lines[number];
            let sides = alignment(line, self.records.hexen_specials);
            let [a, b] = self.ends(number);
            let [Some(front), Some(back)] = line.sectors else { continue };
            for (part, side) in sides.into_iter().enumerate().filter(|(_, side)| matches!(side, 1 | 2)) {
                let (own, other) = if side == 1 { (front, back) } else { (back, front) };
                self.spend(self.outlines[own as usize].len())?;
                let distance = |point: DVec2| (b - a).perp_dot(point - a).abs();
                let corners = self.outlines[own as usize].iter().flat_map(|&line| self.ends(line));
                let far = corners.fold(a, |far, corner| if distance(corner) > distance(far) { corner } else { far });
                let [height, edge] = [own, other].map(|sector| self.records.sectors[sector as usize].heights[part]);
                self.set(own, part, through([a.extend(edge), b.extend(edge), far.extend(height)]));
            }
        }
        Ok(())
    }

    fn tilt_by_things(&mut self, things: &[Thing]) -> Result<(), Error> {
        let mut named = FxHashMap::<i32, Vec<usize>>::default();
        for (number, line) in self.records.lines.iter().enumerate() {
            line.ids.iter().for_each(|&id| named.entry(id).or_default().push(number));
        }
        for thing in things.iter().filter(|thing| matches!(thing.kind, 1500 | 1501 | 9500..=9503)) {
            let Some(sector) = self.index.sector_at(self.records, thing.at) else {
                let place = format_args!("thing at ({}, {})", thing.at.x, thing.at.y);
                self.warnings.note(place, "it defines a slope but is outside the map");
                continue;
            };
            let part = thing.kind as usize % 2;
            let own = &self.records.sectors[sector as usize];
            let point = thing.at.extend(own.height_at(part, thing.at) + thing.height);
            let level = own.heights[part];
            match thing.kind {
                1500 | 1501 => {
                    self.spend(self.outlines[sector as usize].len())?;
                    let mut lines = self.outlines[sector as usize].iter().copied();
                    if let Some(line) = lines.find(|&line| self.records.lines[line].args[0] == thing.id) {
                        let [a, b] = self.ends(line).map(|end| end.extend(level));
                        self.set(sector, part, through([a, b, thing.at.extend(thing.height)]));
                    }
                }
                9500 | 9501 => {
                    for &line in named.get(&thing.args[0]).into_iter().flatten() {
                        self.spend(1)?;
                        self.hinge(line, part, point);
                    }
                }
                _ => {
                    // The platform's trigonometry could make one map bake to different bytes.
                    let turn = |degrees: i32| DVec2::from(super::records::cos_sin(degrees));
                    let lift = turn(thing.args[0].clamp(1, 179));
                    self.set(sector, part, facing((turn(thing.angle) * lift.x).extend(lift.y), point));
                }
            }
        }
        Ok(())
    }

    /// Tilts the sector on a point's side of a line, about that line, to pass through the point.
    fn hinge(&mut self, line: usize, part: usize, point: DVec3) {
        let [a, b] = self.ends(line);
        let side = usize::from((b - a).perp_dot(point.truncate() - a) > 0.0);
        if let Some(sector) = self.records.lines[line].sectors[side] {
            let [a, b] = [a, b].map(|end| end.extend(self.records.sectors[sector as usize].height_at(part, end)));
            self.set(sector, part, through([a, b, point]));
        }
    }

    fn raise_vertices(&mut self, things: &[Thing]) {
        let marks = things.iter().filter(|thing| matches!(thing.kind, 1504 | 1505));
        let marks: FxHashMap<_, _> = marks.map(|own| ((key(own.at), own.kind as usize % 2), own.height)).collect();
        for sector in 0..self.outlines.len() {
            let &[first, second, _] = self.outlines[sector].as_slice() else { continue };
            let vertices =
                |line: usize| self.records.lines[line].vertices.map(|own| self.records.vertices[own as usize]);
            let [a, b] = vertices(first);
            let Some(c) = vertices(second).into_iter().find(|c| c.at != a.at && c.at != b.at) else { continue };
            for part in 0..2 {
                let heights = [a, b, c].map(|own| own.heights[part].or(marks.get(&(key(own.at), part)).copied()));
                if heights != [None; 3] {
                    let level = self.records.sectors[sector].heights[part];
                    let corners = [0, 1, 2].map(|own| [a, b, c][own].at.extend(heights[own].unwrap_or(level)));
                    self.set(sector as u32, part, through(corners));
                }
            }
        }
    }

    /// Gives a sector the plane of the first sector that has a tag.
    fn copy(&mut self, sector: Option<u32>, part: usize, tag: i32) {
        self.copy_from(sector, part, self.tags.sectors(tag).first().copied());
    }

    fn copy_from(&mut self, sector: Option<u32>, part: usize, source: Option<u32>) {
        if let (Some(sector), Some(source)) = (sector, source) {
            let source = &self.records.sectors[source as usize];
            let level = Slope { gradient: DVec2::ZERO, base: source.heights[part] };
            self.set(sector, part, source.slopes[part].unwrap_or(level));
        }
    }

    fn copy_across_lines(&mut self) {
        for number in 0..self.records.lines.len() {
            let Line { special, args, sectors, .. } = self.records.lines[number];
            if special != 118 || !self.records.hexen_specials {
                continue;
            }
            (0..4).for_each(|arg| self.copy(sectors[arg / 2], arg % 2, args[arg]));
            // The last argument shares planes between the two sides: two bits for the floor, two for the ceiling.
            for part in 0..2 {
                match args[4] >> (2 * part) & 3 {
                    1 => self.copy_from(sectors[1], part, sectors[0]),
                    2 => self.copy_from(sectors[0], part, sectors[1]),
                    _ => {}
                }
            }
        }
    }
}
