//! Files that are not levels we can read, and what to tell the user about each.

use crate::{Error, text};

const FORMATS: &str = "these can be read: BSP 29, BSP 30 and BSP2; WAD (Doom, Hexen and UDMF); PK3, ZIP and PAK; \
                       Tiled (TMX and JSON); LDtk; Keen's GAMEMAPS; MD2 and MD3; and baked levels";

const SOURCE: &str = "it is a map editor's source, which has no hulls; compile it first, and open the .bsp file";

/// The first bytes of files that people take for levels, and what those files are.
const SIGNATURES: [(&[u8], &str); 12] = [
    (b"IBSP", "it is a Quake II or Quake III map, which has no clip nodes"),
    (b"RBSP", "it is a Quake III map in Raven's format, which has no clip nodes"),
    (b"VBSP", "it is a Source map, which has no clip nodes"),
    (b"2PSB", "it is a Quake map in the format 2PSB, which came before BSP2"),
    (b" 46Q", "it is a Quake 64 map"),
    (b"WAD2", "it is a WAD of Quake's textures, which holds no map"),
    (b"WAD3", "it is a WAD of GoldSrc's textures, which holds no map"),
    (b"IDST", "it is a GoldSrc or Source model"),
    (b"7z\xBC\xAF", "it is a 7-Zip archive, which must be unpacked first"),
    (b"Rar!", "it is a RAR archive, which must be unpacked first"),
    (b"\x1F\x8B", "it is compressed with gzip, and must be unpacked first"),
    (b"BZh", "it is compressed with bzip2, and must be unpacked first"),
];

/// The error for a file of no format that we read. It says what was `found`, and lists every format.
pub(crate) fn unknown(found: &str) -> Error {
    Error::Unsupported(format!("{found}; {FORMATS}"))
}

/// Refuses a file that its first bytes show to be something else than a level.
pub(crate) fn refuse(start: &[u8]) -> Result<(), Error> {
    refuse_pointer(start)?;
    if is_editor_source(start) {
        return Err(Error::Unsupported(SOURCE.into()));
    }
    SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)).map_or(Ok(()), |(_, what)| Err(unknown(what)))
}

/// Refuses the few lines that Git leaves in place of a large file that it has not fetched.
pub(crate) fn refuse_pointer(start: &[u8]) -> Result<(), Error> {
    if start.starts_with(b"version https://git-lfs") {
        return Err(Error::Unsupported("it is a Git LFS pointer; fetch the file itself with `git lfs pull`".into()));
    }
    Ok(())
}

/// Whether this is a `.map`, or a file of Hammer's or J.A.C.K.'s.
fn is_editor_source(start: &[u8]) -> bool {
    let text = text::decode(&start[..start.len().min(256)]);
    let text = text.trim_start();
    // An entity's first key is followed by its value, where JSON has a colon.
    let starts_an_entity = text.strip_prefix('{').map(str::trim_start).is_some_and(|entity| {
        let after_key = entity.strip_prefix('"').and_then(|key| key.split_once('"'));
        entity.starts_with("//") || after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with('"'))
    });
    let has_heading = ["//", "versioninfo", "JHMF"].iter().any(|heading| text.starts_with(heading));
    starts_an_entity || has_heading || start.get(4..7) == Some(b"RMF")
}
