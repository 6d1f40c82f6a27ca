//! Where things are read from and written to.

use anyhow::{Context, Result};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, path};
use tempfile::NamedTempFile;

/// The root of the repository.
pub fn root() -> PathBuf {
    // Checkouts that share a build folder share this program too, so ask cargo which one it runs in.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).with_file_name("")
}

/// The workspace of the firmware.
pub fn targets() -> PathBuf {
    root().join("targets")
}

/// What the kits are made from.
pub fn kit() -> PathBuf {
    targets().join("kit")
}

/// The sources of the whole games.
pub(crate) fn games() -> PathBuf {
    targets().join("games")
}

/// Cargo's build folder.
pub fn build() -> PathBuf {
    from_env("CARGO_TARGET_DIR").unwrap_or_else(|| root().join("target"))
}

/// The build folder of the firmware.
pub fn cross() -> PathBuf {
    from_env("HULLTRACE_CROSS").unwrap_or_else(|| build().join("cross"))
}

/// Where `measure` puts what it builds a program from.
pub fn scenes() -> PathBuf {
    cross().join("scene")
}

/// The private folder that `setup` fills.
pub fn tools() -> PathBuf {
    from_env("HULLTRACE_TOOLS").unwrap_or_else(|| build().join("tools"))
}

/// The folder of third-party maps.
pub fn corpus() -> PathBuf {
    from_env("HULLTRACE_CORPUS").unwrap_or_else(|| root().join("corpus"))
}

fn from_env(name: &str) -> Option<PathBuf> {
    path::absolute(env::var_os(name)?).ok()
}

/// Reads a text file, naming it in any error.
pub fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(hulltrace_maps::text::decode(&bytes).into_owned())
}

/// Reads all of standard input.
pub(crate) fn read_standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

/// Replaces a file only once the new one is complete.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let whole = path::absolute(path)?;
        let folder = whole.parent().context("it is not a file")?;
        fs::create_dir_all(folder)?;
        // A file made the usual way has the usual permissions.
        let mut file: NamedTempFile = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        file.write_all(contents.as_ref())?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
