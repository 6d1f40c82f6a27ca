//! The `profile` job: cycles by function in any GBA program.

use crate::emulate::gba::{self, Session};
use crate::figures::table;
use crate::profile::Profile;
use crate::program::{Program, Section};
use crate::{folders, inputs, placement};
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

/// The keys, in the order of their bits in the key register.
const KEYS: [&str; 10] = ["a", "b", "select", "start", "right", "left", "up", "down", "r", "l"];

/// Where a cartridge begins.
const CARTRIDGE: u32 = 0x0800_0000;

/// The crates whose functions `--placement` may choose, as a mangled name has them.
const LIBRARY_CRATES: [&str; 2] = ["9hulltrace", "17compiler_builtins"];

/// The most video frames of one run: ten minutes.
const MAX_FRAMES: usize = 36_000;

/// The arguments of `cargo xtask profile`.
#[derive(clap::Args)]
pub struct Options {
    /// A GBA program as its linker wrote it, with its symbols
    elf: PathBuf,
    /// The video frames to run for [default: as many as --keys has, or 600]
    #[arg(long, value_name = "N")]
    frames: Option<usize>,
    /// Keys and the frames to hold them for, in turn, such as none:60,right:120,right+a:10
    #[arg(long, value_name = "KEYS:FRAMES", value_delimiter = ',', value_parser = held_keys)]
    keys: Vec<(u16, usize)>,
    /// Leave this many first frames out of the figures, such as those of loading
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// Print every function as a JSON array
    #[arg(long)]
    json: bool,
    /// Write folded stacks, which speedscope and flamegraph.pl open
    #[arg(long, value_name = "FILE")]
    flame: Option<PathBuf>,
    /// Write the linker patterns that put hulltrace's busiest functions in IWRAM
    #[arg(long, value_name = "FILE")]
    placement: Option<PathBuf>,
    /// The most code that --placement chooses
    #[arg(long, value_name = "BYTES", default_value_t = 20_000, requires = "placement")]
    iwram: u16,
    /// Take the emulator to have hung after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    time_limit: u64,
}

fn held_keys(text: &str) -> Result<(u16, usize)> {
    let (names, frames) = text.split_once(':').context("it must be keys, a colon and a number of frames")?;
    let bit = |name: &str| {
        let found = KEYS.iter().position(|key| key.eq_ignore_ascii_case(name));
        found.with_context(|| format!("there is no key {name:?}; there are none, {}", KEYS.join(", ")))
    };
    let mut pressed = names.split('+').map(str::trim).filter(|name| !name.eq_ignore_ascii_case("none"));
    let keys = pressed.try_fold(0, |keys, name| bit(name).map(|bit| keys | 1 << bit))?;
    Ok((keys, frames.trim().parse::<u16>().context("the frames must be a whole number up to 65535")?.into()))
}

/// Runs the program and prints its dearest functions.
pub fn run(options: &Options) -> Result<()> {
    let scripted: usize = options.keys.iter().map(|(_, frames)| frames).sum();
    let frames = options.frames.unwrap_or(if scripted > 0 { scripted } else { 600 });
    ensure!(frames <= MAX_FRAMES, "{frames} frames are too many: the most is {MAX_FRAMES}");
    ensure!(options.skip < frames, "--skip leaves none of the {frames} frames");
    let held = options.keys.iter().flat_map(|&(keys, frames)| iter::repeat_n(keys, frames));
    let keys: Vec<_> = held.chain(iter::repeat(0)).take(frames).collect();

    let program = Program::open(options.elf.clone())?;
    check(&program).with_context(|| options.elf.display().to_string())?;
    inputs::note(&options.elf);
    options.flame.iter().chain(&options.placement).try_for_each(|path| inputs::refuse_as_output(path))?;
    let session = Session::Whole { keys: &keys, skipped: options.skip };
    let profile = gba::profile(&program, session, Duration::from_secs(options.time_limit))?;
    if let Some(path) = &options.flame {
        folders::replace(path, profile.folded())?;
    }
    if let Some(path) = &options.placement {
        folders::replace(path, patterns(&program, &profile, options.iwram.into())?)?;
    }
    let text = if options.json {
        serde_json::to_string_pretty(&profile.shares())? + "\n"
    } else {
        table::functions(&profile.shares(), (frames - options.skip) as u64, "A frame")
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// In Rust each function has a section that is named after it.
fn patterns(program: &Program, profile: &Profile, room: u64) -> Result<String> {
    let is_ours = |symbol: &str| {
        symbol.starts_with("__aeabi_")
            || !symbol.starts_with("__") && LIBRARY_CRATES.iter().any(|name| symbol.contains(name))
    };
    let mut candidates = Vec::new();
    for (function, (symbol, weight)) in program.functions()?.into_iter().zip(profile.weights()) {
        if is_ours(symbol) {
            let size = function.addresses.end - function.addresses.start;
            candidates.push((Section { name: format!(".text.{symbol}"), size }, weight));
        }
    }
    let hot = placement::choose(&candidates, room);
    ensure!(!hot.is_empty(), "none of hulltrace's functions ran: choose other --keys or more --frames");
    Ok(hot.iter().map(|section| format!("*({})\n", section.name)).collect())
}

fn check(program: &Program) -> Result<()> {
    let (base, _) = program.based_image().context("it must be the ELF file that the ROM is made from")?;
    ensure!(base == CARTRIDGE, "it starts at {base:#x}, and a GBA cartridge starts at {CARTRIDGE:#x}");
    ensure!(!program.functions()?.is_empty(), "it has no symbols: link it without -s, and do not strip it");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_by_name() {
        assert_eq!(held_keys("Right+a:10").unwrap(), (0x11, 10));
        assert_eq!(held_keys("none:3").unwrap(), (0, 3));
        assert!(held_keys("x:3").unwrap_err().to_string().starts_with("there is no key \"x\""));
    }
}
