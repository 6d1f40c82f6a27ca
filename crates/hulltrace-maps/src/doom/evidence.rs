//! Tells which game a map is for. Only UDMF can say so outright.

use super::Game;
use super::lumps::Entry;
use super::records::Records;
use super::things;
use std::collections::BTreeSet;

/// Hexen's anchor of a polyobject, a number that no other game uses.
const HEXEN_ANCHOR: i32 = 3000;

/// The game of a map with this name, in a WAD with this directory. The first kind of evidence that there is decides:
/// the namespace, the WAD's other lumps, the types of the things, and the names of the floors' textures.
pub(super) fn game(name: &str, directory: &[Entry], records: &Records) -> Game {
    let is_in_episode = matches!(name.as_bytes(), [b'E', b'0'..=b'9', b'M', b'0'..=b'9', ..]);
    let is_possible = |game: &Game| match game {
        Game::Doom | Game::Heretic => true,
        Game::Hexen => records.hexen_specials,
        Game::Strife => !is_in_episode,
    };
    let types = BTreeSet::from_iter(records.things.iter().map(|thing| thing.kind));
    let by_anchor = || (records.hexen_specials && types.contains(&HEXEN_ANCHOR)).then_some(Game::Hexen);
    let by_lump =
        |entry: &Entry| game_of_lump(&entry.shown(), is_in_episode, records.hexen_specials).filter(is_possible);
    if let Some(game) = records.named_game.or_else(by_anchor).or_else(|| directory.iter().find_map(by_lump)) {
        return game;
    }

    let floors =
        |game| records.sectors.iter().filter(|sector| game_of_flat(&sector.floor_texture) == Some(game)).count();
    let unknown = |game| types.iter().filter(|&&kind| !things::is_known(game, kind)).count();
    // Patches for Doom number their new things from 150, as Strife numbers its own.
    let is_plausible = |game: &Game| *game != Game::Strife || floors(Game::Strife) >= floors(Game::Doom);
    let games = [Game::Doom, Game::Heretic, Game::Hexen, Game::Strife].into_iter().filter(is_possible);
    // Many maps for Doom borrow a few of another game's textures, so only a majority counts.
    let is_foreign = |game| 2 * floors(game) <= records.sectors.len();
    games.filter(is_plausible).min_by_key(|&game| (unknown(game), is_foreign(game))).unwrap_or(Game::Doom)
}

fn game_of_lump(name: &str, is_in_episode: bool, hexen_specials: bool) -> Option<Game> {
    match name {
        "DEHACKED" | "D_RUNNIN" | "D_E1M1" | "M_DOOM" => Some(Game::Doom),
        "HEHACKED" | "MUS_TITL" => Some(Game::Heretic),
        _ if is_in_episode && fits(name, "MUS_E#M#") => Some(Game::Heretic),
        "WINNOWR" | "CLUS1MSG" => Some(Game::Hexen),
        "SEHACKED" | "ENDSTRF" | "VELLOGO" => Some(Game::Strife),
        // Strife's conversations. Some editors keep the source of Hexen's scripts under such names.
        _ if !hexen_specials && fits(name, "SCRIPT##") => Some(Game::Strife),
        _ => None,
    }
}

fn game_of_flat(name: &str) -> Option<Game> {
    let fits_any = |patterns: &[&str]| patterns.iter().any(|pattern| fits(name, pattern));
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    if fits_any(&["FLOOR#_#", "CEIL#_#", "FLAT#", "FLAT##", "FLAT#_#", "F_SKY1"])
        || starts_with_any(&["NUKAGE", "FWATER", "RROCK", "SLIME", "MFLR8", "TLITE6", "GRASS", "GATE", "STEP"])
    {
        Some(Game::Doom)
    } else if fits_any(&["FLOOR##", "FLAT5##"]) || starts_with_any(&["FLT", "FLATHUH"]) {
        Some(Game::Heretic)
    } else if fits_any(&["F_###", "X_###", "F_SKY"]) {
        Some(Game::Hexen)
    } else {
        name.starts_with("F_").then_some(Game::Strife)
    }
}

/// Whether a name is a pattern with a digit for each `#`.
fn fits(name: &str, pattern: &str) -> bool {
    let is_alike = |(own, wanted): (u8, u8)| if wanted == b'#' { own.is_ascii_digit() } else { own == wanted };
    name.len() == pattern.len() && name.bytes().zip(pattern.bytes()).all(is_alike)
}
