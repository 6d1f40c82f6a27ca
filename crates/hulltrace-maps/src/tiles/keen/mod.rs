//! The levels of Commander Keen 4 to 6: GAMEMAPS holds them, MAPHEAD finds them, and TILEINFO gives the faces.

mod expand;

use super::Options;
use super::grid::{Cell, Grid, Tables};
use super::notes::Notes;
use super::parts::Parts;
use crate::error::quoted;
use crate::{Error, foreign, text};
use hulltrace::tile::Faces;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

pub(super) const FORMAT: &str = "Keen GAMEMAPS";

/// What the editors TED5 and TOM start GAMEMAPS with. The games never look, so other editors write anything or nothing.
const SIGNATURES: [&[u8]; 2] = [b"TED5v1.0", b"TOMv"];

/// What MAPHEAD starts with in the stock games.
const USUAL_TAG: &[u8] = &0xABCD_u16.to_le_bytes();

/// The numbers of background and foreground tiles in Keen 4, 5 and 6.
const TILE_COUNTS: [(usize, usize); 3] = [(1296, 2916), (1512, 2952), (2376, 2736)];

const FOREGROUND: usize = 1;

/// MAPHEAD is the RLEW tag, and then the offsets of this many levels. Some editors leave out the unused ones at the end.
const MAX_LEVELS: usize = 100;

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct LevelHeader {
    plane_offsets: [U32; 3],
    plane_lengths: [U16; 3],
    size: [U16; 2],
    name: [u8; 16],
}

impl LevelHeader {
    fn foreground<'a>(&self, maps: &'a [u8]) -> Option<&'a [u8]> {
        maps.get(self.plane_offsets[FOREGROUND].get() as usize..)?.get(..self.plane_lengths[FOREGROUND].get().into())
    }
}

/// Either GAMEMAPS or MAPHEAD stands for the set. Neither has to start in any way, so its name also tells.
pub(crate) fn recognises(start: &[u8], path: Option<&Path>) -> bool {
    let is_named = |path: &Path| ["gamemaps", "maphead"].iter().any(|name| stem(path).contains(name));
    let is_half_of_a_pair = |path: &Path| ["GAMEMAPS", "MAPHEAD"].iter().all(|name| beside(path, name).is_some());
    let is_alone = |path: &Path| stem(path) == "gamemaps" && !super::document::is_text(start);
    has_signature(start)
        || start.starts_with(USUAL_TAG)
        || (foreign::refuse_pointer(start).is_ok()
            && path.is_some_and(|path| is_named(path) && (is_half_of_a_pair(path) || is_alone(path))))
}

fn has_signature(start: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| start.starts_with(signature))
}

pub(super) fn read(bytes: &[u8], parts: &Parts<'_>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    notes.format = FORMAT;
    let part = |name: &str, given: Option<PathBuf>| {
        let path = given.or_else(|| beside(parts.map()?, name));
        path.map(|path| parts.bytes(name, &path.to_string_lossy(), &path)).transpose()
    };
    let missing =
        |name: &str, flag: &str| Error::damaged(name, format_args!("there is no such file beside this one{flag}"));
    let is_named = |name| parts.map().is_some_and(|path| stem(path).contains(name));
    let is_maphead =
        !has_signature(bytes) && !is_named("gamemaps") && (is_named("maphead") || bytes.starts_with(USUAL_TAG));
    let [maps, head]: [Cow<'_, [u8]>; 2] = if is_maphead {
        [part("GAMEMAPS", None)?.ok_or_else(|| missing("GAMEMAPS", ""))?.into(), bytes.into()]
    } else {
        let head = part("MAPHEAD", options.maphead.clone())?;
        [bytes.into(), head.ok_or_else(|| missing("MAPHEAD", " (--maphead FILE)"))?.into()]
    };
    let Some((rlew_tag, after_tag)) = head.split_first_chunk().filter(|(_, rest)| rest.len() >= 4) else {
        return Err(Error::damaged("MAPHEAD", format_args!("it has {} bytes, too few for one level", head.len())));
    };
    let (offsets, after_head) = after_tag.split_at(after_tag.len().min(4 * MAX_LEVELS));
    let mut info = part("TILEINFO", options.tileinfo.clone())?;
    if info.is_none() {
        let is_in_maphead = after_head.iter().any(|&byte| byte != 0);
        info = if is_in_maphead { Some(after_head.into()) } else { part("TILEINFO", parts.map().and_then(only_tli))? };
    }
    let tiles = tiles(&info.ok_or_else(|| missing("TILEINFO", " (--tileinfo FILE)"))?, options)?;

    let headers = headers(offsets, &maps);
    let name = |header: Option<&LevelHeader>| {
        let name = header.and_then(|header| header.name.split(|&byte| byte == 0).next()).unwrap_or_default();
        text::decode(name).trim().to_owned()
    };
    let (number, header) =
        headers[notes.choose(headers.iter().map(|&(number, header)| (number, name(header))).collect(), options)?];
    let place = format!("level {number} {}", quoted(&name(header)));
    let header =
        header.ok_or_else(|| Error::damaged(format_args!("level {number}"), "its header lies outside GAMEMAPS"))?;

    let [width, height] = header.size.map(|side| usize::from(side.get()));
    let plane = header.foreground(&maps).ok_or("it lies outside GAMEMAPS".into()).and_then(expand::carmack);
    let plane = plane.and_then(|words| expand::rlew(&words, u16::from_le_bytes(*rlew_tag), width * height));
    let plane = plane.map_err(|cause| Error::damaged(format_args!("{place}, foreground plane"), cause))?;

    let mut grid = Grid::new([0; 2], [width as i64, height as i64], 16, &place)?;
    for (index, &tile) in plane.iter().enumerate() {
        let [column, row] = [index % width, index / width];
        let Some(&faces) = tiles.get(usize::from(tile)) else {
            let cause = format!("tile number {tile} is out of range: TILEINFO has {}", tiles.len());
            return Err(Error::damaged(format_args!("{place}, column {column}, row {row}"), cause));
        };
        grid.add([column as i64, row as i64], Cell { number: tile.into(), faces, ..Cell::default() })?;
    }
    notes.collision.push("the foreground plane, by TILEINFO".into());
    grid.finish((0..).zip(tiles))
}

/// Each level's number, and its header unless that is out of bounds.
fn headers<'a>(offsets: &[u8], maps: &'a [u8]) -> Vec<(usize, Option<&'a LevelHeader>)> {
    let header = |offset: u32| Some(LevelHeader::ref_from_prefix(maps.get(offset as usize..)?).ok()?.0);
    let starts_with_a_header =
        header(0).is_some_and(|header| header.foreground(maps).is_some_and(|plane| !plane.is_empty()));
    // An offset of 0 marks an absent level, but for level 0 of a file that has a header in place of a signature.
    let is_present = |&(number, offset): &(usize, u32)| match offset {
        0 => number == 0 && starts_with_a_header,
        _ => offset != u32::MAX,
    };
    let offsets = offsets.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    offsets.enumerate().filter(is_present).map(|(number, offset)| (number, header(offset))).collect()
}

fn tiles(info: &[u8], options: &Options) -> Result<Vec<Faces>, Error> {
    let length = |(background, foreground): (usize, usize)| 2 * background + 7 * foreground;
    let given = options.background_tiles.map(|count| (count, info.len().saturating_sub(count.saturating_mul(2)) / 7));
    let stock = TILE_COUNTS.into_iter().find(|&counts| length(counts) == info.len());
    // Keen 6's file may have more after it.
    let counts = given.or(stock).or(Some(TILE_COUNTS[2]).filter(|&counts| length(counts) < info.len()));
    let Some((background, count @ 1..)) = counts else {
        let cause = format!(
            "its {} bytes fit none of Keen 4, 5 and 6; give the right number of background tiles (--background-tiles N)",
            info.len()
        );
        return Err(Error::damaged("TILEINFO", cause));
    };
    let byte = |array: usize, tile: usize| info[2 * background + array * count + tile];
    let faces = |tile| Faces {
        north: byte(0, tile),
        east: byte(1, tile),
        south: byte(2, tile),
        west: byte(3, tile),
        misc: byte(5, tile),
    };
    Ok((0..count.min(1 << 16)).map(faces).collect())
}

/// A file's name without its extension, in lower case.
fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file of a set that lies beside `path`, in any letter case. It has the same extension, and its name is either
/// `name` or that of `path` with `name` in the place of GAMEMAPS or MAPHEAD.
fn beside(path: &Path, name: &str) -> Option<PathBuf> {
    let name = name.to_lowercase();
    let alike = stem(path).replace("maphead", "gamemaps").replace("gamemaps", &name);
    let has_extension =
        |other: &Path| other.extension().unwrap_or_default().eq_ignore_ascii_case(path.extension().unwrap_or_default());
    let find = |wanted: &str| neighbours(path).filter(|other| stem(other) == wanted && has_extension(other)).min();
    alike.contains(&name).then(|| find(&alike)).flatten().or_else(|| find(&name))
}

/// Mods keep TILEINFO in a file that ends in `.tli`. This is the one beside `path`, unless there are several.
fn only_tli(path: &Path) -> Option<PathBuf> {
    let mut found =
        neighbours(path).filter(|other| other.extension().is_some_and(|end| end.eq_ignore_ascii_case("tli")));
    found.next().filter(|_| found.next().is_none())
}

/// All that is in the folder of `path`.
fn neighbours(path: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
