//! From the drafts of a map's mechanisms to their tables.

use super::census::{Corners, grown};
use super::draft::Draft;
use super::names::Names;
use super::notes::{Notes, Topic};
use super::spawner::Survey;
use super::tables::MechanismTables;
use super::{loops, tree};
use crate::{Error, Mode};
use glam::DVec3;
use hulltrace::mechanism::Kind;
use hulltrace::mechanism::raw::{Info, MAX_NAMES, MAX_SIGNALS, NONE, Name, PoseRecord, Record, index};
use hulltrace::records::Word;

/// The games grow both a trigger's box and a player's by 1 before they compare them.
const TOUCH_MARGIN: f64 = 2.0;

/// How far the use key reaches, with a unit to spare for rounding.
const USE_REACH: f64 = 65.0;

/// The room for signals beyond what the map's own mechanisms are known to need.
const SPARE_SIGNALS: usize = 16;

pub(super) fn assemble<'a>(
    survey: &Survey<'a>,
    drafts: &[Draft],
    names: &Names<'a>,
    mode: Mode,
    notes: &mut Notes<'a>,
) -> Result<MechanismTables, Error> {
    let drafts = Vec::from_iter(drafts.iter().filter(|draft| draft.kind.is_some()));
    let mut tables = MechanismTables::default();
    if drafts.is_empty() {
        return Ok(tables);
    }
    if names.texts.len() > MAX_NAMES {
        return Err(Error::too_large("entities", format_args!("they have more names than the limit of {MAX_NAMES}")));
    }
    let mut members = vec![Vec::new(); names.texts.len()];
    let mut motions = 0;
    for (id, draft) in drafts.iter().enumerate() {
        for name in [draft.record.name, draft.group].into_iter().filter_map(index) {
            members[name as usize].push(id);
        }
        let motion = if draft.moves { word(motions) } else { NONE };
        motions += usize::from(draft.moves);
        tables.records.push(Record { motion, parameters: word(tables.parameters.len()), ..record(survey, draft) });
        tables.parameters.extend(&draft.parameters);
    }
    add_names(&mut tables, &names.texts, &members);

    let tree_of = |corners: fn(&Draft) -> Option<Corners>, margin| {
        let leaves =
            drafts.iter().zip(0..).filter_map(|(draft, id)| Some((grown(corners(draft)?, DVec3::splat(margin)), id)));
        tree::build(leaves.collect(), survey.backend)
    };
    tables.triggers = tree_of(|draft| draft.field, TOUCH_MARGIN);
    tables.usables = tree_of(|draft| draft.usable_in, USE_REACH);

    let is_single_player = matches!(mode, Mode::Easy | Mode::Medium | Mode::Hard);
    let resets_friction = is_single_player && drafts.iter().any(|draft| draft.kind == Some(Kind::Friction));
    let flags = u32::from(survey.census.quake) * Info::QUAKE + u32::from(resets_friction) * Info::RESETS_FRICTION;
    tables.info = Info { flags: Word::new(flags), motions: word(motions), signals: word(signals(&drafts, &members)) };

    for relay in loops::find(&drafts, &members) {
        let oddity = "it is in a loop of relays; a loop with no delay is cut short each time that it is fired";
        notes.add(Topic::Loop, survey.census.entity(drafts[relay].source), oddity);
    }
    Ok(tables)
}

fn word(count: usize) -> Word {
    Word::new(count as u32)
}

fn record(survey: &Survey<'_>, draft: &Draft) -> Record {
    let entity = survey.census.entity(draft.source);
    Record {
        kind: draft.kind.map_or(NONE, |kind| Word::new(kind as u32)),
        source: word(draft.source),
        model: survey.census.bounds(entity).and(entity.model()).map_or(NONE, Word::new),
        contents: draft.contents.map(|contents| Word::from_signed(contents.code())),
        pose: PoseRecord {
            origin: survey.backend.vector(draft.pose.origin),
            angles: survey.backend.vector(draft.pose.angles),
        },
        ..draft.record
    }
}

fn add_names(tables: &mut MechanismTables, texts: &[&str], members: &[Vec<usize>]) {
    let mut sorted = Vec::from_iter(0..texts.len());
    sorted.sort_by_key(|&name| texts[name]);
    for ((text, members), sorted) in texts.iter().zip(members).zip(sorted) {
        let (text_start, members_start) = (tables.text.len(), tables.members.len());
        tables.text.extend(text.bytes());
        tables.members.extend(members.iter().copied().map(word));
        tables.names.push(Name {
            text: [text_start, tables.text.len()].map(word),
            members: [members_start, tables.members.len()].map(word),
            sorted: word(sorted),
        });
    }
}

/// How many signals to leave room for: those that wait out a delay, and those that wait while another is passed on.
fn signals(drafts: &[&Draft], members: &[Vec<usize>]) -> usize {
    let passes_on = |draft: &Draft| draft.record.target != NONE || draft.group != NONE || !draft.relays_to.is_empty();
    let is_interrupted = |members: &&Vec<usize>| members.iter().rev().skip(1).any(|&id| passes_on(drafts[id]));
    let delayed: usize = drafts.iter().map(|draft| draft.signals).sum();
    (SPARE_SIGNALS + delayed + members.iter().filter(is_interrupted).count()).min(MAX_SIGNALS)
}
