//! `key`: a server's secret.

use anyhow::{Context, Result};
use hulltrace_server::Key;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A new file that only you can read. [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let digits = Key::generate().to_hex();
    let Some(path) = &args.output else { return Ok(writeln!(io::stdout(), "{digits}")?) };
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(path);
    file.and_then(|mut file| writeln!(file, "{digits}")).with_context(|| path.display().to_string())
}
