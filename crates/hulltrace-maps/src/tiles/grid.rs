//! A grid under construction, and the tables that it becomes.

use super::outline::slope;
use crate::Error;
use hulltrace::tile::{Faces, Level, LevelError, MAX_CELLS, MAX_SIDE, PIXEL, Properties, RANGE, TILE_PIXELS};
use rustc_hash::FxHashMap;

/// Tile numbers below this are kept as the editor has them, which leaves as many for flipped and merged tiles.
const KEPT_NUMBERS: u32 = 1 << 15;

/// What a reader puts in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    /// The editor's number for it, or 0.
    pub(super) number: u32,
    pub(super) faces: Faces,
    /// Whether it is a slope whose direction must be found from its neighbours.
    pub(super) leans: bool,
}

/// Layers on their way to being one.
pub(super) struct Grid {
    first_cell: [i32; 2],
    size: [i32; 2],
    tile_pixels: u32,
    cells: Vec<Cell>,
}

impl Grid {
    /// An empty grid, if it is within the limits.
    pub(super) fn new(first_cell: [i64; 2], size: [i64; 2], tile_pixels: i64, place: &str) -> Result<Self, Error> {
        let tile_pixels = check_tile_size(tile_pixels, place)?;
        check_size(size, place)?;
        if first_cell.iter().any(|first| first.unsigned_abs() > MAX_SIDE as u64) {
            return Err(Error::too_large(place, format_args!("it starts more than {MAX_SIDE} tiles from the origin")));
        }
        let cells = vec![Cell::default(); (size[0] * size[1]) as usize];
        Ok(Self {
            first_cell: first_cell.map(|first| first as i32),
            size: size.map(|side| side as i32),
            tile_pixels,
            cells,
        })
    }

    /// The first and the last cell.
    pub(super) fn extent(&self) -> [[i32; 2]; 2] {
        [self.first_cell, [0, 1].map(|axis| self.first_cell[axis] + self.size[axis] - 1)]
    }

    /// Lays a cell over what is there, keeping the faces of both. A cell outside the grid is left out.
    pub(super) fn add(&mut self, at: [i64; 2], new: Cell) {
        let [column, row] = [0, 1].map(|axis| at[axis] - i64::from(self.first_cell[axis]));
        if !(0..self.size[0].into()).contains(&column) || !(0..self.size[1].into()).contains(&row) {
            return;
        }
        let cell = &mut self.cells[(row * i64::from(self.size[0]) + column) as usize];
        let (old, faces) = (cell.faces, new.faces);
        let either = |old: u8, new: u8| if new == 0 { old } else { new };
        // A flat surface covers any slope.
        let surface = |old: u8, new: u8| if old & 7 == 1 && new & 7 != 1 { old } else { either(old, new) };
        let [north, south] = [surface(old.north, faces.north), surface(old.south, faces.south)];
        let [east, west, misc] =
            [either(old.east, faces.east), either(old.west, faces.west), either(old.misc, faces.misc)];
        if new.number != 0 && (faces.collides() || !old.collides()) {
            cell.number = new.number;
        }
        cell.leans = if old.collides() { cell.leans && !faces.collides() } else { new.leans };
        cell.faces = Faces { north, east, south, west, misc };
    }

    /// Makes each leaning cell a steep slope in the corner that its neighbours form. Returns how many have no such
    /// corner, and so stay full.
    pub(super) fn lean(&mut self) -> usize {
        let [width, height] = self.size;
        let mut full = 0;
        for index in 0..self.cells.len() {
            if !self.cells[index].leans {
                continue;
            }
            let (column, row) = (index as i32 % width, index as i32 / width);
            let is_solid = |column, row| {
                (0..width).contains(&column)
                    && (0..height).contains(&row)
                    && self.cells[(row * width + column) as usize].faces.collides()
            };
            let [west, east, above, below] =
                [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| is_solid(column + dx, row + dy));
            if west == east || (above && below) {
                full += 1;
            } else {
                self.cells[index].faces = slope(if east { 7 } else { 4 }, !above);
            }
        }
        full
    }

    /// Numbers the tiles. `defined` gives those that the editor has, placed or not, so that a game can put them in.
    pub(super) fn finish(self, defined: impl IntoIterator<Item = (u32, Faces)>) -> Result<Tables, Error> {
        let defined: Vec<_> = defined.into_iter().filter(|&(number, _)| (1..KEPT_NUMBERS).contains(&number)).collect();
        let numbers = self.cells.iter().map(|cell| cell.number).chain(defined.iter().map(|tile| tile.0));
        let mut tiles = vec![None; numbers.filter(|&number| number < KEPT_NUMBERS).max().unwrap_or(0) as usize + 1];
        tiles[0] = Some(Faces::EMPTY);
        defined.into_iter().for_each(|(number, faces)| tiles[number as usize] = Some(faces));
        let (kept, mut added) = (tiles.len(), FxHashMap::default());
        let mut number = |cell: &Cell| {
            if tiles[..kept]
                .get_mut(cell.number as usize)
                .is_some_and(|own| *own.get_or_insert(cell.faces) == cell.faces)
            {
                return cell.number as usize;
            }
            *added.entry((cell.number, cell.faces)).or_insert_with(|| {
                tiles.push(Some(cell.faces));
                tiles.len() - 1
            })
        };
        let cells = self.cells.iter().map(|cell| number(cell) as u16).collect();
        if tiles.len() > usize::from(u16::MAX) {
            return Err(Error::too_large(
                "map",
                format_args!("it has {} different tiles; the limit is {}", tiles.len(), u16::MAX),
            ));
        }
        let column = |byte: fn(Faces) -> u8| tiles.iter().map(|faces| byte(faces.unwrap_or_default())).collect();
        let properties =
            [column(|f| f.north), column(|f| f.east), column(|f| f.south), column(|f| f.west), column(|f| f.misc)];
        Ok(Tables {
            cells,
            width: self.size[0] as usize,
            tile_pixels: self.tile_pixels,
            first_cell: self.first_cell,
            properties,
        })
    }
}

pub(super) fn check_tile_size(pixels: i64, place: &str) -> Result<u32, Error> {
    let supported = u32::try_from(pixels).ok().filter(|pixels| TILE_PIXELS.contains(pixels));
    supported.ok_or_else(|| {
        Error::too_large(place, format_args!("its tiles have {pixels} pixels a side; the limits are 8 and 128"))
    })
}

pub(super) fn check_size([width, height]: [i64; 2], place: &str) -> Result<(), Error> {
    if width < 1 || height < 1 {
        return Err(Error::damaged(place, format_args!("its size is {width} by {height} tiles")));
    }
    if width.max(height) > MAX_SIDE as i64 || width * height > MAX_CELLS as i64 {
        let cause = format!("{width} by {height} tiles is past the limit of {MAX_SIDE} a side or {MAX_CELLS} in all");
        return Err(Error::too_large(place, cause));
    }
    Ok(())
}

/// The feet of one who stands on a point that an editor gives in pixels, if that is in range.
pub(super) fn feet([x, y]: [f64; 2]) -> Option<[i32; 2]> {
    let [x, y] = [x, y].map(|pixels| (pixels * f64::from(PIXEL)).round());
    (x.abs().max(y.abs()) < f64::from(RANGE / 2)).then(|| [x as i32, y as i32 - 1])
}

/// The owned form of a [`Level`].
pub(crate) struct Tables {
    pub(crate) cells: Vec<u16>,
    pub(crate) width: usize,
    pub(crate) tile_pixels: u32,
    pub(crate) first_cell: [i32; 2],
    /// North, east, south, west and misc.
    pub(crate) properties: [Vec<u8>; 5],
}

impl Tables {
    pub(crate) fn copy_of(level: &Level<'_>) -> Self {
        let Properties { north, east, south, west, misc } = level.properties();
        Self {
            cells: level.tiles().collect(),
            width: level.width(),
            tile_pixels: (level.tile_size() / PIXEL) as u32,
            first_cell: level.first_cell(),
            properties: [north, east, south, west, misc].map(Vec::from),
        }
    }

    pub(crate) fn level(&self) -> Result<Level<'_>, LevelError> {
        let [north, east, south, west, misc] = &self.properties;
        Level::new(&self.cells, self.width, self.tile_pixels, Properties { north, east, south, west, misc })?
            .with_first_cell(self.first_cell)
    }
}
