//! What is odd about a map, gathered while it is read.

use crate::Warning;
use crate::error::Recurring;
use std::collections::BTreeMap;
use std::fmt;

/// Warnings, of which each kind is given once however often it recurs.
#[derive(Default)]
pub(super) struct Warnings(BTreeMap<&'static str, Recurring>);

impl Warnings {
    /// The kind is the text; `place` is where it first occurs.
    pub(super) fn note(&mut self, place: impl fmt::Display, oddity: &'static str) {
        self.note_as(oddity, place, oddity);
    }

    pub(super) fn note_as(&mut self, kind: &'static str, place: impl fmt::Display, oddity: impl fmt::Display) {
        self.0.entry(kind).or_default().note(|| Warning::new(place, oddity));
    }

    pub(super) fn finish(self, map: &str) -> Vec<Warning> {
        self.0.into_values().filter_map(Recurring::into_warning).map(|warning| Warning::new(map, warning)).collect()
    }
}

/// Up to a dozen numbers, for a message.
pub(super) fn listed(numbers: &std::collections::BTreeSet<i32>) -> String {
    const MOST: usize = 12;
    let shown: Vec<_> = numbers.iter().take(MOST).map(i32::to_string).collect();
    shown.join(", ") + if numbers.len() > MOST { ", ..." } else { "" }
}
