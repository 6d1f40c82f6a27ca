//! The machines, and what each can count.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A machine that the core is built for. Each has a folder of its name in targets/.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// Game Boy Advance, on mGBA
    Gba,
    /// Cortex-M0 on QEMU, and M0+ on rp2040js
    CortexM0,
    /// Cortex-M4 with an FPU, on QEMU
    CortexM4f,
    /// RV32IMC, on QEMU
    Riscv32,
    /// PlayStation, on Beetle PSX
    Psx,
    /// The Nintendo 64's instruction set, big-endian, on qemu-user
    N64,
    /// WebAssembly, on node
    Wasm,
    /// This machine, under callgrind
    Host,
}

impl Target {
    /// Every target, in the order of the tables.
    pub const ALL: [Self; 8] =
        [Self::Gba, Self::CortexM0, Self::CortexM4f, Self::Riscv32, Self::Psx, Self::N64, Self::Wasm, Self::Host];

    /// The name that rustc knows it by.
    pub fn triple(self) -> String {
        match self {
            Self::Gba => "armv4t-none-eabi".into(),
            Self::CortexM0 => "thumbv6m-none-eabi".into(),
            Self::CortexM4f => "thumbv7em-none-eabihf".into(),
            Self::Riscv32 => "riscv32imc-unknown-none-elf".into(),
            Self::Psx => "mipsel-sony-psx".into(),
            Self::N64 => "mips-n64-none".into(),
            Self::Wasm => "wasm32-unknown-unknown".into(),
            Self::Host => format!("{}-unknown-linux-gnu", std::env::consts::ARCH),
        }
    }

    /// One unit for each emulator that runs it.
    pub fn units(self) -> &'static [Unit] {
        match self {
            Self::Gba | Self::Psx => &[Unit::Cycles],
            Self::CortexM0 => &[Unit::Instructions, Unit::ModelledCycles],
            Self::Wasm => &[Unit::None],
            _ => &[Unit::Instructions],
        }
    }

    /// Whether one of its emulators can tell the cycles by function.
    pub fn has_profiler(self) -> bool {
        matches!(self, Self::Gba | Self::CortexM0)
    }

    /// The bytes that a program and its level may take, as the linker script in its folder has it.
    pub fn room(self) -> usize {
        const KB: usize = 1024;
        const MB: usize = KB * KB;
        match self {
            Self::Gba | Self::N64 => 32 * MB,
            Self::CortexM0 => 2 * MB,
            Self::CortexM4f | Self::Riscv32 => 4 * MB,
            // RAM holds the kernel, the log, the stack and the level's storage too.
            Self::Psx => 2 * MB - 256 * KB,
            Self::Wasm | Self::Host => 1024 * MB,
        }
    }

    /// Whether every float operation is a call, which then shows among a program's symbols.
    pub fn has_soft_float(self) -> bool {
        matches!(self, Self::Gba | Self::CortexM0 | Self::Riscv32 | Self::Psx)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// What an emulator counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Cycles of an emulator that models the memory's timing too.
    Cycles,
    /// Instructions executed.
    Instructions,
    /// Cycles from a table of instruction timings, with no waits for memory.
    #[serde(rename = "modelled cycles")]
    ModelledCycles,
    /// Nothing: the run gives only a checksum.
    None,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cycles => "cycles",
            Self::Instructions => "instructions",
            Self::ModelledCycles => "modelled cycles",
            Self::None => "checksum only",
        })
    }
}

/// A group of workloads. Each has programs of its own, so that the GBA's fast memory holds one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum World {
    /// GoldSrc and Quake maps
    Hull,
    /// Their other profiles, and turned models
    HullRules,
    /// Doom levels
    Sector,
    /// Their movement, doors, navigation and shapes
    SectorPlay,
    /// Tile levels
    Tile,
    /// Whole games on the GBA, from C and from Rust
    Games,
}

impl World {
    /// Every world, in the order of the tables.
    pub const ALL: [Self; 6] = [Self::Hull, Self::HullRules, Self::Sector, Self::SectorPlay, Self::Tile, Self::Games];

    /// The backend and the name of each program of targets/firmware. Tiles use only integers, which count as `fixed`.
    pub fn programs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Hull => &[("fixed", "hull-fixed"), ("f32", "hull-f32")],
            Self::HullRules => &[("fixed", "hull-rules-fixed"), ("f32", "hull-rules-f32")],
            Self::SectorPlay => &[("fixed", "sector-play-fixed"), ("f32", "sector-play-f32")],
            Self::Sector => &[("fixed", "sector-fixed"), ("f32", "sector-f32")],
            Self::Tile => &[("fixed", "tile-fixed")],
            Self::Games => &[],
        }
    }
}
