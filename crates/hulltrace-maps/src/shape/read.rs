//! Hands a file to the reader of its format.

use super::mesh::{Format, Mesh};
use super::records::File;
use super::{md2, md3};
use crate::Error;
use crate::read::read_file;
use std::path::Path;

impl Mesh {
    /// Reads an MD2 or MD3 file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&read_file(path.as_ref(), Format::of)?.1)
    }

    /// Reads an MD2 or MD3 file from memory.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        match Format::of(bytes)? {
            Format::Md2 => md2::parse(File(bytes)),
            Format::Md3 => md3::parse(File(bytes)),
        }
    }
}

impl Format {
    fn of(start: &[u8]) -> Result<Self, Error> {
        match start.get(..4) {
            Some(md2::MAGIC) => Ok(Self::Md2),
            Some(md3::MAGIC) => Ok(Self::Md3),
            Some(other) => {
                Err(Error::Unsupported(format!("it starts with \"{}\"; MD2 or MD3 is needed", other.escape_ascii())))
            }
            None => Err(Error::damaged("header", format_args!("the file is truncated at {} bytes", start.len()))),
        }
    }
}

/// Whether a file starts as a mesh does.
pub(crate) fn recognises(start: &[u8]) -> bool {
    Format::of(start).is_ok()
}
