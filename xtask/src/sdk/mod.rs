//! The `sdk` job: a folder that a C or C++ project uses with no Rust. Its text files come from `targets/kit`.

mod iwram;
mod kind;
mod library;
mod machine;

pub use kind::Kind;
pub(crate) use kind::terraces;
pub use library::exports;
pub use machine::Machine;

use crate::target::Target;
use crate::{folders, tools};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// The files of `targets/kit` that every kit has, each with the folder that it goes in.
const TEMPLATES: [(&str, &str); 11] = [
    ("README.md", ""),
    ("hulltrace.mk", ""),
    ("hulltraceConfig.cmake", "lib/cmake/hulltrace"),
    ("hulltraceConfigVersion.cmake", "lib/cmake/hulltrace"),
    ("example/CMakeLists.txt", ""),
    ("example/Makefile", ""),
    ("example/toolchain.cmake", ""),
    ("example/level.S", ""),
    ("example/hull.c", ""),
    ("example/sector.c", ""),
    ("example/tile.c", ""),
];

/// The flags of `cargo xtask sdk`.
#[derive(clap::Args)]
pub struct Options {
    /// The machine: gba, cortex-m0, cortex-m4f, riscv32, psx or host
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    target: Target,
    /// The folder to write. Files in it that are not the kit's are left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

/// Builds the kit.
pub fn run(options: &Options) -> Result<()> {
    write(Machine::of(options.target)?, &options.output)?;
    eprintln!("Wrote the kit for {} to {}", options.target, options.output.display());
    Ok(())
}

/// Builds a machine's kit, and only then copies it into `folder`.
pub fn write(machine: Machine, folder: &Path) -> Result<()> {
    // Whatever can fail quickly comes before the build.
    let is_gba = machine.target == Target::Gba;
    if is_gba {
        machine
            .compiler()
            .and_then(|_| tools::gba_harness())
            .context("choosing the code for IWRAM takes a run on mGBA")?;
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;

    let scratch = tempfile::tempdir()?;
    let kit = scratch.path().join("kit");
    write_texts(machine, &kit)?;
    for kind in Kind::ALL {
        folders::replace(&kit.join(format!("example/{kind}.baked")), kind.level()?)?;
    }
    write_libraries(machine, &kit, if is_gba { &Kind::ALL } else { &[] })?;
    copy(&kit, folder)
}

/// Adds the library to a new kit that has its texts, with the GBA's placement for each of `placed`.
pub(crate) fn write_libraries(machine: Machine, kit: &Path, placed: &[Kind]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let members = library::members(machine.target, scratch.path())?;
    library::archive(&kit.join("lib/libhulltrace.a"), members.iter().map(|member| member.object.path()))?;
    placed.iter().try_for_each(|&kind| iwram::add(kit, kind, &members))
}

/// Writes all of a kit that needs no build.
pub(crate) fn write_texts(machine: Machine, kit: &Path) -> Result<()> {
    let read = |name: &str| folders::read(&folders::kit().join(name));
    for (name, folder) in TEMPLATES {
        folders::replace(&kit.join(folder).join(name), machine.fill(&read(name)?))?;
    }
    if let Some(board) = machine.board {
        folders::replace(&kit.join("example/start.S"), read(&format!("boards/{board}/start.S"))?)?;
        folders::replace(&kit.join("example/memory.c"), read("example/memory.c")?)?;
        let script = read(&format!("boards/{board}/link.ld"))?;
        for kind in Kind::ALL {
            folders::replace(&kit.join(format!("example/{kind}.ld")), script.replace("@KIND@", &kind.to_string()))?;
        }
    }
    for name in ["include/hulltrace.h", "adapter/ht_adapter.c", "adapter/ht_adapter.h", "LICENSE-APACHE", "LICENSE-MIT"]
    {
        folders::replace(&kit.join(name), folders::read(&folders::root().join("crates/hulltrace-c").join(name))?)?;
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let destination = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy(&entry.path(), &destination)?;
        } else {
            folders::replace(&destination, fs::read(entry.path())?)?;
        }
    }
    Ok(())
}
