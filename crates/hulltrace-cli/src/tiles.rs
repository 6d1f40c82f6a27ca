//! What `clip` and `move` share in a tile level.

use crate::level::LevelArgs;
use crate::output;
use anyhow::Result;
use hulltrace_inspect::picture::tile::{Path, draw_path};
use hulltrace_maps::TileMap;

/// Draws the moves over the level, if a file is named.
pub(crate) fn draw(level: &LevelArgs, map: &TileMap, moves: &Path, file: Option<&std::path::Path>) -> Result<()> {
    let title = map.name().map_or(level.title(), |name| format!("{}: {name}", level.title()));
    file.map_or(Ok(()), |file| output::replace_file(file, draw_path(&map.world(), moves, &title).as_bytes()))
}
