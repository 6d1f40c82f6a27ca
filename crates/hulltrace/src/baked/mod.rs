//! Baked levels: collision data that is queried where it lies, in ROM or in a file's bytes.
//!
//! `hulltrace bake`, or `hulltrace_maps::bake` in a build script, writes one. The same file serves
//! both byte orders. Opening it neither copies nor allocates. [`Baked::new`] checks every byte once, and
//! [`Baked::trusted`] leaves that out for a level in the game's own ROM.

mod checksum;
mod hull;
mod mechanisms;
mod nav;
mod objects;
#[doc(hidden)]
pub mod raw;
mod sector;
mod shape;
mod tile;

pub use crate::spawn_point::SpawnPoint;

use crate::hull::LevelError;
use crate::scalar::Scalar;
use raw::{CHECKED_FROM, Header, MAGIC, Section, Tag, VERSION};
use zerocopy::{FromBytes, Immutable};

/// The bytes of a baked level, aligned as [`Baked::new`] needs them, from a path as for `include_bytes!`.
#[macro_export]
macro_rules! include_baked {
    ($path:expr) => {{
        #[repr(C, align(32))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        const ALIGNED: &Aligned<[u8]> = &Aligned(*include_bytes!($path));
        &ALIGNED.0
    }};
}

/// Why bytes are not a usable baked level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BakedError {
    /// The bytes do not start as a baked level does.
    #[error("this is not a baked level")]
    NotBaked,
    /// The bytes do not start at a multiple of 4 in memory.
    #[error("the bytes are not aligned to 4; use include_baked!")]
    Misaligned,
    /// The bytes end too soon.
    #[error("the baked level is truncated: it has {found} bytes and needs {needed}")]
    Truncated {
        /// The length that the header gives, or that of a header.
        needed: usize,
        /// The number of bytes that were given.
        found: usize,
    },
    /// The file is in this version of the format, which is from a later release.
    #[error("the baked level has format version {0}, which needs a newer hulltrace")]
    Newer(u32),
    /// The bytes have changed since they were written.
    #[error("the baked level is damaged: its checksum does not match")]
    Checksum,
    /// The checksum matches, but a section is missing, misplaced or holds a value out of range.
    #[error("the baked level is damaged: a section is missing or invalid")]
    BadSection,
    /// The level was baked for the other backend, whose [`Scalar::NAME`] this is.
    #[error("the level was baked for the {0} backend")]
    WrongBackend(&'static str),
    /// The level is of another kind than the one asked for.
    #[error("the baked level is of another kind")]
    WrongKind,
    /// A record of a sector level, a tile level, a shape or a mechanism is unsound, for this cause.
    #[error("the baked level is damaged: {0}")]
    Unsound(&'static str),
    /// The level's trees are unsound, or too deep for the `DEPTH` asked for.
    #[error("{0}")]
    Level(LevelError),
}

/// A baked file whose header is sound, and unless it is [trusted](Baked::trusted) its checksum too.
#[derive(Clone, Copy, Debug)]
pub struct Baked<'a> {
    bytes: &'a [u8],
    header: &'a Header,
    is_trusted: bool,
}

impl<'a> Baked<'a> {
    /// Whether `bytes` start as a baked level does. Eight are enough to tell.
    pub fn is_baked(bytes: &[u8]) -> bool {
        bytes.first_chunk() == Some(&MAGIC)
    }

    /// Checks a baked file. It must start at a multiple of 4 in memory, and may be followed by padding.
    pub fn new(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let (header, bytes) = Self::header(bytes)?;
        if bytes.get(CHECKED_FROM..).map(raw::checksum) != Some(header.checksum.get()) {
            return Err(BakedError::Checksum);
        }
        Self::with_header(header, bytes, false)
    }

    /// Takes a baked file that the game itself carries, without reading all of it. The checksum is
    /// left out, and so is the check of each record of a hull, sector or tile level. A file of the wrong kind, backend,
    /// version, length or depth is still refused.
    ///
    /// With damaged bytes the answers mean nothing, but no query reads or writes outside its memory. One may never
    /// end if a hull's tree has gained a cycle, and may panic in a build with overflow checks. Open a file from anyone else
    /// with [`Baked::new`].
    pub fn trusted(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let (header, bytes) = Self::header(bytes)?;
        Self::with_header(header, bytes, true)
    }

    /// The header of a file, and the file without its padding.
    fn header(bytes: &'a [u8]) -> Result<(&'a Header, &'a [u8]), BakedError> {
        if bytes.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
            return Err(BakedError::NotBaked);
        }
        let truncated = |needed| BakedError::Truncated { needed, found: bytes.len() };
        if bytes.len() < size_of::<Header>() {
            return Err(truncated(size_of::<Header>()));
        }
        let (header, _) = Header::ref_from_prefix(bytes).map_err(|_| BakedError::Misaligned)?;
        if header.version.get() > VERSION {
            return Err(BakedError::Newer(header.version.get()));
        }
        let length = header.length.get() as usize;
        let bytes = bytes.get(..length).ok_or(truncated(length))?;
        if header.version.get() == 0 {
            return Err(BakedError::Checksum);
        }
        Ok((header, bytes))
    }

    fn with_header(header: &'a Header, bytes: &'a [u8], is_trusted: bool) -> Result<Self, BakedError> {
        let baked = Self { bytes, header, is_trusted };
        if baked.sections().len() == header.sections.get() as usize { Ok(baked) } else { Err(BakedError::BadSection) }
    }

    /// The directory, which is empty if it does not fit in the file.
    fn sections(&self) -> &'a [Section] {
        let rest = self.bytes.get(size_of::<Header>()..).unwrap_or_default();
        <[Section]>::ref_from_prefix_with_elems(rest, self.header.sections.get() as usize)
            .map_or(&[], |(found, _)| found)
    }

    /// The version of the format that the file is in.
    pub fn version(&self) -> u32 {
        self.header.version.get()
    }

    fn expect<S: Scalar>(&self, kind: Tag) -> Result<(), BakedError> {
        if self.header.kind != kind {
            Err(BakedError::WrongKind)
        } else if self.header.scalar != raw::scalar_tag::<S>() {
            Err(BakedError::WrongBackend(if S::FLOAT { "fixed" } else { "f32" }))
        } else {
            Ok(())
        }
    }

    /// A table that a file need not have. It is then empty.
    fn optional_section<T: FromBytes + Immutable>(&self, tag: Tag) -> Result<&'a [T], BakedError> {
        if self.sections().iter().any(|section| section.tag == tag) { self.section(tag) } else { Ok(&[]) }
    }

    #[inline]
    fn section<T: FromBytes + Immutable>(&self, tag: Tag) -> Result<&'a [T], BakedError> {
        self.section_bytes(tag).and_then(|bytes| <[T]>::ref_from_bytes(bytes).ok()).ok_or(BakedError::BadSection)
    }

    /// This is apart from [`Baked::section`] so that a program has one copy of it, and not one for each type of record.
    #[inline(never)]
    fn section_bytes(&self, tag: Tag) -> Option<&'a [u8]> {
        let section = self.sections().iter().find(|section| section.tag == tag)?;
        self.bytes.get(section.offset.get() as usize..)?.get(..section.length.get() as usize)
    }
}
