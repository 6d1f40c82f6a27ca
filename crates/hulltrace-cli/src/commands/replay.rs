//! `replay`: a recorded match, played again.

use crate::level::in_backend;
use crate::rule_flags::LocalFlags;
use crate::serving;
use crate::{inputs, output};
use anyhow::{Context, Result, ensure};
use hulltrace::Scalar;
use hulltrace_ecs::Level;
use hulltrace_inspect::picture::Tracks;
use hulltrace_maps::rules::choices::{Choice, Form};
use hulltrace_server::{Arena, Outcome, Player, PointAHit, Recording};
use serde_json::json;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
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
    /// Print this player's inputs, positions and events as a table that `move` can play: an id, #SEAT or a name.
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["svg", "json"])]
    player: Option<String>,
    /// The tick after which that table starts. [default: the player's first]
    #[arg(long, value_name = "TICK", requires = "player")]
    from: Option<u64>,
    /// Its last tick. [default: the recording's last]
    #[arg(long, value_name = "TICK", requires = "player")]
    to: Option<u64>,
    /// Print the outcome as JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    local: LocalFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(svg) = &args.svg {
        output::refuse_to_overwrite(svg, args.level.as_deref().into_iter().chain([&*args.recording]))?;
    }
    let arena = serving::arena(args.level.as_deref())?.with_local_rules(&args.local.rules());
    if let Some(player) = &args.player {
        return print_span(args, &arena, player);
    }
    let outcome = replay(&args.recording, &arena, args.svg.as_deref())?;
    let Outcome { ticks, hash, first_difference, is_complete, shots, hits, .. } = outcome;
    if let Some(tick) = first_difference {
        let name = args.recording.display();
        output::note(
            "warning",
            format_args!("{name}: an earlier release recorded it, and from tick {tick} it plays otherwise"),
        );
    }
    if !is_complete {
        output::note("warning", format_args!("{}: it is cut short after tick {ticks}", args.recording.display()));
    }
    let mut out = io::stdout();
    if args.json {
        let outcome = json!({"ticks": ticks, "hash": format!("{hash:016x}"), "complete": is_complete, "shots": shots, "hits": hits,
            "first_difference": first_difference});
        return Ok(writeln!(out, "{outcome:#}")?);
    }
    Ok(writeln!(out, "ticks       {ticks}\nshots       {shots}, of which {hits} hit\nstate hash  {hash:016x}")?)
}

/// Prints one player's ticks, and says how to play them.
fn print_span(args: &Args, arena: &Arena, player: &str) -> Result<()> {
    let ticks = args.from.unwrap_or(0)..=args.to.unwrap_or(u64::MAX);
    ensure!(!ticks.is_empty(), "--from: {} is after --to", ticks.start());
    let name = || args.recording.display().to_string();
    let recording = open(&args.recording)?;
    let flags = String::from_iter(recording.rules().changes().into_iter().filter_map(|(key, value)| {
        let choice = Choice::find(key)?;
        Some(format!(
            " --{}{}",
            choice.flag(),
            if choice.form() == Form::Switch { "".into() } else { format!(" {value}") }
        ))
    }));
    let mut out = BufWriter::new(output::Stdout::new(true));
    let written = recording.write_span::<PointAHit>(arena, player, ticks, &mut out);
    let span = written.map_err(serving::naming_the_level(arena)).with_context(name)?;
    let level = args.level.as_deref().unwrap_or(Path::new("course.bsp")).display();
    output::note(
        "note",
        format_args!("to play these {} frames: hulltrace move {level}{flags} --inputs TABLE", span.frames),
    );
    if span.corrections > 0 {
        let count = span.corrections;
        output::note(
            "note",
            format_args!("in {count} of them, marked `corrected`, more than its own inputs moved the player"),
        );
    }
    Ok(())
}

fn open(path: &Path) -> Result<Recording<'static>> {
    let name = || path.display().to_string();
    Recording::open(BufReader::new(File::open(path).with_context(name)?)).with_context(name)
}

/// Replays a recording, and draws it if `svg` names a file.
pub(crate) fn replay(path: &Path, arena: &Arena, svg: Option<&Path>) -> Result<Outcome> {
    let name = || path.display().to_string();
    let recording = open(path)?;
    let rules = recording.rules().clone();
    let mut tracks = Tracks::default();
    let mut seats = HashMap::new();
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
        let level = arena.level(&rules)?;
        level.tile_map().into_iter().flat_map(|map| map.other_files()).for_each(|file| inputs::note(file));
        let title = format!("A match in {}", rules.map.clone().unwrap_or_else(|| arena.name()));
        output::replace_file(svg, in_backend!(rules, draw(&tracks, &level, &title))?.as_bytes())?;
    }
    Ok(outcome)
}

fn draw<S: Scalar>(tracks: &Tracks, level: &Level, title: &str) -> Result<String> {
    if let Some(map) = level.sector_map::<S>() {
        return Ok(tracks.draw_on_sectors(map, title));
    }
    if let Some(map) = level.tile_map() {
        return Ok(tracks.draw_on_tiles(&map.world(), title));
    }
    let map = level.hull_map::<S>().context("this kind of level cannot be drawn")?;
    Ok(tracks.draw_on_hull(map, title)?)
}
