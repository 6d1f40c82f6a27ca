//! The maps in an archive: a PK3 or any other ZIP file, or a Quake PAK.

mod members;
mod pak;

pub(crate) use members::recognises;

use crate::doom::Wad;
use crate::error::quoted;
use crate::{Error, LevelKind};
use members::Members;

/// The most maps in an archive.
const MAX_MAPS: usize = 1 << 16;

/// The most names of maps in a message.
const MAX_LISTED: usize = 100;

/// The maps in an archive. There is at least one, and all are of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub(crate) kind: LevelKind,
    maps: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// Safe to print.
    name: String,
    /// The path of its file, and that file's index in the archive.
    path: String,
    index: usize,
}

impl Contents {
    /// A WAD in a folder called `maps` is one map with its file's name, and so is a BSP anywhere. Any other WAD has
    /// the maps that its directory names. If there are Doom maps, BSPs are left out.
    pub(crate) fn of(archive: &[u8]) -> Result<Self, Error> {
        let mut members = Members::parse(archive)?;
        let mut sector_maps = Vec::new();
        let mut hull_maps = Vec::new();
        for (index, path) in members.paths.clone().into_iter().enumerate() {
            let mut parts = path.rsplit('/');
            let (stem, extension) = parts.next().and_then(|file| file.rsplit_once('.')).unwrap_or_default();
            let is_in_maps = parts.next().is_some_and(|folder| folder.eq_ignore_ascii_case("maps"));
            let entry = |name: String| Entry { name, path: path.clone(), index };
            match extension.to_ascii_lowercase().as_str() {
                // macOS keeps each file's attributes in another of this name.
                _ if stem.starts_with("._") => {}
                "bsp" => hull_maps.push(entry(stem.escape_debug().to_string())),
                "wad" if is_in_maps => sector_maps.push(entry(stem.to_ascii_uppercase().escape_debug().to_string())),
                "wad" => {
                    let bytes = members.unpack(index)?;
                    // Quake and GoldSrc keep textures in WADs of another kind.
                    if Wad::recognises(&bytes) {
                        let wad = Wad::parse(&bytes).map_err(|cause| Error::damaged(quoted(&path), cause))?;
                        sector_maps.extend(wad.map_names().take(MAX_MAPS + 1).map(|name| entry(name.into())));
                    }
                }
                _ => {}
            }
            if sector_maps.len() + hull_maps.len() > MAX_MAPS {
                return Err(Error::too_large("archive", format_args!("it has more maps than the limit of {MAX_MAPS}")));
            }
        }
        if !sector_maps.is_empty() {
            Ok(Self { kind: LevelKind::Sector, maps: sector_maps })
        } else if !hull_maps.is_empty() {
            Ok(Self { kind: LevelKind::Hull, maps: hull_maps })
        } else {
            Err(Error::Unsupported("the archive holds no BSP, and no WAD with a map".into()))
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.maps.iter().map(|map| map.name.as_str())
    }

    /// The name of the map that a name or a path chooses, and the bytes of its file. Of several, the last wins.
    pub(crate) fn unpack(&self, archive: &[u8], name: Option<&str>) -> Result<(&str, Vec<u8>), Error> {
        let known = || {
            let names = Vec::from_iter(self.names().take(MAX_LISTED));
            names.join(", ") + if self.maps.len() > MAX_LISTED { ", ..." } else { "" }
        };
        let is_named = |map: &Entry, name: &str| {
            let file = map.path.rsplit('/').next().unwrap_or_default();
            [&map.name, &map.path, file].iter().any(|own| own.eq_ignore_ascii_case(name.trim()))
        };
        let map = match name {
            None => {
                self.maps.last().filter(|last| self.names().all(|name| name == last.name)).ok_or_else(|| {
                    Error::Choice(format!("the archive holds several maps; choose one of {}", known()))
                })?
            }
            Some(name) => self.maps.iter().rfind(|map| is_named(map, name)).ok_or_else(|| {
                Error::Choice(format!("there is no map {}; the archive holds {}", quoted(name), known()))
            })?,
        };
        Ok((&map.name, Members::parse(archive)?.unpack(map.index)?))
    }
}
