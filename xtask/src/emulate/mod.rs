//! Runs a program on its emulator.

mod callgrind;
pub mod gba;
mod log;
mod qemu_user;

pub use log::Line;

use crate::process::{self, Finished, run_limited};
use crate::profile::Profile;
use crate::program::Program;
use crate::target::{Target, Unit};
use crate::tools;
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The functions that bracket an operation where the emulator does the counting.
const MARKERS: [&str; 2] = ["count_starts_here", "count_stops_here"];

/// With as much flash and RAM as targets/cortex-m0/link.x has.
const MICROBIT: [&str; 6] =
    ["-M", "microbit", "-global", "nrf51-soc.flash-size=2097152", "-global", "nrf51-soc.sram-size=262144"];

/// What a run of the workloads reported.
pub struct Run {
    /// One line for each workload and level.
    pub lines: Vec<Line>,
    /// Where the program has no counter, the cost of each measurement in turn, empty ones included.
    pub counts: Option<Vec<u64>>,
}

/// Runs the workloads' `program` on the emulator that counts `unit`, for at most `limit`.
pub fn run(target: Target, unit: Unit, program: &Program, limit: Duration) -> Result<Run> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let plainly = |command: &mut Command| Ok((run_limited(command, limit, process::text)?, None));
    let counted = |(finished, counts)| (finished, Some(counts));
    let (finished, counts) = match (target, unit) {
        (Target::CortexM0, Unit::ModelledCycles) => plainly(tools::rp2040()?.arg(write_image(program, scratch)?)),
        (Target::N64, _) => qemu_user::run(program, limit).map(counted),
        (Target::Host, _) => callgrind::run(program, scratch, limit).map(counted),
        _ => plainly(&mut emulator(target, program, scratch)?),
    }?;
    Ok(Run { lines: lines(target, program, &finished)?, counts })
}

/// Runs the workloads' `program`, and says where the counts went if the emulator of `unit` can tell.
pub fn run_profiled(target: Target, unit: Unit, program: &Program, limit: Duration) -> Result<(Run, Option<Profile>)> {
    let mut harness = match (target, unit) {
        (Target::Gba, _) => tools::gba_harness()?,
        (Target::CortexM0, Unit::ModelledCycles) => tools::rp2040()?,
        _ => return Ok((run(target, unit, program, limit)?, None)),
    };
    let (finished, profile) = traced(&mut harness, program, limit)?;
    Ok((Run { lines: lines(target, program, &finished)?, counts: None }, Some(profile)))
}

/// Runs `program` on a harness that writes a trace, as `targets/gba/harness.c` describes.
fn traced(harness: &mut Command, program: &Program, limit: Duration) -> Result<(Finished<String>, Profile)> {
    let scratch = tempfile::tempdir()?;
    let [bounds, trace] = ["bounds", "trace"].map(|name| scratch.path().join(name));
    let mut profile = Profile::new(program)?;
    fs::write(&bounds, profile.bounds())?;
    harness.arg("-b").arg(bounds).arg("-t").arg(&trace).arg(write_image(program, scratch.path())?);
    let finished = run_limited(harness, limit, process::text)?;
    if finished.status.success() {
        profile.read_trace(BufReader::new(File::open(trace)?))?;
    }
    Ok((finished, profile))
}

/// Runs a program that keeps no log, and fails unless it reports success in the way that its board does.
pub fn succeed(target: Target, program: &Program, limit: Duration) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut emulator = emulator(target, program, scratch.path())?;
    let Finished { status, stderr, .. } = run_limited(&mut emulator, limit, process::text)?;
    ensure!(status.success(), "{} failed ({status}): {stderr}", program.path().display());
    Ok(())
}

/// The command that runs `program` on the target's first emulator, with nothing counted from outside.
fn emulator(target: Target, program: &Program, scratch: &Path) -> Result<Command> {
    let (mut command, file) = match target {
        Target::Gba => (tools::gba_harness()?, write_image(program, scratch)?),
        // Each board.rs turns its timer's ticks into instructions, and depends on the shift.
        Target::CortexM0 => return qemu_system("arm", &MICROBIT, 8, program),
        Target::CortexM4f => return qemu_system("arm", &["-M", "mps2-an386"], 8, program),
        Target::Riscv32 => return qemu_system("riscv32", &["-M", "virt", "-bios", "none"], 0, program),
        Target::Psx => (tools::psx_harness()?, write_exe(program, scratch)?),
        Target::N64 => (tools::qemu("qemu-mips")?, program.path().to_owned()),
        Target::Wasm => (tools::wasm_harness()?, program.path().to_owned()),
        Target::Host => return Ok(Command::new(program.path())),
    };
    command.arg(file);
    Ok(command)
}

fn lines(target: Target, program: &Program, finished: &Finished<String>) -> Result<Vec<Line>> {
    let Finished { status, stdout, stderr } = finished;
    let text =
        if target == Target::Wasm { Ok(String::from_utf8_lossy(stdout).into()) } else { log::decode(program, stdout) };
    ensure!(status.success(), "the program failed ({status}):\n{}{stderr}", text.unwrap_or_default());
    Ok(text?.lines().map(Line::new).collect())
}

fn write_image(program: &Program, scratch: &Path) -> Result<PathBuf> {
    let path = scratch.join("image");
    fs::write(&path, program.image()?)?;
    Ok(path)
}

/// The emulator knows the file's kind by its name.
fn write_exe(program: &Program, scratch: &Path) -> Result<PathBuf> {
    let path = scratch.join("program.exe");
    fs::write(&path, program.psx_exe()?)?;
    Ok(path)
}

/// QEMU with a clock that advances by `2^shift` ns for each instruction, and no device but semihosting.
fn qemu_system(architecture: &str, machine: &[&str], shift: u32, program: &Program) -> Result<Command> {
    let mut qemu = tools::qemu(&format!("qemu-system-{architecture}"))?;
    qemu.args(machine).arg("-icount").arg(format!("shift={shift},sleep=off"));
    qemu.args(["-display", "none", "-monitor", "none", "-serial", "none", "-nic", "none"]);
    qemu.args(["-chardev", "file,id=log,path=/dev/stdout"]);
    qemu.args(["-semihosting-config", "enable=on,target=native,chardev=log", "-kernel"]).arg(program.path());
    Ok(qemu)
}
