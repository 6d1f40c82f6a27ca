//! The `corpus` job: fetches the third-party maps that the tests and the benchmarks read.

use crate::process::output;
use crate::{folders, tools};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::fs;
use std::path::{Path, PathBuf};

/// More than any map of the corpus takes.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// The flags of `cargo xtask corpus`.
#[derive(clap::Args)]
pub struct Options {
    /// The folder to fill [default: $HULLTRACE_CORPUS, or corpus/ in the repository]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The server that has each file under OWNER/REPOSITORY/COMMIT/PATH
    #[arg(long, value_name = "URL", default_value = "https://raw.githubusercontent.com")]
    server: String,
}

/// What tests/corpus.toml holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// Where the files are published.
    #[serde(rename = "source")]
    pub sources: Vec<Source>,
}

/// One commit of one repository.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Its owner and its name on GitHub.
    pub repository: String,
    /// The whole hash of the commit.
    pub commit: String,
    /// The terms of these files.
    pub licence: String,
    /// What the corpus takes from it.
    pub files: Vec<File>,
}

/// One file of the corpus.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// Its path in the corpus.
    pub name: String,
    /// Its path in its repository.
    pub path: String,
    /// The hash of its bytes, in hexadecimal.
    pub sha256: String,
}

/// Fetches whatever the corpus lacks.
pub fn run(options: &Options) -> Result<()> {
    let folder = options.output.clone().unwrap_or_else(folders::corpus);
    let fetched = List::pinned()?.fetch(&options.server, &folder)?;
    eprintln!("Every map is in {}, after fetching {fetched} files.", folder.display());
    Ok(())
}

impl List {
    /// The repository's own list.
    pub fn pinned() -> Result<Self> {
        let path = folders::root().join("tests/corpus.toml");
        toml::from_str(&folders::read(&path)?).with_context(|| format!("cannot parse {}", path.display()))
    }

    /// Fetches each file that `folder` lacks, and returns their number. It goes on after a failure, and then names every
    /// file that is missing or wrong. No file is ever replaced.
    pub fn fetch(&self, server: &str, folder: &Path) -> Result<usize> {
        let mut fetched = 0;
        let mut faults = Vec::new();
        for source in &self.sources {
            for file in &source.files {
                let path = folder.join(&file.name);
                let outcome = if path.exists() {
                    file.read_checked(&path).map(drop).context("delete it to have it fetched again")
                } else {
                    eprintln!("Fetching {} from {} ({})", file.name, source.repository, source.licence);
                    fetched += 1;
                    let server = server.trim_end_matches('/');
                    file.download(&format!("{server}/{}/{}/{}", source.repository, source.commit, file.path), &path)
                };
                faults.extend(outcome.err().map(|error| format!("{}: {error:#}", file.name)));
            }
        }
        ensure!(faults.is_empty(), "the corpus in {} is not whole:\n{}", folder.display(), faults.join("\n"));
        Ok(fetched)
    }
}

impl File {
    /// The file reaches `path` only once its hash is known to be right.
    fn download(&self, address: &str, path: &Path) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let download = scratch.path().join("download");
        let mut curl = tools::system("curl", "curl")?;
        curl.args(["--fail", "--silent", "--show-error", "--location", "--globoff", "--proto", "=http,https"]);
        curl.args(["--connect-timeout", "30", "--max-time", "600", "--max-filesize", &MAX_FILE_BYTES.to_string()]);
        curl.arg("--output").arg(&download).arg("--url").arg(address);
        let bytes = output(&mut curl).and_then(|_| self.read_checked(&download));
        folders::replace(path, bytes.with_context(|| format!("cannot get {address}"))?)
    }

    fn read_checked(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = fs::read(path)?;
        let found = format!("{:x}", Sha256::digest(&bytes));
        ensure!(found == self.sha256, "its SHA-256 is {found}, and should be {}", self.sha256);
        Ok(bytes)
    }
}
