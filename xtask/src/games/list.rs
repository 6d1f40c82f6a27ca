//! The games, and their levels.

use super::{Game, Language};
use crate::folders;
use crate::sdk::Kind;
use anyhow::Result;
use hulltrace::Fixed;
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::Bsp;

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

pub(super) const GAMES: &[Game] = &[
    // A player who runs about a hull level.
    HULL,
    HULL_E1M2,
    Game { name: "hull-e1m2-no-index", bake: || e1m2(0), ..HULL_E1M2 },
];

/// LibreQuake's `lq_e1m2`, with so many bytes of index.
fn e1m2(budget: usize) -> Result<Vec<u8>> {
    let bsp = Bsp::open(folders::corpus()?.join("bsp/maps/lq_e1m2.bsp"))?;
    Ok(Baker::default().with_budget(budget).bake::<Fixed>(&bsp)?)
}
