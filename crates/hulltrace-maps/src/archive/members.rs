//! The files in a PK3 or a PAK.

use super::pak::Pak;
use crate::error::quoted;
use crate::{Error, text};
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// The most that is unpacked from an archive to list its maps, or to read one: 1 GiB.
const MAX_UNPACKED: u64 = 1 << 30;

pub(super) struct Members<'a> {
    container: Container<'a>,
    /// With `/` between folders.
    pub(super) paths: Vec<String>,
    unpacked: u64,
}

enum Container<'a> {
    Pak(Pak<'a>),
    Zip(ZipArchive<Cursor<&'a [u8]>>),
}

/// Whether a file that starts so is an archive.
pub(crate) fn recognises(start: &[u8]) -> bool {
    // The last is a ZIP file with nothing in it.
    [b"PACK", b"PK\x03\x04", b"PK\x05\x06"].iter().any(|magic| start.starts_with(*magic))
}

impl<'a> Members<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (paths, container) = if bytes.starts_with(b"PACK") {
            let pak = Pak::parse(bytes)?;
            (pak.paths(), Container::Pak(pak))
        } else {
            let damaged = |cause| Error::damaged("directory", cause);
            let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
            let indices = 0..zip.len();
            let path = |index| zip.by_index_raw(index).map(|file| text::decode(file.name_raw()).into_owned());
            (indices.map(path).collect::<Result<_, _>>().map_err(damaged)?, Container::Zip(zip))
        };
        Ok(Self { container, paths: paths.iter().map(|path: &String| path.replace('\\', "/")).collect(), unpacked: 0 })
    }

    /// The content of the file at an index of the paths.
    pub(super) fn unpack(&mut self, index: usize) -> Result<Vec<u8>, Error> {
        let place = quoted(&self.paths[index]);
        let mut spend = |size: u64| {
            self.unpacked = self.unpacked.saturating_add(size);
            let cause = format_args!("unpacking its {size} bytes would pass the limit of {MAX_UNPACKED}");
            if self.unpacked > MAX_UNPACKED { Err(Error::too_large(&place, cause)) } else { Ok(()) }
        };
        match &mut self.container {
            Container::Pak(pak) => {
                let bytes = pak.file(index, &place)?;
                spend(bytes.len() as u64).map(|()| bytes.to_vec())
            }
            Container::Zip(zip) => {
                let file = zip.by_index(index).map_err(|cause| Error::damaged(&place, cause))?;
                let size = file.size();
                spend(size)?;
                // The size is only what the directory claims, so memory is taken as the bytes come.
                let mut bytes = Vec::new();
                file.take(size + 1).read_to_end(&mut bytes).map_err(|cause| Error::damaged(&place, cause))?;
                if bytes.len() as u64 != size {
                    return Err(Error::damaged(&place, format_args!("it does not unpack to its {size} bytes")));
                }
                Ok(bytes)
            }
        }
    }
}
