//! `bake`: a level in the form that is queried in place.

use crate::graph::MoverArgs;
use crate::level::{LevelArgs, in_backend};
use crate::output;
use crate::shapes::{self, Frames};
use anyhow::{Result, bail};
use hulltrace::Scalar;
use hulltrace::tile::PIXEL;
use hulltrace_maps::LevelKind;
use hulltrace_maps::bsp::Order;
use hulltrace_maps::nav::OwnedGraph;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The file to write.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the objects: the entities, things or editor's objects, with their keys. Spawn points stay.
    #[arg(long)]
    no_objects: bool,
    /// Add a navigation graph to a sector level.
    #[arg(long)]
    nav: bool,
    #[command(flatten)]
    mover: MoverArgs,
    #[command(flatten)]
    shape: shapes::Options,
}

/// A baked file, and what to tell the user about it after its size.
struct Baked {
    bytes: Vec<u8>,
    summary: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let level = &args.level;
    let rules = level.rules();
    let other_inputs = [&rules.tiles.maphead, &rules.tiles.tileinfo, &args.shape.instances].into_iter().flatten();
    output::refuse_to_overwrite(&args.output, other_inputs.chain([&level.path]).map(PathBuf::as_path))?;
    args.shape.suit(level)?;
    if args.nav {
        level.naming_the_file(level.file()?.expect_kind(LevelKind::Sector))?;
    } else if args.mover.is_given() {
        bail!("--radius, --height and --no-jump describe a navigation graph; add --nav");
    }

    let Baked { bytes, summary } = match level.file()?.kind() {
        LevelKind::Sector => in_backend!(rules, bake_sector(args)),
        LevelKind::Shape => in_backend!(rules, bake_shape(args)),
        LevelKind::Tile => bake_tiles(args),
        _ => in_backend!(rules, bake_hull(args)),
    }?;
    output::replace_file(&args.output, &bytes)?;
    let name = output::printable(&args.output.display().to_string());
    Ok(writeln!(io::stdout(), "{name}: {} bytes, {summary}", bytes.len())?)
}

fn bake_hull<S: Scalar>(args: &Args) -> Result<Baked> {
    let map = args.level.load_hull::<S>(Order::Index)?.map;
    let map = if args.no_objects { map.without_objects() } else { map };
    let index = map.storage().index_bytes();
    if args.level.rules().budget.is_some_and(|budget| index > budget) {
        let name = args.level.path.display();
        bail!("{name}: it is already baked with an index of {index} bytes; bake its source instead");
    }
    let depth = map.level().depth();
    let entities = map.entities().iter().count();
    let mut needs = format!("{} backend, DEPTH of at least {depth}, {entities} entity slots", S::NAME);
    if !map.mechanisms().is_empty() {
        needs += &format!(", {} words of mechanism state", map.mechanisms().state_words());
    }
    Ok(Baked { bytes: map.bake(), summary: format!("{index} of them index; needs the {needs}") })
}

/// The file has a graph if one is asked for, or if the level is baked and has one.
fn bake_sector<S: Scalar>(args: &Args) -> Result<Baked> {
    let level = &args.level;
    let mut loaded = level.load_sector::<S>(None)?;
    if args.no_objects {
        loaded.map = loaded.map.without_objects();
    }
    let map = &loaded.map;
    let index = map.index_bytes();
    if let Some(budget) = level.rules().budget.filter(|&budget| index > budget) {
        let name = level.path.display();
        bail!("{name}: a sector level needs all of its index, which takes {index} bytes; the budget is {budget}");
    }
    let graph = match level.file()? {
        _ if args.nav => Some(args.mover.graph(level, &loaded)?),
        file if file.is_baked() => level.naming_the_file(OwnedGraph::from_baked(file.bytes(), map.level()))?,
        _ => None,
    };
    let bytes = graph.map_or_else(|| map.bake(), |graph| graph.bake(map));
    let words = map.level().state_words();
    let things = map.things().iter().count();
    let needs = format!("{} backend, {words} words of state, {things} thing slots", S::NAME);
    Ok(Baked { bytes, summary: format!("{index} of them index; needs the {needs}") })
}

fn bake_tiles(args: &Args) -> Result<Baked> {
    let map = args.level.load_tiles()?.map;
    let map = if args.no_objects { map.without_objects() } else { map };
    let level = map.level();
    let holds = format!("{} by {} tiles of {} pixels", level.width(), level.height(), level.tile_size() / PIXEL);
    Ok(Baked { bytes: map.bake(), summary: format!("{holds}; opens in either backend") })
}

fn bake_shape<S: Scalar>(args: &Args) -> Result<Baked> {
    if args.no_objects {
        args.level.warn("a shape has no objects, so --no-objects does nothing");
    }
    let loaded = shapes::load::<S>(&args.level, &args.shape, Frames::All)?;
    let shape = if args.shape.places() {
        let poses: Vec<_> = loaded.instances()?.iter().map(|instance| instance.pose()).collect();
        args.level.naming_the_file(loaded.shape.with_poses(poses))?
    } else {
        loaded.shape
    };
    let view = shape.view();
    let counts = format!("frames: {}, stored instances: {}", view.frames().len(), view.poses::<S>().len());
    Ok(Baked { bytes: shape.bake(), summary: format!("for either backend; {counts}") })
}
