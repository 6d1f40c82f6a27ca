//! Tiles changed at run time.

use super::Level;

/// Room for one changed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The cell's [`key`].
    key: u32,
    tile: u16,
    /// Whether its four faces differ from those of the level's own tile. A bonus that is taken changes none.
    alters_faces: bool,
}

impl Change {
    /// What to fill new storage with.
    pub const EMPTY: Self = Self { key: u32::MAX, tile: 0, alters_faces: false };

    /// The tile that a sorted list gives to a cell of the level.
    #[inline(always)]
    pub(super) fn find(changes: &[Self], column: i32, row: i32) -> Option<u16> {
        let key = key(column, row);
        changes.get(place(changes, key)).filter(|change| change.key == key).map(|change| change.tile)
    }

    /// Whether a sorted list alters the faces of any of these rows in one column of the level.
    #[inline(always)]
    pub(super) fn alters(changes: &[Self], column: i32, [top, bottom]: [i32; 2]) -> bool {
        let from_top = changes.get(place(changes, key(column, top))..).unwrap_or_default();
        from_top.iter().take_while(|change| change.key <= key(column, bottom)).any(|change| change.alters_faces)
    }
}

/// Orders the cells of a level by column, and then by row.
#[inline(always)]
fn key(column: i32, row: i32) -> u32 {
    (column as u32) << 16 | row as u32
}

/// How many of a sorted list come before a key.
#[inline(never)]
fn place(changes: &[Change], key: u32) -> usize {
    changes.partition_point(|change| change.key < key)
}

/// Why a tile was not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ChangeError {
    /// Every slot holds another cell.
    #[error("there is no room for another changed tile")]
    Full,
    /// The level has no such cell.
    #[error("the cell is outside the level")]
    Outside,
    /// The level has no properties for that tile.
    #[error("the tile number is out of range")]
    BadTile,
}

/// The cells of one level that no longer hold the level's own tile: opened doors, broken blocks, taken bonuses.
///
/// `B` is the storage, such as `[Change; 16]` or a `Vec<Change>`.
#[derive(Clone, Copy, Debug)]
pub struct Changes<B> {
    /// The first `len` are in use, sorted by cell.
    slots: B,
    len: usize,
    /// Bit `column % 32` is set for each change that alters faces.
    pub(super) altered_columns: u32,
    /// The same for rows.
    pub(super) altered_rows: u32,
}

impl<B: AsRef<[Change]>> Changes<B> {
    /// No changes, with room for as many cells as `slots` is long.
    pub const fn new(slots: B) -> Self {
        Self { slots, len: 0, altered_columns: 0, altered_rows: 0 }
    }

    /// The number of changed cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the level is as it was loaded.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Gives every cell its own tile back.
    pub fn clear(&mut self) {
        self.len = 0;
        self.altered_columns = 0;
        self.altered_rows = 0;
    }

    #[cfg_attr(gba_tile_kit, inline(never))]
    pub(super) fn as_slice(&self) -> &[Change] {
        self.slots.as_ref().get(..self.len).unwrap_or_default()
    }

    /// Puts `tile` in the cell at `[column, row]`. Putting the level's own tile back frees the cell's slot.
    pub fn set(&mut self, level: &Level<'_>, cell: [i32; 2], tile: u16) -> Result<(), ChangeError>
    where
        B: AsMut<[Change]>,
    {
        let [column, row] = level.local_cell(cell);
        let index = level.index(column, row).ok_or(ChangeError::Outside)?;
        if usize::from(tile) >= level.properties.north.len() {
            return Err(ChangeError::BadTile);
        }
        let own = level.cells.get(index as usize).map_or(0, |&stored| level.number(stored));
        let key = key(column, row);
        let place = place(self.as_slice(), key);
        let has_slot = self.as_slice().get(place).is_some_and(|change| change.key == key);
        let slots = self.slots.as_mut();
        if tile != own {
            // The later slots move up by one to make room, unless the cell has one.
            let alters_faces = level.properties.sides(tile) != level.properties.sides(own);
            let mut carried = Change { key, tile, alters_faces };
            let last = if has_slot { place } else { self.len };
            for slot in slots.get_mut(place..last + 1).ok_or(ChangeError::Full)? {
                carried = core::mem::replace(slot, carried);
            }
            self.len += usize::from(!has_slot);
        } else if has_slot {
            let mut carried = Change::EMPTY;
            for slot in slots.get_mut(place..self.len).unwrap_or_default().iter_mut().rev() {
                carried = core::mem::replace(slot, carried);
            }
            self.len -= 1;
        }
        let (mut columns, mut rows) = (0, 0);
        for change in self.as_slice().iter().filter(|change| change.alters_faces) {
            columns |= 1 << ((change.key >> 16) % 32);
            rows |= 1 << (change.key % 32);
        }
        (self.altered_columns, self.altered_rows) = (columns, rows);
        Ok(())
    }
}
