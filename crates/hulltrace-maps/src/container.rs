//! The container of a baked file: its header, and its directory of sections.

use crate::Error;
use hulltrace::baked::Baked;
use hulltrace::baked::raw::{self, Header, Section, Tag};
use hulltrace::hull::raw::Word;
use zerocopy::IntoBytes;

/// A baked file of these sections. The limits on a level keep every length far below 4 GiB.
pub(crate) fn container(kind: Tag, scalar: Tag, sections: &[(Tag, &[u8])]) -> Vec<u8> {
    let word = |value: usize| Word::new(value as u32);
    let mut file = vec![0; size_of::<Header>() + sections.len() * size_of::<Section>()];
    let mut directory = Vec::new();
    for &(tag, bytes) in sections {
        file.resize(file.len().next_multiple_of(raw::SECTION_ALIGNMENT), 0);
        directory.push(Section { tag, offset: word(file.len()), length: word(bytes.len()) });
        file.extend(bytes);
    }
    file[size_of::<Header>()..][..size_of_val(&*directory)].copy_from_slice(directory.as_bytes());

    let (length, sections) = (word(file.len()), word(sections.len()));
    let mut header = Header {
        magic: raw::MAGIC,
        version: Word::new(raw::VERSION),
        checksum: word(0),
        length,
        kind,
        scalar,
        sections,
    };
    file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    header.checksum = Word::new(raw::checksum(&file[raw::CHECKED_FROM..]));
    file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    file
}

/// Opens a copy of a baked level, whose own bytes may be at any alignment.
pub(crate) fn with_baked<T>(bytes: &[u8], read: impl FnOnce(Baked<'_>) -> Result<T, Error>) -> Result<T, Error> {
    let mut aligned = vec![0u32; bytes.len().div_ceil(4)];
    let copy = &mut aligned.as_mut_bytes()[..bytes.len()];
    copy.copy_from_slice(bytes);
    read(Baked::new(copy)?)
}
