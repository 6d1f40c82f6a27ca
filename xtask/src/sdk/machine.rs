//! What a C compiler must be told to suit the library of each target.

use crate::target::Target;
use crate::tools;
use anyhow::{Result, bail};
use std::process::Command;

/// The flags of a program that has no C library.
const FREESTANDING: &str = "-ffreestanding";
const BARE_LINK: &str = "-nostdlib -static -Wl,--build-id=none,-z,noexecstack,--no-warn-rwx-segments";

/// A target that has a kit.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// The target.
    pub target: Target,
    /// The folder of its start-up code and linker script in `targets/kit/boards`. The host needs none.
    pub(super) board: Option<&'static str>,
    /// What the names of Debian's tools for it begin with.
    prefix: &'static str,
    /// The flags that choose its instructions and calling convention.
    arch: &'static str,
}

impl Machine {
    /// Every target that has a kit.
    pub fn all() -> impl Iterator<Item = Self> {
        Target::ALL.into_iter().filter_map(|target| Self::of(target).ok())
    }

    /// Fails if the target has no kit, and says why.
    pub fn of(target: Target) -> Result<Self> {
        const ARM: &str = "arm-none-eabi-";
        let (board, prefix, arch) = match target {
            Target::Gba => ("gba", ARM, "-mcpu=arm7tdmi -mthumb"),
            Target::CortexM0 => ("cortex-m", ARM, "-mcpu=cortex-m0 -mthumb"),
            Target::CortexM4f => ("cortex-m", ARM, "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"),
            Target::Riscv32 => ("riscv32", "riscv64-unknown-elf-", "-march=rv32imc -mabi=ilp32"),
            // As PSn00bSDK compiles, and `-mfp32` for Debian's compiler, whose default the R3000 lacks.
            Target::Psx => (
                "psx",
                "mipsel-linux-gnu-",
                "-march=r3000 -mabi=32 -msoft-float -mfp32 -mno-mt -mno-llsc -mno-abicalls -fno-pic -G0",
            ),
            Target::Host => return Ok(Self { target, board: None, prefix: "", arch: "" }),
            Target::N64 => bail!(
                "there is no kit for n64: libdragon uses the o64 ABI, which LLVM lacks, so it cannot link this library. \
                 A Rust program can use the crate (docs/embedded.md)"
            ),
            Target::Wasm => bail!("there is no kit for wasm: use the crate from Rust"),
        };
        Ok(Self { target, board: Some(board), prefix, arch })
    }

    /// GCC, ready to compile and link a program as the examples are. [`Self::libraries`] must come last.
    pub fn compiler(&self) -> Result<Command> {
        let package = format!("gcc-{}", self.prefix);
        let mut gcc = tools::system(&format!("{}gcc", self.prefix), package.trim_end_matches('-'))?;
        gcc.arg("-O2").args(self.arch.split_whitespace());
        gcc.args([FREESTANDING, BARE_LINK].into_iter().flat_map(|flags| self.if_bare(flags).split_whitespace()));
        Ok(gcc)
    }

    /// What a program links after the kit's library.
    pub fn libraries(&self) -> impl Iterator<Item = &'static str> {
        self.system_libraries().split_whitespace().chain(self.runtime().split_whitespace())
    }

    /// What the library itself needs.
    fn system_libraries(&self) -> &'static str {
        if self.board.is_none() { "-lpthread -ldl -lm" } else { "" }
    }

    /// The compiler's routines, for the program's own code. Debian's for MIPS are of a later CPU.
    fn runtime(&self) -> &'static str {
        if self.target == Target::Psx { "" } else { self.if_bare("-lgcc") }
    }

    fn if_bare(&self, flags: &'static str) -> &'static str {
        if self.board.is_some() { flags } else { "" }
    }

    /// One of the kit's text files, with each `@NAME@` filled in.
    pub(super) fn fill(&self, template: &str) -> String {
        let values = [
            ("@TARGET@", &*self.target.to_string()),
            ("@VERSION@", env!("CARGO_PKG_VERSION")),
            ("@COMPILER@", self.prefix),
            ("@ARCH@", self.arch),
            ("@FREESTANDING@", self.if_bare(FREESTANDING)),
            ("@BARE_LINK@", self.if_bare(BARE_LINK)),
            ("@SYSTEM_LIBRARIES@", self.system_libraries()),
            ("@RUNTIME@", self.runtime()),
        ];
        values.into_iter().fold(template.to_owned(), |text, (name, value)| text.replace(name, value))
    }
}
