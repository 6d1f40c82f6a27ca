//! Turns the static library that cargo makes into one that can join any program.
//!
//! Cargo's exports the compiler's routines too, such as `memcpy` and division, and they would replace the program's
//! own. So each group of our functions is linked ahead of time into one object, with all that it calls, and every name
//! but theirs is made local. A program that calls nothing of a group does not link it, with or without
//! `--gc-sections`.

use crate::process::output;
use crate::program::Program;
use crate::target::Target;
use crate::{firmware, folders, load_delay, tools};
use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::{File, Object, ObjectSymbol};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What every exported name begins with.
const PREFIX: &str = "ht_";

/// The pointers that a program may replace, to leave a profile out.
const OPTIONAL_PROFILES: &str = "ht_*_profile_*";

const ARCHIVE: &str = "release/libhulltrace_c.a";

/// Tables for unwinding, which nothing does, and what only LLVM reads. ARM's would bring in the C++ run time.
const UNWANTED_SECTIONS: [&str; 6] = [".ARM.exidx*", ".ARM.extab*", ".pdr", ".llvmbc", ".llvmcmd", ".llvm_addrsig"];

/// One object of the library.
pub(super) struct Member {
    pub(super) object: Program,
    pub(super) exports: BTreeSet<String>,
}

impl Member {
    pub(super) fn name(&self) -> String {
        self.object.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Builds the library's members into `folder`.
pub(super) fn members(target: Target, folder: &Path) -> Result<Vec<Member>> {
    let (whole, tiles) = if target == Target::Gba {
        // The tile functions need no long multiplication, so they are Thumb code, which is a third smaller and is quicker
        // from the cartridge.
        (build_for_gba("armv4t-none-eabi-kit", "3")?, build_for_gba("thumbv4t-none-eabi-tile", "s")?)
    } else {
        let whole = build(target)?;
        (whole.clone(), whole)
    };
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    for name in exports(&whole)?.into_iter().filter(|name| name.starts_with(PREFIX)) {
        groups.entry(group_of(&name)).or_default().insert(name);
    }
    let member = |(group, exports): (String, _)| {
        let archive = if group == "tile" { &tiles } else { &whole };
        let object = extract(archive, &exports, folder.join(&group).with_extension("o"))?;
        check(target, &object).with_context(|| format!("the library's {group} functions on {target}"))?;
        Ok(Member { object, exports })
    };
    groups.into_iter().map(member).collect()
}

/// Has cargo build the C crate, and returns its archive.
fn build(target: Target) -> Result<PathBuf> {
    // The host's uses `std`, to find the vector instructions that the CPU has.
    let (mut cargo, archive) = if target == Target::Host {
        let mut cargo = tools::cargo();
        cargo.args(["build", "--release", "--target-dir"]).arg(folders::build());
        (cargo, folders::build().join(ARCHIVE))
    } else {
        let mut cargo = firmware::cargo("build", &[target])?;
        cargo.env("CARGO_PROFILE_RELEASE_PANIC", "abort");
        (cargo, folders::cross().join(target.triple()).join(ARCHIVE))
    };
    finish(&mut cargo)?;
    Ok(archive)
}

/// Builds the C crate for one of the target files in `targets/gba`, and returns that archive. Unlike Rust's own targets
/// for this CPU, they keep no register for a frame pointer.
fn build_for_gba(triple: &str, opt_level: &str) -> Result<PathBuf> {
    let mut cargo = firmware::cargo("build", &[])?;
    cargo
        .arg(format!("--target=gba/{triple}.json"))
        .arg("--features=heapless/portable-atomic-unsafe-assume-single-core");
    finish(cargo.env("CARGO_PROFILE_RELEASE_PANIC", "abort").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level))?;
    Ok(folders::cross().join(triple).join(ARCHIVE))
}

fn finish(cargo: &mut Command) -> Result<()> {
    cargo.args(["--locked", "--package=hulltrace-c", "--manifest-path"]).arg(folders::root().join("Cargo.toml"));
    firmware::finish(cargo)
}

/// Every name that an archive gives a program.
pub fn exports(archive: &Path) -> Result<BTreeSet<String>> {
    let bytes = fs::read(archive).with_context(|| format!("cannot read {}", archive.display()))?;
    let mut names = BTreeSet::new();
    for member in ArchiveFile::parse(&*bytes)?.members() {
        // An archive aligns its members to only two bytes, which is too little for the parser.
        let aligned = member?.data(&*bytes)?.to_vec();
        let file = File::parse(&*aligned)?;
        for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
            names.insert(symbol.name()?.to_owned());
        }
    }
    Ok(names)
}

/// The member for an exported name. Within a backend, whatever is not of Doom levels goes with hull levels.
fn group_of(name: &str) -> String {
    let words: Vec<_> = name.split('_').skip(1).collect();
    match words[..] {
        ["tile", ..] => "tile".into(),
        [backend @ ("f32" | "fixed"), "sector", ..] => format!("{backend}-sector"),
        [backend @ ("f32" | "fixed"), ..] => format!("{backend}-hull"),
        _ => "common".into(),
    }
}

/// Writes an object that holds `names` and all that they need, and exports only them.
fn extract(whole: &Path, names: &BTreeSet<String>, path: PathBuf) -> Result<Program> {
    let mut linker = tools::linker()?;
    // A group of sections could be dropped for its twin in another member, and its local names with it.
    linker.args(["--relocatable", "--gc-sections", "--force-group-allocation", "--strip-debug"]);
    output(linker.args(names.iter().map(|name| format!("--undefined={name}"))).arg(whole).arg("-o").arg(&path))?;

    let mut objcopy = tools::llvm("rust-objcopy")?;
    objcopy.arg("--wildcard").args(names.iter().map(|name| format!("--keep-global-symbol={name}")));
    objcopy.arg(format!("--weaken-symbol={OPTIONAL_PROFILES}"));
    objcopy.args(UNWANTED_SECTIONS.map(|section| format!("--remove-section={section}")));
    output(objcopy.arg(&path))?;
    // Only now has nothing a use for the unwinder's names.
    output(tools::llvm("rust-objcopy")?.args(["--wildcard", "--strip-unneeded-symbol=__aeabi_unwind*"]).arg(&path))?;
    Program::open(path)
}

/// On bare metal a member must need nothing at all. A path to a panic would need `abort`.
fn check(target: Target, object: &Program) -> Result<()> {
    let needed = object.imports()?;
    ensure!(
        target == Target::Host || needed.is_empty(),
        "they can panic, or are not whole: they need {}",
        needed.join(", ")
    );
    if target == Target::Psx { load_delay::check(object) } else { Ok(()) }
}

/// Writes an archive of these objects, which must not exist yet.
pub(super) fn archive<'a>(path: &Path, objects: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    output(tools::system("ar", "binutils")?.arg("rcsD").arg(path).args(objects)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_with_its_kind_and_backend() {
        let names =
            ["ht_tile_step", "ht_fixed_sector_tic", "ht_f32_hull_trace", "ht_fixed_player_init", "ht_status_text"];
        assert_eq!(names.map(group_of), ["tile", "fixed-sector", "f32-hull", "fixed-hull", "common"]);
    }
}
