//! The levels of Commander Keen 4 to 6: GAMEMAPS holds them, MAPHEAD finds them, and TILEINFO gives the faces.

mod expand;

use super::Options;
use super::grid::{Cell, Grid, Tables};
use super::notes::Notes;
use super::parts::read_part;
use crate::Error;
use crate::error::quoted;
use hulltrace::tile::Faces;
use std::path::{Path, PathBuf};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

const SIGNATURE: &[u8] = b"TED5v1.0";

/// What MAPHEAD starts with in the stock games.
const USUAL_TAG: &[u8] = &0xABCD_u16.to_le_bytes();

/// The numbers of background and foreground tiles in Keen 4, 5 and 6.
const TILE_COUNTS: [(usize, usize); 3] = [(1296, 2916), (1512, 2952), (2376, 2736)];

const FOREGROUND: usize = 1;

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct MapHead {
    rlew_tag: U16,
    offsets: [U32; 100],
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct LevelHeader {
    plane_offsets: [U32; 3],
    plane_lengths: [U16; 3],
    size: [U16; 2],
    name: [u8; 16],
}

/// Either GAMEMAPS or MAPHEAD stands for the set. A GAMEMAPS with no signature can only be opened by its MAPHEAD.
pub(super) fn recognises(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE) || start.starts_with(USUAL_TAG)
}

pub(super) fn read(bytes: &[u8], path: Option<&Path>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    notes.format = "Keen GAMEMAPS";
    let part = |name: &str, given: &Option<PathBuf>| {
        let path = given.clone().or_else(|| beside(path?, name));
        path.map(|path| read_part(name, Some(Path::new("")), &path)).transpose()
    };
    let missing =
        |name: &str, flag: &str| Error::damaged(name, format_args!("there is no such file beside this one{flag}"));
    let (maps, head) = if bytes.starts_with(SIGNATURE) {
        (bytes.to_vec(), part("MAPHEAD", &options.maphead)?.ok_or_else(|| missing("MAPHEAD", " (--maphead FILE)"))?)
    } else {
        (part("GAMEMAPS", &None)?.ok_or_else(|| missing("GAMEMAPS", ""))?, bytes.to_vec())
    };
    let too_short =
        |_| Error::damaged("MAPHEAD", format_args!("it has {} bytes and needs {}", head.len(), size_of::<MapHead>()));
    let (head, after_head) = MapHead::ref_from_prefix(&head).map_err(too_short)?;
    let info = part("TILEINFO", &options.tileinfo)?.or((!after_head.is_empty()).then(|| after_head.to_vec()));
    let tiles = tiles(&info.ok_or_else(|| missing("TILEINFO", " (--tileinfo FILE)"))?, options)?;

    let headers = headers(head, &maps);
    let name = |header: Option<&LevelHeader>| {
        let name = header.and_then(|header| header.name.split(|&byte| byte == 0).next()).unwrap_or_default();
        String::from_utf8_lossy(name).trim().to_owned()
    };
    let (number, header) =
        headers[notes.choose(headers.iter().map(|&(number, header)| (number, name(header))).collect(), options)?];
    let place = format!("level {number} {}", quoted(&name(header)));
    let header =
        header.ok_or_else(|| Error::damaged(format_args!("level {number}"), "its header lies outside GAMEMAPS"))?;

    let [width, height] = header.size.map(|side| usize::from(side.get()));
    let stored = maps
        .get(header.plane_offsets[FOREGROUND].get() as usize..)
        .and_then(|rest| rest.get(..header.plane_lengths[FOREGROUND].get().into()));
    let plane = stored.ok_or("it lies outside GAMEMAPS".into()).and_then(expand::carmack);
    let plane = plane.and_then(|words| expand::rlew(&words, head.rlew_tag.get(), width * height));
    let plane = plane.map_err(|cause| Error::damaged(format_args!("{place}, foreground plane"), cause))?;

    let mut grid = Grid::new([0; 2], [width as i64, height as i64], 16, &place)?;
    for (index, &tile) in plane.iter().enumerate() {
        let (column, row) = (index % width, index / width);
        let Some(&faces) = tiles.get(usize::from(tile)) else {
            let cause = format!("tile number {tile} is out of range: TILEINFO has {}", tiles.len());
            return Err(Error::damaged(format_args!("{place}, column {column}, row {row}"), cause));
        };
        grid.add([column as i64, row as i64], Cell { number: tile.into(), faces, leans: false });
    }
    notes.collision.push("the foreground plane, by TILEINFO".into());
    grid.finish((0..).zip(tiles))
}

/// Each level's number, and its header unless that is out of bounds.
fn headers<'a>(head: &MapHead, maps: &'a [u8]) -> Vec<(usize, Option<&'a LevelHeader>)> {
    // An offset of 0 marks an absent level, but for level 0 of a file that has no signature there.
    let is_present = |&(number, offset): &(usize, u32)| match offset {
        0 => !maps.starts_with(SIGNATURE) && number == 0,
        _ => offset != u32::MAX,
    };
    let header = |offset: u32| Some(LevelHeader::ref_from_prefix(maps.get(offset as usize..)?).ok()?.0);
    head.offsets
        .iter()
        .map(|offset| offset.get())
        .enumerate()
        .filter(is_present)
        .map(|(number, offset)| (number, header(offset)))
        .collect()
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

/// The file of this name that lies beside `path` and has its extension, in any letter case.
fn beside(path: &Path, name: &str) -> Option<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let wanted = Path::new(name).with_extension(path.extension().unwrap_or_default());
    let found = folder.read_dir().ok()?.flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
    found.map(|entry| entry.path()).min()
}
