//! `key`: a server's secret.

use crate::output;
use anyhow::Result;
use hulltrace_server::Key;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A new file that only you can read. [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    output::secret(args.output.as_deref(), &Key::generate().to_hex())
}
