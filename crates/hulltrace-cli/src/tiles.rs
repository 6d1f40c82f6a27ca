//! What `clip` and `move` share in a tile level.

use crate::level::LevelArgs;
use crate::output;
use crate::table::Table;
use anyhow::Result;
use hulltrace::tile::RANGE;
use hulltrace_inspect::picture::tile::{Path, draw_path};
use hulltrace_maps::TileMap;

/// A position or a distance.
pub(crate) fn units(table: &Table, column: &str) -> Result<i32> {
    let range = i64::from(RANGE);
    Ok(table.whole(column, -range..=range - 1)? as i32)
}

/// Draws the moves over the level, if a file is named.
pub(crate) fn draw(level: &LevelArgs, map: &TileMap, moves: &Path, file: Option<&std::path::Path>) -> Result<()> {
    let title = map.name().map_or(level.title(), |name| format!("{}: {name}", level.title()));
    file.map_or(Ok(()), |file| output::replace_file(file, draw_path(&map.world(), moves, &title).as_bytes()))
}
