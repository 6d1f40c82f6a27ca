//! The order in which queries test a map's brush entities. It decides ties, and so which seams hold.

use super::Brush;
use hulltrace::Scalar;
use hulltrace::hull::{Entity, Level};

/// An order of brush entities. The world always comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// By the number of the model.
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
            Self::Index => (brush.entity.model(), brush.spawned),
            Self::Server => (server_cell(&brush.entity, level), brush.spawned),
        });
    }
}

/// The place, in pre-order, of the first cell whose dividing plane the entity touches.
fn server_cell<S: Scalar, const DEPTH: usize>(entity: &Entity<S>, level: &Level<'_, S, DEPTH>) -> Option<u32> {
    let grown = |model, origin: [S; 3], by: f64| {
        let bounds = level.model_bounds(model)?;
        let corner = |corner: [S; 3], by: f64| [0, 1].map(|axis| corner[axis].into() + origin[axis].into() + by);
        Some((corner(bounds.min, -by), corner(bounds.max, by)))
    };
    let (mut low, mut high) = grown(0, [S::default(); 3], 1.0)?;
    let (min, max) = grown(entity.model()?, entity.origin(), 2.0)?;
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
