//! Finds each polyobject's lines, and takes them out of the fixed geometry.

use super::records::{Records, key};
use super::{Game, Warnings};
use glam::DVec2;
use hulltrace::sector::raw;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub(super) struct Polyobject {
    pub(super) number: i32,
    /// The number of the one that copies its moves the other way, or 0.
    pub(super) mirror: i32,
    pub(super) lines: Vec<u32>,
    pub(super) is_closed: bool,
    /// Where its pivot is drawn, and where it starts.
    pub(super) anchor: DVec2,
    pub(super) start: DVec2,
    /// Its bottom and top.
    pub(super) bounds: [Option<f64>; 2],
}

/// The polyobjects, in the order of their numbers.
pub(super) fn extract(records: &mut Records, game: Game, warnings: &mut Warnings) -> Vec<Polyobject> {
    if !records.hexen_specials {
        return Vec::new();
    }
    // Hexen numbers its anchors and start spots from 3000, where Doom has monsters.
    let is_hexen = game == Game::Hexen;
    let mut anchors = BTreeMap::new();
    let mut starts = BTreeMap::new();
    for thing in &records.things {
        match (thing.kind, is_hexen) {
            (9300, _) | (3000, true) => _ = anchors.entry(thing.angle).or_insert(thing.at),
            (9301..=9303, _) | (3001 | 3002, true) => _ = starts.entry(thing.angle).or_insert((thing.at, thing.bounds)),
            _ => {}
        }
    }
    let mut marked = BTreeMap::<i32, Vec<u32>>::new();
    let mut leaving = FxHashMap::<_, Vec<u32>>::default();
    for (number, line) in (0..).zip(&records.lines).filter(|(_, line)| !line.is_loose()) {
        if matches!(line.special, 1 | 5) {
            marked.entry(line.args[0]).or_default().push(number);
        }
        leaving.entry(key(records.ends(line)[0])).or_default().push(number);
    }
    for number in starts.keys().filter(|number| !marked.contains_key(number)) {
        warnings.note(format_args!("polyobject {number}"), "it has a start spot but no lines");
    }

    let mut polyobjects = Vec::new();
    for (number, mut lines) in marked {
        let place = format_args!("polyobject {number}");
        let (Some(&anchor), Some(&(start, mut bounds))) = (anchors.get(&number), starts.get(&number)) else {
            warnings.note(place, "it lacks an anchor or a start spot, so its lines stay where they are drawn");
            continue;
        };
        lines.retain(|&line| !records.lines[line as usize].is_loose());
        let first = lines.iter().copied().find(|&line| records.lines[line as usize].special == 1);
        let Some(marker) = first.or(lines.first().copied()) else { continue };
        let mirror = records.lines[marker as usize].args[if first.is_some() { 1 } else { 2 }];
        match first {
            Some(first) => lines = follow(records, &mut leaving, first),
            None => lines.iter().for_each(|&line| records.lines[line as usize].flags |= raw::Line::LOOSE),
        }

        let mut ends: Vec<_> =
            lines.iter().flat_map(|&line| records.ends(&records.lines[line as usize]).map(key)).collect();
        ends.sort_unstable();
        let is_closed = ends.chunks(2).all(|pair| pair[0] == pair[1]);
        if !is_closed {
            warnings.note(place, "its outline is not closed, so only its lines are solid");
        }
        if let [Some(bottom), Some(top)] = bounds
            && bottom > top
        {
            warnings.note(place, "its bottom is above its top, so both are ignored");
            bounds = [None; 2];
        }
        polyobjects.push(Polyobject { number, mirror, lines, is_closed, anchor, start, bounds });
    }
    polyobjects
}

/// Follows lines end to start until the loop closes or breaks off, and marks each as loose.
fn follow(records: &mut Records, leaving: &mut FxHashMap<[u64; 2], Vec<u32>>, first: u32) -> Vec<u32> {
    let home = records.ends(&records.lines[first as usize])[0];
    let mut lines = Vec::new();
    let mut next = Some(first);
    while let Some(line) = next {
        records.lines[line as usize].flags |= raw::Line::LOOSE;
        lines.push(line);
        let end = records.ends(&records.lines[line as usize])[1];
        let Some(onward) = leaving.get_mut(&key(end)).filter(|_| end != home) else { break };
        next = std::iter::from_fn(|| onward.pop()).find(|&line| !records.lines[line as usize].is_loose());
    }
    lines
}
