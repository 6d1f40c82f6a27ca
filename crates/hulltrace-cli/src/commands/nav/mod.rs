//! `nav`: a route through a sector level, or many routes walked by a bot.

mod args;
mod check;
mod route;

pub(crate) use args::Args;

use crate::level::in_backend;
use crate::output;
use anyhow::Result;
use hulltrace::Scalar;

pub(crate) fn run(args: &Args) -> Result<()> {
    args.svg.iter().try_for_each(|svg| output::refuse_to_overwrite(svg, [&*args.level.path]))?;
    in_backend!(args.level.rules(), navigate(args))
}

fn navigate<S: Scalar>(args: &Args) -> Result<()> {
    let loaded = args.level.load_sector::<S>(None)?;
    let graph = args.mover.graph(&args.level, &loaded)?;
    match args.from.zip(args.to) {
        Some((from, to)) => route::run(args, &loaded.map, graph.view(), [from, to]),
        None => check::run(args, &loaded.map, graph.view()),
    }
}
