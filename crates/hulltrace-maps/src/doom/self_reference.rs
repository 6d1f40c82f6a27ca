//! Self-referencing sectors: those that are named on both sides of the lines around them.
//!
//! Doom draws no wall on such a line, so authors make invisible bridges and deep water with them. Inside the outline
//! its nodes still give that sector. Here the plane is cut into the faces that the lines enclose, and the outer side
//! of each such line is given the sector of the face that it looks into.

use super::Warnings;
use super::records::Records;
use crate::Error;
use glam::DVec2;
use rustc_hash::FxHashMap;

/// Lines are sorted into rows of this height, in units, to find the one that is next to an island.
const ROW: f64 = 256.0;

/// The most lines that are looked at for that.
const MAX_WORK: usize = 1 << 28;

/// A side of a line: twice the line's number, plus one for its back. It runs so that it faces its own right.
type Side = usize;

/// Sides that follow one another round a face.
struct Ring {
    sides: Vec<Side>,
    /// Whether the face is outside it. If not, it is the face's outline.
    is_island: bool,
}

/// What the sides around one face name, with their lengths.
#[derive(Default)]
struct Face {
    /// The sectors that ordinary lines name.
    named: FxHashMap<u32, f64>,
    /// The sectors that the self-referencing lines of its outline name.
    hinted: FxHashMap<u32, f64>,
    has_void: bool,
}

impl Face {
    /// The sector here, as seen from a line that names `own` on both sides.
    fn sector(&self, own: u32) -> Option<u32> {
        let lengths = if self.named.is_empty() && !self.has_void { &self.hinted } else { &self.named };
        let longest = lengths.iter().max_by(|a, b| a.1.total_cmp(b.1).then(b.0.cmp(a.0)));
        if self.named.contains_key(&own) { Some(own) } else { longest.map(|(&sector, _)| sector) }
    }
}

/// Sets the surroundings of each line that bounds a self-referencing sector.
pub(super) fn resolve(records: &mut Records, warnings: &mut Warnings) -> Result<(), Error> {
    let own_sector = |records: &Records, line: usize| {
        let line = &records.lines[line];
        line.sectors[0].filter(|_| line.sectors[0] == line.sectors[1] && !line.is_loose())
    };
    if (0..records.lines.len()).all(|line| own_sector(records, line).is_none()) {
        return Ok(());
    }
    let (rings, ring_of) = rings(records);
    let face_of = faces(records, &rings, &ring_of)?;
    let mut faces = Vec::from_iter(rings.iter().map(|_| Face::default()));
    for (ring, &face) in rings.iter().zip(&face_of) {
        for &side in &ring.sides {
            let [a, b] = ends(records, side);
            let face = &mut faces[face];
            match (records.lines[side / 2].sectors[side % 2], own_sector(records, side / 2)) {
                (None, _) => face.has_void = true,
                (Some(sector), None) => *face.named.entry(sector).or_default() += a.distance(b),
                (Some(sector), Some(_)) if !ring.is_island => *face.hinted.entry(sector).or_default() += a.distance(b),
                _ => {}
            }
        }
    }

    let mut known = FxHashMap::default();
    for line in 0..records.lines.len() {
        let Some(own) = own_sector(records, line) else { continue };
        let found = [2 * line, 2 * line + 1].map(|side| {
            let face = face_of[ring_of[side]];
            *known.entry((face, own)).or_insert_with(|| faces[face].sector(own))
        });
        match found {
            [Some(front), Some(back)] if front == own && back == own => {}
            [Some(front), Some(back)] if front == own || back == own => {
                records.lines[line].surroundings = Some([front, back]);
            }
            _ => {
                let oddity = format_args!(
                    "sector {own} is on both its sides but is not enclosed within the map there, so that sector's \
                     floor and ceiling are solid only along the line"
                );
                warnings.note_as("self-reference", format_args!("line {line}"), oddity);
            }
        }
    }
    Ok(())
}

fn ends(records: &Records, side: Side) -> [DVec2; 2] {
    let [a, b] = records.ends(&records.lines[side / 2]);
    if side.is_multiple_of(2) { [a, b] } else { [b, a] }
}

/// Every ring, and that of each side.
fn rings(records: &Records) -> (Vec<Ring>, Vec<usize>) {
    let merged = records.merged_vertices();
    let start = |side: Side| merged[records.lines[side / 2].vertices[side % 2] as usize];
    let sides = (0..2 * records.lines.len()).filter(|side| !records.lines[side / 2].is_loose());
    let mut leaving = Vec::from_iter(sides.map(|side| (start(side), bearing(ends(records, side)), side)));
    leaving.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));

    // A side that arrives at a vertex goes on by the sharpest turn to its right.
    let mut next = vec![0; 2 * records.lines.len()];
    for fan in leaving.chunk_by(|a, b| a.0 == b.0) {
        for (back, onward) in fan.iter().zip(fan.iter().cycle().skip(1)) {
            next[back.2 ^ 1] = onward.2;
        }
    }

    let mut rings = Vec::new();
    let mut ring_of = vec![usize::MAX; next.len()];
    for &(_, _, first) in &leaving {
        if ring_of[first] != usize::MAX {
            continue;
        }
        let sides =
            Vec::from_iter(std::iter::successors(Some(first), |&side| Some(next[side]).filter(|&own| own != first)));
        sides.iter().for_each(|&side| ring_of[side] = rings.len());
        let origin = ends(records, first)[0];
        let area: f64 =
            sides.iter().map(|&side| ends(records, side)).map(|[a, b]| (a - origin).perp_dot(b - origin)).sum();
        // An outline runs clockwise, so its area is negative. Lines that enclose nothing are an island too.
        rings.push(Ring { sides, is_island: area > -1e-3 });
    }
    (rings, ring_of)
}

/// A number that grows with a direction's angle from the east, anticlockwise. It needs no trigonometry.
fn bearing([from, to]: [DVec2; 2]) -> f64 {
    let direction = to - from;
    let east = direction.x / direction.abs().element_sum();
    if direction.y < 0.0 { 3.0 + east } else { 1.0 - east }
}

/// For each ring, the one that stands for its face: the outline, if the face has one.
fn faces(records: &Records, rings: &[Ring], ring_of: &[usize]) -> Result<Vec<usize>, Error> {
    let row = |y: f64| (y / ROW).floor() as i32;
    let mut work = 0;
    let mut spend = |lines: usize| {
        work += lines;
        let cause = "too many lines crowd its rows to find what lies around its self-referencing sectors";
        if work > MAX_WORK { Err(Error::too_large("map", cause)) } else { Ok(()) }
    };
    let mut rows = FxHashMap::<i32, Vec<u32>>::default();
    for (number, line) in (0..).zip(&records.lines).filter(|(_, line)| !line.is_loose()) {
        let [a, b] = records.ends(line);
        for row in row(a.y.min(b.y))..=row(a.y.max(b.y)) {
            // An entry is kept as well as looked at, so it counts for more.
            spend(32)?;
            rows.entry(row).or_default().push(number);
        }
    }

    let westmost =
        |ring: &Ring| ring.sides.iter().map(|&side| ends(records, side)[0]).min_by(|a, b| a.x.total_cmp(&b.x));
    let islands = rings.iter().enumerate().filter(|(_, ring)| ring.is_island);
    let mut islands = Vec::from_iter(islands.filter_map(|(number, ring)| Some((number, westmost(ring)?))));
    islands.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));

    // An island is in the face of the side that it sees due west. That side's ring reaches further, so it is done.
    let mut face_of = Vec::from_iter(0..rings.len());
    for (island, point) in islands {
        let lines = rows.get(&row(point.y)).map_or(&[][..], Vec::as_slice);
        spend(lines.len())?;
        let crossings = lines.iter().filter_map(|&line| {
            let [a, b] = records.ends(&records.lines[line as usize]);
            let side = 2 * line as usize + usize::from(a.y > b.y);
            let [low, high] = if a.y > b.y { [b, a] } else { [a, b] };
            let lean = (high.x - low.x) / (high.y - low.y);
            let x = low.x + lean * (point.y - low.y);
            (low.y <= point.y && point.y < high.y && x < point.x && ring_of[side] != island).then_some((x, lean, side))
        });
        if let Some((_, _, side)) = crossings.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))) {
            face_of[island] = face_of[ring_of[side]];
        }
    }
    Ok(face_of)
}
