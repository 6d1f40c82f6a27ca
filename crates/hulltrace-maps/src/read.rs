//! Reads a file into memory, within a limit.

use crate::{Error, tiles};
use std::io::Read;
use std::path::Path;

/// The largest file read: 2 GiB, as far as a BSP lump's offset can point.
const MAX_FILE: u64 = 1 << 31;

/// The bytes that tell a file's kind.
pub(crate) const START: u64 = 64;

/// Reads a file whose first bytes `recognise` accepts. So a large file of another kind, or an endless
/// device, is refused at once.
pub(crate) fn read_file<T>(
    path: &Path,
    recognise: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<(T, Vec<u8>), Error> {
    let mut file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(START).read_to_end(&mut bytes)?;
    let limit = if tiles::is_text(&bytes) { tiles::MAX_TEXT as u64 } else { MAX_FILE };
    let too_large = || Error::too_large("file", format_args!("it is larger than the limit of {limit} bytes"));
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    let recognised = recognise(&bytes)?;
    file.take(limit).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok((recognised, bytes)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    #[test]
    fn a_file_past_the_limit_of_its_kind_is_refused_by_its_length() {
        for (start, limit) in [(&b"<map "[..], 1 << 27), (b"{", 1 << 27), (b"\x1e\0\0\0", 1 << 31)] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(start).unwrap();
            file.as_file().set_len(limit + 1).unwrap();
            let error = read_file::<()>(file.path(), |_| panic!("it is being read")).unwrap_err();
            assert_eq!(error.to_string(), format!("file: it is larger than the limit of {limit} bytes"));
        }
    }
}
