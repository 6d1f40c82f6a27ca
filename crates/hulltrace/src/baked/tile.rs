//! The sections of a baked tile level. It holds only integers, so it serves both backends.

use super::{Baked, BakedError, raw};
use crate::records::Word;
use crate::tile::{Level, LevelError, Properties};

impl<'a> Baked<'a> {
    /// The level, if the file holds a tile level. Unless the file is trusted this reads every cell, so keep the
    /// result.
    // Inlined, so that a caller who drops the causes links none of their text.
    #[inline(always)]
    pub fn tile_level(&self) -> Result<Level<'a>, BakedError> {
        if self.header.kind != raw::TILE_KIND {
            return Err(BakedError::WrongKind);
        }
        let &[width, tile_pixels, column, row] =
            self.section::<Word>(raw::INFO)?.first_chunk().ok_or(BakedError::BadSection)?;
        let mut faces: [&[u8]; 5] = [&[]; 5];
        for (bytes, &tag) in faces.iter_mut().zip(&raw::TILE_PROPERTIES) {
            *bytes = self.section_bytes(tag).ok_or(BakedError::BadSection)?;
        }
        let [north, east, south, west, misc] = faces;
        let properties = Properties { north, east, south, west, misc };
        self.section::<[Word; 2]>(raw::SPAWN_POINTS)?;
        let cells = self.section(raw::CELLS)?;
        let mut level =
            Level::laid_out(cells, width.get() as usize, tile_pixels.get(), properties, true).map_err(unsound)?;
        if !self.is_trusted {
            level.check_tiles().map_err(unsound)?;
        }
        level.set_first_cell([column.signed(), row.signed()]).map_err(unsound)?;
        Ok(level)
    }

    /// Where a tile level lets players start: the [`feet`](crate::tile::Rect::feet) of each, in units. There are none
    /// in a level of another kind.
    pub fn tile_spawn_points(&self) -> impl ExactSizeIterator<Item = [i32; 2]> + use<'a> {
        let records: &[[Word; 2]] = match self.header.kind {
            raw::TILE_KIND => self.section(raw::SPAWN_POINTS).unwrap_or_default(),
            _ => &[],
        };
        records.iter().map(|point| point.map(Word::signed))
    }
}

#[inline(always)]
fn unsound(cause: LevelError) -> BakedError {
    BakedError::Unsound(match cause {
        LevelError::Ragged => "its cells do not fill whole rows",
        LevelError::TooLarge => "it is past the limits on size",
        LevelError::TileSize(_) => "its tile size is out of range",
        LevelError::Properties => "its tile properties are unsound",
        LevelError::BadTile { .. } => "a tile number is out of range",
    })
}
