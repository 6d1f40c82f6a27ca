//! A WAD's directory, and the maps in it.

use super::lumps::{Entry, Lumps, MAP_LUMPS};
use super::{Format, Map, Options, Warnings, binary, evidence, nodes, omissions, udmf};
use crate::Error;
use crate::error::quoted;
use zerocopy::FromBytes;
use zerocopy::little_endian::U32;

/// The most names of maps in a message.
const MAX_LISTED: usize = 100;

const DOOM_64: &str = "it is a map of Doom 64 or of Doom for the PlayStation, whose records differ from Doom's";

/// An IWAD or a PWAD whose directory is sound.
#[derive(Debug)]
pub struct Wad<'a> {
    bytes: &'a [u8],
    directory: &'a [Entry],
    /// Each map's name and its marker's place in the directory.
    maps: Vec<(String, usize)>,
}

impl<'a> Wad<'a> {
    /// Reads the directory of a WAD in memory.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        if !Self::recognises(bytes) {
            return Err(Error::Unsupported("it does not start with IWAD or PWAD".into()));
        }
        let ([_, count, offset], _) = <[U32; 3]>::read_from_prefix(bytes).map_err(|_| {
            Error::damaged("header", format_args!("it is truncated: the file has {} bytes", bytes.len()))
        })?;
        let directory = bytes.get(offset.get() as usize..).unwrap_or_default();
        let (directory, _) = <[Entry]>::ref_from_prefix_with_elems(directory, count.get() as usize).map_err(|_| {
            let cause =
                format!("it is truncated: {count} lumps from byte {offset} pass the file's end at {}", bytes.len());
            Error::damaged("directory", cause)
        })?;
        let is_marker = |pair: &[Entry]| {
            !pair[0].is_map_lump() && (pair[1].is("TEXTMAP") || pair[1].is("THINGS") || pair[1].is("LINEDEFS"))
        };
        let markers = directory.windows(2).enumerate().filter(|(_, pair)| is_marker(pair));
        Ok(Self { bytes, directory, maps: markers.map(|(at, pair)| (pair[0].shown(), at)).collect() })
    }

    pub(crate) fn recognises(start: &[u8]) -> bool {
        start.starts_with(b"IWAD") || start.starts_with(b"PWAD")
    }

    /// The names of the WAD's maps, in order.
    pub fn map_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.maps.iter().map(|(name, _)| name.as_str())
    }

    /// Reads the map with this name, in any letter case; of several, the last, as the engines do. The name may be
    /// left out if the file has only one.
    pub fn map(&self, name: Option<&str>) -> Result<Map, Error> {
        self.map_with(name, &Options::default())
    }

    /// Reads the map that [`Wad::map`] would, for a game or a mode of your choice.
    pub fn map_with(&self, name: Option<&str>, options: &Options) -> Result<Map, Error> {
        let (name, marker) = self.choose(name)?;
        self.map_at(*marker, name, options)
    }

    /// Reads the map that an archive lists by this name. If the name is the file's, the marker may say anything.
    pub(crate) fn map_of_file(&self, name: &str, options: &Options) -> Result<Map, Error> {
        let (_, marker) = self.choose(Some(name)).or_else(|_| self.choose(self.map_names().next()))?;
        self.map_at(*marker, name, options)
    }

    fn map_at(&self, marker: usize, name: &str, options: &Options) -> Result<Map, Error> {
        self.read(name, marker, options).map_err(|error| match error {
            Error::Damaged { place, cause } => Error::damaged(format_args!("{name}: {place}"), cause),
            Error::TooLarge { place, cause } => Error::too_large(format_args!("{name}: {place}"), cause),
            other => other,
        })
    }

    fn choose(&self, name: Option<&str>) -> Result<&(String, usize), Error> {
        let Some(last) = self.maps.last() else {
            // Doom 64's own WAD keeps each map as a WAD within it.
            let first = self.all_lumps().optional("MAP01").unwrap_or_default();
            let cause = if Wad::parse(first).is_ok() { DOOM_64 } else { "the WAD holds no Doom, Hexen or UDMF map" };
            return Err(Error::Unsupported(cause.into()));
        };
        let known = || {
            let names: Vec<_> = self.map_names().take(MAX_LISTED).collect();
            names.join(", ") + if self.maps.len() > MAX_LISTED { ", ..." } else { "" }
        };
        match name {
            None if self.map_names().all(|name| name == last.0) => Ok(last),
            None => Err(Error::Choice(format!("the WAD holds several maps; choose one of {}", known()))),
            Some(name) => {
                self.maps.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
                    Error::Choice(format!("there is no map {}; the WAD holds {}", quoted(name), known()))
                })
            }
        }
    }

    fn all_lumps(&self) -> Lumps<'a> {
        Lumps { bytes: self.bytes, entries: self.directory }
    }

    fn read(&self, name: &str, marker: usize, options: &Options) -> Result<Map, Error> {
        let mut warnings = Warnings::default();
        let after = &self.directory[marker + 1..];
        let is_text = after[0].is("TEXTMAP");
        let count = if is_text {
            let end = after.iter().skip(1).position(|entry| entry.is("ENDMAP") || entry.is("TEXTMAP"));
            1 + end
                .filter(|&end| after[end + 1].is("ENDMAP"))
                .ok_or(Error::damaged("TEXTMAP", "no ENDMAP follows it"))?
        } else {
            after.iter().take(MAP_LUMPS.len()).take_while(|entry| entry.is_map_lump()).count()
        };
        if !is_text
            && after.get(count).is_some_and(|entry| ["LEAFS", "LIGHTS", "MACROS"].iter().any(|name| entry.is(name)))
        {
            return Err(Error::Unsupported(format!("{name}: {DOOM_64}")));
        }
        let lumps = Lumps { bytes: self.bytes, entries: &after[..count] };
        lumps.note_overlaps(&mut warnings);

        let (format, mut records) = match lumps.entry("BEHAVIOR") {
            _ if is_text => (Format::Udmf, udmf::read(lumps.required("TEXTMAP")?, &mut warnings)?),
            Some(_) => (Format::Hexen, binary::read(&lumps, true, &mut warnings)?),
            None => (Format::Doom, binary::read(&lumps, false, &mut warnings)?),
        };
        let game = options.game.unwrap_or_else(|| evidence::game(name, self.directory, &records));
        if format == Format::Doom {
            binary::apply_flags(&mut records, game, &mut warnings);
        }
        omissions::note_patches(&self.all_lumps(), &mut warnings);
        let nodes = nodes::read(&lumps, &records, &mut warnings).unwrap_or_else(|error| {
            warnings.note_as("nodes", "the nodes are ignored", error);
            None
        });
        Map::new(name.into(), format, game, options.mode, records, nodes, warnings)
    }
}
