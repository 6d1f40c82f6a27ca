//! A level's file in memory, and how its kind is told.

use crate::bsp::Bsp;
use crate::read::read_file;
use crate::{Error, LevelKind, shape, tiles};
use hulltrace::baked::Baked;
use hulltrace::baked::raw::{self, Header};
use std::mem;
use std::path::{Path, PathBuf};

impl LevelKind {
    fn of(start: &[u8]) -> Result<Self, Error> {
        if Baked::is_baked(start) {
            // Whichever reader gets a damaged header reports it.
            return Ok(match start.get(mem::offset_of!(Header, kind)..).and_then(<[u8]>::first_chunk) {
                Some(&raw::SECTOR_KIND) => Self::Sector,
                Some(&raw::TILE_KIND) => Self::Tile,
                Some(&raw::SHAPE_KIND) => Self::Shape,
                _ => Self::Hull,
            });
        }
        if start.starts_with(b"IWAD") || start.starts_with(b"PWAD") {
            return Ok(Self::Sector);
        }
        if shape::recognises(start) {
            return Ok(Self::Shape);
        }
        if tiles::recognises(start) { Ok(Self::Tile) } else { Bsp::recognise(start).map(|()| Self::Hull) }
    }
}

/// A map or a baked level in memory, of a kind recognised by its content.
#[derive(Clone, Debug)]
pub struct LevelFile {
    path: PathBuf,
    kind: LevelKind,
    bytes: Vec<u8>,
}

impl LevelFile {
    /// Reads a file of at most 2 GiB, or 128 MiB if it is text.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (kind, bytes) = read_file(path.as_ref(), LevelKind::of)?;
        Ok(Self { path: path.as_ref().into(), kind, bytes })
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of level that it holds.
    pub fn kind(&self) -> LevelKind {
        self.kind
    }

    /// Whether it is a baked level, and not a map.
    pub fn is_baked(&self) -> bool {
        Baked::is_baked(&self.bytes)
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The content, if it is a level of this kind.
    pub fn expect_kind(&self, kind: LevelKind) -> Result<&[u8], Error> {
        if self.kind == kind { Ok(&self.bytes) } else { Err(Error::WrongKind { found: self.kind, needed: kind }) }
    }
}
