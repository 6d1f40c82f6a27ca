//! Links a game as the kit's examples are linked, with its start-up code and its linker script.

use super::Game;
use crate::folders;
use crate::process::output;
use crate::program::{Program, Section};
use crate::sdk::Machine;
use crate::target::Target;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

pub(super) struct Linker<'a> {
    game: &'a Game,
    kit: &'a Path,
    machine: Machine,
    /// Holds the objects that a game has in either language.
    scratch: TempDir,
}

impl<'a> Linker<'a> {
    pub(super) fn new(game: &'a Game, kit: &'a Path, level: &[u8]) -> Result<Self> {
        let linker = Self { game, kit, machine: Machine::of(Target::Gba)?, scratch: tempfile::tempdir()? };
        fs::write(linker.scratch.path().join("level.baked"), level)?;
        let mut gcc = linker.compiler()?;
        gcc.args(["-c", "-DLEVEL=\"level.baked\""]).arg(folders::games().join("c/game.c"));
        output(gcc.args(["start.S", "level.S"].map(|file| kit.join("example").join(file))))?;
        Ok(linker)
    }

    /// The game in C, with the kit's library and placement.
    pub(super) fn link_c(&self) -> Result<Program> {
        let mut gcc = self.compiler()?;
        gcc.arg("-L").arg(self.kit.join("link"));
        gcc.arg(folders::games().join(format!("c/{}.c", self.game.source))).arg(self.kit.join("example/memory.c"));
        self.finish(gcc.arg(self.kit.join("lib/libhulltrace.a")))
    }

    /// The game in Rust, with the `hot` sections of its object in IWRAM.
    pub(super) fn link_rust(&self, object: &Program, hot: &[Section]) -> Result<Program> {
        let patterns: String = hot.iter().map(|section| format!("*({})\n", section.name)).collect();
        fs::write(self.scratch.path().join(format!("hot-{}.ld", self.game.kind)), patterns)?;
        self.finish(self.compiler()?.arg(object.path()))
    }

    fn compiler(&self) -> Result<Command> {
        let mut gcc = self.machine.compiler()?;
        gcc.current_dir(self.scratch.path()).arg("-I").arg(self.kit.join("include"));
        gcc.args(["-ffunction-sections", "-fdata-sections"]).arg(format!("-DVARIANT={}", self.game.variant));
        Ok(gcc)
    }

    fn finish(&self, gcc: &mut Command) -> Result<Program> {
        gcc.args(["start.o", "level.o", "game.o", "-Wl,--gc-sections", "-o", "game"]);
        gcc.arg("-T").arg(self.kit.join(format!("example/{}.ld", self.game.kind)));
        output(gcc.arg("-T").arg(folders::games().join("ewram.ld")).args(self.machine.libraries()))?;
        Program::open(self.scratch.path().join("game"))
    }
}
