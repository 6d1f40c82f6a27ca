//! `completions`: a script for a shell.

use anyhow::Result;
use std::io::{self, Write};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell.
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: &Args, mut command_line: clap::Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command_line, "hulltrace", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
