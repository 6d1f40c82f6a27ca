//! The header of a BSP file: which format it is, and where its lumps lie.

use crate::{Error, Warning, foreign};
use std::fmt;

const LUMP_COUNT: usize = 15;
const HEADER_LEN: usize = 4 + 8 * LUMP_COUNT;

/// A kind of BSP file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Quake's format, version 29.
    Quake,
    /// Quake's format with 32-bit indices.
    Bsp2,
    /// GoldSrc's format, version 30.
    GoldSrc,
    /// Blue Shift's format: version 30 with the first two entries of its directory swapped.
    BlueShift,
}

impl Format {
    /// From the first four bytes of a file, which cannot tell Blue Shift from GoldSrc.
    pub(super) fn of_version(bytes: &[u8]) -> Result<Self, Error> {
        let found = match bytes.first_chunk() {
            Some([29, 0, 0, 0]) => return Ok(Self::Quake),
            Some([30, 0, 0, 0]) => return Ok(Self::GoldSrc),
            Some(b"BSP2") => return Ok(Self::Bsp2),
            None => {
                return Err(Error::damaged("header", format_args!("the file is truncated at {} bytes", bytes.len())));
            }
            Some([version, 0, 0, 0]) => format!("its version is {version}"),
            Some(other) => format!("it starts with \"{}\"", other.escape_ascii()),
        };
        foreign::refuse(bytes)?;
        Err(foreign::unknown(&found))
    }

    pub(crate) fn has_quake_boxes(self) -> bool {
        matches!(self, Self::Quake | Self::Bsp2)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Quake => "BSP 29 (Quake)",
            Self::Bsp2 => "BSP2 (Quake)",
            Self::GoldSrc => "BSP 30 (GoldSrc)",
            Self::BlueShift => "BSP 30 (Blue Shift)",
        })
    }
}

/// The lumps that collision needs, by their place in the directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lump {
    Entities = 0,
    Planes = 1,
    Nodes = 5,
    Faces = 7,
    ClipNodes = 9,
    Leaves = 10,
    Models = 14,
}

const NAMES: [&str; LUMP_COUNT] = [
    "entities",
    "planes",
    "textures",
    "vertices",
    "visibility",
    "nodes",
    "texinfo",
    "faces",
    "lighting",
    "clipnodes",
    "leaves",
    "marksurfaces",
    "edges",
    "surfedges",
    "models",
];

impl Lump {
    /// The most records accepted; for entities, bytes.
    fn limit(self) -> usize {
        match self {
            Self::Entities => 1 << 25,
            Self::Models => 1 << 16,
            Self::Planes | Self::Nodes | Self::Faces | Self::ClipNodes | Self::Leaves => 1 << 22,
        }
    }

    /// One record, as a message names it.
    pub(crate) fn record(self, index: usize) -> String {
        let noun = match self {
            Self::Entities => "line",
            Self::Planes => "plane",
            Self::Nodes => "node",
            Self::Faces => "face",
            Self::ClipNodes => "clip node",
            Self::Leaves => "leaf",
            Self::Models => "model",
        };
        format!("{self}, {noun} {index}")
    }
}

impl fmt::Display for Lump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} lump", NAMES[*self as usize])
    }
}

/// The bytes of each lump, all of them within the file.
pub(super) struct Directory<'a> {
    format: Format,
    lumps: [&'a [u8]; LUMP_COUNT],
}

impl<'a> Directory<'a> {
    pub(super) fn read(file: &'a [u8], warnings: &mut Vec<Warning>) -> Result<Self, Error> {
        let mut format = Format::of_version(file)?;
        let Some(header) = file.get(4..HEADER_LEN) else {
            let cause = format!("the file is truncated at {} bytes, and the header takes {HEADER_LEN}", file.len());
            return Err(Error::damaged("header", cause));
        };

        let mut lumps = [&file[..0]; LUMP_COUNT];
        let mut used = HEADER_LEN;
        for (index, entry) in header.chunks_exact(8).enumerate() {
            let [offset, length] = [0, 4].map(|at| i32_at(entry, at));
            if length == 0 {
                continue;
            }
            let place = format_args!("{} lump", NAMES[index]);
            let (Ok(start), Ok(length)) = (usize::try_from(offset), usize::try_from(length)) else {
                return Err(Error::damaged(
                    place,
                    format_args!("its offset ({offset}) or length ({length}) is negative"),
                ));
            };
            let end = start + length;
            lumps[index] = file.get(start..end).ok_or_else(|| {
                Error::damaged(
                    place,
                    format_args!("it ends at byte {end}, but the file is truncated at {}", file.len()),
                )
            })?;
            used = used.max(end);
        }
        // Compilers pad the last lump to a whole word.
        if file.len() > used.next_multiple_of(4) && !has_more_lumps(file, used) {
            warnings
                .push(Warning::new("file", format_args!("{} trailing bytes after the last lump", file.len() - used)));
        }

        if format == Format::GoldSrc && could_be_text(lumps[1]) && !could_be_text(lumps[0]) {
            format = Format::BlueShift;
            lumps.swap(0, 1);
        }
        let directory = Self { format, lumps };
        directory.check_limit(Lump::Entities, 1, "bytes")?;
        Ok(directory)
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    pub(super) fn bytes(&self, lump: Lump) -> &'a [u8] {
        self.lumps[lump as usize]
    }

    /// The whole records of a lump.
    pub(super) fn records(
        &self,
        lump: Lump,
        size: usize,
        warnings: &mut Vec<Warning>,
    ) -> Result<std::slice::ChunksExact<'a, u8>, Error> {
        self.check_limit(lump, size, "records")?;
        let records = self.bytes(lump).chunks_exact(size);
        let spare = records.remainder().len();
        if spare != 0 {
            let oddity = format!("its size is not a whole number of {size}-byte records; {spare} bytes are ignored");
            warnings.push(Warning::new(lump, oddity));
        }
        Ok(records)
    }

    fn check_limit(&self, lump: Lump, size: usize, unit: &str) -> Result<(), Error> {
        match (self.bytes(lump).len() / size, lump.limit()) {
            (count, limit) if count > limit => {
                Err(Error::too_large(lump, format_args!("it has {count} {unit}, and the limit is {limit}")))
            }
            _ => Ok(()),
        }
    }
}

/// Whether the file has a second directory, for lumps that only later engines read. BSPX puts it after the last
/// ordinary lump, which ends at `used`, and Xash3D after the header.
fn has_more_lumps(file: &[u8], used: usize) -> bool {
    let is_at = |at: usize, signature| file.get(at..).is_some_and(|rest| rest.starts_with(signature));
    is_at(used, b"BSPX") || is_at(used.next_multiple_of(4), b"BSPX") || is_at(HEADER_LEN, b"XASH")
}

/// Blue Shift knows its own maps by the game's name; we must tell by content. A plane ends in a small
/// integer, so the first 20 bytes of a planes lump hold a NUL, and those of entity text do not.
fn could_be_text(lump: &[u8]) -> bool {
    lump.first_chunk::<20>().is_none_or(|first| !first[..19].contains(&0))
}

pub(super) fn i32_at(record: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([record[at], record[at + 1], record[at + 2], record[at + 3]])
}
