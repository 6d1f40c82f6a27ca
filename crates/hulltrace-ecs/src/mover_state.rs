//! A mover as plain numbers, to send or to store.

use crate::mover::{Form, STATE_WORDS, Waiting};
use crate::version::Version;
use crate::{Level, Mover, Size};
use hulltrace::saved::StateError;
use serde::{Deserialize, Serialize};

/// How many of a player's words version 1 of the protocol and of the state hash has.
const VERSION_1_STATE_WORDS: usize = 19;

/// How many words hold a whole mover.
pub const MOVER_WORDS: usize = STATE_WORDS + 2;
/// How many of the first [`MOVER_WORDS`] version 1 has.
pub const VERSION_1_MOVER_WORDS: usize = VERSION_1_STATE_WORDS + 1;

/// A run of bits in a word.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

/// The fields of the word after the player's first 19. A size of 0 is none.
const SPARE_TIME: Field = Field { shift: 0, bits: 10 };
const WIDTH: Field = Field { shift: 10, bits: 11 };
const HEIGHT: Field = Field { shift: 21, bits: 11 };

/// The fields of the last word. Spawn points count from 1 here, and 0 is none.
const USE_HELD: Field = Field { shift: 0, bits: 1 };
const RIDER: Field = Field { shift: 1, bits: 19 };
const NOCLIP: Field = Field { shift: 20, bits: 1 };
const HOME: Field = Field { shift: 21, bits: 11 };

/// A mover remembers the spawn point at which it started if its number is less than this.
pub(crate) const MAX_HOMES: u16 = (1 << HOME.bits) - 1;

impl Field {
    fn pack(self, value: impl Into<u32>) -> u32 {
        (value.into() & ((1 << self.bits) - 1)) << self.shift
    }

    fn unpack(self, word: u32) -> u32 {
        word >> self.shift & ((1 << self.bits) - 1)
    }
}

/// Every bit of a [`Mover`], for any serde format. [`Level::mover`] makes the mover again, and from the same inputs
/// that one moves exactly as the first does. The form has a version, and every later release reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoverState {
    pub(crate) version: Version,
    pub(crate) form: Form,
    pub(crate) words: [u32; MOVER_WORDS],
    pub(crate) wish: Option<Wish>,
}

/// Where a mover that is not placed wants to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wish {
    pub(crate) spawn_point: Option<u32>,
    pub(crate) ticks: u32,
    /// The bits of each coordinate, which no text format can round.
    pub(crate) origin: [u64; 3],
}

impl MoverState {
    /// The words that a snapshot's hash covers. A mover that version 1 could hold has the hash that it had then.
    pub(crate) fn hashed_words(&self) -> impl Iterator<Item = u32> {
        let mut words = self.words;
        words[MOVER_WORDS - 1] &= !HOME.pack(u32::MAX);
        let is_old = words[VERSION_1_MOVER_WORDS..].iter().all(|&word| word == 0);
        words.into_iter().take(if is_old { VERSION_1_MOVER_WORDS } else { MOVER_WORDS })
    }
}

impl Mover {
    /// The mover's whole state, in a form that can be sent or stored. [`Level::mover`] makes a mover of it again.
    pub fn state(&self) -> MoverState {
        let origin = self.origin.to_array().map(f64::to_bits);
        let wish = self.waiting.map(|Waiting { spawn_point, ticks }| Wish { spawn_point, ticks, origin });
        MoverState { version: Version, form: self.form, words: self.to_words(), wish }
    }

    /// Its words: those of version 1, and then the rest.
    pub(crate) fn to_words(self) -> [u32; MOVER_WORDS] {
        let (old, new) = self.state.split_at(VERSION_1_STATE_WORDS);
        let [width, height] = self.own_size.map_or([0; 2], Size::quarters);
        let mut words = [0; MOVER_WORDS];
        words[..VERSION_1_STATE_WORDS].copy_from_slice(old);
        words[VERSION_1_STATE_WORDS] = SPARE_TIME.pack(self.spare_time) | WIDTH.pack(width) | HEIGHT.pack(height);
        words[VERSION_1_MOVER_WORDS..MOVER_WORDS - 1].copy_from_slice(new);
        words[MOVER_WORDS - 1] = USE_HELD.pack(self.use_held)
            | RIDER.pack(self.rider)
            | NOCLIP.pack(self.is_noclip)
            | HOME.pack(self.home.map_or(0, |home| home + 1));
        words
    }

    /// Takes back what [`Mover::to_words`] gave, if it is sound. What follows from the player is still to be filled in.
    fn from_words(words: &[u32; MOVER_WORDS]) -> Option<Self> {
        let (old, &[middle, ref new @ .., last]) = words.split_at(VERSION_1_STATE_WORDS) else { return None };
        let mut state = old.iter().chain(new);
        let own_size = match [WIDTH, HEIGHT].map(|field| field.unpack(middle) as u16) {
            [0, 0] => None,
            quarters => Some(Size::from_quarters(quarters)?),
        };
        let mover = Self {
            state: std::array::from_fn(|_| state.next().copied().unwrap_or_default()),
            spare_time: SPARE_TIME.unpack(middle),
            own_size,
            use_held: USE_HELD.unpack(last) != 0,
            rider: RIDER.unpack(last),
            is_noclip: NOCLIP.unpack(last) != 0,
            home: (HOME.unpack(last) as u16).checked_sub(1),
            ..Self::BLANK
        };
        // It is less than the tick rate.
        (mover.spare_time < 1000).then_some(mover)
    }
}

impl Level {
    /// The mover with this state. The state is checked, so it may come from anyone.
    pub fn mover(&self, state: &MoverState) -> Result<Mover, StateError> {
        let mover = match state.wish {
            Some(Wish { spawn_point, ticks, origin }) => Mover::from_words(&state.words).map(|mover| Mover {
                waiting: Some(Waiting { spawn_point, ticks }),
                origin: origin.map(f64::from_bits).into(),
                ..mover
            }),
            None if state.form.kind != self.properties.form.kind => return Err(StateError::OtherKind),
            None if state.form.backend != self.properties.form.backend => return Err(StateError::OtherBackend),
            None => self.mover_from_words(&state.words),
        };
        mover.ok_or(StateError::Damaged)
    }

    /// The placed mover with these words, if they are sound.
    pub(crate) fn mover_from_words(&self, words: &[u32; MOVER_WORDS]) -> Option<Mover> {
        let mover = Mover::from_words(words)?;
        self.simulation.describe(&mover.with_size(mover.own_size, &self.properties))
    }
}
