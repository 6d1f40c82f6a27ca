//! A grid under construction, and the tables that it becomes.

use super::Role;
use super::outline::slope;
use crate::Error;
use hulltrace::tile::{Faces, Level, LevelError, MAX_CELLS, MAX_SIDE, PIXEL, Properties, TILE_PIXELS};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Tile numbers below this are kept as the editor has them, which leaves as many for flipped and merged tiles.
pub(super) const KEPT_NUMBERS: u32 = 1 << 15;

/// What a reader puts in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    /// The editor's number for it, or 0.
    pub(super) number: u32,
    pub(super) faces: Faces,
    /// Whether it is a slope whose direction must be found from its neighbours.
    pub(super) leans: bool,
    /// Whether it is a pole that leads onto the floors beside it.
    pub(super) is_ladder: bool,
}

impl Cell {
    pub(super) fn of(role: Role) -> Self {
        Self { faces: role.faces(), is_ladder: role == Role::Ladder, ..Self::default() }
    }

    /// What results from laying `new` over this cell. The faces of both are kept.
    fn under(self, new: Self) -> Self {
        let either = |old: u8, new: u8| if new == 0 { old } else { new };
        // A flat surface covers any slope.
        let surface = |old: u8, new: u8| if old & 7 == 1 && new & 7 != 1 { old } else { either(old, new) };
        let takes_number = new.number != 0 && (new.faces.collides() || !self.faces.collides());
        Self {
            number: if takes_number { new.number } else { self.number },
            faces: Faces {
                north: surface(self.faces.north, new.faces.north),
                east: either(self.faces.east, new.faces.east),
                south: surface(self.faces.south, new.faces.south),
                west: either(self.faces.west, new.faces.west),
                misc: either(self.faces.misc, new.faces.misc),
            },
            leans: if self.faces.collides() { self.leans && !new.faces.collides() } else { new.leans },
            is_ladder: if new.faces.misc == 0 { self.is_ladder } else { new.is_ladder },
        }
    }
}

/// Layers on their way to being one. It takes two bytes a cell, as the level will.
pub(super) struct Grid {
    first_cell: [i32; 2],
    width: usize,
    height: usize,
    tile_pixels: u32,
    /// Indices into `palette`, row by row.
    cells: Vec<u16>,
    /// Each different cell that has been made, from the empty one.
    palette: Vec<Cell>,
    indices: FxHashMap<Cell, u16>,
}

impl Grid {
    /// An empty grid, if it is within the limits.
    pub(super) fn new(first_cell: [i64; 2], size: [i64; 2], tile_pixels: i64, place: &str) -> Result<Self, Error> {
        let tile_pixels = check_tile_size(tile_pixels, place)?;
        check_size(size, place)?;
        if first_cell.iter().any(|first| first.unsigned_abs() > MAX_SIDE as u64) {
            return Err(Error::too_large(place, format_args!("it starts more than {MAX_SIDE} tiles from the origin")));
        }
        let [width, height] = size.map(|side| side as usize);
        Ok(Self {
            first_cell: first_cell.map(|first| first as i32),
            width,
            height,
            tile_pixels,
            cells: vec![0; width * height],
            palette: vec![Cell::default()],
            indices: FxHashMap::from_iter([(Cell::default(), 0)]),
        })
    }

    pub(super) fn columns(&self) -> Range<i64> {
        let first = i64::from(self.first_cell[0]);
        first..first + self.width as i64
    }

    pub(super) fn rows(&self) -> Range<i64> {
        let first = i64::from(self.first_cell[1]);
        first..first + self.height as i64
    }

    /// Lays a cell over what is there. Returns whether the place is in the grid.
    pub(super) fn add(&mut self, [column, row]: [i64; 2], new: Cell) -> Result<bool, Error> {
        self.fill(column..column + 1, row..row + 1, new)?;
        Ok(self.columns().contains(&column) && self.rows().contains(&row))
    }

    /// Lays a cell over what is in a rectangle, as far as that is in the grid.
    pub(super) fn fill(&mut self, columns: Range<i64>, rows: Range<i64>, new: Cell) -> Result<(), Error> {
        let local = |wanted: Range<i64>, own: Range<i64>| {
            let [start, end] = [wanted.start, wanted.end].map(|at| (at.clamp(own.start, own.end) - own.start) as usize);
            start..end
        };
        let columns = local(columns, self.columns());
        // The last index that was replaced, and what replaced it.
        let mut replacement = None;
        for row in local(rows, self.rows()) {
            for at in row * self.width + columns.start..row * self.width + columns.end {
                let old = self.cells[at];
                let merged = match replacement {
                    Some((replaced, merged)) if replaced == old => merged,
                    _ => self.index_of(self.palette[usize::from(old)].under(new))?,
                };
                replacement = Some((old, merged));
                self.cells[at] = merged;
            }
        }
        Ok(())
    }

    fn index_of(&mut self, cell: Cell) -> Result<u16, Error> {
        if let Some(&index) = self.indices.get(&cell) {
            return Ok(index);
        }
        let index = u16::try_from(self.palette.len()).map_err(|_| too_many_tiles())?;
        self.palette.push(cell);
        self.indices.insert(cell, index);
        Ok(index)
    }

    /// The cell that is `dx` columns and `dy` rows from the one at index `at`. Outside the grid it is empty.
    fn near(&self, at: usize, dx: isize, dy: isize) -> Cell {
        let column = (at % self.width).checked_add_signed(dx).filter(|&column| column < self.width);
        let row = (at / self.width).checked_add_signed(dy).filter(|&row| row < self.height);
        let index = column.zip(row).map_or(0, |(column, row)| self.cells[row * self.width + column]);
        self.palette[usize::from(index)]
    }

    /// Gives each cell that `is_wanted` the faces that `change` finds for it from its neighbours.
    fn reshape(
        &mut self,
        is_wanted: impl Fn(&Cell) -> bool,
        mut change: impl FnMut(&Self, usize) -> Option<Faces>,
    ) -> Result<(), Error> {
        if !self.palette.iter().any(&is_wanted) {
            return Ok(());
        }
        for at in 0..self.cells.len() {
            let cell = self.palette[usize::from(self.cells[at])];
            if is_wanted(&cell)
                && let Some(faces) = change(self, at)
            {
                self.cells[at] = self.index_of(Cell { faces, ..cell })?;
            }
        }
        Ok(())
    }

    /// Makes each leaning cell a steep slope in the corner that its neighbours form. Returns how many have no such
    /// corner, and so stay full.
    pub(super) fn lean_slopes(&mut self) -> Result<usize, Error> {
        let mut full = 0;
        let lean = |grid: &Self, at| {
            let [west, east, above, below] =
                [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| grid.near(at, dx, dy).faces.collides());
            let has_corner = west != east && !(above && below);
            full += usize::from(!has_corner);
            has_corner.then(|| slope(if east { 7 } else { 4 }, !above))
        };
        self.reshape(|cell| cell.leans, lean)?;
        Ok(full)
    }

    /// Gives a ladder a floor of its own wherever it meets a floor, so that one can climb onto that and walk across.
    pub(super) fn join_ladders_to_floors(&mut self) -> Result<(), Error> {
        const LADDER_FLOOR: Faces = Faces { north: Faces::LADDER_FLOOR, misc: Faces::POLE, ..Faces::EMPTY };
        if !self.palette.iter().any(|cell| cell.is_ladder) {
            return Ok(());
        }
        let join = |grid: &Self, at| {
            let cell = grid.near(at, 0, 0);
            let below = grid.near(at, 0, 1);
            let is_open_above = |dx| !grid.near(at, dx, -1).faces.collides();
            let has_floor_beside = |dx| {
                let side = grid.near(at, dx, 0);
                side.faces.north & 7 == 1 && !side.is_ladder && is_open_above(dx)
            };
            let tops_a_ladder = below.is_ladder && !below.faces.collides() && is_open_above(0);
            let meets_floor = match (Faces { misc: 0, ..cell.faces }) {
                Faces::EMPTY => [-1, 1].into_iter().any(has_floor_beside) && is_open_above(0),
                Faces::ONE_WAY => cell.is_ladder || tops_a_ladder,
                // The ladder was drawn over the floor that it leads through.
                Faces::SOLID => tops_a_ladder,
                _ => false,
            };
            meets_floor.then_some(LADDER_FLOOR)
        };
        self.reshape(|cell| cell.is_ladder || cell.faces == Faces::ONE_WAY, join)
    }

    /// Numbers the tiles. `defined` gives those that the editor has, placed or not, so that a game can put them in.
    pub(super) fn finish(mut self, defined: impl IntoIterator<Item = (u32, Faces)>) -> Result<Tables, Error> {
        let mut is_used = vec![false; self.palette.len()];
        let mut used = Vec::new();
        for index in self.cells.iter().copied().map(usize::from) {
            if !std::mem::replace(&mut is_used[index], true) {
                used.push(index);
            }
        }
        // A ladder's floor must not take the number that the rest of the ladder has.
        used.sort_by_key(|&index| self.palette[index].faces.north == Faces::LADDER_FLOOR);

        let defined: Vec<_> = defined.into_iter().filter(|(number, _)| (1..KEPT_NUMBERS).contains(number)).collect();
        let numbers = used.iter().map(|&index| self.palette[index].number).chain(defined.iter().map(|tile| tile.0));
        let kept = numbers.filter(|&number| number < KEPT_NUMBERS).max().unwrap_or(0) as usize + 1;
        let mut tiles = vec![None; kept];
        tiles[0] = Some(Faces::EMPTY);
        for (number, faces) in defined {
            tiles[number as usize] = Some(faces);
        }

        let mut numbers = vec![0; self.palette.len()];
        let mut added = FxHashMap::default();
        for index in used {
            let Cell { number, faces, .. } = self.palette[index];
            let own = tiles[..kept].get_mut(number as usize);
            numbers[index] = if own.is_some_and(|own| *own.get_or_insert(faces) == faces) {
                number as usize
            } else {
                *added.entry((number, faces)).or_insert_with(|| {
                    tiles.push(Some(faces));
                    tiles.len() - 1
                })
            };
        }
        if tiles.len() > usize::from(u16::MAX) {
            return Err(too_many_tiles());
        }
        // Memory that was never written need not exist, so empty cells are left alone.
        for cell in self.cells.iter_mut().filter(|cell| **cell != 0) {
            *cell = numbers[usize::from(*cell)] as u16;
        }
        let column = |byte: fn(Faces) -> u8| tiles.iter().map(|faces| byte(faces.unwrap_or_default())).collect();
        Ok(Tables {
            cells: self.cells,
            width: self.width,
            tile_pixels: self.tile_pixels,
            first_cell: self.first_cell,
            properties: [
                column(|faces| faces.north),
                column(|faces| faces.east),
                column(|faces| faces.south),
                column(|faces| faces.west),
                column(|faces| faces.misc),
            ],
        })
    }
}

fn too_many_tiles() -> Error {
    Error::too_large("map", format_args!("it has more different tiles than the limit of {}", u16::MAX))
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
