//! `sweep`: swept boxes in a sector level, or against the instances of a shape.

mod columns;
mod shape;

use crate::level::{LevelArgs, in_backend};
use crate::sector_bodies::name_of;
use crate::shapes::{self, Frames};
use anyhow::Result;
use columns::{Answer, answer_rows};
use hulltrace::Scalar;
use hulltrace::sector::{Class, Filter, Query};
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ClassName {
    Player,
    Monster,
    Floater,
    Missile,
    Hitscan,
    Sight,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A table with the columns radius, height, x0, y0, z0, x1, y1, z1, where z is at the feet; `-` is standard input.
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// Leave out things and blocking flags.
    #[arg(long)]
    geometry_only: bool,
    /// Whose blocking flags count. [default: hitscan for a radius of 0, else player]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "geometry_only")]
    class: Option<ClassName>,
    /// Add the columns x, y, z and body: where the box stops, and what stops it.
    #[arg(long)]
    details: bool,
    #[command(flatten)]
    shape: shapes::Options,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.shape.suit(&args.level)?;
    if args.level.file()?.kind() == hulltrace_maps::LevelKind::Shape {
        return in_backend!(args.level.rules(), sweep_shape(args));
    }
    in_backend!(args.level.rules(), sweep_level(args))
}

fn sweep_level<S: Scalar>(args: &Args) -> Result<()> {
    let map = args.level.load_sector::<S>(None)?.map;
    answer_rows(&args.queries, args.details, |query: &Query<S>| {
        let usual = if query.size.radius == S::default() { Class::Hitscan } else { Class::Player };
        let class = args.class.map_or(usual, |class| Class::ALL[class as usize]);
        let filter = if args.geometry_only { Filter::WORLD_ONLY } else { Filter::ALL.for_class(class) };
        let trace = map.world().with_filter(filter).trace(query)?;
        let body = trace.hit().map(name_of);
        Ok(Answer { fraction: trace.fraction(), end: trace.end(), normal: trace.normal(), body })
    })
}

fn sweep_shape<S: Scalar>(args: &Args) -> Result<()> {
    let loaded = shapes::load::<S>(&args.level, &args.shape, Frames::Shown)?;
    let instances = loaded.instances()?;
    answer_rows(&args.queries, args.details, |query| shape::answer(&instances, query))
}
