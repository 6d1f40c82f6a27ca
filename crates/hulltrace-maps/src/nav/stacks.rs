//! Orders each sector's 3D floors by height, so that a walk on one storey of a tower costs nothing for the others.

use super::machinery::Machinery;
use crate::Error;
use hulltrace::Scalar;
use hulltrace::sector::Level;
use hulltrace::sector::raw::{NONE, Parts, Sector, Slab, SlabBounds, Word, number, run};

/// A level's tables of sectors and 3D floors, with each sector's in order from the lowest.
pub(super) struct Stacks {
    sectors: Vec<Sector>,
    slabs: Vec<Slab>,
}

impl Stacks {
    pub(super) fn new<S: Scalar>(level: &Level<'_, S>) -> Self {
        let parts = level.parts();
        let top = |slab: &Slab| super::real(number::<S>(parts.heights[slab.control.get() as usize][slab.planes()[1]]));
        let mut sectors = parts.sectors.to_vec();
        let mut slabs = Vec::new();
        for sector in &mut sectors {
            let first = slabs.len();
            slabs.extend_from_slice(run(parts.slabs, sector.slabs).unwrap_or_default());
            slabs[first..].sort_by(|a, b| top(a).total_cmp(&top(b)));
            sector.slabs[0] = Word::new(first as u32);
        }
        Self { sectors, slabs }
    }

    /// The same level, with these tables.
    pub(super) fn level<'a, S: Scalar>(&'a self, level: &Level<'a, S>) -> Result<Level<'a, S>, Error> {
        let parts = Parts { sectors: &self.sectors, slabs: &self.slabs, ..*level.parts() };
        Level::from_parts(parts).map_err(|cause| Error::damaged("level", cause))
    }
}

/// The bounds of each 3D floor of a level from [`Stacks::level`], at any height where it can come to rest.
pub(super) fn slab_bounds<S: Scalar>(parts: &Parts<'_>, machinery: &Machinery<'_, S>) -> Vec<SlabBounds> {
    let own_bounds = |slab: &Slab| {
        let control = slab.control.get();
        if parts.sectors[control as usize].slopes.iter().any(|slope| slope.get() != NONE) {
            return SlabBounds { lowest: i32::MIN, highest: i32::MAX };
        }
        let stops = || machinery.stops(2 * control).chain(machinery.stops(2 * control + 1));
        let lowest = stops().fold(f64::MAX, f64::min).floor() as i32;
        let highest = stops().fold(f64::MIN, f64::max).ceil() as i32;
        SlabBounds { lowest, highest }
    };
    let mut bounds: Vec<_> = parts.slabs.iter().map(own_bounds).collect();
    for sector in parts.sectors {
        let [first, count] = sector.slabs.map(|word| word.get() as usize);
        let stack = &mut bounds[first..first + count];
        for index in 1..count {
            stack[index].highest = stack[index].highest.max(stack[index - 1].highest);
        }
        for index in (1..count).rev() {
            stack[index - 1].lowest = stack[index - 1].lowest.min(stack[index].lowest);
        }
    }
    bounds
}
