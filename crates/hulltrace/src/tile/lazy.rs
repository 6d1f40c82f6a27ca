//! Reading a tile's faces one at a time.

use super::face::{Side, Sides};
use super::world::byte;
use super::{Properties, World};

/// The faces of the tile in one cell. A sweep needs only one or two of most tiles, so each is read when it is asked for.
/// The GBA's kit reads all four at once instead, because one call takes less room.
#[derive(Clone, Copy)]
pub(super) struct LazySides<'w> {
    properties: &'w Properties<'w>,
    tile: u16,
    /// Only the kit uses this.
    all: Sides,
}

impl World<'_> {
    #[inline(always)]
    pub(super) fn lazy_sides_at(&self, column: i32, row: i32) -> LazySides<'_> {
        let properties = &self.level.properties;
        if cfg!(gba_tile_kit) {
            LazySides { properties, tile: 0, all: self.sides_at(column, row) }
        } else {
            LazySides { properties, tile: self.number(column, row), all: Sides::NONE }
        }
    }
}

impl LazySides<'_> {
    /// Whether it is plain at a glance that the tile has no face, as with most cells.
    #[inline(always)]
    pub(super) fn is_plainly_empty(self) -> bool {
        if cfg!(gba_tile_kit) { !self.all.has_face() } else { self.tile == 0 }
    }

    #[inline(always)]
    pub(super) fn all(self) -> Sides {
        if cfg!(gba_tile_kit) { self.all } else { self.properties.read_sides(self.tile) }
    }

    #[inline(always)]
    fn face(self, side: Side) -> u8 {
        if cfg!(gba_tile_kit) { self.all.face(side) } else { byte(self.properties.side(side), self.tile) }
    }

    /// The floor, or else the ceiling.
    #[inline(always)]
    pub(super) fn surface(self, down: bool) -> u8 {
        if down { self.face(Side::North) } else { self.face(Side::South) }
    }

    #[inline(always)]
    pub(super) fn has_wall(self) -> bool {
        if cfg!(gba_tile_kit) {
            self.all.has_wall()
        } else {
            self.tile != 0 && (self.face(Side::East) != 0 || self.face(Side::West) != 0)
        }
    }
}
