//! Cuts a level into convex subsectors, and finds the borders between them.
//!
//! A map's own nodes may be missing, mix sectors or have been left out of a baked level, and they follow lines that
//! only change the light. So every level is partitioned afresh, along the lines that matter to a mover.

use crate::Error;
use glam::DVec2;

/// A point this close to a line is on it, in units.
const ON_LINE: f64 = 1.0 / 128.0;

/// A subsector that is wider than this is halved, so that every point has a node nearby.
pub(super) const MAX_WIDTH: f64 = 320.0;

/// The lines that are tried for each cut.
const TRIALS: usize = 9;

/// The most cuts in a level.
const MAX_CUTS: usize = 1 << 21;

/// A convex part of one sector, or of several that are alike.
pub(super) struct Subsector {
    /// Anticlockwise.
    pub(super) corners: Vec<DVec2>,
    pub(super) middle: DVec2,
    pub(super) sector: u32,
}

/// Where two subsectors meet.
pub(super) struct Border {
    pub(super) ends: [DVec2; 2],
    pub(super) subsectors: [u32; 2],
}

/// A corner of a region, and the cut along which its next side lies: twice its number, plus one on its right.
type Corner = (DVec2, Option<usize>);

#[derive(Clone, Copy)]
struct Cut {
    origin: DVec2,
    direction: DVec2,
}

/// A subsector's side, as a range along its cut.
struct Side {
    cut: usize,
    range: [f64; 2],
    subsector: u32,
}

impl Subsector {
    pub(super) fn holds(&self, point: DVec2) -> bool {
        sides(&self.corners).all(|(a, b)| (*b - *a).perp_dot(point - *a) >= 0.0)
    }
}

pub(super) fn partition(
    lines: Vec<[DVec2; 2]>,
    sector_at: impl Fn(DVec2) -> Option<u32>,
) -> Result<(Vec<Subsector>, Vec<Border>), Error> {
    let [low, high] = bounds(lines.iter().flatten().copied());
    let whole = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)].map(|corner| (corner, None));
    let mut subsectors = Vec::new();
    let mut cuts = Vec::new();
    let mut all_sides = Vec::new();
    let mut regions: Vec<(Vec<Corner>, _)> = if lines.is_empty() { Vec::new() } else { vec![(whole.into(), lines)] };
    while let Some((region, lines)) = regions.pop() {
        let cut = if let Some(cut) = best_cut(&lines) {
            cut
        } else {
            let corners: Vec<_> = region.iter().map(|&(corner, _)| corner).collect();
            let Some((middle, sector)) = centroid(&corners).and_then(|own| Some((own, sector_at(own)?))) else {
                continue;
            };
            let [low, high] = bounds(corners.iter().copied());
            let size = high - low;
            if size.max_element() <= MAX_WIDTH {
                for (&(from, cut), &(to, _)) in sides(&region) {
                    let Some((cut, Cut { origin, direction })) = cut.map(|cut| (cut, cuts[cut / 2])) else { continue };
                    let [a, b] = [from, to].map(|end| (end - origin).dot(direction));
                    all_sides.push(Side { cut, range: [a.min(b), a.max(b)], subsector: subsectors.len() as u32 });
                }
                subsectors.push(Subsector { corners, middle, sector });
                continue;
            }
            Cut { origin: ((low + high) / 2.0).round(), direction: if size.x > size.y { DVec2::Y } else { DVec2::X } }
        };
        if cuts.len() == MAX_CUTS {
            return Err(Error::too_large("navigation", format_args!("the level needs more than {MAX_CUTS} cuts")));
        }
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let depth = |point| sign * cut.left_of(point);
            let part = clip_region(&region, depth, 2 * cuts.len() + side);
            if part.len() >= 3 {
                regions.push((part, lines.iter().filter_map(|&line| clip_line(line, depth)).collect()));
            }
        }
        cuts.push(cut);
    }
    Ok((subsectors, borders(all_sides, &cuts)))
}

impl Cut {
    fn left_of(&self, point: DVec2) -> f64 {
        let distance = self.direction.perp_dot(point - self.origin);
        if distance.abs() <= ON_LINE { 0.0 } else { distance }
    }
}

/// Of a few lines, the one that splits fewest others and divides them most evenly. Long lines that run along an
/// axis leave the fewest slivers.
fn best_cut(lines: &[[DVec2; 2]]) -> Option<Cut> {
    let trials = lines.iter().step_by(lines.len().div_ceil(TRIALS).max(1)).map(|&[origin, end]| {
        let cut = Cut { origin, direction: (end - origin).normalize() };
        let mut splits = 0.0;
        let mut balance = 0.0;
        let mut along = 0.0;
        for &[a, b] in lines {
            let (from, to) = (cut.left_of(a), cut.left_of(b));
            if from * to < 0.0 {
                splits += 1.0;
            } else if from + to == 0.0 {
                along += a.distance(b);
            } else {
                balance += (from + to).signum();
            }
        }
        let slant = if cut.direction.x * cut.direction.y == 0.0 { 0.0 } else { 4.0 + lines.len() as f64 / 8.0 };
        (8.0 * splits + balance.abs() / 2.0 + slant - along / 32.0, cut)
    });
    trials.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cut)| cut)
}

/// The part of a line that has a positive depth, if it is more than a speck.
fn clip_line([a, b]: [DVec2; 2], depth: impl Fn(DVec2) -> f64) -> Option<[DVec2; 2]> {
    let (from, to) = (depth(a), depth(b));
    let crossing = || a.lerp(b, from / (from - to));
    let part = match (from, to) {
        _ if from <= 0.0 && to <= 0.0 => return None,
        (..0.0, _) => [crossing(), b],
        (_, ..0.0) => [a, crossing()],
        _ => [a, b],
    };
    (part[0].distance(part[1]) > ON_LINE).then_some(part)
}

fn clip_region(region: &[Corner], depth: impl Fn(DVec2) -> f64, cut: usize) -> Vec<Corner> {
    let mut part = Vec::with_capacity(region.len() + 1);
    for (&(a, along), &(b, _)) in sides(region) {
        let (from, to) = (depth(a), depth(b));
        if from >= 0.0 {
            part.push((a, if from == 0.0 && to < 0.0 { Some(cut) } else { along }));
        }
        if from * to < 0.0 {
            part.push((a.lerp(b, from / (from - to)), if from > 0.0 { Some(cut) } else { along }));
        }
    }
    part
}

/// Pairs the sides on the left of each cut with those on its right.
fn borders(mut sides: Vec<Side>, cuts: &[Cut]) -> Vec<Border> {
    sides.sort_by(|a, b| a.cut.cmp(&b.cut).then(a.range[0].total_cmp(&b.range[0])));
    let mut borders = Vec::new();
    for sides in sides.chunk_by(|a, b| a.cut / 2 == b.cut / 2) {
        let Cut { origin, direction } = cuts[sides[0].cut / 2];
        let (mut left, mut right) = sides.split_at(sides.partition_point(|side| side.cut % 2 == 0));
        while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
            let range = [a.range[0].max(b.range[0]), a.range[1].min(b.range[1])];
            if range[1] - range[0] > 8.0 * ON_LINE {
                let ends = range.map(|along| origin + direction * along);
                borders.push(Border { ends, subsectors: [a.subsector, b.subsector] });
            }
            (left, right) = if a.range[1] < b.range[1] { (left_rest, right) } else { (left, right_rest) };
        }
    }
    borders
}

fn sides<T>(corners: &[T]) -> impl Iterator<Item = (&T, &T)> {
    corners.iter().zip(corners.iter().cycle().skip(1))
}

pub(super) fn bounds(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    points.fold([DVec2::MAX, DVec2::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// `None` if the polygon has next to no area.
fn centroid(corners: &[DVec2]) -> Option<DVec2> {
    let first = *corners.first()?;
    let (area, moment) = sides(corners).fold((0.0, DVec2::ZERO), |(area, moment), (&a, &b)| {
        let part = (a - first).perp_dot(b - first);
        (area + part, moment + (first + a + b) * part)
    });
    (area > ON_LINE).then(|| moment / (3.0 * area))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsectors_tile_a_concave_room_and_every_inner_side_is_a_border() {
        let outline = [(0, 0), (900, 0), (900, 200), (250, 230), (200, 700), (0, 700)];
        let outline = outline.map(|(x, y)| DVec2::new(x.into(), y.into()));
        let lines: Vec<_> = sides(&outline).map(|(&a, &b)| [a, b]).collect();
        let is_crossed = |[a, b]: [DVec2; 2], at: DVec2| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        let sector_at = |at| (lines.iter().filter(|&&line| is_crossed(line, at)).count() % 2 == 1).then_some(0);
        let (subsectors, borders) = partition(lines.clone(), sector_at).unwrap();

        let area = |corners: &[DVec2]| sides(corners).map(|(a, b)| a.perp_dot(*b) / 2.0).sum::<f64>();
        let perimeter = |corners: &[DVec2]| sides(corners).map(|(a, b)| a.distance(*b)).sum::<f64>();
        assert!((subsectors.iter().map(|own| area(&own.corners)).sum::<f64>() - area(&outline)).abs() < 1e-6);
        let inner = subsectors.iter().map(|own| perimeter(&own.corners)).sum::<f64>() - perimeter(&outline);
        let shared: f64 = borders.iter().map(|border| border.ends[0].distance(border.ends[1])).sum();
        assert!((inner - 2.0 * shared).abs() < 1e-6 && subsectors.iter().all(|own| own.holds(own.middle)));
    }
}
