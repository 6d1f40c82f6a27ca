//! `cargo xtask`: parses arguments and calls the job.

use anyhow::Result;
use clap::{Args, Parser};
use std::process::ExitCode;
use xtask::target::Target;
use xtask::{api, cross, cycles, firmware, report, rom, tools};

/// Cross builds, cycle counts and reports (docs/targets.md).
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Job {
    /// Get the missing tools into a private folder, or say what to install
    Setup(Targets),
    /// Build each target, and prove that it has no allocator, no panic path and no soft float in fixed point
    Cross(Targets),
    /// Run the workloads on each target's emulator and print what they cost
    Cycles {
        #[command(flatten)]
        targets: Targets,
        #[command(flatten)]
        options: cycles::Options,
    },
    /// Draw the history as an HTML page
    Report(report::Options),
    /// Build the playable GBA ROM, or a PS-X EXE
    Rom(rom::Options),
    /// Run clippy on the firmware of each target
    Lint(Targets),
    /// Compare the public Rust API with its snapshots in api/
    Api {
        /// Renew them instead, with that of the command line and the C header
        #[arg(long)]
        write: bool,
    },
}

#[derive(Args)]
struct Targets {
    /// Only this target; may be repeated [default: all]
    #[arg(long = "target", value_name = "NAME")]
    chosen: Vec<Target>,
}

impl Targets {
    fn list(&self) -> Vec<Target> {
        Target::ALL.into_iter().filter(|target| self.chosen.is_empty() || self.chosen.contains(target)).collect()
    }
}

fn run(job: Job) -> Result<()> {
    match job {
        Job::Setup(targets) => tools::setup(&targets.list()),
        Job::Cross(targets) => cross::run(&targets.list()),
        Job::Cycles { targets, options } => cycles::run(&targets.list(), &options),
        Job::Report(options) => report::run(options),
        Job::Rom(options) => rom::run(options),
        Job::Lint(targets) => firmware::lint(&targets.list()),
        Job::Api { write } => api::run(write),
    }
}

fn main() -> ExitCode {
    match run(Job::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
