//! A map's records, in one form for all three formats.

use super::{Game, Warnings};
use crate::{Error, Mode};
use glam::DVec2;
use hulltrace::Fixed;
use hulltrace::sector::Class;
use hulltrace::sector::raw;
use rustc_hash::FxHashMap;

/// The most records of one kind in a map.
pub(super) const MAX_RECORDS: usize = 1 << 21;

/// No coordinate or height is further than this from the origin.
pub(super) const MAX_COORDINATE: f64 = 65_000.0;

/// A shorter line is left out. The guards of its neighbours close the gap.
const SHORTEST: f64 = 1.0 / 64.0;

#[derive(Default)]
pub(super) struct Records {
    pub(super) vertices: Vec<Vertex>,
    pub(super) lines: Vec<Line>,
    pub(super) sectors: Vec<Sector>,
    pub(super) things: Vec<Thing>,
    /// Whether specials have Hexen's numbers and arguments, and not Doom's.
    pub(super) hexen_specials: bool,
    /// Whether things have arguments and heights, as in every format but Doom's.
    pub(super) thing_args: bool,
    /// The game that the map itself names.
    pub(super) named_game: Option<Game>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub(super) at: DVec2,
    /// Of the floor and the ceiling.
    pub(super) heights: [Option<f64>; 2],
}

#[derive(Clone, Default)]
pub(super) struct Line {
    pub(super) vertices: [u32; 2],
    /// Front and back: side numbers as read, and sector numbers after [`Records::link`].
    pub(super) sectors: [Option<u32>; 2],
    /// The sectors that really lie in front and behind, if the map names one self-referencing sector for both.
    pub(super) surroundings: Option<[u32; 2]>,
    /// As in [`raw::Line::flags`].
    pub(super) flags: u32,
    /// The flags of a binary record.
    pub(super) stored_flags: u16,
    pub(super) special: i32,
    pub(super) args: [i32; 5],
    /// As in [`raw::Special::flags`]. Doom's specials imply theirs.
    pub(super) triggers: u32,
    pub(super) lock: u32,
    pub(super) ids: Vec<i32>,
}

#[derive(Clone, Default)]
pub(super) struct Sector {
    /// Of the floor and the ceiling.
    pub(super) heights: [f64; 2],
    pub(super) slopes: [Option<Slope>; 2],
    pub(super) tags: Vec<i32>,
    pub(super) special: i32,
    /// In upper case. Stairs follow it.
    pub(super) floor_texture: String,
}

/// The plane `z = gradient · (x, y) + base`.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub(super) gradient: DVec2,
    pub(super) base: f64,
}

#[derive(Clone, Default)]
pub(super) struct Thing {
    pub(super) at: DVec2,
    pub(super) height: f64,
    pub(super) angle: i32,
    pub(super) kind: i32,
    pub(super) id: i32,
    pub(super) args: [i32; 5],
    /// The flags of a binary record.
    pub(super) stored_flags: u16,
    /// The skills and the kinds of game that it is in, as the bits of [`presence`].
    pub(super) presence: u8,
    /// For a polyobject's start spot: its bottom and top.
    pub(super) bounds: [Option<f64>; 2],
    /// Its other fields, by name, for the game.
    pub(super) keys: Vec<(Box<str>, Box<str>)>,
}

/// The bits of a line's flags that each blocking flag sets.
pub(super) mod blocks {
    use super::{Class, raw};

    pub(in crate::doom) const MONSTERS: u32 = Class::Monster.bit() | Class::Floater.bit();
    pub(in crate::doom) const WALKERS: u32 = Class::Player.bit() | MONSTERS;
    pub(in crate::doom) const EVERYTHING: u32 =
        WALKERS | Class::Missile.bit() | Class::Hitscan.bit() | Class::Sight.bit() | raw::Line::BLOCKS_USE;
}

/// The bits of [`Thing::presence`]. The skills have the bits that the binary formats give them.
pub(super) mod presence {
    pub(in crate::doom) const EASY: u8 = 1;
    pub(in crate::doom) const MEDIUM: u8 = 1 << 1;
    pub(in crate::doom) const HARD: u8 = 1 << 2;
    pub(in crate::doom) const SINGLE: u8 = 1 << 3;
    pub(in crate::doom) const COOP: u8 = 1 << 4;
    pub(in crate::doom) const DEATHMATCH: u8 = 1 << 5;
}

pub(super) const SOLID_TEXTURE: &str = "its middle texture is solid, which needs the texture's size; it blocks nothing";

impl Line {
    pub(super) fn is_loose(&self) -> bool {
        self.flags & raw::Line::LOOSE != 0
    }

    /// The sectors that a mover finds in front of it and behind it.
    pub(super) fn spaces(&self) -> [Option<u32>; 2] {
        self.surroundings.map_or(self.sectors, |sectors| sectors.map(Some))
    }
}

impl Thing {
    pub(super) fn appears(&self, mode: Mode) -> bool {
        let needed = match mode {
            Mode::Deathmatch => presence::HARD | presence::DEATHMATCH,
            Mode::Coop => presence::HARD | presence::COOP,
            Mode::Easy => presence::EASY | presence::SINGLE,
            Mode::Medium => presence::MEDIUM | presence::SINGLE,
            Mode::Hard => presence::HARD | presence::SINGLE,
        };
        self.presence & needed == needed
    }
}

impl Sector {
    pub(super) fn height_at(&self, part: usize, point: DVec2) -> f64 {
        self.slopes[part].map_or(self.heights[part], |slope| slope.gradient.dot(point) + slope.base)
    }
}

impl Records {
    pub(super) fn ends(&self, line: &Line) -> [DVec2; 2] {
        line.vertices.map(|vertex| self.vertices[vertex as usize].at)
    }

    /// For each vertex, the first that is in the same place.
    pub(super) fn merged_vertices(&self) -> Vec<u32> {
        let mut places = FxHashMap::with_capacity_and_hasher(self.vertices.len(), Default::default());
        self.vertices.iter().zip(0..).map(|(vertex, number)| *places.entry(key(vertex.at)).or_insert(number)).collect()
    }

    /// Checks each line's indices, and puts the sector of each side in the side's place.
    pub(super) fn link(&mut self, sides: &[u32], warnings: &mut Warnings) -> Result<(), Error> {
        if self.lines.is_empty() || self.sectors.is_empty() {
            return Err(Error::damaged(
                "map",
                if self.lines.is_empty() { "it has no lines" } else { "it has no sectors" },
            ));
        }
        for (number, line) in self.lines.iter_mut().enumerate() {
            let place = format_args!("line {number}");
            let [a, b] = line.vertices.map(|vertex| self.vertices.get(vertex as usize).ok_or(vertex));
            let (a, b) = a.and_then(|a| Ok((a.at, b?.at))).map_err(|vertex| {
                Error::damaged(place, format_args!("it names vertex {vertex}, but there are {}", self.vertices.len()))
            })?;
            if line.sectors[0].is_none() {
                warnings.note(place, "it has no front side");
            }
            for slot in &mut line.sectors {
                let Some(side) = slot.take() else { continue };
                match sides.get(side as usize) {
                    Some(&sector) if (sector as usize) < self.sectors.len() => *slot = Some(sector),
                    Some(sector) => {
                        let count = self.sectors.len();
                        let oddity =
                            format_args!("side {side} names sector {sector}, but there are {count}; it is a wall");
                        warnings.note_as("bad sector", place, oddity);
                    }
                    None => {
                        let oddity = format_args!("it names side {side}, but there are {}; it is a wall", sides.len());
                        warnings.note_as("bad side", place, oddity);
                    }
                }
            }
            if a.distance(b) < SHORTEST {
                warnings.note(place, "it has zero length, and is left out");
                line.flags |= raw::Line::LOOSE;
            }
        }
        Ok(())
    }
}

/// Refuses more records of one kind than the limit.
pub(super) fn limit(count: usize, place: &str, what: &str) -> Result<(), Error> {
    if count > MAX_RECORDS {
        return Err(Error::too_large(place, format_args!("it has more {what} than the limit of {MAX_RECORDS}")));
    }
    Ok(())
}

/// A point as a key. Maps often have several vertices in one place.
pub(super) fn key(point: DVec2) -> [u64; 2] {
    // Whole numbers differ only in their high bits, which the hash does not spread downwards.
    [point.x, point.y].map(|coordinate| (coordinate + 0.0).to_bits().swap_bytes())
}

/// The sectors that have each tag, in order.
pub(super) struct Tags(FxHashMap<i32, Vec<u32>>);

impl Tags {
    pub(super) fn new(records: &Records) -> Self {
        let mut tags = FxHashMap::<_, Vec<_>>::default();
        for (number, sector) in (0..).zip(&records.sectors) {
            for &tag in &sector.tags {
                let tagged = tags.entry(tag).or_default();
                if tagged.last() != Some(&number) {
                    tagged.push(number);
                }
            }
        }
        Self(tags)
    }

    /// No sector has tag 0.
    pub(super) fn sectors(&self, tag: i32) -> &[u32] {
        self.0.get(&tag).map_or(&[], Vec::as_slice)
    }
}

/// The cosine and sine of whole degrees, to 30 bits and the same on every machine.
pub(super) fn cos_sin(degrees: i32) -> [f64; 2] {
    let turn = hulltrace::sector::Pose::new([Fixed::ZERO; 2], Fixed::from_num(degrees % 360)).record().turn;
    turn.map(|part| raw::number::<hulltrace::FixedUnit>(part).into())
}
