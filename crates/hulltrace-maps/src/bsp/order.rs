//! The order in which queries test a map's brush entities. It decides ties, and so which seams hold.

use super::Brush;
use hulltrace::hull::{Entity, Level};
use hulltrace::{Aabb, Scalar};

/// An order of brush entities. The world always comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// By the number of the model, and then the boxes.
    #[default]
    Index,
    /// As a GoldSrc server lists them for a player's move: by the cell of its spatial tree that each
    /// sits in, and within a cell in the order of spawning.
    Server,
}

/// The server halves the world this many times.
const TREE_LEVELS: u32 = 4;

impl Order {
    pub(super) fn sort<S: Scalar, const DEPTH: usize>(self, brushes: &mut [Brush<S>], level: &Level<'_, S, DEPTH>) {
        brushes.sort_by_cached_key(|brush| match self {
            Self::Index => (brush.entity.model().or(Some(u32::MAX)), brush.spawned),
            Self::Server => (server_cell(&brush.entity, level), brush.spawned),
        });
    }
}

/// The place, in pre-order, of the first cell whose dividing plane the entity touches.
fn server_cell<S: Scalar, const DEPTH: usize>(entity: &Entity<S>, level: &Level<'_, S, DEPTH>) -> Option<u32> {
    let grown = |bounds: Aabb<S>, origin: [S; 3], by: f64| {
        let corner = |corner: [S; 3], by: f64| [0, 1].map(|axis| corner[axis].into() + origin[axis].into() + by);
        (corner(bounds.min, -by), corner(bounds.max, by))
    };
    let (mut low, mut high) = grown(level.model_bounds(0)?, [S::default(); 3], 1.0);
    let (min, max) = match entity.aabb() {
        Some(aabb) => grown(aabb, entity.origin(), 1.0),
        None if entity.angles() == [S::default(); 3] => {
            grown(level.model_bounds(entity.model()?)?, entity.origin(), 2.0)
        }
        None => {
            // The server puts a turned model in a cube that reaches as far as its furthest side.
            let Aabb { min, max } = level.model_bounds(entity.model()?)?;
            let reach = min.into_iter().chain(max).map(|side| side.into().abs()).fold(0.0, f64::max);
            grown(Aabb { min: [S::default(); 3], max: [S::default(); 3] }, entity.origin(), reach + 2.0)
        }
    };
    let mut place = 0;
    for depth in 0..TREE_LEVELS {
        let axis = usize::from(high[0] - low[0] <= high[1] - low[1]);
        let middle = low[axis].midpoint(high[axis]);
        if min[axis] > middle {
            (low[axis], place) = (middle, place + 1);
        } else if max[axis] < middle {
            // The low half follows this cell and all of the high half.
            (high[axis], place) = (middle, place + (1 << (TREE_LEVELS - depth)));
        } else {
            break;
        }
    }
    Some(place)
}
