//! The records of Doom's and Hexen's formats.

use super::lumps::Lumps;
use super::records::{Line, Records, SOLID_TEXTURE, Sector, Thing, Vertex, blocks, presence};
use super::{Game, Warnings};
use crate::{Error, text};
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
    special: u8,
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
    floor_texture: [u8; 8],
    _ceiling_texture_and_light: [u8; 10],
    special: U16,
    tag: I16,
}

/// The flags of a line in Doom's format that ports add: Boom's, Eternity's, and MBF21's two.
const PASS_USE: u16 = 0x200;
const SOLID_MIDDLE: u16 = 0x400;
const BLOCK_LAND_MONSTERS: u16 = 0x1000;
const BLOCK_PLAYERS: u16 = 0x2000;
/// Some old editors set every flag that Doom does not use. With this one set, those that ports add are ignored.
const LINE_RESERVED: u16 = 0x800;

/// Strife's own flags of a line.
const STRIFE_RAILING: u16 = 0x200;
const STRIFE_BLOCK_FLOATERS: u16 = 0x400;

/// The flags of a thing in Doom's format. Boom adds the second and the third, which Strife uses for other ends.
const NOT_SINGLE: u16 = 0x10;
const NOT_DEATHMATCH: u16 = 0x20;
const NOT_COOP: u16 = 0x40;
/// With this flag of a thing set, those that Boom adds are ignored.
const THING_RESERVED: u16 = 0x100;

/// The flags of a thing, in either format, that name its skills.
const SKILLS: u16 = 0x7;

pub(super) fn read(lumps: &Lumps<'_>, is_hexen: bool, warnings: &mut Warnings) -> Result<Records, Error> {
    for name in ["LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"] {
        lumps.required(name)?;
    }
    let vertex = |&at: &[I16; 2]| Vertex { at: point(at), ..Vertex::default() };
    let sector = |record: &SectorRecord| Sector {
        heights: record.heights.map(|height| height.get().into()),
        tags: Vec::from_iter(Some(record.tag.get().into()).filter(|&tag| tag != 0)),
        special: record.special.get().into(),
        floor_texture: text::decode(record.floor_texture.split(|&byte| byte == 0).next().unwrap_or_default())
            .to_ascii_uppercase(),
        ..Sector::default()
    };
    let mut records = Records {
        vertices: lumps.records("VERTEXES", warnings)?.iter().map(vertex).collect(),
        sectors: lumps.records("SECTORS", warnings)?.iter().map(sector).collect(),
        hexen_specials: is_hexen,
        thing_args: is_hexen,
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

/// Gives the flags of a map in Doom's format the meanings that they have in its game.
pub(super) fn apply_flags(records: &mut Records, game: Game, warnings: &mut Warnings) {
    for (number, line) in records.lines.iter_mut().enumerate() {
        let flags = line.stored_flags;
        if game == Game::Strife {
            line.flags |= when(flags & STRIFE_RAILING, raw::Line::RAILING);
            line.flags |= when(flags & STRIFE_BLOCK_FLOATERS, Class::Floater.bit());
        } else if flags & LINE_RESERVED == 0 {
            line.flags |= when(flags & BLOCK_LAND_MONSTERS, Class::Monster.bit());
            line.flags |= when(flags & BLOCK_PLAYERS, Class::Player.bit());
            line.triggers |= when(flags & PASS_USE, Special::PASSES_USE);
            if flags & SOLID_MIDDLE != 0 && line.sectors[1].is_some() {
                warnings.note(format_args!("line {number}"), SOLID_TEXTURE);
            }
        }
    }
    for thing in &mut records.things {
        let has_booms = game != Game::Strife && thing.stored_flags & THING_RESERVED == 0;
        let flags = if has_booms { thing.stored_flags } else { thing.stored_flags & (SKILLS | NOT_SINGLE) };
        let unless = |flag: u16, bit: u8| if flags & flag == 0 { bit } else { 0 };
        thing.presence = (flags & SKILLS) as u8
            | unless(NOT_SINGLE, presence::SINGLE)
            | unless(NOT_COOP, presence::COOP)
            | unless(NOT_DEATHMATCH, presence::DEATHMATCH);
    }
}

pub(super) fn point([x, y]: [I16; 2]) -> DVec2 {
    DVec2::new(x.get().into(), y.get().into())
}

fn line(vertices: [U16; 2], sides: [U16; 2], flags: u16) -> Line {
    Line {
        vertices: vertices.map(|vertex| vertex.get().into()),
        sectors: sides.map(|side| (side != U16::MAX_VALUE).then(|| side.get().into())),
        flags: when(flags & 0x1, blocks::WALKERS) | when(flags & 0x2, blocks::MONSTERS),
        stored_flags: flags,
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
        1 => (Special::USE << Special::PLAYER, Special::USE << Special::MONSTER),
        6 => (Special::USE << Special::PLAYER | Special::PASSES_USE, Special::USE << Special::MONSTER),
        2 => (Special::CROSS << Special::MONSTER, 0),
        3 => (Special::BUMP << Special::MISSILE | Special::BUMP << Special::SHOT, 0),
        4 => (Special::BUMP << Special::PLAYER, Special::BUMP << Special::MONSTER),
        5 => (Special::CROSS << Special::MISSILE, 0),
        _ => ((Special::CROSS | Special::BUMP) << Special::MISSILE | Special::BUMP << Special::SHOT, 0),
    };
    line.triggers = player | when(flags & 0x2000, monster) | when(flags & 0x200, Special::REPEATS);

    // Two specials carry the flags for which the format has no room.
    let more = match line.special {
        121 => u16::from(record.args[1]),
        208 => u16::from(record.args[3]),
        _ => 0,
    };
    line.flags |= when(more & 2, raw::Line::RAILING) | when(more & 4, Class::Floater.bit());
    line.triggers |= when(more & 128, Special::FRONT_ONLY);
    if more & 32 != 0 {
        warnings.note(format_args!("line {number}"), SOLID_TEXTURE);
    }

    // The format has no field for a line's id, so these specials carry it.
    let id = match line.special {
        1 => args[3],
        5 => args[4],
        121 => args[0] + 256 * args[4],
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
        stored_flags: record.flags.get(),
        keys: keys([("flags", record.flags.get())]),
        ..Thing::default()
    }
}

fn keys(numbers: impl IntoIterator<Item = (&'static str, u16)>) -> Vec<(Box<str>, Box<str>)> {
    numbers.into_iter().map(|(name, number)| (name.into(), number.to_string().into())).collect()
}

fn hexen_thing(record: &HexenThing) -> Thing {
    let flags = record.flags.get();
    let given = |flag: u16, bit: u8| if flags & flag == 0 { 0 } else { bit };
    let args = ["arg0", "arg1", "arg2", "arg3", "arg4"].into_iter().zip(record.args.map(u16::from));
    Thing {
        at: point(record.at),
        height: record.height.get().into(),
        angle: record.angle.get().into(),
        kind: record.kind.get().into(),
        id: record.id.get().into(),
        args: record.args.map(i32::from),
        stored_flags: flags,
        presence: (flags & SKILLS) as u8
            | given(0x100, presence::SINGLE)
            | given(0x200, presence::COOP)
            | given(0x400, presence::DEATHMATCH),
        keys: keys([("flags", flags), ("special", record.special.into())].into_iter().chain(args)),
        ..Thing::default()
    }
}
