//! Finds each tool, and gets a missing one into the private folder. Nothing outside it is changed.

use crate::folders;
use crate::process::{self, output};
use crate::target::Target;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

const LIBRARY: &str = "lib/rustlib/src/rust/library";
const QEMU_PACKAGES: [&str; 3] = ["qemu-system-arm", "qemu-system-misc", "qemu-user"];

/// Gets everything that these targets need, and reports all that it could not get.
pub fn setup(targets: &[Target]) -> Result<()> {
    require(targets)?;
    eprintln!("The tools are ready. Those that were missing are in {}.", folders::tools().display());
    Ok(())
}

/// Does the work of [`setup`], and says nothing if there is none.
pub(crate) fn require(targets: &[Target]) -> Result<()> {
    let mut faults = Vec::from_iter(rust_source().err().map(|error| format!("{error:#}")));
    for &target in targets {
        let found = match target {
            Target::Gba => gba_harness().map(drop),
            Target::CortexM0 => qemu("qemu-system-arm").and_then(|_| rp2040()).map(drop),
            Target::CortexM4f => qemu("qemu-system-arm").map(drop),
            Target::Riscv32 => qemu("qemu-system-riscv32").map(drop),
            Target::Psx => psx_harness().map(drop),
            Target::N64 => qemu("qemu-mips").map(drop),
            Target::Wasm => node().map(drop),
            Target::Host => valgrind().map(drop),
        };
        faults.extend(found.err().map(|error| format!("{target}: {error:#}")));
    }
    ensure!(faults.is_empty(), "some tools are missing:\n{}", faults.join("\n"));
    Ok(())
}

/// The tool folder `name`, filled by `fill` unless it was already filled from the same `recipe`.
fn private(name: &str, recipe: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _guard = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);

    let folder = folders::tools().join(name);
    let stamp = folders::tools().join(format!("{name}.done"));
    if !folder.exists() || fs::read_to_string(&stamp).ok().as_deref() != Some(recipe) {
        eprintln!("Setting up {name} in {}", folder.display());
        folders::replace(&stamp, "")?;
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        fill(&folder)?;
        folders::replace(&stamp, recipe)?;
    }
    Ok(folder)
}

/// A tool folder that is filled from our own `source`. Each version has its own, so that checkouts can share the tools.
fn built(name: &str, source: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(source);
    private(&format!("{name}-{hash:016x}"), source, fill)
}

/// A program that only the system's package manager can give.
pub(crate) fn system(program: &str, package: &str) -> Result<Command> {
    ensure!(process::exists(program), "{program} is missing: install it (on Debian, `apt-get install {package}`)");
    Ok(Command::new(program))
}

/// The cargo that started this program.
pub(crate) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn node() -> Result<Command> {
    system("node", "nodejs")
}

/// The script that runs a WebAssembly module.
pub(crate) fn wasm_harness() -> Result<Command> {
    let mut node = node()?;
    node.arg(folders::targets().join("wasm/run.mjs"));
    Ok(node)
}

pub(crate) fn valgrind() -> Result<Command> {
    system("valgrind", "valgrind")
}

/// The release of rustc, such as `1.95.0`.
pub(crate) fn rustc_version() -> Result<String> {
    let version = output(Command::new("rustc").arg("--version"))?;
    Ok(version.split(' ').nth(1).context("rustc printed no version")?.to_owned())
}

/// The source of `core`, or `None` if the toolchain has its own.
pub(crate) fn rust_source() -> Result<Option<PathBuf>> {
    let sysroot = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    if Path::new(sysroot.trim()).join(LIBRARY).exists() {
        return Ok(None);
    }
    let version = rustc_version()?;
    let folder = private("rust-src", &version, |folder| {
        if process::exists("micromamba") {
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge", "--prefix"]);
            // micromamba will not fill a folder that it did not make.
            fs::remove_dir(folder)?;
            if output(create.arg(folder).arg(format!("rust-src={version}"))).is_ok() {
                return Ok(());
            }
        }
        rust_source_from_rustup(folder, &version)
    });
    Ok(Some(folder.context("cannot get the source of `core`: run `rustup component add rust-src`")?.join(LIBRARY)))
}

/// rustup adds a component only to a toolchain, so this installs a second one and keeps its source.
fn rust_source_from_rustup(folder: &Path, version: &str) -> Result<()> {
    let home = tempfile::tempdir_in(folders::tools())?;
    let mut install = Command::new("rustup");
    install.args(["toolchain", "install", version, "--profile=minimal", "--component=rust-src", "--no-self-update"]);
    output(install.env("RUSTUP_HOME", home.path()))?;
    let toolchain = fs::read_dir(home.path().join("toolchains"))?.next().context("rustup installed nothing")??;
    fs::create_dir_all(folder.join(LIBRARY))?;
    Ok(fs::rename(toolchain.path().join(LIBRARY), folder.join(LIBRARY))?)
}

/// The root under which a file of some Debian packages lies: the system's, or else a private folder in which they
/// are unpacked but not installed. `wanted` turns the packages into those to unpack.
fn debian(name: &str, packages: &[&str], file: &str, wanted: fn(&[&str]) -> Result<Vec<String>>) -> Result<PathBuf> {
    if Path::new("/").join(file).exists() {
        return Ok("/".into());
    }
    let list = packages.join(" ");
    let unpacked = private(name, &list, |folder| unpack(&wanted(packages)?, folder));
    let found = unpacked.and_then(|folder| Ok(fs::metadata(folder.join(file)).map(|_| folder)?));
    found.with_context(|| format!("/{file} is missing: install it (on Debian, `apt-get install {list}`)"))
}

/// A program on `PATH`, or else the one in these Debian packages.
fn debian_program(name: &str, packages: &[&str], program: &str) -> Result<Command> {
    if process::exists(program) {
        return Ok(Command::new(program));
    }
    let file = format!("usr/bin/{program}");
    let root = debian(name, packages, &file, with_missing_dependencies)?;
    let mut command = Command::new(root.join(file));
    command.env("LD_LIBRARY_PATH", libraries(&root)?);
    Ok(command)
}

fn libraries(root: &Path) -> Result<OsString> {
    Ok(env::join_paths(["usr/lib", "lib"].map(|lib| root.join(lib).join(format!("{}-linux-gnu", env::consts::ARCH))))?)
}

/// One of QEMU's programs.
pub(crate) fn qemu(program: &str) -> Result<Command> {
    debian_program("qemu", &QEMU_PACKAGES, program)
}

fn with_missing_dependencies(packages: &[&str]) -> Result<Vec<String>> {
    let mut simulate = Command::new("apt-get");
    let plan = output(simulate.args(["install", "--simulate", "--no-install-recommends"]).args(packages))?;
    // A new package reads `Inst NAME (VERSION ...`. An upgrade has the old version in between.
    let new = plan.lines().filter_map(|line| line.strip_prefix("Inst ")?.split_once(' '));
    Ok(new.filter(|(_, rest)| rest.starts_with('(')).map(|(package, _)| package.to_owned()).collect())
}

fn unpack(packages: &[String], folder: &Path) -> Result<()> {
    let downloads = tempfile::tempdir_in(folder)?;
    output(Command::new("apt-get").arg("download").args(packages).current_dir(&downloads))?;
    for package in fs::read_dir(&downloads)? {
        output(Command::new("dpkg").arg("--extract").arg(package?.path()).arg(folder))?;
    }
    Ok(())
}

/// The program that runs a ROM on mGBA's library.
pub(crate) fn gba_harness() -> Result<Command> {
    let source = folders::targets().join("gba/harness.c");
    let folder = built("mgba", &folders::read(&source)?, |folder| {
        let mut compile = system("cc", "gcc")?;
        compile.args(["-O2", "-o"]).arg(folder.join("mgba-harness")).arg(&source).arg("-lmgba");
        if let Err(error) = output(&mut compile) {
            bail!("the harness needs mGBA 0.10's library (on Debian, `apt-get install libmgba-dev`): {error}");
        }
        Ok(())
    })?;
    Ok(Command::new(folder.join("mgba-harness")))
}

/// The program that runs a PS-X EXE on Beetle PSX, with its arguments up to that file.
pub(crate) fn psx_harness() -> Result<Command> {
    const BINUTILS: [&str; 1] = ["binutils-mipsel-linux-gnu"];
    /// The names under which the emulator looks for the boot ROM of each region.
    const BOOT_ROMS: [&str; 3] = ["scph5500.bin", "scph5501.bin", "scph5502.bin"];

    let core = format!("usr/lib/{}-linux-gnu/libretro/mednafen_psx_libretro.so", env::consts::ARCH);
    // The package depends on a whole front end too, which the harness stands in for.
    let alone = |packages: &[&str]| Ok(packages.iter().map(|&package| package.to_owned()).collect());
    let root = debian("beetle-psx", &["libretro-beetle-psx", "libtrio2"], &core, alone)?;
    let mut assembler = debian_program("binutils-mipsel", &BINUTILS, "mipsel-linux-gnu-as")?;
    let [source, boot] = ["psx/harness.c", "psx/boot.s"].map(|file| folders::targets().join(file));
    let folder = built("psx", &(folders::read(&source)? + &folders::read(&boot)?), |folder| {
        let object = folder.join("boot.o");
        output(assembler.args(["-march=r3000", "-o"]).arg(&object).arg(&boot))?;
        for name in BOOT_ROMS {
            output(
                llvm("rust-objcopy")?.args(["-Obinary", "--only-section=.text"]).arg(&object).arg(folder.join(name)),
            )?;
        }
        output(system("cc", "gcc")?.args(["-O2", "-o"]).arg(folder.join("psx-harness")).arg(&source).arg("-ldl"))?;
        Ok(())
    })?;
    let mut harness = Command::new(folder.join("psx-harness"));
    harness.env("LD_LIBRARY_PATH", libraries(&root)?).arg(root.join(core)).arg(folder);
    Ok(harness)
}

/// One of the LLVM tools that come with rustc: `rust-objcopy` or `rust-lld`.
pub(crate) fn llvm(program: &str) -> Result<Command> {
    let printed = output(Command::new("rustc").args(["--print", "sysroot", "--print", "target-libdir"]))?;
    let (sysroot, libraries) = printed.trim().split_once('\n').context("rustc printed no folders")?;
    let mut command = Command::new(Path::new(libraries).with_file_name("bin").join(program));
    command.env("LD_LIBRARY_PATH", Path::new(sysroot).join("lib"));
    Ok(command)
}

/// rustc's linker, taking GNU ld's arguments.
pub(crate) fn linker() -> Result<Command> {
    let mut linker = llvm("rust-lld")?;
    linker.args(["-flavor", "gnu"]);
    Ok(linker)
}

/// The script that runs an image on rp2040js. It is copied to where node finds that package.
pub(crate) fn rp2040() -> Result<Command> {
    let files = ["package.json", "package-lock.json", "cortex-m0/rp2040.mjs"].map(|file| folders::targets().join(file));
    let recipe = files.iter().map(|file| folders::read(file)).collect::<Result<String>>()?;
    let mut node = node()?;
    let folder = private("rp2040js", &recipe, |folder| {
        for file in &files {
            fs::copy(file, folder.join(file.file_name().unwrap_or_default()))?;
        }
        output(system("npm", "npm")?.args(["ci", "--omit=dev", "--ignore-scripts"]).current_dir(folder)).map(drop)
    })?;
    node.arg(folder.join("rp2040.mjs"));
    Ok(node)
}
