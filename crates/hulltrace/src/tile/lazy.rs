//! Reading a tile's faces one at a time.

use super::World;
use super::face::{Side, Sides};
use super::world::byte;

/// The faces of one tile. A sweep needs only one or two of most tiles, so this is the tile's number, and each face is read
/// when it is asked for. In the GBA's kit it is all four faces instead, because one call to read them takes less room.
#[derive(Clone, Copy)]
pub(super) struct LazySides(u32);

impl World<'_> {
    /// The faces of the tile now in a cell.
    #[inline(always)]
    pub(super) fn lazy_sides_at(&self, column: i32, row: i32) -> LazySides {
        LazySides(if cfg!(gba_tile_kit) { self.sides_at(column, row).0 } else { self.number(column, row).into() })
    }

    /// The faces of the tile with this number.
    #[inline(always)]
    pub(super) fn lazy_sides(&self, tile: u16) -> LazySides {
        LazySides(if cfg!(gba_tile_kit) { self.level.properties.sides(tile).0 } else { tile.into() })
    }
}

impl LazySides {
    /// Whether it is plain at a glance that the tile has no face, as with most cells.
    #[inline(always)]
    pub(super) fn is_plainly_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn all(self, world: &World<'_>) -> Sides {
        if cfg!(gba_tile_kit) { Sides(self.0) } else { world.level.properties.read_sides(self.0 as u16) }
    }

    #[inline(always)]
    pub(super) fn face(self, world: &World<'_>, side: Side) -> u8 {
        if cfg!(gba_tile_kit) {
            Sides(self.0).face(side)
        } else {
            byte(world.level.properties.side(side), self.0 as u16)
        }
    }

    /// The floor, or else the ceiling.
    #[inline(always)]
    pub(super) fn surface(self, world: &World<'_>, down: bool) -> u8 {
        self.face(world, if down { Side::North } else { Side::South })
    }

    /// The wall that stops a move east, or else one west.
    #[inline(always)]
    pub(super) fn wall(self, world: &World<'_>, east: bool) -> u8 {
        self.face(world, if east { Side::West } else { Side::East })
    }

    #[inline(always)]
    pub(super) fn has_wall(self, world: &World<'_>) -> bool {
        if cfg!(gba_tile_kit) {
            return Sides(self.0).has_wall();
        }
        !self.is_plainly_empty() && (self.wall(world, false) != 0 || self.wall(world, true) != 0)
    }
}
