//! `move`: a start, and then a player's inputs for each frame, in any kind of level.

mod args;
mod events;
mod hull;
mod modifiers;
mod recorded;
mod sector;
mod tile;

pub(crate) use args::Args;

use crate::level::in_backend;
use crate::output;
use anyhow::Result;
use hulltrace_maps::LevelKind;

pub(crate) fn run(args: &Args) -> Result<()> {
    args.svg.as_deref().map_or(Ok(()), |svg| output::refuse_to_overwrite(svg, [&*args.level.path, &*args.inputs]))?;
    match args.level.file()?.kind() {
        LevelKind::Sector => in_backend!(args.level.rules(), sector::play(args)),
        LevelKind::Tile => tile::play(args),
        _ => in_backend!(args.level.rules(), hull::play(args)),
    }
}
