//! `cargo xtask`: parses arguments and calls the job.

use anyhow::Result;
use clap::{Args, Parser};
use hulltrace_maps::text::printable_lines;
use std::path::PathBuf;
use std::process::ExitCode;
use xtask::figures::project::Findings;
use xtask::target::Target;
use xtask::{api, compare, corpus, cross, cycles, firmware, functions, measure, report, rom, sdk, tools};

/// Cross builds, kits, cycle counts and reports (docs/targets.md).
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
    /// Build a folder that a C or C++ project uses with no Rust (docs/embedded.md)
    Sdk(sdk::Options),
    /// Run your own level and play on a target's emulator, and print what they cost (docs/measuring.md)
    Measure(measure::Options),
    /// Run your own GBA program, and print its cycles by function
    Profile(functions::Options),
    /// Print the differences between two result files, as Markdown
    Compare(compare::Options),
    /// Draw the baseline and the history as an HTML page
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
        /// Only check that they have all that is in this folder of a release's snapshots
        #[arg(long, value_name = "DIR", conflicts_with = "write")]
        since: Option<PathBuf>,
    },
    /// Fetch the third-party maps that the tests and the benchmarks read (docs/testing.md)
    Corpus(corpus::Options),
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
        Job::Sdk(options) => sdk::run(&options),
        Job::Measure(options) => measure::run(&options),
        Job::Profile(options) => functions::run(&options),
        Job::Compare(options) => compare::run(&options),
        Job::Report(options) => report::run(options),
        Job::Rom(options) => rom::run(options),
        Job::Lint(targets) => firmware::lint(&targets.list()),
        Job::Api { since: Some(release), .. } => api::released::check(&release),
        Job::Api { write, .. } => api::run(write),
        Job::Corpus(options) => corpus::run(&options),
    }
}

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let job = Job::parse();
    // The jobs that take a user's files exit as the `hulltrace` command does.
    let takes_files = matches!(job, Job::Sdk(_) | Job::Measure(_) | Job::Profile(_) | Job::Compare(_));
    let Err(error) = run(job) else { return ExitCode::SUCCESS };
    eprintln!("error: {}", printable_lines(&format!("{error:#}")));
    if takes_files && !error.is::<Findings>() { ExitCode::from(BAD_INPUT) } else { ExitCode::FAILURE }
}
