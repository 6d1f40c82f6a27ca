//! Coarse maps of where a hull level has no liquid, and of where it has no trigger.
//!
//! Every frame asks twice what its player's feet are in, and once which triggers it has entered. With a crowd spread
//! over a level those lookups miss the cache, and nearly all of them find nothing.

use crate::bounds::{Bounds, widen};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Hull, Level};
use hulltrace::mechanism::Mechanisms;
use hulltrace::mechanism::raw::{NONE, Quantity};

/// Cells along each axis of the level. A column of them is one word.
const CELLS: usize = 64;

/// Covers the rounding of either backend, in units.
const SLACK: f64 = 1.0;

/// With more nodes and columns to visit than this, nothing is known to be clear.
const MAX_STEPS: usize = 1 << 24;

/// The cells of a level that are sure to be clear of something. By default there are none.
#[derive(Default)]
pub(super) struct CoarseMap {
    corner: DVec3,
    /// Cells to a unit.
    scale: DVec3,
    /// A bit for each cell that is clear.
    columns: Vec<u64>,
}

impl CoarseMap {
    /// A level that is clear everywhere, and the space that it covers.
    fn all_clear<S: Scalar>(level: &Level<'_, S>) -> Option<(Self, Bounds)> {
        let all = Bounds::of(level.model_bounds(0)?);
        let scale = CELLS as f64 / (all.max - all.min).max(DVec3::ONE);
        let map = Self { corner: all.min, scale, columns: vec![u64::MAX; CELLS * CELLS] };
        Some((map, Bounds { min: all.min, max: all.min + CELLS as f64 / scale }))
    }

    /// Clear where a player with its origin there touches no trigger, standing or crouched.
    pub(super) fn of_triggers<S: Scalar>(level: &Level<'_, S>, mechanisms: &Mechanisms<'_, S>) -> Option<Self> {
        let (mut map, _) = Self::all_clear(level)?;
        let player = Bounds::of(level.hull_box(Hull::Standing)).grown(DVec3::splat(SLACK));
        let mut steps = MAX_STEPS;
        for leaf in mechanisms.parts().triggers.iter().filter(|node| node.mechanism != NONE) {
            let [min, max] = leaf.bounds.map(|corner| widen(corner.map(Quantity::get::<S>)));
            let origins = Some(Bounds { min: min - player.max, max: max - player.min }).filter(Bounds::is_valid)?;
            steps = steps.checked_sub(map.mark(&origins))?;
        }
        Some(map)
    }

    /// Clear where the world model is only solid or empty.
    pub(super) fn of_liquids<S: Scalar>(level: &Level<'_, S>) -> Option<Self> {
        let parts = level.parts();
        let (mut map, all) = Self::all_clear(level)?;
        let mut pending = vec![(parts.models.first()?.trees[0].root.signed(), all)];
        let mut steps = MAX_STEPS;
        while let Some((child, bounds)) = pending.pop() {
            steps = steps.checked_sub(1)?;
            if let Some(node) = usize::try_from(child).ok().and_then(|index| parts.nodes.get(index)) {
                let plane = node.plane::<S>();
                for (back, sign) in [(false, 1.0), (true, -1.0)] {
                    let side = in_front(bounds, widen(plane.normal) * sign, plane.dist.into() * sign - SLACK);
                    pending.extend(side.is_valid().then_some((node.child(back), side)));
                }
            } else if child != Contents::EMPTY.code() && child != Contents::SOLID.code() {
                steps = steps.checked_sub(map.mark(&bounds))?;
            }
        }
        Some(map)
    }

    #[inline]
    pub(super) fn is_clear(&self, point: DVec3) -> bool {
        let at = (point - self.corner) * self.scale;
        let column = || self.columns.get((at.y as i32 * CELLS as i32 + at.x as i32) as usize);
        (at.cmpge(DVec3::ZERO) & at.cmplt(DVec3::splat(CELLS as f64))).all()
            && column().is_some_and(|column| column >> at.z as i32 & 1 != 0)
    }

    /// Notes that a box is not clear, and returns the number of its columns.
    fn mark(&mut self, bounds: &Bounds) -> usize {
        let cell =
            |point: DVec3| ((point - self.corner) * self.scale).to_array().map(|at| (at as usize).min(CELLS - 1));
        let low = cell(bounds.min);
        let high = cell(bounds.max);
        let cells = (u64::MAX << low[2]) & (u64::MAX >> (CELLS - 1 - high[2]));
        for row in low[1]..=high[1] {
            self.columns[row * CELLS..][low[0]..=high[0]].iter_mut().for_each(|column| *column &= !cells);
        }
        (high[0] + 1 - low[0]) * (high[1] + 1 - low[1])
    }
}

/// A box around the points of `bounds` with `point · normal >= dist`.
fn in_front(mut bounds: Bounds, normal: DVec3, dist: f64) -> Bounds {
    let furthest = DVec3::select(normal.cmpgt(DVec3::ZERO), bounds.max, bounds.min);
    let spare = furthest.dot(normal) - dist;
    for axis in (0..3).filter(|&axis| normal[axis] != 0.0) {
        let limit = furthest[axis] - spare / normal[axis];
        if normal[axis] > 0.0 {
            bounds.min[axis] = bounds.min[axis].max(limit);
        } else {
            bounds.max[axis] = bounds.max[axis].min(limit);
        }
    }
    bounds
}

#[cfg(test)]
mod tests {
    use super::*;
    use hulltrace::hull::World;
    use hulltrace_maps::HullLevel;
    use hulltrace_maps::bsp::Bsp;
    use hulltrace_tests::data;

    /// Returns how many of some random points are in liquid, and how many are known to be dry.
    fn check(file: &[u8]) -> [usize; 2] {
        let level = HullLevel::<f32>::with_budget(&Bsp::parse(file).unwrap(), 0).unwrap();
        let map = CoarseMap::of_liquids(level.view()).unwrap();
        let all = level.view().model_bounds(0).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut counts = [0; 2];
        for _ in 0..200_000 {
            let point = [0, 1, 2].map(|axis| all.min[axis] + random.f32() * (all.max[axis] - all.min[axis]));
            let is_wet =
                ![Contents::EMPTY, Contents::SOLID].contains(&World::new(level.view()).contents(point).unwrap());
            assert!(!(is_wet && map.is_clear(widen(point))), "{point:?}");
            counts = [counts[0] + usize::from(is_wet), counts[1] + usize::from(map.is_clear(widen(point)))];
        }
        counts
    }

    #[test]
    fn no_liquid_is_taken_for_dry() {
        let [wet, dry] = check(hulltrace_maps::builtin::COURSE);
        assert!(wet > 100 && dry > 180_000, "{wet} {dry}");
    }

    #[test]
    #[ignore = "needs the corpus"]
    fn nor_is_any_in_a_real_map() {
        assert!(data::REAL_MAPS.map(|name| check(&data::real_map(name))[0]).iter().sum::<usize>() > 1000);
    }
}
