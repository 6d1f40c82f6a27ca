//! The GBA kit's placement of each kind's busiest code in IWRAM.
//!
//! The choice comes from a profile of `targets/kit/training`, linked against the kit itself, so it follows the library
//! as that changes.

use super::kind::Kind;
use super::library::{self, Member};
use super::machine::Machine;
use crate::emulate::gba::{self, Session};
use crate::process::output;
use crate::program::{Program, Section};
use crate::target::Target;
use crate::{folders, placement, tools};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(600);

/// Adds a kind's placement file to the kit, and the library that has the same placement built in.
pub(super) fn add(kit: &Path, kind: Kind, members: &[Member]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let member = members.iter().find(|member| member.name() == kind.member()).context("the library lacks a kind")?;
    let trainer = Trainer { kit, kind, member, scratch: scratch.path() };

    let mut profiles = Vec::new();
    for level in kind.training_levels()? {
        fs::write(scratch.path().join("level.baked"), level)?;
        let profile = gba::profile(&trainer.link(&[])?, Session::ToExit, LIMIT);
        profiles.push(profile.with_context(|| format!("targets/kit/training/{kind}.c"))?);
    }
    let size = |program: Program| anyhow::Ok(program.address_of("iwram_end")? - program.address_of("iwram_start")?);
    let of_training = size(trainer.link(&[])?)?;
    let taken = |hot: &[Section]| Ok(size(trainer.link(hot)?)? - of_training);
    let hot = placement::fit(&placement::candidates(&member.object, &profiles)?, kind.iwram_room(), taken)?;
    eprintln!("hot-{kind}.ld puts {} functions in {} bytes of IWRAM", hot.len(), taken(&hot)?);

    // Older linker scripts take no other name than this. Sections that share a name can still be dropped one by one.
    let renamed = scratch.path().join(member.name());
    let mut objcopy = tools::llvm("rust-objcopy")?;
    objcopy.args(hot.iter().map(|Section { name, .. }| format!("--rename-section={name}=.iwram")));
    output(objcopy.arg(member.object.path()).arg(&renamed))?;
    let others = members.iter().filter(|other| other.name() != member.name()).map(|other| other.object.path());
    library::archive(&kit.join(format!("lib/libhulltrace-iwram-{kind}.a")), others.chain([&*renamed]))
}

/// Links one kind's training program.
struct Trainer<'a> {
    kit: &'a Path,
    kind: Kind,
    member: &'a Member,
    /// Holds `level.baked`.
    scratch: &'a Path,
}

impl Trainer<'_> {
    /// Writes the kit's placement file for `hot`, and links with it. Every function of the kind is kept, so that no
    /// game's placement can come out larger.
    fn link(&self, hot: &[Section]) -> Result<Program> {
        let Self { kit, kind, member, scratch } = *self;
        folders::replace(&kit.join(format!("link/hot-{kind}.ld")), self.patterns(hot))?;
        let machine = Machine::of(Target::Gba)?;
        let mut gcc = machine.compiler()?;
        gcc.current_dir(scratch).arg("-DLEVEL=\"level.baked\"").arg("-I").arg(kit.join("include"));
        gcc.arg(folders::kit().join(format!("training/{kind}.c")));
        gcc.args(["start.S", "level.S"].map(|file| kit.join("example").join(file)));
        gcc.arg("-L").arg(kit.join("link")).arg("-T").arg(kit.join(format!("example/{kind}.ld")));
        gcc.arg("-Wl,--gc-sections").args(member.exports.iter().map(|name| format!("-Wl,--require-defined={name}")));
        output(gcc.arg(kit.join("lib/libhulltrace.a")).args(["-o", "training"]))?;
        Program::open(scratch.join("training"))
    }

    fn patterns(&self, hot: &[Section]) -> String {
        let member = self.member.name();
        let lines: String = hot.iter().map(|section| format!("*libhulltrace.a:{member}({})\n", section.name)).collect();
        format!(
            "/* The busiest code of {} levels in fixed point, for the libhulltrace.a of this kit alone. INCLUDE it in the\n   \
             output section of IWRAM, ahead of any pattern for .text.*. It takes at most {} bytes. */\n{lines}",
            self.kind,
            self.kind.iwram_room()
        )
    }
}
