//! A coarse map of where a hull level has no trigger.
//!
//! After each frame the mechanisms would look up which triggers its player has entered, and nearly always find none.

use crate::bounds::{Bounds, widen};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Hull, Level};
use hulltrace::mechanism::Mechanisms;
use hulltrace::mechanism::raw::{NONE, Quantity};

/// Cells along each axis of the level. A column of them is one word.
const CELLS: usize = 64;

/// Covers the rounding of either backend, in units.
const SLACK: f64 = 1.0;

/// If the triggers cover more columns than this in all, no cell counts as clear.
const MAX_STEPS: usize = 1 << 24;

/// The cells of a level in which a player's origin is sure to be in no trigger, standing or crouched. By default there
/// are none.
#[derive(Default)]
pub(super) struct CoarseMap {
    corner: DVec3,
    /// Cells to a unit.
    scale: DVec3,
    /// A bit for each cell that is clear.
    columns: Vec<u64>,
}

impl CoarseMap {
    /// `None` if the triggers are too many or make no sense.
    pub(super) fn of_triggers<S: Scalar>(level: &Level<'_, S>, mechanisms: &Mechanisms<'_, S>) -> Option<Self> {
        let all = Bounds::of(level.model_bounds(0)?);
        let scale = CELLS as f64 / (all.max - all.min).max(DVec3::ONE);
        let mut map = Self { corner: all.min, scale, columns: vec![u64::MAX; CELLS * CELLS] };
        let player = Bounds::of(level.hull_box(Hull::Standing)).grown(DVec3::splat(SLACK));
        let mut steps = MAX_STEPS;
        for leaf in mechanisms.parts().triggers.iter().filter(|node| node.mechanism != NONE) {
            let [min, max] = leaf.bounds.map(|corner| widen(corner.map(Quantity::get::<S>)));
            let origins = Some(Bounds { min: min - player.max, max: max - player.min }).filter(Bounds::is_valid)?;
            steps = steps.checked_sub(map.mark(&origins))?;
        }
        Some(map)
    }

    /// Whether a player with its origin here is sure to be in no trigger.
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
