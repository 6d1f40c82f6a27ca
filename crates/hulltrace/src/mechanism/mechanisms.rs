//! The checked view of a level's mechanisms.

use super::Pose;
use super::kinds::{self, Kind};
use super::numbers::touch;
use super::records::{Field, Info, MAX_MECHANISMS, MAX_NAMES, MAX_SIGNALS, Name, Node, Parts, Record, index};
use super::state::Layout;
use crate::geometry::Aabb;
use crate::hull::EntityId;
use crate::records::Word;
use crate::scalar::Scalar;
use core::marker::PhantomData;

/// A mechanism's place in its [`Mechanisms`], which is the order of the map's entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MechanismId(pub(super) u16);

impl MechanismId {
    /// The mechanism's number, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn from_word(word: Word) -> Option<Self> {
        u16::try_from(word.get()).ok().map(Self)
    }
}

/// A `targetname`. [`Mechanisms::text`] spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NameId(pub(super) u16);

impl NameId {
    /// The name's number, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn from_word(word: Word) -> Option<Self> {
        u16::try_from(word.get()).ok().map(Self)
    }
}

/// What a game acts on. A `&str` or a [`MechanismId`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// Every mechanism with this `targetname`.
    Name(&'a str),
    /// One mechanism.
    Id(MechanismId),
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<MechanismId> for Target<'_> {
    fn from(id: MechanismId) -> Self {
        Self::Id(id)
    }
}

/// Why tables cannot be a level's mechanisms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("{0}")]
pub struct MechanismsError(pub(crate) &'static str);

/// The doors, lifts, triggers and logic of a level, checked and borrowed. Run them in a [`Scene`](super::Scene).
#[derive(Clone, Copy, Debug)]
pub struct Mechanisms<'a, S> {
    pub(super) parts: Parts<'a>,
    /// Tells these tables from those of other levels and modes, in a saved state.
    pub(super) fingerprint: u32,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Mechanisms<'a, S> {
    /// The mechanisms of a level in which nothing moves: there are none.
    pub const NONE: Self = Self {
        parts: Parts {
            info: &Info { flags: Word::new(0), motions: Word::new(0), signals: Word::new(0) },
            records: &[],
            parameters: &[],
            names: &[],
            members: &[],
            text: &[],
            owners: &[],
            triggers: &[],
            usables: &[],
        },
        fingerprint: 0,
        scalar: PhantomData,
    };

    /// Checks everything that a scene relies on, in one pass over the tables.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts<'a>) -> Result<Self, MechanismsError> {
        let check = |holds, cause| if holds { Ok(()) } else { Err(MechanismsError(cause)) };
        let Parts { info, records, names, members, owners, .. } = parts;
        let is_within_limits = records.len() <= MAX_MECHANISMS
            && names.len() <= MAX_NAMES
            && info.motions.get() as usize <= records.len()
            && info.signals.get() as usize <= MAX_SIGNALS;
        check(is_within_limits, "its mechanisms are past a limit")?;
        check(records.iter().all(|record| record_is_valid::<S>(record, &parts)), "a mechanism is unsound")?;
        check(names.iter().all(|name| name_is_valid(name, &parts)), "a mechanism's name is unsound")?;
        let are_listed = members.iter().all(|member| (member.get() as usize) < records.len())
            && owners.iter().all(|&owner| is_below(owner, records.len()));
        check(are_listed, "a list of mechanisms is unsound")?;
        let trees_are_valid = [parts.triggers, parts.usables].iter().all(|tree| tree_is_valid::<S>(tree, &parts));
        check(trees_are_valid, "a tree of triggers is unsound")?;

        let identities = records.iter().map(|record| record.source.get() << 8 ^ record.kind.get());
        let fingerprint = identities.fold(0, |hash: u32, identity| (hash ^ identity).wrapping_mul(0x0100_0193));
        Ok(Self { parts, fingerprint, scalar: PhantomData })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts<'a> {
        &self.parts
    }

    /// The number of mechanisms.
    pub fn len(&self) -> usize {
        self.parts.records.len()
    }

    /// Whether there are no mechanisms.
    pub fn is_empty(&self) -> bool {
        self.parts.records.is_empty()
    }

    /// Whether the level has nothing that a rider can set off. If the [state](super::State::is_idle) is idle too,
    /// nothing happens until the game acts.
    pub fn ignores_riders(&self) -> bool {
        let is_drivable = |record: &Record| record.kind.get() == Kind::TrackTrain as u32;
        self.parts.triggers.is_empty()
            && self.parts.usables.is_empty()
            && !self.parts.records.iter().any(|record| record.has(Record::TOUCHABLE) || is_drivable(record))
    }

    /// How many words a [`State`](super::State) takes.
    pub fn state_words(&self) -> usize {
        Layout::of(&self.parts).words()
    }

    /// Every mechanism, in the order of the map's entities.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = MechanismId> + use<S> {
        (0..self.len() as u16).map(MechanismId)
    }

    /// The mechanism with this [number](MechanismId::index).
    pub fn id(&self, index: usize) -> Option<MechanismId> {
        (index < self.len()).then_some(MechanismId(index as u16))
    }

    /// The mechanisms with this `targetname`, in order.
    pub fn named(&self, name: &str) -> impl Iterator<Item = MechanismId> + use<'a, S> {
        let members = self.find(name).map(|name| self.members(name)).unwrap_or_default();
        members.iter().filter_map(|&member| MechanismId::from_word(member))
    }

    /// What a mechanism is.
    pub fn kind(&self, id: MechanismId) -> Option<Kind> {
        Kind::from_code(self.record(id)?.kind.get())
    }

    /// A mechanism's `targetname`. It comes from the map: escape it before showing it.
    pub fn name(&self, id: MechanismId) -> Option<&'a str> {
        NameId::from_word(self.record(id)?.name).map(|name| self.text(name))
    }

    /// The number of a mechanism's brush model.
    pub fn model(&self, id: MechanismId) -> Option<u32> {
        index(self.record(id)?.model)
    }

    /// A mechanism's place among the entities of its map file, from 0.
    pub fn source(&self, id: MechanismId) -> Option<usize> {
        Some(self.record(id)?.source.get() as usize)
    }

    /// Where a door, a button or a lift is when closed, and when open. A lift is open at the top. A turning door may
    /// open the other way.
    pub fn ends(&self, id: MechanismId) -> Option<[Pose<S>; 2]> {
        let [closed, open] = kinds::behaviour(self, self.record(id)?)?.ends()?;
        Some([closed.get(), open.get()])
    }

    /// The solid or the volume that a mechanism moves or switches.
    pub fn entity(&self, id: MechanismId) -> Option<EntityId> {
        index(self.record(id)?.entity).map(EntityId::new)
    }

    /// The mechanism that an entity belongs to, such as one that a shot has hit.
    pub fn of_entity(&self, entity: EntityId) -> Option<MechanismId> {
        MechanismId::from_word(*self.parts.owners.get(entity.index())?)
    }

    /// The text of a name. It comes from the map: escape it before showing it.
    pub fn text(&self, name: NameId) -> &'a str {
        let bytes = self.parts.names.get(name.index()).and_then(|name| span(self.parts.text, name.text));
        str::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    }

    pub(super) fn find(&self, text: &str) -> Option<NameId> {
        let names = self.parts.names;
        let spelling = |name: &Name| span(self.parts.text, names.get(name.sorted.get() as usize)?.text);
        let place = names.binary_search_by_key(&Some(text.as_bytes()), spelling).ok().filter(|_| !text.is_empty())?;
        NameId::from_word(names.get(place)?.sorted)
    }

    /// Whether a name is only a list of mechanisms that act together, which the map does not spell.
    pub(super) fn is_group(&self, name: NameId) -> bool {
        self.parts.names.get(name.index()).is_none_or(|name| name.text[0] == name.text[1])
    }

    pub(super) fn members(&self, name: NameId) -> &'a [Word] {
        let members = self.parts.names.get(name.index()).and_then(|name| span(self.parts.members, name.members));
        members.unwrap_or_default()
    }

    #[inline]
    pub(super) fn record(&self, id: MechanismId) -> Option<&'a Record> {
        self.parts.records.get(id.index())
    }

    #[inline]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.parts.info.flags.get() & flag != 0
    }
}

/// The mechanisms of a tree whose boxes touch `area`.
pub(super) fn search<'a, S: Scalar>(tree: &'a [Node], area: Aabb<S>) -> impl Iterator<Item = MechanismId> + use<'a, S> {
    let mut next = 0;
    core::iter::from_fn(move || {
        // Every step goes further along the nodes.
        loop {
            let node = tree.get(next)?;
            if !touch(&node.aabb(), &area) {
                next = node.after.get() as usize;
                continue;
            }
            next += 1;
            if let Some(id) = MechanismId::from_word(node.mechanism) {
                return Some(id);
            }
        }
    })
}

fn span<T>(items: &[T], [start, end]: [Word; 2]) -> Option<&[T]> {
    items.get(start.get() as usize..end.get() as usize)
}

fn is_below(optional: Word, count: usize) -> bool {
    index(optional).is_none_or(|index| (index as usize) < count)
}

fn record_is_valid<S: Scalar>(record: &Record, parts: &Parts<'_>) -> bool {
    record.is_valid::<S>()
        && kinds::parameters_are_valid::<S>(record, parts.parameters)
        && record.contents.iter().all(|contents| contents.signed() < 0)
        && is_below(record.entity, parts.owners.len())
        && is_below(record.motion, parts.info.motions.get() as usize)
        && is_below(record.master, parts.records.len())
        && [record.name, record.target, record.kill_target].iter().all(|&name| is_below(name, parts.names.len()))
}

fn name_is_valid(name: &Name, parts: &Parts<'_>) -> bool {
    span(parts.text, name.text).is_some()
        && span(parts.members, name.members).is_some_and(|members| members.len() <= parts.records.len())
}

fn tree_is_valid<S: Scalar>(tree: &[Node], parts: &Parts<'_>) -> bool {
    tree.iter().enumerate().all(|(place, node)| {
        node.is_valid::<S>() && node.after.get() as usize > place && is_below(node.mechanism, parts.records.len())
    })
}
