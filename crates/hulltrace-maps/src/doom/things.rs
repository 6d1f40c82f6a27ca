//! Which of a map's things are solid, and their sizes.

use super::index::Index;
use super::polyobjects::is_hexen_game;
use super::records::{Records, Thing};
use super::{Warnings, listed};
use glam::DVec3;
use std::collections::BTreeSet;

pub(super) struct Solid {
    pub(super) feet: DVec3,
    pub(super) radius: f64,
    pub(super) height: f64,
}

enum Kind {
    /// Radius and height.
    Standing(u8, u8),
    Hanging(u8, u8),
    Passable,
    Unknown,
}

/// Doom gives most decorations a height of 16, since it never looks at it. These are as tall as they are drawn.
fn doom_kind(number: i32) -> Kind {
    let pillar = |height| Kind::Standing(16, height);
    match number {
        9 | 64..=66 | 84 | 3001 | 3004 => Kind::Standing(20, 56),
        58 | 3002 => Kind::Standing(30, 56),
        71 | 3005 => Kind::Standing(31, 56),
        69 | 3003 => Kind::Standing(24, 64),
        7 => Kind::Standing(128, 100),
        16 => Kind::Standing(40, 110),
        67 => Kind::Standing(48, 64),
        68 => Kind::Standing(64, 64),
        54 => Kind::Standing(32, 108),
        2035 => Kind::Standing(10, 42),
        88 => pillar(16),
        42 => pillar(26),
        70 => pillar(32),
        55..=57 => pillar(37),
        31 | 33 | 36 | 37 | 47 => pillar(40),
        29 => pillar(42),
        2028 => pillar(48),
        30 | 32 => pillar(52),
        41 => pillar(54),
        27 | 43 | 3006 => pillar(56),
        35 | 86 => pillar(60),
        25 | 26 | 28 => pillar(64),
        44..=46 => pillar(68),
        85 => pillar(80),
        48 => pillar(128),
        53 => Kind::Hanging(16, 52),
        75..=78 => Kind::Hanging(16, 64),
        49 | 52 => Kind::Hanging(16, 68),
        72 => Kind::Hanging(16, 72),
        50 | 51 => Kind::Hanging(16, 84),
        73 | 74 => Kind::Hanging(16, 88),
        // Pickups, corpses and the boss's spots.
        5 | 6 | 8 | 10 | 12 | 13 | 15 | 17..=24 | 34 | 38..=40 | 59..=63 | 79..=83 | 87 | 89 => Kind::Passable,
        2001..=2008 | 2010..=2015 | 2018 | 2019 | 2022..=2026 | 2045..=2049 => Kind::Passable,
        _ => Kind::Unknown,
    }
}

/// Starts, destinations, sounds, lights and the like, which no game makes solid.
fn is_marker(number: i32) -> bool {
    matches!(number, i32::MIN..=4 | 11 | 14 | 1400..=1411 | 1500..=1505 | 4001..=4004 | 5001 | 5002 | 9000..=9989 | 9991..=9999)
        || matches!(number, 14_001..=14_165 | 32_000)
}

pub(super) fn solids(records: &Records, index: &Index, warnings: &mut Warnings) -> Vec<Solid> {
    let is_hexen = is_hexen_game(records);
    let mut unknown = BTreeSet::new();
    let mut solids = Vec::new();
    for thing in records.things.iter().filter(|thing| thing.appears && !is_marker(thing.kind)) {
        let kind = match thing.kind {
            3000..=3002 if is_hexen => Kind::Passable,
            _ if is_hexen => Kind::Unknown,
            number => doom_kind(number),
        };
        let (radius, height, hangs) = match kind {
            Kind::Standing(radius, height) => (radius.into(), height.into(), false),
            Kind::Hanging(radius, height) => (radius.into(), f64::from(height), true),
            Kind::Passable => continue,
            Kind::Unknown => {
                unknown.insert(thing.kind);
                continue;
            }
        };
        let Some(sector) = index.sector_at(records, thing.at) else { continue };
        let surface = records.sectors[sector as usize].height_at(hangs.into(), thing.at);
        let z = if hangs { surface - thing.height - height } else { surface + thing.height };
        solids.push(Solid { feet: thing.at.extend(z), radius, height });
    }
    if !unknown.is_empty() {
        let oddity = format!("only Doom's types have known sizes, so these block nothing: {}", listed(&unknown));
        warnings.note_as("unknown things", "things", oddity);
    }
    solids
}

/// The players' starts, then those for deathmatch. Of several for one player the last is the real one.
pub(super) fn starts(records: &Records) -> impl Iterator<Item = &Thing> {
    let players = [1, 2, 3, 4, 4001, 4002, 4003, 4004].into_iter();
    let players = players.filter_map(|kind| records.things.iter().rfind(|thing| thing.kind == kind));
    players.chain(records.things.iter().filter(|thing| thing.kind == 11))
}
