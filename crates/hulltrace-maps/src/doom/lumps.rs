//! The entries of a WAD's directory, and the lumps of one map.

use super::Warnings;
use crate::Error;
use std::ops::Range;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, KnownLayout};

/// The lumps that may follow the marker of a binary map.
pub(super) const MAP_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP",
    "BEHAVIOR", "SCRIPTS",
];

#[derive(Debug, FromBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct Entry {
    offset: U32,
    length: U32,
    name: [u8; 8],
}

impl Entry {
    pub(super) fn name(&self) -> &[u8] {
        self.name.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name.as_bytes())
    }

    pub(super) fn is_map_lump(&self) -> bool {
        MAP_LUMPS.iter().any(|name| self.is(name))
    }

    fn span(&self) -> Range<u64> {
        let offset = u64::from(self.offset.get());
        offset..offset + u64::from(self.length.get())
    }

    /// The name, safe to print.
    pub(super) fn shown(&self) -> String {
        self.name().to_ascii_uppercase().escape_ascii().to_string()
    }
}

/// The lumps of one map.
pub(super) struct Lumps<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) entries: &'a [Entry],
}

impl<'a> Lumps<'a> {
    pub(super) fn entry(&self, name: &str) -> Option<&'a Entry> {
        self.entries.iter().find(|entry| entry.is(name))
    }

    /// A lump, which is empty if the map lacks it.
    pub(super) fn optional(&self, name: &str) -> Result<&'a [u8], Error> {
        let Some(span) = self.entry(name).map(Entry::span).filter(|span| !span.is_empty()) else { return Ok(&[]) };
        if span.end > self.bytes.len() as u64 {
            let cause = format!("it is truncated: it ends at byte {}, and the file at {}", span.end, self.bytes.len());
            return Err(Error::damaged(name, cause));
        }
        Ok(&self.bytes[span.start as usize..span.end as usize])
    }

    pub(super) fn required(&self, name: &str) -> Result<&'a [u8], Error> {
        self.entry(name).ok_or(Error::damaged(name, "the lump is missing"))?;
        self.optional(name)
    }

    /// The whole records of a lump.
    pub(super) fn records<T: FromBytes + Immutable>(
        &self,
        name: &str,
        warnings: &mut Warnings,
    ) -> Result<&'a [T], Error> {
        let bytes = self.optional(name)?;
        let (count, left) = (bytes.len() / size_of::<T>(), bytes.len() % size_of::<T>());
        super::records::limit(count, name, "records")?;
        if left != 0 {
            let oddity = format_args!("it is truncated: its last record has {left} of {} bytes", size_of::<T>());
            warnings.note_as("partial record", name, oddity);
        }
        Ok(<[T]>::ref_from_prefix_with_elems(bytes, count).map_or(&[], |(records, _)| records))
    }

    pub(super) fn note_overlaps(&self, warnings: &mut Warnings) {
        let mut entries: Vec<_> = self.entries.iter().filter(|entry| !entry.span().is_empty()).collect();
        entries.sort_by_key(|entry| entry.span().start);
        for pair in entries.windows(2).filter(|pair| pair[1].span().start < pair[0].span().end) {
            warnings.note_as("overlap", pair[0].shown(), format_args!("it overlaps lump {}", pair[1].shown()));
        }
        for entry in entries.iter().filter(|entry| entry.span().end > self.bytes.len() as u64) {
            warnings.note(entry.shown(), "it is truncated by the file's end");
        }
    }
}
