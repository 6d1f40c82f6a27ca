//! The small text files that a server reads and keeps.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// The longest configuration, ban list or list of tokens, in bytes.
const MAX_TEXT: u64 = 4 << 20;

/// A text file in UTF-8, or in UTF-16 with a byte order mark; `-` is standard input. Every line ends in `\n`.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let file: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let text = io::read_to_string(hulltrace_maps::text::decode_stream(file).take(MAX_TEXT + 1))?;
    if text.len() as u64 > MAX_TEXT {
        return Err(io::Error::other(format!("it is longer than the limit of {MAX_TEXT} bytes")));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Writes a file, and leaves any old one in place until the new one is complete. Returns it, open at its end.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<File> {
    // A link is written through.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let draft = target.with_added_extension(format!("{:08x}.new", fastrand::u32(..)));
    let write = || {
        let mut file = File::create_new(&draft)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &target).map(|()| file)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))
}
