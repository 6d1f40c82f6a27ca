//! Reads the other files that a map refers to.

use super::document::{MAX_TEXT, Node};
use crate::{Error, text};
use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// The files around a map, and which of them have been read.
pub(super) struct Parts<'p> {
    map: Option<&'p Path>,
    read: RefCell<Vec<PathBuf>>,
}

impl<'p> Parts<'p> {
    /// A map that was not opened by its path has no files around it.
    pub(super) fn new(map: Option<&'p Path>) -> Self {
        Self { map, read: RefCell::default() }
    }

    /// The path of the map itself.
    pub(super) fn map(&self) -> Option<&'p Path> {
        self.map
    }

    /// Where the file is that the file `from` calls `name`, which may have Windows's separators.
    pub(super) fn locate(from: Option<&Path>, what: &str, name: &str) -> Result<PathBuf, Error> {
        let folder = from.and_then(Path::parent).ok_or_else(|| {
            Error::damaged(place(what, name), "it is another file, so the map must be opened by its path")
        })?;
        let path = folder.join(name.replace('\\', "/"));
        Ok(path.canonicalize().unwrap_or(path))
    }

    /// The bytes of a file. It must be a regular one, so that a map cannot make us wait on a pipe.
    pub(super) fn bytes(&self, what: &str, name: &str, path: &Path) -> Result<Vec<u8>, Error> {
        let read = || match path.metadata()? {
            found if !found.is_file() => Err(std::io::Error::other("it is not a file")),
            found if found.len() > MAX_TEXT as u64 => {
                Err(std::io::Error::other(format!("it is larger than the limit of {MAX_TEXT} bytes")))
            }
            _ => std::fs::read(path),
        };
        let bytes =
            read().map_err(|cause| Error::damaged(place(what, name), format_args!("cannot read it: {cause}")))?;
        self.read.borrow_mut().push(path.into());
        crate::foreign::refuse_pointer(&bytes).map_err(|cause| Error::damaged(place(what, name), cause))?;
        Ok(bytes)
    }

    /// Hands the outermost record of a text file to `read`.
    pub(super) fn with_document<T>(
        &self,
        what: &str,
        name: &str,
        path: &Path,
        read: impl FnOnce(&Node<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = self.bytes(what, name, path)?;
        let text = text::decode(&bytes);
        read(&Node::root(&text).map_err(|cause| Error::damaged(place(what, name), cause))?)
    }

    /// Every file that has been read.
    pub(super) fn into_paths(self) -> Vec<PathBuf> {
        self.read.into_inner()
    }
}

fn place(what: &str, name: &str) -> String {
    format!("{what} {:?}", name.chars().take(256).collect::<String>())
}
