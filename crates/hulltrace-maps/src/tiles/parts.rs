//! Reads the other files that a map refers to.

use super::document::{self, MAX_TEXT};
use crate::Error;
use std::path::Path;

/// Reads a file that a map refers to. It must be a regular file, so that a map cannot make us wait on a pipe.
pub(super) fn read_part(what: &str, folder: Option<&Path>, name: &Path) -> Result<Vec<u8>, Error> {
    let place = || format!("{what} {:?}", name.display().to_string());
    let path = folder
        .ok_or_else(|| Error::damaged(place(), "it is another file, so the map must be opened by its path"))?
        .join(name);
    let read = || match path.metadata()? {
        found if !found.is_file() => Err(std::io::Error::other("it is not a file")),
        found if found.len() > MAX_TEXT as u64 => {
            Err(std::io::Error::other(format!("it is larger than the limit of {MAX_TEXT} bytes")))
        }
        _ => std::fs::read(&path),
    };
    read().map_err(|cause| Error::damaged(place(), format_args!("cannot read it: {cause}")))
}

/// Reads a text file that a map refers to, and names it in any error.
pub(super) fn read_document(what: &str, folder: Option<&Path>, name: &str) -> Result<serde_json::Value, Error> {
    let bytes = read_part(what, folder, Path::new(&name.replace('\\', "/")))?;
    document::parse(&bytes).map_err(|cause| Error::damaged(format_args!("{what} {name:?}"), cause))
}
