//! `seams`: where a player can pixelwalk.

mod report;

use crate::level::{LevelArgs, in_backend};
use crate::{output, replay};
use anyhow::{Context, Result};
use hulltrace::Scalar;
use hulltrace::movement::Command;
use hulltrace_inspect::picture::draw_seams;
use hulltrace_inspect::seams::{Replay, Scan};
use hulltrace_maps::bsp::Order;
use hulltrace_maps::rules::LoadedHull;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// How to print the seams.
    #[arg(long, value_enum, default_value = "table", ignore_case = true)]
    format: report::Format,
    /// Also list the sides that do not hold a player.
    #[arg(long)]
    all: bool,
    /// The frame length to simulate, in milliseconds.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=50))]
    msec: u16,
    /// The highest fall to try, in units.
    #[arg(long, value_name = "UNITS", default_value_t = 144, value_parser = clap::value_parser!(u16).range(0..=4096))]
    max_drop: u16,
    /// Write `seam-N.csv` here for each seam that holds: inputs for `hulltrace move`.
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Also draw the map from above with its seams.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Exit with status 1 if any seam holds.
    #[arg(long)]
    deny: bool,
}

/// Returns whether the map is denied.
pub(crate) fn run(args: &Args) -> Result<bool> {
    in_backend!(args.level.rules(), scan(args))
}

fn scan<S: Scalar>(args: &Args) -> Result<bool> {
    args.svg.as_deref().map_or(Ok(()), |svg| output::refuse_to_overwrite(svg, [&*args.level.path]))?;
    let loaded = args.level.load_hull::<S>(Order::Server)?;
    let name = || args.level.path.display().to_string();
    let scan = Scan::default()
        .with_profile(loaded.profile)
        .with_movement(loaded.movement)
        .with_frame_msec(args.msec)
        .with_highest_fall(args.max_drop);
    let mut seams = scan.run(&loaded.map, output::progress("scanning")).with_context(name)?;
    // Those that hold come first, so that `--all` does not change their numbers.
    seams.sort_by_key(|seam| !seam.holds());
    let found = seams.len();
    let holding = seams.partition_point(|seam| seam.holds());
    seams.truncate(if args.all { found } else { holding });

    if let Some(folder) = &args.replays {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        for (number, replay) in (1..).zip(&seams).filter_map(|(number, seam)| Some((number, seam.replay.as_ref()?))) {
            output::replace_file(&folder.join(format!("seam-{number}.csv")), &recording(&loaded, replay)?)?;
        }
    }
    if let Some(file) = &args.svg {
        output::replace_file(
            file,
            draw_seams(&loaded.map, &seams, &args.level.title()).with_context(name)?.as_bytes(),
        )?;
    }
    // The exit status is still wanted if the reader stops early.
    let mut out = BufWriter::new(output::Stdout::new(true));
    report::write(&mut out, args.format, &seams)?;
    out.flush()?;
    output::note("scanned", format_args!("{holding} of {found} flush sides hold a player at {} ms a frame", args.msec));
    Ok(args.deny && holding > 0)
}

/// A replay as `hulltrace move` would print it.
fn recording<S: Scalar>(loaded: &LoadedHull<S>, replay: &Replay<S>) -> Result<Vec<u8>> {
    let world = loaded.world();
    let movement = &loaded.movement;
    let mut file = Vec::new();
    let mut player = movement.locate(&world, replay.start)?;
    writeln!(file, "{}", replay::header())?;
    replay::write_cells(&mut file, &Command::new(0), &player)?;
    writeln!(file)?;
    for _ in 0..replay.frames {
        movement.frame(&world, &mut player, &replay.command)?;
        replay::write_cells(&mut file, &replay.command, &player)?;
        writeln!(file)?;
    }
    Ok(file)
}
