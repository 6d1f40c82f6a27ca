//! The records of a UDMF map.

mod syntax;

use super::records::{Line, Records, SOLID_TEXTURE, Sector, Slope, Thing, Vertex, blocks, limit, presence};
use super::{Game, Warnings};
use crate::error::quoted;
use crate::{Error, text};
use glam::DVec2;
use hulltrace::sector::Class;
use hulltrace::sector::raw::{self, Special};
use syntax::{Block, Field, Item, Parser};

pub(super) fn read(lump: &[u8], warnings: &mut Warnings) -> Result<Records, Error> {
    let text = text::decode(lump);
    let mut records = Records { thing_args: true, ..Records::default() };
    let mut sides = Vec::new();
    let mut namespace = None;
    let mut parser = Parser::new(&text);
    let name = &mut [0; 32];
    while let Some(item) = parser.next()? {
        let block = match item {
            Item::Block(block) => block,
            Item::Global(field) => {
                if field.key(name) == "namespace" {
                    namespace = Some(field.text());
                }
                continue;
            }
        };
        match block.kind(name) {
            "vertex" => push(&mut records.vertices, vertex(&block)?, "vertices")?,
            "sidedef" => push(&mut sides, side(&block)?, "sides")?,
            "thing" => push(&mut records.things, thing(&block)?, "things")?,
            "linedef" => {
                let line = line(&block, records.lines.len(), warnings)?;
                push(&mut records.lines, line, "lines")?;
            }
            "sector" => {
                let sector = sector(&block, records.sectors.len(), warnings)?;
                push(&mut records.sectors, sector, "sectors")?;
            }
            _ => {}
        }
    }

    records.hexen_specials = match namespace.as_deref() {
        Some("doom" | "heretic" | "strife" | "zdoomtranslated") => false,
        Some("hexen" | "zdoom" | "vavoom" | "eternity" | "dsda") => true,
        other => {
            let oddity = format!("the namespace is {}; it is read as zdoom", other.map_or("missing".into(), quoted));
            warnings.note_as("namespace", "TEXTMAP", oddity);
            true
        }
    };
    records.named_game = match namespace.as_deref() {
        Some("doom") => Some(Game::Doom),
        Some("heretic") => Some(Game::Heretic),
        Some("hexen") => Some(Game::Hexen),
        Some("strife") => Some(Game::Strife),
        _ => None,
    };
    if !records.hexen_specials {
        for line in records.lines.iter_mut().filter(|line| line.args[0] == 0) {
            line.args[0] = line.ids.first().copied().unwrap_or(0);
        }
    }
    records.link(&sides, warnings)?;
    Ok(records)
}

fn push<T>(records: &mut Vec<T>, record: T, what: &str) -> Result<(), Error> {
    limit(records.len() + 1, "TEXTMAP", what).map(|()| records.push(record))
}

fn vertex(block: &Block<'_, '_>) -> Result<Vertex, Error> {
    block.require(&["x", "y"])?;
    let mut vertex = Vertex::default();
    for field in block.fields {
        match field.key(&mut [0; 32]) {
            "x" => vertex.at.x = field.coordinate()?,
            "y" => vertex.at.y = field.coordinate()?,
            "zfloor" => vertex.heights[0] = Some(field.coordinate()?),
            "zceiling" => vertex.heights[1] = Some(field.coordinate()?),
            _ => {}
        }
    }
    Ok(vertex)
}

fn side(block: &Block<'_, '_>) -> Result<u32, Error> {
    block.require(&["sector"])?;
    let field = block.fields.iter().rfind(|field| field.key(&mut [0; 32]) == "sector");
    Ok(field.map(Field::index).transpose()?.flatten().unwrap_or(u32::MAX))
}

fn thing(block: &Block<'_, '_>) -> Result<Thing, Error> {
    block.require(&["x", "y", "type"])?;
    let mut thing = Thing::default();

    for field in block.fields {
        match field.key(&mut [0; 32]) {
            "x" => thing.at.x = field.coordinate()?,
            "y" => thing.at.y = field.coordinate()?,
            "height" => thing.height = field.coordinate()?,
            "angle" => thing.angle = field.integer()?,
            "type" => thing.kind = field.integer()?,
            "id" => thing.id = field.integer()?,
            "arg0" => thing.args[0] = field.integer()?,
            "arg1" => thing.args[1] = field.integer()?,
            "arg2" => thing.args[2] = field.integer()?,
            "arg3" => thing.args[3] = field.integer()?,
            "arg4" => thing.args[4] = field.integer()?,
            "user_bottom" => thing.bounds[0] = Some(field.coordinate()?),
            "user_top" => thing.bounds[1] = Some(field.coordinate()?),
            key if presence_flag(key) != 0 && field.flag()? => thing.presence |= presence_flag(key),
            _ => {}
        }
    }
    Ok(Thing { keys: block.fields.iter().map(Field::as_key).collect(), ..thing })
}

fn presence_flag(key: &str) -> u8 {
    match key {
        "skill2" => presence::EASY,
        "skill3" => presence::MEDIUM,
        "skill4" => presence::HARD,
        "single" => presence::SINGLE,
        "coop" => presence::COOP,
        "dm" => presence::DEATHMATCH,
        _ => 0,
    }
}

/// The ids that an `id` or a `moreids` gives. 0 and -1 mean none.
fn add_ids(field: &Field<'_>, key: &str, ids: &mut Vec<i32>) -> Result<(), Error> {
    if key == "id" {
        ids.insert(0, field.integer()?);
    } else {
        ids.extend(field.text().split_whitespace().filter_map(syntax::number).map(|id| id as i32));
    }
    ids.retain(|id| !matches!(id, -1 | 0));
    Ok(())
}

fn line(block: &Block<'_, '_>, number: usize, warnings: &mut Warnings) -> Result<Line, Error> {
    block.require(&["v1", "v2"])?;
    let mut line = Line::default();
    let mut monsters_too = false;
    for field in block.fields {
        let mut buffer = [0; 32];
        match field.key(&mut buffer) {
            "v1" => line.vertices[0] = field.required_index()?,
            "v2" => line.vertices[1] = field.required_index()?,
            "sidefront" => line.sectors[0] = field.index()?,
            "sideback" => line.sectors[1] = field.index()?,
            "special" => line.special = field.integer()?,
            key @ ("arg0" | "arg1" | "arg2" | "arg3" | "arg4") => {
                // Some editors put a script's name here.
                line.args[usize::from(key.as_bytes()[3] - b'0')] = field
                    .integer()
                    .or_else(|error| if matches!(line.special, 80..=85 | 226) { Ok(0) } else { Err(error) })?;
            }
            key @ ("id" | "moreids") => add_ids(field, key, &mut line.ids)?,
            "locknumber" => line.lock = field.integer()?.max(0) as u32,
            "monsteractivate" => monsters_too = field.flag()?,
            "midtex3d" if field.flag()? => warnings.note(format_args!("line {number}"), SOLID_TEXTURE),
            key => {
                let flags = blocking_flag(key);
                let triggers = trigger_flag(key);
                if flags | triggers != 0 && field.flag()? {
                    line.flags |= flags;
                    line.triggers |= triggers;
                }
            }
        }
    }
    if monsters_too {
        line.triggers |= (line.triggers >> Special::PLAYER & 7) << Special::MONSTER;
    }
    Ok(line)
}

fn blocking_flag(key: &str) -> u32 {
    match key {
        "blocking" => blocks::WALKERS,
        "blockmonsters" => blocks::MONSTERS,
        "blockeverything" => blocks::EVERYTHING,
        "blockplayers" => Class::Player.bit(),
        "blocklandmonsters" => Class::Monster.bit(),
        "blockfloaters" => Class::Floater.bit(),
        "blockprojectiles" => Class::Missile.bit(),
        "blockhitscan" => Class::Hitscan.bit(),
        "blocksight" => Class::Sight.bit(),
        "blockuse" => raw::Line::BLOCKS_USE,
        "jumpover" => raw::Line::RAILING,
        _ => 0,
    }
}

fn trigger_flag(key: &str) -> u32 {
    match key {
        "playercross" => Special::CROSS << Special::PLAYER,
        "playerpush" => Special::BUMP << Special::PLAYER,
        "playeruse" => Special::USE << Special::PLAYER,
        "playeruseback" => Special::USE << Special::PLAYER | Special::USABLE_BEHIND,
        "monstercross" => Special::CROSS << Special::MONSTER,
        "monsterpush" => Special::BUMP << Special::MONSTER,
        "monsteruse" => Special::USE << Special::MONSTER,
        "missilecross" => Special::CROSS << Special::MISSILE,
        "anycross" => Special::CROSS << Special::PLAYER | Special::CROSS << Special::MONSTER,
        "impact" => Special::BUMP << Special::MISSILE | Special::BUMP << Special::SHOT,
        "passuse" => Special::PASSES_USE,
        "repeatspecial" => Special::REPEATS,
        "firstsideonly" => Special::FRONT_ONLY,
        _ => 0,
    }
}

fn sector(block: &Block<'_, '_>, number: usize, warnings: &mut Warnings) -> Result<Sector, Error> {
    let mut sector = Sector::default();
    let mut planes = [[None; 4]; 2];
    for field in block.fields {
        let mut buffer = [0; 32];
        match field.key(&mut buffer) {
            "heightfloor" => sector.heights[0] = field.coordinate()?,
            "heightceiling" => sector.heights[1] = field.coordinate()?,
            "special" => sector.special = field.integer()?,
            "texturefloor" => sector.floor_texture = field.text().to_ascii_uppercase(),
            "portalfloor" | "portalceiling" if field.integer()? != 0 => {
                warnings.note(format_args!("sector {number}"), "it has a portal, which is not supported");
            }
            key @ ("id" | "moreids") => add_ids(field, key, &mut sector.tags)?,
            key => {
                if let Some((part @ ("floor" | "ceiling"), letter @ ("a" | "b" | "c" | "d"))) = key.split_once("plane_")
                {
                    planes[usize::from(part != "floor")][usize::from(letter.as_bytes()[0] - b'a')] =
                        Some(field.number()?);
                }
            }
        }
    }
    for (slope, plane) in sector.slopes.iter_mut().zip(planes) {
        match plane {
            [None, None, None, None] => {}
            [Some(a), Some(b), Some(c), Some(d)] => {
                *slope = Some(Slope { gradient: DVec2::new(a, b) / -c, base: d / -c })
            }
            _ => {
                warnings.note(format_args!("sector {number}"), "a plane lacks one of its four numbers, and is ignored")
            }
        }
    }
    Ok(sector)
}
