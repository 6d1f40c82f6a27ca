//! Turns each line's special into the actions that the core runs.

mod doom;
mod hexen;
mod meaning;
mod neighbours;

use super::index::Index;
use super::polyobjects::Polyobject;
use super::records::{Line, Records, Tags, Thing};
use super::{Warnings, listed, slopes};
use crate::Error;
use hulltrace::sector::raw::{self, MAX_ACTIONS, MAX_WAIT, Word};
use meaning::{Effect, Meaning};
use neighbours::Neighbours;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The longest chain of polyobjects that mirror one another.
const MAX_MIRRORS: usize = 64;

#[derive(Default)]
pub(super) struct Specials {
    /// Each line's index among the records, if it has a special.
    pub(super) of_line: Vec<Option<u32>>,
    pub(super) records: Vec<raw::Special>,
    /// Each action but for its values, and those.
    pub(super) actions: Vec<(raw::Action, [f64; 4])>,
}

pub(super) fn translate(
    records: &Records,
    index: &Index,
    tags: &Tags,
    polyobjects: &[Polyobject],
    warnings: &mut Warnings,
) -> Result<Specials, Error> {
    let translator = Translator::new(records, index, tags, polyobjects);
    let mut specials = Specials::default();
    let mut runs = FxHashMap::default();
    let (mut not_run, mut not_supported) = (BTreeSet::new(), BTreeSet::new());
    for line in &records.lines {
        let meaning = match line.special {
            0 => None,
            _ if slopes::alignment(line, records.hexen_specials) != [0; 2] => None,
            _ if records.hexen_specials => hexen::meaning(line),
            _ => Some(doom::meaning(line)),
        };
        specials.of_line.push(meaning.as_ref().map(|_| specials.records.len() as u32));
        let Some(meaning) = meaning else { continue };
        match meaning.effect {
            Effect::NotRun => _ = not_run.insert(line.special),
            Effect::NotSupported => _ = not_supported.insert(line.special),
            _ => {}
        }
        // Lines that do the same share their actions.
        let behind = line.sectors[1].filter(|_| meaning.tag.is_none());
        let actions = *runs.entry((line.special, line.args, behind)).or_insert_with(|| {
            let first = specials.actions.len();
            translator.add_actions(line, &meaning, &mut specials.actions);
            [first, specials.actions.len() - first].map(|number| Word::new(number as u32))
        });
        if specials.actions.len() > MAX_ACTIONS {
            return Err(Error::too_large(
                "specials",
                format_args!("they move more than the limit of {MAX_ACTIONS} bodies"),
            ));
        }
        let number = Word::from_signed(line.special);
        let args = line.args.map(Word::from_signed);
        let (flags, lock) = (Word::new(meaning.triggers), Word::new(meaning.lock));
        specials.records.push(raw::Special { number, args, flags, lock, actions });
    }
    for (numbers, oddity) in [
        (not_run, "these may move geometry, and are reported but not run"),
        (not_supported, "these make portals or 3D floors that are not supported"),
    ] {
        if !numbers.is_empty() {
            warnings.note_as(oddity, "specials", format_args!("{oddity}: {}", listed(&numbers)));
        }
    }
    Ok(specials)
}

struct Translator<'a> {
    records: &'a Records,
    tags: &'a Tags,
    polyobjects: &'a [Polyobject],
    neighbours: Vec<Neighbours>,
    /// The first destination for each id and tag, with its sector.
    destinations: FxHashMap<(i32, i32), (&'a Thing, u32)>,
}

impl<'a> Translator<'a> {
    fn new(records: &'a Records, index: &Index, tags: &'a Tags, polyobjects: &'a [Polyobject]) -> Self {
        let mut destinations = FxHashMap::default();
        // A map spot serves if there is no proper destination.
        for kinds in [&[14, 9043, 9044][..], &[9001]] {
            for thing in records.things.iter().filter(|thing| kinds.contains(&thing.kind)) {
                let Some(sector) = index.sector_at(records, thing.at) else { continue };
                for &tag in records.sectors[sector as usize].tags.iter().take(16).chain(&[0]) {
                    destinations.entry((thing.id, tag)).or_insert((thing, sector));
                    destinations.entry((0, tag)).or_insert((thing, sector));
                }
            }
        }
        destinations.remove(&(0, 0));
        Self { records, tags, polyobjects, neighbours: Neighbours::of_all(records), destinations }
    }

    fn add_actions(&self, line: &Line, meaning: &Meaning, actions: &mut Vec<(raw::Action, [f64; 4])>) {
        let mut add = |kind, course, target, wait: i32, values| {
            let [kind, course, target, wait] =
                [kind, course, target, (wait.max(0) as u32).min(MAX_WAIT)].map(Word::new);
            actions.push((raw::Action { kind, course, target, wait, ..Default::default() }, values));
        };
        match meaning.effect {
            Effect::Nothing | Effect::NotRun | Effect::NotSupported => {}
            Effect::Plane { kind, course, to, back, speed, wait } => {
                for &sector in meaning.tag.map_or(line.sectors[1].as_slice(), |tag| self.tags.sectors(tag)) {
                    let own = self.records.sectors[sector as usize].heights;
                    let [to, back] = [to, back].map(|goal| self.neighbours[sector as usize].height(goal, own));
                    add(kind, course, sector, wait, [to, back, speed.max(0.0), 0.0]);
                }
            }
            Effect::Polyobject { mut number, course, angle, mut to, speed, wait } => {
                let kind = if angle.is_some() { raw::Action::SLIDE } else { raw::Action::TURN };
                let mut moved = Vec::new();
                while let Ok(index) = self.polyobjects.binary_search_by_key(&number, |own| own.number)
                    && !moved.contains(&index)
                    && moved.len() < MAX_MIRRORS
                {
                    add(kind, course, index as u32, wait, [to, 0.0, speed.max(0.0), angle.unwrap_or(0.0) % 360.0]);
                    moved.push(index);
                    number = self.polyobjects[index].mirror;
                    to = -to;
                    if number == 0 {
                        break;
                    }
                }
            }
            Effect::Teleport { id, tag } => {
                if let Some(&(thing, sector)) = self.destinations.get(&(id, tag)) {
                    let height = if matches!(thing.kind, 9043 | 9044) { thing.height } else { 0.0 };
                    let values = [thing.at.x, thing.at.y, height, f64::from(thing.angle % 360)];
                    add(raw::Action::TELEPORT, raw::Action::ONE_WAY, sector, 0, values);
                }
            }
        }
    }
}
