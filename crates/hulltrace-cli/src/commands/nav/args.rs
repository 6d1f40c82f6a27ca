//! The arguments of `nav`.

use crate::graph::MoverArgs;
use crate::level::LevelArgs;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("job").required(true).args(["from", "check"]))]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) level: LevelArgs,
    /// The feet at the start of a route.
    #[arg(long, value_name = "X,Y,Z", requires = "to", allow_hyphen_values = true, value_parser = point)]
    pub(super) from: Option<[f64; 3]>,
    /// The feet at its end.
    #[arg(long, value_name = "X,Y,Z", requires = "from", allow_hyphen_values = true, value_parser = point)]
    pub(super) to: Option<[f64; 3]>,
    /// Have a bot walk this many random routes, and count those on which it arrives.
    #[arg(long, value_name = "N", conflicts_with = "to")]
    pub(super) check: Option<u32>,
    /// Chooses the routes of --check.
    #[arg(long, default_value_t = 0, conflicts_with = "from")]
    pub(super) seed: u64,
    /// Walk those routes among the map's monsters and decorations, which stand still.
    #[arg(long, conflicts_with = "from")]
    pub(super) things: bool,
    #[command(flatten)]
    pub(super) mover: MoverArgs,
    /// Draw the graph over the level, with the route; or with the first routes that were checked and any that failed.
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
    /// Print one JSON object.
    #[arg(long)]
    pub(super) json: bool,
}

fn point(text: &str) -> Result<[f64; 3]> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).context("it must be three numbers with commas between them")
}

impl Args {
    pub(super) fn title(&self) -> String {
        self.level.rules().map.iter().fold(self.level.title(), |title, map| format!("{title} {map}"))
    }
}
