//! The records of Doom's and Hexen's formats.

use super::Warnings;
use super::lumps::Lumps;
use super::records::{Line, Records, SOLID_TEXTURE, Sector, Thing, Vertex, blocks};
use crate::Error;
use glam::DVec2;
use hulltrace::sector::Class;
use hulltrace::sector::raw::{self, Special};
use zerocopy::little_endian::{I16, U16};
use zerocopy::{FromBytes, Immutable};

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct DoomLine {
    vertices: [U16; 2],
    flags: U16,
    special: U16,
    tag: I16,
    sides: [U16; 2],
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct HexenLine {
    vertices: [U16; 2],
    flags: U16,
    special: u8,
    args: [u8; 5],
    sides: [U16; 2],
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct DoomThing {
    at: [I16; 2],
    angle: I16,
    kind: I16,
    flags: U16,
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct HexenThing {
    id: I16,
    at: [I16; 2],
    height: I16,
    angle: I16,
    kind: I16,
    flags: U16,
    _special: u8,
    args: [u8; 5],
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct Side {
    _textures: [u8; 28],
    sector: U16,
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct SectorRecord {
    heights: [I16; 2],
    _looks: [u8; 20],
    tag: I16,
}

/// A thing's flags.
const HARD_SKILL: u16 = 0x4;
const DOOM_MULTIPLAYER_ONLY: u16 = 0x10;
const HEXEN_SINGLE_PLAYER: u16 = 0x100;

pub(super) fn read(lumps: &Lumps<'_>, is_hexen: bool, warnings: &mut Warnings) -> Result<Records, Error> {
    for name in ["LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"] {
        lumps.required(name)?;
    }
    let vertex = |&at: &[I16; 2]| Vertex { at: point(at), ..Vertex::default() };
    let sector = |record: &SectorRecord| Sector {
        heights: record.heights.map(|height| height.get().into()),
        tags: Vec::from_iter(Some(record.tag.get().into()).filter(|&tag| tag != 0)),
        ..Sector::default()
    };
    let mut records = Records {
        vertices: lumps.records("VERTEXES", warnings)?.iter().map(vertex).collect(),
        sectors: lumps.records("SECTORS", warnings)?.iter().map(sector).collect(),
        hexen_specials: is_hexen,
        ..Records::default()
    };
    if is_hexen {
        let lines = lumps.records("LINEDEFS", warnings)?.iter().enumerate();
        records.lines = lines.map(|(number, line)| hexen_line(number, line, warnings)).collect();
        records.things = lumps.records("THINGS", warnings)?.iter().map(hexen_thing).collect();
    } else {
        records.lines = lumps.records("LINEDEFS", warnings)?.iter().map(doom_line).collect();
        records.things = lumps.records("THINGS", warnings)?.iter().map(doom_thing).collect();
    }
    let sides: Vec<_> =
        lumps.records::<Side>("SIDEDEFS", warnings)?.iter().map(|side| side.sector.get().into()).collect();
    records.link(&sides, warnings)?;
    Ok(records)
}

pub(super) fn point([x, y]: [I16; 2]) -> DVec2 {
    DVec2::new(x.get().into(), y.get().into())
}

fn line(vertices: [U16; 2], sides: [U16; 2], flags: u16) -> Line {
    Line {
        vertices: vertices.map(|vertex| vertex.get().into()),
        sectors: sides.map(|side| (side != U16::MAX_VALUE).then(|| side.get().into())),
        flags: when(flags & 0x1, blocks::WALKERS) | when(flags & 0x2, blocks::MONSTERS),
        ..Line::default()
    }
}

fn when(flag: u16, bits: u32) -> u32 {
    if flag == 0 { 0 } else { bits }
}

fn doom_line(record: &DoomLine) -> Line {
    let special = record.special.get().into();
    let args = [record.tag.get().into(), 0, 0, 0, 0];
    Line { special, args, ..line(record.vertices, record.sides, record.flags.get()) }
}

fn hexen_line(number: usize, record: &HexenLine, warnings: &mut Warnings) -> Line {
    let flags = record.flags.get();
    let args = record.args.map(i32::from);
    let mut line = Line { special: record.special.into(), args, ..line(record.vertices, record.sides, flags) };
    line.flags |= when(flags & 0x4000, Class::Player.bit()) | when(flags & 0x8000, blocks::EVERYTHING);

    let (player, monster) = match flags >> 10 & 7 {
        0 => (Special::CROSS << Special::PLAYER, Special::CROSS << Special::MONSTER),
        1 | 6 => (Special::USE << Special::PLAYER, Special::USE << Special::MONSTER),
        2 => (Special::CROSS << Special::MONSTER, 0),
        3 => (Special::BUMP << Special::MISSILE | Special::BUMP << Special::SHOT, 0),
        4 => (Special::BUMP << Special::PLAYER, Special::BUMP << Special::MONSTER),
        5 => (Special::CROSS << Special::MISSILE, 0),
        _ => ((Special::CROSS | Special::BUMP) << Special::MISSILE | Special::BUMP << Special::SHOT, 0),
    };
    line.triggers = player | when(flags & 0x2000, monster) | when(flags & 0x200, Special::REPEATS);

    // The format has no field for a line's id, so these specials carry it.
    let id = match line.special {
        1 => args[3],
        5 => args[4],
        121 => {
            let more = u16::from(record.args[1]);
            line.flags |= when(more & 2, raw::Line::RAILING) | when(more & 4, Class::Floater.bit());
            if more & 32 != 0 {
                warnings.note(format_args!("line {number}"), SOLID_TEXTURE);
            }
            args[0] + 256 * args[4]
        }
        160 if args[1] & 8 != 0 => {
            line.args[1] &= !8;
            args[4]
        }
        160 => {
            line.args[0] += 256 * args[4];
            0
        }
        181 => args[2],
        208 | 215 => args[0],
        _ => 0,
    };
    line.ids.extend((id != 0).then_some(id));
    line
}

fn doom_thing(record: &DoomThing) -> Thing {
    Thing {
        at: point(record.at),
        angle: record.angle.get().into(),
        kind: record.kind.get().into(),
        appears: record.flags.get() & (HARD_SKILL | DOOM_MULTIPLAYER_ONLY) == HARD_SKILL,
        ..Thing::default()
    }
}

fn hexen_thing(record: &HexenThing) -> Thing {
    Thing {
        at: point(record.at),
        height: record.height.get().into(),
        angle: record.angle.get().into(),
        kind: record.kind.get().into(),
        id: record.id.get().into(),
        arg0: record.args[0].into(),
        appears: !record.flags.get() & (HARD_SKILL | HEXEN_SINGLE_PLAYER) == 0,
        ..Thing::default()
    }
}
