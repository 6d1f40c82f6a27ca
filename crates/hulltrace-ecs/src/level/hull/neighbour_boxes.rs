//! A quick test of whether a move comes near any of a mover's neighbours. Most moves do not.

use crate::bounds::{Bounds, MARGIN};
use crate::crowd::Near;
use glam::{DVec3, Vec4};
use hulltrace::Scalar;

/// How many boxes are tested at once. The last holds all further neighbours.
const LANES: usize = 4;

/// Covers the rounding of a sum in `f64`, in units.
const ROUNDING: f64 = 1.0 / 1024.0;

/// A body can stop a move that ends within [`MARGIN`] of it. Twice that also covers rounding in `f32`.
const LOOK_AHEAD: f32 = 2.0 * MARGIN as f32;

/// Boxes around the origins at which a mover would touch its neighbours, by axis and then by neighbour.
pub(super) struct NeighbourBoxes {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
}

impl NeighbourBoxes {
    /// For a mover whose box, about its origin, stays within `size`.
    #[inline]
    pub(super) fn new(near: &Near<'_>, size: &Bounds) -> Self {
        let mut boxes = Self { min: [[f32::INFINITY; LANES]; 3], max: [[f32::NEG_INFINITY; LANES]; 3] };
        for (number, (_, body)) in near.iter().enumerate() {
            // A slanted face can also stop a move that passes beside it.
            let slack = DVec3::splat(if body.prop.is_some() { MARGIN + ROUNDING } else { ROUNDING });
            let min = (body.bounds.min - size.max - slack).as_vec3();
            let max = (body.bounds.max - size.min + slack).as_vec3();
            let lane = number.min(LANES - 1);
            for axis in 0..3 {
                let (low, high) = (&mut boxes.min[axis][lane], &mut boxes.max[axis][lane]);
                *low = if min[axis] < *low { min[axis] } else { *low };
                *high = if max[axis] > *high { max[axis] } else { *high };
            }
        }
        boxes
    }

    /// False only if no neighbour stops or holds a move of the mover's origin from `start` to `end`.
    #[inline(always)]
    pub(super) fn may_meet<S: Scalar>(&self, start: [S; 3], end: [S; 3]) -> bool {
        let meets_on = |axis: usize| {
            let [from, to] = [start[axis], end[axis]].map(|coordinate| Vec4::splat(coordinate.into() as f32));
            let look_ahead = |is_heading: bool| Vec4::splat(f32::from(u8::from(is_heading)) * LOOK_AHEAD);
            let low = from.min(to - look_ahead(end[axis] < start[axis]));
            let high = from.max(to + look_ahead(end[axis] > start[axis]));
            low.cmple(self.max[axis].into()) & high.cmpge(self.min[axis].into())
        };
        (meets_on(0) & meets_on(1) & meets_on(2)).any()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounds::{narrow, widen};
    use crate::crowd::Body;
    use bevy_ecs::entity::Entity;
    use hulltrace::Fixed;

    /// Moves among up to seven boxes that nearly touch the mover. Returns how many are stopped, and how many ruled out.
    fn check<S: Scalar>() -> [usize; 2] {
        let mut random = fastrand::Rng::with_seed(1);
        let size = Bounds::POINT.grown(DVec3::new(16.0, 16.0, 36.0));
        let mut counts = [0; 2];
        for _ in 0..20_000 {
            let places = Vec::from_iter(0..random.u32(1..8));
            let mut any_of = |values: &[f64]| {
                DVec3::from([(); 3].map(|()| values[random.usize(..values.len())] * [-1.0, 1.0][random.usize(..2)]))
            };
            let start = narrow::<S>(any_of(&[0.1, 777.7, 16_000.3])).unwrap();
            let end = narrow::<S>(widen(start) + any_of(&[0.0, 0.0, 2e-5, 0.01, MARGIN, 3.0])).unwrap();
            let space = size.moved(widen(start));
            let bodies = Vec::from_iter(places.iter().map(|_| {
                let offset = any_of(&[0.0, 1.0, 1.0]) * (size.max * 2.0 + any_of(&[0.0, 0.01, MARGIN, 3.02]).abs());
                Body::new(Entity::PLACEHOLDER, (None, None), space.moved(offset))
            }));
            let near = Near { bodies: &bodies, places: &places };
            let is_stopped = near.sweep(&space, widen(end) - widen(start)).is_some();
            let may_meet = NeighbourBoxes::new(&near, &size).may_meet(start, end);
            assert!(may_meet || !is_stopped, "{start:?} {end:?} {bodies:?}");
            counts[0] += usize::from(is_stopped);
            counts[1] += usize::from(!may_meet);
        }
        counts
    }

    #[test]
    fn no_move_that_a_neighbour_stops_is_ruled_out() {
        for [stopped, ruled_out] in [check::<f32>(), check::<Fixed>()] {
            assert!(stopped > 2000 && ruled_out > 1000, "{stopped} {ruled_out}");
        }
    }
}
