//! Turns each line's special into the actions that the core runs.

mod actions;
mod chains;
mod destinations;
mod doom;
mod heretic;
mod hexen;
mod meaning;
mod neighbours;
mod strife;

pub(super) use destinations::Destinations;

use super::polyobjects::Polyobject;
use super::records::{Line, Records, Tags};
use super::{Game, Warnings, listed, slopes};
use crate::Error;
use actions::Writer;
use hulltrace::sector::raw::{self, Word};
use meaning::{Effect, Meaning, Motion};
use neighbours::Goal;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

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
    game: Game,
    tags: &Tags,
    polyobjects: &[Polyobject],
    destinations: &Destinations<'_>,
    warnings: &mut Warnings,
) -> Result<Specials, Error> {
    let mut specials = Specials::default();
    let mut meanings = Vec::new();
    for line in &records.lines {
        let meaning = meaning(line, records.hexen_specials, game);
        specials.of_line.push(meaning.as_ref().map(|_| meanings.len() as u32));
        meanings.extend(meaning.map(|meaning| (line, meaning)));
    }

    let mut writer = Writer::new(records, tags, polyobjects, destinations);
    let mut runs = FxHashMap::default();
    // Lines that do the same share their actions.
    let mut actions_of = |line: &Line, meaning: &Meaning, goes_further: bool| {
        let heeds_front = matches!(meaning.effect, Effect::Elevator(Motion { to: Goal::FloorOfSwitch, .. }));
        let sides = [line.sectors[0].filter(|_| heeds_front), line.sectors[1].filter(|_| meaning.tag.is_none())];
        let key = (line.special, line.args, sides, goes_further);
        if let Some(&run) = runs.get(&key) {
            return Ok(run);
        }
        writer.write(line, meaning, goes_further).inspect(|&run| _ = runs.insert(key, run))
    };
    // A saved state names its running actions by number, so those of release 0.1 come first and keep theirs.
    let was_always_run = if records.hexen_specials { hexen::was_always_run } else { doom::was_always_run };
    for (line, meaning) in meanings.iter().filter(|(line, _)| was_always_run(line.special)) {
        actions_of(line, meaning, false)?;
    }
    for (line, meaning) in &meanings {
        let repeats = meaning.triggers & raw::Special::REPEATS != 0;
        specials.records.push(raw::Special {
            number: Word::from_signed(line.special),
            args: line.args.map(Word::from_signed),
            flags: Word::new(meaning.triggers | line.triggers & raw::Special::PASSES_USE),
            lock: Word::new(meaning.lock),
            actions: actions_of(line, meaning, repeats && meaning.effect.goes_further())?,
        });
    }
    specials.actions = writer.finish(warnings);
    warn(&meanings, destinations, warnings);
    Ok(specials)
}

/// `None` if the line has no special, or one that only defines something when the map is loaded.
fn meaning(line: &Line, hexen_specials: bool, game: Game) -> Option<Meaning> {
    let tag = line.args[0];
    match (line.special, game) {
        (0, _) => None,
        _ if slopes::alignment(line, hexen_specials) != [0; 2] => None,
        _ if hexen_specials => hexen::meaning(line),
        (number, Game::Heretic) => Some(heretic::meaning(number, tag)),
        (number, Game::Strife) => Some(strife::meaning(number, tag)),
        (number, Game::Doom | Game::Hexen) => Some(doom::meaning(number, tag)),
    }
}

fn warn(meanings: &[(&Line, Meaning)], destinations: &Destinations<'_>, warnings: &mut Warnings) {
    let mut numbers = BTreeMap::<_, BTreeSet<_>>::new();
    for (line, meaning) in meanings {
        let oddity = match meaning.effect {
            Effect::NotRun => "these may move geometry or a mover, and are reported but not run",
            Effect::Force => "these push movers or change their friction or gravity, and are not run",
            Effect::Portal => "these make portals, which are not supported",
            Effect::Teleport { id, tag } if destinations.find(id, tag).is_none() => {
                "some teleporters have no destination in this mode, and do nothing; their specials are"
            }
            _ => continue,
        };
        numbers.entry(oddity).or_default().insert(line.special);
    }
    for (oddity, numbers) in numbers {
        warnings.note_as(oddity, "specials", format_args!("{oddity}: {}", listed(&numbers)));
    }
}
