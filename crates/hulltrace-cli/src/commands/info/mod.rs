//! `info`: a level's format, counts, memory and warnings.

mod hull;
mod report;
mod sector;
mod shape;
mod tile;

use crate::level::{LevelArgs, in_backend};
use crate::shapes;
use anyhow::Result;
use hulltrace_maps::LevelKind;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shape: shapes::Options,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let level = &args.level;
    args.shape.suit(level)?;
    let report = match level.file()?.kind() {
        LevelKind::Sector => in_backend!(level.rules(), sector::describe(level)),
        LevelKind::Shape => in_backend!(level.rules(), shape::describe(level, &args.shape, args.json)),
        LevelKind::Tile => tile::describe(level),
        _ => in_backend!(level.rules(), hull::describe(level)),
    };
    report::print(&report?, args.json)
}
