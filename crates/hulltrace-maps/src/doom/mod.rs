//! Reads the maps of Doom, Heretic, Hexen and Strife from WAD files, in the two binary formats and UDMF.
//!
//! A [`Wad`] lists the maps in a file, a [`Map`] is one of them, read and indexed, and a
//! [`SectorMap`](crate::SectorMap) holds that in the numbers of one backend.

mod binary;
pub(crate) mod convert;
mod evidence;
mod index;
mod lumps;
mod nodes;
pub(crate) mod objects;
mod omissions;
mod options;
mod polyobjects;
mod records;
mod self_reference;
mod slabs;
mod slopes;
mod specials;
pub(crate) mod starts;
mod things;
mod udmf;
mod wad;
mod warnings;

pub use nodes::{Child, Node, Nodes, Subsector};
pub use options::{Game, Options};
pub use wad::Wad;

use crate::{Error, Mode, Warning};
use records::Records;
use std::fmt;
use warnings::{Warnings, listed};

/// How a map is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Doom's binary records, which Boom shares.
    Doom,
    /// Hexen's binary records, which ZDoom shares.
    Hexen,
    /// The text of the Universal Doom Map Format.
    Udmf,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Doom => "Doom",
            Self::Hexen => "Hexen",
            Self::Udmf => "UDMF",
        })
    }
}

/// One map of a WAD: checked, indexed, and with its slopes, 3D floors, polyobjects and specials worked out.
pub struct Map {
    name: String,
    format: Format,
    game: Game,
    /// The mode whose things exist.
    mode: Mode,
    records: Records,
    nodes: Option<Nodes>,
    index: index::Index,
    /// The 3D floors in each sector.
    slabs: Vec<Vec<hulltrace::sector::raw::Slab>>,
    polyobjects: Vec<polyobjects::Polyobject>,
    specials: specials::Specials,
    solids: Vec<things::Solid>,
    warnings: Vec<Warning>,
}

impl Map {
    fn new(
        name: String,
        format: Format,
        game: Game,
        mode: Mode,
        mut records: Records,
        nodes: Option<Nodes>,
        mut warnings: Warnings,
    ) -> Result<Self, Error> {
        let polyobjects = polyobjects::extract(&mut records, game, &mut warnings);
        self_reference::resolve(&mut records, &mut warnings)?;
        let index = index::build(&records, &mut warnings)?;
        let tags = records::Tags::new(&records);
        slopes::apply(&mut records, &index, &tags, &mut warnings)?;
        let slabs = slabs::find(&records, game, &tags)?;
        let destinations = specials::Destinations::new(&records, mode, &index, &mut warnings);
        let specials = specials::translate(&records, game, &tags, &polyobjects, &destinations, &mut warnings)?;
        let solids = things::solids(&records, game, mode, &index, &mut warnings);
        omissions::note_sector_specials(&records, game, &mut warnings);
        let warnings = warnings.finish(&name);
        Ok(Self { name, format, game, mode, records, nodes, index, slabs, polyobjects, specials, solids, warnings })
    }

    /// The map's name in the WAD, such as `MAP01`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How the map is stored.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The game whose things, flags and specials the map was read with.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The number of vertices, not counting those that extended nodes add.
    pub fn vertex_count(&self) -> usize {
        self.records.vertices.len()
    }

    /// The number of things of every type, solid or not.
    pub fn thing_count(&self) -> usize {
        self.records.things.len()
    }

    /// The node tree that the map came with, if it has a sound one. Collision never uses it.
    pub fn nodes(&self) -> Option<&Nodes> {
        self.nodes.as_ref()
    }

    /// The leaves of [`Map::nodes`], in order, with their shapes worked out. There are none without nodes.
    pub fn subsectors(&self) -> Vec<Subsector> {
        self.nodes.as_ref().map(|nodes| nodes.subsectors(&self.records)).unwrap_or_default()
    }

    /// What is odd about the map, and what in it is solid but not supported.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("name", &self.name).field("format", &self.format).finish_non_exhaustive()
    }
}
