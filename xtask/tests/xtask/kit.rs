//! Uses each kit as a C or C++ project would. Each test leaves its kit in `kits/` of the build folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;
use xtask::placement::LEFT_TO_A_GAME;
use xtask::program::Program;
use xtask::sdk::{self, Kind, Machine};
use xtask::target::Target;
use xtask::{cross, emulate, folders};

/// IWRAM, less the BIOS's part.
const IWRAM: u64 = 0x7F00;

/// A copy of a kit, somewhere else than where it was written.
struct Kit {
    machine: Machine,
    folder: TempDir,
}

impl Kit {
    /// Builds a kit, and checks what holds for all of them.
    fn checked(target: Target) -> Self {
        let kit = Self { machine: Machine::of(target).unwrap(), folder: tempfile::tempdir().unwrap() };
        let written = folders::build().join("kits").join(target.to_string());
        sdk::write(kit.machine, &written).unwrap();
        succeed(Command::new("cp").arg("-R").arg(written.join(".")).arg(kit.path("")));

        assert_eq!(sdk::exports(&kit.path("lib/libhulltrace.a")).unwrap(), kit.declared());
        kit.check_cmake("");
        succeed(Command::new("make").arg("-C").arg(kit.path("example")));
        kit.run(&kit.path("example/tile.elf"));
        kit.check_copied_structs();
        kit
    }

    /// A game that starts from an example can copy and clear structs, with no C library.
    fn check_copied_structs(&self) {
        fs::copy(folders::root().join("xtask/tests/kit/structs.c"), self.path("example/game.c")).unwrap();
        for extension in ["baked", "ld"] {
            let [tile, game] = ["tile", "game"].map(|name| self.path(&format!("example/{name}.{extension}")));
            if tile.exists() {
                fs::copy(tile, game).unwrap();
            }
        }
        succeed(Command::new("make").arg("-C").arg(self.path("example")).arg("game.elf"));
        self.run(&self.path("example/game.elf"));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The names that the header gives to functions and to data.
    fn declared(&self) -> BTreeSet<String> {
        let header = folders::read(&self.path("include/hulltrace.h")).unwrap();
        let code = header.lines().filter(|line| !line.trim_start().starts_with(['*', '/']));
        let words =
            code.flat_map(|line| line.split(|character: char| !character.is_alphanumeric() && character != '_'));
        words.filter(|word| word.starts_with("ht_")).map(String::from).collect()
    }

    /// Builds and runs each example as C and as C++. None may hold another kind of level, a float routine, or a
    /// profile that it leaves out.
    fn check_cmake(&self, flags: &str) {
        let build = self.path(&format!("build{flags}"));
        let mut configure = Command::new("cmake");
        configure.arg("-Werror=dev").arg("-S").arg(self.path("example")).arg("-B").arg(&build);
        succeed(
            configure
                .arg("--toolchain")
                .arg(self.path("example/toolchain.cmake"))
                .arg(format!("-DEXTRA_FLAGS={flags}")),
        );
        succeed(Command::new("cmake").arg("--build").arg(&build));
        for kind in Kind::ALL {
            for language in ["c", "cpp"] {
                let program = self.run(&build.join(format!("{kind}-{language}")));
                assert_eq!(kinds_in(&program), [kind]);
                assert_eq!(program.symbols().unwrap().into_iter().find(|name| cross::is_soft_float(name)), None);
                assert_eq!(optional_code_in(&program), None);
            }
        }
    }

    fn run(&self, path: &Path) -> Program {
        let program = Program::open(path.into()).unwrap();
        emulate::succeed(self.machine.target, &program, Duration::from_secs(60)).unwrap();
        program
    }

    /// Links a program for one kind of level as the examples are, with `flags` and then `library`, and runs it.
    fn link_and_run(&self, kind: Kind, source: &Path, flags: &[&str], library: &str) -> Program {
        let mut gcc = self.machine.compiler().unwrap();
        gcc.current_dir(self.path("example")).args(["-I../include", "-L../lib", "-L../link", "-o", "program"]);
        gcc.arg(format!("-DLEVEL=\"{kind}.baked\"")).args(["level.S", "start.S", "-T"]).arg(format!("{kind}.ld"));
        succeed(gcc.args(flags).arg(source).arg(library).args(self.machine.libraries()));
        self.run(&self.path("example/program"))
    }

    fn check_own_routines(&self, flags: &[&str]) {
        let source = folders::root().join("xtask/tests/kit/own_routines.c");
        self.link_and_run(Kind::Hull, &source, &[&["-Wl,--gc-sections"], flags].concat(), "-lhulltrace");
    }
}

#[track_caller]
fn succeed(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && !stderr.contains("warning"), "{command:?}\n{stdout}{stderr}");
}

/// The kinds of level that a program can open.
fn kinds_in(program: &Program) -> Vec<Kind> {
    let symbols = program.symbols().unwrap();
    let is_linked =
        |kind: &Kind| symbols.iter().any(|name| name.starts_with("ht_") && name.ends_with(&format!("{kind}_open")));
    Kind::ALL.into_iter().filter(is_linked).collect()
}

/// A function of a profile that the examples leave out.
fn optional_code_in(program: &Program) -> Option<&str> {
    let words = ["4tile4keen", "obstruction", "trace_as_entity"];
    program.symbols().unwrap().into_iter().find(|name| words.iter().any(|word| name.contains(word)))
}

fn iwram_bytes(program: &Program) -> u64 {
    program.address_of("iwram_end").unwrap() - program.address_of("iwram_start").unwrap()
}

#[test]
#[ignore = "needs the C compilers and the emulators: `.ci/kit`"]
fn gba() {
    let kit = Kit::checked(Target::Gba);
    kit.check_cmake("-marm");
    for instructions in ["-mthumb", "-marm"] {
        kit.check_own_routines(&[instructions]);
        kit.check_own_routines(&[instructions, "-xc++", "-fno-exceptions"]);
    }
    for kind in Kind::ALL {
        // With no --gc-sections, a program has all of its own kind, and so all of the placement, but no other kind.
        let source = kit.path(&format!("example/{kind}.c"));
        let by_script = kit.link_and_run(kind, &source, &[], "-lhulltrace");
        assert_eq!(kinds_in(&by_script), [kind]);
        assert_eq!(optional_code_in(&by_script).is_some(), kind != Kind::Sector);
        assert!(
            (4096..=IWRAM - LEFT_TO_A_GAME).contains(&iwram_bytes(&by_script)),
            "{kind}: {}",
            iwram_bytes(&by_script)
        );

        fs::write(kit.path(&format!("link/hot-{kind}.ld")), "/* Nothing. */").unwrap();
        let by_name = kit.link_and_run(kind, &source, &[], &format!("-lhulltrace-iwram-{kind}"));
        assert_eq!(iwram_bytes(&by_name), iwram_bytes(&by_script));
    }
}

#[test]
#[ignore = "needs the C compilers and the emulators: `.ci/kit`"]
fn cortex_m0() {
    Kit::checked(Target::CortexM0).check_own_routines(&[]);
}

#[test]
#[ignore = "needs the C compilers and the emulators: `.ci/kit`"]
fn cortex_m4f() {
    Kit::checked(Target::CortexM4f).check_own_routines(&[]);
}

#[test]
#[ignore = "needs the C compilers and the emulators: `.ci/kit`"]
fn riscv32() {
    Kit::checked(Target::Riscv32).check_own_routines(&[]);
}

#[test]
#[ignore = "needs the C compilers and the emulators: `.ci/kit`"]
fn psx() {
    Kit::checked(Target::Psx).check_own_routines(&[]);
}

#[test]
#[ignore = "needs CMake: `.ci/kit`"]
fn host() {
    Kit::checked(Target::Host);
}

#[test]
fn a_target_with_no_kit_says_why() {
    assert!(Machine::of(Target::N64).unwrap_err().to_string().contains("libdragon"));
    assert_eq!(Machine::all().count(), 6);
}
