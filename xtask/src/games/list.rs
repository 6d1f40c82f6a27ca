//! The games, and their levels.

use super::{Game, Language};
use crate::folders;
use crate::sdk::{self, Kind};
use anyhow::{Context, Result};
use hulltrace::Fixed;
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::doom::Wad;
use hulltrace_maps::{SectorMap, TileMap, tiles::Options};
use std::path::PathBuf;
use std::{env, fs};

const HULL: Game = Game {
    name: "hull",
    source: "hull",
    variant: 0,
    kind: Kind::Hull,
    map: "course",
    needs_corpus: false,
    languages: Language::BOTH,
    bake: || Kind::Hull.level(),
};

const HULL_E1M2: Game =
    Game { name: "hull-e1m2", map: "lq_e1m2", needs_corpus: true, bake: || e1m2(1_000_000), ..HULL };

const PLATFORMER: Game = Game {
    name: "platformer",
    source: "platformer",
    variant: 0,
    kind: Kind::Tile,
    map: "terraces",
    needs_corpus: false,
    languages: Language::BOTH,
    bake: sdk::terraces,
};

const PLATFORMER_AGB: Game = Game { name: "platformer-agb", map: "1-1", needs_corpus: true, bake: agb, ..PLATFORMER };

const PLATFORMER_SLOPES: Game =
    Game { name: "platformer-slopes", map: "meadow", bake: || Kind::Tile.level(), ..PLATFORMER };

const TILE_SEARCH: Game = Game { name: "tile-search", source: "tile-search", languages: &[Language::C], ..PLATFORMER };

const DOOM: Game = Game {
    name: "doom",
    source: "doom",
    variant: 0,
    kind: Kind::Sector,
    map: "yard",
    needs_corpus: false,
    languages: Language::BOTH,
    bake: || Kind::Sector.level(),
};

const DOOM_MAP12: Game =
    Game { name: "doom-map12", map: "MAP12", needs_corpus: true, bake: || freedoom("freedoom2.wad", "MAP12"), ..DOOM };

const OPEN: Game = Game { name: "open-hull", source: "open", languages: &[Language::C], ..HULL };

pub(super) const GAMES: &[Game] = &[
    // A player who runs about a hull level.
    HULL,
    HULL_E1M2,
    Game { name: "hull-e1m2-no-index", bake: || e1m2(0), ..HULL_E1M2 },
    Game { name: "hull-e1m2-no-index-cached", variant: 1, bake: || e1m2(0), ..HULL_E1M2 },
    // A platformer with enemies, bullets, pickups and a moving platform, and the same with a plain collider.
    PLATFORMER,
    Game { name: "platformer-plain", source: "platformer-plain", languages: &[Language::C], ..PLATFORMER },
    PLATFORMER_AGB,
    Game { name: "platformer-agb-plain", source: "platformer-plain", languages: &[Language::C], ..PLATFORMER_AGB },
    PLATFORMER_SLOPES,
    Game { name: "platformer-keen4", variant: 1, ..PLATFORMER_SLOPES },
    // Random steps and traces, for the worst of each.
    TILE_SEARCH,
    Game { name: "tile-search-slopes", map: "meadow", bake: || Kind::Tile.level(), ..TILE_SEARCH },
    Game { name: "tile-search-keen4", variant: 1, map: "meadow", bake: || Kind::Tile.level(), ..TILE_SEARCH },
    // A player and ten monsters in a Doom level with its doors.
    DOOM,
    Game { name: "doom-e1m1", map: "E1M1", needs_corpus: true, bake: || freedoom("freedoom1.wad", "E1M1"), ..DOOM },
    DOOM_MAP12,
    // Movers of every size and shots, all over a Doom level, for the worst of each.
    Game { name: "doom-search", variant: 1, languages: &[Language::C], ..DOOM },
    Game { name: "doom-search-map12", variant: 1, languages: &[Language::C], ..DOOM_MAP12 },
    // A level of each kind, opened with its checks and without.
    OPEN,
    Game { name: "open-e1m2", map: "lq_e1m2", needs_corpus: true, bake: || e1m2(1_000_000), ..OPEN },
    Game { name: "open-sector", variant: 1, kind: Kind::Sector, map: "yard", bake: || Kind::Sector.level(), ..OPEN },
    Game { name: "open-tile", variant: 2, kind: Kind::Tile, map: "meadow", bake: || Kind::Tile.level(), ..OPEN },
];

/// The first level of agb's wizard game.
fn agb() -> Result<Vec<u8>> {
    Ok(TileMap::open(folders::corpus().join("tiles/maps/agb-wizard/1-1.tmx"), &Options::default())?.bake())
}

/// LibreQuake's `lq_e1m2`, with so many bytes of index.
fn e1m2(budget: usize) -> Result<Vec<u8>> {
    let bsp = Bsp::open(folders::corpus().join("bsp/maps/lq_e1m2.bsp"))?;
    Ok(Baker::default().with_budget(budget).bake::<Fixed>(&bsp)?)
}

/// A map of Freedoom, from where Debian puts it or from `DOOMWADDIR`.
fn freedoom(file: &str, map: &str) -> Result<Vec<u8>> {
    let path = env::var_os("DOOMWADDIR").map_or("/usr/share/games/doom".into(), PathBuf::from).join(file);
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}: install Freedoom", path.display()))?;
    Ok(SectorMap::<Fixed>::new(&Wad::parse(&bytes)?.map(Some(map))?)?.bake())
}
