//! 3D floors.

use super::Game;
use super::records::{Line, Records, Tags, limit};
use crate::Error;
use hulltrace::sector::Class;
use hulltrace::sector::raw::{Slab, Word};
use rustc_hash::FxHashSet;

/// The special that makes a 3D floor, and the one that fills a Vavoom 3D floor with a liquid.
const SET_3D_FLOOR: i32 = 160;
const SET_CONTENTS: i32 = 161;

/// For each sector, the 3D floors in it that stop something.
pub(super) fn find(records: &Records, game: Game, tags: &Tags) -> Result<Vec<Vec<Slab>>, Error> {
    let is_liquid = |line: &&Line| line.special == SET_CONTENTS && line.args[0] != 0;
    let liquids = FxHashSet::from_iter(records.lines.iter().filter(is_liquid).filter_map(|line| line.sectors[0]));
    let mut slabs = vec![Vec::new(); records.sectors.len()];
    let mut count = 0;
    for line in &records.lines {
        let Some(control) = line.sectors[0] else { continue };
        let flags = match (records.hexen_specials, line.special) {
            (true, SET_3D_FLOOR) => zdoom_flags(line.args[1], line.args[2], liquids.contains(&control)),
            (false, number) if game != Game::Strife => legacy_flags(number),
            _ => None,
        };
        let Some(flags) = flags else { continue };
        let slab = Slab { control: Word::new(control), flags: Word::new(flags) };
        let targets = tags.sectors(line.args[0]);
        count += targets.len();
        limit(count, "map", "3D floors")?;
        targets.iter().for_each(|&sector| slabs[sector as usize].push(slab));
    }
    for own in &mut slabs {
        own.sort_by_key(|slab| slab.control.get());
        own.dedup_by_key(|slab| slab.control.get());
    }
    Ok(slabs)
}

/// The flags of a slab from its special's type and options, unless it stops nothing.
fn zdoom_flags(kind: i32, options: i32, is_liquid: bool) -> Option<u32> {
    let thin = if options & 8 == 0 { 0 } else { Slab::THIN };
    let is_flooded = options & 128 != 0;
    let inverted = |bit: i32, class: Class| if kind & bit == 0 { 0 } else { class.bit() };
    let inverted = inverted(16, Class::Sight) | inverted(32, Class::Hitscan);
    let stopped = match (kind & !8, kind & 3) {
        // Vavoom's lie between the control sector's ceiling below and its floor above.
        (0, _) => return (!is_liquid).then_some(0),
        (_, 1) => return Some(Slab::UPRIGHT | thin | inverted),
        // Type 4 only mends a fault in drawing.
        (4, _) => 0,
        _ if is_flooded => 0,
        (_, 0) => Slab::EXCEPTIONS ^ inverted,
        _ => inverted,
    };
    (stopped != 0).then_some(Slab::UPRIGHT | Slab::PASSABLE | thin | stopped)
}

/// The flags of the solid slab that a special of Legacy or EDGE makes in Doom's format.
fn legacy_flags(special: i32) -> Option<u32> {
    match special {
        281 | 289 | 300 | 306 | 400..=402 => Some(Slab::UPRIGHT),
        413..=417 => Some(Slab::UPRIGHT | Slab::THIN),
        _ => None,
    }
}
