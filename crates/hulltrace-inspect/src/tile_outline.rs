//! One tile as a figure: what it fills, and which of its faces can be met.

use glam::DVec2;
use hulltrace::tile::{Faces, PIXEL, World};

/// The `north` of Keen's floors that kill.
const DEADLY_FLOOR: u8 = 9;

/// Points are in tiles from the cell's top left corner, with y downwards.
pub(crate) struct Outline {
    /// Clockwise from the west end of the floor.
    pub(crate) corners: [DVec2; 4],
    /// Whether it is ground, and not a mere platform or pole.
    pub(crate) is_filled: bool,
    /// The north, east, south and west face, if the tile has it and no neighbour hides it. Each runs from the corner
    /// of its number to the next.
    pub(crate) shows: [bool; 4],
    pub(crate) is_pole: bool,
    pub(crate) is_deadly: bool,
}

impl Outline {
    pub(crate) fn of(world: &World<'_>, [column, row]: [i32; 2]) -> Self {
        let size = world.level().tile_size();
        let faces = world.faces([column, row]);
        let floor = ends(faces.north, size);
        let ceiling = ends(faces.south, size).map(|depth| 1.0 - depth);
        let corners = [[0.0, floor[0]], [1.0, floor[1]], [1.0, ceiling[1]], [0.0, ceiling[0]]].map(DVec2::from);
        let is_slope = |face: u8| face & 7 > 1;
        let sides = [(faces.north, [0, -1]), (faces.east, [1, 0]), (faces.south, [0, 1]), (faces.west, [-1, 0])];
        let shows = std::array::from_fn(|side| {
            let (face, [dx, dy]) = sides[side];
            let is_inner = !(dx == 0 && is_slope(face)) && covers(world.faces([column + dx, row + dy]), side);
            face != 0 && !is_inner && corners[side] != corners[(side + 1) % 4]
        });
        let is_filled = (faces.north != 0 && faces.south != 0)
            || faces.east | faces.west != 0
            || is_slope(faces.north)
            || is_slope(faces.south);
        let is_deadly = faces.misc & 127 == Faces::DEADLY || faces.north == DEADLY_FLOOR;
        Self { corners, is_filled, shows, is_pole: faces.is_pole(), is_deadly }
    }

    /// The number and the ends of each face that shows.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (usize, [DVec2; 2])> {
        (0..4).filter(|&side| self.shows[side]).map(|side| (side, [self.corners[side], self.corners[(side + 1) % 4]]))
    }
}

/// The depth of a floor or ceiling at the west and the east end, in tiles.
fn ends(face: u8, size: i32) -> [f64; 2] {
    let half_tiles = |x| (f64::from(Faces::depth(face, x, size)) / f64::from(size) * 2.0).round() / 2.0;
    if face == 0 { [0.0; 2] } else { [0, size - PIXEL].map(half_tiles) }
}

/// Whether a tile hides the side of its neighbour that points at it: 0 for a north side, and so on clockwise.
fn covers(tile: Faces, side: usize) -> bool {
    let [floor, ceiling] = [tile.north & 7, tile.south & 7];
    let is_full = floor == 1 && ceiling == 1 && tile.east != 0 && tile.west != 0;
    let fills_side = match side {
        0 => floor > 1,
        1 => [floor, ceiling].iter().any(|shape| matches!(shape, 2 | 4)),
        2 => ceiling > 1,
        _ => [floor, ceiling].iter().any(|shape| matches!(shape, 5 | 7)),
    };
    is_full || fills_side
}
