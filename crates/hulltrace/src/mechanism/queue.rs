//! Signals on their way from one mechanism to others.
//!
//! The games fire targets by recursion. Here the signals are a stack, which gives the same order: those to be delivered
//! at once are on top, and beneath them are the delayed ones, soonest first.

use super::status::{rider_from_word, rider_to_word};
use super::{MechanismId, NameId};

pub(super) const SIGNAL_WORDS: usize = 4;

/// What a use asks for. Only wall toggles, toggling lifts, track trains and tracks tell the three apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Switch {
    /// Switch off, if on.
    Off,
    /// Switch on, if off.
    On,
    /// Switch over. Nearly everything in a map sends this.
    #[default]
    Toggle,
}

impl Switch {
    /// Whether it changes something that is on, or is not.
    pub(super) fn changes(self, is_on: bool) -> bool {
        self != if is_on { Self::On } else { Self::Off }
    }
}

/// What a signal tells each mechanism of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Use(Switch),
    Kill,
    /// To linked doors.
    Open,
    Close,
    /// To the doors that share a name with one that is blocked.
    Reverse,
    /// To the doors that follow a momentary button.
    Follow,
    /// From a manager to itself: fire the target at the cursor.
    Resume,
}

impl Message {
    const ALL: [Self; 9] = [
        Self::Use(Switch::Off),
        Self::Use(Switch::On),
        Self::Use(Switch::Toggle),
        Self::Kill,
        Self::Open,
        Self::Close,
        Self::Reverse,
        Self::Follow,
        Self::Resume,
    ];
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Signal {
    pub(super) message: Message,
    /// `None` if it is for one mechanism alone.
    pub(super) name: Option<NameId>,
    /// How many of the name's mechanisms have had it.
    pub(super) cursor: u16,
    pub(super) sender: Option<MechanismId>,
    pub(super) activator: Option<usize>,
    /// The time until it is due. Once that has passed, minus the time by which it is late.
    pub(super) due_msec: i32,
    pub(super) is_delayed: bool,
}

impl Signal {
    /// A signal from the game, to be delivered at once.
    pub(super) const fn new(message: Message, activator: Option<usize>) -> Self {
        Self { message, name: None, cursor: 0, sender: None, activator, due_msec: 0, is_delayed: false }
    }

    fn from_words([due_msec, packed, ends, activator]: [u32; SIGNAL_WORDS]) -> Self {
        let optional = |half: u32| Some(half as u16).filter(|&index| index != u16::MAX);
        Self {
            message: Message::ALL.get(packed as usize & 0xFF).copied().unwrap_or(Message::Resume),
            is_delayed: packed & 0x100 != 0,
            cursor: (packed >> 16) as u16,
            name: optional(ends).map(NameId),
            sender: optional(ends >> 16).map(MechanismId),
            activator: rider_from_word(activator),
            due_msec: due_msec as i32,
        }
    }

    fn to_words(self) -> [u32; SIGNAL_WORDS] {
        let message = Message::ALL.iter().position(|&message| message == self.message).unwrap_or_default() as u32;
        let packed = message | u32::from(self.is_delayed) << 8 | u32::from(self.cursor) << 16;
        let name = self.name.map_or(u16::MAX, |name| name.0);
        let sender = self.sender.map_or(u16::MAX, |sender| sender.0);
        [self.due_msec as u32, packed, u32::from(name) | u32::from(sender) << 16, rider_to_word(self.activator)]
    }
}

/// The waiting signals, in a [`State`](super::State)'s words. Words past the last signal are zero.
pub(super) struct Queue<'a> {
    count: &'a mut u32,
    slots: &'a mut [[u32; SIGNAL_WORDS]],
    /// Where the signals of the mechanism that is acting go, so that the first that it sends ends up on top.
    mark: usize,
}

impl<'a> Queue<'a> {
    pub(super) fn new(count: &'a mut u32, slots: &'a mut [[u32; SIGNAL_WORDS]]) -> Self {
        Self { mark: *count as usize, count, slots }
    }

    fn waiting(&self) -> &[[u32; SIGNAL_WORDS]] {
        self.slots.get(..*self.count as usize).unwrap_or_default()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Signal> {
        self.waiting().iter().map(|&words| Signal::from_words(words))
    }

    pub(super) fn top(&self) -> Option<Signal> {
        self.waiting().last().map(|&words| Signal::from_words(words))
    }

    /// Replaces the top signal, or takes it off. What is sent next comes before all that is left.
    pub(super) fn replace_top(&mut self, signal: Option<Signal>) {
        if let Some(top) = (*self.count as usize).checked_sub(1).and_then(|top| self.slots.get_mut(top)) {
            *top = signal.map_or([0; SIGNAL_WORDS], Signal::to_words);
            *self.count -= u32::from(signal.is_none());
        }
        self.mark = *self.count as usize;
    }

    /// Adds a signal. Returns false if there is no room.
    pub(super) fn send(&mut self, signal: Signal) -> bool {
        let is_later = |other: &Signal| other.is_delayed && other.due_msec > signal.due_msec;
        let place = if signal.is_delayed {
            self.waiting().partition_point(|&other| is_later(&Signal::from_words(other)))
        } else {
            self.mark
        };
        let Some(shifted) = self.slots.get_mut(place..(*self.count as usize).saturating_add(1)) else {
            return false;
        };
        let mut carried = signal.to_words();
        for slot in shifted {
            core::mem::swap(slot, &mut carried);
        }
        *self.count = self.count.saturating_add(1);
        self.mark += usize::from(signal.is_delayed);
        true
    }

    /// Brings every signal nearer to its time.
    pub(super) fn advance(&mut self, msec: u16) {
        for [due_msec, ..] in self.slots.iter_mut().take(*self.count as usize) {
            *due_msec = (*due_msec as i32).saturating_sub(msec.into()) as u32;
        }
    }
}
