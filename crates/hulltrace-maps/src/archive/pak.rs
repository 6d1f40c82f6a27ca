//! Quake's PAK: a directory of files that are stored as they are.

use crate::{Error, text};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable};

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct Entry {
    path: [u8; 56],
    offset: U32,
    length: U32,
}

pub(super) struct Pak<'a> {
    bytes: &'a [u8],
    directory: &'a [Entry],
}

impl<'a> Pak<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let ([_, offset, length], _) = <[U32; 3]>::read_from_prefix(bytes).map_err(|_| {
            Error::damaged("header", format_args!("it is truncated: the file has {} bytes", bytes.len()))
        })?;
        let directory = <[Entry]>::ref_from_bytes(span(bytes, offset, length, "directory")?).map_err(|_| {
            Error::damaged("directory", format_args!("its {length} bytes are not whole entries of a Quake PAK"))
        })?;
        Ok(Self { bytes, directory })
    }

    pub(super) fn paths(&self) -> Vec<String> {
        let path = |entry: &Entry| text::decode(entry.path.split(|&byte| byte == 0).next().unwrap_or_default()).into();
        self.directory.iter().map(path).collect()
    }

    /// The file at an index of [`Pak::paths`]. `place` names it in an error.
    pub(super) fn file(&self, index: usize, place: &str) -> Result<&'a [u8], Error> {
        span(self.bytes, self.directory[index].offset, self.directory[index].length, place)
    }
}

fn span<'a>(bytes: &'a [u8], offset: U32, length: U32, place: &str) -> Result<&'a [u8], Error> {
    bytes.get(offset.get() as usize..).and_then(|rest| rest.get(..length.get() as usize)).ok_or_else(|| {
        let cause =
            format!("it is truncated: {length} bytes from byte {offset} pass the file's end at {}", bytes.len());
        Error::damaged(place, cause)
    })
}
