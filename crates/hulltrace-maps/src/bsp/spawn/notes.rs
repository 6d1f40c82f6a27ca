//! The warnings of spawning. A map may repeat a fault thousands of times, so only the first few of each are spelled out.

use crate::Warning;
use crate::bsp::MapEntity;
use std::fmt::Display;

/// How many warnings of one topic are spelled out.
const SPELLED_OUT: usize = 8;

/// How many classes are warned of by name.
const NAMED_CLASSES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic<'a> {
    Number,
    Range,
    Target,
    Path,
    Loop,
    Model,
    Limit,
    /// All that there is to say of a whole class. Only the first is spelled out.
    Class(&'a str),
    OtherClasses,
}

type Note = (String, String);

#[derive(Default)]
pub(super) struct Notes<'a> {
    /// Each topic that has come up, the place and the oddity of its warnings, and how many more there are.
    topics: Vec<(Topic<'a>, Vec<Note>, usize)>,
}

impl<'a> Notes<'a> {
    pub(super) fn add(&mut self, topic: Topic<'a>, entity: &MapEntity, oddity: impl Display) {
        let find = |topic| self.topics.iter().position(|(known, ..)| *known == topic);
        let is_crowded_out = matches!(topic, Topic::Class(_)) && self.topics.len() >= NAMED_CLASSES;
        let topic = if is_crowded_out && find(topic).is_none() { Topic::OtherClasses } else { topic };
        let place = find(topic).unwrap_or(self.topics.len());
        if place == self.topics.len() {
            self.topics.push((topic, Vec::new(), 0));
        }
        let (_, warnings, more) = &mut self.topics[place];
        if warnings.len() < if matches!(topic, Topic::Class(_)) { 1 } else { SPELLED_OUT } {
            warnings.push((entity.place(), oddity.to_string()));
        } else {
            *more += 1;
        }
    }

    pub(super) fn into_warnings(self) -> Vec<Warning> {
        let mut all = Vec::new();
        for (_, mut warnings, more) in self.topics {
            if let Some((_, last)) = warnings.last_mut().filter(|_| more > 0) {
                last.push_str(&format!(" (and {more} more like it)"));
            }
            all.extend(warnings.into_iter().map(|(place, oddity)| Warning::new(place, oddity)));
        }
        all
    }
}
