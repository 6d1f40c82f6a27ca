//! A summary of what may be moving, so that a tic need not look at every sector. It is no part of a state's words.

use core::ops::Range;

const WORDS: usize = 8;
const WORD_BITS: usize = u32::BITS as usize;

/// The bit of the summary that is set if any polyobject may be moving.
const POLYOBJECTS: u32 = 1 << WORDS;

/// A bit for each group of planes, which is set if any of them is moving. It may be set for longer than that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Busy {
    groups: [u32; WORDS],
    /// A bit for each of those words that is not zero, and [`POLYOBJECTS`].
    summary: u32,
    /// A group has two to the power of this many planes.
    shift: u32,
}

impl Busy {
    /// Nothing moves in a level with this many planes.
    pub(super) fn idle(planes: usize) -> Self {
        let shift = planes.div_ceil(WORDS * WORD_BITS).next_power_of_two().trailing_zeros();
        Self { groups: [0; WORDS], summary: 0, shift }
    }

    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.summary == 0
    }

    #[inline(always)]
    pub(super) fn has_polyobjects(&self) -> bool {
        self.summary & POLYOBJECTS != 0
    }

    /// Notes whether any polyobject may be moving.
    pub(super) fn set_polyobjects(&mut self, are_moving: bool) {
        set_bit(&mut self.summary, POLYOBJECTS, are_moving);
    }

    /// Notes whether any plane in the group of this one is moving.
    #[inline(never)]
    pub(super) fn set(&mut self, plane: usize, is_moving: bool) {
        let group = plane >> self.shift;
        let word = group / WORD_BITS % WORDS;
        set_bit(&mut self.groups[word], 1 << (group % WORD_BITS), is_moving);
        set_bit(&mut self.summary, 1 << word, self.groups[word] != 0);
    }

    /// The numbers of the words that have a busy group, in order.
    #[inline(always)]
    pub(super) fn words(&self) -> impl Iterator<Item = usize> + use<> {
        ones(self.summary & !POLYOBJECTS)
    }

    /// The planes of each busy group of a word, in order. The last group may pass the level's end.
    #[inline(always)]
    pub(super) fn groups(&self, word: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let shift = self.shift;
        let groups = ones(self.groups[word % WORDS]).map(move |bit| word * WORD_BITS + bit);
        groups.map(move |group| group << shift..(group + 1) << shift)
    }
}

#[inline(always)]
fn set_bit(word: &mut u32, bit: u32, is_set: bool) {
    *word = if is_set { *word | bit } else { *word & !bit };
}

/// The place of each bit that is set, from the lowest.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
