//! The names that mechanisms have and fire, each numbered once.

use hulltrace::records::Word;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Names<'a> {
    /// The text of each name. A group has none.
    pub(super) texts: Vec<&'a str>,
    numbers: FxHashMap<&'a str, Word>,
    /// The number of the group of doors that each source leads.
    groups: FxHashMap<usize, Word>,
}

impl<'a> Names<'a> {
    pub(super) fn number(&mut self, text: &'a str) -> Word {
        *self.numbers.entry(text).or_insert_with(|| add(&mut self.texts, text))
    }

    pub(super) fn group(&mut self, leader: usize) -> Word {
        *self.groups.entry(leader).or_insert_with(|| add(&mut self.texts, ""))
    }
}

fn add<'a>(texts: &mut Vec<&'a str>, text: &'a str) -> Word {
    texts.push(text);
    Word::new(texts.len() as u32 - 1)
}
