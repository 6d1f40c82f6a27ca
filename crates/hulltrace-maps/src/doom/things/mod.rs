//! Which of a map's things are solid, and where players start.

mod sizes;

use super::index::Index;
use super::records::{Records, Thing};
use super::{Game, Warnings, listed};
use crate::Mode;
use glam::DVec3;
use sizes::Kind;
use std::collections::BTreeSet;

/// ZDoom's two bridges whose first arguments, unless they are 0, give their radius and height.
const INVISIBLE_BRIDGE: i32 = 9990;
const CUSTOM_BRIDGE: i32 = 9991;

pub(super) struct Solid {
    /// The number of its thing.
    pub(super) thing: usize,
    pub(super) feet: DVec3,
    pub(super) radius: f64,
    pub(super) height: f64,
}

fn kind(game: Game, number: i32) -> Option<Kind> {
    let own = match game {
        Game::Doom => sizes::doom(number),
        Game::Heretic => sizes::heretic(number),
        Game::Hexen => sizes::hexen(number),
        Game::Strife => sizes::strife(number),
    };
    own.or_else(|| sizes::shared(number))
}

pub(super) fn is_known(game: Game, number: i32) -> bool {
    kind(game, number).is_some()
}

pub(super) fn solids(records: &Records, game: Game, mode: Mode, index: &Index, warnings: &mut Warnings) -> Vec<Solid> {
    let mut unknown = BTreeSet::new();
    let mut solids = Vec::new();
    for (number, thing) in records.things.iter().enumerate().filter(|(_, thing)| thing.appears(mode)) {
        let (size, hangs) = match kind(game, thing.kind) {
            Some(Kind::Standing(radius, height)) => ([radius, height], false),
            Some(Kind::Hanging(radius, height)) => ([radius, height], true),
            Some(Kind::Passable) => continue,
            None => {
                unknown.insert(thing.kind);
                continue;
            }
        };
        let [radius, height] = resized(thing, size).map(f64::from);
        let Some(sector) = index.sector_at(records, thing.at) else { continue };
        let surface = records.sectors[sector as usize].height_at(hangs.into(), thing.at);
        let z = if hangs { surface - thing.height - height } else { surface + thing.height };
        solids.push(Solid { thing: number, feet: thing.at.extend(z), radius, height });
    }
    if !unknown.is_empty() {
        let oddity = format!(
            "the map is read as one for {game}, which lacks some types; these block nothing: {}",
            listed(&unknown)
        );
        warnings.note_as("unknown things", "things", oddity);
    }
    solids
}

/// A thing's radius and height, given those that are usual for its type.
fn resized(thing: &Thing, usual: [u8; 2]) -> [i32; 2] {
    let usual = match thing.kind {
        // With balls that circle it, it is Hexen's bridge.
        CUSTOM_BRIDGE if thing.args[2] != 0 => [32, 2],
        CUSTOM_BRIDGE | INVISIBLE_BRIDGE => usual,
        _ => return usual.map(i32::from),
    };
    [0, 1].map(|arg| if thing.args[arg] > 0 { thing.args[arg] } else { usual[arg].into() })
}

/// The players' starts, then those for deathmatch. Of several for one player the last is the real one; but a start
/// with an argument is for entering from another map, and is taken only if there is no other.
pub(super) fn starts(records: &Records, game: Game) -> impl Iterator<Item = &Thing> {
    let fifth = match game {
        Game::Doom | Game::Heretic => 4001,
        Game::Hexen => 9100,
        Game::Strife => 5,
    };
    let start = |kind| records.things.iter().filter(|thing| thing.kind == kind).max_by_key(|thing| thing.args[0] == 0);
    let players = (1..=4).chain(fifth..fifth + 4).filter_map(start);
    players.chain(records.things.iter().filter(|thing| thing.kind == 11))
}
