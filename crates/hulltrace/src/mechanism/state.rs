//! All that changes in a level's mechanisms, as a run of words that the caller owns.

use super::kinds::behaviour;
use super::queue::{Queue, SIGNAL_WORDS};
use super::records::{Parts, Record, index};
use super::status::{MOTION_WORDS, Mechanism, Motion, STATUS_WORDS, Status};
use super::{MechanismId, Mechanisms, Pose};
use crate::scalar::Scalar;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// The version of the words' layout.
const VERSION: u32 = 1;

/// Set beside the version if the numbers are `f32`.
const FLOAT: u32 = 1 << 16;

/// The version, the tables' fingerprint and the count of signals.
const HEADER_WORDS: usize = 3;

/// Where each mechanism is, what it is doing, and which signals are on their way.
///
/// `B` is the storage: `[u32; N]`, `&mut [u32]` or `Vec<u32>`, of at least [`Mechanisms::state_words`] words. To take
/// a snapshot, copy the [words](State::words); [`Scene::restore`](super::Scene::restore) takes them back. Pass the
/// same mechanisms to every method; with others, nothing panics.
#[derive(Clone, Debug)]
pub struct State<S, B> {
    words: B,
    layout: Layout,
    scalar: PhantomData<S>,
}

/// Why words cannot be the state of a level's mechanisms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StateError {
    /// There are too few words, or, when a state is restored, too many.
    #[error("the mechanisms' state takes {needed} words, and there are {found}")]
    WrongLength {
        /// The number of words that the level needs: [`Mechanisms::state_words`].
        needed: usize,
        /// The number of words that were given.
        found: usize,
    },
    /// The words are in this version of the layout, which is from a later release.
    #[error("the mechanisms' state has version {0}, which needs a newer hulltrace")]
    Newer(u32),
    /// The words were saved in the other backend.
    #[error("the mechanisms' state is of the other backend")]
    WrongBackend,
    /// The words were saved in another level, or in another mode of this one.
    #[error("the mechanisms' state is of another level or mode")]
    WrongLevel,
    /// The words hold a value that no tick could have left.
    #[error("the mechanisms' state is damaged")]
    Damaged,
}

/// The lengths of the tables that follow the header, in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    mechanisms: usize,
    motions: usize,
    signals: usize,
}

impl Layout {
    pub(super) fn of(parts: &Parts<'_>) -> Self {
        let (motions, signals) = (parts.info.motions.get() as usize, parts.info.signals.get() as usize);
        Self { mechanisms: parts.records.len(), motions, signals }
    }

    /// The words of a bit for each mechanism that is awake.
    fn awake_words(&self) -> usize {
        self.mechanisms.div_ceil(32)
    }

    /// The words of a bit for each of those words that is not zero, so that a tick need not read the rest.
    fn summary_words(&self) -> usize {
        self.awake_words().div_ceil(32)
    }

    fn statuses_start(&self) -> usize {
        HEADER_WORDS + self.summary_words() + self.awake_words()
    }

    fn motions_start(&self) -> usize {
        self.statuses_start() + self.mechanisms * STATUS_WORDS
    }

    fn signals_start(&self) -> usize {
        self.motions_start() + self.motions * MOTION_WORDS
    }

    pub(super) fn words(&self) -> usize {
        self.signals_start() + self.signals * SIGNAL_WORDS
    }
}

/// A state's tables, to read.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    summary: &'a [u32],
    awake: &'a [u32],
    statuses: &'a [[u32; STATUS_WORDS]],
    motions: &'a [[u32; MOTION_WORDS]],
}

impl<'a> View<'a> {
    fn new(words: &'a [u32], layout: &Layout) -> Self {
        let part = |start, end| words.get(start..end).unwrap_or_default();
        let awake_start = HEADER_WORDS + layout.summary_words();
        Self {
            summary: part(HEADER_WORDS, awake_start),
            awake: part(awake_start, layout.statuses_start()),
            statuses: part(layout.statuses_start(), layout.motions_start()).as_chunks().0,
            motions: part(layout.motions_start(), layout.signals_start()).as_chunks().0,
        }
    }

    pub(super) fn status(&self, id: MechanismId) -> Option<Status> {
        self.statuses.get(id.index()).map(|&words| Status::from_words(words))
    }

    #[inline(never)]
    pub(super) fn load<'m, S: Scalar>(
        &self,
        mechanisms: &Mechanisms<'m, S>,
        id: MechanismId,
    ) -> Option<Mechanism<'m, S>> {
        let record = mechanisms.record(id)?;
        let motion = match index(record.motion) {
            Some(place) => Motion::from_words(self.motions.get(place as usize)?),
            None => Motion::resting(record.pose.get()),
        };
        Some(Mechanism { id, record, status: self.status(id)?, motion })
    }

    /// The first mechanism that is awake, from the one with number `from` on.
    pub(super) fn next_awake(&self, from: usize) -> Option<MechanismId> {
        let in_word = |word: usize, skipped: usize| first_bit(self.awake.get(word..word + 1)?, skipped);
        let word = from / 32;
        let found = in_word(word, from % 32).map(|bit| word * 32 + bit).or_else(|| {
            let word = first_bit(self.summary, word + 1)?;
            Some(word * 32 + in_word(word, 0)?)
        });
        found.map(|index| MechanismId(index as u16))
    }
}

/// The first bit that is set, from the one with number `from` on.
fn first_bit(words: &[u32], from: usize) -> Option<usize> {
    let mut mask = u32::MAX << (from % 32);
    for (place, word) in words.iter().enumerate().skip(from / 32) {
        if word & mask != 0 {
            return Some(place * 32 + (word & mask).trailing_zeros() as usize);
        }
        mask = u32::MAX;
    }
    None
}

/// Sets or clears a bit, and returns whether its word has any set.
fn set_bit(words: &mut [u32], bit: usize, value: bool) -> bool {
    words.get_mut(bit / 32).is_some_and(|word| {
        *word = *word & !(1 << (bit % 32)) | u32::from(value) << (bit % 32);
        *word != 0
    })
}

/// A state's tables, to change.
pub(super) struct Tables<'a> {
    summary: &'a mut [u32],
    awake: &'a mut [u32],
    statuses: &'a mut [[u32; STATUS_WORDS]],
    motions: &'a mut [[u32; MOTION_WORDS]],
    pub(super) queue: Queue<'a>,
}

impl<'a> Tables<'a> {
    #[inline(never)]
    fn new(words: &'a mut [u32], layout: &Layout) -> Option<Self> {
        let ([.., signal_count], rest) = words.split_first_chunk_mut::<HEADER_WORDS>()?;
        let (summary, rest) = rest.split_at_mut_checked(layout.summary_words())?;
        let (awake, rest) = rest.split_at_mut_checked(layout.awake_words())?;
        let (statuses, rest) = rest.split_at_mut_checked(layout.mechanisms * STATUS_WORDS)?;
        let (motions, rest) = rest.split_at_mut_checked(layout.motions * MOTION_WORDS)?;
        let signals = rest.get_mut(..layout.signals * SIGNAL_WORDS)?;
        Some(Self {
            summary,
            awake,
            statuses: statuses.as_chunks_mut().0,
            motions: motions.as_chunks_mut().0,
            queue: Queue::new(signal_count, signals.as_chunks_mut().0),
        })
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        View { summary: self.summary, awake: self.awake, statuses: self.statuses, motions: self.motions }
    }

    #[inline(never)]
    pub(super) fn store<S: Scalar>(&mut self, mechanism: &Mechanism<'_, S>) {
        let place = mechanism.id.index();
        if let Some(words) = self.statuses.get_mut(place) {
            *words = mechanism.status.to_words();
        }
        if let Some(words) = self.motions.get_mut(mechanism.record.motion.get() as usize) {
            mechanism.motion.write(words);
        }
        let any_awake = set_bit(self.awake, place, mechanism.is_awake());
        set_bit(self.summary, place / 32, any_awake);
    }

    /// Puts those that are `chosen` as their map starts them.
    pub(super) fn spawn<S: Scalar>(&mut self, mechanisms: &Mechanisms<'_, S>, chosen: fn(&Mechanism<'_, S>) -> bool) {
        // A train looks along its track as it spawns, so every track must be set by then.
        for is_last_pass in [false, true] {
            for id in mechanisms.ids() {
                let Some(mut this) = self.view().load(mechanisms, id).filter(chosen) else { continue };
                let (off, timer_msec) = (this.has(Record::STARTS_OFF), this.record.start_msec.get());
                this.status = Status { off, timer_msec, ..Status::default() };
                this.motion = Motion::resting(this.record.pose.get());
                if let Some(behaviour) = behaviour(mechanisms, this.record).filter(|_| is_last_pass) {
                    behaviour.spawn(mechanisms, self.view(), &mut this);
                }
                self.store(&this);
            }
        }
    }
}

impl<S: Scalar, B: AsRef<[u32]>> State<S, B> {
    /// Every bit of the state, to save, hash or send. They do not change while nothing moves or waits.
    pub fn words(&self) -> &[u32] {
        self.words.as_ref().get(..self.layout.words()).unwrap_or_default()
    }

    /// Where a mechanism is, to draw it. Those that cannot move stay where they spawned.
    pub fn pose(&self, mechanisms: &Mechanisms<'_, S>, id: MechanismId) -> Option<Pose<S>> {
        Some(self.view().load(mechanisms, id)?.motion.pose)
    }

    /// Whether a mechanism is on its way somewhere, or turns. One that is blocked still counts.
    pub fn is_moving(&self, mechanisms: &Mechanisms<'_, S>, id: MechanismId) -> bool {
        self.view().load(mechanisms, id).is_some_and(|mechanism| mechanism.is_moving())
    }

    /// Whether a mechanism is neither switched off, nor broken, nor removed.
    pub fn is_on(&self, id: MechanismId) -> bool {
        self.view().status(id).is_some_and(|status| !status.off && !status.removed)
    }

    /// Whether a mechanism is gone for good.
    pub fn is_removed(&self, id: MechanismId) -> bool {
        self.view().status(id).is_some_and(|status| status.removed)
    }

    /// Whether the game has [locked](super::Scene::lock) a mechanism.
    pub fn is_locked(&self, id: MechanismId) -> bool {
        self.view().status(id).is_some_and(|status| status.locked)
    }

    /// The mechanisms that move or wait, in order. A tick does no work for any other.
    pub fn awake(&self) -> impl Iterator<Item = MechanismId> {
        let view = self.view();
        core::iter::successors(view.next_awake(0), move |id| view.next_awake(id.index() + 1))
    }

    /// Whether a tick has nothing to do: nothing is awake, and no signal is on its way.
    #[inline]
    pub fn is_idle(&self) -> bool {
        let signals_and_summary = self.words.as_ref().get(HEADER_WORDS - 1..HEADER_WORDS + self.layout.summary_words());
        signals_and_summary.unwrap_or_default().iter().all(|&word| word == 0)
    }

    pub(super) fn view(&self) -> View<'_> {
        View::new(self.words.as_ref(), &self.layout)
    }
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// The mechanisms as their map starts them.
    pub fn new(mechanisms: &Mechanisms<'_, S>, words: B) -> Result<Self, StateError> {
        let layout = Layout::of(&mechanisms.parts);
        let (needed, found) = (layout.words(), words.as_ref().len());
        if found < needed {
            return Err(StateError::WrongLength { needed, found });
        }
        let mut state = Self { words, layout, scalar: PhantomData };
        state.restart(mechanisms);
        Ok(state)
    }

    pub(super) fn restart(&mut self, mechanisms: &Mechanisms<'_, S>) {
        let header = [VERSION | if S::FLOAT { FLOAT } else { 0 }, mechanisms.fingerprint];
        for (place, word) in self.words.as_mut().iter_mut().take(self.layout.words()).enumerate() {
            *word = header.get(place).copied().unwrap_or_default();
        }
        if let Some(mut tables) = self.tables() {
            tables.spawn(mechanisms, |_| true);
        }
    }

    /// Takes on saved words, if they are sound.
    pub(super) fn load(&mut self, mechanisms: &Mechanisms<'_, S>, words: &[u32]) -> Result<(), StateError> {
        let wrong_length = StateError::WrongLength { needed: self.layout.words(), found: words.len() };
        let &[format, fingerprint, signal_count] = words.first_chunk().ok_or(wrong_length)?;
        match format & 0xFFFF {
            0 => return Err(StateError::Damaged),
            VERSION => {}
            later => return Err(StateError::Newer(later)),
        }
        if (format & FLOAT != 0) != S::FLOAT {
            return Err(StateError::WrongBackend);
        }
        if fingerprint != mechanisms.fingerprint {
            return Err(StateError::WrongLevel);
        }
        if words.len() != self.layout.words() {
            return Err(wrong_length);
        }
        let view = View::new(words, &self.layout);
        if signal_count as usize > self.layout.signals
            || !view.motions.iter().all(|motion| Motion::<S>::from_words(motion).is_valid())
        {
            return Err(StateError::Damaged);
        }
        for (own, &word) in self.words.as_mut().iter_mut().zip(words) {
            *own = word;
        }
        Ok(())
    }

    pub(super) fn tables(&mut self) -> Option<Tables<'_>> {
        Tables::new(self.words.as_mut(), &self.layout)
    }
}

impl<S: Scalar, B: AsRef<[u32]>> PartialEq for State<S, B> {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl<S: Scalar, B: AsRef<[u32]>> Eq for State<S, B> {}

impl<S: Scalar, B: AsRef<[u32]>> Hash for State<S, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words().hash(hasher);
    }
}
