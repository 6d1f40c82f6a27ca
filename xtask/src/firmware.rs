//! Builds the programs in targets/.

use crate::emulate::gba::{self, Session};
use crate::process::output;
use crate::program::Program;
use crate::target::Target;
use crate::{folders, link_order, placement, tools};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

/// The least IWRAM that our own GBA programs leave to their stack, in bytes.
pub const SPARE_IWRAM: u64 = 6 * 1024;

/// A cargo command for `targets`, with `core` built from source.
///
/// `alloc` is built too, so that a program that uses it is refused for having no allocator.
pub fn cargo(subcommand: &str, targets: &[Target]) -> Result<Command> {
    let mut cargo = tools::cargo();
    cargo.current_dir(folders::targets()).arg(subcommand);
    cargo.args(["--release", "-Zbuild-std=core,alloc", "-Zjson-target-spec"]);
    cargo.arg("--target-dir").arg(folders::cross());
    for &target in targets {
        let triple = target.triple();
        cargo.arg("--target").arg(if target == Target::N64 { format!("n64/{triple}.json") } else { triple });
    }
    // Flags meant for this machine would replace those in targets/.cargo/config.toml.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.env("RUSTC_BOOTSTRAP", "1").env("DEFMT_LOG", "info");
    if let Some(source) = tools::rust_source()? {
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
    }
    Ok(cargo)
}

/// Runs cargo with its messages on standard error.
pub fn finish(cargo: &mut Command) -> Result<()> {
    let status = cargo.stdin(Stdio::null()).stdout(io::stderr()).status().context("cannot start cargo")?;
    ensure!(status.success(), "the firmware did not build");
    Ok(())
}

/// The groups of targets that one cargo command can build. Cargo gives all targets of a command the
/// same features, and the GBA and wasm each need their own.
pub fn groups(targets: &[Target]) -> impl Iterator<Item = Vec<Target>> {
    let (alone, others): (Vec<_>, _) = targets.iter().partition(|target| matches!(target, Target::Gba | Target::Wasm));
    alone.into_iter().map(|target| vec![target]).chain([others]).filter(|group| !group.is_empty())
}

/// Builds these programs of targets/firmware for each target, on `course` or on another map.
pub fn build(targets: &[Target], programs: &[&str], other_map: Option<&Path>) -> Result<()> {
    for group in groups(targets) {
        let mut cargo = cargo("build", &group)?;
        cargo.arg("--package=hulltrace-firmware").args(programs.iter().map(|name| format!("--bin={name}")));
        if let Some(map) = other_map {
            cargo.arg("--features=other-map").env("HULLTRACE_MAP", map);
        }
        finish(&mut cargo)?;
    }
    Ok(())
}

/// The program that was last built under this name. On the GBA all its code is in ROM.
pub fn built(target: Target, name: &str) -> Result<Program> {
    let output = output_of_cargo(target, name)?;
    match target {
        Target::Gba => placement::link_firmware(&output, &[]),
        Target::Psx => link_order::link(&output),
        _ => Ok(output),
    }
}

/// Finishes the link of an object file by a `script` in targets/, which includes these `sections` as chosen.x.
pub(crate) fn link<'a>(object: &Program, script: &str, sections: impl Iterator<Item = &'a str>) -> Result<Program> {
    let scratch = tempfile::tempdir()?;
    let patterns: String = sections.map(|section| format!("*({section})\n")).collect();
    fs::write(scratch.path().join("chosen.x"), patterns)?;
    let linked = scratch.path().join("program");
    let mut linker = tools::linker()?;
    linker.arg("--gc-sections").arg("-L").arg(scratch.path()).arg("-T").arg(folders::targets().join(script));
    output(linker.arg(object.path()).arg("-o").arg(&linked))?;
    Program::open(linked)?.moved_to(object.path().with_extension("elf"))
}

/// What cargo left under this name. For the GBA and the PlayStation that is an object file, which has yet to be linked.
pub(crate) fn output_of_cargo(target: Target, name: &str) -> Result<Program> {
    let extension = match target {
        Target::Psx => "exe",
        Target::Wasm => "wasm",
        _ => "",
    };
    Program::open(folders::cross().join(target.triple()).join("release").join(name).with_extension(extension))
}

/// The program that was last built under this name, ready to be timed. On the GBA it is first run from ROM, and its
/// busiest functions are put in IWRAM, of which `spare` bytes or more stay free for the stack.
pub fn placed(target: Target, name: &str, spare: u64, limit: Duration) -> Result<Program> {
    if target != Target::Gba {
        return built(target, name);
    }
    let output = output_of_cargo(target, name)?;
    placement::place_firmware(&output, spare, |in_rom| gba::profile(in_rom, Session::ToExit, limit))
}

/// Runs clippy on the firmware for each target, since much of it is compiled for only one.
pub fn lint(targets: &[Target]) -> Result<()> {
    // `cargo clippy` would go through `core` again for each target. This way it uses what the builds have made.
    for group in groups(targets) {
        let mut build = cargo("build", &group)?;
        build.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
        finish(build.args(["--package=hulltrace-firmware", "--lib"]))?;
    }
    // The programs are the same for every target. The example `allocates` must not compile.
    let mut clippy = cargo("clippy", &[Target::Gba])?;
    clippy.args(["--workspace", "--lib", "--bins", "--example=panics", "--example=uses-float"]);
    finish(clippy.args(["--", "-D", "warnings"]))
}

/// Builds these programs of targets/games. [`output_of_cargo`] then has each as an object file.
pub(crate) fn build_games(programs: &[&str]) -> Result<()> {
    let mut cargo = cargo("build", &[Target::Gba])?;
    finish(cargo.arg("--package=hulltrace-games").args(programs.iter().map(|name| format!("--bin={name}"))))
}

/// The playable GBA program, as an object file.
pub(crate) fn game_object() -> Result<Program> {
    finish(cargo("build", &[Target::Gba])?.arg("--package=hulltrace-game"))?;
    output_of_cargo(Target::Gba, "hulltrace-game")
}
