//! The checked view of a grid of tiles.

use super::face::{Side, Sides, is_slope};
use super::world::byte;
use super::{Faces, PIXEL, Rect};
use core::ops::RangeInclusive;

/// The most columns or rows in a level, and the furthest that its first cell may be from cell 0, 0.
pub const MAX_SIDE: usize = 1 << 14;

/// The most cells in a level.
pub const MAX_CELLS: usize = 1 << 24;

/// The sizes that a square tile may have, in pixels.
pub const TILE_PIXELS: RangeInclusive<u32> = 8..=128;

/// The bytes of every tile, indexed by tile number; [`Faces`] says what they mean. All five slices have one
/// length, of at most 65,535, and tile 0 has no faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties<'a> {
    /// Each tile's floor.
    pub north: &'a [u8],
    /// Each tile's right side, a wall that pushes east.
    pub east: &'a [u8],
    /// Each tile's ceiling.
    pub south: &'a [u8],
    /// Each tile's left side, a wall that pushes west.
    pub west: &'a [u8],
    /// Each tile's byte for the game, which also marks poles.
    pub misc: &'a [u8],
}

impl Properties<'_> {
    /// The bytes of one tile, if there is such a tile.
    #[inline]
    pub fn get(&self, tile: u16) -> Option<Faces> {
        let byte = |slice: &[u8]| slice.get(usize::from(tile)).copied();
        let north = byte(self.north)?;
        let east = byte(self.east)?;
        let south = byte(self.south)?;
        let west = byte(self.west)?;
        Some(Faces { north, east, south, west, misc: byte(self.misc)? })
    }

    /// One face of every tile.
    #[inline(always)]
    pub(super) fn side(&self, side: Side) -> &[u8] {
        match side {
            Side::North => self.north,
            Side::East => self.east,
            Side::South => self.south,
            Side::West => self.west,
        }
    }

    /// The four faces of a tile. One that is out of range is solid.
    #[inline(never)]
    pub(super) fn sides(&self, tile: u16) -> Sides {
        self.read_sides(tile)
    }

    /// [`Properties::sides`] without the call.
    #[inline(always)]
    pub(super) fn read_sides(&self, tile: u16) -> Sides {
        Sides::new([byte(self.north, tile), byte(self.east, tile), byte(self.south, tile), byte(self.west, tile)])
    }
}

/// Why a grid cannot be queried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LevelError {
    /// The cells do not fill whole rows, or there are none.
    #[error("the cells do not fill one or more whole rows")]
    Ragged,
    /// The level is past [`MAX_SIDE`] or [`MAX_CELLS`].
    #[error("the level is past the limit of {MAX_SIDE} tiles a side or {MAX_CELLS} in all")]
    TooLarge,
    /// The tiles have this size in pixels, which is not among [`TILE_PIXELS`].
    #[error("tiles of {0} pixels are not supported; they may have 8 to 128")]
    TileSize(u32),
    /// The slices of the [`Properties`] are empty, too long or of different lengths, or tile 0 has a face.
    #[error("the five property slices must have one length, from 1 to 65535, and tile 0 must have no faces")]
    Properties,
    /// A cell holds a tile that has no properties.
    #[error("column {column}, row {row}: tile number {tile} is out of range")]
    BadTile {
        /// The cell's column, counted from the level's first.
        column: usize,
        /// The cell's row, counted from the level's first.
        row: usize,
        /// The tile number in the cell.
        tile: u16,
    },
}

/// A grid of tile numbers and their properties, checked and borrowed. Query it through a [`World`](super::World).
///
/// Cell `[column, row]` has its top left corner at `[column, row]` times [`Level::tile_size`].
#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    pub(super) cells: &'a [u16],
    pub(super) properties: Properties<'a>,
    pub(super) width: u32,
    pub(super) height: u32,
    /// Of a tile, in units.
    pub(super) size: i32,
    /// The logarithm of `size`, or 0 if that is not a power of two.
    pub(super) shift: u32,
    /// The top left corner, in units.
    pub(super) corner: [i32; 2],
    /// Whether the cells are little-endian whatever the machine, as baked ones are.
    little_endian: bool,
    /// Whether every tile that has any face has a floor, as is usual outside Keen's own levels.
    pub(super) floors_tell_all: bool,
    /// Whether any tile has a sloped floor or ceiling.
    pub(super) has_slopes: bool,
    /// Whether any has a sloped ceiling.
    pub(super) has_sloped_ceilings: bool,
}

impl<'a> Level<'a> {
    /// Checks `cells`, which are tile numbers in rows of `width` from the top. This reads them all, so keep the
    /// result.
    pub fn new(
        cells: &'a [u16],
        width: usize,
        tile_pixels: u32,
        properties: Properties<'a>,
    ) -> Result<Self, LevelError> {
        let level = Self::laid_out(cells, width, tile_pixels, properties, false)?;
        level.check_tiles()?;
        Ok(level)
    }

    /// Checks all but the numbers in the cells.
    #[inline(always)]
    pub(crate) fn laid_out(
        cells: &'a [u16],
        width: usize,
        tile_pixels: u32,
        properties: Properties<'a>,
        little_endian: bool,
    ) -> Result<Self, LevelError> {
        if width == 0 || cells.is_empty() || !cells.len().is_multiple_of(width) {
            return Err(LevelError::Ragged);
        }
        let height = cells.len() / width;
        if width.max(height) > MAX_SIDE || cells.len() > MAX_CELLS {
            return Err(LevelError::TooLarge);
        }
        if !TILE_PIXELS.contains(&tile_pixels) {
            return Err(LevelError::TileSize(tile_pixels));
        }
        let Properties { north, east, south, west, misc } = properties;
        let count = north.len();
        let same_length = east.len() == count && south.len() == count && west.len() == count && misc.len() == count;
        if !same_length || count > usize::from(u16::MAX) || properties.sides(0).has_face() {
            return Err(LevelError::Properties);
        }
        let size = tile_pixels as i32 * PIXEL;
        let shift = (0..12).find(|&shift| size == 1 << shift).unwrap_or(0);
        let mut level = Self {
            cells,
            properties,
            width: width as u32,
            height: height as u32,
            size,
            shift,
            corner: [0; 2],
            little_endian,
            floors_tell_all: true,
            has_slopes: false,
            has_sloped_ceilings: false,
        };
        for tile in 0..count as u16 {
            let sides = properties.sides(tile);
            level.floors_tell_all &= sides.surface(true) != 0 || !sides.has_face();
            level.has_sloped_ceilings |= is_slope(sides.surface(false));
            level.has_slopes |= is_slope(sides.surface(true)) || level.has_sloped_ceilings;
        }
        Ok(level)
    }

    /// Checks the numbers in the cells.
    pub(crate) fn check_tiles(&self) -> Result<(), LevelError> {
        let width = self.width().max(1);
        match self.tiles().enumerate().find(|&(_, tile)| usize::from(tile) >= self.properties.north.len()) {
            Some((index, tile)) => Err(LevelError::BadTile { column: index % width, row: index / width, tile }),
            None => Ok(()),
        }
    }

    /// The same level with its first cell at `[column, row]` instead of 0, 0, as in an editor's infinite map.
    pub fn with_first_cell(mut self, cell: [i32; 2]) -> Result<Self, LevelError> {
        self.set_first_cell(cell)?;
        Ok(self)
    }

    pub(crate) fn set_first_cell(&mut self, [column, row]: [i32; 2]) -> Result<(), LevelError> {
        if column.unsigned_abs().max(row.unsigned_abs()) as usize > MAX_SIDE {
            return Err(LevelError::TooLarge);
        }
        self.corner = [column * self.size, row * self.size];
        Ok(())
    }

    /// The column and row of the top left cell.
    pub fn first_cell(&self) -> [i32; 2] {
        self.cell_at(self.corner)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// The side of a tile, in units.
    pub fn tile_size(&self) -> i32 {
        self.size
    }

    /// The box that the cells cover.
    pub fn bounds(&self) -> Rect {
        let [right, bottom] = [self.width, self.height].map(|cells| cells as i32 * self.size - 1);
        Rect::new(0, 0, right, bottom).shifted(self.corner[0], self.corner[1])
    }

    /// The bytes of every tile.
    pub fn properties(&self) -> Properties<'a> {
        self.properties
    }

    /// Every cell's tile number, row by row from the top.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = u16> + use<'a> {
        let level = *self;
        self.cells.iter().map(move |&stored| level.number(stored))
    }

    /// The column and row that hold a point, which may be outside the level.
    #[inline]
    pub fn cell_at(&self, point: [i32; 2]) -> [i32; 2] {
        [self.cell(point[0]), self.cell(point[1])]
    }

    #[inline(always)]
    pub(super) fn cell(&self, value: i32) -> i32 {
        if self.shift != 0 { value >> self.shift } else { divide(value, self.size) }
    }

    /// The first and last columns and rows that a box overlaps.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn cells_of(&self, area: &Rect) -> Rect {
        if self.shift != 0 { area.in_cells(self.shift) } else { self.divide_all(area) }
    }

    #[cold]
    #[inline(never)]
    fn divide_all(&self, area: &Rect) -> Rect {
        let cell = |value| divide(value, self.size);
        Rect::new(cell(area.left), cell(area.top), cell(area.right), cell(area.bottom))
    }

    #[inline(always)]
    pub(super) fn number(&self, stored: u16) -> u16 {
        if self.little_endian { u16::from_le(stored) } else { stored }
    }

    /// The place in `cells` of a cell that is counted from the first.
    #[inline(always)]
    pub(super) fn index(&self, column: i32, row: i32) -> Option<u32> {
        let column = column as u32;
        let row = row as u32;
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    /// Those of a row's stored cells from `left` to `right` that lie in the level.
    #[inline(always)]
    pub(super) fn row(&self, row: i32, left: i32, right: i32) -> &'a [u16] {
        let start = self.index(0, row).map(|start| start as i32);
        let end = (right + 1).max(0).min(self.width as i32);
        start
            .and_then(|start| self.cells.get((start + left.max(0)) as usize..(start + end) as usize))
            .unwrap_or_default()
    }

    /// Whether it has every cell of a block whose corners are in order.
    #[inline(always)]
    pub(super) fn has_all(&self, cells: &Rect) -> bool {
        (cells.left | cells.top) >= 0 && (cells.right as u32) < self.width && (cells.bottom as u32) < self.height
    }

    /// A cell of the map, counted from the first instead.
    pub(super) fn local_cell(&self, [column, row]: [i32; 2]) -> [i32; 2] {
        // A difference that wraps round is far outside the level either way.
        [column.wrapping_sub(self.cell(self.corner[0])), row.wrapping_sub(self.cell(self.corner[1]))]
    }

    /// A box of the map, measured from the level's corner instead.
    #[inline(always)]
    pub(super) fn local(&self, bounds: &Rect) -> Rect {
        bounds.shifted(-self.corner[0], -self.corner[1])
    }

    /// The inverse of [`Level::local`].
    #[inline(always)]
    pub(super) fn global(&self, bounds: &Rect) -> Rect {
        bounds.shifted(self.corner[0], self.corner[1])
    }
}

#[cold]
#[inline(never)]
fn divide(value: i32, size: i32) -> i32 {
    // This rounds down, and needs only the unsigned routine of a CPU that cannot divide.
    let sign = value >> 31;
    ((value ^ sign) as u32 / (size as u32).max(1)) as i32 ^ sign
}
