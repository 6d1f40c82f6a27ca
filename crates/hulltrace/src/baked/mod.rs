//! Baked levels: collision data that is queried where it lies, in ROM or in a file's bytes.
//!
//! `hulltrace bake`, or `hulltrace_maps::bake` in a build script, writes one. The same file serves
//! both byte orders. Opening it checks every byte once, and neither copies nor allocates.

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
    /// They do not start as a baked level does.
    #[error("this is not a baked level")]
    NotBaked,
    /// They do not start at a multiple of 4 in memory.
    #[error("the bytes are not aligned to 4; use include_baked!")]
    Misaligned,
    /// They end too soon.
    #[error("the baked level is truncated: it has {found} bytes and needs {needed}")]
    Truncated {
        /// The length that the header gives, or that of a header.
        needed: usize,
        /// The length given.
        found: usize,
    },
    /// They are in this later version of the format.
    #[error("the baked level has format version {0}, which needs a newer hulltrace")]
    Newer(u32),
    /// They have changed since they were written.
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

/// A baked file whose header and checksum are sound.
#[derive(Clone, Copy, Debug)]
pub struct Baked<'a> {
    bytes: &'a [u8],
    header: &'a Header,
    sections: &'a [Section],
}

impl<'a> Baked<'a> {
    /// Whether `bytes` start as a baked level does. Eight are enough to tell.
    pub fn is_baked(bytes: &[u8]) -> bool {
        bytes.first_chunk() == Some(&MAGIC)
    }

    /// Checks a baked file. It must start at a multiple of 4 in memory, and may be followed by padding.
    pub fn new(bytes: &'a [u8]) -> Result<Self, BakedError> {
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
        if header.version.get() == 0 || bytes.get(CHECKED_FROM..).map(raw::checksum) != Some(header.checksum.get()) {
            return Err(BakedError::Checksum);
        }
        let directory = bytes.get(size_of::<Header>()..).unwrap_or_default();
        let (sections, _) = <[Section]>::ref_from_prefix_with_elems(directory, header.sections.get() as usize)
            .map_err(|_| BakedError::BadSection)?;
        Ok(Self { bytes, header, sections })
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
        if self.sections.iter().any(|section| section.tag == tag) { self.section(tag) } else { Ok(&[]) }
    }

    fn section<T: FromBytes + Immutable>(&self, tag: Tag) -> Result<&'a [T], BakedError> {
        let section = self.sections.iter().find(|section| section.tag == tag).ok_or(BakedError::BadSection)?;
        let bytes =
            self.bytes.get(section.offset.get() as usize..).and_then(|rest| rest.get(..section.length.get() as usize));
        bytes.and_then(|bytes| <[T]>::ref_from_bytes(bytes).ok()).ok_or(BakedError::BadSection)
    }
}
