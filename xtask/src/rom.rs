//! The `rom` job: a file that a console's emulator opens.

use crate::emulate::gba::{self, Session};
use crate::program::Program;
use crate::target::Target;
use crate::{firmware, folders, placement};
use anyhow::{Result, bail};
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

// The bits of the key register.
const A: u16 = 1 << 0;
const B: u16 = 1 << 1;
const RIGHT: u16 = 1 << 4;
const LEFT: u16 = 1 << 5;
const UP: u16 = 1 << 6;
const DOWN: u16 = 1 << 7;
const R: u16 = 1 << 8;
const L: u16 = 1 << 9;

/// Keys, and the video frames to hold them for, that show which of the game's functions are busiest. Each view is
/// given time to load.
const TRAINING: [(u16, usize); 18] = [
    (0, 120),
    (UP | LEFT, 60),
    (DOWN, 60),
    (RIGHT | B, 60),
    (RIGHT | A, 60),
    (RIGHT, 120),
    (DOWN | LEFT, 60),
    (L, 4),
    (0, 60),
    (RIGHT, 130),
    (0, 30),
    (L, 4),
    (0, 120),
    (R, 4),
    (0, 60),
    (RIGHT, 120),
    (RIGHT | A, 30),
    (LEFT, 30),
];

/// The flags of `cargo xtask rom`.
#[derive(clap::Args)]
pub struct Options {
    /// `gba` for the playable ROM, or `psx` for a PS-X EXE that runs the hull workloads
    #[arg(long, value_name = "NAME", default_value = "gba", hide_possible_values = true)]
    target: Target,
    /// The file to write [default: hulltrace.gba or hulltrace.exe in the build folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Builds the program and writes its file.
pub fn run(options: Options) -> Result<()> {
    let (name, bytes) = match options.target {
        Target::Gba => ("hulltrace.gba", game()?.image()?),
        Target::Psx => {
            firmware::build(&[Target::Psx], &["hull-fixed"], None)?;
            ("hulltrace.exe", firmware::built(Target::Psx, "hull-fixed")?.psx_exe()?)
        }
        other => bail!("there is no ROM for {other}: choose gba or psx"),
    };
    let output = options.output.unwrap_or_else(|| folders::build().join(name));
    folders::replace(&output, bytes)?;
    eprintln!("Wrote {}", output.display());
    Ok(())
}

/// Builds the playable GBA program.
pub fn game() -> Result<Program> {
    let keys: Vec<_> = TRAINING.into_iter().flat_map(|(keys, frames)| iter::repeat_n(keys, frames)).collect();
    let train = |in_rom: &Program| gba::profile(in_rom, Session::Timed(&keys), Duration::from_secs(120));
    placement::place_firmware(&firmware::game_object()?, firmware::SPARE_IWRAM, train)
}
