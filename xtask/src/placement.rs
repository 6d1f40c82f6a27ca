//! Chooses what runs from the GBA's fast memory, IWRAM.
//!
//! ARM code runs several times as fast there as from the cartridge, and only some of it fits. Each function has a
//! section of its own, so a profile of a run from the cartridge says which sections save the most for their size.

use crate::firmware;
use crate::profile::Profile;
use crate::program::{Program, Section};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// The IWRAM that a kit's placement, and so `measure`, leaves to a game and its stack, in bytes.
pub const LEFT_TO_A_GAME: u64 = 10 * 1024;

/// The stack that a program keeps beyond what it was seen to use, in bytes.
const STACK_MARGIN: u64 = 256;

/// The sections of `object` that took cycles in `profiles`, each with its weight there.
pub(crate) fn candidates(object: &Program, profiles: &[Profile]) -> Result<Vec<(Section, f64)>> {
    let sections = object.sections_by_function()?;
    let mut weights = BTreeMap::new();
    for (symbol, weight) in profiles.iter().flat_map(Profile::weights).filter(|&(_, weight)| weight > 0.0) {
        if let Some(section) = sections.get(symbol).filter(|section| section.name.starts_with(".text.")) {
            *weights.entry(section.clone()).or_default() += weight;
        }
    }
    Ok(weights.into_iter().collect())
}

/// The best sections that fit in `room` bytes. `link` returns the bytes that a choice really takes, which include
/// the linker's veneers for calls back to the cartridge.
pub(crate) fn fit(
    candidates: &[(Section, f64)],
    room: u64,
    mut link: impl FnMut(&[Section]) -> Result<u64>,
) -> Result<Vec<Section>> {
    let mut budget = room;
    loop {
        let chosen = choose(candidates, budget);
        let taken = link(&chosen)?;
        if taken <= room {
            return Ok(chosen);
        }
        ensure!(budget > 0, "IWRAM is full even with no function in it");
        budget = budget.saturating_sub(taken - room);
    }
}

/// The sections with the most weight in all that fit in `budget` bytes: a knapsack, solved word by word.
pub(crate) fn choose(candidates: &[(Section, f64)], budget: u64) -> Vec<Section> {
    let words = |bytes: u64| bytes.div_ceil(4) as usize;
    let capacity = (budget / 4) as usize;
    let mut best = vec![0.0; capacity + 1];
    // For each candidate and each room, whether the best choice among the candidates so far takes it.
    let mut is_taken = vec![vec![false; capacity + 1]; candidates.len()];
    for ((section, weight), is_taken) in candidates.iter().zip(&mut is_taken) {
        let size = words(section.size);
        for room in (size..=capacity).rev() {
            if best[room - size] + weight > best[room] {
                best[room] = best[room - size] + weight;
                is_taken[room] = true;
            }
        }
    }
    let mut room = capacity;
    let mut chosen = Vec::new();
    for ((section, _), is_taken) in candidates.iter().zip(&is_taken).rev() {
        if is_taken[room] {
            room -= words(section.size);
            chosen.push(section.clone());
        }
    }
    chosen.reverse();
    chosen
}

/// Finishes the link of one of our GBA programs, with the `hot` sections in IWRAM.
pub(crate) fn link_firmware(object: &Program, hot: &[Section]) -> Result<Program> {
    firmware::link(object, "gba/link.x", hot.iter().map(|section| &*section.name))
}

/// Links one of our GBA programs with its busiest functions in IWRAM. `train` runs it from the cartridge. The stack
/// gets `spare` bytes, or more if it needs more.
pub(crate) fn place_firmware(
    object: &Program,
    spare: u64,
    train: impl FnOnce(&Program) -> Result<Profile>,
) -> Result<Program> {
    let stack_room =
        |program: &Program| anyhow::Ok(program.address_of("__stack_top")? - program.address_of("__stack_floor")?);
    let in_rom = link_firmware(object, &[])?;
    let profile = train(&in_rom)?;
    let free = stack_room(&in_rom)?;
    let used = in_rom.address_of("__stack_top")?.saturating_sub(profile.lowest_stack());
    let room = free.saturating_sub(spare.max(used + STACK_MARGIN));
    let hot = fit(&candidates(object, &[profile])?, room, |hot| Ok(free - stack_room(&link_firmware(object, hot)?)?))?;
    link_firmware(object, &hot)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(room: u64, veneers: u64) -> String {
        let candidate = |(name, size, weight): (&str, u64, u8)| (Section { name: name.into(), size }, weight.into());
        let candidates = [("a", 60, 70), ("b", 48, 50), ("c", 52, 50), ("d", 400, 90)].map(candidate);
        let link = |hot: &[Section]| Ok(hot.iter().map(|section| section.size + veneers).sum());
        fit(&candidates, room, link).unwrap().into_iter().map(|section| section.name).collect()
    }

    #[test]
    fn the_choice_has_the_most_weight_that_fits() {
        assert_eq!(chosen(100, 0), "bc");
        assert_eq!(chosen(1000, 0), "abcd");
        assert_eq!(chosen(40, 0), "");
    }

    #[test]
    fn veneers_count_against_the_room() {
        assert_eq!(chosen(100, 8), "a");
    }
}
