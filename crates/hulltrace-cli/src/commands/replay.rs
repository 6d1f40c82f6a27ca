//! `replay`: a recorded match, played again.

use crate::output;
use crate::serving;
use anyhow::{Context, Result};
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::Backend;
use hulltrace_inspect::picture::Tracks;
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_maps::{HullMap, LevelKind, SectorMap, TileMap, builtin, tiles};
use hulltrace_server::{Arena, Outcome, Player, Recording};
use serde_json::json;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file that `serve --record` wrote.
    recording: PathBuf,
    /// The file that the match was played in. [default: the built-in course]
    level: Option<PathBuf>,
    /// Draw every player's path.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the outcome as JSON.
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(svg) = &args.svg {
        output::refuse_to_overwrite(svg, args.level.as_deref().into_iter().chain([&*args.recording]))?;
    }
    let outcome = replay(&args.recording, &serving::arena(args.level.as_deref())?, args.svg.as_deref())?;
    let Outcome { ticks, hash, is_complete, shots, hits, .. } = outcome;
    if !is_complete {
        output::note("warning", format_args!("{}: it is cut short after tick {ticks}", args.recording.display()));
    }
    let mut out = io::stdout();
    if args.json {
        let outcome = json!({"ticks": ticks, "hash": format!("{hash:016x}"), "complete": is_complete, "shots": shots, "hits": hits});
        return Ok(writeln!(out, "{outcome:#}")?);
    }
    Ok(writeln!(out, "ticks       {ticks}\nshots       {shots}, of which {hits} hit\nstate hash  {hash:016x}")?)
}

/// Replays a recording, and draws it if `svg` names a file.
pub(crate) fn replay(path: &Path, arena: &Arena, svg: Option<&Path>) -> Result<Outcome> {
    let name = || path.display().to_string();
    let recording = Recording::open(BufReader::new(File::open(path).with_context(name)?)).with_context(name)?;
    let rules = recording.rules().clone();
    let (mut tracks, mut seats) = (Tracks::default(), HashMap::new());
    let mut watch = |_, player: &Player| {
        if svg.is_some() && player.mover.is_placed() {
            let known = seats.get(&player.seat).copied().filter(|&(joined, _)| joined == player.joined);
            let (_, track) = known.unwrap_or_else(|| (player.joined, tracks.start(&player.name)));
            seats.insert(player.seat, (player.joined, track));
            tracks.push(track, player.mover.origin());
        }
    };
    let outcome = recording.replay(arena, &mut watch).map_err(serving::naming_the_level(arena)).with_context(name)?;
    if let Some(svg) = svg {
        // A baked level opens only in its own backend.
        let draw = if rules.backend == Backend::Fixed { draw::<Fixed> } else { draw::<f32> };
        output::replace_file(svg, draw(&tracks, arena, rules.map.as_deref())?.as_bytes())?;
    }
    Ok(outcome)
}

fn draw<S: Scalar>(tracks: &Tracks, arena: &Arena, map: Option<&str>) -> Result<String> {
    let (title, placement) = (format!("A match in {}", map.map_or(arena.name(), Into::into)), Placement::default());
    Ok(match arena.file() {
        None => tracks.draw_on_hull(&HullMap::<S>::from_bsp(&Bsp::parse(builtin::COURSE)?, 0, &placement)?, &title)?,
        Some(file) if file.kind() == LevelKind::Sector => {
            tracks.draw_on_sectors(&SectorMap::<S>::from_file(file, map)?.0, &title)
        }
        Some(file) if file.kind() == LevelKind::Tile => {
            let options = map.into_iter().fold(tiles::Options::default(), tiles::Options::with_map);
            tracks.draw_on_tiles(&TileMap::from_file(file, &options)?.world(), &title)
        }
        Some(file) => tracks.draw_on_hull(&HullMap::<S>::from_file(file, 0, &placement)?.0, &title)?,
    })
}
