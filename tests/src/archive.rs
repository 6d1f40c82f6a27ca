//! Writes PK3 and PAK files, and checks whatever can be read from one.

use hulltrace_maps::{LevelFile, LevelKind};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A ZIP file of these paths and contents, deflated or stored.
pub fn pk3(files: &[(&str, &[u8])], deflates: bool) -> Vec<u8> {
    let method = if deflates { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A Quake PAK of these paths and contents.
pub fn pak(files: &[(&str, &[u8])]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let mut data = Vec::new();
    let mut directory = Vec::new();
    for (path, bytes) in files {
        directory.extend(format!("{path:\0<56}").bytes());
        directory.extend([word(12 + data.len()), word(bytes.len())].as_flattened());
        data.extend(*bytes);
    }
    [b"PACK", &word(12 + data.len())[..], &word(directory.len()), &data, &directory].concat()
}

/// What the fuzz target does with an archive: lists its maps, unpacks the first few, and gives each to the checks
/// of its own format. Returns how many loaded.
pub fn exercise(bytes: &[u8]) -> usize {
    let Ok(archive) = LevelFile::from_bytes("archive", bytes.to_vec()) else { return 0 };
    let loads = |name: &&String| {
        assert!(!name.contains(char::is_control), "{name:?}");
        archive.unpack(Some(name)).is_ok_and(|file| match file.kind() {
            LevelKind::Sector => crate::sector::exercise::wad(file.bytes()),
            _ => hulltrace_maps::bsp::Bsp::parse(file.bytes()).is_ok(),
        })
    };
    archive.map_names().unwrap_or_default().iter().take(4).filter(loads).count()
}
