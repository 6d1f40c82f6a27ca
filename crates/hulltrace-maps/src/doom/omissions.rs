//! Warns of what a WAD does to collision, other than by its lines and things, that is not followed.

use super::lumps::Lumps;
use super::records::Records;
use super::{Game, Warnings, listed};
use crate::text;
use std::collections::BTreeSet;

/// The specials of sectors that move a door after a time, push a mover or make the floor slippery.
pub(super) fn note_sector_specials(records: &Records, game: Game, warnings: &mut Warnings) {
    let matters = |&special: &i32| match (records.hexen_specials, game) {
        (true, _) => matches!(special & 0xFF, 40..=51 | 74 | 78 | 79 | 84 | 118 | 201..=244),
        (false, Game::Heretic) => matches!(special & 0x3F, 4 | 10 | 14 | 15 | 20..=51),
        (false, Game::Strife) => matches!(special & 0x1F, 10 | 14 | 18),
        (false, _) => matches!(special & 0x1F, 10 | 14),
    };
    let specials = BTreeSet::from_iter(records.sectors.iter().map(|sector| sector.special).filter(matters));
    if !specials.is_empty() {
        let oddity = format!("these specials time a door, push or make ice, and are not run: {}", listed(&specials));
        warnings.note_as("sector specials", "sectors", oddity);
    }
}

/// The lumps of a WAD that give the game's own things other sizes, or replace them.
pub(super) fn note_patches(wad: &Lumps<'_>, warnings: &mut Warnings) {
    let changes_a_thing = |line: &str| {
        let key = line.split_once('=').map_or("", |(key, _)| key.trim());
        ["Width", "Height", "Bits", "ID #"].iter().any(|known| key.eq_ignore_ascii_case(known))
    };
    let replaces_a_thing = |line: &str| line.split_whitespace().any(|word| word.eq_ignore_ascii_case("replaces"));
    for name in ["DEHACKED", "DECORATE", "ZSCRIPT"] {
        let text = text::decode(wad.optional(name).unwrap_or_default());
        if text.lines().any(if name == "DEHACKED" { changes_a_thing } else { replaces_a_thing }) {
            warnings.note(name, "it may change which things are solid and their sizes; the game's own are used");
        }
    }
}
