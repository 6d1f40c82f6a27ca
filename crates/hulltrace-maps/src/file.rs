//! A level's file in memory, and how its kind is told.

use crate::archive::{self, Contents};
use crate::bsp::Bsp;
use crate::doom::Wad;
use crate::read::{START, read_file};
use crate::{Error, LevelKind, foreign, shape, tiles};
use hulltrace::baked::Baked;
use hulltrace::baked::raw::{self, Header};
use std::borrow::Cow;
use std::mem;
use std::path::{Path, PathBuf};

impl LevelKind {
    fn of(start: &[u8], path: &Path) -> Result<Self, Error> {
        if Baked::is_baked(start) {
            // Whichever reader gets a damaged header reports it.
            return Ok(match start.get(mem::offset_of!(Header, kind)..).and_then(<[u8]>::first_chunk) {
                Some(&raw::SECTOR_KIND) => Self::Sector,
                Some(&raw::TILE_KIND) => Self::Tile,
                Some(&raw::SHAPE_KIND) => Self::Shape,
                _ => Self::Hull,
            });
        }
        if Wad::recognises(start) {
            return Ok(Self::Sector);
        }
        if shape::recognises(start) {
            return Ok(Self::Shape);
        }
        if tiles::is_keen_file(start, Some(path)) {
            return Ok(Self::Tile);
        }
        foreign::refuse(start)?;
        if tiles::is_text(start) { Ok(Self::Tile) } else { Bsp::recognise(start).map(|()| Self::Hull) }
    }
}

/// A map, an archive of maps or a baked level in memory, of a kind recognised by its content.
#[derive(Clone, Debug)]
pub struct LevelFile {
    path: PathBuf,
    kind: LevelKind,
    bytes: Vec<u8>,
    /// The maps in it, if it is an archive.
    contents: Option<Contents>,
    /// The name of the map for which it was taken from an archive.
    chosen: Option<String>,
}

impl LevelFile {
    /// Reads a file of at most 2 GiB, or 128 MiB if it is text.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let recognise =
            |start: &[u8]| if archive::recognises(start) { Ok(()) } else { LevelKind::of(start, path).map(drop) };
        let ((), bytes) = read_file(path, recognise)?;
        Self::from_bytes(path, bytes)
    }

    /// A file that is already in memory. The path names it, and finds the files that it refers to.
    pub fn from_bytes(path: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, Error> {
        let contents = archive::recognises(&bytes).then(|| Contents::of(&bytes)).transpose()?;
        let kind = match &contents {
            Some(contents) => contents.kind,
            None => LevelKind::of(&bytes[..bytes.len().min(START as usize)], path.as_ref())?,
        };
        Ok(Self { path: path.as_ref().into(), kind, bytes, contents, chosen: None })
    }

    /// The names of the maps in an archive or a WAD, in order. Any other file has none.
    pub fn map_names(&self) -> Result<Vec<String>, Error> {
        Ok(match &self.contents {
            Some(contents) => contents.names().map(Into::into).collect(),
            None if Wad::recognises(&self.bytes) => Wad::parse(&self.bytes)?.map_names().map(Into::into).collect(),
            None => Vec::new(),
        })
    }

    /// If this is a PK3 or a PAK, the file in it that holds the map of this name or path; otherwise this very file.
    /// The name may be in any letter case, and left out if there is only one map.
    pub fn unpack(&self, name: Option<&str>) -> Result<Cow<'_, Self>, Error> {
        let Some(contents) = &self.contents else { return Ok(Cow::Borrowed(self)) };
        let (name, bytes) = contents.unpack(&self.bytes, name)?;
        Ok(Cow::Owned(Self {
            path: self.path.clone(),
            kind: self.kind,
            bytes,
            contents: None,
            chosen: Some(name.into()),
        }))
    }

    pub(crate) fn chosen(&self) -> Option<&str> {
        self.chosen.as_deref()
    }

    /// The path that the file was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of level that the file holds.
    pub fn kind(&self) -> LevelKind {
        self.kind
    }

    /// Whether the file is a baked level, and not a map.
    pub fn is_baked(&self) -> bool {
        Baked::is_baked(&self.bytes)
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file's content, or an error if it is not a level of this kind.
    pub fn expect_kind(&self, kind: LevelKind) -> Result<&[u8], Error> {
        if self.kind == kind { Ok(&self.bytes) } else { Err(Error::WrongKind { found: self.kind, needed: kind }) }
    }
}
