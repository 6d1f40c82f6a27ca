//! The tables of a level's mechanisms, owned.

use hulltrace::baked::raw::{Tag, mechanisms as tags};
use hulltrace::mechanism::raw::{Info, NONE, Name, Node, Parts, Record};
use hulltrace::records::Word;
use zerocopy::IntoBytes;

/// The owned form of [`Parts`].
#[derive(Clone, Debug, Default)]
pub(crate) struct MechanismTables {
    pub(super) info: Info,
    pub(super) records: Vec<Record>,
    pub(super) parameters: Vec<Word>,
    pub(super) names: Vec<Name>,
    pub(super) members: Vec<Word>,
    pub(super) text: Vec<u8>,
    pub(super) owners: Vec<Word>,
    pub(super) triggers: Vec<Node>,
    pub(super) usables: Vec<Node>,
}

impl MechanismTables {
    pub(crate) fn copy_of(parts: &Parts<'_>) -> Self {
        Self {
            info: *parts.info,
            records: parts.records.into(),
            parameters: parts.parameters.into(),
            names: parts.names.into(),
            members: parts.members.into(),
            text: parts.text.into(),
            owners: parts.owners.into(),
            triggers: parts.triggers.into(),
            usables: parts.usables.into(),
        }
    }

    pub(crate) fn parts(&self) -> Parts<'_> {
        let Self { info, records, parameters, names, members, text, owners, triggers, usables } = self;
        Parts { info, records, parameters, names, members, text, owners, triggers, usables }
    }

    /// Ties each mechanism to its entity, given the source of each entity in the order of their ids.
    pub(crate) fn bind(&mut self, sources: impl Iterator<Item = u32>) {
        self.records.iter_mut().for_each(|record| record.entity = NONE);
        self.owners.clear();
        for (source, entity) in sources.zip(0..) {
            let owner = self.records.binary_search_by_key(&source, |record| record.source.get()).ok();
            if let Some(owner) = owner {
                self.records[owner].entity = Word::new(entity);
            }
            self.owners.push(owner.map_or(NONE, |owner| Word::new(owner as u32)));
        }
    }

    /// The sections of a baked level. With no mechanisms there are none.
    pub(crate) fn sections(&self) -> Vec<(Tag, &[u8])> {
        if self.records.is_empty() {
            return Vec::new();
        }
        vec![
            (tags::INFO, self.info.as_bytes()),
            (tags::RECORDS, self.records.as_bytes()),
            (tags::PARAMETERS, self.parameters.as_bytes()),
            (tags::NAMES, self.names.as_bytes()),
            (tags::MEMBERS, self.members.as_bytes()),
            (tags::TEXT, &self.text),
            (tags::OWNERS, self.owners.as_bytes()),
            (tags::TRIGGERS, self.triggers.as_bytes()),
            (tags::USABLES, self.usables.as_bytes()),
        ]
    }
}
